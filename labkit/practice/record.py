"""What the learner has done since this kernel or script started."""

from dataclasses import dataclass, field

from labkit.practice.checker.verdict import Verdict
from labkit.practice.course import Chapter, Course, bundled


@dataclass
class Record:
    course: Course = field(default_factory=bundled)
    chapter: Chapter | None = None  # the one being worked on
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # the latest, by exercise
    hints_seen: dict[str, int] = field(default_factory=dict)
    picks: dict[tuple[str, int], int] = field(default_factory=dict)  # by chapter and question

    def open(self, which: str | int | None) -> Chapter:
        """The chapter named, or else the one being worked on."""
        if which is not None:
            return self.course.chapter(which)
        if self.chapter is None:
            raise ValueError('Say which chapter you mean, by its number: for example "04".')
        return self.chapter

    def pick(self, chapter: Chapter, question: int, option: int) -> int:
        """Answer a question. The first answer stands, since it reveals all the explanations."""
        return self.picks.setdefault((chapter.name, question), option)

    def quiz_score(self, chapter: Chapter) -> tuple[int, int]:
        """How many questions were answered rightly, and how many at all."""
        marks = [
            question.options()[self.picks[chapter.name, index]] is question.right
            for index, question in enumerate(chapter.questions)
            if (chapter.name, index) in self.picks
        ]
        return sum(marks), len(marks)


RECORD = Record()
