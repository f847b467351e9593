"""Charts as pictures, with matplotlib. Imported only when a picture is really drawn."""

import io
import math
import textwrap
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from labkit.display import palette
from labkit.display.charts import Bars, Chart, Dots, Grid, Line, Plot, Points, padded
from labkit.display.text import number

INK = "#222222"
# Narrow enough that the text can still be read when a phone shrinks the picture.
INCHES_ALONE, INCHES_BESIDE_OTHERS = 4.6, 4.2
TITLE_LETTERS_PER_INCH = 9.6
TITLE_LINE_INCHES = 0.22
STYLE: Any = {
    "font.size": 10,
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": palette.BASELINE,
    "legend.frameon": False,
    "legend.fontsize": 9,
}
OFFSETS = {  # x, y, and the alignment that keeps a name clear of its point
    "right": (7, 0, "left", "center"),
    "left": (-7, 0, "right", "center"),
    "above": (0, 6, "center", "bottom"),
    "below": (0, -7, "center", "top"),
}

# None leaves out a date or a version, so that the same figure always gives the same file.
FIXED_METADATA: dict[str, Any] = {
    "png": {"Software": None},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def side_by_side(
    title: str, charts: Sequence[Chart], new: Callable[..., Figure] = Figure
) -> Figure:
    """The charts in a row, under the title, on a figure made by `new`."""
    # Each chart gets the width of a lone chart. In less, a square plot's legend is cut off.
    width = INCHES_ALONE * len(charts)
    title = textwrap.fill(title, int(width * TITLE_LETTERS_PER_INCH))
    height = max(map(_inches_high, charts)) + TITLE_LINE_INCHES * title.count("\n")
    return _figure(title, charts, width, height, new)


def panels(charts: Sequence[Chart]) -> list[bytes]:
    """A PNG of each chart, all of one size."""
    width, height = _inches_each(charts), max(map(_inches_high, charts)) - 0.3  # there is no title
    return [encoded(_figure("", [chart], width, height, Figure), "png") for chart in charts]


def encoded(figure: Figure, file_format: str) -> bytes:
    file = io.BytesIO()
    with matplotlib.rc_context(STYLE):
        figure.savefig(file, format=file_format, dpi=120, metadata=FIXED_METADATA[file_format])
    return file.getvalue()


def _figure(
    title: str, charts: Sequence[Chart], width: float, height: float, new: Callable[..., Figure]
) -> Figure:
    # Make the figure before `rc_context`. On first use pyplot changes some settings, and leaving
    # the context would undo those changes.
    figure = new(figsize=(width, height), layout="constrained", facecolor="white")
    with matplotlib.rc_context(STYLE):
        if title:
            figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=11)
        [row_of_axes] = figure.subplots(1, len(charts), squeeze=False)
        for chart, axes in zip(charts, row_of_axes, strict=True):
            axes.set_title(textwrap.fill(chart.title, int(width / len(charts) * 10)), loc="left")
            _draw(chart, axes)
    return figure


def width_on_page(charts: Sequence[Chart]) -> int:
    """The width at which a page shows each chart, in pixels."""
    return round(_inches_each(charts) * 90)


def _inches_each(charts: Sequence[Chart]) -> float:
    return INCHES_BESIDE_OTHERS if len(charts) > 1 else INCHES_ALONE


def _inches_high(chart: Chart) -> float:
    if isinstance(chart, Bars):
        bars = sum(len(group) for group in chart.groups.values())
        headings = sum(1 for name in chart.groups if name)
        return 1.3 + 0.27 * (bars + headings)
    if isinstance(chart, Grid):
        return 3.2 if len(chart.rows) < 4 else 4.2
    return 4.6 if getattr(chart, "square", False) else 4


def _ink(color: str) -> str:
    return INK if color == palette.INK else color


def _legend_below(axes: Axes, drop: float) -> None:
    """Under the axes, where it can never hide the data."""
    labels = axes.get_legend_handles_labels()[1]
    if labels:
        inches = axes.figure.bbox.width / axes.figure.dpi / len(axes.figure.axes)
        letters_in_a_row = inches * 11
        letters_in_an_entry = max(map(len, labels)) + 6  # with its symbol and the gaps
        columns = max(1, min(len(labels), int(letters_in_a_row // letters_in_an_entry)))
        axes.legend(
            loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=drop, ncols=columns,
            columnspacing=1.2, handlelength=1.6,
        )  # fmt: skip


@singledispatch
def _draw(chart: object, axes: Axes) -> None:
    raise TypeError(f"Cannot draw a {type(chart).__name__}.")


@_draw.register
def _line(line: Line, axes: Axes) -> None:
    color = _ink(line.color)
    if line.faint:
        thickness = 0.8
    elif line.dashed or line.filled:
        thickness = 1.2
    else:
        thickness = 2.2
    style = "--" if line.dashed else "-"
    axes.plot(line.x, line.y, style, color=color, linewidth=thickness, label=line.label)
    if line.filled:
        axes.fill_between(line.x, line.y, color=color, alpha=0.3, linewidth=0)


@_draw.register
def _points(points: Points, axes: Axes) -> None:
    color = _ink(points.color)
    axes.scatter(points.x, points.y, 40 * points.size**2, color, label=points.label, zorder=3)
    centred = (0, 0, "center", "center")
    right, up, horizontal, vertical = OFFSETS[points.side] if points.size else centred
    backing = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.8}
    for x, y, name in zip(points.x, points.y, points.names, strict=False):
        axes.annotate(
            name, (x, y), (right, up), textcoords="offset points", ha=horizontal, va=vertical,
            fontsize=9, bbox=backing, zorder=2.5,
        )  # fmt: skip


@_draw.register
def _plot(plot: Plot, axes: Axes) -> None:
    for mark in plot.marks:
        _draw(mark, axes)
    xticks, yticks = plot.ticks()
    axes.set_xticks(list(xticks), list(xticks.values()))
    axes.set_yticks(list(yticks), list(yticks.values()))
    axes.set(xlabel=plot.xlabel, ylabel=plot.ylabel, xlim=padded(plot.xlim), ylim=padded(plot.ylim))
    axes.grid(color="#eeeeee")
    axes.set_axisbelow(True)
    if plot.square:
        axes.set_box_aspect(1)
    _legend_below(axes, drop=4)


@_draw.register
def _bars(bars: Bars, axes: Axes) -> None:
    rows: list[str] = []
    headings = []
    for group, values in bars.groups.items():
        if group:
            headings.append(len(rows))
            rows.append(group)
        for series, value in values.items():
            length = 0 if math.isnan(value) else value
            axes.barh(len(rows), length, 0.72, color=_ink(bars.color(series)))
            axes.annotate(
                number(value, bars.digits), (max(length, 0), len(rows)), (4, 0),
                textcoords="offset points", va="center", fontsize=9,
            )  # fmt: skip
            rows.append(series)
    axes.set_yticks(range(len(rows)), rows)
    for row in headings:
        axes.get_yticklabels()[row].set_fontweight("bold")
    axes.axvline(0, color=palette.BASELINE, linewidth=0.8)
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)
    axes.set(xlabel=bars.xlabel, xlim=bars.xlim, ylim=(len(rows) - 0.4, -0.6))


@_draw.register
def _grid(grid: Grid, axes: Axes) -> None:
    large = len(grid.columns) < 4
    for y, row in enumerate(grid.cells):
        for x, cell in enumerate(row):
            corner = (x - 0.48, y - 0.48)
            shade = (_ink(cell.color), 0.04 + 0.46 * cell.strength)
            axes.add_patch(Rectangle(corner, 0.96, 0.96, facecolor=shade))
            centred: Any = {"ha": "center", "va": "center"}
            axes.text(
                x, y - 0.12 if cell.caption else y, cell.value, size=15 if large else 10, **centred
            )
            axes.text(x, y + 0.2, cell.caption, size=9 if large else 7, **centred)
    names = [
        textwrap.fill(name, 14 if large else 10, break_long_words=False) for name in grid.columns
    ]
    axes.set_xticks(range(len(grid.columns)), names, fontsize=10 if large else 8.5)
    axes.set_yticks(range(len(grid.rows)), [textwrap.fill(name, 12) for name in grid.rows])
    axes.set(xlim=(-0.5, len(grid.columns) - 0.5), ylim=(len(grid.rows) - 0.5, -0.5))
    axes.set(xlabel=grid.column_title, ylabel=grid.row_title)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@_draw.register
def _dots(dots: Dots, axes: Axes) -> None:
    per_row = dots.per_row
    for group, places in dots.places():
        axes.scatter(
            x=[place % per_row for place in places],
            y=[-(place // per_row) for place in places],
            s=22 if per_row > 20 else 70,
            c=group.color if group.solid else "white",
            edgecolors=group.color,
            linewidths=0.7 if group.faint else 1.4,
            label=group.label,
        )
    axes.set_aspect("equal")
    axes.margins(0.03, 0.06)
    axes.set_axis_off()
    _legend_below(axes, drop=0.5)
