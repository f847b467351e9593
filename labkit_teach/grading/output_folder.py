"""The output folder, in which a file is either whole or absent."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from labkit.writing import DRAFTS, write_whole


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache = path / ".cache"
        self.cache.mkdir(parents=True, exist_ok=True)
        for leftover in path.rglob(DRAFTS):
            leftover.unlink()

    def write(self, name: str, content: str | bytes) -> None:
        write_whole(self.path / name, content)


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()
