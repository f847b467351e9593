"""Answers that resemble another student's. They are for a person to look at, and cost no marks."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.definitions import Between, Exercise, Function, Problem, parts_of
from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.collect.statements import FAULTS
from labkit_teach.grading.ledger.results import Results, Row

# Shorter code is not compared, because everybody writes a formula of a line or two the same way.
FEWEST_NODES = 35  # expressions and statements in a function's body
FEWEST_DIGITS = 3  # significant digits, in all the parts of an answer together


@dataclass
class Lookalike:
    exercises: list[str]
    rows: list[Row]
    # If false, they all have the same code. If true, the first one's answer fits the others' numbers.
    is_borrowed: bool = False

    @property
    def students(self) -> list[str]:
        return [row.student for row in self.rows]


@dataclass
class AlikeStudents:
    """One line of the summary: some students, and everything that is alike in their work."""

    rows: list[Row]
    seen: list[Lookalike]  # each of these involves all the rows, and perhaps other students too

    def add(self, new: Lookalike) -> None:
        self.rows = [row for row in self.rows if row.student in new.students]
        for earlier in self.seen:
            if (earlier.students, earlier.is_borrowed) == (new.students, new.is_borrowed):
                earlier.exercises += new.exercises
                return
        self.seen.append(new)

    def also_appear_in(self, new: Lookalike) -> bool:
        """Are two or more of these students involved? One who borrowed an answer must be."""
        in_both = {row.student for row in self.rows} & set(new.students)
        borrowers = {each.students[0] for each in [*self.seen, new] if each.is_borrowed}
        return len(in_both) > 1 and borrowers <= in_both


def alike_students(results: Results, assigned: Assigned) -> list[AlikeStudents]:
    """A copied notebook is alike in many exercises, and those are put together on one line."""
    lines: list[AlikeStudents] = []
    # The smallest groups go first, since a large group may have written the same code by chance.
    for new in sorted(_lookalikes(results, assigned), key=lambda each: len(each.rows)):
        line = next((line for line in lines if line.also_appear_in(new)), None)
        if line:
            line.add(new)
        else:
            lines.append(AlikeStudents(new.rows, [new]))
    return lines


def _lookalikes(results: Results, assigned: Assigned) -> Iterator[Lookalike]:
    chapters = dict.fromkeys(item.chapter for item in results.items)
    exercises = [each for name in chapters for each in assigned.dealt_to("", name).exercises]
    for exercise in exercises:
        if isinstance(exercise, Function):
            yield from _identical_code(exercise, assigned, results.rows)
    for exercise in exercises:
        if isinstance(exercise, Problem) and assigned.asks_for_id and _can_show_copying(exercise):
            yield from _right_for_other_numbers(exercise, assigned, results.rows)


def _identical_code(
    exercise: Function, assigned: Assigned, rows: Sequence[Row]
) -> Iterator[Lookalike]:
    anybody_can_copy = [exercise.stub()]
    if assigned.public_version(exercise):
        anybody_can_copy.append(exercise.solved())
        if exercise.also_right:
            anybody_can_copy.append(exercise.solved_another_way())
    writers = defaultdict(list)
    for row in rows:
        mark = row.sheet.marks.get(exercise.name)
        if mark and (body := _body(mark.answer)):
            writers[body].append(row)
    public_bodies = {_body(code) for code in anybody_can_copy}
    for body, alike in writers.items():
        if len(alike) > 1 and body not in public_bodies:
            yield Lookalike([exercise.name], alike)


@cache
def _body(code: str) -> str:
    """A function's body, in a form that ignores its docstring, comments and layout.

    It is "" if the code is not one function, or is too short to compare.
    """
    try:
        [function] = ast.parse(code).body
    except FAULTS:
        return ""
    if not isinstance(function, ast.FunctionDef):
        return ""
    statements = function.body
    if ast.get_docstring(function):
        statements = statements[1:]
    body = ast.Module(statements, [])
    size = sum(isinstance(node, ast.expr | ast.stmt) for node in ast.walk(body))
    return ast.dump(body) if size >= FEWEST_NODES else ""


def _right_for_other_numbers(
    problem: Problem, assigned: Assigned, rows: Sequence[Row]
) -> Iterator[Lookalike]:
    """Wrong answers that no known mistake explains, but that fit a classmate's numbers."""
    public = assigned.public_version(problem)
    with_ids = [row for row in rows if row.sheet.student_id and problem.name in row.sheet.marks]
    for row in with_ids:
        value = row.sheet.marks[problem.name].value
        if not _has_enough_digits(value):
            continue
        if public and _fits(public, value):
            continue  # it could have come from the chapter, and not from a classmate
        classmates = [
            other
            for other in with_ids
            if other is not row and _fits(_dealt(problem, other, assigned), value)
        ]
        if classmates:
            yield Lookalike([problem.name], [row, *classmates], is_borrowed=True)


def _dealt(problem: Problem, row: Row, assigned: Assigned) -> Exercise:
    exercises = assigned.dealt_to(row.sheet.student_id or "", assigned.name).exercises
    return next(exercise for exercise in exercises if exercise.name == problem.name)


def _can_show_copying(problem: Problem) -> bool:
    """Only if each student has their own numbers, and no answer is a range.

    In a large class, an honest mistake would often fall within somebody else's range.
    """
    has_ranges = any(isinstance(part, Between) for part in problem.parts().values())
    return bool(problem.numbers) and not has_ranges


def _has_enough_digits(value: Any) -> bool:
    """A rough number, such as 0.5, is right for somebody in any large class, by chance."""
    digits = 0
    for part in parts_of(value).values():
        number = as_number(part)
        if number is not None:
            digits += len(f"{abs(number):g}".replace(".", "").strip("0"))
    return digits >= FEWEST_DIGITS


def _fits(problem: Any, value: Any) -> bool:
    """Is this the right answer? We need no diagnosis, so the known mistakes are left out."""
    without_mistakes = replace(problem, mistakes=(), from_counts=None)
    return bool(judge_problem(without_mistakes, {"value": value}))
