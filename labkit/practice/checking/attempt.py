"""Run a learner's answer and record what it does, as plain data.

Nothing here knows a right answer, so a grader can run it beside the learner's code and keep
the judging in its own process.
"""

import builtins
import contextlib
import copy
import io
import linecache
import math
import sys
import time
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
BRIEF_STEPS = 50_000  # for an edited answer, on a small case
MOST_ITEMS = 20_000
MOST_PRINTED = 300  # characters kept for one case
LIBRARIES = ("labkit.metrics", MODULE_PREFIX, "sklearn.metrics", "sklearn.calibration")

# {"value": ...}, {"error": kind, "detail": text}, {"endless": True} or {"borrowed": name}.
# Any of them may also have "printed": text, and "waiting": a function that it called is a stub.
Result = dict[str, Any]


def attempt_value(answer: object) -> Result:
    try:
        return {"value": as_data(answer)}
    except Exception as error:  # a `map` or a generator runs only now
        return {"error": builtin_kind(error), "detail": _describe(error, None)}


def attempt_function(
    answer: object,
    cases: Sequence[Sequence[Any]],
    may_call: Sequence[str] | None,
    seconds: float = math.inf,
) -> list[list[Result]]:
    """The results on every case: once with lists as given, and again with them as arrays.

    An answer may be written for either, so the better run counts. Only the learner's own lines
    are counted, so `seconds` a case ends a loop that spends its time inside a library.
    """
    if not callable(answer):
        result = {"value": BLANK} if answer is ... else {"uncallable": type(answer).__name__}
        return [[result] * len(cases)]
    runs = [_watched_run(answer, cases, may_call, seconds)]
    if (arrays := as_arrays(cases)) and not any("endless" in result for result in runs[0]):
        runs.append(_watched_run(answer, arrays, may_call, seconds))
    return runs


def as_arrays(cases: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """The cases with their lists as arrays; or none, if they have no lists."""
    if not any(isinstance(argument, list) for case in cases for argument in case):
        return []
    return [[np.array(a) if isinstance(a, list) else a for a in case] for case in cases]


def run_cases(function: Callable[..., Any], cases: Sequence[Sequence[Any]]) -> list[Result]:
    """Call one of the course's own functions on each case."""
    return [_call(function, case, None) for case in cases]


def run_briefly(function: Callable[..., Any], case: Sequence[Any]) -> Result:
    return _call(function, case, _Watcher(function, None, BRIEF_STEPS, seconds=1))


def _watched_run(
    function: Callable[..., Any],
    cases: Sequence[Sequence[Any]],
    may_call: Sequence[str] | None,
    seconds: float,
) -> list[Result]:
    results: list[Result] = []
    chances = 2 if seconds == math.inf else 1  # someone is waiting
    for case in cases:
        if sum("endless" in result for result in results) >= chances:
            results.append({"endless": True})
        else:
            results.append(_call(function, case, _Watcher(function, may_call, MOST_STEPS, seconds)))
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

    def __init__(
        self,
        function: Callable[..., Any],
        may_call: Sequence[str] | None,
        steps: int,
        seconds: float,
    ) -> None:
        self.home = getattr(function, "__module__", None)
        self.own_code = getattr(function, "__code__", None)
        self.may_call = may_call
        self.steps_left, self.deadline = steps, time.monotonic() + seconds
        self.borrowed = self.waiting = ""

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not _in_library(frame):
            learners = frame.f_globals.get("__name__") in ("__main__", self.home)
            return self.on_line if learners else None
        name = frame.f_code.co_name
        is_allowed = self.may_call is None or name in self.may_call or name.startswith(("_", "<"))
        if not (is_allowed or self._nested(frame) or _only_compares(frame)):
            self.borrowed = self.borrowed or name
        return None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.steps_left -= 1
        if self.steps_left < 0 or (self.steps_left % 16 == 0 and time.monotonic() > self.deadline):
            raise _Endless
        if argument is ... and frame.f_code is not self.own_code:
            self.waiting = self.waiting or frame.f_code.co_name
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


def _only_compares(frame: FrameType) -> bool:
    """Checking one's own result against the library's is a good habit, and no borrowing."""
    caller = frame.f_back
    while caller and caller.f_globals.get("__name__") != "__main__":
        caller = caller.f_back
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno) if caller else ""
    return line.lstrip().startswith(("print(", "assert ")) and ":=" not in line and ";" not in line


def _in_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(LIBRARIES)


class _Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += text
        return len(text)


def _call(function: Callable[..., Any], case: Sequence[Any], watcher: _Watcher | None) -> Result:
    arguments, previous, printed = copy.deepcopy(case), sys.gettrace(), _Printed()
    # A learner's print() and NumPy's warnings would otherwise repeat for every case.
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        try:
            sys.settrace(watcher.on_call if watcher else previous)
            try:
                result = {"value": as_data(function(*arguments))}
            finally:
                sys.settrace(previous)
        except _Endless:
            result = {"endless": True}
        except NotImplementedError:
            result = {"value": BLANK}
        except (Exception, SystemExit) as error:
            code = getattr(function, "__code__", None)
            result = {"error": builtin_kind(error), "detail": _describe(error, code)}
    if watcher and watcher.borrowed:
        return {"borrowed": watcher.borrowed}
    cut = " ..." if len(printed.text) > MOST_PRINTED else ""
    extras = {"printed": printed.text[:MOST_PRINTED] + cut, "waiting": watcher and watcher.waiting}
    return result | {name: text for name, text in extras.items() if text}


def builtin_kind(error: BaseException) -> str:
    return next(kind.__name__ for kind in type(error).__mro__ if hasattr(builtins, kind.__name__))


def _describe(error: BaseException, code: Any) -> str:
    """The error's message, and the line of the learner's function that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if code and frame.filename == code.co_filename]
    where = f" (at: {lines[-1]})" if lines and lines[-1] else ""
    return f"{str(error)[:200]}{where}"[:400]
