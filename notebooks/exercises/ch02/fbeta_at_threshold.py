"""Exercise 2.5: F-beta from scores."""

from collections.abc import Callable
from math import nan
from operator import ge, gt, le, lt
from random import Random

from labkit.practice.definitions import (
    Case,
    Function,
    Mistake,
)

from .. import draws, taught
from ..slips import counts_of
from .fbeta_by_hand import MISREMEMBERED, Formula, in_counts
from .my_fbeta import BETAS, my_fbeta


def fbeta_at_threshold(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    """Flag the cases at this threshold and return F-beta, or 0.0 if no positive is caught."""
    from labkit import Counts

    flagged = [score >= threshold for score in y_score]
    counts = Counts.from_labels(y_true, flagged)
    if counts.tp == 0:
        return 0.0
    top = (1 + beta**2) * counts.tp
    return top / (top + beta**2 * counts.fn + counts.fp)


def fbeta_with_arrays(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    import numpy as np

    sick = np.array(y_true) == 1
    flagged = np.array(y_score) >= threshold
    caught = (sick & flagged).sum()
    if caught == 0:
        return 0.0
    return (1 + beta**2) * caught / (beta**2 * sick.sum() + flagged.sum())


def wrong_fbeta(
    formula: Formula = in_counts,
    flags: Callable[[float, float], bool] = ge,
    uncaught: Formula = lambda *_: 0.0,
) -> object:
    """A wrong `fbeta_at_threshold`: in its formula, its flags, or its result if TP is 0."""

    def wrong(y_true: list[int], y_score: list[float], threshold: float, beta: float) -> float:
        flagged = [flags(score, threshold) for score in y_score]
        tp, fp, fn, _ = counts_of(y_true, flagged)
        if tp == 0:
            return uncaught(tp, fp, fn, beta)
        return formula(tp, fp, fn, beta)

    return wrong


def with_matches_as_tp(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    pairs = [(truth, score >= threshold) for truth, score in zip(y_true, y_score, strict=True)]
    fp, fn = pairs.count((0, True)), pairs.count((1, False))
    return in_counts(len(pairs) - fp - fn, fp, fn, beta)


def through_unguarded_precision(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    flagged = [truth for truth, score in zip(y_true, y_score, strict=True) if score >= threshold]
    return my_fbeta(sum(flagged) / len(flagged), sum(flagged) / sum(y_true), beta)


def draw_scores_and_settings(rng: Random, size: int) -> Case:
    truth, scores = draws.truth_and_scores(rng, size)
    return truth, scores, rng.choice(scores), rng.choice(BETAS)


FBETA_AT_THRESHOLD = Function(
    reference=fbeta_at_threshold,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from scores",
    prompt="""
        Flag each case whose score is at least the threshold, count the outcomes, and apply the
        formula. There is always a positive case, but the threshold may be too high to flag anyone.
        Return 0.0 whenever nothing is caught.
    """,
    examples=[
        ([1, 0, 0, 1], [0.9, 0.7, 0.4, 0.4], 0.4, 3),
        ([1, 0], [0.6, 0.2], 0.9, 2),
        ([1, 0], [0.2, 0.6], 0.5, 0.5),
        ([1, 1, 0], [0.8, 0.3, 0.1], 0.5, 2),
    ],
    draw=draw_scores_and_settings,
    real=lambda: (*draws.thyroid_scores(), 0.1, 2),
    hints=[
        "First turn the scores into predictions. What happens to a score equal to the threshold?",
        "`flagged = [score >= threshold for score in y_score]`. Then "
        "`Counts.from_labels(y_true, flagged)` has `.tp`, `.fp` and `.fn`.",
        "The form in counts has one division, and it is safe whenever TP is above 0.",
    ],
    working="""
        A threshold turns scores into predictions, predictions give counts, and counts give the
        metric. Every threshold curve in this course repeats those three steps.
    """,
    mistakes=[
        Mistake(
            "> for >=",
            wrong_fbeta(flags=gt),
            "You leave out a case whose score equals the threshold. The course's rule flags it.",
        ),
        Mistake(
            "threshold fixed at 0.5",
            wrong_fbeta(flags=lambda score, threshold: score >= 0.5),
            "You flag at 0.5 whatever threshold is passed in.",
        ),
        Mistake(
            "the weight on the wrong error",
            wrong_fbeta(lambda tp, fp, fn, b: in_counts(tp, fn, fp, b)),
            "Your large betas punish false alarms, where they should punish misses. Check which "
            "count is FN, and where beta squared stands.",
        ),
        *(Mistake(name, wrong_fbeta(formula), message) for name, formula, message in MISREMEMBERED),
        Mistake(
            "no guard for nobody flagged",
            through_unguarded_precision,
            "When nobody is flagged, precision is 0/0. Return 0.0 before you work it out.",
        ),
        Mistake(
            "no guard for two zero rates",
            wrong_fbeta(uncaught=lambda tp, fp, fn, b: nan if fp else 0.0),
            "When every flag is wrong, both rates are 0 and you divide by zero. Test TP itself.",
        ),
        Mistake(
            "no guard for nothing caught",
            wrong_fbeta(uncaught=lambda *_: nan),
            "You divide by zero whenever nothing is caught. Test TP before you divide by anything.",
        ),
        Mistake(
            "beta fixed at 2",
            wrong_fbeta(lambda tp, fp, fn, b: in_counts(tp, fp, fn, 2)),
            "You return F2, whatever beta is passed in. Its 5 and its 4 both come from beta.",
        ),
        Mistake(
            "low scores flagged",
            wrong_fbeta(flags=lt),
            "You flag the cases below the threshold. A high score means more likely positive.",
        ),
        Mistake(
            "<= for >=",
            wrong_fbeta(flags=le),
            "You flag the cases at or below the threshold. The rule is `score >= threshold`.",
        ),
        Mistake(
            "every match counted as TP",
            with_matches_as_tp,
            "You give credit for every correct prediction. TP counts only those whose truth is 1.",
        ),
    ],
    also_right=[fbeta_with_arrays],
)
