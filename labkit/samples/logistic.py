"""A small logistic regression, trained by Newton's method on plain, weighted or focal loss."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.options import require_between
from labkit.samples.training_inputs import (
    as_features,
    encode_classes,
    mean_and_spread,
    weights_of_classes,
)

Floats = NDArray[np.float64]

MAX_COEFFICIENTS = 2_000  # Each step solves a square system with this many rows.
MAX_STEPS = 200
TOLERANCE = 1e-13  # Stop when the next step would lower the loss by less than this share.


@dataclass(frozen=True, eq=False, repr=False)
class LogisticModel:
    """A fitted model, as `fit_logistic` returns it."""

    classes: NDArray[Any]
    _mean: Floats
    _spread: Floats
    _coefficients: Floats

    def predict_proba(self, features: ArrayLike) -> Floats:
        """The probability that each case is positive; with more classes, a column for each."""
        table = as_features(features, n_columns=len(self._mean))
        design = _design_matrix(table, self._mean, self._spread)
        probabilities = np.exp(_log_probabilities(self._coefficients, design))
        return probabilities[1] if len(self.classes) == 2 else probabilities.T

    def __repr__(self) -> str:
        return f"LogisticModel(features: {len(self._mean)}, classes: {len(self.classes)})"


def fit_logistic(
    features: ArrayLike,
    labels: ArrayLike,
    *,
    l2: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
    focal_gamma: float = 0.0,
) -> LogisticModel:
    """Train a logistic regression on `features` (a row for each case), standardising them first.

    With `p` the probability given to a case's true class, training minimises the sum of
    `-class_weight * (1 - p) ** focal_gamma * log(p)` over the cases, plus `l2 / 2` times the
    squared coefficients. So `l2` is scikit-learn's `1 / C`, and `focal_gamma=0` is plain log loss.
    `class_weight` is "balanced", which makes the classes weigh the same, or a dict by label.
    Two classes must be 0 and 1, -1 and 1, or booleans. More can have any labels, in sorted order.
    """
    require_between("l2", l2, 0, 10**9)
    require_between("focal_gamma", focal_gamma, 0, 10)
    table = as_features(features)
    classes, codes = encode_classes(labels, table)

    # Each class has a row of coefficients: one for each feature, and then the intercept.
    # With two classes, only the positive class needs a row.
    n_rows = 1 if len(classes) == 2 else len(classes)
    start = np.zeros((n_rows, table.shape[1] + 1))
    if start.size > MAX_COEFFICIENTS:
        raise ValueError(
            f"This model would have {start.size:,} coefficients, and this small trainer stops at "
            f"{MAX_COEFFICIENTS:,}. Use fewer features."
        )

    mean, spread = mean_and_spread(table)
    loss = _Loss(
        design=_design_matrix(table, mean, spread),
        truth=codes == np.arange(len(classes))[:, None],
        weights=weights_of_classes(class_weight, classes, codes)[codes],
        gamma=focal_gamma,
        penalty=np.append(np.full(len(mean), l2), 0.0),  # The intercept has no penalty.
    )
    return LogisticModel(classes, mean, spread, _minimise(loss, start))


def _design_matrix(table: Floats, mean: Floats, spread: Floats) -> Floats:
    """A row for each standardised feature, then a row of ones for the intercept. Columns are cases."""
    design = np.ones((len(mean) + 1, len(table)))
    np.subtract(table.T, mean[:, None], out=design[:-1])
    design[:-1] /= spread[:, None]
    return design


def _log_probabilities(coefficients: Floats, design: Floats) -> Floats:
    """The log of each class's probability (rows) for each case (columns), by the softmax."""
    logits = coefficients @ design
    if len(logits) == 1:  # Two classes. The negative one has no coefficients, and its logit is 0.
        logits = np.vstack([np.zeros_like(logits), logits])
    logits -= logits.max(axis=0)  # This changes no probability, and keeps exp from overflowing.
    return logits - np.log(np.exp(logits).sum(axis=0))


@dataclass(frozen=True)
class _Loss:
    """The loss on the training cases, as a function of the coefficients."""

    design: Floats
    truth: NDArray[np.bool_]  # a row for each class, which is True for that class's cases
    weights: Floats  # of each case
    gamma: float  # of the focal loss
    penalty: Floats  # the strength of the L2 penalty on each coefficient

    def __call__(self, coefficients: Floats) -> float:
        log_p = self._of_true_class(_log_probabilities(coefficients, self.design))
        one_minus_p = -np.expm1(log_p)  # accurate even when p is close to 1
        case_losses = -(one_minus_p**self.gamma) * log_p
        total_penalty = (self.penalty * coefficients**2).sum() / 2
        return float(self.weights @ case_losses + total_penalty)

    def derivatives(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """The gradient (first derivatives) and the Hessian (second derivatives) of the loss."""
        log_probabilities = _log_probabilities(coefficients, self.design)
        slope, bend = self._slope_and_bend(self._of_true_class(log_probabilities))

        # Keep only the classes that have coefficients: all of them, or the positive one of two.
        n_rows, width = coefficients.shape
        probabilities = np.exp(log_probabilities[-n_rows:])
        errors = probabilities - self.truth[-n_rows:]
        gradient = (slope * errors) @ self.design.T + self.penalty * coefficients

        # The Hessian has a square block for each pair of classes, j and k.
        hessian = np.empty((n_rows, width, n_rows, width))
        for j, k in combinations_with_replacement(range(n_rows), 2):
            if j == k:
                covariance = probabilities[j] * (1 - probabilities[j])
            else:
                covariance = -probabilities[j] * probabilities[k]
            curvature = slope * covariance + bend * errors[j] * errors[k]
            block = (self.design * curvature) @ self.design.T
            if j == k:
                block += np.diag(self.penalty)
            hessian[j, :, k] = block
            hessian[k, :, j] = block
        return gradient.ravel(), hessian.reshape(gradient.size, gradient.size)

    def _of_true_class(self, by_class: Floats) -> Floats:
        """From each case's column, pick the entry of its true class."""
        return (by_class * self.truth).sum(axis=0)

    def _slope_and_bend(self, log_p: Floats) -> tuple[Floats, Floats]:
        """How steeply each case's loss falls as log(p) rises, and the loss's second derivative.

        For log loss, these are the case's weight and 0. For focal loss, the second derivative can
        be negative, which could send a Newton step uphill. So we use 0 in those places.
        """
        log_p = np.minimum(log_p, -1e-15)  # At p = 1 the ratio below would be 0 / 0.
        p = np.exp(log_p)
        one_minus_p = -np.expm1(log_p)
        ratio = -log_p / one_minus_p
        focal_weight = self.weights * one_minus_p**self.gamma
        slope = focal_weight * (1 + self.gamma * p * ratio)
        bend = focal_weight * self.gamma * p / one_minus_p * (2 + ratio * (self.gamma * p - 1))
        return slope, np.maximum(bend, 0)


def _minimise(loss: _Loss, coefficients: Floats) -> Floats:
    """Newton's method. A step that would raise the loss is halved until it does not."""
    current_loss = loss(coefficients)
    negligible_gain = TOLERANCE * current_loss
    for _ in range(MAX_STEPS):
        gradient, hessian = loss.derivatives(coefficients)
        # Adding the same number to every class's intercept does not change the loss, so the
        # equations have many solutions. A tiny addition to the diagonal picks one of them.
        hessian[np.diag_indices_from(hessian)] += 1e-12 * hessian.max()
        step = np.linalg.solve(hessian, gradient).reshape(coefficients.shape)
        expected_gain = gradient @ step.ravel()
        if expected_gain <= negligible_gain:
            return coefficients - step

        new_loss = loss(coefficients - step)
        while new_loss > current_loss:
            step /= 2
            new_loss = loss(coefficients - step)
        coefficients = coefficients - step
        current_loss = new_loss
    message = f"Training had not settled after {MAX_STEPS} steps. A larger l2 should help."
    warnings.warn(message, RuntimeWarning, stacklevel=3)
    return coefficients
