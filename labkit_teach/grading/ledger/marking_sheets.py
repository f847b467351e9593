"""The sheets in `written/`, in which markers give points to written answers.

We write a sheet once, and after that we only read it. An answer that has no row in any sheet gets
one in a new sheet. Each heading holds a rubric line's words and points, so a sheet shows which
rubric its points were given on.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from labkit.display.prose import plain_line
from labkit.display.text import counted
from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.ledger import Ledger, MarkersMark
from labkit_teach.grading.ledger.written_answers import WrittenAnswer, answers_in
from labkit_teach.grading.spreadsheets import Line, for_a_spreadsheet, plain_number, read_lines

FOLDER = "written"
VERSION = 1
CODE, COMMENT, FORMAT = "code", "comment", "format"
RUBRIC_HEADING = re.compile(r"(?P<words>.*)\(0 to (?P<most>\d+([.,]\d+)?)\)", re.IGNORECASE)
SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
ROUNDING = 0.011  # a scaled rubric has its points rounded to two decimals


class RubricColumn(NamedTuple):
    heading: str
    most: float  # the points that the marker could give


class Fault(NamedTuple):
    """Something for a marker to mend."""

    words: str
    codes: Sequence[str] = ()  # it matters only while one of these answers is waiting for a mark


@dataclass
class MarkingSheets:
    """What all the sheets say together."""

    marks: dict[str, MarkersMark] = field(default_factory=dict)  # by the answer's code
    # For each code, the files that have a row for it, whether or not that row is filled in.
    files_with: dict[str, list[str]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def faults_that_matter(self, waiting: Iterable[WrittenAnswer]) -> list[str]:
        codes = {answer.code for answer in waiting}
        return [each.words for each in self.faults if not each.codes or codes & {*each.codes}]


def blank_sheet(question: GradedItem, answers: Sequence[WrittenAnswer]) -> str:
    headings = [heading_for(line, points) for line, points in question.rubric.items()]
    rows = [[answer.code, *[""] * len(headings), "", str(VERSION)] for answer in answers]
    return for_a_spreadsheet([[CODE, *headings, COMMENT, FORMAT], *rows])


def heading_for(rubric_line: str, points: float) -> str:
    return f"{' '.join(plain_line(rubric_line).split())} (0 to {points:g})"


def read_marking_sheets(results_folder: Path, ledger: Ledger) -> MarkingSheets:
    """A row with a fault leaves its answer unmarked. Only a file that cannot be read stops the run."""
    if not any(item.rubric for item in ledger.items):
        return MarkingSheets()
    reader = _Reader(ledger)
    for path in sorted((results_folder / FOLDER).rglob("*")):
        place = path.relative_to(results_folder / FOLDER)
        is_hidden = any(part.startswith((".", "~$")) for part in place.parts)  # as a lock file is
        if is_hidden or not path.is_file():
            continue
        if path.suffix.lower() in SHEET_SUFFIXES:
            reader.read(printable(place.as_posix()), _lines_of(path))
        elif path.suffix.lower() in WORKBOOK_SUFFIXES:
            words = (
                f"{printable(place.as_posix())} was not read. If it holds marks, save it as CSV."
            )
            reader.sheets.faults.append(Fault(words, list(reader.questions)))
    return reader.finish()


def _lines_of(path: Path) -> list[Line]:
    try:
        lines = read_lines(path, (CODE, COMMENT))
    except ValueError as error:
        raise ValueError(
            f"{path} cannot be read as a marking sheet. {error} Nothing was changed. Mend that "
            "file, or move it out of the folder."
        ) from None
    cells = [cell for line in lines for name, cell in line.items() if name.casefold() == FORMAT]
    versions = [version for version in map(plain_number, cells) if version]
    # The lowest counts, because a row of totals, which a marker may add, sums this column too.
    if min(versions, default=VERSION) > VERSION:
        raise ValueError(
            f"Cannot read {path}: its column `{FORMAT}` says that a later release of labkit "
            f"wrote it. If somebody has only typed over that column, put back the {VERSION}."
        )
    return lines


class _Reader:
    def __init__(self, ledger: Ledger) -> None:
        self.sheets = MarkingSheets()
        self.questions = {  # by the code of every answer that was ever handed in
            answer.code: answer.question
            for hand_in in ledger.hand_ins
            for answer in answers_in(hand_in, ledger)
        }
        self._codes = {_letters_of(code): code for code in self.questions}
        self._given: dict[str, list[tuple[str, MarkersMark]]] = defaultdict(list)  # with the file
        self._has_a_bad_row: set[str] = set()

    def read(self, file: str, lines: Sequence[Line]) -> None:
        unknown = []
        on_another_rubric = []
        for line in lines:
            code = self._codes.get(_letters_of(line[CODE]))
            is_filled = any(line[column.heading] for column in _rubric_columns(line))
            is_filled = is_filled or bool(line[COMMENT])
            if code is None:
                if is_filled:
                    unknown.append(line[CODE])
                continue
            columns = _columns_for(self.questions[code], line)
            if columns:
                self.sheets.files_with.setdefault(code, []).append(file)
                if is_filled:
                    self._read_row(file, code, line, columns)
            elif is_filled or not _rubric_columns(line):
                on_another_rubric.append(code)
        if unknown:
            self.sheets.faults.append(Fault(_about_unknown_codes(file, unknown)))
        if on_another_rubric:
            words = _about_another_rubric(file, self.questions[on_another_rubric[0]], lines[0])
            self.sheets.faults.append(Fault(words, on_another_rubric))

    def _read_row(self, file: str, code: str, line: Line, columns: list[RubricColumn]) -> None:
        try:
            self._given[code].append((file, _mark_in(line, columns, self.questions[code])))
        except ValueError as error:
            self._has_a_bad_row.add(code)
            self.sheets.faults.append(Fault(f"In {file}, the row of {code}: {error}", [code]))

    def finish(self) -> MarkingSheets:
        for code, given in self._given.items():
            marks = [mark for _, mark in given]
            if any(mark.points != marks[0].points for mark in marks):
                self.sheets.faults.append(Fault(_about_disagreement(code, given), [code]))
            elif code not in self._has_a_bad_row:
                comments = dict.fromkeys(mark.comment for mark in marks if mark.comment)
                self.sheets.marks[code] = MarkersMark(marks[0].points, "\n".join(comments))
        return self.sheets


def _rubric_columns(line: Line) -> list[RubricColumn]:
    """A marker may add other columns, such as a sum or a private note."""
    matches = filter(None, map(RUBRIC_HEADING.fullmatch, line))
    return [RubricColumn(match[0], plain_number(match["most"]) or 0) for match in matches]


def _columns_for(question: GradedItem, line: Line) -> list[RubricColumn]:
    """The column for each line of the rubric. There are none if the sheet has another rubric.

    The sheet may be from when the question had other points, as long as each line's share is the same.
    """
    unused = _rubric_columns(line)
    columns = []
    for rubric_line, points in question.rubric.items():
        words = _words_of(heading_for(rubric_line, points))
        column = next((each for each in unused if _words_of(each.heading) == words), None)
        if not column:
            return []
        unused.remove(column)
        columns.append(column)
    if unused or not _has_same_shares(columns, question):
        return []
    return columns


def _has_same_shares(columns: Sequence[RubricColumn], question: GradedItem) -> bool:
    """Is each column the same share of the total as the rubric's line in that place?"""
    if len(columns) != len(question.rubric):
        return False
    sheets_total = sum(column.most for column in columns)
    scale = sum(question.rubric.values()) / sheets_total if sheets_total else 1
    tolerance = 0 if math.isclose(scale, 1) else ROUNDING * max(1, scale)
    return all(
        math.isclose(column.most * scale, points, abs_tol=tolerance)
        for column, points in zip(columns, question.rubric.values(), strict=True)
    )


def _mark_in(line: Line, columns: Sequence[RubricColumn], question: GradedItem) -> MarkersMark:
    points = []
    for column, most_today in zip(columns, question.rubric.values(), strict=True):
        cell = line[column.heading]
        given = plain_number(cell or "0")
        if column.most and not cell:
            raise ValueError(
                f"`{column.heading}` is empty. Fill in every line, with 0 for no points."
            )
        if given is None or given > column.most:
            raise ValueError(
                f"`{column.heading}` has `{printable(cell[:20])}`. It needs a plain number from 0 "
                f"to {column.most:g}."
            )
        points.append(round(most_today * given / column.most, 2) if given else 0)
    if plain_number(line[COMMENT]) is not None:
        raise ValueError(
            "the comment is only a number, so the points may have slipped by a column. Write one "
            "and a half as 1.5, and not as 1,5. If the row is right, add a word to the comment."
        )
    return MarkersMark(points, line[COMMENT])


def _letters_of(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()


def _words_of(heading: str) -> str:
    """Without the points, and without the letter case and the signs that a spreadsheet may change."""
    words = heading[: heading.rindex("(")]
    return re.sub(r"[^\w<>=+.-]", "", words.casefold())


def _about_unknown_codes(file: str, codes: Sequence[str]) -> str:
    example = printable(codes[0][:20]) or "an empty one"
    return (
        f"In {file}, {counted(len(codes), 'row')} could not be used. No answer in this folder has "
        f"that code, such as {example}. Copy the code from the marker's page, or delete the row."
    )


def _about_another_rubric(file: str, question: GradedItem, line: Line) -> str:
    words = (
        f"The headings of {file} are not the present rubric of {question.name}, so its points are "
        "not used. Mark those answers again, in the new sheet."
    )
    columns = _rubric_columns(line)
    if not _has_same_shares(columns, question):
        return words
    # Each heading keeps its own maximum, because the marker gave points out of that maximum.
    headings = [
        f"`{heading_for(rubric_line, column.most)}`"
        for rubric_line, column in zip(question.rubric, columns, strict=True)
    ]
    return (
        f"{words} Or, if you only corrected the wording, change the old sheet's headings to "
        f"{', '.join(headings)}."
    )


def _about_disagreement(code: str, given: Sequence[tuple[str, MarkersMark]]) -> str:
    rows = [f"{file} gives {' + '.join(f'{p:g}' for p in mark.points)}" for file, mark in given]
    return f"The rows for {code} disagree: {', and '.join(rows)}. Make them agree, or empty one."
