"""What we ship is not the student's work, though some of it holds the answers."""

import subprocess
from contextlib import ExitStack

import pytest

from labkit.cli import main
from labkit.practice.course import files_in
from labkit_teach.grading.collect.candidates import UNTOUCHED
from labkit_teach.grading.collect.students import Collector
from tests.chapters import COURSE, ROOT
from tests.grading.work import cells, grade, notebook, script, write, write_zip

ROC = COURSE.chapter("04")
SOLVED = notebook(cells(ROC))


@pytest.fixture(scope="module")
def repository():
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    return {name: (ROOT / name).read_bytes() for name in listed if (ROOT / name).is_file()}


def test_a_whole_repository_or_course_folder_earns_only_the_students_work(tmp_path, repository):
    earlier_week = {
        "notebooks/00_confusion_matrix.ipynb": notebook(cells()),
        "notebooks/Untitled.ipynb": notebook(["1"]),
    }
    worked = repository | earlier_week | {f"notebooks/{ROC.name}.ipynb": SOLVED}
    folder = {name: data for name, data in worked.items() if name.startswith("notebooks/")}
    idle = repository | {f"build/solutions/{ROC.name}.ipynb": SOLVED}
    write(tmp_path / "in" / "ann", worked)
    write_zip(tmp_path / "in" / "bo.zip", folder)
    write_zip(
        tmp_path / "in" / "cy.zip", {f"course-main/{name}": data for name, data in idle.items()}
    )
    rows = grade(tmp_path / "in", tmp_path / "out", "--chapter", "04")
    assert [(row["total"], row["status"]) for row in rows.values()] == [
        ("12", "ok"),
        ("12", "ok"),
        ("0", UNTOUCHED),
    ]


def test_a_repository_given_alone_is_one_student(tmp_path, repository):
    rows = grade(write_zip(tmp_path / "ann.zip", repository), tmp_path / "out")
    assert {name: (row["total"], row["status"]) for name, row in rows.items()} == {
        "ann": ("0", UNTOUCHED)
    }


@pytest.fixture
def from_lab(tmp_path):
    assert main(["lab", str(tmp_path / "lab"), "--copy-only", "--scripts"]) == 0
    return {name[2:]: path.read_bytes() for name, path in files_in(tmp_path / "lab", ".").items()}


def test_a_folder_from_labkit_lab_earns_the_work_in_a_notebook_or_a_script(tmp_path, from_lab):
    write(tmp_path / "in" / "ann", from_lab | {f"{ROC.name}.ipynb": SOLVED})
    write_zip(tmp_path / "in" / "bo.zip", from_lab | {f"scripts/{ROC.name}.py": script(cells(ROC))})
    rows = grade(tmp_path / "in", tmp_path / "out", "--chapter", "04")
    assert {name: (row["total"], row["status"]) for name, row in rows.items()} == {
        "ann": ("12", "ok"),
        "bo": ("12", "ok"),
    }


def students_in(source):
    with ExitStack() as stack:
        return [student.name for student in Collector(COURSE).collect(source, stack).students]


def test_a_folder_from_labkit_lab_given_alone_is_one_student(tmp_path, from_lab):
    wrapped = {f"labkit-course/{name}": data for name, data in from_lab.items()}
    assert students_in(write(tmp_path / "ann", from_lab)) == ["ann"]
    assert students_in(write_zip(tmp_path / "bo.zip", from_lab)) == ["bo"]
    assert students_in(write_zip(tmp_path / "cy.zip", wrapped)) == ["cy"]


def test_a_stray_start_page_does_not_make_a_class_one_student(tmp_path, from_lab):
    files = {
        "ann.ipynb": SOLVED,
        "bo.ipynb": SOLVED,
        "start_here.ipynb": from_lab["start_here.ipynb"],
    }
    assert {"ann", "bo"} <= {*students_in(write(tmp_path / "in", files))}
