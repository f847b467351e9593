"""Write CSV that is safe to open in a spreadsheet, and read what people type into one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from labkit.display.text import as_number
from labkit.report.read.csv_file import read_rows

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accented names
# A cell can also start after a semicolon, which is Excel's separator in much of Europe.
CELL_START = "(^|;)"
# A spreadsheet takes a cell for a formula if it starts with =, +, @ or -.
FORMULA_AHEAD = r"""(?=[\s"]*[=+@-])"""

Line = dict[str, str]  # one row's cells, by their columns


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def for_a_spreadsheet(rows: Iterable[Sequence[str]]) -> str:
    """CSV in which an apostrophe stands before any text that could be taken for a formula."""
    safe_rows = [[_with_apostrophes(cell) for cell in row] for row in rows]
    return BYTE_ORDER_MARK + csv_text(safe_rows)


def read_lines(path: Path, columns: Sequence[str]) -> list[Line]:
    """Read a table that has these columns, and undo what `for_a_spreadsheet` did to its cells."""
    header, rows = read_rows(path, columns)
    return [
        {
            column: _without_apostrophes(cell)
            for column, cell in zip(header, row, strict=False)
            if column
        }
        for row in rows
    ]


def plain_number(cell: str | None) -> float | None:
    """A mark must be written as a plain number: "11/12" is not 0.92 of a point."""
    # The digits are limited, because a float cannot hold a number with hundreds of them.
    if re.fullmatch(r"\s*\d{0,50}[.,]?\d{1,50}\s*", cell or ""):
        return as_number(cell)
    return None


def is_same_cell(first: str, second: str) -> bool:
    """A spreadsheet may save 0.5 as "0,5" or as "0.50"."""
    if first.strip() == second.strip():
        return True
    return plain_number(first) is not None and plain_number(first) == plain_number(second)


def _with_apostrophes(cell: str) -> str:
    return re.sub(CELL_START + FORMULA_AHEAD, r"\1'", cell)


def _without_apostrophes(cell: str) -> str:
    return re.sub(f"{CELL_START}'{FORMULA_AHEAD}", r"\1", cell).strip()
