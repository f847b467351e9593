"""The ROC curve, the area under it, and the DET curve."""

import math
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.stops import corners
from labkit.metrics.arithmetic import ratio, safe_to_multiply
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value, as_scores, is_table, require_same_length
from labkit.metrics.inputs.cases import Cases, Columns, as_cases, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.inputs.tags import TagScores, as_tag_scores
from labkit.metrics.multiclass import AVERAGES, each_against_rest
from labkit.metrics.multilabel import of_each_case
from labkit.metrics.sweeps import keep_points, sweep_cases, sweep_counts
from labkit.metrics.undefined import NO_NEGATIVES, NO_POSITIVES, missing_class, warn_undefined


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[Array, Array, Array]:
    """(fpr, tpr, thresholds), from (0, 0) at threshold infinity to (1, 1).

    `drop_intermediate` leaves out each point that lies exactly halfway between its neighbours.
    With more than two classes, `pos_label` is positive and all the others are negative.
    """
    table = sweep_cases(as_cases(y_true, y_score, pos_label, sample_weight, allow_multiclass=True))
    if drop_intermediate:
        table = keep_points(table, _points_not_halfway(table.counts))
    counts = table.counts
    _warn_of_one_class(counts, "The true positive rate")
    return counts.fpr, counts.recall, table.thresholds


def det_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """(fpr, fnr, thresholds): the two error rates, from no misses to no false alarms.

    `drop_intermediate` leaves out each point that has the same fnr as both of its neighbours.
    With more than two classes, `pos_label` is positive and all the others are negative.
    """
    table = sweep_cases(as_cases(y_true, y_score, pos_label, sample_weight, allow_multiclass=True))
    if drop_intermediate:
        tp = table.counts.tp
        keep = np.ones(len(tp), dtype=bool)
        keep[1:-1] = tp[:-2] != tp[2:]  # the point before differs from the point after
        table = keep_points(table, np.flatnonzero(keep))
    counts = table.counts
    _warn_of_one_class(counts, "The false negative rate")

    # The curve runs from the first point with no misses back to the last with no false alarms.
    first_without_misses = counts.tp.searchsorted(counts.tp[-1])
    last_without_alarms = counts.fp.searchsorted(0, side="right") - 1
    end = min(last_without_alarms, first_without_misses)
    points = np.arange(first_without_misses, end - 1, -1)
    fnr = ratio(counts.fn, counts.positives)[points]
    return counts.fpr[points], fnr, table.thresholds[points]


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under a curve, by trapezoids. `x` must only rise, or only fall."""
    xs = as_scores(x, "x").astype(float)
    ys = as_scores(y, "y").astype(float)
    require_same_length(x=xs, y=ys)
    warn_of_row_order(x=x, y=y)
    if len(xs) < 2:
        raise ValueError("An area needs at least 2 points, but there is 1.")
    widths = np.diff(xs)
    if widths.min() < 0 < widths.max():
        raise ValueError(
            "x must only rise or only fall. Sort the points by x; or, if these are labels and "
            "scores, use roc_auc_score."
        )
    area = trapezoid_area(xs, ys)
    return -area if widths.min() < 0 else area


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> Value:
    """The chance that a random positive scores higher than a random negative. A tie counts half.

    `max_fpr` gives the area up to that false positive rate, rescaled so that chance is 0.5.

    With a column of probabilities for each class (in the order of `labels`), set `multi_class`
    to "ovr" (each class against the rest) or "ovo" (every pair of classes). Then `average` says
    how to combine the results. It does the same for a matrix of tags and a matrix of scores.
    """
    _check_options(average, multi_class, max_fpr)
    if is_table(y_true):  # several tags on each case
        tags = as_tag_scores(y_true, y_score, labels, pos_label, sample_weight)
        return _multilabel_auc(tags, multi_class, average, max_fpr)

    wants_columns = multi_class != "raise"
    cases = as_cases_or_columns(
        y_true, y_score, labels, pos_label, sample_weight, allow_two_columns=wants_columns
    )
    if isinstance(cases, Columns):  # a column of scores for each class
        return _multiclass_auc(cases, multi_class, average, max_fpr)
    return binary_auc(cases, max_fpr=max_fpr)


def binary_auc(cases: Cases, for_class: str = "", max_fpr: float | None = None) -> float:
    """Find the ROC curve, and then the area under it."""
    counts = sweep_counts(cases, choose_stops=corners)
    positives, negatives = counts.tp[-1], counts.fp[-1]  # at the end, every case is flagged
    if positives == 0 or negatives == 0:
        warn_undefined(f"ROC AUC{for_class}", missing_class(positives))
        return math.nan
    if max_fpr is not None and max_fpr < 1:
        return _partial_area(counts, max_fpr)
    return area_under_roc(counts)


def area_under_roc(counts: Counts) -> float:
    """With FP across and TP up, each cell of the plot is one pair."""
    fp = safe_to_multiply(counts.fp)
    tp = safe_to_multiply(counts.tp)
    pairs = fp[-1] * tp[-1]  # all negatives x all positives
    return trapezoid_area(fp, tp) / float(pairs)


def trapezoid_area(x: Array, y: Array) -> float:
    """Add up the strips under a curve. A strip's area is its width times its mean height."""
    widths = x[1:] - x[:-1]
    both_heights = y[1:] + y[:-1]
    return float((widths * both_heights).sum()) / 2  # halve once, for all the strips


def _warn_of_one_class(counts: Counts, y_axis_name: str) -> None:
    if counts.fp[-1] == 0:
        warn_undefined("The false positive rate", NO_NEGATIVES)
    if counts.tp[-1] == 0:
        warn_undefined(y_axis_name, NO_POSITIVES)


def _points_not_halfway(counts: Counts) -> Array:
    """The points to keep: the first two, the last, and those where the size of step changes."""
    keep = np.zeros(len(counts.tp), dtype=bool)
    keep[:2] = True
    keep[-1] = True
    for running_sum in (counts.tp, counts.fp):
        steps = running_sum[2:] - running_sum[1:-1]
        keep[2:-1] |= steps[:-1] != steps[1:]  # the step to a point, and the step from it
        del steps  # frees memory for the next round
    return np.flatnonzero(keep)


def _partial_area(counts: Counts, max_fpr: float) -> float:
    """The area from an FPR of 0 to `max_fpr`, with McClish's rescaling."""
    fpr, tpr = counts.fpr, counts.recall

    # Take the first point beyond max_fpr, and slide it back along the curve to max_fpr.
    last = fpr.searchsorted(max_fpr, side="right")
    segment = slice(last - 1, last + 1)
    tpr[last] = np.interp(max_fpr, fpr[segment], tpr[segment])
    fpr[last] = max_fpr
    area = trapezoid_area(fpr[: last + 1], tpr[: last + 1])

    # Rescale the area, so that chance scores 0.5 and a perfect model scores 1.
    chance_area = max_fpr**2 / 2
    perfect_area = max_fpr
    return float(1 + (area - chance_area) / (perfect_area - chance_area)) / 2


def _check_options(average: str | None, multi_class: str, max_fpr: float | None) -> None:
    require_choice("average", average, ("samples", *AVERAGES))
    require_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    if max_fpr is not None and not 0 < max_fpr <= 1:
        raise ValueError(f"max_fpr must be above 0 and at most 1; got {max_fpr!r}.")


def _multilabel_auc(
    tags: TagScores, multi_class: str, average: str | None, max_fpr: float | None
) -> Value:
    if multi_class == "ovo":
        raise ValueError("multi_class='ovo' needs one label for each case, not a matrix of tags.")
    metric = partial(binary_auc, max_fpr=max_fpr)
    if average != "samples":
        return each_against_rest(metric, tags, average)

    has_both_kinds = tags.truth.any(axis=1) & ~tags.truth.all(axis=1)
    if not has_both_kinds.all():
        warn_undefined("The samples average of ROC AUC", "a case has no tag, or has every tag")
        return math.nan
    return float(np.average(of_each_case(metric, tags.truth, tags.scores), weights=tags.weights))


def _multiclass_auc(
    columns: Columns, multi_class: str, average: str | None, max_fpr: float | None
) -> Value:
    if multi_class == "raise":
        raise ValueError("With more than two classes, choose multi_class='ovr' or 'ovo'.")
    require_choice("Unless the input is multilabel, average", average, AVERAGES)
    if max_fpr not in (None, 1):
        raise ValueError("max_fpr is for binary labels only. Leave it out.")
    tolerance = 1e-3 if columns.scores.dtype == np.float16 else 1e-5
    problem = columns.row_sum_problem(tolerance)
    if problem:
        raise ValueError(problem)
    if multi_class == "ovo":
        return _one_vs_one_auc(columns, average)
    return each_against_rest(binary_auc, columns, average)


def _one_vs_one_auc(columns: Columns, average: str | None) -> float:
    """Hand and Till's measure: the mean AUC of every pair of classes.

    A pair gives two AUCs, because each of its classes takes a turn as the positive one.
    """
    require_choice("With multi_class='ovo', average", average, ("macro", "weighted"))
    if columns.weights is not None:
        raise ValueError("multi_class='ovo' takes no sample_weight. Use 'ovr'.")
    present = np.flatnonzero(columns.class_sizes())
    if len(present) < 2:
        warn_undefined("ROC AUC", "y_true has only one class")
        return math.nan

    rows_of = {column: np.flatnonzero(columns.truth == column) for column in present}
    aucs, sizes = [], []
    for first, second in combinations(present, 2):
        rows = np.concatenate([rows_of[first], rows_of[second]])
        for column in (first, second):
            cases = Cases(columns.truth[rows] == column, columns.scores[rows, column])
            aucs.append(binary_auc(cases))
            sizes.append(len(rows))
    return float(np.average(aucs, weights=sizes if average == "weighted" else None))
