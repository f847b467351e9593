"""The precision-recall curve, and average precision."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.ranking import rises_in_recall
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.cases import Cases, Columns, as_cases, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.multiclass import AVERAGES, each_against_rest
from labkit.metrics.sweeps import only_points, sweep_cases, sweep_counts
from labkit.metrics.undefined import NO_POSITIVES, warn_undefined


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """(precision, recall, thresholds), from the lowest threshold up.

    The last point, precision 1 at recall 0, is a convention and has no threshold.
    `drop_intermediate` leaves out a point whose neighbours both have its recall.
    With more than two classes, `pos_label` is set against the rest.
    """
    cases = as_cases(y_true, y_score, pos_label, sample_weight, any_number=True)
    steps = sweep_cases(cases)
    if drop_intermediate:
        steps = only_points(steps, _ends_of_drops(steps.counts))
    precision, recall = steps.counts.precision, steps.counts.recall
    if steps.counts.tp[-1] == 0:
        warn_undefined("Recall", NO_POSITIVES, "It counts as 1 at every threshold.")
        recall[:] = 1
    precision[0], recall[0] = 1, 0
    thresholds = steps.thresholds[1:].astype(cases.scores.dtype, copy=False)
    return precision[::-1], recall[::-1], thresholds[::-1]


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Value:
    """The mean, over the positives, of the precision at that positive's score.

    With a column of scores for each class (in the order of `labels`), each class is set against
    the rest, and `average` combines them.
    """
    require_choice("average", average, AVERAGES)
    two_columns = labels is not None
    cases = as_cases_or_columns(y_true, y_score, labels, pos_label, sample_weight, two_columns)
    if isinstance(cases, Columns):
        return each_against_rest(binary_average_precision, cases, average)
    return binary_average_precision(cases)


def binary_average_precision(cases: Cases, whose: str = "") -> float:
    counts = sweep_counts(cases, stop_at=rises_in_recall)
    if counts.tp[-1] == 0:
        warn_undefined(f"Average precision{whose}", NO_POSITIVES, "It counts as 0.")
        return 0.0
    return average_precision(counts)


def average_precision(counts: Counts) -> float:
    """Precision at each threshold of a sweep, weighted by the positives gained there."""
    gained = counts.tp[1:] - counts.tp[:-1]
    return float((counts.precision[1:] * gained).sum() / gained.sum())


def _ends_of_drops(counts: Counts) -> Array:
    """The first two points, the last, and any whose two neighbours differ in recall."""
    keep = np.ones(len(counts.tp), dtype=bool)
    keep[2:-1] = counts.tp[1:-2] != counts.tp[3:]
    return np.flatnonzero(keep)
