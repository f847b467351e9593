"""The confusion matrix, where every metric of labels starts. Rows are truth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import count_pairs
from labkit.metrics.arithmetic import ratio
from labkit.metrics.inputs.arrays import Array, as_amount, as_array
from labkit.metrics.inputs.classes import (
    MANY_CLASSES,
    Label,
    as_class_list,
    as_pairs,
    listing,
    too_many_classes,
)
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.undefined import warn


class Tally(NamedTuple):
    """A confusion matrix as a list of its cells, so that the empty ones take no room."""

    classes: list[Label]
    rows: Array  # each cell's true class, as a position in `classes`
    columns: Array  # its predicted class
    amounts: Array  # how many cases it holds

    def over(self, classes: list[Label]) -> "Tally":
        """For just these classes, in this order. Cases of any other class are left out."""
        position = {label: i for i, label in enumerate(classes)}
        moved = np.array([position.get(label, -1) for label in self.classes])
        rows, columns = moved[self.rows], moved[self.columns]
        kept = (rows >= 0) & (columns >= 0)
        return Tally(classes, rows[kept], columns[kept], self.amounts[kept])

    def matrix(self) -> Array:
        size = len(self.classes)
        if size > MANY_CLASSES:
            advice = "Choose some with labels=, or use classification_report."
            raise too_many_classes(self.classes, f"a matrix holds {MANY_CLASSES:,} at most", advice)
        matrix = np.zeros((size, size), self.amounts.dtype)
        matrix[self.rows, self.columns] = self.amounts
        return matrix


def tally(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None) -> Tally:
    """Count how often each class was taken for each, over the sorted classes of both inputs."""
    truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
    return Tally(*count_pairs(truth, guess, weights))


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
    cells = tally(y_true, y_pred, sample_weight)
    if labels is not None:
        chosen = as_class_list(labels, cells.classes)
        in_truth = [cells.classes[row] for row in sorted({*cells.rows[cells.amounts > 0].tolist()})]
        if set(chosen).isdisjoint(in_truth):
            raise ValueError(f"None of labels is in y_true, which has {listing(in_truth)}.")
        cells = cells.over(chosen)
    elif len(cells.classes) == 1:
        warn("Only one class occurs, so the matrix is 1 x 1. Name every class with labels=.")
    return cells.matrix() if normalize is None else normalized(cells.matrix(), normalize)


def normalized(matrix: ArrayLike, over: str = "true") -> Array:
    """Shares of each row ("true"), column ("pred") or the whole ("all"). An empty one stays 0."""
    axes = {"true": 1, "pred": 0, "all": None}
    require_choice("normalize", over, tuple(axes))
    cells = as_square(matrix)
    return np.nan_to_num(ratio(cells, cells.sum(axis=axes[over], keepdims=True)))


def as_square(matrix: ArrayLike) -> Array:
    cells = as_array(matrix, "matrix")
    if cells.shape != (len(cells), len(cells)):
        raise ValueError(f"A confusion matrix must be square, but the shape is {cells.shape}.")
    return as_amount(cells, "Each cell of the matrix")
