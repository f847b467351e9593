"""How sure is a rate? Wilson's interval, and those that are built from it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, quantiles, ratio
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.undefined import warn_undefined

RISK = 0.05  # that a 95% interval misses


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
    return Interval(as_python(rate), as_python(low), as_python(high))


def rate_interval(successes: float, trials: float) -> Interval:
    """Wilson's 95% interval, which with no trials is NaN without a warning."""
    if not trials:
        return Interval(math.nan, math.nan, math.nan)
    return wilson_interval(successes, trials)


def f1_from_share(share: Interval) -> Interval:
    """F1 rises with one rate, TP / (TP + FP + FN). So take F1 at both ends of that rate's interval."""
    return Interval(*(2 * rate / (1 + rate) for rate in (share.estimate, share.low, share.high)))


def per_case_interval(amounts: ArrayLike, counts: ArrayLike, total: float) -> Interval:
    """The mean over `total` cases, when `counts` of them carry these amounts and the rest 0."""
    shares = wilson_interval(np.asarray(counts), total)
    odds = np.sqrt(shares.estimate / np.maximum(1 - shares.estimate, 1 / total))
    correlations = -np.outer(odds, odds)  # a case of one kind is not of another
    np.fill_diagonal(correlations, 1)
    return weighted_sum(np.asarray(amounts, dtype=float), shares, correlations)


def binomial_chances(trials: int, chance: float) -> Array:
    """The probability of each number of successes, from 0 to `trials`."""
    successes = np.arange(trials + 1)
    if chance in (0, 1):
        return (successes == chance * trials).astype(float)
    ways = np.r_[0, np.log(successes[:0:-1] / successes[1:]).cumsum()]
    return np.exp(ways + successes * math.log(chance) + successes[::-1] * math.log1p(-chance))


def tail(confidence: float) -> float:
    """The chance left out on each side of an interval."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, like 0.95; got {confidence!r}.")
    return (1 - confidence) / 2


def normal_quantile(confidence: float) -> float:
    """How many standard errors an interval reaches each way: 1.96 for 95%."""
    from statistics import NormalDist  # slow to import

    return -NormalDist().inv_cdf(tail(confidence))


def t_correction(independent_cases: float) -> float:
    """How much further a 95% interval must reach when its spread is judged from so few.

    This is Student's t over 1.96, from the first terms of its series.
    """
    z, freedom = normal_quantile(1 - RISK), max(independent_cases - 1, 1)
    return 1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2)


def middle(
    values: Array, confidence: float, independent_cases: float | None
) -> tuple[float, float]:
    """The ends of the middle `confidence` of resampled values.

    Resamples of few cases vary too little. Given how many there were, go further out to allow for it.
    """
    cut = tail(confidence)
    if n := independent_cases:
        reach = normal_quantile(confidence) * t_correction(n) * math.sqrt(n / max(n - 1, 1))
        cut = math.erfc(reach / math.sqrt(2)) / 2
    low, high = quantiles(values, [cut, 1 - cut]).tolist()
    return low, high


def weighted_sum(weights: Array, rates: Interval, correlations: Array | None = None) -> Interval:
    """Add the rates' margins as standard errors add, one side at a time (the MOVER method)."""
    ends = np.array([rates.low, rates.high])
    unit = abs(weights).max() or 1.0  # keeps the squares of huge costs finite
    margins = np.sort(weights / unit * (ends - rates.estimate), axis=0) * np.sign(weights)
    variances = (side @ (side if correlations is None else correlations @ side) for side in margins)
    down, up = (unit * math.sqrt(max(variance, 0)) for variance in variances)
    estimate = float((weights * rates.estimate).sum())
    return Interval(estimate, float(estimate - down), float(estimate + up))
