"""Read a results folder of version 1 or 2.

Version 1 has only a gradebook and pages. Version 2 also has the grader's findings in results.json.
In both, the instructor could type marks into the gradebook, and the work itself was not kept.
"""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from labkit.display.text import as_number
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.gradebook import ALWAYS_THERE, GRADEBOOK
from labkit_teach.grading.ledger.ledger import LEDGER
from labkit_teach.grading.ledger.roster import Member, Person
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark
from labkit_teach.grading.spreadsheets import Line, is_same_cell, plain_number, read_lines

# These folders stored doubts as sentences, such as "check exercise 4.2: it timed out".
SENTENCE = re.compile(
    r"(?s)(?:check )?(?:exercise (?:\d+\.)?(?P<place>\d+)|the [\w ]+): (?P<words>.*)"
)


@dataclass
class OlderRow:
    person: Person
    sheet: Marksheet
    assigned: list[str] = field(default_factory=list)
    possible: float | None = None
    date: str = ""
    page: str = ""
    is_late: bool = False
    seed: str = ""  # a fingerprint
    replaced_other_work: bool = False
    is_only_in_the_gradebook: bool = False  # so its marks are known, and nothing else about them
    # How the row stood, with its rulings.
    ruled: dict[str, float] = field(default_factory=dict)  # by exercise, or for "total"
    penalty: float = 0.0
    was_in_doubt: bool = False
    has_odd_id: bool = False
    # What the instructor did to it in the gradebook.
    typed: dict[str, str] = field(default_factory=dict)  # by exercise, or for "total"
    was_set_to_ok: bool = False
    was_deleted: bool = False

    @property
    def points(self) -> dict[str, float]:
        ruled = {name: points for name, points in self.ruled.items() if name != "total"}
        return {name: mark.points for name, mark in self.sheet.marks.items()} | ruled

    @property
    def total(self) -> float:
        typed = {name: plain_number(cell) for name, cell in self.typed.items()}
        set_by_hand = self.ruled | {name: n for name, n in typed.items() if n is not None}
        if "total" in set_by_hand:
            return set_by_hand["total"]
        return round(sum((self.points | set_by_hand).values()) * (1 - self.penalty), 2)

    @property
    def is_settled_by_typing(self) -> bool:
        return bool(self.typed) or self.was_set_to_ok


@dataclass
class OlderFolder:
    rows: list[OlderRow] = field(default_factory=list)
    penalty: float = 0.0
    lms_roster: list[Member] = field(default_factory=list)
    own_roster: list[Member] = field(default_factory=list)
    adjustments: str = ""  # a fingerprint of the rulings that were applied
    own_columns: list[str] = field(default_factory=list)  # that the instructor added


def read_older_folder(folder: Path) -> OlderFolder | None:
    """None if the folder holds no results."""
    has_findings, lines = (folder / LEDGER).exists(), _gradebook_lines(folder)
    if not (has_findings or lines):
        return None
    try:
        saved = json.loads((folder / LEDGER).read_bytes()) if has_findings else {}
        older = OlderFolder(
            penalty=saved.get("penalty", 0.0),
            lms_roster=[Member(**member) for member in saved.get("roster", ())],
            own_roster=[Member(**member) for member in saved.get("listed", ())],
            adjustments=saved.get("adjustments", ""),
        )
        older.rows = _rows(saved.get("rows", ()), lines, _linked_pages(folder))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{folder / LEDGER} or {GRADEBOOK} is damaged: {error!r}.") from error
    if lines:
        ours = {*ALWAYS_THERE, "id", "late", *_exercise_columns(lines[0])}
        older.own_columns = [column for column in lines[0] if column not in ours]
    return older


def _gradebook_lines(folder: Path) -> list[Line]:
    """Typed marks are stored nowhere else, so a gradebook that cannot be read stops the run."""
    if not (folder / GRADEBOOK).exists():
        return []
    try:
        return read_lines(folder / GRADEBOOK, ALWAYS_THERE)
    except ValueError as error:
        raise ValueError(
            f"{folder / GRADEBOOK} cannot be read. {error} Mend that file, or delete it if it holds "
            "no marks that you need. Nothing was changed."
        ) from None


def _rows(
    saved_rows: Sequence[dict[str, Any]], lines: Sequence[Line], pages: dict[str, str]
) -> list[OlderRow]:
    without_a_line = {saved["student"]: saved for saved in saved_rows}
    as_excel_saves = {student.strip().lstrip("0"): student for student in without_a_line}
    rows, newest_run_seen = [], 0
    for line in lines:
        name = printable(line["student"])
        if name not in without_a_line:
            name = as_excel_saves.get(name.strip().lstrip("0"), name)
        if saved := without_a_line.pop(name, None):
            row = _saved_row(saved)
            _take_typed_marks(row, line, saved)
            newest_run_seen = max(newest_run_seen, saved.get("added_in_run", 0))
        else:
            row = _row_from_line(name, line, pages.get(name, ""))
        row.possible = as_number(line["possible"])
        rows.append(row)
    for saved in without_a_line.values():
        row = _saved_row(saved)
        # A spreadsheet that was open during a run lacks the students whom that run added.
        is_newer_than_the_gradebook = saved.get("added_in_run", 0) > newest_run_seen > 0
        row.was_deleted = bool(lines) and not is_newer_than_the_gradebook
        rows.append(row)
    return rows


def _saved_row(saved: dict[str, Any]) -> OlderRow:
    sheet, doubts = Marksheet(student_id=saved.get("typed_id")), []
    for chapter, found in saved["sheets"].items():
        names = list(found["marks"])
        sheet.chapters.append(chapter)
        sheet.marks |= {name: Mark(**mark) for name, mark in found["marks"].items()}
        sheet.errors += found["errors"]
        for sentence in found["doubts"]:
            exercise, words = _understood(sentence, names)
            sheet.doubts.append(Doubt("from an older folder", exercise, {"words": words}))
        for sentence in found["notes"]:
            exercise, words = _understood(sentence, names)
            sheet.remarks.append(Remark(words, exercise) if exercise else Remark(sentence))
        doubts += found["doubts"]
    notes = [note for found in saved["sheets"].values() for note in found["notes"]]
    sheet.remarks[:0] = [Remark(each) for each in saved["causes"] if each not in [*doubts, *notes]]

    rulings = saved.get("rulings", {})
    is_late = saved.get("is_late", False)
    is_penalised = (is_late or rulings.get("is_late")) and not rulings.get("is_waived")
    settled = tuple(rulings.get("settles", ()))  # how the settled sentences begin
    return OlderRow(
        Person(saved["student"], saved["canvas_id"], sheet.student_id or ""),
        sheet,
        assigned=saved["assigned"],
        date=saved["date"],
        page=saved["page"],
        is_late=is_late,
        seed=saved["seed"],
        replaced_other_work=bool(saved.get("earlier_work")),
        has_odd_id=bool(saved.get("queries")),
        ruled=rulings.get("points", {}),
        penalty=rulings.get("penalty", 0.0) if is_penalised else 0.0,
        was_in_doubt=any(not d.startswith(settled) for d in [*saved.get("queries", ()), *doubts]),
    )


def _understood(sentence: str, exercises: Sequence[str]) -> tuple[str, str]:
    """The exercise that a stored sentence is about, if any, and the rest of its words."""
    found = SENTENCE.fullmatch(sentence)
    if not found:
        return "", sentence.removeprefix("check ")
    return exercises[int(found["place"]) - 1] if found["place"] else "", found["words"]


def _take_typed_marks(row: OlderRow, line: Line, saved: dict[str, Any]) -> None:
    marks = {name: as_number(line.get(name)) for name in row.points}
    earlier_marks = saved.get("earlier_points", [])
    was_unmarked = {} in earlier_marks and set(marks.values()) == {None}
    if marks != row.points and (marks in earlier_marks or was_unmarked):
        return  # the line is from an older copy of the gradebook, and nobody typed it

    our_totals = [row.total, saved.get("last_sum")]  # the second includes marks typed earlier
    ours = {name: f"{points:g}" for name, points in row.points.items()}
    for name in [*ours, *_exercise_columns(line)]:
        if line.get(name) and not is_same_cell(line[name], ours.get(name, "")):
            row.typed[name] = line[name]
    if line["total"] and as_number(line["total"]) not in our_totals:
        row.typed["total"] = line["total"]
    row.typed = {name: cell for name, cell in row.typed.items() if name not in row.ruled}
    row.was_set_to_ok = row.was_in_doubt and line["status"].casefold() in ("", "ok")


def _row_from_line(name: str, line: Line, page: str) -> OlderRow:
    """A row of version 1, or one that was added by hand."""
    sheet = Marksheet()
    for exercise in _exercise_columns(line):
        if (points := as_number(line[exercise])) is not None:
            sheet.marks[exercise] = Mark("wrong", points)  # full marks are recognised later
    if line["status"].startswith("check "):
        words = line["status"].removeprefix("check ")
        sheet.doubts.append(Doubt("from an older folder", facts={"words": words}))
    elif line["status"].casefold() not in ("", "ok"):
        sheet.remarks.append(Remark(line["status"]))
    from_canvas = re.fullmatch(r"[^\sA-Z]* \((\d+)\)", name)  # Canvas writes names as "leeann"
    person = Person(name, from_canvas[1] if from_canvas else "")
    row = OlderRow(person, sheet, page=page, is_only_in_the_gradebook=True)
    if line["total"] and not is_same_cell(line["total"], f"{row.total:g}"):
        row.typed["total"] = line["total"]
    return row


def _exercise_columns(line: Line) -> list[str]:
    columns = list(line)
    between = columns[columns.index("student") + 1 : columns.index("total")]
    return [column for column in between if column.isidentifier()]


def _linked_pages(folder: Path) -> dict[str, str]:
    """In version 1, only the summary's links say which page is whose."""
    summary = folder / "summary.html"
    text = summary.read_text("utf-8", "replace") if summary.exists() else ""
    links = re.findall(r'<a href="feedback/([^"]+)">([^<]*)</a>', text)
    pages = {printable(html.unescape(student)): unquote(page) for page, student in links}
    return {student: page for student, page in pages.items() if "/" not in page}
