"""Run one file so that a fault in one place costs only the answers that it touches."""

import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from labkit.practice.checking.attempt import Result, as_data
from labkit.practice.checking.slips.search import Repair
from labkit.practice.definitions import Case, Function
from labkit_teach.grading.collect.statements import Statement, needed
from labkit_teach.grading.run import orders, reports
from labkit_teach.grading.run.kernel import Kernel, Stopped

MOST_PASSES = 20
MOST_VERSIONS_REPORTED = 10_000  # of one function
LONGEST_ERROR = 300  # characters
QUICK_SECONDS = 1  # a slower statement is repeated only if an answer needs it
PATIENCE = 2  # lost kernels, after which only what the answers need is run
OBSERVER = "__import__('sys').modules['labkit_teach.grading.run.observer'].observer"
REPAIR_SECONDS = 2


@dataclass
class Budget:
    seconds_left: float


class Run:
    def __init__(
        self, kernel: Kernel, statements: Sequence[Statement], names: Sequence[str]
    ) -> None:
        self.kernel, self.statements, self.names = kernel, statements, names
        self.needed = needed(statements, names)
        self.tried: list[Statement] = []  # in the order that they were run, with any repeats
        # Each worked answer as each statement left it, and as each statement passed it to `check`.
        self.values: dict[str, dict[Statement, Any]] = defaultdict(dict)
        self.checked: dict[str, dict[Statement, Any]] = defaultdict(dict)
        self.versions: dict[str, list[Statement]] = defaultdict(list)  # where each was written
        self.errors = {s: s.syntax_error for s in statements if s.syntax_error}
        self.fatal: dict[Statement, str] = {}  # those that cost a kernel, and how
        self.skipped: set[Statement] = set()  # for want of time
        self.stand_ins: list[str] = []
        self.every_error: set[str] = set()  # one that a second pass mends may still have done harm
        self._history: list[Statement] = []  # what a new kernel must repeat
        self._latest_values: dict[str, str] = {}
        self._latest_writers: dict[str, Statement] = {}
        # Statements that no answer needs have a budget of their own, so they can cost no mark.
        seconds = min(kernel.limits.total_time, (kernel.rules.finish_by - time.monotonic()) / 3)
        self._time_for_answers = Budget(seconds)
        self._time_for_the_rest = Budget(seconds / 2)

    @property
    def met_a_full_disk(self) -> bool:
        """An error may tell of one that was freed before the kernel's next look."""
        return self.kernel.met_a_full_disk or any("No space left" in e for e in self.every_error)

    async def run_from_the_top(self) -> None:
        """Run everything in order; then, as a student would, run again the cells that came early."""
        for statement in self.statements:
            await self._run(statement)
        out_of_date = set()
        if orders.uses_a_name_set_later(self.statements, self.needed):
            out_of_date = {statement.cell for statement in self.needed}
        for _ in range(MOST_PASSES):
            failed = {statement for statement in self.errors if not statement.syntax_error}
            cells = out_of_date | {statement.cell for statement in failed}
            for statement in self.statements:
                if statement.cell in cells and not statement.is_stub:
                    await self._run(statement)
            mended = failed - self.errors.keys()
            if not mended:
                break

    async def run_in_order(self, order: orders.Order) -> None:
        """Run each cell as a kernel does, which is only as far as its first error."""
        for cell in order:
            for statement in cell:
                await self._run(statement)
                # An error that the student's kernel did not meet must not end the cell.
                if statement in self.errors and not self._ran_cleanly_for_them(statement):
                    break

    def _ran_cleanly_for_them(self, statement: Statement) -> bool:
        cell = self.kernel.work.cells[statement.cell]
        return cell.run_number is None or cell.output.ran_cleanly

    async def _run(self, statement: Statement) -> None:
        if statement.syntax_error or statement in self.fatal:
            return
        self.tried.append(statement)
        for other, cause in self.fatal.items():
            if other.source == statement.source:  # a copy would only cost another kernel
                self.fatal[statement] = cause
                return
        is_needed = statement in self.needed
        budget = self._time_for_answers if is_needed else self._time_for_the_rest
        if budget.seconds_left > 0 and (is_needed or len(self.fatal) < PATIENCE):
            seconds = await self._run_timed(statement)
            budget.seconds_left -= seconds
            worth_repeating = is_needed or seconds < QUICK_SECONDS or "import" in statement.source
            if worth_repeating and statement not in self.fatal:
                self._history.append(statement)
        elif statement not in self._history:
            self.skipped.add(statement)

    async def _run_timed(self, statement: Statement) -> float:
        started = time.monotonic()
        try:
            await self._revive()
            started = time.monotonic()  # starting again is our work, and not the student's
            self._note(statement, await self.kernel.execute(statement.source))
        except Stopped as cause:
            self.fatal[statement] = str(cause)
            self.errors.pop(statement, None)
        return time.monotonic() - started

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
            self.errors[statement] = str(report["error"])[:LONGEST_ERROR]
            self.every_error.add(self.errors[statement])
        else:
            self.errors.pop(statement, None)
            self._latest_writers |= dict.fromkeys(statement.writes, statement)
        # The student's code may have forged the report, so it may have any shape.
        with contextlib.suppress(LookupError, TypeError, ValueError, OverflowError, AttributeError):
            self.stand_ins = [str(name)[:20] for name in report["stand_ins"][:9]]
            self._note_versions(statement, report["versions"])
            self._note_values(statement, report["values"])
            for name, value in report["checked"]:
                if name in self.names:
                    self.checked[name][statement] = as_data(value)

    def _note_versions(self, statement: Statement, counts: dict[str, int]) -> None:
        for name in self.names:
            count = min(int(counts.get(name, 0)), MOST_VERSIONS_REPORTED)
            versions = self.versions[name]
            del versions[count:]  # a new kernel may hold fewer than the last one did
            versions += [self._latest_writers.get(name, statement)] * (count - len(versions))

    def _note_values(self, statement: Statement, values: list[tuple[str, Any]]) -> None:
        for name, value in values:
            was_written = self._latest_writers.get(name) is statement
            has_changed = self._latest_values.get(name) != repr(value)
            if name in self.names and (was_written or has_changed):
                self.values[name][statement] = as_data(value)
                self._latest_values[name] = repr(value)

    async def attempt(
        self, exercise: Function, version: int, cases: Sequence[Case]
    ) -> list[list[Result]]:
        """What one version of a function does with these inputs. Raises Stopped."""
        request = [exercise.name, version, cases, exercise.library.may_call]
        return reports.runs_in(await self._ask("attempt", request), len(cases))

    async def repair(
        self, exercise: Function, version: int, cases: Sequence[Case], targets: object
    ) -> Repair:
        """The slips in one version of a function. Raises Stopped."""
        request = [exercise.name, version, cases, targets, REPAIR_SECONDS]
        return reports.repair_in(await self._ask("repair", request), len(cases), self.statements)

    async def _ask(self, method: str, request: Sequence[object]) -> dict[str, Any]:
        """Call a method of the observer, inside the kernel."""
        await self._revive()
        argument = json.dumps(request, default=as_data)
        return await self.kernel.execute(f"{OBSERVER}.{method}({argument!r})")
