"""Handouts and markers' sheets that people already have depend on these words and codes."""

from labkit_teach.grading.assigned import GradedItem
from labkit_teach.grading.collect.text_lines import TextLine
from labkit_teach.grading.collect.written_answers import split_file
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.ledger.marking_sheets import read_marking_sheets
from labkit_teach.grading.mark.marksheet import WRITTEN, Mark, Marksheet
from tests.grading.work import write

HANDOUT = """## 1. Your threshold (2 points)
This is the written question `why`. A person will read and mark your answer.
Justify it.
**Your answer to `why`:**
Double-click here, and type your answer in place of this line.
Type your answer in place of this line. Keep the quotes above and below.
Too low.
## Before you hand in"""
SHEET = "code,Is clear (0 to 2),comment,format\nMCVM-GCQL,1.5,Good.,1\n"


def test_the_fixed_lines_of_a_handout_are_still_known():
    lines = [TextLine(line) for line in HANDOUT.splitlines()]
    part = split_file(lines, {"why": ["Justify it."]}).parts["why"]
    assert part.answer == "Too low." and part.is_as_handed_out


def test_a_sheet_of_format_1_still_marks_its_answer(tmp_path):
    item = GradedItem("why", "w", "1", "your threshold", 2, rubric={"Is clear": 2})
    ledger = Ledger(assignment_identity="secret", items=[item])
    ledger.receive(HandIn("ann", sheet=Marksheet(marks={"why": Mark(WRITTEN, answer="Too low.")})))
    write(tmp_path, {"written/why-1.csv": SHEET})
    [mark] = read_marking_sheets(tmp_path, ledger).marks.values()
    assert (mark.points, mark.comment) == ([1.5], "Good.")
