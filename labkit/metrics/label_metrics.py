"""Metrics of true and predicted labels. Each counts the cases, then uses a formula of Counts."""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.confusion import normalized, tally
from labkit.metrics.counts import kappa_terms
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.classes import Label, as_class_list, as_pairs, listing
from labkit.metrics.inputs.options import require_between, require_choice
from labkit.metrics.multiclass import (
    count,
    counts_by_class,
    mean_of_defined,
    multiclass_mcc,
    summed,
)
from labkit.metrics.undefined import warn_undefined

F_NAMES = {0: "precision", 1: "f1", math.inf: "recall"}  # what F-beta is, at these betas


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of cases judged rightly or, with `normalize=False`, their number."""
    require_choice("normalize", normalize, (True, False))
    truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
    if weights is None:
        right, total = np.count_nonzero(truth == guess), len(truth)
    else:
        right, total = (weights * (truth == guess)).sum(), weights.sum()
    return float(right / total if normalize else right)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """TP / (TP + FP): the share of flagged cases that are positive. Options as in fbeta_score."""
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    precision = counted.counts.precision
    return counted.averaged("precision", precision, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """TP / (TP + FN): the share of positives that are flagged. Options as in fbeta_score."""
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    recall = counted.counts.recall
    return counted.averaged("recall", recall, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """The harmonic mean of precision and recall. Options as in fbeta_score."""
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    f1 = counted.counts.f1
    return counted.averaged("f1", f1, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """The F-score in which a miss weighs beta squared false alarms.

    `average` is "binary" (for `pos_label` alone), "macro", "weighted", "micro", or None for an
    array with a value for each class. `labels` picks and orders the classes to average.
    `zero_division` stands in for 0/0: 0, 1, NaN, or "warn", which is 0 with a warning.
    """
    require_between("beta", beta, 0)
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    return counted.averaged(F_NAMES.get(beta, "fbeta"), counted.counts.fbeta(beta), zero_division)


def precision_recall_fscore_support(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float = 1.0,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = None,
    warn_for: Collection[str] = ("precision", "recall", "f-score"),
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> tuple[Value, Value, Value, Array | None]:
    """Precision, recall, F-beta and size, for each class. With an `average`, the size is None.

    Only the metrics in `warn_for` warn of 0/0. The other options are as in fbeta_score.
    """
    require_between("beta", beta, 0)
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    counts = counted.counts

    def stand_in(metric: str) -> str | float:
        return 0 if zero_division == "warn" and metric not in warn_for else zero_division

    precision = counted.averaged("precision", counts.precision, stand_in("precision"))
    recall = counted.averaged("recall", counts.recall, stand_in("recall"))
    fbeta = counted.averaged(F_NAMES.get(beta, "fbeta"), counts.fbeta(beta), stand_in("f-score"))
    return precision, recall, fbeta, counts.positives if average is None else None


def jaccard_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """TP / (TP + FP + FN), or intersection over union. Options as in fbeta_score."""
    counted = count(y_true, y_pred, labels, pos_label, average, sample_weight)
    jaccard = counted.counts.jaccard
    return counted.averaged("jaccard", jaccard, zero_division)


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    adjusted: bool = False,
) -> float:
    """The mean of the classes' recalls. `adjusted` rescales it so that chance scores 0."""
    cells = tally(y_true, y_pred, sample_weight)
    recalls = counts_by_class(cells).recall
    absent = [cells.classes[i] for i in np.flatnonzero(np.isnan(recalls))]
    if absent:
        warn_undefined(
            f"Recall for {listing(absent)}", "y_true has no such case", "It is left out."
        )
    score, chance = mean_of_defined(recalls), 1 / (len(recalls) - len(absent))
    if adjusted and chance == 1:
        warn_undefined("Adjusted balanced accuracy", "y_true has only one class")
        return math.nan
    return (score - chance) / (1 - chance) if adjusted else score


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of truth and prediction, from -1 to 1; 0 if either never varies."""
    counts = counts_by_class(tally(y_true, y_pred, sample_weight))
    return multiclass_mcc(counts)


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """How far the agreement has come from chance towards perfection.

    For ordered classes, `weights` ("linear" or "quadratic") makes a near miss count for less.
    """
    require_choice("weights", weights, (None, "linear", "quadratic"))
    cells = tally(y1, y2, sample_weight)
    if labels is not None:
        cells = cells.over(as_class_list(labels, cells.classes))
    if weights is None:
        gained, possible = summed(kappa_terms, counts_by_class(cells))
    else:
        gained, possible = _weighted_kappa_terms(cells.matrix(), 1 if weights == "linear" else 2)
    if possible == 0:
        any_case = cells.amounts.any()
        because = "both sides use one and the same class" if any_case else "labels fits no case"
        warn_undefined("Kappa", because, f"The result is {replace_undefined_by}.")
        return float(replace_undefined_by)
    return float(gained / possible)


def _weighted_kappa_terms(matrix: Array, power: int) -> tuple[float, float]:
    """The penalty avoided, and the penalty that chance would earn. It grows with the gap in rank."""
    seen, rank = normalized(matrix, "all"), np.arange(len(matrix))
    penalty = abs(rank[:, None] - rank) ** power
    by_chance = seen.sum(axis=1) @ penalty @ seen.sum(axis=0)
    return by_chance - (penalty * seen).sum(), by_chance
