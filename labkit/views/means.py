"""One number from precision and recall: the three means, and the map of F1."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars, Line, Plot, Points, guide
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import number
from labkit.metrics import rates, sweep
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_between
from labkit.metrics.rates import Rates
from labkit.views.key import METRIC_COLORS
from labkit.views.shared_charts import beta_slider, peak, pr_square

__all__ = ["compare_means", "draw_by_threshold", "draw_map", "draw_means", "explore_penalty"]

LEVELS = (0.2, 0.4, 0.6, 0.8)
AVERAGE, F1 = palette.SERIES[3], METRIC_COLORS["F1"]


def compare_means(models: Mapping[str, Rates], *, title: str = "", digits: int = 3) -> Table:
    """The average, F1 and the penalty for each of `{name: (precision, recall)}`."""
    precision, recall = np.array([*models.values()], dtype=float).T
    columns = {
        "P": precision,
        "R": recall,
        "average": rates.arithmetic_mean(precision, recall),
        "F1": rates.fbeta(precision, recall),
        "penalty": rates.penalty(precision, recall),
    }
    return table({"": models, **columns}, title=title, digits=digits)


def draw_means(precision: float) -> Figure:
    """The three means as recall goes from 0 to 1, with precision held still."""
    require_between("precision", precision, 0, 1)
    recall = np.linspace(0, 1, 201)
    marks: list[Line | Points] = [
        Line(recall, rates.arithmetic_mean(precision, recall), "arithmetic", AVERAGE),
        Line(recall, rates.geometric_mean(precision, recall), "geometric", palette.SERIES[4]),
        Line(recall, rates.harmonic_mean(precision, recall), "harmonic (F1)", F1),
        Points([precision], [precision], names=["P = R"], side="above"),
    ]
    return Figure(
        "The three means agree only where precision equals recall",
        f"Three means of precision and recall, with precision held at {precision:.2f}. The "
        "arithmetic mean is a straight line on top, and the harmonic mean is the lowest curve.",
        [Plot(marks, xlabel=f"recall, with precision held at {precision:.2f}", ylabel="mean")],
    )


def draw_map(models: Mapping[str, Rates]) -> Figure:
    """Each of `{name: (precision, recall)}` on the contours of the average, and on those of F1."""
    require_between("Each precision and recall", [*models.values()], 0, 1)
    middle = quantiles(np.array([recall for _, recall in models.values()]), 0.5)
    points = [  # a name goes on the side away from the other points, if there is room there
        Points([r], [p], names=[name], side="left" if 0.2 < r <= middle else "right")
        for name, (p, r) in models.items()
    ]
    on_diagonal = _level_names(LEVELS, LEVELS)  # where every mean equals the rates themselves
    straight: list[Line | Points] = []
    for level in LEVELS:
        ends = [max(0, 2 * level - 1), min(1, 2 * level)]
        straight.append(Line(ends, ends[::-1], color=AVERAGE, faint=True))
    return Figure(
        "One good rate can keep the average high, but F1 needs both",
        "Two contour maps over recall and precision. Lines of equal average are straight, and run "
        "into the axes. Lines of equal F1 bend away from the axes and never touch them.",
        [
            pr_square(*straight, on_diagonal, *points, title="Lines of equal average"),
            pr_square(*_contours(), on_diagonal, *points, title="Lines of equal F1"),
        ],
    )


def draw_by_threshold(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """The average of precision and recall, and F1, at thresholds from 0 to 1."""
    thresholds = np.arange(101) / 100
    counts = sweep(y_true, y_score, pos_label=pos_label).at(thresholds)
    average = rates.arithmetic_mean(counts.precision, counts.recall)
    curves = [Line(thresholds, average, "average", AVERAGE), Line(thresholds, counts.f1, "F1", F1)]
    peaks = [peak(curve) for curve in curves]
    return Figure(
        f"The average is highest at a threshold of {peaks[0].x[0]:.2f}, "
        f"and F1 at {peaks[1].x[0]:.2f}",
        "The average of precision and recall, and F1, at each threshold, with a dot on each peak. "
        "Where nobody is flagged there is no precision, and so no average.",
        [Plot([*curves, *peaks], xlabel="threshold", ylabel="average or F1")],
    )


def explore_penalty(precision: float = 0.85, recall: float = 0.25, beta: float = 2) -> Explorer:
    """A calculator for the average, F1 and F-beta, on the map of F1."""
    controls = {
        "precision": Slider("Precision", precision),
        "recall": Slider("Recall", recall),
        "beta": beta_slider(beta),
    }
    return Explorer("the harmonic penalty", controls, _calculator)


def _calculator(precision: float, recall: float, beta: float) -> list[Panel]:
    average, f1 = rates.arithmetic_mean(precision, recall), rates.fbeta(precision, recall)
    penalty, fbeta_name = rates.penalty(precision, recall), f"F-beta ({beta:g})"
    values = {"average": average, "F1": f1, fbeta_name: rates.fbeta(precision, recall, beta)}
    colors = {"average": AVERAGE, fbeta_name: palette.SERIES[4], "penalty": palette.BASELINE}
    story = (
        f"The average is {number(average)} and F1 is **{number(f1)}**: a penalty of "
        f"**{100 * penalty:.1f} points**. {_explanation(precision, recall)}"
    )
    marks: list[Line | Points] = [
        *_contours(),
        guide([0, 1], [0, 1], "P = R: no penalty"),
        _level_names([0.95] * len(LEVELS), rates.recall_needed(LEVELS, 0.95) + 0.04),
        Line(*_contour(f1), f"F1 = {number(f1)}", F1),
        Points([recall], [precision], size=1.3),
    ]
    return [
        Note(story, "bad" if penalty > 0.1 else "plain"),
        pr_square(*marks, title="Lines of equal F1"),
        Bars({"": {**values, "penalty": penalty}}, xlabel="value", colors=METRIC_COLORS | colors),
    ]


def _explanation(precision: float, recall: float) -> str:
    weaker = "recall" if recall < precision else "precision"
    gap = round(abs(precision - recall), 9)
    if precision == recall == 0:
        return "The formula is 0/0 here. Nothing was caught, so F1 is taken to be 0."
    if min(precision, recall) == 0:
        return f"With no {weaker} at all, F1 is 0 however good the other rate is."
    if gap == 0:
        return "Precision equals recall, so every mean agrees."
    if gap >= 0.5:
        return f"The two rates are far apart. The average hides the weak {weaker}, and F1 does not."
    # F1 as a share of the average depends on the ratio of the two rates. When both rates are
    # small, even a small gap between them is a large ratio.
    share_of_average = rates.fbeta(precision, recall) / rates.arithmetic_mean(precision, recall)
    if share_of_average < 0.8:
        return f"One rate is over twice the other, so F1 is only {share_of_average:.0%} of the average."
    if gap <= 0.2 and share_of_average >= 0.95:
        return "Precision and recall are close, so the choice of mean matters little."
    return f"The two rates differ, and F1 is nearer to the weaker one, {weaker}."


def _contour(f1: float) -> tuple[ArrayLike, ArrayLike]:
    """The recalls and the precisions along the curve on which F1 has this value."""
    # Work out the half from the diagonal to the edge. The other half is its mirror image.
    high = f1 + (1 - f1) * np.linspace(0, 1, 30) ** 2  # most points at the bend
    low = rates.recall_needed(f1, high)
    return np.r_[low[::-1], high], np.r_[high[::-1], low]


@cache
def _contours() -> tuple[Line, ...]:
    return tuple(Line(*_contour(level), color=F1, faint=True) for level in LEVELS)


def _level_names(x: ArrayLike, y: ArrayLike) -> Points:
    return Points(x, y, names=[f"{level:g}" for level in LEVELS], size=0)
