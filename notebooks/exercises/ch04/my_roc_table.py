"""Exercise 4.1: the ROC table."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught

Row = tuple[float, float, float]


def my_roc_table(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    """Return a row (threshold, FPR, TPR) for each threshold, from the highest down."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    rows = []
    for threshold in [float("inf")] + sorted(set(y_score), reverse=True):
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        rows.append((threshold, fp / len(negatives), tp / len(positives)))
    return rows


def table_with_arrays(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    import numpy as np

    labels = np.array(y_true)
    scores = np.array(y_score)
    rows = [(np.inf, 0.0, 0.0)]
    for threshold in sorted(set(y_score), reverse=True):
        flagged = scores >= threshold
        rows.append((threshold, flagged[labels == 0].mean(), flagged[labels == 1].mean()))
    return rows


def table_in_one_pass(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    positives, negatives = sum(y_true), len(y_true) - sum(y_true)
    rates, tp, fp = {float("inf"): (0.0, 0.0)}, 0, 0
    for score, label in sorted(zip(y_score, y_true, strict=True), reverse=True):
        tp, fp = tp + label, fp + 1 - label
        rates[score] = (fp / negatives, tp / positives)  # the last of a tie overwrites the rest
    return [(threshold, fpr, tpr) for threshold, (fpr, tpr) in rates.items()]


def table_case_by_case(y_true: list[int], y_score: list[float], ties: str) -> list[Row]:
    """A row for every case. `ties` says in which order tied cases come, or that they repeat."""
    if ties == "repeated":
        rows = {row[0]: row for row in my_roc_table(y_true, y_score)}
        return [rows[score] for score in [math.inf, *sorted(y_score, reverse=True)]]
    cases = sorted(zip(y_score, y_true, strict=True), reverse=True)
    if ties == "as given":
        cases = sorted(zip(y_score, y_true, strict=True), key=lambda case: -case[0])
    if ties == "negatives first":
        cases.sort(key=lambda case: (-case[0], case[1]))
    scores, labels = np.transpose(cases)
    fpr, tpr = np.cumsum(1 - labels) / sum(1 - labels), np.cumsum(labels) / sum(labels)
    return [(math.inf, 0, 0), *zip(scores, fpr, tpr, strict=True)]


def table_strictly_above(y_true: list[int], y_score: list[float]) -> list[Row]:
    """With > in place of >=, each threshold gets the rates of the row before it."""
    rows = my_roc_table(y_true, y_score)
    table = [rows[0]]
    for (_, fpr, tpr), (threshold, _, _) in pairwise(rows):
        table.append((threshold, fpr, tpr))
    return table


def table_of_all_cases(y_true: list[int], y_score: list[float]) -> list[Row]:
    share = sum(y_true) / len(y_true)
    return [(t, fpr * (1 - share), tpr * share) for t, fpr, tpr in my_roc_table(y_true, y_score)]


def table_with_rising_scores(y_true: list[int], y_score: list[float]) -> list[Row]:
    nobody, *rows = my_roc_table(y_true, y_score)
    return [nobody, *rows[::-1]]


def table_of(rates: Callable[[int, int, int, int], tuple[float, float]]) -> object:
    """A wrong table, whose two rates are these functions of TP, FP, FN and TN."""

    def wrong(y_true: list[int], y_score: list[float]) -> list[Row]:
        positives = sum(y_true)
        negatives = len(y_true) - positives
        table = []
        for threshold, fpr, tpr in my_roc_table(y_true, y_score):
            tp, fp = round(tpr * positives), round(fpr * negatives)
            table.append((threshold, *rates(tp, fp, positives - tp, negatives - fp)))
        return table

    return wrong


def table_flagging(
    flags: Callable[[np.ndarray, float], np.ndarray] = np.greater_equal, first: float = math.inf
) -> object:
    """A wrong table, with another rule for who is flagged or another first threshold."""

    def wrong(y_true: list[int], y_score: list[float]) -> list[Row]:
        labels, scores = np.array(y_true), np.array(y_score)
        negatives, positives = scores[labels == 0], scores[labels == 1]
        thresholds = [first, *sorted(set(y_score), reverse=True)]
        return [(t, flags(negatives, t).mean(), flags(positives, t).mean()) for t in thresholds]

    return wrong


MY_ROC_TABLE = Function(
    reference=my_roc_table,
    library=taught.up_to(4, but="sweep roc_curve"),
    title="the ROC table",
    prompt="""
        Each row is (threshold, FPR, TPR), in that order.
        The thresholds are `float("inf")` and then each distinct score, from the highest down. A
        case is flagged when `score >= threshold`. The cases come in any order, scores may tie, and
        both classes are present: 1 is positive and 0 is negative.
    """,
    examples=[
        ([0, 1, 1], [0.4, 0.9, 0.2]),
        ([1, 0], [0.5, 0.5]),
        ([0, 1], [0.5, 0.5]),
        ([1, 0, 0], [1.0, 0.0, 1.0]),
    ],
    draw=draws.truth_and_scores,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Make the list of thresholds first. Then each row is one round of counting.",
        "`sorted(set(y_score), reverse=True)` gives each score once, from the highest down.",
        "At each threshold, TPR is the share of the positives' scores that are `>= threshold`, and "
        "FPR is the share of the negatives' scores that are `>= threshold`.",
    ],
    working="""
        Looping over thresholds, and not over cases, is what keeps tied cases together. This counts
        afresh for every row. Sorting once and keeping running totals is far quicker.
    """,
    mistakes=[
        Mistake(
            "ties stepped row by row",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "as given"),
            "You add a row for each case, so tied cases are flagged one at a time. No threshold "
            "can do that. Write a row only when every case with that score has been counted.",
        ),
        Mistake(
            "ties stepped positives first",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "positives first"),
            "You add a row for each case, and the positives of a tie come first, which makes "
            "the model look too good. Cases with the same score must share one row.",
        ),
        Mistake(
            "ties stepped negatives first",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "negatives first"),
            "You add a row for each case, and the negatives of a tie come first, which is unfair "
            "to the model. Cases with the same score must share one row.",
        ),
        Mistake(
            "a tied score repeated",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "repeated"),
            "Your rates are right, but a tied score gets its row more than once. Use each "
            "distinct score once.",
        ),
        Mistake(
            "> for >=",
            table_strictly_above,
            "Each row has the rates of the row before, so you never reach (1, 1). A case whose "
            "score equals the threshold is flagged too.",
        ),
        Mistake(
            "no origin",
            lambda y_true, y_score: my_roc_table(y_true, y_score)[1:],
            "Your table starts with somebody already flagged. It needs a first row for the "
            "threshold that flags nobody.",
        ),
        Mistake(
            "FPR and TPR swapped",
            lambda y_true, y_score: [(t, y, x) for t, x, y in my_roc_table(y_true, y_score)],
            "Your two rates have changed places. FPR, the share of the 0s that is flagged, comes "
            "first.",
        ),
        Mistake(
            "divided by all cases",
            table_of_all_cases,
            "You divide by all the cases. Each rate is a share of its own class.",
        ),
        Mistake(
            "lowest threshold first",
            lambda y_true, y_score: my_roc_table(y_true, y_score)[::-1],
            "The rows are right, but in reverse. Start from the threshold that flags nobody.",
        ),
        Mistake(
            "scores sorted upwards",
            table_with_rising_scores,
            "After the first row, your thresholds go up. Take them from the highest down.",
        ),
        Mistake(
            "FPR as a share of the flags",
            table_of(lambda tp, fp, fn, tn: (fp / max(tp + fp, 1), tp / (tp + fn))),
            "Your FPR is the share of the flags that are false, which is 1 − precision. FPR is a "
            "share of the negatives.",
        ),
        Mistake(
            "precision for TPR",
            table_of(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / max(tp + fp, 1))),
            "Your TPR is the precision, a share of the flagged. TPR is a share of the positives.",
        ),
        Mistake(
            "divided by the flagged",
            table_of(lambda tp, fp, fn, tn: (fp / max(tp + fp, 1), tp / max(tp + fp, 1))),
            "Both your rates are shares of the flagged. Each should be a share of its own class.",
        ),
        Mistake(
            "divided by the other class",
            table_of(lambda tp, fp, fn, tn: (fp / (tp + fn), tp / (fp + tn))),
            "Each count is divided by the size of the other class. False alarms are negatives.",
        ),
        Mistake(
            "both divided by the positives",
            table_of(lambda tp, fp, fn, tn: (fp / (tp + fn), tp / (tp + fn))),
            "Your FPR divides by the positives. A false alarm is a negative that was flagged.",
        ),
        Mistake(
            "specificity for FPR",
            table_of(lambda tp, fp, fn, tn: (tn / (fp + tn), tp / (tp + fn))),
            "Your FPR is the specificity, the share of negatives cleared. Give the share flagged.",
        ),
        Mistake(
            "counts for rates",
            table_of(lambda tp, fp, fn, tn: (fp, tp)),
            "Your rows hold the counts FP and TP. Divide each by the size of its class.",
        ),
        Mistake(
            "flagged below the threshold",
            table_flagging(np.less_equal),
            "You flag the cases at or below the threshold. It is the high scores that are flagged.",
        ),
        Mistake(
            "only the newly flagged",
            table_flagging(np.equal),
            "Each row counts only the cases with that very score. Those above it are flagged too.",
        ),
        Mistake(
            "started at 1",
            table_flagging(first=1),
            "Your first threshold is 1, which flags any score of 1. Start at infinity.",
        ),
        Mistake(
            "the origin put at 1",
            lambda y_true, y_score: [(1, 0, 0), *my_roc_table(y_true, y_score)[1:]],
            "Your first row says that a threshold of 1 flags nobody, but a score can be 1. Its "
            "threshold should be infinity.",
        ),
        Mistake(
            "no last row",
            lambda y_true, y_score: my_roc_table(y_true, y_score)[:-1],
            "Your table stops before everybody is flagged. The lowest score is a threshold too.",
        ),
    ],
    also_right=[table_with_arrays, table_in_one_pass],
)
