"""Run one file so that a fault in one place costs only the answers that it touches."""

import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from labkit.practice.attempt import Result, as_data
from labkit.practice.definitions import Case, Function
from labkit_teach.grading.kernel import Kernel, Stopped
from labkit_teach.grading.statements import Statement, needed

MOST_PASSES = 20
MOST_VERSIONS = 50
PATIENCE = 2  # lost kernels, after which only what the answers need is run
ATTEMPT = "__import__('sys').modules['labkit_teach.grading.observer'].observer.attempt({!r})"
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
        self.values: dict[str, list[Any]] = defaultdict(list)  # each version of a worked answer
        self.versions: dict[str, int] = {}  # how many the kernel holds of each function
        self.errors = {s: s.syntax_error for s in statements if s.syntax_error}
        self.fatal: dict[Statement, str] = {}
        self.history: list[Statement] = []  # what a new kernel must repeat
        self.out_of_time = False

    async def run_cells(self) -> None:
        """Run everything in order; then, as a student would, run again the cells that came early."""
        await self._revive()
        started = time.monotonic()
        await self._run(self.statements, started)
        stale = {s.place for s in self.needed} if self._is_out_of_order() else set()
        for _ in range(MOST_PASSES):
            failed = {s for s in self.errors if not s.syntax_error}
            places = stale | {statement.place for statement in failed}
            again = [s for s in self.statements if s.place in places and not s.is_stub]
            await self._run(again, started)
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

    async def _run(self, statements: Sequence[Statement], started: float) -> None:
        for statement in statements:
            share_used = (time.monotonic() - started) / self.kernel.limits.total_time
            if share_used > 1:
                self.out_of_time = True
                return
            hurried = len(self.fatal) >= PATIENCE or share_used > 0.5
            repeats_fatal = any(statement.source == other.source for other in self.fatal)
            if (
                statement.syntax_error
                or repeats_fatal
                or (hurried and statement not in self.needed)
            ):
                continue
            await self._revive()
            if await self._execute(statement):
                self.history.append(statement)

    async def _revive(self) -> None:
        """Start a kernel if there is none, and bring it to where the last one was."""
        while not self.kernel.client:
            await self.kernel.start()
            for statement in self.history:
                if not await self._execute(statement, replay=True):
                    self.history.remove(statement)
                    break

    async def _execute(self, statement: Statement, replay: bool = False) -> bool:
        try:
            report = await self.kernel.execute(statement.source)
        except Stopped as cause:
            self.fatal[statement] = str(cause)
            self.errors.pop(statement, None)
            return False
        if replay:
            return True
        if "error" in report:
            self.errors[statement] = str(report["error"])[:300]
        else:
            self.errors.pop(statement, None)
        with contextlib.suppress(LookupError, TypeError, ValueError, OverflowError, AttributeError):
            self.versions = {n: int(report["versions"].get(n, 0)) for n in self.names}
            for name, value in report["values"]:
                kept, value = self.values[name], as_data(value)
                if name in self.names and repr(kept[-1:]) != repr([value]):
                    kept[:] = [*kept[-MOST_VERSIONS:], value]
        return True

    async def attempt(
        self, exercise: Function, version: int, cases: Sequence[Case]
    ) -> list[list[Result]]:
        """What one version of a function does with these inputs. Raises Stopped."""
        await self._revive()
        request = json.dumps([exercise.name, version, cases, exercise.may_call], default=as_data)
        report = await self.kernel.execute(ATTEMPT.format(request))
        runs: Any = report.get("runs")
        if not (_is_list(runs, 1, 2) and all(_is_list(run, len(cases)) for run in runs)):
            raise Stopped(GARBLED)
        return [[_checked(result) for result in run] for run in runs]


def _is_list(value: Any, *lengths: int) -> bool:
    return isinstance(value, list) and len(value) in lengths


def _checked(result: Any) -> Result:
    """The verdict trusts the shape of a result, and the kernel may have forged this one."""
    if isinstance(result, dict) and result.keys() == {"value"}:
        return {"value": as_data(result["value"])}
    if isinstance(result, dict) and {k: type(v) for k, v in result.items()} in RESULT_SHAPES:
        return {
            key: value[:400] if isinstance(value, str) else value for key, value in result.items()
        }
    raise Stopped(GARBLED)
