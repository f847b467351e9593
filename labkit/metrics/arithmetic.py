"""Arithmetic that treats one number and an array of numbers alike."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.validation import Array, Value


def plain(value: Value) -> Value:
    """A NumPy scalar as a Python number, so that it prints as 0.8, not np.float64(0.8)."""
    is_scalar = isinstance(value, np.ndarray | np.generic) and value.ndim == 0
    return value.item() if is_scalar else value


def ratio(top: Value, bottom: Value) -> Value:
    """top / bottom, where 0/0 is quietly NaN. Object arrays give exact fractions."""
    if not isinstance(bottom, np.ndarray):
        return plain(top / bottom) if bottom else math.nan
    if bottom.dtype == object:
        return np.frompyfunc(Fraction, 2, 1)(top, bottom)
    with np.errstate(invalid="ignore", divide="ignore"):
        return top / bottom


def shrunk(*values: Value, by: Value) -> list[Value]:
    """Floats divided by a power of two near `by`: no digit is lost, and no product overflows."""
    _, exponent = np.frexp(np.asarray(by, dtype=float))
    return [np.ldexp(np.asarray(value, dtype=float), -exponent) for value in values]


def correlation(covariance: Value, variance_a: Value, variance_b: Value) -> Value:
    """Pearson's r, taken to be 0 when either side never varies."""
    spread = np.sqrt(variance_a * variance_b)
    return plain(np.clip(covariance / np.where(spread > 0, spread, np.inf), -1, 1))


def quantiles(values: Array, shares: ArrayLike) -> Array:
    """`np.quantile`, to the last bit, without loading numpy.ma: a phone has no MiB to spare."""
    ranked, place = np.sort(values), np.asarray(shares) * (len(values) - 1)
    below, above = ranked[np.floor(place).astype(int)], ranked[np.ceil(place).astype(int)]
    part = place % 1
    if np.isinf(ranked[[0, -1]]).any():  # nothing lies part of the way to infinity
        return np.where(part < 0.5, below, above)
    gap = above - below
    return np.where(part < 0.5, below + gap * part, above - gap * (1 - part))
