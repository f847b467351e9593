"""Make printing safe in a pipe, for the commands and for chapters run as scripts."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator

CLOSED_PIPE = 141  # the status that a shell reports for `cat file | head`


@contextlib.contextmanager
def safe_printing() -> Iterator[None]:
    """Let any character be printed, and exit quietly if the output pipe is closed."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            _allow_any_character(stream)
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # Python flushes stdout again as it exits. Send that output nowhere, or it fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE)


def _allow_any_character(stream: io.TextIOWrapper) -> None:
    # For a pipe or a file, Windows would choose an encoding that has no ✓.
    keep_encoding = stream.isatty() or os.environ.get("PYTHONIOENCODING")
    encoding = stream.encoding if keep_encoding else "utf-8"
    stream.reconfigure(encoding=encoding, errors="replace")


def is_closed_pipe(error: BaseException) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows uses this code for a closed pipe, and also for a bad file name.
        return error.filename is None
    return isinstance(error, BrokenPipeError)
