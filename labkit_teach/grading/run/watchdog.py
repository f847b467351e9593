"""What a kernel and its children use in all. The system's limits bound only one file or process."""

import contextlib
import os
import shutil
from functools import cache
from pathlib import Path

import psutil

from labkit_teach.grading.limits import MIB, Limits
from labkit_teach.grading.run.scratch import room_taken

OUR_PROCESSES = 3  # the kernel, and two that hold its sandbox


class Watchdog:
    def __init__(self, pid: int, scratch: Path, limits: Limits) -> None:
        self.pid, self.scratch, self.limits = pid, scratch, limits
        self.handed_in = room_taken(scratch)

    def excess(self) -> str:
        """The limit that has been passed, worded to follow what was running; or else nothing."""
        limits = self.limits
        if room_taken(self.scratch) - self.handed_in > limits.max_disk * MIB:
            return f"wrote more than {limits.max_disk} MiB of files"
        with contextlib.suppress(psutil.Error):  # a process may end while we look
            kernel = psutil.Process(self.pid)
            family = [kernel, *kernel.children(recursive=True)]
            if len(family) - OUR_PROCESSES > limits.max_processes:
                return f"started more than {limits.max_processes} processes"
            if len(family) > OUR_PROCESSES and sum(map(_own_memory, family)) > limits.memory * MIB:
                return f"used more than {limits.memory} MiB of memory"
        return ""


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
