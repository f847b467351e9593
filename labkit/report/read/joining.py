"""Match the rows of the predictions with the rows of a second table of true labels, by their IDs."""

import re

import numpy as np

from labkit.display.text import counted
from labkit.metrics.inputs.arrays import Array
from labkit.report.read.missing import KEEP_THE_ROW, MISSING_IDS
from labkit.report.read.names import listed, quoted
from labkit.report.read.table import Column

IDS_SHOWN = 5
WHOLE_FLOAT = re.compile(r"-?\d+\.0")


def matching_rows(ids: Column, truth_ids: Column) -> Array:
    """For each row of the predictions, the row of the truth that has the same ID."""
    row_of_id = _row_of_each_id(ids)
    truth_row_of_id = _row_of_each_id(truth_ids)
    if row_of_id.keys() != truth_row_of_id.keys():
        faults = [
            _unmatched(ids, row_of_id, truth_row_of_id, "no true label"),
            _unmatched(truth_ids, truth_row_of_id, row_of_id, "no prediction"),
        ]
        raise ValueError(
            f"{''.join(faults)}Each case must be in both, with the same ID. {KEEP_THE_ROW}"
        )
    return np.fromiter(map(truth_row_of_id.__getitem__, row_of_id), int, len(row_of_id))


def _row_of_each_id(column: Column) -> dict[str, int]:
    ids = _read_ids(column)
    row_of_id = dict(zip(ids, range(len(ids)), strict=True))
    if not MISSING_IDS.isdisjoint(row_of_id):
        row = next(row for row, each in enumerate(ids) if each in MISSING_IDS)
        raise column.error_at(row, "the ID is missing, so the row cannot be matched. Fill it in.")
    if len(row_of_id) < len(ids):
        raise _repeated(column, ids, row_of_id)
    return row_of_id


def _read_ids(column: Column) -> list[str]:
    """The IDs as text. 7.0 is 7, because pandas turns whole numbers into floats so readily."""
    cells = column.cells if isinstance(column.cells, list) else map(str, column.cells.tolist())
    ids = [cell.strip() for cell in cells]
    for row, each in enumerate(ids):
        if each.endswith(".0") and WHOLE_FLOAT.fullmatch(each):
            ids[row] = each.removesuffix(".0")
    return ids


def _repeated(column: Column, ids: list[str], last_row_of_id: dict[str, int]) -> ValueError:
    repeated = list(
        dict.fromkeys(each for row, each in enumerate(ids) if last_row_of_id[each] > row)
    )
    first = repeated[0]
    places = f"{column.lines[ids.index(first)]} and {column.lines[last_row_of_id[first]]}"
    return ValueError(
        f"In {column.source}, column {quoted(column.name)} repeats {counted(len(repeated), 'ID')}: "
        f"{listed(repeated, IDS_SHOWN)}. For example, {column.line_word}s {places} both have "
        f"{quoted(first)}. To match the rows, --id needs a column that is different for every case."
    )


def _unmatched(column: Column, rows: dict[str, int], others: dict[str, int], lack: str) -> str:
    """A sentence on the IDs in `rows` that `others` does not have. It is empty if there are none."""
    unmatched = [each for each in rows if each not in others]
    if not unmatched:
        return ""
    first_place = f"{column.line_word} {column.lines[rows[unmatched[0]]]}"
    return (
        f"There is {lack} for {len(unmatched):,} of the {counted(len(rows), 'ID')} in "
        f"{column.source}: {listed(unmatched, IDS_SHOWN)} (first at {first_place}). "
    )
