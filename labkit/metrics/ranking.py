"""The cases after sorting, and the places where a sweep may stop to count them.

A *stop* is the number of cases that are flagged at some threshold. With the sorted scores
0.9, 0.6, 0.6 and 0.4, the stops are 0, 1, 3 and 4. There is no stop at 2, because no threshold
can separate two equal scores.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from labkit.metrics.inputs.arrays import Array


class Ranking(NamedTuple):
    """The cases in order, from the highest score down."""

    positive: Array  # whether each case is positive
    may_stop: Array  # entry k: can a threshold flag the top k cases, and no others?
    weights: Array | None = None  # left unsorted, to save memory
    order: Array | None = None  # weights[order] are the sorted weights


ChooseStops: TypeAlias = Callable[[Ranking], Array]


def every_score(ranking: Ranking) -> Array:
    """All the stops: one where nobody is flagged, and one after each distinct score."""
    return ranking.may_stop.nonzero()[0]


def boundaries(values: Array) -> Array:
    """True before the first value, between two neighbours that differ, and after the last value.

    >>> boundaries(np.array([0.9, 0.6, 0.6, 0.4])).tolist()
    [True, True, False, True, True]
    """
    is_boundary = np.empty(len(values) + 1, dtype=bool)
    is_boundary[0] = True
    np.not_equal(values[1:], values[:-1], out=is_boundary[1:-1])
    is_boundary[-1] = True
    return is_boundary
