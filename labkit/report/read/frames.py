"""Take columns out of a pandas or polars frame or a dict, without importing either library."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

import numpy as np

from labkit.display.text import counted
from labkit.metrics.inputs.arrays import Array, is_masked
from labkit.metrics.inputs.row_order import differently_ordered
from labkit.report.read.names import quoted, tidy
from labkit.report.read.table import Column


class Frame:
    name = "data"

    def __init__(self, frame: Any) -> None:
        kind = type(frame)
        if hasattr(kind, "collect"):  # a lazy frame, such as polars.LazyFrame
            raise ValueError(f"A {kind.__name__} holds no rows yet. Pass its .collect().")
        if not isinstance(frame, Mapping) and not hasattr(frame, "columns"):
            raise ValueError(
                "Give the name of a file, a pandas or polars frame, or a dict of columns such as "
                f'{{"truth": y, "score": scores}}, not this {kind.__name__}.'
            )
        index_name = getattr(getattr(frame, "index", None), "name", None)
        if index_name is not None and index_name not in frame.columns:
            frame = frame.reset_index()  # a pandas index with a name, such as the ID, is a column
        self._frame = frame
        self._keys = list(frame if isinstance(frame, Mapping) else frame.columns)
        self.header = [as_text(key) for key in self._keys]

    def take(self, indices: Sequence[int]) -> tuple[list[Column], list[str]]:
        _check_row_order({self.header[index]: self._values(index) for index in indices})
        names, all_cells = [], []
        for index in indices:
            name = tidy(self.header[index])
            names.append(name)
            all_cells.append(_cells(name, self._values(index)))
        rows = np.arange(len(all_cells[0]))
        columns = []
        for name, cells in zip(names, all_cells, strict=True):
            if len(cells) != len(rows):
                raise ValueError(
                    f"Column {quoted(name)} has {counted(len(cells), 'row')}, but "
                    f"{quoted(names[0])} has {len(rows):,}."
                )
            columns.append(Column(name, cells, rows, "row"))
        if not len(rows):
            raise ValueError("The data has columns, but no rows.")
        return columns, []

    def _values(self, index: int) -> Any:
        if hasattr(self._frame, "iloc"):  # in pandas, two columns may have the same name
            return self._frame.iloc[:, index]
        return self._frame[self._keys[index]]


def _check_row_order(values_by_name: dict[str, Any]) -> None:
    names = differently_ordered(values_by_name)
    if names is not None:
        first, second = map(quoted, names)
        raise ValueError(
            f"The columns {first} and {second} have the same pandas index in different orders, so "
            "it is not clear which rows belong together. To pair the rows by index, pass "
            "pandas.DataFrame(your_dict). To pair them by position, pass each column's .to_numpy()."
        )


def as_text(value: object) -> str:
    """A label or a name as a file would hold it. A missing one is empty."""
    if isinstance(value, Enum):
        has_a_label = isinstance(value, int) or isinstance(value.value, str)
        return str(value.value) if has_a_label else value.name
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if _is_missing(value) else str(value)


def _is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    if isinstance(value, np.datetime64 | np.timedelta64):
        return bool(np.isnat(value))
    # The types are known by name, so that pandas and numpy.ma need not be imported.
    return type(value).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant")


def _cells(name: str, values: Any) -> list[str] | Array:
    """A column as an array of numbers if possible, and otherwise as a list of text."""
    if hasattr(values, "__array__"):
        return _array_cells(_as_one_column(name, values))
    if isinstance(values, str | bytes) or not isinstance(values, Sequence):
        raise ValueError(
            f"Column {quoted(name)} must be a list or an array, not {type(values).__name__}."
        )
    return list_cells(values)


def _as_one_column(name: str, values: Any) -> Array:
    array = values.to_numpy() if hasattr(values, "to_numpy") else np.asanyarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"Column {quoted(name)} has the shape {array.shape}, but needs one value for each "
            "row. Give each class's probabilities a column of their own."
        )
    return array


def _array_cells(array: Array) -> list[str] | Array:
    kind = array.dtype.kind
    if kind in "biuf" and not is_masked(array):  # booleans, integers or floats
        return np.asarray(array)
    if kind == "M":  # dates
        dates = np.where(np.isnat(array), "", np.datetime_as_string(array, "auto"))
        return list_cells(dates.tolist())
    if kind == "m":  # durations, which `tolist` could turn into bare integers
        return list_cells(list(array))
    return list_cells(array.tolist())


def list_cells(values: Sequence[Any]) -> list[str] | Array:
    types = set(map(type, values))
    if types == {str}:
        return list(values)
    if types <= {bool, np.bool_} or all(map(_is_number_type, types)):
        numbers = np.array(values)
        if numbers.dtype.kind in "biu":  # booleans or integers
            return numbers
        # NumPy rounds very large integers to floats. They may be IDs, so they are kept as text.
        if numbers.dtype.kind == "f" and types != {int}:
            return numbers
    return [as_text(value) for value in values]


def _is_number_type(kind: type) -> bool:
    return kind in (int, float) or issubclass(kind, np.number)
