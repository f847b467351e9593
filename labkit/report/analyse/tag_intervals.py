"""Intervals for the averages over tags.

The tags of one case are not independent: a hard case tends to go wrong on several tags at once.
So each interval measures how much whole cases vary, or whole groups if the rows come in groups.
"""

import math
from dataclasses import replace

import numpy as np

from labkit.metrics import Counts, Interval, wilson_interval
from labkit.metrics.groups import design_effect, effective_groups
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import (
    RISK,
    f1_from_jaccard,
    normal_quantile,
    t_correction,
    weighted_sum,
)
from labkit.metrics.multiclass import one_vs_rest, pooled
from labkit.metrics.tally_intervals import GroupedTally
from labkit.report.read.tags import TaggedCases


def pooled_tally(by_case: Counts, groups: Array | None) -> GroupedTally:
    """All the yes-or-no decisions as one binary problem, in which each case is a group."""
    if groups is None:
        groups = np.arange(len(by_case.tp))
    amounts = np.column_stack([by_case.tn, by_case.fp, by_case.fn, by_case.tp])
    cases, outcomes = amounts.nonzero()
    truth, guess = np.divmod(outcomes, 2)  # in that order, the outcomes are 00, 01, 10 and 11
    counts = one_vs_rest(pooled(by_case).matrix)
    return GroupedTally(truth, guess, amounts[cases, outcomes], groups[cases], counts)


def mean_f1_of_tags(data: TaggedCases, by_tag: Counts, weighted: bool) -> Interval:
    """Macro F1, or weighted F1. Its interval combines the tags' own intervals."""
    sizes = by_tag.positives if weighted else np.ones(len(data.tags))
    shares = sizes / sizes.sum()
    mean = float(shares @ by_tag.f1)

    # Find how far each case moves the mean, through all of its tags together.
    deviations = np.zeros(len(data.truth))
    involvement = np.zeros(len(data.truth))
    variance_if_independent = 0.0
    for tag, share in enumerate(shares):
        truth, guess, counts = data.truth[:, tag], data.predicted[:, tag], by_tag[tag]
        step = share / (counts.positives + counts.flagged)
        through_tag = step * (2 * (1 - counts.f1) * (truth & guess) - counts.f1 * (truth != guess))
        variance_if_independent += through_tag @ through_tag
        deviations += through_tag
        involvement += step * (truth | guess)
        if weighted:  # a case that has the tag also adds to that tag's weight
            deviations += truth * (counts.f1 - mean) / sizes.sum()

    variance = float(deviations @ deviations)
    group_effect = _group_effect(deviations, involvement, data.groups)
    effect = group_effect
    if variance > variance_if_independent > 0:
        effect *= variance / variance_if_independent

    trials = by_tag.tp + by_tag.fp + by_tag.fn
    f1_of_tags = f1_from_jaccard(wilson_interval(by_tag.tp / effect, trials / effect))
    combined = weighted_sum(shares, f1_of_tags)

    # Each tag's interval leans away from 0 and 1, but a mean of many tags leans less than that.
    # So reach at least the usual symmetric margin on each side.
    margin = normal_quantile(1 - RISK) * math.sqrt(variance * group_effect)
    low = min(combined.low, mean - margin)
    high = max(combined.high, mean + margin)
    return Interval(mean, max(low, 0.0), min(high, 1.0))


def mean_of_cases(values: Array, groups: Array | None) -> Interval:
    """The mean of a value from 0 to 1 for each case. A case whose value is NaN is left out."""
    is_defined = ~np.isnan(values)
    values = values[is_defined]
    if len(values) == 0:
        return Interval(math.nan, math.nan, math.nan)
    mean = float(values.mean())
    deviations = values - mean

    # Wilson's interval is for values that are all 0 or 1. Values in between vary less, so they
    # count as more trials. To be cautious, we add one extreme case to both variances.
    variance_if_0_or_1 = len(values) * mean * (1 - mean)
    effect = (deviations @ deviations + 1) / (variance_if_0_or_1 + 1)
    if groups is not None:
        effect *= _group_effect(deviations, np.ones(len(values)), groups[is_defined])
    trials = len(values) / effect
    return replace(wilson_interval(mean * trials, trials), estimate=mean)


def _group_effect(deviations: Array, weights: Array, groups: Array | None) -> float:
    """The design effect, made larger when there are few groups to estimate it from."""
    if groups is None:
        return 1.0
    allowance = t_correction(effective_groups(groups, weights), 1 - RISK)
    return design_effect(deviations, weights, groups) * allowance**2
