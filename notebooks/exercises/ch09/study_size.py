"""Exercise 9.5: plan a test set."""

import math
from collections.abc import Iterator
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def rounded_up(value: float) -> int:
    """A whole number stays as it is, whatever error its float has picked up."""
    return math.ceil(round(value, 6))


def study_size(r: float, m: float, one_in: int) -> Problem:
    spread = r * (1 - r)
    exact = 1.96**2 * spread / m**2
    positives = rounded_up(exact)
    cases, a_share = positives * one_in, rounded_up(positives / one_in)

    def wrong_size(name: str, size: float, message: str) -> Iterator[Mistake]:
        """On its own, and with the number of cases that follows from it."""
        made = {"positives": rounded_up(size)}
        yield Mistake(name, made, message)
        follows = {"cases": rounded_up(size) * one_in}
        yield Mistake(name, made | follows, f"{message} That carries through to the cases.")

    return Problem(
        name="study_size",
        title="plan a test set",
        prompt=f"""
            You expect a recall near {r:.2f}, and want to measure it with a margin of {m:.2f} at 95%
            confidence. By the textbook formula, with z = 1.96, how many positives do you need?
            Round up.

            One case in {one_in} is positive. How many cases must you collect, to expect that many
            positives?
        """,
        answer={"positives": positives, "cases": cases},
        points=2,
        hints=[
            "The margin m is 1.96 standard errors. Solving for n gives n = 1.96² × r(1 − r) / m².",
            f"Here r is {r:.2f} and m is {m:.2f}. Both 1.96 and m are squared.",
            f"Only positives count towards recall, and each comes with {one_in - 1} negatives.",
        ],
        steps=[
            Step("recall × (1 − recall)", spread),
            Step("the margin, squared", m**2),
            Step("positives, before rounding", exact),
        ],
        working=f"""
            1.96² × {r:.2f} × {1 - r:.2f} / {m:.2f}² is {exact:,.2f}, so {positives:,} positives. At
            one in {one_in}, that takes {cases:,} cases.
        """,
        mistakes=[
            *wrong_size(
                "rounded down",
                positives - 1,
                "With that many positives, the margin is still a little too wide. Keep every "
                "digit on the way, and round a sample size up, "
                "however small the fraction.",
            ),
            *wrong_size(
                "1.96 not squared", exact / 1.96, "You multiplied by 1.96, and not by its square."
            ),
            *wrong_size(
                "margin not squared", exact * m, "You divided by the margin, and not by its square."
            ),
            *wrong_size(
                "nothing squared",
                exact * m / 1.96,
                "Both 1.96 and the margin must be squared, to undo the root in the standard error.",
            ),
            *wrong_size(
                "1.96 left out",
                exact / 1.96**2,
                "That makes the margin one standard error, which gives only about 68% confidence.",
            ),
            *wrong_size(
                "1.96 taken as 2",
                4 * spread / m**2,
                "You used 2 for 1.96. That is a fair shortcut, but here use the formula as it stands.",
            ),
            *wrong_size(
                "z for one tail",
                1.645**2 * spread / m**2,
                "That is enough for 90% confidence. For 95%, z is 1.96.",
            ),
            *wrong_size(
                "r taken as a half",
                exact / spread / 4,
                "You used 0.5 for the recall, which is for when you cannot guess it. Here you can.",
            ),
            *wrong_size(
                "1 - r left out",
                exact / (1 - r),
                "You have r where the formula has r(1 − r). The share missed matters too.",
            ),
            *wrong_size(
                "r(1 - r) squared",
                exact * spread,
                "You squared r(1 − r) as well. It was under the root, so it is left as it is.",
            ),
            *wrong_size(
                "margin taken for the width",
                exact * 4,
                f"That gives an interval {m:.2f} wide in all. The margin is half of the "
                "interval's width.",
            ),
            *wrong_size(
                "width taken for the margin",
                exact / 4,
                "That gives twice the margin. In the formula, m is half of the interval's width.",
            ),
            *wrong_size(
                "positives taken for those caught",
                exact / r,
                "You divided by the recall as well. The formula's n is already all the positives, "
                "caught or missed.",
            ),
            Mistake(
                "not rounded",
                {"positives": exact},
                "The calculation is right, but you need a whole number of positives. Round up.",
            ),
            Mistake(
                "n taken for the cases",
                {"positives": a_share, "cases": positives},
                "You took the formula's n for all the cases. Recall is measured on the positives "
                "alone, so n counts only them.",
            ),
            Mistake(
                "cases taken for positives",
                {"cases": positives},
                "Recall is measured on the positives alone, and few of the cases will be positive.",
            ),
            Mistake(
                "cases from the unrounded number",
                {"cases": rounded_up(exact * one_in)},
                "Nearly. Start from the whole number of positives, after you have rounded it up.",
            ),
            Mistake(
                "multiplied by the prevalence",
                {"cases": positives / one_in},
                f"There are {one_in} cases for each positive, so you need more cases than positives.",
            ),
            Mistake(
                "multiplied by the prevalence",
                {"cases": a_share},
                f"You divided by {one_in}. There are {one_in} cases for each positive.",
            ),
            Mistake(
                "only the negatives",
                {"cases": cases - positives},
                "Those are the negatives alone. The cases include the positives.",
            ),
            Mistake(
                "one in so many read as odds",
                {"cases": cases + positives},
                f"One in {one_in} means {one_in} cases in all, with the positive among them.",
            ),
        ],
        also_right=[{"positives": float(positives), "cases": f"{cases:,}"}],
    )


def draw_study(rng: Random) -> tuple[float, float, int]:
    """The size is the same with 3.84 for 1.96², or with the numerator kept to three figures."""
    while True:
        r, m = rng.choice([*range(60, 96, 5), *range(72, 96, 2)]) / 100, rng.randint(2, 8) / 100
        top = 1.96**2 * r * (1 - r)
        tops = [top, 3.84 * r * (1 - r), round(top, 3), round(top, 4)]
        size = top / m**2
        agree = len({rounded_up(each / m**2) for each in tops}) == 1
        if agree and 0.1 < size % 1 < 0.9 and size * (1 - r) >= 10:
            return r, m, rng.choice([5, 10, 20, 25, 40, 50, 100])


STUDY_SIZE = varied(study_size, 0.90, 0.03, 50, draw=draw_study)
