"""Charts as plain descriptions. `picture`, `svg` and `terminal` each draw all of them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from labkit.display import palette
from labkit.display.text import decimal

Values = Any  # a sequence or an array of numbers
Limits = tuple[float, float]


@dataclass(frozen=True)
class Line:
    x: Values
    y: Values
    label: str = ""  # its entry in the legend
    color: str = palette.SERIES[0]
    _: KW_ONLY
    dashed: bool = False
    faint: bool = False  # a guide, such as a contour
    filled: bool = False  # shade down to zero


@dataclass(frozen=True)
class Points:
    x: Values
    y: Values
    label: str = ""
    color: str = palette.INK
    _: KW_ONLY
    names: Sequence[str] = ()  # written beside the points
    side: Literal["right", "left", "above", "below"] = "right"
    size: float = 1.0  # at size 0, only the names are drawn


def histogram(edges: Values, heights: Values, label: str, color: str) -> Line:
    """The filled outline of a row of bars. There is one more edge than there are heights."""
    x = np.repeat(edges, 2)
    y = np.r_[0, np.repeat(heights, 2), 0]
    return Line(x, y, label, color, filled=True)


def guide(x: Values, y: Values, label: str = "", color: str = palette.BASELINE) -> Line:
    """A dashed line for a baseline or a threshold."""
    return Line(x, y, label, color, dashed=True)


def thinned(x: Values, y: Values, most: int = 400) -> tuple[Values, Values]:
    """At most `most` points that trace the same curve, evenly spaced along its length."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    if len(x) <= most:
        return x, y
    steps = np.hypot(np.diff(x) / (np.ptp(x) or 1), np.diff(y) / (np.ptp(y) or 1))
    travelled = np.r_[0, np.cumsum(steps)]
    # Keep the point on each side of every evenly spaced place, so that a long jump has both ends.
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], most // 2))
    before = np.maximum(after - 1, 0)
    keep = sorted({*before, *after})
    return x[keep], y[keep]


class Chart:
    title: str


@dataclass(frozen=True)
class Plot(Chart):
    marks: Sequence[Line | Points]
    _: KW_ONLY
    xlabel: str
    ylabel: str
    title: str = ""
    xlim: Limits = (0, 1)
    ylim: Limits = (0, 1)
    # Ticks are {place: text}. For a log axis, plot logarithms and write the real values here.
    xticks: Mapping[float, str] = field(default_factory=dict)
    yticks: Mapping[float, str] = field(default_factory=dict)
    square: bool = False

    def ticks(self) -> tuple[Mapping[float, str], Mapping[float, str]]:
        return self.xticks or round_ticks(self.xlim), self.yticks or round_ticks(self.ylim)


@dataclass(frozen=True)
class Bars(Chart):
    """Horizontal bars from `{group: {series: value}}`. NaN is written as undefined."""

    groups: Mapping[str, Mapping[str, float]]
    _: KW_ONLY
    xlabel: str
    title: str = ""
    xlim: Limits = (0, 1)
    colors: Mapping[str, str] = field(default_factory=dict)  # by series
    digits: int = 3

    def color(self, series: str) -> str:
        """The colour given for this series, or else the palette's colours in turn."""
        names = list(dict.fromkeys(name for bars in self.groups.values() for name in bars))
        default = palette.SERIES[names.index(series) % len(palette.SERIES)]
        return self.colors.get(series, default)


@dataclass(frozen=True)
class Tile:
    value: str
    caption: str = ""
    color: str = palette.SERIES[0]
    strength: float = 1.0  # of the colour, from 0 to 1


@dataclass(frozen=True)
class Grid(Chart):
    """Coloured cells, such as a confusion matrix."""

    cells: Sequence[Sequence[Tile]]
    _: KW_ONLY
    rows: Sequence[str]
    columns: Sequence[str]
    row_title: str = "truth"
    column_title: str = "prediction"
    title: str = ""


@dataclass(frozen=True)
class DotGroup:
    count: int
    label: str
    color: str
    symbol: str  # stands for the colour in text
    _: KW_ONLY
    solid: bool = True
    faint: bool = False


@dataclass(frozen=True)
class Dots(Chart):
    """One dot for each case, a group at a time, in reading order."""

    groups: Sequence[DotGroup]
    _: KW_ONLY
    title: str = ""

    @property
    def total(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def per_row(self) -> int:
        return 40 if self.total > 400 else 20

    def places(self) -> Iterator[tuple[DotGroup, range]]:
        """Each group with the numbers of its dots, counted from 0 at the top left."""
        start = 0
        for group in self.groups:
            yield group, range(start, start + group.count)
            start += group.count


def round_ticks(limits: Limits) -> dict[float, str]:
    """About five round numbers between the limits."""
    low, high = limits
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) < 6.5)
    # The 1e-9 keeps a tick that lies on a limit, even after a rounding error.
    first = math.ceil(low / step - 1e-9)
    last = math.floor(high / step + 1e-9)
    values = [multiple * step for multiple in range(first, last + 1)]
    return {value: decimal(value, 10) if abs(value) < 1 else f"{value:,.10g}" for value in values}


def padded(limits: Limits) -> Limits:
    """A little room, so that a point on the edge is drawn whole."""
    margin = (limits[1] - limits[0]) * 0.03
    return limits[0] - margin, limits[1] + margin
