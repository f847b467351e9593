"""Which marks, in different weeks, belong to the same student."""

from collections import Counter
from collections.abc import Sequence

from labkit_teach.grading.ledger.roster import without_number
from labkit_teach.grading.weeks import CANVAS_NUMBER, LOGIN, Key, Week, WeekMark

Term = dict[str, WeekMark]  # one student's marks, by the name of the week


def joined(weeks: Sequence[Week]) -> list[Term]:
    """Put each student's marks together.

    A student is recognised by their keys: their number in Canvas, their login and their name. A key
    that two students share in any week is not used.
    """
    shared: set[Key] = set()
    for week in weeks:
        uses = Counter(key for mark in week.marks for key in set(mark.keys))
        shared.update(key for key, count in uses.items() if count > 1)

    terms: list[Term] = []
    by_key: dict[Key, Term] = {}
    for week in weeks:
        for mark in week.marks:
            keys = [key for key in mark.keys if key not in shared]
            known = [by_key[key] for key in keys if key in by_key]
            fitting = [
                term for term in known if week.name not in term and _may_be_same_student(term, mark)
            ]
            if fitting:
                term = fitting[0]
            else:
                term = {}
                terms.append(term)
            term[week.name] = mark
            for key in keys:
                by_key.setdefault(key, term)
    return terms


def name_of(term: Term) -> str:
    """The student's name in the first week for which they handed in work."""
    marks_with_work = [mark for mark in term.values() if mark.total is not None]
    first = marks_with_work[0] if marks_with_work else next(iter(term.values()))
    if _values_of(CANVAS_NUMBER, [first]):
        return first.student
    # A number after this name is Moodle's, which changes with each assignment.
    return without_number(first.student)


def login_of(term: Term) -> str:
    logins = _values_of(LOGIN, list(term.values()))
    return logins[0] if logins else ""


def _may_be_same_student(term: Term, mark: WeekMark) -> bool:
    """Two students with the same name still have different numbers in Canvas."""
    canvas_numbers = set(_values_of(CANVAS_NUMBER, [*term.values(), mark]))
    return len(canvas_numbers) <= 1


def _values_of(kind: str, marks: Sequence[WeekMark]) -> list[str]:
    return [key.value for mark in marks for key in mark.keys if key.kind == kind]
