"""Formulas on precision and recall alone, for when the counts are not to hand.

Each takes numbers or arrays. An undefined rate (NaN) gives an undefined result.
"""

import math

import numpy as np

from labkit.metrics.arithmetic import as_python, ratio
from labkit.metrics.counts import LARGEST_BETA, unchecked
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.options import require_between

__all__ = ["arithmetic_mean", "crossing_beta", "fbeta", "geometric_mean", "harmonic_mean"]

Rates = tuple[float, float]  # precision, recall


def arithmetic_mean(a: Value, b: Value) -> Value:
    """The ordinary average."""
    return as_python((_amounts("a", a) + _amounts("b", b)) / 2)


def geometric_mean(a: Value, b: Value) -> Value:
    """The square root of the product."""
    return as_python(np.sqrt(_amounts("a", a) * _amounts("b", b)))


def harmonic_mean(a: Value, b: Value) -> Value:
    """The reciprocal of the average reciprocal, or 0 if either number is 0.

    >>> harmonic_mean(1, 9)
    1.8
    """
    a, b = _amounts("a", a), _amounts("b", b)
    return as_python(np.where(a + b == 0, 0, ratio(2 * a * b, a + b)))


def penalty(precision: Value, recall: Value) -> Value:
    """How far F1 falls short of the arithmetic mean."""
    return as_python(np.maximum(arithmetic_mean(precision, recall) - fbeta(precision, recall), 0))


def fbeta(precision: Value, recall: Value, beta: Value = 1) -> Value:
    """F1 by default, precision at a beta of 0, and recall at infinity.

    >>> round(fbeta(0.62, 0.87, beta=2), 4)
    0.8051
    """
    require_between("beta", beta, 0)
    p, r = _rates(precision, recall)
    beta = np.asarray(beta, dtype=float)
    counts = unchecked(tp=p * r, fp=r * (1 - p), fn=p * (1 - r), tn=0)  # these give both rates
    return as_python(
        np.select([beta == 0, beta > LARGEST_BETA, p * r == 0], [p, r, 0], counts.fbeta(beta))
    )


def recall_needed(f1: Value, precision: Value) -> Value:
    """The recall that gives this F1 at this precision, or NaN if even a recall of 1 is too low."""
    f1, precision = _amounts("f1", f1, 1), _amounts("precision", precision, 1)
    recall = np.where(f1 == 0, 0, np.minimum(ratio(f1 * precision, 2 * precision - f1), 1))
    within_reach = f1 <= fbeta(precision, 1) * (1 + 1e-12)  # rounding must not lose a recall of 1
    return as_python(np.where(within_reach, recall, np.nan))


def crossing_beta(first: Rates, second: Rates) -> float:
    """The beta at which two (precision, recall) pairs swap rank, or NaN if they never do."""
    (p1, r1), (p2, r2) = _rates(*first), _rates(*second)
    each_leads_in_one = (p1 - p2) * (r2 - r1) > 0
    if not each_leads_in_one or min(p1, r1, p2, r2) == 0:
        return math.nan
    return math.sqrt((p1 - p2) / (r2 - r1) * (r1 / p1) * (r2 / p2))


def _rates(precision: Value, recall: Value) -> tuple[Array, Array]:
    return _amounts("precision", precision, 1), _amounts("recall", recall, 1)


def _amounts(name: str, value: Value, most: float = np.inf) -> Array:
    amounts = np.asarray(value)
    if amounts.dtype.kind != "f":
        require_between(name, value, 0, most)
    elif (outside := amounts[(amounts < 0) | (amounts > most)]).size:
        require_between(name, outside.item(0), 0, most)
    return amounts.astype(float)
