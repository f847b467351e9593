"""DeLong's interval for one AUC, and the paired test of two.

Pair a case with every case of the other class. The share of those pairs in which the positive
has the higher score is the case's *placement*. The AUC is the mean placement of the positives,
and also of the negatives. So its standard error can be found as for any other mean.

Rows in one group tend to differ from the mean in the same direction. So their deviations from
the mean are added together before they are squared.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.groups import as_groups, count_groups, independent_cases
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.intervals import Interval, standard_errors, two_sided_p_value
from labkit.metrics.undefined import missing_class, warn, warn_undefined


@dataclass(frozen=True)
class AucComparison:
    """The AUC of A minus that of B, with its two-sided test and its interval."""

    difference: float
    z: float
    p_value: float
    low: float
    high: float


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    confidence: float = 0.95,
    pos_label: Label = None,
    groups: ArrayLike | None = None,
) -> Interval:
    """ROC AUC, with a margin on each side from DeLong's standard error. It stays within 0 and 1."""
    cases = as_cases(y_true, y_score, pos_label)
    group_of_row = as_groups(groups, y_true)
    errors_each_side = standard_errors(confidence, count_groups(cases.positive, group_of_row))
    auc, error = _auc_and_error(_points(cases), cases.positive, group_of_row)
    if error == 0:
        why = "every score is the same" if auc == 0.5 else "the scores separate the classes fully"
        warn(f"The interval has no width because {why}. That does not make the AUC certain.")
    margin = errors_each_side * error
    low, high = np.clip([auc - margin, auc + margin], 0, 1).tolist()
    return Interval(auc, low, high)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    confidence: float = 0.95,
    pos_label: Label = None,
    groups: ArrayLike | None = None,
) -> AucComparison:
    """Do two models, scored on the same cases, differ in ROC AUC by more than chance?"""
    a = as_cases(y_true, score_a, pos_label, name="score_a")
    b = as_cases(y_true, score_b, pos_label, name="score_b")
    warn_of_row_order(score_a=score_a, score_b=score_b)
    group_of_row = as_groups(groups, y_true)
    n_groups = count_groups(a.positive, group_of_row)
    errors_each_side = standard_errors(confidence, n_groups)
    extra_points = _points(a) - _points(b)  # each case's points under A, minus those under B
    difference, error = _auc_and_error(extra_points, a.positive, group_of_row)
    if error != 0:
        z = difference / error
    elif difference == 0:  # the models rank alike, so there is no sign of a difference
        z = 0.0
    else:
        warn_undefined("DeLong's test", "every case favours the same model by the same amount")
        z = math.nan
    p_value = two_sided_p_value(z, n_groups)
    margin = errors_each_side * error
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    return AucComparison(difference, z, p_value, low, high)


def _points(cases: Cases) -> Array:
    """Each case's placement, as a whole number of points so that sums of them are exact.

    A case gets 2 points for each pair in which the positive scores higher, and 1 for each tie.
    """
    # Count the positives and the negatives at each distinct score, from the lowest score up.
    distinct, score_of_case = np.unique(cases.scores, return_inverse=True)
    positives = np.bincount(score_of_case[cases.positive], minlength=len(distinct))
    negatives = np.bincount(score_of_case) - positives

    # These running sums include the ties. A tie earns 1 point and not 2, so subtract them once.
    points_if_positive = 2 * negatives.cumsum() - negatives  # from the negatives at or below
    points_if_negative = 2 * _sum_from_the_end(positives) - positives  # the positives at or above
    return np.where(
        cases.positive, points_if_positive[score_of_case], points_if_negative[score_of_case]
    )


def _sum_from_the_end(values: Array) -> Array:
    return values[::-1].cumsum()[::-1]


def _auc_and_error(points: Array, positive: Array, groups: Array | None) -> tuple[float, float]:
    """The mean placement, which is the AUC, and its standard error."""
    points_of_positives, points_of_negatives = points[positive], points[~positive]
    positives, negatives = len(points_of_positives), len(points_of_negatives)
    if positives == 0 or negatives == 0:
        warn_undefined("ROC AUC", missing_class(positives))
        return math.nan, math.nan
    most_points = 2 * positives * negatives  # that one class can earn in total
    auc = int(points_of_positives.sum()) / most_points

    n_independent = independent_cases(positive, groups)
    if n_independent == 1:
        if groups is not None:
            cause = "a class that lies in one group"
        elif positives == 1:
            cause = "one positive case"
        else:
            cause = "one negative case"
        warn_undefined("The AUC's uncertainty", f"{cause} shows no spread")
        return auc, math.nan

    if groups is not None:
        deviations = _deviations_by_group(points, positive, groups)
        deviations += _deviations_by_group(points, ~positive, groups)
        return auc, math.sqrt(deviations @ deviations) / most_points

    # A positive's placement is its points / (2 * negatives). The variance of a mean is the
    # variance of the values, divided by their number. Each class adds such a variance.
    from_positives = points_of_positives.var(ddof=1) / ((2 * negatives) ** 2 * positives)
    from_negatives = points_of_negatives.var(ddof=1) / ((2 * positives) ** 2 * negatives)
    return auc, math.sqrt(from_positives + from_negatives)


def _deviations_by_group(points: Array, in_class: Array, groups: Array) -> Array:
    """For each group, the sum of (points - mean points) over its rows of one class."""
    deviations = points[in_class] - points[in_class].mean()
    totals = np.bincount(groups[in_class], weights=deviations, minlength=groups.max() + 1)
    n_groups = np.count_nonzero(np.bincount(groups[in_class]))  # that have rows of this class
    return totals * math.sqrt(n_groups / (n_groups - 1))  # Bessel's correction
