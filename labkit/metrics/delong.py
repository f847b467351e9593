"""DeLong's interval for one AUC, and the paired test of two.

Give each case a placement: the share of the other class that it is ranked rightly against. The
AUC is the mean placement in either class, so its variance follows as that of any mean does.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.intervals import Interval, normal_quantile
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
    y_true: ArrayLike, y_score: ArrayLike, *, confidence: float = 0.95, pos_label: Label = None
) -> Interval:
    """ROC AUC plus or minus DeLong's standard errors, kept within 0 and 1."""
    reach = normal_quantile(confidence)
    cases = as_cases(y_true, y_score, pos_label)
    auc, error = _mean_and_error(_points(cases), cases.positive)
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
) -> AucComparison:
    """Do two models, scored on the same cases, differ in ROC AUC by more than chance?"""
    reach = normal_quantile(confidence)
    a = as_cases(y_true, score_a, pos_label, name="score_a")
    b = as_cases(y_true, score_b, pos_label, name="score_b")
    difference, error = _mean_and_error(_points(a) - _points(b), a.positive)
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
    distinct, group = np.unique(cases.scores, return_inverse=True)
    positives = np.bincount(group[cases.positive], minlength=len(distinct))
    negatives = np.bincount(group) - positives
    as_positive = 2 * negatives.cumsum() - negatives
    as_negative = 2 * positives[::-1].cumsum()[::-1] - positives
    return np.where(cases.positive, as_positive[group], as_negative[group])


def _mean_and_error(points: Array, positive: Array) -> tuple[float, float]:
    """The mean placement, and its standard error."""
    of_positives, of_negatives = points[positive], points[~positive]
    m, n = len(of_positives), len(of_negatives)
    if not (m and n):
        warn_undefined("ROC AUC", NO_NEGATIVES if m else NO_POSITIVES)
        return math.nan, math.nan
    mean = int(of_positives.sum()) / (2 * m * n)
    if min(m, n) == 1:
        lone = "positive" if m == 1 else "negative"
        warn_undefined("The AUC's uncertainty", f"one {lone} case shows no spread")
        return mean, math.nan
    from_positives = of_positives.var(ddof=1) / (4 * n * n * m)
    from_negatives = of_negatives.var(ddof=1) / (4 * m * m * n)
    return mean, math.sqrt(from_positives + from_negatives)
