"""Exercise 4.4: AUC without a curve."""

import math
from collections.abc import Callable

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_auc(y_true: list[int], y_score: list[float]) -> float:
    """Return the AUC, by comparing every positive with every negative."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    credit = 0.0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                credit += 1
            elif positive == negative:
                credit += 0.5
    return credit / (len(positives) * len(negatives))


def auc_with_arrays(y_true: list[int], y_score: list[float]) -> float:
    import numpy as np

    labels = np.array(y_true)
    scores = np.array(y_score)
    negatives = scores[labels == 0]
    shares = []
    for positive in scores[labels == 1]:
        shares.append((positive > negatives).mean() + (positive == negatives).mean() / 2)
    return sum(shares) / len(shares)


def pair_gaps(y_true: list[int], y_score: list[float]) -> np.ndarray:
    """Each positive's score minus each negative's, with a row for each positive."""
    labels, scores = np.array(y_true), np.array(y_score)
    return np.subtract.outer(scores[labels == 1], scores[labels == 0])


def credit_over(total: Callable[[int, int], float]) -> object:
    """A wrong AUC, which divides by this function of the numbers of positives and negatives."""

    def wrong(y_true: list[int], y_score: list[float]) -> float:
        p, n = sum(y_true), len(y_true) - sum(y_true)
        return my_auc(y_true, y_score) * p * n / total(p, n)

    return wrong


MY_AUC = Function(
    reference=my_auc,
    library=taught.up_to(4, but="auc roc_auc_score"),
    title="AUC without a curve",
    prompt="""
        The pairs are all you need, with no thresholds at all. The cases come in any order, scores
        may tie, and both classes are present.
    """,
    examples=[
        ([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1]),
        ([1, 0], [0.5, 0.5]),
        ([1, 0], [0.2, 0.8]),
        ([1, 0, 1, 0, 0, 1], [0.7, 0.3, 0.3, 0.7, 0.3, 0.9]),
    ],
    draw=draws.truth_and_scores,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Split the scores into two lists: the positives' and the negatives'.",
        "Loop over one list inside a loop over the other. A pair can turn out in three ways.",
        "A pair earns 1, a half or 0. Divide the total by the number of pairs.",
    ],
    working="Each pair is one cell of the ROC square, and the curve cuts a tied cell in half.",
    mistakes=[
        Mistake(
            "ties counted as 0",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score) > 0),
            "You count a tied pair as 0. So a model that gives everybody the same score would get "
            "an AUC of 0. That model is only guessing. What should it get?",
        ),
        Mistake(
            "ties counted as 1",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score) >= 0),
            "You count a tied pair as 1. So a model that gives everybody the same score would get "
            "an AUC of 1. That model is only guessing. What should it get?",
        ),
        Mistake(
            "pairs reversed",
            lambda y_true, y_score: 1 - my_auc(y_true, y_score),
            "You count the pairs that are out of order. The positive should have the higher score.",
        ),
        Mistake(
            "flipped to be at least 0.5",
            lambda y_true, y_score: 0.5 + abs(my_auc(y_true, y_score) - 0.5),
            "You never go below 0.5. A model that ranks backwards should be reported as it is.",
        ),
        Mistake(
            "divided by the number of cases",
            credit_over(lambda p, n: p + n),
            "You divide by the number of cases. The AUC is a share of the pairs.",
        ),
        Mistake(
            "pairs not divided",
            credit_over(lambda p, n: 1),
            "That is the number of pairs in order, with a half for each tie. Divide it by the "
            "number of pairs to get the AUC.",
        ),
        Mistake(
            "divided by the positives",
            credit_over(lambda p, n: p),
            "You divide by the number of positives. Each of them is in a pair with every negative.",
        ),
        Mistake(
            "divided by every pair of cases",
            credit_over(lambda p, n: math.comb(p + n, 2)),
            "You divide by every pair of cases. Only a positive and a negative make a pair here.",
        ),
        Mistake(
            "divided by the cases squared",
            credit_over(lambda p, n: (p + n) ** 2),
            "You divide by the square of the number of cases. Count only the pairs that have one "
            "case from each class.",
        ),
        Mistake(
            "ties left out",
            lambda y, s: int(np.sum(pair_gaps(y, s) > 0)) / int(np.sum(pair_gaps(y, s) != 0)),
            "You leave the tied pairs out altogether. They are pairs too, and each counts as "
            "partly in order.",
        ),
        Mistake(
            "pairs out of order taken away",
            lambda y_true, y_score: 2 * my_auc(y_true, y_score) - 1,
            "Your result runs from −1 to 1, as if a pair out of order lost a point. It earns 0.",
        ),
        Mistake(
            "one negative for each positive",
            lambda y_true, y_score: np.mean(np.sign(pair_gaps(y_true, y_score).diagonal()) + 1) / 2,
            "Each positive meets only one negative. Compare it with every one of them.",
        ),
        Mistake(
            "the mean gap",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score)),
            "That is the gap between the two mean scores. AUC asks only which of a pair is higher.",
        ),
        Mistake(
            "predictions for scores",
            lambda y_true, y_score: my_auc(y_true, [score >= 0.5 for score in y_score]),
            "That is the balanced accuracy at a threshold of 0.5. Compare the scores themselves.",
        ),
        Mistake(
            "accuracy for AUC",
            lambda y_true, y_score: np.mean(np.greater_equal(y_score, 0.5) == y_true),
            "That is the accuracy at a threshold of 0.5, a share of cases. AUC is a share of pairs.",
        ),
    ],
    also_right=[auc_with_arrays],
)
