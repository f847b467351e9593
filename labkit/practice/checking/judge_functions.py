"""Judge what a function did on its cases, and name the mistake."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from labkit.practice.checking.attempt import BLANK, Result, run_cases
from labkit.practice.checking.matching import rounded, same_result
from labkit.practice.checking.results import alike, has_value
from labkit.practice.checking.symptoms import symptom
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Function, Mistake

Behaviours = Sequence[tuple[Mistake, Sequence[Result]]]  # what each known mistake does

UNKNOWN = "This is not a mistake that I know. Work a small case by hand, beside your code."
# A message may say that all else is right, which holds only after those above it.
THEN = "\n\n**Once that is mended:** "
STOPS = "Your function stops with an error."
ONLY_ON_ARRAYS = (
    "It is right when it is given NumPy arrays, and that counts. On plain lists, such as the "
    "prompt's, it is not: a list cannot compare or multiply item by item. To take both, "
    "begin by passing each list through `np.array`."
)


def judge_function(
    exercise: Function,
    cases: Sequence[Case],
    runs: Sequence[Sequence[Result]],
) -> Verdict:
    """Judge `attempt_function`'s runs."""
    if all(result.get("value") == BLANK and "waiting" not in result for result in runs[0]):
        return Verdict("not attempted")
    if borrowed := next((r["borrowed"] for run in runs for r in run if "borrowed" in r), None):
        message = f"Your answer hands the work to a library. {exercise.library.in_words}"
        found = [Mistake("borrowed from a library", None, message)]
        return Verdict("wrong", 0, message, f"It calls {borrowed}.", found)
    expected = [result["value"] for result in run_cases(exercise.reference, cases)]
    if not all(failures := [_failures(run, expected) for run in runs]):
        return Verdict("correct", 1.0, ONLY_ON_ARRAYS if failures[0] else "")
    if any(not _failures(run, rounded(expected, digits)) for run in runs for digits in (4, 5)):
        return Verdict("correct", 1.0, "You round the result. It is safer to round only to print.")
    behaviours = [(mistake, run_cases(mistake.wrong, cases)) for mistake in exercise.mistakes]
    verdicts = [_judge_wrong(exercise, cases, run, expected, behaviours) for run in runs]
    ranks = [_rank(verdict, run) for verdict, run in zip(verdicts, runs, strict=True)]
    return verdicts[ranks.index(max(ranks))]


def _rank(verdict: Verdict, run: Sequence[Result]) -> tuple[float, ...]:
    """Lists and arrays were both tried, and an answer written for one may trip on the other.

    Report on the run with more credit, then on one with a known mistake, then on one that got as
    far as an undefined name, then on the one with fewer errors.
    """
    misspelt = any(result.get("error") == "NameError" for result in run)
    errors = sum("value" not in result for result in run)
    return verdict.credit, not verdict.is_unexplained, misspelt, -errors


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
    by_size = sorted(explained, key=lambda index: size_of(cases[index]))
    found = [mistake] if mistake else []
    if others := [index for index in failed if index not in explained]:
        found += _on_edge_cases(behaviours, run, expected, others)
    is_unexplained = not found or (bool(others) and len(found) == 1)
    if is_unexplained:
        rest = sorted(others, key=lambda index: size_of(cases[index])) or by_size
        found += filter(None, [symptom(run, expected, rest)])
    diagnosis = THEN.join(mistake.message for mistake in found)
    diagnosis = diagnosis or (UNKNOWN if "value" in run[by_size[0]] else STOPS)
    evidence = _evidence(exercise, cases[by_size[0]], run[by_size[0]])
    return Verdict("wrong", credit, diagnosis, evidence, found, is_unexplained=is_unexplained)


def _recognise(
    behaviours: Behaviours, run: Sequence[Result], failed: list[int]
) -> tuple[Mistake | None, list[int]]:
    """The known mistake that behaves like this answer, and the failures that it explains."""
    for mistake, theirs in behaviours:
        if all(map(alike, run, theirs)):
            return mistake, failed
    # Failing that, ignore the cases where either one raises or divides by zero.
    for mistake, theirs in behaviours:
        usual = [i for i in range(len(run)) if has_value(run[i]) and has_value(theirs[i])]
        explained = [index for index in failed if index in usual]
        if len(explained) >= 3 and all(alike(run[index], theirs[index]) for index in usual):
            return mistake, explained
    return None, failed


def _on_edge_cases(
    behaviours: Behaviours, run: Sequence[Result], expected: Sequence[Any], failed: list[int]
) -> list[Mistake]:
    """A second mistake, which goes wrong on just the cases that the first does not explain."""
    for mistake, theirs in behaviours:
        if _failures(theirs, expected) == failed and all(alike(run[i], theirs[i]) for i in failed):
            return [mistake]
    return []


def size_of(value: Any) -> tuple[int, float]:
    """Fewer numbers first, then smaller ones."""
    if isinstance(value, list | tuple):
        sizes = [size_of(item) for item in value]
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
    lines = [call_text(exercise, case), f"expected: {brief(expected)}", yours]
    if printed := result.get("printed", "").strip("\n"):
        lines.append("printed:  " + printed.replace("\n", "\n          "))
    return "\n".join(lines)


def _bracketed_like(expected: Any, value: Any) -> Any:
    """Tuples arrive as lists. Either is accepted, so neither should look like the difference."""
    if not (isinstance(value, list) and isinstance(expected, list | tuple) and expected):
        return value
    return type(expected)(_bracketed_like(expected[0], item) for item in value)
