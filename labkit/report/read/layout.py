"""Work out how a text file's table is laid out: its separator, its header and any row names."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from labkit.report.read import weka
from labkit.report.read.names import column_key

ROWS_SEARCHED = 100  # the header must be among this many rows at the top
# With the wrong separator, a quotation mark may never close. This limit ends such a search early.
CHARACTERS_SEARCHED = 2**21
SEPARATORS = ",;\t|"
FIRST_UNNAMED_WARNING = (
    "Each row has one more cell than the header. The first was taken for the row's name, as R "
    "writes it. If it is another that lacks a heading, add that heading."
)
LAST_UNNAMED_WARNING = (
    "The last column has no heading. If the first holds R's row names, each heading is one column "
    "too far left, and the wrong columns were read: move the headings to the right."
)


@dataclass(frozen=True)
class Layout:
    separator: str
    rows_above: int
    header: list[str]
    has_row_names: bool = False  # each row starts with a cell that has no heading
    warning: str = ""  # given if the headings could belong to other columns


@contextmanager
def cells_of_any_length() -> Iterator[None]:
    """Lift the csv module's limit on a cell's length. The limit is global, so it is put back."""
    before = csv.field_size_limit(2**31 - 1)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def reader_of(text: str, separator: str) -> Any:
    """A csv reader, with an empty line added at the end of the text.

    So the last row is empty, unless a quotation mark was never closed.
    """
    lines = _lines(text)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)


def find_header(text: str, wanted: Sequence[str], separators: str = SEPARATORS) -> Layout:
    """Find the separator and the header: the row that has the most `wanted` names.

    If it lacks some names, a tie goes to the row with more words. Any other tie goes to the
    higher row.
    """
    keys = set(map(column_key, wanted))
    best = Layout(",", 0, [])
    best_rank = None
    for separator in separators:
        reader = reader_of(text[:CHARACTERS_SEARCHED], separator)
        for index, row in enumerate(islice(reader, ROWS_SEARCHED)):
            names_found = _count_names(keys, row)
            has_all_names = bool(keys) and names_found == len(keys)
            words = 0 if has_all_names else sum(map(_has_letters, row))
            rank = (names_found, words, -index)
            if best_rank is None or rank > best_rank:
                best, best_rank = Layout(separator, index, row), rank
            if has_all_names:
                break
    return best


def find_layout(text: str, wanted: Sequence[str]) -> Layout:
    """Like `find_header`, but this also reads the layouts that R, NumPy and Weka write."""
    top = text[:CHARACTERS_SEARCHED]
    keys = set(map(column_key, wanted))
    layout = find_header(top, wanted)
    names_found = _count_names(keys, layout.header)
    if names_found < len(keys):
        # Spaces are tried last, because they would also split a title into cells.
        spaced = find_header(top, wanted, " ")
        if _count_names(keys, spaced.header) > names_found or len(layout.header) == 1:
            layout = spaced
            if layout.header[:1] == ["#"]:  # numpy.savetxt makes its header a comment
                layout = replace(layout, header=layout.header[1:])
    if weka.is_weka_header(layout.header):
        return layout
    return _detect_row_names(top, layout)


def skip_to_data(reader: Any, layout: Layout) -> None:
    """Move a new reader past the header, and past any rows above the header."""
    for _ in range(layout.rows_above + 1):
        next(reader)


def _detect_row_names(top: str, layout: Layout) -> Layout:
    """R's write.table starts each row with a name, and the header has no cell for that name."""
    reader = reader_of(top, layout.separator)
    skip_to_data(reader, layout)
    # R puts quotation marks around names. The csv reader removes them, so look at the raw lines.
    lines_from_header = islice(_lines(top), reader.line_num - 1, None)
    header_line = next(lines_from_header, "")
    first_data_line = next((line for line in lines_from_header if line.strip()), "")
    header_is_quoted = header_line.startswith('"')
    row_is_quoted = first_data_line.startswith('"')

    rows = [row for row in islice(reader, ROWS_SEARCHED) if _used_width(row) > 0]
    header_width = _used_width(layout.header)
    longer_rows = [row for row in rows if _used_width(row) == header_width + 1]
    if len(longer_rows) > len(rows) / 2:
        return _layout_for_longer_rows(layout, longer_rows, row_is_quoted)

    all_have_extra_cell = {len(row) for row in rows} == {len(layout.header) + 1}
    if header_is_quoted and row_is_quoted and all_have_extra_cell and _first_cells_differ(rows):
        if longer_rows:  # R wrote row names, and the last column is empty in most rows
            return replace(layout, has_row_names=True, warning=FIRST_UNNAMED_WARNING)
        # The extra cell is always empty, so each row may just end in a spare separator.
        return replace(layout, warning=LAST_UNNAMED_WARNING)
    return layout


def _layout_for_longer_rows(layout: Layout, rows: list[list[str]], row_is_quoted: bool) -> Layout:
    """Decide whether the first cell is a row name, when most rows have one value too many."""
    if not _first_cells_differ(rows):  # row names never repeat
        return layout
    if len(rows[0]) <= len(layout.header):
        # The header ends in an empty cell, as when a spreadsheet has saved R's file again.
        return replace(layout, warning=LAST_UNNAMED_WARNING)
    if row_is_quoted:
        return replace(layout, has_row_names=True)
    if layout.separator == ",":  # the extra cell may come from a decimal comma, as in 0,5
        return layout
    return replace(layout, has_row_names=True, warning=FIRST_UNNAMED_WARNING)


def _first_cells_differ(rows: list[list[str]]) -> bool:
    return len({row[0] for row in rows}) == len(rows)


def _used_width(row: list[str]) -> int:
    """The number of cells, without any empty ones at the end."""
    width = len(row)
    while width > 0 and not row[width - 1].strip():
        width -= 1
    return width


def _count_names(keys: set[str], row: list[str]) -> int:
    return len(keys.intersection(map(column_key, row)))


def _has_letters(cell: str) -> bool:
    return any(character.isalpha() for character in cell)


def _lines(text: str) -> Iterator[str]:
    """One line at a time, with its ending. `splitlines` would copy the whole text at once."""
    return (line[0] for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text))
