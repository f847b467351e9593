"""A file or a frame whose cases can have several labels each, as two matrices of booleans."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labkit.display.text import counted
from labkit.metrics.inputs.arrays import Array
from labkit.report.read.frames import as_text
from labkit.report.read.groups import read_groups
from labkit.report.read.labels import MAX_CLASSES, merge_spellings
from labkit.report.read.missing import KEEP_THE_ROW, MISSING_VALUE
from labkit.report.read.names import label_key, listed, quoted
from labkit.report.read.selection import ColumnRequest, Selection, select_columns
from labkit.report.read.table import Column
from labkit.report.read.tag_cells import (
    are_rows_of_flags,
    find_tags,
    is_on,
    split_cells,
    tags_option,
)

MAX_DECISIONS = 100_000_000  # cases times tags


@dataclass(frozen=True, eq=False)
class TaggedCases:
    """`truth` and `predicted` have a row for each case, and a column for each of `tags`."""

    name: str  # of the file
    tags: list[str]
    truth: Array
    predicted: Array
    warnings: list[str]
    group: str | None  # the column of IDs
    groups: Array | None  # a code for each case's ID, counting from 0


@dataclass(frozen=True, eq=False)
class SplitColumn:
    """A column's different cells. Each is split only once, however many rows repeat it."""

    tags_of_cell: list[list[str]]
    cell_of_row: Array
    warnings: list[str]
    width: int | None  # the length of each row, if the cells are rows of a 0/1 matrix


def load_tags(
    file: Any,
    separator: str,
    *,
    truth: str,
    predicted: str,
    group: str | None = None,
    truth_file: Any = None,
    id: str | None = None,
) -> TaggedCases:
    """The file and the columns are named as for `load`."""
    group = None if group is None else as_text(group)
    request = ColumnRequest(
        labels=[as_text(truth), as_text(predicted)],
        scores=[],
        probabilities=[],
        group=[] if group is None else [group],
        by=[],
        id=None if id is None else as_text(id),
        labels_may_be_empty=True,
    )
    selection = select_columns(file, request, truth_file)
    return _read_tags(selection, separator, group)


def _read_tags(selection: Selection, separator: str, group: str | None) -> TaggedCases:
    columns = [_split_column(column, separator) for column in selection.labels]
    tags, position_of, merge_warnings = _find_tags(columns)
    _check_separator(tags, separator)
    rows = len(columns[0].cell_of_row)
    if rows * len(tags) > MAX_DECISIONS:
        raise ValueError(
            f"There are {rows:,} cases and {len(tags):,} tags, but the number of cases times the "
            f"number of tags may be {MAX_DECISIONS:,} at most. Judge a random sample of the rows."
        )

    truth, predicted = (_matrix(column, position_of, len(tags)) for column in columns)
    _check_same_tags(tags, truth, predicted, selection.labels)
    _check_same_positions(columns, selection.labels)
    return TaggedCases(
        name=selection.file_name,
        tags=tags,
        truth=truth,
        predicted=predicted,
        warnings=[*selection.warnings, *columns[0].warnings, *columns[1].warnings, *merge_warnings],
        group=group,
        groups=None if group is None else read_groups(selection.columns[group]),
    )


def _split_column(column: Column, separator: str) -> SplitColumn:
    first_rows, cell_of_row = column.factorize()
    cells = [column.text(row) for row in first_rows.tolist()]
    tags_of_cell = split_cells(cells, separator)
    for row, tags in zip(first_rows.tolist(), tags_of_cell, strict=True):
        _check_none_missing(column, row, tags)

    warnings = []
    name = quoted(column.name)
    is_empty = np.array([not cell.strip() for cell in cells])
    if is_empty.any():
        empty_cells = counted(int(is_empty[cell_of_row].sum()), "empty cell")
        warnings.append(
            f"{name} has {empty_cells}. An empty cell was read as a case with no tags. If it "
            "means that the tags are unknown, the figures are wrong."
        )
    width = None
    if are_rows_of_flags([tags for tags in tags_of_cell if tags]):
        width = max(len(flags) for flags in tags_of_cell)
        tags_of_cell = [_positions_of_ones(flags) for flags in tags_of_cell]
        warnings.append(
            f"Each cell of {name} was read as a row of 0s and 1s. The tags are named by their "
            "positions in that row, from 0."
        )
    else:
        _check_not_a_faulty_matrix(column, first_rows.tolist(), tags_of_cell)
    return SplitColumn(tags_of_cell, cell_of_row, warnings, width)


def _check_not_a_faulty_matrix(column: Column, rows: list[int], cells: list[list[str]]) -> None:
    """Read as lists of tags, the rows of a faulty matrix would give tags called 0 and 1."""
    values = {label_key(item) for item in set().union(*cells)}
    if not values <= {"-1", "0", "1", "false", "true"}:
        return
    if all(len(set(items)) == len(items) for items in cells):
        return  # no cell repeats a value, so these can be real tags
    width = next(len(items) for items in cells if items)
    for row, items in zip(rows, cells, strict=True):
        if items and len(items) != width:
            raise column.error_at(
                row,
                f"this looks like a row of a 0/1 matrix, but its length is {len(items)} and the "
                f"first row's length is {width}. Give every row one value for each tag.",
            )
        if "-1" in map(label_key, items):
            raise column.error_at(
                row,
                "this looks like a row of a matrix, but it holds -1. Write 1 for a tag that the "
                "case has, and 0 for a tag that it does not have.",
            )


def _check_none_missing(column: Column, row: int, tags: list[str]) -> None:
    for tag in tags:
        if MISSING_VALUE.fullmatch(tag.lower()):
            raise column.error_at(
                row,
                f"{quoted(tag)} marks a missing value. Fill in the case's tags, or leave the cell "
                f"empty if it has none. If that is a real tag, rename it. {KEEP_THE_ROW}",
            )


def _positions_of_ones(flags: list[str]) -> list[str]:
    return [str(position) for position, flag in enumerate(flags) if is_on(flag)]


def _find_tags(columns: list[SplitColumn]) -> tuple[list[str], dict[str, int], list[str]]:
    """The sorted tags, the position among them of each spelling, and any warning."""
    rows_with: dict[str, int] = {}
    for column in columns:
        rows_of_cell = np.bincount(column.cell_of_row).tolist()
        for tags, rows in zip(column.tags_of_cell, rows_of_cell, strict=True):
            for tag in tags:
                rows_with[tag] = rows_with.get(tag, 0) + rows
    spellings = list(rows_with)
    if len({label_key(spelling) for spelling in spellings}) > MAX_CLASSES:
        raise ValueError(
            f"There are more than {MAX_CLASSES:,} different tags, such as {listed(spellings, 3)}. "
            "Is the separator right, and do both columns hold tags?"
        )
    tags, positions, warnings = merge_spellings(spellings, list(rows_with.values()))
    return tags, dict(zip(spellings, positions, strict=True)), warnings


def _check_separator(tags: list[str], separator: str) -> None:
    found = find_tags(tags)
    if found is not None and found[1] != separator:
        tag, other_separator = found
        raise ValueError(
            f"After splitting at {quoted(separator)}, the tag {quoted(tag)} still looks like "
            f"several tags. Use one separator in both columns: {tags_option(other_separator)} "
            "may be the right one. If that is really one tag, rename it."
        )


def _matrix(column: SplitColumn, position_of: dict[str, int], n_tags: int) -> Array:
    has_tag = np.zeros((n_tags, len(column.tags_of_cell)), dtype=bool)
    for cell, tags in enumerate(column.tags_of_cell):
        for tag in tags:
            has_tag[position_of[tag], cell] = True
    # Built in this way, each tag's column lies together in memory, which makes it quick to read.
    return has_tag.take(column.cell_of_row, axis=1).T


def _check_same_positions(splits: list[SplitColumn], columns: list[Column]) -> None:
    """A matrix names its tags by position, so the other column must use the same positions."""
    for own, other in ((0, 1), (1, 0)):
        width, other_width = splits[own].width, splits[other].width
        if width is None:
            continue
        name, other_name = quoted(columns[own].name), quoted(columns[other].name)
        if other_width not in (None, width):
            raise ValueError(
                f"Each row of {name} has {width} values, but each row of {other_name} has "
                f"{other_width}. Both matrices need the same tags, in the same order."
            )
        positions = {str(position) for position in range(width)}
        other_tags = set().union(*splits[other].tags_of_cell)
        unknown = sorted(tag for tag in other_tags if label_key(tag) not in positions)
        if unknown:
            raise ValueError(
                f"{name} is a 0/1 matrix, so its tags are the positions 0 to {width - 1}. But "
                f"{other_name} has {listed(unknown, 4)}. Write both columns in the same way. "
                "Scores must be turned into tags."
            )


def _check_same_tags(
    tags: list[str], truth: Array, predicted: Array, columns: list[Column]
) -> None:
    true_name, predicted_name = (quoted(column.name) for column in columns)
    true_tags = [tags[position] for position in np.flatnonzero(truth.any(axis=0))]
    predicted_tags = [tags[position] for position in np.flatnonzero(predicted.any(axis=0))]
    if not true_tags:
        raise ValueError(f"No row of {true_name} has a tag, so there is nothing to find.")
    if predicted_tags and set(true_tags).isdisjoint(predicted_tags):
        raise ValueError(
            f"{predicted_name} has {listed(predicted_tags, 4)}, but {true_name} has "
            f"{listed(true_tags, 4)}. Use the same tags in both. Scores must be turned into tags."
        )
