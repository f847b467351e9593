"""A folder that a command writes. Its files change together, and whatever is replaced is kept.

A change has two steps. First every new file is written to a staging folder, and then a plan that
lists them. Only then are files moved, which needs no room on the disk. If the command is killed
before the plan exists, nothing has changed. If it is killed later, the next command finishes the
moves before it reads anything.
"""

import contextlib
import hashlib
import json
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from labkit.writing import DRAFTS, write_whole

REPLACED = "replaced"
STAGING = ".labkit-staging"
PLAN = "plan.json"  # in the staging folder, beside the folder "new"

Files = Mapping[str, str | bytes | None]  # by path in the folder; None removes the file


@dataclass(frozen=True)
class MovePlan:
    """A change that is ready to be made. Files are named by their paths in the folder."""

    write: list[str]
    remove: list[str]
    keep: list[str]  # those of the old files that move to `keep_in`
    keep_in: str
    found: dict[str, str]  # a fingerprint of each old file, to notice an edit


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache = path / ".cache"
        self.replaced: Path | None = None  # where this command has kept the files that it replaced
        self._staging = path / STAGING

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """One command at a time. The system frees the lock even if its holder is killed."""
        with contextlib.ExitStack() as stack:
            if sys.platform != "win32":  # Windows has no such lock, and grades no work
                import fcntl

                self.cache.mkdir(parents=True, exist_ok=True)
                lock = stack.enter_context((self.cache / "lock").open("w"))
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    print(f"Waiting for another run into {self.path} to finish.", file=sys.stderr)
                    fcntl.flock(lock, fcntl.LOCK_EX)
            for leftover in self.path.rglob(DRAFTS):
                leftover.unlink()
            self._finish_moving()
            yield

    def finish_if_unfinished(self) -> None:
        """For a command that only reads the folder."""
        if self._staging.exists():
            with self.locked():
                pass

    def change(self, files: Files, not_worth_keeping: Collection[str] = ()) -> None:
        """Write or remove all these files, or none. A file that is already right is not touched."""
        self._finish_moving()
        changes: dict[str, bytes | None] = {}
        found: dict[str, str] = {}
        for name, content in files.items():
            old, new = self._content_of(name), _as_bytes(content)
            if old != new:
                changes[name] = new
                if old is not None:
                    found[name] = _fingerprint(old)
        if not changes:
            return
        plan = MovePlan(
            write=[name for name, data in changes.items() if data is not None],
            remove=[name for name, data in changes.items() if data is None],
            keep=[name for name in found if name not in not_worth_keeping],
            keep_in=self._new_replaced_folder(),
            found=found,
        )
        try:
            for name, data in changes.items():
                if data is not None:
                    self._stage(name, data)
            self._make_folders_for(plan)
            write_whole(self._staging / PLAN, json.dumps(asdict(plan)))
        except BaseException:
            (self._staging / PLAN).unlink(missing_ok=True)  # first, so that it never lacks a file
            shutil.rmtree(self._staging, ignore_errors=True)
            raise
        self._finish_moving()

    def _finish_moving(self) -> None:
        """Carry out the staged change, if there is one. This can be stopped and run again."""
        if (self._staging / PLAN).exists():
            plan = MovePlan(**json.loads((self._staging / PLAN).read_bytes()))
            to_arrive = [name for name in plan.write if (self._staging / "new" / name).exists()]
            to_leave = [name for name in [*plan.remove, *to_arrive] if (self.path / name).is_file()]
            self._refuse_if_edited(to_leave, plan)
            # All the old files leave before any new one arrives, so the two are never mixed.
            for name in to_leave:
                if name in plan.keep:
                    self.replaced = self.path / plan.keep_in
                    _move(self.path / name, self.replaced / name)
                else:
                    (self.path / name).unlink()
            for name in to_arrive:
                _move(self._staging / "new" / name, self.path / name)
            (self._staging / PLAN).unlink()
        shutil.rmtree(self._staging, ignore_errors=True)

    def _refuse_if_edited(self, names: Iterable[str], plan: MovePlan) -> None:
        """The new files were made before that edit, so the edit would be lost with no warning."""
        for name in names:
            if _fingerprint((self.path / name).read_bytes()) != plan.found.get(name):
                raise ValueError(
                    f"An earlier command did not finish writing {self.path}, and {name} has been "
                    "edited since. Rename that file, and run the command again. Then copy your "
                    f"changes into the new {name}."
                )

    def _make_folders_for(self, plan: MovePlan) -> None:
        """A new folder needs room on the disk, so this cannot wait until the files move."""
        for path in [*plan.write, *(f"{plan.keep_in}/{name}" for name in plan.keep)]:
            (self.path / path).parent.mkdir(parents=True, exist_ok=True)

    def keep_out_of_git(self, names: Iterable[str]) -> None:
        """The folder may lie in a clone that gets published, and these files are private."""
        file = self.path / ".gitignore"
        text = "# labkit wrote these files. They hold answers or marks.\n/.gitignore\n"
        if file.exists():
            text = file.read_text("utf-8", errors="surrogateescape")
        wanted = [f"/{name}" for name in dict.fromkeys([*names, REPLACED, STAGING])]
        if missing := [line for line in wanted if line not in text.splitlines()]:
            lines = [*text.splitlines(), *missing]
            write_whole(file, "\n".join([*lines, ""]).encode(errors="surrogateescape"))

    def _content_of(self, name: str) -> bytes | None:
        if (self.path / name).is_dir():
            raise ValueError(f"{self.path / name} is a folder, and should be a file. Rename it.")
        return (self.path / name).read_bytes() if (self.path / name).exists() else None

    def _stage(self, name: str, data: bytes) -> None:
        staged = self._staging / "new" / name
        staged.parent.mkdir(parents=True, exist_ok=True)
        if (self.path / name).exists():
            # `write_whole` gives a file the permissions and the group of the one that it replaces.
            try:
                staged.hardlink_to(self.path / name)
            except OSError:  # some disks have no links
                shutil.copy2(self.path / name, staged)
        write_whole(staged, data)

    def _new_replaced_folder(self) -> str:
        stamp = f"{REPLACED}/{datetime.now():%Y-%m-%d_%H-%M-%S}"
        name, number = stamp, 1
        while (self.path / name).exists():
            number += 1
            name = f"{stamp}_{number}"
        return name


def _as_bytes(content: str | bytes | None) -> bytes | None:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
