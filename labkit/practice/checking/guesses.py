"""What may be wrong with a typed number that no mistake explains exactly.

Each of these could fit by chance, so its message says "may" or "if".
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.matching import is_cut_short, same_by_hand
from labkit.practice.definitions import Between, Mistake, Problem, settled

CLOSE = 0.02  # as a share of the right value


def guesses(
    problem: Problem,
    part: str,
    given: Any,
    mistaken: Sequence[tuple[Mistake, Any]],
    already_named: Sequence[Mistake],
) -> list[Mistake]:
    """`mistaken` has each known mistake that changes this part, with the value that it gives."""
    value, expected = as_number(given), problem.parts()[part]
    is_one_number = isinstance(expected, int | float) and not isinstance(expected, Between | bool)
    if value is None or not math.isfinite(value) or not is_one_number:
        return []
    if problem.choices_for(part):  # a guess about one choice would show that it is a wrong one
        return []
    subject = f"Your `{part}`" if len(problem.parts()) > 1 else "Your answer"
    # A guess of a later kind is weaker, so it is made only if the earlier kinds have none.
    kinds = [
        _known_mistakes_that_give(value, mistaken, already_named),
        _steps_that_equal(value, expected, problem),
        _simple_changes(value, expected),
        _known_mistakes_written_wrongly(value, mistaken, already_named),
        _close_to(value, expected, already_named),
    ]
    for kind in kinds:
        if found := [Mistake(name, None, f"{subject} {words}") for name, words in kind]:
            return found
    return []


def _known_mistakes_that_give(
    value: float, mistaken: Sequence[tuple[Mistake, Any]], already_named: Sequence[Mistake]
) -> Iterator[tuple[str, str]]:
    """These would also change other parts, in a way that the learner did not."""
    for mistake, wrong in mistaken:
        if same_by_hand(value, wrong):
            yield f"perhaps {mistake.name}", _may_come_from(mistake, already_named)


def _steps_that_equal(value: float, expected: float, problem: Problem) -> Iterator[tuple[str, str]]:
    for step in problem.steps:
        step_value = settled(step.value)
        if same_by_hand(value, step_value) and not same_by_hand(step_value, expected):
            words = f"equals **{step.what}**. You may have stopped there, but that is only a step."
            yield "stopped at a step", words


def _simple_changes(value: float, expected: float) -> Iterator[tuple[str, str]]:
    if same_by_hand(-value, expected):
        yield "wrong sign", "has the wrong sign. You may have subtracted the wrong way round."
    if 0 < value < 1 and same_by_hand(round(1 - value, 12), expected):
        yield "the other share", "may be the share of the other cases, which were not asked for."
    if value != 0 and same_by_hand(1 / value, expected):
        yield "upside down", "may come from a fraction that is upside down."


def _known_mistakes_written_wrongly(
    value: float, mistaken: Sequence[tuple[Mistake, Any]], already_named: Sequence[Mistake]
) -> Iterator[tuple[str, str]]:
    for mistake, wrong in mistaken:
        if not isinstance(wrong, int | float):
            continue
        if same_by_hand(round(value / 100, 12), wrong):
            how = "looks like a percentage without its % sign. If so, it"
        elif is_cut_short(value, wrong):
            how = "has few digits. If you rounded, it"
        else:
            continue
        yield f"perhaps {mistake.name}", f"{how} {_may_come_from(mistake, already_named)}"


def _may_come_from(mistake: Mistake, already_named: Sequence[Mistake]) -> str:
    # A mistake that carries through to another part has the same message, with a sentence added.
    for named in already_named:
        if mistake.message.startswith(named.message) or mistake.message in named.message:
            return "may come from the same mistake."
    return f"may come from this mistake: {mistake.message}"


def _close_to(
    value: float, expected: float, already_named: Sequence[Mistake]
) -> Iterator[tuple[str, str]]:
    if abs(value - expected) > CLOSE * abs(expected):
        return
    if any(named.name == "close" for named in already_named):
        yield "close", "is close too, and may have the same cause."
    else:
        words = (
            "is close. You may have rounded a number on the way, or made a small slip in a count "
            "or a sum. Work it out again, and round only at the end."
        )
        yield "close", words
