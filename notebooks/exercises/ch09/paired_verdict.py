"""Exercise 9.4: is the new model better?."""

import math
from collections.abc import Iterator
from random import Random

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)


def paired_verdict(new: int, old: int, each: int, paired: int, enough: int) -> Problem:
    """All are in thousandths: two AUCs, the SE of each and of their gap, and the gain that pays."""
    gap = new - old

    def ends(centre: float, margin: float) -> dict[str, float]:
        return {
            "low": round((centre - margin) / 1000, 5),
            "high": round((centre + margin) / 1000, 5),
        }

    def verdicts(low: float) -> dict[str, bool]:
        return {"better": low > 0, "better_by_enough": low >= enough / 1000}

    right = ends(gap, 1.96 * paired)
    low, high = right.values()
    shown = verdicts(low)

    def wrong_ends(name: str, made: dict[str, float], message: str) -> Iterator[Mistake]:
        """On their own, and with any wrong verdicts that follow from them."""
        yield Mistake(name, made, message)
        wrong_verdicts = {
            part: verdict
            for part, verdict in verdicts(made["low"]).items()
            if verdict != shown[part]
        }
        if wrong_verdicts:
            yield Mistake(name, made | wrong_verdicts, f"{message} Then judge both claims again.")

    # With 2 for 1.96, an end is often right to two figures, and is then no mistake.
    rough = {}
    for part, end in ends(gap, 2 * paired).items():
        if f"{end:.2g}" != f"{right[part]:.2g}":
            rough[part] = end
    shortcut = Mistake("1.96 taken as 2", rough, "You used 2 for 1.96. Here, use 1.96 itself.")
    needed = f"{enough / 1000:.3f}"
    if shown["better_by_enough"]:
        reading = (
            f"All of it is above {needed}, so the new model ranks better, and by enough to pay."
        )
    elif shown["better"]:
        reading = (
            f"All of it is above 0, so the new model ranks better. But part of it is below {needed}: "
            "the gain may be real and still too small to pay."
        )
    else:
        reading = "It holds 0, so these data establish neither claim. They do not rule out a gain."
    return Problem(
        name="paired_verdict",
        title="is the new model better?",
        prompt=f"""
            On one test set, a new model has an AUC of {new / 1000:.3f} and the old one
            {old / 1000:.3f}. Each AUC has a standard error of {each / 1000:.3f}, and their
            difference has a standard error of {paired / 1000:.3f}.

            Give the ends of the 95% interval for new minus old. Do these data show that the new
            model ranks better (`True` or `False`)? Do they show that it is better by at least
            {needed}, the gain that would pay for the change?
        """,
        answer={**right, **shown},
        points=2,
        hints=[
            "The question is about the difference, so only one of the standard errors is needed.",
            "The interval is the difference, plus or minus 1.96 of its standard errors.",
            "The data show a claim if it is true of every value in the interval.",
        ],
        steps=[Step("new AUC minus old", gap / 1000), Step("the margin", 1.96 * paired / 1000)],
        working=f"""
            The interval is {gap / 1000:.3f} ± 1.96 × {paired / 1000:.3f}, from {low:.4f} to
            {high:.4f}. {reading}
        """,
        mistakes=[
            *wrong_ends(
                "one model's standard error",
                ends(gap, 1.96 * each),
                "Your margin comes from the standard error of one AUC. The sampling error that "
                "the models share cancels in their difference, so use the standard error of the "
                "difference.",
            ),
            *wrong_ends(
                "treated as unpaired",
                ends(gap, 1.96 * math.sqrt(2) * each),
                "That margin would suit two separate test sets. These models met the same cases, "
                "so use the standard error that is given for their difference.",
            ),
            *wrong_ends(
                "the two margins added",
                ends(gap, 1.96 * 2 * each),
                "Your margin is the two models' margins added up, as if their sampling errors "
                "were always in opposite directions. Use the standard error of the difference.",
            ),
            *wrong_ends(
                "one standard error each way",
                ends(gap, paired),
                "One standard error each way gives only about 68%. Make the interval a 95% one.",
            ),
            *wrong_ends(
                "z for one tail",
                ends(gap, 1.645 * paired),
                "That is a 90% interval, with 5% left out at each end. Make it a 95% one.",
            ),
            *wrong_ends(
                "the confidence for z",
                ends(gap, 0.95 * paired),
                "Your margin is 95% of a standard error. Find how many standard errors it takes "
                "to hold 95% of estimates.",
            ),
            *wrong_ends(
                "old minus new",
                ends(-gap, 1.96 * paired),
                "That is the interval for old minus new. Subtract the other way round.",
            ),
            *wrong_ends(
                "centred on the new AUC",
                ends(new, 1.96 * paired),
                "Your margin is right, but it is around the new AUC. Put it around the difference.",
            ),
            *wrong_ends(
                "the new model's own interval",
                ends(new, 1.96 * each),
                "That is the interval for the new model's AUC. Give the one for the difference.",
            ),
            *wrong_ends(
                "centred on 0",
                ends(0, 1.96 * paired),
                "That is the range of differences that sampling error would give between two "
                "equal models. Put that margin around the difference that was measured.",
            ),
            Mistake(
                "ends swapped", {"low": high, "high": low}, "The two ends have changed places."
            ),
            *([shortcut] if rough else []),
            Mistake(
                "judged by overlap" if shown["better"] else "a lead taken for proof",
                {"better": not shown["better"]},
                "Neither the estimates nor the overlap of the models' own intervals can settle "
                "which ranks better. Ask whether 0 is inside the interval for the difference.",
            ),
            Mistake(
                "a clear gain doubted"
                if shown["better_by_enough"]
                else "estimate taken for the truth",
                {"better_by_enough": not shown["better_by_enough"]},
                "A gain of a given size is shown when every value in the interval reaches it. The "
                "estimate does not decide that, and nor does the high end.",
            ),
        ],
        also_right=[
            {"low": f"{low:.2%}", "high": float(f"{high:.2g}")}
            | {part: "Yes" if verdict else "no" for part, verdict in shown.items()}
        ],
    )


def draw_auc_gap(rng: Random) -> tuple[int, int, int, int, int]:
    """The low end is clearly below 0, clearly above the gain that pays, or clearly between."""
    # The low end can clear two bars: 0, and the gain that pays. First draw how many it clears.
    [bars_to_clear] = rng.choices([0, 1, 2], weights=[3, 2, 4])
    while True:
        paired, enough = rng.choice([5, 10, 15, 20]), rng.choice([10, 15, 20, 25, 30])
        gap, old = rng.randrange(10, 81, 5), rng.randrange(700, 861, 10)
        low = gap - 1.96 * paired
        bars = [0, enough]
        cleared = [bar for bar in bars if low > bar]
        if len(cleared) == bars_to_clear and all(abs(low - bar) > 3 for bar in bars):
            return old + gap, old, paired + rng.choice([5, 10, 15]), paired, enough


PAIRED_VERDICT = varied(paired_verdict, 880, 850, 20, 10, 20, draw=draw_auc_gap)
