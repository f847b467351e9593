"""Judge an answer worked by hand, part by part."""

import math
from collections.abc import Sequence
from typing import Any

from labkit.practice.checker.attempt import BLANK, Result, as_data
from labkit.practice.checker.matching import as_number, by_part, same_by_hand
from labkit.practice.checker.verdict import Verdict
from labkit.practice.definitions import Problem, settled

UNFINISHED = "Some parts are still to do. Those that you have filled in are right."


def judge_problem(exercise: Problem, result: Result) -> Verdict:
    """Judge `attempt_value`'s result. The feedback never holds the answer."""
    answer, given = settled(exercise.answer), result["value"]
    if given in (None, BLANK):
        return Verdict("not attempted")
    wanted, typed = _parts(answer), _parts(given)
    if isinstance(answer, dict):
        typed = by_part(given, answer)
    if not typed or typed.keys() - wanted.keys():
        return Verdict("wrong", diagnosis="Keep the form of the stub, and replace each `...`.")
    blank = [part for part in wanted if typed.get(part) in (None, BLANK)]
    if len(blank) == len(wanted):
        return Verdict("not attempted")

    slips = [(mistake, _parts(settled(mistake.wrong))) for mistake in exercise.mistakes]
    wrong = [
        part
        for part in wanted
        if part not in blank
        and not _is_right(typed[part], wanted[part], [s[part] for _, s in slips if part in s])
    ]
    if not wrong and not blank:
        return Verdict("correct", 1.0)
    found, unexplained = [], wrong
    for mistake, slip in sorted(slips, key=lambda each: -len(each[1])):  # the most parts first
        if set(slip) & set(unexplained) and all(same_by_hand(typed.get(p), slip[p]) for p in slip):
            found.append(mistake)
            unexplained = [part for part in unexplained if part not in slip]
    messages = [mistake.message for mistake in found]
    if unexplained:
        advice = _hand_advice(typed[unexplained[0]], wanted[unexplained[0]])
        messages.append(f"As for `{unexplained[0]}`: {advice}" if found else advice)
    diagnosis = "\n\n".join(messages) or UNFINISHED
    right = [part for part in wanted if part not in wrong + blank]
    groups = {"right:": right, "look again:": wrong, "to do:": blank} if len(wanted) > 1 else {}
    lines = [f"{name:12}{', '.join(parts)}" for name, parts in groups.items() if parts]
    return Verdict("wrong", len(right) / len(wanted), diagnosis, "\n".join(lines), found)


def _parts(answer: Any) -> dict[str, Any]:
    return answer if isinstance(answer, dict) else {"": answer}


def _is_right(given: Any, expected: Any, slips: Sequence[Any]) -> bool:
    """Rounding is forgiven, unless the value is nearer still to a known mistake."""
    value = as_number(given)
    rivals = [slip for slip in slips if isinstance(as_data(slip), int | float)]
    if value is not None and isinstance(as_data(expected), float):
        nearer = [slip for slip in rivals if abs(value - slip) < abs(value - expected) - 1e-12]
        if any(same_by_hand(value, slip) for slip in nearer):
            return False
    return same_by_hand(given, expected)


def _hand_advice(given: Any, expected: Any) -> str:
    value = as_number(given)
    if isinstance(expected, bool | str | list | set):
        return "That is not it. Look again at the choices in the prompt, or ask for a hint."
    if value is None:
        return 'I cannot read that as a number. Write it like 0.125, 1 / 8 or "12.5%".'
    if isinstance(expected, int) and not value.is_integer():
        return "That is not a mistake that I know. The answer is a whole number."
    if same_by_hand(round(value / 100, 12), expected):
        return 'That looks like a percentage. Divide by 100, or write it in quotes, like "12.5%".'
    near = math.isclose(value, expected, rel_tol=0.015) or round(float(expected), 1) == value
    if near and not isinstance(expected, int):
        return "Close. Check each step. Keep more digits, and give three significant figures."
    return "That is not a mistake that I know. Write out each step, or ask for a hint."
