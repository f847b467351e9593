"""Points of 0 or a fraction, from a learner's progress to the term. In floats, 0.1 + 0.2 is not 0.3."""

import csv
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from labkit import check, progress
from labkit.practice.course import Course
from labkit.practice.record.session import SESSION
from tests.grading.work import PATIENT, write
from tests.homework.students import Week, labkit

EXERCISES = """\
from labkit.practice.definitions import Problem

EXERCISES = [
    Problem(name=name, title=name, prompt="Type 7.", answer=7, working="It is 7.", points=points)
    for name, points in {"free": 0, "tenth": 0.1, "fifth": 0.2}.items()
]
"""
CANVAS = """\
Student,ID,SIS Login ID,Week (7)
    Points Possible,,,3
"Lee, Ann",11,alee,
"Wu, Cy",13,cwu,
"""
GRADE = f"grade --assignment w/w.toml --out marks {' '.join(PATIENT)}"
FLOAT_NOISE = re.compile(r"0\.30000|0\.29999|\bnan\b")


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"mine/exercises/ch50_small.py": EXERCISES}))


def rows(file):
    return list(csv.DictReader(Path(file).read_text("utf-8-sig").splitlines()))


def hand_in():
    """Ann has every answer right. Cy has only `tenth` right."""
    week = Week(Path("w"))
    ann = {name: f"{name} = 7" for name in week.items}
    cy = {name: f"{name} = {7 if name == 'tenth' else 8}" for name in week.items}
    files = {
        "in/leeann_11_901_w.ipynb": week.work("alee", **ann),
        "in/wucy_13_903_w.ipynb": week.work("cwu", **cy),
        "export.csv": CANVAS,
    }
    write(Path(), files)


def test_a_learners_progress(capsys):
    SESSION.begin(Course(Path("mine")), "50")
    assert check("free", 7) and check("tenth", 7) and check("fifth", 7)
    score = progress()
    assert (score.earned, score.possible) == (0.3, 0.3)
    assert "0.3 of 0.3 points" in capsys.readouterr().out


def test_a_week_of_homework(capsys):
    assert labkit("course test mine") == labkit("list --course mine") == 0
    assert labkit("assign --course mine --chapter 50 --name w --out w") == 0
    hand_in()
    assert labkit(f"{GRADE} in --canvas export.csv --canvas-column Week") == 0
    assert labkit("gradebook marks --out term.csv") == 0
    printed = capsys.readouterr().out
    assert "(--chapter 50): 0.3 points" in printed and "w: 0.3 points." in printed
    assert [row["total"] for row in rows("marks/gradebook.csv")] == ["0.3", "0.1"]
    assert [row["Week (7)"] for row in rows("marks/canvas.csv")[1:]] == ["3", "1"]
    assert [float(row["percent"]) for row in rows("term.csv")] == pytest.approx(
        [100, 33.33], abs=0.05
    )

    with zipfile.ZipFile("marks/feedback.zip") as feedback:
        pages = [feedback.read(name).decode() for name in feedback.namelist()]
    assert len(pages) == 2 and "0.1 of 0.3" in pages[1]
    texts = [printed, *pages, Path("marks/summary.html").read_text("utf-8")]
    assert not any(FLOAT_NOISE.search(text) or "void" in text.split() for text in texts[:-1])
    assert not FLOAT_NOISE.search(texts[-1])


def test_on_gradescope(tmp_path):
    assert labkit("assign --course mine --chapter 50 --name w --out w") == 0
    hand_in()
    assert labkit(f"{GRADE} --gradescope") == 0
    with zipfile.ZipFile("marks/autograder.zip") as archive:
        archive.extractall("source")
    work = Path("in/wucy_13_903_w.ipynb").read_bytes()
    write(tmp_path, {"submission/w.ipynb": work, "results/stdout": ""})
    program = [sys.executable, "-m", "labkit_teach.grading.lms.autograder", tmp_path]
    subprocess.run(program, cwd="source", check=True)
    tests = json.loads(Path("results/results.json").read_bytes())["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(0, 0), (0.1, 0.1), (0, 0.2)]


def test_a_week_that_is_worth_nothing_sends_no_marks(capsys):
    assert labkit("assign --course mine --exercise free,tenth=0 --name w --out w") == 0
    hand_in()
    assert labkit(f"{GRADE} in --canvas export.csv --canvas-column Week") == 0
    assert "worth 0 points in all" in capsys.readouterr().out
    assert [row["total"] for row in rows("marks/gradebook.csv")] == ["0", "0"]
    assert labkit("gradebook marks --out term.csv") == 0


@pytest.mark.parametrize("points", ["-1", "0.125", "nan", "half"])
def test_other_points_are_refused(capsys, points):
    assert labkit(f"assign --course mine --exercise free={points} --name w --out w") == 2
    assert "at most two decimals" in capsys.readouterr().err and not Path("w").exists()
