"""Metrics for more than two classes.

Take each class in turn as the positive class, with all the others as negative. This is called
"one against the rest". It gives a binary metric for each class, and those can be averaged:

    macro       the plain mean of the classes' values
    weighted    the mean in which each class counts in proportion to its size
    micro       add up the classes' Counts first, and then work out the metric once
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import as_python, ratio, true_negatives
from labkit.metrics.confusion import Tally, as_square
from labkit.metrics.counts import (
    Counts,
    kappa_terms,
    mcc_from_terms,
    mcc_terms,
    scaled_cells,
    unchecked_counts,
)
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.cases import Cases, Columns
from labkit.metrics.inputs.classes import Label, as_class_list
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.inputs.tags import TagScores
from labkit.metrics.zero_division import (
    replace_undefined,
    replace_undefined_by_case,
    replace_undefined_by_class,
)

AVERAGES = ("macro", "weighted", "micro", None)


def one_vs_rest(matrix: ArrayLike) -> Counts:
    """Counts with an entry for each class, taking that class as positive and the rest as negative.

    >>> one_vs_rest([[25, 3, 2], [5, 42, 3], [4, 2, 14]])[0]
    Counts(tp=25, fp=9, fn=5, tn=61)
    """
    square = as_square(matrix)
    classes = list(range(len(square)))
    rows, columns = square.nonzero()
    return counts_by_class(Tally(classes, rows, columns, square[rows, columns]))


def counts_by_class(cells: Tally) -> Counts:
    """Counts with an entry for each class of a confusion matrix.

    A cell on the diagonal is the TP of its class. Any other cell adds to the FN of its row's
    class, and to the FP of its column's class.
    """
    right = np.where(cells.rows == cells.columns, cells.amounts, 0)
    wrong = cells.amounts - right
    tp, fp, fn = np.zeros((3, len(cells.classes)), cells.amounts.dtype)
    np.add.at(tp, cells.rows, right)  # like tp[rows] += right, but a row may appear many times
    np.add.at(fn, cells.rows, wrong)
    np.add.at(fp, cells.columns, wrong)
    return unchecked_counts(tp=tp, fp=fp, fn=fn, tn=true_negatives(tp, fp, fn))


def chosen_counts(cells: Tally, labels: ArrayLike | None) -> tuple[list[Label], Counts]:
    """The classes in `labels`, and their Counts. The other classes still count as "the rest"."""
    if labels is None:
        return cells.classes, counts_by_class(cells)
    chosen = as_class_list(labels, cells.classes)
    others = sorted(set(cells.classes) - set(chosen))
    counts = counts_by_class(cells.select(chosen + others))  # with the chosen classes first
    return chosen, counts[: len(chosen)]


def pooled(counts: Counts) -> Counts:
    """The Counts of all the classes added together. A metric of these is the micro average."""
    return unchecked_counts(
        tp=as_python(counts.tp.sum()),
        fp=as_python(counts.fp.sum()),
        fn=as_python(counts.fn.sum()),
        tn=as_python(counts.tn.sum()),
    )


def mean_of_defined(values: Array, weights: Array | None = None) -> float:
    """The mean, or the weighted mean, of the values that are not NaN."""
    defined = ~np.isnan(values)
    if not defined.any():
        return math.nan
    if weights is None or not weights[defined].any():
        return float(values[defined].mean())
    return float(np.average(values[defined], weights=weights[defined]))


class ClassCounts(NamedTuple):
    """The Counts of several classes or tags, and the average that the user asked for.

    The Counts have an entry for each class. For the micro average they are pooled, and for the
    samples average of `multilabel` they have an entry for each case.
    """

    counts: Counts
    classes: list[Label]
    average: str | None
    case_weights: Array | None = None  # for the samples average only

    def averaged(self, values: Value, metric: str, zero_division: str | float) -> Value:
        """Average the `values` that a metric has on these counts, after replacing each 0/0."""
        if self.average == "micro":
            return replace_undefined(values, metric, self.counts, zero_division)
        if self.average == "samples":
            values = replace_undefined_by_case(values, metric, zero_division)
            return mean_of_defined(values, weights=self.case_weights)

        values = replace_undefined_by_class(
            values, metric, self.counts, self.classes, zero_division
        )
        if self.average == "macro":
            return mean_of_defined(values)
        if self.average == "weighted":
            return mean_of_defined(values, weights=self.counts.positives)
        return values


def ready_to_average(classes: list[Label], counts: Counts, average: str | None) -> ClassCounts:
    if average == "micro":
        counts = pooled(counts)
    return ClassCounts(counts, classes, average)


def averaged(matrix: ArrayLike, metric: str, average: str, *, zero_division: float = 0) -> float:
    """The "macro", "weighted" or "micro" average of a metric of Counts, such as "f1".

    A class whose value is undefined counts as `zero_division`; NaN leaves that class out.
    """
    require_choice("average", average, ("macro", "weighted", "micro"))
    counts = one_vs_rest(matrix)
    by_class = ready_to_average(list(range(len(counts.tp))), counts, average)
    return by_class.averaged(getattr(by_class.counts, metric), metric, zero_division)


def multiclass_mcc(counts: Counts) -> float:
    """The binary formula, with each of its three parts added up over the classes."""
    tp, fp, fn, tn = scaled_cells(counts, counts.total[0])  # every class has the same total
    top, rows, columns = mcc_terms(tp, fp, fn, tn)
    return mcc_from_terms(top.sum(), rows.sum(), columns.sum())


def multiclass_kappa(counts: Counts) -> float:
    """The binary formula, with its top and its bottom each added up over the classes."""
    tp, fp, fn, tn = scaled_cells(counts, counts.total[0])
    gained, possible = kappa_terms(tp, fp, fn, tn)
    return ratio(gained.sum(), possible.sum())


def each_against_rest(
    metric: Callable[[Cases, str], float], columns: Columns | TagScores, average: str | None
) -> Value:
    """Work out a binary metric of scores on each class's column, and average the results.

    The metric's second argument is words such as " for 'cat'", for it to put in a warning.
    """
    if average == "micro":
        return metric(columns.pooled(), "")

    values = np.empty(len(columns.classes))
    for column, label in enumerate(columns.classes):
        values[column] = metric(columns.against_rest(column), f" for {label!r}")
    if average == "macro":
        return float(values.mean())
    if average == "weighted":
        sizes = columns.class_sizes()
        occurs = sizes > 0
        if not occurs.any():  # no case has any tag, so there is nothing to weight by
            return float(values.mean())
        return float(np.average(values[occurs], weights=sizes[occurs]))
    return values
