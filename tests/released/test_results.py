"""Results folders that a release wrote open whole, and more work can be added to them.

The archive from 73d4806, of version 2, holds `marks/week1` (an assignment) and `marks/chapter0`
(a chapter handed out as it is), with the assignment's file and the downloads that were graded. Both
classes are the same:

    Ann   everything right
    Bo    everything right, but late, at a penalty of 10%
    Cy    left `my_precision` blank, and has a ruling of 1.5 for it
    Di    left `clinic_by_hand` blank, and has 0.5 typed into the gradebook
    Ed    has a mark in doubt
    Fi    handed in nothing

The instructor has also added a column `section` to each gradebook.
"""

import csv
import json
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
    as_it_was = read_gradebook(
        sorted((out / "replaced").iterdir())[1]
    )  # the release made the first
    assert {name: as_it_was[name]["section"] for name in SECTIONS} == SECTIONS
    assert "ngdi (14),clinic_by_hand,0.5" in (out / "adjustments.csv").read_text("utf-8")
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


def test_a_seed_that_was_not_kept_is_asked_for_once(capsys):
    write(Path("late"), {"pofi_16_916_work.ipynb": notebook([START, *SOLVED.values()])})
    command = ["grade", "late", "--out", "marks/chapter0", "--unisolated"]
    assert main(command) == 2
    assert "Give that --seed once more" in capsys.readouterr().err
    assert main(["grade", "--out", "marks/chapter0", "--seed", "a secret word"]) == 0
    assert main(command) == 0


@pytest.mark.parametrize("is_converted_first", [False, True])
def test_marks_whose_work_was_not_kept_are_held_when_the_points_change(is_converted_first):
    out, file = Path("marks", "week1"), Path("week1/week1.toml")
    if is_converted_first:
        assert main(["grade", "--out", str(out), *OPTIONS["week1"]]) == 0
    file.write_text(file.read_text("utf-8").replace("points = 2", "points = 5"), "utf-8")
    assert main(["grade", "--out", str(out), *OPTIONS["week1"]]) == 0
    assert sent_to_canvas(out) == {}
    assert "the assignment has changed" in read_gradebook(out)[ANN]["status"]


@pytest.mark.slow
def test_held_marks_come_back_with_the_download_but_rulings_on_other_points_do_not():
    out, file = Path("marks", "week1"), Path("week1/week1.toml")
    file.write_text(file.read_text("utf-8").replace("points = 2", "points = 5"), "utf-8")
    rows = grade("downloads/week1.zip", out, *OPTIONS["week1"])
    assert sent_to_canvas(out) == pytest.approx({"alee": 11, "bnunez": 9.9})
    assert ["points on offer were different" in rows[name]["status"] for name in (CY, DI)] == [1, 1]


def test_a_key_that_was_mended_before_the_conversion_is_noticed():
    """Ann's stored answer is changed in place of the key, which comes to the same."""
    findings = Path("marks/week1/results.json")
    saved = json.loads(findings.read_bytes())
    mark = saved["rows"][0]["sheets"]["week1"]["marks"]["question_0_1"]
    mark["answer"] = "question_0_1 = 'a'" if "'a'" not in mark["answer"] else "question_0_1 = 'b'"
    findings.write_text(json.dumps(saved))
    assert main(["grade", "--out", "marks/week1", *OPTIONS["week1"]]) == 0
    assert sent_to_canvas(findings.parent) == {}


def test_a_status_with_a_note_added_releases_no_doubt():
    book = Path("marks/week1/gradebook.csv")
    book.write_bytes(book.read_bytes().replace(b"nobody's", b"nobody's (emailed him)"))
    assert main(["grade", "--out", "marks/week1", *OPTIONS["week1"]]) == 0
    assert "eoz" not in sent_to_canvas(book.parent)


def test_typed_marks_are_not_lost_with_a_gradebook_that_cannot_be_read(capsys):
    book = Path("marks/week1/gradebook.csv")
    book.write_bytes(book.read_bytes().replace(b",possible,", b",out of,"))
    assert main(["grade", "--out", "marks/week1", *OPTIONS["week1"]]) == 2
    assert "gradebook.csv cannot be read" in capsys.readouterr().err
    assert sent_to_canvas(book.parent)["dng"] == 3.5


def test_the_same_answers_under_another_id_are_newer_work():
    out = Path("marks", "week1")
    with zipfile.ZipFile("downloads/week1.zip") as download:
        work = download.read("wucy_13_903_week1.ipynb").replace(b"cwu", b"typo")
    write(Path("again"), {"wucy_13_913_week1.ipynb": work})
    with (out / "adjustments.csv").open("a", encoding="utf-8") as adjustments:
        adjustments.write("cwu,checked,,\n")
    assert "check the ID" in grade("again", out, *OPTIONS["week1"])[CY]["status"]
    assert "cwu" not in sent_to_canvas(out)


def test_a_folder_of_version_1_is_added_to(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("results-3ec35e5.zip")) as archive:
        archive.extractall("first")
    out = Path("first", "marks")
    rows = read_gradebook(out)
    pages = {page: page.read_bytes() for page in (out / "feedback").iterdir()}
    export = 'Student,ID,Login\n"Lee, Ann",11,alee\n"Ng, Di",12,dng\n"Núñez, Bo",13,bnunez\n'
    work = notebook([START, "chance_of_being_sick = 0.154"])
    write(
        tmp_path,
        {"e.csv": export.replace("Login", "SIS Login ID"), "in/ngdi_LATE_12_903_w.ipynb": work},
    )
    for _ in range(2):
        after = grade("in", out, "--chapter", "00", "--canvas", "e.csv")
        assert after == rows | {"ngdi (12)": after["ngdi (12)"]}
        assert {page: page.read_bytes() for page in pages} == pages
        assert (out / "summary.html").read_text("utf-8").count('<a href="feedback/') == 6
        assert sent_to_canvas(out) == {"alee": 9, "dng": 1, "bnunez": 8}
