"""Moodle's grading worksheet, filled in, and the zip of feedback files that it takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.display.text import as_number
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.ledger import Ledger
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import Directory, Member
from labkit_teach.grading.ledger.rulings import people_in
from labkit_teach.grading.lms.sending import marks_to_send, matched_rows, scaling_note
from labkit_teach.grading.spreadsheets import BYTE_ORDER_MARK, csv_text

PARTICIPANT = re.compile(r"\D+(\d+)")  # such as "Participant 7", in the teacher's language
AMOUNT = re.compile(r"\d+([.,]\d+)?")
WORDS = re.compile(r"[^\d\s]\s+[^\d\s]")  # two words, and not a number such as "12 345"
ID_COLUMNS = ("email address", "id number", "username")


@dataclass
class Worksheet:
    """Its headings are in the teacher's language, so columns are also known by what they hold."""

    header: list[str]
    lines: list[list[str]]

    @classmethod
    def read(cls, path: Path) -> "Worksheet":
        try:
            sheet = cls(*read_rows(path, ["Identifier", "Grade"]))
        except ValueError:  # the headings may be in another language
            sheet = cls(*read_rows(path, []))
        all_are_participants = all(PARTICIPANT.fullmatch(line[0].strip()) for line in sheet.lines)
        if not sheet.lines or not all_are_participants:
            raise ValueError(
                f"{path} is not a Moodle grading worksheet, whose rows each begin like Participant 7."
            )
        sheet.grade_column()  # raises an error now, before any work is run, if there is none
        return sheet

    def grade_column(self) -> int:
        """The column just before the maximum grade, which is the same number in every row."""
        grades = []
        for place in range(len(self.header) - 1):
            cells = {line[place].strip() for line in self.lines}
            next_cells = {line[place + 1].strip() for line in self.lines}
            holds_grades = all(cell == "" or AMOUNT.fullmatch(cell) for cell in cells)
            next_is_maximum = len(next_cells) == 1 and AMOUNT.fullmatch(next_cells.pop())
            if holds_grades and next_is_maximum:
                grades.append(place)
        if "Grade" in self.header:
            grades = [place for place in grades if self.header[place] == "Grade"]
        if not grades:
            raise ValueError(
                "The worksheet must have a grade beside a maximum that is the same in every row. "
                "Use points and not a scale, and leave its columns as Moodle wrote them."
            )
        return grades[-1]

    def roster(self) -> list[Member]:
        headings = [name.casefold() for name in self.header]
        is_blind = self._is_blind()
        id_columns = [] if is_blind else self._id_columns()
        members = []
        for raw_line in self.lines:
            line = [cell.strip() for cell in raw_line]
            cells = dict(zip(headings, line, strict=False))
            name = printable(line[0] if is_blind else cells.get("full name") or line[1])
            ids = [line[place] for place in id_columns if line[place]]
            # With anonymous marking, work is named like the first cell: "Participant 7".
            aliases = [f"{name} ({_participant_number(line)})", line[0]]
            group = cells.get("group", "")
            is_late = "late" in cells.get("status", "").split()
            members.append(Member(name, "", ids, aliases, group, is_late, is_anonymous=is_blind))
        return members

    def _is_blind(self) -> bool:
        """With anonymous marking, the second column holds the status, and there are no names."""
        headings = [name.casefold() for name in self.header]
        if "full name" in headings:
            return False
        if headings[1] == "status" or self.grade_column() == 2:
            return True
        # A status may go on, as in "Submitted for grading - 2 hours late".
        return not _mostly_differ([cell.partition(" - ")[0] for cell in self._filled_cells(1)])

    def _id_columns(self) -> list[int]:
        """The places of the email addresses, student numbers and logins.

        They lie between the name and the status. Unlike a city or a department, which may be there
        too, an ID is one word and differs from student to student.
        """
        grade_column = self.grade_column()
        places = []
        for place in range(2, grade_column):
            cells = self._filled_cells(place)
            is_named = self.header[place].casefold() in ID_COLUMNS
            has_addresses = all("@" in cell for cell in cells)
            may_be_the_status = place == grade_column - 1
            looks_like_ids = _mostly_differ(cells) and not any(map(WORDS.search, cells))
            if is_named or has_addresses or (looks_like_ids and not may_be_the_status):
                places.append(place)
        return places

    def _filled_cells(self, place: int) -> list[str]:
        return [line[place].strip() for line in self.lines if line[place].strip()]

    def note_who_is_on_time(self, ledger: Ledger) -> None:
        """A worksheet speaks only of a student's latest upload, so the ledger must remember this."""
        newest = {hand_in.student: hand_in for hand_in in ledger.hand_ins}
        directory = Directory(self.roster(), people_in(ledger))
        for student, hand_in in newest.items():
            members = directory.members_for(student)
            if members and not any(member.is_late for member in members):
                hand_in.was_on_time_in_moodle = True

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
        """Each feedback page's path in the zip, with the row that the page is about.

        Moodle finds the student by the number in the path. That must be the participant's own
        number, because Moodle would take a group's number for some other student's.
        """
        roster = self.roster()
        for place, row in matched_rows(results, roster):
            name = re.sub(r"[_/\\]", " ", roster[place].name)
            number = _participant_number(self.lines[place])
            yield f"{name}_{number}_assignsubmission_file/feedback.html", row


def _mostly_differ(cells: Sequence[str]) -> bool:
    """Not all need differ: two students may have the same name, or be given one ID by mistake."""
    return len(set(cells)) > len(cells) / 2


def _participant_number(line: Sequence[str]) -> str:
    return re.findall(r"\d+", line[0])[-1]
