"""Chapter 09: intervals, and whether a difference is real."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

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
            lambda k, n: around(k / n, 1.96 * math.sqrt(k * (n - k) / n**3)),
            "That is the textbook interval, which has no width when every trial succeeds. "
            "Wilson's has another centre and another margin.",
        ),
        Mistake(
            "centred on the estimate",
            lambda k, n: around(k / n, centre_and_margin(k, n)[1]),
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
            lambda k, n: around((k + 2) / (n + 4), 2 * math.sqrt(k * (n - k) / n + 1) / (n + 4)),
            "The formulas are right, but you use 2 for z. Use 1.96.",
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
            "Every interval passes your test. The two conditions must both hold.",
        ),
        Mistake(
            "count for share",
            lambda lows, highs, truth: len(lows) * my_coverage(lows, highs, truth),
            "That is how many intervals hold the truth. Coverage is their share of all the studies.",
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
    examples=[([0.7, 0.9, 0.6, 0.8],), ([7 * n % 40 for n in range(40)],), ([0.5],)],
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
            lambda values: (sorted(values)[(k := len(values) // 20)], sorted(values)[-1 - k]),
            "You drop 5% from each end, which leaves 90%. The two ends share the 5% between them.",
        ),
        Mistake(
            "top end off by one",
            lambda values: (sorted(values)[(k := len(values) // 40)], sorted(values)[-k]),
            "Your top end is one place out. Counting from the bottom starts at index 0, but "
            "counting from the top starts at -1.",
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
            "That is a fair interval, but `np.quantile` picks points between the values. Here "
            "both ends must be values from the list.",
        ),
        Mistake(
            "a slice that ends at -0",
            sliced_to(lambda n: -(n // 40)),
            "When nothing is dropped, your slice ends at -0, which is 0, so it is empty. End it "
            "at `len(values) - k`.",
        ),
        Mistake(
            "min of a slice that ends at -0",
            extremes_of_a_slice,
            "When nothing is dropped, `[0:-0]` is empty, and has no lowest value. End the slice "
            "at `len(values) - k`.",
        ),
        Mistake(
            "a negative number floored",
            sliced_to(lambda n: -n // 40),
            "You drop one too many at the top. `-n // 40` rounds away from 0, so work out the "
            "number to drop first.",
        ),
    ],
    also_right=[middle_by_slicing],
)

PAIRED_VERDICT = Problem(
    name="paired_verdict",
    title="is the new model better?",
    prompt="""
        On one test set, a new model has an AUC of 0.880 and the old one 0.850. Each AUC has a
        standard error of 0.020, and their difference has a standard error of 0.010.

        Give the ends of the 95% interval for new minus old. Do these data show that the new model
        ranks better (`True` or `False`)? Do they show that it is better by at least 0.020, the
        gain that would pay for the change?
    """,
    answer={"low": 0.0104, "high": 0.0496, "better": True, "better_by_enough": False},
    points=2,
    hints=[
        "The question is about the difference, so only one of the standard errors is needed.",
        "The interval is the difference, plus or minus 1.96 of its standard errors.",
        "The data show a claim if it is true of every value in the interval.",
    ],
    working="""
        The interval is 0.030 ± 1.96 × 0.010, from 0.0104 to 0.0496. All of it is above 0, so the
        new model ranks better. But part of it is below 0.020: the gain may be real and still too
        small to pay.
    """,
    mistakes=[
        Mistake(
            "one model's standard error",
            {"low": 0.03 - 1.96 * 0.02},
            "You used the standard error of one AUC. Luck that the models share cancels in their "
            "difference, which has a standard error of its own.",
        ),
        Mistake(
            "one standard error each way",
            {"low": 0.02},
            "One standard error each way gives only about 68%. A 95% interval reaches further.",
        ),
        Mistake(
            "judged by overlap",
            {"better": False},
            "The models' own intervals overlap, but that settles nothing. Is 0 inside the interval "
            "for the difference?",
        ),
        Mistake(
            "estimate taken for the truth",
            {"better_by_enough": True},
            "The estimate clears 0.020. Does every value in its interval?",
        ),
        Mistake(
            "old minus new",
            {"low": -0.0496},
            "That is the interval for old minus new. Subtract the other way round.",
        ),
    ],
    also_right=[{"low": "1.04%", "high": 0.05, "better": "Yes", "better_by_enough": "no"}],
)

STUDY_SIZE = Problem(
    name="study_size",
    title="plan a test set",
    prompt="""
        You expect a recall near 0.90, and want to measure it with a margin of 0.03 at 95%
        confidence. By the formula above, how many positives do you need? Round up.

        One case in 50 is positive. How many cases must you collect, to expect that many positives?
    """,
    answer={"positives": 385, "cases": 385 * 50},
    points=2,
    hints=[
        "Here r is 0.90 and m is 0.03. Both 1.96 and m are squared.",
        "Only positives count towards recall, and each comes with 49 negatives.",
    ],
    working="""
        1.96² × 0.90 × 0.10 / 0.03² is 384.16, so 385 positives. At one in 50, that takes 19,250
        cases.
    """,
    mistakes=[
        Mistake(
            "rounded down",
            {"positives": 384},
            "That falls just short of the margin. A sample size is always rounded up.",
        ),
        Mistake(
            "1.96 not squared",
            {"positives": 196},
            "You multiplied by 1.96, and not by its square.",
        ),
        Mistake(
            "margin not squared",
            {"positives": 12},
            "You divided by the margin, and not by its square.",
        ),
        Mistake(
            "cases taken for positives",
            {"cases": 385},
            "Recall is measured on the positives alone, and few of the cases will be positive.",
        ),
        Mistake(
            "cases from the unrounded number",
            {"cases": 19_208},
            "Nearly. Start from the whole number of positives, after you have rounded it up.",
        ),
        Mistake(
            "not rounded",
            {"positives": 384.16},
            "The calculation is right, but positives come whole. Round up.",
        ),
        Mistake(
            "r taken as a half",
            {"positives": 1068},
            "You used 0.5 for r, which is for when you cannot guess it. Here you can.",
        ),
        Mistake(
            "1.96 taken as 2",
            {"positives": 400},
            "You used 2 for 1.96. That is a fair shortcut, but here use the formula as it stands.",
        ),
        Mistake(
            "divided by 50",
            {"cases": 8},
            "You divided by 50. There are 50 cases for each positive, so you need more cases than "
            "positives.",
        ),
    ],
    also_right=[{"positives": 385.0, "cases": "19,250"}],
)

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
