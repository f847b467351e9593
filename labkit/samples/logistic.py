"""A small logistic regression, trained by Newton's method on plain, weighted or focal loss."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.options import require_between
from labkit.samples.training_inputs import as_features, encode_classes, weights_of_classes

Floats = NDArray[np.float64]

MAX_COEFFICIENTS = 2_000  # Each step solves a square system with this many rows.
MAX_STEPS = 200
TOLERANCE = 1e-13  # Stop when a step promises less than this share of the starting loss.


@dataclass(frozen=True, eq=False, repr=False)
class LogisticModel:
    """A fitted model, as `fit_logistic` returns it."""

    classes: NDArray[Any]
    _mean: Floats
    _spread: Floats
    _coefficients: Floats

    def predict_proba(self, features: ArrayLike) -> Floats:
        """The probability that each case is positive; with more classes, a column for each."""
        design = _design(as_features(features, n_columns=len(self._mean)), self._mean, self._spread)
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
    start = np.zeros((1 if len(classes) == 2 else len(classes), table.shape[1] + 1))
    if start.size > MAX_COEFFICIENTS:
        raise ValueError(
            f"This model would have {start.size:,} coefficients, and this small trainer stops at "
            f"{MAX_COEFFICIENTS:,}. Use fewer features."
        )
    mean = table.mean(axis=0)
    spread = np.where(np.ptp(table, axis=0) > 0, table.std(axis=0), 1.0)
    loss = _Loss(
        design=_design(table, mean, spread),
        truth=codes == np.arange(len(classes))[:, None],
        weights=weights_of_classes(class_weight, classes, codes)[codes],
        gamma=focal_gamma,
        penalty=np.append(np.full(len(mean), l2), 0.0),  # The intercept goes free.
    )
    return LogisticModel(classes, mean, spread, _minimise(loss, start))


def _design(table: Floats, mean: Floats, spread: Floats) -> Floats:
    """The standardised features, a column for each case, above a row of ones for the intercept."""
    design = np.ones((len(mean) + 1, len(table)))
    np.subtract(table.T, mean[:, None], out=design[:-1])
    design[:-1] /= spread[:, None]
    return design


def _log_probabilities(coefficients: Floats, design: Floats) -> Floats:
    """Softmax, a row for each class. Of two classes, the first has no coefficients: it scores 0."""
    logits = coefficients @ design
    if len(logits) == 1:
        logits = np.vstack([np.zeros_like(logits), logits])
    logits -= logits.max(axis=0)
    return logits - np.log(np.exp(logits).sum(axis=0))


@dataclass(frozen=True)
class _Loss:
    design: Floats
    truth: NDArray[np.bool_]
    weights: Floats
    gamma: float
    penalty: Floats

    def __call__(self, coefficients: Floats) -> float:
        log_p = (_log_probabilities(coefficients, self.design) * self.truth).sum(axis=0)
        case_losses = -((-np.expm1(log_p)) ** self.gamma) * log_p
        return float(self.weights @ case_losses + (self.penalty * coefficients**2).sum() / 2)

    def derivatives(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """The gradient, and a Hessian that has no negative curvature."""
        log_probabilities = _log_probabilities(coefficients, self.design)
        pull, bend = self._focus((log_probabilities * self.truth).sum(axis=0))
        n_rows, width = coefficients.shape
        probabilities = np.exp(log_probabilities[-n_rows:])
        errors = probabilities - self.truth[-n_rows:]
        gradient = (pull * errors) @ self.design.T + self.penalty * coefficients
        hessian = np.empty((n_rows, width, n_rows, width))
        for j, k in combinations_with_replacement(range(n_rows), 2):
            covariance = probabilities[j] * ((j == k) - probabilities[k])
            curvature = pull * covariance + bend * errors[j] * errors[k]
            block = (self.design * curvature) @ self.design.T + (j == k) * np.diag(self.penalty)
            hessian[j, :, k] = hessian[k, :, j] = block
        return gradient.ravel(), hessian.reshape(gradient.size, gradient.size)

    def _focus(self, log_p: Floats) -> tuple[Floats, Floats]:
        """How steeply each case's loss falls with log(p), and how much it bends upwards.

        For log loss these are its weight and 0. Focal loss is not convex: leaving out the places
        where it bends downwards keeps every Newton step heading downhill.
        """
        log_p = np.minimum(log_p, -1e-15)  # At p = 1 the ratio below would be 0 / 0.
        p, q, gamma = np.exp(log_p), -np.expm1(log_p), self.gamma
        ratio, focus = -log_p / q, self.weights * q**gamma
        pull = focus * (1 + gamma * p * ratio)
        bend = focus * gamma * p / q * (2 + ratio * (gamma * p - 1))
        return pull, np.maximum(bend, 0)


def _minimise(loss: _Loss, coefficients: Floats) -> Floats:
    """Newton's method, halving any step that overshoots."""
    current = loss(coefficients)
    negligible = TOLERANCE * current
    for _ in range(MAX_STEPS):
        gradient, hessian = loss.derivatives(coefficients)
        # Some directions are flat (shifting every class's intercept alike); a hair of
        # curvature keeps the system solvable without moving the minimum.
        hessian[np.diag_indices_from(hessian)] += 1e-12 * hessian.max()
        step = np.linalg.solve(hessian, gradient).reshape(coefficients.shape)
        if gradient @ step.ravel() <= negligible:
            return coefficients - step
        while (trial := loss(coefficients - step)) > current:
            step /= 2
        coefficients, current = coefficients - step, trial
    message = f"Training had not settled after {MAX_STEPS} steps. A larger l2 should help."
    warnings.warn(message, RuntimeWarning, stacklevel=3)
    return coefficients
