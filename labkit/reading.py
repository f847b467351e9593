"""Read a file, or say in plain words why it cannot be read."""

import errno
import os
import stat
from pathlib import Path


class CannotRead(ValueError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} cannot be read: {why}.")
        self.path = path
        self.why = why


def read_whole(path: Path) -> bytes:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise CannotRead(path, "it is a folder")
        if not stat.S_ISREG(mode):  # such as a pipe, which could keep us waiting for ever
            raise CannotRead(path, "it is not an ordinary file")
        return path.read_bytes()
    except OSError as error:
        raise CannotRead(path, _in_plain_words(error, path)) from error


def names_in(folder: Path) -> list[str]:
    """The names of all that a folder holds. A folder that has not been made yet holds nothing."""
    if not os.path.lexists(folder):
        return []
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise CannotRead(folder, _in_plain_words(error, folder)) from error


def _in_plain_words(error: OSError, path: Path) -> str:
    if error.errno == errno.ELOOP:
        return "it is a link that leads back to itself"
    if isinstance(error, NotADirectoryError):
        return "it is a file, where a folder should be"
    if isinstance(error, FileNotFoundError) and path.is_symlink():
        return f"it is a link to {path.readlink()}, which is missing"
    if isinstance(error, FileNotFoundError):
        return "it is missing"
    return (error.strerror or str(error)).lower()
