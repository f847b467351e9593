"""Charts as text, with plotext. Marks differ by symbol, so they need no colour."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import singledispatch
from itertools import cycle, groupby

import plotext

from labkit.display.charts import Bars, Chart, Dots, Grid, Limits, Line, Plot, Points, thinned
from labkit.display.tables import Table
from labkit.display.text import number, wrap

WIDEST = 64


def draw(chart: Chart, width: int) -> str:
    body = _body(chart, min(width, WIDEST))
    return f"{wrap(chart.title, width)}\n{body}" if chart.title else body


def _begin(width: int, height: int) -> None:
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)


def _finish(
    xlim: Limits, ylim: Limits, xticks: Mapping[float, str], yticks: Mapping[float, str]
) -> str:
    plotext.xlim(*xlim)
    plotext.ylim(*ylim)
    plotext.xticks(list(xticks), list(xticks.values()))
    plotext.yticks(list(yticks), list(yticks.values()))
    # plotext passes the ticks through a set, so their order differs from run to run. That order
    # decides which of two crowded labels is written, so put it back.
    monitor = plotext.active().monitor
    monitor.xticks[0], monitor.xlabels[0] = list(xticks), list(xticks.values())
    monitor.yticks[0], monitor.ylabels[0] = list(yticks), list(yticks.values())
    lines = plotext.uncolorize(plotext.build()).rstrip().splitlines()
    return "\n".join(line.rstrip() for line in lines)


def _legend(entries: Iterable[tuple[str, str]], width: int) -> list[str]:
    return [wrap(f"{symbol} {label}", width, " ", "   ") for symbol, label in entries if label]


def _symbols(plot: Plot) -> Iterator[str]:
    lines, guides, points = cycle("•+x*~"), cycle(":-="), cycle("@O#%&")
    given: dict[object, str] = {}  # marks of the same kind and colour share a symbol
    for mark in plot.marks:
        if isinstance(mark, Line) and mark.faint:
            yield "."
            continue
        if isinstance(mark, Points):
            pool = points
        elif mark.dashed:
            pool = guides
        else:
            pool = lines
        if (pool, mark.color) not in given:
            given[pool, mark.color] = next(pool)
        yield given[pool, mark.color]


@singledispatch
def _body(chart: object, width: int) -> str:
    raise TypeError(f"Cannot draw a {type(chart).__name__}.")


@_body.register
def _plot(plot: Plot, width: int) -> str:
    _begin(width, _height(plot))
    marks = list(zip(plot.marks, _symbols(plot), strict=True))
    # Guides first, then curves, then points: what is drawn last stays visible.
    lines = [(mark, symbol) for mark, symbol in marks if isinstance(mark, Line)]
    guides = [(line, symbol) for line, symbol in lines if line.faint or line.dashed]
    others = [(line, symbol) for line, symbol in lines if not (line.faint or line.dashed)]
    for line, symbol in guides + others:
        _trace(plotext.plot, line, symbol)
    curves = [(line, symbol) for line, symbol in lines if line.label and not line.dashed]
    for turn, (curve, symbol) in enumerate(curves[:-1]):
        _show_through(curve, symbol, turn, len(curves), plot, width)
    for mark, symbol in marks:
        if isinstance(mark, Points) and mark.size:
            _trace(plotext.scatter, mark, symbol)
    for mark in plot.marks:
        if isinstance(mark, Points):
            _names(mark, plot, width)
    chart = _finish(plot.xlim, plot.ylim, *plot.ticks())
    xlabel = [line.rjust(width) for line in wrap(f"{plot.xlabel} →", width).splitlines()]
    legend = _legend(((symbol, mark.label) for mark, symbol in marks), width)
    return "\n".join([wrap(f"↑ {plot.ylabel}", width), chart, *xlabel, *legend])


def _height(plot: Plot) -> int:
    """In lines. The plot grows if it has more names on its y axis than rows to write them on."""
    frame_and_x_ticks = 3
    rows = 16 if plot.square else 11
    if len(plot.yticks) > rows:
        rows = len(plot.yticks) + 2  # with a row to spare at each end
    return rows + frame_and_x_ticks


def _trace(draw: Callable[..., None], mark: Line | Points, symbol: str) -> None:
    x, y = thinned(mark.x, mark.y)
    if len(x):
        draw(x.tolist(), y.tolist(), marker=symbol)


def _column_width(plot: Plot, width: int) -> float:
    """How much of the x axis one column of text covers."""
    low, high = plot.xlim
    _, yticks = plot.ticks()
    columns = width - 3 - max(map(len, yticks.values()))  # less the frame and the y axis's ticks
    return (high - low) / columns


def _show_through(curve: Line, symbol: str, turn: int, turns: int, plot: Plot, width: int) -> None:
    """Redraw a curve in some columns, so that no later curve hides all of it.

    The curves take turns: of three curves, each is on top in every third column.
    """
    x, y = thinned(curve.x, curve.y)
    columns = ((x - plot.xlim[0]) / _column_width(plot, width)).round()
    ours = columns % turns == turn
    if ours.any():
        plotext.scatter(x[ours].tolist(), y[ours].tolist(), marker=symbol)


def _names(points: Points, plot: Plot, width: int) -> None:
    (low, high), column = plot.xlim, _column_width(plot, width)
    for x, y, name in zip(points.x, points.y, points.names, strict=False):
        if math.isnan(x + y):
            continue
        length = (len(name) - 1) * column
        gap = 1.1 * column if points.size else 0
        fits_left, fits_right = x - gap - length >= low, x + gap + length <= high
        leftward = not fits_right or (points.side == "left" and fits_left)
        plotext.text(name, x - gap - length if leftward else x + gap, y, alignment="left")


@_body.register
def _bars(bars: Bars, width: int) -> str:
    parts = []
    room = min(width // 2 - 6, max(len(name) for group in bars.groups.values() for name in group))
    values = [number(v, bars.digits) for group in bars.groups.values() for v in group.values()]
    for group, series in bars.groups.items():
        _begin(width, len(series))
        plotext.frame(False)
        labels, shortened_names = {}, []
        for row, (name, value) in enumerate(series.items()):
            shown = number(value, bars.digits).rjust(max(map(len, values)))
            short = name if len(name) <= room else f"{name[: room - 1]}…"
            if short != name:
                shortened_names.append((short, f"= {name}"))
            labels[float(-row)] = f"{short:>{room}} {shown} "
            if value == 0 or math.isnan(value):
                plotext.plot([0, 0], [-row, -row], marker="|")
            else:
                plotext.plot([0, value], [-row, -row], marker="█")
        bottom = min(1 - len(series), -0.4)  # the y axis needs a length, even for a single bar
        chart = _finish(bars.xlim, (bottom, 0), {}, labels)
        if group:
            parts.append(wrap(group, width))
        parts += [chart, *_legend(shortened_names, width)]
    low, high = bars.xlim
    return "\n".join([*parts, wrap(f"Bars: {bars.xlabel}, from {low:,g} to {high:,g}.", width)])


@_body.register
def _grid(grid: Grid, width: int) -> str:
    rows = []
    for name, cells in zip(grid.rows, grid.cells, strict=True):
        rows.append([name, *(cell.value for cell in cells)])
        if any(cell.caption for cell in cells):
            rows.append(["", *(cell.caption for cell in cells)])
    key = wrap(f"Rows: {grid.row_title}. Columns: {grid.column_title}.", width)
    return f"{Table(['', *grid.columns], rows).text(width)}\n{key}"


@_body.register
def _dots(dots: Dots, width: int) -> str:
    symbols = "".join(group.symbol * group.count for group in dots.groups)
    rows = wrap(symbols, min(dots.per_row, width)).splitlines()
    shown = []
    for row, repeats in groupby(rows):
        count = len(list(repeats))
        if count < 5:
            shown += [row] * count
        else:
            shown += [row, row, f"(and {count - 2} more such rows)"]
    legend = _legend(((group.symbol, group.label) for group in dots.groups), width)
    return "\n".join([*shown, *legend])
