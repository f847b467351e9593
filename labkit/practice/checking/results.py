"""Compare what two functions did on one case."""

import math

from labkit.practice.checking.attempt import Result
from labkit.practice.checking.matching import same_result


def divides_by_zero(result: Result) -> bool:
    """Python raises, where NumPy gives NaN."""
    value = result.get("value")
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or result.get("error") == "ZeroDivisionError"


def has_value(result: Result) -> bool:
    return "value" in result and not divides_by_zero(result)


def alike(ours: Result, theirs: Result) -> bool:
    if has_value(ours) and has_value(theirs):
        return same_result(ours["value"], theirs["value"])
    if divides_by_zero(ours) and divides_by_zero(theirs):
        return True
    return "error" in ours and ours["error"] == theirs.get("error")
