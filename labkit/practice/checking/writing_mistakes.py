"""Mistakes in how a value was written down, when it may well have been worked out rightly."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.answer_form import form_of, has_form, list_of_choices
from labkit.practice.checking.matching import is_cut_short, same_by_hand
from labkit.practice.definitions import Between, Mistake, Problem, settled

NUMBER = re.compile(r"\d+(?:\.\d+)?")
UNREADABLE = Mistake(
    "not a number", None, 'I cannot read that as a number. Write it like 0.125, 1 / 8 or "12.5%".'
)
PERCENTAGE = Mistake(
    "a percentage",
    None,
    'That looks like a percentage. Divide by 100, or write it with its sign, like "12.5%".',
)
OTHER_CAUSES_OF_ROUNDING = (
    "Rounding a number on the way can do this too, so round only at the end. If you did not round "
    "at all, go over your working."
)
TOO_FEW_DIGITS = Mistake(
    "too few digits",
    None,
    "That looks like the right number, rounded too far, so keep more digits: give three "
    f"significant figures. {OTHER_CAUSES_OF_ROUNDING}",
)
ROUNDED_WHOLE = Mistake(
    "a whole number rounded",
    None,
    "That looks like the right number, rounded. This answer is a whole number, so give every "
    f"digit. {OTHER_CAUSES_OF_ROUNDING}",
)
OUT_BY_TEN = Mistake(
    "out by ten", None, "The digits are right, and it is out by a factor of ten. Count your zeros."
)
DIGITS_SWAPPED = Mistake(
    "digits swapped", None, "Two digits seem to have changed places as you typed."
)
NOT_WHOLE = Mistake("not rounded", None, "You are within one of it, but it is a whole number.")
WRONG_ORDER = Mistake("wrong order", None, "The right values are in the opposite order.")


def slips_in_formula(given: Any, part: str, written: str, problem: Problem) -> list[Mistake]:
    """If `given` came from a formula in `written`, each slip whose repair would make it right."""
    expected = problem.parts()[part]
    if not (written and isinstance(given, int | float) and isinstance(expected, int | float)):
        return []
    # Loaded only when needed, to spare a phone's memory.
    from labkit.practice.checking.slips import arithmetic, kinds

    step_values = {step.what: settled(step.value) for step in problem.steps}
    counts: dict[float, str] = {}
    for what, value in step_values.items():
        if isinstance(value, int):  # two counts may be equal, and then either could be meant
            counts[value] = f"{counts[value]}, or {what}" if value in counts else what
    numbers = [float(value) for value in step_values.values() if isinstance(value, int | float)]
    numbers += [float(text) for text in NUMBER.findall(problem.prompt.replace(",", ""))]
    slips: dict[str, Mistake] = {}
    for edit, value in arithmetic.edited_values(written, given, numbers, counts, part):
        # So many edits are tried that some would come near by chance. They must be exactly right.
        is_right = math.isclose(value, expected, rel_tol=1e-9)
        if edit.slip == "missing brackets" and (is_right or _is_near(edit.line, value, expected)):
            return [kinds.as_mistake(edit.slip, edit.line, edit.part)]
        if is_right:
            slips.setdefault(edit.part, kinds.as_mistake(edit.slip, edit.line, edit.part))
    return list(slips.values())


def _is_near(formula: str, value: float, expected: float) -> bool:
    """Brackets may be missing from a formula with rounded numbers, unless its divisor has some."""
    _, _, after_the_last_power = formula.rpartition("**")  # `a / (b + c) ** 0.5` may need more
    return "/ (" not in after_the_last_power and same_by_hand(value, expected)


def rounding_mistake(given: Any, expected: Any) -> Mistake | None:
    """A mistake if the typed number is the right one, with too many digits rounded away."""
    value = as_number(given)
    if value is None or isinstance(expected, Between) or not isinstance(expected, int | float):
        return None
    if not is_cut_short(value, expected):
        return None
    return ROUNDED_WHOLE if isinstance(expected, int) else TOO_FEW_DIGITS


def mistake_in_writing(given: Any, expected: Any, choices: Sequence[Any] = ()) -> Mistake | None:
    """The mistake in writing, if there is one, that explains why `given` is not `expected`."""
    form = form_of(expected, choices)
    if not has_form(given, form):
        return _wrong_form(expected, choices)
    if form.get("kind") == "list":
        return _mistake_in_a_list(given, expected)
    if form.get("kind") == "number":
        value = as_number(given)
        assert value is not None  # it has the form of a number
        return _mistake_in_a_number(value, expected)
    return None


def _wrong_form(expected: Any, choices: Sequence[Any] = ()) -> Mistake:
    if choices:
        message = f"The choices are {list_of_choices(choices)}."
        return Mistake("not one of the choices", None, message)
    if isinstance(expected, list):
        return Mistake("not the stub's form", None, f"That part takes {len(expected)} values.")
    return UNREADABLE


def _mistake_in_a_list(given: list[Any], expected: list[Any]) -> Mistake | None:
    if len(given) != len(expected):
        return _wrong_form(expected)
    if same_by_hand(given[::-1], expected):
        return WRONG_ORDER
    mistakes = [
        mistake_in_writing(item, expected_item)
        for item, expected_item in zip(given, expected, strict=True)
        if not same_by_hand(item, expected_item)
    ]
    if None in mistakes:
        return None  # some item is wrong for another reason
    return mistakes[0]


def _mistake_in_a_number(value: float, expected: float) -> Mistake | None:
    def would_be_right(other: float) -> bool:
        return same_by_hand(round(other, 12), expected)  # rounding removes floating-point error

    if would_be_right(value / 100):
        return PERCENTAGE
    if isinstance(expected, Between):
        return None  # the changes below would often land in a range by chance
    if value != 0 and (would_be_right(value * 10) or would_be_right(value * 0.1)):
        return OUT_BY_TEN
    if any(same_by_hand(other, expected) for other in _with_two_digits_swapped(value)):
        return DIGITS_SWAPPED
    if isinstance(expected, int) and abs(value - expected) < 1:
        return NOT_WHOLE
    return rounding_mistake(value, expected)


def _with_two_digits_swapped(value: float) -> Iterator[str]:
    """Each number that is made by swapping two neighbouring digits, of which neither is 0."""
    text = f"{value:.10g}"
    significant_digits = text.replace(".", "").strip("-0")
    if len(significant_digits) < 3 or not math.isfinite(value):
        return  # with fewer digits, a swap would too often give the answer by chance
    for index in range(len(text) - 1):
        first, second = text[index], text[index + 1]
        if first in "123456789" and second in "123456789":
            yield text[:index] + second + first + text[index + 2 :]
