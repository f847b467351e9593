"""From a Canvas gradebook export to a file that Canvas can import."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.practice.course import Chapter
from labkit_teach.grading.entries import printable
from labkit_teach.grading.gradebook import csv_text
from labkit_teach.grading.limits import MIB
from labkit_teach.grading.results import Row, possible
from labkit_teach.grading.roster import Member, claims, why_withheld

MOST_BYTES = 100 * MIB
IDENTITY = ("student", "lastname", "firstname", "id", "sis user id", "sis login id",
            "integration id", "root account", "section")  # fmt: skip
HEADER = re.compile(
    r"""(?im)^["' ]*(?:Student|LastName["' ]*[,;\t]["' ]*FirstName)["' ]*([,;\t])["' ]*ID\b"""
)


@dataclass
class Export:
    header: list[str]
    lines: list[list[str]]
    delimiter: str

    @classmethod
    def read(cls, path: Path) -> "Export":
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"{path} is over {MOST_BYTES // MIB} MiB: too large for a gradebook.")
        # Bytes that are not UTF-8 pass through as they are.
        text = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
        start = HEADER.search(text)
        if not start:
            raise ValueError(
                f"{path} is not a Canvas gradebook export: no line begins with the columns "
                "Student and ID. Export it again from Canvas, or save it as CSV UTF-8."
            )
        try:
            header, *lines = csv.reader(io.StringIO(text[start.start() :]), delimiter=start[1])
        except csv.Error as error:
            raise ValueError(f"{path} is not a valid CSV file: {error}.") from error
        header = _trimmed(header)
        lines = [line for line in map(_trimmed, lines) if line]
        for line in lines:
            if len(line) > len(header):
                raise ValueError(
                    f"In {path}, the row of {line[0]!r} has more cells than the header."
                )
            line += [""] * (len(header) - len(line))
        return cls(header, lines, ";" if start[1] == ";" else ",")

    def roster(self) -> list[Member]:
        return [member for member, _ in self._students()]

    def fill(
        self, rows: Sequence[Row], chapters: Sequence[Chapter], title: str | None
    ) -> tuple[bytes, list[str]]:
        """The file to import, and what the instructor should know before importing it.

        Canvas takes every cell that differs from its own, even a blank, for a change. So the file
        has only the columns that name a student and ours, and only the students whom we mark.
        """
        named, width = bool(title), len(self.header)
        title = title or f"labkit {', '.join(chapter.number for chapter in chapters)}"
        column, points_line = self._column(title), self._points_line()
        out_of = possible(chapters)
        stated = points_line[column].strip().replace(",", ".")
        if stated and not re.fullmatch(r"\d+\.?\d*", stated):
            raise ValueError(f"The Canvas column {title!r} takes no marks: it is {stated}.")
        worth = float(stated or 0) or out_of
        notes = [f"Marks are scaled from {out_of} points to {worth:g}."] if worth != out_of else []
        if named and column == width:
            notes.append(f"The export has no column called {title!r}, so one was added.")
        if not float(stated or 0):
            points_line[column] = str(out_of)

        students, filled = self._students(), [self.header, points_line]
        found = claims(self.roster(), [row for row in rows if row.has_a_mark])
        lines = {
            own[0].student: students[place][1] for place, own in found.items() if len(own) == 1
        }
        withheld = why_withheld(rows, chapters, self.roster())
        for row in rows:
            line = lines.get(row.student, [])
            is_excused = line and line[column].strip().upper() == "EX"
            if why := "is excused" if is_excused else withheld.get(row.student):
                notes.append(f"Not filled in: {row.student} {why}.")
            else:
                line[column] = f"{round(row.total * worth / (out_of or 1), 2):g}"
                filled.append(line)
        kept = [i for i, name in enumerate(self.header) if name.strip().casefold() in IDENTITY]
        text = csv_text(([line[i] for i in [*kept, column]] for line in filled), self.delimiter)
        return text.encode(errors="surrogateescape"), notes  # a byte order mark spoils LastName

    def _column(self, title: str) -> int:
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

    def _points_line(self) -> list[str]:
        for line in self.lines:
            if line[0].casefold().split() == ["points", "possible"]:
                return line
        self.lines.insert(0, ["    Points Possible", *[""] * (len(self.header) - 1)])
        return self.lines[0]

    def _students(self) -> list[tuple[Member, list[str]]]:
        headings, students = [name.strip().casefold() for name in self.header], []
        for line in self.lines:
            # pandas saves an ID of 19 as 19.0, because the Points Possible row has none.
            values = (re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in line)
            cells = dict(zip(headings, values, strict=True))
            name = cells.get("student") or f"{cells.get('lastname')}, {cells.get('firstname')}"
            logins = [cells.get(heading, "") for heading in ("sis user id", "sis login id")]
            if cells["id"] or any(logins):
                students.append((Member(printable(name), cells["id"], logins), line))
        return students


def _trimmed(line: list[str]) -> list[str]:
    while line and not line[-1].strip():
        line.pop()
    return line
