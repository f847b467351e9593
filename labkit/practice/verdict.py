"""Judge a recorded attempt. The learner's `check` and the instructor's marks both end here."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from labkit.practice.attempt import BLANK, Result, plain, run_cases
from labkit.practice.definitions import Case, Function, Mistake, Problem, settled
from labkit.practice.matching import as_number, by_part, same_by_hand, same_result
from labkit.views.kit.view import AlreadyShown

ERROR_ADVICE = {
    "ZeroDivisionError": "It divides by zero. The prompt says what to return in that case.",
    "NameError": "It uses a name that is not defined. Check the spelling, and any import.",
    "IndexError": "It reads past the end of a list. Check the first and last turn of the loop.",
}


@dataclass(frozen=True)
class Verdict(AlreadyShown):
    status: Literal["correct", "wrong", "not attempted"]
    credit: float = 0.0  # the share of the exercise's points
    diagnosis: str = ""  # never quotes a case
    evidence: str = ""  # the smallest failing call that may be shown, as lines of plain text
    mistake: Mistake | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"


def judge_function(
    exercise: Function,
    cases: Sequence[Case],
    runs: Sequence[Sequence[Result]],
    visible: int | None = None,
) -> Verdict:
    """Judge `attempt_function`'s runs. Only the first `visible` cases may be quoted."""
    if all(result.get("value") == BLANK for result in runs[0]):
        return Verdict("not attempted")
    if borrowed := next((r["borrowed"] for run in runs for r in run if "borrowed" in r), None):
        return Verdict(
            "wrong",
            diagnosis="Your answer hands the work to a library. Write the calculation yourself.",
            evidence=f"It calls {borrowed}.",
        )
    expected = [result["value"] for result in run_cases(exercise.reference, cases)]
    verdicts = [_judge_run(exercise, cases, run, expected, visible) for run in runs]
    errors = [sum("value" not in result for result in run) for run in runs]
    # The run in the learner's own style is the one that does best, or else makes most sense.
    ranks = [(v.credit, bool(v.mistake), -count) for v, count in zip(verdicts, errors, strict=True)]
    return verdicts[ranks.index(max(ranks))]


def _judge_run(
    exercise: Function,
    cases: Sequence[Case],
    run: Sequence[Result],
    expected: Sequence[Any],
    visible: int | None,
) -> Verdict:
    failed = [
        index
        for index, (result, value) in enumerate(zip(run, expected, strict=True))
        if "value" not in result or not same_result(result["value"], value)
    ]
    if not failed:
        return Verdict("correct", 1.0)
    # Like a model, an answer earns credit only for beating the best constant guess.
    baseline = min(max(Counter(map(repr, expected)).values()), len(cases) - 1)
    credit = max(0, len(cases) - len(failed) - baseline) / (len(cases) - baseline)
    mistake, explained = _recognise(exercise, cases, run, failed)
    by_size = sorted(explained, key=lambda index: _size(cases[index]))
    diagnosis = mistake.message if mistake else _general_advice(run, expected, by_size)
    shown = next((index for index in by_size if visible is None or index < visible), None)
    evidence = (
        "" if shown is None else _evidence(exercise, cases[shown], run[shown], expected[shown])
    )
    return Verdict("wrong", credit, diagnosis, evidence, mistake)


def _recognise(
    exercise: Function, cases: Sequence[Case], run: Sequence[Result], failed: list[int]
) -> tuple[Mistake | None, list[int]]:
    """The known mistake that behaves like this answer, and the failures that it explains."""
    behaviours = [(mistake, run_cases(mistake.wrong, cases)) for mistake in exercise.mistakes]
    for mistake, theirs in behaviours:
        if all(map(_alike, run, theirs)):
            return mistake, failed
    # An answer with a known mistake often treats the edge cases in a way of its own.
    for mistake, theirs in behaviours:
        usual = [i for i in range(len(cases)) if _has_value(run[i]) and _has_value(theirs[i])]
        explained = [index for index in failed if index in usual]
        if len(explained) >= 3 and all(_alike(run[index], theirs[index]) for index in usual):
            return mistake, explained
    return None, failed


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
        items = [*map(brief, value[:24]), *["..."] * (len(value) > 24)]
        return f"({', '.join(items)})" if isinstance(value, tuple) else f"[{', '.join(items)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {brief(item)}" for key, item in value.items()) + "}"
    return repr(float(f"{value:.6g}")) if isinstance(value, float) else repr(value)


def _evidence(exercise: Function, case: Case, result: Result, expected: Any) -> str:
    if "value" in result:
        yours = f"yours:    {brief(result['value'])[:600]}"
    elif "error" in result:
        yours = f"yours:    {result['error']}: {result['detail']}"
    else:
        yours = "yours:    no result"
    return f"{call_text(exercise, case)}\nexpected: {brief(expected)}\n{yours}"


def judge_problem(exercise: Problem, result: Result) -> Verdict:
    """Judge `attempt_value`'s result. The feedback never holds the answer."""
    answer, given = settled(exercise.answer), result["value"]
    if given in (None, BLANK):
        return Verdict("not attempted")
    wanted, typed = _parts(answer), _parts(given)
    if isinstance(answer, dict):
        typed = by_part(given, answer)
    if not typed or typed.keys() - wanted.keys():
        return Verdict("wrong", diagnosis="Keep the form of the stub, and replace each `...`.")
    blank = [part for part in wanted if typed.get(part) in (None, BLANK)]
    if len(blank) == len(wanted):
        return Verdict("not attempted")

    slips = [(mistake, _parts(settled(mistake.wrong))) for mistake in exercise.mistakes]
    wrong = [
        part
        for part in wanted
        if part not in blank
        and not _is_right(typed[part], wanted[part], [s[part] for _, s in slips if part in s])
    ]
    if not wrong and not blank:
        return Verdict("correct", 1.0)
    matches = [
        (len(slip), mistake)
        for mistake, slip in slips
        if set(slip) & set(wrong) and all(same_by_hand(typed.get(p), slip[p]) for p in slip)
    ]
    mistake = max(matches, key=lambda match: match[0])[1] if matches else None
    if mistake:
        diagnosis = mistake.message
    else:
        diagnosis = _hand_advice(typed[wrong[0]], wanted[wrong[0]]) if wrong else "Right so far."
    right = [part for part in wanted if part not in wrong + blank]
    groups = {"right:": right, "look again:": wrong, "to do:": blank} if len(wanted) > 1 else {}
    lines = [f"{name:12}{', '.join(parts)}" for name, parts in groups.items() if parts]
    return Verdict("wrong", len(right) / len(wanted), diagnosis, "\n".join(lines), mistake)


def _parts(answer: Any) -> dict[str, Any]:
    return answer if isinstance(answer, dict) else {"": answer}


def _is_right(given: Any, expected: Any, slips: Sequence[Any]) -> bool:
    """Rounding is forgiven, unless the value is nearer still to a known mistake."""
    value = as_number(given)
    rivals = [slip for slip in slips if isinstance(plain(slip), int | float)]
    if value is not None and isinstance(plain(expected), float):
        nearer = [slip for slip in rivals if abs(value - slip) < abs(value - expected) - 1e-12]
        if any(same_by_hand(value, slip) for slip in nearer):
            return False
    return same_by_hand(given, expected)


def _hand_advice(given: Any, expected: Any) -> str:
    value = as_number(given)
    if isinstance(expected, bool | str | list | set):
        return "That is not it. Check that you answer in the form that the prompt asks for."
    if value is None:
        return 'I cannot read that as a number. Write it like 0.125, 1 / 8 or "12.5%".'
    if isinstance(expected, int):
        return "That is not a mistake that I know. The answer is a whole number."
    if same_by_hand(round(value / 100, 12), expected):
        return 'That looks like a percentage. Divide by 100, or write it in quotes, like "12.5%".'
    if math.isclose(value, expected, rel_tol=0.04) or round(float(expected), 1) == value:
        return "Close. Keep more digits as you work, and give three significant figures."
    return "That is not a mistake that I know. Write out each step, or ask for a hint."
