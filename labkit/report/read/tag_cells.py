"""Cells that hold several labels, such as `joy,anger` or `['joy', 'anger']`: notice and split them."""

import ast
import json
import re
from collections.abc import Sequence
from itertools import islice

from labkit.report.read.names import label_key, quoted
from labkit.report.read.table import Column

# For each separator, how many cells must be made of other labels before we believe it. A real
# class is more likely to be called "red orange" or "cat/dog" than "cat;dog".
EVIDENCE_NEEDED = {",": 1, ";": 1, "|": 1, "\n": 1, " ": 3, "+": 3, "/": 3}
MOST_CELLS_EXAMINED = 3_000  # different ones, in each column
DECIMAL_WITH_A_COMMA = re.compile(r"\d+,[05]0?|0,\d+")  # such as a rating of 3,5
IN_QUOTES = r"""  '(?: [^'\\] | \\. )*'  |  "(?: [^"\\] | \\. )*"  """
NUMPY_VALUE = re.compile(rf"np\.\w+ \( ( {IN_QUOTES} | [\d.]+ ) \)", re.VERBOSE)  # np.str_('joy')
LIST_ITEM = re.compile(rf"{IN_QUOTES} | [^,\s] [^,]*", re.VERBOSE)
# The inside of a list may hold a bracket only in quotation marks. So [bug],[ui] is not a list.
INSIDE = rf"(?: {IN_QUOTES} | [^][(){{}}] )*+"
LIST = re.compile(rf"\[{INSIDE}\] | \({INSIDE}\) | \{{{INSIDE}\}}", re.VERBOSE)


def split_cells(cells: Sequence[str], separator: str) -> list[list[str]]:
    """The tags in each cell. If every cell is written as a list, the separator is not needed."""
    if are_lists(cells):
        return [list_items(cell) for cell in cells]
    return [_parts(cell, separator) for cell in cells]


def are_lists(cells: Sequence[str]) -> bool:
    """Whether every cell that is not empty is a list, as Python, JSON or a database writes one."""
    texts = [_plain(cell) for cell in cells if cell.strip()]
    return bool(texts) and all(LIST.fullmatch(text) for text in texts)


def list_items(cell: str) -> list[str]:
    """The items of a cell such as ['joy', 'anger'], {joy,anger} or [3 7]."""
    inside = _plain(cell)[1:-1]
    if re.fullmatch(r"[\d.\s]+", inside):  # NumPy puts only spaces between numbers
        return inside.split()
    items = [_without_quotes(item.strip()) for item in LIST_ITEM.findall(inside)]
    return [item for item in items if item.strip()]


def are_rows_of_flags(lists: Sequence[list[str]]) -> bool:
    """Whether the lists are rows of a 0/1 matrix, such as [1, 0, 1], and not lists of tags."""
    lengths = {len(items) for items in lists}
    if len(lengths) != 1 or lengths <= {0, 1}:
        return False
    items = {item for each in lists for item in each}
    return {label_key(item) for item in items} <= {"0", "1", "false", "true"}


def is_on(flag: str) -> bool:
    return label_key(flag) in ("1", "true")


def refuse_tags(columns: list[Column]) -> None:
    """Stop if the labels look like sets of tags. Each set would be taken for a class of its own."""
    cells: dict[str, Column] = {}
    for column in columns:
        if isinstance(column.cells, list):
            for cell in islice(dict.fromkeys(column.cells), MOST_CELLS_EXAMINED):
                cells.setdefault(cell, column)
    found = find_tags(list(cells))
    if found is None:
        return
    cell, separator = found
    column = cells[cell]
    raise column.error_at(
        list(column.cells).index(cell),
        f"{quoted(cell)} looks like several labels on one case. To judge each label on its own, "
        f"add {tags_option(separator)}. If it is really the name of one class, rename that class.",
    )


def tags_option(separator: str) -> str:
    """The option to advise, for the command and for Python."""
    written = json.dumps(separator)
    return f"--tags {written} (in Python, report's tags={written})"


def find_tags(cells: list[str]) -> tuple[str, str] | None:
    """Given the different cells, one that seems to hold several tags, and its separator."""
    if are_lists(cells):
        cell = _list_of_tags(cells)
        return None if cell is None else (cell, ",")
    for separator in EVIDENCE_NEEDED:
        cell = _joined_tags(cells, separator)
        if cell is not None:
            return cell, separator
    return None


def _list_of_tags(cells: list[str]) -> str | None:
    """Some lists are single classes: [cat], the one-hot row [0, 1, 0], or the range [10, 20]."""
    items_of = {cell: list_items(cell) for cell in cells if cell.strip()}
    lists = list(items_of.values())
    if are_rows_of_flags(lists):
        items_of = {cell: list(filter(is_on, items)) for cell, items in items_of.items()}
    elif all(len(items) == 2 for items in lists) and not re.search("['\"]", "".join(cells)):
        return None
    fullest = max(items_of, key=lambda cell: len(items_of[cell]))
    return fullest if len(items_of[fullest]) > 1 else None


def _joined_tags(cells: list[str], separator: str) -> str | None:
    """A class may have the separator in its name, as "Portland, OR" does. So we need evidence."""
    joined = {}
    for cell in cells:
        if separator in cell and not DECIMAL_WITH_A_COMMA.fullmatch(cell.strip()):
            parts = [label_key(part) for part in _parts(cell, separator)]
            if len(set(parts)) > 1:
                joined[cell] = parts
    if not joined:
        return None

    # The first kind of evidence: every part of a cell also occurs as a label on its own.
    alone = {label_key(cell) for cell in cells if cell not in joined}
    made_of_labels = [cell for cell, parts in joined.items() if alone.issuperset(parts)]
    if len(made_of_labels) >= EVIDENCE_NEEDED[separator]:
        return made_of_labels[0]

    # The second kind: a few parts make many cells, and they do not keep to one place in the cell.
    all_parts = {part for parts in joined.values() for part in parts}
    first_parts = {parts[0] for parts in joined.values()}
    last_parts = {parts[-1] for parts in joined.values()}
    if len(joined) > len(all_parts) and len(first_parts & last_parts) >= 2:
        return next(iter(joined))
    return None


def _plain(cell: str) -> str:
    """A list without the extra words that Python writes for some sets and for NumPy's values."""
    text = cell.strip()
    if text in ("set()", "frozenset()"):
        return "{}"
    if text.startswith("frozenset({"):
        text = text.removeprefix("frozenset(").removesuffix(")")
    return NUMPY_VALUE.sub(r"\1", text)


def _parts(cell: str, separator: str) -> list[str]:
    return [part.strip() for part in cell.split(separator) if part.strip()]


def _without_quotes(item: str) -> str:
    if not re.fullmatch(IN_QUOTES, item, re.VERBOSE):
        return item
    if "\\" not in item:
        return item[1:-1]
    try:  # turn an escape, such as \u00e9, into its character
        return str(json.loads(item) if item.startswith('"') else ast.literal_eval(item))
    except (ValueError, SyntaxError):
        return item[1:-1]
