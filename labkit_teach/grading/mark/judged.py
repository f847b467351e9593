"""The verdict on one answer, with what the feedback and the inquiry need to know about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.practice.checking.attempt import Result
from labkit.practice.checking.verdict import Verdict
from labkit_teach.grading.mark.doubts import Doubt


@dataclass(frozen=True)
class Judged:
    verdict: Verdict = Verdict("not attempted")
    answer: str = ""  # as the student wrote it
    runs: Sequence[Sequence[Result]] = ()  # on the cases that feedback may quote
    doubts: Sequence[Doubt] = ()
    version: int | None = None  # of a function whose results may be quoted
    value: Any = None  # of a typed answer
    lost_a_kernel: bool = False  # while the answer was being tried

    def is_better_than(self, other: "Judged") -> bool:
        return self.verdict.credit > other.verdict.credit


def errors_in(results: Sequence[Result]) -> list[str]:
    return [f"{result['error']}: {result['detail']}" for result in results if "error" in result]
