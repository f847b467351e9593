"""Run a learner's answer and record what it does, as plain data.

Nothing here knows a right answer, so a grader can run it beside the learner's code and keep
the judging in its own process.
"""

import builtins
import contextlib
import copy
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from types import FrameType
from typing import Any

import numpy as np

from labkit.practice.course import MODULE_PREFIX

BLANK = "..."  # what a stub's `...` becomes
MOST_STEPS = 2_000_000  # lines run for one case; counted, not timed, so marks never vary
MOST_ITEMS = 20_000
LIBRARIES = ("labkit.metrics", MODULE_PREFIX, "sklearn.metrics", "sklearn.calibration")

# {"value": ...}, {"error": kind, "detail": text}, {"endless": True} or {"borrowed": name}
Result = dict[str, Any]


def attempt_value(answer: object) -> Result:
    try:
        return {"value": as_data(answer)}
    except Exception as error:  # a `map` or a generator runs only now
        return {"error": builtin_kind(error), "detail": _describe(error, None)}


def attempt_function(
    answer: object, cases: Sequence[Sequence[Any]], may_call: Sequence[str]
) -> list[list[Result]]:
    """The results on every case: once with lists as given, and again with them as arrays.

    An answer may be written for either, so the better run counts.
    """
    if not callable(answer):
        result = {"value": BLANK} if answer is ... else {"uncallable": type(answer).__name__}
        return [[result] * len(cases)]
    runs = [run_cases(answer, cases, may_call)]
    has_lists = any(isinstance(argument, list) for case in cases for argument in case)
    if has_lists and not any("endless" in result for result in runs[0]):
        arrays = [[np.array(a) if isinstance(a, list) else a for a in case] for case in cases]
        runs.append(run_cases(answer, arrays, may_call))
    return runs


def run_cases(
    function: Callable[..., Any],
    cases: Sequence[Sequence[Any]],
    may_call: Sequence[str] | None = None,
) -> list[Result]:
    """Call `function` on each case. It is watched unless `may_call` is None."""
    results: list[Result] = []
    # A learner's print() and NumPy's warnings would otherwise repeat for every case.
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for case in cases:
            given_up = sum("endless" in result for result in results) >= 2
            results.append({"endless": True} if given_up else _call(function, case, may_call))
    return results


def as_data(value: Any, depth: int = 0) -> Any:
    """Numbers, strings, lists and dictionaries only: nothing with an `==` of its own."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is ...:
        return BLANK
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)[:200]
    if isinstance(value, Integral) and abs(int(value)) < 10**100:
        return int(value)
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        return float(value)
    if isinstance(value, Mapping) and depth < 4:
        return {str(key): as_data(value[key], depth + 1) for key in islice(value, MOST_ITEMS)}
    if isinstance(value, Iterable) and depth < 4:
        return [as_data(item, depth + 1) for item in islice(value, MOST_ITEMS)]
    return f"<{type(value).__name__}>"


class _Endless(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


class _Watcher:
    """A trace function that counts the learner's steps and notes the metrics they borrow."""

    def __init__(self, function: Callable[..., Any], may_call: Sequence[str]) -> None:
        self.home = getattr(function, "__module__", None)
        self.own_code = getattr(function, "__code__", None)
        self.may_call = may_call
        self.steps = 0
        self.borrowed = ""

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not _in_library(frame):
            learners = frame.f_globals.get("__name__") in ("__main__", self.home)
            return self.on_line if learners else None
        name = frame.f_code.co_name
        if not (name.startswith(("_", "<")) or name in self.may_call or self._nested(frame)):
            self.borrowed = self.borrowed or name
        return None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise _Endless
        return self.on_line

    @staticmethod
    def _nested(frame: FrameType) -> bool:
        """Is this the library calling itself, on behalf of something allowed?"""
        caller = frame.f_back
        while caller and caller.f_code is not _call.__code__:
            if _in_library(caller):
                return True
            caller = caller.f_back
        return False


def _in_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(LIBRARIES)


def _call(
    function: Callable[..., Any], case: Sequence[Any], may_call: Sequence[str] | None
) -> Result:
    arguments = copy.deepcopy(case)
    watcher, previous = _Watcher(function, may_call or ()), sys.gettrace()
    try:
        sys.settrace(previous if may_call is None else watcher.on_call)
        try:
            result = {"value": as_data(function(*arguments))}
        finally:
            sys.settrace(previous)
    except _Endless:
        result = {"endless": True}
    except NotImplementedError:
        result = {"value": BLANK}
    except (Exception, SystemExit) as error:
        result = {"error": builtin_kind(error), "detail": _describe(error, watcher.own_code)}
    return {"borrowed": watcher.borrowed} if watcher.borrowed else result


def builtin_kind(error: BaseException) -> str:
    return next(kind.__name__ for kind in type(error).__mro__ if hasattr(builtins, kind.__name__))


def _describe(error: BaseException, code: Any) -> str:
    """The error's message, and the line of the learner's function that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if code and frame.filename == code.co_filename]
    where = f" (at: {lines[-1]})" if lines and lines[-1] else ""
    return f"{str(error)[:200]}{where}"[:400]
