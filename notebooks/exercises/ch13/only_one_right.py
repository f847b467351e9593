"""Exercise 13.4: the cases that tell two judges apart."""

from collections.abc import Callable
from random import Random

from labkit import samples
from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught

Labels = list[int]


def only_one_right(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> tuple[int, int]:
    """Return how many cases only A gets right, and how many only B does."""
    only_a, only_b = 0, 0
    for truth, a, b in zip(y_true, pred_a, pred_b, strict=True):
        if a == truth and b != truth:
            only_a += 1
        if b == truth and a != truth:
            only_b += 1
    return only_a, only_b


def only_one_by_masks(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> tuple[int, int]:
    import numpy as np

    a_right = np.array(pred_a) == np.array(y_true)
    b_right = np.array(pred_b) == np.array(y_true)
    return (a_right & ~b_right).sum(), (b_right & ~a_right).sum()


def draw_decisions(rng: Random, size: int) -> tuple[Labels, Labels, Labels]:
    return *draws.truth_and_predictions(rng, size), draws.bits(rng, size)


def thyroid_decisions() -> tuple[Labels, Labels, Labels]:
    truth, tsh = draws.thyroid_predictions()
    return truth, [int(score >= 0.5) for score in samples.thyroid().scores[: len(truth)]], tsh


def counting(credit: Callable[[int, int, int], object]) -> object:
    """A wrong answer, which gives a judge the cases where `credit(truth, own, other's)` holds."""

    def count(y_true: Labels, own: Labels, other: Labels) -> int:
        return sum(bool(credit(*case)) for case in zip(y_true, own, other, strict=True))

    return lambda y_true, a, b: (count(y_true, a, b), count(y_true, b, a))


def from_totals(y_true: Labels, pred_a: Labels, pred_b: Labels) -> tuple[int, int]:
    only_a, only_b = only_one_right(y_true, pred_a, pred_b)
    return max(only_a - only_b, 0), max(only_b - only_a, 0)


def b_takes_the_rest(y_true: Labels, pred_a: Labels, pred_b: Labels) -> tuple[int, int]:
    only_a, _ = only_one_right(y_true, pred_a, pred_b)
    return only_a, len(y_true) - only_a


def b_after_elif(y_true: Labels, pred_a: Labels, pred_b: Labels) -> tuple[int, int]:
    a_right = sum(a == truth for a, truth in zip(pred_a, y_true, strict=True))
    return a_right, only_one_right(y_true, pred_a, pred_b)[1]


ONLY_ONE_RIGHT = Function(
    reference=only_one_right,
    library=taught.up_to(13, but="mcnemar_test"),
    title="where two judges disagree",
    prompt="""
        The three lists hold 0s and 1s for the same cases. Count the cases that only A gets right,
        and those that only B gets right. Return the two counts, A's first.
    """,
    examples=[
        ([1, 0, 1, 0, 1], [1, 0, 0, 0, 0], [0, 1, 1, 0, 0]),
        ([1, 1, 0, 0, 0, 0, 1], [1, 1, 0, 1, 1, 1, 0], [1, 0, 0, 0, 0, 1, 1]),
        ([1, 0, 1], [1, 1, 0], [1, 1, 0]),
    ],
    draw=draw_decisions,
    real=thyroid_decisions,
    hints=[
        "Go through the three lists together, with `zip`. A judge is right when it equals the truth.",
        "A case counts for A when `a == truth and b != truth`. Write the same for B.",
    ],
    working="""
        Cases that both get right, or both get wrong, add to neither count. So the gap between the
        two counts is also the gap between the judges' numbers of right answers.
    """,
    mistakes=[
        Mistake(
            "all that each gets right",
            counting(lambda truth, own, other: own == truth),
            "You count every case that a judge gets right. Leave out those that both get right.",
        ),
        Mistake(
            "all that the other gets wrong",
            counting(lambda truth, own, other: other != truth),
            "For each judge, you count every case that the other judge gets wrong. Leave out "
            "those that both get wrong.",
        ),
        Mistake(
            "each one's errors",
            counting(lambda truth, own, other: own != truth),
            "Those are each judge's errors. Count where one is right and the other is wrong.",
        ),
        Mistake(
            "flags for right answers",
            counting(lambda truth, own, other: own and not other),
            "You count the cases that only one judge flags. A flag may be wrong: compare each "
            "decision with the truth.",
        ),
        Mistake(
            "positives only",
            counting(lambda truth, own, other: truth and own and not other),
            "You look only at the positives. Clearing a negative is a right answer too.",
        ),
        Mistake(
            "negatives only",
            counting(lambda truth, own, other: not truth and not own and other),
            "You look only at the negatives. Flagging a positive is a right answer too.",
        ),
        Mistake(
            "or for and",
            counting(lambda truth, own, other: own == truth or other != truth),
            "You count a case if one judge is right or the other is wrong. Both must hold at once.",
        ),
        Mistake(
            "every disagreement for both",
            counting(lambda truth, own, other: own != other),
            "You give both judges every case on which they differ. Only one is right each time.",
        ),
        Mistake(
            "A and B swapped",
            lambda y_true, a, b: only_one_right(y_true, b, a),
            "The two counts have changed places. First come the cases where A is right and B wrong.",
        ),
        Mistake(
            "from the totals",
            from_totals,
            "You subtract one judge's total from the other's. That gives only the gap: each may "
            "get cases right that the other does not, so go case by case.",
        ),
        Mistake(
            "B takes the rest",
            b_takes_the_rest,
            "A's count is right, but you give B all the remaining cases, perhaps with an `else`. "
            "Where the two judges agree, the case counts for neither.",
        ),
        Mistake(
            "A keeps the shared cases",
            b_after_elif,
            "B's count is right, but A's includes the cases that both get right. Count a case for "
            "A only if A is right and B is wrong.",
        ),
        Mistake(
            "shares for counts",
            lambda y_true, a, b: [count / len(a) for count in only_one_right(y_true, a, b)],
            "Those are shares of all the cases. The test needs the counts themselves.",
        ),
    ],
    also_right=[only_one_by_masks],
)
