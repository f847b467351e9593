"""What a file and a frame have in common: a header, and columns that can be taken out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Protocol

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.names import column_key, listed, quoted, tidy

RENAME_THE_OTHERS = "Keep that name only for the column that you mean."


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str] | Array  # text, or a frame's numbers with NaN for a missing one
    lines: Array  # for each cell, the line where its row starts, or its position in a frame
    line_word: str = "line"  # what a message calls those positions: "line", "row" or "record"
    separator: str = ""  # empty unless the column is from a CSV file
    source: str = ""  # which table the column is from, if there are two

    def text(self, row: int) -> str:
        """One cell as text. A missing number is empty."""
        cell = self.cells[row]
        if isinstance(cell, float | np.floating) and np.isnan(cell):
            return ""
        return str(cell)

    def place(self, row: int) -> str:
        """Where a cell is, in words that start a sentence."""
        line = f"{self.line_word.capitalize()} {self.lines[row]}"
        if self.source:
            line += f" of {self.source}"
        return f"{line}, column {quoted(self.name)}"

    def error_at(self, row: int, message: str) -> ValueError:
        return ValueError(f"{self.place(row)}: {message}")

    def in_order(self, rows: Array) -> "Column":
        """The cells of these rows. Each cell keeps its own line."""
        if isinstance(self.cells, list):
            cells = [self.cells[row] for row in rows.tolist()]
            return replace(self, cells=cells, lines=self.lines[rows])
        return replace(self, cells=self.cells[rows], lines=self.lines[rows])

    def factorize(self) -> tuple[Array, Array]:
        """Number the different values from 0, in the order in which they first appear.

        Returns the first row of each value, and the code of each row. For the cells b, b, a, b
        the first rows are 0, 2 and the codes are 0, 0, 1, 0.
        """
        if isinstance(self.cells, list):
            return _factorize_text(self.cells)
        return _factorize_numbers(self.cells)


def _factorize_text(cells: list[str]) -> tuple[Array, Array]:
    # Looking up a cell for the first time gives it the next unused code: 0, 1, 2 and so on.
    # With `map`, the whole loop runs in C, which matters for a million rows.
    next_code = count().__next__
    code_of: defaultdict[str, int] = defaultdict(next_code)
    codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
    # A value appears for the first time where its code is higher than every earlier code.
    highest_so_far = np.maximum.accumulate(codes)
    is_first = np.append(True, codes[1:] > highest_so_far[:-1])
    return np.flatnonzero(is_first), codes


def _factorize_numbers(cells: Array) -> tuple[Array, Array]:
    _, first_rows, sorted_codes = np.unique(cells, return_index=True, return_inverse=True)
    # NumPy numbers the values in sorted order. Number them again, in the order of their first rows.
    order = first_rows.argsort()
    new_code = np.empty(len(order), np.int32)
    new_code[order] = np.arange(len(order))
    return first_rows[order], new_code[sorted_codes]


def first_true(mask: Array) -> int:
    """The index of the first True, in a mask that has one."""
    return int(mask.argmax())


class InputTable(Protocol):
    name: str
    header: list[str]

    def take(self, indices: Sequence[int]) -> tuple[list[Column], list[str]]:
        """The columns at these indices, and any warnings. The truth or the ID comes first."""


def has_column(name: str, header: list[str]) -> bool:
    return column_key(name) in map(column_key, header)


def column_indices(name: str, header: list[str]) -> list[int]:
    """The index of each column that has this name. There is at least one."""
    for key in (tidy, column_key):  # an exact name wins over a near one
        indices = [index for index, cell in enumerate(header) if key(cell) == key(name)]
        if indices:
            return indices
    present = listed([tidy(cell) for cell in header if cell.strip()], most=60)
    raise ValueError(f"There is no column {quoted(name)}. The columns are: {present or 'none'}.")


def column_index(name: str, header: list[str]) -> int:
    indices = column_indices(name, header)
    if len(indices) > 1:
        raise ValueError(f"{len(indices)} columns are called {quoted(name)}. {RENAME_THE_OTHERS}")
    return indices[0]


def take_columns(table: InputTable, names: list[str]) -> tuple[dict[str, Column], list[str]]:
    """The column for each name, and any warnings. Each column is read once."""
    indices_of = {name: column_indices(name, table.header) for name in names}
    all_indices = list(dict.fromkeys(chain.from_iterable(indices_of.values())))
    columns, warnings = table.take(all_indices)
    column_at = dict(zip(all_indices, columns, strict=True))
    for name, indices in indices_of.items():
        _check_copies_agree(name, [column_at[index] for index in indices])
    return {name: column_at[indices[0]] for name, indices in indices_of.items()}, warnings


def _check_copies_agree(name: str, copies: list[Column]) -> None:
    """A join often leaves two columns with one name. That matters only if they differ."""
    first, *others = copies
    for other in others:
        for row, line in enumerate(first.lines):
            cell, other_cell = first.text(row).strip(), other.text(row).strip()
            if cell != other_cell:
                raise ValueError(
                    f"{len(copies)} columns are called {quoted(name)}, and they differ: "
                    f"{first.line_word} {line} has {quoted(cell)} and {quoted(other_cell)}. "
                    f"{RENAME_THE_OTHERS}"
                )
