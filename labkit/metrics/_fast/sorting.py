"""A quicker sort for `sweeps.sort_by_score`. Sorting takes most of the time of a score metric.

NumPy sorts values (`sort`) several times faster than it finds their order (`argsort`). But each
label must stay with its score. So we put the two together in one whole number, called a key:

    a float's bits    sign, exponent, fraction
    a key's bits      exponent, fraction, label

A score that is further from zero has a larger key. The key has no room for the sign, so the
negative scores are sorted separately.
"""

import numpy as np

from labkit.metrics.arithmetic import fits_in_float64
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases
from labkit.metrics.ranking import Ranking, boundaries

MANY_ROWS = 1_500  # with fewer rows, the plain sort is quicker


def can_sort_as_bits(cases: Cases) -> bool:
    if cases.weights is not None:  # a key has no room for a weight
        return False
    return len(cases.scores) >= MANY_ROWS and fits_in_float64(cases.scores)


def sort_as_bits(cases: Cases) -> tuple[Ranking, Array]:
    """The ranking, and the scores from the highest down."""
    float_type = np.promote_types(cases.scores.dtype, np.float32)
    keys, n_below_zero = _sorted_keys(cases.scores.astype(float_type, copy=False), cases.positive)

    # Take the keys apart again. `&=` and `>>=` change an array in place, which saves memory.
    labels = keys[::-1].astype(np.uint8)
    labels &= 1
    keys >>= 1
    ascending = keys.view(float_type)
    ascending[:n_below_zero] *= -1

    may_stop = boundaries(ascending)[::-1].copy()  # quicker than comparing in descending order
    return Ranking(labels.view(bool), may_stop), ascending[::-1]


def _sorted_keys(scores: Array, positive: Array) -> tuple[Array, int]:
    """The keys from the lowest score up, and how many of the scores are below zero."""
    bits: Array = scores.view(np.uint64 if scores.itemsize == 8 else np.uint32)
    keys = bits + bits  # shifts the sign out, like `bits << 1` but quicker
    keys |= positive.view(np.uint8)  # the label goes in the lowest bit, which is then free

    is_below_zero = scores < 0
    n_below_zero = int(np.count_nonzero(is_below_zero))
    if n_below_zero:
        # These go first and in reverse, because the lowest of them has the largest key.
        below_zero = np.sort(keys.compress(is_below_zero))[::-1]
        keys = np.concatenate([below_zero, keys.compress(~is_below_zero)])
    keys[n_below_zero:].sort()
    return keys, n_below_zero
