"""Judge hard decisions, of two classes or more, against always giving the commonest answer."""

from dataclasses import dataclass

import numpy as np

from labkit.metrics import Counts, Interval, confusion_matrix, one_vs_rest
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import (
    f1_interval,
    mean_rate_interval,
    per_case_interval,
    rate_interval,
)
from labkit.metrics.multiclass import averaged, multiclass_mcc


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
class Decisions:
    matrix: list[list[int]]
    accuracy: Accuracy
    balanced_accuracy: Interval
    balanced_baseline: float
    macro_f1: float
    mcc: float
    by_class: list[Outcomes]


def judge_decisions(labels: Array, predicted: Array, classes: tuple[str, ...]) -> Decisions:
    matrix = confusion_matrix(labels, predicted, labels=np.arange(len(classes)))
    counts = one_vs_rest(matrix)
    real = counts[counts.positives > 0]
    return Decisions(
        matrix.tolist(),
        accuracy(matrix, classes),
        mean_rate_interval(real.tp, real.positives),
        1 / len(real.tp),
        averaged(matrix, "f1", "macro"),
        multiclass_mcc(counts),
        [outcomes(name, counts[code]) for code, name in enumerate(classes)],
    )


def accuracy(matrix: Array, classes: tuple[str, ...]) -> Accuracy:
    sizes, total, right = matrix.sum(axis=1), int(matrix.sum()), int(matrix.trace())
    commonest = int(sizes.argmax())
    both_right = matrix[commonest, commonest]
    won_and_lost = [right - both_right, sizes[commonest] - both_right]
    gain = per_case_interval([1, -1], won_and_lost, total)
    return Accuracy(
        rate_interval(right, total), int(sizes[commonest]) / total, classes[commonest], gain
    )


def outcomes(label: str, counts: Counts) -> Outcomes:
    return Outcomes(
        label,
        counts,
        rate_interval(counts.tp, counts.flagged),
        rate_interval(counts.tp, counts.positives),
        rate_interval(counts.fp, counts.negatives),
        f1_interval(counts),
    )
