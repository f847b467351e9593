"""IDs, rulings, lateness, likenesses, and the way back into Canvas and Moodle."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from html import unescape

import pytest

from labkit_teach.homework.picking import MOST_VERSIONS
from tests.grading.work import grade, read_gradebook, write
from tests.homework.students import labkit

EXPORT = "Student,ID,SIS Login ID\n" + "".join(
    f'"{name}",{number},{login}\n'
    for name, number, login in [
        ("Lee, Ann", 11, "alee"),
        ("Núñez, Bo", 12, "bnunez"),
        ("Wu, Cy", 13, "cwu"),
        ("Ng, Di", 14, "007"),
        ("Oz, Ed", 15, "eoz"),
        ("Po, Fi", 16, "fpo"),
    ]
)
LONG_WAY = """def miss_rate(y_true, y_pred):  # {}
    missed = caught = 0
    for i in range(len(y_true)):
        if y_true[i] == 1 and y_pred[i] == 0:
            missed += 1
        if y_true[i] == 1 and y_pred[i] == 1:
            caught += 1
    return missed / (missed + caught)"""


@pytest.fixture(scope="module")
def graded(week, tmp_path_factory):
    root = tmp_path_factory.mktemp("judged")
    copied = {
        "fraud_desk": week.right_answer("alee", "fraud_desk"),
        "miss_rate": LONG_WAY.format("b"),
    }
    files = {
        "leeann_11_901_w1.ipynb": week.work("alee", " ALee", miss_rate=LONG_WAY.format("a")),
        "nunezbo_LATE_12_902_w1.ipynb": week.work("bnunez", **copied),
        "wucy_13_903_w1.ipynb": week.work("007"),
        "ngdi_14_904_w1.ipynb": week.work("007", frost_bill=None),
        "ozed_15_905_w1.ipynb": week.work("eoz", typed=""),
    }
    write(root, {"export.csv": EXPORT} | {f"in/{name}": text for name, text in files.items()})
    options = ["--canvas", root / "export.csv", "--late-penalty", 10]
    grade(root / "in", root / "out", "--assignment", week.toml, *options)
    return root


@pytest.fixture
def out(graded, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def adjust(week, out, text, encoding="utf-8", submissions=""):
    (out / "adjustments.csv").write_bytes(text.encode(encoding))
    options = f"--assignment {week.toml} --out out --canvas export.csv --unisolated"
    return labkit(f"grade {submissions} {options}")


def in_canvas(out):
    return {
        line[1]: line[-1] for line in [*csv.reader((out / "canvas.csv").open(encoding="utf-8"))][2:]
    }


def page(out, name):
    return unescape((out / name).read_text("utf-8"))


def test_each_is_marked_on_their_own_numbers_and_a_doubtful_id_goes_to_a_person(out):
    rows = read_gradebook(out)
    assert [rows["leeann (11)"][c] for c in ("total", "possible", "status")] == ["11", "11", "ok"]
    assert "007 is not theirs on the roster" in rows["wucy (13)"]["status"]
    assert rows["ngdi (14)"]["status"] == "check the ID: 007 was also typed by wucy (13)"
    assert "none was typed" in rows["ozed (15)"]["status"]
    assert list(in_canvas(out)) == ["11", "12"]
    assert not re.search("wucy|Cy Wu", page(out, "feedback/ngdi_14.html"))


def test_lateness_is_kept_and_costs_its_share(out):
    row = read_gradebook(out)["nunezbo (12)"]
    assert (row["late"], row["status"]) == ("yes", "ok")
    assert float(row["total"]) == round((9 + float(row["fraud_desk"])) * 0.9, 2)
    assert "10% is taken off" in page(out, "feedback/nunezbo_12.html")


def test_likenesses_are_listed_for_the_instructor_alone(out):
    alike = page(out, "summary.html").partition("Alike")[2].partition("</ul>")[0].split("<li>")[1:]
    assert [("miss_rate" in line, "fraud_desk" in line) for line in alike] == [(1, 1)]
    words = " ".join(re.sub("<.*?>", "", alike[0]).split())
    assert words == (
        "Ann Lee, Bo Núñez: They have the same code for miss_rate. "
        "What Bo Núñez typed for fraud_desk is right for the numbers of Ann Lee."
    )
    assert not re.search("leeann|Ann Lee", page(out, "feedback/nunezbo_12.html"))


def test_rulings_apply_show_and_outlast_a_regrade_until_they_are_deleted(week, out):
    saved = (
        "Week 1;;;\r\n\r\nStudent;Exercise;Points;Comment\r\nALEE;4;1,5;Très <b>bien\r\n;;;\r\n"
        "Bo Núñez;Late;;\r\nbnunez;fraud_desk;2;\r\n7;checked;;\r\nwucy;total;0;=1+1\r\nfpo;total;6;"
    )
    for submissions in "", "in --seed other", "":
        assert adjust(week, out, saved, "cp1252", submissions) == 0
        assert in_canvas(out) == {"11": "9.5", "12": "11", "13": "0", "14": "9", "16": "6"}
    shown = page(out, "feedback/leeann_11.html")
    assert "9.5 of 11 points" in shown and "The grader gave 3." in shown
    assert "Très &lt;b&gt;bien" in (out / "feedback/leeann_11.html").read_text("utf-8")
    assert (
        zipfile.ZipFile(out / "feedback.zip").read("leeann_11.html")
        == (out / "feedback/leeann_11.html").read_bytes()
    )
    assert adjust(week, out, "") == 0
    assert (in_canvas(out)["11"], len(in_canvas(out))) == ("11", 2)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("nobody,total,3,", "matches nobody"),
        ("alee,my_auc,1,", "must be empty, or one of"),
        ("alee,miss_rate,30,", "from 0 to 3"),
        ("alee,total,-1,", "the new mark"),
        ("alee,miss_rate,2,5", "If you mean 2.5"),
        ("alee,miss_rate,2,5,Good.", "cells"),
        ("*,checked,,", "name the student"),
        ("alee,miss_rate,void,", "for the whole class"),
        ("*,miss_rate,accept,words", "is for quiz questions"),
        ("alee,id,,", "write the student's ID"),
        ("alee,,3,", "points go with an exercise"),
        ("alee,total,3,\nleeann (11),total,4,", "an earlier row gives 3"),
    ],
)
def test_a_bad_ruling_stops_the_command_and_changes_nothing(week, out, capsys, row, cause):
    before = (out / "gradebook.csv").read_bytes()
    assert adjust(week, out, f"student,exercise,points,comment\nbnunez,total,1,\n{row}\n") == 2
    assert cause in capsys.readouterr().err
    assert (out / "gradebook.csv").read_bytes() == before


def test_the_term_is_refused_while_rulings_wait(out, capsys):
    (out / "adjustments.csv").write_text("student,exercise,points,comment\nalee,total,3,\n")
    assert labkit("gradebook out --out term.csv") == 2
    assert "Grade that week again" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("header", "line", "marks"),
    [
        (
            "Identifier,Full name,Email address,Group,Status,Grade,Maximum Grade,Feedback comments",
            "Participant {},{},{}@example.org,{},Submitted - 2 hours late,,100.00,",
            ["50.00", "40.91", "40.91", ""],
        ),
        (
            "ID;Vollständiger Name;E-Mail-Adresse;Gruppe;Status;Bewertung;Bestwertung;Kommentar",
            "Teilnehmer/in{};{};{}@example.org;{};Abgegeben;;22,00;",
            ["22,00", "", "", ""],
        ),
    ],
)
def test_moodles_worksheet_is_filled_and_its_zip_names_participants(
    week, tmp_path, header, line, marks
):
    people = [
        (7, "Ann_Marie Lee", "alee", ""),
        (8, "Bo Ng", "bng", "Owls"),
        (9, "Cy Wu", "cwu", "Owls"),
    ]
    people.append((3, "Di Oz", "doz", ""))  # the group's number is hers
    files = {
        "in/Ann Marie Lee_7_assignsubmission_file/w1.ipynb": week.work("alee"),
        "in/Owls_3_assignsubmission_file/w1.ipynb": week.work("cwu", frost_bill=None),
        "sheet.csv": "\ufeff" + "\n".join([header, *(line.format(*person) for person in people)]),
    }
    write(tmp_path, files)
    for _ in range(2):
        grade(
            tmp_path / "in",
            tmp_path / "out",
            "--assignment",
            week.toml,
            "--late-penalty",
            50,
            "--moodle",
            tmp_path / "sheet.csv",
        )
        filled = [
            *csv.reader(io.StringIO((tmp_path / "out" / "moodle.csv").read_text("utf-8-sig")))
        ]
        assert [cells[5] for cells in filled[1:]] == marks
    folders = ["Ann Marie Lee_7", "Bo Ng_8", "Cy Wu_9"][: len([*filter(None, marks)])]
    names = zipfile.ZipFile(tmp_path / "out" / "moodle-feedback.zip").namelist()
    assert names == [f"{folder}_assignsubmission_file/feedback.html" for folder in folders]


def test_a_changed_draw_is_refused(tmp_path, capsys):
    """The change alters few draws, so the assignment needs all its versions."""
    course, toml = tmp_path / "mine", tmp_path / "w1" / "w1.toml"
    assert labkit(f"course new {course}") == 0
    assign = f"assign --exercise frost_bill --course {course} --name w1 --out {toml.parent}"
    assert labkit(assign, MOST_VERSIONS) == 0
    file = course / "exercises" / "ch50_frost.py"
    file.write_text(file.read_text("utf-8").replace("randint(5, 30)", "randint(5, 31)"), "utf-8")
    assert labkit(f"grade {course} --assignment {toml} --course {course} --out {tmp_path}/m") == 2
    assert "frost_bill no longer draws" in capsys.readouterr().err


def test_data_that_changed_after_it_was_handed_out_is_refused(tmp_path, capsys):
    course, toml = tmp_path / "mine", tmp_path / "w1" / "w1.toml"
    assert labkit(f"course new {course}") == 0
    assign = f"assign --exercise frost_bill --course {course} --name w1 --out {toml.parent}"
    grade = f"grade --gradescope --assignment {toml} --out {tmp_path}/zip"
    assert labkit(assign) == 0
    write(course, {"data/next week.csv": "a,b"})
    assert labkit(grade) == 0
    assert labkit(assign) == 0

    write(course, {"data/next week.csv": "a,b\n1,2"})
    for command in (grade, assign):
        assert labkit(command) == 2
        assert "were given in w1: data/next week.csv." in capsys.readouterr().err

    lines = toml.read_text("utf-8").splitlines()
    toml.write_text("\n".join(line for line in lines if "next week" not in line), "utf-8")
    assert labkit(grade) == 0


def test_gradescope_has_the_exercises_and_data_and_hides_choices(week, tmp_path):
    assert labkit(f"grade --gradescope --assignment {week.toml} --out {tmp_path}") == 0
    zipfile.ZipFile(tmp_path / "autograder.zip").extractall(tmp_path / "source")
    reads = week.right_answer("bo", "frost_bill") + " * len(open('data/frost.csv').read(1))"
    write(tmp_path, {"submission/w1.ipynb": week.work("bo", frost_bill=reads)})
    program = [sys.executable, "-m", "labkit_teach.grading.lms.autograder", tmp_path]
    subprocess.run(program, cwd=tmp_path / "source", check=True)
    tests = json.loads((tmp_path / "results" / "results.json").read_bytes())["tests"]
    assert [test["score"] for test in tests] == list(week.points.values())
    assert [t["name"][0] for t in tests if t["visibility"] == "after_due_date"] == ["2", "3", "6"]


@pytest.mark.parametrize("has_a_roster", [False, True])
def test_gradescope_notices_a_classmates_whole_notebook(week, tmp_path, has_a_roster):
    user = {"email": "ann.lee@example.org", "id": 1234, "name": "Ann Lee"}
    files = {
        "export.csv": EXPORT,
        "submission/w1.ipynb": week.work("bnunez"),
        "submission_metadata.json": json.dumps({"users": [user]}),
    }
    write(tmp_path, files)
    roster = f"--canvas {tmp_path}/export.csv" if has_a_roster else ""
    assert labkit(f"grade --gradescope --assignment {week.toml} --out {tmp_path} {roster}") == 0
    zipfile.ZipFile(tmp_path / "autograder.zip").extractall(tmp_path / "source")
    assert "bnunez" not in (tmp_path / "source" / "settings.json").read_text("utf-8")
    program = [sys.executable, "-m", "labkit_teach.grading.lms.autograder", tmp_path]
    subprocess.run(program, cwd=tmp_path / "source", check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert "the ID bnunez" in results["output"] and "Ann Lee" in results["output"]
    assert results.get("score") == (0 if has_a_roster else None)


def test_a_roster_name_replaces_the_row_and_a_ruling_on_the_earlier_work_is_listed(
    week, out, capsys
):
    adjust(week, out, "student,exercise,points,comment\nDi Ng,frost_bill,1,\nalee,overdue,,\n")
    write(out.parent, {"new.ipynb": week.work("007")})
    rows = grade("new.ipynb", out, "--assignment", week.toml, "--student", "di ng")
    assert (len(rows), rows["ngdi (14)"]["total"], rows["leeann (11)"]["total"]) == (5, "11", "9.9")
    assert "mark of 1 was given before this hand-in" in capsys.readouterr().out


def test_a_file_that_was_last_run_as_somebody_else_goes_to_a_person(week, tmp_path):
    saved = json.loads(week.work("bo"))
    greeting = {"output_type": "stream", "text": "These are the numbers for alee. Is that your ID?"}
    saved["cells"][3]["outputs"] = [greeting]
    file = write(tmp_path, {"bo.ipynb": json.dumps(saved)}) / "bo.ipynb"
    assert "another ID" in grade(file, tmp_path / "out", "--assignment", week.toml)["bo"]["status"]
