"""What one submission may use. Each field is an option of `labkit grade`."""

from dataclasses import dataclass, field
from typing import Any

MIB = 2**20


def _limit(default: int, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Limits:
    timeout: int = _limit(20, "seconds for one statement, or for one function on its cases")
    total_time: int = _limit(120, "seconds for the cells that one file's answers need")
    memory: int = _limit(2048, "MiB of memory for one kernel")
    max_output: int = _limit(10, "MiB that one statement may print, or one written file may hold")
    max_disk: int = _limit(200, "MiB in all the files that one kernel writes")
    max_processes: int = _limit(32, "processes that one kernel may start")
    max_file: int = _limit(50, "MiB in one file that a student hands in")
    max_archive: int = _limit(4096, "MiB that a zip may unpack to")
