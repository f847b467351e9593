"""Exercise 13.5: McNemar's test by hand."""

from collections.abc import Iterator
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def new_prompt(both_right: int, both_wrong: int, only_new: int, only_old: int) -> Problem:
    """The weaker prompt wins exactly one case, so the p-value is easy to work out by hand."""
    tosses = only_new + only_old
    total, ways, extreme = both_right + both_wrong + tosses, 2**tosses, 2 * (1 + tosses)
    p_value = extreme / ways
    clear = p_value < 0.05

    def wrong_p(name: str, value: float, message: str) -> Iterator[Mistake]:
        """On its own, and with the wrong verdict if that follows from it."""
        yield Mistake(name, {"p_value": value}, message)
        if (value < 0.05) != clear:
            follows = {"p_value": value, "below_5_percent": not clear}
            yield Mistake(name, follows, f"{message} Then compare it with 0.05 again.")

    return Problem(
        name="new_prompt",
        title="McNemar's test by hand",
        prompt=f"""
            You reword a judge's prompt, and try both versions on {total} sentences. There are
            {both_right} sentences that both get right, and {both_wrong} that both get wrong. Only
            the new version is right on {only_new}, and only the old version is right on {only_old}.
            What is McNemar's p-value? Is it below 0.05 (`True` or `False`)?
        """,
        answer={"p_value": p_value, "below_5_percent": clear},
        points=2,
        hints=[
            "Only the sentences on which the versions differ count. Each is one toss of a coin.",
            f"{tosses} tosses can fall in 2 to the power of {tosses} ways.",
            "Count the ways in which the old version wins no toss, or just one. Then double your "
            "count, because the new version could lose in the same ways.",
        ],
        steps=[
            Step("tosses", tosses),
            Step("ways that they can fall", ways),
            Step("ways that are at least this uneven", extreme),
        ],
        working=f"""
            The {tosses} tosses can fall in {ways:,} ways. The old prompt has 1 way to win none, and
            {tosses} ways to win just one. The same goes for the new one, so p is {extreme}/{ways:,}, or
            {p_value:.4f}. The other {total - tosses} sentences play no part.
        """,
        mistakes=[
            *wrong_p(
                "one direction only",
                p_value / 2,
                "You counted the ways for one version to do this badly. By chance, the other "
                "version is just as likely to do this badly, so count the ways for both.",
            ),
            *wrong_p(
                "just this split",
                2 * tosses / ways,
                "That is the chance of exactly this split. A p-value also counts the splits that "
                "are more uneven still.",
            ),
            *wrong_p(
                "just this split, one way",
                tosses / ways,
                "That is the chance of this very result. Count the more uneven split too, and "
                "both directions.",
            ),
            *wrong_p(
                "only the clean sweeps",
                2 / ways,
                "You counted only the ways for one version to win every toss. The split that you "
                "saw counts as well.",
            ),
            *wrong_p(
                "one order only",
                1 / ways,
                "That is the chance of one particular sequence of tosses. Count all the "
                "sequences that are at least this uneven.",
            ),
            *wrong_p(
                "one way to win once",
                4 / ways,
                "You counted one way to win just one toss. It could be any of the tosses.",
            ),
            *wrong_p(
                "the loser's share",
                1 / tosses,
                "That is the share of the tosses that the loser won. Ask how often a fair coin "
                "would give either version so few wins.",
            ),
            *wrong_p(
                "the chance of a closer split",
                1 - p_value,
                "That is the chance of a more even split than this. The p-value is 1 minus that "
                "chance.",
            ),
            Mistake(
                "compared the wrong way",
                {"below_5_percent": not clear},
                "Write the p-value as a decimal, and compare it with 0.05 again.",
            ),
        ],
        also_right=[{"p_value": f"{extreme}/{ways}", "below_5_percent": "yes" if clear else "no"}],
    )


def draw_prompts(rng: Random) -> tuple[int, int, int, int]:
    total, both_wrong = rng.choice([100, 200, 300, 400]), rng.randint(8, 30)
    wins = [rng.choice([4, 5, 6, 8, 9, 10, 11]), 1]
    rng.shuffle(wins)
    return total - both_wrong - sum(wins), both_wrong, wins[0], wins[1]


NEW_PROMPT = varied(new_prompt, 172, 20, 7, 1, draw=draw_prompts)
