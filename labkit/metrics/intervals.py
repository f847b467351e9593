"""Wilson's confidence interval for a rate, and the tools that the other intervals share."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, quantiles, ratio
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.student_t import t_quantile, t_tail
from labkit.metrics.undefined import warn_undefined

RISK = 0.05  # the chance that a 95% interval misses the true value


@dataclass(frozen=True)
class Interval:
    """An estimate, and the range in which the true value plausibly lies."""

    estimate: Value
    low: Value
    high: Value


def wilson_interval(successes: Value, trials: Value, *, confidence: float = 0.95) -> Interval:
    """The interval for a rate, such as recall: TP successes in TP + FN trials.

    Unlike "plus or minus two standard errors", it stays within 0 and 1. Nor does it shrink to a
    single point when every trial succeeds. Arrays work too.

    >>> round(wilson_interval(8, 10).low, 2)
    0.49
    """
    z = normal_quantile(confidence)
    hits = np.asarray(as_amount(successes, "successes"), dtype=float)
    n = np.asarray(as_amount(trials, "trials"), dtype=float)
    warn_of_row_order(successes=successes, trials=trials)
    if np.any(hits > n):
        raise ValueError(f"successes cannot exceed trials; got {successes!r} of {trials!r}.")
    if np.any(n == 0):
        warn_undefined("A rate", "there are no trials")
    rate = ratio(hits, n)
    centre = (hits + z**2 / 2) / (n + z**2)
    margin = z * np.sqrt(n * rate * (1 - rate) + z**2 / 4) / (n + z**2)
    # At a rate of 0 or 1, that end of the interval is exact. Do not let rounding move it.
    low = np.where(rate == 0, 0, centre - margin)
    high = np.where(rate == 1, 1, centre + margin)
    return Interval(as_python(rate), as_python(low), as_python(high))


def rate_interval(successes: float, trials: float) -> Interval:
    """Wilson's 95% interval. With no trials it is NaN, and there is no warning."""
    if not trials:
        return Interval(math.nan, math.nan, math.nan)
    return wilson_interval(successes, trials)


def f1_from_jaccard(jaccard: Interval) -> Interval:
    """Turn an interval for the Jaccard index, J = TP / (TP + FP + FN), into one for F1.

    J is a rate, so it has a Wilson interval. F1 is 2J / (1 + J), which always rises with J.
    """

    def f1(j: Value) -> Value:
        return 2 * j / (1 + j)

    return Interval(f1(jaccard.estimate), f1(jaccard.low), f1(jaccard.high))


def per_case_interval(amounts: ArrayLike, counts: ArrayLike, total: float) -> Interval:
    """The 95% interval for a mean amount per case, such as a mean cost.

    Of the `total` cases, `counts[i]` have the amount `amounts[i]`. All the others have 0.
    """
    shares = wilson_interval(np.asarray(counts), total)

    # More cases of one kind means fewer of another, so the shares are negatively correlated.
    other_shares = np.maximum(1 - shares.estimate, 1 / total)  # never 0, as we divide by it
    root_odds = np.sqrt(shares.estimate / other_shares)
    correlations = -np.outer(root_odds, root_odds)
    np.fill_diagonal(correlations, 1)
    return weighted_sum(np.asarray(amounts, dtype=float), shares, correlations)


def binomial_chances(trials: int, chance: float) -> Array:
    """The probability of each number of successes, from 0 to `trials`."""
    successes = np.arange(trials + 1)
    failures = successes[::-1]
    if chance in (0, 1):  # only one outcome is possible
        return (successes == chance * trials).astype(float)

    # Work in logarithms, because the number of ways to get k successes is often too large for a
    # float. Going from k successes to k + 1 multiplies that number by (trials - k) / (k + 1).
    log_factors = np.log(failures[:-1] / successes[1:])
    log_ways = np.concatenate([[0], log_factors.cumsum()])
    return np.exp(log_ways + successes * math.log(chance) + failures * math.log1p(-chance))


def require_confidence(confidence: float) -> None:
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, like 0.95; got {confidence!r}.")


def tail_probability(confidence: float) -> float:
    """The probability that an interval leaves out on each side: 0.025 for 95%."""
    require_confidence(confidence)
    return (1 - confidence) / 2


def normal_quantile(confidence: float) -> float:
    """How many standard errors an interval reaches on each side: 1.96 for 95%."""
    from statistics import NormalDist  # slow to import

    return -NormalDist().inv_cdf(tail_probability(confidence))


def t_correction(n_cases: float, confidence: float) -> float:
    """How many times wider an interval must be, when its spread is estimated from `n_cases`.

    This is Student's t divided by the normal quantile. It grows with the confidence.
    """
    t = t_quantile(tail_probability(confidence), degrees_of_freedom(n_cases))
    return t / normal_quantile(confidence)


def standard_errors(confidence: float, n_groups: float | None) -> float:
    """How many standard errors an interval reaches on each side, with or without groups."""
    if n_groups is None:
        return normal_quantile(confidence)
    return normal_quantile(confidence) * t_correction(n_groups, confidence)


def degrees_of_freedom(n_cases: float) -> float:
    return max(n_cases - 1, 1)


def two_sided_p_value(z: float, n_groups: float | None) -> float:
    """The chance of a result that is at least `z` standard errors from 0, on either side.

    If the standard error was estimated from groups, give their number, and Student's t is used.
    """
    if n_groups is None:
        return math.erfc(abs(z) / math.sqrt(2))  # the area under the normal curve beyond -z and z
    return 2 * t_tail(abs(z), degrees_of_freedom(n_groups))


def percentile_range(
    values: Array, confidence: float, n_cases: float | None
) -> tuple[float, float]:
    """The range that holds the middle 95% of resampled values, or another `confidence`.

    When the data has few independent cases, its resamples vary too little. Give their number as
    `n_cases`, and the range is widened to allow for that.
    """
    tail = tail_probability(confidence)
    if n_cases:
        bessel_correction = math.sqrt(n_cases / max(n_cases - 1, 1))
        z = normal_quantile(confidence) * t_correction(n_cases, confidence) * bessel_correction
        tail = math.erfc(z / math.sqrt(2)) / 2  # the area under the normal curve beyond z
    low, high = quantiles(values, [tail, 1 - tail]).tolist()
    return low, high


def weighted_sum(weights: Array, rates: Interval, correlations: Array | None = None) -> Interval:
    """The interval for a weighted sum of rates, from the rates' own intervals (the MOVER method).

    Margins are combined as standard errors are: by the square root of the sum of their squares.
    That is done once for the margins that lower the sum, and once for those that raise it.
    """
    scale = abs(weights).max() or 1.0  # we divide by this, so that huge weights can be squared
    change_at_low = weights / scale * (rates.low - rates.estimate)
    change_at_high = weights / scale * (rates.high - rates.estimate)

    def combined(changes: Array) -> float:
        margins = changes * np.sign(weights)  # a negative weight reverses a rate's correlations
        correlated = margins if correlations is None else correlations @ margins
        variance = margins @ correlated
        return scale * math.sqrt(max(variance, 0))

    # With a negative weight, it is the rate's high end that lowers the sum.
    margin_below = combined(np.minimum(change_at_low, change_at_high))
    margin_above = combined(np.maximum(change_at_low, change_at_high))
    estimate = float((weights * rates.estimate).sum())
    return Interval(estimate, float(estimate - margin_below), float(estimate + margin_above))
