"""A course is a folder: its chapters' sources, their exercises, and any data of its own."""

import importlib
import itertools
import sys
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from labkit.practice.definitions import Card, Exercise, Question, Written

# A wheel carries our exercises inside the package; a checkout keeps them with the notebooks.
PACKAGED = Path(__file__).parents[1] / "bundled_course"
BUNDLED = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "notebooks"
MODULE_PREFIX = "labkit_course_"  # each course's exercises are imported as a package of their own
CHAPTER_FILES = "ch[0-9][0-9]_*.py"
_serial_numbers = itertools.count()


@dataclass(frozen=True, eq=False)
class Chapter:
    course: "Course"
    name: str  # such as "04_roc_by_hand"
    exercises: Sequence[Exercise]
    questions: Sequence[Question]
    cards: Sequence[Card]
    written: Sequence[Written] = ()  # apart from the exercises, because no program can mark them

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def title(self) -> str:
        return f"chapter {self.number}"

    @property
    def source(self) -> Path:
        return self.course.sources / f"{self.name}.py"

    @property
    def all_exercises(self) -> list[Exercise | Written]:
        return [*self.exercises, *self.written]

    def label(self, exercise: Exercise | Written) -> str:
        """Such as "4.2". The written questions are numbered after the other exercises."""
        names = [other.name for other in self.all_exercises]
        return f"{int(self.number)}.{names.index(exercise.name) + 1}"


class Course:
    """The catalogue of one course folder. A chapter is loaded when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.sources = self.folder / "src"
        self.exercises = self.folder / "exercises"
        self.data = self.folder / "data"
        self._package = f"{MODULE_PREFIX}{next(_serial_numbers)}"
        self._loaded: dict[str, Chapter] = {}

    def chapter_names(self) -> list[str]:
        return sorted(path.stem.removeprefix("ch") for path in self.exercises.glob(CHAPTER_FILES))

    def chapter(self, which: str | int) -> Chapter:
        """The chapter called 4, "04", "04_roc_by_hand" or "04_roc_by_hand.ipynb"."""
        without_suffix, _, _ = str(which).strip().lower().partition(".")
        wanted = without_suffix.zfill(2)
        names = self.chapter_names()
        for name in names:
            number, words = name[:2], name[3:]
            if wanted in (name.lower(), number, words.lower()):
                return self._load(name)
        raise ValueError(f"There is no chapter {which!r}. They are: {', '.join(names)}.")

    def chapters(self) -> list[Chapter]:
        return [self._load(name) for name in self.chapter_names()]

    def find(self, name: str, near: Chapter | None = None) -> tuple[Chapter, Exercise]:
        """As `find_any`, but only for an exercise that a program can check."""
        chapter, exercise = self.find_any(name, near)
        if isinstance(exercise, Written):
            raise LookupError(f"{exercise.name} is answered in words, so no program can check it.")
        return chapter, exercise

    def find_any(
        self, name: str, near: Chapter | None = None
    ) -> tuple[Chapter, Exercise | Written]:
        """The exercise or written question with this name or label. `near` is searched first."""
        known = []
        for chapter in self._chapters_to_search(near):
            for exercise in chapter.all_exercises:
                if name in (exercise.name, chapter.label(exercise)):
                    return chapter, exercise
                known.append(exercise.name)
        from difflib import get_close_matches  # not loaded until a name is misspelt

        guesses = get_close_matches(name, known, 1)
        advice = f" Did you mean {guesses[0]!r}?" if guesses else ""
        raise LookupError(f"There is no exercise called {name!r}.{advice}")

    def exercise_files(self) -> dict[str, Path]:
        """All that is in `exercises/`, by its path within the course."""
        return files_in(self.exercises, "exercises")

    def source_files(self) -> dict[str, Path]:
        return files_in(self.sources, "src")

    def data_files(self) -> dict[str, Path]:
        return files_in(self.data, "data")

    def _chapters_to_search(self, first: Chapter | None) -> Iterator[Chapter]:
        """A generator, so that no chapter is loaded after the search has ended."""
        if first:
            yield first
        for name in self.chapter_names():
            yield self._load(name)

    def _load(self, name: str) -> Chapter:
        if name not in self._loaded:
            module = self._import(f"ch{name}")
            listed = getattr(module, "EXERCISES", [])
            self._loaded[name] = Chapter(
                self,
                name,
                exercises=[entry for entry in listed if not isinstance(entry, Written)],
                written=[entry for entry in listed if isinstance(entry, Written)],
                questions=getattr(module, "QUESTIONS", []),
                cards=getattr(module, "CARDS", []),
            )
        return self._loaded[name]

    def _import(self, module: str) -> ModuleType:
        if self._package not in sys.modules:
            # Make `exercises/` a package, so that its files can import one another.
            spec = ModuleSpec(self._package, None, is_package=True)
            spec.submodule_search_locations = [str(self.exercises)]
            sys.modules[self._package] = module_from_spec(spec)
        # Python trusts its compiled copy of a file if the size and the second of the last change are
        # the same. So it could miss a small edit to an instructor's key.
        before = sys.dont_write_bytecode
        sys.dont_write_bytecode = before or self.folder != BUNDLED.resolve()
        try:
            return importlib.import_module(f"{self._package}.{module}")
        except Exception as error:  # most likely a fault in an instructor's own file
            raise ValueError(f"{module}.py cannot be loaded: {_error_text(error)}") from error
        finally:
            sys.dont_write_bytecode = before


def _error_text(error: Exception) -> str:
    """The error, and the line in `exercises/` that raised it."""
    text = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if "exercises" in frame.filename:
            return f"{text} ({Path(frame.filename).name}, line {frame.lineno})"
    return text


@cache
def bundled() -> Course:
    return Course(BUNDLED)


def course_in(folder: Path | None) -> Course:
    """The course that a user has named, or else ours."""
    if folder is None:
        return bundled()
    course = Course(folder)
    if not course.chapter_names():
        raise ValueError(f"{folder} is not a course: it has no exercises/chNN_name.py.")
    return course


def nearest(folder: Path) -> Course:
    """The course in this folder or in its parent, or else ours."""
    for course in Course(folder), Course(folder / ".."):
        if course.folder != bundled().folder and course.chapter_names():
            return course
    return bundled()


def files_in(folder: Path, name: str) -> dict[str, Path]:
    """The files under a folder, without caches or hidden ones. Each key is "name/path/inside"."""
    files = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
        if path.is_file() and not is_hidden:
            files[f"{name}/{inside.as_posix()}"] = path
    return files
