"""Points: any number from 0 up, with at most two decimals, because marks are kept to two.

Whole points are ints, so that they print as "2" and not as "2.0".
"""

import math
from collections.abc import Iterable
from numbers import Real

MOST_POINTS = 1_000  # for one exercise or question
RULE = f"a number from 0 to {MOST_POINTS:,}, with at most two decimals, such as 2 or 0.5"


def checked_points(value: float, owner: str) -> float:
    """The value as points. `owner` is what they belong to, for the error."""
    is_a_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_a_number and 0 <= value <= MOST_POINTS:  # this is false for NaN
        points = rounded_points(float(value))
        if math.isclose(points, value):
            return points
    raise ValueError(f"the points of {owner} must be {RULE}, not {value!r}")


def rounded_points(points: float) -> float:
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def total_points(points: Iterable[float]) -> float:
    """The sum, without the error that makes 0.1 + 0.2 come to 0.30000000000000004."""
    return rounded_points(sum(points))
