"""The results of marking, as plain values that can be stored."""

from dataclasses import dataclass, field
from typing import Any

from labkit_teach.grading.mark.doubts import Doubt

WRITTEN = "written"  # the status of an answer that a person marks. Its points are not kept here


@dataclass(frozen=True)
class Mark:
    """The result of one exercise."""

    status: str = "not attempted"  # or "correct", "wrong" or WRITTEN
    points: float = 0.0
    diagnosis: str = ""  # what is wrong, in words for the student
    evidence: str = ""  # such as a case that failed
    mistakes: list[str] = field(default_factory=list)  # the names of the known mistakes made
    answer: str = ""  # as the student wrote it
    value: Any = None  # a typed answer's value, if no known mistake explains it


@dataclass(frozen=True)
class Remark:
    """Something that both the instructor and the student should know. It holds back no mark."""

    words: str
    exercise: str = ""  # its name; empty if the remark is about the whole hand-in
    gives_totals: bool = False  # from which a student could work out a hidden verdict


@dataclass
class Marksheet:
    """The grader's findings about one file, or about a whole hand-in."""

    chapters: list[str] = field(default_factory=list)  # those that were marked
    marks: dict[str, Mark] = field(default_factory=dict)  # by the exercise's name
    doubts: list[Doubt] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # all that went wrong in the cells
    worth_retrying: bool = False  # the doubts may go if the work is run again, alone
    student_id: str | None = None  # whose numbers were used; None if everybody's are the same
    other_chapters: list[str] = field(default_factory=list)  # handed in, but not assigned
    has_foreign_files: bool = False  # some files are no work on this course at all

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Marksheet":
        parts: dict[str, Any] = {
            "marks": {name: Mark(**mark) for name, mark in saved["marks"].items()},
            "doubts": [Doubt(**doubt) for doubt in saved["doubts"]],
            "remarks": [Remark(**remark) for remark in saved["remarks"]],
        }
        return cls(**(saved | parts))

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks.values()), 2)

    def add(self, other: "Marksheet") -> None:
        """Take in the findings about one more chapter."""
        self.chapters += other.chapters
        self.marks |= other.marks
        self.doubts += other.doubts
        self.remarks += other.remarks
        self.errors += other.errors
        self.worth_retrying |= other.worth_retrying
        self.student_id = other.student_id
