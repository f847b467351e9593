"""Judge predicted labels of two or more classes, and compare them with a constant prediction.

A `prevalence` is the share of positives in use, of two classes. None stands for the file's own.
"""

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
from labkit.metrics.prevalence_intervals import Reweighted, reweight
from labkit.metrics.tally_intervals import GroupedTally, grouped_tally
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.costs import Cost, judge_cost
from labkit.report.analyse.ranking import without_ends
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
    counts: Counts  # of the file's rows, whatever the prevalence in use
    precision: Interval
    recall: Interval
    fpr: Interval
    f1: Interval
    share_flagged: Interval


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
        outcomes=outcomes(tally, data.classes, 1, aim.prevalence),
        accuracy=accuracy(tally, data.classes, aim.prevalence),
        balanced_accuracy=tally.balanced_accuracy(),
        mcc=_mcc(data, flagged, tally, seed, aim.prevalence),
        cost=judge_cost(tally, aim) if aim.objective == "cost" else None,
    )


def judge_decisions(
    data: Predictions, predicted: Array, seed: int, prevalence: float | None
) -> Decisions:
    tally = tally_of(data, predicted)
    codes = range(len(data.classes))
    classes_with_cases = int(np.count_nonzero(tally.counts.positives))
    macro_f1 = _macro_f1(tally, prevalence)
    mcc = _mcc(data, predicted, tally, seed, prevalence)
    return Decisions(
        matrix=confusion_matrix(data.labels, predicted, labels=codes).tolist(),
        accuracy=accuracy(tally, data.classes, prevalence),
        balanced_accuracy=tally.balanced_accuracy(),
        balanced_baseline=1 / classes_with_cases,
        macro_f1=macro_f1.estimate,
        macro_f1_interval=macro_f1,
        mcc=mcc.estimate,
        mcc_interval=mcc,
        by_class=[outcomes(tally, data.classes, code, prevalence) for code in codes],
    )


def tally_of(data: Predictions, predicted: Array) -> GroupedTally:
    return grouped_tally(data.labels, predicted, len(data.classes), data.groups)


def accuracy(tally: GroupedTally, classes: tuple[str, ...], prevalence: float | None) -> Accuracy:
    if prevalence is not None:
        return _accuracy_in_use(tally, classes, prevalence)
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


def outcomes(
    tally: GroupedTally, classes: tuple[str, ...], code: int, prevalence: float | None
) -> Outcomes:
    positive = tally.truth == code
    flagged = tally.guess == code
    if prevalence is None:
        precision = tally.rate(positive, among=flagged)
        f1 = tally.f1(code)
        share_flagged = tally.rate(flagged, among=np.ones_like(flagged))
    else:
        share_of_class = prevalence if code == 1 else 1 - prevalence
        in_use = reweight(tally, positive, flagged, share_of_class)
        precision = in_use.interval(lambda counts: counts.precision)
        f1 = in_use.interval(lambda counts: counts.f1)
        share_flagged = in_use.interval(lambda counts: counts.share_flagged)
    return Outcomes(
        label=classes[code],
        counts=tally.counts[code],
        precision=precision,
        recall=tally.rate(flagged, among=positive),
        fpr=tally.rate(flagged, among=~positive),
        f1=f1,
        share_flagged=share_flagged,
    )


def _in_use(tally: GroupedTally, prevalence: float) -> Reweighted:
    return reweight(tally, tally.truth == 1, tally.guess == 1, prevalence)


def _accuracy_in_use(tally: GroupedTally, classes: tuple[str, ...], prevalence: float) -> Accuracy:
    in_use = _in_use(tally, prevalence)
    baseline = max(prevalence, 1 - prevalence)
    return Accuracy(
        value=in_use.interval(lambda counts: counts.accuracy),
        baseline=baseline,
        baseline_class=classes[1] if prevalence > 0.5 else classes[0],
        gain=in_use.interval(lambda counts: counts.accuracy - baseline),
    )


def _macro_f1(tally: GroupedTally, prevalence: float | None) -> Interval:
    if prevalence is None:
        return tally.macro_f1()
    return _in_use(tally, prevalence).interval(lambda counts: (counts.f1 + counts.swapped().f1) / 2)


def _mcc(
    data: Predictions, predicted: Array, tally: GroupedTally, seed: int, prevalence: float | None
) -> Interval:
    positive = data.labels == 1
    has_no_interval = len(data.classes) > 2 or too_few_groups(positive, data.groups)
    if prevalence is not None:
        in_use = _in_use(tally, prevalence).interval(lambda counts: counts.mcc)
        return without_ends(in_use) if has_no_interval else in_use

    mcc = multiclass_mcc(tally.counts)
    if has_no_interval:
        return Interval(mcc, math.nan, math.nan)
    resampled = resampled_decisions(positive, [predicted], data.groups, RESAMPLES, seed)[0]
    return interval_from(mcc, resampled.mcc, 1 - RISK, independent_cases(positive, data.groups))
