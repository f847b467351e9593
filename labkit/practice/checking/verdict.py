"""What judging an attempt comes to. The learner's `check` and the instructor's marks share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from labkit.display.view import AlreadyShown
from labkit.practice.definitions import Mistake


@dataclass(frozen=True)
class Verdict(AlreadyShown):
    status: Literal["correct", "wrong", "not attempted"]
    credit: float = 0.0  # the share of the exercise's points
    diagnosis: str = ""  # never quotes a case
    evidence: str = ""  # the smallest failing call, as lines of plain text
    mistakes: Sequence[Mistake] = ()  # every known one that was found
    right_parts: Sequence[str] = ()  # of a typed answer; never its choices
    is_unfinished: bool = False  # some parts are blank, and none has been found wrong
    is_unexplained: bool = False  # something is wrong that none of the exercise's mistakes explains
    missed_a_choice: bool = False  # so the next try could win by elimination

    @property
    def mistake(self) -> Mistake | None:
        return self.mistakes[0] if self.mistakes else None

    def __bool__(self) -> bool:
        return self.status == "correct"
