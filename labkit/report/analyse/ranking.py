"""How well do scores rank the cases, at all thresholds at once?"""

import math

import numpy as np

from labkit.metrics import Interval, auc_interval, average_precision_score
from labkit.metrics.groups import independent_cases, too_few_groups
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, normal_quantile, rate_interval

FEWEST_FOR_DELONG = 10  # in the smaller class; below this, its intervals are far too narrow


def judge_ranking(
    positive: Array, scores: Array, groups: Array | None
) -> tuple[str, Interval, Interval]:
    """The verdict against guessing, the AUC and the average precision."""
    delong = auc_interval(positive, scores, groups=groups)
    precision = Interval(average_precision_score(positive, scores), math.nan, math.nan)
    if too_few_groups(positive, groups):
        return "too few groups", without_ends(delong), precision
    separate, positives = independent_cases(positive, groups), int(positive.sum())
    effect = 1.0  # how many rows it takes to say as much as one separate row
    if groups is not None:
        apart = _variance(auc_interval(positive, scores))
        at_worst = independent_cases(positive, None) / separate
        effect = max(1, _variance(delong) / apart) if apart else at_worst
    auc = _leaning_inwards(delong, separate)
    # Average precision is a mean over the positives, and varies about as a rate among them does.
    precision = _as_a_rate(precision.estimate, positives / effect)
    return _against_guessing(auc, positives, len(positive) - positives, effect), auc, precision


def without_ends(interval: Interval) -> Interval:
    return Interval(interval.estimate, math.nan, math.nan)


def wary_variance(delong: Interval, separate: float) -> float:
    """DeLong's, with one more case imagined that is ranked a quarter of the way out of place.

    A sample that happens to lack the few badly ranked cases is both off and too sure of itself.
    """
    return _variance(delong) + (0.25 / separate) ** 2


def _variance(delong: Interval) -> float:
    reach = max(delong.high - delong.estimate, delong.estimate - delong.low)  # one end may be cut
    return (reach / normal_quantile(1 - RISK)) ** 2


def _as_a_rate(value: float, trials: float) -> Interval:
    found = rate_interval(min(value, 1) * trials, trials)
    return Interval(value, found.low, found.high)


def _leaning_inwards(delong: Interval, separate: float) -> Interval:
    """In the shape of Wilson's interval, which reaches further towards 0.5 than away from it."""
    auc = delong.estimate
    if separate < FEWEST_FOR_DELONG or not delong.high > delong.low:
        return without_ends(delong)
    return _as_a_rate(auc, auc * (1 - auc) / wary_variance(delong, separate))


def _against_guessing(auc: Interval, positives: int, negatives: int, effect: float) -> str:
    """An AUC may have no interval, so the rank-sum test has to agree too."""
    pairs = positives * negatives
    by_chance = normal_quantile(1 - RISK) * np.sqrt(
        effect * (positives + negatives + 1) / (12 * pairs)
    )
    if abs(auc.estimate - 0.5) - 0.5 / pairs <= by_chance or auc.low <= 0.5 <= auc.high:
        return "unclear"
    return "better" if auc.estimate > 0.5 else "worse"
