"""Exercise 1.1: F1 from precision and recall."""

from collections.abc import Callable
from math import nan
from random import Random

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def my_f1(precision: float, recall: float) -> float:
    """Return the harmonic mean of precision and recall, or 0.0 if either is 0."""
    if precision == 0 or recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def f1_by_reciprocals(precision: float, recall: float) -> float:
    if precision == 0 or recall == 0:
        return 0.0
    average = (1 / precision + 1 / recall) / 2
    return 1 / average


def draw_rates(rng: Random, size: int) -> tuple[float, float]:
    steps = 10 if size < 10 else 100
    return rng.randint(1, steps) / steps, rng.randint(1, steps) / steps


def above_zero(formula: Callable[[float, float], float]) -> object:
    """A wrong mean. It is undefined at 0, so that it is recognised with a guard or without."""
    return lambda p, r: formula(p, r) if p and r else nan


MY_F1 = Function(
    reference=my_f1,
    library=taught.up_to(1, but=".f1 f1_score"),
    title="F1 from precision and recall",
    prompt="""
        Both rates lie between 0 and 1. If one of them is 0, or both are, return 0.0.
    """,
    examples=[(0.6, 0.2), (1.0, 0.0), (0.0, 0.5), (0.0, 0.0), (1.0, 1.0)],
    draw=draw_rates,
    hints=[
        "Average 1/P and 1/R, and then divide 1 by the result. Or use the short form.",
        "Handle the zeros first, in an `if`. After that, no division can fail.",
    ],
    working="""
        The short form, 2PR / (P + R), fails only when both rates are 0. The form with reciprocals
        fails when either is. One test at the top covers both.
    """,
    mistakes=[
        Mistake(
            "arithmetic mean",
            above_zero(lambda p, r: (p + r) / 2),
            "That is the ordinary average, which lets one good rate hide a bad one. Average "
            "the reciprocals, and then take the reciprocal of the result.",
        ),
        Mistake(
            "the 2 left out",
            lambda precision, recall: my_f1(precision, recall) / 2,
            "Your result is half of F1, so a perfect model would get 0.5. A 2 is missing.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda precision, recall: 2 * precision * recall / (precision + recall),
            "You divide by zero when both rates are 0. Return 0.0 there.",
        ),
        Mistake(
            "reciprocal of zero",
            lambda precision, recall: 2 / (1 / precision + 1 / recall),
            "You divide by zero if either rate is 0, because 0 has no reciprocal. Return 0.0 there.",
        ),
        Mistake(
            "brackets left out",
            lambda precision, recall: 2 * precision * recall / precision + recall,
            "Python divides before it adds, so you divide by precision alone. Put brackets around "
            "the whole denominator.",
        ),
        Mistake(
            "not turned back over",
            lambda p, r: (1 / p + 1 / r) / 2 if p and r else 0.0,
            "That is the average of the reciprocals, which is never below 1. Now divide 1 by it.",
        ),
        Mistake(
            "a guard for two zeros only",
            lambda p, r: 2 / (1 / p + 1 / r) if p or r else 0.0,
            "You handle both rates being 0, but divide by zero when just one of them is.",
        ),
        Mistake(
            "geometric mean",
            lambda p, r: (p * r) ** 0.5,
            "That is the geometric mean, the root of the product. F1 averages the reciprocals.",
        ),
        Mistake(
            "the product",
            lambda p, r: p * r,
            "That is the product of the rates. It is no mean: two rates of 0.5 should give 0.5.",
        ),
        Mistake(
            "not divided by the sum",
            lambda p, r: 2 * p * r,
            "That is twice the product, the top of the short form. It has yet to be divided.",
        ),
        Mistake(
            "the smaller rate",
            lambda p, r: min(p, r),
            "That is the smaller rate. F1 stays near it, but the larger one counts too.",
        ),
        Mistake(
            "the average turned over",
            above_zero(lambda p, r: 2 / (p + r)),
            "That is 1 over the ordinary average. Take the reciprocal of each rate before you "
            "average them.",
        ),
        Mistake(
            "the reciprocals added",
            above_zero(lambda p, r: 1 / p + 1 / r),
            "That is the sum of the reciprocals. Take their average, and then divide 1 by that.",
        ),
        Mistake(
            "the 2 used twice",
            lambda p, r: 2 * my_f1(p, r),
            "Your result is twice F1, so a perfect model would get 2. The 2 is needed only once.",
        ),
        Mistake(
            "halved after turning back",
            lambda p, r: my_f1(p, r) / 4,
            "Your result is a quarter of F1. First divide the sum of the reciprocals by 2. Then "
            "take the reciprocal of that result: 2 / (1/P + 1/R).",
        ),
    ],
    also_right=[f1_by_reciprocals],
)
