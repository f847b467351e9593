"""The sweep: the Counts at every threshold, from one sort and one running sum.

Sort the cases from the highest score down. Every threshold then flags the cases from the top
of that list to some place in it. So TP is a running sum of the positives, and FP is the rest
of the flagged cases:

    score      0.9  0.8  0.6  0.4
    positive     1    0    1    1
    TP           1    1    2    3
    FP           0    1    1    1

`sort_by_score` and `count_flagged` are those two steps.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.running_counts import RunningCounts
from labkit.metrics._fast.sorting import can_sort_as_bits, sort_as_bits
from labkit.metrics._fast.summing import can_sum_as_bits, sum_as_bits, weighted_counts
from labkit.metrics.arithmetic import fits_in_float64
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_between
from labkit.metrics.objectives import BestThreshold, Goal, Objective, Options
from labkit.metrics.ranking import ChooseStops, Ranking, boundaries, every_score


def sort_by_score(cases: Cases) -> tuple[Ranking, Array]:
    """Sort the cases from the highest score down. The sorted scores are returned too."""
    if can_sort_as_bits(cases):  # a quicker way to do the same, for many cases
        return sort_as_bits(cases)

    order = cases.scores.argsort()  # the cases' positions, from the lowest score up
    order = order[::-1].copy()  # and from the highest down
    scores = cases.scores[order]
    positive = cases.positive[order]
    may_stop = boundaries(scores)  # a threshold cannot separate equal scores
    return Ranking(positive, may_stop, cases.weights, order), scores


def count_flagged(ranking: Ranking, stops: Array) -> Counts:
    """TP and FP at each stop. A stop is a number of cases, flagged from the top down."""
    if ranking.weights is not None:
        return weighted_counts(ranking, stops)

    if can_sum_as_bits(ranking, stops):  # a quicker way to do the same, for many cases
        tp = sum_as_bits(ranking.positive, stops)
    else:
        tp = running_sum(ranking.positive)
        if len(stops) < len(tp):  # keep only the sums at the stops
            tp = tp[stops]
    fp = stops - tp  # every other flagged case is a false alarm
    return RunningCounts(tp, fp)


def running_sum(positive: Array) -> Array:
    """The number of positives so far, starting from 0: [1, 0, 1] gives [0, 1, 1, 2]."""
    so_far = np.zeros(len(positive) + 1, dtype="int64")
    so_far[1:] = positive
    return so_far.cumsum(out=so_far)  # "cumulative sum" is NumPy's name for a running sum


@dataclass(frozen=True, eq=False)
class Sweep:
    """A table of thresholds, with the Counts at each one.

    A case is flagged when score >= threshold. The first threshold is infinity, where nobody is
    flagged. The others are the distinct scores, from the highest to the lowest. At the lowest,
    everybody is flagged.
    """

    thresholds: Array
    counts: Counts
    _score_type: Any = field(default=np.float64, repr=False)

    def at(self, threshold: Value) -> Counts:
        """The Counts at any threshold, or array of thresholds, found by binary search."""
        if type(threshold) is float and self._score_type in (np.float16, np.float32):
            # In `scores >= 0.7`, NumPy first rounds 0.7 to the scores' type. Do the same.
            with np.errstate(over="ignore"):
                threshold = self._score_type(threshold)
        require_between("threshold", threshold, -np.inf)

        # Find the lowest of our thresholds that is at least as high. It flags the same cases.
        ascending = self.thresholds[::-1]
        from_the_end = ascending.searchsorted(np.asarray(threshold, dtype=ascending.dtype))
        last = len(ascending) - 1
        return self.counts[last - from_the_end]

    def best(self, objective: Objective = "f1", **options: Unpack[Options]) -> BestThreshold:
        """The best of these thresholds. The options are those of `best_threshold`."""
        return Goal(objective, **options).best(self.thresholds, self.counts)


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """Lower the threshold through every score, and record the Counts at each one.

    >>> sweep([1, 0, 1], [0.9, 0.6, 0.4]).at(0.5)
    Counts(tp=1, fp=1, fn=1, tn=0)
    """
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    return ready_for_user(sweep_cases(cases))


def sweep_cases(cases: Cases, choose_stops: ChooseStops = every_score) -> Sweep:
    """The sweep of cases that have already been checked."""
    ranking, scores = sort_by_score(cases)
    stops = choose_stops(ranking)
    thresholds = _thresholds_at(scores, stops)
    del scores  # frees memory for the counts
    counts = count_flagged(ranking, stops)
    return Sweep(thresholds, counts, cases.scores.dtype.type)


def sweep_counts(cases: Cases, choose_stops: ChooseStops) -> Counts:
    """The ROC table without its thresholds: sort the cases, and then count down the list."""
    ranking, scores = sort_by_score(cases)
    del scores  # only their order matters from here on
    stops = choose_stops(ranking)
    return count_flagged(ranking, stops)


def keep_points(table: Sweep, points: Array) -> Sweep:
    """A shorter sweep, with only the points at these positions."""
    counts = RunningCounts(table.counts.tp[points], table.counts.fp[points])
    return Sweep(table.thresholds[points], counts, table._score_type)


def ready_for_user(table: Sweep) -> Sweep:
    """The same sweep, with ordinary Counts and with arrays that are read-only."""
    # `Sweep.at` searches from the lowest threshold up. That is quick if memory is in that order.
    ascending = np.ascontiguousarray(table.thresholds[::-1])
    thresholds = ascending[::-1]
    thresholds.flags.writeable = False
    ordinary_counts = table.counts[:]
    return replace(table, thresholds=thresholds, counts=ordinary_counts)


def _thresholds_at(scores: Array, stops: Array) -> Array:
    """The threshold of each stop: infinity for the first, and then the lowest flagged score."""
    if len(stops) <= len(scores):  # otherwise every score is a threshold
        scores = scores[stops[1:] - 1]  # the last of the top k cases is at position k - 1

    # Infinity needs a float array. Integers that a float would round go in an array of objects.
    is_exact = scores.dtype.kind == "f" or fits_in_float64(scores)
    dtype = np.promote_types(scores.dtype, np.float64) if is_exact else object
    ascending = np.empty(len(stops), dtype)  # the order in which `Sweep.at` searches
    ascending[:-1] = scores[::-1]
    ascending[-1] = np.inf
    return ascending[::-1]
