"""Read a column's cells as numbers or as labels, naming the line of any that is neither."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.csv_file import Column
from labkit.report.read.names import label_key, quoted, tidy

MOST_CLASSES = 1_000
EMPTY = "the cell is empty. Fill it in, or delete the row."
MISSING = re.compile(r"n/?a|nan|null|<na>|\?|#n/a|#[a-z/0]+[!?]")  # as label keys
DECIMALS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, and that of thousands


@dataclass(frozen=True)
class Labels:
    """Columns of labels, as numbers that index `classes`."""

    classes: list[str]  # each in its commonest spelling
    codes: list[Array]
    warnings: list[str]


def read_labels(columns: list[Column]) -> Labels:
    spellings: dict[str, Counter[str]] = {}
    keys: dict[str, str] = {}
    for column in columns:
        for cell, count in Counter(column.cells).items():
            key = keys[cell] = label_key(cell)
            spellings.setdefault(key, Counter())[tidy(cell)] += count
            if not key or MISSING.fullmatch(key):
                what = (
                    f"{quoted(cell)} marks a missing value. Fill it in, or delete the row. If it "
                    "is a real class, rename it."
                )
                raise column.fault(column.cells.index(cell), what if key else EMPTY)
            if len(spellings) > MOST_CLASSES:
                raise ValueError(
                    f"Column {quoted(column.name)} takes the number of classes past the limit of "
                    f"{MOST_CLASSES:,}. Does it hold IDs or scores, and not labels?"
                )

    order = sorted(spellings, key=lambda key: (len(key) if key.isdigit() else 0, key))
    code_of = {cell: order.index(key) for cell, key in keys.items()}
    classes, merged = [], []
    for key in order:
        usual, *others = (spelling for spelling, _ in spellings[key].most_common())
        is_number = key.lstrip("-").isdigit()
        classes.append(key if is_number else usual)
        merged += [f"{quoted(other)} as {quoted(usual)}" for other in others if not is_number]
    more = ", and so on" if len(merged) > 3 else ""
    warnings = (
        [f"Letter case was ignored, reading {', '.join(merged[:3])}{more}."] if merged else []
    )
    codes = [np.fromiter(map(code_of.__getitem__, column.cells), np.int16) for column in columns]
    return Labels(classes, codes, warnings)


def read_numbers(column: Column, separator: str, decimal: str | None) -> Array:
    """One decimal mark must fit the whole column. If both do and it matters, we ask."""
    readings = {mark: _numbers(column.cells, mark) for mark in ([decimal] if decimal else DECIMALS)}
    values = max(readings.values(), key=len)
    if len(values) < len(column.cells):
        raise column.fault(len(values), _why_no_number(column.cells[len(values)]))
    if len(readings) == 2 and len(readings["point"]) == len(readings["comma"]):
        for row in np.flatnonzero(readings["point"] != readings["comma"])[:1].tolist():
            if separator == ";" or "," in column.cells[row]:
                raise column.fault(
                    row,
                    f"{quoted(column.cells[row])} could be {readings['point'][row]:g} or "
                    f"{readings['comma'][row]:g}. Say which mark is the decimal one, with "
                    "--decimal point or --decimal comma (in Python, decimal=).",
                )
    if any("%" in cell for cell in column.cells):
        for row in np.flatnonzero(abs(values) > 1).tolist():
            if "%" not in column.cells[row]:
                what = f"{quoted(column.cells[row])} has no % sign, though other cells have."
                raise column.fault(row, what)
    return values


def _numbers(cells: list[str], decimal: str) -> Array:
    """The cells as numbers, up to the first that is not one."""
    if decimal == "point":
        with suppress(ValueError):  # most files need nothing more
            plain = np.fromiter(map(float, cells), float, len(cells))
            if np.isfinite(plain).all() and not any("_" in cell for cell in cells):
                return plain
    mark, thousands = DECIMALS[decimal]
    pattern = re.compile(
        rf"([-+]?)(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+)"
        rf"(?:[{mark}](\d*))?(?:[eE]([-+]?\d{{1,4}}))? ?(%?)"
    )
    values = np.empty(len(cells))
    for row, cell in enumerate(cells):
        match = pattern.fullmatch(cell) or pattern.fullmatch(tidy(cell).replace("−", "-"))
        if not match:
            return values[:row]
        sign, whole, fraction, power, percent = match.groups("0")
        whole = whole if whole.isdigit() else re.sub(r"\D", "", whole)
        # Moving the point, where dividing would round, makes 7.3% exactly 0.073.
        values[row] = value = float(f"{sign}{whole}.{fraction}e{int(power) - 2 * len(percent)}")
        if math.isinf(value):
            return values[:row]
    return values


def _why_no_number(cell: str) -> str:
    if not tidy(cell):
        return EMPTY
    if any(len(_numbers([cell], mark)) for mark in DECIMALS):
        return f"{quoted(cell)} does not use the column's decimal mark."
    return f"{quoted(cell)} is not a finite number. Correct it, or delete the row."
