"""Confidence intervals: what they all share, and Wilson's for a rate."""

from dataclasses import dataclass

import numpy as np

from labkit.metrics.arithmetic import plain, ratio
from labkit.metrics.undefined import warn_undefined
from labkit.metrics.validation import Value, as_amount


@dataclass(frozen=True)
class Interval:
    """An estimate, and the range of true values that the data leave plausible."""

    estimate: Value
    low: Value
    high: Value


def wilson_interval(successes: Value, trials: Value, *, confidence: float = 0.95) -> Interval:
    """The interval for a rate, such as recall: TP successes in TP + FN trials.

    Unlike "plus or minus two standard errors", it stays within 0 and 1, and keeps a width when
    every trial succeeds. Arrays work too.

    >>> round(wilson_interval(8, 10).low, 2)
    0.49
    """
    z = normal_quantile(confidence)
    hits = np.asarray(as_amount(successes, "successes"), dtype=float)
    n = np.asarray(as_amount(trials, "trials"), dtype=float)
    if np.any(hits > n):
        raise ValueError(f"successes cannot exceed trials; got {successes!r} of {trials!r}.")
    if np.any(n == 0):
        warn_undefined("A rate", "there are no trials")
    rate = ratio(hits, n)
    centre = (hits + z**2 / 2) / (n + z**2)
    margin = z * np.sqrt(n * rate * (1 - rate) + z**2 / 4) / (n + z**2)
    low = np.where(rate == 0, 0, centre - margin)  # exactly, whatever the rounding
    high = np.where(rate == 1, 1, centre + margin)
    return Interval(plain(rate), plain(low), plain(high))


def tail(confidence: float) -> float:
    """The chance left out on each side of an interval."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, like 0.95; got {confidence!r}.")
    return (1 - confidence) / 2


def normal_quantile(confidence: float) -> float:
    """How many standard errors an interval reaches each way: 1.96 for 95%."""
    from statistics import NormalDist  # slow to import

    return -NormalDist().inv_cdf(tail(confidence))
