"""Exercise 5.1: every best threshold."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def youden_ties(y_true: list[int], y_score: list[float]) -> list[float]:
    """Return every score that, as a threshold, gives the largest J. Highest first."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    j_at = {}
    for threshold in sorted(set(y_score), reverse=True):
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        j_at[threshold] = tp / len(positives) - fp / len(negatives)
    largest = max(j_at.values())
    return [t for t in j_at if round(j_at[t], 9) == round(largest, 9)]


def ties_in_whole_numbers(y_true: list[int], y_score: list[float]) -> list[float]:
    import numpy as np

    labels = np.array(y_true)
    scores = np.array(y_score)
    positives = scores[labels == 1]
    negatives = scores[labels == 0]
    merit = {}  # J times both class sizes, which is a whole number and needs no rounding
    for threshold in sorted(set(y_score), reverse=True):
        tp = (positives >= threshold).sum()
        fp = (negatives >= threshold).sum()
        merit[threshold] = tp * len(negatives) - fp * len(positives)
    largest = max(merit.values())
    return [t for t in merit if merit[t] == largest]


def ties_with_a_tolerance(y_true: list[int], y_score: list[float]) -> list[float]:
    import numpy as np

    labels, scores = np.array(y_true), np.array(y_score)
    thresholds = np.unique(scores)[::-1]
    flagged = scores >= thresholds[:, None]
    j = flagged[:, labels == 1].mean(axis=1) - flagged[:, labels == 0].mean(axis=1)
    return list(thresholds[j > j.max() - 1e-9])


Merit = Callable[[int, int, int, int], float | Fraction]  # of TP, FP, positives and negatives


def winners(
    y_true: list[int], y_score: list[float], merit: Merit, nobody: bool = False, above: bool = False
) -> list[float]:
    """The thresholds with the highest `merit`, from the highest down, for building wrong answers.

    With `nobody`, flagging nobody is a candidate too. With `above`, cases are flagged by >, not >=.
    """
    labels, scores = np.array(y_true), np.array(y_score)
    candidates = set(y_score)
    if nobody:
        candidates.add(float("inf"))
    values = {}
    for threshold in sorted(candidates, reverse=True):
        is_flagged = scores > threshold if above else scores >= threshold
        flagged = labels[is_flagged]
        tp, positives = int(flagged.sum()), int(labels.sum())
        values[threshold] = merit(tp, len(flagged) - tp, positives, len(labels) - positives)
    best = max(values.values())
    return [threshold for threshold, value in values.items() if value == best]


def exact_j(tp: int, fp: int, positives: int, negatives: int) -> Fraction:
    return Fraction(tp, positives) - Fraction(fp, negatives)


def best_by(merit: Merit) -> object:
    """A wrong `youden_ties`, which maximises something else."""
    return lambda y_true, y_score: winners(y_true, y_score, merit)


def largest_j(y_true: list[int], y_score: list[float]) -> float:
    flagged = np.greater_equal(y_score, youden_ties(y_true, y_score)[0])
    return flagged[np.equal(y_true, 1)].mean() - flagged[np.equal(y_true, 0)].mean()


def every_best_so_far(y_true: list[int], y_score: list[float]) -> list[float]:
    labels, thresholds = np.array(y_true), sorted(set(y_score), reverse=True)
    flags = np.greater_equal(y_score, np.array(thresholds)[:, None])
    j = np.round(flags[:, labels == 1].mean(axis=1) - flags[:, labels == 0].mean(axis=1), 9)
    return list(np.compress(j == np.maximum.accumulate(j), thresholds))


def one_side_rounded(y_true: list[int], y_score: list[float]) -> list[float]:
    first = winners(y_true, y_score, lambda tp, fp, p, n: tp / p - fp / n)[0]
    flagged = np.greater_equal(y_score, first)
    largest = float(flagged[np.equal(y_true, 1)].mean() - flagged[np.equal(y_true, 0)].mean())
    return youden_ties(y_true, y_score) if round(largest, 9) == largest else []


def draw_close_contest(rng: Random, size: int) -> tuple[list[int], list[float]]:
    """Equal classes that nearly alternate down the ranking, so that the best J often ties."""
    if size % 3 == 0:  # but sometimes unequal ones, with tied scores
        return draws.truth_and_scores(rng, size)
    labels: list[int] = []
    for _ in range(size):
        labels += rng.choice([(1, 0), (1, 0), (0, 1)])
    scores = sorted(rng.sample(range(1, 1000), len(labels)), reverse=True)
    order = rng.sample(range(len(labels)), len(labels))
    return [labels[i] for i in order], [scores[i] / 1000 for i in order]


YOUDEN_TIES = Function(
    reference=youden_ties,
    library=taught.up_to(5, but=".best best_threshold"),
    title="every best threshold",
    prompt="""
        Try each distinct score as the threshold, and return all those that share the largest J,
        from the highest down. Round both sides when you compare. The cases come in any order, and both
        classes are present.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2]),
        ([1, 0, 1, 0, 1, 0], [0.6, 0.5, 0.4, 0.3, 0.2, 0.1]),
        ([0, 1], [0.7, 0.3]),
        ([0, 1, 0, 0, 1], [0.5, 0.9, 0.1, 0.6, 0.5]),
    ],
    draw=draw_close_contest,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "First fill a dictionary `j_at`, with each threshold as a key and its J as the value.",
        "Loop over `sorted(set(y_score), reverse=True)`. At each threshold, work out TPR and FPR "
        "as in exercise 4.1, and store TPR − FPR.",
        "The largest J is `max(j_at.values())`. Keep each threshold `t` for which "
        "`round(j_at[t], 9)` equals the largest, rounded in the same way.",
    ],
    working="Go through the thresholds twice. The first time, find the largest J. The second time, "
    "collect every threshold that has that J.",
    mistakes=[
        Mistake(
            "floats compared with ==",
            best_by(lambda tp, fp, p, n: tp / p - fp / n),
            "Your method is right, but you lose one of the best thresholds. Two values of J that "
            "should be equal differ in their last digit. Round each to nine decimals before you "
            "compare them.",
        ),
        Mistake(
            "only one side rounded",
            one_side_rounded,
            "Your list is empty when the largest J has many decimals. Round both sides of `==`.",
        ),
        Mistake(
            "only the first best",
            lambda y_true, y_score: youden_ties(y_true, y_score)[:1],
            "You return only the highest of the best thresholds. Others may be just as good.",
        ),
        Mistake(
            "lowest first",
            lambda y_true, y_score: youden_ties(y_true, y_score)[::-1],
            "Those are the right thresholds, in the wrong order. Put the highest first.",
        ),
        Mistake(
            "> for >=",
            lambda y_true, y_score: winners(y_true, y_score, exact_j, above=True),
            "Each of your thresholds is the next score below a right one. Remember that a case is "
            "flagged when its score equals the threshold: use `>=`.",
        ),
        Mistake(
            "counts for rates",
            best_by(lambda tp, fp, p, n: tp - fp),
            "Your thresholds are those with the largest TP − FP, which is the best accuracy. J "
            "compares shares of each class.",
        ),
        Mistake(
            "sums of floats compared with ==",
            best_by(lambda tp, fp, p, n: tp / p + (n - fp) / n - 1),
            "You lose a threshold, because values of J that should be equal differ in their last "
            "digit. Round each to nine decimals before you compare them.",
        ),
        Mistake(
            "only the last best",
            lambda y_true, y_score: youden_ties(y_true, y_score)[-1:],
            "You return only the lowest of the best thresholds. Others may be just as good.",
        ),
        Mistake(
            "one threshold, and no list",
            lambda y_true, y_score: youden_ties(y_true, y_score)[0],
            "You return a single best threshold. Several may tie, so return a list of them all.",
        ),
        Mistake(
            "a tied score repeated",
            lambda y, s: [t for t in youden_ties(y, s) for score in s if score == t],
            "A score that several cases share appears more than once. It is a single threshold.",
        ),
        Mistake(
            "nobody included",
            lambda y_true, y_score: winners(y_true, y_score, exact_j, nobody=True),
            "Your list can hold infinity, which flags nobody. Here only the scores are candidates.",
        ),
        Mistake(
            "J for its thresholds",
            lambda y, s: [largest_j(y, s)] * len(youden_ties(y, s)),
            "Those are the values of J. Return the thresholds that give them.",
        ),
        Mistake(
            "J reversed",
            best_by(lambda *counts: -exact_j(*counts)),
            "Your thresholds have the smallest J. You want TPR − FPR to be as large as it can be.",
        ),
        Mistake(
            "J without its sign",
            best_by(lambda *counts: abs(exact_j(*counts))),
            "You count a point below the diagonal as if it were above. J is negative there.",
        ),
        Mistake(
            "the rates added",
            best_by(lambda tp, fp, p, n: tp * n + fp * p),
            "You always pick the threshold that flags everybody. Did you add FPR to TPR? J is TPR "
            "− FPR, so false alarms lower it.",
        ),
        Mistake(
            "TPR alone",
            best_by(lambda tp, fp, p, n: tp),
            "Your thresholds are those with the largest TPR. J also takes away the FPR.",
        ),
        Mistake(
            "class sizes swapped",
            best_by(lambda tp, fp, p, n: tp * p - fp * n),
            "You weigh TP and FP by the wrong classes. J is TP/positives − FP/negatives.",
        ),
        Mistake(
            "FPR as a share of the flags",
            best_by(lambda tp, fp, p, n: Fraction(tp, p) - Fraction(fp, tp + fp)),
            "Your thresholds have the largest recall plus precision. J takes away FPR, which is a "
            "share of the negatives and not of the flagged.",
        ),
        Mistake(
            "distance for J",
            best_by(lambda tp, fp, p, n: -((fp * p) ** 2) - ((p - tp) * n) ** 2),
            "Your thresholds are the nearest to the corner. J is the height above the diagonal.",
        ),
        Mistake(
            "beaten thresholds kept",
            every_best_so_far,
            "You keep each threshold that was the best so far. When a larger J turns up, the "
            "earlier winners must go.",
        ),
    ],
    also_right=[ties_in_whole_numbers, ties_with_a_tolerance],
)
