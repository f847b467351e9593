"""What Python's error messages mean, in a learner's terms."""

import re

from labkit.practice.checking.slips.kinds import MESSAGES
from labkit.practice.definitions import Mistake

# Each row has a pattern to find in the error's text, the mistake's name, and what to say.
# In what is said, {0} stands for the text that the pattern's first group matched.
ERRORS = [
    (r"for \^|bitwise_xor", "^ for a power", MESSAGES["^ for a power"]),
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
        r"positional argument|keyword-only argument|unexpected keyword|takes at most \d+ argument",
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


def explain_error(kind: str, detail: str) -> Mistake | None:
    for pattern, name, message in ERRORS:
        if match := re.search(pattern, f"{kind}: {detail}"):
            return Mistake(name, None, message.format(*match.groups()))
    return None
