"""Stop a trial before it changes a file, starts a process or opens a connection.

Python announces each of those as an audit event, whichever library is behind it.
"""

import contextlib
import decimal
import os
import random
import sys
import threading
import traceback
from collections.abc import Iterator
from functools import cache
from types import FrameType
from typing import Any, NoReturn

import numpy as np

# How the names of the events begin. Python's manual lists them in its "Audit events table".
EFFECTS = (
    "os.", "shutil.", "tempfile.", "mmap.", "sqlite3.", "subprocess.", "_winapi.", "_thread.",
    "socket.", "urllib.", "webbrowser.", "builtins.input", "builtins.breakpoint",
)  # fmt: skip
NEEDED_FOR_IMPORTS = ("os.listdir", "os.scandir", "os.add_dll_directory")
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

Stack = list[tuple[str, int]]  # the file and the line of each running function, innermost first


class Refused(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot catch it."""


class _ThisThread(threading.local):
    refusals: list[Stack] | None = None  # None unless this thread is running trials


_this_thread = _ThisThread()


@contextlib.contextmanager
def guarded() -> Iterator[list[Stack]]:
    """Refuse effects inside this block, in this thread only. A refusal ends the block.

    Each refusal is also added to the list that is yielded, because a library may hide the error.
    """
    _add_audit_hook()
    before = _this_thread.refusals
    with _settings_restored(), _random_state_restored(), contextlib.suppress(Refused):
        _this_thread.refusals = []
        try:
            yield _this_thread.refusals
        finally:
            _this_thread.refusals = before


def refuse(*ignored: object) -> NoReturn:
    if _this_thread.refusals is not None:
        frames = traceback.walk_stack(sys._getframe())
        _this_thread.refusals.append([(frame.f_code.co_filename, line) for frame, line in frames])
    raise Refused


def refuse_drawing(frame: FrameType) -> None:
    """Called as a function starts. pandas can draw through matplotlib, with no audit event."""
    is_a_trial = _this_thread.refusals is not None
    if is_a_trial and str(frame.f_globals.get("__name__")).startswith("matplotlib"):
        refuse()


@cache
def _add_audit_hook() -> None:
    """Python cannot remove a hook, so it is added only once, when the first trial needs it."""
    sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _this_thread.refusals is None:
        return
    if event == "open":
        _, _, flags = arguments
        if flags & WRITING_FLAGS:
            refuse()
    elif event.startswith(EFFECTS) and event not in NEEDED_FOR_IMPORTS:
        refuse()


@contextlib.contextmanager
def _settings_restored() -> Iterator[None]:
    before = sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # or else an import would be refused, for writing its cache
    try:
        with np.errstate(**np.geterr()), np.printoptions(), decimal.localcontext():
            yield
    finally:
        sys.dont_write_bytecode = before


@contextlib.contextmanager
def _random_state_restored() -> Iterator[None]:
    python_state = random.getstate()
    # NumPy loads its generators when they are first used, and they take memory that a phone needs.
    numpy_state = np.random.get_state() if "numpy.random" in sys.modules else None  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        if numpy_state is not None:
            np.random.set_state(numpy_state)  # noqa: NPY002
        elif "numpy.random" in sys.modules:
            np.random.seed()  # noqa: NPY002  (a trial loaded it, and may have fixed its seed)
