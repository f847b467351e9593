"""When two answers count as the same."""

import math
import re
from decimal import Decimal
from typing import Any

from labkit.display.text import as_number
from labkit.practice.definitions import Between

WORDS_FOR = {True: ("true", "yes", "t", "y"), False: ("false", "no", "f", "n")}


def same_result(given: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare two functions' results, as plain data. NaN equals NaN."""
    if isinstance(expected, list):
        return (
            isinstance(given, list)
            and len(given) == len(expected)
            and all(same_result(a, b, tolerance) for a, b in zip(given, expected, strict=True))
        )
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
    """Compare a typed answer, allowing for rounding, fractions, percentages and letter case."""
    if isinstance(expected, list | set):
        items = given if isinstance(given, list) else [given]
        if len(items) != len(expected):
            return False
        if isinstance(expected, set):
            return all(any(same_by_hand(item, member) for item in items) for member in expected)
        return all(map(same_by_hand, items, expected))
    if isinstance(expected, bool):
        return _word(given) in WORDS_FOR[expected]
    if isinstance(expected, str):
        return _word(given) == _word(expected)
    value = as_number(given)
    if value is None:
        return False
    if isinstance(expected, Between):
        return expected.holds(value)
    if math.isclose(value, expected, rel_tol=1e-9, abs_tol=1e-12):
        return True
    return not isinstance(expected, int) and _is_rounding(value, float(expected))


def by_part(given: Any, expected: dict[str, Any]) -> dict[str, Any]:
    """The parts of `given`, under the expected names whatever their letter case."""
    if not isinstance(given, dict):
        return {}
    typed = {_word(key): value for key, value in given.items()}
    return {key: typed[_word(key)] for key in expected if _word(key) in typed}


def is_proper_rounding(value: float, exact: float) -> bool:
    """Is this what `exact` comes to, at as many decimals as were written?"""
    return abs(value - exact) * (1 - 1e-9) <= _last_place(value) / 2


def is_cut_short(value: float, exact: float) -> bool:
    """Is this `exact` with its later digits rounded or dropped?"""
    if not math.isfinite(value) or value.is_integer():
        return False
    dropped = value * exact > 0 and 0 <= abs(exact) - abs(value) < _last_place(value)
    return is_proper_rounding(value, exact) or (dropped and _last_place(value) <= 0.01)


def _last_place(value: float) -> float:
    return 10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent))


def _word(value: Any) -> str:
    return re.sub(r"[\s_-]", "", str(value)).casefold()


def _is_rounding(value: float, exact: float) -> bool:
    """Two significant figures must be rounded properly; from three on, the last may be off."""
    if exact == 0 or not math.isfinite(value + exact) or value in (0, 1):
        return False  # "perfect" and "nothing" are claims, not roundings
    second_figure = 10.0 ** (math.floor(math.log10(abs(exact))) - 1)
    error = abs(value - exact) * (1 - 1e-9)
    if len(Decimal(repr(value)).normalize().as_tuple().digits) <= 2:
        return error <= second_figure / 2
    return error < second_figure / 10
