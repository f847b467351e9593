"""Multilabel input: a matrix of 0s and 1s, with a row for each case and a column for each tag."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from labkit.metrics.inputs.arrays import (
    Array,
    as_array,
    as_flag_matrix,
    as_labels,
    as_numbers,
    as_weights,
    drop_zero_weights,
    require_same_length,
)
from labkit.metrics.inputs.cases import Cases
from labkit.metrics.inputs.classes import Label, as_class_list, listing
from labkit.metrics.inputs.row_order import warn_of_column_order, warn_of_row_order


class TagPairs(NamedTuple):
    """Checked true and predicted tags. Both matrices hold booleans."""

    tags: list[Label]  # the position that each column had in the user's matrices
    truth: Array
    guess: Array
    weights: Array | None


class TagScores(NamedTuple):
    """Checked true tags, with a score for each. It has the methods of `Columns`."""

    classes: list[Label]  # the tag of each column
    truth: Array
    scores: Array
    weights: Array | None

    def against_rest(self, column: int) -> Cases:
        """Binary cases, in which those that have this column's tag are positive."""
        return Cases(self.truth[:, column], self.scores[:, column], self.weights)

    def pooled(self) -> Cases:
        """One binary case for every score in the table. The micro average uses these."""
        weights = None if self.weights is None else self.weights.repeat(len(self.classes))
        return Cases(self.truth.ravel(), self.scores.ravel(), weights)

    def class_sizes(self) -> Array:
        """The number of cases that have each tag, or their total weight."""
        if self.weights is None:
            return self.truth.sum(axis=0)
        return self.weights @ self.truth


def as_tag_pairs(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> TagPairs:
    """Check two matrices of tags. `labels` chooses some of their columns, by position."""
    truth = as_flag_matrix(_dense(y_true, "y_true"), "y_true")
    guess = _dense(y_pred, "y_pred")
    _require_same_shape(truth, guess, "y_pred")
    guess = as_flag_matrix(guess, "y_pred")
    weights = as_weights(sample_weight, truth)
    warn_of_row_order(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    warn_of_column_order(y_true=y_true, y_pred=y_pred)

    tags = list(range(truth.shape[1]))
    if labels is None:
        return TagPairs(tags, truth, guess, weights)
    chosen = _chosen_columns(labels, tags)
    return TagPairs(chosen, truth[:, chosen], guess[:, chosen], weights)


def as_tag_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
) -> TagScores:
    """Check a matrix of tags and a matrix of scores. `labels` names all the columns, in order."""
    if pos_label not in (None, 1):
        raise ValueError("pos_label would be ignored. In a matrix of tags, 1 is always positive.")
    truth = as_flag_matrix(_dense(y_true, "y_true"), "y_true")
    scores = _dense(y_score, "y_score")
    _require_same_shape(truth, scores, "y_score")
    scores = as_numbers(scores, "y_score")
    weights = as_weights(sample_weight, truth)
    warn_of_row_order(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    warn_of_column_order(y_true=y_true, y_score=y_score)

    n_tags = truth.shape[1]
    tags = list(range(n_tags)) if labels is None else as_labels(labels, "labels").tolist()
    if len(tags) != n_tags:
        raise ValueError(f"y_true has {n_tags} columns, but labels names {len(tags)}.")
    return TagScores(tags, *drop_zero_weights(truth, scores, weights))


def _dense(values: Any, name: str) -> Array:
    if hasattr(values, "toarray"):  # one of SciPy's sparse matrices
        values = values.toarray()
    return as_array(values, name)


def _require_same_shape(truth: Array, other: Array, name: str) -> None:
    if other.shape[1:] != truth.shape[1:]:
        raise ValueError(
            f"y_true is multilabel, with the shape {truth.shape}, but {name} has the shape "
            f"{other.shape}. Both need a row for each case and a column for each tag."
        )
    require_same_length(y_true=truth, **{name: other})


def _chosen_columns(labels: ArrayLike, columns: list[int]) -> list[int]:
    unknown = [label for label in as_labels(labels, "labels").tolist() if label not in columns]
    if unknown:
        raise ValueError(
            f"With a matrix of tags, labels must hold positions of columns, from 0 to "
            f"{columns[-1]}; got {listing(unknown)}."
        )
    return [int(label) for label in as_class_list(labels, columns)]
