"""Judge a typed answer to a problem, part by part."""

import math
from collections.abc import Sequence
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.answer_form import (
    KEEP_THE_FORM,
    Parts,
    blank_parts,
    is_a_choice,
    read_parts,
)
from labkit.practice.checking.attempt import Result, as_data
from labkit.practice.checking.matching import is_proper_rounding, same_by_hand
from labkit.practice.checking.problem_mistakes import (
    Explanation,
    WrongAnswer,
    find_mistakes,
    wrong_answers_of,
)
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Between, Mistake, Problem

UNFINISHED = "Some parts are still to do."
HOW_TO_LOOK = (
    "Check each number that you used against the question, and your formula against the chapter. "
    "If they are right, the slip may be in the arithmetic. In a notebook, you can type the whole "
    "calculation as your answer, and Python will work it out."
)
A_CHOICE_IS_WRONG = "At least one of your choices is wrong. Go through each one's reason again."
NOT_THE_FORM = Mistake("not the stub's form", None, KEEP_THE_FORM)


def judge_problem(problem: Problem, result: Result, written: str = "") -> Verdict:
    """Judge `attempt_value`'s result. `written` is the code that the answer came from.

    The feedback never holds the right answer.
    """
    expected = problem.parts()
    typed = read_parts(result, expected)
    if typed is None:
        evidence = f"{result['error']}: {result['detail']}" if "error" in result else ""
        return Verdict("wrong", 0.0, NOT_THE_FORM.message, evidence, [NOT_THE_FORM])
    blank = blank_parts(typed, expected)
    if len(blank) == len(expected):
        return Verdict("not attempted")

    known = wrong_answers_of(problem)
    answered = [part for part in expected if part not in blank]
    right = [part for part in answered if _is_right(part, typed[part], expected[part], known)]
    if len(right) == len(expected):
        return Verdict("correct", 1.0)
    wrong = [part for part in answered if part not in right]
    return _judge_wrong(problem, typed, written, known, right=right, wrong=wrong, blank=blank)


def _is_right(part: str, given: Any, expected: Any, known: Sequence[WrongAnswer]) -> bool:
    """A last digit that is off is forgiven, unless the value is nearer to a known mistake's."""
    if not same_by_hand(given, expected):
        return False
    value = as_number(given)
    if value is None or isinstance(expected, Between) or not isinstance(as_data(expected), float):
        return True
    mistaken = [answer.parts[part] for answer in known if part in answer.parts]
    nearer = [other for other in mistaken if _is_nearer(value, other, than=expected)]
    if not any(same_by_hand(value, other) for other in nearer):
        return True
    # The value could be a rounding of the right answer or of a mistake, so be strict.
    is_exactly_a_mistake = any(math.isclose(value, other) for other in nearer)
    return is_proper_rounding(value, expected) and not is_exactly_a_mistake


def _is_nearer(value: float, other: Any, than: float) -> bool:
    if not isinstance(as_data(other), int | float):
        return False
    return abs(value - other) < abs(value - than) - 1e-12


def _judge_wrong(
    problem: Problem,
    typed: Parts,
    written: str,
    known: Sequence[WrongAnswer],
    *,
    right: list[str],
    wrong: list[str],
    blank: list[str],
) -> Verdict:
    """The verdict on an answer in which some part is wrong or blank."""
    parts = problem.parts()
    choices = [part for part in parts if problem.choices_for(part)]

    def without_choices(some_parts: list[str]) -> list[str]:
        return [part for part in some_parts if part not in choices]

    # Choices are judged together, once all are made. If each were judged alone, a learner could
    # find the right one by trying them in turn.
    is_a_choice_blank = any(part in blank for part in choices)
    to_explain = without_choices(wrong) if is_a_choice_blank else wrong
    explanation = find_mistakes(problem, known, typed, to_explain, written)
    missed = [part for part in to_explain if part not in explanation.miswritten]

    right_parts: Sequence[str] = ()
    evidence = ""
    if len(parts) > 1:
        right_parts = without_choices(right)
        has_chosen = any(part not in blank for part in choices)
        evidence = _list_of_parts(right_parts, without_choices(wrong), blank, has_chosen)
    return Verdict(
        "wrong",
        credit=len(right) / len(parts),
        diagnosis=_diagnosis(explanation, choices, has_parts=len(parts) > 1),
        evidence=evidence,
        mistakes=explanation.mistakes,
        right_parts=right_parts,
        is_unfinished=not missed,
        is_unexplained=bool(without_choices(explanation.unexplained)),
        missed_a_choice=any(is_a_choice(typed[part], problem.choices_for(part)) for part in missed),
    )


def _diagnosis(explanation: Explanation, choices: list[str], has_parts: bool) -> str:
    """`choices` are names of parts."""
    messages = list(explanation.messages)
    unexplained = [part for part in explanation.unexplained if part not in explanation.guessed]
    unexplained_values = [part for part in unexplained if part not in choices]
    if unexplained_values:
        names = " or ".join(f"`{part}`" for part in unexplained_values)
        subject = names if has_parts else "answer"
        messages.append(f"I cannot tell which mistake gave your {subject}. {HOW_TO_LOOK}")
    elif unexplained and not messages:
        messages.append(A_CHOICE_IS_WRONG)
    return "\n\n".join(messages) or UNFINISHED


def _list_of_parts(
    right: Sequence[str], wrong: Sequence[str], blank: Sequence[str], has_chosen: bool
) -> str:
    lines = []
    for heading, parts in [("right:", right), ("look again:", wrong), ("to do:", blank)]:
        if parts:
            lines.append(heading.ljust(12) + ", ".join(parts))
    if lines and has_chosen:
        lines.append("A choice is never listed as right or wrong.")
    return "\n".join(lines)
