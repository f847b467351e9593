"""The Counts of a sweep, stored as TP and FP alone. Most curves and areas need no more."""

from functools import cached_property

from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array


class RunningCounts(Counts):
    """Counts whose first entry has nobody flagged, and whose last has everybody flagged.

    So the last TP is the number of positives, and the last FP is the number of negatives.
    `positives` and `negatives` are arrays that hold just that one number. FN and TN are worked
    out when they are first used. `counts[:]` gives ordinary Counts.
    """

    def __init__(self, tp: Array, fp: Array) -> None:
        vars(self).update(tp=tp, fp=fp)  # Counts is frozen, so `self.tp = tp` is not allowed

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
