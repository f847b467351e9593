"""From the ledger and the rulings to every student's result. This reads no file and runs no code."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger import rulings as kinds
from labkit_teach.grading.ledger.choosing import History, sheet_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import Directory, Person
from labkit_teach.grading.ledger.rulings import WHOLE_CLASS, Ruling, people_in, points_on_offer
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Remark

# These doubts arise when the assignment changes, so a `checked` from before then does not settle them.
ABOUT_THE_KEY = ("assignment changed", "ruled on other points")


def results_of(ledger: Ledger, rulings: Sequence[Ruling]) -> Results:
    rulings_of: dict[str, list[Ruling]] = defaultdict(list)
    for ruling in rulings:
        rulings_of[ruling.who.student].append(ruling)
    histories = _histories(ledger, rulings_of)
    items = _items_in_use(ledger, histories)

    rows = []
    for person in _people_with_rows(ledger, rulings, histories):
        history = histories.get(person.student, History([]))
        rows.append(_row(person, history, rulings_of[person.student], ledger, items))
    directory = Directory(ledger.roster, [row.person for row in rows])
    _add_doubts_about_ids(rows, directory)
    _use_real_names(rows, directory)

    on_offer = points_on_offer(ledger.items, rulings)
    for row in rows:
        history = histories.get(row.student, History([]))
        for_the_class, own = rulings_of[WHOLE_CLASS.student], rulings_of[row.student]
        row.void = {name for name, points in on_offer.items() if not points}
        row.is_late |= any(member.is_late for member in directory.members_for(row.student))
        _apply_lateness(row, [*for_the_class, *own], ledger.penalty)
        # The class's rulings go first, so that a ruling about one student has the last word.
        _apply_marks(row, for_the_class, history, on_offer)
        _apply_marks(row, own, history, on_offer)
        _settle(row, own, history, ledger.key)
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
        gives_a_mark = ruling.kind in (kinds.MARK, kinds.TOTAL) and ruling.who != WHOLE_CLASS
        if gives_a_mark and ruling.who.student not in handed_in:
            people[ruling.who.student] = ruling.who
    return sorted(people.values(), key=lambda person: (person.student.casefold(), person.student))


def _is_about_present_work(ruling: Ruling, history: History) -> bool:
    return ruling.who == WHOLE_CLASS or ruling.occasion.last_hand_in >= history.newest_work


def _row(
    person: Person,
    history: History,
    own: Sequence[Ruling],
    ledger: Ledger,
    items: Sequence[GradedItem],
) -> Row:
    """The student's result before any ruling on marks or doubts."""
    row = Row(person, person.student, items)
    if not history.hand_ins:
        return row
    choices = [
        ruling
        for ruling in own
        if ruling.kind in (kinds.NEWER, kinds.EARLIER) and _is_about_present_work(ruling, history)
    ]
    wanted = {ruling.kind for ruling in choices}
    if len(wanted) > 1:
        raise choices[-1].error("another row chooses the other hand-in. Delete one.")
    row.hand_in, row.doubts = history.choose(kinds.NEWER in wanted, kinds.EARLIER in wanted)
    row.sheet = sheet_of(row.hand_in)
    row.person = person._replace(typed_id=row.sheet.student_id or "")
    row.is_late = history.was_late(row.hand_in)
    row.doubts += row.sheet.doubts
    row.remarks = list(row.sheet.remarks)
    if row.sheet.chapters and not ledger.chapters:
        row.items = [item for item in items if item.chapter in row.sheet.chapters]
    elif row.sheet.chapters and not row.points:
        row.remarks.append(Remark("their marks are for a chapter that was not assigned"))
    return row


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
        if allowed and student_id not in allowed:
            whose = "theirs" if members else "anybody's"
            yield Doubt("id not on roster", facts={"typed": typed, "whose": whose})
        if others := [name for name in users[student_id] if name != student]:
            yield Doubt("id shared", facts={"typed": typed, "others": ", ".join(others[:3])})

    for row in rows:
        if row.sheet.student_id is not None:
            row.doubts[:0] = doubts_about(row.student, row.sheet.student_id)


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


def _apply_lateness(row: Row, rulings: Sequence[Ruling], penalty: float) -> None:
    said = {ruling.kind for ruling in rulings}
    row.is_late |= kinds.OVERDUE in said
    row.is_waived = kinds.LATE in said
    if row.is_late and not row.is_waived:
        row.late_penalty = penalty


def _apply_marks(
    row: Row, rulings: Sequence[Ruling], history: History, on_offer: dict[str, int]
) -> None:
    """Set the marks that these rulings give. A mark that is out of date becomes a doubt."""
    applied: dict[str, Ruling] = {}  # by exercise, and under "" for the total
    out_of_date: dict[str, Doubt] = {}
    for ruling in rulings:
        is_for_the_class = ruling.who == WHOLE_CLASS
        if is_for_the_class and ruling.exercise and ruling.exercise not in row.sheet.marks:
            continue  # it gives nothing to somebody with no work
        if ruling.kind == kinds.ACCEPT:
            if ruling.value in row.sheet.marks[ruling.exercise].mistakes:
                row.ruled_points[ruling.exercise] = on_offer[ruling.exercise]
        elif ruling.kind in (kinds.MARK, kinds.TOTAL):
            if ruling.exercise in row.void:
                continue
            if why := _why_out_of_date(ruling, row, history, on_offer):
                facts = {"points": f"{ruling.points:g}"}
                out_of_date[ruling.exercise] = Doubt(why, ruling.exercise, facts)
                continue
            _check_mark(ruling, row, applied.get(ruling.exercise))
            applied[ruling.exercise] = ruling
        if ruling.comment:
            row.comments.append(Remark(ruling.comment, ruling.exercise))

    for exercise, ruling in applied.items():
        if exercise:
            row.ruled_points[exercise] = ruling.points
        else:
            row.ruled_total = ruling.points
    settled = {*applied, *row.void} - {""}
    row.doubts = [doubt for doubt in row.doubts if doubt.exercise not in settled]
    row.remarks = [remark for remark in row.remarks if remark.exercise not in settled]
    row.doubts += [doubt for exercise, doubt in out_of_date.items() if exercise not in applied]


def _why_out_of_date(ruling: Ruling, row: Row, history: History, on_offer: dict[str, int]) -> str:
    """The kind of doubt that the ruling has become, or "" if it still applies."""
    if not _is_about_present_work(ruling, history):
        return "ruled on earlier work"
    names = [ruling.exercise] if ruling.exercise else [item.name for item in row.items]
    if any(ruling.occasion.points_on_offer.get(name) != on_offer[name] for name in names):
        return "ruled on other points"
    return ""


def _check_mark(ruling: Ruling, row: Row, earlier: Ruling | None) -> None:
    most = row.possible
    if ruling.exercise:
        worth = {item.name: item.points for item in row.items}
        if ruling.exercise not in worth:
            raise ruling.error(f"{row.name} is not marked on that exercise's chapter.")
        most = worth[ruling.exercise]
    if ruling.points > most:
        raise ruling.error(f"points are the new mark, a plain number from 0 to {most}.")
    if earlier and earlier.points != ruling.points:
        raise ruling.error(f"an earlier row gives {earlier.points:g} for that. Delete one.")


def _settle(row: Row, own: Sequence[Ruling], history: History, key: str) -> None:
    checks = [
        ruling.occasion
        for ruling in own
        if ruling.kind == kinds.CHECKED and _is_about_present_work(ruling, history)
    ]
    if row.ruled_total is not None:
        row.doubts, row.remarks = [], []
    elif checks and row.has_a_mark:
        row.remarks = []
        key_is_the_same = any(occasion.key == key for occasion in checks)
        row.doubts = [d for d in row.doubts if d.kind in ABOUT_THE_KEY and not key_is_the_same]

    if remark := history.unmarked_resubmission():
        last = history.hand_ins[-1].number
        if not any(occasion.last_hand_in >= last for occasion in checks):
            row.remarks.append(remark)
