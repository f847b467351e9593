"""The learner's record: a log with one line of JSON for each thing that they did.

Lines are only ever appended, each in one write. So two chapters can be open at once, a crash can
damage only the line that was being written, and two records merge as the union of their lines.
"""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from pathlib import Path

from labkit.display.prose import Note
from labkit.display.view import show

VERSION = 1
FILES = "record*.jsonl"
DRIVE = Path("/content/drive")  # where Colab mounts it
ON_DRIVE = "MyDrive/labkit"
IN_BROWSER = Path("/drive/progress")  # JupyterLite keeps only the files that are under /drive
UNSAVED = (
    "Your progress cannot be saved in `{folder}`: {why}. It is kept until this notebook or command "
    "ends. To keep it longer, run `export_record()`, or set `LABKIT_HOME` to another folder."
)


@dataclass(frozen=True)
class Event:
    at: str  # ISO 8601
    chapter: str
    item: str  # an exercise's or a prediction's name, "question 2", "card 5" or "quiz"
    did: str  # check, hint, solution, predict, answer, retake or review
    result: str = ""
    detail: str = ""
    seed: str = ""  # of the problem's new numbers; empty for the numbers in the chapter

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone(UTC)

    def line(self) -> str:
        written = {name: value for name, value in asdict(self).items() if value}
        return json.dumps({"version": VERSION, **written}, ensure_ascii=False)


def parse(line: str) -> Event | None:
    """The line's event, or None if the line is damaged or is from a later version."""
    try:
        data = json.loads(line)
        if data["version"] != VERSION:
            return None
        names = [known.name for known in fields(Event) if known.name in data]
        event = Event(**{name: str(data[name]) for name in names})
        _ = event.time  # raises an error if the time cannot be read
    except (ValueError, TypeError, KeyError, OverflowError):
        return None
    return event


def lines_in(file: Path) -> list[str]:
    lines = file.read_text("utf-8-sig", errors="replace").split("\n")
    return [line.strip() for line in lines if line.strip()]


@dataclass
class Record:
    unsaved: list[str] = field(default_factory=list)  # lines that could not be written yet

    @property
    def folder(self) -> Path:
        if chosen := os.environ.get("LABKIT_HOME"):
            return Path(chosen).expanduser()
        if sys.platform == "emscripten":
            return IN_BROWSER
        # pathlib's versions of these two calls can raise an error, and those of os.path cannot.
        if os.path.isdir(DRIVE / ON_DRIVE):  # noqa: PTH112
            return DRIVE / ON_DRIVE
        return Path(os.path.expanduser("~/.labkit"))  # noqa: PTH111

    def lines(self) -> list[str]:
        saved: list[str] = []
        try:
            for file in sorted(self.folder.glob(FILES)):
                saved += lines_in(file)
        except OSError:
            pass  # the learner is warned later, by `append`, if a line cannot be saved
        return list(dict.fromkeys([*saved, *self.unsaved]))

    def events(self, chapter: str | None = None, item: str | None = None) -> list[Event]:
        """The events from the earliest to the latest: all of them, or one chapter's or item's."""
        events = [event for event in map(parse, self.lines()) if event]
        if chapter is not None:
            events = [event for event in events if event.chapter == chapter]
        if item is not None:
            events = [event for event in events if event.item == item]
        return sorted(events, key=lambda event: event.time)

    def add(
        self, chapter: str, item: str, did: str, result: str = "", detail: str = "", seed: str = ""
    ) -> None:
        at = datetime.now(UTC).isoformat(timespec="microseconds")
        self.append([Event(at, chapter, item, did, result, detail, seed).line()], chapter)

    def append(self, lines: Iterable[str], chapter: str = "merged") -> None:
        has_warned = bool(self.unsaved)  # an earlier write failed, and the learner was told then
        self.unsaved += lines
        try:
            _append_to(self._file_for(chapter), self.unsaved)
            self.unsaved.clear()
        except OSError as error:
            if not has_warned:
                show(Note(UNSAVED.format(folder=self.folder, why=error.strerror), "bad"))

    def _file_for(self, chapter: str) -> Path:
        # Drive and a browser save a whole file at a time. If two open chapters shared a file,
        # each would overwrite the other's lines.
        if self.folder.is_relative_to(DRIVE) or self.folder == IN_BROWSER:
            return self.folder / f"record-{chapter}.jsonl"
        return self.folder / "record.jsonl"


def _append_to(path: Path, lines: Iterable[str]) -> None:
    # In a browser, never create /drive itself: only the one that JupyterLite mounts is saved.
    is_in_browser = path.parent == IN_BROWSER
    path.parent.mkdir(parents=not is_in_browser, exist_ok=True)
    text = "".join(f"{line}\n" for line in lines)
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        last_byte = file.read(1)
        if last_byte not in (b"", b"\n"):  # a crash cut the last line short
            text = "\n" + text
        file.write(text.encode(errors="replace"))


RECORD = Record()
