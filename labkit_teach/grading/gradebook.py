"""`gradebook.csv`. Its columns are a promise to instructors' spreadsheets and scripts."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.results import Results, Row, exercises_in, possible
from labkit_teach.homework.homework import Sheet

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accented names
OUR_COLUMNS = ("student", "total", "possible", "status")  # and one for each exercise
FORMULA = r"""(?=[\s"]*[=+@-])"""


def our_cells(row: Row, results: Results) -> dict[str, str]:
    """A student's line as the grader made it, by column."""
    names, points = [e.name for _, e in exercises_in(results.chapters)], row.ruled_points
    cells = {
        "student": row.student,
        **{name: f"{points[name]:g}" if name in points else "" for name in names},
        "total": f"{row.added_up:g}",
        "possible": str(possible(results.chapters_of(row))),
        "status": replace(row, edits={}).status,
    }
    if any(isinstance(chapter, Sheet) for chapter in results.chapters):
        cells["id"] = row.typed_id or ""
    if "id" in cells or row.rulings.penalty:
        cells["late"] = ("waived" if row.rulings.is_waived else "yes") if row.was_late else ""
    return cells


def gradebook(results: Results) -> str:
    lines = [our_cells(row, results) | row.edits for row in results.rows]
    header = list(dict.fromkeys(column for line in lines for column in line))
    cells = [header, *([line.get(column, "") for column in header] for line in lines)]
    return BYTE_ORDER_MARK + csv_text([as_text(cell) for cell in line] for line in cells)


def read_gradebook(path: Path) -> list[dict[str, str]]:
    """The lines of a gradebook, which a spreadsheet may have saved since we wrote it."""
    header, rows = read_rows(path, OUR_COLUMNS)
    return [
        {column: as_typed(cell) for column, cell in zip(header, row, strict=False) if column}
        for row in rows
    ]


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_text(words: str) -> str:
    """Disarm a formula, also after a semicolon, where Excel starts a cell in much of Europe."""
    return re.sub(rf"(^|;){FORMULA}", r"\1'", words)


def as_typed(cell: str) -> str:
    return re.sub(rf"(^|;)'{FORMULA}", r"\1", cell)
