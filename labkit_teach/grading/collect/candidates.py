"""Decide which of a student's files are work to mark, and say what is wrong with the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from labkit.practice.course import Chapter, Course
from labkit_teach.grading.collect import shipped, statements
from labkit_teach.grading.collect.code_cells import CodeCell
from labkit_teach.grading.collect.entries import Entry, Unreadable, opened, unreadable
from labkit_teach.grading.collect.reading import read_cells
from labkit_teach.grading.collect.recognising import Evidence, recognise
from labkit_teach.grading.limits import MIB, Limits

MOST_NAMED = 5  # files named in one status
MOST_COMPANIONS = 1_000
UNTOUCHED = "no exercise was attempted"
EXPORTS = {".html": "an HTML file", ".htm": "an HTML file", ".pdf": "a PDF file"}
RENAMED = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")  # by Canvas or a browser, the second time


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    chapter: Chapter
    cells: list[CodeCell]
    evidence: Evidence

    @property
    def may_be_a_helper(self) -> bool:
        """Is it a script that defines answers, but never calls `start` or `check`?"""
        return not self.evidence.signs and self.entry.suffix != ".ipynb"

    @cached_property
    def is_untouched(self) -> bool:
        return statements.only_stubs(self.cells, self.chapter)


@dataclass
class Found:
    chapters: dict[str, list[Candidate]]  # the likeliest first
    files: list[Entry]
    causes: list[str]
    foreign: list[str]  # worth a mention only if there is no work
    other_chapters: list[str] = field(default_factory=list)  # handed in where ours was expected
    exports: list[str] = field(default_factory=list)  # also mentioned only if there is no work

    def tree(self, work: Entry, limits: Limits) -> dict[str, bytes]:
        """The other files by their paths, as far as they fit: code first, and the nearest first."""

        def remoteness(entry: Entry) -> tuple[bool, int]:
            folders = zip(entry.parts[:-1], work.parts[:-1], strict=False)
            shared_folders = sum(its == works for its, works in folders)
            return entry.suffix != ".py", len(entry.parts) - 2 * shared_folders

        tree: dict[str, bytes] = {}
        room = limits.max_file * MIB
        for entry in sorted(self.files, key=remoteness)[:MOST_COMPANIONS]:
            if entry is work:
                continue
            try:
                data = entry.read(limits)
            except Unreadable:
                continue
            if len(data) <= room:
                tree["/".join(entry.parts)] = data
                room -= len(data)
        # helper-2.py also answers to helper.py. The highest number is the latest upload.
        for path in sorted(tree, key=lambda path: (len(path), path), reverse=True):
            tree.setdefault(RENAMED.sub("", path), tree[path])
        return tree


def about_an_export(entry: Entry) -> str:
    """What to say of a file that may be a printed notebook. It is "" for any other file."""
    if entry.suffix not in EXPORTS:
        return ""
    return f"{entry.name} is {EXPORTS[entry.suffix]}, and only the notebook's .ipynb can be marked"


def may_be_work(entry: Entry, course: Course, limits: Limits) -> bool:
    """Any notebook or archive may be, and so may another file that reads as a chapter."""
    if not entry.open:
        return False
    if entry.suffix == ".ipynb" or entry.is_archive():
        return True
    try:
        return bool(recognise(read_cells(entry, limits), course, course.chapters()))
    except Unreadable:
        return False


def unpacked(files: Sequence[Entry], limits: Limits) -> Iterator[Entry]:
    """A student's files with their archives opened. Of our own files, only the names are left."""
    for entry in files:
        if not entry.open:
            continue
        inside = [entry] if shipped.is_shipped(entry, ()) else opened([entry], limits)
        for each in inside:
            is_ours = shipped.is_shipped(each, ())
            yield unreadable(each.parts, "is part of the course") if is_ours else each


def read_candidates(
    files: Sequence[Entry], course: Course, assigned: Sequence[Chapter], limits: Limits
) -> Found:
    """For each chapter, the files that may be the student's work on it. See `unpacked` first."""
    found = Found(defaultdict(list), list(files), [], [])
    roots = shipped.roots(files)
    for entry in found.files:
        if shipped.is_shipped(entry, roots):
            continue
        try:
            cells = read_cells(entry, limits)
        except Unreadable as error:  # a broken notebook may be the very one that was meant
            if entry.suffix == ".ipynb" or entry.is_archive():
                found.causes.append(f"file {entry.name} {error}")
            else:
                found.foreign.append(f"file {entry.name} {error}")
            continue
        chapters = recognise(cells, course, assigned)
        for name, evidence in chapters.items():
            found.chapters[name].append(Candidate(entry, course.chapter(name), cells, evidence))
        if not chapters and entry.suffix in EXPORTS:
            found.exports.append(f"file {about_an_export(entry)}")
        elif not chapters:
            found.foreign.append(f"file {entry.name} is foreign (not the work that was assigned)")
    return found


def _rivals(candidates: list[Candidate]) -> list[Candidate]:
    """Without helper modules, copies, or untouched files where another has been worked on."""
    if len(candidates) == 1:
        return candidates
    candidates.sort(key=lambda candidate: candidate.evidence, reverse=True)
    if candidates[0].evidence.signs:
        candidates = [c for c in candidates if not c.may_be_a_helper]
    first_with_code: dict[tuple[str, ...], Candidate] = {}
    for candidate in candidates:
        first_with_code.setdefault(tuple(cell.source for cell in candidate.cells), candidate)
    distinct = list(first_with_code.values())
    if worked_on := [candidate for candidate in distinct if not candidate.is_untouched]:
        return worked_on
    return [max(distinct, key=lambda candidate: len(statements.split(candidate.cells)))]


def choose_work(
    files: Sequence[Entry], course: Course, assigned: Sequence[Chapter], limits: Limits
) -> Found:
    """Only the chapters to mark, and what a person should know about the rest."""
    found = read_candidates(files, course, assigned, limits)
    everything = {name: _rivals(candidates) for name, candidates in found.chapters.items()}
    causes = found.causes

    def worked_on(names: Iterable[str]) -> list[str]:
        return [name for name in sorted(names) if not everything[name][0].is_untouched]

    # A whole course folder holds every chapter, most of them untouched or from other weeks.
    meant = worked_on(everything) if len(everything) > 1 else list(everything)
    wanted = [chapter.name for chapter in assigned] or meant
    found.chapters = {name: everything[name] for name in wanted if name in everything}
    if len(worked_on(found.chapters)) < len(wanted):
        found.other_chapters = [name for name in meant if name not in wanted]
    for name in found.other_chapters:
        causes.append(f"wrong chapter: {everything[name][0].entry.name} is chapter {name[:2]}")
    if not found.chapters and not causes:
        if everything:
            causes.append(UNTOUCHED)
        else:
            causes += [*found.exports, *found.foreign] or ["no files were handed in"]
    if len(causes) > MOST_NAMED:
        causes[MOST_NAMED:] = [f"and {len(causes) - MOST_NAMED} more files"]
    if found.chapters:
        causes += [f"{course.chapter(n).title} is missing" for n in wanted if n not in everything]
    return found
