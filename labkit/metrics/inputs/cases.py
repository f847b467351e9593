"""Labels with their scores: one score for each case, or a column of scores for each class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes, sorted_classes
from labkit.metrics.inputs.arrays import (
    Array,
    as_array,
    as_labels,
    as_numbers,
    as_scores,
    as_weights,
    drop_zero_weights,
    plain_label,
    require_same_length,
)
from labkit.metrics.inputs.classes import Label, as_class_list, is_positive, listing
from labkit.metrics.inputs.row_order import warn_of_row_order


class Cases(NamedTuple):
    """Checked binary input: whether each case is positive, its score, and its weight if any."""

    positive: Array
    scores: Array
    weights: Array | None = None

    def take(self, rows: Array) -> "Cases":
        weights = None if self.weights is None else self.weights[rows]
        return Cases(self.positive[rows], self.scores[rows], weights)

    def class_sizes(self) -> tuple[int, int]:
        """How many rows are positive, and how many negative."""
        positives = int(np.count_nonzero(self.positive))
        return positives, len(self.positive) - positives


class Columns(NamedTuple):
    """Checked multiclass input, with a column of scores for each class."""

    classes: list[Label]  # the class of each column
    truth: Array  # for each row, the number of its true class's column
    scores: Array
    weights: Array | None

    def against_rest(self, column: int) -> Cases:
        """Binary cases, with this column's class as positive and all the others as negative."""
        return Cases(self.truth == column, self.scores[:, column], self.weights)

    def one_hot(self) -> Array:
        """A table with the shape of the scores. It is True in the column of each row's class."""
        return self.truth[:, None] == np.arange(len(self.classes))

    def pooled(self) -> Cases:
        """One binary case for every score in the table. The micro average uses these."""
        weights = None if self.weights is None else self.weights.repeat(len(self.classes))
        return Cases(self.one_hot().ravel(), self.scores.ravel(), weights)

    def class_sizes(self) -> Array:
        """Each class's number of rows, or their total weight."""
        return np.bincount(self.truth, self.weights, minlength=len(self.classes))

    def row_sum_problem(self, tolerance: float) -> str | None:
        """A message about the first row that does not add up to 1, or None if they all do."""
        # This is scores.sum(axis=1), but quicker when the rows are short.
        sums = np.einsum("ij->i", self.scores, dtype=float, casting="same_kind")
        wrong = sums[abs(sums - 1) > tolerance]
        if len(wrong) == 0:
            return None
        return f"Each row of probabilities should add up to 1, but one adds up to {wrong[0]:.8g}."


def as_cases(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label,
    sample_weight: ArrayLike | None = None,
    name: str = "y_score",
    *,
    allow_multiclass: bool = False,
) -> Cases:
    """Check labels that have one score each. `name` is what an error calls the scores.

    With `allow_multiclass`, there may be more than two classes. All but `pos_label` are negative.
    """
    labels = as_labels(y_true, "y_true")
    scores = as_scores(y_score, name)
    require_same_length(y_true=labels, **{name: scores})
    warn_of_row_order(y_true=y_true, **{name: y_score}, sample_weight=sample_weight)
    weights = as_weights(sample_weight, labels)
    labels, scores, weights = drop_zero_weights(labels, scores, weights)
    positive = is_positive(labels, pos_label, has_scores=True, allow_multiclass=allow_multiclass)
    return Cases(positive, scores, weights)


def as_cases_or_columns(
    y_true: ArrayLike,
    y_score: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
    *,
    allow_two_columns: bool = True,
    name: str = "y_score",
) -> Cases | Columns:
    """Check labels and scores. Give Columns if each class has a column, and otherwise Cases.

    Users often pass both columns of predict_proba by mistake, where one was wanted. Without
    `allow_two_columns`, that is an error.
    """
    scores = as_array(y_score, name)
    warn_of_row_order(y_true=y_true, **{name: y_score}, sample_weight=sample_weight)
    pos_label = plain_label(pos_label)
    fewest_columns = 2 if allow_two_columns else 3
    if scores.ndim == 2 and scores.shape[1] >= fewest_columns:
        return _as_columns(y_true, scores, name, labels, pos_label, sample_weight)
    if labels is not None:
        pos_label = _class_of_the_column(y_true, name, labels, pos_label)
    return as_cases(y_true, scores, pos_label, sample_weight, name)


def _as_columns(
    y_true: ArrayLike,
    scores: Array,
    name: str,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
) -> Columns:
    """The columns are the sorted classes of `y_true`, or `labels` in the order given."""
    if pos_label not in (None, 1):
        raise ValueError(
            f"pos_label would be ignored, as {name} has a column for each class. "
            "Give their order with labels=, or pass the positive class's column alone."
        )
    truth = as_labels(y_true, "y_true")
    scores = as_numbers(scores, name)
    require_same_length(y_true=truth, **{name: scores})
    found, codes = classes_and_codes(truth)
    weights = as_weights(sample_weight, truth)
    codes, scores, weights = drop_zero_weights(codes, scores, weights)

    classes = found if labels is None else as_class_list(labels, found)
    if len(classes) != scores.shape[1]:
        raise ValueError(
            f"{name} has {scores.shape[1]} columns, but the classes are {listing(classes)}. "
            "Name the class of each column, in order, with labels=."
        )
    # A class needs no column if all its rows had a weight of zero, and so were dropped.
    remaining = [found[code] for code in np.flatnonzero(np.bincount(codes))]
    _require_listed(remaining, classes)

    column_of_class = {label: column for column, label in enumerate(classes)}
    column_of_code = np.array([column_of_class.get(label, -1) for label in found])
    return Columns(classes, column_of_code[codes], scores, weights)


def _class_of_the_column(
    y_true: ArrayLike, name: str, labels: ArrayLike, pos_label: Label
) -> Label:
    """Which of `labels` a single column of scores is for: `pos_label`, or else the second one."""
    found = sorted_classes(as_labels(y_true, "y_true"))
    classes = as_class_list(labels, found)
    _require_listed(found, classes)
    if len(classes) != 2:
        raise ValueError(f"labels has {len(classes)} classes, but one column of {name} fits 2.")
    if pos_label is None:
        if classes != sorted(classes):
            raise ValueError(f"Which class is {name} for? Say so with pos_label.")
        pos_label = classes[1]
    _require_listed([pos_label], classes, "pos_label")
    return pos_label


def _require_listed(found: list[Label], classes: list[Label], name: str = "y_true") -> None:
    unlisted = sorted(set(found) - set(classes))
    if unlisted:
        raise ValueError(f"{name} has {listing(unlisted)}, which labels does not list.")
