"""The sweep: the Counts at every threshold, from one sort."""

from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label
from labkit.metrics.counts import Counts, unchecked
from labkit.metrics.objectives import BestThreshold, Goal, Objective, Options
from labkit.metrics.ranking import Tally, as_cases, tally
from labkit.metrics.validation import LARGEST_EXACT_FLOAT, Array, Value, require_between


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
    return as_sweep(tally(cases), score_type=cases.scores.dtype.type)


def as_sweep(steps: Tally, negatives: Value = None, score_type: Any = np.float64) -> Sweep:
    """Complete a tally. One that stops short of the lowest score must be told the negatives."""
    scores, tp, fp = steps
    negatives = fp[-1] if negatives is None else negatives
    thresholds = from_infinity(scores)
    thresholds.flags.writeable = False
    return Sweep(thresholds, unchecked(tp=tp, fp=fp, fn=tp[-1] - tp, tn=negatives - fp), score_type)


def from_infinity(descending: Array) -> Array:
    """Infinity, then the scores, in a type that holds each of them exactly."""
    dtype: Any = np.promote_types(descending.dtype, np.float64)
    if descending.dtype.kind in "iu" and len(descending):
        largest = max(int(descending[0]), -int(descending[-1]))
        dtype = object if largest > LARGEST_EXACT_FLOAT else dtype
    ascending = np.empty(len(descending) + 1, dtype)  # stored as searchsorted wants it
    ascending[:-1], ascending[-1] = descending[::-1], np.inf
    return ascending[::-1]
