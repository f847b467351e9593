"""Which chapter some cells belong to. The file's name and its metadata are not used."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.practice.course import Chapter, Course
from labkit_teach.grading.collect.code_cells import (
    BEGUN,
    CHECKED,
    DEFINED,
    STARTED,
    CodeCell,
    without_comments,
)


@dataclass(frozen=True, order=True)
class Evidence:
    """How much a file looks like a chapter."""

    signs: int  # calls of `start` and `check`, which a mere helper file would not have
    answers: int


def recognise(
    cells: Sequence[CodeCell], course: Course, assigned: Sequence[Chapter] = ()
) -> dict[str, Evidence]:
    """The chapter that these cells are, by name; more than one if they were pasted together."""
    found = _recognise([cell for cell in cells if not cell.is_text], course, assigned)
    # In a short handout, the only answer may be in a cell that was turned to Markdown.
    return found or _recognise(cells, course, assigned)


def _recognise(
    cells: Sequence[CodeCell], course: Course, assigned: Sequence[Chapter]
) -> dict[str, Evidence]:
    code = without_comments("\n".join(cell.source for cell in cells))
    checked, started = set(CHECKED.findall(code)), set(STARTED.findall(code))
    defined = {function or variable for function, variable in DEFINED.findall(code)}
    found, mostly_there = {}, set()
    for chapter in course.chapters():
        names = {exercise.name for exercise in chapter.exercises}
        signs = len(names & checked)
        if chapter.number in started:
            signs += 1
        if chapter.written and chapter.name in BEGUN.findall(code):
            signs += 1  # a handout may have only written questions, and so no `check`
        answers = len(names & defined)
        fewest_answers = 1 if chapter in assigned else 2
        if signs or answers >= fewest_answers:
            found[chapter.name] = Evidence(signs, answers)
        if signs and answers > len(names) / 2:
            mostly_there.add(chapter.name)
    best = max(found, key=lambda name: found[name].signs + found[name].answers, default=None)
    return {name: found[name] for name in found if name == best or name in mostly_there}
