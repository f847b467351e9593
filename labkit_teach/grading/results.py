"""Marks, as every output reads them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from labkit.display.text import as_number
from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Exercise


@dataclass(frozen=True)
class Mark:
    status: str = "not attempted"  # or "correct" or "wrong"
    points: float = 0.0
    diagnosis: str = ""
    evidence: str = ""
    mistakes: list[str] = field(default_factory=list)  # the names of known ones
    answer: str = ""  # as the student wrote it
    value: Any = None  # what a typed answer came to, if no known mistake explains it


@dataclass(frozen=True)
class Marksheet:
    """The marks of one file for one chapter."""

    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)  # for both the instructor and the student
    errors: list[str] = field(default_factory=list)  # all that went wrong in the cells
    doubts: list[str] = field(default_factory=list)  # marks that a person must check
    worth_retrying: bool = False  # a quieter machine might settle the doubts

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Marksheet":
        marks = {name: Mark(**fields) for name, fields in saved.pop("marks").items()}
        return cls(marks, **saved)

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks.values()), 2)


@dataclass(frozen=True)
class Rulings:
    """What the instructor has decided about one student, in `adjustments.csv` and by flag."""

    points: dict[str, float] = field(default_factory=dict)  # by exercise, or for "total"
    comments: list[list[str]] = field(default_factory=list)  # an exercise or "", and the words
    settles: list[str] = field(default_factory=list)  # the doubts that begin with any of these
    is_late: bool = False  # though no file's name says so
    is_waived: bool = False
    penalty: float = 0.0  # the share of the mark that lateness costs


@dataclass
class Row:
    """One student."""

    student: str
    canvas_id: str = ""
    sheets: dict[str, Marksheet] = field(default_factory=dict)  # by chapter name
    causes: list[str] = field(default_factory=list)  # anything the instructor should look at
    assigned: list[str] = field(default_factory=list)  # the chapters asked for, if we were told
    seed: str = ""  # a digest, enough to tell it from another
    typed_id: str | None = None  # in an assignment's handout
    is_late: bool = False
    queries: list[str] = field(default_factory=list)  # doubts about whose work it is
    rulings: Rulings = field(default_factory=Rulings)
    date: str = field(default="", compare=False)  # when these marks were made
    page: str = field(default="", compare=False)  # its file in feedback/
    edits: dict[str, str] = field(default_factory=dict, compare=False)  # cells typed over ours
    work: str = field(default="", compare=False)  # a digest of what was handed in
    # What this row has replaced, so that neither an old zip nor an old spreadsheet brings it back.
    earlier_work: list[str] = field(default_factory=list, compare=False)
    earlier_points: list[dict[str, float]] = field(default_factory=list, compare=False)
    added_in_run: int = field(default=0, compare=False)
    last_sum: float | None = field(default=None, compare=False)  # `added_up`, as last written

    @property
    def earned(self) -> float:
        return round(sum(sheet.total for sheet in self.sheets.values()), 2)

    @property
    def points(self) -> dict[str, float]:
        return {name: m.points for sheet in self.sheets.values() for name, m in sheet.marks.items()}

    @property
    def ruled_points(self) -> dict[str, float]:
        return self.points | {name: n for name, n in self.rulings.points.items() if name != "total"}

    @property
    def was_late(self) -> bool:
        return self.is_late or self.rulings.is_late

    @property
    def is_held_down(self) -> bool:
        """By a ruling that may have been meant for the work that this replaced."""
        earned = self.points | {"total": self.earned}
        lower = (ruled < earned.get(name, 0) for name, ruled in self.rulings.points.items())
        return bool(self.earlier_work) and any(lower)

    @property
    def penalty(self) -> float:
        return self.rulings.penalty if self.was_late and not self.rulings.is_waived else 0.0

    @property
    def added_up(self) -> float:
        """With rulings, and any exercise's mark that was typed over ours."""
        typed = {name: typed_mark(self.edits.get(name)) for name in self.points}
        marks = self.ruled_points | {name: n for name, n in typed.items() if n is not None}
        return self.rulings.points.get("total", round(sum(marks.values()) * (1 - self.penalty), 2))

    @property
    def total(self) -> float:
        typed = typed_mark(self.edits.get("total"))
        return self.added_up if typed is None else typed

    def mistyped(self, out_of: float) -> str:
        """Why a mark that was typed cannot be taken as it is."""
        for column in [*self.points, "total"]:
            if (cell := self.edits.get(column, "").strip()) and typed_mark(cell) is None:
                return f"{cell!r} in {column} is not a plain number"
        return f"{self.total:g} is more than the {out_of:g} possible" if self.total > out_of else ""

    @property
    def has_a_mark(self) -> bool:
        return (
            bool(self.sheets or self.rulings.points)
            or typed_mark(self.edits.get("total")) is not None
        )

    @property
    def status(self) -> str:
        if self.is_settled and "status" not in self.edits:
            return "ok"
        status = self.edits.get("status", "; ".join(self.unsettled([*self.queries, *self.causes])))
        status = status.strip()
        return "ok" if status.casefold() in ("", "ok") else status

    @property
    def is_settled(self) -> bool:
        """A person has typed over a mark or the status."""
        return bool(self.edits.keys() & {*self.points, "total", "status"})

    @property
    def is_in_doubt(self) -> bool:
        doubts = [doubt for sheet in self.sheets.values() for doubt in sheet.doubts]
        return not self.is_settled and bool(self.unsettled([*self.queries, *doubts]))

    def unsettled(self, causes: Sequence[str]) -> list[str]:
        return [cause for cause in causes if not cause.startswith(tuple(self.rulings.settles))]

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Row":
        sheets = {name: Marksheet.from_json(sheet) for name, sheet in saved["sheets"].items()}
        parts: dict[str, Any] = {"sheets": sheets, "rulings": Rulings(**saved.get("rulings", {}))}
        return cls(**saved | parts)

    def mark(self, chapter: Chapter, exercise: Exercise) -> Mark | None:
        sheet = self.sheets.get(chapter.name)
        return sheet.marks.get(exercise.name) if sheet else None


@dataclass(frozen=True)
class Results:
    rows: Sequence[Row]
    chapters: Sequence[Chapter]  # all that anybody was assigned or handed in

    @classmethod
    def of(cls, rows: Sequence[Row], course: Course) -> "Results":
        names = sorted({name for row in rows for name in [*row.assigned, *row.sheets]})
        return cls(rows, [course.chapter(name) for name in names])

    def chapters_of(self, row: Row) -> Sequence[Chapter]:
        """What this student is marked out of."""
        own = row.assigned or row.sheets
        return [chapter for chapter in self.chapters if chapter.name in own] or self.chapters


def typed_mark(cell: str | None) -> float | None:
    """A plain number alone: "11/12" is not 0.92 of a point."""
    return as_number(cell) if re.fullmatch(r"\s*\d*[.,]?\d+\s*", cell or "") else None


def exercises_in(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, Exercise]]:
    return ((chapter, exercise) for chapter in chapters for exercise in chapter.exercises)


def possible(chapters: Sequence[Chapter]) -> int:
    return sum(exercise.points for _, exercise in exercises_in(chapters))
