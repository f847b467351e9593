"""Count the positives and negatives at or above each score."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label, is_positive
from labkit.metrics.sorting import count_below, runs, sort_by_class
from labkit.metrics.validation import (
    Array,
    as_labels,
    as_scores,
    as_weights,
    drop_weightless,
    require_same_length,
)

STRETCH = 2**15  # rows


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
    return _walk_down(_lowest_first(cases))


def tally_in_stretches(cases: Cases) -> Iterator[Tally]:
    """The same tally a stretch at a time, to save memory. Each starts where the last one ended."""
    order = cases.scores.argsort()
    # Cut only where the score changes, so that tied rows stay together.
    cuts = cases.scores.searchsorted(cases.scores[order[::STRETCH]], sorter=order)
    tp_so_far = fp_so_far = 0
    for start, stop in reversed(list(pairwise(sorted({*cuts.tolist(), len(order)})))):
        scores, tp, fp = _walk_down(cases.take(order[start:stop]))
        yield Tally(scores, tp + tp_so_far, fp + fp_so_far)
        tp_so_far, fp_so_far = tp[-1] + tp_so_far, fp[-1] + fp_so_far


def tally_at_positives(cases: Cases) -> Tally:
    """TP and FP at the positives' scores only, where recall rises. There must be a positive."""
    if cases.weights is not None:
        steps = tally(cases)
        return steps.take(np.flatnonzero(np.diff(steps.tp, prepend=-1) > 0))
    positives, negatives = sort_by_class(cases.positive, cases.scores)
    distinct, tp = runs(positives)
    fp = np.zeros_like(tp)
    np.subtract(len(negatives), count_below(negatives, distinct)[::-1], out=fp[1:])
    return Tally(distinct[::-1], tp, fp)


def _lowest_first(cases: Cases) -> Cases:
    if cases.weights is not None:  # each weight must follow its row
        return cases.take(cases.scores.argsort())
    scores = np.concatenate(sort_by_class(cases.positive, cases.scores))
    order = scores.argsort(kind="stable")  # this sort sees two sorted runs, and just merges them
    return Cases(order < np.count_nonzero(cases.positive), scores[order])


def _walk_down(lowest_first: Cases) -> Tally:
    """Go down the ranking, keeping a running total of each class."""
    positive, scores, weights = lowest_first
    distinct, flagged = runs(scores)

    def running_total(amounts: Array) -> Array:
        total = np.zeros(len(amounts) + 1, np.promote_types(amounts.dtype, np.int64))
        total[1:] = amounts[::-1]
        total.cumsum(out=total)
        return total if len(flagged) == len(total) else total[flagged]

    if weights is None:
        tp = running_total(positive)
        return Tally(distinct[::-1], tp, np.subtract(flagged, tp, out=flagged))
    tp, fp = running_total(weights * positive), running_total(weights * ~positive)
    return Tally(distinct[::-1], tp, fp)
