"""Several tags on one case: the outcome of each decision, the averages and the thresholds."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars, Grid, Line, Plot, Points, Tile
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import counted, number
from labkit.metrics import accuracy_score, f1_score, hamming_loss, sweep
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.tags import as_tag_pairs, as_tag_scores
from labkit.views.key import METRIC_COLORS, OUTCOME_COLORS

__all__ = [
    "compare_models",
    "draw_f1_by_tag",
    "draw_f1_by_threshold",
    "draw_outcomes",
    "explore_one_threshold",
]

# The key is whether the case has the tag, and whether the model gave it.
OUTCOMES = {(True, True): "TP", (False, True): "FP", (True, False): "FN", (False, False): "TN"}
THRESHOLDS = np.arange(101) / 100


def draw_outcomes(truth: ArrayLike, predicted: ArrayLike, tags: Sequence[str]) -> Figure:
    """The outcome of each yes-or-no decision, for a few cases."""
    _, has_tag, is_given, _ = as_tag_pairs(truth, predicted, None)
    _check_names(tags, has_tag)
    cells = []
    for true_row, given_row in zip(has_tag.tolist(), is_given.tolist(), strict=True):
        outcomes = [OUTCOMES[pair] for pair in zip(true_row, given_row, strict=True)]
        cells.append([Tile(outcome, color=OUTCOME_COLORS[outcome]) for outcome in outcomes])
    rows = [str(case) for case in range(1, len(cells) + 1)]
    right = int((has_tag == is_given).sum())
    return Figure(
        f"The model makes {has_tag.size} yes-or-no decisions, and gets {right} right",
        "A grid with a row for each case and a column for each tag. Each cell is marked with its "
        "outcome: TP, FP, FN or TN.",
        [Grid(cells, rows=rows, columns=list(tags), row_title="case", column_title="tag")],
    )


def compare_models(truth: ArrayLike, models: Mapping[str, ArrayLike]) -> Table:
    """Four metrics for each of `{name: predicted tags}`."""
    columns: dict[str, list[object]] = {
        "": ["Hamming loss", "subset accuracy", "micro F1", "macro F1"]
    }
    for name, predicted in models.items():
        columns[name] = [
            hamming_loss(truth, predicted),
            accuracy_score(truth, predicted),
            f1_score(truth, predicted, average="micro", zero_division=0),
            f1_score(truth, predicted, average="macro", zero_division=0),
        ]
    return table(columns)


def draw_f1_by_tag(truth: ArrayLike, predicted: ArrayLike, tags: Sequence[str]) -> Figure:
    """Each tag's F1, beside the F1 of giving that tag to every case."""
    _, has_tag, is_given, _ = as_tag_pairs(truth, predicted, None)
    _check_names(tags, has_tag)
    model = _f1_by_tag(has_tag, is_given)
    baseline = _f1_by_tag(has_tag, np.ones_like(has_tag))
    bars = {tag: {"model": model[k], "all tags": baseline[k]} for k, tag in enumerate(tags)}
    colors = {"model": METRIC_COLORS["F1"], "all tags": palette.BASELINE}
    return Figure(
        f"The model beats the baseline on {(model > baseline).sum()} of the {len(tags)} tags",
        "Two bars for each tag: the model's F1, and the F1 of giving that tag to every case.",
        [Bars(bars, xlabel="F1", colors=colors)],
    )


def draw_f1_by_threshold(
    truth: ArrayLike, scores: ArrayLike, tags: Sequence[str], *, show: Sequence[str]
) -> Figure:
    """F1 at every threshold, for each of the tags in `show`."""
    cases = as_tag_scores(truth, scores, None, None, None)
    _check_names(tags, cases.truth)
    marks: list[Line | Points] = []
    peaks = []
    for turn, tag in enumerate(show):
        if tag not in tags:
            raise ValueError(f"show must name some of the tags {list(tags)}, not {tag!r}.")
        column = list(tags).index(tag)
        swept = sweep(cases.truth[:, column], cases.scores[:, column])
        best = swept.best("f1")
        color = palette.SERIES[turn % len(palette.SERIES)]
        marks.append(Line(THRESHOLDS, swept.at(THRESHOLDS).f1, tag, color))
        marks.append(Points([best.threshold], [best.value], color=color, names=[tag], side="above"))
        peaks.append(f"{best.threshold:.2f} for {tag}")
    return Figure(
        f"The best threshold is {', '.join(peaks)}",
        "A curve for each tag, of its F1 against the threshold. A dot marks each curve's peak.",
        [Plot(marks, xlabel="threshold", ylabel="F1")],
    )


def explore_one_threshold(
    truth: ArrayLike, scores: ArrayLike, tags: Sequence[str], *, threshold: float = 0.5
) -> Explorer:
    """Move one threshold that all the tags share, and watch each tag's F1."""
    cases = as_tag_scores(truth, scores, None, None, None)
    _check_names(tags, cases.truth)

    def view(threshold: float) -> list[Panel]:
        predicted = cases.scores >= threshold
        f1 = _f1_by_tag(cases.truth, predicted)
        micro = f1_score(cases.truth, predicted, average="micro", zero_division=0)
        story = (
            f"The model gives {counted(int(predicted.sum()), 'tag')} in all, and the truth has "
            f"{cases.truth.sum():,}. Micro F1 is **{number(micro)}**, and macro F1 is "
            f"**{number(f1.mean())}**."
        )
        colors = dict.fromkeys(tags, METRIC_COLORS["F1"])
        bars = Bars({"": dict(zip(tags, f1, strict=True))}, xlabel="F1", colors=colors)
        return [Note(story), bars]

    return Explorer(
        "one threshold for all tags", {"threshold": Slider("Threshold", threshold)}, view
    )


def _f1_by_tag(truth: Array, predicted: Array) -> Array:
    return f1_score(truth, predicted, average=None, zero_division=0)


def _check_names(tags: Sequence[str], truth: Array) -> None:
    n_tags = truth.shape[1]
    if not n_tags == len(tags) == len(set(tags)):
        raise ValueError(f"{n_tags} columns need {n_tags} different names, but got {list(tags)}.")
