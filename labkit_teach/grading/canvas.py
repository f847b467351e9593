"""Fill a copy of a Canvas gradebook export, ready to import again."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from labkit_teach.grading.limits import MIB
from labkit_teach.grading.output_folder import csv_text
from labkit_teach.grading.results import Results, Row, possible

MOST_BYTES = 100 * MIB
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

    def fill(self, results: Results, title: str | None) -> tuple[bytes, list[str]]:
        """The filled copy, and what the instructor should know before importing it."""
        named, width = bool(title), len(self.header)
        title = title or f"labkit {', '.join(chapter.number for chapter in results.chapters)}"
        column, points_line = self._column(title), self._points_line()
        out_of = possible(results.chapters)
        stated = points_line[column].strip().replace(",", ".")
        if stated and not re.fullmatch(r"\d+\.?\d*", stated):
            raise ValueError(f"The Canvas column {title!r} takes no marks: it is {stated}.")
        worth = float(stated or 0) or out_of
        notes = [f"Marks are scaled from {out_of} points to {worth:g}."] if worth != out_of else []
        if named and column == width:
            notes.append(f"The export has no column called {title!r}, so one was added.")
        if not float(stated or 0):
            points_line[column] = str(out_of)
        places = self._places([row for row in results.rows if row.sheets])
        for row in results.rows:
            line = places.get(row.student)
            if line is None:
                cause = "matches no single student" if row.sheets else "has no marks"
                notes.append(f"Not filled in: {row.student} {cause}.")
            elif line[column].strip().upper() == "EX":
                notes.append(f"Not filled in: {row.student} is excused.")
            else:
                line[column] = f"{round(row.total * worth / out_of, 2):g}"
        text = csv_text([self.header, *self.lines], self.delimiter)
        return text.encode("utf-8-sig", errors="surrogateescape"), notes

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
            if line[0].strip().casefold() == "points possible":
                return line
        self.lines.insert(0, ["    Points Possible", *[""] * (len(self.header) - 1)])
        return self.lines[0]

    def _places(self, rows: list[Row]) -> dict[str, list[str]]:
        """Each student's line. A doubtful match is no match."""
        headings = [name.strip().casefold() for name in self.header]
        known: dict[str, set[int]] = defaultdict(set)
        for index, line in enumerate(self.lines):
            # pandas saves an ID of 19 as 19.0, because the Points Possible row has none.
            values = (re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in line)
            cells = dict(zip(headings, values, strict=True))
            name = cells.get("student") or f"{cells.get('lastname')},{cells.get('firstname')}"
            last, _, first = name.partition(",")
            logins = [cells.get(heading, "") for heading in ("id", "sis user id", "sis login id")]
            known[f"#{cells.get('id')}"].add(index)
            for form in [last + first, first + last, *logins] if any(logins) else []:
                known[_squashed(form)].add(index)
        known.pop("", None)
        claims = defaultdict(list)
        for row in rows:
            matches = known[f"#{row.canvas_id}" if row.canvas_id else _squashed(row.student)]
            if len(matches) == 1:
                claims[min(matches)].append(row.student)
        return {names[0]: self.lines[index] for index, names in claims.items() if len(names) == 1}


def _trimmed(line: list[str]) -> list[str]:
    while line and not line[-1].strip():
        line.pop()
    return line


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name)).casefold()
