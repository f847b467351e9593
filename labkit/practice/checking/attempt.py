"""Run a learner's answer and record what it does, as plain data.

Nothing here knows a right answer, so a grader can run it beside the learner's code and keep
the judging in its own process.
"""

import builtins
import contextlib
import copy
import io
import math
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from types import CodeType
from typing import Any

import numpy as np

from labkit.practice.checking.watcher import EndlessLoop, Watcher

BLANK = "..."  # what a stub's `...` becomes
MOST_LINES = 2_000_000  # run for one case. Lines are counted, not timed, so marks never vary
MOST_LINES_IN_A_BRIEF_RUN = 50_000
# Limits on what is kept of a result.
MOST_ITEMS = 20_000  # in one list or dictionary
DEEPEST_NESTING = 4
LARGEST_INTEGER = 10**100
LONGEST_TEXT = 200  # characters
MOST_PRINTED = 300  # characters

# What happened in one call. It has one of these keys:
#   "value"       what was returned
#   "error"       the kind of error that was raised, with its message under "detail"
#   "endless"     True, for a call that had to be stopped
#   "borrowed"    the name of a library function that it called, and that is not allowed
#   "uncallable"  the type of an answer that is not a function
# It may also have "printed", the start of what it printed, and "waiting", the name of a
# function that it called and that is still a stub.
Result = dict[str, Any]
Run = Sequence[Result]  # one result for each case


def attempt_value(answer: object) -> Result:
    try:
        return {"value": as_data(answer)}
    except Exception as error:  # a `map` or a generator runs only now
        return _error_result(error, None)


def attempt_function(
    answer: object,
    cases: Sequence[Sequence[Any]],
    may_call: Sequence[str] | None,
    seconds: float = math.inf,
) -> list[list[Result]]:
    """The results on every case: once with lists as given, and again with them as arrays.

    An answer may be written for either, so the better run counts. Only the learner's own lines
    are counted, so a loop that spends its time inside a library is ended after `seconds`.
    """
    if answer is ...:
        return [[{"value": BLANK}] * len(cases)]
    if not callable(answer):
        return [[{"uncallable": type(answer).__name__}] * len(cases)]
    on_lists = _watched_run(answer, cases, may_call, seconds)
    array_cases = as_arrays(cases)
    if not array_cases or any("endless" in result for result in on_lists):
        return [on_lists]
    return [on_lists, _watched_run(answer, array_cases, may_call, seconds)]


def as_arrays(cases: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """The cases with their lists as arrays. If no case has a list, the result is empty."""
    if not any(map(_has_a_list, cases)):
        return []
    return [list(map(_array_if_list, case)) for case in cases]


def _has_a_list(case: Sequence[Any]) -> bool:
    return any(isinstance(argument, list) for argument in case)


def _array_if_list(argument: Any) -> Any:
    return np.array(argument) if isinstance(argument, list) else argument


def run_cases(function: Callable[..., Any], cases: Sequence[Sequence[Any]]) -> list[Result]:
    """Call one of the course's own functions on each case. It is trusted, so it is not watched."""
    return [_call(function, case, None) for case in cases]


def run_briefly(function: Callable[..., Any], case: Sequence[Any]) -> Result:
    """Call an edited answer on a small case. An edit often makes a loop endless, so stop soon."""
    watcher = Watcher(
        function, None, MOST_LINES_IN_A_BRIEF_RUN, seconds=1, started_by=_call.__code__
    )
    return _call(function, case, watcher)


def names_used_by(code: CodeType) -> set[str]:
    """The global variables and the attributes that the code names."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # an inner function, or a comprehension
            names |= names_used_by(constant)
    return names


def _watched_run(
    function: Callable[..., Any],
    cases: Sequence[Sequence[Any]],
    may_call: Sequence[str] | None,
    seconds: float,
) -> list[Result]:
    # After this many endless cases, the others are not run. A time limit means that a learner is
    # waiting for the result, so then one is enough.
    most_endless = 2 if seconds == math.inf else 1
    results: list[Result] = []
    for case in cases:
        if sum("endless" in result for result in results) >= most_endless:
            results.append({"endless": True})
        else:
            watcher = Watcher(function, may_call, MOST_LINES, seconds, started_by=_call.__code__)
            results.append(_call(function, case, watcher))
    return results


def as_data(value: Any, depth: int = 0) -> Any:
    """The value as plain numbers, strings, lists and dictionaries.

    Any other object could define `==` so as to equal everything, so only its type's name is kept.
    """
    if type(value) is float:  # the commonest value, and the tests below are slow for it
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is ...:
        return BLANK
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)[:LONGEST_TEXT]  # a plain str, even from a subclass
    if isinstance(value, Integral) and abs(int(value)) < LARGEST_INTEGER:
        return int(value)
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        return float(value)
    if hasattr(type(value), "columns") and hasattr(type(value), "to_numpy"):
        # A loop over a DataFrame gives its columns, and we want its rows.
        return as_data(np.asarray(value.to_numpy()), depth)
    if isinstance(value, Mapping) and depth < DEEPEST_NESTING:
        return {str(key): as_data(value[key], depth + 1) for key in islice(value, MOST_ITEMS)}
    if isinstance(value, Iterable) and depth < DEEPEST_NESTING:
        return [as_data(item, depth + 1) for item in islice(value, MOST_ITEMS)]
    return f"<{type(value).__name__}>"


class _Printed(io.TextIOBase):
    """Stands in for sys.stdout, and keeps the start of what is printed."""

    def __init__(self) -> None:
        self.text = ""
        self.thread = threading.get_ident()
        self.real_stdout = sys.stdout

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:  # other work in the notebook, and not the answer
            return self.real_stdout.write(text)
        if len(self.text) <= MOST_PRINTED:
            self.text += text
        return len(text)

    def shortened(self) -> str:
        if len(self.text) > MOST_PRINTED:
            return self.text[:MOST_PRINTED] + " ..."
        return self.text


def _call(function: Callable[..., Any], case: Sequence[Any], watcher: Watcher | None) -> Result:
    arguments = copy.deepcopy(case)  # the function may change them
    earlier_trace = sys.gettrace()
    printed = _Printed()
    # A learner's print() and NumPy's warnings would otherwise repeat for every case.
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        try:
            if watcher:
                sys.settrace(watcher.on_call)
            try:
                result = {"value": as_data(function(*arguments))}
            finally:
                sys.settrace(earlier_trace)
        except EndlessLoop:
            result = {"endless": True}
        except NotImplementedError:
            result = {"value": BLANK}
        except (Exception, SystemExit) as error:
            result = _error_result(error, getattr(function, "__code__", None))
    if watcher and watcher.borrowed:
        return {"borrowed": watcher.borrowed}
    if printed.text:
        result["printed"] = printed.shortened()
    if watcher and watcher.stub_called:
        result["waiting"] = watcher.stub_called
    return result


def builtin_kind(error: BaseException) -> str:
    """The name of the error's class or, if Python does not have that, of the nearest that it has."""
    names = (kind.__name__ for kind in type(error).__mro__)
    return next(name for name in names if hasattr(builtins, name))


def _error_result(error: BaseException, code: CodeType | None) -> Result:
    """The detail holds the error's message, and the last line that was run in `code`'s file."""
    detail = str(error)[:LONGEST_TEXT]
    if code:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.line for frame in frames if frame.filename == code.co_filename]
        if lines and lines[-1]:
            detail += f" (at: {lines[-1]})"
    return {"error": builtin_kind(error), "detail": detail[: 2 * LONGEST_TEXT]}
