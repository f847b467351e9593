"""`gradebook.csv`. Its columns are a promise to instructors' spreadsheets and scripts."""

import re

from labkit_teach.grading.output_folder import csv_text
from labkit_teach.grading.results import Results, exercises_in, possible

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accented names


def gradebook(results: Results) -> str:
    columns = list(exercises_in(results.chapters))
    lines = [
        ["student", *(exercise.name for _, exercise in columns), "total", "possible", "status"]
    ]
    for row in results.rows:
        marks = [row.mark(chapter, exercise) for chapter, exercise in columns]
        points = [f"{mark.points:g}" if mark else "" for mark in marks]
        out_of = str(possible(results.chapters_of(row)))
        lines.append(
            [_as_text(row.student), *points, f"{row.total:g}", out_of, _as_text(row.status)]
        )
    return BYTE_ORDER_MARK + csv_text(lines)


def _as_text(words: str) -> str:
    """Disarm a formula, also after a semicolon, where Excel starts a cell in much of Europe."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+@-])""", r"\1'", words)
