"""Judge a typed answer. Of a student's attempts at it, the last real one counts, part by part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from labkit.display.text import as_number
from labkit.practice.checking.attempt import BLANK
from labkit.practice.checking.case_text import brief
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.checking.matching import by_part
from labkit.practice.definitions import Problem, settled
from labkit_teach.grading.collect.code_cells import CodeCell, has_unseen_runs
from labkit_teach.grading.collect.statements import Statement
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.judged import Judged
from labkit_teach.grading.run.running import Run

MOST_COMPARED = 50  # earlier attempts
LONGEST_QUOTE = 120  # characters


class Attempt(NamedTuple):
    statement: Statement
    value: Any


def judge_by_run_numbers(problem: Problem, run: Run, cells: Sequence[CodeCell]) -> Judged:
    """The attempt that the student ran last. If another may have been meant, that is a doubt."""
    from_the_top = _attempts(problem, run, run.statements)
    # A cell that was never run counts as the oldest.
    as_run = sorted(from_the_top, key=lambda attempt: cells[attempt.statement.cell].run_number or 0)
    latest = _judge(problem, as_run)
    if latest.verdict.status == "correct":
        return latest
    rivals = [_judge(problem, from_the_top)]
    if has_unseen_runs(cells):
        rivals += [_judge(problem, attempts) for attempts in _earlier_states(as_run, cells)]
    best = max(rivals, key=lambda judged: judged.verdict.credit)
    if not best.is_better_than(latest):
        return latest
    quoted = " ".join(best.answer.split())[:LONGEST_QUOTE].replace("`", "'")
    return replace(latest, doubts=[Doubt("better attempt", problem.name, {"answer": quoted})])


def judge_as_left(problem: Problem, run: Run) -> Judged:
    """The attempt that our own kernel ran last."""
    each_at_its_last_run = list(dict.fromkeys(reversed(run.tried)))[::-1]
    return _judge(problem, _attempts(problem, run, each_at_its_last_run))


def _attempts(problem: Problem, run: Run, order: Sequence[Statement]) -> list[Attempt]:
    # What was passed to `check` counts only if the answer's own name was left blank.
    for values in (run.values[problem.name], run.checked[problem.name]):
        filled = [s for s in order if s in values and not _is_blank(values[s])]
        if filled:
            return [Attempt(statement, values[statement]) for statement in filled]
    return []


def _earlier_states(attempts: list[Attempt], cells: Sequence[CodeCell]) -> Iterator[list[Attempt]]:
    """The attempts as far as the end of each cell. After a restart, any cell may be the newest."""
    for count in range(max(1, len(attempts) - MOST_COMPARED), len(attempts)):
        cell, next_cell = attempts[count - 1].statement.cell, attempts[count].statement.cell
        may_be_several_cells = cells[cell].run_number is None  # an export can join cells
        if cell != next_cell or may_be_several_cells:
            yield attempts[:count]


def _judge(problem: Problem, attempts: Sequence[Attempt]) -> Judged:
    value, sources = _last_real(problem, attempts)
    lines = [statement.text for statement in sources]
    if len(sources) > 1 or any(statement.reads for statement in sources):
        lines.append(f"# which comes to {brief(value)}")
    written = "\n".join(lines)
    return Judged(judge_problem(problem, {"value": value}, written), written, value=value)


def _last_real(problem: Problem, attempts: Sequence[Attempt]) -> tuple[Any, list[Statement]]:
    """The answer, and the statements that it comes from.

    Using the name for something else is no attempt, and a copy with blanks erases nothing.
    """
    if not attempts:
        return BLANK, []
    wanted = settled(problem.answer)
    real = [attempt for attempt in attempts if _has_the_form(attempt.value, wanted)]
    if not real or not isinstance(wanted, dict):
        last = (real or attempts)[-1]
        return last.value, [last.statement]
    values, sources = {}, {}
    for attempt in real:
        for part, value in by_part(attempt.value, wanted).items():
            if not _is_blank(value):
                values[part] = value
                sources[part] = attempt.statement
    return values, list(dict.fromkeys(sources.values()))


def _is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_is_blank, value.values()))
    return value in (None, BLANK)


def _has_the_form(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return bool(by_part(value, wanted))
    if isinstance(wanted, bool | str | list | set):
        return not isinstance(value, dict) and not str(value).startswith("<")  # such as <function>
    return as_number(value) is not None
