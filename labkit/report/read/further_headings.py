"""Find the rows of units, types or descriptions that some tools write under the names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile

from labkit.report.read.missing import is_missing
from labkit.report.read.names import label_key, listed, tidy
from labkit.report.read.numbers import is_number
from labkit.report.read.table import Column

MAX_FURTHER_ROWS = 5
MANY_CASES = 20  # among this many cases, a label that occurs only once stands out
# What tools write under the name of a column of text. This is matched against lower-case text.
TYPE_OF_TEXT = re.compile(
    r"""
    str | string | text | object | character | factor | category | categorical | nominal | discrete
    | varchar.* | <\w+>  # SQL's types, and R's <chr>
    | \{"importid".*     # Qualtrics
    | [-=:]+             # a line drawn under the names
    """,
    re.VERBOSE,
)


def count_further_rows(top_rows: list[list[str]], columns: Sequence[Column]) -> int:
    """How many of the rows just under the names are headings too, such as units or types.

    Such a row holds no number, and no label that a row further down has. `top_rows` are the first
    rows in full, and `columns` are the whole of the columns that were asked for.
    """
    most = min(MAX_FURTHER_ROWS, len(top_rows) - 1)
    count = len(list(takewhile(_has_no_number, top_rows[:most])))
    while count > 0 and _has_a_label_again(count, columns):
        count -= 1
    if count == 0:
        return 0

    # A case of a very rare class would pass that test too, so look for one more sign.
    if any(_has_text_above_numbers(row, top_rows[count:]) for row in top_rows[:count]):
        return count
    for row in reversed(range(count)):
        labels = [label_key(column.text(row)) for column in columns]
        if all(TYPE_OF_TEXT.fullmatch(label) for label in labels):
            return row + 1 + _count_rows_with_gaps(range(row + 1, count), columns)
    _check_not_in_doubt(count, columns)
    return 0


def _has_a_label_again(count: int, columns: Sequence[Column]) -> bool:
    """Whether any label in the first `count` rows also occurs in a later row."""
    rows = zip(*(column.cells for column in columns), strict=True)
    top_cells = [cell.strip() for row in islice(rows, count) for cell in row]
    labels = {cell.casefold() for cell in top_cells if not is_missing(cell)}
    return any(cell.strip().casefold() in labels for row in rows for cell in row)


def _count_rows_with_gaps(rows: range, columns: Sequence[Column]) -> int:
    """Under the types, a tool may mark just one column, as Orange does with the word `class`."""
    has_gap = [any(not column.text(row).strip() for column in columns) for row in rows]
    return len(list(takewhile(bool, has_gap)))


def _check_not_in_doubt(count: int, columns: Sequence[Column]) -> None:
    """Ask the user about a top row whose label is the only rare one in a long file."""
    sizes = Counter(columns[0].cells[count:])
    cells = [tidy(column.text(0)) for column in columns]
    if sizes.total() >= MANY_CASES and min(sizes.values()) > 1 and not is_missing(cells[0]):
        raise ValueError(
            f"Line {columns[0].lines[0]} holds {listed(cells)}, and no row further down has such "
            "labels. If that line is a second row of headings, delete it. If it is a case, move it "
            "to the end of the file."
        )


def _has_no_number(row: list[str]) -> bool:
    return not any(map(is_number, row))


def _has_text_above_numbers(row: list[str], rows_below: list[list[str]]) -> bool:
    for index, cell in enumerate(row):
        below = [other[index].strip() for other in rows_below if index < len(other)]
        below = [other for other in below if not is_missing(other)]
        if below and all(map(is_number, below)) and not is_missing(cell.strip()):
            return True
    return False
