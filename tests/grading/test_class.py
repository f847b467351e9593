import re
from html import escape, unescape
from urllib.parse import unquote

import pytest

from tests.grading import pupils
from tests.grading.work import POINTS, grade, write, write_zip

EVERYBODY = pupils.everybody()
QUICK = {name: pupil for name, pupil in EVERYBODY.items() if not pupil.slow}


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


@pytest.mark.slow
@pytest.mark.parametrize("isolated", [True, False])
def test_the_whole_class_from_a_moodle_zip(tmp_path, monkeypatch, isolated):
    if not isolated:
        monkeypatch.setenv("PATH", "")
    files = {
        f"{name}_{number}_assignsubmission_file/{file}": content
        for number, (name, pupil) in enumerate(EVERYBODY.items())
        for file, content in pupil.files.items()
    }
    archive = write_zip(tmp_path / "moodle.zip", files)
    rows = grade(archive, tmp_path / "out", "--seed", pupils.SEED, "--timeout", 20)
    assert len(rows) == len(EVERYBODY)
    for number, (name, pupil) in enumerate(EVERYBODY.items()):
        assert_true_marks(pupil, f"{name} ({number})", rows, tmp_path / "out")
