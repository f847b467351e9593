"""Run one file so that a fault in one place costs only the answers that it touches."""

import ast
import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from labkit.practice.checking.attempt import Result, as_data
from labkit.practice.checking.slips.edits.names import IMPORTS
from labkit.practice.checking.slips.kinds import MESSAGES
from labkit.practice.checking.slips.search import Repair
from labkit.practice.definitions import Case, Function
from labkit_teach.grading.collect.statements import Statement, needed
from labkit_teach.grading.run.kernel import Kernel, Stopped

MOST_PASSES = 20
MOST_VERSIONS = 50
QUICK_SECONDS = 1  # a slower statement is repeated only if an answer needs it
PATIENCE = 2  # lost kernels, after which only what the answers need is run
ASK = "__import__('sys').modules['labkit_teach.grading.run.observer'].observer.{}({!r})"
REPAIR_SECONDS = 2
GARBLED = "gave a result that is too large or cannot be read"
RESULT_SHAPES = (
    {"error": str, "detail": str},
    {"endless": bool},
    {"borrowed": str},
    {"uncallable": str},
)


class Run:
    def __init__(
        self, kernel: Kernel, statements: Sequence[Statement], names: Sequence[str]
    ) -> None:
        self.kernel, self.statements, self.names = kernel, statements, names
        self.needed = needed(statements, names)
        # Each worked answer as each statement left it, and as each statement passed it to `check`.
        self.values: dict[str, dict[Statement, Any]] = defaultdict(dict)
        self.checked: dict[str, dict[Statement, Any]] = defaultdict(dict)
        self.versions: dict[str, list[Statement]] = defaultdict(list)  # where each was written
        self.errors = {s: s.syntax_error for s in statements if s.syntax_error}
        self.fatal: dict[Statement, str] = {}
        self.skipped: set[Statement] = set()  # for want of time
        self.stand_ins: list[str] = []
        self.every_error: set[str] = set()  # one that a second pass mends may still have done harm
        self._history: list[Statement] = []  # what a new kernel must repeat
        self._latest: dict[str, str] = {}
        self._writers: dict[str, Statement] = {}
        # Statements that no answer needs have a budget of their own, so they can cost no mark.
        seconds = min(kernel.limits.total_time, (kernel.rules.finish_by - time.monotonic()) / 3)
        self._seconds_left = {True: seconds, False: seconds / 2}

    @property
    def met_a_full_disk(self) -> bool:
        """An error may tell of one that was freed before the kernel's next look."""
        return self.kernel.met_a_full_disk or any("No space left" in e for e in self.every_error)

    async def run_cells(self) -> None:
        """Run everything in order; then, as a student would, run again the cells that came early."""
        await self._run(self.statements)
        stale = {s.cell for s in self.needed} if self._is_out_of_order() else set()
        for _ in range(MOST_PASSES):
            failed = {s for s in self.errors if not s.syntax_error}
            cells = stale | {statement.cell for statement in failed}
            await self._run([s for s in self.statements if s.cell in cells and not s.is_stub])
            if not failed - self.errors.keys():
                break

    def _is_out_of_order(self) -> bool:
        """Is an answer worked out from a name that is set further down?"""
        later: set[str] = set()
        for statement in reversed(self.statements):
            at_once = statement in self.needed and not statement.source.startswith("def ")
            if at_once and statement.reads & later:
                return True
            later |= statement.writes
        return False

    async def _run(self, statements: Sequence[Statement]) -> None:
        for statement in statements:
            if statement.syntax_error or statement in self.fatal:
                continue
            is_needed = statement in self.needed
            if twin := next((s for s in self.fatal if s.source == statement.source), None):
                self.fatal[statement] = self.fatal[twin]
            elif self._seconds_left[is_needed] > 0 and (is_needed or len(self.fatal) < PATIENCE):
                await self._run_timed(statement, is_needed)
            elif statement not in self._history:
                self.skipped.add(statement)

    async def _run_timed(self, statement: Statement, is_needed: bool) -> None:
        started = time.monotonic()
        try:
            await self._revive()
            started = time.monotonic()  # starting again is our work, and not the student's
            self._note(statement, await self.kernel.execute(statement.source))
        except Stopped as cause:
            self.fatal[statement] = str(cause)
            self.errors.pop(statement, None)
        seconds = time.monotonic() - started
        self._seconds_left[is_needed] -= seconds
        worth_repeating = is_needed or seconds < QUICK_SECONDS or "import" in statement.source
        if statement not in self.fatal and worth_repeating:
            self._history.append(statement)

    async def _revive(self) -> None:
        """Start a kernel if there is none, and bring it to where the last one was."""
        while not self.kernel.client:
            await self.kernel.start()
            for statement in self._history:
                try:
                    await self.kernel.execute(statement.source)
                except Stopped as cause:
                    self.fatal[statement] = str(cause)
                    self._history.remove(statement)
                    break

    def _note(self, statement: Statement, report: dict[str, Any]) -> None:
        if "error" in report:
            self.errors[statement] = str(report["error"])[:300]
            self.every_error.add(self.errors[statement])
        else:
            self.errors.pop(statement, None)
            self._writers |= dict.fromkeys(statement.writes, statement)
        with contextlib.suppress(LookupError, TypeError, ValueError, OverflowError, AttributeError):
            self.stand_ins = [str(name)[:20] for name in report["stand_ins"][:9]]
            for name in self.names:
                count, kept = min(int(report["versions"].get(name, 0)), 10**4), self.versions[name]
                kept[count:] = [self._writers.get(name, statement)] * (count - len(kept))
            for name, value in report["values"]:
                written = self._writers.get(name) is statement
                if name in self.names and (written or self._latest.get(name) != repr(value)):
                    self.values[name][statement], self._latest[name] = as_data(value), repr(value)
            for name, value in report["checked"]:
                if name in self.names:
                    self.checked[name][statement] = as_data(value)

    async def attempt(
        self, exercise: Function, version: int, cases: Sequence[Case]
    ) -> list[list[Result]]:
        """What one version of a function does with these inputs. Raises Stopped."""
        await self._revive()
        request = json.dumps(
            [exercise.name, version, cases, exercise.library.may_call], default=as_data
        )
        report = await self.kernel.execute(ASK.format("attempt", request))
        runs: Any = report.get("runs")
        if not (_is_list(runs, 1, 2) and all(_is_list(run, len(cases)) for run in runs)):
            raise Stopped(GARBLED)
        return [[_checked(result) for result in run] for run in runs]

    async def repair(
        self, exercise: Function, version: int, cases: Sequence[Case], targets: object
    ) -> Repair:
        """The slips in one version of a function. Raises Stopped."""
        await self._revive()
        request = [exercise.name, version, cases, targets, REPAIR_SECONDS]
        report = await self.kernel.execute(
            ASK.format("repair", json.dumps(request, default=as_data))
        )
        slips: Any = report.get("slips")
        run: Any = report.get("run")
        if not (_is_list(slips, *range(9)) and _is_list(run, 0, len(cases))):
            raise Stopped(GARBLED)
        return Repair([slip for slip in slips if self._is_theirs(slip)], [*map(_checked, run)])

    def _is_theirs(self, slip: Any) -> bool:
        """By now the kernel has seen the hidden cases, so it may quote only the student's code."""
        if not (
            _is_list(slip, 3) and all(isinstance(s, str) for s in slip) and slip[0] in MESSAGES
        ):
            return False
        written = "\n".join(_unparsed(statement.source) for statement in self.statements)
        known = f"{written} {' '.join(IMPORTS.values())}"
        names = slip[2].split(", ")
        quotes = [slip[1], *(names if all(map(str.isidentifier, names)) else [slip[2]])]
        return all(quote in known for quote in quotes)


def _unparsed(source: str) -> str:
    try:
        return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return ""


def _is_list(value: Any, *lengths: int) -> bool:
    return isinstance(value, list) and len(value) in lengths


def _checked(result: Any) -> Result:
    """The verdict trusts the shape of a result, and the kernel may have forged this one."""
    if not isinstance(result, dict):
        raise Stopped(GARBLED)
    extras = {key: str(result.pop(key))[:400] for key in ("printed", "waiting") if key in result}
    if result.keys() == {"value"}:
        return {"value": as_data(result["value"]), **extras}
    if {key: type(value) for key, value in result.items()} not in RESULT_SHAPES:
        raise Stopped(GARBLED)
    return {k: v[:400] if isinstance(v, str) else v for k, v in result.items()} | extras
