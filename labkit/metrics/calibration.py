"""Can the scores be believed as probabilities? Two losses and the reliability diagram."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.arrays import (
    Array,
    as_array,
    as_labels,
    as_numbers,
    from_one_hot,
    is_table,
    require_probabilities,
)
from labkit.metrics.inputs.cases import Cases, Columns, as_cases, as_cases_or_columns
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_choice, require_whole
from labkit.metrics.undefined import warn


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | str = "auto",
) -> float:
    """The mean squared gap between the probability and what happened. Lower is better.

    `y_proba` is the positive class's probability, or a column for each class in the order of
    `labels`. The gaps are summed over the classes; "auto" halves that sum when there are two.
    `y_true` may be one-hot, with its columns in the same order as those of `y_proba`.
    """
    require_choice("scale_by_half", scale_by_half, ("auto", True, False))
    given = _as_forecasts(y_true, y_proba, labels, pos_label, sample_weight)
    gaps = given.scores.astype(float)
    if isinstance(given, Cases):
        gaps -= given.positive
        losses, binary = 2 * gaps**2, True  # the other class's gap is just as large
    else:
        gaps[np.arange(len(gaps)), given.truth] -= 1
        losses, binary = np.einsum("ij,ij->i", gaps, gaps), len(given.classes) == 2
    halve = binary if scale_by_half == "auto" else scale_by_half
    return float(np.average(losses, weights=given.weights)) / (2 if halve else 1)


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> float:
    """The mean (or, with `normalize=False`, the sum) of -log(the true class's probability).

    The inputs are as in brier_score_loss. Probabilities are kept one rounding step away from 0 and
    1, so a confident mistake costs about 36, not infinity.
    """
    require_choice("normalize", normalize, (True, False))
    given = _as_forecasts(y_true, y_proba, labels, pos_label, sample_weight)
    if isinstance(given, Cases):
        of_truth = abs(np.subtract(~given.positive, given.scores, dtype=float))  # p, or 1 - p
    else:
        of_truth = given.scores[np.arange(len(given.truth)), given.truth].astype(float)
    step = _rounding_step(given.scores)
    losses = -np.log(of_truth.clip(step, 1 - step))
    mean, total_weight = np.average(losses, weights=given.weights, returned=True)
    return float(mean if normalize else mean * total_weight)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[Array, Array]:
    """(share of positives, mean probability) in each bin that is not empty.

    Bins have equal widths ("uniform") or equal numbers of cases ("quantile"). A probability on
    an edge goes in the lower bin. With more than two classes, `pos_label` is set against the rest.
    """
    require_choice("strategy", strategy, ("uniform", "quantile"))
    require_whole("n_bins", n_bins, 1)
    positive, probabilities, _ = as_cases(y_true, y_prob, pos_label, name="y_prob", any_number=True)
    require_probabilities(probabilities, "y_prob")
    edges = np.linspace(0, 1, n_bins + 1)
    if strategy == "quantile":
        edges = quantiles(probabilities, edges * 100 / 100)  # with scikit-learn's rounding
    bins = edges[1:-1].searchsorted(probabilities)
    sizes = np.bincount(bins)
    used = sizes > 0
    observed, predicted = (
        np.bincount(bins, positive),
        np.bincount(bins, probabilities.astype(float)),
    )
    return observed[used] / sizes[used], predicted[used] / sizes[used]


def _as_forecasts(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
) -> Cases | Columns:
    scores = as_array(y_proba, "y_proba")
    if is_table(y_true):
        y_true, width = from_one_hot(y_true, "y_true")
        if width != (scores.shape[1] if is_table(scores) else 2):
            raise ValueError(f"y_true has {width} columns, but y_proba's shape is {scores.shape}.")
        labels = np.arange(width) if labels is None else as_labels(labels, "labels")
        if len(labels) != width:
            raise ValueError(f"y_true has {width} columns, but labels names {len(labels)}.")
        y_true = labels[y_true]
    given = as_cases_or_columns(y_true, scores, labels, pos_label, sample_weight, name="y_proba")
    require_probabilities(as_numbers(scores, "y_proba"), "y_proba")
    if isinstance(given, Columns) and (off := given.rows_off_one(_rounding_step(scores) ** 0.5)):
        warn(off)
    return given


def _rounding_step(scores: Array) -> float:
    return float(np.finfo(scores.dtype if scores.dtype in (np.float16, np.float32) else float).eps)
