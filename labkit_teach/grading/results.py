"""Marks, as every output reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Exercise


@dataclass(frozen=True)
class Mark:
    status: str = "not attempted"  # or "correct" or "wrong"
    points: float = 0.0
    diagnosis: str = ""
    evidence: str = ""
    mistake: str = ""  # the name of a known mistake


@dataclass(frozen=True)
class Marksheet:
    """The marks of one file for one chapter."""

    marks: dict[str, Mark]
    incidents: list[str]  # crashes and limits reached, in the grader's own words
    errors: list[str]  # what else went wrong in the cells, for the student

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

    @property
    def total(self) -> float:
        return round(sum(sheet.total for sheet in self.sheets.values()), 2)

    @property
    def status(self) -> str:
        return "; ".join(self.causes) or "ok"

    def mark(self, chapter: Chapter, exercise: Exercise) -> Mark | None:
        sheet = self.sheets.get(chapter.name)
        return sheet.marks[exercise.name] if sheet else None


@dataclass(frozen=True)
class Results:
    rows: Sequence[Row]
    assigned: Sequence[Chapter]
    chapters: Sequence[Chapter]  # those assigned, or else all that anybody handed in

    @classmethod
    def of(cls, rows: Sequence[Row], assigned: Sequence[Chapter], course: Course) -> "Results":
        seen = sorted({name for row in rows for name in row.sheets})
        return cls(rows, assigned, assigned or [course.chapter(name) for name in seen])

    def chapters_of(self, row: Row) -> Sequence[Chapter]:
        """What this student is marked out of."""
        handed_in = [chapter for chapter in self.chapters if chapter.name in row.sheets]
        return self.assigned or handed_in or self.chapters


def exercises_in(chapters: Sequence[Chapter]) -> Iterator[tuple[Chapter, Exercise]]:
    return ((chapter, exercise) for chapter in chapters for exercise in chapter.exercises)


def possible(chapters: Sequence[Chapter]) -> int:
    return sum(exercise.points for _, exercise in exercises_in(chapters))
