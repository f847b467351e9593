"""What an imperfect judge reports, how to correct it, and whether one judge beats another."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table
from labkit.display.text import percent
from labkit.metrics import Counts, Interval, bootstrap_values
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.arrays import as_labels
from labkit.metrics.inputs.classes import Label, is_positive
from labkit.metrics.inputs.options import require_between, require_whole
from labkit.views.uncertainty import compare_intervals

__all__ = ["compare_rates", "draw_reported", "draw_tosses", "explore_judge"]

RESAMPLES = 1000
JUDGE, EXTREME = palette.SERIES[0], palette.SERIES[2]


def compare_rates(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    new_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    new_groups: ArrayLike | None = None,
    pos_label: Label = None,
) -> Table:
    """The share of `new_pred` that is flagged, and Rogan and Gladen's correction of it.

    The judge was checked on other cases, where it said `y_pred`. The 95% intervals
    come from resampling both sets of cases, by their groups if those are given.
    """
    given = {"y_true": y_true, "y_pred": y_pred, "new_pred": new_pred}
    y_true, y_pred, new = (
        is_positive(as_labels(own, name), pos_label) for name, own in given.items()
    )
    check = Counts.from_labels(y_true, y_pred)
    if not (check.positives and check.negatives):
        raise ValueError("The check needs both classes in y_true, to measure recall and FPR.")
    if check.recall <= check.fpr:
        raise ValueError(
            f"The judge's recall, {check.recall:.3f}, is not above its FPR, {check.fpr:.3f}. It "
            "does no better than guessing, so its rate cannot be corrected."
        )

    def resampled(
        truth: ArrayLike, flags: ArrayLike, rate: str, by: ArrayLike | None, seed: int
    ) -> NDArray[np.float64]:
        # With no groups, the bootstrap keeps the size of each class fixed, so the share flagged
        # could never vary. Making each case a group of its own lets it vary.
        by = np.arange(np.size(flags)) if by is None else by
        return bootstrap_values(
            truth, flags, rate, RESAMPLES, seed, threshold=1, groups=by, progress=False
        )

    # One seed gives recall and FPR the same resamples.
    recalls, fprs = (resampled(y_true, y_pred, rate, groups, 0) for rate in ("recall", "fpr"))
    share = float(new.mean())
    # With the flags given as the truth, the "prevalence" is the share that is flagged.
    shares = resampled(new, new, "prevalence", new_groups, 1)
    estimate = float(_corrected(share, check.recall, check.fpr))
    rates = {
        "flagged": Interval(share, *_middle_95(shares)),
        "corrected": Interval(estimate, *_middle_95(_corrected(shares, recalls, fprs))),
    }
    return compare_intervals(rates, title="Share of the new cases")


def draw_reported(recall: float, fpr: float) -> Figure:
    """The share that a judge flags, against the share that is truly positive."""
    require_between("recall", recall, 0, 1)
    require_between("fpr", fpr, 0, 1)
    return Figure(
        f"As the true rate goes from 0 to 100%, the judge reports from {percent(fpr)} to "
        f"{percent(recall)}",
        "The share flagged against the true rate. The judge's line is straight, from its FPR on "
        "the left to its recall on the right. A perfect judge's is the diagonal.",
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
        ylabel="chance",
        xlim=(edges[0], edges[-1]),
        ylim=(0, 1.1 * chances.max()),
        xticks={count: f"{count:,}" for count in range(0, tosses + 1, max(1, tosses // 4))},
    )
    p_value = chances[uneven].sum()
    return Figure(
        f"A fair coin gives a split as uneven as {only_a:,} to {only_b:,} with a chance "
        + (f"of {p_value:.4f}" if p_value >= 0.0001 else "below 0.0001"),
        "The chance of each number of wins for A, if the models are equally good. The splits that "
        "are at least as uneven as the one seen lie at both ends, and add up to the p-value.",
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
    recalls, fprs = (rng.binomial(checked, each, 4 * RESAMPLES) / checked for each in (recall, fpr))
    low, high = _middle_95(_corrected(share, recalls, fprs))
    story = f"The true rate is {percent(rate)}, and the judge reports **{percent(share)}**. "
    if recall > fpr:
        story += (
            f"Its recall and FPR must be measured, on {checked:,} cases each. In 95% of such "
            f"checks, the corrected rate is between **{percent(low)}** and **{percent(high)}**."
        )
    else:
        low, high = 0, 1
        story += "It reports that whatever the truth, so no correction can help."
    spread = Line([low, high], [share, share], "corrected rates", EXTREME)
    return [Note(story), _reported_plot(recall, fpr, spread, Points([rate], [share]))]


def _reported_plot(recall: float, fpr: float, *marks: Line | Points) -> Plot:
    perfect = guide([0, 1], [0, 1], "a perfect judge")
    judge = Line([0, 1], [fpr, recall], "this judge", JUDGE)
    return Plot([perfect, judge, *marks], xlabel="true rate", ylabel="share flagged", square=True)


def _corrected(share: ArrayLike, recall: ArrayLike, fpr: ArrayLike) -> NDArray[np.float64]:
    """The true rate that would give this share of flags, kept between 0 and 1.

    It is NaN where the judge does no better than guessing.
    """
    gap = np.subtract(recall, fpr)
    return np.clip(np.subtract(share, fpr) / np.where(gap > 0, gap, np.nan), 0, 1)


def _middle_95(rates: NDArray[np.float64]) -> tuple[float, float]:
    """The ends of the middle 95%. A NaN counts as 0 for the low end, and as 1 for the high end."""
    [low] = quantiles(np.nan_to_num(rates, nan=0), [0.025]).tolist()
    [high] = quantiles(np.nan_to_num(rates, nan=1), [0.975]).tolist()
    return low, high
