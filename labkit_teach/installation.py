"""The files of this installation, for what copies, hashes or shows them."""

import shutil
from pathlib import Path

import labkit
from labkit.practice.course import PACKAGED, Course, files_in
from labkit.samples import datasets

LABKIT = Path(labkit.__file__).resolve().parent
TEACH = Path(__file__).resolve().parent
DATA = datasets.FOLDER.resolve()
# Paths within a copy, which is laid out as the wheel is.
DATA_PLACE, COURSE_PLACE = "labkit/samples/data", f"labkit/{PACKAGED.name}"


def library_files() -> dict[str, Path]:
    """labkit and its data, without any course."""
    files = files_in(LABKIT, "labkit") | files_in(DATA, DATA_PLACE)
    return {name: path for name, path in files.items() if not name.startswith(COURSE_PLACE)}


def as_bundled(course_files: dict[str, Path]) -> dict[str, Path]:
    """A course's files, placed where a copy of labkit finds its own course."""
    return {f"{COURSE_PLACE}/{name}": path for name, path in course_files.items()}


def grader_files(course: Course) -> dict[str, Path]:
    """Everything of ours, and of the course's, that a mark depends on."""
    own = as_bundled(course.exercise_files() | course.data_files())
    return library_files() | files_in(TEACH, "labkit_teach") | own


def copy_into(folder: Path, files: dict[str, Path]) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
