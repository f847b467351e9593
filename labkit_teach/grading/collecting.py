"""Who handed in which files. Archives are read in place and never unpacked."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from labkit_teach.grading.limits import MIB, Limits

MOST_ENTRIES = 100_000
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?:(?:LATE|late)_)?(?:anon_(?P<anonymous>[A-Za-z0-9]{5})|(?P<id>[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|text\.html|link\.html)"
)
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")


class Unreadable(ValueError):
    """The message is the cause, worded to follow a file's name."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None  # None for a folder

    @property
    def name(self) -> str:
        return printable("/".join(self.parts))

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.lower()

    def read(self, limits: Limits) -> bytes:
        assert self.open
        try:
            with self.open() as file:
                data = file.read(limits.max_file * MIB + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "damaged or encrypted"
            raise Unreadable(f"cannot be read ({cause})") from error
        if len(data) > limits.max_file * MIB:
            raise Unreadable(f"is too large (over --max-file, {limits.max_file} MiB)")
        return data


@dataclass
class Student:
    name: str
    canvas_id: str = ""
    files: list[Entry] = field(default_factory=list)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def collect(
    source: Path, limits: Limits, stack: ExitStack, ignored: Sequence[Path] = ()
) -> list[Student]:
    """The students in a file, folder or zip. Their files can be read until `stack` closes."""
    if source.is_dir():
        entries = list(walk(source.resolve(), ignored=[path.resolve() for path in ignored]))
    elif not source.is_file():
        raise ValueError(f"There is no file or folder called {source}.")
    elif source.suffix.lower() == ".zip":
        try:
            entries = _unwrapped(unzip(stack.enter_context(source.open("rb")), limits))
        except Unreadable as error:
            raise ValueError(f"{source} {error}.") from error
    else:
        entries = [Entry((source.name,), partial(_open, source))]
    if students := _group(entries):
        return students
    raise ValueError(f"{source} holds no submissions.")


def _group(entries: Sequence[Entry]) -> list[Student]:
    # Canvas numbers each upload, which tells its names from the likes of hw_1_2026_ann.ipynb.
    found = [CANVAS.fullmatch(entry.parts[-1]) for entry in entries if entry.open]
    uploads = [(match["id"], match["upload"]) for match in found if match and match["upload"]]
    from_canvas = len(set(uploads)) == len(uploads)
    students: dict[str, Student] = {}
    for entry in sorted(entries, key=lambda entry: entry.parts):
        name, canvas_id, parts = _owner(entry, from_canvas)
        student = students.setdefault(name, Student(printable(name), canvas_id))
        if entry.open:
            student.files.append(replace(entry, parts=parts))
    return sorted(students.values(), key=lambda student: student.name.casefold())


def _owner(entry: Entry, from_canvas: bool) -> tuple[str, str, tuple[str, ...]]:
    """The student's name, their Canvas ID, and the path as they named it."""
    first, *rest = entry.parts
    if moodle := MOODLE.fullmatch(first):
        return f"{moodle['name']} ({moodle['id']})", "", (*rest,) or (moodle["file"] or first,)
    if rest or not entry.open:
        return first, "", tuple(rest)
    if from_canvas and (canvas := CANVAS.fullmatch(first)):
        if canvas["anonymous"]:
            return f"anonymous ({canvas['anonymous']})", "", (canvas["file"] or first,)
        if canvas["name"] is not None:
            return f"{canvas['name']} ({canvas['id']})", canvas["id"], (canvas["file"] or first,)
    return re.sub(r"(?i)(\.(ipynb|py))?\.\w+$", "", first), "", entry.parts


def walk(
    folder: Path, parts: tuple[str, ...] = (), ignored: Sequence[Path] = ()
) -> Iterator[Entry]:
    for path in folder.iterdir():
        here = (*parts, path.name)
        if _is_clutter(path.name) or path in ignored:
            continue
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            # A link could lead to another student's work.
            yield Entry(here, partial(_refuse, "is a link or a device, which is not followed"))
        elif path.is_file():
            yield Entry(here, partial(_open, path))
        elif not os.access(path, os.R_OK | os.X_OK):
            yield Entry(here, partial(_refuse, "is a folder that cannot be opened"))
        else:
            yield Entry(here, None)
            yield from walk(path, here, ignored)


def unzip(file: IO[bytes], limits: Limits) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("is a corrupt zip") from error
    members = archive.infolist()
    if len(members) > MOST_ENTRIES:
        raise Unreadable(f"is too large (over {MOST_ENTRIES:,} entries)")
    if sum(member.file_size for member in members) > limits.max_archive * MIB:
        raise Unreadable(f"is too large (unpacks to over --max-archive, {limits.max_archive} MiB)")
    entries = []
    for member in members:
        steps = re.split(r"[/\\]", member.filename)
        parts = tuple(step for step in steps if step not in ("", ".", ".."))
        if not parts or any(map(_is_clutter, parts)):
            continue
        if not steps[-1]:
            entries.append(Entry(parts, None))
        elif member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            entries.append(Entry(parts, partial(archive.open, member)))
        else:  # zipfile cannot bound what the other methods unpack to
            entries.append(Entry(parts, partial(_refuse, "is zipped by an unsupported method")))
    return entries


def opened(files: Iterable[Entry], limits: Limits, causes: list[str]) -> Iterator[Entry]:
    """A student's files, with each zip among them replaced by its contents."""
    for entry in files:
        if entry.suffix != ".zip":
            yield entry
            continue
        try:
            inside = unzip(io.BytesIO(entry.read(limits)), limits)
        except Unreadable as error:
            causes.append(f"file {entry.name} {error}")
        else:
            yield from (replace(e, parts=(*entry.parts, *e.parts)) for e in inside if e.open)


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts everything inside it. That folder is the class, not a student."""
    tops = {entry.parts[0] for entry in entries}
    work = [entry for entry in entries if entry.suffix in (".ipynb", ".py", ".zip")]
    if len(tops) != 1 or len(work) < 2 or MOODLE.fullmatch(min(tops)):
        return entries
    if any(entry.open and len(entry.parts) == 1 for entry in entries):
        return entries
    return [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _refuse(cause: str) -> IO[bytes]:
    raise Unreadable(cause)
