"""What a typed answer becomes when one of the counts behind it is wrong."""

from collections.abc import Iterable, Iterator

from labkit.practice.checking.answer_form import Parts
from labkit.practice.checking.matching import same_by_hand
from labkit.practice.definitions import Mistake, Problem, parts_of, settled

BY_ONE = (-1, 1)
BY_TWO = (-2, 2)
BY_UP_TO_TEN = tuple(error for error in range(-10, 11) if error != 0)


def miscounts(problem: Problem, errors: Iterable[int]) -> Iterator[tuple[str, Parts]]:
    """For each count and each of these errors in it: its step, and the parts that then change."""
    if not problem.from_counts:
        return
    expected = problem.parts()
    values = {step.what: settled(step.value) for step in problem.steps}
    counts = {step: value for step, value in values.items() if isinstance(value, int)}
    for error in errors:
        for step, count in counts.items():
            if count >= 0 > count + error:
                continue
            miscounted = counts | {step: count + error}
            try:
                answer = parts_of(problem.from_counts(*miscounted.values()))
            except (ArithmeticError, ValueError):
                continue
            changed = [part for part in answer if not same_by_hand(answer[part], expected[part])]
            yield step, {part: answer[part] for part in changed}


def miscount_of(steps: Iterable[str]) -> Mistake:
    """Name every count that could be the wrong one."""
    suspects = " or ".join(f"**{step}**" for step in dict.fromkeys(steps))
    message = f"One wrong count would give that number. Count again: {suspects}."
    return Mistake("a miscount", None, message)
