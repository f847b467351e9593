"""Student's t distribution. It replaces the normal one when a spread comes from few cases.

The area of its tail has no simple formula, so we add it up from thin strips.
"""

import math
from functools import lru_cache

import numpy as np

from labkit.metrics.inputs.arrays import Array

STRIPS = 4_000
LOWEST_LOG_HEIGHT = -60  # the strips end where the curve has fallen to e ** -60 of its peak


def t_quantile(tail: float, degrees_of_freedom: float) -> float:
    """The value of t that has this probability above it.

    >>> round(t_quantile(0.025, 9), 3)
    2.262
    """
    edges, log_tails = _tail_areas(degrees_of_freedom)
    position = np.interp(-math.log(tail), -log_tails, edges)  # np.interp needs rising values
    return math.sqrt(degrees_of_freedom) * math.sinh(position)


def t_tail(t: float, degrees_of_freedom: float) -> float:
    """The probability of a value above `t`, which must be 0 or more."""
    edges, log_tails = _tail_areas(degrees_of_freedom)
    position = math.asinh(t / math.sqrt(degrees_of_freedom))
    return math.exp(np.interp(position, edges, log_tails, right=-math.inf))


@lru_cache(maxsize=4)
def _tail_areas(degrees_of_freedom: float) -> tuple[Array, Array]:
    """The left edge of each strip, and the logarithm of the probability beyond that edge.

    The tail of t is very long. So the strips are laid along u, where t = sqrt(degrees) * sinh(u).
    Along u, the curve's height is cosh(u) ** -degrees, which falls quickly.
    """
    last_edge = math.acosh(math.exp(-LOWEST_LOG_HEIGHT / degrees_of_freedom))
    edges = np.linspace(0, last_edge, STRIPS + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    heights = np.cosh(middles) ** -degrees_of_freedom
    areas_beyond = heights[::-1].cumsum()[::-1]
    tails = areas_beyond / areas_beyond[0] / 2  # half of all the probability lies above 0
    return edges[:-1], np.log(tails)
