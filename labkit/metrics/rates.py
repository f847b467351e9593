"""Formulas on precision and recall alone, for when you do not have the counts.

Each takes numbers or arrays. An undefined rate (NaN) gives an undefined result.
"""

import math

import numpy as np

from labkit.metrics.arithmetic import as_python, ratio
from labkit.metrics.counts import LARGEST_BETA, unchecked_counts
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.options import require_between

__all__ = ["arithmetic_mean", "crossing_beta", "fbeta", "geometric_mean", "harmonic_mean"]

Rates = tuple[float, float]  # precision, recall


def arithmetic_mean(a: Value, b: Value) -> Value:
    """The ordinary average."""
    return as_python((_as_floats("a", a) + _as_floats("b", b)) / 2)


def geometric_mean(a: Value, b: Value) -> Value:
    """The square root of the product."""
    return as_python(np.sqrt(_as_floats("a", a) * _as_floats("b", b)))


def harmonic_mean(a: Value, b: Value) -> Value:
    """The reciprocal of the average reciprocal, or 0 if either number is 0.

    >>> harmonic_mean(1, 9)
    1.8
    """
    a, b = _as_floats("a", a), _as_floats("b", b)
    return as_python(np.where(a + b == 0, 0, ratio(2 * a * b, a + b)))


def penalty(precision: Value, recall: Value) -> Value:
    """How far F1 is below the arithmetic mean of precision and recall."""
    gap = arithmetic_mean(precision, recall) - fbeta(precision, recall)
    return as_python(np.maximum(gap, 0))  # rounding could make it just negative


def fbeta(precision: Value, recall: Value, beta: Value = 1) -> Value:
    """F-beta. A beta of 0 gives precision, 1 gives F1, and infinity gives recall.

    >>> round(fbeta(0.62, 0.87, beta=2), 4)
    0.8051
    """
    require_between("beta", beta, 0)
    p, r = _rates(precision, recall)
    beta = np.asarray(beta, dtype=float)

    # Make up counts whose precision is p and whose recall is r, and use the formula of Counts.
    counts = unchecked_counts(tp=p * r, fp=r * (1 - p), fn=p * (1 - r), tn=0)
    result = np.where(p * r == 0, 0, counts.fbeta(beta))
    result = np.where(beta == 0, p, result)
    result = np.where(beta > LARGEST_BETA, r, result)
    return as_python(result)


def recall_needed(f1: Value, precision: Value) -> Value:
    """The recall that gives this F1 at this precision, or NaN if even a recall of 1 is too low."""
    f1 = _as_floats("f1", f1, highest=1)
    precision = _as_floats("precision", precision, highest=1)
    recall = ratio(f1 * precision, 2 * precision - f1)  # the formula for F1, solved for recall
    recall = np.where(f1 == 0, 0, np.minimum(recall, 1))
    highest_f1 = fbeta(precision, recall=1)
    is_possible = f1 <= highest_f1 * (1 + 1e-12)  # allows for rounding
    return as_python(np.where(is_possible, recall, np.nan))


def crossing_beta(first: Rates, second: Rates) -> float:
    """The beta at which two models have the same F-beta. Each model is (precision, recall).

    One model is ahead below that beta, and the other is ahead above it. The result is NaN if the
    lead never changes.
    """
    p1, r1 = _rates(*first)
    p2, r2 = _rates(*second)
    precision_lead = p1 - p2  # of the first model
    recall_lead = r2 - r1  # of the second model
    each_leads_in_one = precision_lead * recall_lead > 0
    if not each_leads_in_one or min(p1, r1, p2, r2) == 0:
        return math.nan
    return math.sqrt(precision_lead / recall_lead * (r1 / p1) * (r2 / p2))


def _rates(precision: Value, recall: Value) -> tuple[Array, Array]:
    return _as_floats("precision", precision, highest=1), _as_floats("recall", recall, highest=1)


def _as_floats(name: str, value: Value, highest: float = np.inf) -> Array:
    """Check that each number is from 0 to `highest`, or is NaN."""
    numbers = np.asarray(value)
    if numbers.dtype.kind == "f":
        outside = numbers[(numbers < 0) | (numbers > highest)]  # NaN is neither
        if outside.size:
            require_between(name, outside.item(0), 0, highest)  # raises the usual error
    else:
        require_between(name, value, 0, highest)
    return numbers.astype(float)
