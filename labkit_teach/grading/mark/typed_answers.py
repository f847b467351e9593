"""Which of a student's attempts at a worked problem counts: the last real one, part by part."""

from collections.abc import Mapping, Sequence
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.attempt import BLANK
from labkit.practice.checking.matching import by_part
from labkit.practice.definitions import Problem, settled
from labkit_teach.grading.collect.code_cells import CodeCell
from labkit_teach.grading.collect.statements import Statement

Attempt = tuple[Statement, Any]


def in_order(attempts: Mapping[Statement, Any], statements: Sequence[Statement]) -> list[Attempt]:
    """From the top of the file down."""
    filled = (s for s in statements if s in attempts and not _is_blank(attempts[s]))
    return [(statement, attempts[statement]) for statement in filled]


def as_run(attempts: list[Attempt], cells: Sequence[CodeCell]) -> list[Attempt]:
    """In the order that the student ran them. A cell that was never run is the oldest."""
    return sorted(attempts, key=lambda attempt: cells[attempt[0].cell].run_number or 0)


def last_real(problem: Problem, attempts: Sequence[Attempt]) -> tuple[Any, list[Statement]]:
    """The answer, and the statements that it comes from.

    Using the name for something else is no attempt, and a copy with blanks erases nothing.
    """
    wanted = settled(problem.answer)
    real = [attempt for attempt in attempts if _has_the_form(attempt[1], wanted)]
    if not (real and isinstance(wanted, dict)):
        return next(((value, [s]) for s, value in reversed(real or attempts)), (BLANK, []))
    latest = {
        part: (statement, value)
        for statement, answer in real
        for part, value in by_part(answer, wanted).items()
        if not _is_blank(value)
    }
    sources = dict.fromkeys(statement for statement, _ in latest.values())
    return {part: value for part, (_, value) in latest.items()}, list(sources)


def _is_blank(value: Any) -> bool:
    return (
        all(map(_is_blank, value.values())) if isinstance(value, dict) else value in (None, BLANK)
    )


def _has_the_form(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return bool(by_part(value, wanted))
    if isinstance(wanted, bool | str | list | set):
        return not isinstance(value, dict) and not str(value).startswith("<")  # such as <function>
    return as_number(value) is not None
