"""Who handed in which files. Where that could be read in two ways, we ask."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from labkit.practice.course import Course
from labkit_teach.grading.collect import shipped
from labkit_teach.grading.collect.ambiguity import refuse_ambiguity
from labkit_teach.grading.collect.candidates import about_an_export, may_be_work
from labkit_teach.grading.collect.downloads import Owned, owners
from labkit_teach.grading.collect.entries import (
    Entry,
    Unreadable,
    file_entry,
    printable,
    unpack,
    walk,
)
from labkit_teach.grading.collect.file_names import owner_hint, stem
from labkit_teach.grading.limits import Limits

LAYOUTS = ("students", "batches")


@dataclass
class StudentFiles:
    name: str
    canvas_id: str = ""
    files: list[Entry] = field(default_factory=list)
    is_late: bool | None = None  # None if nothing says, as with a file that came by email
    upload: int = 0  # the highest of Canvas's numbers for these files


@dataclass
class Collected:
    students: list[StudentFiles]
    strays: list[str] = field(default_factory=list)  # files that are nobody's work


@dataclass(frozen=True)
class Collector:
    course: Course
    limits: Limits = Limits()
    layout: str | None = None
    student: str | None = None

    def collect(self, source: Path, stack: ExitStack, ignored: Sequence[Path] = ()) -> Collected:
        """The students in a file, folder or archive. Their files can be read until `stack` closes."""
        entries = self._entries(source, stack, ignored)
        if entries and (self.student or shipped.is_one_course(entries)):
            name = printable(self.student or stem(source.resolve().name))
            return Collected([StudentFiles(name, files=[entry for entry in entries if entry.open])])
        if self.layout == "batches":
            batches = list(self._batches(entries, stack))
        else:
            batches = [self._unwrapped(entries, zipped=source.is_file())]
        collected = self._group(batches)
        if not collected.students:
            raise ValueError(f"{source} holds no submissions.")
        [first, *others] = collected.students
        if not others and not self._hint(first.name):
            if source.is_file() and self._hint(source.name):  # ann.zip, holding homework.ipynb
                files = [entry for entry in entries if entry.open]
                return Collected([StudentFiles(printable(stem(source.name)), files=files)])
            advice = "so the next file of that name will replace it. Give --student NAME."
            print(
                f"The name {first.name} does not say whose work this is, {advice}", file=sys.stderr
            )
        return collected

    def _entries(self, source: Path, stack: ExitStack, ignored: Sequence[Path]) -> list[Entry]:
        if source.is_dir():
            return list(walk(source.resolve(), ignored=[path.resolve() for path in ignored]))
        if not source.is_file():
            raise ValueError(f"There is no file or folder called {source}.")
        if not file_entry(source).is_archive():
            return [file_entry(source)]
        try:
            return unpack(stack.enter_context(source.open("rb")), self.limits)
        except Unreadable as error:
            raise ValueError(f"{source} {error}.") from error

    def _batches(self, entries: Sequence[Entry], stack: ExitStack) -> Iterator[list[Entry]]:
        """The contents of each folder and archive at the top, and then the loose files."""
        folders, loose = defaultdict(list), []
        for entry in sorted(entries, key=lambda entry: entry.parts):
            if entry.parts[1:]:
                folders[entry.parts[0]].append(replace(entry, parts=entry.parts[1:]))
            elif entry.open and entry.is_archive():
                try:
                    inside = unpack(stack.enter_context(entry.open()), self.limits)
                except Unreadable as error:
                    raise ValueError(f"{entry.name} {error}.") from error
                yield self._unwrapped(inside, zipped=True)
            elif entry.open:
                loose.append(entry)
        yield from folders.values()
        yield loose

    def _unwrapped(self, entries: list[Entry], zipped: bool) -> list[Entry]:
        """A folder around everything is the class, not a student, if it holds several students."""
        if self.layout == "students" or len({entry.parts[0] for entry in entries}) != 1:
            return entries
        inside = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
        if any(owners(entries)) or shipped.is_one_course(inside):
            return entries
        work = [e for e in inside if e.suffix in (".ipynb", ".py") or e.is_archive()]
        names = {self._hint(entry.parts[0]) for entry in work} - {""}
        several = len(names) > 1 and sum(map(self._is_work, work)) > 1
        if any(owners(inside)) or (zipped and several):
            return inside
        return entries

    def _group(self, batches: Sequence[Sequence[Entry]]) -> Collected:
        students: dict[str, StudentFiles] = {}
        strays = []
        for batch in batches:
            entries = sorted(batch, key=lambda entry: entry.parts)
            named = owners(entries)
            by_hand = self._by_hand([e for e, own in zip(entries, named, strict=True) if not own])
            for entry, owner in zip(entries, named, strict=True):
                owner = owner or by_hand.get(entry.parts)
                if not owner:
                    if entry.open:
                        strays.append(about_an_export(entry) or entry.name)
                    continue
                name = printable(owner.student)
                student = students.setdefault(
                    owner.canvas_id or name, StudentFiles(name, owner.canvas_id)
                )
                student.upload = max(student.upload, owner.upload)
                if owner.is_late is not None:
                    student.is_late = bool(student.is_late) or owner.is_late
                if entry.open:
                    if owner.parts != entry.parts:  # a later attempt replaces a file of its name
                        student.files = [f for f in student.files if f.parts != owner.parts]
                    student.files.append(replace(entry, parts=owner.parts))
        return Collected(sorted(students.values(), key=lambda s: s.name.casefold()), strays)

    def _by_hand(self, entries: Sequence[Entry]) -> dict[tuple[str, ...], Owned]:
        """The owner of each file that people named: its folder's name, or else its own."""
        tops = {entry.parts: _top_name(entry) for entry in entries}
        groups, known = defaultdict(list), set(tops.values())
        for entry in entries:
            name = tops[entry.parts]
            original = re.sub(r" ?\(\d+\)$", "", name)  # a second download is "Hana (1)"
            is_copy = original in known and self._hint(original) and self.layout != "students"
            groups[original if is_copy else name].append(entry)
        # Where the work lies loose, a folder with no work in it is not a student's.
        flat = any(self._is_work(entry) for entry in entries if not entry.parts[1:])
        groups_of_students = {
            name: files
            for name, files in groups.items()
            if any(map(self._is_work, files)) or not (flat or files[0].is_loose)
        }
        if self.layout is None:
            refuse_ambiguity(groups_of_students, self.course, self.limits)
        return {
            entry.parts: Owned(name, entry.parts[1:] or entry.parts)
            for name, files in groups_of_students.items()
            for entry in files
        }

    def _is_work(self, entry: Entry) -> bool:
        return may_be_work(entry, self.course, self.limits)

    def _hint(self, path: str) -> str:
        return owner_hint(path, self.course)


def _top_name(entry: Entry) -> str:
    return printable(stem(entry.parts[0]) if entry.is_loose else entry.parts[0])
