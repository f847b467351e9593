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
    """Any character can be printed, and a reader that leaves ends the program quietly."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file a code page that has no ✓.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE)


def is_closed_pipe(error: BaseException) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None  # Windows has one code for this and for a bad file name
    return isinstance(error, BrokenPipeError)
