"""Results accumulate, and nothing is destroyed."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from labkit.cli import main
from tests.chapters import COURSE, ROOT
from tests.grading.work import START, cells, grade, notebook, read_gradebook, write

RIGHT = notebook([START, "chance_of_being_sick = 0.154"])
WRONG = notebook([START, "chance_of_being_sick = 0.9"])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("graded")
    grade(
        write(root / "in", {"ann.ipynb": RIGHT, "007.ipynb": WRONG}), root / "out", "--chapter", 0
    )
    return root


@pytest.fixture
def out(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".cache" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def totals(rows):
    return {name: row["total"] for name, row in rows.items()}


def hand_in(out, name, work, *options):
    return grade(write(out.parent / "late", {name: work}) / name, out, *options)


def test_the_same_command_again_changes_nothing(out):
    before = files_in(out)
    grade("in", out, "--chapter", 0)
    assert files_in(out) == before


def test_a_late_file_is_added(out, capsys):
    before = files_in(out / "feedback")
    assert totals(hand_in(out, "cy.ipynb", RIGHT)) == {"007": "0", "ann": "1", "cy": "1"}
    assert before.items() < files_in(out / "feedback").items()
    assert "Added 1 student, and kept 2" in capsys.readouterr().out
    assert "Marked on 20" in (out / "feedback" / "cy.html").read_text("utf-8")


def test_a_changed_mark_is_announced_and_the_old_files_are_kept(out, capsys):
    before = files_in(out)
    assert totals(hand_in(out, "x.ipynb", WRONG, "--student", "ann", "--seed", "new"))["ann"] == "0"
    said = capsys.readouterr().out
    assert "ann: was 1 for chapter 00, now 0 for chapter 00." in said
    assert "seed is not the one" in said
    [kept] = (out / "replaced").iterdir()
    assert files_in(kept) == {
        n: before[n] for n in ["gradebook.csv", "results.json", "summary.html", "feedback/ann.html"]
    }


def test_work_that_cannot_be_marked_erases_no_mark(out, capsys):
    for _ in range(2):
        rows = grade("in", out, "--chapter", 1)
        assert totals(rows) == {"007": "0", "ann": "1"}
        assert rows["ann"]["status"].count("wrong chapter") == 1
    assert "This run is of chapter 01" in capsys.readouterr().out


def test_another_chapter_replaces_a_row_aloud(out, capsys):
    rows = hand_in(out, "ann.ipynb", notebook(cells(COURSE.chapter(1))), "--chapter", 1)
    assert [(row["total"], row["possible"]) for row in rows.values()] == [("0", "9"), ("9", "9")]
    assert "ann: was 1 for chapter 00, now 9 for chapter 01." in capsys.readouterr().out


def test_what_was_typed_in_a_spreadsheet_stays_until_that_students_marks_change(out, capsys):
    header = (out / "gradebook.csv").read_text("utf-8-sig").splitlines()[0].replace(",", ";")
    saved = f"Week 1\r\n{header};remark\r\nann;0;0;0;0;1;1;9;ok;\r\n"
    saved += "7;0;0;0;0;0,5;0,5;9;ok;très bien\r\n"
    (out / "gradebook.csv").write_bytes(saved.encode("cp1252"))
    page = out / "feedback" / "007.html"
    page.write_text("See me.")
    for rows in hand_in(out, "cy.ipynb", RIGHT), grade("in", out, "--chapter", 0):
        assert (rows["007"]["total"].replace(",", "."), rows["007"]["remark"]) == (
            "0.5",
            "très bien",
        )
        assert page.read_text() == "See me."
    row = hand_in(out, "007.ipynb", RIGHT)["007"]
    assert (row["total"], row["remark"]) == ("1", "très bien")
    assert (
        "was 0.5 for chapter 00, now 1 for chapter 00, in place of what you"
        in capsys.readouterr().out
    )
    assert b"See me." in files_in(out / "replaced").values()


def edit(out, old, new):
    book = out / "gradebook.csv"
    assert old in book.read_text("utf-8")
    book.write_text(book.read_text("utf-8").replace(old, new), "utf-8")


def test_part_of_the_work_sent_on_alone_erases_no_mark(out):
    helper = notebook([START, 'clinic_by_hand = {"fn": 10}'])
    row = hand_in(out, "helper.ipynb", helper, "--student", "ann")["ann"]
    assert (row["total"], "grade all their files together" in row["status"]) == ("1", True)


def test_the_first_zip_again_does_not_undo_a_resubmission(out):
    assert totals(hand_in(out, "007.ipynb", RIGHT))["007"] == "1"
    assert totals(grade("in", out, "--chapter", 0)) == {"007": "1", "ann": "1"}


def test_a_spreadsheet_left_open_does_not_undo_a_run(out, capsys):
    stale = (out / "gradebook.csv").read_bytes()
    hand_in(out, "007.ipynb", RIGHT)
    hand_in(out, "cy.ipynb", RIGHT)
    (out / "gradebook.csv").write_bytes(stale)
    assert totals(grade("in/ann.ipynb", out)) == {"007": "1", "ann": "1", "cy": "1"}
    assert capsys.readouterr().out.count("saved from an older copy") == 2
    (out / "gradebook.csv").write_bytes(stale)
    assert list(grade("in/ann.ipynb", out)) == ["007", "ann"]


def test_the_total_follows_a_mark_typed_for_an_exercise(out):
    edit(out, "ann,0,0,0,0,1,", "ann,0,1.5,0,0,1,")
    for _ in range(2):
        assert totals(grade("in", out, "--chapter", 0))["ann"] == "2.5"
    edit(out, "ann,0,1.5,0,0,1,", "ann,0,0,0,0,1,")
    assert totals(grade("in", out, "--chapter", 0))["ann"] == "1"


@pytest.mark.parametrize(("typed", "why"), [("85", "more than the 9"), ("8/9", "not a plain")])
def test_a_mistyped_total_stays_out_of_canvas(out, capsys, typed, why):
    edit(out, "ann,0,0,0,0,1,1,", f"ann,0,0,0,0,1,{typed},")
    (out.parent / "e.csv").write_text("Student,ID\nann,11\n")
    grade("in", out, "--chapter", 0, "--canvas", "e.csv")
    assert capsys.readouterr().out.count(why) == 2
    assert "ann" not in (out / "canvas.csv").read_text()


def test_a_row_deleted_by_hand_stays_deleted(out):
    lines = (out / "gradebook.csv").read_bytes().splitlines(keepends=True)
    (out / "gradebook.csv").write_bytes(
        b"".join(line for line in lines if not line.startswith(b"007"))
    )
    assert list(grade("in/ann.ipynb", out)) == ["ann"]
    assert list(files_in(out / "feedback")) == ["ann.html"]


@pytest.mark.parametrize("damage", [None, b"", b"\0\1\2\0\0\0\0\0"])
def test_a_lost_or_damaged_gradebook_is_written_again(out, damage):
    (out / "gradebook.csv").unlink() if damage is None else (out / "gradebook.csv").write_bytes(
        damage
    )
    assert totals(grade("in/ann.ipynb", out)) == {"007": "0", "ann": "1"}


def test_a_folder_of_a_later_version_is_left_alone(out, capsys):
    (out / "results.json").write_text(json.dumps({"version": 99}))
    before = files_in(out)
    assert main(["grade", "in", "--out", "out"]) == 2
    assert "a later release" in capsys.readouterr().err
    assert files_in(out) == before


def test_a_folder_that_the_release_wrote_is_added_to(tmp_path):
    with zipfile.ZipFile(ROOT / "tests" / "released" / "results-3ec35e5.zip") as archive:
        archive.extractall(tmp_path)
    out = tmp_path / "marks"
    rows, pages = read_gradebook(out), files_in(out / "feedback")
    export = 'Student,ID\n"Lee, Ann",11\n"Ng, Di",12\n"Núñez, Bo",13\n'
    options = ["--chapter", "00", "--canvas", write(tmp_path, {"e.csv": export}) / "e.csv"]
    for _ in range(2):
        after = hand_in(out, "ngdi_LATE_12_903_work.ipynb", RIGHT, *options)
        assert after == rows | {"ngdi (12)": after["ngdi (12)"]}
        assert pages.items() < files_in(out / "feedback").items()
        assert (out / "summary.html").read_text("utf-8").count('<a href="feedback/') == 6
        marks = [
            line.split(",")[-2:] for line in (out / "canvas.csv").read_text("utf-8").splitlines()
        ]
        assert marks[2:] == [["11", "9"], ["12", "1"], ["13", "8"]]


def test_two_runs_at_once_lose_nothing(tmp_path):
    for section in "ab":
        write(tmp_path / section, {f"{section}{n}.ipynb": RIGHT for n in range(150)})
    command = [sys.executable, "-m", "labkit", "grade", "--out", "out"]
    runs = [subprocess.Popen([*command, section], cwd=tmp_path) for section in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert (
        len(read_gradebook(tmp_path / "out")) == len(files_in(tmp_path / "out" / "feedback")) == 300
    )
