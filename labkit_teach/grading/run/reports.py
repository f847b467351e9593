"""Check what a kernel reports about a function. The student's code may have forged any of it."""

import ast
from collections.abc import Sequence
from typing import Any

from labkit.practice.checking.attempt import Result, as_data
from labkit.practice.checking.slips.edits.names import IMPORTS
from labkit.practice.checking.slips.kinds import MESSAGES
from labkit.practice.checking.slips.search import Repair
from labkit_teach.grading.collect.statements import Statement
from labkit_teach.grading.run.kernel import Stopped

GARBLED = "gave a result that is too large or cannot be read"
LONGEST_TEXT = 400  # characters
MOST_SLIPS = 8
FAILURE_SHAPES = (
    {"error": str, "detail": str},
    {"endless": bool},
    {"borrowed": str},
    {"uncallable": str},
)


def runs_in(report: dict[str, Any], case_count: int) -> list[list[Result]]:
    """The results on the cases as lists and, perhaps, as arrays. Raises Stopped."""
    runs: Any = report.get("runs")
    if not (isinstance(runs, list) and len(runs) in (1, 2)):
        raise Stopped(GARBLED)
    return [_checked_run(run, case_count) for run in runs]


def repair_in(report: dict[str, Any], case_count: int, statements: Sequence[Statement]) -> Repair:
    """Raises Stopped."""
    slips, run = report.get("slips"), report.get("run")
    if not (isinstance(slips, list) and len(slips) <= MOST_SLIPS):
        raise Stopped(GARBLED)
    results = [] if run == [] else _checked_run(run, case_count)
    return Repair([slip for slip in slips if _quotes_only_the_code(slip, statements)], results)


def _quotes_only_the_code(slip: Any, statements: Sequence[Statement]) -> bool:
    """By now the kernel has seen the hidden cases, so it may quote only the student's code."""
    if not (isinstance(slip, list) and [type(part) for part in slip] == [str, str, str]):
        return False
    kind, line, detail = slip
    if kind not in MESSAGES:
        return False
    names = detail.split(", ")
    quotes = [line, *names] if all(map(str.isidentifier, names)) else [line, detail]
    written = "\n".join(_unparsed(statement.source) for statement in statements)
    quotable = f"{written} {' '.join(IMPORTS.values())}"
    return all(quote in quotable for quote in quotes)


def _unparsed(source: str) -> str:
    try:
        return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return ""


def _checked_run(run: Any, case_count: int) -> list[Result]:
    if not (isinstance(run, list) and len(run) == case_count):
        raise Stopped(GARBLED)
    return [_checked_result(result) for result in run]


def _checked_result(result: Any) -> Result:
    """The judge trusts the shape of a result."""
    if not isinstance(result, dict):
        raise Stopped(GARBLED)
    checked: Result = {}
    for key in ("printed", "waiting"):
        if key in result:
            checked[key] = str(result.pop(key))[:LONGEST_TEXT]
    if result.keys() == {"value"}:
        return {"value": as_data(result["value"]), **checked}
    if {key: type(value) for key, value in result.items()} not in FAILURE_SHAPES:
        raise Stopped(GARBLED)
    for key, value in result.items():
        checked[key] = value[:LONGEST_TEXT] if isinstance(value, str) else value
    return checked
