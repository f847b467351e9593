"""Exercise 12.2: a gap, or luck?"""

import math
from collections.abc import Iterator
from random import Random

from labkit.practice.definitions import Mistake, Problem, Step, varied

Slice = tuple[int, int]  # its recall and its margin, in hundredths


def gap_or_luck(town: Slice, country: Slice) -> Problem:
    (high, a), (low, b) = town, country
    gap, margin = high - low, math.hypot(a, b)
    is_clear = gap > margin

    def wrong_margin(name: str, made: float, message: str) -> Iterator[Mistake]:
        """On its own, and with the wrong verdict if that follows from it."""
        yield Mistake(name, {"margin": made / 100}, message)
        if (gap > made) != is_clear:
            parts = {"margin": made / 100, "beyond_chance": not is_clear}
            yield Mistake(name, parts, f"{message} Then judge the gap again.")

    reading = (
        "is larger, so its interval does not include 0"
        if is_clear
        else "is smaller, so its interval includes 0. There may be a gap, but these data cannot show it"
    )
    return Problem(
        name="gap_or_luck",
        title="a gap, or luck?",
        prompt=f"""
            A model's recall is {high / 100:.2f} ± {a / 100:.2f} in town and
            {low / 100:.2f} ± {b / 100:.2f} in the countryside, with 95% margins. Find the margin of the
            gap. Is the gap beyond chance (`True` or `False`)?
        """,
        answer={"margin": margin / 100, "beyond_chance": is_clear},
        points=2,
        hints=[
            "Square each margin, add the squares, and take the square root.",
            "The gap is beyond chance if it is larger than its own margin.",
        ],
        steps=[
            Step("the gap", gap / 100),
            Step("the sum of the squared margins", (a**2 + b**2) / 10_000),
        ],
        working=f"""
            The squares add up to {(a**2 + b**2) / 10_000:.4f}, whose root is {margin / 100:.3f}. The
            gap of {gap / 100:.2f} {reading}.
        """,
        mistakes=[
            *wrong_margin(
                "the margins added",
                a + b,
                "You add the margins. The two slices' sampling errors often partly cancel, so add "
                "the squares of the margins and take the square root.",
            ),
            *wrong_margin(
                "the margins subtracted",
                b - a,
                "You subtract the margins. Both recalls have sampling error, so the gap's margin is "
                "wider than either recall's.",
            ),
            *wrong_margin(
                "the margins averaged",
                (a + b) / 2,
                "That is the mean of the margins. The gap's margin is wider than both.",
            ),
            *wrong_margin(
                "the wider margin alone",
                b,
                "That is the countryside's margin alone. The town's recall has sampling error too.",
            ),
            *wrong_margin(
                "the squares subtracted",
                math.sqrt(b**2 - a**2),
                "You subtract the squares. To find the gap, you subtract the recalls. But to find "
                "its margin, you add the squares of the two margins.",
            ),
            *wrong_margin(
                "no root",
                (a**2 + b**2) / 100,
                "That is the sum of the squares. Take its root.",
            ),
            *wrong_margin(
                "1.96 used twice",
                1.96 * margin,
                "You multiply by 1.96. These are 95% margins, which include that already.",
            ),
            Mistake(
                "judged by overlap" if is_clear else "a gap taken for proof",
                {"beyond_chance": not is_clear},
                "The size of the gap alone cannot tell you whether it is beyond chance. Nor can "
                "an overlap of the two intervals. Compare the gap with its own margin.",
            ),
        ],
        also_right=[{"margin": f"{margin:.1f}%", "beyond_chance": "yes" if is_clear else "no"}],
    )


def draw_recalls(rng: Random) -> tuple[Slice, Slice]:
    """The intervals always overlap, so overlap is no guide."""
    a, high = rng.randint(4, 8), rng.randint(78, 90)
    b = a + rng.randint(1, 6)
    margin = math.hypot(a, b)
    clear, unclear = rng.randint(int(margin) + 1, a + b - 1), int(margin) - rng.randint(1, 3)
    return (high, a), (high - rng.choice([clear, unclear]), b)


GAP_OR_LUCK = varied(gap_or_luck, (85, 5), (70, 12), draw=draw_recalls)
