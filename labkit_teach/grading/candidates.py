"""Decide which of a student's files are work to mark, and say what is wrong with the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.practice.course import Chapter, Course
from labkit_teach.grading.code_cells import SUFFIXES, CodeCell, Evidence, read_cells, recognise
from labkit_teach.grading.collecting import Entry, Student, Unreadable, opened
from labkit_teach.grading.limits import MIB, Limits

MOST_NAMED = 5  # files named in one status
MOST_COMPANIONS = 100


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    cells: list[CodeCell]
    evidence: Evidence


@dataclass(frozen=True)
class Sorted:
    chapters: dict[str, list[Candidate]]  # the likeliest first
    others: list[Entry]
    causes: list[str]

    def beside(self, work: Entry, limits: Limits) -> dict[str, bytes]:
        """The helper modules and data in the same folder, as far as they fit the file limit."""
        files: dict[str, bytes] = {}
        entries = [entry for entry in self.others if entry.parts[:-1] == work.parts[:-1]]
        for entry in sorted(entries, key=lambda entry: entry.suffix != ".py")[:MOST_COMPANIONS]:
            try:
                data = entry.read(limits)
            except Unreadable:
                continue
            if len(data) + sum(map(len, files.values())) <= limits.max_file * MIB:
                files[entry.parts[-1]] = data
        return files


def sort_files(
    student: Student, course: Course, assigned: Sequence[Chapter], limits: Limits
) -> Sorted:
    causes: list[str] = []
    found: dict[str, list[Candidate]] = defaultdict(list)
    others: list[Entry] = []
    foreign: list[str] = []
    for entry in opened(student.files, limits, causes):
        cause, chapters = "is foreign (not a chapter of this course)", {}
        try:
            if entry.suffix in SUFFIXES:
                cells = read_cells(entry, limits)
                chapters = recognise(cells, course, assigned)
            else:
                entry.read(limits)
        except Unreadable as error:
            cause = str(error)
        for name, evidence in chapters.items():
            found[name].append(Candidate(entry, cells, evidence))
        if not any(evidence.signs for evidence in chapters.values()) and entry.suffix != ".ipynb":
            others.append(entry)
        if not chapters:
            # A stray notebook is always worth a look; a stray PDF only if there is nothing else.
            (causes if entry.suffix == ".ipynb" else foreign).append(f"file {entry.name} {cause}")

    for name, candidates in found.items():
        candidates.sort(key=lambda candidate: candidate.evidence, reverse=True)
        if candidates[0].evidence.signs:
            found[name] = [c for c in candidates if c.evidence.signs or c.entry not in others]
    wanted = [chapter.name for chapter in assigned] or sorted(found)
    for name in sorted(found.keys() - set(wanted)):
        causes.append(f"wrong chapter: {found[name][0].entry.name} is chapter {name[:2]}")
    work = {name: found[name] for name in wanted if name in found}
    if not work:
        causes = [*causes, *foreign] or ["no files were handed in"]
    if len(causes) > MOST_NAMED:
        causes[MOST_NAMED:] = [f"and {len(causes) - MOST_NAMED} more files"]
    if work:
        causes += [f"chapter {name[:2]} is missing" for name in wanted if name not in work]
    return Sorted(work, others, causes)
