"""Who does a model fail? Its rates by slice, its surest mistakes, drift and late labels."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.figure import Figure
from labkit.display.tables import Table, table
from labkit.metrics import Counts, Interval, roc_auc_score
from labkit.metrics.inputs.arrays import as_scores
from labkit.metrics.inputs.options import require_choice, require_whole
from labkit.metrics.intervals import rate_interval
from labkit.samples import Dataset
from labkit.views.key import METRIC_NAMES
from labkit.views.shared_charts import why_undefined

__all__ = [
    "compare_gaps",
    "compare_mistakes",
    "compare_periods",
    "compare_rates",
    "draw_late_labels",
    "draw_luck",
    "draw_mixes",
    "draw_slices",
]

SHARES = {"recall": ("tp", "positives"), "fpr": ("fp", "negatives"), "precision": ("tp", "flagged")}
SHUFFLES = 1000


def compare_rates(slices: Mapping[str, Counts], rate: str) -> Table:
    """The "recall", "fpr" or "precision" of each of `{name: Counts}`, worst first."""
    require_choice("rate", rate, tuple(SHARES))
    found = {name: _interval(counts, rate) for name, counts in slices.items()}

    def worst_first(name: str) -> float:
        value = found[name].estimate
        if np.isnan(value):
            return np.inf
        return -value if rate == "fpr" else value  # a high FPR is bad

    names = sorted(found, key=worst_first)
    return table(
        {
            "": [name.replace("_", " ") for name in names],
            "count": ["{}/{}".format(*_part_and_whole(slices[name], rate)) for name in names],
            _name(rate): [found[name].estimate for name in names],
            "low": [found[name].low for name in names],
            "high": [found[name].high for name in names],
        },
        digits=2,
    )


def compare_gaps(first: Counts, second: Counts, *, title: str = "") -> Table:
    """First minus second, for two slices that share no case. The 95% intervals are Newcombe's."""
    columns: dict[str, list[Any]] = {"": [], "gap": [], "low": [], "high": []}
    for rate in ("recall", "fpr"):
        a, b = _interval(first, rate), _interval(second, rate)
        gap = a.estimate - b.estimate
        down = np.hypot(a.estimate - a.low, b.high - b.estimate)
        up = np.hypot(a.high - a.estimate, b.estimate - b.low)
        columns[""].append(_name(rate))
        columns["gap"].append(gap)
        columns["low"].append(gap - down)
        columns["high"].append(gap + up)
    return table(columns, title=title)


def compare_mistakes(data: Dataset, threshold: float, kind: str, n: int = 8) -> Table:
    """The `n` "misses" or "false alarms" that the model was surest of, with their features."""
    require_choice("kind", kind, ("misses", "false alarms"))
    require_whole("n", n, 1)
    if data.scores.ndim != 1:
        raise ValueError(f"{data.name} has more than two classes, so it has no {kind}.")
    flagged = data.scores >= threshold
    if kind == "misses":
        wrong = np.flatnonzero((data.labels == 1) & ~flagged)
        surest_first = np.argsort(data.scores[wrong], kind="stable")
    else:
        wrong = np.flatnonzero((data.labels == 0) & flagged)
        surest_first = np.argsort(-data.scores[wrong], kind="stable")
    rows = wrong[surest_first][:n]
    columns: dict[str, Any] = {"row": [*map(str, rows)], "score": data.scores[rows]}
    facts = {}  # the features that are only ever 0 or 1 share one column of notes
    for name, values in zip(data.feature_names, data.features.T, strict=True):
        if ((values == 0) | (values == 1)).all():
            facts[name.replace("_", " ")] = values
        else:
            columns[name] = [f"{value:g}" for value in values[rows]]
    if facts:
        columns["notes"] = [", ".join(f for f in facts if facts[f][row]) or "none" for row in rows]
    return table(columns, title=f"The surest {len(rows)} of {len(wrong):,} {kind}")


def compare_periods(periods: Mapping[str, tuple[ArrayLike, ArrayLike]], threshold: float) -> Table:
    """One column for each of `{name: (labels, scores)}`. The first two rows need no labels."""
    columns: dict[str, Any] = {"": ["share flagged", "mean score", "recall", "precision", "AUC"]}
    for name, (labels, given) in periods.items():
        scores = as_scores(given)
        counts = Counts.from_labels(labels, scores >= threshold)
        unlabelled = [counts.flagged / counts.total, scores.mean()]
        columns[name] = [
            *unlabelled,
            counts.recall,
            counts.precision,
            roc_auc_score(labels, scores),
        ]
    return table(columns)


def draw_slices(slices: Mapping[str, Counts], overall: Counts) -> Figure:
    """The recall and FPR of each of `{name: Counts}`, with Wilson's 95% intervals."""
    if not slices:
        raise ValueError("Give at least one slice, as {name: Counts}.")
    places = dict(zip(range(len(slices), 0, -1), slices, strict=True))
    plots, ranges = [], []
    for rate in ("recall", "fpr"):
        for name, counts in slices.items():
            if reason := why_undefined(counts, rate):
                raise ValueError(f"Leave out the slice {name!r}. {reason}")
        found = [_interval(counts, rate) for counts in slices.values()]
        values, whole = [each.estimate for each in found], getattr(overall, rate)
        marks: list[Line | Points] = [
            guide([whole, whole], [0.5, len(slices) + 0.5], "everybody"),
            *(Line([i.low, i.high], [y, y]) for y, i in zip(places, found, strict=True)),
            Points(values, [*places], color=palette.SERIES[0]),
        ]
        low, high = min(whole, *(i.low for i in found)), max(whole, *(i.high for i in found))
        plots.append(
            Plot(
                marks,
                xlabel=_name(rate),
                ylabel="slice",
                xlim=(np.floor(10 * low) / 10, np.ceil(10 * high) / 10),
                ylim=(0.5, len(slices) + 0.5),
                yticks={float(place): name for place, name in places.items()},
            )
        )
        ranges.append(f"from {min(values):.3f} to {max(values):.3f}")
    return Figure(
        f"Recall runs {ranges[0]}, and FPR {ranges[1]}",
        "Recall and FPR, on scales of their own. Each slice has a dot, and a line for its 95% "
        "interval. An upright line marks the rate for everybody.",
        plots,
    )


def draw_luck(counts: Counts, n_slices: int, seed: int = 0) -> Figure:
    """Split the positives evenly into random slices, many times, and keep the worst recall."""
    require_whole("n_slices", n_slices, 1)
    if n_slices > counts.positives:
        raise ValueError(f"{counts.positives:,} positives cannot fill {n_slices:,} slices.")
    sizes = np.bincount(np.arange(counts.positives) % n_slices)
    missed = np.random.default_rng(seed).multivariate_hypergeometric(sizes, counts.fn, SHUFFLES)
    worst = ((sizes - missed) / sizes).min(axis=1)
    heights, edges = np.histogram(worst, bins=np.arange(11) / 10)
    top = float(heights.max())
    marks = [
        histogram(edges, heights, "the worst slice", palette.SERIES[0]),
        guide([counts.recall] * 2, [0, top], "everybody", palette.INK),
    ]
    return Figure(
        f"Recall is {counts.recall:.3f}, and the worst of {n_slices} random slices averages "
        f"{worst.mean():.2f}",
        f"A histogram of the worst slice's recall, over {SHUFFLES:,} random splits. An upright line "
        "marks the recall for everybody.",
        [Plot(marks, xlabel="recall", ylabel="random splits", ylim=(0, top))],
    )


def draw_mixes(hospitals: Mapping[str, Mapping[str, tuple[int, int]]]) -> Figure:
    """Each hospital's total recall at every mix of two kinds of case, and at its own mix.

    Give `{hospital: {kind of case: (caught, sick)}}`, with the same two kinds for each hospital.
    """
    if not hospitals:
        raise ValueError("Give at least one hospital.")
    kinds = list(next(iter(hospitals.values())))
    marks: list[Line | Points] = []
    totals, lowest = [], 1.0
    for (name, cases), color in zip(hospitals.items(), cycle(palette.SERIES)):
        if len(cases) != 2 or set(cases) != set(kinds):
            raise ValueError(f"Each hospital needs the same two kinds of case. See {name!r}.")
        if not all(0 <= caught <= sick and sick > 0 for caught, sick in cases.values()):
            raise ValueError(f"Give {name!r} as (caught, sick), with some sick of each kind.")
        first_caught, first_sick = cases[kinds[0]]
        second_caught, second_sick = cases[kinds[1]]
        recalls = [second_caught / second_sick, first_caught / first_sick]
        own_mix = first_sick / (first_sick + second_sick)
        total = (first_caught + second_caught) / (first_sick + second_sick)
        marks.append(Line([0, 1], recalls, name, color))
        marks.append(Points([own_mix], [total], color=color, names=[f"{total:.2f}"], side="below"))
        totals.append(f"{name} has {total:.2f} with {own_mix:.0%} {kinds[0]} cases")
        lowest = min(lowest, *recalls)
    plot = Plot(
        marks,
        xlabel=f"share of cases that are {kinds[0]}",
        ylabel="total recall",
        ylim=(min(np.floor(10 * lowest) / 10, 0.9), 1),
    )
    return Figure(
        f"Total recall depends on the mix: {', and '.join(totals)}",
        "Each hospital has a line, which shows the total recall that it would have at every mix "
        "of cases. A dot on the line marks the mix that it really has.",
        [plot],
    )


def draw_late_labels(caught: int, misses_found: Sequence[int]) -> Figure:
    """The recall that is measured as misses come to light.

    `misses_found` is the number known so far: at the start, after one month, and so on.
    """
    require_whole("caught", caught, 1)
    if len(misses_found) < 2 or min(misses_found) < 0 or (np.diff(misses_found) < 0).any():
        raise ValueError("misses_found needs two or more running totals, which never fall.")
    recalls = caught / (caught + np.array(misses_found))
    months = np.arange(len(recalls))
    marks: list[Line | Points] = [
        guide(months[[0, -1]], [recalls[-1]] * 2, "with all the labels"),
        Line(months, recalls, "with the labels so far"),
        Points(months, recalls, color=palette.SERIES[0], size=0.7),
    ]
    plot = Plot(
        marks,
        xlabel="months after the test",
        ylabel="measured recall",
        xlim=(0, months[-1]),
        ylim=(max(recalls[-1] - 0.1, 0), 1),
    )
    return Figure(
        f"Recall seems to be {recalls[0]:.3f} at first, and is {recalls[-1]:.3f} in the end",
        "The recall of one set of predictions, measured again each month as more misses are "
        "found. A flat line marks the final value.",
        [plot],
    )


def _part_and_whole(counts: Counts, rate: str) -> tuple[int, int]:
    part, whole = SHARES[rate]
    return getattr(counts, part), getattr(counts, whole)


def _interval(counts: Counts, rate: str) -> Interval:
    return rate_interval(*_part_and_whole(counts, rate))


def _name(rate: str) -> str:
    return METRIC_NAMES.get(rate, rate)
