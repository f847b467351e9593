"""The learner's record: a log with one line of JSON for each thing that they did.

Lines are only ever appended, each in one write. So two chapters can be open at once, a crash can
tear no line but its own, and two records merge as the union of their lines.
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
IN_BROWSER = Path("/drive/progress")  # JupyterLite keeps only what is among its files


@dataclass(frozen=True)
class Event:
    at: str  # ISO 8601
    chapter: str
    item: str  # an exercise's or a prediction's name, "question 2", "card 5" or "quiz"
    did: str  # check, hint, solution, predict, answer, retake or review
    result: str = ""
    detail: str = ""
    seed: str = ""  # of new numbers

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone(UTC)

    def line(self) -> str:
        written = {name: value for name, value in asdict(self).items() if value}
        return json.dumps({"version": VERSION, **written}, ensure_ascii=False)


def parse(line: str) -> Event | None:
    """None for a line that is torn, or is from a later version."""
    try:
        data = json.loads(line)
        event = Event(**{f.name: str(data[f.name]) for f in fields(Event) if f.name in data})
        return event if data["version"] == VERSION and event.time else None
    except (ValueError, TypeError, KeyError, OverflowError):
        return None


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
        if os.path.isdir(DRIVE / ON_DRIVE):  # noqa: PTH112 - this one never raises
            return DRIVE / ON_DRIVE
        return Path(os.path.expanduser("~/.labkit"))  # noqa: PTH111 - nor does this

    def lines(self) -> list[str]:
        saved: list[str] = []
        try:
            for file in sorted(self.folder.glob(FILES)):
                saved += lines_in(file)
        except OSError:
            pass  # `append` says so, as soon as there is anything to lose
        return list(dict.fromkeys([*saved, *self.unsaved]))

    def events(self, chapter: str | None = None, item: str | None = None) -> list[Event]:
        """From the earliest to the latest."""
        events = (event for event in map(parse, self.lines()) if event)
        wanted = (e for e in events if chapter in (None, e.chapter) and item in (None, e.item))
        return sorted(wanted, key=lambda event: event.time)

    def add(
        self, chapter: str, item: str, did: str, result: str = "", detail: str = "", seed: str = ""
    ) -> None:
        at = datetime.now(UTC).isoformat(timespec="microseconds")
        self.append([Event(at, chapter, item, did, result, detail, seed).line()], chapter)

    def append(self, lines: Iterable[str], chapter: str = "merged") -> None:
        warned = bool(self.unsaved)
        self.unsaved += lines
        # On Drive and in a browser a file is saved whole, so of two open chapters the last would win.
        saves_whole = self.folder.is_relative_to(DRIVE) or self.folder == IN_BROWSER
        name = f"record-{chapter}" if saves_whole else "record"
        try:
            _append_to(self.folder / f"{name}.jsonl", self.unsaved)
            self.unsaved.clear()
        except OSError as error:
            if not warned:
                show(Note(UNSAVED.format(folder=self.folder, why=error.strerror), "bad"))


UNSAVED = (
    "Your progress cannot be saved in `{folder}`: {why}. It is kept until this notebook or command "
    "ends. To keep it longer, run `export_record()`, or set `LABKIT_HOME` to another folder."
)


def _append_to(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=path.parent != IN_BROWSER, exist_ok=True)  # /drive must be real
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        is_torn = file.read(1) not in (b"", b"\n")
        text = "".join(f"{line}\n" for line in lines)
        file.write((f"\n{text}" if is_torn else text).encode(errors="replace"))


RECORD = Record()
