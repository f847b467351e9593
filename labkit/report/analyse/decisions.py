"""Judge predicted labels of two or more classes, and compare them with a constant prediction."""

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
    """The counts and rates of one class, when it is taken as the positive class."""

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
    """The results of a score at a threshold."""

    outcomes: Outcomes
    accuracy: Accuracy
    balanced_accuracy: Interval
    mcc: Interval
    cost: Cost | None


@dataclass(frozen=True)
class Decisions:
    """The results of a column of predicted labels."""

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
    tally = tally_of(data, flagged)
    return DecisionMetrics(
        outcomes=_outcomes(tally, data.classes, 1),
        accuracy=accuracy(tally, data.classes),
        balanced_accuracy=tally.balanced_accuracy(),
        mcc=_mcc(data, flagged, tally, seed),
        cost=_cost(tally, aim) if aim.objective == "cost" else None,
    )


def judge_decisions(data: Predictions, predicted: Array, seed: int) -> Decisions:
    tally = tally_of(data, predicted)
    codes = range(len(data.classes))
    classes_with_cases = int(np.count_nonzero(tally.counts.positives))
    macro_f1 = tally.macro_f1()
    mcc = _mcc(data, predicted, tally, seed)
    return Decisions(
        matrix=confusion_matrix(data.labels, predicted, labels=codes).tolist(),
        accuracy=accuracy(tally, data.classes),
        balanced_accuracy=tally.balanced_accuracy(),
        balanced_baseline=1 / classes_with_cases,
        macro_f1=macro_f1.estimate,
        macro_f1_interval=macro_f1,
        mcc=mcc.estimate,
        mcc_interval=mcc,
        by_class=[_outcomes(tally, data.classes, code) for code in codes],
    )


def tally_of(data: Predictions, predicted: Array) -> GroupedTally:
    return grouped_tally(data.labels, predicted, len(data.classes), data.groups)


def accuracy(tally: GroupedTally, classes: tuple[str, ...]) -> Accuracy:
    class_sizes = tally.counts.positives
    commonest = int(class_sizes.argmax())
    model_right = tally.truth == tally.guess
    baseline_right = tally.truth == commonest
    only_model_right = model_right & ~baseline_right
    only_baseline_right = baseline_right & ~model_right
    return Accuracy(
        value=tally.rate(model_right, among=np.ones_like(model_right)),
        baseline=float(class_sizes[commonest] / class_sizes.sum()),
        baseline_class=classes[commonest],
        gain=tally.mean((1, only_model_right), (-1, only_baseline_right)),
    )


def _outcomes(tally: GroupedTally, classes: tuple[str, ...], code: int) -> Outcomes:
    positive = tally.truth == code
    flagged = tally.guess == code
    return Outcomes(
        label=classes[code],
        counts=tally.counts[code],
        precision=tally.rate(positive, among=flagged),
        recall=tally.rate(flagged, among=positive),
        fpr=tally.rate(flagged, among=~positive),
        f1=tally.f1(code),
    )


def _mcc(data: Predictions, predicted: Array, tally: GroupedTally, seed: int) -> Interval:
    mcc = multiclass_mcc(tally.counts)
    positive = data.labels == 1
    if len(data.classes) > 2 or too_few_groups(positive, data.groups):
        return Interval(mcc, math.nan, math.nan)
    resampled = resampled_decisions(positive, [predicted], data.groups, RESAMPLES, seed)[0]
    return interval_from(mcc, resampled.mcc, 1 - RISK, independent_cases(positive, data.groups))


def _cost(tally: GroupedTally, aim: Aim) -> Cost:
    cost_fp, cost_fn = aim.costs
    positive = tally.truth == 1
    flagged = tally.guess == 1
    tp, fn = positive & flagged, positive & ~flagged
    fp, tn = ~positive & flagged, ~positive & ~flagged
    per_case = tally.mean((cost_fp, fp), (cost_fn, fn))

    counts = tally.counts[1]
    cost_of_flagging_nobody = cost_fn * counts.positives
    cost_of_flagging_everybody = cost_fp * counts.negatives
    # Flagging nobody cannot meet a recall floor, so under a floor it is never the baseline.
    if cost_of_flagging_nobody <= cost_of_flagging_everybody and not aim.min_recall:
        # Compared with flagging nobody, each TP saves a miss, and each FP adds a false alarm.
        saving = tally.mean((cost_fn, tp), (-cost_fp, fp))
        return Cost(per_case, cost_of_flagging_nobody / counts.total, "nobody", saving)
    # Compared with flagging everybody, each TN saves a false alarm, and each FN adds a miss.
    saving = tally.mean((cost_fp, tn), (-cost_fn, fn))
    return Cost(per_case, cost_of_flagging_everybody / counts.total, "everybody", saving)
