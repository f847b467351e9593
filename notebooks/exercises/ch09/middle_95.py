"""Exercise 9.3: from resamples to an interval."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught
from .my_wilson import around


def middle_95(values: list[float]) -> tuple[float, float]:
    """Drop the lowest 2.5% and the highest 2.5%. Return the two ends of what remains."""
    ordered, dropped = sorted(values), len(values) // 40
    return ordered[dropped], ordered[-1 - dropped]


def middle_by_slicing(values: list[float]) -> tuple[float, float]:
    import numpy as np

    dropped = len(values) // 40
    kept = np.sort(values)[dropped : len(values) - dropped]
    return kept.min(), kept.max()


def draw_resampled(rng: Random, size: int) -> tuple[list[float]]:
    return ([rng.randint(500, 900) / 1000 for _ in range(3 * size)],)


def sliced_to(end: Callable[[int], int]) -> object:
    """A wrong `middle_95`, whose slice stops at `end(len(values))`."""

    def wrong(values: list[float]) -> tuple[float, float]:
        kept = sorted(values)[len(values) // 40 : end(len(values))]
        return kept[0], kept[-1]

    return wrong


def dropping(counts: Callable[[int], tuple[int, int]]) -> object:
    """A wrong `middle_95`, which drops `counts(len(values))` from the bottom and from the top."""

    def wrong(values: list[float]) -> tuple[float, float]:
        from_bottom, from_top = counts(len(values))
        ordered = sorted(values)
        return ordered[from_bottom], ordered[-1 - from_top]

    return wrong


def trimmed(values: list[float]) -> list[float]:
    """Without the first 2.5% and the last 2.5%, in the order given."""
    dropped = len(values) // 40
    return values[dropped : len(values) - dropped]


def by_formula(margin: Callable[[list[float]], float]) -> object:
    """A wrong `middle_95`, which reaches `margin(values)` each way from their mean."""
    return lambda values: around(float(np.mean(values)), margin(values))


def extremes_of_a_slice(values: list[float]) -> tuple[float, float]:
    kept = sorted(values)[len(values) // 40 : -(len(values) // 40)]
    return min(kept), max(kept)


MIDDLE_95 = Function(
    reference=middle_95,
    library=taught.up_to(9),
    title="from resamples to an interval",
    prompt="""
        `values` holds a metric's value in each resample, in no order. The middle 95% leaves out one
        value in 40 at each end. So drop the `len(values) // 40` lowest, and as many of the
        highest: from 1,000 values, 25 at each end. Return the lowest and the highest of those that
        are left. With fewer than 40 values, none is dropped.
    """,
    examples=[([0.7, 0.9, 0.6, 0.8],), ([7 * n % 40 for n in range(40)],), ([0.5],)],
    draw=draw_resampled,
    hints=[
        "Start with `sorted(values)`. With the lowest `k` dropped, which index is the first kept?",
        "The last value is `ordered[-1]`. With `k` dropped from the top, it is `ordered[-1 - k]`.",
    ],
    working="""
        A fortieth is 2.5%, so 95% of the values are left. Their two ends are the bootstrap's
        interval.
    """,
    mistakes=[
        Mistake(
            "not sorted",
            lambda values: (values[len(values) // 40], values[-1 - len(values) // 40]),
            "You cut the ends off the list as it came. Resamples come in no order: sort them.",
        ),
        Mistake(
            "5% from each end",
            dropping(lambda n: (n // 20, n // 20)),
            "You drop 5% from each end, which leaves 90%. The two ends share the 5% between them.",
        ),
        Mistake(
            "top end off by one",
            lambda values: (
                sorted(values)[len(values) // 40],
                sorted(values)[-(len(values) // 40)],
            ),
            "Your top end is one place off. The highest value has index -1, so count the dropped "
            "ones from there. Note that index -0 is the same as index 0, which holds the lowest value.",
        ),
        Mistake(
            "nothing dropped",
            lambda values: (min(values), max(values)),
            "That is the whole range, which keeps growing as you take more resamples. Drop the "
            "extremes first.",
        ),
        Mistake(
            "interpolated",
            lambda values: np.quantile(values, [0.025, 0.975]),
            "That is a fair interval, but its ends are percentiles, which can lie between two of "
            "the values. Here both ends must be values from the list.",
        ),
        Mistake(
            "a slice that ends at -0",
            sliced_to(lambda n: -(n // 40)),
            "When there is nothing to drop, you look for a value that is not there. Check your "
            "last index or your slice when `k` is 0. For example, `[0:-0]` is empty.",
        ),
        Mistake(
            "min of a slice that ends at -0",
            extremes_of_a_slice,
            "When there is nothing to drop, you are left with no values at all. A slice that ends "
            "at -0 is empty, but one that ends at `len(values) - k` is not.",
        ),
        Mistake(
            "a negative number floored",
            sliced_to(lambda n: -n // 40),
            "You drop one value too many at the top. That happens with `-n // 40`, or with a cut "
            "at 97.5%. Work out `len(values) // 40` once, and drop that many from each end.",
        ),
        Mistake(
            "repeats removed",
            lambda values: middle_95(list(set(values))),
            "You count a repeated value only once. Every resample counts, even when two agree.",
        ),
        Mistake(
            "only the lowest dropped",
            dropping(lambda n: (n // 40, 0)),
            "You keep the very highest value. Drop as many from the top as from the bottom.",
        ),
        Mistake(
            "only the highest dropped",
            dropping(lambda n: (0, n // 40)),
            "You keep the very lowest value. Drop as many from the bottom as from the top.",
        ),
        Mistake(
            "a fortieth in all",
            dropping(lambda n: (n // 80, n // 80)),
            "You share a fortieth between the two ends, which leaves 97.5%. Each loses a fortieth.",
        ),
        Mistake(
            "always 25 dropped",
            dropping(lambda n: (25, 25)),
            "You always drop 25, which is right for 1,000 values. Work it out from their number.",
        ),
        Mistake(
            "the number dropped rounded up",
            dropping(lambda n: (math.ceil(n / 40),) * 2),
            "You round the number to drop up. Round it down, so that at least 95% are left.",
        ),
        Mistake(
            "the number dropped rounded off",
            dropping(lambda n: (round(n / 40),) * 2),
            "You round the number to drop to the nearest whole one. Always round it down.",
        ),
        Mistake(
            "at least one dropped",
            dropping(lambda n: (max(1, n // 40),) * 2),
            "You drop a value from each end of even a short list. With fewer than 40, all stay.",
        ),
        Mistake(
            "one more dropped",
            dropping(lambda n: (n // 40 + 1,) * 2),
            "Both ends are one place too far in. With `k` dropped, index `k` is the first kept.",
        ),
        Mistake(
            "the last dropped for the first kept",
            dropping(lambda n: (n // 40 - 1,) * 2),
            "Both ends are one place too far out. Return values that are kept, and not the last "
            "that were dropped.",
        ),
        Mistake(
            "trimmed before sorting",
            lambda values: (min(trimmed(values)), max(trimmed(values))),
            "You drop the first and last values in the list, and those need not be the extremes. "
            "Sort before you drop any.",
        ),
        Mistake(
            "the higher end first",
            lambda values: middle_95(values)[::-1],
            "Both ends are right, but the lower one comes first.",
        ),
        Mistake(
            "all that are left",
            lambda values: trimmed(sorted(values)),
            "Those are all the values that are left. The interval is just their two ends.",
        ),
        Mistake(
            "the 5% and 95% quantiles",
            lambda values: np.quantile(values, [0.05, 0.95]),
            "Those quantiles hold the middle 90%. Drop a fortieth of the values from each end.",
        ),
        Mistake(
            "95% of the range",
            lambda values: around((min(values) + max(values)) / 2, 0.475 * np.ptp(values)),
            "You keep 95% of the distance between the extremes. Keep 95% of the values.",
        ),
        Mistake(
            "standard deviations",
            by_formula(lambda values: 1.96 * float(np.std(values))),
            "That is the mean ± 1.96 standard deviations, which assumes a bell shape. The "
            "bootstrap needs no formula: read both ends from the sorted values.",
        ),
        Mistake(
            "sample standard deviations",
            by_formula(lambda values: 1.96 * float(np.std(values, ddof=1))),
            "That is the mean ± 1.96 sample standard deviations, which assumes a bell shape. Read "
            "both ends from the sorted values.",
        ),
        Mistake(
            "an interval for the mean",
            by_formula(lambda values: 1.96 * float(np.std(values)) / math.sqrt(len(values))),
            "That is an interval for the resamples' mean, and more resamples would shrink it "
            "to nothing. The spread of the values is what shows the sampling error, so read "
            "both ends from the sorted values.",
        ),
    ],
    also_right=[middle_by_slicing],
)
