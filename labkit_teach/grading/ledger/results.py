"""Each student's result, as the gradebook, the pages and Canvas all read it. None of it is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from labkit.practice.points import total_points
from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger.ledger import HandIn
from labkit_teach.grading.ledger.roster import Directory, Member, Person
from labkit_teach.grading.ledger.written_answers import WrittenAnswer, in_order_of_code
from labkit_teach.grading.mark.doubts import NOT_MARKED_YET, Doubt
from labkit_teach.grading.mark.marksheet import Marksheet, Remark


@dataclass
class Row:
    """One student."""

    person: Person
    name: str  # as people write it, if the roster says
    items: Sequence[GradedItem]  # what they are marked on
    hand_in: HandIn | None = None  # the one that counts
    sheet: Marksheet = field(default_factory=Marksheet)  # the grader's findings about it
    written: dict[str, WrittenAnswer] = field(default_factory=dict)  # in it, by question
    # The written answers in another of their hand-ins, which may count instead.
    rival_written: list[WrittenAnswer] = field(default_factory=list)
    ruled_points: dict[str, float] = field(default_factory=dict)  # by exercise
    ruled_total: float | None = None
    void: set[str] = field(default_factory=set)  # exercises that count for nobody
    accepted: set[str] = field(default_factory=set)  # questions where a ruling makes them right
    has_odd_id: bool = False  # even if the instructor has let the mark stand
    is_late: bool = False
    is_waived: bool = False
    late_penalty: float = 0.0  # the share of the mark that lateness costs this student
    doubts: list[Doubt] = field(default_factory=list)  # those that are not settled
    remarks: list[Remark] = field(default_factory=list)
    comments: list[Remark] = field(default_factory=list)  # from the instructor

    @property
    def student(self) -> str:
        """Their name in the gradebook."""
        return self.person.student

    @property
    def points(self) -> dict[str, float]:
        """For each exercise that has a mark, and counts."""
        points = {name: mark.points for name, mark in self.sheet.marks.items()}
        for name, answer in self.written.items():
            if answer.mark:
                points[name] = answer.points
            else:
                del points[name]
        points |= self.ruled_points
        counted = [item.name for item in self.items if item.name not in self.void]
        return {name: points[name] for name in counted if name in points}

    @property
    def total(self) -> float:
        if self.ruled_total is not None:
            return self.ruled_total
        return round(sum(self.points.values()) * (1 - self.late_penalty), 2)

    @property
    def possible(self) -> float:
        return total_points(item.points for item in self.items if item.name not in self.void)

    @property
    def has_a_mark(self) -> bool:
        return bool(self.points or self.for_the_marker) or self.ruled_total is not None

    @property
    def for_the_marker(self) -> list[WrittenAnswer]:
        """Their written answers, marked or not, but for those that a ruling has settled."""
        if self.ruled_total is not None:
            return []
        answers = {answer.code: answer for answer in [*self.written.values(), *self.rival_written]}
        settled = {*self.void, *self.ruled_points}
        return [answer for answer in answers.values() if answer.question.name not in settled]

    def for_the_instructor(self) -> "Row":
        """Without the wait for a marker, which is reported once for the whole class."""
        return replace(self, doubts=[each for each in self.doubts if each.kind != NOT_MARKED_YET])

    @property
    def status(self) -> str:
        """For the gradebook: "ok", or everything that the instructor should look at."""
        return "; ".join(self.findings()) or "ok"

    def findings(self, for_the_student: bool = False) -> list[str]:
        causes: dict[str, list[str]] = defaultdict(list)
        for doubt in self.doubts:
            subject = self._title_of(doubt.exercise) or doubt.wording.subject
            cause = doubt.cause_for_the_student if for_the_student else doubt.cause
            if cause not in causes[subject]:
                causes[subject].append(cause)
        opening = "" if for_the_student else "check "
        findings = [f"{opening}{subject}: {', and '.join(causes[subject])}" for subject in causes]
        for remark in self.remarks:
            title = self._title_of(remark.exercise)
            findings.append(f"{title}: {remark.words}" if title else remark.words)
        return findings

    @property
    def what_to_do(self) -> str:
        student = f'"{self.student}"' if "," in self.student else self.student
        if not self.doubts and not self.has_a_mark:
            return "Ask for the .ipynb or .py file, and grade it with --student and their name."
        if not self.doubts:
            return f"The mark stands. To clear this note, add the row `{student},checked`."
        steps = [
            doubt.wording.what_to_do.format(student=student, exercise=doubt.exercise)
            for doubt in self.doubts
        ]
        return " ".join(dict.fromkeys(steps))

    def _title_of(self, exercise: str) -> str:
        labels = [item.label for item in self.items if item.name == exercise]
        return f"exercise {labels[0]}" if labels else ""


@dataclass(frozen=True)
class Results:
    """The whole class."""

    rows: Sequence[Row]
    items: Sequence[GradedItem]  # all that anybody is marked on
    directory: Directory  # of the rows
    has_ids: bool  # did students type an ID?
    has_penalty: bool

    @property
    def has_mixed_chapters(self) -> bool:
        """Are some students marked on other chapters than the rest?"""
        return any(len(row.items) != len(self.items) for row in self.rows if row.has_a_mark)

    def answers_to(self, question: GradedItem) -> list[WrittenAnswer]:
        answers = [answer for row in self.rows for answer in row.for_the_marker]
        return in_order_of_code(each for each in answers if each.question.name == question.name)

    @property
    def absent(self) -> list[Member]:
        return self.directory.absent()

    @property
    def possible(self) -> float:
        void = self.rows[0].void if self.rows else set()
        return total_points(item.points for item in self.items if item.name not in void)
