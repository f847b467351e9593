"""Run an answer and judge it in one process, as `check` does. The grader keeps the two apart."""

from collections.abc import Sequence
from dataclasses import replace
from types import FunctionType
from typing import Any

from labkit.practice.checking.attempt import Run, attempt_function, attempt_value, names_used_by
from labkit.practice.checking.isolation.guard import guarded
from labkit.practice.checking.judge_functions import judge_function
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.checking.judge_together import judge_together
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Exercise, Function, Mistake

CASE_SECONDS = 8  # the time limit for one call of an answer
SEARCH_SECONDS = 3  # the time limit for the search for slips
STUB_LEFT = Mistake(
    "stub left in", None, "It still ends in the stub's `return ...`. Return your result there."
)


def evaluate(
    exercise: Exercise, answer: object, written: str = "", others: Sequence[Exercise] = ()
) -> Verdict:
    """The verdict on an answer.

    `written` is the code that a typed answer came from. `others` are the exercises whose answers
    a function may call.
    """
    if isinstance(exercise, Function):
        return _evaluate_function(exercise, answer, others)
    if exercise.judged_together:
        return judge_together(exercise, attempt_value(answer), written)
    return judge_problem(exercise, attempt_value(answer), written)


def may_be_repaired(verdict: Verdict, runs: Sequence[Run]) -> bool:
    """Is it worth searching for slips? Not if the cause of the failure is known already."""
    for run in runs:
        for result in run:
            if "endless" in result or "waiting" in result or "borrowed" in result:
                return False
    return verdict.status == "wrong"


def _evaluate_function(exercise: Function, answer: object, others: Sequence[Exercise]) -> Verdict:
    cases = exercise.cases()
    runs = attempt_function(answer, cases, exercise.library.may_call, CASE_SECONDS)
    verdict = judge_function(exercise, cases, runs)
    if verdict.status == "not attempted" and _is_more_than_a_stub(answer):
        return Verdict("wrong", 0, STUB_LEFT.message, mistakes=[STUB_LEFT])
    if not may_be_repaired(verdict, runs):
        return verdict
    helper = _faulty_helper(answer, [other for other in others if other is not exercise])
    if helper:
        advice = (
            f"It uses your `{helper}`, which is not right yet. Mend that first, and check again."
        )
        mistake = Mistake("builds on a wrong answer", None, advice)
        return replace(verdict, diagnosis=advice, mistakes=[mistake])
    return _with_slips_named(verdict, exercise, answer, cases)


def _with_slips_named(
    verdict: Verdict, exercise: Function, answer: object, cases: Sequence[Case]
) -> Verdict:
    # Loaded only when needed, to spare a phone's memory.
    from labkit.practice.checking import repairs
    from labkit.practice.checking.slips.search import find_repair

    small_cases = repairs.small_cases(cases)
    targets = repairs.targets(exercise, small_cases)
    repair = find_repair(answer, small_cases, targets, SEARCH_SECONDS)
    return repairs.with_repair(verdict, repair, exercise, small_cases)


def _faulty_helper(answer: object, others: Sequence[Exercise]) -> str | None:
    """The name of another answer that this one calls, and that fails its own check."""
    if not isinstance(answer, FunctionType):
        return None
    notebook = answer.__globals__
    used = names_used_by(answer.__code__) & notebook.keys()
    called = [other for other in others if isinstance(other, Function) and other.name in used]
    for other in called:
        if _fails_in_a_trial(other, notebook[other.name], notebook):
            return other.name
    return None


def _fails_in_a_trial(exercise: Function, answer: object, notebook: dict[str, Any]) -> bool:
    """False if the trial was refused, since then it shows nothing about the answer."""
    from labkit.practice.checking.isolation.copies import Copier  # loaded only when needed

    cases = exercise.cases()
    with guarded() as refusals:
        copy = Copier(notebook).copy(answer)
        runs = attempt_function(copy, cases, exercise.library.may_call, CASE_SECONDS)
    if refusals:
        return False
    return judge_function(exercise, cases, runs).status != "correct"


def _is_more_than_a_stub(answer: object) -> bool:
    """Does the function set a variable, or print?"""
    code = getattr(answer, "__code__", None)
    if code is None:
        return False
    sets_a_variable = code.co_nlocals > code.co_argcount  # its arguments count as locals
    return sets_a_variable or "print" in code.co_names
