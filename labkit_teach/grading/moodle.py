"""Moodle's grading worksheet, filled in, and the zip of feedback files that it takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.display.text import as_number
from labkit.practice.course import Chapter
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.entries import printable
from labkit_teach.grading.gradebook import BYTE_ORDER_MARK, csv_text
from labkit_teach.grading.results import Row, possible
from labkit_teach.grading.roster import Member, claims, why_withheld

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

    def fill(self, rows: Sequence[Row], chapters: Sequence[Chapter]) -> tuple[str, list[str]]:
        """The file to upload, and what the instructor should know before uploading it."""
        column, out_of = self.grade_column(), possible(chapters)
        maximum = self.lines[0][column + 1].strip()
        worth, point = (
            as_number(maximum.replace(",", ".")) or out_of,
            "," if "," in maximum else ".",
        )
        notes = [f"Marks are scaled from {out_of} points to {worth:g}."] if worth != out_of else []
        matched, withheld = list(self._matched(rows)), why_withheld(rows, chapters, self.roster())
        for row in rows:
            lines = [line for line, _, own in matched if own is row]
            if why := withheld.get(row.student):
                notes.append(f"Not filled in: {row.student} {why}.")
                continue
            for line in lines:
                line[column] = f"{row.total * worth / out_of:.2f}".replace(".", point)
            if not row.total:
                notes.append(f"{row.student} has 0, which Moodle may skip: see that it arrives.")
        return BYTE_ORDER_MARK + csv_text([self.header, *self.lines]), notes

    def feedback_paths(self, rows: Sequence[Row]) -> Iterator[tuple[str, Row]]:
        """By each participant's own number. A group's would be read as some other student's."""
        for line, member, row in self._matched(rows):
            name = re.sub(r"[_/\\]", " ", member.name)
            yield f"{name}_{_number(line)}_assignsubmission_file/feedback.html", row

    def _matched(self, rows: Sequence[Row]) -> Iterator[tuple[list[str], Member, Row]]:
        roster = self.roster()
        for place, own in claims(roster, [row for row in rows if row.has_a_mark]).items():
            if len(own) == 1:
                yield self.lines[place], roster[place], own[0]


def _number(line: Sequence[str]) -> str:
    return re.findall(r"\d+", line[0])[-1]
