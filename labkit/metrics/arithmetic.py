"""Arithmetic that copes with 0/0, with overflow and with rounding."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.inputs.arrays import LARGEST_EXACT_FLOAT, Array, Value


def as_python(value: Value) -> Value:
    """A NumPy scalar as a Python number, so that it prints as 0.8, not np.float64(0.8)."""
    is_scalar = isinstance(value, np.ndarray | np.generic) and value.ndim == 0
    return value.item() if is_scalar else value


def ratio(top: Value, bottom: Value) -> Value:
    """top / bottom, for numbers or arrays. 0/0 gives NaN, with no error and no warning."""
    if not isinstance(bottom, np.ndarray):
        return as_python(top / bottom) if bottom else math.nan
    if bottom.dtype == object:  # Python's own integers, which can be divided exactly
        divide_exactly = np.frompyfunc(Fraction, 2, 1)
        return divide_exactly(top, bottom)
    with np.errstate(invalid="ignore", divide="ignore"):
        return top / bottom


def fits_in_float64(numbers: Array) -> bool:
    """Whether float64 can hold each of these numbers without rounding it."""
    if numbers.dtype.kind == "f":
        return numbers.itemsize <= 8
    furthest_from_zero = max(int(numbers.max()), -int(numbers.min()))
    return furthest_from_zero <= LARGEST_EXACT_FLOAT


def scaled_down(*values: Value, by: Value) -> list[Value]:
    """The values as floats, each divided by a power of two that is close to `by`.

    Dividing a float by a power of two changes only its exponent, so nothing is rounded.
    """
    _, exponent = np.frexp(np.asarray(by, dtype=float))
    return [np.ldexp(np.asarray(value, dtype=float), -exponent) for value in values]


def safe_to_multiply(running_sum: Array) -> Array:
    """Scale down huge or weighted counts, so that multiplying two of them cannot overflow."""
    largest = running_sum[-1]
    if running_sum.dtype.kind == "i" and largest < 2**31:
        return running_sum
    _, exponent = math.frexp(largest)
    return np.ldexp(running_sum, -exponent)  # divides by 2**exponent, which rounds nothing


def true_negatives(tp: Array, fp: Array, fn: Array) -> Array:
    """Each class's TN, which is all the cases minus that class's TP, FP and FN."""
    if tp.dtype.kind == "i":
        total = (tp + fn).sum()
        return total - tp - fp - fn

    # With float weights, subtracting from a large total could round a small TN away. TN is also
    # negatives - FP, and unflagged - FN. Use the one that starts from the smaller number.
    negatives = _sum_of_the_others(tp + fn)
    unflagged = _sum_of_the_others(tp + fp)
    tn = np.where(negatives < unflagged, negatives - fp, unflagged - fn)
    return np.maximum(tn, 0)


def quantiles(values: Array, shares: ArrayLike) -> Array:
    """The same as `np.quantile`. That function imports numpy.ma, which is too big for a phone."""
    ascending = np.sort(values)
    position = np.asarray(shares) * (len(values) - 1)  # usually between two of the values
    below = ascending[np.floor(position).astype(int)]
    above = ascending[np.ceil(position).astype(int)]
    fraction = position % 1
    is_nearer_below = fraction < 0.5
    if np.isinf(ascending[0]) or np.isinf(ascending[-1]):
        # We cannot go part of the way to infinity, so take the nearer value.
        return np.where(is_nearer_below, below, above)
    # Measure from the nearer value, which rounds just as NumPy does.
    gap = above - below
    return np.where(is_nearer_below, below + gap * fraction, above - gap * (1 - fraction))


def _sum_of_the_others(values: Array) -> Array:
    """For each value, the sum of all the other values."""
    others = values.sum() - values
    # For the largest value, that subtraction could lose most of the digits. Add up instead.
    largest = values.argmax()
    others[largest] = values[:largest].sum() + values[largest + 1 :].sum()
    return others
