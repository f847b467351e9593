"""A second run into a results folder brings everybody up to date, and destroys nothing."""

import json
import shutil
import subprocess
import sys

import pytest

from labkit.cli import main
from tests.chapters import COURSE
from tests.grading.work import PATIENT, SOLVED, START, cells, grade, notebook, read_gradebook, write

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


def run_again(*options):
    return main(["grade", "--out", "out", *PATIENT, *map(str, options)])


def edit(out, old, new):
    book = out / "gradebook.csv"
    assert old in book.read_text("utf-8")
    book.write_text(book.read_text("utf-8").replace(old, new), "utf-8")


def rule(out, *rows):
    with (out / "adjustments.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rows)
    assert run_again() == 0
    return read_gradebook(out)


def test_a_late_file_is_added(out, capsys):
    before = files_in(out / "feedback")
    assert totals(hand_in(out, "cy.ipynb", RIGHT)) == {"007": "0", "ann": "1", "cy": "1"}
    assert before.items() < files_in(out / "feedback").items()
    assert "Added 1 student, and kept 2" in capsys.readouterr().out
    assert "first graded on 20" in (out / "feedback" / "cy.html").read_text("utf-8")


def test_a_changed_mark_is_announced_and_the_old_files_are_kept(out, capsys):
    before = files_in(out)
    assert totals(hand_in(out, "x.ipynb", WRONG, "--student", "ann"))["ann"] == "0"
    assert "ann: was 1 of 9, now 0 of 9." in capsys.readouterr().out
    [kept] = (out / "replaced").iterdir()
    assert files_in(kept) == {
        n: before[n] for n in ["gradebook.csv", "results.json", "summary.html", "feedback/ann.html"]
    }


@pytest.mark.parametrize("options", [["--chapter", "1"], []])
def test_another_weeks_work_is_refused(out, capsys, options):
    before = files_in(out)
    write(out.parent, {"week2/ann.ipynb": notebook(cells(COURSE.chapter(1)))})
    assert run_again("week2", *options) == 2
    assert "Give each assignment an --out of its own" in capsys.readouterr().err
    grade("in", out, "--chapter", 0)
    assert files_in(out) == before


def test_a_folder_whose_chapter_was_never_named_refuses_another_too(tmp_path, capsys):
    hand_in(tmp_path / "out", "ann.ipynb", RIGHT)
    write(tmp_path, {"ann.ipynb": notebook(['run = start("01")', "f1_target = 1"])})
    assert (
        main(["grade", str(tmp_path / "ann.ipynb"), "--out", str(tmp_path / "out"), *PATIENT]) == 2
    )
    assert "holds the marks for 00_confusion_matrix" in capsys.readouterr().err


def test_work_that_cannot_be_marked_erases_no_mark_and_no_ruling(out):
    rule(out, "ann,0.2,1.5")
    for _ in range(2):
        row = hand_in(out, "ann.ipynb", "{")["ann"]
        assert (row["total"], row["status"].count("is corrupt")) == ("2.5", 1)


def test_a_resubmission_with_an_answer_missing_is_the_instructors_choice(out):
    better_but_partial = notebook([START, SOLVED["my_precision"]])
    row = hand_in(out, "new.ipynb", better_but_partial, "--student", "ann")["ann"]
    assert row["status"].startswith("check the hand-ins: the newest earns 2 but has no answer to")
    assert row["status"].endswith("earns 1")
    adjustments = (out / "adjustments.csv").read_bytes()
    for choice, total in {"earlier": "1", "newer": "2"}.items():
        (out / "adjustments.csv").write_bytes(adjustments)
        row = rule(out, f"ann,{choice}")["ann"]
        assert (row["total"], row["status"]) == (total, "ok")


def test_the_first_zip_again_does_not_undo_a_resubmission(out, capsys):
    assert totals(hand_in(out, "007.ipynb", RIGHT))["007"] == "1"
    assert totals(grade("in", out, "--chapter", 0)) == {"007": "1", "ann": "1"}
    assert "007 has a newer hand-in" in capsys.readouterr().out


def test_a_mark_that_was_set_for_earlier_work_goes_back_to_the_instructor(out):
    assert totals(rule(out, "007,0.5,0.5,Nearly."))["007"] == "0.5"
    row = hand_in(out, "007.ipynb", RIGHT)["007"]
    assert (row["total"], "0.5 was given before this hand-in" in row["status"]) == ("1", True)
    assert "Nearly." not in (out / "feedback" / "007.html").read_text("utf-8")
    row = rule(out, "007,0.5,0.5")["007"]  # a second copy of the row confirms it
    assert (row["total"], row["status"]) == ("0.5", "ok")


def test_an_emailed_file_after_late_work_is_late_and_a_stale_gradebook_undoes_no_waiver(out):
    hand_in(out, "wucy_LATE_13_903_work.ipynb", WRONG, "--late-penalty", 10)
    row = hand_in(out, "emailed.ipynb", RIGHT, "--student", "wucy")["wucy (13)"]
    assert (row["total"], row["late"]) == ("0.9", "yes")
    left_open = (out / "gradebook.csv").read_bytes()
    assert totals(rule(out, "wucy,late"))["wucy (13)"] == "1"
    (out / "gradebook.csv").write_bytes(left_open)
    assert totals(rule(out))["wucy (13)"] == "1"


def test_a_spreadsheet_left_open_does_not_undo_a_run(out, capsys):
    stale = (out / "gradebook.csv").read_bytes()
    hand_in(out, "007.ipynb", RIGHT)
    hand_in(out, "cy.ipynb", RIGHT)
    for _ in range(2):
        (out / "gradebook.csv").write_bytes(stale)
        assert totals(rule(out)) == {"007": "1", "ann": "1", "cy": "1"}
        assert "saved from an older copy" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "rows", "total"),
    [
        ("ann,0,1.5,0,0,1,1,", ["ann,my_precision,1.5"], "2.5"),
        ("ann,0,1.5,0,0,1,2.5,", ["ann,my_precision,1.5"], "2.5"),
        ("ann,0,0,0,0,1,7,", ["ann,total,7"], "7"),
    ],
)
def test_a_typed_mark_stops_the_run_which_prints_its_rulings(out, capsys, typed, rows, total):
    edit(out, "ann,0,0,0,0,1,1,", typed)
    before = files_in(out)
    assert (run_again(), main(["gradebook", "out", "--out", "term.csv"])) == (2, 2)
    assert files_in(out) == before
    assert capsys.readouterr().err.split("\n\n")[1].splitlines() == rows
    assert totals(rule(out, *rows))["ann"] == total


def test_a_typed_mark_is_found_however_the_spreadsheet_was_saved(out, capsys):
    header = (out / "gradebook.csv").read_text("utf-8-sig").splitlines()[0].replace(",", ";")
    saved = f"Week 1\r\n{header};remark\r\nann;0;0;0;0;1,00;1;9;ok;\r\n"
    saved += "7;0;0;0;0;0,5;0,5;9;ok;très bien\r\n"
    (out / "gradebook.csv").write_bytes(saved.encode("cp1252"))
    assert run_again() == 2
    assert "\n\n007,chance_of_being_sick,0.5\n\n" in capsys.readouterr().err
    assert totals(rule(out, "007,chance_of_being_sick,0.5")) == {"007": "0.5", "ann": "1"}
    assert saved.encode("cp1252") in files_in(out / "replaced").values()


@pytest.mark.parametrize(("typed", "why"), [("85", "from 0 to 9"), ("8/9", "a plain number")])
def test_a_mistyped_total_never_becomes_a_mark(out, capsys, typed, why):
    edit(out, "ann,0,0,0,0,1,1,", f"ann,0,0,0,0,1,{typed},")
    assert run_again() == 2
    (out / "adjustments.csv").write_text(f"student,exercise,points,comment\nann,total,{typed}\n")
    assert run_again() == 2
    assert why in capsys.readouterr().err


def test_a_page_that_was_edited_is_written_afresh_and_kept(out):
    (out / "feedback" / "007.html").write_text("See me.")
    rule(out)
    assert "0 of 9 points" in (out / "feedback" / "007.html").read_text("utf-8")
    assert b"See me." in files_in(out / "replaced").values()


def test_a_student_is_removed_by_a_ruling_and_not_by_deleting_their_row(out):
    edit(out, "007,0,0,0,0,0,0,9,ok", "")
    assert list(rule(out)) == ["007", "ann"]
    assert list(rule(out, "007,remove")) == list(grade("in", out)) == ["ann"]
    assert list(files_in(out / "feedback")) == ["ann.html"]


@pytest.mark.parametrize("damage", [None, b"", b"\0\1\2\0\0\0\0\0"])
def test_a_lost_or_damaged_gradebook_is_written_again(out, damage):
    (out / "gradebook.csv").unlink()
    if damage is not None:
        (out / "gradebook.csv").write_bytes(damage)
    assert totals(rule(out)) == {"007": "0", "ann": "1"}


def test_kept_work_that_is_lost_stops_a_run_that_needs_it_until_it_is_graded_again(out, capsys):
    shutil.rmtree(out / "hand-ins")
    assert run_again("--seed", "another") == 2
    assert "missing or damaged" in capsys.readouterr().err
    assert totals(grade("in", out, "--seed", "another")) == {"007": "0", "ann": "1"}


def test_a_folder_of_a_later_version_is_left_alone(out, capsys):
    (out / "results.json").write_text(json.dumps({"version": 99}))
    before = files_in(out)
    assert main(["grade", "in", "--out", "out"]) == 2
    assert "a later release" in capsys.readouterr().err
    assert files_in(out) == before


def test_two_runs_at_once_lose_nothing(tmp_path):
    for section in "ab":
        write(tmp_path / section, {f"{section}{n}.ipynb": RIGHT for n in range(150)})
    command = [sys.executable, "-m", "labkit", "grade", "--out", "out", "--unisolated"]
    runs = [subprocess.Popen([*command, section], cwd=tmp_path) for section in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert (
        len(read_gradebook(tmp_path / "out")) == len(files_in(tmp_path / "out" / "feedback")) == 300
    )


def test_a_download_that_canvas_numbers_as_older_goes_to_the_instructor(out):
    hand_in(out, "wucy_LATE_13_913_work.ipynb", RIGHT)
    row = hand_in(out, "wucy_13_903_work.ipynb", WRONG)["wucy (13)"]
    assert (row["total"], "has an older upload number" in row["status"]) == ("1", True)


def test_a_student_can_go_back_to_their_first_file(out):
    for upload, work, total in [(903, RIGHT, "1"), (913, WRONG, "0"), (923, RIGHT, "1")]:
        row = hand_in(out, f"wucy_13_{upload}_work.ipynb", work)["wucy (13)"]
        assert (row["total"], row["status"]) == (total, "ok")
    assert totals(hand_in(out, "wucy_13_913_work.ipynb", WRONG))["wucy (13)"] == "1"


def test_a_download_does_not_silently_replace_better_work_that_came_by_email(out):
    hand_in(out, "emailed.ipynb", RIGHT, "--student", "cy")
    row = hand_in(out, "cy.ipynb", WRONG)["cy"]
    assert (row["total"], row["status"].startswith("check the hand-ins")) == ("1", True)


def test_a_download_that_holds_none_of_this_work_is_refused(out, capsys):
    before = files_in(out)
    write(out.parent, {f"other/{name}.ipynb": notebook([f"{name} = 1"]) for name in ("cy", "di")})
    assert run_again("other") == 2
    assert "none of these 2 submissions" in capsys.readouterr().err
    assert files_in(out) == before


def test_moodles_worksheet_must_fit_the_folder_and_cannot_make_work_late_afterwards(tmp_path):
    def worksheet(number, status):
        text = "Identifier,Full name,Status,Grade,Maximum Grade\n"
        text += f"Participant {number},Ann Lee,{status},,9.00\n"
        return write(tmp_path, {"sheet.csv": text}) / "sheet.csv"

    out, download = tmp_path / "out", tmp_path / "in"
    write(download, {"Ann Lee_7_assignsubmission_file/work.ipynb": RIGHT})
    grade(download, out, "--moodle", worksheet(7, "Submitted"), "--late-penalty", 10)
    assert main(["grade", "--out", str(out), "--moodle", str(worksheet(8, "Submitted"))]) == 2

    [row] = grade(download, out, "--moodle", worksheet(7, "Submitted - 2 hours late")).values()
    assert (row["total"], row["status"].startswith("check the lateness")) == ("1", True)
    resubmitted = notebook([START, "chance_of_being_sick = 0.1538"])
    write(download, {"Ann Lee_7_assignsubmission_file/work.ipynb": resubmitted})
    [row] = grade(download, out).values()
    assert (row["total"], row["status"]) == ("0.9", "ok")


def test_a_suggested_row_can_be_pasted_into_a_file_with_semicolons(out):
    (out / "adjustments.csv").write_text("student;exercise;points;comment\n007;total;2,5;\n")
    assert totals(rule(out, "ann,total,4")) == {"007": "2.5", "ann": "4"}


def test_a_students_own_overdue_outranks_a_waiver_for_the_class(out):
    assert run_again("--late-penalty", 50) == 0
    assert totals(rule(out, "*,late", "ann,overdue"))["ann"] == "0.5"
