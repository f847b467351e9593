"""Marks, as every output reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from labkit.practice.checker.matching import as_number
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


@dataclass
class Row:
    """One student."""

    student: str
    canvas_id: str = ""
    sheets: dict[str, Marksheet] = field(default_factory=dict)  # by chapter name
    causes: list[str] = field(default_factory=list)  # anything the instructor should look at
    assigned: list[str] = field(default_factory=list)  # the chapters asked for, if we were told
    seed: str = ""  # a digest, enough to tell it from another
    date: str = field(default="", compare=False)  # when these marks were made
    page: str = field(default="", compare=False)  # its file in feedback/
    edits: dict[str, str] = field(default_factory=dict, compare=False)  # cells typed over ours

    @property
    def earned(self) -> float:
        return round(sum(sheet.total for sheet in self.sheets.values()), 2)

    @property
    def total(self) -> float:
        typed = as_number(self.edits.get("total"))
        return self.earned if typed is None else typed

    @property
    def has_a_mark(self) -> bool:
        return bool(self.sheets) or as_number(self.edits.get("total")) is not None

    @property
    def status(self) -> str:
        return self.edits.get("status", "; ".join(self.causes)) or "ok"

    @property
    def is_in_doubt(self) -> bool:
        """Until a person has typed over the total or the status."""
        checked = self.edits.keys() & {"total", "status"}
        return not checked and any(sheet.doubts for sheet in self.sheets.values())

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


def exercises_in(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, Exercise]]:
    return ((chapter, exercise) for chapter in chapters for exercise in chapter.exercises)


def possible(chapters: Sequence[Chapter]) -> int:
    return sum(exercise.points for _, exercise in exercises_in(chapters))
