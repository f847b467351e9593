"""Run an answer and judge it in one process, as `check` does. The grader keeps the two apart."""

from collections.abc import Sequence
from dataclasses import replace
from types import CodeType, FunctionType

from labkit.practice.checking.attempt import Result, attempt_function, attempt_value
from labkit.practice.checking.judge_functions import judge_function
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Exercise, Function, Mistake

CASE_SECONDS = 8
SEARCH_SECONDS = 3
STUB_LEFT = Mistake(
    "stub left in", None, "It still ends in the stub's `return ...`. Return your result there."
)


def evaluate(
    exercise: Exercise, answer: object, written: str = "", others: Sequence[Exercise] = ()
) -> Verdict:
    """`written` is the code that a typed answer came from. A function may build on `others`."""
    if not isinstance(exercise, Function):
        return judge_problem(exercise, attempt_value(answer), written)
    cases = exercise.cases()
    runs = attempt_function(answer, cases, exercise.library.may_call, CASE_SECONDS)
    verdict = judge_function(exercise, cases, runs)
    if verdict.status == "not attempted" and _has_a_body(answer):
        return Verdict("wrong", 0, STUB_LEFT.message, mistakes=[STUB_LEFT])
    if not may_be_repaired(verdict, runs):
        return verdict
    if faulty := _faulty_helper(answer, [other for other in others if other is not exercise]):
        advice = (
            f"It uses your `{faulty}`, which is not right yet. Mend that first, and check again."
        )
        return replace(
            verdict, diagnosis=advice, mistakes=[Mistake("builds on a wrong answer", None, advice)]
        )
    # Loaded only now, to spare a phone's memory.
    from labkit.practice.checking import repairs
    from labkit.practice.checking.slips.search import find_repair

    small = repairs.small_cases(cases)
    repair = find_repair(answer, small, repairs.targets(exercise, small), SEARCH_SECONDS)
    return repairs.with_repair(verdict, repair, exercise, small)


def _faulty_helper(answer: object, others: Sequence[Exercise]) -> str | None:
    """An earlier answer that this one calls, and that fails its own check."""
    if not isinstance(answer, FunctionType):
        return None
    used = _names_in(answer.__code__) & answer.__globals__.keys()
    for other in others:
        if isinstance(other, Function) and other.name in used:
            cases, helper = other.cases(), answer.__globals__[other.name]
            runs = attempt_function(helper, cases, other.library.may_call, CASE_SECONDS)
            if judge_function(other, cases, runs).status != "correct":
                return other.name
    return None


def _names_in(code: CodeType) -> set[str]:
    return {*code.co_names}.union(
        *(_names_in(c) for c in code.co_consts if isinstance(c, CodeType))
    )


def _has_a_body(answer: object) -> bool:
    code = getattr(answer, "__code__", None)
    return bool(code and (code.co_nlocals > code.co_argcount or "print" in code.co_names))


def may_be_repaired(verdict: Verdict, runs: Sequence[Sequence[Result]]) -> bool:
    is_stuck = any(
        {"endless", "waiting", "borrowed"} & result.keys() for run in runs for result in run
    )
    return verdict.status == "wrong" and not is_stuck
