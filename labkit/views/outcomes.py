"""The four outcomes: as a matrix, as a crowd of dots, and as the threshold or prevalence moves."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from labkit.display.charts import Dots, Line, Plot, Points
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import number
from labkit.metrics import Counts, sweep
from labkit.metrics.inputs.classes import Label
from labkit.views.key import METRIC_COLORS
from labkit.views.shared_charts import (
    CLASSES,
    matrix_grid,
    metric_bars,
    outcome_dots,
    why_undefined,
)

__all__ = ["draw_crowd", "draw_matrix", "draw_by_prevalence", "draw_seesaw", "explore_screening"]

CROWD = 1000
PATIENTS = ("healthy", "sick")


def draw_matrix(counts: Counts, classes: Sequence[str] = CLASSES, *, rates: bool = False) -> Figure:
    """The confusion matrix. With `rates`, the row-normalised one stands beside it."""
    grids = [matrix_grid(counts, classes, title="Counts" if rates else "")]
    if rates:
        grids.append(matrix_grid(counts, classes, rates=True, title="Shares of each row"))
    return Figure(
        f"{counts.tp:,} of {counts.positives:,} positives are caught, "
        f"and {counts.fp:,} of {counts.negatives:,} negatives are flagged",
        f"The confusion matrix: TN {counts.tn:,} and FP {counts.fp:,} in the top row, "
        f"FN {counts.fn:,} and TP {counts.tp:,} in the bottom row.",
        grids,
    )


def draw_crowd(counts: Counts) -> Figure:
    """Every person as a dot, coloured by outcome."""
    if counts.total > 5 * CROWD:
        raise ValueError(f"A crowd holds up to {5 * CROWD:,} dots, not {counts.total:,}.")
    return Figure(
        f"Of the {counts.flagged:,} people who are flagged, {counts.tp:,} are sick",
        f"{counts.total:,} dots, one for each person, with the sick first. Solid dots were "
        "flagged and hollow ones were not.",
        [_crowd(counts)],
    )


def draw_seesaw(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """Precision and recall at thresholds from 0 to 1."""
    thresholds = np.linspace(0, 1, 201)
    counts = sweep(y_true, y_score, pos_label=pos_label).at(thresholds)
    lines = [
        Line(thresholds, getattr(counts, metric), metric, METRIC_COLORS[metric])
        for metric in ("precision", "recall")
    ]
    return Figure(
        "A lower threshold raises recall, and usually lowers precision",
        "Precision and recall at each threshold. Recall falls from left to right. Precision "
        "climbs, but not steadily.",
        [Plot(lines, xlabel="threshold", ylabel="precision or recall")],
    )


def draw_by_prevalence(sensitivity: float, specificity: float) -> Figure:
    """One test's precision and recall, as the disease goes from rare to common."""

    def at(prevalence: ArrayLike) -> Counts:
        return Counts.from_rates(tpr=sensitivity, fpr=1 - specificity, prevalence=prevalence)

    shares, marked = np.linspace(0.001, 0.5, 200), np.array([0.01, 0.1, 0.3])
    precisions = at(marked).precision
    names = [f"{number(p, 2)} at {share:.0%}" for share, p in zip(marked, precisions, strict=True)]
    marks: list[Line | Points] = [
        Line(shares, at(shares).precision, "precision", METRIC_COLORS["precision"]),
        Line(shares, at(shares).recall, "recall", METRIC_COLORS["recall"]),
        Points(marked[:-1], precisions[:-1], names=names[:-1]),
        Points(marked[-1:], precisions[-1:], names=names[-1:], side="above"),  # where it is flat
    ]
    ticks = {share / 100: f"{share}%" for share in range(0, 51, 10)}
    return Figure(
        "The same test is less precise where the disease is rarer",
        f"Precision and recall against prevalence, for a test with sensitivity {sensitivity:.2f} "
        f"and specificity {specificity:.2f}. Recall is a flat line.",
        [
            Plot(
                marks,
                xlabel="prevalence",
                ylabel="precision or recall",
                xlim=(0, 0.5),
                xticks=ticks,
            )
        ],
    )


def explore_screening(
    prevalence: float = 0.1, sensitivity: float = 0.8, specificity: float = 0.95
) -> Explorer:
    """Screen 1,000 people."""
    controls = {
        "prevalence": Slider("Prevalence: the share who are sick", prevalence, readout=".0%"),
        "sensitivity": Slider("Sensitivity: the sick who are flagged", sensitivity),
        "specificity": Slider("Specificity: the healthy who are cleared", specificity),
    }
    return Explorer("screening 1,000 people", controls, _screening)


def _screening(prevalence: float, sensitivity: float, specificity: float) -> list[Panel]:
    sick = round(CROWD * prevalence)
    tp, tn = round(sick * sensitivity), round((CROWD - sick) * specificity)
    counts = Counts(tp=tp, fp=CROWD - sick - tn, fn=sick - tp, tn=tn)
    baseline = Counts(tp=0, fp=0, fn=counts.positives, tn=counts.negatives)
    metrics = ("accuracy", "precision", "recall", "specificity")
    story = (
        f"Flagged: **{counts.flagged:,}**, of whom **{counts.tp:,}** sick. "
        f"Precision is {number(counts.precision)}. Accuracy is {number(counts.accuracy)}, and "
        f"flagging nobody would give {number(baseline.accuracy)}. "
    )
    for who, people, rate, outcome, rounded in [
        ("sick", sick, sensitivity, "flagged", tp),
        ("healthy", CROWD - sick, specificity, "cleared", tn),
    ]:
        if not math.isclose(people * rate, rounded):
            story += f"Of {people:,} {who}, {people * rate:g} would be {outcome}: "
            story += f"in whole people, {rounded}. "
    return [
        Note(story + why_undefined(counts, *metrics)),
        _crowd(counts),
        matrix_grid(counts, PATIENTS),
        metric_bars(counts, *metrics),
    ]


def _crowd(counts: Counts) -> Dots:
    legend = {"FN": "missed", "TP": "caught", "FP": "false alarms", "TN": "cleared"}
    return outcome_dots({name: getattr(counts, name.lower()) for name in legend}, legend=legend)
