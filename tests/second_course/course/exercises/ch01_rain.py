"""A made-up course of one chapter, which shares only its number with one of ours."""

from pathlib import Path

from labkit.practice.definitions import Function, Mistake, Problem

RAIN = Path(__file__).parents[1] / "data" / "rain.csv"


def rained():
    return [int(line.split(",")[1]) for line in RAIN.read_text().splitlines()[1:]]


def dry_share(days: list[int]) -> float:
    """Return the share of days that are 0."""
    return days.count(0) / len(days)


def dry_from_wet(days: list[int]) -> float:
    return 1 - sum(days) / len(days)


EXERCISES = [
    Function(
        reference=dry_share,
        title="dry days",
        prompt="There is at least one day.",
        examples=[([1, 0, 0, 0],)],
        draw=lambda rng, size: ([rng.randint(0, 1) for _ in range(size)],),
        real=lambda: (rained(),),
        hints=["Count the zeros."],
        working="Count the zeros, and divide by all the days.",
        mistakes=[Mistake("wet", lambda days: sum(days) / len(days), "Those are the wet days.")],
        also_right=[dry_from_wet],
    ),
    Problem(
        name="wet_days",
        title="wet days",
        prompt="On how many days did it rain?",
        answer=lambda: sum(rained()),
        hints=["Add up the second column."],
        working="Each 1 is a wet day.",
        mistakes=[],
        also_right=[],
    ),
]
