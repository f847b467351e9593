"""Answers that resemble another student's. They are for a person to look at, and cost no marks."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.definitions import Between, Exercise, Function, Problem, parts_of
from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.collect.statements import FAULTS
from labkit_teach.grading.ledger.results import Results, Row

SHORTEST = 35  # expressions and statements; a formula of a line or two is the same for everybody
Lookalike = tuple[str, list[Row]]  # what was seen, and whose


def lookalikes(results: Results, assigned: Assigned) -> Iterator[Lookalike]:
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
    explained = set(map(_body, anybody_can_copy))
    for body, alike in writers.items():
        if len(alike) > 1 and body not in explained:
            yield f"The same code for `{exercise.name}`", alike


@cache
def _body(code: str) -> str:
    """Without its heading, docstring, comments and layout; or "" if there is little to it."""
    try:
        [function] = ast.parse(code).body
    except FAULTS:
        return ""
    if not isinstance(function, ast.FunctionDef):
        return ""
    body = ast.Module(function.body[bool(ast.get_docstring(function)) :], [])
    size = sum(isinstance(node, ast.expr | ast.stmt) for node in ast.walk(body))
    return ast.dump(body) if size >= SHORTEST else ""


def _right_for_other_numbers(
    problem: Problem, assigned: Assigned, rows: Sequence[Row]
) -> Iterator[Lookalike]:
    """Wrong answers, of no known mistake, that would be right on a classmate's numbers."""
    public = assigned.public_version(problem)
    with_ids = [row for row in rows if row.sheet.student_id and problem.name in row.sheet.marks]
    for row in with_ids:
        value = row.sheet.marks[problem.name].value
        if not _is_telling(value) or (public and _fits(public, value)):
            continue
        classmates = [
            other
            for other in with_ids
            if other is not row and _fits(_dealt(problem, other, assigned), value)
        ]
        if classmates:
            seen = f"The first one's answer to `{problem.name}` is right for the others' numbers"
            yield seen, [row, *classmates]


def _dealt(problem: Problem, row: Row, assigned: Assigned) -> Exercise:
    exercises = assigned.dealt_to(row.sheet.student_id or "", assigned.name).exercises
    return next(exercise for exercise in exercises if exercise.name == problem.name)


def _can_show_copying(problem: Problem) -> bool:
    """In a large class, an honest mistake would often fall within somebody's ranges."""
    has_ranges = any(isinstance(part, Between) for part in problem.parts().values())
    return bool(problem.numbers) and not has_ranges


def _is_telling(value: Any) -> bool:
    """One rough number fits somebody in any large class, by chance."""
    numbers = [n for part in parts_of(value).values() if (n := as_number(part)) is not None]
    return sum(len(f"{abs(n):g}".replace(".", "").strip("0")) for n in numbers) >= 3


def _fits(problem: Any, value: Any) -> bool:
    return bool(judge_problem(replace(problem, mistakes=(), from_counts=None), {"value": value}))
