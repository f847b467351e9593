"""Read the wanted columns of a table in a text file. The separator need not be a comma."""

import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from labkit.report.read import weka
from labkit.report.read.further_headings import count_further_rows
from labkit.report.read.layout import (
    ROWS_SEARCHED,
    Layout,
    cells_of_any_length,
    find_header,
    find_layout,
    reader_of,
    skip_to_data,
)
from labkit.report.read.names import listed, quoted, tidy
from labkit.report.read.no_header import ADD_A_HEADER, check_header
from labkit.report.read.numbers import is_number
from labkit.report.read.table import Column, column_index
from labkit.report.read.text_file import read_text

MAX_ROWS_IN_CELL = 100  # a cell with more lines that look like rows has a stray quotation mark


class CsvFile:
    """The header is the row that best fits the `wanted` names."""

    @cells_of_any_length()
    def __init__(self, name: str, text: str, wanted: Sequence[str]) -> None:
        self.name = name
        self._text = text
        self._layout = find_layout(text, wanted)
        self.header = weka.fill_headings(self._layout.header)
        self._header_warnings = check_header(text, self._layout, wanted)
        self.keeps_empty_rows = False

    @cells_of_any_length()
    def take(self, indices: Sequence[int]) -> tuple[list[Column], list[str]]:
        layout = self._layout
        reader = reader_of(self._text, layout.separator)
        skip_to_data(reader, layout)

        first_index = indices[0]
        cells_at: dict[int, list[str]] = {index: [] for index in indices}
        lines = array("i")  # much smaller than a list of integers
        top_rows: list[list[str]] = []
        multiline_rows = []
        for line, row in _data_rows(reader, layout, keep_empty=self.keeps_empty_rows):
            lines.append(line)
            row[first_index] = sys.intern(row[first_index])  # equal labels share one string
            for index in indices:
                cells_at[index].append(row[index])
            if len(top_rows) < ROWS_SEARCHED:
                top_rows.append(row)
            if reader.line_num > line:
                multiline_rows.append(line)
        if not lines:
            raise ValueError("The file has a header, but no rows below it.")

        columns = [
            Column(tidy(self.header[index]), cells, np.asarray(lines), "line", layout.separator)
            for index, cells in cells_at.items()
        ]
        further_rows = count_further_rows(top_rows, columns)
        warnings = [
            f"Line {line} was read as part of the header, and not as a case. It holds "
            f"{listed([tidy(cell) for cell in row if cell.strip()], most=4)}."
            for line, row in zip(lines[:further_rows], top_rows, strict=False)
        ]
        if further_rows:
            case_rows = np.arange(further_rows, len(lines))
            columns = [column.in_order(case_rows) for column in columns]
            multiline_rows = [line for line in multiline_rows if line >= lines[further_rows]]
        return columns, warnings + self._warnings(indices, cells_at[first_index], multiline_rows)

    def _warnings(
        self, indices: Sequence[int], true_labels: list[str], multiline_rows: list[int]
    ) -> list[str]:
        warnings = list(self._header_warnings)
        reader = reader_of(self._text, self._layout.separator)
        for row in islice(reader, self._layout.rows_above):
            if len(row) > max(indices) and row[indices[0]] in true_labels:
                warnings.append(
                    f"Line {reader.line_num} looks like a case, but nothing above the header "
                    "was read."
                )
                break
        if multiline_rows:
            warnings.append(
                f"A quoted cell runs over several lines in {len(multiline_rows):,} of the rows, "
                f"first at line {multiline_rows[0]}. If that is a stray quotation mark, it has "
                "swallowed other rows."
            )
        if self._layout.warning:
            warnings.append(self._layout.warning)
        return warnings


@cells_of_any_length()
def read_rows(path: Path, wanted: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The header and every row of a small table. The `wanted` columns get the names asked for."""
    text = read_text(path)
    layout = find_header(text, wanted)
    header = [tidy(cell) for cell in layout.header]
    for name in wanted:
        header[column_index(name, layout.header)] = name
    reader = reader_of(text, layout.separator)
    skip_to_data(reader, layout)
    return header, [row for _, row in _data_rows(reader, layout, min_cells=1)]


def _data_rows(
    reader: Any, layout: Layout, min_cells: int = 2, keep_empty: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the line where it starts.

    A short row is filled with empty cells, as long as it has at least `min_cells`. With
    `keep_empty`, a row of empty cells is yielded too, though a blank line is not.
    """
    width = len(layout.header)
    header_is_numbers = all(map(is_number, layout.header))  # then a case can be the same as it
    split_at_spaces = layout.separator == " "
    needs_error_cell = split_at_spaces and weka.is_weka_header(layout.header)
    if split_at_spaces or layout.has_row_names:
        min_cells = width  # in a short row, we could not tell which cell is missing

    row: list[str] = []
    first_line = last_line = reader.line_num
    for row in reader:
        first_line = last_line + 1
        last_line = reader.line_num
        if not "".join(row).strip() and not (keep_empty and len(row) == width):
            continue
        if row == layout.header and not header_is_numbers:
            raise ValueError(
                f"Line {first_line} repeats the header. If files were joined, keep only the first "
                f"header. If both lines are cases, {ADD_A_HEADER}."
            )

        if layout.has_row_names:
            cells = row[1:]
        elif needs_error_cell:
            cells = weka.with_error_cell(row)
        else:
            cells = row
        fits = len(cells) == width or _can_be_fitted(cells, width, min_cells)
        if last_line > first_line and (not fits or _has_rows_in_a_cell(row, layout)):
            at_end_of_file = next(reader, None) is None
            state = "never closed" if at_end_of_file else f"open until line {last_line}"
            raise ValueError(f"Line {first_line} opens a quotation mark that is {state}.")
        if not fits:
            raise ValueError(f"Line {first_line} {_why_wrong_width(row, layout)}")
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        yield first_line, cells

    if row:  # the empty line that `reader_of` adds at the end was read as part of a quoted cell
        raise ValueError(f"Line {first_line} opens a quotation mark that is never closed.")


def _can_be_fitted(cells: list[str], width: int, min_cells: int) -> bool:
    """Whether there are enough cells, and all those beyond the header's `width` are empty."""
    return len(cells) >= min_cells and not "".join(cells[width:]).strip()


def _has_rows_in_a_cell(row: list[str], layout: Layout) -> bool:
    """Whether the longest cell has many lines, nearly all of which look like rows of the table."""
    lines = max(row, key=len).splitlines()
    separators_in_a_row = len(layout.header) - 1
    if layout.has_row_names:
        separators_in_a_row += 1
    row_like_lines = sum(line.count(layout.separator) == separators_in_a_row for line in lines)
    return row_like_lines > MAX_ROWS_IN_CELL and row_like_lines > 0.9 * len(lines)


def _why_wrong_width(row: list[str], layout: Layout) -> str:
    if len(row) == 1:
        return (
            f"holds only {quoted(tidy(row[0]))}. If that is a case, fill in its other cells. If "
            "it is a note, delete it."
        )
    width = len(layout.header)
    extra = " and each row has a name" if layout.has_row_names else ""
    fault = f"has {len(row)} cells, but the header has {width}{extra}."
    if layout.separator == " ":
        return (
            f"{fault} Between spaces, an empty cell or one that holds a space needs quotation "
            f"marks. The line reads {quoted(' '.join(row))}."
        )
    if len(row) <= width:
        return fault
    advice = "A cell that holds the separator, such as 0,5 among commas, needs quotation marks."
    if len(row) == width + 1 and not layout.has_row_names:
        advice += (
            f" Or if {quoted(row[0])} is the row's name, as R writes it, start the header with "
            "a name for that column."
        )
    return f"{fault} The line reads {quoted(layout.separator.join(row))}. {advice}"
