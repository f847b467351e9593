"""Judge what a function did on its cases, and name the mistake."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from labkit.practice.checker.attempt import BLANK, Result, run_cases
from labkit.practice.checker.matching import same_result
from labkit.practice.checker.verdict import Verdict
from labkit.practice.definitions import Case, Function, Mistake

Behaviours = Sequence[tuple[Mistake, Sequence[Result]]]  # what each known mistake does

ERROR_ADVICE = {
    "ZeroDivisionError": "It divides by zero. The prompt says what to return in that case.",
    "NameError": "It uses a name that is not defined. Check the spelling, and any import.",
    "IndexError": "It reads past the end of a list. Check the first and last turn of the loop.",
}


def judge_function(
    exercise: Function,
    cases: Sequence[Case],
    runs: Sequence[Sequence[Result]],
) -> Verdict:
    """Judge `attempt_function`'s runs."""
    if all(result.get("value") == BLANK for result in runs[0]):
        return Verdict("not attempted")
    if borrowed := next((r["borrowed"] for run in runs for r in run if "borrowed" in r), None):
        return Verdict(
            "wrong",
            diagnosis="Your answer hands the work to a library. Write the calculation yourself.",
            evidence=f"It calls {borrowed}.",
        )
    expected = [result["value"] for result in run_cases(exercise.reference, cases)]
    if any(not _failures(run, expected) for run in runs):
        return Verdict("correct", 1.0)
    behaviours = [(mistake, run_cases(mistake.wrong, cases)) for mistake in exercise.mistakes]
    verdicts = [_judge_wrong(exercise, cases, run, expected, behaviours) for run in runs]
    errors = [sum("value" not in result for result in run) for run in runs]
    # Lists and arrays were both tried. Report on the run with more credit, then on one with a
    # known mistake, then on the one with fewer errors.
    ranks = [(v.credit, bool(v.mistake), -count) for v, count in zip(verdicts, errors, strict=True)]
    return verdicts[ranks.index(max(ranks))]


def _failures(run: Sequence[Result], expected: Sequence[Any]) -> list[int]:
    return [
        index
        for index, (result, value) in enumerate(zip(run, expected, strict=True))
        if "value" not in result or not same_result(result["value"], value)
    ]


def _judge_wrong(
    exercise: Function,
    cases: Sequence[Case],
    run: Sequence[Result],
    expected: Sequence[Any],
    behaviours: Behaviours,
) -> Verdict:
    failed = _failures(run, expected)
    # Like a model, an answer earns credit only for beating the best constant guess.
    baseline = min(max(Counter(map(repr, expected)).values()), len(cases) - 1)
    credit = max(0, len(cases) - len(failed) - baseline) / (len(cases) - baseline)
    mistake, explained = _recognise(behaviours, run, failed)
    by_size = sorted(explained, key=lambda index: _size(cases[index]))
    found = [mistake] if mistake else []
    if others := [index for index in failed if index not in explained]:
        found += _on_edge_cases(behaviours, run, expected, others)
    diagnosis = "\n\n".join(m.message for m in found) or _general_advice(run, expected, by_size)
    evidence = _evidence(exercise, cases[by_size[0]], run[by_size[0]])
    return Verdict("wrong", credit, diagnosis, evidence, found)


def _recognise(
    behaviours: Behaviours, run: Sequence[Result], failed: list[int]
) -> tuple[Mistake | None, list[int]]:
    """The known mistake that behaves like this answer, and the failures that it explains."""
    for mistake, theirs in behaviours:
        if all(map(_alike, run, theirs)):
            return mistake, failed
    # Failing that, ignore the cases where either one raises or divides by zero.
    for mistake, theirs in behaviours:
        usual = [i for i in range(len(run)) if _has_value(run[i]) and _has_value(theirs[i])]
        explained = [index for index in failed if index in usual]
        if len(explained) >= 3 and all(_alike(run[index], theirs[index]) for index in usual):
            return mistake, explained
    return None, failed


def _on_edge_cases(
    behaviours: Behaviours, run: Sequence[Result], expected: Sequence[Any], failed: list[int]
) -> list[Mistake]:
    """A second mistake, which goes wrong on just the cases that the first does not explain."""
    for mistake, theirs in behaviours:
        if _failures(theirs, expected) == failed and all(_alike(run[i], theirs[i]) for i in failed):
            return [mistake]
    return []


def _divides_by_zero(result: Result) -> bool:
    """Python raises, where NumPy gives NaN."""
    value = result.get("value")
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or result.get("error") == "ZeroDivisionError"


def _has_value(result: Result) -> bool:
    return "value" in result and not _divides_by_zero(result)


def _alike(ours: Result, theirs: Result) -> bool:
    if _has_value(ours) and _has_value(theirs):
        return same_result(ours["value"], theirs["value"])
    if _divides_by_zero(ours) and _divides_by_zero(theirs):
        return True
    return "error" in ours and ours["error"] == theirs.get("error")


def _general_advice(run: Sequence[Result], expected: Sequence[Any], failed: list[int]) -> str:
    first, wanted = run[failed[0]], expected[failed[0]]
    pairs = [(run[index].get("value"), expected[index]) for index in failed]
    if "uncallable" in first:
        return "This exercise asks for a function, but its name now holds something else."
    if "endless" in first:
        return "Your function never finishes. Does every loop move towards its end?"
    if _divides_by_zero(first):
        return ERROR_ADVICE["ZeroDivisionError"]
    if "for ^" in first.get("detail", "") or "bitwise_xor" in first.get("detail", ""):
        return "Python writes a power as `x ** 2`. The sign `^` means something else."
    if "error" in first:
        return ERROR_ADVICE.get(first["error"], "Your function stops with an error.")
    if first["value"] is None:
        return "Your function returns None. End it with `return`: printing is not returning."
    if first["value"] == BLANK:
        return "The stub's `return ...` is still reached for some inputs."
    if all(isinstance(b, float) and same_result(a, 100 * b) for a, b in pairs):
        return "You return a percentage. Return the share itself, from 0 to 1."
    if all(same_result(a, b, tolerance=0.00501) for a, b in pairs):
        return "Very close, as if rounded or nudged. Return the exact value; round only to print."
    if _shape(first["value"]) != _shape(wanted):
        return "Your result has another shape than the one asked for. Compare it with the example."
    return "This is not a mistake that I know. Work a small case by hand, beside your code."


def _shape(value: Any) -> object:
    return len(value) if isinstance(value, list) else isinstance(value, dict | str)


def _size(value: Any) -> tuple[int, float]:
    """Fewer numbers first, then smaller ones."""
    if isinstance(value, list | tuple):
        sizes = [_size(item) for item in value]
        return sum(count for count, _ in sizes), sum(total for _, total in sizes)
    return 1, abs(value) if isinstance(value, int | float) else 0


def call_text(exercise: Function, case: Case) -> str:
    names = exercise.reference.__code__.co_varnames
    arguments = (f"{name}={brief(value)}" for name, value in zip(names, case, strict=False))
    return f"{exercise.name}({', '.join(arguments)})"


def brief(value: Any) -> str:
    if isinstance(value, list | tuple):
        items = [brief(item) for item in value[:24]]
        if len(value) > 24:
            items.append("...")
        return f"({', '.join(items)})" if isinstance(value, tuple) else f"[{', '.join(items)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {brief(item)}" for key, item in value.items()) + "}"
    return repr(float(f"{value:.6g}")) if isinstance(value, float) else repr(value)


def _evidence(exercise: Function, case: Case, result: Result) -> str:
    expected = exercise.reference(*case)
    if "value" in result:
        yours = f"yours:    {brief(_bracketed_like(expected, result['value']))[:600]}"
    elif "error" in result:
        yours = f"yours:    {result['error']}: {result['detail']}"
    else:
        yours = "yours:    no result"
    return f"{call_text(exercise, case)}\nexpected: {brief(expected)}\n{yours}"


def _bracketed_like(expected: Any, value: Any) -> Any:
    """Tuples arrive as lists. Either is accepted, so neither should look like the difference."""
    if not (isinstance(value, list) and isinstance(expected, list | tuple) and expected):
        return value
    return type(expected)(_bracketed_like(expected[0], item) for item in value)
