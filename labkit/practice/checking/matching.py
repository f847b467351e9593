"""When two values count as the same."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.written_choices import (
    Letter,
    bare_choice,
    letter_chosen,
    without_wrapping,
)
from labkit.practice.definitions import Between

WORDS_FOR = {True: ("true", "yes", "t", "y"), False: ("false", "no", "f", "n")}


def same_result(given: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare two functions' results, as plain data. NaN equals NaN."""
    if isinstance(expected, list):
        if not isinstance(given, list) or len(given) != len(expected):
            return False
        pairs = zip(given, expected, strict=True)
        return all(same_result(item, expected_item, tolerance) for item, expected_item in pairs)
    if isinstance(expected, dict):
        parts = by_part(given, expected)
        return all(same_result(parts.get(key), expected[key], tolerance) for key in expected)
    if isinstance(expected, int | float) and isinstance(given, int | float):
        both_nan = math.isnan(given) and math.isnan(expected)
        return both_nan or math.isclose(given, expected, rel_tol=1e-6, abs_tol=tolerance)
    return bool(given == expected)


def rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [rounded(item, digits) for item in value]
    return round(value, digits) if isinstance(value, float) else value


def same_by_hand(given: Any, expected: Any) -> bool:
    """Compare a value that was worked out by hand and typed in with the expected one.

    This allows for rounding, fractions, percentages, letter case and the ways to write a choice.
    """
    if isinstance(expected, list | set):
        return _same_items(given, expected)
    if isinstance(expected, bool):
        return _normalised(without_wrapping(given)) in WORDS_FOR[expected]
    if isinstance(expected, Letter):
        if _normalised(given).upper() in expected.options:
            return _normalised(given) == _normalised(expected)
        return letter_chosen(given, expected.options) == expected
    if isinstance(expected, str):
        return _normalised(expected) in (_normalised(given), _normalised(bare_choice(given)))
    value = as_number(given)
    if value is None:
        return False
    if isinstance(expected, Between):
        return expected.holds(value)
    if math.isclose(value, expected, rel_tol=1e-9, abs_tol=1e-12):
        return True
    if isinstance(expected, int):
        return False  # a count must be exact
    return _is_near_enough(value, float(expected))


def by_part(given: Any, names: Iterable[str]) -> dict[str, Any]:
    """The parts of the dictionary `given` that have these names, whatever their letter case."""
    if not isinstance(given, dict):
        return {}
    typed = {_normalised(key): value for key, value in given.items()}
    return {name: typed[_normalised(name)] for name in names if _normalised(name) in typed}


def is_proper_rounding(value: float, exact: float) -> bool:
    """Does `exact` round to `value`, at as many decimals as `value` has?"""
    return _rounding_error(value, exact) <= _unit_of_last_digit(value) / 2


def is_cut_short(value: float, exact: float) -> bool:
    """Is `value` the same as `exact`, but with the later digits rounded or dropped?"""
    if not math.isfinite(value):
        return False
    if value.is_integer():
        return _is_cut_to_a_whole_number(int(value), exact)
    if is_proper_rounding(value, exact):
        return True
    unit = _unit_of_last_digit(value)
    has_same_sign = value * exact > 0
    has_two_decimals = unit <= 0.01
    return has_same_sign and has_two_decimals and 0 <= abs(exact) - abs(value) < unit


def _is_cut_to_a_whole_number(value: int, exact: float) -> bool:
    """Such as 6390, 6400, 6300 or 6000 for 6392. A rate of 0 or 1 is never taken as a rounding."""
    error = abs(exact - value)
    if value in (0, 1) or error > abs(exact) / 5:
        return False
    figures = str(abs(value)).rstrip("0")
    unit = abs(value) // int(figures)  # 100 for 6400
    has_digits_dropped = len(figures) >= 2 and abs(value) < abs(exact) and error < unit
    return error <= unit / 2 or has_digits_dropped


def _same_items(given: Any, expected: list[Any] | set[Any]) -> bool:
    """The order matters for a list, and not for a set. One item alone needs no brackets."""
    items = given if isinstance(given, list) else [given]
    if len(items) != len(expected):
        return False
    if isinstance(expected, list):
        return all(map(same_by_hand, items, expected))

    def was_given(member: Any) -> bool:
        return any(same_by_hand(item, member) for item in items)

    return all(was_given(member) for member in expected)


def _is_near_enough(value: float, exact: float) -> bool:
    """Two significant figures must be rounded properly. From three on, the last may be off."""
    if exact == 0 or not math.isfinite(value) or not math.isfinite(exact):
        return False
    if value in (0, 1):
        return False  # a rate of 0 or 1 says "none" or "all", so it is never taken as a rounding
    unit_of_second_figure = 10.0 ** (math.floor(math.log10(abs(exact))) - 1)
    figures_given = len(Decimal(repr(value)).normalize().as_tuple().digits)
    if figures_given <= 2:
        return _rounding_error(value, exact) <= unit_of_second_figure / 2
    return _rounding_error(value, exact) < unit_of_second_figure / 10


def _rounding_error(value: float, exact: float) -> float:
    """Their distance, made a little smaller so that 0.125 may be rounded to 0.12 or to 0.13."""
    return abs(value - exact) * (1 - 1e-9)


def _unit_of_last_digit(value: float) -> float:
    """For example, 0.01 for 0.25. It is 1 for any whole number."""
    exponent = int(Decimal(repr(value)).normalize().as_tuple().exponent)
    return 10.0 ** min(0, exponent)


def _normalised(value: Any) -> str:
    """As text in lower case, without spaces, underscores or hyphens."""
    return re.sub(r"[\s_-]", "", str(value)).casefold()
