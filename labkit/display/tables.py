"""Tables that stay readable on a wide page and on a phone."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labkit.display.text import number, wrap
from labkit.display.view import View

SENTENCE = 24  # a cell longer than this is prose, and may wrap
PHONE = 42  # the characters of a table that fit across a notebook on a phone
# A table's font size, as a share of the size of the text around it.
USUAL_SIZE = 0.86
SMALLEST_SIZE = 0.74
PHONE_AT_USUAL_SIZE = 34  # the characters that fit across a notebook on a phone, with padding
CHARACTER_WIDTH = 0.64  # in em, because an untrusted notebook drops a length in ch
MARKED_STYLE = "font-weight:bold;background:#785EF033"


@dataclass(frozen=True, repr=False)
class Table(View):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    marked: Sequence[int] = ()  # the rows to stand out
    # If so, its HTML is split into narrower tables, which sit side by side where there is room.
    wraps: bool = False

    def html(self) -> str:
        if not self.wraps:
            return self._whole_html()
        parts = self._parts(PHONE)
        if len(parts) == 1:
            return self._whole_html()
        tables = "".join(self._only(columns)._whole_html() for columns in parts)
        return (
            f'{self._title_html()}<div style="display:flex;flex-wrap:wrap;gap:1em">{tables}</div>'
        )

    def _only(self, columns: Sequence[int]) -> "Table":
        header, *rows = ([line[i] for i in columns] for line in [self.header, *self.rows])
        return Table(header, rows, marked=self.marked)

    def _title_html(self) -> str:
        return f"<div><b>{html.escape(self.title)}</b></div>" if self.title else ""

    def _whole_html(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self._numeric()]
        is_crowded = self._least_width(padding=1.4) > PHONE_AT_USUAL_SIZE
        padding = ".25em .2em" if is_crowded else ".25em .4em"
        size = self._crowded_style() if is_crowded else f"font-size:{USUAL_SIZE}em"

        def line(tag: str, cells: Sequence[str], style: str) -> str:
            shared = f"padding:{padding};{style};text-align:"
            return "".join(
                f'<{tag} style="{shared}{side}">{html.escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )

        head = line("th", self.header, "border-bottom:1px solid #888")
        body = ""
        for index, row in enumerate(self.rows):
            style = MARKED_STYLE if index in self.marked else "font-weight:normal"
            body += f"<tr>{line('td', row, style)}</tr>"
        return (
            f'<div style="overflow-x:auto;line-height:1.3">{self._title_html()}'
            '<table style="border-collapse:collapse;margin:.2em 0;table-layout:auto;'
            f'color:inherit;{size}">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def _least_width(self, padding: float) -> float:
        """In characters, when every cell is wrapped at its spaces."""
        width = 0.0
        for column in zip(self.header, *self.rows, strict=True):
            words = " ".join(column).split()
            width += max(map(len, words), default=0) + padding
        return width

    def _crowded_style(self) -> str:
        """CSS that makes the table small enough for a phone, and spreads it out on a wide page."""
        fitting_size = USUAL_SIZE * PHONE_AT_USUAL_SIZE / self._least_width(padding=0.7)
        size = min(max(fitting_size, SMALLEST_SIZE), USUAL_SIZE)
        spread_width = CHARACTER_WIDTH * _widest(self._grid(range(len(self.header)), gap=2))
        # An untrusted notebook drops any style with `clamp` in it, and uses the size before it.
        return (
            f"width:100%;max-width:{spread_width:.0f}em;font-size:{size:.2f}em;"
            f"font-size:clamp({size:.2f}em,2vw,{USUAL_SIZE}em)"
        )

    def text(self, width: int) -> str:
        """The first layout that fits: a grid, a tighter grid, several grids, or paragraphs."""
        columns = list(range(len(self.header)))
        body = self._grid(columns, gap=2)
        if _widest(body) > width:
            body = self._grid(columns, gap=1)
        if _widest(body) > width:
            body = self._split(width)
        wordy = any(len(cell) > SENTENCE for row in self.rows for cell in row[1:])
        was_split = "\n\n" in body
        if _widest(body) > width or (wordy and was_split):
            body = self._records(width)
        return f"{wrap(self.title, width)}\n{body}" if self.title else body

    def _numeric(self) -> list[bool]:
        def is_number(cell: str) -> bool:
            return cell in ("", "undefined", "inf") or not cell.strip("0123456789.,%+-−/ ")

        return [all(is_number(row[i]) for row in self.rows) for i in range(len(self.header))]

    def _grid(self, columns: Sequence[int], gap: int) -> str:
        lines, numeric = [self.header, *self.rows], self._numeric()
        widths = {i: max(len(line[i]) for line in lines) for i in columns}

        def aligned(cell: str, column: int) -> str:
            return cell.rjust(widths[column]) if numeric[column] else cell.ljust(widths[column])

        laid_out = [(" " * gap).join(aligned(line[i], i) for i in columns) for line in lines]
        for index in self.marked:
            laid_out[index + 1] += " <"
        laid_out.insert(1, "─" * len(laid_out[0]))
        return "\n".join(line.rstrip() for line in laid_out)

    def _split(self, width: int) -> str:
        return "\n\n".join(self._grid(part, gap=2) for part in self._parts(width))

    def _parts(self, width: int) -> list[list[int]]:
        """The columns of several narrower tables, each repeating the first column."""
        parts = [[0]]
        for column in range(1, len(self.header)):
            if len(parts[-1]) > 1 and _widest(self._grid([*parts[-1], column], gap=2)) > width:
                parts.append([0])
            parts[-1].append(column)
        return parts

    def _records(self, width: int) -> str:
        """One paragraph for each row, where cells are too long to sit side by side."""
        lines = []
        for index, row in enumerate(self.rows):
            lines.append(wrap(f"{row[0]} <" if index in self.marked else row[0], width))
            for name, cell in zip(self.header[1:], row[1:], strict=True):
                lines.append(wrap(f"{name}: {cell}", width, "  ", "    "))
        return "\n".join(lines)


def table(
    columns: Mapping[str, Iterable[Any]],
    *,
    title: str = "",
    digits: int = 3,
    marked: Iterable[int] = (),
) -> Table:
    """A table from `{heading: values}`. The rows numbered in `marked` stand out."""
    cells = [[number(value, digits) for value in values] for values in columns.values()]
    if len({len(column) for column in cells}) > 1:
        lengths = {name: len(column) for name, column in zip(columns, cells, strict=True)}
        raise ValueError(f"The columns of a table must be equally long, but these are {lengths}.")
    rows = list(zip(*cells, strict=True))
    return Table([str(name) for name in columns], rows, title, [int(row) for row in marked])


def _widest(text: str) -> int:
    return max(map(len, text.splitlines()))
