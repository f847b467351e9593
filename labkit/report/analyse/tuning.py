"""Choose a threshold for the user's aim, and estimate out of fold what it will give."""

import math
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

import numpy as np

from labkit.metrics import Counts, Interval, Sweep, out_of_fold_threshold
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, binomial_chances
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.decisions import DecisionMetrics, judge_flags, tally_of
from labkit.report.read.predictions import Predictions

FOLDS = 5


@dataclass(frozen=True)
class HeldOut(DecisionMetrics):
    """Each row is judged at a threshold that was tuned without it."""

    fold_thresholds: list[float]


@dataclass(frozen=True)
class Cautious:
    """The highest threshold that meets the recall floor with 95% confidence."""

    threshold: float
    precision: Interval


@dataclass(frozen=True)
class Tuning:
    threshold: float | None  # None if none meets the floors; infinity flags nobody
    flags_everybody: bool = False
    out_of_fold: HeldOut | None = None  # None if some fold could not be tuned
    cautious: Cautious | None = None


def tune(
    data: Predictions, scores: Array, steps: Sweep, aim: Aim, seed: int
) -> tuple[Tuning, Array | None]:
    """The advice, and whether each row was flagged out of fold."""
    options: dict[str, Any] = vars(aim)
    try:
        best = steps.best(aim.objective, **options)
    except ValueError:  # the aim is valid, so a floor is out of reach
        return Tuning(None), None
    threshold, everybody = _shortest(best.threshold, steps), best.counts.flagged == len(scores)
    cautious = _cautious(data, scores, steps, aim.min_recall) if aim.min_recall else None
    folds = min(FOLDS, len(scores) if data.groups is None else data.groups.max() + 1)
    try:
        held = out_of_fold_threshold(
            data.labels,
            scores,
            aim.objective,
            n_folds=folds,
            seed=seed,
            groups=data.groups,
            **options,
        )
    except ValueError:  # a class has one case or one group, or a fold cannot meet the floor
        return Tuning(threshold, everybody, None, cautious), None
    results = stretched(
        *(judge_flags(data, f, aim, seed) for f in (held.flagged, scores >= threshold))
    )
    thresholds = [_shortest(chosen, steps) for chosen in held.fold_thresholds.tolist()]
    estimate = HeldOut(**vars(results), fold_thresholds=thresholds)
    return Tuning(threshold, everybody, estimate, cautious), held.flagged


def positives_needed(min_recall: float) -> int:
    """The fewest with which catching them all shows, with 95% confidence, that a floor is met."""
    return math.ceil(math.log(RISK, min_recall))


def stretched(held_out: Any, advised: Any) -> Any:
    """Out-of-fold findings, with each interval stretched over that of the threshold we advise.

    The folds use other thresholds, with other rates. Their intervals alone would miss the true
    rates of the advised one far more often than one time in twenty.
    """
    if isinstance(held_out, Interval):  # an end is NaN only if it was
        low, high = min(held_out.low, advised.low), max(held_out.high, advised.high)
        return Interval(held_out.estimate, low, high)
    if not is_dataclass(held_out) or isinstance(held_out, Counts | type):
        return held_out
    parts = {name: stretched(part, getattr(advised, name)) for name, part in vars(held_out).items()}
    return replace(held_out, **parts)


def _cautious(data: Predictions, scores: Array, steps: Sweep, min_recall: float) -> Cautious | None:
    """Catch so many positives that a threshold whose true recall is the floor rarely would."""

    def catching(share: float) -> float:
        caught = math.ceil(round(share * steps.counts[0].positives, 6))
        return _shortest(float(steps.thresholds[steps.counts.tp.searchsorted(caught)]), steps)

    cells = tally_of(data, scores >= catching(min_recall))
    trials = round(cells.rate_and_effective_size(cells.guess == 1, among=cells.truth == 1)[1])
    as_many_or_more = binomial_chances(trials, min_recall)[::-1].cumsum()[::-1]
    enough = np.flatnonzero(as_many_or_more <= RISK)
    if not len(enough):
        return None
    threshold = catching(enough[0] / trials)
    cells = tally_of(data, scores >= threshold)
    return Cautious(threshold, cells.rate(cells.truth == 1, among=cells.guess == 1))


def _shortest(threshold: float, steps: Sweep) -> float:
    """A number that is easy to copy and flags the very same rows, as a plain rounding may not."""
    if threshold == 0 or math.isinf(threshold):
        return threshold
    for digits in range(3, 16):
        nearest = f"{threshold:.{digits - 1}e}"
        figures, power = nearest.replace(".", "").split("e")
        below = float(f"{int(figures) - (float(nearest) > threshold)}e{int(power) - digits + 1}")
        if steps.at(below) == steps.at(threshold):
            return below
    return threshold
