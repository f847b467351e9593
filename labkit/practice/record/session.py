"""What the learner is working on in this kernel or script. None of this is saved."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.practice.course import Chapter, Course, nearest
from labkit.practice.definitions import Problem


@dataclass
class Session:
    course: Course = field(default_factory=lambda: nearest(Path()))
    chapter: Chapter | None = None  # the open one, which only `start` changes
    last_asked_about: Chapter | None = None  # that of the latest `check`, `hint` or `solution`
    hints_shown: dict[str, int] = field(default_factory=dict)
    dealt: dict[str, Problem] = field(default_factory=dict)  # the latest new numbers, by name

    def begin(self, course: Course, which: str | int) -> None:
        """Forget the hints and the new numbers, so that every Run All shows the same output."""
        self.course, self.chapter = course, course.chapter(which)
        self.hints_shown.clear()
        self.dealt.clear()

    @property
    def current(self) -> Chapter | None:
        """The open chapter. In a notebook that has not opened one, that of the latest exercise."""
        return self.chapter or self.last_asked_about

    def chapter_or_current(self, which: str | int | None) -> Chapter:
        """The chapter named, or else the current one."""
        if which is not None:
            return self.course.chapter(which)
        if self.current is None:
            raise ValueError('Say which chapter you mean, by its number: for example "04".')
        return self.current


SESSION = Session()
