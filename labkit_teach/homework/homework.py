"""An assignment with its exercises. To the grader it is a course of one chapter."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from labkit.practice.course import Chapter, Course, bundled, course_in
from labkit.practice.dealing.student_numbers import draws_for, place_for
from labkit.practice.definitions import Case, Exercise, Problem, Written
from labkit_teach.homework.assignment import Assignment, Item
from labkit_teach.homework.data_given import require_same_data
from labkit_teach.homework.option_matching import ChangedSinceShown, question_now, require_choices
from labkit_teach.homework.quiz_problems import question_as_problem
from labkit_teach.homework.shown_in_handout import handout_beside, with_what_was_shown
from labkit_teach.homework.written_questions import worth

# Where a copy of the homework, such as Gradescope's, keeps these.
OWN = "own"  # the instructor's course
FILE = "assignment.toml"


@dataclass(frozen=True, eq=False)
class Sheet(Chapter):
    """The exercises of an assignment, on one student's numbers."""

    names: Sequence[str] = ()  # of the exercises and the written questions, in the handout's order

    @property
    def number(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.name

    def label(self, exercise: Exercise | Written) -> str:
        return str(self.names.index(exercise.name) + 1)


class Homework(Course):
    """`own` is the instructor's own course, if any item comes from one."""

    def __init__(self, assignment: Assignment, file: Path, own: Course | None) -> None:
        super().__init__((own or bundled()).folder)
        self.assignment = assignment
        self.file = file
        self.own = own
        self.written = {item.name: self._written(item) for item in assignment.items if item.prompts}
        # These two have an entry for each of the other items, by its index in the assignment.
        self._originals: dict[int, Exercise] = {}
        self._numbers: dict[int, list[Case]] = {}
        with advice_on_changes(file):
            for index, item in enumerate(assignment.items):
                if item.name in self.written:
                    continue
                self._originals[index] = self._original(item)
                self._numbers[index] = self._checked_numbers(item, self._originals[index])
                if item.choices:
                    require_choices(item, self._version(index, 0))
        self._sheet = self.dealt_to("")

    @staticmethod
    def read(file: Path, own: Path | None = None) -> "Homework":
        """`own` is the instructor's course, if it has moved since."""
        assignment = with_what_was_shown(Assignment.read(file), file)
        if not any(item.own for item in assignment.items):
            return Homework(assignment, file, None)
        folder = own or file.parent / assignment.course
        if not folder.is_dir():
            raise ValueError(f"{file.name} needs your course, once at {folder}. Give --course DIR.")
        course = course_in(folder)
        require_same_data(assignment, file, course)
        return Homework(assignment, file, course)

    def dealt_to(self, student: str) -> Sheet:
        exercises = []
        for index in self._originals:
            name = self.assignment.items[index].name
            version = place_for(student, self.assignment.name, name, self._version_count(index))
            exercises.append(self._version(index, version))
        return Sheet(
            self,
            self.assignment.name,
            exercises,
            questions=(),
            cards=(),
            written=list(self.written.values()),
            names=[item.name for item in self.assignment.items],
        )

    def versions(self, index: int) -> list[Exercise]:
        """Every version that a student can get of the item at this index."""
        return [self._version(index, version) for version in range(self._version_count(index))]

    def as_in_its_chapter(self, index: int) -> Exercise:
        return self._originals[index]

    def chapter_names(self) -> list[str]:
        return [self.assignment.name]

    def chapter(self, which: str | int) -> Chapter:
        if which != self.assignment.name:
            raise ValueError(f"it has marks for {which}, and this is {self.assignment.name}")
        return self._sheet

    def chapters(self) -> list[Chapter]:
        return [self._sheet]

    def exercise_files(self) -> dict[str, Path]:
        files = bundled().exercise_files()
        if self.own:
            own_files = self.own.exercise_files() | self.own.data_files()
            files |= {f"{OWN}/{name}": path for name, path in own_files.items()}
        files[FILE] = self.file
        if handout := handout_beside(self.file, self.assignment):
            files[Path(FILE).stem + handout.suffix] = handout
        return files

    def data_files(self) -> dict[str, Path]:
        return self.own.data_files() if self.own else {}

    def _original(self, item: Item) -> Exercise:
        """The exercise as its chapter has it, but with the assignment's points."""
        chapter = chapter_of(item, self.own)
        try:
            return replace(exercise_of(item, chapter), points=item.points)
        except LookupError:
            raise ValueError(f"{item.name} is no longer in chapter {item.chapter}.") from None

    def _written(self, item: Item) -> Written:
        for question in chapter_of(item, self.own).written:
            if question.name == item.name:
                return worth(question, item.points)
        raise ValueError(f"{item.name} is no longer a written question of chapter {item.chapter}.")

    def _checked_numbers(self, item: Item, exercise: Exercise) -> list[Case]:
        numbers = numbers_of(exercise, self.assignment.name, item.draws)
        if item.draws and digest(numbers) != item.digest:
            raise ValueError(
                f"{item.name} no longer draws the numbers that students were given. Put its `draw` "
                f"back as it was or, if nobody has {self.assignment.name} yet, delete {self.file.name}."
            )
        return numbers

    def _version_count(self, index: int) -> int:
        """An item that has no drawn numbers has one version."""
        return max(1, len(self._numbers[index]))

    def _version(self, index: int, version: int) -> Exercise:
        original = self._originals[index]
        if not (self._numbers[index] and isinstance(original, Problem) and original.write):
            return original
        numbers = self._numbers[index][version]
        return replace(original.write(*numbers), points=original.points, numbers=numbers)


@contextmanager
def advice_on_changes(file: Path) -> Iterator[None]:
    """Add to a refusal what depends on the assignment's file."""
    try:
        yield
    except ChangedSinceShown as error:
        lines = [str(error)]
        if file.exists() and Assignment.read(file).version == 1:
            lines.append(
                f"{file} is from an earlier release, and has no `asked` or `options` yet. To add "
                "them, undo your change and run the same `labkit assign` again."
            )
        lines.append(f"If nobody has the handout yet, delete {file} and assign it anew.")
        raise ValueError("\n".join(lines)) from None


def chapter_of(item: Item, own: Course | None) -> Chapter:
    if item.own and own:
        return own.chapter(item.chapter)
    return bundled().chapter(item.chapter)


def exercise_of(item: Item, chapter: Chapter) -> Exercise:
    """Raises a LookupError if the chapter does not have it."""
    if item.question:
        return question_as_problem(item, question_now(item, chapter))
    by_name = {exercise.name: exercise for exercise in chapter.exercises}
    return by_name[item.name]


def numbers_of(exercise: Exercise, assignment: str, draws: Sequence[int]) -> list[Case]:
    """The sets of numbers that have these indices in the problem's series of draws."""
    if not (draws and isinstance(exercise, Problem)):
        return []
    drawn = list(islice(draws_for(exercise, assignment), max(draws) + 1))
    return [drawn[index] for index in draws if index < len(drawn)]


def digest(numbers: Sequence[Case]) -> str:
    text = json.dumps(numbers, default=_for_json)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _for_json(value: Any) -> Any:
    if hasattr(value, "tolist"):  # an array or a number from NumPy
        return value.tolist()
    return ""  # any other object is left out of the digest
