"""Exercise 0.1: count the four outcomes."""

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from ..slips import on_labels


def count_outcomes(y_true: list[int], y_pred: list[int]) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN). In both lists, 1 is positive and 0 is negative."""
    tp, fp, fn, tn = 0, 0, 0, 0
    for truth, said in zip(y_true, y_pred, strict=True):
        if truth == 1 and said == 1:
            tp += 1
        elif truth == 0 and said == 1:
            fp += 1
        elif truth == 1 and said == 0:
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn


def count_with_arrays(y_true: list[int], y_pred: list[int]) -> tuple[int, int, int, int]:
    import numpy as np

    sick = np.array(y_true) == 1
    flagged = np.array(y_pred) == 1
    tp = (sick & flagged).sum()
    fp = (~sick & flagged).sum()
    fn = (sick & ~flagged).sum()
    tn = (~sick & ~flagged).sum()
    return tp, fp, fn, tn


COUNT_OUTCOMES = Function(
    reference=count_outcomes,
    library=taught.NOTHING,
    title="count the four outcomes",
    prompt="""
        `y_true` holds the truth and `y_pred` the predictions, case by case. End with
        `return tp, fp, fn, tn`.
    """,
    examples=[([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]), ([0, 0], [0, 0]), ([1], [0])],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
    hints=[
        "`for truth, said in zip(y_true, y_pred):` goes through the cases one at a time.",
        "Only four pairs can occur. Which outcome is truth 0 with prediction 1?",
        "Start four counters at 0. In the loop, add 1 to `tp` if `truth == 1 and said == 1`.",
    ],
    working="Each case is a pair (truth, prediction), and each of the four pairs is one outcome.",
    mistakes=[
        Mistake(
            "FP and FN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, fn, fp, tn)),
            "Your FP and FN have changed places. The second letter is what the model said: a "
            "false positive is a case predicted 1 whose truth is 0.",
        ),
        Mistake(
            "the matrix's order",
            on_labels(lambda tp, fp, fn, tn: (tn, fp, fn, tp)),
            "Your TP and TN have changed places. The matrix starts with TN, but this function "
            "starts with TP: the cases where truth and prediction are both 1.",
        ),
        Mistake(
            "TP, TN, FP, FN order",
            on_labels(lambda tp, fp, fn, tn: (tp, tn, fp, fn)),
            "The four counts are right, but you return them as TP, TN, FP, FN. TN goes last.",
        ),
        Mistake(
            "every match counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + tn, fp, fn, tn)),
            "Your TP counts every correct prediction. It should count only those whose truth is 1.",
        ),
        Mistake(
            "FN and TN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, fp, tn, fn)),
            "Your FN and TN have changed places. The first letter says whether the model was "
            "right: a true negative is predicted 0, and its truth is 0.",
        ),
        Mistake(
            "FP and TN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, tn, fn, fp)),
            "Your FP and TN have changed places. FP comes second, and counts the cases predicted "
            "1 whose truth is 0.",
        ),
        Mistake(
            "the bottom row first",
            on_labels(lambda tp, fp, fn, tn: (tp, fn, tn, fp)),
            "The four counts are right, but they come as TP, FN, TN, FP. Return TP, FP, FN, TN.",
        ),
        Mistake(
            "0 taken as positive",
            on_labels(lambda tp, fp, fn, tn: (tn, fn, fp, tp)),
            "Your counts come as TN, FN, FP, TP, as if 0 were the positive class. Here it is 1.",
        ),
        Mistake(
            "right and wrong for true and false",
            on_labels(lambda tp, fp, fn, tn: (tp + tn, fp, fn, 0)),
            "Your TP counts every correct prediction, so your TN is always 0. When the truth and "
            "the prediction are both 0, the case is a true negative.",
        ),
        Mistake(
            "every positive counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + fn, fp, fn, tn)),
            "Your TP counts every case whose truth is 1. It must be predicted 1 as well.",
        ),
        Mistake(
            "every flag counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + fp, fp, fn, tn)),
            "Your TP counts every case that is predicted 1. Its truth must be 1 as well.",
        ),
        Mistake(
            "the rows' totals for TP and TN",
            on_labels(lambda tp, fp, fn, tn: (tp + fn, fp, fn, tn + fp)),
            "Your TP and TN are the sizes of the two classes. They should count only the cases "
            "that were predicted rightly.",
        ),
        Mistake(
            "every negative counted as TN",
            on_labels(lambda tp, fp, fn, tn: (tp, fp, fn, tn + fp)),
            "Your TN counts every case whose truth is 0. It must be predicted 0 as well.",
        ),
        Mistake(
            "shares for counts",
            on_labels(lambda *counts: np.divide(counts, sum(counts))),
            "Those are shares of all the cases. Return the counts themselves.",
        ),
        Mistake(
            "the matrix itself",
            on_labels(lambda tp, fp, fn, tn: [[tn, fp], [fn, tp]]),
            "That is the confusion matrix. Return its four counts in one row: TP, FP, FN, TN.",
        ),
    ],
    also_right=[count_with_arrays],
)
