"""Turn what an instructor asks for into the items of an assignment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import SystemRandom

from labkit.practice.course import Chapter, Course, bundled
from labkit.practice.dealing.new_numbers import is_fair
from labkit.practice.dealing.student_numbers import draws_for
from labkit.practice.definitions import Problem, Written, paragraphs
from labkit.practice.points import RULE, checked_points
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.homework import digest, exercise_of, numbers_of
from labkit_teach.homework.option_matching import choices_of, question_now, with_todays_words

MOST_VERSIONS = 400  # of one problem
MOST_DRAWS = 1_500  # that are tried in order to find those versions


@dataclass(frozen=True)
class Picker:
    """A name or a number is looked for in the instructor's course first, and then in ours."""

    own: Course | None

    def chapter(self, which: str, quiz: bool) -> Iterator[Item]:
        chapter = self.find_chapter(which)
        for exercise in chapter.exercises:
            yield self._item(chapter, exercise.name, exercise.points)
        for question in chapter.written:
            if not question.is_optional:
                yield self._written(chapter, question, question.points)
        if quiz:
            for number in range(1, len(chapter.questions) + 1):
                yield self._question(chapter, number, points=1)

    def exercise(self, pick: str) -> Item:
        name, points = _name_and_points(pick)
        for course in self._courses():
            try:
                chapter, exercise = course.find_any(name)
            except LookupError as error:
                message = str(error)
                continue
            worth = exercise.points if points is None else points
            if isinstance(exercise, Written):
                return self._written(chapter, exercise, worth)
            return self._item(chapter, exercise.name, worth)
        raise ValueError(message)

    def question(self, pick: str) -> Item:
        label, points = _name_and_points(pick)
        match = re.fullmatch(r"(\w+)\.(\d+)", label)
        if not match:
            raise ValueError(
                f"Name a question by its chapter and number, as in 4.2, not {label!r}."
            )
        chapter = self.find_chapter(match[1])
        number = int(match[2])
        if not 1 <= number <= len(chapter.questions):
            raise ValueError(
                f"Chapter {chapter.name} has {len(chapter.questions)} questions, not {number}."
            )
        return self._question(chapter, number, 1 if points is None else points)

    def _courses(self) -> list[Course]:
        return [self.own, bundled()] if self.own else [bundled()]

    def find_chapter(self, which: str) -> Chapter:
        messages = []
        for course in self._courses():
            try:
                return course.chapter(which)
            except ValueError as error:
                if error.__cause__:  # the chapter exists, but its file could not be imported
                    raise
                messages.append(str(error))
        raise ValueError(" In the bundled course: ".join(messages))

    def _item(self, chapter: Chapter, name: str, points: float) -> Item:
        return Item(name, chapter.name, points, own=chapter.course is self.own)

    def _written(self, chapter: Chapter, question: Written, points: float) -> Item:
        item = self._item(chapter, question.name, points)
        return replace(item, prompts=[paragraphs(question.prompt)])

    def _question(self, chapter: Chapter, number: int, points: float) -> Item:
        name = f"question_{int(chapter.number)}_{number}"
        options = len(chapter.questions[number - 1].wrong) + 1
        order = SystemRandom().sample(range(options), options)
        return replace(self._item(chapter, name, points), question=number, order=order)


def merged(items: Sequence[Item]) -> list[Item]:
    """Picking something twice only changes its points."""
    by_name: dict[str, Item] = {}
    for item in items:
        earlier = by_name.get(item.name)
        if earlier and earlier.chapter != item.chapter:
            raise ValueError(
                f"{earlier.chapter} and {item.chapter} both have {item.name}. Rename yours."
            )
        by_name[item.name] = item
    return list(by_name.values())


def with_numbers(item: Item, chapter: Chapter, assignment: str) -> Item:
    """The item, with every set of numbers that a student can get.

    They are chosen now and stored, because a later checker might judge other draws to be fair.
    """
    exercise = exercise_of(item, chapter)
    if not (isinstance(exercise, Problem) and exercise.draw):
        return item
    usable = _usable_draws(exercise, assignment, is_a_question=bool(item.question))
    draws = list(islice(usable, MOST_VERSIONS))
    if not draws:
        raise ValueError(
            f"No draw of {item.name} tells its mistakes apart. Run `labkit course test`."
        )
    return replace(item, draws=draws, digest=digest(numbers_of(exercise, assignment, draws)))


def with_what_is_shown(item: Item, chapter: Chapter, assignment: str) -> Item:
    """The item, with the options or the choices that the new handout shows."""
    if item.question:
        return with_todays_words(item, question_now(item, chapter))
    exercise = exercise_of(item, chapter)
    first_numbers = numbers_of(exercise, assignment, item.draws[:1])
    if first_numbers and isinstance(exercise, Problem) and exercise.write:
        exercise = exercise.write(*first_numbers[0])
    return replace(item, choices=sorted({*item.choices, *choices_of(exercise)}))


def _usable_draws(problem: Problem, assignment: str, is_a_question: bool) -> Iterator[int]:
    """The indices of the draws that are fair, are new, and do not have the chapter's answer."""
    assert problem.write
    prompts_seen = set()
    stubs_seen = set()
    for index, numbers in enumerate(islice(draws_for(problem, assignment), MOST_DRAWS)):
        version = problem.write(*numbers)
        if version.prompt in prompts_seen:
            continue
        prompts_seen.add(version.prompt)
        # Students can look up the chapter's answer. A question must keep all its letters.
        if version.parts() == problem.parts() and not is_a_question:
            continue
        if is_fair(version):
            stubs_seen.add(version.stub())
            if len(stubs_seen) > 1:
                raise ValueError(f"The draws of {problem.name} must all have the same parts.")
            yield index


def _name_and_points(pick: str) -> tuple[str, float | None]:
    """Split "roc_by_hand=5". The points are None if the pick does not give them."""
    if "=" not in pick:
        return pick.strip(), None
    name, points = pick.split("=", 1)
    try:
        return name.strip(), checked_points(float(points), name)
    except ValueError:
        raise ValueError(f"In {pick!r}, points must be {RULE}.") from None
