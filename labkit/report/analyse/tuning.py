"""Choose a threshold for the user's aim, and estimate out of fold what it will give."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from labkit.metrics import Counts, Interval, Sweep, out_of_fold_threshold
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import (
    RISK,
    binomial_chances,
    per_case_interval,
    rate_interval,
)
from labkit.report.analyse.decisions import Accuracy, Outcomes, accuracy, outcomes
from labkit.report.read.predictions import Predictions

FOLDS = 5


@dataclass(frozen=True)
class Aim:
    """What the threshold is for. With nothing given, it is the best F1."""

    cost_fp: float | None = None
    cost_fn: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is None:
                continue
            option = f"--{name.replace('_', '-')} (in Python, {name}=)"
            if name.startswith("cost") and not 0 < value <= 1e15:
                raise ValueError(f"{option} must be above 0 and at most 1e15, not {value:g}.")
            if name.startswith("min") and not 0 < value <= 1:
                raise ValueError(f"{option} must be above 0 and at most 1, not {value:g}.")

    @property
    def objective(self) -> str:
        if self.cost_fp or self.cost_fn:
            return "cost"
        if bool(self.min_recall) == bool(self.min_precision):
            return "f1"
        return "precision" if self.min_recall else "recall"

    @property
    def costs(self) -> tuple[float, float]:
        return self.cost_fp or 1, self.cost_fn or 1

    @property
    def has_floor(self) -> bool:
        return bool(self.min_recall or self.min_precision)

    def merit(self, counts: Counts) -> Any:
        """The objective's value; for costs, that of an average case."""
        if self.objective == "cost":
            return counts.cost(*self.costs) / counts.total
        return getattr(counts, self.objective)


@dataclass(frozen=True)
class Cost:
    per_case: Interval
    baseline: float
    baseline_rule: str  # the cheaper of flagging "nobody" and "everybody"
    saving: Interval


@dataclass(frozen=True)
class HeldOut:
    """Each row is judged at a threshold that was tuned without it."""

    fold_thresholds: list[float]
    outcomes: Outcomes
    accuracy: Accuracy
    cost: Cost | None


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
    cautious = _cautious(steps, aim.min_recall) if aim.min_recall else None
    folds = min(FOLDS, len(scores))
    try:
        held = out_of_fold_threshold(
            data.labels, scores, aim.objective, n_folds=folds, seed=seed, **options
        )
    except ValueError:  # a class has one case, or a fold cannot meet the floor
        return Tuning(threshold, everybody, None, cautious), None
    estimate = HeldOut(
        [_shortest(chosen, steps) for chosen in held.fold_thresholds.tolist()],
        _widened(outcomes(data.classes[1], held.counts), best.counts),
        accuracy(held.counts.matrix, data.classes),
        _cost(held.counts, aim) if aim.objective == "cost" else None,
    )
    return Tuning(threshold, everybody, estimate, cautious), held.flagged


def positives_needed(min_recall: float) -> int:
    """The fewest with which catching them all shows, with 95% confidence, that a floor is met."""
    return math.ceil(math.log(RISK, min_recall))


def _widened(held_out: Outcomes, at_final_threshold: Counts) -> Outcomes:
    """Stretch each interval over that of the threshold we advise.

    The folds use other thresholds, with other rates. Their intervals alone would miss the true
    rates of the advised one far more often than one time in twenty.
    """
    final, rates = outcomes(held_out.label, at_final_threshold), {}
    for metric in ("precision", "recall", "fpr", "f1"):
        own, other = getattr(held_out, metric), getattr(final, metric)
        low, high = min(own.low, other.low), max(own.high, other.high)  # NaN only if `own` is
        rates[metric] = Interval(own.estimate, low, high)
    return Outcomes(held_out.label, held_out.counts, **rates)


def _cost(counts: Counts, aim: Aim) -> Cost:
    alarm, miss = aim.costs
    total = counts.total
    spent = per_case_interval([alarm, miss], [counts.fp, counts.fn], total)
    if miss * counts.positives <= alarm * counts.negatives and not aim.min_recall:
        saving = per_case_interval([miss, -alarm], [counts.tp, counts.fp], total)
        return Cost(spent, miss * counts.positives / total, "nobody", saving)
    saving = per_case_interval([alarm, -miss], [counts.tn, counts.fn], total)
    return Cost(spent, alarm * counts.negatives / total, "everybody", saving)


def _cautious(steps: Sweep, min_recall: float) -> Cautious | None:
    """Catch so many positives that a threshold whose true recall is the floor rarely would."""
    positives = steps.counts[0].positives
    as_many_or_more = binomial_chances(positives, min_recall)[::-1].cumsum()[::-1]
    enough = np.flatnonzero(as_many_or_more <= RISK)
    if not len(enough):
        return None
    step = int(steps.counts.tp.searchsorted(enough[0]))
    counts = steps.counts[step]
    threshold = _shortest(float(steps.thresholds[step]), steps)
    return Cautious(threshold, rate_interval(counts.tp, counts.flagged))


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
