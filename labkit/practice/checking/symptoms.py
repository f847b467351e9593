"""What an answer's errors and results say by themselves, whichever the exercise."""

import re
from collections.abc import Sequence
from typing import Any

from labkit.practice.checking.attempt import BLANK, Result
from labkit.practice.checking.matching import rounded, same_result
from labkit.practice.checking.results import divides_by_zero
from labkit.practice.checking.slips.kinds import HABITS
from labkit.practice.definitions import Mistake

DIVIDES = Mistake(
    "divides by zero", None, "It divides by zero. Deal with that case before the division."
)
# An error's text, the slip's name, and what to say. {0} is what the pattern's bracket matched.
ERRORS = [
    (r"for \^|bitwise_xor", "^ for a power", HABITS["^ for a power"]),
    (
        r"^NameError: name '(\w+)'",
        "name not defined",
        "`{0}` is not defined in this notebook. Check its spelling, and that it is imported or set "
        "before it is used.",
    ),
    (
        r"^UnboundLocalError: .*?'(\w+)'",
        "used before it is set",
        "`{0}` is used before your function gives it a value. Set it first, inside the function.",
    ),
    (
        r"axis \d+ is out of bounds",
        "no such axis",
        "That array has no such axis. Axis 0 runs down a matrix, and axis 1 across. The second "
        "argument of `np.sum`, `np.max` and their kin is an axis.",
    ),
    (
        r"could not be broadcast|same (first )?dimension|boolean index did not match",
        "lengths differ",
        "Two arrays on that line are paired item by item, and their lengths differ.",
    ),
    (
        r"(length-1|0-dimensional) arrays can be converted",
        "math on an array",
        "That function takes one number, and gets an array. NumPy's, like `np.log`, take both.",
    ),
    (
        r"^IndexError: .*(out of range|out of bounds)",
        "past the end",
        "It asks for a position that is past the end. Positions run from 0 to one less than the "
        "length, and the length is not always the same.",
    ),
    (
        r"'NoneType'",
        "None used as a value",
        "Something on that line is None. `.sort()`, `.append()`, `print` and a function with no "
        "`return` all give None.",
    ),
    (
        r"'([\w.]+)' object is not callable",
        "a value called",
        "Brackets straight after a value ({0}) call it like a function. Look for a missing `*`, "
        "`()` in place of `[]` or after a property, or a variable with a function's name.",
    ),
    (
        r"indices must be integers|'[\w.]*float\d*' object cannot be interpreted|only integers",
        "not a position",
        "That line needs a whole number, such as a position in a list, and is given something "
        "else. See what kind of value each argument is: `int(...)` makes a whole number of a float.",
    ),
    (
        r"append\(\) takes exactly one",
        "two things appended",
        "`append` takes one thing. To add several as a row, put them in brackets of their own.",
    ),
    (
        r"values to unpack|cannot unpack",
        "wrong number of names",
        "The names on the left do not match the number of values that they are given.",
    ),
    (
        r"truth value of an array",
        "an array as one truth",
        "That line needs one True or False, and gets a whole array. Compare arrays two at a time, "
        "each in brackets, and join the comparisons with `&` or `|`.",
    ),
    (
        r"'(?:int|float|bool|numpy\.\w+)' object (is not iter|is not subs|has no len)|scalar variable",
        "a number as a list",
        "One number is used there as if it were a list.",
    ),
    (
        r"operand type.*'list'|between instances of.*'list'|only concatenate list|multiply sequence",
        "a list as a number",
        "A whole list is used there as if it were one number.",
    ),
    (
        r"Counts' object has no attribute '(tpr|sensitivity)'",
        "no such attribute",
        "Counts has no `.{0}`. That rate is called `.recall`.",
    ),
    (
        r"has no attribute '(\w+)'",
        "no such attribute",
        "That value has nothing called `.{0}`. Check the spelling, and what kind of value it is.",
    ),
    (
        r"positional argument|keyword-only argument|unexpected keyword",
        "wrong arguments",
        "A function is not given the arguments that it takes. If it is yours, keep the stub's.",
    ),
    (
        r"math domain error|expected a (positive|nonnegative) input",
        "outside a function's range",
        "It takes the log of 0, or the log or the root of a negative number.",
    ),
    (r"^SystemExit", "exits", "It ends the program. Hand the result back with `return`."),
    (r"empty sequence|argument is empty", "nothing to choose from", "The list there is empty."),
]


def symptom(run: Sequence[Result], expected: Sequence[Any], failed: list[int]) -> Mistake | None:
    """The cause of the first of these failures, if it speaks for itself."""
    first = run[failed[0]]
    if "waiting" in first:
        return _named(
            "calls an unanswered exercise",
            f"It calls `{first['waiting']}`, which still returns `...`. Answer that one first.",
        )
    if "uncallable" in first:
        return _named(
            "not a function",
            "This asks for a function, but its name now holds something else.",
        )
    if "endless" in first:
        return _named(
            "endless loop", "Your function never finishes. Does every loop move towards its end?"
        )
    if divides_by_zero(first):
        return DIVIDES
    if "error" in first:
        for pattern, name, message in ERRORS:
            if found := re.search(pattern, f"{first['error']}: {first['detail']}"):
                return _named(name, message.format(*found.groups()))
        return None
    return _in_the_values([(run[index].get("value"), expected[index]) for index in failed])


def _in_the_values(pairs: Sequence[tuple[Any, Any]]) -> Mistake | None:
    given, wanted = pairs[0]
    if given is None:
        return _named("no return", HABITS["no return"])
    if given == BLANK:
        return _named("stub left in", "The stub's `return ...` is still reached for some inputs.")
    if isinstance(given, str) and not isinstance(wanted, str) and not given.startswith("<"):
        return _named("text returned", "You return text. Return the numbers themselves.")
    if all(isinstance(b, float) and same_result(a, 100 * b) for a, b in pairs):
        return _named("a percentage", HABITS["a percentage"])
    if all(any(same_result(a, rounded(b, digits)) for digits in range(1, 6)) for a, b in pairs):
        return _named(
            "rounded", "Your result is rounded. Return it exactly, and round only to print."
        )
    if all(isinstance(b, list) and same_result(a, b[::-1]) for a, b in pairs):
        return _named("wrong order", "Your values are right, but in the opposite order.")
    if isinstance(given, list | dict) != isinstance(wanted, list | dict):
        return _named(
            "another shape",
            "Your result has another shape than the example's.",
        )
    return None


def _named(name: str, message: str) -> Mistake:
    return Mistake(name, None, message)
