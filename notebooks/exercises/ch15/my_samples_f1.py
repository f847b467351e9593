"""Exercise 15.3: the samples average of F1."""

from collections.abc import Callable

import numpy as np

from labkit.metrics import Counts
from labkit.metrics.multiclass import pooled
from labkit.metrics.multilabel import counts_by_case, counts_by_tag
from labkit.practice.definitions import Function, Mistake

from .. import taught
from .tag_matrices import TagMatrix, draw_tags


def my_samples_f1(truth: list[list[int]], predicted: list[list[int]]) -> float:
    """Return the mean of the cases' own F1 values."""
    import numpy as np

    values = []
    for i in range(len(truth)):
        has_tag = np.array(truth[i]) == 1
        is_given = np.array(predicted[i]) == 1
        tp = np.sum(has_tag & is_given)
        mistakes = np.sum(has_tag != is_given)
        if tp + mistakes == 0:
            values.append(1.0)
        else:
            values.append(2 * tp / (2 * tp + mistakes))
    return sum(values) / len(values)


def samples_f1_with_arrays(truth: list[list[int]], predicted: list[list[int]]) -> float:
    import numpy as np

    has_tag = np.array(truth) == 1
    is_given = np.array(predicted) == 1
    tp = (has_tag & is_given).sum(axis=1)
    mistakes = (has_tag != is_given).sum(axis=1)
    bottom = 2 * tp + mistakes
    f1 = np.ones(len(truth))
    ok = bottom > 0  # the other rows stay 1
    f1[ok] = 2 * tp[ok] / bottom[ok]
    return f1.mean()


def by_case(truth: TagMatrix, predicted: TagMatrix) -> Counts:
    return counts_by_case(np.equal(truth, 1), np.equal(predicted, 1))


def by_tag(truth: TagMatrix, predicted: TagMatrix) -> Counts:
    return counts_by_tag(np.equal(truth, 1), np.equal(predicted, 1))


def mean_of(formula: Callable[[Counts], np.ndarray], if_undefined: float = 1) -> object:
    """A wrong `my_samples_f1`, which averages this formula over the cases."""

    def wrong(truth: TagMatrix, predicted: TagMatrix) -> float:
        values = formula(by_case(truth, predicted))
        return np.nan_to_num(values, nan=if_undefined).mean()

    return wrong


def without_a_guard(truth: TagMatrix, predicted: TagMatrix) -> float:
    counts = by_case(truth, predicted)
    rows = [counts[i] for i in range(len(truth))]
    return sum(2 * row.tp / (2 * row.tp + row.fp + row.fn) for row in rows) / len(rows)


def without_empty_cases(truth: TagMatrix, predicted: TagMatrix) -> float:
    values = by_case(truth, predicted).f1
    defined = values[~np.isnan(values)]
    return defined.mean() if len(defined) else 1.0


MY_SAMPLES_F1 = Function(
    reference=my_samples_f1,
    library=taught.up_to(6, but="f1_score fbeta_score classification_report"),
    title="the samples average",
    prompt="""
        Work out an F1 for each row, and return their mean. If a case has no true tags and is
        given none, the model is right, so count that case's F1 as 1.
    """,
    examples=[
        ([[1, 1, 1], [0, 0, 0]], [[1, 0, 0], [0, 0, 0]]),
        ([[1, 0, 1], [0, 1, 0], [0, 0, 0]], [[1, 1, 1], [1, 0, 0], [0, 0, 1]]),
        ([[1, 1], [1, 0]], [[1, 0], [0, 0]]),
    ],
    draw=draw_tags,
    hints=[
        "Take one row at a time. Count its TP, FP and FN, and use 2TP / (2TP + FP + FN).",
        "The bottom of that fraction is 0 only when a case has no true tags and no predicted "
        "tags. Test for that before you divide.",
        "Collect each row's F1 in a list. After the loop, divide the list's sum by its length.",
    ],
    working="""
        Each row is a small two-class problem, with one decision for each tag. FP + FN is the number
        of cells in which the two rows differ. Only a row with no TP and no mistakes gives 0/0.
    """,
    mistakes=[
        Mistake(
            "empty case counted as 0",
            mean_of(lambda counts: counts.f1, if_undefined=0),
            "You give 0 to a case that has no tags and is given none. That prediction is right, "
            "so this exercise counts it as 1.",
        ),
        Mistake(
            "no guard for an empty case",
            without_a_guard,
            "The method is right, but your formula gives 0/0 for a case with no true tags and no "
            "predicted tags. Test for that case before you divide.",
        ),
        Mistake(
            "empty case left out",
            without_empty_cases,
            "You leave out a case that has no tags and is given none. Keep it in the mean, as 1.",
        ),
        Mistake(
            "full credit without a TP",
            mean_of(lambda counts: np.where(counts.tp == 0, 1, counts.f1)),
            "You give 1 to every case that has no TP. If such a case has a miss or a false alarm, "
            "its F1 is 0.",
        ),
        Mistake(
            "full credit for no true tags",
            mean_of(lambda counts: np.where(counts.positives == 0, 1, counts.f1)),
            "You give 1 to every case with no true tags, even if the model gave it some. Those are "
            "false alarms, and that case's F1 is 0.",
        ),
        Mistake(
            "macro for samples",
            lambda truth, predicted: np.nan_to_num(by_tag(truth, predicted).f1, nan=1).mean(),
            "That is macro F1, which counts down each column. Count along each row, with `axis=1`.",
        ),
        Mistake(
            "micro for samples",
            lambda truth, predicted: np.nan_to_num(pooled(by_tag(truth, predicted)).f1, nan=1),
            "That is micro F1, from the counts of all the rows together. Start the counts again "
            "for each row, and take the mean last.",
        ),
        Mistake(
            "TP not doubled",
            mean_of(lambda counts: counts.jaccard),
            "That is the mean of TP / (TP + FP + FN). F1 has 2TP in place of each TP.",
        ),
        Mistake(
            "share of right cells",
            mean_of(lambda counts: counts.accuracy),
            "That is the share of cells that are right. F1 gives no credit for a true negative.",
        ),
        Mistake(
            "not averaged",
            lambda truth, predicted: np.nan_to_num(by_case(truth, predicted).f1, nan=1),
            "Those are the cases' own F1 values. Return their mean.",
        ),
        Mistake(
            "F1 values added up",
            lambda truth, predicted: np.nan_to_num(by_case(truth, predicted).f1, nan=1).sum(),
            "That is the sum of the cases' F1 values. Divide it by the number of cases.",
        ),
    ],
    also_right=[samples_f1_with_arrays],
)
