"""Read the cells of a handed-in file. Its content says what kind of file it is, more than its name."""

import json
import re

from labkit_teach.grading.collect.code_cells import STARTED, CodeCell
from labkit_teach.grading.collect.entries import Entry, Unreadable
from labkit_teach.grading.collect.notebooks import notebook_cells
from labkit_teach.grading.collect.scripts import script_cells
from labkit_teach.grading.limits import MIB, Limits

SCRIPT_SUFFIXES = ("", ".py", ".txt")  # a browser may add .txt, and Drive may drop the ending
MOST_CODE = 4 * MIB
MOST_LINES = 20_000


def read_cells(entry: Entry, limits: Limits) -> list[CodeCell]:
    """No cells if the file is neither a notebook nor a script."""
    text = read_text(entry, limits)
    if not text.strip():
        raise Unreadable("is empty")
    cells = _cells_in(text, entry.suffix)
    code = [cell for cell in cells if not cell.is_text]
    if _is_too_large(code):
        raise Unreadable(
            f"is too large (over {MOST_CODE // MIB} MiB or {MOST_LINES:,} lines of code)"
        )
    if _is_too_large(cells):  # long notes are no reason to refuse the work
        return code
    return cells


def read_text(entry: Entry, limits: Limits) -> str:
    data = entry.read(limits)
    return data.decode(json.detect_encoding(data), errors="replace")  # UTF-8, or 16 from Notepad


def is_a_notebook(text: str) -> bool:
    return text.lstrip().startswith("{") and '"cell_type"' in text


def _cells_in(text: str, suffix: str) -> list[CodeCell]:
    if is_a_notebook(text):
        return notebook_cells(text)
    if suffix in SCRIPT_SUFFIXES or re.search(r"(?m)^# %%", text):
        return script_cells(text)
    if suffix == ".ipynb":  # a script under the wrong name, or else a damaged notebook
        return script_cells(text) if STARTED.search(text) else notebook_cells(text)
    return []


def _is_too_large(cells: list[CodeCell]) -> bool:
    code = "\n".join(cell.source for cell in cells)
    return len(code) > MOST_CODE or code.count("\n") > MOST_LINES
