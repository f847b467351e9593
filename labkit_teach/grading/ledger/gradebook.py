"""`gradebook.csv`. It is output only, and its columns are a promise to instructors' scripts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.ledger import Ledger
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import loosely
from labkit_teach.grading.ledger.rulings import ADJUSTMENTS, CHECKED, TOTAL, as_row
from labkit_teach.grading.spreadsheets import (
    Line,
    for_a_spreadsheet,
    is_same_cell,
    plain_number,
    read_lines,
)

GRADEBOOK = "gradebook.csv"
ALWAYS_THERE = ("student", "total", "possible", "status")


def line_of(row: Row, results: Results) -> Line:
    line, points = {"student": row.student}, row.points
    for item in results.items:
        line[item.name] = f"{points[item.name]:g}" if item.name in points else ""
    line |= {"total": f"{row.total:g}", "possible": str(row.possible), "status": row.status}
    if results.has_ids:
        line["id"] = row.sheet.student_id or ""
    if results.has_ids or results.has_penalty:
        line["late"] = ""
        if row.is_late:
            line["late"] = "waived" if row.is_waived else "yes"
    return line


def gradebook(results: Results) -> str:
    lines = [line_of(row, results) for row in results.rows]
    header = list(lines[0]) if lines else list(ALWAYS_THERE)
    return for_a_spreadsheet([header, *(list(line.values()) for line in lines)])


def read_gradebook(folder: Path) -> list[Line]:
    """A spreadsheet may have saved it since we wrote it. One that is lost or damaged has no lines."""
    try:
        return read_lines(folder / GRADEBOOK, ALWAYS_THERE)
    except (ValueError, FileNotFoundError):
        return []


def refuse_typed_marks(folder: Path, ledger: Ledger, results: Results) -> None:
    """A mark that was typed into the gradebook would be lost, so the instructor must move it."""
    rows = [
        as_row({"student": student, "exercise": subject, "points": points, "comment": ""})
        for line in read_gradebook(folder)
        for student, subject, points in _typed_in(line, ledger, results)
    ]
    if rows:
        listed = "\n".join(rows)
        raise ValueError(
            f"Marks have been typed into {folder / GRADEBOOK}, which is only output. Nothing was "
            f"changed.\nTo use those marks, add these rows to {folder / ADJUSTMENTS}:\n\n{listed}\n\n"
            f"To throw them away, delete {GRADEBOOK}. Then run the command again."
        )


def _typed_in(line: Line, ledger: Ledger, results: Results) -> Iterator[tuple[str, str, str]]:
    """The rulings that this line amounts to, except those that are already in force."""
    student = _whose(line, ledger, results)
    columns = [*(item.name for item in ledger.items if item.name in line), "total", "status"]
    # A spreadsheet that was open during a run may hold an older line. So we compare it with the
    # line that it is nearest to, of all that we have written.
    newest_first = ledger.gradebook_lines.get(student, [{}])[::-1]
    original = min(newest_first, key=lambda ours: len(_changed(line, ours, columns)))
    changed = _changed(line, original, columns)
    if not changed:
        return
    row = next((row for row in results.rows if row.student == student), None)
    in_force = line_of(row, results) if row else {}

    exercises = [column for column in changed if column not in ("total", "status") and line[column]]
    wanted = list(exercises)
    if "total" in changed and line["total"] and not _only_adds_up(line, original, exercises):
        wanted.append(TOTAL)
    for column in wanted:
        if not is_same_cell(line[column], in_force.get(column, "")):
            number = plain_number(line[column])
            yield student, column, line[column] if number is None else f"{number:g}"
    says_ok = "status" in changed and line["status"].casefold() == "ok"
    if says_ok and row and row.has_a_mark and any(not each.needs_a_mark for each in row.doubts):
        yield student, CHECKED, ""


def _whose(line: Line, ledger: Ledger, results: Results) -> str:
    name = printable(line["student"])
    if name in ledger.gradebook_lines:
        return name
    for student in ledger.gradebook_lines:
        if loosely(student) == loosely(name):  # a spreadsheet saves "007" as "7"
            return student
    try:
        person = results.directory.find(name)  # a line that was added by hand
    except ValueError:
        person = None
    return person.student if person else name


def _changed(line: Line, ours: Line, columns: Sequence[str]) -> list[str]:
    return [column for column in columns if not is_same_cell(line[column], ours.get(column, ""))]


def _only_adds_up(line: Line, original: Line, exercises: Sequence[str]) -> bool:
    """Has the total only followed the exercises' marks that were typed?"""

    def rise_in(column: str) -> float:
        return (plain_number(line[column]) or 0) - (plain_number(original.get(column)) or 0)

    return bool(exercises) and abs(rise_in("total") - sum(map(rise_in, exercises))) < 0.005
