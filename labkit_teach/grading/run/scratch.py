"""The folder that one kernel works in. It is the only place where isolated work can write."""

import contextlib
import errno
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from labkit_teach.grading.run.work import Work
from labkit_teach.installation import copy_into

BLOCK = 4096  # the least room that a file takes
LONGEST_NAME = 255  # bytes
DEEPEST_PATH = 20  # folders


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        with contextlib.suppress(RecursionError):
            folder.cleanup()
        if Path(folder.name).exists():  # Python cannot remove folders that are nested very deep
            for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
                subprocess.run(
                    [*command, folder.name], env={"PATH": os.defpath}, stderr=subprocess.DEVNULL
                )


def lay_out(work: Work, tree: Path) -> Path:
    """Write the student's files as they lay, and the course's data. Return the work's folder."""
    home = tree / _shortened(work.folder)
    home.mkdir(parents=True)
    copy_into(home, work.chapter.course.data_files())
    for name, data in work.files.items():
        path = tree / _shortened(name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):  # anything else is a clash of names
                raise
    return home


def _shortened(path: str) -> Path:
    """A name in an archive may be longer than a file system allows."""
    parts = path.split("/")[:DEEPEST_PATH]
    return Path(*(os.fsdecode(os.fsencode(part)[:LONGEST_NAME]) for part in parts))


def room_taken(folder: Path) -> int:
    """In bytes. `os.walk` would fail on folders that are nested very deep."""
    taken = 0
    unread = [str(folder)]
    while unread:
        # The work may remove a file or a folder while we look.
        with contextlib.suppress(OSError), os.scandir(unread.pop()) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    taken += max(BLOCK, entry.stat(follow_symlinks=False).st_size)
                    if entry.is_dir(follow_symlinks=False):
                        unread.append(entry.path)
    return taken
