"""The code in a handed-in file, and the chapter that it belongs to. Names and metadata are not used."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.cells import split_cells
from labkit.practice.course import Chapter, Course
from labkit_teach.grading.collect.entries import Entry, Unreadable
from labkit_teach.grading.limits import MIB, Limits

SCRIPT_SUFFIXES = ("", ".py", ".txt")  # a browser may add .txt, and Drive may drop the ending
MOST_CODE = 4 * MIB
MOST_LINES = 20_000
CHECKED = re.compile(r"""\bcheck\( *["']?(\d+\.\d+|\w+)\b(?![#.])""")
DEFINED = re.compile(r"^ ?(?:def +(\w+)|(\w+) *[:=])", re.MULTILINE)
STARTED = re.compile(r"""\bstart\( *["'](\d\d)""")
VERDICT = re.compile(r"^(✓ Correct|✓ Right\.|✗ Not yet|Not attempted)", re.MULTILINE)
GREETING = re.compile(r"These are the numbers for\s(\S{1,100})\.\sIs")
IN_PROGRESS_TABLE = re.compile(r"^\d+\.\d+ (\w+) +correct ", re.MULTILINE)


@dataclass(frozen=True)
class CodeCell:
    source: str
    run_number: int | None = None  # its place in the order that the student ran the cells
    passed: tuple[str, ...] = ()  # exercises that its saved output calls correct
    shown_to: str = ""  # the ID that a handout's saved output greets


def read_cells(entry: Entry, limits: Limits) -> list[CodeCell]:
    """No cells if the file is neither a notebook nor a script."""
    data = entry.read(limits)
    text = data.decode(json.detect_encoding(data), errors="replace")  # UTF-8, or 16 from Notepad
    if not text.strip():
        raise Unreadable("is empty")
    marked_as_cells = re.search(r"(?m)^# %%", text)
    if text.lstrip().startswith("{") and '"cell_type"' in text:
        cells = _notebook_cells(text)
    elif marked_as_cells or entry.suffix in SCRIPT_SUFFIXES:
        cells = _script_cells(text)
    elif entry.suffix == ".ipynb":
        cells = _script_cells(text) if STARTED.search(text) else _notebook_cells(text)
    else:
        return []
    code = "\n".join(cell.source for cell in cells)
    if len(code) > MOST_CODE or code.count("\n") > MOST_LINES:
        raise Unreadable(
            f"is too large (over {MOST_CODE // MIB} MiB or {MOST_LINES:,} lines of code)"
        )
    return cells


def _notebook_cells(text: str) -> list[CodeCell]:
    try:
        return [_code_cell(c) for c in json.loads(text)["cells"] if c.get("cell_type") == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("is corrupt (not a valid notebook)") from error


def _code_cell(cell: dict[str, Any]) -> CodeCell:
    source, number = "".join(cell.get("source") or ""), cell.get("execution_count")
    try:
        outputs = [
            out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell["outputs"]
        ]
        shown = "\n".join(map("".join, outputs))
    except (LookupError, TypeError, AttributeError):  # damaged output is no reason to lose the code
        shown = ""
    # A loop may check one name many times, and then the last verdict is the one that stands.
    names, verdicts = CHECKED.findall(_without_comments(source)), VERDICT.findall(shown)
    latest = dict(zip(names[-len(verdicts) :], verdicts[-len(names) :], strict=False))
    passed = [name for name, verdict in latest.items() if verdict.startswith("✓")]
    passed += IN_PROGRESS_TABLE.findall(shown)
    greeted = "".join(GREETING.findall(shown)[:1])
    return CodeCell(source, number if isinstance(number, int) else None, tuple(passed), greeted)


def _script_cells(text: str) -> list[CodeCell]:
    # The added marker makes a cell of what comes first, or of a file that has no markers.
    # Prose cells are comments, and are kept because code can be typed below them.
    return [CodeCell(cell.source) for cell in split_cells("# %%\n" + re.sub(r"\r\n?", "\n", text))]


def _without_comments(code: str) -> str:
    return re.sub(r"(?m)^[ \t]*#.*", "", code)


@dataclass(frozen=True, order=True)
class Evidence:
    """How much a file looks like a chapter."""

    signs: int  # calls of `start` and `check`, which a mere helper file would not have
    answers: int


def recognise(
    cells: Sequence[CodeCell], course: Course, assigned: Sequence[Chapter] = ()
) -> dict[str, Evidence]:
    """The chapter that these cells are, by name; more than one if they were pasted together."""
    code = _without_comments("\n".join(cell.source for cell in cells))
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
