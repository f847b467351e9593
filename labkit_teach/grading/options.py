"""What the instructor asks of one run of `labkit grade`."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class GradeOptions:
    """Where a setting is None, the run uses the one that the results folder remembers, if any."""

    out: Path
    submissions: Path | None = None
    layout: str | None = None
    student: str | None = None

    assignment: Path | None = None
    chapters: list[str] = field(default_factory=list)
    course: Path | None = None
    seed: str | None = None
    late_penalty: float | None = None  # a percentage
    limits: dict[str, int] = field(default_factory=dict)

    canvas: Path | None = None
    canvas_column: str | None = None
    moodle: Path | None = None
    roster: Path | None = None

    jobs: int | None = None
    unisolated: bool = False

    @property
    def private_paths(self) -> list[Path]:
        """The instructor's own files. They are not marked, and students' code must not see them."""
        given = [self.out, self.assignment, self.canvas, self.moodle, self.roster]
        return [path for path in given if path]
