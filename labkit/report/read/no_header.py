"""Notice a file that has no header, where the row that was taken for the header is a case."""

from collections.abc import Sequence
from itertools import islice

from labkit.report.read.layout import CHARACTERS_SEARCHED, ROWS_SEARCHED, Layout, reader_of
from labkit.report.read.names import column_key, listed
from labkit.report.read.numbers import is_number

ADD_A_HEADER = "add a new first line with a name for each column, and use those names"


def check_header(text: str, layout: Layout, wanted: Sequence[str]) -> list[str]:
    """Refuse a header that looks like a case. For pandas' header of 0, 1, ..., return a warning."""
    header = layout.header
    reader = reader_of(text[:CHARACTERS_SEARCHED], layout.separator)
    rows = list(islice(reader, layout.rows_above + ROWS_SEARCHED))
    rows_below = [row for row in rows[layout.rows_above :] if row != header]
    is_like_cases = _cells_like_cases(header, rows_below)

    keys = set(map(column_key, wanted))
    named = [index for index, cell in enumerate(header) if column_key(cell) in keys]
    has_all_names = bool(keys) and keys <= set(map(column_key, header))
    if has_all_names:
        looks_like_a_case = all(is_like_cases[index] for index in named)
    else:
        looks_like_a_case = sum(is_like_cases) > len(header) / 2
    if not looks_like_a_case or layout.has_row_names:
        return []

    cases_above = [
        row
        for row in rows[: layout.rows_above]
        if _cells_like_cases(row, rows_below) == is_like_cases
    ]
    if has_all_names and not cases_above and _are_column_numbers([header[at] for at in named]):
        if not header[0].strip():  # the empty cell above pandas' index shows that it is a header
            return []
        return [
            f"The row {listed(header)} at the top was read as the header, because pandas numbers "
            "its columns in this way. Every row below it was read as a case. If the top row is a "
            f"case too, {ADD_A_HEADER}."
        ]
    top_row = cases_above[0] if cases_above else header
    raise ValueError(
        f"Found no header with the names {listed(wanted)}. The table starts with "
        f"{listed(top_row)}, which looks like a case. If it is a case, {ADD_A_HEADER}. If it is "
        "the header, change its names to words that are not labels."
    )


def _cells_like_cases(row: list[str], cases: list[list[str]]) -> list[bool]:
    """For each cell of the row, whether some case has a cell of the same kind in that column."""
    is_alike = []
    for index, cell in enumerate(row):
        kinds = (_kind(case[index]) for case in cases if index < len(case))
        is_alike.append(_kind(cell) in kinds)
    return is_alike


def _kind(cell: str) -> str:
    """Whole numbers are one kind, and other numbers are another. Each text is a kind of its own."""
    cell = cell.strip()
    if cell.lstrip("-").isdecimal():
        return "a whole number"
    return "a number" if is_number(cell) else cell


def _are_column_numbers(headings: list[str]) -> bool:
    """Whether these are whole numbers that rise, as pandas calls columns that have no names."""
    if not all(heading.strip().isdecimal() for heading in headings):
        return False
    numbers = [int(heading) for heading in headings]
    return numbers == sorted(set(numbers))
