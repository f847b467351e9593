"""Read a column's cells as numbers. An error names the line of any cell that is not a number."""

import math
import re
from contextlib import suppress

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.missing import KEEP_THE_ROW, empty_cell_message
from labkit.report.read.names import quoted, tidy
from labkit.report.read.table import Column, first_true

DECIMALS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark and the thousands mark
WEKA_STAR = re.compile(r"\*(.+)")  # *0.88
# One number as Python prints it: [0.88], np.float32(0.88) or tensor(0.88, device='cuda:0').
PYTHON_WRAPPER = re.compile(
    r"""
    (?: (?:np\.\w+|tensor|array) \( \[?  |  \[ )  # the start of a call, or of a list
    [ ]? ([-+.\deE]+) [ ]?                        # the number
    (?: \]  |  \]? (?:,[ ]\w+=.+)? \) )           # the end of a list, or of a call with keywords
    """,
    re.VERBOSE,
)
SEVERAL_NUMBERS = re.compile(
    r"""
    [^\d]* [\[({] .*\d.* [, ] .*\d.* [\])}]  # in brackets: [0.2, 0.8]
    | \*?[\d.]+ (,\*?[\d.]+)+                # or as Weka writes them: 0.2,*0.8
    """,
    re.VERBOSE,
)


def read_numbers(column: Column, decimal: str | None) -> Array:
    """One decimal mark must fit the whole column. If `decimal` is None, both marks are tried."""
    cells = column.cells
    if not isinstance(cells, list):
        return _read_array(column, cells)
    marks = [decimal] if decimal else list(DECIMALS)
    readings = {mark: _parse(cells, mark) for mark in marks}
    values = max(readings.values(), key=len)  # the reading that got furthest down the column
    if len(values) < len(cells):
        bad_row = len(values)
        raise column.error_at(bad_row, _why_no_number(column, bad_row))
    if not decimal and len(readings["point"]) == len(readings["comma"]):
        _check_unambiguous(column, readings["point"], readings["comma"])
    _check_percent_signs(column, cells, values)
    return values


def is_number(cell: str) -> bool:
    with suppress(ValueError):
        return math.isfinite(float(cell)) and "_" not in cell  # Python would read 1_0 as 10
    return any(len(_parse([cell], mark)) == 1 for mark in DECIMALS)


def _read_array(column: Column, cells: Array) -> Array:
    is_bad = ~np.isfinite(cells)
    if is_bad.any():
        row = first_true(is_bad)
        raise column.error_at(row, _why_no_number(column, row))
    if cells.dtype.kind == "f" and cells.itemsize < 8:
        # Widened directly, a float32 of 0.7 becomes 0.69999998, which a threshold of 0.7 would
        # not flag. Converted through its text, it stays 0.7.
        return np.fromiter(map(str, cells), float)
    return cells.astype(float)


def _check_unambiguous(column: Column, with_point: Array, with_comma: Array) -> None:
    """Ask the user when both decimal marks fit, and they give different numbers."""
    differs = with_point != with_comma
    if not differs.any():
        return
    row = first_true(differs)
    cell = column.text(row)
    # 1.234 is in doubt only between semicolons, which suggest a country with a decimal comma.
    if column.separator == ";" or "," in cell:
        raise column.error_at(
            row,
            f"{quoted(cell)} could be {with_point[row]:g} or {with_comma[row]:g}. Say which mark "
            "is the decimal one, with --decimal point or --decimal comma (in Python, decimal=).",
        )


def _check_percent_signs(column: Column, cells: list[str], values: Array) -> None:
    """Among percentages, a number above 1 has probably lost its % sign."""
    if not any("%" in cell for cell in cells):
        return
    for row in np.flatnonzero(abs(values) > 1).tolist():
        if "%" not in cells[row]:
            message = f"{quoted(cells[row])} has no % sign, though other cells have."
            raise column.error_at(row, message)


def _parse(cells: list[str], decimal: str) -> Array:
    """The cells as numbers. The result stops just before the first cell that is not a number."""
    if decimal == "point":
        with suppress(ValueError):  # `float` is fast, and is enough for most files
            values = np.fromiter(map(float, cells), float, len(cells))
            if np.isfinite(values).all() and not any("_" in cell for cell in cells):
                return values
    pattern = _number_pattern(decimal)
    values = np.empty(len(cells))
    for row, cell in enumerate(cells):
        match = pattern.fullmatch(cell) or pattern.fullmatch(_unwrapped(cell))
        if not match:
            return values[:row]
        sign, whole, fraction, exponent, percent_sign = match.groups(default="0")
        if not whole.isdigit():
            whole = re.sub(r"\D", "", whole)  # remove the thousands marks
        power = int(exponent)
        if percent_sign:
            power -= 2  # this makes 7.3% exactly 0.073, where dividing by 100 could round
        value = float(f"{sign}{whole}.{fraction}e{power}")
        if math.isinf(value):
            return values[:row]
        values[row] = value
    return values


def _number_pattern(decimal: str) -> re.Pattern[str]:
    mark, thousands_mark = DECIMALS[decimal]
    sign = r"([-+]?)"
    a_digit_follows = rf"(?=[{mark}]?\d)"
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands_mark} '’]\d{{3}})+"  # 1,234 or 1 234 or 1'234
    whole = rf"(\d*|{in_threes})"
    fraction = rf"(?:[{mark}](\d*))?"
    exponent = r"(?:[eE]([-+]?\d{1,4}))?"
    percent_sign = r" ?(%?)"
    return re.compile(sign + a_digit_follows + whole + fraction + exponent + percent_sign)


def _unwrapped(cell: str) -> str:
    """The cell without the text that some tools put around a number."""
    cell = tidy(cell).replace("−", "-")
    match = WEKA_STAR.fullmatch(cell) or PYTHON_WRAPPER.fullmatch(cell)
    return match[1] if match else cell


def _why_no_number(column: Column, row: int) -> str:
    cell = tidy(column.text(row))
    if not cell:
        return empty_cell_message(column)
    if is_number(cell):
        return f"{quoted(cell)} does not use the column's decimal mark."
    if SEVERAL_NUMBERS.fullmatch(cell):
        return (
            f"{quoted(cell)} holds several numbers. Give each class's probability a column of its "
            "own."
        )
    if re.match("[<>≤≥]", cell):
        advice = "It is only a bound: export the scores with all their digits."
    elif "inf" in cell.lower():
        advice = "If it is a score, put a number beyond all the other scores in its place."
    else:
        advice = "Correct it."
    return f"{quoted(cell)} is not a finite number. {advice} {KEEP_THE_ROW}"
