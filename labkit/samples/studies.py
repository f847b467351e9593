"""Repeat a study many times, to see how often its interval contains the known true value."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labkit.metrics import Interval, auc_interval, bootstrap_interval, wilson_interval
from labkit.metrics.inputs.options import require_between, require_choice, require_whole
from labkit.metrics.intervals import normal_quantile
from labkit.samples.synthetic import simulate

__all__ = ["Studies", "of_auc", "of_recall"]


@dataclass(frozen=True, eq=False)
class Studies:
    """The true value, and each study's estimate and interval."""

    truth: float
    estimate: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]

    @property
    def held(self) -> NDArray[np.bool_]:
        """Whether each interval contains the true value."""
        return (self.low <= self.truth) & (self.truth <= self.high)

    @property
    def coverage(self) -> float:
        """The share of the intervals that contain the true value."""
        return float(self.held.mean())

    @property
    def width(self) -> float:
        """The mean width of an interval."""
        return float((self.high - self.low).mean())


def of_recall(
    recall: float,
    positives: int,
    n_studies: int = 1000,
    seed: int = 0,
    *,
    method: str = "wilson",
    confidence: float = 0.95,
) -> Studies:
    """Test a model with this true recall on `positives` fresh positives, again and again.

    `method` is "wilson", "bootstrap" or "textbook". The textbook interval is the estimate plus or
    minus a number of standard errors. It is included to show how poorly it can do. With the same
    seed, every method gets the same studies.
    """
    require_between("recall", recall, 0, 1)
    require_whole("positives", positives, 1)
    require_whole("n_studies", n_studies, 1)
    require_choice("method", method, ("wilson", "bootstrap", "textbook"))
    caught = np.random.default_rng(seed).binomial(positives, recall, n_studies)
    estimate = caught / positives
    if method == "wilson":
        interval = wilson_interval(caught, positives, confidence=confidence)
        low, high = interval.low, interval.high
    elif method == "textbook":
        margin = normal_quantile(confidence) * np.sqrt(estimate * (1 - estimate) / positives)
        low, high = estimate - margin, estimate + margin
    else:
        # Studies that caught the same number have the same interval, so find each just once.
        interval_for = {
            count: _bootstrap_recall(count, positives, seed, confidence)
            for count in set(caught.tolist())
        }
        low = np.array([interval_for[count].low for count in caught])
        high = np.array([interval_for[count].high for count in caught])
    return Studies(recall, estimate, low, high)


def of_auc(
    auc: float, positives: int, n_studies: int = 1000, seed: int = 0, *, negatives: int = 500
) -> Studies:
    """DeLong's 95% interval on fresh test sets, for a simulated model with this true AUC."""
    require_whole("positives", positives, 2)
    require_whole("negatives", negatives, 2)
    require_whole("n_studies", n_studies, 1)
    size = positives + negatives
    seeds = np.random.default_rng(seed).integers(2**32, size=n_studies).tolist()
    intervals = []
    with warnings.catch_warnings():
        # A lucky study may separate the classes fully. Its interval then has no width, and misses
        # the true value. That is part of what we measure, so it needs no warning.
        warnings.filterwarnings("ignore", "The interval has no width")
        for study_seed in seeds:
            labels, scores = simulate(size, positives / size, auc, study_seed)
            intervals.append(auc_interval(labels, scores))
    return Studies(
        truth=auc,
        estimate=np.array([interval.estimate for interval in intervals]),
        low=np.array([interval.low for interval in intervals]),
        high=np.array([interval.high for interval in intervals]),
    )


def _bootstrap_recall(caught: int, positives: int, seed: int, confidence: float) -> Interval:
    """The bootstrap interval of a study that flagged `caught` of its positives."""
    labels = np.ones(positives, dtype=int)
    scores = (np.arange(positives) < caught).astype(int)  # 1 if flagged, and 0 if missed
    return bootstrap_interval(
        labels, scores, "recall", seed=seed, threshold=1, confidence=confidence
    )
