"""Exercise 0.2: precision."""

from collections.abc import Callable

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_precision(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the share of flagged cases that are positive, or 0.0 if nobody was flagged."""
    flagged = tp + fp
    if flagged == 0:
        return 0.0
    return tp / flagged


def precision_from_false_alarms(tp: int, fp: int, fn: int, tn: int) -> float:
    if tp == 0:
        return 0.0
    return 1 - fp / (tp + fp)


def precision_by_exception(tp: int, fp: int, fn: int, tn: int) -> float:
    try:
        return tp / (tp + fp)
    except ZeroDivisionError:
        return 0.0


def if_any_flagged(formula: Callable[[int, int, int, int], float]) -> object:
    """A wrong formula. It is undefined if nobody is flagged, so the learner's guard is ignored."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        if not tp + fp:
            raise ZeroDivisionError
        return formula(tp, fp, fn, tn)

    return wrong


MY_PRECISION = Function(
    reference=my_precision,
    library=taught.up_to(0, but=".precision precision_score"),
    title="precision",
    prompt="""
        You will not need all four counts. If nobody was flagged, return 0.0, as scikit-learn does.
    """,
    examples=[(3, 1, 2, 4), (0, 0, 1, 1), (0, 2, 1, 1), (0, 0, 10, 9990), (2, 0, 1, 1)],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "Precision is a share of the flagged cases. Which two outcomes were flagged?",
        "The flagged cases number `tp + fp`. Test that for zero before you divide by it.",
    ],
    working="The flagged cases are TP and FP, and the TP among them are the ones flagged rightly.",
    mistakes=[
        Mistake(
            "recall for precision",
            lambda tp, fp, fn, tn: tp / (tp + fn),
            "That is recall: you divide by the real positives, a row of the matrix. Precision "
            "divides by the cases that were flagged, a column.",
        ),
        Mistake(
            "no guard for nobody flagged",
            lambda tp, fp, fn, tn: tp / (tp + fp),
            "The formula is right, but a model that flags nobody makes it 0/0. Return 0.0 there.",
        ),
        Mistake(
            "accuracy for precision",
            if_any_flagged(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That is accuracy, a share of all the cases. Precision looks only at the flagged ones.",
        ),
        Mistake(
            "divided by all cases",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)),
            "You divide by all the cases. Precision looks only at the flagged ones.",
        ),
        Mistake(
            "brackets left out",
            lambda tp, fp, fn, tn: tp / tp + fp if tp + fp else 0.0,
            "Python divides before it adds, so you divide TP by itself. Put brackets around the "
            "whole denominator.",
        ),
        Mistake(
            "FP tested for zero",
            lambda tp, fp, fn, tn: tp / (tp + fp) if fp else 0.0,
            "You return 0 when there are no false alarms, but then every flag may be right. Return "
            "0.0 when nobody is flagged, which means that TP and FP are both 0.",
        ),
        Mistake(
            "1 for nobody flagged",
            lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else 1.0,
            "You return 1 when nobody is flagged, which rewards doing nothing. Return 0.0 there.",
        ),
        Mistake(
            "TP over FP",
            lambda tp, fp, fn, tn: tp / fp,
            "You divide by the false alarms alone. The flagged include the true positives.",
        ),
        Mistake(
            "the share of false flags",
            lambda tp, fp, fn, tn: fp / (tp + fp),
            "That is the share of the flags that are wrong. Precision is the share that are right.",
        ),
        Mistake(
            "divided by the right predictions",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + tn)),
            "You divide by the correct predictions, TP + TN. Precision divides by the flagged.",
        ),
        Mistake(
            "misses in the denominator",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + fp + fn)),
            "Your denominator includes the misses, and they were not flagged.",
        ),
        Mistake(
            "the share flagged",
            if_any_flagged(lambda tp, fp, fn, tn: (tp + fp) / (tp + fp + fn + tn)),
            "That is the share of all cases that are flagged. Of those, what share are positive?",
        ),
        Mistake(
            "specificity for precision",
            if_any_flagged(lambda tp, fp, fn, tn: tn / (tn + fp)),
            "That is specificity, a share of the negatives. Precision is a share of the flagged.",
        ),
        Mistake(
            "the other column",
            if_any_flagged(lambda tp, fp, fn, tn: tn / (tn + fn)),
            "That is the share of the cleared who are negative. Precision is about the flagged.",
        ),
    ],
    also_right=[precision_from_false_alarms, precision_by_exception],
)
