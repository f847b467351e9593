"""Metrics of true and predicted labels.

With two classes, each metric takes two steps: count TP, FP, FN and TN, and then use a formula
of `Counts`. With more classes, `multiclass` uses the same formula for each class in turn.
With several tags on one case, `multilabel` does so for each tag.
"""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import ratio
from labkit.metrics.confusion import Tally, normalized, tally
from labkit.metrics.counts import Counts, binary_counts
from labkit.metrics.inputs.arrays import Array, Value, is_table, plain_label
from labkit.metrics.inputs.classes import Label, as_class_list, as_pairs, listing, too_many_classes
from labkit.metrics.inputs.options import require_between, require_choice
from labkit.metrics.inputs.tags import as_tag_pairs
from labkit.metrics.multiclass import (
    AVERAGES,
    ClassCounts,
    chosen_counts,
    counts_by_class,
    mean_of_defined,
    multiclass_kappa,
    multiclass_mcc,
    ready_to_average,
)
from labkit.metrics.multilabel import tags_ready_to_average
from labkit.metrics.undefined import warn, warn_undefined
from labkit.metrics.zero_division import replace_undefined

# At these betas, F-beta is the same as another metric. A warning uses that metric's name.
FBETA_NAMES = {0: "precision", 1: "f1", math.inf: "recall"}


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of cases that are predicted correctly. `normalize=False` gives their number.

    A case with several tags is correct only if every tag is right. This is called subset accuracy.
    """
    require_choice("normalize", normalize, (True, False))
    if is_table(y_true):
        _, truth, guess, weights = as_tag_pairs(y_true, y_pred, sample_weight)
        is_correct = (truth == guess).all(axis=1)
    else:
        truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
        is_correct = truth == guess
    if weights is None:
        correct = np.count_nonzero(is_correct)
        total = len(truth)
    else:
        correct = (weights * is_correct).sum()
        total = weights.sum()
    return float(correct / total if normalize else correct)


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
    if average == "binary":
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
        return replace_undefined(counts.precision, "precision", counts, zero_division)

    by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
    return by_class.averaged(by_class.counts.precision, "precision", zero_division)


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
    if average == "binary":
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
        return replace_undefined(counts.recall, "recall", counts, zero_division)

    by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
    return by_class.averaged(by_class.counts.recall, "recall", zero_division)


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
    if average == "binary":
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
        f1 = counts.f1
        return replace_undefined(f1, "f1", counts, zero_division)  # changes only a 0/0

    by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
    return by_class.averaged(by_class.counts.f1, "f1", zero_division)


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
    """Like F1, but one miss counts as much as beta**2 false alarms.

    `average="binary"` scores the class `pos_label` alone. For any number of classes, `average`
    is "macro", "weighted" or "micro", or None for an array with a value for each class.
    `labels` chooses those classes and their order.

    For cases with several tags, pass two matrices of 0s and 1s. Each column is then a class, and
    `average` may also be "samples", which is the mean of the cases' own values.

    `zero_division` is the result when the formula gives 0/0. It is 0, 1, NaN or "warn", which
    means 0 with a warning.
    """
    require_between("beta", beta, 0)
    name = FBETA_NAMES.get(beta, "fbeta")
    if average == "binary":
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
        return replace_undefined(counts.fbeta(beta), name, counts, zero_division)

    by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
    return by_class.averaged(by_class.counts.fbeta(beta), name, zero_division)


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
    """Each class's precision, recall, F-beta and support, which is its number of true cases.

    With an `average`, the first three are single numbers and the support is None.
    Only the metrics in `warn_for` warn of 0/0. The other options are as in fbeta_score.
    """
    require_between("beta", beta, 0)
    if average == "binary":
        by_class = None
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
    else:
        by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
        counts = by_class.counts

    def result(values: Value, name: str, name_in_warn_for: str) -> Value:
        replacement = zero_division
        if zero_division == "warn" and name_in_warn_for not in warn_for:
            replacement = 0
        if by_class is None:
            return replace_undefined(values, name, counts, replacement)
        return by_class.averaged(values, name, replacement)

    precision = result(counts.precision, "precision", "precision")
    recall = result(counts.recall, "recall", "recall")
    fbeta = result(counts.fbeta(beta), FBETA_NAMES.get(beta, "fbeta"), "f-score")
    support = counts.positives if average is None else None
    return precision, recall, fbeta, support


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
    if average == "binary":
        counts = count_two_classes(y_true, y_pred, pos_label, sample_weight)
        return replace_undefined(counts.jaccard, "jaccard", counts, zero_division)

    by_class = count_each_class(y_true, y_pred, labels, pos_label, average, sample_weight)
    return by_class.averaged(by_class.counts.jaccard, "jaccard", zero_division)


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    adjusted: bool = False,
) -> float:
    """The mean of the classes' recalls. `adjusted` rescales it so that chance scores 0."""
    cells = tally(y_true, y_pred, sample_weight)
    score, n_classes = _mean_recall(cells)
    if not adjusted:
        return score
    if n_classes == 1:
        warn_undefined("Adjusted balanced accuracy", "y_true has only one class")
        return math.nan
    chance = 1 / n_classes
    return (score - chance) / (1 - chance)


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of truth and prediction, from -1 to 1. It is 0 if either has one class."""
    cells = tally(y_true, y_pred, sample_weight)  # the confusion matrix
    if len(cells.classes) > 2:
        return multiclass_mcc(counts_by_class(cells))

    # MCC is the same whichever class is the positive one, so take the last.
    counts = binary_counts(cells, pos_label=cells.classes[-1])
    return counts.mcc


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """Cohen's kappa: (agreement - chance agreement) / (1 - chance agreement).

    If the classes have an order, set `weights` to "linear" or "quadratic". A disagreement then
    counts for more when the two classes are further apart.
    """
    require_choice("weights", weights, (None, "linear", "quadratic"))
    cells = tally(y1, y2, sample_weight)
    if labels is not None:
        cells = cells.select(as_class_list(labels, cells.classes))

    if weights is not None:
        kappa = _weighted_kappa(cells.matrix(), weights)
    elif len(cells.classes) > 2:
        kappa = multiclass_kappa(counts_by_class(cells))
    else:
        kappa = binary_counts(cells, pos_label=cells.classes[-1]).kappa

    if math.isnan(kappa):
        if cells.amounts.any():
            because = "both sides use one and the same class"
        else:
            because = "labels fits no case"
        warn_undefined("Kappa", because, f"The result is {replace_undefined_by}.")
        return float(replace_undefined_by)
    return float(kappa)


def count_two_classes(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None
) -> Counts:
    """Like `Counts.from_labels`, but with more than two classes the error suggests `average`."""
    if is_table(y_true):
        as_tag_pairs(y_true, y_pred, sample_weight)  # a fault in the matrices is reported first
        raise ValueError(
            "y_true is multilabel, but average='binary' needs one label for each case. "
            "Choose average='macro', 'weighted', 'micro', 'samples' or None."
        )
    cells = tally(y_true, y_pred, sample_weight)
    if len(cells.classes) > 2:
        advice = "Choose average='macro', 'weighted', 'micro' or None."
        raise too_many_classes(cells.classes, "average='binary' needs two", advice)
    return binary_counts(cells, pos_label)


def count_each_class(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> ClassCounts:
    """Count TP, FP, FN and TN for each class or tag, ready to be averaged."""
    # "binary" never comes here. It is listed so that the error names every choice.
    require_choice("average", average, ("binary", "samples", *AVERAGES))
    pos_label = plain_label(pos_label)
    if pos_label not in (None, 1):
        warn(f"pos_label is ignored when average={average!r}. Use labels=[{pos_label!r}].")
    if is_table(y_true):
        return tags_ready_to_average(as_tag_pairs(y_true, y_pred, sample_weight, labels), average)

    cells = tally(y_true, y_pred, sample_weight)
    require_choice("Unless the input is multilabel, average", average, ("binary", *AVERAGES))
    classes, counts = chosen_counts(cells, labels)
    return ready_to_average(classes, counts, average)


def _mean_recall(cells: Tally) -> tuple[float, int]:
    """The mean recall of the classes that occur in y_true, and the number of those classes."""
    if len(cells.classes) == 2:
        counts = binary_counts(cells, pos_label=cells.classes[-1])
        if counts.positives > 0 and counts.negatives > 0:
            return counts.balanced_accuracy, 2

    recalls = counts_by_class(cells).recall
    absent = [cells.classes[i] for i in np.flatnonzero(np.isnan(recalls))]
    if absent:
        what = f"Recall for {listing(absent)}"
        warn_undefined(what, "y_true has no such case", "It is left out.")
    return mean_of_defined(recalls), len(recalls) - len(absent)


def _weighted_kappa(matrix: Array, weights: str) -> float:
    """Give each disagreement a penalty. Kappa is the share of chance's penalty that is avoided."""
    positions = np.arange(len(matrix))
    distance = abs(positions[:, None] - positions)  # between each cell's row and its column
    penalty = distance if weights == "linear" else distance**2

    shares = normalized(matrix, "all")
    actual_penalty = (penalty * shares).sum()
    row_shares, column_shares = shares.sum(axis=1), shares.sum(axis=0)
    chance_penalty = row_shares @ penalty @ column_shares
    return ratio(chance_penalty - actual_penalty, chance_penalty)
