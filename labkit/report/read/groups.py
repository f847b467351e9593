"""Read a column of IDs. Rows with the same ID are one group, such as one patient's visits."""

from dataclasses import replace

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.missing import MISSING_IDS
from labkit.report.read.names import quoted
from labkit.report.read.table import Column, first_true


def read_groups(column: Column) -> Array:
    """A code for each row. The IDs are numbered from 0, in the order in which they first appear."""
    if isinstance(column.cells, list):
        ids = [cell.strip() for cell in column.cells]
        column = replace(column, cells=ids)
        is_missing = np.fromiter((cell in MISSING_IDS for cell in ids), bool)
    else:
        is_missing = np.isnan(column.cells)
    if is_missing.any():
        row = first_true(is_missing)
        cell = column.text(row)
        problem = f"{quoted(cell)} marks a missing ID" if cell else "the ID is missing"
        raise column.error_at(row, f"{problem}. Give a row that stands alone an ID of its own.")
    _, codes = column.factorize()
    return codes.astype(np.int64)
