"""Write out a case, and a function's result on it, for the learner to read."""

from typing import Any

from labkit.practice.checking.attempt import Result
from labkit.practice.definitions import Case, Function

MOST_ITEMS_SHOWN = 24  # of one list
LONGEST_RESULT = 600  # characters


def call_text(exercise: Function, case: Case) -> str:
    """Such as "my_f1(precision=0.5, recall=1.0)"."""
    names = exercise.reference.__code__.co_varnames  # the arguments come first
    arguments = [f"{name}={brief(value)}" for name, value in zip(names, case, strict=False)]
    return f"{exercise.name}({', '.join(arguments)})"


def brief(value: Any) -> str:
    """Like `repr`, but with long lists cut short and floats at six significant figures."""
    if isinstance(value, list):
        return f"[{_brief_items(value)}]"
    if isinstance(value, tuple):
        return f"({_brief_items(value)})"
    if isinstance(value, dict):
        entries = [f"{key!r}: {brief(item)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    return repr(value)


def _brief_items(items: list[Any] | tuple[Any, ...]) -> str:
    shown = [brief(item) for item in items[:MOST_ITEMS_SHOWN]]
    if len(items) > MOST_ITEMS_SHOWN:
        shown.append("...")
    return ", ".join(shown)


def failure_text(exercise: Function, case: Case, result: Result) -> str:
    """The call, what it should give, what the learner's function gave, and what it printed."""
    expected = exercise.reference(*case)
    if "value" in result:
        yours = brief(_with_brackets_of(expected, result["value"]))[:LONGEST_RESULT]
    elif "error" in result:
        yours = f"{result['error']}: {result['detail']}"
    else:
        yours = "no result"
    lines = [call_text(exercise, case), f"expected: {brief(expected)}", f"yours:    {yours}"]
    if printed := result.get("printed", "").strip("\n"):
        lines.append("printed:  " + printed.replace("\n", "\n          "))
    return "\n".join(lines)


def _with_brackets_of(expected: Any, value: Any) -> Any:
    """Make `value` a tuple wherever `expected` is one.

    A result holds its tuples as lists. Either is accepted, so the brackets must not look like
    the fault.
    """
    if not (isinstance(value, list) and isinstance(expected, list | tuple) and expected):
        return value
    list_or_tuple = type(expected)
    return list_or_tuple(_with_brackets_of(expected[0], item) for item in value)
