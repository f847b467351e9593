"""How well do scores rank the cases, at all thresholds at once?"""

import math

import numpy as np

from labkit.metrics import Counts, Interval, auc_interval, average_precision_score, sweep
from labkit.metrics.groups import independent_cases, too_few_groups
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, normal_quantile, rate_interval
from labkit.metrics.precision_recall import average_precision as area_under_pr
from labkit.metrics.prevalence_intervals import corrected_wilson

# With fewer cases than this in the smaller class, DeLong's intervals are far too narrow.
FEWEST_FOR_DELONG = 10


def judge_ranking(
    positive: Array, scores: Array, groups: Array | None, prevalence: float | None = None
) -> tuple[str, Interval, Interval]:
    """The verdict against guessing, the AUC and the average precision."""
    delong = auc_interval(positive, scores, groups=groups)
    if prevalence is None:
        average_precision = average_precision_score(positive, scores)
    else:
        counts = sweep(positive, scores).counts
        counts = counts[np.diff(counts.tp, prepend=-1) > 0]  # the start, and where recall rises
        average_precision = area_under_pr(counts.at_prevalence(prevalence))
    if too_few_groups(positive, groups):
        no_interval = Interval(average_precision, math.nan, math.nan)
        return "too few groups", without_ends(delong), no_interval

    positives = int(positive.sum())
    negatives = len(positive) - positives
    design_effect = _design_effect(positive, scores, groups, delong)
    auc = _wilson_shaped(delong, independent_cases(positive, groups))
    verdict = _against_guessing(auc, positives, negatives, design_effect)
    # Average precision is a mean over the positives, so it varies much like a rate among them.
    interval = _as_a_rate(average_precision, positives / design_effect)
    if prevalence is not None:
        interval = _allowing_for_negatives(interval, counts, prevalence, negatives / design_effect)
    return verdict, auc, interval


def without_ends(interval: Interval) -> Interval:
    return Interval(interval.estimate, math.nan, math.nan)


def padded_variance(delong: Interval, effective_cases: float) -> float:
    """DeLong's variance, plus that of one extra case that is misplaced by a quarter of the ranks.

    A small sample may have none of the rare cases that are ranked badly. Then its AUC is too
    high, and DeLong's variance is too low.
    """
    return _variance(delong) + (0.25 / effective_cases) ** 2


def _variance(delong: Interval) -> float:
    """The variance that the interval was made from."""
    # Use the longer side, because the other may have been cut off at the end of the range.
    margin = max(delong.high - delong.estimate, delong.estimate - delong.low)
    return (margin / normal_quantile(1 - RISK)) ** 2


def _design_effect(positive: Array, scores: Array, groups: Array | None, delong: Interval) -> float:
    """How many grouped rows give as much information as one independent row."""
    if groups is None:
        return 1.0
    ungrouped_variance = _variance(auc_interval(positive, scores))
    if ungrouped_variance == 0:  # the effect cannot be measured, so count each group as one row
        return independent_cases(positive, None) / independent_cases(positive, groups)
    return max(1, _variance(delong) / ungrouped_variance)


def _as_a_rate(value: float, trials: float) -> Interval:
    """Wilson's interval, as if the value were a rate measured in this many trials."""
    wilson = rate_interval(min(value, 1) * trials, trials)
    return Interval(value, wilson.low, wilson.high)


def _allowing_for_negatives(
    average_precision: Interval, counts: Counts, prevalence: float, negatives: float
) -> Interval:
    """Widen the interval, because each negative in the file may stand for many in use.

    The extra margins come from moving the FPR at every threshold to one end of its own interval.
    """
    fpr = corrected_wilson(counts.fpr, negatives)

    def change_at(fprs: Array) -> float:
        moved = Counts.from_rates(tpr=counts.recall, fpr=fprs, prevalence=prevalence)
        return area_under_pr(moved) - estimate

    estimate = average_precision.estimate
    margin_below = math.hypot(estimate - average_precision.low, change_at(fpr.high))
    margin_above = math.hypot(average_precision.high - estimate, change_at(fpr.low))
    return Interval(estimate, max(estimate - margin_below, 0), min(estimate + margin_above, 1))


def _wilson_shaped(delong: Interval, effective_cases: float) -> Interval:
    """Give the AUC's interval the shape of Wilson's, which is longer on the side towards 0.5."""
    has_width = delong.high > delong.low
    if effective_cases < FEWEST_FOR_DELONG or not has_width:
        return without_ends(delong)
    auc = delong.estimate
    # A rate p has the variance p(1 - p) / n. Find the n that gives the AUC's variance.
    trials = auc * (1 - auc) / padded_variance(delong, effective_cases)
    return _as_a_rate(auc, trials)


def _against_guessing(auc: Interval, positives: int, negatives: int, design_effect: float) -> str:
    """A clear verdict needs the rank-sum test, and also the AUC's interval if there is one."""
    pairs = positives * negatives
    variance_if_guessing = design_effect * (positives + negatives + 1) / (12 * pairs)
    margin = normal_quantile(1 - RISK) * np.sqrt(variance_if_guessing)
    continuity_correction = 0.5 / pairs
    within_chance = abs(auc.estimate - 0.5) - continuity_correction <= margin
    if within_chance or auc.low <= 0.5 <= auc.high:
        return "unclear"
    return "better" if auc.estimate > 0.5 else "worse"
