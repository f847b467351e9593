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
from labkit.metrics.inputs.row_order import warn_of_row_order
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
    """The mean of (probability - outcome) ** 2, where the outcome is 1 or 0. Lower is better.

    `y_proba` is the positive class's probability, or a column for each class in the order of
    `labels`. A case's squared errors are added up over all the classes. With two classes,
    `scale_by_half="auto"` halves that sum, which gives the usual binary score.
    `y_true` may be one-hot, with its columns in the same order as those of `y_proba`.
    """
    require_choice("scale_by_half", scale_by_half, ("auto", True, False))
    cases = _as_probabilities(y_true, y_proba, labels, pos_label, sample_weight)
    errors = cases.scores.astype(float)
    if isinstance(cases, Cases):
        n_classes = 2
        errors -= cases.positive
        losses = 2 * errors**2  # the negative class has an error of the same size
    else:
        n_classes = len(cases.classes)
        errors[np.arange(len(errors)), cases.truth] -= 1  # the outcome is 1 in the true column
        losses = np.einsum("ij,ij->i", errors, errors)  # each row's sum of squares

    mean_loss = float(np.average(losses, weights=cases.weights))
    if scale_by_half == "auto":
        scale_by_half = n_classes == 2
    return mean_loss / 2 if scale_by_half else mean_loss


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> float:
    """The mean of -log(the probability given to the true class). Lower is better.

    `normalize=False` gives the sum. The inputs are as in brier_score_loss. A probability of
    exactly 0 or 1 is moved inwards by a tiny amount. So a completely confident mistake costs
    about 36, and not infinity.
    """
    require_choice("normalize", normalize, (True, False))
    cases = _as_probabilities(y_true, y_proba, labels, pos_label, sample_weight)
    if isinstance(cases, Cases):
        # |0 - p| is p, for a positive. |1 - p| is 1 - p, for a negative.
        is_negative = ~cases.positive
        p_true_class = abs(np.subtract(is_negative, cases.scores, dtype=float))
    else:
        p_true_class = cases.scores[np.arange(len(cases.truth)), cases.truth].astype(float)
    epsilon = _machine_epsilon(cases.scores)
    losses = -np.log(p_true_class.clip(epsilon, 1 - epsilon))
    mean, total_weight = np.average(losses, weights=cases.weights, returned=True)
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
    an edge goes in the lower bin.
    With more than two classes, `pos_label` is positive and all the others are negative.
    """
    require_choice("strategy", strategy, ("uniform", "quantile"))
    require_whole("n_bins", n_bins, 1)
    cases = as_cases(y_true, y_prob, pos_label, name="y_prob", allow_multiclass=True)
    probabilities = cases.scores
    require_probabilities(probabilities, "y_prob")
    edges = np.linspace(0, 1, n_bins + 1)
    if strategy == "quantile":
        # scikit-learn turns the edges into percentages and back. Do the same, to round as it does.
        edges = quantiles(probabilities, edges * 100 / 100)

    bin_of_case = edges[1:-1].searchsorted(probabilities)
    sizes = np.bincount(bin_of_case)
    positives = np.bincount(bin_of_case, weights=cases.positive)
    probability_sums = np.bincount(bin_of_case, weights=probabilities.astype(float))
    used = sizes > 0
    return positives[used] / sizes[used], probability_sums[used] / sizes[used]


def _as_probabilities(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
) -> Cases | Columns:
    """Check the input of the two losses."""
    scores = as_array(y_proba, "y_proba")
    warn_of_row_order(y_true=y_true, y_proba=y_proba, sample_weight=sample_weight)
    if is_table(y_true):
        y_true, labels = _labels_from_one_hot(y_true, scores, labels)
    cases = as_cases_or_columns(y_true, scores, labels, pos_label, sample_weight, name="y_proba")
    require_probabilities(as_numbers(scores, "y_proba"), "y_proba")
    if isinstance(cases, Columns):
        problem = cases.row_sum_problem(tolerance=_machine_epsilon(scores) ** 0.5)
        if problem:
            warn(problem)
    return cases


def _labels_from_one_hot(
    y_true: ArrayLike, scores: Array, labels: ArrayLike | None
) -> tuple[Array, Array]:
    """Each row's true class, and the class of each column."""
    true_column, n_columns = from_one_hot(y_true, "y_true")
    n_scored_classes = scores.shape[1] if is_table(scores) else 2
    if n_columns != n_scored_classes:
        raise ValueError(f"y_true has {n_columns} columns, but y_proba's shape is {scores.shape}.")
    classes = np.arange(n_columns) if labels is None else as_labels(labels, "labels")
    if len(classes) != n_columns:
        raise ValueError(f"y_true has {n_columns} columns, but labels names {len(classes)}.")
    return classes[true_column], classes


def _machine_epsilon(scores: Array) -> float:
    """The gap between 1 and the next larger float, at the precision that these scores have."""
    dtype = scores.dtype if scores.dtype in (np.float16, np.float32) else float
    return float(np.finfo(dtype).eps)
