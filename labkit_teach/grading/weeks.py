"""One week's totals, read from its results folder for the term's gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from labkit_teach.grading.ledger.computing import results_of
from labkit_teach.grading.ledger.gradebook import GRADEBOOK, refuse_typed_marks
from labkit_teach.grading.ledger.ledger import Ledger, Occasion, read_ledger
from labkit_teach.grading.ledger.marking_sheets import read_marking_sheets
from labkit_teach.grading.ledger.older_folders import OlderFolder, read_older_folder
from labkit_teach.grading.ledger.roster import (
    Directory,
    Member,
    Person,
    squashed,
    with_ids,
    without_number,
)
from labkit_teach.grading.ledger.rulings import (
    ADJUSTMENTS,
    EXCUSED,
    Ruling,
    fingerprint_of,
    read_adjustments,
    rulings_in,
)
from labkit_teach.grading.mark.fingerprints import own_files_fingerprint
from labkit_teach.grading.purpose import assigned_if_at_hand
from labkit_teach.grading.spreadsheets import plain_number
from labkit_teach.output_folder import Folder

CANVAS_NUMBER, LOGIN, NAME = "canvas", "login", "name"


class Key(NamedTuple):
    """Something that tells who a student is."""

    kind: str
    value: str


class Total(NamedTuple):
    person: Person  # with their typed ID, if it can be believed
    total: float | None  # None if there was no work to mark
    is_in_doubt: bool
    is_excused: bool = False


@dataclass(frozen=True)
class WeekMark:
    """One student in one week."""

    student: str
    keys: list[Key]  # the surest first
    total: float | None = None
    is_in_doubt: bool = False
    is_excused: bool = False


@dataclass(frozen=True)
class Week:
    name: str
    possible: float
    marks: list[WeekMark]


def read_week(folder: Path, name: str) -> Week:
    Folder(folder).finish_if_unfinished()
    if ledger := read_ledger(folder):
        _refuse_if_out_of_date(folder, ledger.adjustments)
        possible, totals = _from_ledger(ledger, folder)
        roster = ledger.roster
    elif older := read_older_folder(folder):
        _refuse_if_out_of_date(folder, older.adjustments)
        possible, totals = _from_older_folder(older, folder)
        roster = with_ids(older.lms_roster, older.own_roster)
    else:
        raise ValueError(f"{folder} holds no marks. Name the --out folders of `labkit grade`.")
    if any(member.is_anonymous for member in roster):
        raise ValueError(
            f"{folder} was marked anonymously. Reveal the students' identities in Moodle, download "
            "the worksheet again, and grade that week again with --moodle."
        )
    return Week(name, possible, _marks(totals, roster, folder))


def _refuse_if_out_of_date(folder: Path, applied: str) -> None:
    if applied != fingerprint_of(read_adjustments(folder)):
        raise ValueError(f"{folder / ADJUSTMENTS} has changed. Grade that week again.")


def _from_ledger(ledger: Ledger, folder: Path) -> tuple[float, list[Total]]:
    assigned = assigned_if_at_hand(ledger, folder)
    if assigned and own_files_fingerprint(assigned) != ledger.own_files:
        raise ValueError(f"The assignment of {folder} has changed. Grade that week again.")
    if read_marking_sheets(folder, ledger).marks != ledger.markers_marks:
        raise ValueError(f"The marking sheets of {folder} have changed. Grade that week again.")
    now = Occasion(ledger.last_hand_in, ledger.key)
    rulings = rulings_in(read_adjustments(folder), ledger, now)
    results = results_of(ledger, rulings)
    refuse_typed_marks(folder, ledger, results)
    totals = []
    for row in results.rows:
        person = row.person._replace(typed_id="") if row.has_odd_id else row.person
        totals.append(Total(person, row.total if row.has_a_mark else None, bool(row.doubts)))
    possible = max((row.possible for row in results.rows), default=0)
    return possible, _with_excuses(totals, ledger, rulings)


def _with_excuses(totals: list[Total], ledger: Ledger, rulings: Sequence[Ruling]) -> list[Total]:
    """A student is excused by a ruling or by Canvas, whether or not they handed in work."""
    excused = [ruling.who for ruling in rulings if ruling.kind == EXCUSED]
    by_student = {each.person.student: each for each in totals}
    directory = Directory(ledger.roster, [each.person for each in totals])
    for place, member in enumerate(ledger.roster):
        if member.canvas_id and member.canvas_id in ledger.excused_in_canvas:
            students = directory.students_at[place] or [member.row_name]
            excused.append(Person(students[0], member.canvas_id))
    for person in excused:
        total = by_student.get(person.student) or Total(person, None, is_in_doubt=False)
        by_student[person.student] = total._replace(is_excused=True)
    return list(by_student.values())


def _from_older_folder(older: OlderFolder, folder: Path) -> tuple[float, list[Total]]:
    totals = []
    for row in older.rows:
        if None in map(plain_number, row.typed.values()):
            student = row.person.student
            raise ValueError(f"In {folder / GRADEBOOK}, a mark of {student} is not a plain number.")
        is_in_doubt = row.was_in_doubt and not row.is_settled_by_typing
        person = row.person._replace(typed_id="") if row.has_odd_id else row.person
        has_a_mark = row.points or row.ruled or row.typed
        if not row.was_deleted:
            totals.append(Total(person, row.total if has_a_mark else None, is_in_doubt))
    return max((row.possible or 0 for row in older.rows), default=0), totals


def _marks(totals: Sequence[Total], roster: Sequence[Member], folder: Path) -> list[WeekMark]:
    directory = Directory(roster, [each.person for each in totals])
    for students in directory.students_at.values():
        if len(students) > 1:
            raise ValueError(
                f"In {folder}, {' and '.join(students)} are one student. In {ADJUSTMENTS}, give "
                "one of them the ruling `remove`, and grade that week again."
            )
    marks, absent = [], directory.absent()
    for person, total, is_in_doubt, is_excused in totals:
        mark = WeekMark(person.student, [], total, is_in_doubt, is_excused)
        members = directory.members_for(person.student)
        if len(members) > 1:  # a group's mark is each member's
            marks += [replace(mark, student=each.name, keys=_keys_of(each)) for each in members]
            continue
        if members and members[0].aliases:  # Moodle may have named the work "Participant (7)"
            mark = replace(mark, student=members[0].name)
        if not members and not person.canvas_id:  # such as anonymous work from Canvas
            owners = [member for member in absent if person.typed_id in member.ids]
            if len(owners) == 1:
                members, mark = owners, replace(mark, student=owners[0].name)
                absent.remove(owners[0])
        keys = [Key(CANVAS_NUMBER, person.canvas_id), Key(LOGIN, person.typed_id)]
        if members:
            keys += _keys_of(members[0])
        keys.append(Key(NAME, squashed(without_number(mark.student))))
        marks.append(replace(mark, keys=[key for key in keys if key.value]))
    return marks + [WeekMark(member.name, _keys_of(member)) for member in absent]


def _keys_of(member: Member) -> list[Key]:
    logins = sorted(replace(member, canvas_id="").ids)
    keys = [Key(CANVAS_NUMBER, member.canvas_id), *(Key(LOGIN, login) for login in logins)]
    keys.append(Key(NAME, squashed(member.first_name_first)))
    return [key for key in keys if key.value]
