"""More than two classes: the C x C matrix, one class against the rest, and the three averages."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labkit.display.charts import Bars, Grid, Tile
from labkit.display.controls import Choice, Control, Count
from labkit.display.explorer import Button, Explorer, Panel, Settings
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import number
from labkit.metrics import Counts, one_vs_rest
from labkit.metrics.confusion import normalized
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.multiclass import averaged, pooled
from labkit.views.key import METRIC_COLORS, OUTCOME_COLORS
from labkit.views.shared_charts import compare, matrix_grid

__all__ = ["draw_averages", "draw_matrix", "draw_one_vs_rest", "explore_matrix"]

AVERAGES = ("macro", "weighted", "micro")
SHOWN_AS = {
    None: "Counts",
    "true": "Shares of each row",
    "pred": "Shares of each column",
    "all": "Shares of all cases",
}
MOST_EDITABLE = 5  # classes; a longer row of boxes does not fit a phone


def matrix_chart(
    matrix: ArrayLike, class_names: Sequence[str], normalize: str | None = None
) -> Grid:
    """The matrix in counts, or as shares of each row ("true"), column ("pred") or "all".

    A share of an empty row or column is written as 0/0.
    """
    cells, names = _checked(matrix, class_names)
    values, empty = cells, np.zeros(cells.shape, dtype=bool)
    if normalize is not None:
        values = normalized(cells, normalize)
        axis = {"true": 1, "pred": 0}.get(normalize)
        empty |= cells.sum(axis=axis, keepdims=True) == 0
    # The value that gets the strongest colour.
    darkest = values.max()
    if normalize in ("true", "pred") or darkest == 0:
        darkest = 1

    def cell(i: int, j: int) -> Tile:
        text = "0/0" if empty[i, j] else number(values[i, j], 3 if normalize else 1)
        color = OUTCOME_COLORS["TP"] if i == j else OUTCOME_COLORS["FN"]
        return Tile(text, color=color, strength=float(values[i, j] / darkest))

    return _grid(cell, names, SHOWN_AS[normalize])


def draw_matrix(
    matrix: ArrayLike, class_names: Sequence[str], *, normalize: str | None = None
) -> Figure:
    """The C x C confusion matrix. `normalize` is that of `confusion_matrix`."""
    cells, names = _checked(matrix, class_names)
    chart = matrix_chart(cells, names, normalize)
    title = f"{number(cells.trace(), 1)} of {number(cells.sum(), 1)} predictions are right"
    if normalize in ("true", "pred") and cells.any():
        metric = "recall" if normalize == "true" else "precision"
        values = getattr(one_vs_rest(cells), metric)
        worst = int(np.nanargmin(values))
        title = f"No class has a lower {metric} than {names[worst]}, at {number(values[worst])}"
    return Figure(
        title,
        f"The confusion matrix of {len(names)} classes, in {chart.title.lower()}. Rows are the "
        "truth and columns the predictions, so the diagonal is right and the rest is wrong.",
        [chart],
    )


def draw_one_vs_rest(matrix: ArrayLike, class_names: Sequence[str], positive: str) -> Figure:
    """How the C x C matrix folds into four counts when one class is called positive."""
    cells, names = _checked(matrix, class_names)
    if str(positive) not in names:
        raise ValueError(f"positive must be one of {names}, not {positive!r}.")
    k = names.index(str(positive))

    def cell(i: int, j: int) -> Tile:
        if i == k:  # the positive class's row
            outcome = "TP" if j == k else "FN"
        elif j == k:  # its column
            outcome = "FP"
        else:
            outcome = "TN"
        return Tile(number(cells[i, j], 1), outcome, OUTCOME_COLORS[outcome])

    return Figure(
        f"For {positive}, the misses lie along its row and the false alarms down its column",
        f"Each cell of the matrix, marked with its outcome when {positive} is the positive "
        "class. Adding up the cells of each outcome gives the two-class matrix that follows it.",
        [
            _grid(cell, names, "Every class"),
            matrix_grid(
                one_vs_rest(cells)[k], ["the rest", names[k]], title="One against the rest"
            ),
        ],
    )


def draw_averages(matrix: ArrayLike, class_names: Sequence[str]) -> Figure:
    """Each class's F1, and their three averages. A class that occurs nowhere is left out."""
    cells, names = _checked(matrix, class_names)
    averages = _averages(cells)
    by_class = dict(zip(names, one_vs_rest(cells).f1, strict=True))
    return Figure(
        "One model, three averages of F1: "
        + ", ".join(f"{name} {number(value)}" for name, value in averages.items()),
        "Bars for the F1 of each class against the rest, and for the macro, weighted and micro "
        "averages.",
        [_f1_bars(by_class, "By class"), _f1_bars(averages, "Three averages")],
    )


def explore_matrix(
    matrix: ArrayLike, class_names: Sequence[str], *, normalize: str | None = None
) -> Explorer:
    """Type into a matrix of up to five classes, and see how the three averages differ."""
    cells, names = _checked(matrix, class_names)
    if len(names) > MOST_EDITABLE:
        raise ValueError(
            f"The explorer holds up to {MOST_EDITABLE} classes, not {len(names)}. "
            "Use draw_matrix and draw_averages."
        )
    if (cells % 1).any():
        raise ValueError("The explorer needs whole counts. Pass the matrix before normalising.")
    cells = cells.astype(int)
    boxes = {
        f"matrix[{i}][{j}]": Count(f"{names[i]} as {names[j]}", int(cells[i, j]))
        for i, j in np.ndindex(cells.shape)
    }
    # ipywidgets reads None as "nothing is chosen", so in the menu False stands for None.
    options = {name: option or False for option, name in SHOWN_AS.items()}
    menu = Choice("Show", normalize or False, options)
    controls: dict[str, Control] = {**boxes, "normalize": menu}
    by_size = np.argsort(cells.sum(axis=1), kind="stable")
    rare, common = by_size[0], by_size[-1]

    def typed(settings: Settings) -> Array:
        return np.reshape([settings[box] for box in boxes], cells.shape)

    def button(edit: Callable[[Array], Array]) -> Button:
        def press(settings: Settings) -> Settings | str:
            edited = edit(typed(settings))
            if edited.max() > Count.high:  # clipping some of the boxes would change the rates
                return (
                    f"That would put {edited.max():,} in a box, which holds up to {Count.high:,}."
                )
            return dict(zip(boxes, edited.ravel().tolist(), strict=True))

        return press

    def multiply_common_row(edited: Array) -> Array:
        edited[common] *= 10
        return edited

    def never_predict_rare(edited: Array) -> Array:
        edited[:, common] += edited[:, rare]
        edited[:, rare] = 0
        return edited

    return Explorer(
        "edit the matrix",
        controls,
        lambda **settings: _panels(typed(settings), names, settings["normalize"] or None),
        buttons={
            f"Never say {names[rare]}": button(never_predict_rare),
            f"{names[common]} row × 10": button(multiply_common_row),
            "Start again": button(lambda _: cells),
        },
        boxes_in_a_row=len(names),
    )


def _panels(cells: Array, names: Sequence[str], normalize: str | None) -> list[Panel]:
    counts, averages = one_vs_rest(cells), _averages(cells)
    by_class = {name: counts[k] for k, name in enumerate(names)}
    if cells.any():
        story = [
            f"**{cells.trace():,}** of **{cells.sum():,}** are right: accuracy "
            f"{number(pooled(counts).recall)}. {_verdict(averages)}",
            *(_why_undefined(name, own) for name, own in by_class.items()),
        ]
    else:
        story = ["Every rate is undefined: there are no cases."]
    return [
        Note(" ".join(filter(None, story))),
        _f1_bars(averages, "Three averages"),
        matrix_chart(cells, names, normalize),
        compare(by_class, "precision", "recall", "f1", title="Each class against the rest"),
    ]


def _verdict(averages: dict[str, float]) -> str:
    gap = round(averages["weighted"], 3) - round(averages["macro"], 3)
    if not gap:
        return "Macro and weighted F1 agree."
    if gap > 0:
        return f"Macro F1 is {number(gap)} below weighted F1, so smaller classes do worse."
    return f"Macro F1 is {number(-gap)} above weighted F1, so smaller classes do better."


def _why_undefined(name: str, counts: Counts) -> str:
    if not counts.positives and not counts.flagged:
        return (
            f"Every rate for {name} is undefined: its row and column are empty, so the averages "
            "leave it out."
        )
    if not counts.positives:
        return f"Recall for {name} is undefined: no case is truly {name}. Its F1 is 0."
    if not counts.flagged:
        return f"Precision for {name} is undefined: the model never says {name}. Its F1 is 0."
    return ""


def _averages(cells: Array) -> dict[str, float]:
    return {name: averaged(cells, "f1", name, zero_division=math.nan) for name in AVERAGES}


def _f1_bars(values: dict[str, float], title: str) -> Bars:
    colors = dict.fromkeys(values, METRIC_COLORS["F1"])
    return Bars({"": values}, xlabel="F1", title=title, colors=colors)


def _grid(cell: Callable[[int, int], Tile], names: Sequence[str], title: str) -> Grid:
    cells = [[cell(i, j) for j in range(len(names))] for i in range(len(names))]
    return Grid(cells, rows=names, columns=names, title=title)


def _checked(matrix: ArrayLike, class_names: Sequence[str]) -> tuple[Array, list[str]]:
    classes, names = len(one_vs_rest(matrix).tp), [str(name) for name in class_names]
    if not classes == len(names) == len(set(names)):
        raise ValueError(f"{classes} classes need {classes} different names, but got {names}.")
    return np.asarray(matrix), names
