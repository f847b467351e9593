"""Accuracy when a model may name its k likeliest classes."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.cases import Cases, Columns, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice, require_whole
from labkit.metrics.undefined import warn


def top_k_accuracy_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    k: int = 2,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> float:
    """The share (or, with `normalize=False`, the number) of cases whose class is in the top `k`.

    `y_score` has a column for each class, in the order of `labels`; the later column wins a tie.
    With two classes it may be the positive class's score alone. That class is then top where the
    score is above 0.5 or, if any score lies outside 0 to 1, above 0.
    """
    require_whole("k", k, 1)
    require_choice("normalize", normalize, (True, False))
    given = as_cases_or_columns(y_true, y_score, labels, pos_label, sample_weight)
    width = 2 if isinstance(given, Cases) else len(given.classes)
    if k >= width:
        warn(f"With k={k} and only {width} classes, every model is always right. Lower k.")
    right = _classes_ahead(given) < k
    weights = np.ones(len(right)) if given.weights is None else given.weights
    total = weights[right].sum()
    return float(total / weights.sum() if normalize else total)


def _classes_ahead(given: Cases | Columns) -> Array:
    """For each case, how many classes are ranked above its true one."""
    scores = given.scores
    if isinstance(given, Cases):
        middle = 0.5 if scores.min() >= 0 and scores.max() <= 1 else 0
        return (scores > middle) != given.positive
    truth = given.truth[:, None]
    of_truth = np.take_along_axis(scores, truth, axis=1)
    later = np.arange(len(given.classes)) > truth
    return ((scores > of_truth) | (later & (scores == of_truth))).sum(axis=1)
