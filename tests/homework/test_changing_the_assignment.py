"""Rulings for a whole class, and an assignment that changes after it has been graded."""

import csv
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from tests.grading.work import grade, read_gradebook, write
from tests.homework.students import Week, labkit

PICKS = "--exercise 0.3={},frost_bill={} --question 0.1 --course mine --name w --out w"
EXPORT = """Student,ID,SIS Login ID
"Lee, Ann",11,alee
"Ng, Bo",12,bng
"Wu, Cy",13,cwu
"Oz, Di",14,doz
"""
ANN, BO, CY = "leeann (11)", "ngbo (12)", "wucy (13)"


def wrong_option(week, student):
    """The letter and the words of a wrong option, as this student is shown them."""
    right = week.right_answer(student, "question_0_1")[-2].upper()
    options = re.findall(
        r"\*\*([A-D])\)\*\* (.*?)(?= - \*\*|$)", week.prompt(student, "question_0_1")
    )
    return min((words, letter) for letter, words in options if letter != right)[::-1]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Ann is perfect. Bo picks a wrong option. Cy is perfect, but has not typed his ID."""
    root = tmp_path_factory.mktemp("changing")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        assert labkit("course new mine") == labkit(f"assign {PICKS.format(2, 3)}") == 0
    week = Week(root / "w")
    letter, _ = wrong_option(week, "bng")
    files = {
        "in/leeann_11_901_w.ipynb": week.work("alee"),
        "in/ngbo_12_902_w.ipynb": week.work("bng", question_0_1=f"question_0_1 = {letter!r}"),
        "in/wucy_13_903_w.ipynb": week.work("cwu", typed=""),
    }
    write(root, files | {"export.csv": EXPORT})
    grade(root / "in", root / "out", "--assignment", week.toml, "--canvas", root / "export.csv")
    return root


@pytest.fixture(autouse=True)
def week(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Week(tmp_path / "w")


def returned(*rulings, status=0):
    """Add these rulings, run the Return command, and give what would go to Canvas."""
    with Path("out/adjustments.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rulings)
    patient = "--timeout 120 --total-time 600 --unisolated"
    assert labkit(f"grade --assignment w/w.toml --out out --canvas export.csv {patient}") == status
    with Path("out/canvas.csv").open(encoding="utf-8") as file:
        _, points, *students = csv.reader(file)
    return {line[2]: f"{line[-1]} of {points[-1]}" for line in students}


def page(name):
    return unescape(Path("out", name).read_text("utf-8"))


def test_new_points_reach_everybody_and_send_an_old_ruling_back(capsys):
    assert returned("bng,0.3,1") == {"alee": "6 of 6", "bng": "4 of 6"}
    assert labkit(f"assign {PICKS.format(5, 5)}") == 0
    assert labkit("gradebook out --out term.csv") == 2
    assert returned() == {"alee": "11 of 11"}
    assert "Ann Lee: was 6 of 6, now 11 of 11." in capsys.readouterr().out
    assert "points on offer were different" in read_gradebook(Path("out"))[BO]["status"]


@pytest.mark.slow
def test_a_mended_key_reaches_work_that_is_in_no_download(week):
    file = Path("mine/exercises/ch50_frost.py")
    right = file.read_text("utf-8")
    wrong, changes = re.subn(r"answer=40 \*", "answer=4000 *", right)
    assert changes == 1
    write(Path(), {"emailed.ipynb": week.work("doz"), file: wrong})
    run = [
        "-m",
        "labkit",
        "grade",
        "emailed.ipynb",
        "--student",
        "doz",
        "--out",
        "out",
        "--unisolated",
    ]
    subprocess.run([sys.executable, *run], check=True)
    assert {row["frost_bill"] for row in read_gradebook(Path("out")).values()} == {"0"}
    file.write_text(right + "\n", "utf-8")
    assert returned() == {"alee": "6 of 6", "bng": "5 of 6", "doz": "6 of 6"}


def test_a_question_can_be_voided():
    assert returned("*,question 0.1,void,It was unfair.") == {"alee": "5 of 5", "bng": "5 of 5"}
    assert "not counted" in page("feedback/ngbo_12.html")
    assert "It was unfair." in page("feedback/ngbo_12.html")


def test_a_second_option_can_be_accepted_by_its_words_and_not_by_a_letter(week, capsys):
    letter, words = wrong_option(week, "bng")
    before = Path("out/adjustments.csv").read_bytes()
    returned(f"*,question_0_1,accept,{letter}", status=2)
    assert words in capsys.readouterr().err
    Path("out/adjustments.csv").write_bytes(before)
    assert returned(f'*,question_0_1,accept,"{words}"')["bng"] == "6 of 6"
    assert "Not right" not in page("feedback/ngbo_12.html")


def test_a_missing_id_can_be_supplied():
    assert returned("cwu,id,cwu")["cwu"] == "6 of 6"
    assert read_gradebook(Path("out"))[CY]["id"] == "cwu"


def test_checked_does_not_cover_work_that_comes_later(week):
    assert "cwu" in returned("cwu,checked")
    write(Path(), {"anns.ipynb": week.work("alee")})
    grade("anns.ipynb", Path("out"), "--student", "cwu")
    assert list(returned()) == ["bng"]


def test_a_note_in_a_status_releases_no_doubt_and_ok_asks_for_a_ruling(capsys):
    book, cause = Path("out/gradebook.csv"), read_gradebook(Path("out"))[CY]["status"]
    text = book.read_text("utf-8")
    book.write_text(text.replace(cause, f"{cause} (emailed him)"), "utf-8")
    assert "cwu" not in returned()
    book.write_text(text.replace(cause, "OK"), "utf-8")
    returned(status=2)
    assert f"\n{CY},checked\n" in capsys.readouterr().err
    assert "cwu" in returned(f"{CY},checked")


def test_an_extension_for_somebody_with_no_work_gives_no_mark():
    assert "doz" not in returned("doz,late,,Until Friday.")
    assert len(read_gradebook(Path("out"))) == 3
    assert "Di Oz" in page("summary.html").partition("<h2>Scores")[0]


def test_a_mistake_is_quoted_as_the_named_student_was_told_it(week):
    _, words = wrong_option(week, "bng")
    assert f'Bo Ng was told: You chose "{words}"' in " ".join(
        re.sub("<[^>]*>", "", page("summary.html")).split()
    )


def test_a_folder_refuses_another_assignment_even_of_the_same_name(capsys):
    for name in ("w", "other"):
        assert labkit(f"assign --exercise 0.2 --name {name} --out new") == 0
        assert labkit(f"grade --assignment new/{name}.toml --out out") == 2
        assert "Give each assignment an --out of its own" in capsys.readouterr().err
    assert labkit("grade --chapter 0 --out out") == 2


def test_a_number_that_an_exercise_and_a_question_share_cannot_be_voided_by_accident(capsys):
    assert labkit("assign --exercise 0.1 --question 0.1 --name both --out both") == 0
    write(Path(), {"ann.ipynb": ""})
    grade("ann.ipynb", Path("marks"), "--assignment", "both/both.toml")
    header = "student,exercise,points,comment\n"
    Path("marks/adjustments.csv").write_text(f"{header}*,0.1,void\n")
    assert labkit("grade --out marks") == 2
    assert "write `exercise 0.1` or `question 0.1`" in capsys.readouterr().err
    Path("marks/adjustments.csv").write_text(f"{header}*,question 0.1,void\nann,0.1,1.5\n")
    assert labkit("grade --out marks") == 0
    row = read_gradebook(Path("marks"))["ann"]
    assert (row["count_outcomes"], row["possible"]) == ("1.5", "2")
