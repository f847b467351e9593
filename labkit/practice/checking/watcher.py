"""Watch a learner's function as it runs: stop an endless loop, and note what the function calls."""

import linecache
import time
from collections.abc import Callable, Sequence
from types import CodeType, FrameType
from typing import Any

from labkit.practice.checking.isolation.guard import refuse_drawing
from labkit.practice.course import MODULE_PREFIX

LIBRARIES = ("labkit.metrics", MODULE_PREFIX, "sklearn.metrics", "sklearn.calibration")
LINES_BETWEEN_CLOCK_READINGS = 16  # reading the clock at every line would be slow


class EndlessLoop(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot catch it."""


class Watcher:
    """Watches one call of `function`. Give `on_call` to `sys.settrace`.

    `may_call` names the library functions that are allowed; None allows them all.
    `started_by` is the code of the function that makes the call.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        may_call: Sequence[str] | None,
        most_lines: int,
        seconds: float,
        started_by: CodeType,
    ) -> None:
        self.learners_modules = ("__main__", getattr(function, "__module__", None))
        self.function_code = getattr(function, "__code__", None)
        self.may_call = may_call
        self.lines_left = most_lines
        self.deadline = time.monotonic() + seconds
        self.started_by = started_by
        self.borrowed = ""  # the first library function that was called and is not allowed
        self.stub_called = ""  # the first other function of the learner's that returned `...`

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Returns the trace function for the new frame, or None to leave its lines unwatched."""
        if _is_in_a_library(frame):
            if not self.borrowed and not self._is_allowed(frame):
                self.borrowed = frame.f_code.co_name
            return None
        if frame.f_globals.get("__name__") in self.learners_modules:
            return self.on_line
        refuse_drawing(frame)
        return None

    def on_line(self, frame: FrameType, event: str, returned: object) -> Any:
        """Python also calls this when a function returns, with the value that it returns."""
        self.lines_left -= 1
        if self.lines_left < 0:
            raise EndlessLoop
        if self.lines_left % LINES_BETWEEN_CLOCK_READINGS == 0 and time.monotonic() > self.deadline:
            raise EndlessLoop
        if returned is ... and frame.f_code is not self.function_code and not self.stub_called:
            self.stub_called = frame.f_code.co_name
        return self.on_line

    def _is_allowed(self, frame: FrameType) -> bool:
        name = frame.f_code.co_name
        if self.may_call is None or name in self.may_call:
            return True
        if name.startswith(("_", "<")):  # such as __init__, or <module> during an import
            return True
        return self._is_called_by_a_library(frame) or _is_only_printed_or_asserted(frame)

    def _is_called_by_a_library(self, frame: FrameType) -> bool:
        """A library function that is allowed may itself call any other."""
        caller = frame.f_back
        while caller and caller.f_code is not self.started_by:
            if _is_in_a_library(caller):
                return True
            caller = caller.f_back
        return False


def _is_only_printed_or_asserted(frame: FrameType) -> bool:
    """To compare one's own result with the library's is a good habit, so it is allowed."""
    caller = frame.f_back
    while caller and caller.f_globals.get("__name__") != "__main__":
        caller = caller.f_back
    if caller is None:
        return False
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno).lstrip()
    may_keep_the_result = ":=" in line or ";" in line
    return line.startswith(("print(", "assert ")) and not may_keep_the_result


def _is_in_a_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(LIBRARIES)
