"""`review`: five minutes of cards, missed questions and problems with new numbers."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn
from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import View
from labkit.practice.asking.quizzes import ask, feedback_on
from labkit.practice.asking.retries import solve, with_unused_seed
from labkit.practice.asking.tasks import Task
from labkit.practice.course import Course
from labkit.practice.definitions import Card, Question
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from labkit.practice.review import schedule
from labkit.practice.review.schedule import ReviewItem

TURN, NEXT = "Turn over", "Next"
# What the learner can say about a card, and the result that is recorded for it.
RECALL = {"I had forgotten it": "wrong", "I got it, with effort": "hard", "I knew it": "correct"}
NOTHING_YET = (
    "Nothing to review yet. Once you have worked on a chapter, its cards come here, with any "
    "question or problem that went wrong."
)


@dataclass(frozen=True, repr=False)
class Review(Conversation):
    course: Course

    def dialogue(self) -> Dialogue:
        items = self._items()
        if not items:
            yield Turn([Note(self._what_is_left())])
            return
        for number, item in enumerate(items, 1):
            heading = f"**{number} of {len(items)}**, from chapter {int(item.chapter.number)}"
            yield from _review_one(item, Note(heading))
        yield Turn([Note(f"**Done.** {self._what_is_left()}", "good")])

    def text(self, width: int) -> str:
        return self._status().text(width)

    def html(self) -> str:
        return self._status().html()

    def saved(self) -> str:
        return Note(self.caption()).html()  # what is due today would be stale tomorrow

    def caption(self) -> str:
        return "Review: five minutes of what is due."

    def _scheduled(self) -> list[ReviewItem]:
        return schedule.scheduled(self.course, RECORD.events())

    def _items(self) -> list[ReviewItem]:
        return schedule.one_review(schedule.due_now(self._scheduled()))

    def _status(self) -> Note:
        """What is shown where the dialogue cannot be held."""
        items = self._items()
        if not items:
            return Note(self._what_is_left())
        return Note(f"Due now: {_summary(items)}. To begin, run `labkit review` in a terminal.")

    def _what_is_left(self) -> str:
        items = self._scheduled()
        if not items:
            return NOTHING_YET
        if due := schedule.due_now(items):
            return f"Still due: {_summary(due)}. Review again now, or leave it for tomorrow."
        wait = items[0].due - datetime.now(UTC)
        return f"Nothing more is due for about {_in_hours_or_days(wait)}."


def review() -> Review:
    """Five minutes of what is due, from all the chapters that you have worked on."""
    return Review(SESSION.course)


def _summary(items: Sequence[ReviewItem]) -> str:
    """Such as "3 cards, 1 question (about 2 minutes)"."""
    kinds = Counter(type(item.content).__name__.lower() for item in items)
    counts = ", ".join(counted(count, kind) for kind, count in kinds.items())
    minutes = math.ceil(sum(map(schedule.seconds_for, items)) / 60)
    return f"{counts} (about {counted(minutes, 'minute')})"


def _in_hours_or_days(wait: timedelta) -> str:
    """Not a date, because the learner's time zone may be unknown."""
    hours = math.ceil(wait / timedelta(hours=1))
    if hours < 48:
        return counted(hours, "hour")
    return counted(round(hours / 24), "day")


def _review_one(item: ReviewItem, heading: View) -> Dialogue:
    if isinstance(item.content, Card):
        yield from _review_card(item, item.content, heading)
    elif isinstance(item.content, Question):
        yield from _review_question(item, item.content, heading)
    else:
        yield from _review_problem(Task(item.chapter, item.content), heading)


def _review_card(item: ReviewItem, card: Card, heading: View) -> Dialogue:
    front = Note(card.front, "none")
    reply = yield Turn([heading, front], actions=[TURN, SKIP])
    if reply == SKIP:
        return
    choices = list(RECALL)
    index = yield Turn([heading, front, Note(card.back, "help")], choices=choices)
    RECORD.add(item.chapter.name, item.name, "review", RECALL[choices[index]])


def _review_question(item: ReviewItem, question: Question, heading: View) -> Dialogue:
    text = Note(question.text, "none")
    option = yield from ask(question, [heading, text], [SKIP])
    if option == SKIP:
        return
    result = "correct" if option is question.right else "wrong"
    RECORD.add(item.chapter.name, item.name, "review", result, option.text)
    yield Turn([heading, text, feedback_on(question, option.text)], actions=[NEXT])


def _review_problem(task: Task, heading: View) -> Dialogue:
    ending = yield from solve(with_unused_seed(task), [heading])
    if ending != SKIP:
        yield Turn([heading, *ending], actions=[NEXT])
