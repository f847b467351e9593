"""Progress, worked out from the record: the state of each exercise, and the answers to each quiz."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from labkit.practice.course import Chapter
from labkit.practice.definitions import Exercise
from labkit.practice.points import total_points
from labkit.practice.record.log import RECORD, Event

SOLVED = ("correct", "second try", "with solution")
STATES = (*SOLVED, "solution seen", "not yet", "to do")  # from the best down
WRONG_CHOICE = "wrong choice"


def state_of(events: Sequence[Event]) -> str:
    """The state of one exercise. If it was tried on several sets of numbers, the best counts."""
    by_seed: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        by_seed[event.seed].append(event)
    states = [_state_on_one_seed(seed_events) for seed_events in by_seed.values()]
    return min(states, key=STATES.index, default="to do")


def _state_on_one_seed(events: Sequence[Event]) -> str:
    """The state after the last check. Help counts only if it came before the first right answer."""
    state = "to do"
    state_when_solved = "correct"
    was_solved = False
    for event in events:
        if event.did == "solution" and not was_solved:
            state = "solution seen"
            state_when_solved = "with solution"
        elif event.did == "check" and event.result == "correct":
            state = state_when_solved
            was_solved = True
        elif event.did == "check" and state != "solution seen":
            state = "not yet"
            if event.result == WRONG_CHOICE and not was_solved:
                state_when_solved = "second try"
    return state


def question_item(index: int) -> str:
    """The name of a quiz question in the record."""
    return f"question {index + 1}"


@dataclass(frozen=True)
class ChapterProgress:
    """What a learner has done in one chapter."""

    chapter: Chapter
    events: Sequence[Event]

    def state(self, exercise: Exercise) -> str:
        return state_of([event for event in self.events if event.item == exercise.name])

    @cached_property
    def answers(self) -> dict[int, Event]:
        """The first answer to each question since the quiz was last begun, by the question's index."""
        indices = {question_item(index): index for index in range(len(self.chapter.questions))}
        answers: dict[int, Event] = {}
        for event in self.events:
            if event.did == "retake":
                answers.clear()
            elif event.did == "answer" and event.item in indices:
                answers.setdefault(indices[event.item], event)
        return answers

    @property
    def solved(self) -> list[Exercise]:
        return [exercise for exercise in self.chapter.exercises if self.state(exercise) in SOLVED]

    @property
    def quiz_points(self) -> int:
        return sum(answer.result == "correct" for answer in self.answers.values())

    @property
    def earned(self) -> float:
        exercise_points = sum(exercise.points for exercise in self.solved)
        return total_points([exercise_points, self.quiz_points])

    @property
    def possible(self) -> float:
        exercise_points = sum(exercise.points for exercise in self.chapter.exercises)
        return total_points([exercise_points, len(self.chapter.questions)])


def progress_in(chapter: Chapter) -> ChapterProgress:
    return ChapterProgress(chapter, RECORD.events(chapter.name))
