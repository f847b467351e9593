"""95% intervals built from Wilson's, which keep a width when a count is small or zero."""

import math

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics import Counts, Interval, wilson_interval
from labkit.metrics.validation import Array

UNKNOWN = Interval(math.nan, math.nan, math.nan)
RISK = 0.05


def rate(successes: float, trials: int) -> Interval:
    return wilson_interval(successes, trials) if trials else UNKNOWN


def f1(counts: Counts) -> Interval:
    """F1 rises with a plain rate, r = TP / (TP + FP + FN): it is 2r / (1 + r)."""
    share = rate(counts.tp, counts.tp + counts.fp + counts.fn)
    return Interval(counts.f1, *(2 * end / (1 + end) for end in (share.low, share.high)))


def per_case(amounts: ArrayLike, counts: ArrayLike, total: int) -> Interval:
    """The mean over `total` cases, when `counts` of them carry these amounts and the rest 0."""
    shares = wilson_interval(np.asarray(counts), total)
    odds = np.sqrt(shares.estimate / np.maximum(1 - shares.estimate, 1 / total))
    correlations = -np.outer(odds, odds)  # a case of one kind is not of another
    np.fill_diagonal(correlations, 1)
    return _weighted_sum(np.asarray(amounts, dtype=float), shares, correlations)


def mean_of_rates(successes: Array, trials: Array) -> Interval:
    """For rates measured on separate cases, such as each class's recall."""
    size = len(trials)
    return _weighted_sum(np.full(size, 1 / size), wilson_interval(successes, trials), np.eye(size))


def _weighted_sum(weights: Array, rates: Interval, correlations: Array) -> Interval:
    """Add the rates' margins as standard errors add, one side at a time (the MOVER method)."""
    ends = np.array([rates.low, rates.high])
    unit = abs(weights).max() or 1.0  # keeps the squares of huge costs finite
    margins = np.sort(weights / unit * (ends - rates.estimate), axis=0) * np.sign(weights)
    variances = ((correlations * side * side[:, None]).sum() for side in margins)
    down, up = (unit * math.sqrt(max(variance, 0)) for variance in variances)
    estimate = float((weights * rates.estimate).sum())
    return Interval(estimate, float(estimate - down), float(estimate + up))


def binomial_chances(trials: int, chance: float) -> Array:
    """The probability of each number of successes, from 0 to `trials`."""
    successes = np.arange(trials + 1)
    if chance in (0, 1):
        return (successes == chance * trials).astype(float)
    ways = np.r_[0, np.log(successes[:0:-1] / successes[1:]).cumsum()]
    return np.exp(ways + successes * math.log(chance) + successes[::-1] * math.log1p(-chance))
