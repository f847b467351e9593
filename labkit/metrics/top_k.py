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
    """The share of cases whose true class is among the `k` classes with the highest scores.

    `normalize=False` gives the number of such cases. `y_score` has a column for each class, in
    the order of `labels`. If two scores are equal, the later column ranks higher.

    With two classes, `y_score` may be the positive class's score alone. The positive class then
    ranks first when its score is above 0.5. If any score lies outside 0 to 1, the scores are not
    probabilities, and 0 takes the place of 0.5.
    """
    require_whole("k", k, 1)
    require_choice("normalize", normalize, (True, False))
    cases = as_cases_or_columns(y_true, y_score, labels, pos_label, sample_weight)
    n_classes = 2 if isinstance(cases, Cases) else len(cases.classes)
    if k >= n_classes:
        warn(f"With k={k} and only {n_classes} classes, every model is always right. Lower k.")
    is_correct = _classes_ahead(cases) < k
    weights = np.ones(len(is_correct)) if cases.weights is None else cases.weights
    correct = weights[is_correct].sum()
    return float(correct / weights.sum() if normalize else correct)


def _classes_ahead(cases: Cases | Columns) -> Array:
    """For each case, how many classes rank above its true class."""
    scores = cases.scores
    if isinstance(cases, Cases):
        are_probabilities = scores.min() >= 0 and scores.max() <= 1
        flagged = scores > (0.5 if are_probabilities else 0)
        return flagged != cases.positive  # a wrong prediction (True) has 1 class ahead

    true_column = cases.truth[:, None]
    true_score = np.take_along_axis(scores, true_column, axis=1)
    is_later_column = np.arange(len(cases.classes)) > true_column
    wins_a_tie = is_later_column & (scores == true_score)
    return ((scores > true_score) | wins_a_tie).sum(axis=1)
