"""The confusion matrix, and the label metrics that judge it as a whole."""

import math

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import as_class_list, listing, refuse_id_column
from labkit.metrics.multiclass import mean_of_defined, multiclass_mcc, normalized, one_vs_rest
from labkit.metrics.tabulation import as_pairs, tabulate
from labkit.metrics.undefined import warn, warn_undefined
from labkit.metrics.validation import Array, require_choice


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
) -> Array:
    """Rows are truth and columns are predictions, in sorted order or that of `labels`.

    `normalize` gives shares of each row ("true"), each column ("pred") or the whole ("all").
    """
    table = tabulate(y_true, y_pred, sample_weight)
    matrix = table.matrix
    if labels is not None:
        chosen = as_class_list(labels, table.classes)
        in_truth = [c for c, row in zip(table.classes, matrix, strict=True) if row.any()]
        if set(chosen).isdisjoint(in_truth):
            raise ValueError(f"None of labels is in y_true, which has {listing(in_truth)}.")
        matrix = table.over(chosen)
    elif len(matrix) == 1:
        warn("Only one class occurs, so the matrix is 1 x 1. Name every class with labels=.")
    return matrix if normalize is None else normalized(matrix, normalize)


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
    refuse_id_column(truth, "y_true")
    refuse_id_column(guess, "y_pred")
    if weights is None:
        right, total = np.count_nonzero(truth == guess), len(truth)
    else:
        right, total = (weights * (truth == guess)).sum(), weights.sum()
    return float(right / total if normalize else right)


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    adjusted: bool = False,
) -> float:
    """The mean of the classes' recalls. `adjusted` rescales it so that chance scores 0."""
    table = tabulate(y_true, y_pred, sample_weight)
    recalls = one_vs_rest(table.matrix).recall
    absent = [table.classes[i] for i in np.flatnonzero(np.isnan(recalls))]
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
    return multiclass_mcc(tabulate(y_true, y_pred, sample_weight).matrix)


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """One minus the disagreement seen over the disagreement that chance would give.

    For ordered classes, `weights` ("linear" or "quadratic") makes a near miss count for less.
    """
    powers = {None: 0, "linear": 1, "quadratic": 2}
    require_choice("weights", weights, tuple(powers))
    table = tabulate(y1, y2, sample_weight)
    matrix = table.matrix if labels is None else table.over(as_class_list(labels, table.classes))
    seen = normalized(matrix, "all")
    rank = np.arange(len(seen))
    gap = abs(rank[:, None] - rank)
    penalty = np.where(gap > 0, gap ** powers[weights], 0)
    by_chance = seen.sum(axis=1) @ penalty @ seen.sum(axis=0)
    if by_chance == 0:
        because = "both sides use one and the same class" if seen.any() else "labels fits no case"
        warn_undefined("Kappa", because, f"The result is {replace_undefined_by}.")
        return float(replace_undefined_by)
    return float(1 - (penalty * seen).sum() / by_chance)
