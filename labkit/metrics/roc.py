"""The ROC curve, the area under it, and the DET curve."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.ranking import corners
from labkit.metrics.arithmetic import ratio, safe_to_multiply
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value, as_scores, require_same_length
from labkit.metrics.inputs.cases import Cases, Columns, as_cases, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.multiclass import AVERAGES, each_against_rest
from labkit.metrics.sweeps import only_points, sweep_cases, sweep_counts
from labkit.metrics.undefined import NO_NEGATIVES, NO_POSITIVES, warn_undefined


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[Array, Array, Array]:
    """(fpr, tpr, thresholds), from (0, 0) at threshold infinity to (1, 1).

    `drop_intermediate` leaves out a point whose steps in and out are the same.
    With more than two classes, `pos_label` is set against the rest.
    """
    steps = sweep_cases(as_cases(y_true, y_score, pos_label, sample_weight, any_number=True))
    if drop_intermediate:
        steps = only_points(steps, _changes_of_step(steps.counts))
    counts = steps.counts
    _warn_of_one_class(counts, "The true positive rate")
    return counts.fpr, counts.recall, steps.thresholds


def det_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """(fpr, fnr, thresholds): the two error rates, from no misses to no false alarms.

    `drop_intermediate` leaves out a point whose neighbours both have its miss rate.
    With more than two classes, `pos_label` is set against the rest.
    """
    steps = sweep_cases(as_cases(y_true, y_score, pos_label, sample_weight, any_number=True))
    if drop_intermediate:
        tp = steps.counts.tp
        steps = only_points(steps, np.flatnonzero(np.r_[True, tp[:-2] != tp[2:], True]))
    counts = steps.counts
    _warn_of_one_class(counts, "The false negative rate")
    no_alarms = counts.fp.searchsorted(0, side="right") - 1  # the last point without any
    no_misses = counts.tp.searchsorted(counts.tp[-1])  # the first
    points = np.arange(no_misses, min(no_alarms, no_misses) - 1, -1)
    return counts.fpr[points], ratio(counts.fn, counts.positives)[points], steps.thresholds[points]


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under a curve, by trapezoids. `x` may rise or fall, but not both."""
    across, up = as_scores(x, "x").astype(float), as_scores(y, "y").astype(float)
    require_same_length(x=across, y=up)
    if len(across) < 2:
        raise ValueError("An area needs at least 2 points, but there is 1.")
    widths = np.diff(across)
    if widths.min() < 0 < widths.max():
        raise ValueError(
            "x must only rise or only fall. Sort the points by x; or, if these are labels and "
            "scores, use roc_auc_score."
        )
    area = trapezoid_area(across, up)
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
    """The chance that a random positive outscores a random negative, a tie counting one half.

    `max_fpr` gives the area up to that false positive rate, rescaled so that chance is 0.5.
    With a column of probabilities for each class (in the order of `labels`), set `multi_class`
    to "ovr" (each class against the rest) or "ovo" (each against each), and choose an `average`.
    """
    _check_options(average, multi_class, max_fpr)
    two_columns = multi_class != "raise"
    cases = as_cases_or_columns(y_true, y_score, labels, pos_label, sample_weight, two_columns)
    if isinstance(cases, Columns):
        return _multiclass_auc(cases, multi_class, average, max_fpr)
    return binary_auc(cases, max_fpr=max_fpr or 1)


def binary_auc(cases: Cases, whose: str = "", max_fpr: float = 1) -> float:
    """The ROC curve, then its area."""
    counts = sweep_counts(cases, stop_at=corners)
    if counts.tp[-1] == 0 or counts.fp[-1] == 0:
        warn_undefined(f"ROC AUC{whose}", NO_NEGATIVES if counts.tp[-1] else NO_POSITIVES)
        return math.nan
    if max_fpr < 1:
        return _partial_area(counts, max_fpr)
    return area_under_roc(counts)


def area_under_roc(counts: Counts) -> float:
    """With FP across and TP up, each cell of the plot is one pair."""
    fp = safe_to_multiply(counts.fp)
    tp = safe_to_multiply(counts.tp)
    pairs = fp[-1] * tp[-1]  # all negatives x all positives
    return trapezoid_area(fp, tp) / float(pairs)


def trapezoid_area(x: Array, y: Array) -> float:
    """Add up the strips: width times mean height."""
    widths = x[1:] - x[:-1]
    both_heights = y[1:] + y[:-1]
    return float((widths * both_heights).sum()) / 2  # halve once, for all the strips


def _warn_of_one_class(counts: Counts, rate_of_positives: str) -> None:
    if counts.fp[-1] == 0:
        warn_undefined("The false positive rate", NO_NEGATIVES)
    if counts.tp[-1] == 0:
        warn_undefined(rate_of_positives, NO_POSITIVES)


def _changes_of_step(counts: Counts) -> Array:
    """The first two points, the last, and any whose step out differs from its step in."""
    keep = np.zeros(len(counts.tp), dtype=bool)
    keep[:2] = keep[-1] = True
    for running_total in (counts.tp, counts.fp):
        step = running_total[2:] - running_total[1:-1]
        keep[2:-1] |= step[1:] != step[:-1]
        del step  # or two would be in memory at once
    return np.flatnonzero(keep)


def _partial_area(counts: Counts, max_fpr: float) -> float:
    fpr, tpr = counts.fpr, counts.recall
    cut = fpr.searchsorted(max_fpr, side="right")  # the first point beyond max_fpr
    tpr[cut] = np.interp(max_fpr, fpr[cut - 1 : cut + 1], tpr[cut - 1 : cut + 1])
    fpr[cut] = max_fpr
    area, by_chance = trapezoid_area(fpr[: cut + 1], tpr[: cut + 1]), max_fpr**2 / 2
    return float(1 + (area - by_chance) / (max_fpr - by_chance)) / 2  # McClish's rescaling


def _check_options(average: str | None, multi_class: str, max_fpr: float | None) -> None:
    require_choice("average", average, AVERAGES)
    require_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    if max_fpr is not None and not 0 < max_fpr <= 1:
        raise ValueError(f"max_fpr must be above 0 and at most 1; got {max_fpr!r}.")


def _multiclass_auc(
    columns: Columns, multi_class: str, average: str | None, max_fpr: float | None
) -> Value:
    if multi_class == "raise":
        raise ValueError("With more than two classes, choose multi_class='ovr' or 'ovo'.")
    if max_fpr not in (None, 1):
        raise ValueError("max_fpr is for binary labels only. Leave it out.")
    if complaint := columns.rows_off_one(1e-3 if columns.scores.dtype == np.float16 else 1e-5):
        raise ValueError(complaint)
    if multi_class == "ovo":
        return _each_against_each(columns, average)
    return each_against_rest(binary_auc, columns, average)


def _each_against_each(columns: Columns, average: str | None) -> float:
    """Hand and Till's measure: the mean AUC over every pair of classes, both ways round."""
    require_choice("With multi_class='ovo', average", average, ("macro", "weighted"))
    if columns.weights is not None:
        raise ValueError("multi_class='ovo' takes no sample_weight. Use 'ovr'.")
    members = {c: np.flatnonzero(columns.truth == c) for c in np.flatnonzero(columns.sizes())}
    if len(members) < 2:
        warn_undefined("ROC AUC", "y_true has only one class")
        return math.nan
    values, sizes = [], []
    for pair in combinations(members, 2):
        rows = np.concatenate([members[c] for c in pair])
        for c in pair:
            values.append(binary_auc(Cases(columns.truth[rows] == c, columns.scores[rows, c])))
            sizes.append(len(rows))
    return float(np.average(values, weights=sizes if average == "weighted" else None))
