"""Read columns of labels, and merge the different spellings of each label."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read import weka
from labkit.report.read.missing import KEEP_THE_ROW, MISSING_VALUE, empty_cell_message
from labkit.report.read.names import label_key, quoted, tidy
from labkit.report.read.table import Column

MAX_CLASSES = 1_000
BOOLEANS = (
    ("false", "true"),
    ("f", "t"),
    # Excel translates FALSE and TRUE.
    ("falsch", "wahr"),
    ("faux", "vrai"),
    ("falso", "verdadero"),
)


@dataclass(frozen=True)
class Labels:
    classes: list[str]  # each in its most common spelling
    codes: list[Array]  # for each column, every row's index into `classes`
    warnings: list[str]


def read_labels(columns: list[Column]) -> Labels:
    spellings_by_column: list[list[str]] = []  # the different cells of each column
    counts: list[int] = []  # the number of rows with each of those spellings
    spelling_codes = []  # for each column, every row's index into `counts`
    keys: set[str] = set()
    for column in columns:
        first_rows, codes = column.factorize()
        spelling_codes.append(codes + len(counts))
        counts += np.bincount(codes).tolist()
        spellings_by_column.append([])
        for row in map(int, first_rows):
            label = _read_label(column, row)
            spellings_by_column[-1].append(label)
            keys.add(label_key(label))
            if len(keys) > MAX_CLASSES:
                raise ValueError(
                    f"Column {quoted(column.name)} takes the number of classes past the limit of "
                    f"{MAX_CLASSES:,}. Does it hold IDs or scores, and not labels?"
                )
    spellings = list(chain.from_iterable(_booleans_as_numbers(spellings_by_column)))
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


def _booleans_as_numbers(spellings_by_column: list[list[str]]) -> list[list[str]]:
    """True labels of 0 and 1 often stand beside the False and True of `scores >= 0.5`."""
    keys_by_column = [set(map(label_key, spellings)) for spellings in spellings_by_column]
    other_keys = [keys for keys in keys_by_column if not keys <= {"0", "1"}]
    if len(keys_by_column) != 2 or len(other_keys) != 1:
        return spellings_by_column
    for false, true in BOOLEANS:
        number_of = {false: "0", true: "1", "0": "0", "1": "1"}
        if other_keys[0] <= set(number_of):
            return [
                [number_of[label_key(label)] for label in spellings]
                for spellings in spellings_by_column
            ]
    return spellings_by_column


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
