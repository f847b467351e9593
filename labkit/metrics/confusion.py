"""The confusion matrix, which every metric of labels starts from.

Its rows are the true classes, and its columns are the predicted classes.
"""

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
    """A confusion matrix, stored as a list of its cells so that empty cells take no memory.

    The three arrays have one entry for each cell in the list.
    """

    classes: list[Label]
    rows: Array  # each cell's true class, as a position in `classes`
    columns: Array  # each cell's predicted class, in the same way
    amounts: Array  # each cell's number of cases, or their total weight

    def true_classes(self) -> list[Label]:
        """The classes that occur in the truth, and not only in the predictions."""
        rows_with_cases = set(self.rows[self.amounts > 0].tolist())
        return [self.classes[row] for row in sorted(rows_with_cases)]

    def select(self, classes: list[Label]) -> "Tally":
        """The tally of these classes, in this order. Cases of any other class are left out."""
        position_of = {label: i for i, label in enumerate(classes)}
        left_out = -1
        new_position = np.array([position_of.get(label, left_out) for label in self.classes])
        rows, columns = new_position[self.rows], new_position[self.columns]
        kept = (rows != left_out) & (columns != left_out)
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
    """Count the cases that have each pair of true and predicted class. The classes are sorted."""
    truth, guess, weights = as_pairs(y_true, y_pred, sample_weight)
    classes, rows, columns, amounts = count_pairs(truth, guess, weights)
    return Tally(classes, rows, columns, amounts)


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
        in_truth = cells.true_classes()
        if set(chosen).isdisjoint(in_truth):
            raise ValueError(f"None of labels is in y_true, which has {listing(in_truth)}.")
        cells = cells.select(chosen)
    elif len(cells.classes) == 1:
        warn("Only one class occurs, so the matrix is 1 x 1. Name every class with labels=.")
    if normalize is None:
        return cells.matrix()
    return normalized(cells.matrix(), normalize)


def normalized(matrix: ArrayLike, over: str = "true") -> Array:
    """Divide each cell by the total of its row ("true"), its column ("pred") or "all" the cells.

    A row or column that has no cases stays 0.
    """
    axes = {"true": 1, "pred": 0, "all": None}
    require_choice("normalize", over, tuple(axes))
    cells = as_square(matrix)
    totals = cells.sum(axis=axes[over], keepdims=True)
    return np.nan_to_num(ratio(cells, totals))


def as_square(matrix: ArrayLike) -> Array:
    cells = as_array(matrix, "matrix")
    if cells.shape != (len(cells), len(cells)):
        raise ValueError(f"A confusion matrix must be square, but the shape is {cells.shape}.")
    return as_amount(cells, "Each cell of the matrix")
