"""The ID that a student typed in a handout."""

import ast
from collections.abc import Iterator, Sequence

from labkit.practice.dealing.student_numbers import tidy_id
from labkit_teach.grading.collect import statements
from labkit_teach.grading.collect.code_cells import BEGUN, CodeCell
from labkit_teach.grading.mark.doubts import Doubt

LONGEST = 100  # characters


def typed_id(cells: Sequence[CodeCell]) -> str:
    """The last that is written out, in the order that the cells were run."""
    in_order = sorted(cells, key=lambda cell: cell.run_number or 0)
    found = ""
    for statement in statements.split(cell for cell in in_order if "student" in cell.source):
        value = _value_given_to_student(statement.source)
        if value and isinstance(value, str | int):
            found = tidy_id(value)[:LONGEST]
    return found


def _value_given_to_student(source: str) -> object:
    if not source.startswith("student = "):
        return None
    try:
        return ast.literal_eval(source.removeprefix("student = "))
    except (*statements.FAULTS, TypeError):
        return None


def doubts_about(cells: Sequence[CodeCell], assignment: str, student_id: str) -> Iterator[Doubt]:
    """Signs that the file is another week's handout, or was worked on with other numbers."""
    begun = [found for cell in cells for found in BEGUN.findall(cell.source)]
    if begun and assignment not in begun:
        yield Doubt("other handout", facts={"name": begun[0][:40]})
    if any(cell.output.shown_to not in ("", student_id) for cell in cells):
        yield Doubt("run with other id")
