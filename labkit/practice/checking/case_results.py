"""Compare the results of two functions on one case, where either may have raised an error."""

import math

from labkit.practice.checking.attempt import Result
from labkit.practice.checking.matching import same_result


def divides_by_zero(result: Result) -> bool:
    """For 0 / 0, Python raises an error and NumPy gives NaN."""
    value = result.get("value")
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or result.get("error") == "ZeroDivisionError"


def has_value(result: Result) -> bool:
    return "value" in result and not divides_by_zero(result)


def alike(result: Result, other: Result) -> bool:
    """Do both give the same value, or both fail in the same way?"""
    if has_value(result) and has_value(other):
        return same_result(result["value"], other["value"])
    if divides_by_zero(result) and divides_by_zero(other):
        return True
    return "error" in result and result["error"] == other.get("error")
