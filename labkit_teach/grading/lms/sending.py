"""Which marks may go to Canvas or Moodle, and why the others are held back."""

from collections.abc import Sequence

from labkit.display.text import counted
from labkit_teach.grading.ledger.results import Results, Row
from labkit_teach.grading.ledger.roster import Directory, Member

Placed = tuple[int, Row]  # a row, with its student's place in the roster of Canvas or Moodle
WAITS_FOR_A_MARKER = "has a written answer that is not marked yet"


def matched_rows(results: Results, roster: Sequence[Member]) -> list[Placed]:
    """Match each row that has a mark to its student in the roster.

    A group's row matches each member. If two rows match one student, neither is used.
    """
    marked = [row for row in results.rows if row.has_a_mark]
    directory = Directory(roster, [row.person for row in marked])
    return [
        (place, row)
        for row in marked
        for place in directory.places_of[row.student]
        if len(directory.students_at[place]) == 1
    ]


def marks_to_send(results: Results, roster: Sequence[Member]) -> tuple[list[Placed], list[str]]:
    """The rows whose marks can go, and a sentence about each of the others."""
    if results.has_mixed_chapters:
        raise ValueError(
            "Students handed in different chapters, so their totals cannot share a column. Name "
            "what was assigned with --chapter. Nothing was changed."
        )
    if results.items and not results.possible:
        return [], ["This work is worth 0 points in all, so no marks are filled in."]
    directory = Directory(roster, [row.person for row in results.rows if row.has_a_mark])
    causes = {row.student: _why_held_back(row, directory) for row in results.rows}
    to_send = [
        (place, row) for place, row in matched_rows(results, roster) if not causes[row.student]
    ]
    held_back = [row for row in results.rows if causes[row.student]]
    waiting = [row for row in held_back if causes[row.student] == WAITS_FOR_A_MARKER]
    notes = [
        f"Not filled in: {row.name} {causes[row.student]}."
        for row in held_back
        if causes[row.student] != WAITS_FOR_A_MARKER
    ]
    if waiting:
        students = counted(len(waiting), "student")
        notes.append(f"Not filled in: {students} whose written answers are not marked yet.")
    return to_send, notes


def scaling_note(results: Results, worth: float) -> list[str]:
    if worth == results.possible or not results.possible:
        return []
    return [f"Marks are scaled from {results.possible} points to {worth:g}."]


def _why_held_back(row: Row, directory: Directory) -> str:
    """The rest of a sentence that starts with the student's name, or "" if the mark can go."""
    if not row.has_a_mark or not row.possible:
        return "has no marks"
    places = directory.places_of[row.student]
    if not places:
        return (
            "matches no single student. Grade their work again with --student and their login, and "
            "give this row the ruling `remove`"
        )
    for place in places:
        if len(directory.students_at[place]) > 1:
            names = " and ".join(map(repr, directory.students_at[place]))
            return (
                f"has two rows, {names}. In adjustments.csv, give one of them the ruling `remove`"
            )
    if row.for_the_instructor().doubts:
        return f"has {row.total:g} points that you need to check"
    if row.doubts:
        return WAITS_FOR_A_MARKER
    return ""
