"""A course that is not ours is built, checked and graded by the same code."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import labkit
from labkit.cli import main
from labkit.practice.course import Course
from labkit_teach.building.__main__ import main as build
from tests.grading.work import grade, need_bubblewrap, notebook, write
from tests.platforms import environments

WORK = [
    'from labkit import check, start\nstart("01")',
    "def dry_share(days):\n    return 1 - sum(days) / len(days)",
    'wet_days = sum(line.split(",")[1] == "1" for line in open("data/rain.csv"))',
]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(Path(__file__).with_name("course"), tmp_path / "rain")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_it_is_built_and_then_runs_as_a_script(course):
    assert build(["notebooks", "--course", "rain"]) == build(["solutions", "--course", "rain"]) == 0
    assert "8 days" in (course / "01_rain.ipynb").read_text("utf-8")
    assert "Chapter 01: 3 of 3 points" in Path("build/solutions/01_rain.ipynb").read_text("utf-8")
    edit(course / "src" / "01_rain.py", "wet_days = ...", "wet_days = 3")
    shown = subprocess.check_output(
        [sys.executable, "src/01_rain.py"], cwd=course, encoding="utf-8"
    )
    assert "Chapter 01: 1 of 3 points" in shown


def test_a_chapter_is_checked_by_the_course_around_it(course, monkeypatch):
    monkeypatch.chdir(course)
    labkit.start("01")
    assert labkit.check("wet_days", 3)
    assert labkit.check("1.1", lambda days: sum(days) / len(days)).mistake.name == "wet"
    monkeypatch.chdir(course.parent)
    labkit.start("01")
    assert labkit.check("1.1", lambda p, r: 2 * p * r / (p + r or 1))


def test_editing_an_exercise_or_its_data_changes_cached_marks(course, tmp_path, capsys):
    work = write(tmp_path / "in", {"ann.ipynb": notebook([*WORK[:2], "wet_days = 3"])})

    def total():
        return grade(work, tmp_path / "out", "--course", course)["ann"]["total"]

    assert total() == total() == "3"
    assert "not run again: 1" in capsys.readouterr().out
    edit(course / "exercises" / "ch01_rain.py", "days.count(0) / len(days)", "-1.0 - len(days)")
    assert total() == "1"
    edit(course / "data" / "rain.csv", "8,0,0", "8,1,0")
    assert total() == "0"


def test_work_has_the_data_but_cannot_read_the_answers(course, tmp_path):
    need_bubblewrap()
    peek = f"wet_days = open({str(course / 'exercises' / 'ch01_rain.py')!r}) and 3"
    files = {"ann.ipynb": notebook(WORK), "bo.ipynb": notebook([WORK[0], peek])}
    rows = grade(write(tmp_path / "in", files), tmp_path / "out", "--course", course)
    assert [row["total"] for row in rows.values()] == ["3", "0"]


def test_the_gradescope_zip_carries_the_course(course, tmp_path):
    assert main(["grade", "--gradescope", "--course", "rain", "--chapter", "1", "--out", "."]) == 0
    shutil.rmtree(course)
    with zipfile.ZipFile("autograder.zip") as archive:
        assert not [name for name in archive.namelist() if "harmonic" in name]
        archive.extractall("source")
    write(tmp_path, {"submission/work.ipynb": notebook(WORK)})
    program = [sys.executable, "-m", "labkit_teach.grading.lms.autograder", tmp_path]
    subprocess.run(program, cwd="source", check=True)
    tests = json.loads(Path("results/results.json").read_bytes())["tests"]
    assert {test["name"]: test["score"] for test in tests} == {
        "1.1 dry_share": 2,
        "1.2 wet_days": 1,
    }


def test_a_folder_that_is_no_course_is_refused(course, capsys):
    assert main(["grade", ".", "--course", "rain/data", "--out", "out"]) == 2
    assert "is not a course" in capsys.readouterr().err


@pytest.mark.slow
def test_its_colab_edition_stands_alone(course, tmp_path):
    assert build(["colab", "--course", "rain"]) == 0
    cells = json.loads(Path("build/colab/01_rain.ipynb").read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    alone = write(tmp_path / "elsewhere" / "alone", {"cells.py": code})
    shown = environments.run(environments.colab(), "cells.py", cwd=alone)
    assert "8 days" in shown
    assert "Chapter 01: 0 of 3 points" in shown


def test_an_edit_is_seen_even_within_the_same_second(tmp_path):
    file = tmp_path / "exercises" / "ch01_quick.py"
    file.parent.mkdir()
    for card in ("old", "new"):
        file.write_text(f"CARDS = [{card!r}]")
        os.utime(file, (0, 0))
        assert Course(tmp_path).chapter(1).cards == [card]
