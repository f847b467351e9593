"""Exercise 1.3: work backwards from a target."""

from math import isclose
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_f1 import my_f1


def f1_target(target: float, p: float, r: float) -> Problem:
    best, turned = my_f1(1, r), 2 / target - 1 / p
    needed = 1 / turned
    for_the_average, with_perfect_p = 2 * target - p, target / (2 - target)
    too_low = [
        Mistake(
            "solved for the average",
            {"recall_needed": for_the_average},
            f"That recall brings the average to {target:.2f}. F1 is lower than the average, so it "
            "would still be below the target.",
        ),
        Mistake(
            "precision left perfect",
            {"recall_needed": with_perfect_p},
            "That recall would be enough if precision were perfect. In this part it is still "
            f"{p:.2f}.",
        ),
    ]
    if isclose(for_the_average, with_perfect_p):  # two mistakes give one number, so name both
        message = (
            "That recall would be enough if precision were perfect, or if the contract asked for "
            f"the average. It asks for F1, and precision is still {p:.2f}."
        )
        too_low = [Mistake("solved for the average, or for P = 1", too_low[0].wrong, message)]
    return Problem(
        name="f1_target",
        title="work backwards from a target",
        prompt=f"""
            Your contract asks for an F1 of {target:.2f}. Your model has precision {p:.2f} and
            recall {r:.2f}.

            - `best_f1`: what F1 would you have if you made precision perfect and left recall alone?
            - `recall_needed`: what recall meets the contract if you leave precision alone?
        """,
        answer={"best_f1": best, "recall_needed": needed},
        points=2,
        hints=[
            "For the first part, put P = 1 in the formula. For the second, work in reciprocals.",
            "1/F1 is the average of 1/P and 1/R, so 1/R = 2/F1 − 1/P.",
        ],
        steps=[
            Step("P + R, with perfect precision", 1.0 + r),
            Step("1/F1, at the target", 1 / target),
            Step("1/P, with precision left alone", 1 / p),
            Step("1/R, at the target", turned),
        ],
        working=f"""
            With P = 1, F1 is 2 × {r:.2f} / {1 + r:.2f} = {best:.3f}: no work on precision can meet the
            contract. With P = {p:.2f}, 1/R = 2/{target:.2f} − 1/{p:.2f} = {turned:.4f}, so recall must
            reach {needed:.3f}.
        """,
        mistakes=[
            Mistake(
                "the average for the best F1",
                {"best_f1": (1 + r) / 2},
                f"That is the average of 1 and {r:.2f}. F1 is their harmonic mean.",
            ),
            Mistake(
                "the ceiling for the best F1",
                {"best_f1": 2 * r},
                "Twice the smaller rate is an upper limit that F1 never reaches. Put P = 1 in the "
                "whole formula.",
            ),
            Mistake(
                "the 2 left out of the best F1",
                {"best_f1": best / 2},
                "Your best F1 is below both rates, but a mean must lie between them. Did you leave "
                "out the 2 in 2PR / (P + R)?",
            ),
            Mistake(
                "today's F1",
                {"best_f1": my_f1(p, r)},
                "That is the F1 that you have now. Perfect precision means P = 1.",
            ),
            Mistake(
                "recall made perfect",
                {"best_f1": my_f1(p, 1)},
                "That is the F1 with perfect recall. The first part makes precision perfect.",
            ),
            Mistake(
                "the recall for the best F1",
                {"best_f1": r},
                "Your best F1 is the recall itself. A higher precision does lift F1 above that.",
            ),
            Mistake(
                "a perfect F1",
                {"best_f1": 1.0},
                "F1 is 1 only if both rates are. The misses are still there.",
            ),
            Mistake(
                "geometric mean for the best F1",
                {"best_f1": r**0.5},
                f"That is the geometric mean of 1 and {r:.2f}. F1 is their harmonic mean.",
            ),
            *too_low,
            Mistake(
                "not turned back over",
                {"recall_needed": turned},
                "A recall cannot be above 1. You have found 1/R, so take its reciprocal.",
            ),
            Mistake(
                "the gain for the recall",
                {"recall_needed": needed - r},
                "That is how much recall must rise. Give the recall that it must reach.",
            ),
            Mistake(
                "the target for the recall",
                {"recall_needed": target},
                "That recall is more than you need. Precision is above the target, so recall may be "
                "below it.",
            ),
            Mistake(
                "solved without the 2",
                {"recall_needed": 1 / (1 / target - 1 / p)},
                "That recall makes 1/F1 the sum of 1/P and 1/R. It should be their average.",
            ),
            Mistake(
                "solved for the geometric mean",
                {"recall_needed": target**2 / p},
                "That recall brings the geometric mean to the target. F1 would still be below the "
                "target.",
            ),
            Mistake(
                "a sign lost in rearranging",
                {"recall_needed": target * p / (2 * p + target)},
                "That recall makes 1/R equal to 2/F1 plus 1/P. Check the signs as you rearrange.",
            ),
        ],
        also_right=[{"best_f1": round(best, 3), "recall_needed": f"{needed:.1%}"}],
    )


def draw_contract(rng: Random) -> tuple[float, float, float]:
    """Precision is above the target, and recall too low for even perfect precision to meet it."""
    target = rng.randint(10, 16)
    p, r = rng.randint(target + 2, 19), rng.randint(3, target - 5)
    return target / 20, p / 20, r / 20


F1_TARGET = varied(f1_target, 0.75, 0.90, 0.35, draw=draw_contract)
