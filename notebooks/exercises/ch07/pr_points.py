"""Exercise 7.1: the points of the curve."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught

Point = tuple[float, float]


def pr_points(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    """Return (recall, precision) at each distinct score, from the highest score down."""
    points = []
    for threshold in sorted(set(y_score), reverse=True):
        flagged = [y for y, score in zip(y_true, y_score, strict=True) if score >= threshold]
        points.append((sum(flagged) / sum(y_true), sum(flagged) / len(flagged)))
    return points


def pr_points_with_arrays(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    import numpy as np

    truth = np.array(y_true)
    scores = np.array(y_score)
    points = []
    for threshold in sorted(set(y_score), reverse=True):
        flagged = truth[scores >= threshold]
        points.append((flagged.sum() / truth.sum(), flagged.mean()))
    return points


def swept(
    y_true: list[int], y_score: list[float], flags: np.ufunc = np.greater_equal
) -> list[list[int]]:
    """TP, FP, FN and TN at each distinct score.

    This uses arrays for speed, because each check of an answer runs every mistake.
    """
    positive = np.array(y_true) == 1
    thresholds = np.unique(y_score)[::-1]
    flagged = flags(np.array(y_score), thresholds[:, None])  # a row for each threshold
    tp, fp = flagged[:, positive].sum(axis=1), flagged[:, ~positive].sum(axis=1)
    return np.transpose([tp, fp, positive.sum() - tp, (~positive).sum() - fp]).tolist()


def curve(y_true: list[int], y_score: list[float]) -> list[Point]:
    return [(tp / (tp + fn), tp / (tp + fp)) for tp, fp, fn, _ in swept(y_true, y_score)]


def points_row_by_row(y_true: list[int], y_score: list[float]) -> list[Point]:
    highest_first = np.argsort(np.negative(y_score), kind="stable")
    caught = np.cumsum(np.array(y_true)[highest_first])
    return [(tp / caught[-1], tp / flagged) for flagged, tp in enumerate(caught, start=1)]


def points_with_repeats(y_true: list[int], y_score: list[float]) -> list[Point]:
    at = dict(zip(sorted(set(y_score), reverse=True), curve(y_true, y_score), strict=True))
    return [at[score] for score in sorted(y_score, reverse=True)]


def points_by_label(y_true: list[int], y_score: list[float], *, first: int) -> list[Point]:
    """One case at a time, with this label first among tied cases."""
    cases = sorted(zip(y_true, y_score, strict=True), key=lambda case: case[0] != first)
    return points_row_by_row([y for y, _ in cases], [score for _, score in cases])


def points_at_positives(y_true: list[int], y_score: list[float]) -> list[Point]:
    points = [(0.0, 1.0), *curve(y_true, y_score)]
    return [point for before, point in pairwise(points) if point[0] > before[0]]


def points_by(point: Callable[[int, int, int, int], Point]) -> object:
    """A wrong `pr_points`, which makes its own point of each threshold's TP, FP, FN and TN."""
    return lambda y_true, y_score: [point(*counts) for counts in swept(y_true, y_score)]


def flagging_by(flags: np.ufunc) -> object:
    """A wrong `pr_points`, with its own way to compare a score with a threshold."""
    return lambda y_true, y_score: [
        (tp / (tp + fn), tp / (tp + fp)) for tp, fp, fn, _ in swept(y_true, y_score, flags)
    ]


def starting_at(precision: float, end: int | None = None) -> object:
    """A wrong `pr_points` that starts by flagging nobody. With `>`, it also ends one point early."""
    return lambda y_true, y_score: [(0, precision), *curve(y_true, y_score)[:end]]


FLAGGING = "A case is flagged when `score >= threshold`."


PR_POINTS = Function(
    reference=pr_points,
    library=taught.up_to(7, but="precision_recall_curve"),
    title="the points of the curve",
    prompt="""
        Use each distinct score as a threshold, from the highest down, and return a list of
        `(recall, precision)` pairs. The cases come in any order, and at least one is positive.
        Cases with the same score are flagged together. Leave out the threshold that flags nobody.
    """,
    examples=[([0, 1, 1, 0], [0.6, 0.9, 0.4, 0.4]), ([1, 0], [0.5, 0.5]), ([0, 1], [0.8, 0.3])],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "The thresholds are `sorted(set(y_score), reverse=True)`.",
        "At each one, collect the labels of the cases with `score >= threshold`. Their sum is TP.",
        "Recall divides TP by all the positives. Precision divides it by the number collected.",
    ],
    working="""
        Looping over distinct scores, and not over cases, keeps ties together. Each threshold is
        some case's score, so somebody is always flagged and precision is never 0/0.
    """,
    mistakes=[
        Mistake(
            "precision before recall",
            lambda y_true, y_score: [point[::-1] for point in curve(y_true, y_score)],
            "Each pair is the wrong way round. Recall runs along the bottom of the plot, so it "
            "comes first.",
        ),
        Mistake(
            "lowest threshold first",
            lambda y_true, y_score: curve(y_true, y_score)[::-1],
            "The points are right, but in reverse. Start from the highest score.",
        ),
        Mistake(
            "ties stepped row by row",
            points_row_by_row,
            "You flag one case at a time, but no threshold can separate two cases with the same "
            "score. Make one point for each distinct score.",
        ),
        Mistake(
            "a point for every case",
            points_with_repeats,
            "Tied scores give you the same point more than once. Use each distinct score once.",
        ),
        Mistake(
            "a point for flagging nobody",
            starting_at(1),
            "You start at recall 0 and precision 1. No threshold gives that point: leave it out.",
        ),
        Mistake(
            "a point at the origin",
            starting_at(0),
            "You start at (0, 0), as a ROC curve does. Leave out the threshold that flags nobody.",
        ),
        Mistake(
            "an undefined point",
            starting_at(math.nan),
            "Your first point flags nobody, so its precision is 0/0. Leave it out.",
        ),
        Mistake(
            "ties stepped positives first",
            lambda y_true, y_score: points_by_label(y_true, y_score, first=1),
            "You flag tied cases one at a time, positives first. No threshold can separate them: "
            "make one point for each distinct score.",
        ),
        Mistake(
            "ties stepped negatives first",
            lambda y_true, y_score: points_by_label(y_true, y_score, first=0),
            "You flag tied cases one at a time, negatives first. No threshold can separate them: "
            "make one point for each distinct score.",
        ),
        Mistake(
            "ties stepped last row first",
            lambda y_true, y_score: points_row_by_row(y_true[::-1], y_score[::-1]),
            "You flag tied cases one at a time, the last of them first. No threshold can separate "
            "them: make one point for each distinct score.",
        ),
        Mistake(
            "> for >=",
            flagging_by(np.greater),
            "Your code divides by zero every time. That happens if the highest threshold flags "
            f"nobody. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from precision 0",
            starting_at(0, end=-1),
            f"Your points start at (0, 0), and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from precision 1",
            starting_at(1, end=-1),
            f"Your points start at (0, 1), and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "> for >=, from 0/0",
            starting_at(math.nan, end=-1),
            f"Your points start by flagging nobody, and never reach the lowest score. {FLAGGING}",
        ),
        Mistake(
            "lowest score left out",
            lambda y_true, y_score: curve(y_true, y_score)[:-1],
            f"Your last point is missing: the lowest score flags everybody. {FLAGGING}",
        ),
        Mistake(
            "low scores flagged",
            flagging_by(np.less_equal),
            f"You flag the cases at or below each threshold. {FLAGGING}",
        ),
        Mistake(
            "higher scores dropped",
            flagging_by(np.equal),
            "Each point counts only the cases with exactly that score. Higher ones stay flagged.",
        ),
        Mistake(
            "only the positives' scores",
            points_at_positives,
            "You have a point only where a positive is gained. A negative's score is a threshold too.",
        ),
        Mistake(
            "the ROC curve",
            points_by(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + fn))),
            "Those are the points of the ROC curve. This one has recall first, and then precision.",
        ),
        Mistake(
            "FPR for precision",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fn), fp / (fp + tn))),
            "Your second number is FPR. Precision is the share of the flagged that are positive.",
        ),
        Mistake(
            "recall over all cases",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fp + fn + tn), tp / (tp + fp))),
            "Your recall is a share of all the cases. Divide TP by the positives alone.",
        ),
        Mistake(
            "precision over all cases",
            points_by(lambda tp, fp, fn, tn: (tp / (tp + fn), tp / (tp + fp + fn + tn))),
            "Your precision is a share of all the cases. Divide TP by the flagged alone.",
        ),
        Mistake(
            "scores parted from their labels",
            lambda y_true, y_score: curve(y_true, sorted(y_score, reverse=True)),
            "Your points treat the labels as if they came highest score first. Keep each label "
            "with its own score.",
        ),
    ],
    also_right=[pr_points_with_arrays],
)
