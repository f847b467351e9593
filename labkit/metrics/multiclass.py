"""Formulas on a C x C confusion matrix, whose rows are truth and columns are predictions."""

import math

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import correlation, plain, ratio, shrunk
from labkit.metrics.counts import CELLS, Counts, unchecked
from labkit.metrics.validation import Array, as_amount, as_array, require_choice


def one_vs_rest(matrix: ArrayLike) -> Counts:
    """Counts with an entry for each class, taking that class as positive and the rest as negative.

    >>> one_vs_rest([[25, 3, 2], [5, 42, 3], [4, 2, 14]])[0]
    Counts(tp=25, fp=9, fn=5, tn=61)
    """
    cells = _as_square(matrix)
    tp = cells.diagonal().copy()
    elsewhere = cells.sum(axis=1, keepdims=True) - cells  # [i, j]: in class i, not predicted j
    np.fill_diagonal(elsewhere, 0)
    np.fill_diagonal(cells, 0)
    return unchecked(tp=tp, fp=cells.sum(axis=0), fn=cells.sum(axis=1), tn=elsewhere.sum(axis=0))


def pooled(counts: Counts) -> Counts:
    """Every entry added up. A metric of this is the micro average."""
    return unchecked(**{name: plain(getattr(counts, name).sum()) for name in CELLS})


def mean_of_defined(values: Array, weights: Array | None = None) -> float:
    """The macro average or, given each class's size, the weighted one. NaN is left out."""
    defined = ~np.isnan(values)
    if not defined.any():
        return math.nan
    if weights is None or not weights[defined].any():
        return float(values[defined].mean())
    return float(np.average(values[defined], weights=weights[defined]))


def averaged(matrix: ArrayLike, metric: str, average: str, *, zero_division: float = 0) -> float:
    """The "macro", "weighted" or "micro" average of a metric of Counts, such as "f1".

    A class whose value is undefined counts as `zero_division`; NaN leaves that class out.
    """
    require_choice("average", average, ("macro", "weighted", "micro"))
    counts = one_vs_rest(matrix)
    values = np.atleast_1d(getattr(pooled(counts) if average == "micro" else counts, metric))
    values = np.where(np.isnan(values), zero_division, values)
    return mean_of_defined(values, counts.positives if average == "weighted" else None)


def multiclass_mcc(matrix: ArrayLike) -> float:
    """The binary formula, with each of its three terms summed over the classes."""
    counts = one_vs_rest(matrix)
    tp, fp, fn, tn = shrunk(counts.tp, counts.fp, counts.fn, counts.tn, by=counts.total[0])
    return correlation(tp @ tn - fp @ fn, (tp + fn) @ (fp + tn), (tp + fp) @ (fn + tn))


def normalized(matrix: ArrayLike, over: str = "true") -> Array:
    """Shares of each row ("true"), column ("pred") or the whole ("all"). An empty one stays 0."""
    axes = {"true": 1, "pred": 0, "all": None}
    require_choice("normalize", over, tuple(axes))
    cells = _as_square(matrix)
    return np.nan_to_num(ratio(cells, cells.sum(axis=axes[over], keepdims=True)))


def _as_square(matrix: ArrayLike) -> Array:
    """A checked copy, ours to change."""
    cells = as_array(matrix, "matrix")
    if cells.shape != (len(cells), len(cells)):
        raise ValueError(f"A confusion matrix must be square, but the shape is {cells.shape}.")
    return as_amount(cells, "Each cell of the matrix")
