"""Everything that a report has to say, as numbers. The JSON form is these classes' fields."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from labkit.metrics import (
    Counts,
    Interval,
    auc_interval,
    average_precision_score,
    compare_auc,
    sweep,
)
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import (
    RISK,
    normal_quantile,
    rate_interval,
)
from labkit.report.analyse.calibration import Calibration, judge_calibration
from labkit.report.analyse.decisions import Accuracy, Decisions, accuracy, judge_decisions
from labkit.report.analyse.tuning import Aim, Tuning, tune
from labkit.report.read.predictions import Predictions

FEWEST_FOR_DELONG = 10  # in the smaller class; below this, its intervals are far too narrow
RESAMPLES = 2_000


@dataclass(frozen=True)
class Model:
    name: str
    verdict: str  # its ranking against guessing: "better", "worse" or "unclear"
    auc: Interval
    average_precision: Interval
    distinct_scores: int
    accuracy_at_half: Accuracy | None  # None, as is calibration, unless scores are probabilities
    tuning: Tuning
    calibration: Calibration | None


@dataclass(frozen=True)
class Comparison:
    """The second model minus the first, on the same cases."""

    verdict: str  # of the second, by AUC: "better", "worse", "unclear" or "too few cases"
    auc_difference: Interval
    p_value: float
    objective_difference: Interval | None  # F1 or cost per case, out of fold


@dataclass(frozen=True)
class Analysis:
    file: str
    rows: int
    classes: dict[str, int]
    positive: str | None
    aim: Aim
    models: list[Model]
    comparison: Comparison | None
    predicted: Decisions | None

    @property
    def prevalence(self) -> float:
        return self.classes[self.positive] / self.rows if self.positive else math.nan


def analyse(data: Predictions, aim: Aim, seed: int) -> Analysis:
    sizes = np.bincount(data.labels, minlength=len(data.classes)).tolist()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # the metrics' own; the report has its words
        judged = [_judge_scores(data, name, aim, seed) for name in data.scores]
        flags = [flagged for _, flagged in judged if flagged is not None]
        comparison = _compare(data, flags, aim, seed) if len(judged) == 2 else None
    decisions = None
    if data.predicted is not None:
        decisions = judge_decisions(data.labels, data.predicted, data.classes)
    classes, models = dict(zip(data.classes, sizes, strict=True)), [model for model, _ in judged]
    return Analysis(
        data.name, len(data.labels), classes, data.positive, aim, models, comparison, decisions
    )


def _judge_scores(data: Predictions, name: str, aim: Aim, seed: int) -> tuple[Model, Array | None]:
    labels, scores = data.labels, data.scores[name]
    auc = _with_width(auc_interval(labels, scores))
    steps = sweep(labels, scores)
    positives, negatives = steps.counts[0].positives, steps.counts[0].negatives
    if min(positives, negatives) < FEWEST_FOR_DELONG:
        auc = Interval(auc.estimate, math.nan, math.nan)
    distinct = steps.thresholds[1:]
    hard_labels = len(distinct) <= 2 and set(distinct.tolist()) <= {0, 1}
    probabilities = distinct[-1] >= 0 and distinct[0] <= 1 and not hard_labels
    tuning, flagged = tune(data, scores, steps, aim, seed)
    # Average precision is a mean over the positives, and varies about as a rate among them does.
    average_precision = rate_interval(
        average_precision_score(labels, scores) * positives, positives
    )
    model = Model(
        name,
        _against_guessing(auc, positives, negatives),
        auc,
        average_precision,
        len(distinct),
        accuracy(steps.at(0.5).matrix, data.classes) if probabilities else None,
        tuning,
        judge_calibration(labels, scores) if probabilities else None,
    )
    return model, flagged


def _with_width(interval: Interval) -> Interval:
    """An interval of no width would claim certainty, so it is left out."""
    if interval.high > interval.low:
        return interval
    return Interval(interval.estimate, math.nan, math.nan)


def _against_guessing(auc: Interval, positives: int, negatives: int) -> str:
    """DeLong's interval is too narrow on few cases, so the rank-sum test has to agree with it."""
    pairs = positives * negatives
    by_chance = normal_quantile(1 - RISK) * math.sqrt((positives + negatives + 1) / (12 * pairs))
    if abs(auc.estimate - 0.5) - 0.5 / pairs <= by_chance or auc.low <= 0.5 <= auc.high:
        return "unclear"
    return "better" if auc.estimate > 0.5 else "worse"


def _compare(data: Predictions, flags: list[Array], aim: Aim, seed: int) -> Comparison:
    first, second = data.scores.values()
    test = compare_auc(data.labels, second, first)
    difference = _with_width(Interval(test.difference, test.low, test.high))
    if np.bincount(data.labels).min() < FEWEST_FOR_DELONG:
        unbounded = Interval(test.difference, math.nan, math.nan)
        return Comparison("too few cases", unbounded, math.nan, None)
    verdict = "better" if test.low > 0 else "worse" if test.high < 0 else "unclear"
    # The bootstrap holds both thresholds fixed. That is fair at the peak of F1 or cost, where a
    # small move changes little, but not at a floor, where it trades precision for recall.
    comparable = len(flags) == 2 and not aim.has_floor
    at_threshold = _objective_difference(data.labels, flags, aim, seed) if comparable else None
    return Comparison(verdict, difference, test.p_value, at_threshold)


def _objective_difference(labels: Array, flags: list[Array], aim: Aim, seed: int) -> Interval:
    """A paired bootstrap. Only eight kinds of case matter: truth, and each model's decision."""
    kinds = np.bincount(4 * labels + 2 * flags[0] + flags[1], minlength=8)
    drawn = np.random.default_rng(seed).multinomial(len(labels), kinds / len(labels), RESAMPLES)
    cubes = np.vstack([kinds, drawn]).reshape(-1, 2, 2, 2)
    first, second = (
        aim.merit(Counts(tn=m[:, 0, 0], fp=m[:, 0, 1], fn=m[:, 1, 0], tp=m[:, 1, 1]))
        for m in (cubes.sum(axis=3), cubes.sum(axis=2))
    )
    estimate, *resampled = np.nan_to_num(second - first).tolist()
    cut = round(RESAMPLES * RISK / 2)
    resampled.sort()
    return _with_width(Interval(estimate, resampled[cut - 1], resampled[-cut]))
