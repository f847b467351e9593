"""Metrics for cases that can have several labels at once. Such labels are called tags.

The truth is a matrix of 0s and 1s, with a row for each case and a column for each tag. So are
the predictions. Each cell is then one yes-or-no decision: a TP, an FP, an FN or a TN.

    truth      predicted    outcomes
    1 0 1      1 0 0        TP TN FN
    0 1 0      0 1 1        TN TP FP

Counting down each column gives Counts with an entry for each tag. Those are averaged just as the
classes are in `multiclass`. Counting along each row gives Counts with an entry for each case, and
one more average:

    samples    work out the metric for each case, and take the mean over the cases
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.confusion import tally
from labkit.metrics.counts import Counts, unchecked_counts
from labkit.metrics.inputs.arrays import Array, is_table
from labkit.metrics.inputs.cases import Cases
from labkit.metrics.inputs.classes import as_pairs
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.inputs.tags import TagPairs, as_tag_pairs
from labkit.metrics.multiclass import ClassCounts, chosen_counts, ready_to_average


def counts_by_tag(truth: Array, guess: Array, weights: Array | None = None) -> Counts:
    """Counts with an entry for each column of two matrices of booleans."""

    def count(is_outcome: Array) -> Array:
        if weights is None:
            return is_outcome.sum(axis=0)  # axis 0 runs down the columns
        return weights @ is_outcome  # each row counts as much as its weight

    return unchecked_counts(
        tp=count(truth & guess),
        fp=count(~truth & guess),
        fn=count(truth & ~guess),
        tn=count(~truth & ~guess),
    )


def counts_by_case(truth: Array, guess: Array) -> Counts:
    """Counts with an entry for each row. `.T` turns the rows into columns."""
    return counts_by_tag(truth.T, guess.T)


def tags_ready_to_average(pairs: TagPairs, average: str | None) -> ClassCounts:
    """Count along the rows for the samples average, and down the columns for any other."""
    if average == "samples":
        counts = counts_by_case(pairs.truth, pairs.guess)
        return ClassCounts(counts, pairs.tags, average, case_weights=pairs.weights)
    counts = counts_by_tag(pairs.truth, pairs.guess, pairs.weights)
    return ready_to_average(pairs.tags, counts, average)


def hamming_loss(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The share of the yes-or-no decisions that are wrong. Lower is better.

    With one label for each case, it is the share of cases that are wrong: 1 - accuracy.

    >>> hamming_loss([[1, 0], [0, 1]], [[1, 1], [0, 1]])
    0.25
    """
    if is_table(y_true):
        _, truth, guess, weights = as_tag_pairs(y_true, y_pred, sample_weight)
        loss_of_case = (truth != guess).mean(axis=1)
    else:
        truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
        loss_of_case = truth != guess
    return float(np.average(loss_of_case, weights=weights))


def multilabel_confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    samplewise: bool = False,
) -> Array:
    """One matrix [[TN, FP], [FN, TP]] for each tag or, with `samplewise`, for each case.

    With one label for each case, there is a matrix for each class against the rest.
    `labels` chooses the tags or classes, and their order.
    """
    require_choice("samplewise", samplewise, (True, False))
    if not is_table(y_true):
        if samplewise:
            raise ValueError("samplewise=True needs multilabel input: two matrices of 0s and 1s.")
        _, counts = chosen_counts(tally(y_true, y_pred, sample_weight), labels)
        return _matrix_of_each_entry(counts)

    _, truth, guess, weights = as_tag_pairs(y_true, y_pred, sample_weight, labels)
    if not samplewise:
        return _matrix_of_each_entry(counts_by_tag(truth, guess, weights))
    matrices = _matrix_of_each_entry(counts_by_case(truth, guess))
    if weights is None:
        return matrices
    return matrices * weights.reshape(-1, 1, 1)  # each case's matrix times that case's weight


def of_each_case(metric: Callable[[Cases], float], truth: Array, scores: Array) -> Array:
    """A binary metric of scores for each row. It judges how well that case's tags are ranked."""
    values = np.empty(len(truth))
    for row in range(len(truth)):
        values[row] = metric(Cases(truth[row], scores[row]))
    return values


def _matrix_of_each_entry(counts: Counts) -> Array:
    rows_of_four = np.column_stack([counts.tn, counts.fp, counts.fn, counts.tp])
    return rows_of_four.reshape(-1, 2, 2)
