"""Can these scores be believed as probabilities?"""

from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval, brier_score_loss, log_loss
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import (
    RISK,
    binomial_chances,
)
from labkit.metrics.tally_intervals import grouped_tally

# Narrow at both ends, where a rare class puts most of its scores.
EDGES = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 1)
SLIGHT = 1.25  # odds that are wrong by less than this factor are only slightly off


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    cases: int
    mean_score: float
    share_positive: Interval
    beyond_chance: bool

    @property
    def gap(self) -> float:
        return abs(self.share_positive.estimate - self.mean_score)

    @property
    def is_far_off(self) -> bool:
        said, seen = self.mean_score, self.share_positive.estimate
        lesser, greater = sorted([said * (1 - seen), seen * (1 - said)])
        return self.beyond_chance and greater > SLIGHT * lesser


@dataclass(frozen=True)
class Calibration:
    verdict: str  # "off", "slightly off" or "no clear gap"
    brier: float
    brier_baseline: float  # of giving every case the prevalence
    log_loss: float
    overall: Band
    bands: list[Band]


def judge_calibration(labels: Array, scores: Array, groups: Array | None = None) -> Calibration:
    """Test each band, and all together, exactly. The 5% risk of a false finding is shared out."""
    band_of = np.searchsorted(EDGES[1:-1], scores, side="right")
    used = np.flatnonzero(np.bincount(band_of))
    risk = RISK / (len(used) + 1)

    cells = grouped_tally(
        band_of, labels, len(EDGES), groups
    )  # a case's band stands in for its class

    def band(start: int, stop: int) -> Band:
        held = scores[(start <= band_of) & (band_of < stop)]
        positive, inside = cells.guess == 1, (start <= cells.truth) & (cells.truth < stop)
        share, worth = cells.rate_and_effective_size(positive, inside)
        mean, positives = float(held.mean()), round(share * round(worth))
        chances = binomial_chances(round(worth), mean)
        tail = min(chances[: positives + 1].sum(), chances[positives:].sum())
        seen = cells.rate(positive, inside)
        return Band(EDGES[start], EDGES[stop], len(held), mean, seen, bool(2 * tail < risk))

    overall, bands = band(0, len(EDGES) - 1), [band(index, index + 1) for index in used.tolist()]
    verdict = "no clear gap"
    if any(each.beyond_chance for each in [overall, *bands]):
        verdict = "off" if any(each.is_far_off for each in [overall, *bands]) else "slightly off"
    prevalence = overall.share_positive.estimate
    brier, baseline = brier_score_loss(labels, scores), prevalence * (1 - prevalence)
    return Calibration(verdict, brier, baseline, log_loss(labels, scores), overall, bands)
