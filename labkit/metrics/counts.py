"""The four cells of a binary confusion matrix, and every metric that is a formula on them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, ratio, shrunk
from labkit.metrics.confusion import Tally, tally
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.inputs.classes import Label, positive_class
from labkit.metrics.inputs.options import require_between
from labkit.metrics.undefined import reason

CELLS = ("tp", "fp", "fn", "tn")
LARGEST_BETA = 1e100  # so that its square does not overflow


@dataclass(frozen=True, kw_only=True)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    Each cell is one number, or an array with an entry for each threshold or class; the metrics
    then come as arrays too. A metric that would be 0/0 is NaN, and `why_undefined` says why.

    >>> Counts(tp=8, fp=48, fn=2, tn=942).recall
    0.8
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value

    def __post_init__(self) -> None:
        cells = [as_amount(getattr(self, name), name) for name in CELLS]
        if any(isinstance(cell, np.ndarray) for cell in cells):
            cells = _of_one_shape(cells)
        vars(self).update(zip(CELLS, cells, strict=True))

    @staticmethod
    def from_labels(
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        pos_label: Label = None,
        sample_weight: ArrayLike | None = None,
    ) -> "Counts":
        """Count binary labels. Name the `pos_label` unless they are booleans, 0/1 or -1/1."""
        return binary_counts(tally(y_true, y_pred, sample_weight), pos_label)

    @staticmethod
    def from_rates(*, tpr: Value, fpr: Value, prevalence: Value, total: Value = 1) -> "Counts":
        """The counts to expect from a ROC point, among `total` cases at this prevalence."""
        for name, rate in {"tpr": tpr, "fpr": fpr, "prevalence": prevalence}.items():
            require_between(name, rate, 0, 1)
        require_between("total", total, 0)
        positives = np.multiply(total, prevalence)
        negatives = total - positives
        tp, fp = positives * np.asarray(tpr), negatives * np.asarray(fpr)
        return Counts(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)

    @property
    def total(self) -> Value:
        return self.positives + self.negatives

    @property
    def positives(self) -> Value:
        return self.tp + self.fn

    @property
    def negatives(self) -> Value:
        return self.fp + self.tn

    @property
    def flagged(self) -> Value:
        return self.tp + self.fp

    @property
    def prevalence(self) -> Value:
        """The share of cases that are positive."""
        return ratio(self.positives, self.total)

    @property
    def accuracy(self) -> Value:
        """The share of cases judged rightly."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Value:
        """The share of flagged cases that are positive."""
        return ratio(self.tp, self.flagged)

    @property
    def recall(self) -> Value:
        """The share of positives that are flagged: sensitivity, or the true positive rate."""
        return ratio(self.tp, self.positives)

    @property
    def specificity(self) -> Value:
        """The share of negatives that are left alone."""
        return ratio(self.tn, self.negatives)

    @property
    def fpr(self) -> Value:
        """The share of negatives that are flagged: the false positive rate."""
        return ratio(self.fp, self.negatives)

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: Value) -> Value:
        """F1 with a miss weighing beta squared false alarms: precision at 0, recall at infinity."""
        require_between("beta", beta, 0)
        if np.ndim(beta) == 0 and float(beta) == math.inf:
            return self.recall
        if not isinstance(beta, Fraction):
            beta = as_python(np.minimum(np.asarray(beta, float), LARGEST_BETA))
        miss = beta**2
        catch = (1 + miss) / 2  # the mean of the two errors' weights
        return unchecked(tp=catch * self.tp, fp=self.fp, fn=miss * self.fn, tn=self.tn).f1

    @property
    def jaccard(self) -> Value:
        """Of the cases that are positive or flagged, the share that are both."""
        return ratio(self.tp, self.tp + self.fp + self.fn)

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of recall and specificity."""
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Value:
        """The correlation of truth and prediction; 0 by convention if either never varies."""
        top, rows, columns = mcc_terms(*scaled_cells(self))
        return correlation(top, rows, columns)

    @property
    def kappa(self) -> Value:
        """Cohen's kappa: how far accuracy has come from chance towards perfection."""
        gained, possible = kappa_terms(*scaled_cells(self))
        return ratio(gained, possible)

    @property
    def youden(self) -> Value:
        """Youden's J: the ROC point's height above the diagonal."""
        return self.recall - self.fpr

    @property
    def distance(self) -> Value:
        """How far the ROC point is from the perfect corner, (0, 1)."""
        return (self.fpr**2 + ratio(self.fn, self.positives) ** 2) ** 0.5

    def cost(self, cost_fp: Value = 1, cost_fn: Value = 1) -> Value:
        """The total cost of the false alarms and the misses."""
        cost_fp, cost_fn = as_amount(cost_fp, "cost_fp"), as_amount(cost_fn, "cost_fn")
        if isinstance(self.fp, np.ndarray) and self.fp.dtype == np.int64:
            cost_fp, cost_fn = cost_fp * 1.0, cost_fn * 1.0  # int64 products could wrap
        return cost_fp * self.fp + cost_fn * self.fn

    @property
    def matrix(self) -> Array:
        """Rows are truth and columns are predictions, negatives first."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    def swapped(self) -> "Counts":
        """The same outcomes with the other class called positive."""
        return unchecked(tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)

    def why_undefined(self, metric_name: str) -> str | None:
        """A clause such as "nobody was flagged", or None if the metric is defined."""
        if np.ndim(self.tp):
            raise ValueError("These counts are arrays. Ask about one entry: counts[i].")
        return reason(metric_name, self.tp, self.fp, self.fn, self.tn)

    def __getitem__(self, index: Any) -> "Counts":
        if not isinstance(self.tp, np.ndarray):
            raise TypeError("These counts are single numbers, so they cannot be indexed.")
        return unchecked(**{name: as_python(getattr(self, name)[index]) for name in CELLS})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and np.array_equal(self.matrix, other.matrix)


def mcc_terms(tp: Value, fp: Value, fn: Value, tn: Value) -> tuple[Value, Value, Value]:
    """The top of MCC's fraction, and the totals under it."""
    top = tp * tn - fp * fn
    rows = (tp + fn) * (tn + fp)
    columns = (tp + fp) * (tn + fn)
    return top, rows, columns


def correlation(top: Value, rows: Value, columns: Value) -> Value:
    """MCC from its terms, or 0 if a row or column is empty."""
    bottom = np.sqrt(rows * columns)
    mcc = top / np.where(bottom > 0, bottom, np.inf)
    return as_python(mcc.clip(-1, 1))  # in case of rounding


def kappa_terms(tp: Value, fp: Value, fn: Value, tn: Value) -> tuple[Value, Value]:
    """Accuracy minus chance, and 1 minus chance, each times the total squared."""
    return 2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)


def scaled_cells(counts: Counts, total: Value = None) -> list[Value]:
    """TP, FP, FN and TN on a scale where their products cannot overflow. No ratio changes."""
    total = counts.total if total is None else total
    return shrunk(counts.tp, counts.fp, counts.fn, counts.tn, by=total)


def unchecked(**cells: Value) -> Counts:
    """Counts from cells that this package has just counted, with no checking or copying."""
    counts = object.__new__(Counts)
    vars(counts).update(cells)
    for cell in cells.values():
        if isinstance(cell, np.ndarray):
            cell.flags.writeable = False
    return counts


def binary_counts(cells: Tally, pos_label: Label) -> Counts:
    """All four cells, even if only one class was seen."""
    positive, matrix = positive_class(cells.classes, pos_label), cells.matrix()
    if len(cells.classes) == 1:
        matrix = np.pad(matrix, (0, 1))
    if cells.classes[0] == positive:
        matrix = matrix[::-1, ::-1]
    (tn, fp), (fn, tp) = matrix.tolist()
    return unchecked(tp=tp, fp=fp, fn=fn, tn=tn)


def _of_one_shape(cells: list[Value]) -> list[Array]:
    try:
        shape = np.broadcast_shapes(*map(np.shape, cells))
    except ValueError:
        shapes = ", ".join(str(np.shape(cell)) for cell in cells)
        raise ValueError(f"tp, fp, fn and tn must have the same shape; got {shapes}.") from None
    return [np.broadcast_to(cell, shape) for cell in cells]  # read-only, like Counts itself
