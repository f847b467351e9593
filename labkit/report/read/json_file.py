"""Read the wanted columns of a JSON file: JSON Lines, a list of records, or an object of columns."""

import json
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from labkit.report.read.frames import list_cells
from labkit.report.read.names import listed, tidy
from labkit.report.read.table import Column, has_column

RECORDS_SEARCHED = 1_000  # every key that is asked for must be in one of this many first records
# Around the JSON there may be spaces, comments, and the ``` lines of a block of Markdown.
GAP = re.compile(r"\s*(?:(?://|#|```).*\s*)*")
JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[\]{]')  # an object, or a list of objects or lists
EXAMPLE = '{"truth": 1, "score": 0.8}'

Record = dict[str, Any]
KeyPath = tuple[str, ...]  # ("meta", "site") leads to the value in {"meta": {"site": "A"}}


def is_json(text: str) -> bool:
    return bool(JSON_START.match(text, _end_of_gap(text, 0)))


def _end_of_gap(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position


class JsonFile:
    """Each key is a column. A key inside another object is called `outer.inner`."""

    def __init__(self, name: str, text: str, wanted: Sequence[str]) -> None:
        self.name = name
        self._text = text
        first_values = [value for _, value in islice(_values(text), 2)]
        # JSON Lines are parsed one at a time, so that they need not all be in memory.
        self._listed_records = None
        if len(first_values) == 1:
            self._listed_records = _records_in(first_values[0], wanted)
        self._line_word = "line" if self._listed_records is None else "record"

        top = [record for _, record in islice(self._records(), RECORDS_SEARCHED)]
        if not top:
            raise ValueError("The file holds no records.")
        self._paths = list(dict.fromkeys(chain.from_iterable(map(_key_paths, top))))
        self.header = [".".join(path) for path in self._paths]

    def take(self, indices: Sequence[int]) -> tuple[list[Column], list[str]]:
        paths = [self._paths[index] for index in indices]
        all_values: list[list[Any]] = [[] for _ in paths]
        lines = array("i")
        for line, record in self._records():
            lines.append(line)
            for path, values in zip(paths, all_values, strict=True):
                values.append(_value_at(path, record))
        columns = [
            Column(tidy(self.header[index]), list_cells(values), np.asarray(lines), self._line_word)
            for index, values in zip(indices, all_values, strict=True)
        ]
        return columns, []

    def _records(self) -> Iterator[tuple[int, Record]]:
        """Each record, with its line in JSON Lines, or else with its place, counted from 1."""
        numbered: Iterator[tuple[int, Any]]
        if self._listed_records is None:
            numbered = _values(self._text)
        else:
            numbered = enumerate(self._listed_records, 1)
        for number, record in numbered:
            if not isinstance(record, dict):
                raise ValueError(
                    f"{self._line_word.capitalize()} {number} is not a JSON object. Each case "
                    f"needs names for its values, as in {EXAMPLE}."
                )
            yield number, record


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in the text, with the line where it starts."""
    decoder = json.JSONDecoder()
    line, start, end = 1, 0, 0
    while (next_start := _end_of_gap(text, end)) < len(text):
        line += text.count("\n", start, next_start)
        start = next_start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise ValueError(
                f"The JSON that starts on line {line} is not valid, or is cut short. "
                f"{error.msg.removesuffix(' at')} at line {error.lineno}, character {error.colno}."
            ) from None
        except RecursionError:
            raise ValueError(f"The JSON on line {line} is nested too deeply.") from None
        yield line, value


def _records_in(document: Any, wanted: Sequence[str]) -> list[Any]:
    """The records of a file that is a single JSON value."""
    if isinstance(document, list):
        return document
    keys_of_records = [key for key, value in document.items() if _is_list_of_records(value)]
    if len(keys_of_records) > 1:
        raise ValueError(
            f"The file holds several lists of records: {listed(keys_of_records)}. Save the one "
            "to judge in a file of its own."
        )
    if keys_of_records:  # {"model": "v2", "predictions": [...]}
        return list(document[keys_of_records[0]])
    if any(has_column(name, list(document)) for name in wanted):
        return _records_from_columns(document, wanted) or [document]
    if all(isinstance(value, dict) for value in document.values()):  # {"case 1": {...}, ...}
        return list(document.values())
    return [document]


def _records_from_columns(document: Record, wanted: Sequence[str]) -> list[Record]:
    """Each column is a list or, as pandas writes it, an object with a key for each row."""
    cells_by_name = {}
    for name, column in document.items():
        if isinstance(column, list):
            cells_by_name[name] = dict(enumerate(column))
        elif isinstance(column, dict):
            cells_by_name[name] = column
    # The other keys may hold anything, such as the model's settings, so they add no rows.
    wanted_cells = [
        cells for name, cells in cells_by_name.items() if has_column(name, list(wanted))
    ]
    rows = dict.fromkeys(chain.from_iterable(wanted_cells))
    return [{name: cells.get(row) for name, cells in cells_by_name.items()} for row in rows]


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _key_paths(record: Record) -> Iterator[KeyPath]:
    for key, value in record.items():
        if isinstance(value, dict):
            for inner_path in _key_paths(value):
                yield (key, *inner_path)
        else:
            yield (key,)


def _value_at(path: KeyPath, record: Record) -> Any:
    """The value at the end of the path, or None if the record lacks it."""
    value: Any = record
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value
