"""Find the table in a file as people save it, and take out the columns that are wanted."""

import csv
import re
import sys
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from labkit.report.read.names import column_key, listed, quoted, shown, tidy

MOST_MIB, MOST_LINES = 256, 5_000_000
HEADER_WITHIN = 100  # rows from the top
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]
    lines: Sequence[int]  # where each cell's row starts in the file

    def fault(self, row: int, what: str) -> ValueError:
        return ValueError(f"Line {self.lines[row]}, column {quoted(self.name)}: {what}")


@dataclass(frozen=True)
class CsvFile:
    columns: dict[str, Column]  # by the names asked for
    separator: str
    warnings: list[str]


def read_csv(path: Path, wanted: Sequence[str]) -> CsvFile:
    """The first of the `wanted` columns is the truth."""
    text = _read_text(path)
    separator, rows_above, header = _find_header(text, wanted)
    places = [_place(name, header) for name in wanted]
    if len(set(places)) < len(places):
        raise ValueError(f"One column is named twice among {listed(wanted)}.")

    reader = _reader(text, separator)
    above = [(reader.line_num, row) for row in islice(reader, rows_above)]
    next(reader)

    lines = array("i")
    columns = [Column(tidy(header[place]), [], lines) for place in places]
    takers = [(column.cells.append, place) for column, place in zip(columns, places, strict=True)]
    broken = []
    for line, row in _data_rows(reader, header):
        lines.append(line)
        row[places[0]] = sys.intern(row[places[0]])  # a few labels, held once each
        for append, place in takers:
            append(row[place])
        if reader.line_num > line:
            broken.append(line)
    if not lines:
        raise ValueError("The file has a header, but no rows below it.")
    warnings = [
        f"Line {line} looks like a case, but nothing above the header was read."
        for line, row in above
        if len(row) > max(places) and row[places[0]] in columns[0].cells
    ][:1]
    if broken:
        warnings.append(
            f"A quoted cell runs over several lines in {len(broken):,} of the rows, first at "
            f"line {broken[0]}. If that is a stray quotation mark, it has swallowed other rows."
        )
    return CsvFile(dict(zip(wanted, columns, strict=True)), separator, warnings)


def read_rows(path: Path, wanted: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The header and every row of a small table. The `wanted` columns get the names asked for."""
    text = _read_text(path)
    separator, rows_above, header = _find_header(text, wanted)
    reader = _reader(text, separator)
    next(islice(reader, rows_above, None))
    names = {_place(name, header): name for name in wanted}
    rows = [row for _, row in _data_rows(reader, header)]
    return [names.get(place, tidy(cell)) for place, cell in enumerate(header)], rows


def _read_text(path: Path) -> str:
    name, most_bytes = shown(path.name), MOST_MIB * 2**20
    advice = "Keep only the columns that you need, or take a random sample of the rows."
    with path.open("rb") as file:
        if path.stat().st_size > most_bytes or len(data := file.read(most_bytes + 1)) > most_bytes:
            raise ValueError(f"{name} is over the limit of {MOST_MIB} MiB. {advice}")
    # Take the first of these encodings in which the whole file is valid. The other settings stop
    # the library from guessing by language, which fails on a table of numbers.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    text = str(match)
    if match is None or text.count("\0", 0, 200) > 4:
        raise ValueError(f'{name} is not a text table. Save it as "CSV UTF-8".')
    if not text or text.isspace():
        raise ValueError(f"{name} is empty.")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise ValueError(f"{name} is over the limit of {MOST_LINES:,} lines. {advice}")
    return text


def _reader(text: str, separator: str) -> Any:
    """Rows of cells. The last is an empty one of ours, unless an open quote swallows it."""
    lines = (line[0] for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text))
    return csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)


def _find_header(text: str, wanted: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, the number of rows above the header, and the header.

    The header is the first row with the most wanted names or, failing any, the most words.
    """
    keys = set(map(column_key, wanted))
    best: tuple[tuple[int, ...], str, int, list[str]] = ((), ",", 0, [])
    for separator in SEPARATORS:
        with suppress(csv.Error):  # under a wrong separator, a quote may never close
            for index, row in enumerate(islice(_reader(text, separator), HEADER_WITHIN)):
                found = len(keys.intersection(map(column_key, row)))
                words = sum(any(map(str.isalpha, cell)) for cell in row)
                has_all = 0 < len(keys) == found
                merit = (found, 0 if has_all else words, -index)
                best = max(best, (merit, separator, index, row), key=lambda entry: entry[0])
                if has_all:
                    break
    return best[1:]


def _place(name: str, header: list[str]) -> int:
    for key in (tidy, column_key):  # an exact name wins over a near one
        places = [place for place, cell in enumerate(header) if key(cell) == key(name)]
        if len(places) > 1:
            raise ValueError(f"{len(places)} columns are called {quoted(name)}. Rename one.")
        if places:
            return places[0]
    present = listed([tidy(cell) for cell in header if cell.strip()], most=60)
    raise ValueError(f"There is no column {quoted(name)}. The columns are: {present or 'none'}.")


def _data_rows(reader: Any, header: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, as wide as the header, and the line where it starts."""
    width, row = len(header), []
    line = end = reader.line_num
    try:
        for row in reader:
            line, end = end + 1, reader.line_num
            if not "".join(row).strip():
                continue
            if row == header:
                raise ValueError(f"Line {line} repeats the header. Delete it.")
            if len(row) > width and "".join(row[width:]).strip():
                raise ValueError(
                    f"Line {line} has {len(row)} cells, but the header has {width}. A cell that "
                    "holds the separator, such as 0,5 among commas, needs quotation marks."
                )
            yield line, row if len(row) >= width else row + [""] * (width - len(row))
    except csv.Error as error:
        raise ValueError(f"Line {end + 1}: {error}. Is a quotation mark left open?") from None
    if row:
        raise ValueError(f"Line {line} opens a quotation mark that is never closed.")
