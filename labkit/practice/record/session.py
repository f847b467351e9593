"""Where the learner is, in this kernel or script. What outlives it is in the record."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.practice.course import Chapter, Course, nearest
from labkit.practice.definitions import Problem


@dataclass
class Session:
    course: Course = field(default_factory=lambda: nearest(Path()))
    chapter: Chapter | None = None  # the one being worked on
    hints_shown: dict[str, int] = field(default_factory=dict)
    dealt: dict[str, Problem] = field(default_factory=dict)  # the latest new numbers, by name

    def begin(self, course: Course, which: str | int) -> None:
        """Every Run All starts here, so it shows the same hints as the one before."""
        self.course, self.chapter = course, course.chapter(which)
        self.hints_shown.clear()
        self.dealt.clear()

    def open(self, which: str | int | None) -> Chapter:
        """The chapter named, or else the one being worked on."""
        if which is not None:
            return self.course.chapter(which)
        if self.chapter is None:
            raise ValueError('Say which chapter you mean, by its number: for example "04".')
        return self.chapter


SESSION = Session()
