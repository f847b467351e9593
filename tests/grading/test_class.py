import re
from html import escape, unescape
from urllib.parse import unquote

import pytest

from tests.grading import pupils
from tests.grading.work import POINTS, grade, write, write_zip
from tests.sizes import size

EVERYBODY = pupils.everybody()
QUICK = {name: pupil for name, pupil in EVERYBODY.items() if not pupil.slow}
TIMING_OUT = [name for name, pupil in EVERYBODY.items() if "timed out" in pupil.status]
IN_TIME = [name for name in EVERYBODY if name not in TIMING_OUT]


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def assert_true_marks(pupil, name, rows, out):
    row = rows[f"'{name}" if name.startswith("=") else name]
    assert {e: float(row[e]) if row[e] else None for e in POINTS} == pupil.marks, row["status"]
    assert float(row["total"]) == pytest.approx(sum(filter(None, pupil.marks.values())))
    assert int(row["possible"]) == sum(POINTS.values())
    assert row["status"] == "ok" if pupil.status == "ok" else pupil.status in row["status"]
    summary = (out / "summary.html").read_text(encoding="utf-8")
    link = re.search(rf'href="([^"]+)">{re.escape(escape(name))}</a>', summary)[1]
    assert pupil.feedback in unescape((out / unquote(link)).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    for name, pupil in QUICK.items():
        write(root / "in" / name, pupil.files)
    before = snapshot(root / "in")
    rows = grade(root / "in", root / "out", "--chapter", "0", "--seed", pupils.SEED)
    return root, rows, before


@pytest.mark.parametrize("name", QUICK)
def test_each_mark_is_the_true_one(graded, name):
    root, rows, _ = graded
    assert_true_marks(QUICK[name], name, rows, root / "out")


def test_everybody_has_one_row_and_one_page(graded):
    root, rows, _ = graded
    assert len(rows) == len([*(root / "out" / "feedback").iterdir()]) == len(QUICK)
    assert list(rows["solved"]) == ["student", *POINTS, "total", "possible", "status"]


def test_submissions_are_untouched(graded):
    root, _, before = graded
    assert snapshot(root / "in") == before


def test_the_summary_counts_known_mistakes(graded):
    summary = (graded[0] / "out" / "summary.html").read_text(encoding="utf-8")
    assert "3 students: TN taken as all the healthy" in summary
    assert "1 student: no guard for nobody flagged" in summary
    assert "1 student: sensitivity for precision" in summary


def assert_true_marks_from_a_moodle_zip(names, folder, *options):
    files = {
        f"{name}_{number}_assignsubmission_file/{file}": content
        for number, name in enumerate(names)
        for file, content in EVERYBODY[name].files.items()
    }
    archive = write_zip(folder / "moodle.zip", files)
    rows = grade(archive, folder / "out", "--seed", pupils.SEED, *options)
    assert len(rows) == len(names)
    for number, name in enumerate(names):
        assert_true_marks(EVERYBODY[name], f"{name} ({number})", rows, folder / "out")


@pytest.mark.slow
def test_the_class_from_a_moodle_zip_unisolated(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert_true_marks_from_a_moodle_zip(IN_TIME, tmp_path)


@pytest.mark.slow
def test_the_class_from_a_moodle_zip_isolated(tmp_path):
    """The small run leaves out the pupils whom the quick tests have graded in isolation."""
    not_yet_graded = [name for name in IN_TIME if name not in QUICK]
    assert_true_marks_from_a_moodle_zip(size(small=not_yet_graded, full=IN_TIME), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("isolated", [True, False])
def test_pupils_who_time_out_beside_one_who_does_not(tmp_path, monkeypatch, isolated):
    """They are graded apart, since a short time-out could stop another pupil's long import."""
    if not isolated:
        monkeypatch.setenv("PATH", "")
    names = ["two slips", *TIMING_OUT]
    options = ["--timeout", pupils.TIMEOUT, "--jobs", len(names)]
    assert_true_marks_from_a_moodle_zip(names, tmp_path, *options)
