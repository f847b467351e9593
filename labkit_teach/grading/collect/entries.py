"""Files in folders and archives, as one flat list. An archive is read in place, never unpacked."""

import io
import os
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from labkit_teach.grading.limits import MIB, Limits

MOST_ENTRIES = 100_000
DEEPEST_FOLDER = 100
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")
DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, tarfile.TarError, zlib.error)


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

    @property
    def is_loose(self) -> bool:
        """Is it a file that lies in no folder?"""
        return bool(self.open) and len(self.parts) == 1

    def read(self, limits: Limits) -> bytes:
        data = self.start(limits.max_file * MIB + 1)
        if len(data) > limits.max_file * MIB:
            raise Unreadable(f"is too large (over --max-file, {limits.max_file} MiB)")
        return data

    def start(self, size: int) -> bytes:
        assert self.open
        try:
            with self.open() as file:
                return file.read(size)
        except DAMAGE as error:
            cause = getattr(error, "strerror", None) or "damaged or encrypted"
            raise Unreadable(f"cannot be read ({cause})") from error

    def is_archive(self) -> bool:
        """By its name or, where a download has lost that, by its first bytes."""
        if not self.open:
            return False
        if self.suffix:
            return self.parts[-1].lower().endswith(ARCHIVES)
        try:
            return self.start(4) == b"PK\3\4"
        except Unreadable:
            return False


def printable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)  # macOS writes an accent as a letter of its own
    return "".join(letter if letter.isprintable() else " " for letter in composed)


def file_entry(path: Path) -> Entry:
    return Entry((path.name,), partial(_open, path))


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
        elif len(here) > DEEPEST_FOLDER:
            yield Entry(here, partial(_refuse, "is a folder that is nested too deep"))
        else:
            yield Entry(here, None)
            yield from walk(path, here, ignored)


def unpack(file: IO[bytes], limits: Limits) -> list[Entry]:
    """The contents of a zip or a tar archive, whichever it is."""
    is_zip = zipfile.is_zipfile(file)
    file.seek(0)
    entries, size = list[Entry](), 0
    try:
        for path, length, opener in _zipped(file) if is_zip else _tarred(file):
            size += length
            if len(entries) >= MOST_ENTRIES:
                raise Unreadable(f"is too large (over {MOST_ENTRIES:,} entries)")
            if size > limits.max_archive * MIB:
                limit = f"--max-archive, {limits.max_archive} MiB"
                raise Unreadable(f"is too large (unpacks to over {limit})")
            steps = re.split(r"[/\\]", path)
            entries.append(Entry(tuple(s for s in steps if s not in ("", ".", "..")), opener))
    except Unreadable:
        raise
    except (*DAMAGE, ValueError) as error:
        raise Unreadable("is a corrupt zip") from error
    return [entry for entry in entries if entry.parts and not any(map(_is_clutter, entry.parts))]


Member = tuple[str, int, Callable[[], IO[bytes]] | None]  # its path and size, and how to open it


def _zipped(file: IO[bytes]) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(file, metadata_encoding="utf-8")  # macOS does not say that it is
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        if member.filename.endswith(("/", "\\")):
            yield member.filename, 0, None
        elif member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield member.filename, member.file_size, partial(archive.open, member)
        else:  # zipfile cannot bound what the other methods unpack to
            yield member.filename, 0, partial(_refuse, "is zipped by an unsupported method")


def _tarred(file: IO[bytes]) -> Iterator[Member]:
    archive = tarfile.open(fileobj=file)  # noqa: SIM115 - it is read later, and owns no file

    def opener(member: tarfile.TarInfo) -> IO[bytes]:
        return archive.extractfile(member) or io.BytesIO()

    for member in archive:
        if member.isfile() or member.isdir():
            yield member.name, member.size, partial(opener, member) if member.isfile() else None


def unreadable(parts: tuple[str, ...], cause: str) -> Entry:
    """A file that raises Unreadable when it is read."""
    return Entry(parts, partial(_refuse, cause))


def opened(files: Iterable[Entry], limits: Limits) -> Iterator[Entry]:
    """A student's files, with each archive among them replaced by its contents."""
    for entry in files:
        if not entry.is_archive():
            yield entry
            continue
        try:
            inside = unpack(io.BytesIO(entry.read(limits)), limits)
        except Unreadable as error:
            yield unreadable(entry.parts, str(error))
        else:
            yield from (replace(e, parts=(*entry.parts, *e.parts)) for e in inside if e.open)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _refuse(cause: str) -> IO[bytes]:
    raise Unreadable(cause)
