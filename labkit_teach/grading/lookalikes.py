"""Answers that resemble another student's. They are for a person to look at, and cost no marks."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from labkit.display.text import as_number
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.course import Chapter
from labkit.practice.definitions import Between, Exercise, Function, Problem, parts_of
from labkit_teach.grading.results import Results, Row, exercises_in
from labkit_teach.grading.statements import FAULTS
from labkit_teach.homework.homework import Homework

SHORTEST = 35  # expressions and statements; a formula of a line or two is the same for everybody
Lookalike = tuple[str, list[Row]]  # what was seen, and whose


def lookalikes(results: Results) -> Iterator[Lookalike]:
    for chapter, exercise in exercises_in(results.chapters):
        if isinstance(exercise, Function):
            yield from _identical(chapter, exercise, results.rows)
    for chapter in results.chapters:
        if isinstance(chapter.course, Homework):
            yield from _for_other_numbers(chapter.course, chapter, results.rows)


def _identical(chapter: Chapter, exercise: Function, rows: Sequence[Row]) -> Iterator[Lookalike]:
    public, course = [exercise.stub()], chapter.course
    items = course.assignment.items if isinstance(course, Homework) else ()
    if not any(item.own and item.name == exercise.name for item in items):
        public.append(exercise.solved())
        public += [exercise.solved_another_way()] if exercise.also_right else []
    writers = defaultdict(list)
    for row in rows:
        if (mark := row.mark(chapter, exercise)) and (body := _body(mark.answer)):
            writers[body].append(row)
    explained = set(map(_body, public))
    for body, alike in writers.items():
        if len(alike) > 1 and body not in explained:
            yield f"The same code for `{exercise.name}`", alike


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


def _for_other_numbers(
    homework: Homework, chapter: Chapter, rows: Sequence[Row]
) -> Iterator[Lookalike]:
    sheets = {row.student: homework.dealt_to(row.typed_id) for row in rows if row.typed_id}
    for place, exercise in enumerate(chapter.exercises):
        public = homework.as_in_its_chapter(place)
        for row in rows if _can_show_copying(public) else ():
            mark = row.mark(chapter, exercise)
            if not (mark and row.typed_id and _is_telling(mark.value)) or _fits(public, mark.value):
                continue
            others = [other for other in rows if other.student in sheets and other is not row]
            if fitted := [
                o for o in others if _fits(sheets[o.student].exercises[place], mark.value)
            ]:
                seen = (
                    f"The first one's answer to `{exercise.name}` is right for the others' numbers"
                )
                yield seen, [row, *fitted]


def _can_show_copying(exercise: Exercise) -> bool:
    """In a large class, an honest mistake would often fall within somebody's ranges."""
    if not (isinstance(exercise, Problem) and exercise.draw):
        return False
    return not any(isinstance(part, Between) for part in exercise.parts().values())


def _is_telling(value: Any) -> bool:
    """One rough number fits somebody in any large class, by chance."""
    numbers = [n for part in parts_of(value).values() if (n := as_number(part)) is not None]
    return sum(len(f"{abs(n):g}".replace(".", "").strip("0")) for n in numbers) >= 3


def _fits(problem: Any, value: Any) -> bool:
    return bool(judge_problem(replace(problem, mistakes=(), from_counts=None), {"value": value}))
