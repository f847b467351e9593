"""The result of judging an answer. The learner's `check` and the instructor's marks share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from labkit.display.view import AlreadyShown
from labkit.practice.definitions import Mistake


@dataclass(frozen=True)
class Verdict(AlreadyShown):
    status: Literal["correct", "wrong", "not attempted", "not checked"]  # the last is for words
    credit: float = 0.0  # the share of the exercise's points
    diagnosis: str = ""  # what went wrong, in Markdown. It never quotes a case
    evidence: str = ""  # plain text: the smallest failing call, or which parts are right
    mistakes: Sequence[Mistake] = ()  # every mistake that was recognised
    right_parts: Sequence[str] = ()  # of a typed answer. Parts that are choices are left out
    is_unfinished: bool = False  # the only faults found are blank or miswritten parts
    is_unexplained: bool = False  # something is wrong that none of the exercise's mistakes explains
    missed_a_choice: bool = False  # a wrong option was chosen, so the next try is an easier guess

    @property
    def mistake(self) -> Mistake | None:
        return self.mistakes[0] if self.mistakes else None

    def __bool__(self) -> bool:
        return self.status == "correct"
