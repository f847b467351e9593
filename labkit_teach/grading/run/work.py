"""What is to be marked, and under what rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from labkit.practice.course import Chapter, Course
from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.collect.code_cells import CodeCell
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.run.sandbox import Sandbox


@dataclass(frozen=True)
class Work:
    chapter: Chapter
    cells: Sequence[CodeCell]
    files: Mapping[str, bytes]  # all else that was handed in, by path, for the cells to use
    folder: str = ""  # where the cells lay among those paths
    student_id: str | None = None  # whose numbers the chapter has, if it is an assignment


@dataclass(frozen=True)
class Rules:
    assigned: Assigned
    seed: str = "0"
    limits: Limits = Limits()
    sandbox: Sandbox = Sandbox()
    finish_by: float = math.inf  # on time.monotonic's clock

    @property
    def course(self) -> Course:
        return self.assigned.course
