"""The sweep: the Counts at every threshold, from one sort."""

from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.ranking import (
    RunningCounts,
    Stopping,
    counts_at,
    every_score,
    highest_first,
    thresholds_at,
)
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_between
from labkit.metrics.objectives import BestThreshold, Goal, Objective, Options


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every threshold that makes a difference, and the Counts at each.

    `thresholds` starts at infinity, where nobody is flagged, and falls through each distinct
    score to the lowest, where everybody is. A case is flagged when score >= threshold.
    """

    thresholds: Array
    counts: Counts
    _score_type: Any = field(default=np.float64, repr=False)

    def at(self, threshold: Value) -> Counts:
        """The Counts at any threshold, or array of thresholds, by binary search."""
        if type(threshold) is float and self._score_type in (np.float16, np.float32):
            with np.errstate(over="ignore"):
                threshold = self._score_type(threshold)  # as NumPy does in score >= 0.7
        require_between("threshold", threshold, -np.inf)
        ascending = self.thresholds[::-1]
        below = ascending.searchsorted(np.asarray(threshold, dtype=ascending.dtype))
        return self.counts[len(ascending) - 1 - below]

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
    """Lower the threshold through every score, counting as it goes.

    >>> sweep([1, 0, 1], [0.9, 0.6, 0.4]).at(0.5)
    Counts(tp=1, fp=1, fn=1, tn=0)
    """
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    return completed(sweep_cases(cases))


def sweep_cases(cases: Cases, stop_at: Stopping = every_score) -> Sweep:
    """Sort, sweep, count."""
    ranking, scores = highest_first(cases)
    stops = stop_at(ranking)
    thresholds = thresholds_at(scores, stops)
    del scores  # to make room for the counts
    return Sweep(thresholds, counts_at(ranking, stops), cases.scores.dtype.type)


def sweep_counts(cases: Cases, stop_at: Stopping) -> Counts:
    """Sort, sweep, count: the ROC table without its thresholds."""
    ranking = highest_first(cases)[0]  # [1] is the sorted scores
    stops = stop_at(ranking)  # where to count: never inside a tie
    return counts_at(ranking, stops)  # TP and FP so far, at each stop


def only_points(steps: Sweep, points: Array) -> Sweep:
    """Only these points of a sweep."""
    counts = RunningCounts(steps.counts.tp[points], steps.counts.fp[points])
    return Sweep(steps.thresholds[points], counts, steps._score_type)


def completed(steps: Sweep) -> Sweep:
    """Ready to hand to a user: with all four cells worked out, and read-only."""
    thresholds = np.ascontiguousarray(steps.thresholds[::-1])[::-1]  # `at` searches it upwards
    thresholds.flags.writeable = False
    return replace(steps, thresholds=thresholds, counts=steps.counts[:])
