"""Rare positives: the precision-recall curve, its area, and what prevalence does to both."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Dots, Line, Points, thinned
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import number, percent
from labkit.metrics import Counts, auc, precision_recall_curve, sweep
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.classes import Label
from labkit.metrics.precision_recall import average_precision
from labkit.metrics.roc import area_under_roc
from labkit.views.shared_charts import (
    at_prevalence,
    outcome_dots,
    pr_line,
    pr_plot,
    pr_square,
    roc_line,
    roc_plot,
)

__all__ = ["draw_areas", "draw_curves", "draw_pr", "draw_by_prevalence", "explore_prevalence"]

PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
FEW = 20  # thresholds; with more, their points would hide the curve


def draw_pr(
    y_true: ArrayLike, y_score: ArrayLike, *, area: bool = False, pos_label: Label = None
) -> Figure:
    """Precision and recall at each threshold, joined in order or, with `area`, shaded as steps."""
    counts = _counts_at_each_threshold(y_true, y_score, pos_label)
    recall, precision = counts.recall[1:], counts.precision[1:]
    if area:
        title = f"The area under the steps is {number(average_precision(counts))}"
        alt = "Each gain in recall is a rectangle, as high as the precision at its right-hand end."
        line = replace(pr_line(counts), filled=True)
    else:
        title = "As the threshold falls, recall never drops, but precision can go either way"
        alt = "A positive moves the point to the right, and a negative moves it straight down."
        line = Line(*thinned(recall, precision))
    marks: list[Line | Points] = [line, *_dots_if_few(recall, precision)]
    return Figure(
        title,
        f"The precision-recall curve. {alt}",
        [pr_square(*marks)],
    )


def draw_areas(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """The area under the same points, joined by steps and by straight lines."""
    counts = _counts_at_each_threshold(y_true, y_score, pos_label)
    precision, recall, _ = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    by_steps, by_lines = average_precision(counts), auc(recall, precision)
    shapes = {
        "Steps: average precision": replace(pr_line(counts), filled=True),
        "Straight lines: trapezoids": Line(
            *thinned(recall, precision), color=palette.SERIES[2], filled=True
        ),
    }
    points = _dots_if_few(recall[:-1], precision[:-1])
    return Figure(
        f"Steps give an area of {number(by_steps)}, and trapezoids {number(by_lines)}",
        "One model's precision and recall, joined first by steps and then by straight lines. "
        "The straight lines start from precision 1 at recall 0, where there is no threshold.",
        [
            pr_plot(counts[0].prevalence, shape, *points, title=title)
            for title, shape in shapes.items()
        ],
    )


def draw_curves(
    y_true: ArrayLike, models: Mapping[str, ArrayLike], *, pos_label: Label = None
) -> Figure:
    """The ROC and PR curves of `{name: scores}`, on the same cases."""
    if not models:
        raise ValueError("Pass at least one model, as {name: scores}.")
    rocs, prs = [], []
    for (name, scores), color in zip(models.items(), cycle(palette.SERIES)):
        counts = _counts_at_each_threshold(y_true, scores, pos_label)
        area, average = area_under_roc(counts), average_precision(counts)
        rocs.append(roc_line(counts, f"{name}: AUC {number(area)}", color))
        prs.append(pr_line(counts, f"{name}: AP {number(average)}", color))
    prevalence = counts[0].prevalence
    return Figure(
        f"Two views of the same scores: guessing has AUC 0.5, but precision {number(prevalence)}",
        f"The ROC curves and the precision-recall curves of {' and '.join(map(str, models))}, "
        "each with a dashed line for guessing.",
        [roc_plot(*rocs, title="ROC"), pr_plot(prevalence, *prs, title="Precision and recall")],
    )


def draw_by_prevalence(
    y_true: ArrayLike,
    y_score: ArrayLike,
    prevalences: Sequence[float] = (0.5, 0.05, 0.005),
    *,
    pos_label: Label = None,
) -> Figure:
    """The curves that one model would have if its positives were more common or more rare."""
    counts = _counts_at_each_threshold(y_true, y_score, pos_label)
    lines = [
        replace(_curve_at(counts, prevalence), color=color)
        for prevalence, color in zip(prevalences, cycle(palette.SERIES))
    ]
    roc = roc_line(counts, f"AUC {number(area_under_roc(counts))}", palette.INK)
    return Figure(
        "One ROC curve, and a PR curve for every prevalence",
        "The model's single ROC curve, and its precision-recall curves at prevalences of "
        f"{', '.join(map(_percent, prevalences))}. A lower prevalence never lifts the curve.",
        [
            roc_plot(roc, title="ROC, at any prevalence"),
            pr_square(*lines, title="PR"),
        ],
    )


def explore_prevalence(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    prevalence: float = 0.5,
    recall: float = 0.8,
    pos_label: Label = None,
) -> Explorer:
    """Make the positives rarer, while the model treats each class just as before."""
    counts = _counts_at_each_threshold(y_true, y_score, pos_label)
    curves = {share: _curve_at(counts, share) for share in {*PREVALENCES, prevalence}}
    stops = {_percent(share): share for share in sorted(curves)}
    controls = {
        "prevalence": Choice("Prevalence: the share of positives", prevalence, stops, slider=True),
        "recall": Slider("Set the threshold to catch at least", recall, 0.05, 1, 0.05, ".0%"),
    }
    area, recalls = number(area_under_roc(counts)), counts.recall
    roc = roc_line(counts, f"AUC {area}")
    balanced = replace(curves[0.5], label="at 50%", color=palette.BASELINE, faint=True)

    def view(prevalence: float, recall: float) -> list[Panel]:
        # A slider's 0.15 may arrive as 0.15000000000000002. Round it, so that 3 of 20 is enough.
        seen = counts[int(recalls.searchsorted(round(recall, 12)))]
        here = at_prevalence(seen, prevalence)
        story = (
            f"The model catches {percent(seen.recall, 1)} of positives and flags "
            f"{percent(seen.fpr, 1)} of negatives, at any prevalence. "
            f"At {_percent(prevalence)}, that makes its precision **{number(here.precision)}**."
        )
        if not seen.fp:
            story += f" That rests on a sample of only {seen.negatives:,} negatives."
        return [
            Note(story),
            roc_plot(roc, Points([seen.fpr], [seen.recall]), title="ROC does not move"),
            pr_plot(
                prevalence,
                *([] if prevalence == 0.5 else [balanced]),
                curves[prevalence],
                Points([here.recall], [here.precision]),
                title="PR follows prevalence",
            ),
            _hundred_flags(here.precision),
        ]

    return Explorer("make the positives rare", controls, view)


def _curve_at(counts: Counts, prevalence: float) -> Line:
    """The PR curve that a sweep's rates give at another prevalence, labelled with its area."""
    if not 0 < prevalence < 1:
        raise ValueError(
            f"A prevalence lies between 0 and 1, as in 0.05 for 5%, not {prevalence!r}."
        )
    moved = at_prevalence(counts, prevalence)
    area = average_precision(moved)
    return pr_line(moved, f"at {_percent(prevalence)}: AP {number(area)}")


def _dots_if_few(recall: Array, precision: Array) -> list[Points]:
    return [Points(recall, precision, "a threshold")] if len(recall) <= FEW else []


def _hundred_flags(precision: float) -> Dots:
    right = round(100 * precision)
    legend = {"TP": "real", "FP": "false alarms"}
    return outcome_dots(
        {"TP": right, "FP": 100 - right},
        legend=legend,
        title="Of every 100 flags, to the nearest one",
    )


def _counts_at_each_threshold(y_true: ArrayLike, y_score: ArrayLike, pos_label: Label) -> Counts:
    counts = sweep(y_true, y_score, pos_label=pos_label).counts
    if reason := counts[0].why_undefined("youden"):
        raise ValueError(f"These curves need both classes, but {reason}.")
    return counts


def _percent(share: float) -> str:
    return f"{100 * share:g}%"
