"""The ROC and precision-recall curves, and the area under any curve."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import ratio
from labkit.metrics.classes import Label
from labkit.metrics.ranking import Tally, as_cases, tally
from labkit.metrics.sweeps import from_infinity
from labkit.metrics.undefined import NO_NEGATIVES, NO_POSITIVES, warn_undefined
from labkit.metrics.validation import Array, as_scores, require_same_length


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
    """
    steps = tally(as_cases(y_true, y_score, pos_label, sample_weight))
    if drop_intermediate:
        steps = _thinned(steps, _bends(steps.tp[1:]) | _bends(steps.fp[1:]))
    scores, tp, fp = steps
    if fp[-1] == 0:
        warn_undefined("The false positive rate", NO_NEGATIVES)
    if tp[-1] == 0:
        warn_undefined("The true positive rate", NO_POSITIVES)
    return ratio(fp, fp[-1:]), ratio(tp, tp[-1:]), from_infinity(scores)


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
    """
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    steps = tally(cases)
    if drop_intermediate:
        steps = _thinned(steps, steps.tp[1:-2] != steps.tp[3:])
    scores, tp, fp = steps
    precision, recall = ratio(tp, np.add(tp, fp, out=fp)), ratio(tp, tp[-1:])
    if tp[-1] == 0:
        warn_undefined("Recall", NO_POSITIVES, "It counts as 1 at every threshold.")
        recall[:] = 1
    precision[0], recall[0] = 1, 0
    return precision[::-1], recall[::-1], scores[::-1].astype(cases.scores.dtype, copy=False)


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
    return float((abs(widths) * (up[1:] + up[:-1])).sum() / 2)


def _bends(running_total: Array) -> Array:
    step = np.diff(running_total)
    return step[1:] != step[:-1]


def _thinned(steps: Tally, keep_inner: Array) -> Tally:
    """Keep the origin, the highest and the lowest score, and the chosen ones between."""
    keep = np.ones(len(steps.tp), dtype=bool)
    keep[2:-1] = keep_inner
    return steps.take(np.flatnonzero(keep))
