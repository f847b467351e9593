"""Find the columns that the user asked for in a file or a frame, and read each of them once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from labkit.report.read.class_columns import StatedClass, parse_probability_options
from labkit.report.read.csv_file import CsvFile
from labkit.report.read.frames import Frame, as_text
from labkit.report.read.joining import matching_rows
from labkit.report.read.json_file import JsonFile, is_json
from labkit.report.read.names import listed, quoted
from labkit.report.read.table import Column, InputTable, column_indices, has_column, take_columns
from labkit.report.read.text_file import STANDARD_INPUT, read_standard_input, read_text


@dataclass(frozen=True)
class ColumnRequest:
    """The names of the columns that the user asked for, by their role."""

    labels: list[str]  # the truth, then any predicted labels
    scores: list[str]
    probabilities: list[str]  # each is COLUMN or CLASS=COLUMN
    group: list[str]  # one name, or none
    by: list[str]
    id: str | None = None  # matches the rows with those of a second table, of true labels
    labels_may_be_empty: bool = False  # as they are for a case with no tags


@dataclass(frozen=True)
class Selection:
    """The columns that were read for a request."""

    file_name: str
    labels: list[Column]  # the truth, then any predicted labels
    columns: dict[str, Column]  # by the names asked for
    first_column: Column  # of the predictions; the report names each case by its line there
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


def select_columns(file: Any, request: ColumnRequest, truth_file: Any = None) -> Selection:
    if (truth_file is None) != (request.id is None):
        raise ValueError(
            "--truth-file and --id go together (in Python, truth_file= and id=). Rows are matched "
            "by the column of IDs that both files have, and never by their order."
        )
    if truth_file is not None:
        return _select_from_two_tables(file, request, truth_file)
    names = [*request.labels, *request.scores, *request.group, *request.by]
    table = _open_table(file, names + _plain_names(request.probabilities))
    if isinstance(table, CsvFile):
        # If the file has only the two columns of labels, a row of empty cells is a case.
        table.keeps_empty_rows = request.labels_may_be_empty and len(table.header) == 2
    stated_classes = _stated_classes(request, table)
    _check_roles(request.labels + request.group, request.scores, list(stated_classes), table)
    columns, warnings = take_columns(table, names + list(stated_classes))
    labels = [columns[name] for name in request.labels]
    return Selection(table.name, labels, columns, labels[0], stated_classes, warnings)


def _select_from_two_tables(file: Any, request: ColumnRequest, truth_file: Any) -> Selection:
    """A column of groups or slices may be in either table. The predictions keep their order."""
    assert request.id is not None
    truth, *predicted = request.labels
    source = _source_name(file, "the predictions")
    truth_source = _source_name(truth_file, "the truth")
    if source == truth_source:
        source, truth_source = "the predictions", "the truth"

    names = [request.id, *predicted, *request.scores]
    extra_names = [name for name in request.group + request.by if name != truth]
    with _naming_in_errors(source):
        table = _open_table(file, names + _plain_names(request.probabilities))
        stated_classes = _stated_classes(request, table)
        _check_roles([request.id, *predicted], request.scores, list(stated_classes), table)
        names += [name for name in extra_names if has_column(name, table.header)]
        columns, warnings = take_columns(table, names + list(stated_classes))
    with _naming_in_errors(truth_source):
        truth_table = _open_table(truth_file, [request.id, truth])
        _check_different([request.id, truth], truth_table)
        truth_names = [request.id, truth, *(name for name in extra_names if name not in columns)]
        truth_columns, truth_warnings = take_columns(truth_table, truth_names)

    columns = {name: replace(column, source=source) for name, column in columns.items()}
    ids = columns[request.id]
    rows = matching_rows(ids, replace(truth_columns.pop(request.id), source=truth_source))
    for name, column in truth_columns.items():
        truth_columns[name] = replace(column.in_order(rows), source=truth_source)

    # Both tables may use one name, such as `label`, for different things.
    labels = [truth_columns[truth], *(columns[name] for name in predicted)]
    warnings = [f"In {source}: {warning}" for warning in warnings]
    warnings += [f"In {truth_source}: {warning}" for warning in truth_warnings]
    return Selection(table.name, labels, truth_columns | columns, ids, stated_classes, warnings)


def _open_table(file: Any, wanted: list[str]) -> InputTable:
    """The path "-" is standard input. A file's format is told by its text, and not by its name."""
    if not isinstance(file, str | PathLike):
        return Frame(file)
    path = Path(file).expanduser()
    if str(path) == "-":
        name, text = STANDARD_INPUT, read_standard_input()
    else:
        name, text = path.name, read_text(path)
    return JsonFile(name, text, wanted) if is_json(text) else CsvFile(name, text, wanted)


def _source_name(file: Any, role: str) -> str:
    if isinstance(file, str | PathLike) and str(file) != "-":
        return quoted(Path(file).name)
    return role


@contextmanager
def _naming_in_errors(source: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In {source}: {error}") from None


def _plain_names(probabilities: list[str]) -> list[str]:
    """CLASS=COLUMN can be split only when the header is known, so it cannot help to find it."""
    return [name for name in probabilities if "=" not in name]


def _stated_classes(request: ColumnRequest, table: InputTable) -> dict[str, StatedClass]:
    classes_and_names = parse_probability_options(request.probabilities, table.header)
    _check_different([name for _, name in classes_and_names], table)
    return {name: stated for stated, name in classes_and_names}


def _check_roles(
    others: list[str], scores: list[str], probabilities: list[str], table: InputTable
) -> None:
    """A column has one role, except that it may be both a score and a probability."""
    _check_different(others + scores, table)
    _check_different(others + probabilities, table)


def _check_different(names: list[str], table: InputTable) -> None:
    if len({column_indices(name, table.header)[0] for name in names}) < len(names):
        raise ValueError(f"One column is named twice among {listed(names)}.")
