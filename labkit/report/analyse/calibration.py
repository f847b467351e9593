"""Can these scores be believed as probabilities?"""

from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval, brier_score_loss, log_loss
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, binomial_chances
from labkit.metrics.prevalence_intervals import reweight
from labkit.metrics.tally_intervals import grouped_tally

# The bands of scores are narrow near 0 and 1, where a rare class has most scores.
EDGES = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 1)
SLIGHT_ODDS_RATIO = 1.25  # odds that are wrong by less than this factor are only slightly off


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
        score, share = self.mean_score, self.share_positive.estimate
        # These two have the same ratio as the odds of `score` and `share`, and need no division.
        smaller, larger = sorted([score * (1 - share), share * (1 - score)])
        return self.beyond_chance and larger > SLIGHT_ODDS_RATIO * smaller


@dataclass(frozen=True)
class Calibration:
    verdict: str  # "off", "slightly off" or "no clear gap"
    brier: float
    brier_baseline: float  # of giving every case the prevalence
    log_loss: float
    overall: Band
    bands: list[Band]


def judge_calibration(
    labels: Array, scores: Array, groups: Array | None = None, prevalence: float | None = None
) -> Calibration:
    """Test whether the share of positives matches the mean score, in each band and overall.

    Each test is an exact binomial test. Together they have a 5% risk of a false finding.
    With a `prevalence`, the question is whether the scores are calibrated at that prevalence.
    """
    weights = None
    chances_in_file = scores
    if prevalence is not None:
        weights, chances_in_file = _weights_and_chances(labels, scores, prevalence)

    band_of_case = np.searchsorted(EDGES[1:-1], scores, side="right")
    used_bands = np.flatnonzero(np.bincount(band_of_case)).tolist()
    risk_per_test = RISK / (len(used_bands) + 1)

    # A tally counts pairs of a true and a predicted class. Here it counts pairs of band and label.
    tally = grouped_tally(band_of_case, labels, len(EDGES), groups)
    band_of_entry = tally.truth
    is_positive = tally.guess == 1

    def judge_band(start: int, stop: int) -> Band:
        """Judge the scores from EDGES[start] to EDGES[stop]."""
        rows = (start <= band_of_case) & (band_of_case < stop)
        in_band = (start <= band_of_entry) & (band_of_entry < stop)
        share, effective_cases = tally.rate_and_effective_size(
            is_positive, in_band, 1 - risk_per_test
        )
        trials = round(effective_cases)
        expected_share = float(chances_in_file[rows].mean())
        p_value = _binomial_p_value(round(share * trials), trials, expected_share)
        mean_score = np.average(scores[rows], weights=None if weights is None else weights[rows])
        return Band(
            low=EDGES[start],
            high=EDGES[stop],
            cases=int(np.count_nonzero(rows)),
            mean_score=float(mean_score),
            share_positive=share_positive(in_band),
            beyond_chance=p_value < risk_per_test,
        )

    def share_positive(in_band: Array) -> Interval:
        if prevalence is None:
            return tally.rate(is_positive, in_band)
        if in_band.all():  # the user has told us this share
            return Interval(prevalence, prevalence, prevalence)
        # If we flagged just the cases in this band, the share would be our precision.
        in_use = reweight(tally, is_positive, in_band, prevalence)
        return in_use.interval(lambda counts: counts.precision)

    overall = judge_band(0, len(EDGES) - 1)
    bands = [judge_band(index, index + 1) for index in used_bands]
    overall_share = overall.share_positive.estimate
    return Calibration(
        verdict=_verdict([overall, *bands]),
        brier=brier_score_loss(labels, scores, sample_weight=weights),
        brier_baseline=overall_share * (1 - overall_share),
        log_loss=log_loss(labels, scores, sample_weight=weights),
        overall=overall,
        bands=bands,
    )


def _weights_and_chances(labels: Array, scores: Array, prevalence: float) -> tuple[Array, Array]:
    """How many cases in use each row stands for, and the chance that the row is positive.

    That chance is for a score that is calibrated in use. If the file has ten times the odds of a
    positive, then so has every score in it.
    """
    positive_weight = prevalence / labels.mean()
    negative_weight = (1 - prevalence) / (1 - labels.mean())
    weights = np.where(labels == 1, positive_weight, negative_weight)
    positive_rows = scores / positive_weight
    negative_rows = (1 - scores) / negative_weight
    return weights, positive_rows / (positive_rows + negative_rows)


def _binomial_p_value(hits: int, trials: int, chance: float) -> float:
    """The two-sided p-value: twice the smaller tail."""
    chances = binomial_chances(trials, chance)
    return float(2 * min(chances[: hits + 1].sum(), chances[hits:].sum()))


def _verdict(bands: list[Band]) -> str:
    if any(band.is_far_off for band in bands):
        return "off"
    if any(band.beyond_chance for band in bands):
        return "slightly off"
    return "no clear gap"
