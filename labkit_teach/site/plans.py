"""Share a site's chapters among the weeks of a term."""

from dataclasses import dataclass
from functools import cache

from labkit.practice.course import bundled
from labkit_teach.site.lessons import Lesson

TERM_LENGTHS = (4, 8)  # weeks
MINUTES_IN_A_WEEK = 150  # a plan leaves out parts of the course until its average is within this
ASSUMED_MINUTES = 60  # for a chapter that does not give its time


@dataclass(frozen=True)
class TermPlan:
    weeks: list[list[Lesson]]
    left_out: list[Lesson]


def plans_for(parts: list[list[Lesson]]) -> list[TermPlan]:
    """A plan for each length of term. With few chapters, a plan has one week for each chapter."""
    lessons = [lesson for part in parts for lesson in part]
    plans = []
    for week_count in sorted({min(length, len(lessons)) for length in TERM_LENGTHS}):
        taught = _lessons_that_fit(parts, week_count)
        left_out = [lesson for lesson in lessons if lesson not in taught]
        plans.append(TermPlan(_even_weeks(taught, week_count), left_out))
    return plans


def minutes_of(lessons: list[Lesson]) -> int:
    return sum(lesson.minutes or ASSUMED_MINUTES for lesson in lessons)


def _lessons_that_fit(parts: list[list[Lesson]], week_count: int) -> list[Lesson]:
    """Leave out whole parts, from the last. An instructor's own chapters always stay."""
    taught = [lesson for part in parts for lesson in part]
    bundled_names = bundled().chapter_names()
    for part in reversed(parts[1:]):
        dropped = [lesson for lesson in part if lesson.chapter.name in bundled_names]
        fewer = [lesson for lesson in taught if lesson not in dropped]
        if minutes_of(taught) <= week_count * MINUTES_IN_A_WEEK or len(fewer) < week_count:
            break
        taught = fewer
    return taught


def _even_weeks(lessons: list[Lesson], week_count: int) -> list[list[Lesson]]:
    """Keep the chapters whole and in order, and make the weeks as equal in time as they can be."""

    def unevenness(weeks: list[list[Lesson]]) -> int:
        return sum(minutes_of(week) ** 2 for week in weeks)

    @cache
    def best_split(start: int, weeks_left: int) -> list[list[Lesson]]:
        if weeks_left == 1:
            return [lessons[start:]]
        last_end = len(lessons) - (weeks_left - 1)  # each later week needs a chapter
        # The longest first week is tried first, so a tie gives more time to the later chapters.
        splits = [
            [lessons[start:end], *best_split(end, weeks_left - 1)]
            for end in range(last_end, start, -1)
        ]
        return min(splits, key=unevenness)

    return best_split(0, week_count)
