"""Intervals for any metric of Counts, at another prevalence than the data has.

Once the prevalence is fixed, the four cells depend on two measured rates: recall and FPR. Their
two intervals give an oval of plausible points in the ROC square. We go round that oval, work out
the metric at each point, and keep its lowest and highest values.

For a weighted sum of the two rates, such as a cost, this is the MOVER method.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.intervals import Interval, wilson_interval
from labkit.metrics.tally_intervals import GroupedTally

POINTS_ON_OVAL = 360


@dataclass(frozen=True)
class Reweighted:
    """The share of the cases in each of the four cells, at the prevalence in use."""

    counts: Counts
    plausible: Counts  # with an entry for each point on the oval

    def interval(self, metric: Callable[[Counts], Value]) -> Interval:
        """The metric with its 95% interval. If it is undefined, so are the ends."""
        estimate = float(metric(self.counts))
        if math.isnan(estimate):
            return Interval(math.nan, math.nan, math.nan)
        values = np.append(metric(self.plausible), estimate)
        return Interval(estimate, float(np.nanmin(values)), float(np.nanmax(values)))


def reweight(tally: GroupedTally, positive: Array, flagged: Array, prevalence: float) -> Reweighted:
    """Move a tally to this prevalence. `positive` and `flagged` each select some of its cells."""
    recall = corrected_wilson(*tally.rate_and_effective_size(flagged, among=positive))
    fpr = corrected_wilson(*tally.rate_and_effective_size(flagged, among=~positive))

    angles = np.linspace(0, 2 * math.pi, POINTS_ON_OVAL, endpoint=False)
    recalls = _moved(recall, np.cos(angles))
    fprs = _moved(fpr, np.sin(angles))
    if tally.groups is not None:
        # A group may hold both classes. Then the two rates err together, which tilts the oval.
        # The tilt is only an estimate, so keep the upright oval as well.
        tilt = math.asin(_correlation(tally, tally.groups, positive, flagged))
        recalls = np.append(recalls, recalls)
        fprs = np.append(fprs, _moved(fpr, np.sin(angles + tilt)))
    return Reweighted(
        counts=Counts.from_rates(tpr=recall.estimate, fpr=fpr.estimate, prevalence=prevalence),
        plausible=Counts.from_rates(tpr=recalls, fpr=fprs, prevalence=prevalence),
    )


def corrected_wilson(rate: Value, trials: float, confidence: float = 0.95) -> Interval:
    """Wilson's interval, with the continuity correction: half a case more on each side.

    After reweighting, a result may rest on just one or two false alarms. With so few, the plain
    interval misses the true rate too often.
    """
    hits = rate * trials
    low = wilson_interval(np.maximum(hits - 0.5, 0), trials, confidence=confidence).low
    high = wilson_interval(np.minimum(hits + 0.5, trials), trials, confidence=confidence).high
    return Interval(rate, low, high)


def _moved(rate: Interval, steps: Array) -> Array:
    """The rate after each step. A step of -1 reaches its low end, and 1 reaches its high end."""
    margins = np.where(steps < 0, rate.estimate - rate.low, rate.high - rate.estimate)
    return (rate.estimate + steps * margins).clip(0, 1)


def _correlation(tally: GroupedTally, groups: Array, positive: Array, flagged: Array) -> float:
    """The correlation between how far each group moves the recall, and how far it moves the FPR."""

    def moves(among: Array) -> Array:
        rows = tally.amounts * among
        rate = rows[flagged].sum() / rows.sum()
        return np.bincount(groups, weights=(flagged - rate) * rows)

    of_recall, of_fpr = moves(positive), moves(~positive)
    largest_possible = math.sqrt((of_recall @ of_recall) * (of_fpr @ of_fpr))
    if largest_possible == 0:
        return 0.0
    return float(np.clip(of_recall @ of_fpr / largest_possible, -1, 1))
