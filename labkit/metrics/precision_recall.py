"""Precision, recall and the F-scores from labels, for one class or averaged over several."""

from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import Label, as_class_list, listing
from labkit.metrics.counts import Counts, binary_counts
from labkit.metrics.multiclass import mean_of_defined, one_vs_rest, pooled
from labkit.metrics.tabulation import Table, tabulate
from labkit.metrics.undefined import warn, warn_undefined
from labkit.metrics.validation import Value, require_between, require_choice


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """TP / (TP + FP): the share of flagged cases that are positive. Options as in fbeta_score."""
    table = tabulate(y_true, y_pred, sample_weight)
    return FScore(0, zero_division).of_table(table, labels, pos_label, average)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """TP / (TP + FN): the share of positives that are flagged. Options as in fbeta_score."""
    table = tabulate(y_true, y_pred, sample_weight)
    return FScore(np.inf, zero_division).of_table(table, labels, pos_label, average)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """The harmonic mean of precision and recall. Options as in fbeta_score."""
    table = tabulate(y_true, y_pred, sample_weight)
    return FScore(1, zero_division).of_table(table, labels, pos_label, average)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Value:
    """The F-score in which a miss weighs beta squared false alarms.

    `average` is "binary" (for `pos_label` alone), "macro", "weighted", "micro", or None for an
    array with a value for each class. `labels` picks and orders the classes to average.
    `zero_division` stands in for 0/0: 0, 1, NaN, or "warn", which is 0 with a warning.
    """
    require_between("beta", beta, 0)
    table = tabulate(y_true, y_pred, sample_weight)
    return FScore(beta, zero_division).of_table(table, labels, pos_label, average)


class FScore(NamedTuple):
    """F-beta with a stand-in for 0/0. Beta 0 is precision, and beta infinity is recall."""

    beta: float
    zero_division: str | float

    def of_table(
        self, table: Table, labels: ArrayLike | None, pos_label: Label, average: str | None
    ) -> Value:
        require_choice("average", average, ("binary", "macro", "weighted", "micro", None))
        if average == "binary":
            if len(table.classes) > 2:
                raise ValueError(
                    f"There are {len(table.classes)} classes, but average='binary' needs two. "
                    "Choose average='macro', 'weighted', 'micro' or None."
                )
            return float(self.of_counts(binary_counts(table, pos_label), []))
        if pos_label not in (None, 1):
            warn(f"pos_label is ignored when average={average!r}. Use labels=[{pos_label!r}].")
        classes, counts = counts_by_class(table, labels)
        if average == "micro":
            return float(self.of_counts(pooled(counts), []))
        values = self.of_counts(counts, classes)
        if average is None:
            return values
        return mean_of_defined(values, counts.positives if average == "weighted" else None)

    def of_counts(self, counts: Counts, classes: list[Label]) -> Value:
        stand_in = self.zero_division
        if not (isinstance(stand_in, Real) and stand_in != stand_in):  # NaN equals nothing
            require_choice("zero_division", stand_in, ("warn", 0, 1, np.nan))
        values = counts.fbeta(self.beta)
        undefined = np.flatnonzero(np.isnan(values))
        if len(undefined) and stand_in == "warn":
            name = {0: "precision", 1: "f1", np.inf: "recall"}.get(self.beta, "fbeta")
            what, first = name.capitalize(), counts
            if classes:
                what += f" for {listing([classes[i] for i in undefined])}"
                first = counts[undefined[0]]
            outcome = "It counts as 0; choose another value with zero_division."
            warn_undefined(what, first.why_undefined(name), outcome)
        return np.where(np.isnan(values), 0 if stand_in == "warn" else stand_in, values)


def counts_by_class(table: Table, labels: ArrayLike | None) -> tuple[list[Label], Counts]:
    """One-vs-rest counts of the chosen classes. The other classes still count as "the rest"."""
    if labels is None:
        return table.classes, one_vs_rest(table.matrix)
    chosen = as_class_list(labels, table.classes)
    others = sorted(set(table.classes) - set(chosen))
    return chosen, one_vs_rest(table.over(chosen + others))[: len(chosen)]
