"""Count true and predicted labels into a matrix. The label metrics start here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label, as_flags, encode, require_few, require_same_kind
from labkit.metrics.validation import (
    Array,
    as_labels,
    as_weights,
    drop_weightless,
    require_same_length,
)


class Table(NamedTuple):
    """A confusion matrix (rows are truth, columns are predictions) and the classes it is over."""

    classes: list[Label]
    matrix: Array

    def over(self, classes: list[Label]) -> Array:
        """The matrix for these classes in this order, with zeros for a class never seen."""
        return _rearrange(self.matrix, self.classes, self.classes, classes)


def as_pairs(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """Checked true labels, predicted labels and weights."""
    truth, guess = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    require_same_length(y_true=truth, y_pred=guess)
    require_same_kind(y_true=truth.item(0), y_pred=guess.item(0))
    return drop_weightless(truth, guess, as_weights(sample_weight, truth))


def tabulate(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None) -> Table:
    """The table over every class that occurs in either input, sorted."""
    truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
    if (actual := as_flags(truth)) is not None and (flagged := as_flags(guess)) is not None:
        matrix = _two_by_two(actual, flagged, weights)
        seen = matrix.any(axis=0) | matrix.any(axis=1)
        classes = np.array([0, 1], dtype=np.result_type(truth, guess))
        return Table(classes[seen].tolist(), matrix[seen][:, seen])

    (rows, row), (columns, column) = encode(truth, "y_true"), encode(guess, "y_pred")
    both = sorted({*rows, *columns})
    require_few(len(both), "y_true and y_pred together")
    matrix = _count_pairs(row, column, (len(rows), len(columns)), weights)
    return Table(both, _rearrange(matrix, rows, columns, both))


def _two_by_two(actual: Array, flagged: Array, weights: Array | None) -> Array:
    if weights is not None:
        return _count_pairs(actual, flagged, (2, 2), weights)
    tp = np.count_nonzero(actual & flagged)
    fp = np.count_nonzero(flagged) - tp
    fn = np.count_nonzero(actual) - tp
    return np.array([[len(actual) - tp - fp - fn, fp], [fn, tp]], dtype=np.int64)


def _count_pairs(row: Array, column: Array, shape: tuple[int, int], weights: Array | None) -> Array:
    cell = row * shape[1]  # number the cells in reading order, then count each number
    cell += column
    matrix = np.bincount(cell, weights, minlength=shape[0] * shape[1]).reshape(shape)
    return matrix.astype(np.int64 if weights is None else weights.dtype, copy=False)


def _rearrange(matrix: Array, rows: list[Label], columns: list[Label], order: list[Label]) -> Array:
    if rows == columns == order:
        return matrix
    padded = np.zeros((len(rows) + 1, len(columns) + 1), matrix.dtype)
    padded[:-1, :-1] = matrix  # position -1 is now all zeros, for classes that are absent

    def positions(among: list[Label]) -> list[int]:
        position = {label: i for i, label in enumerate(among)}
        return [position.get(label, -1) for label in order]

    return padded[np.ix_(positions(rows), positions(columns))]
