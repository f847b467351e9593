"""How a file marks a missing value, and what the report says about one."""

import re

from labkit.report.read.table import Column

KEEP_THE_ROW = "Leaving cases out could bias the report."
# This is matched against lower-case text.
MISSING_VALUE = re.compile(
    r"""
    n/?a | nan | null | <na>
    | \\n                        # \N, from databases
    | (\d+:)? \?                 # ? or 1:?, from Weka
    | \#n/a | \#[a-z/0]+[!?]     # Excel's errors, such as #DIV/0!
    """,
    re.VERBOSE,
)
# An ID is missing only in these exact spellings, because Nan may be somebody's name.
MISSING_IDS = frozenset(
    ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", r"\N", "?"]
)


def is_missing(cell: str) -> bool:
    return not cell or bool(MISSING_VALUE.fullmatch(cell.lower()))


def empty_cell_message(column: Column) -> str:
    problem = "the cell is empty" if column.separator else "the value is missing"
    return f"{problem}. If the row is a case, fill it in. {KEEP_THE_ROW}"
