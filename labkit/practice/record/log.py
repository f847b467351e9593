"""The learner's record: a log with one line of JSON for each thing that they did.

Lines are only ever appended, each in one write. So two chapters can be open at once, a crash can
damage only the line that was being written, and two records merge as the union of their lines.

Events are put in order by their times, and a clock can be wrong. So if the record already holds a
later time than the clock shows, the new event also gets a `sort_at`, which puts it last. The site's
script, record.ts, follows the same rule.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatch
from pathlib import Path

from labkit.display.prose import Note
from labkit.display.view import show
from labkit.reading import CannotRead, names_in, read_whole

VERSION = 1
FILES = "record*.jsonl"
DRIVE = Path("/content/drive")  # where Colab mounts it
ON_DRIVE = "MyDrive/labkit"
IN_BROWSER = Path("/drive/progress")  # JupyterLite keeps only the files that are under /drive
UNSAVED = (
    "Your progress cannot be saved in `{folder}`: {why}. It is kept until this notebook or command "
    "ends. To keep it longer, run `export_record()`, or set `LABKIT_HOME` to another folder."
)
UNREADABLE = (
    "`{path}` cannot be read: {why}. Any progress that it holds is left out until you mend it. "
    "The rest of your record still counts."
)
TICK = timedelta(milliseconds=1)  # the smallest step of time that a browser can tell


@dataclass(frozen=True)
class Event:
    at: str  # ISO 8601
    chapter: str
    item: str  # an exercise's or a prediction's name, "question 2", "card 5" or "quiz"
    did: str  # check, hint, solution, predict, answer, retake or review
    result: str = ""
    detail: str = ""
    seed: str = ""  # of the problem's new numbers; empty for the numbers in the chapter
    sort_at: str = ""  # the time to sort by, if `at` would put this event before an earlier one

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone(UTC)

    @property
    def sort_time(self) -> datetime:
        return datetime.fromisoformat(self.sort_at or self.at).astimezone(UTC)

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
        # These raise an error if a time cannot be read, or if no time could come after it.
        _ = event.time, event.sort_time + TICK
    except (ValueError, TypeError, KeyError, OverflowError):
        return None
    return event


def lines_in(file: Path) -> list[str]:
    lines = re.split(r"[\r\n]", read_whole(file).decode("utf-8-sig", errors="replace"))
    return [line.strip() for line in lines if line.strip()]


def home_folder() -> Path:
    # pathlib's version of this call can raise an error, and that of os.path cannot.
    return Path(os.path.expanduser("~/.labkit"))  # noqa: PTH111


@dataclass
class Record:
    unsaved: list[str] = field(default_factory=list)  # lines that could not be written yet
    unreadable: list[Path] = field(default_factory=list)  # at the latest reading
    watchers: list[Callable[[], None]] = field(default_factory=list)  # called after each change

    @property
    def folder(self) -> Path:
        if chosen := os.environ.get("LABKIT_HOME"):
            return Path(chosen).expanduser()
        if sys.platform == "emscripten":
            return IN_BROWSER
        # pathlib's version of this call can raise an error, and that of os.path cannot.
        if os.path.isdir(DRIVE / ON_DRIVE):  # noqa: PTH112
            return DRIVE / ON_DRIVE
        return home_folder()

    def files(self) -> list[Path]:
        return [self.folder / name for name in names_in(self.folder) if fnmatch(name, FILES)]

    def lines(self) -> list[str]:
        """Every line that can be read. The learner is told once of each file that cannot."""
        files: list[Path] = []
        saved: list[str] = []
        failures = []
        try:
            files = self.files()
        except CannotRead as failure:
            failures.append(failure)
        for file in files:
            try:
                saved += lines_in(file)
            except CannotRead as failure:
                failures.append(failure)
        self._report(failures)
        return list(dict.fromkeys([*saved, *self.unsaved]))

    def _report(self, failures: list[CannotRead]) -> None:
        for failure in failures:
            if failure.path not in self.unreadable:
                show(Note(UNREADABLE.format(path=failure.path, why=failure.why), "bad"))
        self.unreadable = [failure.path for failure in failures]

    def events(self, chapter: str | None = None, item: str | None = None) -> list[Event]:
        """The events from the earliest to the latest: all of them, or one chapter's or item's."""
        events = [event for event in map(parse, self.lines()) if event]
        if chapter is not None:
            events = [event for event in events if event.chapter == chapter]
        if item is not None:
            events = [event for event in events if event.item == item]
        return sorted(events, key=lambda event: (event.sort_time, event.time))

    def add(
        self, chapter: str, item: str, did: str, result: str = "", detail: str = "", seed: str = ""
    ) -> None:
        earlier = self.events()
        now = datetime.now(UTC)
        at = now.isoformat(timespec="microseconds")
        sort_at = _sort_at(now, earlier[-1]) if earlier else ""
        self.append([Event(at, chapter, item, did, result, detail, seed, sort_at).line()], chapter)

    def append(self, lines: Iterable[str], chapter: str = "merged") -> None:
        has_warned = bool(self.unsaved)  # an earlier write failed, and the learner was told then
        self.unsaved += lines
        try:
            _append_to(self._file_for(chapter), self.unsaved)
            self.unsaved.clear()
        except OSError as error:
            if not has_warned:
                show(Note(UNSAVED.format(folder=self.folder, why=error.strerror), "bad"))
        self.tell_watchers()

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _file_for(self, chapter: str) -> Path:
        # Drive and a browser save a whole file at a time. If two open chapters shared a file,
        # each would overwrite the other's lines.
        if self.folder.is_relative_to(DRIVE) or self.folder == IN_BROWSER:
            return self.folder / f"record-{chapter}.jsonl"
        return self.folder / "record.jsonl"


def _sort_at(now: datetime, latest: Event) -> str:
    """What puts a new event after the latest one. It is empty if the clock already does that."""
    if now > latest.sort_time:
        return ""
    # Events with the same `sort_at` are sorted by `at`. Sharing one lets the events of two devices
    # mix in their true order, even after one wrong date has reached both.
    if now > latest.time:
        return latest.sort_at
    return (latest.sort_time + TICK).isoformat(timespec="microseconds")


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
