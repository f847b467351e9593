"""`results.json`: everything that a results folder remembers. Only the grader writes it."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.ledger.roster import Member, with_ids
from labkit_teach.grading.mark.marksheet import Marksheet
from labkit_teach.grading.spreadsheets import Line

VERSION = 3  # older_folders.py reads versions 1 and 2
LEDGER = "results.json"


@dataclass
class MarkedEarlier:
    """About a hand-in from a folder of version 1 or 2, which kept the marks and not the work."""

    answers: str = ""  # a fingerprint of the right answers and points that it was marked on
    page: str = ""  # version 1 kept its feedback only as this page


@dataclass
class HandIn:
    """The files that one student handed in together."""

    student: str  # their name in the gradebook
    canvas_id: str = ""
    number: int = 0  # from 1, in the order in which hand-ins reached the folder
    received: str = ""  # when it reached the folder
    is_late: bool | None = None  # None if nothing says, as with a file that came by email
    files: str = ""  # the name of its files in KeptWork
    content: str = ""  # a fingerprint of those files, to know them if they come again
    upload: int = 0  # Canvas's number for it, if any; a later upload has a higher number
    came_alone: bool = False  # it was named with --student, and has been in no download
    was_on_time_in_moodle: bool = False  # by a worksheet from when this was their newest work
    # The marks follow from the files. They are stored, with what they depend on, to save time.
    sheet: Marksheet | None = None
    key: str = ""
    machine: str = ""
    supplied_id: str = ""
    # Marking the work again can raise new doubts. Only a later occasion than this settles them.
    new_doubts_after: int = 0
    earlier: MarkedEarlier | None = None
    replaced_unknown_work: bool = False  # in an older folder, it was a resubmission

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "HandIn":
        hand_in = cls(**saved)
        hand_in.sheet = Marksheet.from_json(saved["sheet"])
        hand_in.earlier = MarkedEarlier(**saved["earlier"]) if saved["earlier"] else None
        return hand_in


@dataclass(frozen=True)
class Occasion:
    """How things stood when a row of adjustments.csv was first read."""

    last_hand_in: int  # the ruling is about work up to this number
    key: str
    number: int = 0  # a later occasion has a higher number
    exercise: str = ""  # the name that the row meant, in case the exercises are renumbered
    points_on_offer: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class MarkersMark:
    """What a person gave to one written answer."""

    points: list[float]  # for each line of the rubric
    comment: str = ""


@dataclass
class Ledger:
    # What the folder is for. Paths are relative to the folder.
    assignment: str = ""  # its name; empty for chapters that were handed out as they are
    assignment_file: str = ""
    assignment_identity: str = ""  # tells it from another assignment of the same name
    course_folder: str = ""
    chapters: list[str] = field(default_factory=list)  # empty if none were named
    items: list[GradedItem] = field(default_factory=list)

    # Settings, each remembered until another is given.
    seed: str = ""  # empty if the assignment's own seed is used
    unknown_seed: str = ""  # a folder of version 2 kept only a fingerprint of its seed
    limits: dict[str, int] = field(default_factory=dict)
    penalty: float = 0.0  # for lateness, as a share of the mark
    lms_roster: list[Member] = field(default_factory=list)  # from Canvas or Moodle
    own_roster: list[Member] = field(default_factory=list)  # from --roster
    excused_in_canvas: list[str] = field(default_factory=list)  # Canvas's numbers of those with EX

    hand_ins: list[HandIn] = field(default_factory=list)
    occasions: dict[str, list[Occasion]] = field(default_factory=dict)  # by a row's fingerprint
    last_occasion: int = 0  # its number

    # What the last run read and wrote.
    key: str = ""
    own_files: str = ""  # a fingerprint of the instructor's part of the key
    adjustments: str = ""  # a fingerprint of adjustments.csv
    markers_marks: dict[str, MarkersMark] = field(default_factory=dict)  # by an answer's code
    # For each written question, the number of its newest marking sheet.
    last_sheets: dict[str, int] = field(default_factory=dict)
    returned: str = ""  # a fingerprint of the marks and feedback
    strays: list[str] = field(default_factory=list)  # files that were nobody's work
    students: list[str] = field(default_factory=list)  # in the gradebook
    pages: dict[str, str] = field(default_factory=dict)  # each student's file in feedback/
    # Each student's lines in the gradebook, oldest first. They tell a stale copy from a typed mark.
    gradebook_lines: dict[str, list[Line]] = field(default_factory=dict)

    @property
    def roster(self) -> list[Member]:
        return with_ids(self.lms_roster, self.own_roster)

    @property
    def last_hand_in(self) -> int:
        return max((hand_in.number for hand_in in self.hand_ins), default=0)

    def up_to(self, last_hand_in: int) -> "Ledger":
        """The ledger as it was before any later work came in."""
        return replace(self, hand_ins=[h for h in self.hand_ins if h.number <= last_hand_in])

    def hand_ins_of(self, student: str, canvas_id: str) -> list[HandIn]:
        """Canvas's number stays the same even if a student's name changes."""
        same_number = [each for each in self.hand_ins if canvas_id and each.canvas_id == canvas_id]
        name = same_number[0].student if same_number else student
        return [each for each in self.hand_ins if each.student == name]

    def receive(self, new: HandIn) -> HandIn:
        """Add a hand-in and number it, unless the folder has that same hand-in already."""
        own = self.hand_ins_of(new.student, new.canvas_id)
        same_work = [each for each in own if each.content == new.content]
        if same_work and not _has_gone_back_to(same_work[-1], new, own):
            known = next((each for each in same_work if each.upload == new.upload), same_work[-1])
            if new.is_late or known.is_late is None:  # work that was late stays late
                known.is_late = new.is_late
            known.upload = max(known.upload, new.upload)
            known.came_alone = known.came_alone and new.came_alone
            return known
        new.number = self.last_hand_in + 1
        new.received = f"{datetime.now():%Y-%m-%d %H:%M}"
        if own:
            new.student, new.canvas_id = own[0].student, new.canvas_id or own[-1].canvas_id
        self.hand_ins.append(new)
        return new

    def page_of(self, student: str) -> str:
        """A file name that is theirs alone, even on a disk that ignores letter case."""
        if student not in self.pages:
            taken = {page.casefold() for page in self.pages.values()}
            stem = re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"
            page, number = f"{stem}.html", 1
            while page.casefold() in taken:
                number += 1
                page = f"{stem}-{number}.html"
            self.pages[student] = page
        return self.pages[student]

    def as_json(self) -> str:
        return json.dumps({"version": VERSION, **vars(self)}, default=vars)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Ledger":
        ledger = cls(**{name: value for name, value in saved.items() if name != "version"})
        ledger.items = [GradedItem(**item) for item in saved["items"]]
        ledger.lms_roster = [Member(**member) for member in saved["lms_roster"]]
        ledger.own_roster = [Member(**member) for member in saved["own_roster"]]
        ledger.hand_ins = [HandIn.from_json(hand_in) for hand_in in saved["hand_ins"]]
        ledger.markers_marks = {
            code: MarkersMark(**mark) for code, mark in saved.get("markers_marks", {}).items()
        }
        ledger.occasions = {
            row: [Occasion(**occasion) for occasion in occasions]
            for row, occasions in saved["occasions"].items()
        }
        return ledger


def _has_gone_back_to(earlier: HandIn, new: HandIn, own: list[HandIn]) -> bool:
    """Has the student uploaded their earlier work again, in place of something that followed it?"""
    is_a_later_upload = earlier.upload > 0 and new.upload > max(each.upload for each in own)
    return is_a_later_upload and earlier is not own[-1]


def read_ledger(folder: Path) -> Ledger | None:
    """None if the folder is new, or is of an older version."""
    path = folder / LEDGER
    if not path.exists():
        return None
    try:
        saved = json.loads(path.read_bytes())
        version = saved["version"]
        ledger = Ledger.from_json(saved) if version == VERSION else None
        is_later = version > VERSION
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{path} is damaged. Put back its newest copy from {folder / 'replaced'}, and grade the "
            "latest submissions again."
        ) from error
    if is_later:
        raise ValueError(f"Cannot read {path}: a later release of labkit wrote it.")
    return ledger
