"""Mark a class, several students at a time. Each one gets a row, whatever happens."""

import asyncio
import signal
from collections.abc import Sequence
from typing import Never

from tqdm import tqdm

from labkit.practice.course import Chapter
from labkit_teach.grading.cache import Cache
from labkit_teach.grading.candidates import sort_files
from labkit_teach.grading.collecting import Student
from labkit_teach.grading.marking import Work
from labkit_teach.grading.results import Results, Row

MOST_RIVALS = 5  # files run for one student and chapter
ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def grade(
    students: Sequence[Student], assigned: Sequence[Chapter], cache: Cache, jobs: int
) -> Results:
    rows = [Row(student.name, student.canvas_id) for student in students]
    waiting = zip(students, rows, strict=True)

    async def worker(progress: "tqdm[Never]") -> None:
        for student, row in waiting:
            try:
                await _fill(row, student, assigned, cache)
            except OSError:  # this machine's fault, so no student should bear it
                raise
            except Exception as error:
                row.causes.append(f"the grader failed on this work ({type(error).__name__})")
            progress.update()

    async def everybody() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        for ending in ENDINGS:
            under_nohup = ending == signal.SIGHUP and signal.getsignal(ending) == signal.SIG_IGN
            if not under_nohup:
                loop.add_signal_handler(ending, task.cancel)
        with tqdm(total=len(rows), unit="student", desc="Grading") as progress:
            await asyncio.gather(*(worker(progress) for _ in range(min(jobs, len(rows)))))

    try:
        asyncio.run(everybody())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    return Results.of(rows, assigned, cache.rules.course)


async def _fill(row: Row, student: Student, assigned: Sequence[Chapter], cache: Cache) -> None:
    course, limits = cache.rules.course, cache.rules.limits
    # In a thread, so that an awkward file does not use up other students' time.
    files = await asyncio.to_thread(sort_files, student, course, assigned, limits)
    row.causes += files.causes
    for name, candidates in files.chapters.items():
        chapter, tried = course.chapter(name), candidates[:MOST_RIVALS]
        sheets = [
            await cache.mark(Work(chapter, file.cells, files.beside(file.entry, limits)))
            for file in tried
        ]
        best = max(range(len(sheets)), key=lambda index: sheets[index].total)
        row.sheets[name] = sheets[best]
        if len(candidates) > 1:
            count = "two" if len(candidates) == 2 else len(candidates)
            totals = [
                f"{f.entry.name} earns {s.total:g}" for f, s in zip(tried, sheets, strict=True)
            ]
            row.causes.append(
                f"{count} files for chapter {chapter.number}, the best counts ({', '.join(totals)})"
            )
        row.causes += sheets[best].incidents
