"""Judge what a function did on its cases, and name the mistake.

A case is referred to by its index, so `failed` is a list of the indices of the failed cases.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from labkit.practice.checking.attempt import BLANK, Run, run_cases
from labkit.practice.checking.case_results import alike, has_value
from labkit.practice.checking.case_text import failure_text
from labkit.practice.checking.matching import rounded, same_result
from labkit.practice.checking.symptoms import symptom
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Function, Mistake

KnownRuns = Sequence[tuple[Mistake, Run]]  # each known mistake, with its results on the cases

UNKNOWN = "This is not a mistake that I know. Work a small case by hand, beside your code."
STOPS = "Your function stops with an error."
ONLY_ON_ARRAYS = (
    "It is right when it is given NumPy arrays, and that counts. On plain lists, such as the "
    "prompt's, it is not: a list cannot compare or multiply item by item. To take both, "
    "begin by passing each list through `np.array`."
)
ROUNDS = "You round the result. It is safer to round only to print."
FEWEST_FAILURES_TO_MATCH = 3  # fewer could match a known mistake by chance


class AnswerKey:
    """An exercise's own results on some cases. They are worked out once, for any number of answers."""

    def __init__(self, exercise: Function, cases: Sequence[Case]) -> None:
        self.exercise, self.cases = exercise, cases

    @cached_property
    def expected(self) -> list[Any]:
        return [result["value"] for result in run_cases(self.exercise.reference, self.cases)]

    @cached_property
    def known(self) -> KnownRuns:
        return [(each, run_cases(each.wrong, self.cases)) for each in self.exercise.mistakes]


def judge_function(exercise: Function, cases: Sequence[Case], runs: Sequence[Run]) -> Verdict:
    return judge_by_key(AnswerKey(exercise, cases), runs)


def judge_by_key(key: AnswerKey, runs: Sequence[Run]) -> Verdict:
    """Judge `attempt_function`'s runs: the first is on lists, and any second is on arrays."""
    exercise, cases = key.exercise, key.cases
    if all(result.get("value") == BLANK and "waiting" not in result for result in runs[0]):
        return Verdict("not attempted")
    if borrowed := _first_borrowed(runs):
        message = f"Your answer hands the work to a library. {exercise.library.in_words}"
        mistake = Mistake("borrowed from a library", None, message)
        return Verdict("wrong", 0, message, f"It calls {borrowed}.", [mistake])

    expected = key.expected
    if _passes(runs[0], expected):
        return Verdict("correct", 1.0)
    if any(_passes(run, expected) for run in runs[1:]):
        return Verdict("correct", 1.0, ONLY_ON_ARRAYS)
    for digits in (4, 5):
        if any(_passes(run, rounded(expected, digits)) for run in runs):
            return Verdict("correct", 1.0, ROUNDS)

    judged = [(_judge_wrong(exercise, cases, run, expected, key.known), run) for run in runs]
    best_verdict, _ = max(judged, key=lambda pair: _preference(*pair))
    return best_verdict


def diagnosis_of(mistakes: Sequence[Mistake]) -> str:
    """Their messages, as steps to take in order.

    A message may say that everything else is right. That is true only once the mistakes before it
    have been mended.
    """
    messages = dict.fromkeys(mistake.message for mistake in mistakes)
    return "\n\n**Once that is mended:** ".join(messages)


def _first_borrowed(runs: Sequence[Run]) -> str | None:
    for run in runs:
        for result in run:
            if "borrowed" in result:
                return result["borrowed"]
    return None


def _passes(run: Run, expected: Sequence[Any]) -> bool:
    return not _failed_cases(run, expected)


def _failed_cases(run: Run, expected: Sequence[Any]) -> list[int]:
    return [
        index
        for index, (result, value) in enumerate(zip(run, expected, strict=True))
        if "value" not in result or not same_result(result["value"], value)
    ]


def _preference(verdict: Verdict, run: Run) -> tuple[float, ...]:
    """Which run to report on. An answer written for lists may fail on arrays, or the reverse.

    Prefer the run with more credit, then one with a known mistake, then one that got as far as an
    undefined name, then the one with fewer errors.
    """
    has_undefined_name = any(result.get("error") == "NameError" for result in run)
    errors = sum("value" not in result for result in run)
    return verdict.credit, not verdict.is_unexplained, has_undefined_name, -errors


def _judge_wrong(
    exercise: Function, cases: Sequence[Case], run: Run, expected: Sequence[Any], known: KnownRuns
) -> Verdict:
    failed = _failed_cases(run, expected)
    mistakes: list[Mistake] = []
    unexplained = failed
    to_show = failed

    if match := _main_mistake(known, run, failed):
        main_mistake, explained = match
        mistakes.append(main_mistake)
        unexplained = [index for index in failed if index not in explained]
        to_show = explained
        if second_mistake := _second_mistake(known, run, expected, unexplained):
            mistakes.append(second_mistake)
            unexplained = []
    if unexplained:
        general_mistake = symptom(run, expected, _smallest_first(unexplained, cases))
        if general_mistake:
            mistakes.append(general_mistake)

    shown = _smallest_first(to_show, cases)[0]
    if mistakes:
        diagnosis = diagnosis_of(mistakes)
    elif "value" in run[shown]:
        diagnosis = UNKNOWN
    else:
        diagnosis = STOPS
    evidence = failure_text(exercise, cases[shown], run[shown])
    credit = _credit(expected, passed=len(cases) - len(failed))
    return Verdict("wrong", credit, diagnosis, evidence, mistakes, is_unexplained=bool(unexplained))


def _credit(expected: Sequence[Any], passed: int) -> float:
    """Like a model, an answer earns credit only for beating the best constant guess."""
    passed_by_a_constant = max(Counter(map(repr, expected)).values())
    baseline = min(passed_by_a_constant, len(expected) - 1)
    return max(0, passed - baseline) / (len(expected) - baseline)


def _main_mistake(
    known: KnownRuns, run: Run, failed: list[int]
) -> tuple[Mistake, list[int]] | None:
    """The known mistake that behaves like this answer, and the failed cases that it explains."""
    for mistake, mistaken_run in known:
        if all(map(alike, run, mistaken_run)):
            return mistake, failed
    # None is alike on every case. Try again without the cases where either one has no value.
    for mistake, mistaken_run in known:
        compared = [
            index
            for index in range(len(run))
            if has_value(run[index]) and has_value(mistaken_run[index])
        ]
        explained = [index for index in failed if index in compared]
        if len(explained) >= FEWEST_FAILURES_TO_MATCH and _alike_on(compared, run, mistaken_run):
            return mistake, explained
    return None


def _second_mistake(
    known: KnownRuns, run: Run, expected: Sequence[Any], unexplained: list[int]
) -> Mistake | None:
    """A known mistake that fails on just these cases, and in the same way as the answer."""
    if not unexplained:
        return None
    for mistake, mistaken_run in known:
        fails_the_same_cases = _failed_cases(mistaken_run, expected) == unexplained
        if fails_the_same_cases and _alike_on(unexplained, run, mistaken_run):
            return mistake
    return None


def _alike_on(indices: list[int], run: Run, other_run: Run) -> bool:
    return all(alike(run[index], other_run[index]) for index in indices)


def _smallest_first(indices: list[int], cases: Sequence[Case]) -> list[int]:
    return sorted(indices, key=lambda index: size_of(cases[index]))


class CaseSize(NamedTuple):
    """Of two cases, the smaller has fewer values or, if they have as many, smaller numbers."""

    values: int
    total: float  # of the numbers, without their signs


def size_of(case: Any) -> CaseSize:
    if isinstance(case, list | tuple):
        sizes = [size_of(item) for item in case]
        return CaseSize(sum(size.values for size in sizes), sum(size.total for size in sizes))
    if isinstance(case, int | float):
        return CaseSize(1, abs(case))
    return CaseSize(1, 0)
