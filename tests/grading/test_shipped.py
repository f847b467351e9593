"""What we ship is not the student's work, though some of it holds the answers."""

import subprocess

import pytest

from labkit_teach.grading.candidates import UNTOUCHED
from tests.chapters import COURSE, ROOT
from tests.grading.work import cells, grade, notebook, write, write_zip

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
