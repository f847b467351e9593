"""Chapter 04: the ROC table, its area, and the pairs that the area counts."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught

Row = tuple[float, float, float]


def my_roc_table(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    """Return a row (threshold, FPR, TPR) for each threshold, from the highest down."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    rows = []
    for threshold in [float("inf"), *sorted(set(y_score), reverse=True)]:
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        rows.append((threshold, fp / len(negatives), tp / len(positives)))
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
    rows = my_roc_table(y_true, y_score)
    return [rows[0], *((row[0], fpr, tpr) for (_, fpr, tpr), row in pairwise(rows))]


def table_of_all_cases(y_true: list[int], y_score: list[float]) -> list[Row]:
    share = sum(y_true) / len(y_true)
    return [(t, fpr * (1 - share), tpr * share) for t, fpr, tpr in my_roc_table(y_true, y_score)]


def table_with_rising_scores(y_true: list[int], y_score: list[float]) -> list[Row]:
    nobody, *rows = my_roc_table(y_true, y_score)
    return [nobody, *rows[::-1]]


def table_of(rates: Callable[[int, int, int, int], tuple[float, float]]) -> object:
    """A wrong table, whose two rates are these functions of TP, FP, FN and TN."""

    def wrong(y_true: list[int], y_score: list[float]) -> list[Row]:
        p, n = sum(y_true), len(y_true) - sum(y_true)
        counts = [(t, round(y * p), round(x * n)) for t, x, y in my_roc_table(y_true, y_score)]
        return [(t, *rates(tp, fp, p - tp, n - fp)) for t, tp, fp in counts]

    return wrong


def table_flagging(
    flags: Callable[[np.ndarray, float], np.ndarray] = np.greater_equal, first: float = math.inf
) -> object:
    """A wrong table, with another rule for who is flagged or another first threshold."""

    def wrong(y_true: list[int], y_score: list[float]) -> list[Row]:
        negatives, positives = (np.compress(np.equal(y_true, k), y_score) for k in (0, 1))
        thresholds = [first, *sorted(set(y_score), reverse=True)]
        return [(t, flags(negatives, t).mean(), flags(positives, t).mean()) for t in thresholds]

    return wrong


MY_ROC_TABLE = Function(
    reference=my_roc_table,
    library=taught.up_to(4, but="sweep roc_curve"),
    title="the ROC table",
    prompt="""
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
        "At each threshold, TPR is the share of the positives' scores that are `>= threshold`, "
        "and FPR is the same share of the negatives' scores.",
    ],
    working="""
        Looping over thresholds, and not over cases, is what keeps tied cases together. This counts
        afresh for every row. `sweep` sorts once and keeps running totals, which is far quicker.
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
            "You add a row for each case, and the positives of a tie come first, which flatters "
            "the model. Cases with the same score must share one row.",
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
            "Your rates run one row late, and never reach (1, 1). A case whose score equals the "
            "threshold is flagged too.",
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
    also_right=[table_in_one_pass],
)


def trapezoid_area(fpr: list[float], tpr: list[float]) -> float:
    """Return the area under the straight lines that join these points."""
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr)))


def area_with_arrays(fpr: list[float], tpr: list[float]) -> float:
    import numpy as np

    heights = np.array(tpr)
    return float(np.diff(fpr) @ (heights[:-1] + heights[1:]) / 2)


def draw_curve(rng: Random, size: int) -> tuple[list[float], list[float]]:
    fpr, tpr = ([0, *sorted(rng.randint(0, 20) / 20 for _ in range(size - 1)), 1] for _ in "xy")
    return fpr, tpr


TRAPEZOID_AREA = Function(
    reference=trapezoid_area,
    library=taught.up_to(4, but="auc roc_auc_score"),
    title="the area under a curve",
    prompt="""
        The points come in order, from (0, 0) to (1, 1). They are not evenly spaced, and the line
        between two of them may be vertical, flat or sloping. One way is to add up the strips.
    """,
    examples=[([0, 0.25, 1], [0, 0.75, 1]), ([0, 1], [0, 1]), ([0, 0, 1], [0, 1, 1])],
    draw=draw_curve,
    hints=[
        "Each point and the one before it make a strip. How wide is it? How high, on average?",
        "Strip `i` is `fpr[i] - fpr[i - 1]` wide. Its sides are `tpr[i - 1]` and `tpr[i]` high.",
    ],
    working="A vertical step has no width, so it adds nothing and needs no special case.",
    mistakes=[
        Mistake(
            "rectangles at the left height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[:-1],
            "You use only the left side of each strip, which loses the triangle under a slope.",
        ),
        Mistake(
            "rectangles at the right height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[1:],
            "You use only the right side of each strip, which adds the triangle above a slope.",
        ),
        Mistake(
            "heights not averaged",
            lambda fpr, tpr: 2 * trapezoid_area(fpr, tpr),
            "Your area is twice too large. You add the two heights, but you need their mean.",
        ),
        Mistake(
            "axes swapped",
            lambda fpr, tpr: trapezoid_area(tpr, fpr),
            "That is the area above the curve. Widths come from FPR, and heights from TPR.",
        ),
        Mistake(
            "heights subtracted",
            lambda fpr, tpr: np.diff(fpr) @ np.diff(tpr) / 2,
            "You subtract the two heights, which leaves only the triangle on top of each strip. "
            "Add them.",
        ),
        Mistake(
            "negative widths",
            lambda fpr, tpr: -trapezoid_area(fpr, tpr),
            "Your area is negative. A strip's width is the later FPR minus the earlier one.",
        ),
        Mistake(
            "0.5 too small",
            lambda fpr, tpr: trapezoid_area(fpr, tpr) - 0.5,
            "Your area is 0.5 too small, which leaves out the triangle under the diagonal. Strips "
            "reach down to TPR 0, and none runs from the last point back to the first.",
        ),
        Mistake(
            "strips equally wide",
            lambda fpr, tpr: trapezoid_area(np.linspace(0, 1, len(tpr)).tolist(), tpr),
            "You give every strip the same width. Each is as wide as the gap between its two FPRs.",
        ),
        Mistake(
            "the mean height",
            lambda fpr, tpr: np.mean(tpr),
            "That is the mean of the heights. A height should count for more where its strip is "
            "wider.",
        ),
        Mistake(
            "widths left out",
            lambda fpr, tpr: trapezoid_area(list(range(len(tpr))), tpr),
            "You add up the strips' mean heights. Multiply each by its width first.",
        ),
        Mistake(
            "FPR for the width",
            lambda fpr, tpr: np.dot(fpr[1:], np.add(tpr[1:], tpr[:-1])) / 2,
            "Your strips all start at FPR 0, so they overlap. Each starts where the last one ended.",
        ),
        Mistake(
            "width times rise",
            lambda fpr, tpr: np.diff(fpr) @ np.diff(tpr),
            "You multiply each width by the rise in TPR. A strip reaches all the way down to 0.",
        ),
        Mistake(
            "strips as triangles",
            lambda fpr, tpr: np.diff(fpr) @ tpr[1:] / 2,
            "You treat each strip as a triangle, as if its left side had no height.",
        ),
        Mistake(
            "strips averaged",
            lambda fpr, tpr: trapezoid_area(fpr, tpr) / (len(fpr) - 1),
            "That is the mean area of a strip. The area under the curve is their total.",
        ),
    ],
    also_right=[area_with_arrays],
)


def my_auc(y_true: list[int], y_score: list[float]) -> float:
    """Return the AUC, by comparing every positive with every negative."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    credit = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
    return credit / (len(positives) * len(negatives))


def auc_with_arrays(y_true: list[int], y_score: list[float]) -> float:
    import numpy as np

    labels, scores = np.array(y_true), np.array(y_score)
    gaps = scores[labels == 1, None] - scores[labels == 0]
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


def pair_gaps(y_true: list[int], y_score: list[float]) -> np.ndarray:
    return np.subtract.outer(*(np.compress(np.equal(y_true, label), y_score) for label in (1, 0)))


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
            "A tied pair earns nothing from you, so one score for everybody would get AUC 0. "
            "That model is only guessing. What should it get?",
        ),
        Mistake(
            "ties counted as 1",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score) >= 0),
            "A tied pair earns full credit from you, so one score for everybody would get AUC 1. "
            "That model is only guessing. What should it get?",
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
            "That is the pairs' total credit. The AUC is its share of all the pairs.",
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
            "You leave the tied pairs out altogether. They are pairs too, and earn part credit.",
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


WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def listed(items: list[float] | list[str]) -> str:
    return f"{', '.join(map(str, items[:-1]))} and {items[-1]}"


def roc_by_hand(positives: list[float], negatives: list[float], threshold: float) -> Problem:
    """One case of each class scores the threshold, and no others tie."""
    p, n = len(positives), len(negatives)
    tp, fp = (sum(score >= threshold for score in each) for each in (positives, negatives))
    beaten = {score: sum(score > other for other in negatives) for score in positives}
    in_order, pairs = sum(beaten.values()), p * n

    def from_counts(tp: int, fp: int, in_order: int, tied: int) -> dict[str, float]:
        return {"tpr": tp / p, "fpr": fp / n, "auc": (in_order + tied / 2) / pairs}

    answer, credit = from_counts(tp, fp, in_order, 1), in_order + 0.5
    wins = [f"the one at {score} beats {count or 'none'}" for score, count in beaten.items()]
    both = f"Two cases score {threshold}, one of each class, and a threshold cannot flag just one."
    mistakes = [
        Mistake(
            "> for >=",
            {"tpr": (tp - 1) / p, "fpr": (fp - 1) / n},
            f"Each rate is one case short. The cases that score exactly {threshold} are flagged too.",
        ),
        Mistake("the tie split", {"fpr": (fp - 1) / n}, f"Your FPR is one negative short. {both}"),
        Mistake(
            "the tied positive left out",
            {"tpr": (tp - 1) / p},
            f"Your TPR is one positive short. {both}",
        ),
        Mistake(
            "ties counted as 0",
            {"auc": in_order / pairs},
            "That is the AUC if the tied pair earns nothing. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "ties counted as 1",
            {"auc": (in_order + 1) / pairs},
            "That is the AUC if the tied pair earns in full. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "the tie left out",
            {"auc": in_order / (pairs - 1)},
            "That AUC leaves the tied pair out altogether. It is a pair too, and earns part credit.",
        ),
        Mistake(
            "divided by all cases",
            {"fpr": fp / (p + n)},
            f"Your FPR is a share of all {WORDS[p + n]} cases. It should be a share of the negatives.",
        ),
        Mistake(
            "both divided by all cases",
            {"tpr": tp / (p + n), "fpr": fp / (p + n)},
            f"Your rates are shares of all {WORDS[p + n]} cases. Each is a share of its own class.",
        ),
        Mistake(
            "FPR and TPR swapped",
            {"tpr": fp / n, "fpr": tp / p},
            "Your two rates have changed places. TPR is about the positives, and FPR the negatives.",
        ),
        Mistake(
            "counts for rates",
            {"tpr": tp, "fpr": fp},
            "Those are the counts TP and FP. Divide each by the size of its class.",
        ),
        Mistake(
            "precision for TPR",
            {"tpr": tp / (tp + fp)},
            "Your TPR is the precision, a share of the flagged. It should be a share of the positives.",
        ),
        Mistake(
            "pairs not divided",
            {"auc": credit},
            "That is the pairs' total credit. The AUC is its share of all the pairs.",
        ),
        Mistake(
            "pairs over cases",
            {"auc": credit / (p + n)},
            "That is the pairs' credit over the number of cases. The AUC is a share of the pairs.",
        ),
        Mistake(
            "pairs reversed",
            {"auc": 1 - credit / pairs},
            "That is the area above the curve. In a pair that is in order, the positive is higher.",
        ),
        Mistake(
            "the area of one point",
            {"auc": (tp / p + 1 - fp / n) / 2},
            f"That is the area for a curve with one bend, at {threshold}. The AUC takes in every "
            "threshold: count the cells under the whole curve.",
        ),
    ]
    # With the chapter's own numbers, these two happen to give the right FPR.
    if 2 * fp != n:
        message = "Your FPR is the share of negatives cleared. It should be the share flagged."
        mistakes.append(Mistake("specificity for FPR", {"fpr": 1 - fp / n}, message))
    if tp + fp != n:
        message = "Your FPR is a share of the flagged. It should be a share of the negatives."
        mistakes.append(Mistake("FPR as a share of the flags", {"fpr": fp / (tp + fp)}, message))
    return Problem(
        name="roc_by_hand",
        title=f"{WORDS[p + n]} cases on paper",
        prompt=f"""
            {WORDS[p].title()} positives score {listed(positives)}. {WORDS[n].title()} negatives
            score {listed(negatives)}. Draw their ROC curve. Give the TPR and FPR at a threshold of
            {threshold}, and the AUC.
        """,
        answer=answer,
        points=2,
        hints=[
            f"Draw a grid {n} cells wide and {p} high. Go down the scores: up for a positive, right "
            "for a negative.",
            f"The two cases at {threshold} are flagged together, so that step is a diagonal.",
            f"Count the cells under your curve, half cells too, and divide by {pairs}.",
        ],
        steps=[
            Step(f"positives flagged at {threshold}", tp),
            Step(f"negatives flagged at {threshold}", fp),
            Step("pairs in order, without ties", in_order),
            Step("tied pairs", 1),
        ],
        from_counts=from_counts,
        working=f"""
            A threshold of {threshold} flags {tp} of the {p} positives and {fp} of the {n} negatives.
            Now set each positive against the negatives: {listed(wins)}. The tie at {threshold} adds
            a half, so the AUC is {credit}/{pairs} = {credit / pairs:.3f}.
        """,
        mistakes=mistakes,
        also_right=[
            {"TPR": round(tp / p, 3), "FPR": f"{fp / n:.1%}", "AUC": f"{2 * credit:g}/{2 * pairs}"}
        ],
    )


def draw_few_cases(rng: Random) -> tuple[list[float], list[float], float]:
    """Better than guessing, and with an FPR that a wrong formula does not give by luck."""
    while True:
        p, n = rng.choice([(3, 4), (3, 5), (4, 3), (4, 5), (5, 3), (5, 4)])
        scores = [tenths / 10 for tenths in rng.sample(range(1, 10), p + n - 1)]
        positives, negatives = (sorted(s, reverse=True) for s in (scores[:p], scores[p - 1 :]))
        tied = scores[p - 1]
        tp, fp = positives.index(tied) + 1, negatives.index(tied) + 1
        if my_auc([1] * p + [0] * n, positives + negatives) > 0.55 and n not in (2 * fp, tp + fp):
            return positives, negatives, tied


ROC_BY_HAND = varied(roc_by_hand, [0.9, 0.6, 0.4], [0.7, 0.6, 0.3, 0.1], 0.6, draw=draw_few_cases)

Scanners = dict[str, tuple[int, int]]  # weapons found and false alarms, by letter


def dominations(scanners: Scanners) -> list[tuple[str, str]]:
    """Each winner and loser, where one is better on both counts."""
    return [
        (winner, loser)
        for winner, (tp, fp) in scanners.items()
        for loser, (other_tp, other_fp) in scanners.items()
        if tp > other_tp and fp < other_fp
    ]


def four_scanners(armed: int, clean: int, scanners: Scanners, asked: str) -> Problem:
    """The dominated scanner neither finds the fewest weapons nor raises the most false alarms."""

    def merits(fpr: float, tpr: float) -> dict[str, float]:
        return {"distance": math.hypot(fpr, 1 - tpr), "j": tpr - fpr}

    [(winner, loser)] = dominations(scanners)
    strictest = min(scanners, key=lambda letter: scanners[letter][0])
    loosest = max(scanners, key=lambda letter: scanners[letter][1])
    tp, fp = scanners[asked]
    tpr, fpr, bags = tp / armed, fp / clean, armed + clean
    distance, j = merits(fpr, tpr).values()
    rows = "\n            ".join(f"| {name} | {a} | {b} |" for name, (a, b) in scanners.items())
    return Problem(
        name="four_scanners",
        title="four scanners",
        prompt=f"""
            Four baggage scanners are tried on {armed} bags with a weapon and {clean} without.

            | scanner | weapons found | false alarms |
            |---|---|---|
            {rows}

            Give the letter of the one scanner that is dominated. Then give scanner {asked}'s
            distance to the corner, and its J.
        """,
        answer={"dominated": loser, "distance": distance, "j": j},
        points=2,
        choices={"dominated": list(scanners)},
        hints=[
            "Turn each row into a point (FPR, TPR), and sketch the four.",
            "Look for a scanner that finds fewer weapons than another, with more false alarms.",
            f"{asked} is at ({fp}/{clean}, {tp}/{armed}). How far is it from the left edge, and how "
            "far from the top?",
        ],
        steps=[
            Step(f"{asked}'s FPR", fpr),
            Step(f"{asked}'s TPR", tpr),
            Step("the square of its distance", distance**2),
        ],
        working=f"""
            {winner} finds more weapons than {loser} with fewer false alarms. {asked} is at
            ({fpr:.2f}, {tpr:.2f}), which is {fpr:.2f} from the left and {1 - tpr:.2f} from the top,
            so its distance is {distance:.2f}. Its J is {tpr:.2f} − {fpr:.2f} = {j:.2f}.
        """,
        mistakes=[
            Mistake(
                "lowest TPR taken as dominated",
                {"dominated": strictest},
                f"{strictest} finds the fewest weapons, but nothing raises fewer false alarms. A "
                "dominated scanner wins on neither count against some rival.",
            ),
            Mistake(
                "highest FPR taken as dominated",
                {"dominated": loosest},
                f"{loosest} raises the most false alarms, but nothing finds more weapons. A "
                "dominated scanner wins on neither count against some rival.",
            ),
            Mistake(
                "dominating taken for dominated",
                {"dominated": winner},
                f"No scanner beats {winner} on both counts. The dominated scanner is the one that "
                "loses.",
            ),
            Mistake(
                "distance from the origin",
                {"distance": math.hypot(fpr, tpr)},
                "That is the distance from (0, 0). The perfect corner is (0, 1).",
            ),
            Mistake(
                "distance from the top right",
                {"distance": math.hypot(1 - fpr, 1 - tpr)},
                "That is the distance from (1, 1). The perfect corner has no false alarms.",
            ),
            Mistake(
                "distance from the worst corner",
                {"distance": math.hypot(1 - fpr, tpr)},
                "That is the distance from (1, 0), the worst corner. The perfect one is (0, 1).",
            ),
            Mistake(
                "no square root",
                {"distance": distance**2},
                "That is the square of the distance. One step remains.",
            ),
            Mistake(
                "the two gaps added",
                {"distance": fpr + 1 - tpr},
                "That is the way across plus the way up. The distance is a straight line.",
            ),
            Mistake(
                "distance in bags",
                {"distance": math.hypot(fp, armed - tp)},
                "That distance is made of counts. On the ROC square, both sides are rates.",
            ),
            Mistake(
                "counts for rates",
                {"j": tp - fp},
                "That is TP − FP. J subtracts the rates, each a share of its own class.",
            ),
            Mistake(
                "J reversed",
                {"j": -j},
                "Your J has the wrong sign. It is the height above the diagonal.",
            ),
            Mistake(
                "the rates added",
                {"j": tpr + fpr},
                "That is TPR + FPR. False alarms should count against a scanner.",
            ),
            Mistake(
                "1 not taken away",
                {"j": j + 1},
                "That is recall plus specificity, which is 1 for a guess. A guess has a J of 0.",
            ),
            Mistake(
                "balanced accuracy for J",
                {"j": (j + 1) / 2},
                "That is the balanced accuracy. J is the height above the diagonal.",
            ),
            Mistake(
                "specificity taken away",
                {"j": tpr + fpr - 1},
                "That is TPR minus the specificity. J takes away the share of false alarms.",
            ),
            Mistake(
                "specificity for FPR",
                merits(1 - fpr, tpr),
                "Your distance and J have the specificity where FPR should be. FPR is the share "
                "of harmless bags that are flagged.",
            ),
            Mistake(
                "FPR as a share of all bags",
                merits(fp / bags, tpr),
                f"Your distance and J take FPR as a share of all {bags} bags. Only a bag without a "
                "weapon can be a false alarm.",
            ),
            Mistake(
                "both rates as shares of all bags",
                merits(fp / bags, tp / bags),
                f"Your distance and J use shares of all {bags} bags. Each rate is a share of its "
                "own class.",
            ),
            Mistake(
                "FPR as a share of the flags",
                merits(fp / (tp + fp), tpr),
                "Your distance and J take FPR as a share of the alarms. It is a share of the bags "
                "without a weapon.",
            ),
        ],
        also_right=[
            {"dominated": loser.lower(), "distance": f"{100 * distance:.0f}/100", "J": f"{j:.0%}"}
        ],
    )


def draw_scanners(rng: Random) -> tuple[int, int, Scanners, str]:
    """The scanner that is asked about is a whole number of hundredths from the corner."""
    clean = rng.choice([200, 300, 400, 500])
    gaps = [(6, 8), (8, 6), (5, 12), (9, 12), (12, 16), (16, 12), (15, 8), (15, 20), (10, 24)]
    across, down = rng.choice([*gaps, (24, 10), (18, 24), (24, 18), (16, 30), (21, 20)])
    asked = rng.choice("WXYZ")
    while True:
        found, alarms = rng.sample(range(25, 50), 4), rng.sample(range(5, clean // 2, 5), 4)
        scanners = dict(zip("WXYZ", zip(found, alarms, strict=True), strict=True))
        scanners[asked] = (50 - down // 2, clean * across // 100)
        tps, fps = (sorted({*column}) for column in zip(*scanners.values(), strict=True))
        losers = [scanners[loser] for _, loser in dominations(scanners)]
        if len(tps) == len(fps) == 4 and losers == [(tps[1], fps[2])]:
            return 50, clean, scanners, asked


SCANNERS = {"W": (30, 10), "X": (40, 30), "Y": (35, 40), "Z": (48, 80)}
FOUR_SCANNERS = varied(four_scanners, 50, 200, SCANNERS, "X", draw=draw_scanners)

EXERCISES = [MY_ROC_TABLE, TRAPEZOID_AREA, ROC_BY_HAND, MY_AUC, FOUR_SCANNERS]

QUESTIONS = [
    Question(
        "A model's scores all lie between 0 and 1. You replace each with its square. What happens "
        "to the ROC curve?",
        Option(
            "It stays exactly where it was",
            "Squaring keeps the order, so the same points appear, each at a new threshold.",
        ),
        [
            Option(
                "It sinks towards the diagonal",
                "The scores sink, but the positives' and the negatives' sink in step.",
            ),
            Option(
                "It moves left, with fewer false alarms",
                "The point for a fixed threshold moves, but only along the same curve.",
            ),
            Option(
                "It depends on the prevalence",
                "Each axis stays within one class, so prevalence plays no part.",
            ),
        ],
    ),
    Question(
        "A model has an AUC of 0.90, and no scores tie. Which of these must be true?",
        Option(
            "A random positive outscores a random negative 9 times in 10",
            "The area is the share of such pairs that are in order.",
        ),
        [
            Option(
                "At its best threshold, it is right about 9 cases in every 10",
                "That is accuracy, which counts cases and moves with prevalence. AUC counts pairs.",
            ),
            Option(
                "Of every 10 cases that it flags, 9 are positive",
                "That is precision. With rare positives it can be low even at this AUC.",
            ),
            Option(
                "Its positives have a mean score of 0.90",
                "AUC knows only the order of the scores. They could all be below 0.01.",
            ),
        ],
    ),
    Question(
        "On a large test set, your new model has an AUC of 0.08. What is the likeliest cause?",
        Option(
            "The scores are for the other class",
            "Ranking so reliably backwards takes real information. Reversed, the AUC is 0.92.",
        ),
        [
            Option("The model has learnt nothing", "Then the AUC would be near 0.5."),
            Option("The threshold is set far too high", "AUC involves no threshold."),
            Option(
                "Only 8% of the cases in the set are positive",
                "Guessing gets an AUC of 0.5 at any prevalence.",
            ),
        ],
    ),
    Question(
        "Two ROC curves cross. Model A has AUC 0.88 and model B 0.84. You can afford an FPR of at "
        "most 0.02. Which model do you choose?",
        Option(
            "The one that is higher at that FPR",
            "Only that end of the curve is open to you, and either model may lead there.",
        ),
        [
            Option(
                "A, because its area is larger",
                "A's lead may all be earned at FPRs that you cannot afford.",
            ),
            Option(
                "B, because a smaller area means fewer false alarms",
                "Either model can be given any FPR by moving its threshold.",
            ),
            Option(
                "The one with the higher accuracy at 0.5",
                "At 0.5, neither model need be anywhere near an FPR of 0.02.",
            ),
        ],
    ),
    Question(
        "You copy every negative in a test set ten times, scores and all. At a threshold that "
        "raises some false alarms, what changes?",
        Option(
            "Precision falls, and the AUC is the same",
            "FP and TN grow together, so no ROC point moves. But each flag is now less likely to "
            "be right, and the curve cannot show it.",
        ),
        [
            Option(
                "FPR rises, and the AUC falls with it",
                "There are ten times the false alarms, among ten times the negatives.",
            ),
            Option(
                "Precision and the AUC both fall",
                "Every pair is copied ten times, so the same share of pairs is in order.",
            ),
            Option(
                "Nothing, since the scores are the same",
                "The ROC curve is the same, but TP is now set against ten times the FP.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What are the axes of a ROC curve, and what is one point on it?",
        "FPR across and TPR up. A point is the confusion matrix of one threshold.",
    ),
    Card(
        "Going down the ranking, how does the curve move for a positive, a negative and a tie?",
        "Up for a positive, right for a negative, and diagonally when the two classes tie.",
    ),
    Card(
        "Say what the AUC is without mentioning a curve.",
        "The chance that a random positive outscores a random negative, a tie counting one half.",
    ),
    Card(
        "When does one ROC point dominate another?",
        "When it lies to the north-west: no lower in TPR, no higher in FPR, and better in one.",
    ),
    Card(
        "What do AUCs of 1, 0.5 and 0 mean?",
        "A perfect ranking, one no better than guessing, and a perfect ranking backwards.",
    ),
]
