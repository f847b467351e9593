"""Exercise 9.2: coverage."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def my_coverage(lows: list[float], highs: list[float], truth: float) -> float:
    """Return the share of the intervals that hold the truth."""
    held = [low <= truth <= high for low, high in zip(lows, highs, strict=True)]
    return sum(held) / len(held)


def coverage_with_arrays(lows: list[float], highs: list[float], truth: float) -> float:
    import numpy as np

    return float(np.mean((np.array(lows) <= truth) & (truth <= np.array(highs))))


def held_if(holds: Callable[[float, float, float], bool]) -> object:
    """A wrong `my_coverage`, which counts an interval when `holds(low, truth, high)`."""

    def wrong(lows: list[float], highs: list[float], truth: float) -> object:
        return np.mean([holds(low, truth, high) for low, high in zip(lows, highs, strict=True)])

    return wrong


def draw_intervals(rng: Random, size: int) -> tuple[list[float], list[float], float]:
    lows = [rng.randint(1, 6) for _ in range(size)]
    highs = [(low + rng.randint(0, 4)) / 10 for low in lows]
    return [low / 10 for low in lows], highs, rng.randint(4, 6) / 10


MY_COVERAGE = Function(
    reference=my_coverage,
    library=taught.up_to(9),
    title="coverage",
    prompt="""
        Study `i` reported the interval from `lows[i]` to `highs[i]`. There is at least one study.
        An interval includes both of its ends. Return the share of the intervals that contain the
        true value, `truth`.
    """,
    examples=[
        ([0.5, 0.7, 0.9, 0.2], [0.9, 1.0, 1.0, 0.6], 0.8),
        ([0.8, 0.5, 0.1], [0.9, 0.8, 0.9], 0.8),
    ],
    draw=draw_intervals,
    hints=[
        "An interval can fail in two ways: by lying wholly above the truth, or wholly below it.",
        "Count the pairs in `zip(lows, highs)` for which `low <= truth <= high`.",
    ],
    working="The true value is fixed, and each study has its own interval. Coverage is the "
    "share of those intervals that contain the true value.",
    mistakes=[
        Mistake(
            "ends left out",
            held_if(lambda low, truth, high: low < truth < high),
            "You leave out an interval that ends exactly on the truth. Its ends belong to it.",
        ),
        Mistake(
            "only the low end tested",
            held_if(lambda low, truth, high: low <= truth),
            "You test only the low end. An interval can also lie wholly below the truth.",
        ),
        Mistake(
            "either end for both",
            held_if(lambda low, truth, high: low <= truth or truth <= high),
            "Your coverage is always 1. Each interval is judged on its own, and holds the truth "
            "only if `low <= truth` and `truth <= high` are both true.",
        ),
        Mistake(
            "count for share",
            lambda lows, highs, truth: len(lows) * my_coverage(lows, highs, truth),
            "That is how many intervals hold the truth. Coverage is their share of all the studies.",
        ),
        Mistake(
            "only the high end tested",
            held_if(lambda low, truth, high: truth <= high),
            "You test only the high end. An interval can also lie wholly above the truth.",
        ),
        Mistake(
            "low end left out",
            held_if(lambda low, truth, high: low < truth <= high),
            "You leave out an interval whose low end is exactly the truth. Both ends belong to it.",
        ),
        Mistake(
            "high end left out",
            held_if(lambda low, truth, high: low <= truth < high),
            "You leave out an interval whose high end is exactly the truth. Both ends belong to it.",
        ),
        Mistake(
            "the share that fail",
            held_if(lambda low, truth, high: not low <= truth <= high),
            "That is the share of intervals that fail to hold the truth. Coverage is the rest.",
        ),
        Mistake(
            "a percentage",
            lambda lows, highs, truth: 100 * my_coverage(lows, highs, truth),
            "You return a percentage. Return the share itself, from 0 to 1.",
        ),
        Mistake(
            "all or nothing",
            lambda lows, highs, truth: max(lows) <= truth <= min(highs),
            "That says whether every interval holds the truth. Some may fail: what share do not?",
        ),
        Mistake(
            "the average interval",
            lambda lows, highs, truth: np.mean(lows) <= truth <= np.mean(highs),
            "That says whether the average interval holds the truth. Judge each study's own.",
        ),
        Mistake(
            "width for coverage",
            lambda lows, highs, truth: np.mean(highs) - np.mean(lows),
            "That is the mean width, which never looks at the truth. Count those that hold it.",
        ),
    ],
    also_right=[coverage_with_arrays],
)
