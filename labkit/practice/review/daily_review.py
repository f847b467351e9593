"""`review`: five minutes of cards, missed questions and problems with new numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.display.dialogue import SKIP, Conversation, Dialogue, Turn
from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import View
from labkit.practice.asking.quizzes import ask, explained
from labkit.practice.asking.retries import fresh, solve
from labkit.practice.asking.tasks import Task
from labkit.practice.course import Course
from labkit.practice.definitions import Card, Question
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from labkit.practice.review import schedule
from labkit.practice.review.schedule import Due

TURN, NEXT = "Turn over", "Next"
RECALL = {"I had forgotten it": "wrong", "I got it, with effort": "hard", "I knew it": "correct"}
NOTHING_YET = (
    "Nothing to review yet. Once you have worked on a chapter, its cards come here, with any "
    "question or problem that went wrong."
)


@dataclass(frozen=True, repr=False)
class Review(Conversation):
    course: Course

    def dialogue(self) -> Dialogue:
        items = schedule.sitting(schedule.due_today(self._scheduled()))
        for place, item in enumerate(items, 1):
            where = f"**{place} of {len(items)}**, from chapter {int(item.chapter.number)}"
            yield from _review(item, Note(where))
        yield Turn([Note(f"**Done.** {self._outlook()}", "good") if items else self._note()])

    def text(self, width: int) -> str:
        return self._note().text(width)

    def html(self) -> str:
        return self._note().html()

    def saved(self) -> str:
        return Note(self.caption()).html()  # what is due today would be stale tomorrow

    def caption(self) -> str:
        return "Review: five minutes of what is due."

    def _scheduled(self) -> list[Due]:
        return schedule.scheduled(self.course, RECORD.events())

    def _note(self) -> Note:
        if not (items := schedule.sitting(schedule.due_today(self._scheduled()))):
            return Note(self._outlook())
        return Note(f"Due now: {_summary(items)}. To begin, run `labkit review` in a terminal.")

    def _outlook(self) -> str:
        if not (items := self._scheduled()):
            return NOTHING_YET
        if due := schedule.due_today(items):
            return f"Still due: {_summary(due)}. Review again now, or leave it for tomorrow."
        day = items[0].time.astimezone()
        return f"Nothing more is due until {day:%A} {day.day} {day:%B}."


def review() -> Review:
    """Five minutes of what is due, from all the chapters that you have worked on."""
    return Review(SESSION.course)


def _summary(items: Sequence[Due]) -> str:
    kinds = [type(item.content).__name__.lower() for item in items]
    counts = ", ".join(counted(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))
    seconds = sum(schedule.SECONDS[type(item.content)] for item in items)
    return f"{counts} (about {counted(math.ceil(seconds / 60), 'minute')})"


def _review(item: Due, where: View) -> Dialogue:
    content, ending = item.content, SKIP
    if isinstance(content, Card):
        yield from _turn_over(item, content, where)
    elif isinstance(content, Question):
        ending = yield from _ask_again(item, content, where)
    else:
        ending = yield from solve(fresh(Task(item.chapter, content)), [where])
    if ending != SKIP:
        yield Turn([where, *ending], actions=[NEXT])


def _turn_over(item: Due, card: Card, where: View) -> Dialogue:
    front = [where, Note(card.front, "none")]
    if (yield Turn(front, actions=[TURN, SKIP])) == TURN:
        place = yield Turn([*front, Note(card.back, "help")], choices=list(RECALL))
        RECORD.add(item.chapter.name, item.item, "review", list(RECALL.values())[place])


def _ask_again(item: Due, question: Question, where: View) -> Dialogue:
    heading = Note(question.text, "none")
    option = yield from ask(question, [where, heading], [SKIP])
    if option == SKIP:
        return SKIP
    result = "correct" if option is question.right else "wrong"
    RECORD.add(item.chapter.name, item.item, "review", result, option.text)
    return [heading, explained(question, option.text)]
