"""Charts, tables, controls and sentences that several topics share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import (
    Bars,
    DotGroup,
    Dots,
    Grid,
    Line,
    Plot,
    Points,
    Tile,
    guide,
    thinned,
)
from labkit.display.controls import Choice
from labkit.display.tables import Table, table
from labkit.display.text import number
from labkit.metrics import Counts
from labkit.metrics.inputs.options import require_between
from labkit.views.key import METRIC_COLORS, METRIC_NAMES, OUTCOME_COLORS

CLASSES = ("negative", "positive")
BETAS = (0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 10)

RocPoints = Mapping[str, tuple[float, float]]  # {name: (FPR, TPR)}


def matrix_grid(
    counts: Counts, classes: Sequence[str] = CLASSES, *, rates: bool = False, title: str = ""
) -> Grid:
    """The binary confusion matrix, in counts or as shares of each row."""
    shares = {"TN": counts.specificity, "FP": counts.fpr, "FN": 1 - counts.recall}
    shares["TP"] = counts.recall
    names = {"TN": "specificity", "FP": "FPR", "FN": "miss rate", "TP": "recall"}

    def cell(outcome: str) -> Tile:
        color = OUTCOME_COLORS[outcome]
        if rates:
            return Tile(number(shares[outcome], 3), names[outcome], color)
        return Tile(number(getattr(counts, outcome.lower()), 1), outcome, color)

    cells = [[cell("TN"), cell("FP")], [cell("FN"), cell("TP")]]
    return Grid(cells, rows=classes, columns=classes, title=title)


def metric_bars(counts: Counts, *metrics: str, title: str = "") -> Bars:
    values = {METRIC_NAMES.get(metric, metric): getattr(counts, metric) for metric in metrics}
    low = -1 if {"mcc", "kappa", "youden"} & set(metrics) else 0
    return Bars({"": values}, xlabel="value", xlim=(low, 1), title=title, colors=METRIC_COLORS)


def roc_line(counts: Counts, label: str = "", color: str = palette.SERIES[0]) -> Line:
    """The ROC curve of a sweep's counts, thinned once so that redrawing it is cheap."""
    return Line(*thinned(counts.fpr, counts.recall), label, color)


def roc_plot(*marks: Line | Points, title: str = "") -> Plot:
    return Plot(
        [guide([0, 1], [0, 1], "guessing"), *marks],
        xlabel="false positive rate (FPR)",
        ylabel="true positive rate (TPR)",
        title=title,
        square=True,
    )


def pr_line(counts: Counts, label: str = "", color: str = palette.SERIES[0]) -> Line:
    """The precision-recall curve as steps, whose area is the average precision."""
    # Each threshold gives one flat step: from the recall before it to its own, at its own precision.
    recall = np.repeat(counts.recall, 2)[1:-1]
    precision = np.repeat(counts.precision[1:], 2)
    return Line(*thinned(recall, precision), label, color)


def pr_square(*marks: Line | Points, title: str = "") -> Plot:
    return Plot(marks, xlabel="recall", ylabel="precision", title=title, square=True)


def pr_plot(prevalence: float, *marks: Line | Points, title: str = "") -> Plot:
    guessing = guide([0, 1], [prevalence, prevalence], "guessing")
    return pr_square(guessing, *marks, title=title)


def why_undefined(counts: Counts, *metrics: str) -> str:
    """A sentence for each of these metrics that is 0/0 here."""
    sentences = []
    for metric in metrics:
        if reason := counts.why_undefined(metric):
            name = METRIC_NAMES.get(metric, metric)
            state = "0 by convention" if metric == "mcc" else "undefined"
            sentences.append(f"{name[0].upper()}{name[1:]} is {state}: {reason}.")
    return " ".join(sentences)


def beta_slider(beta: float) -> Choice:
    """A slider with 1 in the middle, since halving beta is as big a step as doubling it."""
    require_between("beta", beta, BETAS[0], BETAS[-1])
    stops = {f"{stop:g}": stop for stop in sorted({*BETAS, beta})}
    return Choice("Beta: above 1 favours recall", beta, stops, slider=True)


def peak(curve: Line) -> Points:
    """A dot on the curve's highest point. If several are equally high, the one furthest right."""
    if np.isnan(curve.y).all():
        raise ValueError(f"{curve.label} is undefined at every threshold from 0 to 1.")
    top = np.flatnonzero(curve.y == np.nanmax(curve.y))[-1]
    return Points([curve.x[top]], [curve.y[top]], color=curve.color)


def at_prevalence(counts: Counts, prevalence: ArrayLike) -> Counts:
    """The shares that the same recall and FPR give in another population."""
    return Counts.from_rates(tpr=counts.recall, fpr=counts.fpr, prevalence=prevalence)


def at_points(points: RocPoints) -> Counts:
    """Counts with these rates. The prevalence is arbitrary: read only rates from them."""
    if not points:
        raise ValueError("Give at least one point, as {name: (FPR, TPR)}.")
    fpr, tpr = np.transpose(list(points.values()))
    return Counts.from_rates(tpr=tpr, fpr=fpr, prevalence=0.5)


def compare(models: Mapping[str, Any], *metrics: str, title: str = "", digits: int = 3) -> Table:
    """One row for each of `{name: Counts}`, and one column for each metric named."""
    columns = {
        METRIC_NAMES.get(metric, metric): [getattr(counts, metric) for counts in models.values()]
        for metric in metrics or ("accuracy", "precision", "recall")
    }
    return table({"": models, **columns}, title=title, digits=digits)


def outcome_dots(counts: Mapping[str, int], legend: Mapping[str, str], title: str = "") -> Dots:
    """One dot for each case, from `{"TP": count, ...}`. Flagged cases are solid."""
    symbols = {"TP": "#", "FN": "o", "FP": "x", "TN": "·"}
    groups = [
        DotGroup(
            count,
            f"{count:,} {legend[name]} ({name})",
            OUTCOME_COLORS[name],
            symbols[name],
            solid=name in ("TP", "FP"),
            faint=name == "TN",
        )
        for name, count in counts.items()
    ]
    return Dots(groups, title=title)
