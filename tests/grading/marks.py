"""Results made up without running anything, for the tests of the outputs."""

from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.ledger.computing import results_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger, Occasion
from labkit_teach.grading.ledger.rulings import COLUMNS, rulings_in
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark
from tests.chapters import COURSE
from tests.grading.work import CHAPTER, POINTS

FULL = sum(POINTS.values())
ASSIGNED = Assigned(COURSE)


def marked(share=1.0, chapter=CHAPTER, doubts=()):
    """The grader's findings about work that earns this share of each exercise."""
    status = "correct" if share == 1 else "wrong"
    marks = {e.name: Mark(status, share * e.points) for e in chapter.exercises}
    return Marksheet([chapter.name], marks, list(doubts))


def unmarked(cause="corrupt"):
    return Marksheet(remarks=[Remark(cause)])


def ledger_of(sheets, chapters=(), roster=()):
    """`sheets` is by student. A name such as "leeann (11)" has a number in Canvas."""
    names = [chapter.name for chapter in chapters]
    ledger = Ledger(chapters=names, items=ASSIGNED.items(), lms_roster=list(roster))
    for student, sheet in sheets.items():
        canvas_id = student.partition(" (")[2].rstrip(")")
        ledger.receive(HandIn(student, canvas_id, sheet=sheet))
    return ledger


def results(sheets, *rulings, chapters=(), roster=()):
    """Each ruling is a row of adjustments.csv, such as "ann,total,3"."""
    ledger = ledger_of(sheets, chapters, roster)
    lines = [dict(zip(COLUMNS, f"{row},,,".split(","), strict=False)) for row in rulings]
    return results_of(ledger, rulings_in(lines, ledger, Occasion(ledger.last_hand_in, "")))
