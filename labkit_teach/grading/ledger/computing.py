"""From the ledger and the rulings to every student's result. This reads no file and runs no code."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger import rulings as kinds
from labkit_teach.grading.ledger.choosing import History, sheet_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.ledger.one_student import Student
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import Directory, Person, is_among
from labkit_teach.grading.ledger.rulings import WHOLE_CLASS, Ruling, people_in, points_on_offer
from labkit_teach.grading.mark.doubts import Doubt


def results_of(ledger: Ledger, rulings: Sequence[Ruling]) -> Results:
    rulings_of: dict[str, list[Ruling]] = defaultdict(list)
    for ruling in rulings:
        rulings_of[ruling.who.student].append(ruling)
    histories = _histories(ledger, rulings_of)
    items, on_offer = _items_in_use(ledger, histories), points_on_offer(ledger.items, rulings)
    people = _people_with_rows(ledger, rulings, histories)
    on_roster = Directory(ledger.roster, people)

    students = [
        Student(
            person=person,
            history=histories.get(person.student, History([])),
            is_late_in_moodle=any(each.is_late for each in on_roster.members_for(person.student)),
            own_rulings=rulings_of[person.student],
            class_rulings=rulings_of[WHOLE_CLASS.student],
            items=items,
            on_offer=on_offer,
            ledger=ledger,
        )
        for person in people
    ]
    rows = [student.row() for student in students]
    # Each row has the ID that was typed in the work that counts, which may not be the newest.
    directory = Directory(ledger.roster, [row.person for row in rows])
    _add_doubts_about_ids(rows, directory)
    _use_real_names(rows, directory)
    for student, row in zip(students, rows, strict=True):
        student.refuse_impossible_marks(row)
        student.settle_doubts(row)
    return Results(rows, items, directory, bool(ledger.assignment), bool(ledger.penalty))


def supplied_id(hand_in: HandIn, rulings: Sequence[Ruling]) -> str:
    """The ID whose numbers the instructor wants this hand-in marked on, if any."""
    ids = [
        ruling.value
        for ruling in rulings
        if ruling.kind == kinds.ID
        and ruling.who.student == hand_in.student
        and ruling.occasion.last_hand_in >= hand_in.number
    ]
    return ids[-1] if ids else ""


def _histories(ledger: Ledger, rulings_of: dict[str, list[Ruling]]) -> dict[str, History]:
    hand_ins: dict[str, list[HandIn]] = defaultdict(list)
    for hand_in in ledger.hand_ins:
        is_removed = any(
            ruling.kind == kinds.REMOVE and ruling.occasion.last_hand_in >= hand_in.number
            for ruling in rulings_of[hand_in.student]
        )
        if hand_in.sheet and not is_removed:
            hand_ins[hand_in.student].append(hand_in)
    return {student: History(own) for student, own in hand_ins.items()}


def _items_in_use(ledger: Ledger, histories: dict[str, History]) -> list[GradedItem]:
    """Where no chapters were named, these are of the chapters that anybody handed in."""
    chapters = set(ledger.chapters)
    if not chapters:
        for history in histories.values():
            chapters.update(name for each in history.hand_ins for name in sheet_of(each).chapters)
    return [item for item in ledger.items if item.chapter in chapters]


def _people_with_rows(
    ledger: Ledger, rulings: Sequence[Ruling], histories: dict[str, History]
) -> list[Person]:
    """Those who handed in something, and those whom the instructor has given a mark."""
    handed_in = {person.student: person for person in people_in(ledger)}
    people = {student: handed_in[student] for student in histories}
    for ruling in rulings:
        gives_a_mark = ruling.kind in kinds.MARKS and ruling.who != WHOLE_CLASS
        if gives_a_mark and ruling.who.student not in handed_in:
            people[ruling.who.student] = ruling.who
    return sorted(people.values(), key=lambda person: (person.student.casefold(), person.student))


def _add_doubts_about_ids(rows: Sequence[Row], directory: Directory) -> None:
    users: dict[str | None, list[str]] = defaultdict(list)
    for row in rows:
        users[row.sheet.student_id].append(row.student)
    everybodys_ids = {each for member in directory.roster for each in member.ids}

    def doubts_about(student: str, student_id: str) -> Iterator[Doubt]:
        if not student_id:
            yield Doubt("no id")
            return
        members, typed = directory.members_for(student), printable(student_id)
        allowed = {each for member in members for each in member.ids} if members else everybodys_ids
        if allowed and not is_among(student_id, allowed, everybodys_ids):
            whose = "theirs" if members else "anybody's"
            yield Doubt("id not on roster", facts={"typed": typed, "whose": whose})
        if others := [name for name in users[student_id] if name != student]:
            yield Doubt("id shared", facts={"typed": typed, "others": ", ".join(others[:3])})

    for row in rows:
        if row.sheet.student_id is not None:
            doubts = list(doubts_about(row.student, row.sheet.student_id))
            row.has_odd_id = bool(doubts)
            row.doubts[:0] = doubts


def _use_real_names(rows: Sequence[Row], directory: Directory) -> None:
    """Canvas's downloads squash "Ann Lee" into "leeann"."""
    on_roster = Counter(member.first_name_first for member in directory.roster)
    for row in rows:
        places = directory.places_of[row.student]
        if len(places) != 1 or directory.roster[places[0]].group == row.student:
            continue
        row.name = directory.roster[places[0]].first_name_first
        if on_roster[row.name] > 1 or len(directory.students_at[places[0]]) > 1:
            row.name += f" [{row.student}]"
