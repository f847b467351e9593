"""What a class was asked to do. Chapters are an assignment whose numbers are fixed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from labkit.practice.course import Chapter, Course, bundled
from labkit.practice.definitions import Exercise, Problem, Written
from labkit_teach.homework.handout import Handout
from labkit_teach.homework.homework import Homework, chapter_of


@dataclass(frozen=True)
class GradedItem:
    """What the gradebook and the rulings need to know about one exercise."""

    name: str
    chapter: str
    label: str  # "4.2" in a chapter, or "2" in an assignment
    title: str
    points: float
    label_in_course: str = ""  # in an assignment, the "4.2" that the exercise has in its chapter
    wrong_options: list[str] = field(default_factory=list)  # if it is a quiz question
    rubric: dict[str, float] = field(default_factory=dict)  # if it is a written question


class Assigned:
    """Chapters that were handed out as they are, so that everybody has the same numbers."""

    # Only an assignment has a name and a seed of its own. AssignedHomework sets them.
    name = ""
    seed = ""
    asks_for_id = False

    def __init__(self, course: Course, chapters: Sequence[Chapter] = ()) -> None:
        """With no chapters, each student is marked on the chapters that they handed in."""
        self.course = course
        self.chapters = list(chapters)
        self.written: dict[str, Written] = {}  # by name. Only an assignment sets written questions

    @property
    def chapter_names(self) -> list[str]:
        return [chapter.name for chapter in self.chapters]

    def dealt_to(self, student_id: str, chapter_name: str) -> Chapter:
        """The chapter's exercises, with this student's numbers."""
        return self.course.chapter(chapter_name)

    def public_version(self, exercise: Exercise) -> Exercise | None:
        """The exercise as anybody can read it in our course, or None if it is private."""
        return exercise

    def hides_verdict(self, exercise: Exercise) -> bool:
        """Does the student's `check` keep quiet about whether this answer is right?"""
        return False

    def own_exercise_files(self) -> list[Path]:
        """The files that define the instructor's own exercises."""
        if self.course is bundled():
            return []
        return list(self.course.exercise_files().values())

    def items(self) -> list[GradedItem]:
        """Everything that a student could be marked on."""
        chapters = self.chapters or self.course.chapters()
        return [
            self._item(chapter, exercise) for chapter in chapters for exercise in chapter.exercises
        ]

    def _item(self, chapter: Chapter, exercise: Exercise) -> GradedItem:
        label = chapter.label(exercise)
        return GradedItem(exercise.name, chapter.name, label, exercise.title, exercise.points)


class AssignedHomework(Assigned):
    """A handout from `labkit assign`, where each student's ID picks their numbers."""

    asks_for_id = True

    def __init__(self, homework: Homework) -> None:
        super().__init__(homework, homework.chapters())
        self.homework = homework
        self.name = homework.assignment.name
        self.seed = homework.assignment.seed
        self.written = homework.written
        self._dealt: dict[str, Chapter] = {}
        self._place_of = {item.name: place for place, item in enumerate(homework.assignment.items)}

    @cached_property
    def handout_lines(self) -> list[str]:
        return Handout(self.homework, identity="").lines()

    def dealt_to(self, student_id: str, chapter_name: str) -> Chapter:
        if student_id not in self._dealt:
            self._dealt[student_id] = self.homework.dealt_to(student_id)
        return self._dealt[student_id]

    def public_version(self, exercise: Exercise) -> Exercise | None:
        place = self._place_of[exercise.name]
        if self.homework.assignment.items[place].own:
            return None
        return self.homework.as_in_its_chapter(place)

    def hides_verdict(self, exercise: Exercise) -> bool:
        if self.homework.assignment.check == "form":
            return True
        if not isinstance(exercise, Problem):
            return False
        if exercise.judged_together:
            return True
        # With a choice of options, a student could try each in turn until `check` said "right".
        return any(exercise.choices_for(part) for part in exercise.parts())

    def own_exercise_files(self) -> list[Path]:
        if not self.homework.own:
            return []
        return list(self.homework.own.exercise_files().values())

    def items(self) -> list[GradedItem]:
        items = [*super().items(), *map(self._written_item, self.written.values())]
        return sorted(items, key=lambda item: self._place_of[item.name])

    def _written_item(self, question: Written) -> GradedItem:
        picked = self.homework.assignment.items[self._place_of[question.name]]
        return GradedItem(
            question.name,
            self.name,
            self.chapters[0].label(question),
            question.title,
            question.points,
            label_in_course=chapter_of(picked, self.homework.own).label(question),
            rubric=dict(question.rubric),
        )

    def _item(self, chapter: Chapter, exercise: Exercise) -> GradedItem:
        picked = self.homework.assignment.items[self._place_of[exercise.name]]
        chapter_in_course = chapter_of(picked, self.homework.own)
        wrong_options = []
        if picked.question:
            label_in_course = f"{int(chapter_in_course.number)}.{picked.question}"
            wrong_options = [mistake.name for mistake in exercise.mistakes]
        else:
            label_in_course = chapter_in_course.label(exercise)
        return GradedItem(
            exercise.name,
            chapter.name,
            chapter.label(exercise),
            exercise.title,
            exercise.points,
            label_in_course,
            wrong_options,
        )


def digest_of(*parts: object) -> str:
    """A short fingerprint of some plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
