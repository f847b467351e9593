"""An assignment with its exercises. To the grader it is a course of one chapter."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from string import ascii_uppercase as LETTERS

from labkit.practice.course import Chapter, Course, bundled, course_in
from labkit.practice.dealing.student_numbers import draws_for, place_for
from labkit.practice.definitions import Case, Exercise, Mistake, Problem, Question, varied
from labkit_teach.homework.assignment import Assignment, Item

OWN, FILE = "own", "assignment.toml"  # their places in a copy, such as Gradescope's


@dataclass(frozen=True, eq=False)
class Sheet(Chapter):
    """The exercises of an assignment, on one student's numbers."""

    @property
    def number(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.name

    def label(self, exercise: Exercise) -> str:
        return str([other.name for other in self.exercises].index(exercise.name) + 1)


class Homework(Course):
    def __init__(self, assignment: Assignment, file: Path, own: Course | None) -> None:
        super().__init__((own or bundled()).folder)
        self.assignment, self.file, self.own = assignment, file, own
        self._defined = [self._define(item) for item in assignment.items]
        self._numbers = [*map(self._checked_numbers, assignment.items, self._defined)]
        self._sheet = self.dealt_to("")

    @staticmethod
    def read(file: Path, own: Path | None = None) -> "Homework":
        """`own` is the instructor's course, if it has moved since."""
        assignment = Assignment.read(file)
        if not any(item.own for item in assignment.items):
            return Homework(assignment, file, None)
        folder = own or file.parent / assignment.course
        if not folder.is_dir():
            raise ValueError(f"{file.name} needs your course, once at {folder}. Give --course DIR.")
        return Homework(assignment, file, course_in(folder))

    def dealt_to(self, student: str) -> Sheet:
        exercises = []
        for place, item in enumerate(self.assignment.items):
            versions = len(self._numbers[place]) or 1
            own = place_for(student, self.assignment.name, item.name, versions)
            exercises.append(self._version(place, own))
        return Sheet(self, self.assignment.name, exercises, (), ())

    def versions(self, place: int) -> list[Exercise]:
        """Every version of one item that a student can get."""
        return [self._version(place, each) for each in range(len(self._numbers[place]) or 1)]

    def as_in_its_chapter(self, place: int) -> Exercise:
        return self._defined[place]

    def chapter_names(self) -> list[str]:
        return [self.assignment.name]

    def chapter(self, which: str | int) -> Chapter:
        if which != self.assignment.name:
            raise ValueError(f"it has marks for {which}, and this is {self.assignment.name}")
        return self._sheet

    def chapters(self) -> list[Chapter]:
        return [self._sheet]

    def exercise_files(self) -> dict[str, Path]:
        theirs = self.own.exercise_files() | self.own.data_files() if self.own else {}
        files = {f"{OWN}/{name}": path for name, path in theirs.items()}
        return bundled().exercise_files() | files | {FILE: self.file}

    def data_files(self) -> dict[str, Path]:
        return self.own.data_files() if self.own else {}

    def _define(self, item: Item) -> Exercise:
        home = home_of(item, self.own)
        try:
            return replace(defined_in(home, item), points=item.points)
        except LookupError:
            raise ValueError(f"{item.name} is no longer in chapter {item.chapter}.") from None

    def _checked_numbers(self, item: Item, exercise: Exercise) -> list[Case]:
        numbers = numbers_of(exercise, self.assignment.name, item.draws)
        if item.draws and digest(numbers) != item.digest:
            raise ValueError(
                f"{item.name} no longer draws the numbers that students were given. Put its `draw` "
                f"back as it was or, if nobody has {self.assignment.name} yet, delete {self.file.name}."
            )
        return numbers

    def _version(self, place: int, which: int) -> Exercise:
        exercise, numbers = self._defined[place], self._numbers[place]
        if not (numbers and isinstance(exercise, Problem) and exercise.write):
            return exercise
        return replace(
            exercise.write(*numbers[which]), points=exercise.points, numbers=numbers[which]
        )


def home_of(item: Item, own: Course | None) -> Chapter:
    return (own if item.own and own else bundled()).chapter(item.chapter)


def defined_in(home: Chapter, item: Item) -> Exercise:
    if not item.question:
        return {exercise.name: exercise for exercise in home.exercises}[item.name]
    question = home.questions[item.question - 1]
    places = item.order
    if sorted(places) != list(range(len(question.wrong) + 1)):
        raise ValueError(f"{item.name} no longer has the options that students were given.")
    return varied(
        partial(_as_problem, item.name, question),
        *places,
        draw=lambda rng: tuple(rng.sample(places, len(places))),
    )


def _as_problem(name: str, question: Question, *order: int) -> Problem:
    """A quiz question, with its options in this order. Its answer is typed, so it is saved."""
    listed = [question.right, *question.wrong]
    options = {letter: listed[place] for letter, place in zip(LETTERS, order, strict=False)}
    lines = "\n".join(f"- **{letter})** {option.text}" for letter, option in options.items())
    wrong = {letter: option for letter, option in options.items() if option is not question.right}
    return Problem(
        name=name,
        title="quiz question " + ".".join(name.split("_")[1:]),
        prompt=f"{question.text}\n\n{lines}",
        answer=LETTERS[order.index(0)],
        choices={"": list(options)},
        hints=(),
        working=question.right.why,
        mistakes=[
            Mistake(o.text, letter, f'You chose "{o.text}". {o.why}') for letter, o in wrong.items()
        ],
        also_right=(),
    )


def numbers_of(exercise: Exercise, assignment: str, draws: Sequence[int]) -> list[Case]:
    if not (draws and isinstance(exercise, Problem)):
        return []
    drawn = list(islice(draws_for(exercise, assignment), max(draws) + 1))
    return [drawn[place] for place in draws if place < len(drawn)]


def digest(numbers: Sequence[Case]) -> str:
    text = json.dumps(numbers, default=lambda value: getattr(value, "tolist", str)())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
