"""The code in a handed-in file, and the chapter that it belongs to. Metadata is never used."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.practice.course import Chapter, Course
from labkit.script import split_cells
from labkit_teach.grading.collecting import Entry, Unreadable
from labkit_teach.grading.limits import MIB, Limits

SUFFIXES = (".ipynb", ".py", ".txt", ".json")  # browsers add the last two to downloads
MOST_CODE = 4 * MIB
MOST_LINES = 20_000
CHECKED = re.compile(r"""\bcheck\( *["']?(\w+)""")
DEFINED = re.compile(r"^(?:def +(\w+)|(\w+) *[:=])", re.MULTILINE)
STARTED = re.compile(r"""\bstart\( *["'](\d\d)""")


@dataclass(frozen=True)
class CodeCell:
    place: str  # where a student would look for it
    source: str


def read_cells(entry: Entry, limits: Limits) -> list[CodeCell]:
    text = entry.read(limits).decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise Unreadable("is empty")
    is_notebook = entry.suffix == ".ipynb" or (entry.suffix != ".py" and '"cell_type"' in text)
    cells = _notebook_cells(text) if is_notebook else _script_cells(text)
    code = "\n".join(cell.source for cell in cells)
    if len(code) > MOST_CODE or code.count("\n") > MOST_LINES:
        raise Unreadable(
            f"is too large (over {MOST_CODE // MIB} MiB or {MOST_LINES:,} lines of code)"
        )
    return cells


def _notebook_cells(text: str) -> list[CodeCell]:
    try:
        cells = json.loads(text)["cells"]
        sources = ["".join(c.get("source") or "") for c in cells if c.get("cell_type") == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("is corrupt (not a valid notebook)") from error
    return [CodeCell(f"code cell {number}", source) for number, source in enumerate(sources, 1)]


def _script_cells(text: str) -> list[CodeCell]:
    # The added marker makes a cell of what comes first, or of a file that has no markers.
    # Prose cells are comments, and are kept because code can be typed below them.
    cells = split_cells("# %%\n" + re.sub(r"\r\n?", "\n", text))
    return [CodeCell(f"the cell at line {max(1, cell.line - 1)}", cell.source) for cell in cells]


@dataclass(frozen=True, order=True)
class Evidence:
    """How much a file looks like a chapter."""

    signs: int  # calls of `start` and `check`, which a mere helper file would not have
    answers: int


def recognise(
    cells: Sequence[CodeCell], course: Course, assigned: Sequence[Chapter] = ()
) -> dict[str, Evidence]:
    """The chapter that these cells are, by name; more than one if they were pasted together."""
    code = re.sub(r"(?m)^[ \t]*#.*", "", "\n".join(cell.source for cell in cells))
    checked, started = set(CHECKED.findall(code)), set(STARTED.findall(code))
    defined = {function or variable for function, variable in DEFINED.findall(code)}
    found, whole = {}, set()
    for chapter in course.chapters():
        names = {exercise.name for exercise in chapter.exercises}
        signs, answers = len(names & checked) + (chapter.number in started), len(names & defined)
        if signs or answers >= (1 if chapter in assigned else 2):
            found[chapter.name] = Evidence(signs, answers)
        if signs and 2 * answers > len(names):
            whole.add(chapter.name)
    best = max(found, key=lambda name: found[name].signs + found[name].answers, default=None)
    return {name: evidence for name, evidence in found.items() if name == best or name in whole}
