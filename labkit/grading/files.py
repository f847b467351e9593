"""The output folder, in which a file is either whole or absent."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache = path / ".cache"
        self.cache.mkdir(parents=True, exist_ok=True)
        for leftover in self.cache.glob("*.part"):
            leftover.unlink()

    def write(self, name: str, content: str | bytes) -> None:
        target, part = self.path / name, self.cache / f"{os.getpid()}.part"
        target.parent.mkdir(exist_ok=True)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            part.write_bytes(data)
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()
