"""From what an instructor asks for to the items of an assignment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import SystemRandom

from labkit.practice.course import Chapter, Course, bundled
from labkit.practice.dealing.new_numbers import is_fair
from labkit.practice.dealing.student_numbers import draws_for
from labkit.practice.definitions import Problem
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.homework import defined_in, digest, numbers_of

MOST_VERSIONS, MOST_DRAWS = 400, 1_500
MOST_POINTS = 1_000


@dataclass(frozen=True)
class Picker:
    """A name or a number is looked for in the instructor's course first, and then in ours."""

    own: Course | None

    def chapter(self, which: str, quiz: bool) -> Iterator[Item]:
        home = self._chapter(which)
        yield from (self._item(home, exercise.name, exercise.points) for exercise in home.exercises)
        yield from (self._question(home, n + 1, 1) for n in range(len(home.questions)) if quiz)

    def exercise(self, pick: str) -> Item:
        name, points = _with_points(pick)
        for course in self._courses():
            try:
                home, exercise = course.find(name)
                return self._item(home, exercise.name, points or exercise.points)
            except LookupError as error:
                cause = str(error)
        raise ValueError(cause)

    def question(self, pick: str) -> Item:
        label, points = _with_points(pick)
        if not (found := re.fullmatch(r"(\w+)\.(\d+)", label)):
            raise ValueError(
                f"Name a question by its chapter and number, as in 4.2, not {label!r}."
            )
        home, number = self._chapter(found[1]), int(found[2])
        if not 1 <= number <= len(home.questions):
            raise ValueError(
                f"Chapter {home.name} has {len(home.questions)} questions, not {number}."
            )
        return self._question(home, number, points or 1)

    def _courses(self) -> list[Course]:
        return [self.own, bundled()] if self.own else [bundled()]

    def _chapter(self, which: str) -> Chapter:
        causes = []
        for course in self._courses():
            try:
                return course.chapter(which)
            except ValueError as error:
                if error.__cause__:  # it is there, and broken
                    raise
                causes.append(str(error))
        raise ValueError(" In the bundled course: ".join(causes))

    def _item(self, home: Chapter, name: str, points: int) -> Item:
        return Item(name, home.name, points, own=home.course is self.own)

    def _question(self, home: Chapter, number: int, points: int) -> Item:
        name = f"question_{int(home.number)}_{number}"
        places = range(len(home.questions[number - 1].wrong) + 1)
        order = SystemRandom().sample(places, len(places))
        return replace(self._item(home, name, points), question=number, order=order)


def merged(items: Sequence[Item]) -> list[Item]:
    """Picking something twice only changes its points."""
    by_name: dict[str, Item] = {}
    for item in items:
        if (first := by_name.get(item.name, item)).chapter != item.chapter:
            raise ValueError(
                f"{first.chapter} and {item.chapter} both have {item.name}. Rename yours."
            )
        by_name[item.name] = item
    return list(by_name.values())


def with_numbers(item: Item, home: Chapter, assignment: str) -> Item:
    """Choose now every set of numbers that a student can get, so that no later checker changes one."""
    exercise = defined_in(home, item)
    if not (isinstance(exercise, Problem) and exercise.draw):
        return item
    draws = list(islice(_fair_draws(exercise, assignment, bool(item.question)), MOST_VERSIONS))
    if not draws:
        raise ValueError(
            f"No draw of {item.name} tells its mistakes apart. Run `labkit course test`."
        )
    return replace(item, draws=draws, digest=digest(numbers_of(exercise, assignment, draws)))


def _fair_draws(problem: Problem, assignment: str, any_answer: bool) -> Iterator[int]:
    assert problem.write
    prompts, stubs = set[str](), list[str]()
    for place, numbers in enumerate(islice(draws_for(problem, assignment), MOST_DRAWS)):
        version = problem.write(*numbers)
        is_public = version.parts() == problem.parts() and not any_answer
        if version.prompt not in prompts and not is_public and is_fair(version):
            stubs.append(version.stub())
            if stubs[-1] != stubs[0]:
                raise ValueError(f"The draws of {problem.name} must all have the same parts.")
            yield place
        prompts.add(version.prompt)


def _with_points(pick: str) -> tuple[str, int]:
    name, has_points, points = (part.strip() for part in pick.partition("="))
    if has_points and not (points.isdecimal() and 0 < int(points) <= MOST_POINTS):
        raise ValueError(f"In {pick!r}, points must be a whole number from 1 to {MOST_POINTS:,}.")
    return name, int(points or 0)
