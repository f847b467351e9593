"""Make a command meet a kill or a full disk at its n-th change to a file."""

import builtins
import errno
import io
import os
from contextlib import contextmanager, suppress

import pytest

KILL = "kill"
FULL_DISK = "full disk"  # from then on, nothing can be added
ONE_ERROR = "one error"  # such as a disk that is full for a moment; even a move can fail
FAULTS = (KILL, FULL_DISK, ONE_ERROR)


class Killed(BaseException):
    """After this, every change to a file fails too. So, as in a real kill, nothing is tidied up."""


class Disk:
    def __init__(self, fault, at):
        self.fault, self.at = fault, at
        self.changes = 0

    @property
    def has_failed(self):
        return self.fault is not None and self.changes > self.at

    def count_a_change(self, needs_room):
        is_the_first_to_fail = self.changes == self.at
        self.changes += 1
        if self.has_failed and self.fault == KILL:
            raise Killed
        if self.has_failed and self.fault == FULL_DISK and needs_room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if is_the_first_to_fail and self.fault == ONE_ERROR:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def watch(self, change, needs_room):
        def watched(*arguments, **options):
            self.count_a_change(needs_room)
            return change(*arguments, **options)

        return watched

    def watch_open(self, real_open):
        def watched(path, mode="r", *arguments, **options):
            is_for_writing = bool(set(mode) & set("wxa+"))
            if is_for_writing and self.has_failed and self.fault == KILL:
                raise Killed
            file = real_open(path, mode, *arguments, **options)
            if is_for_writing:
                try:
                    self.count_a_change(needs_room=True)  # the file is there by now, and is empty
                except BaseException:
                    file.close()
                    raise
            return file

        return watched


@contextmanager
def failing_disk(fault=None, at=0):
    """`at` changes succeed, and then comes the fault. With no fault, changes are only counted."""
    disk = Disk(fault, at)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("mkdir", "link"):
            patch.setattr(os, name, disk.watch(getattr(os, name), needs_room=True))
        for name in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, disk.watch(getattr(os, name), needs_room=False))
        for module in (builtins, io):
            patch.setattr(module, "open", disk.watch_open(module.open))
        with suppress(Killed):
            yield disk
