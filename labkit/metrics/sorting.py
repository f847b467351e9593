"""Sorting and searching: where nearly all the time of a score metric goes.

Sorting values is several times faster than finding the order of the rows (argsort). So we sort
each class's scores apart, and count by binary search.
"""

from collections.abc import Iterator

import numpy as np

from labkit.metrics.validation import Array

BLOCK = 4096  # keys searched at a time, so that the values they fall among stay in the cache


def sort_by_class(positive: Array, scores: Array) -> tuple[Array, Array]:
    """The positives' scores and the negatives' scores, each lowest first."""
    of_positives = scores.compress(positive)
    # Faster than picking out every negative: copy the first rows whole, then overwrite the
    # positives among them with the negatives from the remaining rows.
    n = len(scores) - len(of_positives)
    of_negatives = scores[:n].copy()
    of_negatives[np.flatnonzero(positive[:n])] = scores[n:].compress(~positive[n:])
    return _sort_in_place(of_positives), _sort_in_place(of_negatives)


def runs(ascending: Array) -> tuple[Array, Array]:
    """The distinct values, lowest first, and the running count of rows from the highest down."""
    is_edge = np.ones(len(ascending) + 1, dtype=bool)
    np.not_equal(ascending[1:], ascending[:-1], out=is_edge[1:-1])
    if is_edge.all():
        return ascending, np.arange(len(is_edge))
    edges = np.flatnonzero(is_edge)
    return ascending[edges[:-1]], len(ascending) - edges[::-1]


def count_below(values: Array, keys: Array) -> Array:
    """How many values are below each key. Both are sorted."""
    return np.concatenate(
        [under + near.searchsorted(k) for k, under, near in _blocks(values, keys)]
    )


def pairs_below(values: Array, keys: Array) -> float:
    """How many (value, key) pairs have the value below the key, a tie counting one half."""
    below = tied = 0
    for block, under, near in _blocks(values, keys):
        below += under * len(block)
        if len(near):
            first = near.searchsorted(block)
            ties = np.flatnonzero(near.take(first, mode="clip") == block)
            below += int(first.sum())
            tied += int((near.searchsorted(block[ties], "right") - first[ties]).sum())
    return below + tied / 2


def _blocks(values: Array, keys: Array) -> Iterator[tuple[Array, int, Array]]:
    """Each block of keys, the number of values under it, and the values within its range."""
    for start in range(0, len(keys), BLOCK):
        block = keys[start : start + BLOCK]
        low, high = values.searchsorted(block[0]), values.searchsorted(block[-1], "right")
        yield block, int(low), values[low:high]


def _sort_in_place(scores: Array) -> Array:
    if scores.itemsize < 4:  # most processors have a vectorised sort for wider types only
        scores = scores.astype(np.float32 if scores.dtype.kind == "f" else np.int32)
    scores.sort()
    return scores
