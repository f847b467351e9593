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
RENAMED = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")  # by Canvas or a browser, the second time


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    chapter: Chapter
    cells: list[CodeCell]
    evidence: Evidence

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

    def tree(self, work: Entry, limits: Limits) -> dict[str, bytes]:
        """The other files by their paths, as far as they fit: code first, and the nearest first."""

        def remoteness(entry: Entry) -> tuple[bool, int]:
            shared = zip(entry.parts[:-1], work.parts[:-1], strict=False)
            return entry.suffix != ".py", len(entry.parts) - 2 * sum(a == b for a, b in shared)

        tree: dict[str, bytes] = {}
        room = limits.max_file * MIB
        for entry in sorted(self.files, key=remoteness)[:MOST_COMPANIONS]:
            try:
                data = entry.read(limits) if entry is not work else None
            except Unreadable:
                continue
            if data is not None and len(data) <= room:
                tree["/".join(entry.parts)], room = data, room - len(data)
        for path in sorted(tree, key=lambda path: (len(path), path), reverse=True):  # latest first
            tree.setdefault(RENAMED.sub("", path), tree[path])
        return tree


def chapters_in(
    entry: Entry, course: Course, assigned: Sequence[Chapter], limits: Limits
) -> dict[str, Evidence]:
    try:
        return recognise(read_cells(entry, limits), course, assigned)
    except Unreadable:
        return {}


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
            may_be_the_work = entry.suffix == ".ipynb" or entry.is_archive()
            said = found.causes if may_be_the_work else found.foreign
            said.append(f"file {entry.name} {error}")
            continue
        chapters = recognise(cells, course, assigned)
        for name, evidence in chapters.items():
            found.chapters[name].append(Candidate(entry, course.chapter(name), cells, evidence))
        if not chapters:
            found.foreign.append(f"file {entry.name} is foreign (not the work that was assigned)")
    return found


def _rivals(candidates: list[Candidate]) -> list[Candidate]:
    """Without helper modules, copies, or untouched files where another has been worked on."""
    if len(candidates) == 1:
        return candidates
    candidates.sort(key=lambda candidate: candidate.evidence, reverse=True)
    if candidates[0].evidence.signs:
        candidates = [c for c in candidates if c.evidence.signs or c.entry.suffix == ".ipynb"]
    by_code = {tuple(cell.source for cell in c.cells): c for c in reversed(candidates)}
    distinct = [c for c in candidates if any(c is kept for kept in by_code.values())]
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
    several = len(everything) > 1
    wanted = [c.name for c in assigned] or (worked_on(everything) if several else list(everything))
    found.chapters = {name: everything[name] for name in wanted if name in everything}
    if (others := everything.keys() - set(wanted)) and len(worked_on(found.chapters)) < len(wanted):
        for name in worked_on(others) if several else others:
            found.other_chapters.append(name)
            causes.append(f"wrong chapter: {everything[name][0].entry.name} is chapter {name[:2]}")
    if not found.chapters and not causes:
        causes += [UNTOUCHED] if everything else found.foreign or ["no files were handed in"]
    if len(causes) > MOST_NAMED:
        causes[MOST_NAMED:] = [f"and {len(causes) - MOST_NAMED} more files"]
    if found.chapters:
        causes += [f"{course.chapter(n).title} is missing" for n in wanted if n not in everything]
    return found
