"""More than two classes: set each against the rest, and average."""

import math
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, true_negatives
from labkit.metrics.confusion import Tally, as_square, tally
from labkit.metrics.counts import (
    CELLS,
    Counts,
    binary_counts,
    correlation,
    mcc_terms,
    scaled_cells,
    unchecked,
)
from labkit.metrics.inputs.arrays import Array, Value, plain_label
from labkit.metrics.inputs.cases import Cases, Columns
from labkit.metrics.inputs.classes import Label, as_class_list, listing, too_many_classes
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.undefined import warn, warn_undefined

AVERAGES = ("macro", "weighted", "micro", None)


def one_vs_rest(matrix: ArrayLike) -> Counts:
    """Counts with an entry for each class, taking that class as positive and the rest as negative.

    >>> one_vs_rest([[25, 3, 2], [5, 42, 3], [4, 2, 14]])[0]
    Counts(tp=25, fp=9, fn=5, tn=61)
    """
    cells = as_square(matrix)
    rows, columns = cells.nonzero()
    return counts_by_class(Tally([*range(len(cells))], rows, columns, cells[rows, columns]))


def counts_by_class(cells: Tally) -> Counts:
    """A cell on the diagonal is a class's TP. Any other is one class's FN and another's FP."""
    _, rows, columns, amounts = cells
    right = np.where(rows == columns, amounts, 0)
    wrong = amounts - right
    tp, fp, fn = np.zeros((3, len(cells.classes)), amounts.dtype)
    np.add.at(tp, rows, right)
    np.add.at(fn, rows, wrong)
    np.add.at(fp, columns, wrong)
    return unchecked(tp=tp, fp=fp, fn=fn, tn=true_negatives(tp, fp, fn))


def chosen_counts(cells: Tally, labels: ArrayLike | None) -> tuple[list[Label], Counts]:
    """The classes in `labels`, and their Counts. The other classes still count as "the rest"."""
    if labels is None:
        return cells.classes, counts_by_class(cells)
    chosen = as_class_list(labels, cells.classes)
    others = sorted(set(cells.classes) - set(chosen))
    return chosen, counts_by_class(cells.over(chosen + others))[: len(chosen)]


def pooled(counts: Counts) -> Counts:
    """Every entry added up. A metric of this is the micro average."""
    return unchecked(**{name: as_python(getattr(counts, name).sum()) for name in CELLS})


def mean_of_defined(values: Array, weights: Array | None = None) -> float:
    """The macro average or, given each class's size, the weighted one. NaN is left out."""
    defined = ~np.isnan(values)
    if not defined.any():
        return math.nan
    if weights is None or not weights[defined].any():
        return float(values[defined].mean())
    return float(np.average(values[defined], weights=weights[defined]))


class Counted(NamedTuple):
    """The Counts that an average needs: single numbers, or an entry for each of `classes`."""

    counts: Counts
    classes: list[Label]
    average: str | None

    def averaged(self, metric: str, values: Value, zero_division: str | float) -> Value:
        """Put `zero_division` in place of each 0/0, and take the average that was asked for."""
        if not (isinstance(zero_division, Real) and math.isnan(zero_division)):
            require_choice("zero_division", zero_division, ("warn", 0, 1, np.nan))
        undefined = np.isnan(values)
        if undefined.any():
            if zero_division == "warn":
                self._warn(metric, np.flatnonzero(undefined))
            values = np.where(undefined, 0 if zero_division == "warn" else zero_division, values)
        if self.average == "macro":
            return mean_of_defined(values)
        if self.average == "weighted":
            return mean_of_defined(values, self.counts.positives)
        return values if self.average is None else float(values)

    def _warn(self, metric: str, places: Array) -> None:
        what, first = metric.capitalize(), self.counts
        if self.classes:
            what += f" for {listing([self.classes[i] for i in places])}"
            first = self.counts[places[0]]
        outcome = "It counts as 0; choose another value with zero_division."
        warn_undefined(what, first.why_undefined(metric), outcome)


def count(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> Counted:
    """Count TP, FP, FN and TN: for the positive class, for each class, or for all pooled."""
    cells = tally(y_true, y_pred, sample_weight)
    require_choice("average", average, ("binary", *AVERAGES))
    if average == "binary":
        if len(cells.classes) > 2:
            advice = "Choose average='macro', 'weighted', 'micro' or None."
            raise too_many_classes(cells.classes, "average='binary' needs two", advice)
        return Counted(binary_counts(cells, pos_label), [], average)
    if (pos_label := plain_label(pos_label)) not in (None, 1):
        warn(f"pos_label is ignored when average={average!r}. Use labels=[{pos_label!r}].")
    return for_average(*chosen_counts(cells, labels), average)


def for_average(classes: list[Label], counts: Counts, average: str | None) -> Counted:
    if average == "micro":
        return Counted(pooled(counts), [], average)
    return Counted(counts, classes, average)


def averaged(matrix: ArrayLike, metric: str, average: str, *, zero_division: float = 0) -> float:
    """The "macro", "weighted" or "micro" average of a metric of Counts, such as "f1".

    A class whose value is undefined counts as `zero_division`; NaN leaves that class out.
    """
    require_choice("average", average, ("macro", "weighted", "micro"))
    counted = for_average([], one_vs_rest(matrix), average)
    return counted.averaged(metric, getattr(counted.counts, metric), zero_division)


def summed(terms: Callable[..., tuple[Value, ...]], counts: Counts) -> list[Value]:
    """The terms of a binary formula, each added up over the classes."""
    return [term.sum() for term in terms(*scaled_cells(counts, counts.total[0]))]


def multiclass_mcc(counts: Counts) -> float:
    """The binary formula, with each of its three terms summed over the classes."""
    return correlation(*summed(mcc_terms, counts))


def each_against_rest(
    metric: Callable[[Cases, str], float], columns: Columns, average: str | None
) -> Value:
    """A binary metric of scores, for each class's column in turn, and then averaged."""
    if average == "micro":
        return metric(columns.pooled(), "")
    names = [f" for {label!r}" for label in columns.classes]
    values = np.array([metric(columns.against_rest(i), name) for i, name in enumerate(names)])
    if average == "weighted":
        sizes = columns.sizes()
        return float(np.average(values[sizes > 0], weights=sizes[sizes > 0]))
    return values if average is None else float(values.mean())
