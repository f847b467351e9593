"""Exercise 1.2: the penalty, by hand."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from .my_f1 import my_f1


def penalty_by_hand(p: float, r: float) -> Problem:
    f1, average = my_f1(p, r), (p + r) / 2
    penalty = average - f1
    wrong_means = [
        ("arithmetic mean", average, "Your F1 is the average. F1 is nearer to the smaller rate."),
        (
            "the 2 left out",
            f1 / 2,
            "Your F1 is below both rates, but a mean must lie between them. Did you leave out the "
            "2 in 2PR / (P + R)?",
        ),
        (
            "geometric mean",
            (p * r) ** 0.5,
            "Your F1 is the geometric mean, the square root of the product. F1 is lower still.",
        ),
        ("the product", p * r, "Your F1 is the product of the rates, which is below them both."),
        (
            "not divided by the sum",
            2 * p * r,
            "Your F1 is twice the product of the rates. It has yet to be divided by their sum.",
        ),
        (
            "not turned back over",
            1 / f1,
            "Your F1 is the average of the reciprocals, and above 1. Now divide 1 by it.",
        ),
        (
            "the average turned over",
            1 / average,
            "Your F1 is 1 over the average. Take the reciprocal of each rate before you "
            "average them.",
        ),
        ("the smaller rate", min(p, r), "Your F1 is the smaller rate. The larger one counts too."),
    ]
    return Problem(
        name="penalty_by_hand",
        title="the penalty, by hand",
        prompt=f"""
            A search engine has precision {p:.2f} and recall {r:.2f}. Work out its F1, and its penalty:
            the average of the two rates minus F1. Give both on the scale from 0 to 1.
        """,
        answer={"f1": round(f1, 12), "penalty": round(penalty, 12)},
        points=2,
        hints=[
            "F1 is twice the product of the rates, divided by their sum.",
            f"The product is {p * r:g} and the sum is {p + r:g}. The average is half of that sum.",
        ],
        steps=[
            Step("the product of the rates", p * r),
            Step("the sum of the rates", p + r),
            Step("their average", average),
        ],
        working=f"""
            F1 is 2 × {p * r:g} / {p + r:g} = {f1:.3f}. The average is {average:.3f}, so the penalty
            is {penalty:.3f}.
        """,
        mistakes=[
            *(Mistake(name, {"f1": mean}, message) for name, mean, message in wrong_means),
            *(
                Mistake(
                    f"{name}, carried on",
                    {"f1": mean, "penalty": average - mean},
                    f"{message} Your penalty follows from it.",
                )
                for name, mean, message in wrong_means
            ),
            Mistake(
                "the gap for the penalty",
                {"penalty": abs(p - r)},
                "Your penalty is as large as the gap between the two rates. It should be the gap "
                "between two means.",
            ),
            Mistake(
                "subtracted the wrong way",
                {"penalty": -penalty},
                "F1 is never above the average, so the penalty is never negative. Subtract F1 from "
                "the average.",
            ),
            Mistake(
                "the sum for the average",
                {"penalty": p + r - f1},
                "Your penalty is the sum of the rates minus F1. The average is half of that sum.",
            ),
            Mistake(
                "the penalty as a share",
                {"penalty": penalty / average},
                "That is the penalty as a share of the average. Give the plain difference.",
            ),
            Mistake(
                "the shortfall from 1",
                {"penalty": 1 - f1},
                "Your penalty is how far F1 falls short of 1. Measure from the average.",
            ),
        ],
        also_right=[{"F1": f"{2 * p * r:g}/{p + r:g}", "penalty": f"{penalty:.1%}"}],
    )


def draw_unequal_rates(rng: Random) -> tuple[float, float]:
    """A penalty of ten points or more, which an F1 rounded to three decimals does not spoil."""
    while True:
        p, r = rng.randint(2, 19) / 20, rng.randint(2, 19) / 20
        if (p + r) / 2 - my_f1(p, r) >= 0.1:
            return p, r


PENALTY_BY_HAND = varied(penalty_by_hand, 0.30, 0.90, draw=draw_unequal_rates)
