"""Mistakes that can be made in any exercise, and that show in a function's results alone."""

from collections.abc import Callable, Sequence
from typing import Any

from labkit.practice.checking.attempt import BLANK, Run
from labkit.practice.checking.case_results import divides_by_zero
from labkit.practice.checking.errors import explain_error
from labkit.practice.checking.matching import rounded, same_result
from labkit.practice.checking.slips.kinds import MESSAGES
from labkit.practice.definitions import Mistake

DIVIDES_BY_ZERO = Mistake(
    "divides by zero", None, "It divides by zero. Deal with that case before the division."
)
# The results alone cannot tell these two causes apart. The search for slips may.
GIVES_NONE = Mistake(
    "no return",
    None,
    "Your function gives back None. It may get to its end without reaching a `return`: printing is "
    "not returning. Or the value that it returns may be None, as that of `.sort()` or `.append()` is.",
)
FEWEST_TO_SHOW_A_FACTOR = 3  # different results


def symptom(run: Run, expected: Sequence[Any], failed: list[int]) -> Mistake | None:
    """The cause of the first of the `failed` cases, if the results make it clear."""
    first = run[failed[0]]
    if "waiting" in first:
        return _mistake(
            "calls an unanswered exercise",
            f"It calls `{first['waiting']}`, which still returns `...`. Answer that one first.",
        )
    if "uncallable" in first:
        return _mistake(
            "not a function", "This asks for a function, but its name now holds something else."
        )
    if "endless" in first:
        return _mistake(
            "endless loop", "Your function never finishes. Does every loop move towards its end?"
        )
    if divides_by_zero(first):
        return DIVIDES_BY_ZERO
    if "error" in first:
        return explain_error(first["error"], first["detail"])
    given_values = [run[index].get("value") for index in failed]
    expected_values = [expected[index] for index in failed]
    return _symptom_in_values(given_values, expected_values)


def _symptom_in_values(given_values: list[Any], expected_values: list[Any]) -> Mistake | None:
    def in_every_case(test: Callable[[Any, Any], bool]) -> bool:
        return all(map(test, given_values, expected_values))

    given, expected = given_values[0], expected_values[0]
    if given is None:
        return GIVES_NONE
    if given == BLANK:
        return _mistake("stub left in", "The stub's `return ...` is still reached for some inputs.")
    if _is_text(given) and not isinstance(expected, str):
        return _mistake("text returned", "You return text. Return the numbers themselves.")
    if in_every_case(_is_a_percentage):
        return _mistake("a percentage", MESSAGES["a percentage"])
    if in_every_case(_is_rounded):
        return _mistake(
            "rounded", "Your result is rounded. Return it exactly, and round only to print."
        )
    if in_every_case(_is_reversed):
        return _mistake("wrong order", "Your values are right, but in the opposite order.")
    if factor := _constant_factor(given_values, expected_values):
        return _mistake("a constant factor", _about_factor(factor))
    is_an_empty_list = [] in (given, expected) and type(given) is type(expected)
    if _depth(given) != _depth(expected) and not is_an_empty_list:
        return _mistake("another shape", "Your result has another shape than the example's.")
    return None


def _is_text(given: Any) -> bool:
    """`as_data` writes any other object as "<its type>", which does not count."""
    return isinstance(given, str) and not given.startswith("<")


def _is_a_percentage(given: Any, expected: Any) -> bool:
    return isinstance(expected, float) and same_result(given, 100 * expected)


def _is_rounded(given: Any, expected: Any) -> bool:
    return any(same_result(given, rounded(expected, digits)) for digits in range(1, 6))


def _is_reversed(given: Any, expected: Any) -> bool:
    return isinstance(expected, list) and same_result(given, expected[::-1])


def _depth(value: Any) -> int:
    """0 for a number, 1 for a list of numbers, 2 for a list of lists, and so on."""
    if isinstance(value, list) and value:
        return 1 + _depth(value[0])
    return int(isinstance(value, list | dict))


def _constant_factor(given_values: list[Any], expected_values: list[Any]) -> float | None:
    """The number that every right result has been multiplied by, if there is one."""
    if not all(isinstance(value, int | float) for value in given_values + expected_values):
        return None
    if 0 in expected_values or len(set(expected_values)) < FEWEST_TO_SHOW_A_FACTOR:
        return None
    factors = [given / right for given, right in zip(given_values, expected_values, strict=True)]
    return factors[0] if all(same_result(factor, factors[0]) for factor in factors) else None


def _about_factor(factor: float) -> str:
    sign = "has the wrong sign, and " if factor < 0 else ""
    return (
        f"Each wrong result {sign}is {abs(factor):.3g} times the right size. So the method is "
        "sound, but a constant is wrong or missing."
    )


def _mistake(name: str, message: str) -> Mistake:
    return Mistake(name, None, message)
