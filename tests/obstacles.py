"""Things that can stand where a file should be, and that cannot be read."""

import errno
import os
from pathlib import Path

import pytest


def dangling_link(path, monkeypatch):
    path.symlink_to(path.with_name("gone"))
    return "which is missing"


def link_loop(path, monkeypatch):
    path.symlink_to(path)
    return "leads back to itself"


def folder(path, monkeypatch):
    path.mkdir()
    return "it is a folder"


def pipe(path, monkeypatch):
    """Reading one would wait for ever."""
    os.mkfifo(path)
    return "it is not an ordinary file"


def forbidden_file(path, monkeypatch):
    """The refusal is imitated, because root may read any file."""
    path.write_text("private")
    real_open = Path.open

    def refuse(self, *arguments, **options):
        if self == path:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real_open(self, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse)
    return "permission denied"


# Each function puts its obstacle at `path`, and returns the words that must explain it.
OBSTACLES = [folder, forbidden_file]
if os.name == "posix":
    OBSTACLES += [dangling_link, link_loop, pipe]
each_obstacle = pytest.mark.parametrize("obstacle", OBSTACLES)
