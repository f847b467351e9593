"""The precision-recall curve, and average precision."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.stops import rises_in_recall
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value, is_table
from labkit.metrics.inputs.cases import Cases, Columns, as_cases, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.inputs.tags import as_tag_scores
from labkit.metrics.multiclass import AVERAGES, each_against_rest
from labkit.metrics.multilabel import of_each_case
from labkit.metrics.sweeps import keep_points, sweep_cases, sweep_counts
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
    `drop_intermediate` leaves out each point that has the same recall as both of its neighbours.
    With more than two classes, `pos_label` is positive and all the others are negative.
    """
    cases = as_cases(y_true, y_score, pos_label, sample_weight, allow_multiclass=True)
    table = sweep_cases(cases)
    if drop_intermediate:
        table = keep_points(table, _points_beside_a_rise(table.counts))
    precision, recall = table.counts.precision, table.counts.recall
    if table.counts.tp[-1] == 0:
        warn_undefined("Recall", NO_POSITIVES, "It counts as 1 at every threshold.")
        recall[:] = 1

    # At the first point nobody is flagged, so precision is 0/0. By convention it counts as 1.
    precision[0], recall[0] = 1, 0
    thresholds = table.thresholds[1:].astype(cases.scores.dtype, copy=False)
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
    """Put the threshold at each positive's score in turn, and average the precisions there.

    With a column of scores for each class (in the order of `labels`), each class takes a turn as
    the positive one, and `average` says how to combine the results. It does the same for a matrix
    of tags and a matrix of scores.
    """
    require_choice("average", average, ("samples", *AVERAGES))
    if is_table(y_true):  # several tags on each case
        tags = as_tag_scores(y_true, y_score, labels, pos_label, sample_weight)
        if average == "samples":
            return _mean_over_cases(tags.truth, tags.scores, tags.weights)
        return each_against_rest(binary_average_precision, tags, average)

    cases = as_cases_or_columns(
        y_true, y_score, labels, pos_label, sample_weight, allow_two_columns=labels is not None
    )
    if isinstance(cases, Columns):  # a column of scores for each class
        if average == "samples":
            return _mean_over_cases(cases.one_hot(), cases.scores, cases.weights)
        return each_against_rest(binary_average_precision, cases, average)
    return binary_average_precision(cases)


def binary_average_precision(cases: Cases, for_class: str = "") -> float:
    counts = sweep_counts(cases, choose_stops=rises_in_recall)
    if counts.tp[-1] == 0:
        warn_undefined(f"Average precision{for_class}", NO_POSITIVES, "It counts as 0.")
        return 0.0
    return average_precision(counts)


def average_precision(counts: Counts) -> float:
    """The mean precision over a sweep. Each threshold counts once for each positive it gains."""
    gained = counts.tp[1:] - counts.tp[:-1]
    return float((counts.precision[1:] * gained).sum() / gained.sum())


def _mean_over_cases(truth: Array, scores: Array, weights: Array | None) -> float:
    """The samples average. Each case has an average precision, from the ranking of its tags."""
    has_a_tag: Array = truth.sum(axis=1) > 0
    if not has_a_tag.all():
        what = f"Average precision for {(~has_a_tag).sum():,} of {len(has_a_tag):,} cases"
        warn_undefined(what, "the truth has no tag", "It counts as 0.")
    values = np.zeros(len(has_a_tag))
    values[has_a_tag] = of_each_case(binary_average_precision, truth[has_a_tag], scores[has_a_tag])
    return float(np.average(values, weights=weights))


def _points_beside_a_rise(counts: Counts) -> Array:
    """The points to keep: the first two, the last, and those beside a rise in recall."""
    keep = np.ones(len(counts.tp), dtype=bool)
    keep[2:-1] = counts.tp[1:-2] != counts.tp[3:]  # the point before differs from the point after
    return np.flatnonzero(keep)
