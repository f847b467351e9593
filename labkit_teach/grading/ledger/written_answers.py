"""A written answer, the code that hides whose it is, and the mark that a person gives it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from labkit.practice.points import total_points
from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger.ledger import HandIn, Ledger, MarkersMark
from labkit_teach.grading.mark.marksheet import WRITTEN

# With no digit and no vowel, a spreadsheet cannot take a code for a number, a date or a word.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 8


@dataclass(frozen=True)
class WrittenAnswer:
    question: GradedItem
    code: str
    text: str
    mark: MarkersMark | None  # None until a marker has given one

    @property
    def points(self) -> float:
        return total_points(self.mark.points) if self.mark else 0


def answers_in(hand_in: HandIn, ledger: Ledger) -> list[WrittenAnswer]:
    """Blank answers are left out, since they need no marker."""
    answers = []
    for item in ledger.items:
        found = hand_in.sheet.marks.get(item.name) if hand_in.sheet else None
        if found and found.status == WRITTEN:
            code = _code_for(ledger.assignment_identity, item.name, hand_in.student, found.answer)
            answers.append(WrittenAnswer(item, code, found.answer, ledger.markers_marks.get(code)))
    return answers


def in_order_of_code(answers: Iterable[WrittenAnswer]) -> list[WrittenAnswer]:
    """This order says nothing about the students."""
    return sorted(answers, key=lambda answer: answer.code)


def _code_for(secret: str, question: str, student: str, text: str) -> str:
    """The code changes if the words do, so a mark never passes to an answer that nobody has read.

    Markers' sheets hold these codes, so the way that they are made must not change.
    """
    parts = "\n".join([secret, question, student, *text.split()])
    digest = hashlib.sha256(parts.encode(errors="replace")).digest()
    letters = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])
    return f"{letters[:4]}-{letters[4:]}"
