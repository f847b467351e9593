"""A learner's own functions beside the library's, the spread of resamples, and a queue."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide, histogram
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table
from labkit.display.text import counted, number
from labkit.metrics import Interval, Sweep, sweep
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.classes import Label

__all__ = ["compare_yours", "draw_queue", "draw_spreads", "explore_queue"]

BINS = 24
LONGEST_RESULT = 120  # characters shown of a learner's result


def compare_yours(yours: Any, theirs: Any) -> Table:
    """The result of your own function beside the library's. An Interval is shown as its two ends."""
    mine = "not written yet" if yours is ... else _written(yours)[:LONGEST_RESULT]
    return Table(["", "result"], [["yours", mine], ["labkit", _written(theirs)]])


def draw_spreads(resamples: Mapping[str, ArrayLike], metric: str) -> Figure:
    """A histogram for each of `{way of resampling: the metric's values}`."""
    values = {name: np.asarray(each, dtype=float) for name, each in resamples.items()}
    together = np.concatenate(list(values.values()))
    edges = np.linspace(together.min() - 0.005, together.max() + 0.005, BINS + 1)
    marks, widths = [], []
    for (name, each), color in zip(values.items(), cycle(palette.SERIES)):
        marks.append(histogram(edges, np.histogram(each, edges)[0] / len(each), name, color))
        low, high = quantiles(each, [0.025, 0.975])
        widths.append(f"{number(high - low)} {name}")
    plot = Plot(
        marks,
        xlabel=f"{metric} in a resample",
        ylabel="share of the resamples",
        xlim=(edges[0], edges[-1]),
        ylim=(0, 1.3 * max(mark.y.max() for mark in marks)),
    )
    return Figure(
        f"The 95% interval's width is {' and '.join(widths)}",
        f"A histogram of {metric} for each way of resampling. A wider one gives a wider interval.",
        [plot],
    )


def draw_queue(
    y_true: ArrayLike, y_score: ArrayLike, size: int | None = None, *, pos_label: Label = None
) -> Figure:
    """The positives that a queue of each size catches, with a dot at this `size`."""
    table = sweep(y_true, y_score, pos_label=pos_label)
    if size is None:  # a place for each positive
        size = table.counts[0].positives
    caught = int(_most_caught(table, size))
    return Figure(
        f"A queue of {size:,} catches {caught:,} of the {table.counts[0].positives:,} positives",
        "The positives that are caught, for each size of queue. One line takes the highest scores, "
        "and the other takes cases at random.",
        [_queue_plot(table, size, _longest_queue(table, size))],
    )


def explore_queue(
    y_true: ArrayLike, y_score: ArrayLike, size: int | None = None, *, pos_label: Label = None
) -> Explorer:
    """Change the number of places in a queue, and see what its best threshold catches."""
    table = sweep(y_true, y_score, pos_label=pos_label)
    if size is None:  # a place for each positive
        size = table.counts[0].positives
    longest = _longest_queue(table, size)
    total = table.counts[0].total

    def view(size: int) -> list[Panel]:
        best = table.best("recall", max_flagged=size / total)
        counts = best.counts
        story = "No threshold that fits in this queue catches a positive."
        if counts.tp:
            story = (
                f"The best threshold is {number(best.threshold)}. It fills {counts.flagged:,} of the "
                f"{counted(size, 'place')}, and catches **{counts.tp:,}** of the "
                f"{counts.positives:,} positives. Its precision is {number(counts.precision)}."
            )
        return [Note(story), _queue_plot(table, size, longest)]

    controls = {"size": Slider("Places in the queue", size, 0, longest, 1)}
    return Explorer("fill a queue", controls, view)


def _written(result: Any) -> str:
    """Any result as text, with three decimals for each rate."""
    if isinstance(result, Interval):
        result = (result.low, result.high)
    if isinstance(result, np.ndarray):
        result = result.tolist()
    if isinstance(result, Iterable) and not isinstance(result, str):
        return "(" + ", ".join(_written(item) for item in result) + ")"
    return number(result)


def _longest_queue(table: Sweep, size: int) -> int:
    """Where the plot ends: four places for each positive, which shows the curve flatten."""
    counts = table.counts[0]
    if not 0 <= size <= counts.total:
        raise ValueError(f"A queue has from 0 to {counts.total:,} places here, not {size:,}.")
    return min(max(4 * counts.positives, size, 1), counts.total)


def _most_caught(table: Sweep, sizes: ArrayLike) -> Array:
    """The TP of the lowest threshold that fits in a queue of each size."""
    return table.counts.tp[table.counts.flagged.searchsorted(sizes, side="right") - 1]


def _queue_plot(table: Sweep, size: int, longest: int) -> Plot:
    counts = table.counts[0]
    sizes = np.linspace(0, longest, min(longest, 200) + 1).round()
    return Plot(
        [
            guide([0, longest], [0, longest * counts.prevalence], "cases at random"),
            Line(sizes, _most_caught(table, sizes), "highest scores first"),
            Points([size], [_most_caught(table, size)]),
        ],
        xlabel="places in the queue",
        ylabel="positives caught",
        xlim=(0, longest),
        ylim=(0, max(counts.positives, 1)),
    )
