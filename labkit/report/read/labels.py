"""Read columns of labels, and merge the different spellings of each label."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read import weka
from labkit.report.read.missing import KEEP_THE_ROW, MISSING_VALUE, empty_cell_message
from labkit.report.read.names import label_key, quoted, tidy
from labkit.report.read.table import Column

MAX_CLASSES = 1_000


@dataclass(frozen=True)
class Labels:
    classes: list[str]  # each in its most common spelling
    codes: list[Array]  # for each column, every row's index into `classes`
    warnings: list[str]


def read_labels(columns: list[Column]) -> Labels:
    spellings: list[str] = []  # the different cells of each column, one column after another
    counts: list[int] = []  # the number of rows with each of those spellings
    spelling_codes = []  # for each column, every row's index into `spellings`
    keys: set[str] = set()
    for column in _booleans_as_numbers(columns):
        first_rows, codes = column.factorize()
        counts += np.bincount(codes).tolist()
        codes += len(spellings)
        spelling_codes.append(codes)
        for row in map(int, first_rows):
            label = _read_label(column, row)
            spellings.append(label)
            keys.add(label_key(label))
            if len(keys) > MAX_CLASSES:
                raise ValueError(
                    f"Column {quoted(column.name)} takes the number of classes past the limit of "
                    f"{MAX_CLASSES:,}. Does it hold IDs or scores, and not labels?"
                )
    classes, class_indices, warnings = merge_spellings(spellings, counts)
    class_of_spelling = np.array(class_indices, np.int16)
    return Labels(classes, [class_of_spelling[codes] for codes in spelling_codes], warnings)


def merge_spellings(cells: list[str], counts: list[int]) -> tuple[list[str], list[int], list[str]]:
    """Merge the cells that spell the same label. `counts` has the number of rows of each cell.

    Returns the sorted labels, each cell's index among those labels, and any warning.
    """
    keys = [label_key(cell) for cell in cells]
    spellings: dict[str, Counter[str]] = {}
    for key, cell, count in zip(keys, cells, counts, strict=True):
        spellings.setdefault(key, Counter())[tidy(cell)] += count
    sorted_keys = sorted(spellings, key=_sort_order)

    names, merges = [], []
    for key in sorted_keys:
        is_whole_number = key.lstrip("-").isdigit()
        if is_whole_number:  # reading 1.0 as 1 needs no warning
            names.append(key)
        else:
            usual, *others = [spelling for spelling, _ in spellings[key].most_common()]
            names.append(usual)
            merges += [f"{quoted(other)} as {quoted(usual)}" for other in others]
    return names, [sorted_keys.index(key) for key in keys], _merge_warnings(merges)


def _read_label(column: Column, row: int) -> str:
    label = weka.unquoted(column.text(row))
    key = label_key(label)
    if not key:
        raise column.error_at(row, empty_cell_message(column))
    if MISSING_VALUE.fullmatch(key):
        raise column.error_at(
            row,
            f"{quoted(label)} marks a missing value. Fill it in or, if it is a real class, "
            f"rename it. {KEEP_THE_ROW}",
        )
    return label


def _booleans_as_numbers(columns: list[Column]) -> list[Column]:
    """A frame often has true labels of 0 and 1, beside the True and False of `scores >= 0.5`."""
    if any(isinstance(column.cells, list) for column in columns):
        return columns
    arrays = [np.asarray(column.cells) for column in columns]
    boolean_columns = sum(cells.dtype == bool for cells in arrays)
    if boolean_columns != 1:
        return columns
    dtype = np.result_type(*arrays)
    return [replace(column, cells=np.asarray(column.cells, dtype)) for column in columns]


def _sort_order(key: str) -> tuple[int, str]:
    """Words come first, alphabetically. Numbers follow by length, so that 9 comes before 10."""
    if key.isdigit():
        return len(key), key
    return 0, key


def _merge_warnings(merges: list[str]) -> list[str]:
    if not merges:
        return []
    examples = ", ".join(merges[:3])
    if len(merges) > 3:
        examples += ", and so on"
    return [f"Letter case was ignored, reading {examples}."]
