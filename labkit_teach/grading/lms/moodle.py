"""Moodle's grading worksheet, filled in, and the zip of feedback files that it takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.display.text import as_number
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.lms.sending import marks_to_send, matched_rows, scaling_note
from labkit_teach.grading.spreadsheets import BYTE_ORDER_MARK, csv_text

PARTICIPANT = re.compile(r"\D+(\d+)")  # such as "Participant 7", in the teacher's language
AMOUNT = re.compile(r"\d+([.,]\d+)?")
IDS = ("email address", "id number", "username")


@dataclass
class Worksheet:
    """Its headings are in the teacher's language, so columns are also known by what they hold."""

    header: list[str]
    lines: list[list[str]]

    @classmethod
    def read(cls, path: Path) -> "Worksheet":
        try:
            sheet = cls(*read_rows(path, ["Identifier", "Grade"]))
        except ValueError:
            sheet = cls(*read_rows(path, []))
        if not (
            sheet.lines and all(PARTICIPANT.fullmatch(line[0].strip()) for line in sheet.lines)
        ):
            raise ValueError(
                f"{path} is not a Moodle grading worksheet, whose rows each begin like Participant 7."
            )
        sheet.grade_column()
        return sheet

    def grade_column(self) -> int:
        """The one before the maximum grade, which is the same number all the way down."""
        columns = [
            {line[place].strip() for line in self.lines} for place in range(len(self.header))
        ]
        maxima = [
            p for p, cells in enumerate(columns) if len(cells) == 1 and AMOUNT.fullmatch(min(cells))
        ]
        grades = [
            p - 1 for p in maxima if all(AMOUNT.fullmatch(cell or "0") for cell in columns[p - 1])
        ]
        if "Grade" in self.header:
            grades = [place for place in grades if self.header[place] == "Grade"]
        if not grades:
            raise ValueError(
                "The worksheet must have a grade beside a maximum that is the same in every row. "
                "Use points and not a scale, and leave its columns as Moodle wrote them."
            )
        return grades[-1]

    def roster(self) -> list[Member]:
        headings, members = [name.casefold() for name in self.header], []
        before_grade = slice(self.grade_column())
        for line in ([cell.strip() for cell in line] for line in self.lines):
            cells = dict(zip(headings, line, strict=False))
            name, number = printable(cells.get("full name") or line[1]), _number(line)
            ids = [cells.get(heading, "") for heading in IDS]
            ids += [cell for cell in line[before_grade] if "@" in cell]
            aliases = [f"{name} ({number})", line[0]]  # the second is for anonymous marking
            group, is_late = cells.get("group", ""), "late" in cells.get("status", "").split()
            members.append(Member(name, "", [*filter(None, ids)], aliases, group, is_late))
        return members

    def fill(self, results: Results) -> tuple[str, list[str]]:
        """The file to upload, and what the instructor should know before uploading it."""
        column = self.grade_column()
        maximum = self.lines[0][column + 1].strip()
        worth = as_number(maximum.replace(",", ".")) or results.possible
        decimal_mark = "," if "," in maximum else "."
        notes = scaling_note(results, worth)
        to_send, held_back = marks_to_send(results, self.roster())
        for place, row in to_send:
            grade = f"{row.total * worth / row.possible:.2f}"
            self.lines[place][column] = grade.replace(".", decimal_mark)
            if not row.total:
                notes.append(f"{row.name} has 0, which Moodle may skip: see that it arrives.")
        return BYTE_ORDER_MARK + csv_text([self.header, *self.lines]), notes + held_back

    def feedback_paths(self, results: Results) -> Iterator[tuple[str, Row]]:
        """By each participant's own number. A group's would be read as some other student's."""
        roster = self.roster()
        for place, row in matched_rows(results, roster):
            name = re.sub(r"[_/\\]", " ", roster[place].name)
            yield f"{name}_{_number(self.lines[place])}_assignsubmission_file/feedback.html", row


def _number(line: Sequence[str]) -> str:
    return re.findall(r"\d+", line[0])[-1]
