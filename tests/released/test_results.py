"""Results folders that release 73d4806 wrote open whole, and more work can be added to them.

The archive holds `marks/week1` (an assignment) and `marks/chapter0` (a chapter handed out as it
is), with the assignment's file and the downloads that were graded. Both classes are the same:

    Ann   everything right
    Bo    everything right, but late, at a penalty of 10%
    Cy    left `my_precision` blank, and has a ruling of 1.5 for it
    Di    left `clinic_by_hand` blank, and has 0.5 typed into the gradebook
    Ed    has a mark in doubt
    Fi    handed in nothing

The instructor has also added a column `section` to each gradebook.
"""

import csv
import zipfile
from pathlib import Path

import pytest

from labkit.cli import main
from tests.grading.work import SOLVED, START, grade, notebook, read_gradebook, write

CANVAS = ["--canvas", "downloads/export.csv"]
OPTIONS = {
    "week1": ["--assignment", "week1/week1.toml", *CANVAS],
    "chapter0": ["--chapter", "00", "--seed", "a secret word", *CANVAS],
}
FULL_MARKS = {"week1": 5, "chapter0": 9}
ANN, BO, CY, DI, ED = "leeann (11)", "nunezbo (12)", "wucy (13)", "ngdi (14)", "ozed (15)"
SECTIONS = {ANN: "A", BO: "A", CY: "A", DI: "B", ED: "B"}


@pytest.fixture(autouse=True)
def released_folders(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("results-73d4806.zip")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def sent_to_canvas(out):
    with (out / "canvas.csv").open(encoding="utf-8", newline="") as file:
        _header, _points_possible, *students = csv.reader(file)
    return {login: float(mark) for _name, _number, login, mark in students}


def expected_in_canvas(week):
    """Ed is held back. Cy has 1.5 of 2 points for one exercise, and Di has 0.5 of 2."""
    full = FULL_MARKS[week]
    return {"alee": full, "bnunez": full * 0.9, "cwu": full - 0.5, "dng": full - 1.5}


def assert_nothing_is_lost(week):
    out = Path("marks", week)
    rows = read_gradebook(out)
    assert {name: rows[name]["section"] for name in SECTIONS} == SECTIONS
    assert rows[BO]["late"] == "yes"
    assert rows[CY]["my_precision"] == "1.5"
    assert rows[DI]["clinic_by_hand"] == "0.5"
    assert rows[ED]["status"].startswith("check ")
    assert "Shown to me in class." in (out / "feedback" / "wucy_13.html").read_text("utf-8")


@pytest.mark.parametrize("week", OPTIONS)
def test_returning_the_marks_again_changes_none(week):
    out = Path("marks", week)
    (out / "canvas.csv").unlink()
    for _ in range(2):
        assert main(["grade", "--out", str(out), *OPTIONS[week]]) == 0
        assert_nothing_is_lost(week)
        assert sent_to_canvas(out) == pytest.approx(expected_in_canvas(week))


def test_late_work_is_added_at_the_remembered_penalty():
    out = Path("marks", "chapter0")
    write(Path("late"), {"pofi_LATE_16_916_work.ipynb": notebook([START, *SOLVED.values()])})
    grade("late", out, *OPTIONS["chapter0"])
    assert_nothing_is_lost("chapter0")
    assert sent_to_canvas(out) == pytest.approx(expected_in_canvas("chapter0") | {"fpo": 8.1})


@pytest.mark.slow
@pytest.mark.parametrize("week", OPTIONS)
def test_grading_the_same_download_again_changes_no_mark(week):
    out = Path("marks", week)
    grade(f"downloads/{week}.zip", out, *OPTIONS[week])
    assert_nothing_is_lost(week)
    assert sent_to_canvas(out) == pytest.approx(expected_in_canvas(week))


def test_the_term_is_made_from_both_folders():
    assert main(["gradebook", "marks/week1", "marks/chapter0", "--out", "term.csv"]) == 0
    with Path("term.csv").open(encoding="utf-8-sig", newline="") as file:
        totals = {row["student"]: float(row["total"]) for row in csv.DictReader(file)}
    expected = {ANN: 5 + 9, BO: 4.5 + 8.1, CY: 4.5 + 8.5, DI: 3.5 + 7.5}
    assert {name: totals[name] for name in expected} == pytest.approx(expected)
