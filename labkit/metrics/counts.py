"""The four cells of a binary confusion matrix, and every metric that is a formula on them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, ratio, scaled_down
from labkit.metrics.confusion import Tally, tally
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.inputs.classes import Label, positive_class
from labkit.metrics.inputs.options import require_between
from labkit.metrics.undefined import why_undefined

CELLS = ("tp", "fp", "fn", "tn")
LARGEST_BETA = 1e100  # so that its square does not overflow


@dataclass(frozen=True, kw_only=True)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    Each of the four cells is one number. Or each is an array, with an entry for every threshold
    or class, and then the metrics are arrays too.

    A metric that would be 0/0 is NaN, and `why_undefined` says why.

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
            cells = _broadcast(cells)
        for name, cell in zip(CELLS, cells, strict=True):
            vars(self)[name] = cell  # Counts is frozen, so `self.tp = ...` is not allowed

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
        tp = positives * np.asarray(tpr)
        fp = negatives * np.asarray(fpr)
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
    def share_flagged(self) -> Value:
        """The share of cases that are flagged."""
        return ratio(self.flagged, self.total)

    @property
    def accuracy(self) -> Value:
        """The share of cases that are predicted correctly."""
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
        """The share of negatives that are not flagged: the true negative rate."""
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
        """Like F1, but one miss counts as much as beta**2 false alarms.

        A beta of 0 gives precision, 1 gives F1, and infinity gives recall.
        """
        require_between("beta", beta, 0)
        if np.ndim(beta) == 0 and float(beta) == math.inf:
            return self.recall
        if not isinstance(beta, Fraction):  # a Fraction stays as it is, for an exact result
            beta = as_python(np.minimum(np.asarray(beta, float), LARGEST_BETA))
        weighted_tp = (1 + beta**2) / 2 * self.tp
        weighted_fn = beta**2 * self.fn
        return ratio(2 * weighted_tp, 2 * weighted_tp + self.fp + weighted_fn)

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
        """The correlation of truth and prediction, from -1 to 1."""
        # The four cells are scaled down first, so that their products cannot overflow.
        top, rows, columns = mcc_terms(*scaled_cells(self, self.total))
        return mcc_from_terms(top, rows, columns)

    @property
    def kappa(self) -> Value:
        """Cohen's kappa: (accuracy - chance accuracy) / (1 - chance accuracy)."""
        gained, possible = kappa_terms(*scaled_cells(self, self.total))
        return ratio(gained, possible)

    @property
    def youden(self) -> Value:
        """Youden's J: the ROC point's height above the diagonal."""
        return self.recall - self.fpr

    @property
    def distance(self) -> Value:
        """How far the ROC point is from the perfect corner, (0, 1)."""
        miss_rate = ratio(self.fn, self.positives)
        return (self.fpr**2 + miss_rate**2) ** 0.5

    def cost(self, cost_fp: Value = 1, cost_fn: Value = 1) -> Value:
        """The total cost of the false alarms and the misses."""
        cost_fp = as_amount(cost_fp, "cost_fp")
        cost_fn = as_amount(cost_fn, "cost_fn")
        if isinstance(self.fp, np.ndarray) and self.fp.dtype == np.int64:
            # Work in floats, because a product of two large int64 values overflows.
            cost_fp, cost_fn = cost_fp * 1.0, cost_fn * 1.0
        return cost_fp * self.fp + cost_fn * self.fn

    @property
    def matrix(self) -> Array:
        """Rows are truth and columns are predictions, negatives first."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    def at_prevalence(self, prevalence: Value) -> "Counts":
        """The counts to expect among as many cases, if this share of them were positive.

        Recall and FPR stay the same. Precision, accuracy, F1 and cost change. If a class has no
        cases, its rate is unknown, and its two cells are NaN.

        >>> Counts(tp=40, fp=5, fn=10, tn=45).at_prevalence(0.1)
        Counts(tp=8.0, fp=9.0, fn=2.0, tn=81.0)
        """
        require_between("prevalence", prevalence, 0, 1)
        positives = self.total * np.asarray(prevalence, dtype=float)
        negatives = self.total - positives
        return unchecked_counts(
            tp=as_python(positives * self.recall),
            fp=as_python(negatives * self.fpr),
            fn=as_python(positives * ratio(self.fn, self.positives)),
            tn=as_python(negatives * self.specificity),
        )

    def swapped(self) -> "Counts":
        """The same outcomes with the other class called positive."""
        return unchecked_counts(tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)

    def why_undefined(self, metric_name: str) -> str | None:
        """A reason such as "nobody was flagged", or None if the metric is defined."""
        if np.ndim(self.tp):
            raise ValueError("These counts are arrays. Ask about one entry: counts[i].")
        return why_undefined(metric_name, self.tp, self.fp, self.fn, self.tn)

    def __getitem__(self, index: Any) -> "Counts":
        if not isinstance(self.tp, np.ndarray):
            raise TypeError("These counts are single numbers, so they cannot be indexed.")
        return unchecked_counts(
            tp=as_python(self.tp[index]),
            fp=as_python(self.fp[index]),
            fn=as_python(self.fn[index]),
            tn=as_python(self.tn[index]),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and np.array_equal(self.matrix, other.matrix)


def mcc_terms(tp: Value, fp: Value, fn: Value, tn: Value) -> tuple[Value, Value, Value]:
    """The three parts of MCC, which is top / sqrt(rows * columns)."""
    top = tp * tn - fp * fn
    rows = (tp + fn) * (tn + fp)  # the two row totals: positives times negatives
    columns = (tp + fp) * (tn + fn)  # the two column totals: flagged times not flagged
    return top, rows, columns


def mcc_from_terms(top: Value, rows: Value, columns: Value) -> Value:
    """MCC from its three parts. By convention, it is 0 if a row or a column is empty."""
    bottom = np.sqrt(rows * columns)
    mcc = np.where(bottom > 0, ratio(top, bottom), 0.0)
    return as_python(mcc.clip(-1, 1))  # rounding could take it just outside this range


def kappa_terms(tp: Value, fp: Value, fn: Value, tn: Value) -> tuple[Value, Value]:
    """The top and the bottom of kappa's fraction, each multiplied by the total squared."""
    gained = 2 * (tp * tn - fp * fn)  # accuracy - chance accuracy
    possible = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)  # 1 - chance accuracy
    return gained, possible


def scaled_cells(counts: Counts, total: Value) -> list[Value]:
    """TP, FP, FN and TN, all divided by one number close to `total`. Their ratios stay the same."""
    return scaled_down(counts.tp, counts.fp, counts.fn, counts.tn, by=total)


def unchecked_counts(*, tp: Value, fp: Value, fn: Value, tn: Value) -> Counts:
    """Make Counts without checking or copying the cells. It is for cells that we counted here."""
    counts = object.__new__(Counts)  # skips __post_init__
    vars(counts).update(tp=tp, fp=fp, fn=fn, tn=tn)
    for cell in (tp, fp, fn, tn):
        if isinstance(cell, np.ndarray):
            cell.flags.writeable = False
    return counts


def binary_counts(cells: Tally, pos_label: Label) -> Counts:
    """Read TP, FP, FN and TN from a confusion matrix of two classes, or of only one."""
    positive = positive_class(cells.classes, pos_label)
    matrix = cells.matrix()
    if len(cells.classes) == 1:
        matrix = np.pad(matrix, (0, 1))  # add an empty row and column for the other class
    if cells.classes[0] == positive:
        (tp, fn), (fp, tn) = matrix.tolist()
    else:
        (tn, fp), (fn, tp) = matrix.tolist()
    return unchecked_counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _broadcast(cells: list[Value]) -> list[Array]:
    """Give all four cells the same shape. A single number is repeated to fill it."""
    try:
        shape = np.broadcast_shapes(*map(np.shape, cells))
    except ValueError:
        shapes = ", ".join(str(np.shape(cell)) for cell in cells)
        raise ValueError(f"tp, fp, fn and tn must have the same shape; got {shapes}.") from None
    return [np.broadcast_to(cell, shape) for cell in cells]  # read-only, like Counts itself
