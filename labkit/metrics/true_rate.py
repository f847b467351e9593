"""The true share of positives, from a judge's verdicts on all cases and a check of some.

A judge is any classifier whose predictions stand in for labels, such as a language model. The
share that it flags is not the true rate, because its misses and false alarms seldom cancel.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import sorted_classes
from labkit.metrics.arithmetic import ratio
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, design_effect, effective_groups
from labkit.metrics.inputs.arrays import Array, as_labels, require_same_length
from labkit.metrics.inputs.classes import Label, as_pairs, positive_class, require_same_kind
from labkit.metrics.intervals import Interval, t_correction, weighted_sum, wilson_interval
from labkit.metrics.undefined import warn_undefined

SMALL_COUNT = 10  # below this count, Wilson's interval needs to be wider


def estimate_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    all_pred: ArrayLike,
    *,
    pos_label: Label = None,
    groups: ArrayLike | None = None,
    all_groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """The true share of positives among all the cases that a judge has labelled.

    `all_pred` holds the judge's verdict on every case. Some of those cases were checked: `y_true`
    holds their true labels, and `y_pred` the judge's verdicts on them. Draw them at random, either
    from all the cases or from each verdict separately. Never choose them by their true label.

    The check gives the true rate within each verdict. Each of those two rates is then weighted
    by that verdict's share of all the cases.

    If rows come in groups, `groups` names each checked row's group, and `all_groups` every row's.

    >>> checked_truth, checked_verdicts = [1, 1, 1, 0, 1, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 0]
    >>> estimate_rate(checked_truth, checked_verdicts, [1] * 25 + [0] * 75).estimate
    0.375
    """
    positive, flagged, all_flagged = _as_flags(y_true, y_pred, all_pred, pos_label)
    if all_groups is not None:
        require_same_length(all_pred=all_flagged, all_groups=as_labels(all_groups, "all_groups"))
    check = Counts.from_labels(positive, flagged)
    share_flagged = float(all_flagged.mean())

    # Each of these arrays has two entries: the unflagged cases, and then the flagged cases.
    shares = np.array([1 - share_flagged, share_flagged])
    checked = np.array([check.fn + check.tn, check.tp + check.fp])
    rates = ratio(np.array([check.fn, check.tp]), checked)  # NaN for a verdict that has no check

    # Rows in groups tell us less than independent rows do, so they count as fewer rows.
    verdict = flagged.astype(int)
    weights = shares[verdict] / checked[verdict]
    check_effect = _group_effect(positive - rates[verdict], weights, groups, confidence)
    all_effect = _group_effect(
        all_flagged - share_flagged, np.ones(len(all_flagged)), all_groups, confidence
    )
    sizes = np.append(checked / check_effect, len(all_flagged) / all_effect)

    # If no case of a verdict was checked, its true rate could be anything from 0 to 1.
    lowest = _weighted_rate(np.nan_to_num(rates, nan=0), shares, sizes, confidence)
    highest = _weighted_rate(np.nan_to_num(rates, nan=1), shares, sizes, confidence)
    if lowest.estimate == highest.estimate:
        return Interval(lowest.estimate, lowest.low, highest.high)
    unchecked = "flagged" if check.flagged == 0 else "unflagged"
    outcome = f"The estimate is NaN, but the interval holds. Check some {unchecked} cases."
    warn_undefined("The true rate", f"none of the {unchecked} cases was checked", outcome)
    return Interval(math.nan, lowest.low, highest.high)


def _weighted_rate(rates: Array, shares: Array, sizes: Array, confidence: float) -> Interval:
    """The two verdicts' rates, weighted by their shares.

    Three measurements have sampling error: the two rates, and the share flagged. `sizes` holds
    the number of cases behind each of the three.
    """
    measured = _cautious_wilson(np.append(rates, shares[1]), sizes, confidence)
    slopes = np.append(shares, rates[1] - rates[0])  # how far each measurement moves the result
    combined = weighted_sum(slopes, measured)
    margin_below = combined.estimate - combined.low
    margin_above = combined.high - combined.estimate
    estimate = float(shares @ rates)
    return Interval(estimate, max(estimate - margin_below, 0.0), min(estimate + margin_above, 1.0))


def _cautious_wilson(rates: Array, sizes: Array, confidence: float) -> Interval:
    """Wilson's interval for each rate. A rate with no cases behind it is taken as it is given.

    A good judge makes only a few mistakes in a check, and then the plain interval misses
    the truth too often. So a small count is first moved by half a case: a continuity correction.
    """
    trials = np.where(sizes > 0, sizes, 1)
    counts = rates * trials
    few_positives = counts.round() < SMALL_COUNT
    few_negatives = (trials - counts).round() < SMALL_COUNT
    fewer = np.where(few_positives, np.maximum(counts - 0.5, 0), counts)
    more = np.where(few_negatives, np.minimum(counts + 0.5, trials), counts)
    low = wilson_interval(fewer, trials, confidence=confidence).low
    high = wilson_interval(more, trials, confidence=confidence).high
    return Interval(rates, np.where(sizes > 0, low, rates), np.where(sizes > 0, high, rates))


def _as_flags(
    y_true: ArrayLike, y_pred: ArrayLike, all_pred: ArrayLike, pos_label: Label
) -> list[Array]:
    """The three inputs as booleans. Between them, they may hold only two classes."""
    truth, verdicts, _ = as_pairs(y_true, y_pred, None)
    all_verdicts = as_labels(all_pred, "all_pred")
    require_same_kind(y_pred=verdicts.item(0), all_pred=all_verdicts.item(0))
    columns = [truth, verdicts, all_verdicts]
    classes = {label for column in columns for label in sorted_classes(column)}
    positive = positive_class(sorted(classes), pos_label)
    return [column == positive for column in columns]


def _group_effect(
    errors: Array, weights: Array, groups: ArrayLike | None, confidence: float
) -> float:
    """How many rows it takes to tell us as much about a weighted mean as one independent row."""
    codes = as_groups(groups, errors)
    if codes is None or not weights.any():
        return 1
    effect = design_effect(errors * weights, weights, codes)
    return effect * t_correction(effective_groups(codes, weights), confidence) ** 2
