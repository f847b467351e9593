"""ROC AUC and average precision: how well the scores rank, in one number."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label
from labkit.metrics.columns import Columns, as_columns, as_one_column, has_columns
from labkit.metrics.ranking import Cases, tally, tally_at_positives, tally_in_stretches
from labkit.metrics.sorting import pairs_below, sort_by_class
from labkit.metrics.undefined import NO_NEGATIVES, NO_POSITIVES, warn_undefined
from labkit.metrics.validation import Array, Value, as_array, require_choice

AVERAGES = ("macro", "weighted", "micro", None)


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> Value:
    """The chance that a random positive outscores a random negative, a tie counting one half.

    `max_fpr` gives the area up to that false positive rate, rescaled so that chance is 0.5.
    With a column of probabilities for each class (in the order of `labels`), set `multi_class`
    to "ovr" (each class against the rest) or "ovo" (each against each), and choose an `average`.
    """
    require_choice("average", average, AVERAGES)
    require_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    if max_fpr is not None and not 0 < max_fpr <= 1:
        raise ValueError(f"max_fpr must be above 0 and at most 1; got {max_fpr!r}.")
    scores = as_array(y_score, "y_score")
    if not has_columns(scores) or (scores.shape[1] == 2 and multi_class == "raise"):
        cases = as_one_column(y_true, scores, "y_score", labels, pos_label, sample_weight)
        return binary_auc(cases, max_fpr=max_fpr or 1)

    columns = as_columns(y_true, scores, "y_score", labels, pos_label, sample_weight)
    if multi_class == "raise":
        raise ValueError("With more than two classes, choose multi_class='ovr' or 'ovo'.")
    if max_fpr not in (None, 1):
        raise ValueError("max_fpr is for binary labels only. Leave it out.")
    if complaint := columns.rows_off_one(1e-3 if scores.dtype == np.float16 else 1e-5):
        raise ValueError(complaint)
    if multi_class == "ovo":
        return _each_against_each(columns, average)
    return _each_against_rest(binary_auc, columns, average)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Value:
    """The mean, over the positives, of the precision at that positive's score.

    With a column of scores for each class (in the order of `labels`), each class is set against
    the rest, and `average` combines them.
    """
    require_choice("average", average, AVERAGES)
    scores = as_array(y_score, "y_score")
    if not has_columns(scores) or (scores.shape[1] == 2 and labels is None):
        cases = as_one_column(y_true, scores, "y_score", labels, pos_label, sample_weight)
        return binary_average_precision(cases)
    columns = as_columns(y_true, scores, "y_score", labels, pos_label, sample_weight)
    return _each_against_rest(binary_average_precision, columns, average)


def binary_auc(cases: Cases, whose: str = "", max_fpr: float = 1) -> float:
    positives, negatives = cases.class_sizes()
    if not (positives and negatives):
        warn_undefined(f"ROC AUC{whose}", NO_NEGATIVES if positives else NO_POSITIVES)
        return math.nan
    if max_fpr < 1:
        return _partial_auc(cases, max_fpr)
    if cases.weights is not None:
        return _weighted_auc(cases, cases.weights.sum())
    of_positives, of_negatives = sort_by_class(cases.positive, cases.scores)
    return pairs_below(of_negatives, of_positives) / (positives * negatives)


def binary_average_precision(cases: Cases, whose: str = "") -> float:
    if not cases.positive.any():
        warn_undefined(f"Average precision{whose}", NO_POSITIVES, "It counts as 0.")
        return 0.0
    _, tp, fp = tally_at_positives(cases)
    return mean_precision(np.diff(tp), tp[1:], fp[1:])


def mean_precision(gained: Array, tp: Array, fp: Array) -> float:
    """Precision at each threshold, weighted by the positives gained there."""
    return float((tp / (tp + fp) * gained).sum() / gained.sum())


def _weighted_auc(cases: Cases, total_weight: float) -> float:
    """The area under the curve, as a share of the areas under it and over it."""
    under = over = 0.0
    for _, tp, fp in tally_in_stretches(cases):
        up, across = tp / total_weight, fp / total_weight  # so that no product overflows
        under += float(np.trapezoid(up, across))
        over += float(np.trapezoid(across, up))
    return under / (under + over)


def _partial_auc(cases: Cases, max_fpr: float) -> float:
    _, tp, fp = tally(cases)
    fpr, tpr = fp / fp[-1], tp / tp[-1]
    cut = fpr.searchsorted(max_fpr, side="right")  # the first point beyond max_fpr
    tpr[cut] = np.interp(max_fpr, fpr[cut - 1 : cut + 1], tpr[cut - 1 : cut + 1])
    fpr[cut] = max_fpr
    area, by_chance = np.trapezoid(tpr[: cut + 1], fpr[: cut + 1]), max_fpr**2 / 2
    return float(1 + (area - by_chance) / (max_fpr - by_chance)) / 2  # McClish's rescaling


def _each_against_rest(
    metric: Callable[[Cases, str], float], columns: Columns, average: str | None
) -> Value:
    if average == "micro":
        return metric(columns.pooled(), "")
    names = [f" for {label!r}" for label in columns.classes]
    values = np.array([metric(columns.against_rest(i), name) for i, name in enumerate(names)])
    if average == "weighted":
        sizes = columns.sizes()
        return float(np.average(values[sizes > 0], weights=sizes[sizes > 0]))
    return values if average is None else float(values.mean())


def _each_against_each(columns: Columns, average: str | None) -> float:
    """Hand and Till's measure: the mean AUC over every pair of classes, both ways round."""
    require_choice("With multi_class='ovo', average", average, ("macro", "weighted"))
    if columns.weights is not None:
        raise ValueError("multi_class='ovo' takes no sample_weight. Use 'ovr'.")
    members = {c: np.flatnonzero(columns.truth == c) for c in np.flatnonzero(columns.sizes())}
    if len(members) < 2:
        warn_undefined("ROC AUC", "y_true has only one class")
        return math.nan
    values, sizes = [], []
    for pair in combinations(members, 2):
        rows = np.concatenate([members[c] for c in pair])
        for c in pair:
            values.append(binary_auc(Cases(columns.truth[rows] == c, columns.scores[rows, c])))
            sizes.append(len(rows))
    return float(np.average(values, weights=sizes if average == "weighted" else None))
