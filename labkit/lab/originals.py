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

SCRIPTS = "scripts"  # not "src", which is where a course keeps the answers to its predictions


@dataclass(frozen=True)
class Original:
    name: str  # its path in the learner's folder
    path: Path
    chapter: Chapter | None = None
    lacking: tuple[str, ...] = ()  # packages that a page imports, and this Python has not

    @cached_property
    def content(self) -> bytes:
        content = self.path.read_bytes()
        try:
            cells_in(content, self.path.suffix)
        except ValueError as error:
            raise ValueError(f"{self.path} is damaged: {error}.") from error
        return pages.to_read(content, self.lacking) if self.lacking else content

    @cached_property
    def stubs(self) -> set[str]:
        exercises = self.chapter.exercises if self.chapter else ()
        return {answer_cell(exercise).strip() for exercise in exercises}

    @cached_property
    def holds_work(self) -> bool:
        """In a clone, the learner may have worked in the original itself."""
        cells = cells_in(self.content, self.path.suffix)
        return not self.stubs <= cells.keys() or self._was_saved_by_jupyter()

    def has_cells_missing_from(self, copy: bytes, only_prose: bool) -> bool:
        """Exercises do not count, since the learner is meant to change them."""
        try:
            theirs = cells_in(copy, self.path.suffix)
        except ValueError:
            return True
        ours = cells_in(self.content, self.path.suffix)
        compared = {text for text, is_prose in ours.items() if is_prose or not only_prose}
        return bool(compared - self.stubs - theirs.keys())

    def _was_saved_by_jupyter(self) -> bool:
        """It notes its Python's version, which our builds leave out."""
        metadata = json.loads(self.content).get("metadata", {}) if self.is_notebook else {}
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
    lacking = tuple(each for each in pages.extra_packages(course, name) if not find_spec(each))
    return Original(path.name, path, lacking=lacking)


def scripts(course: Course) -> list[Original]:
    return [Original(f"{SCRIPTS}/{c.source.name}", c.source, c) for c in course.chapters()]


def cells_in(content: bytes, suffix: str) -> dict[str, bool]:
    """The text of each cell of a notebook or a script, and whether it is prose."""
    if suffix == ".py":
        text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        return {cell.source.strip(): cell.is_prose for cell in split_cells(text)}
    try:
        cells = json.loads(content)["cells"]
        return {"".join(c["source"]).strip(): c["cell_type"] == "markdown" for c in cells}
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError("it is not a valid notebook") from error
