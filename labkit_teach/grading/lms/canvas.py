"""From a Canvas gradebook export to a file that Canvas can import."""

import re
from dataclasses import dataclass
from pathlib import Path

from labkit.display.text import counted
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.results import Results
from labkit_teach.grading.ledger.roster import Member
from labkit_teach.grading.lms.sending import marks_to_send, scaling_note
from labkit_teach.grading.spreadsheets import csv_text, is_same_cell

# The columns that say who a student is.
IDENTITY = ("student", "lastname", "firstname", "id", "sis user id", "sis login id",
            "integration id", "root account", "section")  # fmt: skip
POINTS_POSSIBLE = "    Points Possible"  # as Canvas writes it
# An export starts with one of these two sets of columns.
FIRST_COLUMNS = (["Student", "ID"], ["LastName", "FirstName", "ID"])


@dataclass
class Export:
    header: list[str]
    lines: list[list[str]]

    @classmethod
    def read(cls, path: Path) -> "Export":
        causes = []
        for columns in FIRST_COLUMNS:
            try:
                header, lines = read_rows(path, columns)
            except ValueError as error:
                causes.append(str(error))
                continue
            while not header[-1]:  # a spreadsheet may add empty columns
                header.pop()
            return cls(header, [line[: len(header)] for line in lines])
        raise ValueError(f"{path} is not a Canvas gradebook export. {causes[0]}")

    def roster(self) -> list[Member]:
        return [member for member, _ in self._students()]

    def fill(self, results: Results, title: str | None, usual_title: str) -> tuple[str, list[str]]:
        """The file to import, and what the instructor should know before importing it.

        Canvas takes every cell that differs from its own, even a blank, for a change. So the file
        has only the columns that name a student and ours, and only the students whom we mark.
        """
        columns_in_export = len(self.header)
        column = self._find_or_add_column(title or usual_title)
        points_line = self._find_or_add_points_line()
        stated = points_line[column].strip().replace(",", ".")
        if stated and not re.fullmatch(r"\d+\.?\d*", stated):
            raise ValueError(
                f"The Canvas column {self.header[column]!r} takes no marks: it is {stated}. "
                "Choose another with --canvas-column."
            )
        if stated and float(stated) > 0:
            worth = float(stated)
            points_line[column] = stated
        else:  # Canvas has no points for this column yet, so it gets ours
            worth = results.possible
            points_line[column] = str(results.possible)
        notes = scaling_note(results, worth)
        is_new_column = column == columns_in_export
        if title and is_new_column:
            notes.append(f"The export has no column called {title!r}, so one was added.")
        elif not is_new_column and not stated:
            notes.append(
                "The export does not say how many points that column is worth, so the marks are "
                f"out of {results.possible}. Check that before you import them."
            )

        students = self._students()
        filled = [self.header, points_line]
        to_send, held_back = marks_to_send(results, self.roster())
        replaced = 0
        for place, row in sorted(to_send, key=lambda placed: placed[0]):  # in the export's order
            _, line = students[place]
            if _is_excused(line[column]):
                notes.append(f"Not filled in: {row.name} is excused.")
            else:
                mark = f"{round(row.total * worth / row.possible, 2):g}"
                if line[column].strip() and not is_same_cell(line[column], mark):
                    replaced += 1
                line[column] = mark
                filled.append(line)
        if replaced:
            notes.append(f"This changes {counted(replaced, 'mark')} that the column has already.")
        kept = [i for i, name in enumerate(self.header) if name.casefold() in IDENTITY]
        kept.append(column)
        # There is no byte order mark, because Canvas would take it for part of the first heading.
        text = csv_text([line[i] for i in kept] for line in filled)
        return text, notes + held_back

    def excused_from(self, title: str) -> list[str]:
        """Canvas's number of each student who is excused from the assignment with this title."""
        column = self._find_or_add_column(title)
        return [member.canvas_id for member, line in self._students() if _is_excused(line[column])]

    def _find_or_add_column(self, title: str) -> int:
        """The assignment's column, which Canvas heads "title (id)". A new one goes last."""
        heading = re.compile(rf"{re.escape(title.strip())}( \(\d+\))?", re.IGNORECASE)
        found = [index for index, name in enumerate(self.header) if heading.fullmatch(name.strip())]
        if len(found) > 1:
            names = " or ".join(repr(self.header[index]) for index in found)
            raise ValueError(f"Several Canvas columns are called {title!r}. Choose {names}.")
        if found:
            return found[0]
        self.header.append(title)
        for line in self.lines:
            line.append("")
        return len(self.header) - 1

    def _find_or_add_points_line(self) -> list[str]:
        for line in self.lines:
            for place, cell in enumerate(line):
                if cell.casefold().split() == ["points", "possible"]:
                    line[place] = POINTS_POSSIBLE
                    return line
        empty_cells = [""] * (len(self.header) - 1)
        self.lines.insert(0, [POINTS_POSSIBLE, *empty_cells])
        return self.lines[0]

    def _students(self) -> list[tuple[Member, list[str]]]:
        """Each student, with their line of the export."""
        headings = [name.strip().casefold() for name in self.header]
        students = []
        for line in self.lines:
            # If the file has been through pandas, an ID of 19 has become 19.0.
            values = (re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in line)
            cells = dict(zip(headings, values, strict=True))
            name = cells.get("student") or f"{cells.get('lastname')}, {cells.get('firstname')}"
            logins = [cells.get(heading, "") for heading in ("sis user id", "sis login id")]
            if cells["id"] or any(logins):
                students.append((Member(printable(name), cells["id"], logins), line))
        return students


def _is_excused(cell: str) -> bool:
    return cell.strip().upper() == "EX"
