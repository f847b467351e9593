"""Find the columns that the user asked for in a file or a frame, and read each of them once."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from labkit.report.read.class_columns import StatedClass, parse_probability_options
from labkit.report.read.csv_file import CsvFile
from labkit.report.read.frames import Frame, as_text
from labkit.report.read.names import listed
from labkit.report.read.table import Column, InputTable, column_index


@dataclass(frozen=True)
class ColumnRequest:
    """The names of the columns that the user asked for, by their role."""

    labels: list[str]  # the truth, then any predicted labels
    scores: list[str]
    probabilities: list[str]  # each is COLUMN or CLASS=COLUMN
    group: list[str]  # one name, or none
    by: list[str]


@dataclass(frozen=True)
class Selection:
    """The columns that were read for a request."""

    file_name: str
    columns: dict[str, Column]  # by the names asked for
    stated_classes: dict[str, StatedClass]  # for each column of probabilities
    warnings: list[str]


def column_names(option: object, file: object) -> list[str]:
    """An option that holds no name, one name or several, as a list of names."""
    if option is None:
        return []
    if isinstance(option, str) or not isinstance(option, Iterable):
        return [as_text(option)]
    # In a frame with several levels of headings, the name of one column is a tuple.
    if isinstance(option, tuple) and option and option in list(getattr(file, "columns", ())):
        return [as_text(option)]
    return [as_text(name) for name in option]


def select_columns(file: Any, request: ColumnRequest) -> Selection:
    names = [*request.labels, *request.scores, *request.group, *request.by]
    table: InputTable
    if isinstance(file, str | PathLike):
        # CLASS=COLUMN can be split only when the header is known, so it cannot help to find it.
        plain_names = [name for name in request.probabilities if "=" not in name]
        table = CsvFile(Path(file).expanduser(), names + plain_names)
    else:
        table = Frame(file)
    classes_and_names = parse_probability_options(request.probabilities, table.header)
    probability_names = [name for _, name in classes_and_names]
    index_of = {name: column_index(name, table.header) for name in names + probability_names}
    # These are checked apart, because one column may be both a score and a probability.
    _check_different(request.labels + request.scores + request.group, index_of)
    _check_different(request.labels + probability_names + request.group, index_of)

    indices = list(dict.fromkeys(index_of.values()))  # without repeats
    columns, warnings = table.take(indices)
    column_at = dict(zip(indices, columns, strict=True))
    return Selection(
        file_name=table.name,
        columns={name: column_at[index] for name, index in index_of.items()},
        stated_classes={name: stated for stated, name in classes_and_names},
        warnings=warnings,
    )


def _check_different(names: list[str], index_of: dict[str, int]) -> None:
    if len({index_of[name] for name in names}) < len(names):
        raise ValueError(f"One column is named twice among {listed(names)}.")
