"""What the record comes to: how each exercise stands, and how each quiz was answered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise
from labkit.practice.record.log import RECORD, Event

SOLVED = ("correct", "second try", "with solution")
STATES = (*SOLVED, "solution seen", "not yet", "to do")  # from the best down
WRONG_CHOICE = "wrong choice"


def state_of(events: Sequence[Event]) -> str:
    """An exercise as it was last checked, on whichever numbers went best."""
    by_seed: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        by_seed[event.seed].append(event)
    return min(map(_state_on_one_deal, by_seed.values()), key=STATES.index, default="to do")


def _state_on_one_deal(events: Sequence[Event]) -> str:
    state, if_right, was_solved = "to do", "correct", False
    for event in events:
        if event.did == "solution" and not was_solved:
            state, if_right = "solution seen", "with solution"
        elif event.did == "check" and event.result == "correct":
            state, was_solved = if_right, True
        elif event.did == "check":
            state = "solution seen" if state == "solution seen" else "not yet"
            if event.result == WRONG_CHOICE and if_right == "correct" and not was_solved:
                if_right = "second try"
    return state


def question_item(index: int) -> str:
    return f"question {index + 1}"


@dataclass(frozen=True)
class ChapterProgress:
    """Where a learner stands in one chapter."""

    chapter: Chapter
    events: Sequence[Event]

    def state(self, exercise: Exercise) -> str:
        return state_of([event for event in self.events if event.item == exercise.name])

    @cached_property
    def answers(self) -> dict[int, Event]:
        """The first answer to each question, since the quiz was last begun."""
        places = {question_item(index): index for index in range(len(self.chapter.questions))}
        answers: dict[int, Event] = {}
        for event in self.events:
            if event.did == "retake":
                answers.clear()
            elif event.did == "answer" and event.item in places:
                answers.setdefault(places[event.item], event)
        return answers

    @property
    def solved(self) -> list[Exercise]:
        return [exercise for exercise in self.chapter.exercises if self.state(exercise) in SOLVED]

    @property
    def quiz_points(self) -> int:
        return sum(answer.result == "correct" for answer in self.answers.values())

    @property
    def earned(self) -> int:
        return sum(exercise.points for exercise in self.solved) + self.quiz_points

    @property
    def possible(self) -> int:
        return sum(e.points for e in self.chapter.exercises) + len(self.chapter.questions)


def progress_in(chapter: Chapter) -> ChapterProgress:
    return ChapterProgress(chapter, RECORD.events(chapter.name))
