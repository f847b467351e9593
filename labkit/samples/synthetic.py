"""Made-up scores, for when a lesson needs few cases or a known truth."""

import math

import numpy as np
from numpy.typing import NDArray

from labkit.metrics.inputs.options import require_whole

LabelsAndScores = tuple[NDArray[np.int64], NDArray[np.float64]]


def ten_cases() -> LabelsAndScores:
    """The labels and scores of ten cases, highest score first: few enough to sweep by hand."""
    labels = [1, 1, 0, 1, 0, 1, 0, 0, 0, 1]
    scores = [0.95, 0.93, 0.87, 0.85, 0.80, 0.78, 0.76, 0.53, 0.43, 0.25]
    return np.array(labels, dtype=np.int64), np.array(scores)


def simulate(
    size: int, prevalence: float = 0.1, auc: float = 0.85, seed: int = 0
) -> LabelsAndScores:
    """Draw the labels and scores of a perfectly calibrated model whose true AUC is `auc`.

    Exactly `round(size * prevalence)` cases are positive, in random order. Each case has a
    measurement drawn from its class's bell curve, and its score is the probability, by Bayes'
    rule, that a case with that measurement is positive.
    """
    from statistics import NormalDist  # Slow to import, and needed only here.

    require_whole("size", size, 1)
    if not 0 < prevalence < 1:
        raise ValueError(
            f"prevalence must lie between 0 and 1, as in 0.1 for 10%, not {prevalence!r}."
        )
    if not 0.5 <= auc < 1:
        raise ValueError(
            f"auc must be at least 0.5 and below 1, not {auc!r}. A calibrated model is never "
            "worse than chance; to make one that is, use 1 - scores."
        )
    generator = np.random.default_rng(seed)
    n_positives = round(size * prevalence)
    labels = (generator.permutation(size) < n_positives).astype(np.int64)

    # Two bell curves that are this far apart have the AUC that was asked for.
    gap = math.sqrt(2) * NormalDist().inv_cdf(auc)
    centres = np.where(labels == 1, gap / 2, -gap / 2)
    measurements = generator.normal(loc=centres)

    # Bayes' rule, in log odds: the prior, plus the evidence from the measurement.
    log_odds = math.log(prevalence / (1 - prevalence)) + gap * measurements
    return labels, 1 / (1 + np.exp(-log_odds))
