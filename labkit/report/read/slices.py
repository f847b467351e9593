"""Read a column that divides the rows into slices to compare, such as by site or by age."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.labels import merge_spellings
from labkit.report.read.missing import MISSING_IDS, is_missing
from labkit.report.read.names import label_key, quoted, tidy
from labkit.report.read.numbers import is_number, read_numbers
from labkit.report.read.table import Column

MAX_SLICES = 200
MAX_WITHOUT_BANDS = 12  # a column with more different numbers than this is cut into bands
MISSING_SLICE = "(missing)"


@dataclass(frozen=True, eq=False)
class Slicing:
    names: list[str]
    codes: Array  # for each row, an index into `names`


def read_slices(column: Column, decimal: str | None, holds_ids: bool) -> tuple[Slicing, list[str]]:
    """The slices, and any warnings.

    `holds_ids` says that any numbers here name classes or groups, and so are not quantities.
    """
    first_rows, codes = column.factorize()
    values = _as_numbers(column, first_rows, decimal)
    limit = MAX_SLICES if holds_ids else MAX_WITHOUT_BANDS
    if values is not None and _count_distinct(values) > limit:
        return _bands(values[codes]), []
    return _slice_for_each_value(column, first_rows, codes, values)


def _slice_for_each_value(
    column: Column, first_rows: Array, codes: Array, values: Array | None
) -> tuple[Slicing, list[str]]:
    """`values` has the number in each of the `first_rows`, or is None for a column of text."""
    cells = [column.text(row) for row in first_rows.tolist()]
    if values is not None:
        for index in np.flatnonzero(np.isnan(values)):
            cells[index] = ""  # every kind of missing number goes into one slice
    keys: set[str] = set()
    for cell in cells:
        keys.add(label_key(cell))
        if len(keys - {""}) > MAX_SLICES:
            raise _too_many_slices(column, first_rows)
    names, name_of_cell, warnings = merge_spellings(cells, np.bincount(codes).tolist())

    # Put numbers in rising order, and the slice of missing values last.
    name_values = np.zeros(len(names))
    if values is not None:
        name_values[name_of_cell] = np.nan_to_num(values)
    order = sorted(range(len(names)), key=lambda index: (names[index] == "", name_values[index]))
    slice_names = [names[index] or MISSING_SLICE for index in order]
    slice_of_cell = np.array([order.index(index) for index in name_of_cell])
    return Slicing(slice_names, slice_of_cell[codes]), warnings


def _count_distinct(values: Array) -> int:
    # Asking for the counts stops `np.unique` from importing numpy.ma, which takes time and memory.
    distinct, _ = np.unique(values[np.isfinite(values)], return_counts=True)
    return len(distinct)


def _as_numbers(column: Column, rows: Array, decimal: str | None) -> Array | None:
    """The cells of these rows, with NaN for a missing one. None if any is not a quantity."""
    if not isinstance(column.cells, list):
        return column.cells[rows].astype(float)
    cells = [column.cells[row].strip() for row in rows.tolist()]
    present = [index for index, cell in enumerate(cells) if not is_missing(cell)]
    cells = [cells[index] for index in present]
    if not cells or not all(map(_is_quantity, cells)):
        return None
    values = np.full(len(rows), np.nan)
    present_cells = replace(column, cells=cells, lines=column.lines[rows[present]])
    try:
        values[present] = read_numbers(present_cells, decimal)
    except ValueError:
        if len(cells) > MAX_WITHOUT_BANDS:
            raise
        return None  # so few values need no bands, and can be used as text
    return values


def _is_quantity(cell: str) -> bool:
    """A number with a zero in front, such as 007, is a code and not a quantity."""
    return is_number(cell) and not re.match(r"0\d", cell)


def _too_many_slices(column: Column, first_rows: Array) -> ValueError:
    limit = f"over the limit of {MAX_SLICES} slices"
    sample = {row: tidy(column.text(row)) for row in first_rows[: 10 * MAX_SLICES].tolist()}
    text_rows = [
        row for row, cell in sample.items() if cell not in MISSING_IDS and not is_number(cell)
    ]
    is_mostly_numbers = len(text_rows) < len(sample) / 10
    if text_rows and is_mostly_numbers:
        row = text_rows[0]
        return column.error_at(
            row,
            f"{quoted(sample[row])} is not a number, so the column cannot be cut into bands, "
            f"and its values are {limit}.",
        )
    return ValueError(
        f"Column {quoted(column.name)} has {len(first_rows):,} different values, which is {limit}. "
        "Merge them into fewer or, if they are IDs, use --group."
    )


def _bands(values: Array) -> Slicing:
    """About four bands of about the same size, which meet at round numbers."""
    ordered = np.sort(values[np.isfinite(values)])
    cuts = _quartile_cuts(ordered)
    all_whole = bool((ordered == ordered.round()).all())
    names = [f"under {_written(cuts[0])}"]
    names += [_band_name(low, high, all_whole) for low, high in pairwise(cuts)]
    names.append(f"{_written(cuts[-1])} or more")

    codes = np.searchsorted(cuts, values, side="right")
    has_no_value = np.isnan(values)
    if has_no_value.any():
        codes[has_no_value] = len(names)
        names.append(MISSING_SLICE)
    return Slicing(names, codes)


def _quartile_cuts(ordered: Array) -> list[float]:
    # Two cuts with the same values under them would make an empty band, so only one is kept.
    cut_by_count = {}
    for share in (0.25, 0.5, 0.75):
        cut = _cut_near(ordered, share)
        count_under = np.searchsorted(ordered, cut)
        cut_by_count[count_under] = cut
    return sorted(cut_by_count.values())


def _band_name(low: float, high: float, all_whole: bool) -> str:
    if not all_whole:
        return f"{_written(low)} to under {_written(high)}"
    first, last = _written(low), _written(high - 1)
    return first if first == last else f"{first} to {last}"


def _cut_near(ordered: Array, share: float) -> float:
    """A round number that has about this share of the values under it, but never none or all."""
    low = ordered[int((share - 0.05) * len(ordered))]
    high = ordered[int((share + 0.05) * len(ordered))]
    # With many tied values the two ends may be equal. Move one end to the next different value.
    if low == ordered[-1]:
        low = ordered[ordered < high][-1]
    elif low == high:
        high = ordered[ordered > low][0]
    return _roundest_between(float(low), float(high))


def _roundest_between(low: float, high: float) -> float:
    """A number with few digits that is above `low`, and at most `high`."""
    middle = low / 2 + high / 2  # halved first, because the sum could overflow
    fewest_decimals = -math.ceil(math.log10(max(abs(low), abs(high))))  # -2 rounds to hundreds
    for decimals in range(fewest_decimals, fewest_decimals + 16):
        for cut in (round(middle, decimals), round(high, decimals)):
            if low < cut <= high:
                return cut + 0.0  # adding 0.0 turns -0.0 into 0.0
    return high


def _written(number: float) -> str:
    if abs(number) < 10_000:  # no thousands mark, because the number may be a year
        return repr(number).removesuffix(".0")
    return f"{number:,}".removesuffix(".0")
