"""Exercise 2.1: F-beta from precision and recall."""

from collections.abc import Callable
from math import nan
from random import Random

from labkit.practice.definitions import (
    Case,
    Function,
    Mistake,
)

from .. import taught

BETAS = (0.3, 0.5, 2, 3, 4)  # not 1, where most mistakes give the right answer


def my_fbeta(precision: float, recall: float, beta: float) -> float:
    """Return F-beta, or 0.0 if either rate is 0."""
    if precision == 0 or recall == 0:
        return 0.0
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def fbeta_by_weight(precision: float, recall: float, beta: float) -> float:
    if precision == 0 or recall == 0:
        return 0.0
    weight = beta**2  # for recall, against one for precision
    average = (1 / precision + weight / recall) / (1 + weight)
    return 1 / average


def draw_rates_and_beta(rng: Random, size: int) -> Case:
    return rng.randint(1, 20) / 20, rng.randint(1, 20) / 20, rng.choice(BETAS)


def above_zero(formula: Callable[[float, float, float], float]) -> object:
    """A wrong F-beta. It is undefined at 0, so that it is recognised with a guard or without."""
    return lambda p, r, beta: formula(p, r, beta) if p and r else nan


MY_FBETA = Function(
    reference=my_fbeta,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from precision and recall",
    prompt="""
        Beta is always above 0. Either rate may be exactly 0, or both: return 0.0 then. Python
        writes beta squared as `beta**2`.
    """,
    examples=[(0.5, 0.75, 0.5), (0.2, 0.8, 2), (0.6, 0.2, 1), (0.0, 0.0, 2), (1.0, 0.0, 0.5)],
    draw=draw_rates_and_beta,
    hints=[
        "Handle the zeros first, in an `if`. Then work out the top and the bottom separately.",
        "Underneath, beta squared multiplies precision. Check that a large beta gives nearly recall.",
    ],
    working="""
        Beta squared stands beside P underneath, and yet favours recall. With a large beta, the top is
        nearly β²PR and the bottom nearly β²P, which leaves R.
    """,
    mistakes=[
        Mistake(
            "beta inverted",
            lambda precision, recall, beta: my_fbeta(recall, precision, beta),
            "Your large betas favour precision. Underneath, beta squared multiplies precision, "
            "although that looks strange.",
        ),
        Mistake(
            "beta not squared",
            lambda precision, recall, beta: my_fbeta(precision, recall, beta**0.5),
            "You favour the right rate, but not by enough. Beta is squared, in both places.",
        ),
        Mistake(
            "the sum squared",
            lambda p, r, beta: my_fbeta(p, r, beta) * (1 + beta) ** 2 / (1 + beta**2),
            "You square 1 + beta, so a perfect model gets more than 1. Square beta, then add 1.",
        ),
        Mistake(
            "beta squared times both rates",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * (p + r)) if p + r else 0.0,
            "Underneath, your beta squared multiplies both rates, so it favours neither.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * p + r),
            "You divide by zero when both rates are 0. Return 0.0 there.",
        ),
        Mistake(
            "reciprocal of zero",
            lambda p, r, b: (1 + b**2) / (1 / p + b**2 / r),
            "You divide by zero if either rate is 0, because 0 has no reciprocal. Return 0.0 there.",
        ),
        Mistake(
            "a guard for two zeros only",
            lambda p, r, b: (1 + b**2) / (1 / p + b**2 / r) if p or r else 0.0,
            "You handle both rates being 0, but divide by zero when just one of them is.",
        ),
        Mistake(
            "beta ignored",
            lambda p, r, b: my_fbeta(p, r, 1),
            "You return F1, whatever beta is passed in.",
        ),
        Mistake(
            "beta fixed at 2",
            lambda p, r, b: my_fbeta(p, r, 2),
            "You return F2, whatever beta is passed in. Its 5 and its 4 both come from beta.",
        ),
        Mistake(
            "inverted and not squared",
            lambda p, r, b: my_fbeta(r, p, b**0.5),
            "Two things: your large betas favour precision, and your weight is beta, not its square.",
        ),
        Mistake(
            "the factor left out",
            lambda p, r, b: my_fbeta(p, r, b) / (1 + b**2),
            "A perfect model would get less than 1. The factor of 1 + β² is missing on top.",
        ),
        Mistake(
            "F1's 2 kept",
            lambda p, r, b: 2 * my_fbeta(p, r, b) / (1 + b**2),
            "You keep F1's factor of 2. In F-beta that factor is 1 + β², so it changes with beta.",
        ),
        Mistake(
            "the 1 left out",
            lambda p, r, b: b**2 * my_fbeta(p, r, b) / (1 + b**2),
            "Your factor on top is β² alone. It should be 1 + β²: the weight of precision, which "
            "is 1, plus the weight of recall.",
        ),
        Mistake(
            "not squared on top",
            lambda p, r, b: (1 + b) * my_fbeta(p, r, b) / (1 + b**2),
            "Your factor on top is 1 + β. Beta is squared there, just as it is underneath.",
        ),
        Mistake(
            "not squared underneath",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / (b * p + r)),
            "You square beta on top but not underneath, so a perfect model would not get 1.",
        ),
        Mistake(
            "no weight underneath",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / (p + r)),
            "Beta only scales your result, and favours neither rate. It belongs underneath too.",
        ),
        Mistake(
            "the factor underneath too",
            above_zero(lambda p, r, b: (1 + b**2) * p * r / ((1 + b**2) * p + r)),
            "Underneath, you multiply precision by 1 + β². The weight there is β² alone.",
        ),
        Mistake(
            "a weighted average",
            above_zero(lambda p, r, b: (p + b**2 * r) / (1 + b**2)),
            "Your weights are right, but you average the rates. F-beta averages their reciprocals.",
        ),
        Mistake(
            "not turned back over",
            above_zero(lambda p, r, b: 1 / my_fbeta(p, r, b)),
            "That is the weighted average of the reciprocals, never below 1. Now divide 1 by it.",
        ),
    ],
    also_right=[fbeta_by_weight],
)
