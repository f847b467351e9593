"""Judge hard decisions, of two classes or more, against doing without a model."""

import math
from dataclasses import dataclass

import numpy as np

from labkit.metrics import Counts, Interval, confusion_matrix
from labkit.metrics.bootstrap import interval_from
from labkit.metrics.groups import independent_cases, too_few_groups
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK
from labkit.metrics.multiclass import multiclass_mcc
from labkit.metrics.paired import resampled_decisions
from labkit.metrics.tally_intervals import GroupedTally, grouped_tally
from labkit.report.analyse.aim import Aim
from labkit.report.read.predictions import Predictions

RESAMPLES = 2_000


@dataclass(frozen=True)
class Accuracy:
    value: Interval
    baseline: float  # the accuracy of always answering `baseline_class`
    baseline_class: str
    gain: Interval  # over the baseline, on the same cases


@dataclass(frozen=True)
class Outcomes:
    """How one class fares, taken as the positive one."""

    label: str
    counts: Counts
    precision: Interval
    recall: Interval
    fpr: Interval
    f1: Interval


@dataclass(frozen=True)
class Cost:
    per_case: Interval
    baseline: float
    baseline_rule: str  # the cheaper of flagging "nobody" and "everybody"
    saving: Interval


@dataclass(frozen=True)
class DecisionMetrics:
    """What came of flagging some cases."""

    outcomes: Outcomes
    accuracy: Accuracy
    balanced_accuracy: Interval
    mcc: Interval
    cost: Cost | None


@dataclass(frozen=True)
class Decisions:
    """What came of a column of predicted labels."""

    matrix: list[list[int]]
    accuracy: Accuracy
    balanced_accuracy: Interval
    balanced_baseline: float
    macro_f1: float
    macro_f1_interval: Interval
    mcc: float
    mcc_interval: Interval  # its ends are known for two classes only
    by_class: list[Outcomes]


def judge_flags(data: Predictions, flagged: Array, aim: Aim, seed: int) -> DecisionMetrics:
    cells = tally_of(data, flagged)
    return DecisionMetrics(
        _outcomes(cells, data.classes, 1),
        accuracy(cells, data.classes),
        cells.balanced_accuracy(),
        _mcc(data, flagged, cells, seed),
        _cost(cells, aim) if aim.objective == "cost" else None,
    )


def judge_decisions(data: Predictions, predicted: Array, seed: int) -> Decisions:
    cells, codes = tally_of(data, predicted), range(len(data.classes))
    macro_f1, mcc = cells.macro_f1(), _mcc(data, predicted, cells, seed)
    return Decisions(
        confusion_matrix(data.labels, predicted, labels=codes).tolist(),
        accuracy(cells, data.classes),
        cells.balanced_accuracy(),
        1 / int(np.count_nonzero(cells.counts.positives)),
        macro_f1.estimate,
        macro_f1,
        mcc.estimate,
        mcc,
        [_outcomes(cells, data.classes, code) for code in codes],
    )


def tally_of(data: Predictions, guess: Array) -> GroupedTally:
    return grouped_tally(data.labels, guess, len(data.classes), data.groups)


def accuracy(cells: GroupedTally, classes: tuple[str, ...]) -> Accuracy:
    sizes = cells.counts.positives
    commonest = int(sizes.argmax())
    right, baseline_right = cells.truth == cells.guess, cells.truth == commonest
    return Accuracy(
        cells.rate(right, np.ones_like(right)),
        float(sizes[commonest] / sizes.sum()),
        classes[commonest],
        cells.mean((1, right & ~baseline_right), (-1, baseline_right & ~right)),
    )


def _outcomes(cells: GroupedTally, classes: tuple[str, ...], code: int) -> Outcomes:
    positive, flagged = cells.truth == code, cells.guess == code
    return Outcomes(
        classes[code],
        cells.counts[code],
        cells.rate(positive, among=flagged),
        cells.rate(flagged, among=positive),
        cells.rate(flagged, among=~positive),
        cells.f1(code),
    )


def _mcc(data: Predictions, guess: Array, cells: GroupedTally, seed: int) -> Interval:
    mcc, positive = multiclass_mcc(cells.counts), data.labels == 1
    if len(data.classes) > 2 or too_few_groups(positive, data.groups):
        return Interval(mcc, math.nan, math.nan)
    (drawn,) = resampled_decisions(positive, [guess], data.groups, RESAMPLES, seed)
    return interval_from(mcc, drawn.mcc, 1 - RISK, independent_cases(positive, data.groups))


def _cost(cells: GroupedTally, aim: Aim) -> Cost:
    (alarm, miss), counts = aim.costs, cells.counts[1]
    tn, fp, fn, tp = 2 * cells.truth + cells.guess == np.arange(4)[:, None]
    spent = cells.mean((alarm, fp), (miss, fn))
    if miss * counts.positives <= alarm * counts.negatives and not aim.min_recall:
        saving = cells.mean((miss, tp), (-alarm, fp))
        return Cost(spent, miss * counts.positives / counts.total, "nobody", saving)
    saving = cells.mean((alarm, tn), (-miss, fn))
    return Cost(spent, alarm * counts.negatives / counts.total, "everybody", saving)
