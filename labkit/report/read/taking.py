"""Take the columns that were asked for out of a file or a frame, each one once."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from labkit.report.read.csv_file import CsvFile
from labkit.report.read.frames import Frame, as_text
from labkit.report.read.names import listed
from labkit.report.read.probabilities import Stated, parse_requests
from labkit.report.read.table import Column, InputTable, place_of


@dataclass(frozen=True)
class Asked:
    labelled: list[str]  # the truth, then any predicted labels
    scored: list[str]
    probability: list[str]
    grouped: list[str]
    by: list[str]


@dataclass(frozen=True)
class Taken:
    name: str
    columns: dict[str, Column]  # by the names asked for
    by_class: dict[str, Stated]  # the columns of probabilities
    warnings: list[str]


def names_in(given: object, file: object) -> list[str]:
    """One name or several. A frame's need not be strings, and may even be tuples."""
    if isinstance(given, tuple) and given and given in list(getattr(file, "columns", ())):
        return [as_text(given)]
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(map(as_text, given))
    return [] if given is None else [as_text(given)]


def take(file: Any, asked: Asked) -> Taken:
    names = [*asked.labelled, *asked.scored, *asked.grouped, *asked.by]
    table: InputTable
    if isinstance(file, str | PathLike):
        plain = [name for name in asked.probability if "=" not in name]
        table = CsvFile(Path(file).expanduser(), names + plain)
    else:
        table = Frame(file)
    requests = parse_requests(asked.probability, table.header)
    by_class = [name for _, name in requests]
    places = {name: place_of(name, table.header) for name in names + by_class}
    for judged in (asked.scored, by_class):
        apart = asked.labelled + judged + asked.grouped
        if len({places[name] for name in apart}) < len(apart):
            raise ValueError(f"One column is named twice among {listed(apart)}.")
    once_each = list(dict.fromkeys(places.values()))
    columns, warnings = table.take(once_each)
    by_name = {name: columns[once_each.index(place)] for name, place in places.items()}
    return Taken(table.name, by_name, {name: stated for stated, name in requests}, warnings)
