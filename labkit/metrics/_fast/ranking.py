"""Sort the cases and count down them: where nearly all the time of a score metric goes.

A *stop* is a place where the sweep pauses to count. It is given as the number of cases above it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import LARGEST_EXACT_FLOAT, Array
from labkit.metrics.inputs.cases import Cases

FEW_ROWS = 1_500  # below this, a trick costs more than it saves
STRETCH = 2**15  # rows of weights added up at a time, to save memory


class Ranking(NamedTuple):
    """The cases from the highest score down."""

    positive: Array
    may_stop: Array  # above each case and below the last: False inside a tie
    weights: Array | None = None  # in the order that they came
    order: Array | None = None  # each case's place in that order


Stopping = Callable[[Ranking], Array]


def highest_first(cases: Cases) -> tuple[Ranking, Array]:
    """The ranking, and the sorted scores."""
    positive, scores, weights = cases
    if weights is None and len(scores) >= FEW_ROWS and _fit_a_float(scores):
        positive, ascending = _sort_with_labels(positive, scores)
        return Ranking(positive, _changes(ascending)[::-1].copy()), ascending[::-1]
    order = scores.argsort()[::-1].copy()
    scores = scores[order]
    return Ranking(positive[order], _changes(scores), weights, order), scores


def every_score(ranking: Ranking) -> Array:
    """Stop with nobody flagged, and then after each distinct score."""
    return ranking.may_stop.nonzero()[0]


def corners(ranking: Ranking) -> Array:
    """Stops enough to draw the ROC curve: skip those in the middle of a straight run."""
    may_stop, distinct = ranking.may_stop, np.count_nonzero(ranking.may_stop)
    if distinct < FEW_ROWS:
        return every_score(ranking)
    may_turn = _changes(ranking.positive)
    if distinct < len(may_stop):
        may_turn[1:-1] |= ~(may_stop[:-2] & may_stop[2:])  # beside a tie
        may_turn &= may_stop
    return may_turn.nonzero()[0]


def rises_in_recall(ranking: Ranking) -> Array:
    """The first and last stops, and those that may have just passed a positive."""
    if np.count_nonzero(ranking.may_stop) < FEW_ROWS:
        return every_score(ranking)
    may_stop, wanted = ranking.may_stop, ranking.may_stop.copy()
    wanted[1:-1] &= ranking.positive[:-1] | ~may_stop[:-2]  # a tie may hold a positive
    return wanted.nonzero()[0]


def stops_worth_trying(cases: Cases, objective: object) -> Stopping:
    """Where the best threshold may lie. For most objectives, that is at a positive's score."""
    hurt_by_every_false_alarm = objective in ("f1", "youden", "euclidean", "accuracy")
    if hurt_by_every_false_alarm and cases.weights is None and cases.positive.any():
        return rises_in_recall
    return every_score


def thresholds_at(descending: Array, stops: Array) -> Array:
    """Infinity, then the lowest score flagged at each later stop, in a type that holds it exactly."""
    scores = descending if len(stops) > len(descending) else descending[stops[1:] - 1]
    exact = scores.dtype.kind == "f" or _fit_a_float(scores)
    dtype = np.promote_types(scores.dtype, np.float64) if exact else object
    ascending = np.empty(len(stops), dtype)  # stored as searchsorted wants it
    ascending[:-1], ascending[-1] = scores[::-1], np.inf
    return ascending[::-1]


def counts_at(ranking: Ranking, stops: Array) -> "RunningCounts":
    """The Counts when the cases above each stop are flagged."""
    if ranking.weights is None:
        tp = _positives_above(ranking.positive, stops)
        return RunningCounts(tp, stops - tp)
    assert ranking.order is not None
    tp, fp = (np.zeros(len(stops), ranking.weights.dtype) for _ in range(2))
    tp_so_far = fp_so_far = 0
    for start in range(0, len(ranking.order), STRETCH):
        rows = slice(start, start + STRETCH)
        weights = ranking.weights[ranking.order[rows]]
        caught = weights * ranking.positive[rows]
        alarms = weights - caught
        caught[0] += tp_so_far
        alarms[0] += fp_so_far
        tp_so_far, fp_so_far = caught.cumsum(out=caught)[-1], alarms.cumsum(out=alarms)[-1]
        here = slice(stops.searchsorted(start + 1), stops.searchsorted(start + STRETCH + 1))
        last = slice(None) if len(stops[here]) == len(weights) else stops[here] - (start + 1)
        tp[here], fp[here] = caught[last], alarms[last]
    return RunningCounts(tp, fp)


class RunningCounts(Counts):
    """Counts from nobody flagged to everybody, which work out FN and TN only if asked to.

    `positives` and `negatives` have a single entry. `counts[:]` gives ordinary Counts.
    """

    def __init__(self, tp: Array, fp: Array) -> None:
        vars(self).update(tp=tp, fp=fp)

    @property
    def positives(self) -> Array:
        return self.tp[-1:]

    @property
    def negatives(self) -> Array:
        return self.fp[-1:]

    @cached_property
    def fn(self) -> Array:
        return self.positives - self.tp

    @cached_property
    def tn(self) -> Array:
        return self.negatives - self.fp


def _changes(values: Array) -> Array:
    """True before the first value, between two that differ, and after the last."""
    changes = np.empty(len(values) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes


def _fit_a_float(scores: Array) -> bool:
    if scores.dtype.kind == "f":
        return scores.itemsize <= 8
    return max(int(scores.max()), -int(scores.min())) <= LARGEST_EXACT_FLOAT


def _sort_with_labels(positive: Array, scores: Array) -> tuple[Array, Array]:
    """The labels from the highest score down, and the scores from the lowest up.

    Sorting values is several times faster than finding their order. Without its sign, a float's
    bits sort as a whole number does. So shift the sign out, put the label in the bit that comes
    free, and sort those numbers: the scores below zero apart from the rest.
    """
    floats = scores.astype(np.promote_types(scores.dtype, np.float32), copy=False)
    bits: Array = floats.view(np.uint64 if floats.itemsize == 8 else np.uint32)
    keys = bits + bits  # the same as bits << 1, and quicker
    keys |= positive.view(np.uint8)
    below_zero = scores < 0
    if cut := np.count_nonzero(below_zero):
        keys = np.concatenate(
            [np.sort(keys.compress(below_zero))[::-1], keys.compress(~below_zero)]
        )
    keys[cut:].sort()
    labels = keys[::-1].astype(np.uint8)
    labels &= 1
    keys >>= 1
    ascending = keys.view(floats.dtype)
    if cut:
        ascending[:cut] *= -1
    return labels.view(bool), ascending


def _positives_above(positive: Array, stops: Array) -> Array:
    if len(positive) < FEW_ROWS or len(stops) > 0.6 * len(positive):
        totals = np.zeros(len(positive) + 1, np.int64)
        totals[1:] = positive
        totals.cumsum(out=totals)
        return totals if len(stops) == len(totals) else totals[stops]
    # Pack eight cases in a byte. Count to the end of a stop's byte, then take off the bits past it.
    packed = np.packbits(positive, bitorder="little")
    totals = np.bitwise_count(packed).cumsum(dtype=np.int64)
    byte, bit = stops >> 3, stops.astype(np.uint8) & 7
    above = totals.take(byte, mode="clip")
    above[:-1] -= np.bitwise_count(packed[byte[:-1]] >> bit[:-1])  # the last stop is past them all
    return above
