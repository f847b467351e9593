"""Draw stratified resamples of scored cases, without sorting again.

A resample only changes how many cases hold each score. So we sort once, and draw those numbers.
"""

from collections.abc import Iterator

import numpy as np

from labkit.metrics.ranking import Tally
from labkit.metrics.validation import Array

ROWS_PER_GROUP = 16  # drawing one group's count takes about as long as drawing this many rows


def resamples(steps: Tally, seed: int) -> Iterator[Tally]:
    """Endless tallies over the same scores, each with as many positives and negatives as this."""
    rng = np.random.default_rng(seed)
    for tp, fp in zip(_redrawn(steps.tp, rng), _redrawn(steps.fp, rng), strict=True):
        yield Tally(steps.scores, tp, fp)


def coarsened(steps: Tally) -> Tally:
    """Merge each stretch of scores that no positive holds. AUC and average precision stay put."""
    rises = steps.tp[1:] > steps.tp[:-1]
    keep = np.ones(len(steps.tp), dtype=bool)
    keep[1:-1] = rises[:-1] | rises[1:]
    return steps.take(np.flatnonzero(keep))


def occupied(steps: Tally) -> Tally:
    """Leave out the scores that no case in this resample holds."""
    return steps.take(np.flatnonzero(np.diff(steps.tp + steps.fp, prepend=-1)))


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
