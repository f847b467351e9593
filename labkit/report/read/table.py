"""What a file and a frame have in common: a header, and columns that can be taken out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.names import column_key, listed, quoted, tidy


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str] | Array  # text, or a frame's own numbers with NaN for a missing one
    lines: Array  # where each cell's row starts in the file, or its position in the frame
    line_word: str = "line"
    separator: str = ""

    def text(self, row: int) -> str:
        cell = self.cells[row]
        return str(cell) if cell == cell else ""  # NaN alone differs from itself

    def fault(self, row: int, what: str) -> ValueError:
        where = f"{self.line_word.capitalize()} {self.lines[row]}"
        return ValueError(f"{where}, column {quoted(self.name)}: {what}")

    def coded(self) -> tuple[Array, Array]:
        """The row where each different cell first comes, in order, and each row's place in that."""
        if not isinstance(self.cells, list):
            _, firsts, which = np.unique(self.cells, return_index=True, return_inverse=True)
            return np.sort(firsts), firsts.argsort().argsort().astype(np.int32)[which]
        places: defaultdict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(places.__getitem__, self.cells), np.int32, len(self.cells))
        is_first = np.append(True, codes[1:] > np.maximum.accumulate(codes)[:-1])
        return np.flatnonzero(is_first), codes


class InputTable(Protocol):
    name: str
    header: list[str]

    def take(self, places: Sequence[int]) -> tuple[list[Column], list[str]]:
        """The columns at these places, the truth's first, and warnings about how they were read."""


def has_column(name: str, header: list[str]) -> bool:
    return column_key(name) in map(column_key, header)


def place_of(name: str, header: list[str]) -> int:
    for key in (tidy, column_key):  # an exact name wins over a near one
        places = [place for place, cell in enumerate(header) if key(cell) == key(name)]
        if len(places) > 1:
            raise ValueError(f"{len(places)} columns are called {quoted(name)}. Rename one.")
        if places:
            return places[0]
    present = listed([tidy(cell) for cell in header if cell.strip()], most=60)
    raise ValueError(f"There is no column {quoted(name)}. The columns are: {present or 'none'}.")
