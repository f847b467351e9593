"""DeLong's interval for one AUC, and the paired test of two.

Give each case a placement: the share of the other class that it is ranked rightly against. The
AUC is the mean placement in either class, so its variance follows as that of any mean does.
Rows in one group stray from that mean together, so their gaps are added before they are squared.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.groups import as_groups, independent_cases
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.intervals import Interval, normal_quantile, t_correction
from labkit.metrics.undefined import NO_NEGATIVES, NO_POSITIVES, warn, warn_undefined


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
    """ROC AUC plus or minus DeLong's standard errors, kept within 0 and 1."""
    reach = normal_quantile(confidence)
    cases = as_cases(y_true, y_score, pos_label)
    auc, error = _mean_and_error(_points(cases), cases.positive, as_groups(groups, y_true))
    if error == 0:
        why = "every score is the same" if auc == 0.5 else "the scores separate the classes fully"
        warn(f"The interval has no width because {why}. That does not make the AUC certain.")
    low, high = np.clip([auc - reach * error, auc + reach * error], 0, 1).tolist()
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
    reach = normal_quantile(confidence)
    a = as_cases(y_true, score_a, pos_label, name="score_a")
    b = as_cases(y_true, score_b, pos_label, name="score_b")
    difference, error = _mean_and_error(
        _points(a) - _points(b), a.positive, as_groups(groups, y_true)
    )
    if error != 0:
        z = difference / error
    elif difference == 0:  # the models rank alike, so there is no sign of a difference
        z = 0.0
    else:
        warn_undefined("DeLong's test", "every case favours the same model by the same amount")
        z = math.nan
    p_value = math.erfc(abs(z) / math.sqrt(2))
    low, high = np.clip([difference - reach * error, difference + reach * error], -1, 1).tolist()
    return AucComparison(difference, z, p_value, low, high)


def _points(cases: Cases) -> Array:
    """Each case's points against the other class: 2 for a pair in order, 1 for a tie."""
    distinct, place = np.unique(cases.scores, return_inverse=True)
    positives = np.bincount(place[cases.positive], minlength=len(distinct))
    negatives = np.bincount(place) - positives
    as_positive = 2 * negatives.cumsum() - negatives
    as_negative = 2 * positives[::-1].cumsum()[::-1] - positives
    return np.where(cases.positive, as_positive[place], as_negative[place])


def _mean_and_error(points: Array, positive: Array, groups: Array | None) -> tuple[float, float]:
    """The mean placement, and its standard error."""
    of_positives, of_negatives = points[positive], points[~positive]
    m, n = len(of_positives), len(of_negatives)
    if not (m and n):
        warn_undefined("ROC AUC", NO_NEGATIVES if m else NO_POSITIVES)
        return math.nan, math.nan
    mean = int(of_positives.sum()) / (2 * m * n)
    separate = independent_cases(positive, groups)
    if separate == 1:
        lone = f"one {'positive' if m == 1 else 'negative'} case"
        cause = lone if groups is None else "a class that lies in one group"
        warn_undefined("The AUC's uncertainty", f"{cause} shows no spread")
        return mean, math.nan
    if groups is not None:
        gaps = _gaps_by_group(points, positive, groups) + _gaps_by_group(points, ~positive, groups)
        return mean, math.sqrt(gaps @ gaps) / (2 * m * n) * t_correction(separate)
    from_positives = of_positives.var(ddof=1) / (4 * n * n * m)
    from_negatives = of_negatives.var(ddof=1) / (4 * m * m * n)
    return mean, math.sqrt(from_positives + from_negatives)


def _gaps_by_group(points: Array, rows: Array, groups: Array) -> Array:
    """How far each group's share of one class's points is from what its rows would average."""
    gaps = np.bincount(groups[rows], points[rows] - points[rows].mean(), groups.max() + 1)
    count = np.count_nonzero(np.bincount(groups[rows]))
    return gaps * math.sqrt(count / (count - 1))
