"""The cells of a notebook, and what their saved outputs say."""

import json
import re
from typing import Any

from labkit_teach.grading.collect.code_cells import (
    CHECKED,
    CodeCell,
    SavedOutput,
    code_in_text,
    without_comments,
)
from labkit_teach.grading.collect.entries import Unreadable

PASSED = ("✓ Correct", "✓ Right.")
PASSED_BUT_FOR_CHOICES = "✓ Right so far"
NOT_PASSED = ("✗ Not yet", "Not attempted", "Not answered", "Not ready", "Filled in")
VERDICT = re.compile(
    "^(" + "|".join(map(re.escape, [*PASSED, PASSED_BUT_FOR_CHOICES, *NOT_PASSED])) + ")",
    re.MULTILINE,
)
GREETING = re.compile(r"These are the numbers for\s(\S{1,100})\.\sIs")
IN_PROGRESS_TABLE = re.compile(r"^\d+\.\d+ (\w+) +correct ", re.MULTILINE)
LONGEST_OUTPUT = 4_000  # characters that are kept of one cell's output


def notebook_cells(text: str) -> list[CodeCell]:
    cells = []
    try:
        for cell in json.loads(text)["cells"]:
            if cell.get("cell_type") == "code":
                cells.append(_code_cell(cell))
            else:
                cells += _text_cell(cell)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("is corrupt (not a valid notebook)") from error
    return cells


def _text_cell(cell: dict[str, Any]) -> list[CodeCell]:
    try:
        return code_in_text("".join(cell.get("source") or ""))
    except TypeError:  # damaged text is no reason to lose the code
        return []


def _code_cell(cell: dict[str, Any]) -> CodeCell:
    source = "".join(cell.get("source") or "")
    number = cell.get("execution_count")
    if not isinstance(number, int):
        number = None
    try:
        output = _saved_output(source, cell["outputs"], was_run=number is not None)
    except (LookupError, TypeError, AttributeError):  # nor is damaged output
        output = SavedOutput()
    return CodeCell(source, number, output)


def _saved_output(source: str, outputs: list[dict[str, Any]], was_run: bool) -> SavedOutput:
    text = "\n".join(map(_plain_text, outputs))
    has_an_error = any(output.get("output_type") == "error" for output in outputs)
    verdicts = _verdicts(source, text)
    passed = [name for name, verdict in verdicts.items() if verdict in PASSED]
    nearly = [name for name, verdict in verdicts.items() if verdict == PASSED_BUT_FOR_CHOICES]
    greeting = GREETING.search(text)
    return SavedOutput(
        text=text[:LONGEST_OUTPUT],
        ran_cleanly=was_run and not has_an_error,
        passed=(*passed, *IN_PROGRESS_TABLE.findall(text)),
        passed_but_for_choices=tuple(nearly),
        shown_to=greeting[1] if greeting else "",
    )


def _plain_text(output: dict[str, Any]) -> str:
    if output.get("output_type") == "error":
        return f"{output.get('ename')}: {output.get('evalue')}"
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _verdicts(source: str, output_text: str) -> dict[str, str]:
    """What `check` last said about each exercise that the cell checks."""
    names = CHECKED.findall(without_comments(source))
    verdicts = VERDICT.findall(output_text)
    # A loop may check one name many times, so the two lists are paired from their ends.
    return dict(zip(names[-len(verdicts) :], verdicts[-len(names) :], strict=False))
