"""Pieces that two topics need, so that no topic imports from another."""

from collections.abc import Mapping

import numpy as np

from labkit.metrics import Counts
from labkit.metrics.validation import require_between
from labkit.views.kit.charts import Line, Points
from labkit.views.kit.controls import Choice

BETAS = (0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 10)

RocPoints = Mapping[str, tuple[float, float]]  # {name: (FPR, TPR)}


def beta_slider(beta: float) -> Choice:
    """A slider with 1 in the middle, since halving beta is as big a step as doubling it."""
    require_between("beta", beta, BETAS[0], BETAS[-1])
    stops = {f"{stop:g}": stop for stop in sorted({*BETAS, beta})}
    return Choice("Beta: the tilt of F-beta", beta, stops, slider=True)


def peak(curve: Line) -> Points:
    """A dot on the curve's highest point: of several, the one furthest right."""
    if np.isnan(curve.y).all():
        raise ValueError(f"{curve.label} is undefined at every threshold from 0 to 1.")
    top = np.flatnonzero(curve.y == np.nanmax(curve.y))[-1]
    return Points([curve.x[top]], [curve.y[top]], color=curve.color)


def at_points(points: RocPoints) -> Counts:
    """Counts with these rates. The prevalence is arbitrary: read only rates from them."""
    if not points:
        raise ValueError("Give at least one point, as {name: (FPR, TPR)}.")
    fpr, tpr = np.transpose(list(points.values()))
    return Counts.from_rates(tpr=tpr, fpr=fpr, prevalence=0.5)
