"""What an imperfect judge reports, how to correct it, and whether one judge beats another."""

from math import comb

import numpy as np

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import percent
from labkit.metrics.inputs.options import require_between, require_whole
from labkit.samples.checks import rogan_gladen
from labkit.views.judge_rates import compare_estimates, compare_rates, draw_estimates, middle_95

__all__ = [
    "compare_estimates",
    "compare_rates",
    "draw_estimates",
    "draw_reported",
    "draw_tosses",
    "explore_judge",
]

N_CHECKS = 4000
JUDGE, EXTREME = palette.SERIES[0], palette.SERIES[2]


def draw_reported(recall: float, fpr: float) -> Figure:
    """The share that a judge flags, against the share that is truly positive."""
    require_between("recall", recall, 0, 1)
    require_between("fpr", fpr, 0, 1)
    return Figure(
        f"As the true rate goes from 0 to 100%, the judge reports from {percent(fpr)} to "
        f"{percent(recall)}",
        "The share flagged against the true rate. The judge's line is straight, from its FPR on "
        "the left to its recall on the right. The line for a perfect judge is the diagonal.",
        [_reported_plot(recall, fpr)],
    )


def draw_tosses(only_a: int, only_b: int) -> Figure:
    """How a fair coin would share out the cases that just one of two models gets right."""
    require_whole("only_a", only_a, 0)
    require_whole("only_b", only_b, 0)
    tosses, fewer = only_a + only_b, min(only_a, only_b)
    if not tosses:
        raise ValueError("There is nothing to draw: the two models get the same cases right.")
    wins, edges = np.arange(tosses + 1), np.arange(tosses + 2) - 0.5
    chances = np.array([comb(tosses, count) / 2**tosses for count in range(tosses + 1)])
    uneven = np.minimum(wins, tosses - wins) <= fewer
    plot = Plot(
        [
            histogram(edges, chances * ~uneven, "closer splits", JUDGE),
            histogram(edges, chances * uneven, "at least as uneven", EXTREME),
            Points([only_a], [chances[only_a]], names=["seen"], side="above"),
        ],
        xlabel=f"tosses that A wins, of {tosses:,}",
        ylabel="probability",
        xlim=(edges[0], edges[-1]),
        ylim=(0, 1.1 * chances.max()),
        xticks={count: f"{count:,}" for count in range(0, tosses + 1, max(1, tosses // 4))},
    )
    p_value = chances[uneven].sum()
    return Figure(
        f"A fair coin gives a split as uneven as {only_a:,} to {only_b:,} with a probability "
        + (f"of {p_value:.4f}" if p_value >= 0.0001 else "below 0.0001"),
        "The probability of each number of wins for A, if the models are equally good. The two "
        "ends show the splits that are at least as uneven as the real one. Their probabilities "
        "add up to the p-value.",
        [plot],
    )


def explore_judge(
    rate: float = 0.33, recall: float = 0.55, fpr: float = 0.1, checked: int = 100
) -> Explorer:
    """What a judge reports, and how much the corrected rate varies from check to check."""
    sizes = {f"{n:,}": n for n in (25, 50, 100, 200, 400, 800, 1600)}
    controls = {
        "rate": Slider("True rate", rate, 0, 1, readout=".0%"),
        "recall": Slider("The judge's recall", recall, 0.5, 1),
        "fpr": Slider("The judge's FPR", fpr, 0, 0.5),
        "checked": Choice("Cases of each class checked", checked, sizes, slider=True),
    }
    return Explorer("correcting a judge", controls, _judged)


def _judged(rate: float, recall: float, fpr: float, checked: int) -> list[Panel]:
    share = recall * rate + fpr * (1 - rate)
    rng = np.random.default_rng(0)
    recalls, fprs = (rng.binomial(checked, each, N_CHECKS) / checked for each in (recall, fpr))
    low, high = middle_95(rogan_gladen(share, recalls, fprs))
    story = f"The true rate is {percent(rate)}, and the judge reports **{percent(share)}**. "
    if recall > fpr:
        story += (
            f"We measure its recall on {checked:,} positives, and its FPR on {checked:,} "
            "negatives. In 95% of such checks, the corrected rate is between "
            f"**{percent(low)}** and **{percent(high)}**."
        )
    else:
        low, high = 0, 1
        story += "It would report the same at any true rate, so no correction can help."
    spread = Line([low, high], [share, share], "corrected rates", EXTREME)
    return [Note(story), _reported_plot(recall, fpr, spread, Points([rate], [share]))]


def _reported_plot(recall: float, fpr: float, *marks: Line | Points) -> Plot:
    perfect = guide([0, 1], [0, 1], "a perfect judge")
    judge = Line([0, 1], [fpr, recall], "this judge", JUDGE)
    return Plot([perfect, judge, *marks], xlabel="true rate", ylabel="share flagged", square=True)
