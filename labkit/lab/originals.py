"""The files that a learner is given, as this installation has them."""

import json
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from labkit.cells import split_cells
from labkit.lab import pages
from labkit.practice.asking.exercise_cells import answer_cell
from labkit.practice.course import Chapter, Course
from labkit.reading import read_whole

# The learner's folder for scripts. It is not called "src", because labkit looks in a folder of
# that name for the answers to a course's predictions.
SCRIPTS = "scripts"


@dataclass(frozen=True)
class Original:
    name: str  # its path in the learner's folder
    path: Path
    chapter: Chapter | None = None
    missing_packages: tuple[str, ...] = ()  # those that a page imports, but are not installed

    @cached_property
    def content(self) -> bytes:
        content = read_whole(self.path)
        try:
            cells_in(content, self.path.suffix)  # only to check that the file can be parsed
        except ValueError as error:
            raise ValueError(f"{self.path} is damaged: {error}.") from error
        if self.missing_packages:
            return pages.read_only_page(content, self.missing_packages)
        return content

    @cached_property
    def stubs(self) -> set[str]:
        """The text of each exercise's cell, before the learner has answered it."""
        exercises = self.chapter.all_exercises if self.chapter else ()
        return {answer_cell(exercise).strip() for exercise in exercises}

    @cached_property
    def holds_work(self) -> bool:
        """In a clone, the learner may have worked in the original itself."""
        cells = cells_in(self.content, self.path.suffix)
        has_changed_stub = any(stub not in cells for stub in self.stubs)
        return has_changed_stub or self._was_saved_by_jupyter()

    def has_cells_missing_from(self, copy: bytes, only_prose: bool) -> bool:
        """Exercises do not count, since the learner is meant to change them."""
        try:
            copy_cells = cells_in(copy, self.path.suffix)
        except ValueError:
            return True
        for text, is_prose in cells_in(self.content, self.path.suffix).items():
            if only_prose and not is_prose:
                continue
            if text not in self.stubs and text not in copy_cells:
                return True
        return False

    def _was_saved_by_jupyter(self) -> bool:
        """Jupyter saves the version of Python in a notebook. Our built notebooks have no version."""
        if not self.is_notebook:
            return False
        metadata = json.loads(self.content).get("metadata", {})
        return "version" in metadata.get("language_info", {})

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".ipynb"


def notebooks(course: Course) -> list[Original]:
    return [_notebook(course, name) for name in pages.reading_order(course)]


def _notebook(course: Course, name: str) -> Original:
    path = course.folder / f"{name}.ipynb"
    if name in course.chapter_names():
        return Original(path.name, path, course.chapter(name))
    missing = [package for package in pages.extra_packages(course, name) if not find_spec(package)]
    return Original(path.name, path, missing_packages=tuple(missing))


def scripts(course: Course) -> list[Original]:
    return [
        Original(f"{SCRIPTS}/{chapter.source.name}", chapter.source, chapter)
        for chapter in course.chapters()
    ]


def cells_in(content: bytes, suffix: str) -> dict[str, bool]:
    """The text of each cell of a notebook or a script, and whether it is prose."""
    if suffix == ".py":
        text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        return {cell.source.strip(): cell.is_prose for cell in split_cells(text)}
    try:
        cells = json.loads(content)["cells"]
        return {"".join(cell["source"]).strip(): cell["cell_type"] == "markdown" for cell in cells}
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError("it is not a valid notebook") from error
