"""Exercise 9.1: Wilson's interval."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_wilson(successes: int, trials: int) -> tuple[float, float]:
    """Return (low, high): Wilson's 95% interval for the rate, with z = 1.96."""
    z = 1.96
    centre = (successes + z**2 / 2) / (trials + z**2)
    spread = successes * (trials - successes) / trials + z**2 / 4
    margin = z * spread**0.5 / (trials + z**2)
    return centre - margin, centre + margin


def wilson_from_the_rate(successes: int, trials: int) -> tuple[float, float]:
    import math

    rate, pull = successes / trials, 1.96**2 / trials
    reach = 1.96 * math.sqrt((rate * (1 - rate) + pull / 4) / trials)
    return (rate + pull / 2 - reach) / (1 + pull), (rate + pull / 2 + reach) / (1 + pull)


def centre_and_margin(successes: int, trials: int) -> tuple[float, float]:
    low, high = my_wilson(successes, trials)
    return (low + high) / 2, (high - low) / 2


def around(centre: float, margin: float) -> tuple[float, float]:
    return centre - margin, centre + margin


def wilson_at(k: float, n: int, z: float, square: float | None = None) -> tuple[float, float]:
    """Wilson's interval for another z, or with something else in place of its square."""
    square = z**2 if square is None else square
    root = math.sqrt(k * (n - k) / n + square / 4)
    return around((k + square / 2) / (n + square), z * root / (n + square))


def with_margin(margin: Callable[[int, int, float], float]) -> object:
    """A wrong `my_wilson`, with the right centre and the margin `margin(k, n, z)`."""
    return lambda k, n: around((k + 1.96**2 / 2) / (n + 1.96**2), margin(k, n, 1.96))


def with_centre(centre: Callable[[int, int, float], float]) -> object:
    """A wrong `my_wilson`, with the right margin and the centre `centre(k, n, z)`."""
    return lambda k, n: around(centre(k, n, 1.96), centre_and_margin(k, n)[1])


def textbook(k: float, n: float) -> tuple[float, float]:
    return around(k / n, 1.96 * math.sqrt(k * (n - k) / n**3))


def draw_trials(rng: Random, size: int) -> tuple[int, int]:
    return rng.randint(0, 3 * size), 3 * size


def thyroid_recall() -> tuple[int, int]:
    tp, _, fn, _ = draws.thyroid_counts()
    return tp, tp + fn


MY_WILSON = Function(
    reference=my_wilson,
    library=taught.up_to(9, but="wilson_interval"),
    title="Wilson's interval",
    prompt="""
        Turn Wilson's centre and margin into code, with `z = 1.96` exactly. There is at least one
        trial. Return the two ends of the interval, the lower first. A square root is `x ** 0.5`.
    """,
    examples=[(3, 4), (10, 10), (0, 5), (1, 1)],
    draw=draw_trials,
    real=thyroid_recall,
    hints=[
        "Work out `centre` and `margin` on lines of their own. Both are divided by `trials + z**2`.",
        "Under the root goes `successes * (trials - successes) / trials + z**2 / 4`.",
    ],
    working="""
        The centre is pulled towards a half, and the last term under the root keeps the margin
        above 0 even when every trial succeeds.
    """,
    mistakes=[
        Mistake(
            "the textbook interval",
            textbook,
            "That is the textbook interval, which has no width when every trial succeeds. "
            "Wilson's has another centre and another margin.",
        ),
        Mistake(
            "centred on the estimate",
            with_centre(lambda k, n, z: k / n),
            "Your margin is right, but you put it around the measured rate, so the interval can "
            "pass 1. Wilson's centre lies nearer to a half.",
        ),
        Mistake(
            "centre and margin returned",
            centre_and_margin,
            "Those are the centre and the margin. Return the two ends.",
        ),
        Mistake(
            "z missing from the margin",
            lambda k, n: around(centre_and_margin(k, n)[0], centre_and_margin(k, n)[1] / 1.96),
            "Your interval is about half as wide as it should be. The root is multiplied by z.",
        ),
        Mistake(
            "z taken as 2",
            lambda k, n: wilson_at(k, n, 2),
            "The formulas are right, but you use 2 for z. Use 1.96.",
        ),
        Mistake(
            "z to more digits",
            lambda k, n: wilson_at(k, n, 1.959964),
            "Your z has more digits than ours. That is no fault elsewhere, but here use 1.96.",
        ),
        Mistake(
            "z for one tail",
            lambda k, n: wilson_at(k, n, 1.645),
            "That is a 90% interval, with 5% left out at each end. For 95%, z is 1.96.",
        ),
        Mistake(
            "the confidence for z",
            lambda k, n: wilson_at(k, n, 0.95),
            "Your z is 0.95, the confidence. It should be the number of standard errors, 1.96.",
        ),
        Mistake(
            "z not squared",
            lambda k, n: wilson_at(k, n, 1.96, square=1.96),
            "Your interval has z where the formulas have z². Only the z before the root is not "
            "squared.",
        ),
        Mistake(
            "the rate for the count",
            lambda k, n: wilson_at(k / n, n, 1.96),
            "You put the rate in place of k. In these formulas k is the number of successes.",
        ),
        Mistake(
            "trials taken for failures",
            lambda k, n: wilson_at(k, k + n, 1.96),
            "Your n is the successes plus the trials. The trials already include the successes.",
        ),
        Mistake(
            "the higher end first",
            lambda k, n: my_wilson(k, n)[::-1],
            "Both ends are right, but the lower one comes first.",
        ),
        Mistake(
            "the textbook interval, clipped",
            lambda k, n: np.clip(textbook(k, n), 0, 1),
            "That is the textbook interval, cut off at 0 and 1. It still has no width when every "
            "trial succeeds. Wilson's has another centre and another margin.",
        ),
        Mistake(
            "two of each added",
            lambda k, n: textbook(k + 2, n + 4),
            "That is the textbook interval with two successes and two failures added. It only "
            "approximates Wilson's: use the two formulas as they stand.",
        ),
        Mistake(
            "the centre's standard error",
            lambda k, n: textbook(k + 1.96**2 / 2, n + 1.96**2),
            "Your centre is right, but your margin is the textbook's, worked out at that centre. "
            "Wilson's margin has a formula of its own.",
        ),
        Mistake(
            "the textbook margin",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) / n**3)),
            "Your centre is right, but your margin is the textbook's, which is 0 when every trial "
            "succeeds. Wilson's margin has a formula of its own.",
        ),
        Mistake(
            "the root's last term left out",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) / n) / (n + z**2)),
            "Your margin is 0 when every trial succeeds. The z²/4 under the root prevents that.",
        ),
        Mistake(
            "no root",
            with_margin(lambda k, n, z: z * (k * (n - k) / n + z**2 / 4) / (n + z**2)),
            "Your margin lacks its square root, so it hardly shrinks as the trials grow.",
        ),
        Mistake(
            "the denominator under the root",
            with_margin(lambda k, n, z: z * math.sqrt((k * (n - k) / n + z**2 / 4) / (n + z**2))),
            "Your root takes in the n + z² as well. Take the root first, and then divide.",
        ),
        Mistake(
            "margin not divided",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) / n + z**2 / 4)),
            "Your margin is in cases, and not a rate. Like the centre, it is divided by n + z².",
        ),
        Mistake(
            "margin divided by n",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) / n + z**2 / 4) / n),
            "Your margin is divided by n alone. It has the same denominator as the centre.",
        ),
        Mistake(
            "no n under the root",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) + z**2 / 4) / (n + z**2)),
            "Your margin is too wide. Under the root, k(n − k) is divided by n.",
        ),
        Mistake(
            "rates under the root",
            with_margin(lambda k, n, z: z * math.sqrt(k * (n - k) / n**2 + z**2 / 4) / (n + z**2)),
            "Under your root is r(1 − r), which is n times too small. It should be k(n − k) / n.",
        ),
        Mistake(
            "the margin halved",
            lambda k, n: around(centre_and_margin(k, n)[0], centre_and_margin(k, n)[1] / 2),
            "Your interval is half as wide as it should be. The whole margin goes on each side.",
        ),
        Mistake(
            "centre from z² taken as 4",
            with_centre(lambda k, n, z: (k + 2) / (n + 4)),
            "Your margin is right, but adding two successes and two failures gives the centre "
            "only roughly. Use z² itself, and not 4.",
        ),
        Mistake(
            "only successes added",
            with_centre(lambda k, n, z: (k + z**2) / (n + z**2)),
            "Your centre is too high. Of the z² trials that are added, only half are successes.",
        ),
        Mistake(
            "only failures added",
            with_centre(lambda k, n, z: k / (n + z**2)),
            "Your centre is too low. Of the z² trials that are added, half are successes.",
        ),
    ],
    also_right=[wilson_from_the_rate],
)
