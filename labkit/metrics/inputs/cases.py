"""Labels with their scores: one score a case, or a column of scores for each class."""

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
    drop_weightless,
    plain_label,
    require_same_length,
)
from labkit.metrics.inputs.classes import Label, as_class_list, is_positive, listing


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
    """Checked multiclass input. `truth` is the column of each row's true class."""

    classes: list[Label]
    truth: Array
    scores: Array
    weights: Array | None

    def against_rest(self, column: int) -> Cases:
        return Cases(self.truth == column, self.scores[:, column], self.weights)

    def pooled(self) -> Cases:
        """Every cell as a binary case of its own, for the micro average."""
        width = len(self.classes)
        weights = None if self.weights is None else self.weights.repeat(width)
        return Cases(
            (self.truth[:, None] == np.arange(width)).ravel(), self.scores.ravel(), weights
        )

    def sizes(self) -> Array:
        return np.bincount(self.truth, self.weights, minlength=len(self.classes))

    def rows_off_one(self, tolerance: float) -> str | None:
        """A complaint about the first row that does not add up to 1, if there is one."""
        sums = np.einsum("ij->i", self.scores, dtype=float, casting="same_kind")
        wrong = sums[abs(sums - 1) > tolerance]
        complaint = "Each row of probabilities should add up to 1, but one adds up to {:.8g}."
        return complaint.format(wrong[0]) if len(wrong) else None


def as_cases(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label,
    sample_weight: ArrayLike | None = None,
    name: str = "y_score",
    *,
    any_number: bool = False,
) -> Cases:
    """With `any_number` of classes allowed, all but `pos_label` are negative."""
    labels, scores = as_labels(y_true, "y_true"), as_scores(y_score, name)
    require_same_length(y_true=labels, **{name: scores})
    labels, scores, weights = drop_weightless(labels, scores, as_weights(sample_weight, labels))
    positive = is_positive(labels, pos_label, scored=True, any_number=any_number)
    return Cases(positive, scores, weights)


def as_cases_or_columns(
    y_true: ArrayLike,
    y_score: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
    two_columns: bool = True,
    name: str = "y_score",
) -> Cases | Columns:
    """Columns if there is a column for each class, and otherwise Cases.

    Two columns are often all of predict_proba, passed by mistake. They need `two_columns`.
    """
    scores, pos_label = as_array(y_score, name), plain_label(pos_label)
    if scores.ndim == 2 and scores.shape[1] >= (2 if two_columns else 3):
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
    truth, scores = as_labels(y_true, "y_true"), as_numbers(scores, name)
    require_same_length(y_true=truth, **{name: scores})
    found, codes = classes_and_codes(truth)
    codes, scores, weights = drop_weightless(codes, scores, as_weights(sample_weight, truth))
    classes = found if labels is None else as_class_list(labels, found)
    if len(classes) != scores.shape[1]:
        raise ValueError(
            f"{name} has {scores.shape[1]} columns, but the classes are {listing(classes)}. "
            "Name the class of each column, in order, with labels=."
        )
    _require_listed([found[i] for i in np.flatnonzero(np.bincount(codes))], classes)
    position = {label: i for i, label in enumerate(classes)}
    columns = np.array([position.get(label, -1) for label in found])
    return Columns(classes, columns[codes], scores, weights)


def _class_of_the_column(
    y_true: ArrayLike, name: str, labels: ArrayLike, pos_label: Label
) -> Label:
    """Given `labels`, a single column of scores is the second class's unless we are told."""
    found = sorted_classes(as_labels(y_true, "y_true"))
    classes = as_class_list(labels, found)
    _require_listed(found, classes)
    if len(classes) != 2:
        raise ValueError(f"labels has {len(classes)} classes, but one column of {name} fits 2.")
    if pos_label is None and classes != sorted(classes):
        raise ValueError(f"Which class is {name} for? Say so with pos_label.")
    pos_label = classes[1] if pos_label is None else pos_label
    _require_listed([pos_label], classes, "pos_label")
    return pos_label


def _require_listed(found: list[Label], classes: list[Label], name: str = "y_true") -> None:
    if unlisted := sorted(set(found) - set(classes)):
        raise ValueError(f"{name} has {listing(unlisted)}, which labels does not list.")
