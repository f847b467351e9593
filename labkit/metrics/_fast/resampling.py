"""Draw bootstrap resamples without copying the cases or sorting them again.

A resample changes only how many cases have each score. So we sort once, and then draw those
numbers for each resample.
"""

from collections.abc import Iterator

import numpy as np

from labkit.metrics._fast.running_counts import RunningCounts
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases

# Rows that are alike can be drawn one by one, or we can draw how many of them a resample has.
# Drawing one such number takes about as long as drawing this many rows.
ROWS_PER_SCORE = 16


def resampled_sweeps(counts: Counts, seed: int) -> Iterator[RunningCounts]:
    """A sweep's Counts on one resample after another, at the same thresholds."""
    rng = np.random.default_rng(seed)
    tp_draws = _resampled_running_sums(counts.tp, rng)
    fp_draws = _resampled_running_sums(counts.fp, rng)
    while True:
        yield RunningCounts(next(tp_draws), next(fp_draws))


def resampled_counts(counts: Counts, n_resamples: int, seed: int) -> Counts:
    """The Counts at one threshold, with an entry for each resample. TP and FP are binomial."""
    rng = np.random.default_rng(seed)
    tp = rng.binomial(counts.positives, np.nan_to_num(counts.recall), n_resamples)
    fp = rng.binomial(counts.negatives, np.nan_to_num(counts.fpr), n_resamples)
    return Counts(tp=tp, fp=fp, fn=counts.positives - tp, tn=counts.negatives - fp)


def resampled_group_sweeps(
    counts: Counts, cases: Cases, groups: Array, seed: int
) -> Iterator[RunningCounts]:
    """Like `resampled_sweeps`, but each row counts as many times as its group is drawn."""
    order = cases.scores.argsort()[::-1]
    positive, sorted_groups = cases.positive[order], groups[order]
    groups_of_positives = sorted_groups[positive]
    groups_of_negatives = sorted_groups[~positive]
    for times_drawn in _times_each_group_is_drawn(groups, np.random.default_rng(seed)):
        tp = _sums_of_first(counts.tp, times_drawn.take(groups_of_positives))
        fp = _sums_of_first(counts.fp, times_drawn.take(groups_of_negatives))
        yield RunningCounts(tp, fp)


def resampled_kinds(
    kinds: Array, n_kinds: int, groups: Array | None, n_resamples: int, rng: "np.random.Generator"
) -> Array:
    """How many rows of each kind are drawn: a table of resamples (rows) by kinds (columns).

    `kinds` is a number for each row, such as its cell in the confusion matrix.
    """
    if groups is None:
        shares = np.bincount(kinds, minlength=n_kinds) / len(kinds)
        return rng.multinomial(len(kinds), shares, n_resamples)

    n_groups = int(groups.max()) + 1
    group_by_kind = np.bincount(groups * n_kinds + kinds, minlength=n_groups * n_kinds)
    group_by_kind = group_by_kind.reshape(n_groups, n_kinds)

    # Groups with the same counts have the same pattern. If the patterns are few, draw those.
    patterns, groups_per_pattern = np.unique(group_by_kind, axis=0, return_counts=True)
    if n_groups > ROWS_PER_SCORE * len(patterns):
        shares = groups_per_pattern / n_groups
        return np.array([rng.multinomial(n_groups, shares) @ patterns for _ in range(n_resamples)])

    kind_by_group = group_by_kind.T.copy()
    draws = _times_each_group_is_drawn(groups, rng)
    return np.array([kind_by_group @ next(draws) for _ in range(n_resamples)])


def points_beside_positives(counts: Counts) -> Array:
    """The first and last points of a sweep, and the points just before and after each rise in TP.

    AUC and average precision need no other points, in the data or in any resample of it.
    """
    rises = counts.tp[1:] > counts.tp[:-1]
    keep = np.ones(len(counts.tp), dtype=bool)
    keep[1:-1] = rises[:-1] | rises[1:]
    return np.flatnonzero(keep)


def _sums_of_first(lengths: Array, values: Array) -> Array:
    """`values[:length].sum()`, for each of the lengths. It overwrites `values`, to save memory."""
    running_sum = np.concatenate([[0], values.cumsum(out=values)])
    return running_sum.take(lengths)


def _times_each_group_is_drawn(groups: Array, rng: "np.random.Generator") -> Iterator[Array]:
    n_groups = int(groups.max()) + 1
    while True:
        drawn = rng.integers(n_groups, size=n_groups)
        yield np.bincount(drawn, minlength=n_groups)


def _resampled_running_sums(running_sum: Array, rng: "np.random.Generator") -> Iterator[Array]:
    """One class's running sum (TP or FP), on one resample of that class after another."""
    n_rows = int(running_sum[-1])
    # The sum rises once for each distinct score of this class, by the number of rows that have it.
    levels, level_at_threshold = np.unique(running_sum, return_inverse=True)
    rows_per_score = np.diff(levels)
    new_levels = np.zeros(len(levels), dtype=np.int64)
    for drawn in _rows_drawn_per_score(rows_per_score, n_rows, rng):
        drawn.cumsum(out=new_levels[1:])
        yield new_levels[level_at_threshold]


def _rows_drawn_per_score(
    rows_per_score: Array, n_rows: int, rng: "np.random.Generator"
) -> Iterator[Array]:
    """How many rows have each score, in one resample after another."""
    n_scores = len(rows_per_score)
    if n_rows > ROWS_PER_SCORE * n_scores:
        while True:
            yield rng.multinomial(n_rows, rows_per_score / n_rows)
    else:
        score_of_row = np.arange(n_scores).repeat(rows_per_score)
        while True:
            drawn_rows = rng.integers(n_rows, size=n_rows)
            yield np.bincount(score_of_row[drawn_rows], minlength=n_scores)
