"""Run the same study many times on a model whose truth is known, to see if intervals hold it."""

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
        """Whether each interval holds the truth."""
        return (self.low <= self.truth) & (self.truth <= self.high)

    @property
    def coverage(self) -> float:
        """The share of the intervals that hold the truth."""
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

    `method` is "wilson", "bootstrap" or "textbook": the estimate plus or minus so many standard
    errors, which is here to be found wanting. One seed gives every method the same studies.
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
    else:  # Studies that caught as many share one bootstrap.
        counts, which = np.unique(caught, return_inverse=True)
        found = [_bootstrapped(count, positives, seed, confidence) for count in counts]
        low, high = np.array([(each.low, each.high) for each in found])[which].T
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
    with warnings.catch_warnings():
        # A lucky study separates the classes fully. Its interval has no width, and so misses.
        warnings.filterwarnings("ignore", "The interval has no width")
        found = [auc_interval(*simulate(size, positives / size, auc, each)) for each in seeds]
    return Studies(auc, *np.array([(each.estimate, each.low, each.high) for each in found]).T)


def _bootstrapped(caught: int, positives: int, seed: int, confidence: float) -> Interval:
    flagged = (np.arange(positives) < caught).astype(int)
    return bootstrap_interval(
        np.ones_like(flagged), flagged, "recall", seed=seed, threshold=1, confidence=confidence
    )
