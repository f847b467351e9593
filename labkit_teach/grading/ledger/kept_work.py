"""The files of every hand-in, kept compactly in the results folder so that they can be marked again.

Each piece of content is stored once, compressed, under its own hash. A hand-in is one more piece: a
list of its files and their pieces. Notebooks lose their pictures first.

A run never deletes a piece that it found here. If results.json does not list that piece, another
copy of results.json may.
"""

import gzip
import hashlib
import io
import json
import re
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from labkit.writing import write_whole
from labkit_teach.grading.assigned import digest_of
from labkit_teach.grading.collect.candidates import unpacked
from labkit_teach.grading.collect.entries import Entry, Unreadable, unreadable
from labkit_teach.grading.limits import MIB, Limits

FOLDER = "hand-ins"
# A handout or a Colab notebook carries labkit as a long run of base 64, which is the same for every
# student. Such a run becomes a piece of its own.
BASE_64 = rb'[A-Za-z0-9+/=\\", \r\n]'
LONG_RUN = re.compile(rb"(?<!%s)(%s{20000,})" % (BASE_64, BASE_64))


class KeptWork:
    def __init__(self, results_folder: Path) -> None:
        self.folder = results_folder / FOLDER
        self._added: list[Path] = []  # by this run

    def keep(self, files: Sequence[Entry], limits: Limits) -> tuple[str, str]:
        """Store a hand-in. Return the name to find it by, and a fingerprint of what it holds."""
        listed: list[dict[str, Any]] = []
        room = 2 * limits.max_file * MIB  # for the work, and as much again for the files beside it
        for entry in sorted(unpacked(files, limits), key=_work_first):
            try:
                data = _without_pictures(entry.read(limits))
                if len(data) > room:
                    raise Unreadable("is too large (the files together are over --max-file)")
            except Unreadable as error:
                listed.append({"path": entry.parts, "unreadable": str(error)})
            else:
                room -= len(data)
                pieces = [self._put(piece) for piece in LONG_RUN.split(data)]
                listed.append({"path": entry.parts, "pieces": pieces})
        name = self._put(json.dumps(listed).encode())
        if len(listed) == 1 and "pieces" in listed[0]:  # a lone file is the same under any name
            return name, digest_of(listed[0]["pieces"])
        return name, digest_of(name)

    def files_of(self, name: str) -> list[Entry]:
        entries = []
        for file in json.loads(self._get(name)):
            if "pieces" in file:
                entries.append(Entry(tuple(file["path"]), partial(self._open, file["pieces"])))
            else:
                entries.append(unreadable(tuple(file["path"]), file["unreadable"]))
        return entries

    def check(self, name: str) -> None:
        """A piece that is lost or damaged must stop the run, and not pass for a student's bad file."""
        for piece in self._pieces_of(name):
            self._get(piece)

    def undo(self) -> None:
        """Remove what this run has added. For example, the submissions were another week's."""
        while self._added:
            self._added.pop().unlink()

    def _pieces_of(self, name: str) -> set[str]:
        return {piece for file in json.loads(self._get(name)) for piece in file.get("pieces", ())}

    def _open(self, pieces: Sequence[str]) -> IO[bytes]:
        return io.BytesIO(b"".join(map(self._get, pieces)))

    def _put(self, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()[:32]
        path = self.folder / f"{name}.gz"
        if not path.exists():
            write_whole(path, gzip.compress(data, 6, mtime=0))
            self._added.append(path)
        return name

    def _get(self, name: str) -> bytes:
        try:
            return gzip.decompress((self.folder / f"{name}.gz").read_bytes())
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            raise ValueError(
                f"{self.folder / name}.gz holds a student's work, and is missing or damaged. Put it "
                "back from a copy. Or delete it, and grade the same submissions again."
            ) from None


def _work_first(entry: Entry) -> tuple[bool, int, tuple[str, ...]]:
    """If there is no room for everything, code and the files near the top are kept."""
    return entry.suffix not in (".ipynb", ".py"), len(entry.parts), entry.parts


def _without_pictures(data: bytes) -> bytes:
    """A notebook with only the plain text of its outputs. Any other file is left as it is."""
    if b'"cell_type"' not in data:
        return data
    try:
        notebook = json.loads(data)
        notebook.get("metadata", {}).pop("widgets", None)
        for cell in notebook["cells"]:
            cell.pop("attachments", None)
            for output in cell.get("outputs", ()):
                if "data" in output:
                    output["data"] = {"text/plain": output["data"].get("text/plain", "")}
        return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return data  # the marking will say what is wrong with it
