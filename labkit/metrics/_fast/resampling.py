"""Draw stratified resamples of scored cases, without sorting again.

A resample only changes how many cases hold each score. So we sort once, and draw those numbers.
"""

from collections.abc import Iterator

import numpy as np

from labkit.metrics._fast.ranking import RunningCounts
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array

ROWS_PER_GROUP = 16  # drawing one group's count takes about as long as drawing this many rows


def resampled_sweeps(counts: Counts, seed: int) -> Iterator[RunningCounts]:
    """A sweep's Counts on one resample after another, at the same thresholds."""
    rng = np.random.default_rng(seed)
    return map(RunningCounts, _redrawn(counts.tp, rng), _redrawn(counts.fp, rng))


def resampled_counts(counts: Counts, n: int, seed: int) -> Counts:
    """The Counts at one threshold on `n` resamples. Each is just two binomial draws."""
    rng = np.random.default_rng(seed)
    tp = rng.binomial(counts.positives, np.nan_to_num(counts.recall), n)
    fp = rng.binomial(counts.negatives, np.nan_to_num(counts.fpr), n)
    return Counts(tp=tp, fp=fp, fn=counts.positives - tp, tn=counts.negatives - fp)


def beside_positives(counts: Counts) -> Array:
    """The points of a sweep that AUC and average precision need, in any resample of it."""
    rises = counts.tp[1:] > counts.tp[:-1]
    keep = np.ones(len(counts.tp), dtype=bool)
    keep[1:-1] = rises[:-1] | rises[1:]
    return np.flatnonzero(keep)


def _redrawn(running_total: Array, rng: "np.random.Generator") -> Iterator[Array]:
    """One class's running total, again and again, drawing its cases with replacement."""
    size = int(running_total[-1])
    edges, group_at = np.unique(running_total, return_inverse=True)
    group_sizes = np.diff(edges)
    by_group = size > ROWS_PER_GROUP * len(group_sizes)
    of_row = np.arange(len(group_sizes)).repeat(0 if by_group else group_sizes)
    totals = np.zeros(len(edges), dtype=np.int64)
    while True:
        if by_group:
            drawn = rng.multinomial(size, group_sizes / size)
        else:
            drawn = np.bincount(of_row[rng.integers(size, size=size)], minlength=len(group_sizes))
        drawn.cumsum(out=totals[1:])
        yield totals[group_at]
