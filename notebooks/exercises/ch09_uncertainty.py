"""Chapter 09: intervals, and whether a difference is real."""

import math
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught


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
        Turn the two formulas above into code, with `z = 1.96` exactly. There is at least one
        trial. Return the two ends of the interval, the lower first.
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
            "Your interval has z where the formulas have z². Only the z before the root is plain.",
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


def my_coverage(lows: list[float], highs: list[float], truth: float) -> float:
    """Return the share of the intervals that hold the truth."""
    held = [low <= truth <= high for low, high in zip(lows, highs, strict=True)]
    return sum(held) / len(held)


def coverage_with_arrays(lows: list[float], highs: list[float], truth: float) -> float:
    import numpy as np

    return float(np.mean((np.array(lows) <= truth) & (truth <= np.array(highs))))


def held_if(holds: Callable[[float, float, float], bool]) -> object:
    """A wrong `my_coverage`, which counts an interval when `holds(low, truth, high)`."""
    return lambda lows, highs, truth: np.mean([*map(holds, lows, [truth] * len(lows), highs)])


def draw_intervals(rng: Random, size: int) -> tuple[list[float], list[float], float]:
    lows = [rng.randint(1, 6) for _ in range(size)]
    highs = [(low + rng.randint(0, 4)) / 10 for low in lows]
    return [low / 10 for low in lows], highs, rng.randint(4, 6) / 10


MY_COVERAGE = Function(
    reference=my_coverage,
    library=taught.up_to(9),
    title="coverage",
    prompt="""
        Study `i` reported the interval from `lows[i]` to `highs[i]`. There is at least one study.
        An interval includes both of its ends. Return the share of them that hold the truth.
    """,
    examples=[
        ([0.5, 0.7, 0.9, 0.2], [0.9, 1.0, 1.0, 0.6], 0.8),
        ([0.8, 0.5, 0.1], [0.9, 0.8, 0.9], 0.8),
    ],
    draw=draw_intervals,
    hints=[
        "An interval can fail in two ways: by lying wholly above the truth, or wholly below it.",
        "Count the pairs in `zip(lows, highs)` for which `low <= truth <= high`.",
    ],
    working="The truth stays still and the intervals move. Coverage is how often they land on it.",
    mistakes=[
        Mistake(
            "ends left out",
            held_if(lambda low, truth, high: low < truth < high),
            "You leave out an interval that ends exactly on the truth. Its ends belong to it.",
        ),
        Mistake(
            "only the low end tested",
            held_if(lambda low, truth, high: low <= truth),
            "You test only the low end. An interval can also lie wholly below the truth.",
        ),
        Mistake(
            "either end for both",
            held_if(lambda low, truth, high: low <= truth or truth <= high),
            "Your coverage is always 1. Each interval is judged on its own, and holds the truth "
            "only if both of its ends allow it.",
        ),
        Mistake(
            "count for share",
            lambda lows, highs, truth: len(lows) * my_coverage(lows, highs, truth),
            "That is how many intervals hold the truth. Coverage is their share of all the studies.",
        ),
        Mistake(
            "only the high end tested",
            held_if(lambda low, truth, high: truth <= high),
            "You test only the high end. An interval can also lie wholly above the truth.",
        ),
        Mistake(
            "low end left out",
            held_if(lambda low, truth, high: low < truth <= high),
            "You leave out an interval whose low end is exactly the truth. Both ends belong to it.",
        ),
        Mistake(
            "high end left out",
            held_if(lambda low, truth, high: low <= truth < high),
            "You leave out an interval whose high end is exactly the truth. Both ends belong to it.",
        ),
        Mistake(
            "the share that fail",
            held_if(lambda low, truth, high: not low <= truth <= high),
            "That is the share of intervals that fail to hold the truth. Coverage is the rest.",
        ),
        Mistake(
            "a percentage",
            lambda lows, highs, truth: 100 * my_coverage(lows, highs, truth),
            "You return a percentage. Return the share itself, from 0 to 1.",
        ),
        Mistake(
            "all or nothing",
            lambda lows, highs, truth: max(lows) <= truth <= min(highs),
            "That says whether every interval holds the truth. Some may fail: what share do not?",
        ),
        Mistake(
            "the average interval",
            lambda lows, highs, truth: np.mean(lows) <= truth <= np.mean(highs),
            "That says whether the average interval holds the truth. Judge each study's own.",
        ),
        Mistake(
            "width for coverage",
            lambda lows, highs, truth: np.mean(highs) - np.mean(lows),
            "That is the mean width, which never looks at the truth. Count those that hold it.",
        ),
    ],
    also_right=[coverage_with_arrays],
)


def middle_95(values: list[float]) -> tuple[float, float]:
    """Return the lowest and highest values left once each end has lost a fortieth."""
    ordered, dropped = sorted(values), len(values) // 40
    return ordered[dropped], ordered[-1 - dropped]


def middle_by_slicing(values: list[float]) -> tuple[float, float]:
    import numpy as np

    dropped = len(values) // 40
    kept = np.sort(values)[dropped : len(values) - dropped]
    return kept.min(), kept.max()


def draw_resampled(rng: Random, size: int) -> tuple[list[float]]:
    return ([rng.randint(500, 900) / 1000 for _ in range(3 * size)],)


def sliced_to(end: Callable[[int], int]) -> object:
    """A wrong `middle_95`, whose slice stops at `end(len(values))`."""
    return lambda values: (
        (kept := sorted(values)[len(values) // 40 : end(len(values))])[0],
        kept[-1],
    )


def dropping(counts: Callable[[int], tuple[int, int]]) -> object:
    """A wrong `middle_95`, which drops `counts(len(values))` from the bottom and from the top."""
    return lambda values: (
        sorted(values)[counts(len(values))[0]],
        sorted(values)[-1 - counts(len(values))[1]],
    )


def by_formula(margin: Callable[[list[float]], float]) -> object:
    """A wrong `middle_95`, which reaches `margin(values)` each way from their mean."""
    return lambda values: around(float(np.mean(values)), margin(values))


def extremes_of_a_slice(values: list[float]) -> tuple[float, float]:
    kept = sorted(values)[len(values) // 40 : -(len(values) // 40)]
    return min(kept), max(kept)


MIDDLE_95 = Function(
    reference=middle_95,
    library=taught.up_to(9),
    title="from resamples to an interval",
    prompt="""
        `values` holds a metric's value in each resample, in no order. Drop the `len(values) // 40`
        lowest, and as many of the highest: from 1,000 values, 25 at each end. Return the lowest
        and the highest of those that are left. With fewer than 40 values, none is dropped.
    """,
    examples=[
        ([0.7, 0.9, 0.6, 0.8],),
        ([7 * n % 40 for n in range(40)],),
        ([0.5],),
        ([max(1, 9 * n % 70) for n in range(70)],),
    ],
    draw=draw_resampled,
    hints=[
        "Sort the values first. If `k` are dropped from the bottom, which index is the first kept?",
        "The last value is `ordered[-1]`. With `k` dropped from the top, it is `ordered[-1 - k]`.",
    ],
    working="""
        A fortieth is 2.5%, so 95% of the values are left. `np.quantile(values, [0.025, 0.975])` is
        much the same, but picks points between neighbouring values.
    """,
    mistakes=[
        Mistake(
            "not sorted",
            lambda values: (values[len(values) // 40], values[-1 - len(values) // 40]),
            "You cut the ends off the list as it came. Resamples come in no order: sort them.",
        ),
        Mistake(
            "5% from each end",
            dropping(lambda n: (n // 20, n // 20)),
            "You drop 5% from each end, which leaves 90%. The two ends share the 5% between them.",
        ),
        Mistake(
            "top end off by one",
            lambda values: (sorted(values)[(k := len(values) // 40)], sorted(values)[-k]),
            "Your top end is one place too far out: it is the last value dropped. The highest value "
            "has index -1, so count the dropped ones from there.",
        ),
        Mistake(
            "nothing dropped",
            lambda values: (min(values), max(values)),
            "That is the whole range, which keeps growing as you take more resamples. Drop the "
            "extremes first.",
        ),
        Mistake(
            "interpolated",
            lambda values: np.quantile(values, [0.025, 0.975]),
            "That is a fair interval, but its ends are quantiles, which fall between the values. "
            "Here both ends must be values from the list.",
        ),
        Mistake(
            "a slice that ends at -0",
            sliced_to(lambda n: -(n // 40)),
            "When there is nothing to drop, you look for a value that is not there. With `k` at 0, "
            "a slice `[k:-k]` is empty, and the index `len(values) - k` is past the end.",
        ),
        Mistake(
            "min of a slice that ends at -0",
            extremes_of_a_slice,
            "When there is nothing to drop, you are left with no values at all. A slice that ends "
            "at -0 is empty, but one that ends at `len(values) - k` is not.",
        ),
        Mistake(
            "a negative number floored",
            sliced_to(lambda n: -n // 40),
            "At the top, you round the number to drop up, as `-n // 40` or a cut at 97.5% does. "
            "Work out `len(values) // 40` once, and drop that many from each end.",
        ),
        Mistake(
            "repeats removed",
            lambda values: middle_95(list(set(values))),
            "You count a repeated value only once. Every resample counts, even when two agree.",
        ),
        Mistake(
            "only the lowest dropped",
            dropping(lambda n: (n // 40, 0)),
            "You keep the very highest value. Drop as many from the top as from the bottom.",
        ),
        Mistake(
            "only the highest dropped",
            dropping(lambda n: (0, n // 40)),
            "You keep the very lowest value. Drop as many from the bottom as from the top.",
        ),
        Mistake(
            "a fortieth in all",
            dropping(lambda n: (n // 80, n // 80)),
            "You share a fortieth between the two ends, which leaves 97.5%. Each loses a fortieth.",
        ),
        Mistake(
            "always 25 dropped",
            dropping(lambda n: (25, 25)),
            "You always drop 25, which is right for 1,000 values. Work it out from their number.",
        ),
        Mistake(
            "the number dropped rounded up",
            dropping(lambda n: (math.ceil(n / 40),) * 2),
            "You round the number to drop up. Round it down, so that at least 95% are left.",
        ),
        Mistake(
            "the number dropped rounded off",
            dropping(lambda n: (round(n / 40),) * 2),
            "You round the number to drop to the nearest whole one. Always round it down.",
        ),
        Mistake(
            "at least one dropped",
            dropping(lambda n: (max(1, n // 40),) * 2),
            "You drop a value from each end of even a short list. With fewer than 40, all stay.",
        ),
        Mistake(
            "one more dropped",
            dropping(lambda n: (n // 40 + 1,) * 2),
            "Both ends are one place too far in. With `k` dropped, index `k` is the first kept.",
        ),
        Mistake(
            "the last dropped for the first kept",
            dropping(lambda n: (n // 40 - 1,) * 2),
            "Both ends are one place too far out. Return values that are kept, and not the last "
            "that were dropped.",
        ),
        Mistake(
            "trimmed before sorting",
            lambda values: (
                min(kept := values[(k := len(values) // 40) : len(values) - k]),
                max(kept),
            ),
            "You drop the first and last values in the list, and those need not be the extremes. "
            "Sort before you drop any.",
        ),
        Mistake(
            "the higher end first",
            lambda values: middle_95(values)[::-1],
            "Both ends are right, but the lower one comes first.",
        ),
        Mistake(
            "all that are left",
            lambda values: sorted(values)[(k := len(values) // 40) : len(values) - k],
            "Those are all the values that are left. The interval is just their two ends.",
        ),
        Mistake(
            "the 5% and 95% quantiles",
            lambda values: np.quantile(values, [0.05, 0.95]),
            "Those quantiles hold the middle 90%. Drop a fortieth of the values from each end.",
        ),
        Mistake(
            "95% of the range",
            lambda values: around((min(values) + max(values)) / 2, 0.475 * np.ptp(values)),
            "You keep 95% of the distance between the extremes. Keep 95% of the values.",
        ),
        Mistake(
            "standard deviations",
            by_formula(lambda values: 1.96 * float(np.std(values))),
            "That is the mean ± 1.96 standard deviations, which assumes a bell shape. The "
            "bootstrap needs no formula: read both ends from the sorted values.",
        ),
        Mistake(
            "sample standard deviations",
            by_formula(lambda values: 1.96 * float(np.std(values, ddof=1))),
            "That is the mean ± 1.96 sample standard deviations, which assumes a bell shape. Read "
            "both ends from the sorted values.",
        ),
        Mistake(
            "an interval for the mean",
            by_formula(lambda values: 1.96 * float(np.std(values)) / math.sqrt(len(values))),
            "That is an interval for the resamples' mean, and more resamples would shrink it to "
            "nothing. Their spread is the uncertainty: read both ends from the sorted values.",
        ),
    ],
    also_right=[middle_by_slicing],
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
        if follow := {p: v for p, v in verdicts(made["low"]).items() if v != shown[p]}:
            yield Mistake(name, made | follow, f"{message} Then judge both claims again.")

    # With 2 for 1.96, an end is often right to two figures, and is then no mistake.
    rough = {p: v for p, v in ends(gap, 2 * paired).items() if f"{v:.2g}" != f"{right[p]:.2g}"}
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
                "Your margin comes from the standard error of one AUC. Luck that the models share "
                "cancels in their difference, so use the difference's own.",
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
                "Your margin is the two models' margins added up, as if their luck always pulled "
                "opposite ways. Use the standard error of the difference.",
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
                "That is how far luck would part two equal models. Put that margin around the "
                "difference that was measured.",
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
    [cleared] = rng.choices([0, 1, 2], weights=[3, 2, 4])
    while True:
        paired, enough = rng.choice([5, 10, 15, 20]), rng.choice([10, 15, 20, 25, 30])
        gap, old = rng.randrange(10, 81, 5), rng.randrange(700, 861, 10)
        low = gap - 1.96 * paired
        if (low > 0) + (low > enough) == cleared and min(abs(low), abs(low - enough)) > 3:
            return old + gap, old, paired + rng.choice([5, 10, 15]), paired, enough


PAIRED_VERDICT = varied(paired_verdict, 880, 850, 20, 10, 20, draw=draw_auc_gap)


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
            "The margin m is 1.96 standard errors. Turned round, that is n = 1.96² × r(1 − r) / m².",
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
                "That falls just short of the margin. Keep every digit on the way, and round a "
                "sample size up, however small the fraction.",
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
                f"That gives an interval {m:.2f} wide in all. The margin is the reach on each side.",
            ),
            *wrong_size(
                "width taken for the margin",
                exact / 4,
                "That gives twice the margin. In the formula, m is the reach on one side only.",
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
                "The calculation is right, but positives come whole. Round up.",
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

EXERCISES = [MY_WILSON, MY_COVERAGE, MIDDLE_95, PAIRED_VERDICT, STUDY_SIZE]

QUESTIONS = [
    Question(
        "Which test set pins down a model's recall most tightly?",
        Option(
            "1,000 cases, of which 30% are positive",
            "That is 300 positives, the most of the four. Recall never looks at the negatives.",
        ),
        [
            Option("100,000 cases, of which 0.1% are positive", "For all its size, 100 positives."),
            Option("10,000 cases, of which 2% are positive", "That is 200 positives."),
            Option("300 cases, of which 50% are positive", "Balanced, but only 150 positives."),
        ],
    ),
    Question(
        "Your bootstrap interval for F1 is too wide to be useful. You go from 1,000 resamples to "
        "100,000. What happens to it?",
        Option(
            "It stays about as wide as it was",
            "More resamples only steady the ends. The width comes from the cases, which are the same.",
        ),
        [
            Option("It becomes a tenth as wide", "That would take 100 times as many real cases."),
            Option(
                "It becomes a hundredth as wide",
                "Resamples hold no new information, and even new cases help only by their root.",
            ),
            Option(
                "It widens, as rarer resamples turn up",
                "The extremes spread further, but the middle 95% does not.",
            ),
        ],
    ),
    Question(
        "A paired test gives an AUC difference of 0.04, with an interval from −0.03 to 0.11 and "
        "p = 0.26. What do you report?",
        Option(
            "The test set is too small to say which is better",
            "The data fit a small loss, no difference and a large gain.",
        ),
        [
            Option(
                "The two models have been shown to rank equally well",
                "A gain of 0.10 is inside the interval. Finding no proof is not proof of none.",
            ),
            Option(
                "There is a 26% chance that the two are equally good",
                "A p-value assumes that they are equal, and asks how often such a gap would appear.",
            ),
            Option(
                "The first model is better, by 0.04",
                "It was on these cases. Equal models would differ by as much about one time in four.",
            ),
        ],
    ),
    Question(
        "You try 40 changes to a model on one test set. Two of them differ from the original with "
        "p < 0.05, and one of those is a gain. What is the sensible next step?",
        Option(
            "Test that change again on fresh cases",
            "About 2 in 40 useless changes reach p < 0.05 by luck. New cases will not repeat the luck.",
        ),
        [
            Option(
                "Adopt that change, since it passed the test",
                "The test allows for one comparison, and you made 40.",
            ),
            Option(
                "Confirm it with a bootstrap of the same cases",
                "Those cases hold the very luck that made you pick it.",
            ),
            Option(
                "Conclude that no change can help",
                "The result is what luck would give, but a real gain may be hiding in it.",
            ),
        ],
    ),
    Question(
        "A model's recall at one hospital is 0.90, with a 95% interval from 0.88 to 0.92. At a "
        "children's hospital it catches 700 of 1,000. What is the likeliest reason?",
        Option(
            "The sick children differ from the first patients",
            "An interval covers the luck of the draw from one population, and not a move to another.",
        ),
        [
            Option(
                "This is the one time in 20 that an interval fails",
                "Those miss by only a little. Both studies are far too large for a gap like this.",
            ),
            Option(
                "The disease is much rarer among the children",
                "Prevalence alone moves precision. Recall looks only at the sick.",
            ),
            Option(
                "The first interval should have been a bootstrap",
                "With so many positives, every method gives nearly the same interval.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What does the 95% in a 95% confidence interval promise?",
        "That the method holds the true value in about 95% of studies. That share is its coverage.",
    ),
    Card(
        "A model catches 10 of 10. Why use Wilson's interval?",
        "The textbook interval and the bootstrap both have no width there. Wilson's reaches down "
        "to 0.72.",
    ),
    Card(
        "How do you bootstrap a metric?",
        "Redraw the cases with replacement, many times. Measure each resample, and keep the middle "
        "95% of the values.",
    ),
    Card(
        "Two models were scored on the same cases, and their intervals overlap. What next?",
        "A paired test. Shared luck cancels in the difference, so it may still be clear.",
    ),
    Card(
        "What does it take to halve the margin of a recall?",
        "About four times as many positives. More negatives do nothing for it.",
    ),
]
