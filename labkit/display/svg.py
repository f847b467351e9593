"""Charts as inline SVG and HTML: quick enough for a slider, and in the page's own text colour."""

import base64
import math
import re
from collections.abc import Callable, Iterable
from functools import singledispatch
from html import escape

import numpy as np

from labkit.display import palette
from labkit.display.charts import (
    Bars,
    Chart,
    Dots,
    Grid,
    Limits,
    Line,
    Plot,
    Points,
    Values,
    padded,
    thinned,
)
from labkit.display.text import number

WIDTH = 300
LETTER_WIDTH = 6
BELOW_A_PLOT = 34  # room for the x axis's ticks and name
INLINE_SVG = re.compile(
    r'(?s)<svg viewBox="0 0 \d+ (\d+)" role="img" aria-label="(.*?)".*?>(.*?)</svg>'
)
Scale = Callable[[Values], Values]
OFFSETS = {  # from a point to its name: right, down, and which part of the name goes there
    "right": (8, 4, "start"),
    "left": (-8, 4, "end"),
    "above": (0, -8, "middle"),
    "below": (0, 16, "middle"),
}


def draw(chart: Chart) -> str:
    title = f'<div style="font-weight:bold;margin-bottom:.2em">{escape(chart.title)}</div>'
    return f'<div style="line-height:1.3;font-size:13px">{title}{_body(chart)}</div>'


def as_images(markup: str) -> str:
    """Turn each inline SVG into an image, since an untrusted notebook strips inline SVG.

    An image cannot see the page's text colour, so it has dark text on a white background.
    """

    def image(svg: re.Match[str]) -> str:
        height, description, drawing = svg.groups()
        file = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 {WIDTH + 8} {int(height) + 8}" '
            'font-family="sans-serif" font-size="11" color="#222" fill="#222">'
            f'<rect x="-4" y="-4" width="100%" height="100%" fill="#fff"/>{drawing}</svg>'
        )
        source = f"data:image/svg+xml;base64,{base64.b64encode(file.encode()).decode()}"
        return f'<img src="{source}" alt="{description}" style="width:100%;display:block">'

    return INLINE_SVG.sub(image, markup)


def _svg(height: float, parts: Iterable[str], description: str) -> str:
    return (
        f'<svg viewBox="0 0 {WIDTH} {height:.0f}" role="img" aria-label="{escape(description)}" '
        f'style="width:100%;display:block" font-size="11" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{escape(words)}</text>'


def _legend(entries: Iterable[tuple[str, str, str]]) -> str:
    items = "".join(
        f'<span><span style="color:{color}">{symbol}</span> {escape(label)}</span>'
        for symbol, color, label in entries
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 1em;font-size:12px">{items}</div>'


def _scale(limits: Limits, start: float, end: float) -> Scale:
    """A function from values on an axis to places in the drawing, between `start` and `end`."""
    return lambda values: np.interp(values, padded(limits), (start, end))


@singledispatch
def _body(chart: object) -> str:
    raise TypeError(f"Cannot draw a {type(chart).__name__}.")


def _frame(plot: Plot) -> tuple[float, float, float, float]:
    """The left, right, top and bottom of the area inside the axes."""
    _, yticks = plot.ticks()
    left = 24 + LETTER_WIDTH * max(map(len, yticks.values()))  # room for the y axis's words
    right, top = WIDTH - 10, 8
    bottom = top + (right - left) * (0.9 if plot.square else 0.62)
    return left, right, top, bottom


def places_in(plot: Plot, x: Values, y: Values) -> tuple[Values, Values]:
    """Where these points are drawn, as shares of the drawing's width and of its height."""
    left, right, top, bottom = _frame(plot)
    across, up = _scale(plot.xlim, left, right), _scale(plot.ylim, bottom, top)
    return across(x) / WIDTH, up(y) / round(bottom + BELOW_A_PLOT)


@_body.register
def _plot(plot: Plot) -> str:
    xticks, yticks = plot.ticks()
    left, right, top, bottom = _frame(plot)
    across, up = _scale(plot.xlim, left, right), _scale(plot.ylim, bottom, top)
    grid = [f"M{across(tick):.1f} {top}V{bottom:.1f}" for tick in xticks]
    grid += [f"M{left} {up(tick):.1f}H{right}" for tick in yticks]
    parts = [f'<path d="{"".join(grid)}" stroke="#8883"/>']
    parts += [_text(across(tick), bottom + 13, name) for tick, name in xticks.items()]
    parts += [_text(left - 4, up(tick) + 4, name, "end") for tick, name in yticks.items()]
    parts.append(_text((left + right) / 2, bottom + 28, plot.xlabel))
    parts.append(_text(-(top + bottom) / 2, 11, plot.ylabel, extra='transform="rotate(-90)"'))
    parts += [
        _line(mark, across, up) if isinstance(mark, Line) else _points(mark, across, up)
        for mark in plot.marks
    ]
    legend = _legend((_symbol(mark), mark.color, mark.label) for mark in plot.marks if mark.label)
    return _svg(bottom + BELOW_A_PLOT, parts, f"{plot.ylabel} against {plot.xlabel}") + legend


def _symbol(mark: Line | Points) -> str:
    if isinstance(mark, Points):
        return "●"
    if mark.filled:
        return "■"
    if mark.dashed:
        return "┅"
    return "─" if mark.faint else "━"


def _line(line: Line, across: Scale, up: Scale) -> str:
    x, y = thinned(line.x, line.y)
    if not len(x):
        return ""
    x, y = across(x).tolist(), up(y).tolist()
    path = "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in zip(x, y, strict=True))
    if line.faint:
        thickness = 0.7
    elif line.dashed or line.filled:
        thickness = 1.2
    else:
        thickness = 2.2
    dashes = ' stroke-dasharray="4 3"' if line.dashed else ""
    stroke = (
        f'<path d="{path}" fill="none" stroke="{line.color}" stroke-width="{thickness}" '
        f'stroke-linejoin="round"{dashes}/>'
    )
    if not line.filled:
        return stroke
    back_along_zero = f"V{up(0):.1f}H{x[0]:.1f}Z"
    return f'<path d="{path}{back_along_zero}" fill="{line.color}" opacity=".35"/>{stroke}'


def _points(points: Points, across: Scale, up: Scale) -> str:
    right, down, anchor = OFFSETS[points.side] if points.size else (0, 4, "middle")
    parts = []
    for index, (x, y) in enumerate(zip(across(points.x), up(points.y), strict=True)):
        if math.isnan(x + y):
            continue
        radius = 4 * points.size
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{points.color}"/>')
        if points.names:
            name = points.names[index]
            name_y = max(y + down, 9)  # any higher, and the top of the drawing would cut it off
            overflows = anchor == "start" and x + right + LETTER_WIDTH * len(name) > WIDTH
            if overflows:
                parts.append(_text(x - right, name_y, name, "end"))
            else:
                parts.append(_text(x + right, name_y, name, anchor))
    return "".join(parts)


@_body.register
def _bars(bars: Bars) -> str:
    low, high = bars.xlim

    def percent(value: float) -> float:
        return 100 * (min(max(value, low), high) - low) / (high - low)

    rows = []
    for group, values in bars.groups.items():
        if group:
            rows.append(f'<b style="grid-column:1/-1;margin-top:.3em">{escape(group)}</b>')
        for series, value in values.items():
            # An untrusted notebook strips the word `currentColor`. So a bar is drawn as a border,
            # which takes the colour of the text when no colour is given.
            color = bars.color(series).replace(palette.INK, "")
            start, end = sorted((percent(0), percent(0 if math.isnan(value) else value)))
            rows.append(
                f'<span>{escape(series)}</span><div style="background:#8882">'
                f'<div style="margin-left:{start:.1f}%;width:{end - start:.1f}%;min-width:1px;'
                f'border-top:1.1em solid {color}"></div></div>'
                f'<span style="text-align:right">{number(value, bars.digits)}</span>'
            )
    axis = f"{escape(bars.xlabel)}, from {low:,g} to {high:,g}"
    return (
        '<div style="display:grid;grid-template-columns:fit-content(40%) 1fr 4.8em;gap:.3em .5em;'
        f'align-items:center">{"".join(rows)}'
        f'<small style="grid-column:1/-1;text-align:center">{axis}</small></div>'
    )


@_body.register
def _grid(grid: Grid) -> str:
    style = "text-align:center;padding:.35em .2em;font-weight:normal;border:0"
    span = len(grid.columns)
    names = "".join(f'<th style="{style}">{escape(name)}</th>' for name in grid.columns)
    rows = [
        f'<tr><td></td><th colspan="{span}" style="{style}">',
        f"<i>{escape(grid.column_title)}</i></th>",
        f'<tr><th style="{style}"><i>{escape(grid.row_title)}</i></th>{names}',
    ]
    for name, cells in zip(grid.rows, grid.cells, strict=True):
        rows.append(f'<tr><th style="{style}">{escape(name)}</th>')
        for cell in cells:
            opacity = round(10 + 105 * cell.strength)  # out of 255
            rows.append(
                f'<td style="{style};background:{cell.color}{opacity:02x}">'
                f"<b>{escape(cell.value)}</b><br><small>{escape(cell.caption)}</small></td>"
            )
    # Below its least width the table scrolls sideways, so that no number breaks over two lines.
    least, names_width = least_width(grid), _names_width(grid)
    return (
        f'<div style="overflow-x:auto"><table style="width:100%;min-width:{least:g}ch;'
        "table-layout:fixed;border-collapse:separate;border-spacing:2px;color:inherit;font-size:inherit;"
        f'overflow-wrap:anywhere"><col style="width:{names_width}ch">{"".join(rows)}</table></div>'
    )


def _names_width(grid: Grid) -> int:
    return min(max(map(len, grid.rows)), 14) + 2


def least_width(chart: Chart) -> float:
    """The characters across that a chart needs. Only a grid cannot shrink."""
    if not isinstance(chart, Grid):
        return 0
    digits = max(len(cell.value) for cells in chart.cells for cell in cells)
    return _names_width(chart) + len(chart.columns) * (digits + 1.6)


def needs_a_row(chart: Chart) -> bool:
    """Is the chart too wide to sit beside another?"""
    return isinstance(chart, Grid) and len(chart.columns) > 5


@_body.register
def _dots(dots: Dots) -> str:
    per_row, gap = dots.per_row, WIDTH / dots.per_row
    parts = []
    for group, places in dots.places():
        circles = "".join(
            f'<circle cx="{(place % per_row + 0.5) * gap:g}" '
            f'cy="{(place // per_row + 0.5) * gap:g}" r="{gap * 0.34:g}"/>'
            for place in places
        )
        fill, width = group.color if group.solid else "none", 0.6 if group.faint else 1.3
        parts.append(
            f'<g fill="{fill}" stroke="{group.color}" stroke-width="{width}">{circles}</g>'
        )
    legend = _legend(("●" if g.solid else "○", g.color, g.label) for g in dots.groups)
    return _svg(math.ceil(dots.total / per_row) * gap + 2, parts, "One dot a case") + legend
