"""Arithmetic that is safe at the edges, and treats one number and an array of them alike."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.inputs.arrays import Array, Value


def as_python(value: Value) -> Value:
    """A NumPy scalar as a Python number, so that it prints as 0.8, not np.float64(0.8)."""
    is_scalar = isinstance(value, np.ndarray | np.generic) and value.ndim == 0
    return value.item() if is_scalar else value


def ratio(top: Value, bottom: Value) -> Value:
    """top / bottom, where 0/0 is quietly NaN. Object arrays give exact fractions."""
    if not isinstance(bottom, np.ndarray):
        return as_python(top / bottom) if bottom else math.nan
    if bottom.dtype == object:
        return np.frompyfunc(Fraction, 2, 1)(top, bottom)
    with np.errstate(invalid="ignore", divide="ignore"):
        return top / bottom


def shrunk(*values: Value, by: Value) -> list[Value]:
    """Floats divided by a power of two near `by`: no digit is lost, and no product overflows."""
    _, exponent = np.frexp(np.asarray(by, dtype=float))
    return [np.ldexp(np.asarray(value, dtype=float), -exponent) for value in values]


def safe_to_multiply(running_total: Array) -> Array:
    """Ordinary counts as they are, and huge or weighted ones scaled so that no product overflows."""
    if running_total.dtype.kind == "i" and running_total[-1] < 2**31:
        return running_total
    return np.ldexp(running_total, -math.frexp(running_total[-1])[1])


def true_negatives(tp: Array, fp: Array, fn: Array) -> Array:
    """Each class's TN: all the cases, less its other three cells."""
    if tp.dtype.kind == "i":
        return (tp + fn).sum() - tp - fp - fn
    # Subtracting from a large total would round a small TN away, so start from the smaller of the
    # two totals that hold it.
    negatives, cleared = _sum_of_the_others(tp + fn), _sum_of_the_others(tp + fp)
    return np.maximum(np.where(negatives < cleared, negatives - fp, cleared - fn), 0)


def quantiles(values: Array, shares: ArrayLike) -> Array:
    """`np.quantile`, to the last bit, without loading numpy.ma: a phone has no MiB to spare."""
    ranked, place = np.sort(values), np.asarray(shares) * (len(values) - 1)
    below, above = ranked[np.floor(place).astype(int)], ranked[np.ceil(place).astype(int)]
    part = place % 1
    if np.isinf(ranked[[0, -1]]).any():  # nothing lies part of the way to infinity
        return np.where(part < 0.5, below, above)
    gap = above - below
    return np.where(part < 0.5, below + gap * part, above - gap * (1 - part))


def _sum_of_the_others(values: Array) -> Array:
    others, largest = values.sum() - values, values.argmax()
    others[largest] = values[:largest].sum() + values[largest + 1 :].sum()
    return others
