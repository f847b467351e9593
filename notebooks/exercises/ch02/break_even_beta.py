"""Exercise 2.4: where two models cross."""

from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def break_even_beta(p1: float, r1: float, p2: float, r2: float) -> Problem:
    gap_p, gap_r = abs(1 / p1 - 1 / p2), abs(1 / r1 - 1 / r2)
    squared, plain = gap_p / gap_r, abs(p1 - p2) / abs(r1 - r2)
    beta = squared**0.5
    turned = f"1/P is {1 / p1:g} and {1 / p2:g}, and 1/R is {1 / r1:g} and {1 / r2:g}"
    precise, other = ("first", "second") if p1 > p2 else ("second", "first")
    return Problem(
        name="break_even_beta",
        title="where two models cross",
        prompt=f"""
            One model has precision {p1:.2f} and recall {r1:.2f}. Another has precision {p2:.2f} and
            recall {r2:.2f}. At what beta do they have the same F-beta?
        """,
        answer=beta,
        hints=[
            "Take the reciprocals of all four rates. How far apart are the models in 1/P, and "
            "how far in 1/R?",
            f"{turned}. Divide the gap in 1/P by the gap in 1/R. That gives β², so you need one "
            "more step to find beta.",
        ],
        steps=[
            Step("the larger 1/P minus the smaller", gap_p),
            Step("the larger 1/R minus the smaller", gap_r),
            Step("beta squared", squared),
        ],
        working=f"""
            {turned}. Dividing the gaps, β² is {gap_p:g}/{gap_r:g} = {squared:.4g}, and beta is
            {beta:.3f}. A smaller beta picks the {precise} model, for its precision, and a larger one
            picks the {other}.
        """,
        mistakes=[
            Mistake("no square root", squared, "That is beta squared. There is one step to go."),
            Mistake(
                "the ratio upside down",
                1 / beta,
                "That is where they would cross if a large beta favoured precision. The gap in 1/P "
                "goes on top.",
            ),
            Mistake(
                "rates for their reciprocals",
                plain**0.5,
                "That comes from the gaps in P and R. F-beta averages reciprocals, so use 1/P and 1/R.",
            ),
            Mistake(
                "upside down, and no root",
                1 / squared,
                "Two things: the gap in 1/P goes on top, and the ratio is beta squared.",
            ),
            Mistake(
                "rates, and no root",
                plain,
                "That is the gap in P divided by the gap in R. Use the gaps in 1/P and 1/R, whose "
                "ratio is beta squared.",
            ),
            Mistake(
                "rates, upside down",
                plain**-0.5,
                "That comes from the gap in R divided by the gap in P. Use reciprocals, with the "
                "gap in 1/P on top.",
            ),
            Mistake(
                "squared again",
                squared**2,
                "That is beta squared, squared again. To undo a square, take the root.",
            ),
            Mistake(
                "halved for the root",
                squared / 2,
                "That is half of beta squared. To undo a square, take the root.",
            ),
            Mistake(
                "a negative ratio",
                -squared,
                "The ratio is beta squared, so it cannot be negative. Check the order of each "
                "subtraction, and then take the root.",
            ),
            Mistake(
                "F1 taken for the crossing",
                1.0,
                "Their F1 values differ. Only models with the same F1 cross at a beta of 1.",
            ),
        ],
        also_right=[float(f"{beta:.3g}"), f"{beta:.3f}"],
    )


def draw_rivals(rng: Random) -> tuple[float, ...]:
    """Each leads on one rate, and every reciprocal is exact."""
    rates = [0.1, 0.2, 0.25, 0.4, 0.5, 0.8]
    while True:
        (p1, p2), (r1, r2) = rng.sample(rates, 2), rng.sample(rates, 2)
        if 0.1 < (1 / p2 - 1 / p1) / (1 / r1 - 1 / r2) < 10:
            return p1, r1, p2, r2


BREAK_EVEN_BETA = varied(break_even_beta, 0.80, 0.40, 0.25, 0.80, draw=draw_rivals)
