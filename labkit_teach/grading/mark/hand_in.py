"""Mark one hand-in: the files that one student sent at one time."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.practice.points import total_points
from labkit_teach.grading.assigned import AssignedHomework
from labkit_teach.grading.collect.candidates import Candidate, Found, choose_work
from labkit_teach.grading.collect.entries import Entry
from labkit_teach.grading.mark.cache import Cache
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Marksheet, Remark
from labkit_teach.grading.mark.typed_id import doubts_about, typed_id
from labkit_teach.grading.mark.written import add_written_answers
from labkit_teach.grading.run.work import Work

MOST_FILES_RUN = 5  # for one hand-in and one chapter


@dataclass(frozen=True)
class ToMark:
    files: Sequence[Entry]
    supplied_id: str = ""  # from the instructor, in place of the ID that the student typed


async def mark_hand_in(hand_in: ToMark, cache: Cache, sheet: Marksheet) -> None:
    """The findings go into `sheet`, so that they are not lost if a later chapter fails."""
    rules = cache.rules
    # In a thread, so that a file that is slow to read does not hold up other students' kernels.
    found = await asyncio.to_thread(
        choose_work, hand_in.files, rules.course, rules.assigned.chapters, rules.limits
    )
    sheet.remarks += [Remark(cause) for cause in found.causes]
    sheet.other_chapters, sheet.has_foreign_files = found.other_chapters, bool(found.foreign)
    for candidates in found.chapters.values():
        sheet.add(await _best_file(candidates, found, hand_in.supplied_id, cache))
    if found.chapters and isinstance(rules.assigned, AssignedHomework) and rules.assigned.written:
        await asyncio.to_thread(
            add_written_answers, sheet, hand_in.files, rules.assigned, rules.limits
        )


async def _best_file(
    candidates: Sequence[Candidate], found: Found, supplied_id: str, cache: Cache
) -> Marksheet:
    """Of several files for one chapter, the one with the highest total counts."""
    chapter = candidates[0].chapter
    tried = candidates[:MOST_FILES_RUN]
    sheets = [await _mark_file(file, found, supplied_id, cache) for file in tried]
    # Between equal totals, a file with no doubts wins.
    best = max(
        sheets, key=lambda sheet: (sheet.total, not sheet.doubts, _right_without_points(sheet))
    )
    if len(candidates) == 1:
        return best

    count = "two" if len(candidates) == 2 else len(candidates)
    totals = ", ".join(
        f"{file.entry.name} earns {sheet.total:g}"
        for file, sheet in zip(tried, sheets, strict=True)
    )
    words = f"{count} files for {chapter.title}, the best counts ({totals})"
    best.remarks.insert(0, Remark(words, gives_totals=True))
    if best.total < total_points(exercise.points for exercise in chapter.exercises):
        # Once its doubts are settled, another file might turn out to be the best.
        for sheet in sheets:
            best.doubts += [doubt for doubt in sheet.doubts if doubt not in best.doubts]
            best.worth_retrying |= sheet.worth_retrying
        if len(candidates) > MOST_FILES_RUN:
            best.doubts.append(Doubt("files not run", facts={"count": str(MOST_FILES_RUN)}))
    return best


def _right_without_points(sheet: Marksheet) -> int:
    """How many right answers are worth 0 points, and so do not show in the total."""
    return sum(mark.status == "correct" and not mark.points for mark in sheet.marks.values())


async def _mark_file(file: Candidate, found: Found, supplied_id: str, cache: Cache) -> Marksheet:
    assigned = cache.rules.assigned
    student_id = None
    if assigned.asks_for_id:
        student_id = supplied_id or typed_id(file.cells)
    folder = "/".join(file.entry.parts[:-1])
    work = Work(
        assigned.dealt_to(student_id or "", file.chapter.name),
        file.cells,
        found.tree(file.entry, cache.rules.limits),
        folder,
        student_id,
    )
    sheet = await cache.mark(work)
    if student_id is not None:
        sheet.student_id = student_id
        sheet.doubts = [*doubts_about(file.cells, assigned.name, student_id), *sheet.doubts]
    return sheet
