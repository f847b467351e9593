"""Carry the learner's record elsewhere: export, merge and reset."""

import re
from codecs import BOM_UTF8
from datetime import UTC, datetime
from pathlib import Path

from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import show
from labkit.practice.record import log
from labkit.practice.record.log import RECORD, lines_in
from labkit.reading import CannotRead, read_whole
from labkit.writing import write_whole

LARGEST_FILE = 20_000_000  # bytes: a hundred times the size of a record of the whole course
BACKUP_NAME = "before-reset-%Y-%m-%d-%H%M%S-%f.jsonl"  # with the time of the reset, in UTC
RECORD_LINE = re.compile(r'\{"version": \d+, "at": .*\}')  # of any version


def export_record(path: str | Path = "labkit-record.jsonl") -> None:
    """Copy your record to one file. An earlier export there is added to."""
    target = Path(path).expanduser()
    try:
        earlier = _record_lines_in(target) if target.exists() else []
    except ValueError as error:
        raise ValueError(f"{error} It is left as it is: choose another name.") from None
    current = [line for line in RECORD.lines() if RECORD_LINE.fullmatch(line)]
    lines = list(dict.fromkeys(earlier + current))  # without repeats
    write_whole(target, "".join(f"{line}\n" for line in lines))
    show(Note(f"Wrote {counted(len(lines), 'line')} of your record to `{target}`."))
    for path in RECORD.unreadable:
        show(Note(f"The copy lacks `{path.name}`, which cannot be read.", "bad"))


def merge_record(path: str | Path) -> None:
    """Add an exported record to yours. Merging it twice changes nothing."""
    added = _add_new_lines(_record_lines_in(Path(path).expanduser()))
    show(Note(f"Added {counted(added, 'new line')} to your record."))


def reset_record() -> None:
    """Start afresh. The old record is put aside, and `merge_record` brings it back."""
    try:
        files = RECORD.files()
        # Copy the bytes and not the text, so that even a damaged line is kept as it is.
        parts = [read_whole(file).removeprefix(BOM_UTF8) for file in files]
    except CannotRead as error:
        raise ValueError(f"{error} Nothing was reset. Mend it or move it away first.") from None
    parts += [line.encode(errors="replace") for line in RECORD.unsaved]
    if not any(parts):
        show(Note("Your record is empty already."))
        return
    backup = RECORD.folder / datetime.now(UTC).strftime(BACKUP_NAME)
    write_whole(backup, b"".join(part.removesuffix(b"\n") + b"\n" for part in parts))
    for file in files:
        file.unlink()
    RECORD.unsaved.clear()
    RECORD.tell_watchers()
    show(Note(f"Your record starts afresh. The old one is in `{backup}`."))


def _add_new_lines(lines: list[str]) -> int:
    """Add the lines that the record does not have yet, and return how many there were."""
    known = set(RECORD.lines())
    new = [line for line in dict.fromkeys(lines) if line not in known]
    if new:
        RECORD.append(new, f"merged-{datetime.now(UTC):%Y%m%d%H%M%S}")
    return len(new)


def _record_lines_in(file: Path) -> list[str]:
    if not file.is_file():
        raise ValueError(f"There is no file {file}.")
    if file.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{file} is not a record: it is over {LARGEST_FILE:,} bytes.")
    lines = lines_in(file)
    entries = [line for line in lines if RECORD_LINE.fullmatch(line) or log.parse(line)]
    if lines and not entries:
        raise ValueError(f"{file} is not a record: none of its lines is an entry of one.")
    return entries
