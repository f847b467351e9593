"""What a kernel and its children use in all. The system's limits bound only one file or process."""

import contextlib
import os
import shutil
from functools import cache
from pathlib import Path

import psutil

from labkit_teach.grading.limits import MIB, Limits

BLOCK = 4096  # the least room that a file takes
OUR_PROCESSES = 3  # the kernel, and two that hold its sandbox


class Watchdog:
    def __init__(self, pid: int, scratch: Path, limits: Limits) -> None:
        self.pid, self.scratch, self.limits = pid, scratch, limits
        self.handed_in = self._room_taken()

    def excess(self) -> str:
        """The limit that has been passed, worded to follow what was running; or else nothing."""
        limits = self.limits
        if self._room_taken() - self.handed_in > limits.max_disk * MIB:
            return f"wrote more than {limits.max_disk} MiB of files"
        with contextlib.suppress(psutil.Error):  # a process may end while we look
            family = [kernel := psutil.Process(self.pid), *kernel.children(recursive=True)]
            if len(family) - OUR_PROCESSES > limits.max_processes:
                return f"started more than {limits.max_processes} processes"
            if len(family) > OUR_PROCESSES and sum(map(_own_memory, family)) > limits.memory * MIB:
                return f"used more than {limits.memory} MiB of memory"
        return ""

    def _room_taken(self) -> int:
        taken = 0
        for folder, folders, files in os.walk(self.scratch):
            for name in [*folders, *files]:
                with contextlib.suppress(OSError):
                    taken += max(BLOCK, Path(folder, name).lstat().st_size)
        return taken


def is_disk_full(folder: Path) -> bool:
    disk = shutil.disk_usage(folder)
    return disk.free < min(MIB, disk.total)  # a file system with no set size reports 0 of 0


def _own_memory(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.uss))  # forked children share most of theirs


@cache
def threads_of_this_user() -> int:
    """The system's limit on processes counts all of them."""
    everybody = (process.info for process in psutil.process_iter(["uids", "num_threads"]))
    ours = (info for info in everybody if info["uids"] and info["uids"].real == os.getuid())
    return sum(info["num_threads"] or 1 for info in ours)
