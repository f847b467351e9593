"""Sort the scores, and count the positives and negatives at or above each one.

Sorting values is several times faster than finding the order of the rows (argsort). So without
weights we sort all the scores, sort the positives' scores, and count by binary search.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label, is_positive
from labkit.metrics.validation import (
    Array,
    as_labels,
    as_scores,
    as_weights,
    drop_weightless,
    require_same_length,
)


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


class Tally(NamedTuple):
    """Scores from the highest down, with TP and FP when the threshold is at each.

    `tp` and `fp` have one more entry than `scores`: they start at 0, with nobody flagged.
    """

    scores: Array
    tp: Array
    fp: Array

    def take(self, points: Array) -> "Tally":
        """Only these entries of `tp` and `fp`, of which the first must be 0."""
        return Tally(self.scores[points[1:] - 1], self.tp[points], self.fp[points])


def as_cases(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label,
    sample_weight: ArrayLike | None = None,
    name: str = "y_score",
) -> Cases:
    labels, scores = as_labels(y_true, "y_true"), as_scores(y_score, name)
    require_same_length(y_true=labels, **{name: scores})
    labels, scores, weights = drop_weightless(labels, scores, as_weights(sample_weight, labels))
    return Cases(is_positive(labels, pos_label), scores, weights)


def tally(cases: Cases) -> Tally:
    """TP and FP at every distinct score."""
    if cases.weights is not None:
        return _weighted_tally(cases.positive, cases.scores, cases.weights)
    distinct, flagged = runs(sort(cases.scores))
    hit_scores, hits = runs(sort(cases.scores.compress(cases.positive)))
    # TP holds still from one positive's score down to the next.
    steps = len(distinct) - distinct.searchsorted(hit_scores)[::-1]
    tp = hits.repeat(np.diff(steps, prepend=0, append=len(flagged)))
    return Tally(distinct[::-1], tp, np.subtract(flagged, tp, out=flagged))


def tally_at_positives(cases: Cases) -> Tally:
    """TP and FP at the positives' scores only: the steps at which recall rises."""
    if cases.weights is not None:
        steps = tally(cases)
        return steps.take(np.flatnonzero(np.diff(steps.tp, prepend=-1)))
    hit_scores, tp = runs(sort(cases.scores.compress(cases.positive)))
    flagged = len(cases.scores) - sort(cases.scores).searchsorted(hit_scores)[::-1]
    return Tally(hit_scores[::-1], tp, np.append(0, flagged) - tp)


def ordered_pairs(cases: Cases) -> float:
    """The (positive, negative) pairs in which the positive scores higher. A tie is one half."""
    hits, everyone = sort(cases.scores.compress(cases.positive)), sort(cases.scores)
    twice = everyone.searchsorted(hits).sum() + everyone.searchsorted(hits, "right").sum()
    return (int(twice) - len(hits) ** 2) / 2


def sort(scores: Array) -> Array:
    """A sorted copy, at least 32 bits wide: NumPy's vectorised sort skips narrower types."""
    wider = np.float32 if scores.dtype.kind == "f" else np.uint16
    copy = scores.astype(np.promote_types(scores.dtype, wider if scores.itemsize < 4 else bool))
    copy.sort()
    return copy


def runs(ascending: Array) -> tuple[Array, Array]:
    """The distinct values, lowest first, and the running count of rows from the highest down."""
    is_edge = np.ones(len(ascending) + 1, dtype=bool)
    np.not_equal(ascending[1:], ascending[:-1], out=is_edge[1:-1])
    if is_edge.all():
        return ascending, np.arange(len(is_edge))
    edges = np.flatnonzero(is_edge)
    return ascending[edges[:-1]], len(ascending) - edges[::-1]


def _weighted_tally(positive: Array, scores: Array, weights: Array) -> Tally:
    order = scores.argsort()
    distinct, flagged = runs(scores[order])
    weights, positive = weights[order[::-1]], positive[order[::-1]]

    def running_total(of_class: Array) -> Array:
        total = np.zeros(len(weights) + 1, weights.dtype)
        np.cumsum(weights * of_class, out=total[1:])
        return total if len(flagged) == len(total) else total[flagged]

    return Tally(distinct[::-1], running_total(positive), running_total(~positive))
