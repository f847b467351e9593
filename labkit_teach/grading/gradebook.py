"""`gradebook.csv`. Its columns are a promise to instructors' spreadsheets and scripts."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.results import Results, Row, exercises_in, possible

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accented names
OUR_COLUMNS = ("student", "total", "possible", "status")  # and one for each exercise
FORMULA = r"""(?=[\s"]*[=+@-])"""


def our_cells(row: Row, results: Results) -> dict[str, str]:
    """A student's line as the grader made it, by column."""
    marks = {e.name: row.mark(chapter, e) for chapter, e in exercises_in(results.chapters)}
    return {
        "student": row.student,
        **{name: f"{mark.points:g}" if mark else "" for name, mark in marks.items()},
        "total": f"{row.added_up:g}",
        "possible": str(possible(results.chapters_of(row))),
        "status": replace(row, edits={}).status,
    }


def gradebook(results: Results) -> str:
    lines = [our_cells(row, results) | row.edits for row in results.rows]
    header = list(dict.fromkeys(column for line in lines for column in line))
    cells = [header, *([line.get(column, "") for column in header] for line in lines)]
    return BYTE_ORDER_MARK + csv_text([_as_text(cell) for cell in line] for line in cells)


def read_gradebook(path: Path) -> list[dict[str, str]]:
    """The lines of a gradebook, which a spreadsheet may have saved since we wrote it."""
    header, rows = read_rows(path, OUR_COLUMNS)
    return [
        {column: _as_typed(cell) for column, cell in zip(header, row, strict=False) if column}
        for row in rows
    ]


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _as_text(words: str) -> str:
    """Disarm a formula, also after a semicolon, where Excel starts a cell in much of Europe."""
    return re.sub(rf"(^|;){FORMULA}", r"\1'", words)


def _as_typed(cell: str) -> str:
    return re.sub(rf"(^|;)'{FORMULA}", r"\1", cell)
