"""The output folder. A file in it is whole or absent, and whatever is replaced is kept."""

import contextlib
import shutil
import sys
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from labkit.writing import DRAFTS, write_whole

REPLACED = "replaced"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache = path / ".cache"
        self.kept: list[str] = []

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """One run at a time. The system frees the lock even if its holder is killed."""
        import fcntl  # Windows has none, and only writes Gradescope's zip

        self.cache.mkdir(parents=True, exist_ok=True)
        with (self.cache / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                print(f"Waiting for another run into {self.path} to finish.", file=sys.stderr)
                fcntl.flock(lock, fcntl.LOCK_EX)
            for leftover in self.path.rglob(DRAFTS):
                leftover.unlink()
            yield

    def holds(self, name: str, content: str | bytes) -> bool:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        return (self.path / name).is_file() and (self.path / name).read_bytes() == data

    def write(self, name: str, content: str | bytes) -> None:
        if not self.holds(name, content):
            self._keep(name)
            write_whole(self.path / name, content)

    def retire(self, name: str) -> bool:
        """Move a file out of the way, and say whether there was one."""
        there = self._keep(name)
        if there:
            (self.path / name).unlink()
        return there

    @cached_property
    def replaced(self) -> Path:
        """This run's own folder for what it replaces."""
        stamp = f"{datetime.now():%Y-%m-%d_%H-%M-%S}"
        choices = (self.path / REPLACED / (f"{stamp}_{n}" if n > 1 else stamp) for n in count(1))
        return next(folder for folder in choices if not folder.exists())

    def _keep(self, name: str) -> bool:
        if not (self.path / name).is_file():
            return False
        (self.replaced / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(self.path / name, self.replaced / name)
        self.kept.append(name)
        return True
