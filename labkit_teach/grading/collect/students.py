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
from labkit_teach.grading.collect.candidates import chapters_in, read_candidates, unpacked
from labkit_teach.grading.collect.downloads import Owned, owners
from labkit_teach.grading.collect.entries import (
    Entry,
    Unreadable,
    file_entry,
    opened,
    printable,
    unpack,
    walk,
)
from labkit_teach.grading.limits import Limits

LAYOUTS = ("students", "batches")
TASK = r"(?:w|wk|week|hw|homework|lab|assignment|ch|chapter|ex|exercises?)"
# Words in a file's name that say what it is, and not whose.
NOT_A_NAME = re.compile(
    rf"(?<![^\W_])(?:(?:{TASK}|v|version|untitled|draft|try|attempt)[ _-]?\d*|final|copy|of|old|new"
    r"|backup|my|work|answers?|solutions?|submission|notebooks?|src|main|labkit-course)"
    r"(?![^\W_])|\(\d+\)"
)
ASK = (
    "Say which with --layout batches (each folder or zip here holds several students), --layout "
    "students (each name here is one student) or --student NAME (all of it is one student's)."
)


@dataclass
class StudentFiles:
    name: str
    canvas_id: str = ""
    files: list[Entry] = field(default_factory=list)
    is_late: bool | None = None  # None if nothing says, as with a file that came by email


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
        is_a_course = bool(shipped.roots(entries) & {"", "notebooks/"})
        if entries and (self.student or is_a_course):
            name = printable(self.student or _stem(source.resolve().name))
            return Collected([StudentFiles(name, files=[entry for entry in entries if entry.open])])
        if self.layout == "batches":
            batches = list(self._batches(entries, stack))
        else:
            batches = [self._unwrapped(entries, zipped=source.is_file())]
        collected = self._group(batches)
        if not collected.students:
            raise ValueError(f"{source} holds no submissions.")
        [first, *others] = collected.students
        if (
            not others
            and source.is_file()
            and self._hint(source.name)
            and not self._hint(first.name)
        ):
            files = [entry for entry in entries if entry.open]  # ann.zip, holding homework.ipynb
            return Collected([StudentFiles(printable(_stem(source.name)), files=files)])
        if not others and not self._hint(first.name):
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
        if any(owners(entries)) or shipped.roots(inside) & {"", "notebooks/"}:
            return entries
        work = [e for e in inside if e.suffix in (".ipynb", ".py") or e.is_archive()]
        names = {self._hint(entry.parts[0]) for entry in work} - {""}
        several = len(names) > 1 and sum(map(self._is_work, work)) > 1
        return inside if any(owners(inside)) or (zipped and several) else entries

    def _group(self, batches: Sequence[Sequence[Entry]]) -> Collected:
        students: dict[str, StudentFiles] = {}
        strays = []
        for batch in batches:
            entries = sorted(batch, key=lambda entry: entry.parts)
            named = owners(entries)
            by_hand = self._by_hand([e for e, own in zip(entries, named, strict=True) if not own])
            for entry, owner in zip(entries, named, strict=True):
                if not (owner := owner or by_hand.get(entry.parts)):
                    strays += [entry.name] if entry.open else []
                    continue
                name = printable(owner.student)
                student = students.setdefault(
                    owner.canvas_id or name, StudentFiles(name, owner.canvas_id)
                )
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
        flat = any(self._is_work(entry) for entry in entries if not entry.parts[1:])
        groups_of_students = {
            name: files
            for name, files in groups.items()
            if any(map(self._is_work, files)) or not (flat or _is_loose(files[0]))
        }
        if self.layout is None:
            self._refuse_ambiguity(groups_of_students)
        return {
            entry.parts: Owned(name, entry.parts[1:] or entry.parts)
            for name, files in groups_of_students.items()
            for entry in files
        }

    def _refuse_ambiguity(self, groups: dict[str, list[Entry]]) -> None:
        holders = [
            n for n, files in groups.items() if not _is_loose(files[0]) or files[0].is_archive()
        ]
        if len(holders) > 1 and all(re.fullmatch(rf"{TASK}[ _-]?\d+", n.lower()) for n in holders):
            raise ValueError(f"{holders[0]} and {holders[1]} may be weeks, not students. {ASK}")
        inside = {name: self._people_in(groups[name]) for name in holders}
        crowded = {name: people for name, people in inside.items() if len(people) > 1}
        for name, people in crowded.items():
            # In a class of folders, one that holds two or three files is just untidy.
            if len(people) > 3 or 2 * len(crowded) >= len(holders):
                found = " and ".join(people[:2])
                raise ValueError(f"{name} may be one student or several: it holds {found}. {ASK}")
        alike = defaultdict(list)
        for name in groups:
            alike[self._hint(name)].append(name)
        for names in (names for names in alike.values() if len(names) > 1):
            first_with: dict[str, str] = {}
            for name in names:
                files = list(unpacked(groups[name], self.limits))
                for chapter in read_candidates(files, self.course, (), self.limits).chapters:
                    if (other := first_with.setdefault(chapter, name)) != name:
                        raise ValueError(
                            f"{other} and {name} may be one student or two. If one, put their "
                            "files in one folder. If two, give --layout students."
                        )

    def _people_in(self, files: Sequence[Entry]) -> list[str]:
        """One file for each person whom the names in a folder or archive suggest."""
        inside = [replace(e, parts=e.parts[1:]) for e in opened(files, self.limits) if e.parts[1:]]
        if shipped.roots(inside) & {"", "notebooks/"} or sum(map(self._is_work, inside)) < 2:
            return []
        if people := {
            own.student: e.name for own, e in zip(owners(inside), inside, strict=True) if own
        }:
            return list(people.values())
        roots, most = shipped.roots(inside), dict[str, str]()
        own_files = list(unpacked(inside, self.limits))
        for found in read_candidates(own_files, self.course, (), self.limits).chapters.values():
            paths = [c.entry.name for c in found if c.evidence.signs or c.entry.suffix == ".ipynb"]
            # All of one checkout is one person's, whatever its folders are called.
            wholes = [min((r for r in roots if path.startswith(r)), default=path) for path in paths]
            most = max(most, {hint: w for w in wholes if (hint := self._hint(w))}, key=len)
        return list(most.values())

    def _is_work(self, entry: Entry) -> bool:
        if not entry.open or entry.suffix == ".ipynb" or entry.is_archive():
            return bool(entry.open)
        return bool(chapters_in(entry, self.course, self.course.chapters(), self.limits))

    def _hint(self, path: str) -> str:
        """What is left of a name, to say whose it is."""
        text = _stem(path).casefold()
        for chapter in self.course.chapter_names():
            text = text.replace(chapter.casefold(), " ")
        return " ".join(re.split(r"[\s_/().-]+", NOT_A_NAME.sub(" ", text))).strip()


def _is_loose(entry: Entry) -> bool:
    return bool(entry.open) and len(entry.parts) == 1


def _top_name(entry: Entry) -> str:
    return printable(_stem(entry.parts[0]) if _is_loose(entry) else entry.parts[0])


def _stem(name: str) -> str:
    return re.sub(r"(?i)(\.(ipynb|py|tar))?\.\w+$", "", name)
