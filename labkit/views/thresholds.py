"""Choosing a threshold: what the rules pick, what errors cost, and how optimistic tuning is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from labkit import samples
from labkit.display import palette
from labkit.display.charts import Bars, Line, Plot, Points, guide, thinned
from labkit.display.figure import Figure
from labkit.display.tables import Table
from labkit.display.text import decimal, number
from labkit.metrics import Counts, best_threshold, out_of_fold_threshold, sweep
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_whole
from labkit.views.key import METRIC_COLORS
from labkit.views.score_axis import CountsAlongAxis, ScoreAxis, amount, safe_roundings
from labkit.views.shared_charts import RocPoints, at_points, compare, roc_plot
from labkit.views.threshold_explorer import explore_threshold

__all__ = [
    "draw_cost",
    "draw_f1",
    "draw_optimism",
    "draw_rules",
    "explore_threshold",
    "compare_choices",
]

NEW_CASES = 2_000


def compare_choices(
    y_true: ArrayLike,
    y_score: ArrayLike,
    choices: Mapping[str, float],
    *,
    pos_label: Label = None,
) -> Table:
    """What each of `{name: threshold}` does to these cases."""
    steps = sweep(y_true, y_score, pos_label=pos_label)
    outcomes = {name: steps.at(threshold) for name, threshold in choices.items()}
    metrics = compare(outcomes, "fn", "fp", "precision", "recall")
    rows = [
        [name, number(float(threshold)), *cells]
        for (name, *cells), threshold in zip(metrics.rows, choices.values(), strict=True)
    ]
    return Table(["", "threshold", *metrics.header[1:]], rows)


def draw_f1(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """F1 at every threshold, with its peak and the usual 0.5 marked."""
    steps = sweep(y_true, y_score, pos_label=pos_label)
    best, f1_at_half = steps.best("f1"), steps.at(0.5).f1
    axis = ScoreAxis.fitting(steps)
    # Draw flat steps: F1 keeps its value from one threshold down to the next.
    places = axis.place(steps.thresholds).repeat(2)[1:]
    f1 = steps.counts.f1.repeat(2)[:-1]
    marks: list[Line | Points] = [
        Line(*thinned(places, f1), color=METRIC_COLORS["F1"]),
        Points([axis.place(best.threshold)], [best.value], names=["the best"], side="above"),
        Points([axis.place(0.5)], [f1_at_half], names=["at 0.5"], side="below"),
    ]
    written = next(safe_roundings(steps, best.threshold, 3), best.threshold)
    return Figure(
        f"F1 is {number(f1_at_half)} at 0.5, and {number(best.value)} at {written}",
        "F1 against the threshold. The line jumps each time the threshold passes a score.",
        [Plot(marks, xlabel=axis.label("threshold"), ylabel="F1", xticks=axis.ticks())],
    )


def draw_rules(points: RocPoints) -> Figure:
    """Which of `{name: (FPR, TPR)}` is nearest to the corner, and which has the largest J."""
    counts, names = at_points(points), np.array(list(points))
    radius, j = counts.distance.min(), counts.youden.max()
    nearest = " and ".join(names[np.isclose(counts.distance, radius)])
    highest = " and ".join(names[np.isclose(counts.youden, j)])
    angles, ends = np.linspace(0, np.pi / 2, 60), np.array([max(0, -j), min(1, 1 - j)])
    arc = radius * np.cos(angles), 1 - radius * np.sin(angles)
    marks: list[Line | Points] = [
        Line(*arc, f"distance {number(radius, 4)}", palette.SERIES[0]),
        guide(ends, ends + j, f"J = {number(j, 2)}", palette.SERIES[1]),
        Points(counts.fpr, counts.recall, names=list(points)),
    ]
    plot = roc_plot(*marks)
    if max(counts.distance) < 0.45 and j > 0.5:  # everything is in the top left quarter
        plot = replace(plot, marks=marks, xlim=(0, 0.5), ylim=(0.5, 1))
    return Figure(
        f"Distance picks {nearest}; J picks {highest}",
        "Points on the ROC square. Equal distances lie on an arc around the corner, and equal "
        "values of J on a line parallel to the diagonal.",
        [plot],
    )


def draw_cost(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
) -> Figure:
    """The scores of each class, cut at the cheapest threshold, beside the cost of every other."""
    steps = sweep(y_true, y_score, pos_label=pos_label)
    best = steps.best("cost", cost_fp=cost_fp, cost_fn=cost_fn)
    along_axis = CountsAlongAxis.from_sweep(steps, ScoreAxis.fitting(steps), [best.threshold])
    choice = (
        f"a threshold near {decimal(best.threshold, 3)}"
        if best.counts.flagged
        else "flagging nobody"
    )
    return Figure(
        f"If a false alarm costs {amount(cost_fp)} and a miss {amount(cost_fn)}, {choice} is cheapest",
        "First, the scores of each class, cut into the four outcomes. Second, the cost at each "
        "threshold: false alarms make most of it on the left, and misses on the right.",
        along_axis.plots(best.threshold, best.counts, best, cost_fp, cost_fn),
    )


def draw_optimism(sizes: Sequence[int], *, repeats: int = 100, seed: int = 0) -> Figure:
    """Tune for F1 on simulated studies of each size, and set two estimates beside the truth."""
    require_whole("repeats", repeats, 1)
    seeds = np.random.default_rng(seed).integers(2**32, size=(len(sizes), repeats, 2)).tolist()
    colors = {
        "in sample": palette.SERIES[2],
        "out of fold": palette.SERIES[0],
        "on new cases": palette.BASELINE,
    }
    groups = {}
    for size, pairs in zip(sizes, seeds, strict=True):
        means = np.mean([_one_study(size, *pair) for pair in pairs], axis=0)
        groups[f"{size:,} cases"] = dict(zip(colors, means, strict=True))
    name, first = next(iter(groups.items()))
    return Figure(
        f"Tuning on {name} promises F1 {number(first['in sample'], 2)}, "
        f"and delivers {number(first['on new cases'], 2)}",
        f"Mean F1 over {repeats:,} simulated studies of each size, with 10% positives: on the "
        f"cases used for tuning, out of fold, and on {NEW_CASES:,} new cases.",
        [Bars(groups, xlabel="mean F1", xlim=(0, 0.8), colors=colors)],
    )


def _one_study(size: int, seed: int, new_seed: int) -> tuple[float, float, float]:
    """F1 at the tuned threshold: on the study's own cases, out of fold, and on new cases."""
    study = samples.simulate(size, seed=seed)
    labels, scores = samples.simulate(NEW_CASES, seed=new_seed)
    best = best_threshold(*study)
    delivered = Counts.from_labels(labels, scores >= best.threshold)
    return best.value, out_of_fold_threshold(*study).value, delivered.f1
