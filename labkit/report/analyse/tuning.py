"""Choose a threshold for the user's aim, and estimate out of fold what it will give."""

import math
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

import numpy as np

from labkit.metrics import Counts, Interval, Sweep, out_of_fold_threshold
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, binomial_chances
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.decisions import DecisionMetrics, judge_flags, outcomes, tally_of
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
    share_flagged: Interval


@dataclass(frozen=True)
class Tuning:
    threshold: float | None  # None if none meets the limits; infinity flags nobody
    flags_everybody: bool = False
    out_of_fold: HeldOut | None = None  # None if some fold could not be tuned
    cautious: Cautious | None = None


def tune(
    data: Predictions, scores: Array, steps: Sweep, aim: Aim, seed: int
) -> tuple[Tuning, Array | None]:
    """The threshold to advise, and which rows were flagged out of fold, if the folds could run."""
    options: dict[str, Any] = vars(aim)
    try:
        best = steps.best(aim.objective, **options)
    except ValueError:  # the aim has been checked, so the cause is a floor that cannot be met
        return Tuning(threshold=None), None
    threshold = _with_few_digits(best.threshold, steps)
    tuning = Tuning(
        threshold=threshold,
        flags_everybody=bool(threshold <= scores.min()),
        cautious=_cautious(data, scores, steps, aim.min_recall, aim.prevalence)
        if aim.min_recall
        else None,
    )

    group_count = len(scores) if data.groups is None else data.groups.max() + 1
    try:
        folds = out_of_fold_threshold(
            data.labels,
            scores,
            aim.objective,
            n_folds=min(FOLDS, group_count),
            seed=seed,
            groups=data.groups,
            **options,
        )
    except ValueError:  # a class has one case or one group, or a fold cannot meet the floor
        return tuning, None
    out_of_fold_results = judge_flags(data, folds.flagged, aim, seed)
    advised_results = judge_flags(data, scores >= threshold, aim, seed)
    results = widened(out_of_fold_results, advised_results)
    thresholds = [_with_few_digits(chosen, steps) for chosen in folds.fold_thresholds.tolist()]
    held_out = HeldOut(**vars(results), fold_thresholds=thresholds)
    return replace(tuning, out_of_fold=held_out), folds.flagged


def positives_needed(min_recall: float) -> int:
    """The fewest positives that can show, with 95% confidence, that recall meets the floor.

    If the true recall is only the floor, all of n positives are caught with chance floor ** n.
    """
    return math.ceil(math.log(RISK, min_recall))


def widened(held_out: Any, advised: Any) -> Any:
    """Widen each out-of-fold interval, so that it also covers the one at the advised threshold.

    The folds use other thresholds, which have other rates. Their intervals alone would miss the
    advised threshold's true rates far more often than one time in twenty.

    Both arguments are intervals, or both are dataclasses that hold intervals at any depth.
    """
    if isinstance(held_out, Interval):
        # `min` and `max` return their first argument if either is NaN, so keep this order.
        low = min(held_out.low, advised.low)
        high = max(held_out.high, advised.high)
        return Interval(held_out.estimate, low, high)
    if not is_dataclass(held_out) or isinstance(held_out, Counts | type):
        return held_out  # it holds no interval
    parts = {name: widened(part, getattr(advised, name)) for name, part in vars(held_out).items()}
    return replace(held_out, **parts)


def _cautious(
    data: Predictions, scores: Array, steps: Sweep, min_recall: float, prevalence: float | None
) -> Cautious | None:
    """Lower the threshold until it catches enough positives to rule out a recall under the floor.

    None if even catching every positive would not be enough.
    """
    tally = tally_of(data, scores >= _threshold_for_recall(min_recall, steps))
    _, effective_positives = tally.rate_and_effective_size(tally.guess == 1, among=tally.truth == 1)
    trials = round(effective_positives)
    # For each k, the chance of catching k or more positives if the true recall is the floor.
    chance_of_at_least = binomial_chances(trials, min_recall)[::-1].cumsum()[::-1]
    convincing_counts = np.flatnonzero(chance_of_at_least <= RISK)
    if len(convincing_counts) == 0:
        return None
    threshold = _threshold_for_recall(convincing_counts[0] / trials, steps)
    there = outcomes(tally_of(data, scores >= threshold), data.classes, 1, prevalence)
    return Cautious(threshold, there.precision, there.share_flagged)


def _threshold_for_recall(recall: float, steps: Sweep) -> float:
    """The highest threshold that has at least this recall on these rows."""
    # Round first, so that a tiny error in the product cannot add a whole case.
    needed = math.ceil(round(recall * steps.counts[0].positives, 6))
    step = steps.counts.tp.searchsorted(needed)
    return _with_few_digits(float(steps.thresholds[step]), steps)


def _with_few_digits(threshold: float, steps: Sweep) -> float:
    """A number that is easy to copy, and that flags exactly the same rows as the threshold."""
    if threshold == 0 or math.isinf(threshold):
        return threshold
    for digits in range(3, 16):
        # The threshold is one of the scores, so rounding it up would stop flagging that row.
        rounded = _round_down(threshold, digits)
        if steps.at(rounded) == steps.at(threshold):
            return rounded
    return threshold


def _round_down(value: float, digits: int) -> float:
    """Round down to this many significant digits. Working on text avoids the errors of floats."""
    nearest = f"{value:.{digits - 1}e}"  # such as "1.24e-02"
    mantissa, exponent = nearest.split("e")
    whole = int(mantissa.replace(".", ""))  # 124
    power = int(exponent) - (digits - 1)  # -4
    if float(nearest) > value:
        whole -= 1
    return float(f"{whole}e{power}")
