"""The kernel's side: start it, and report each answer as plain data.

This shares a process with the student's code, so it holds no right answer and nothing that it
reports is trusted.
"""

import builtins
import contextlib
import json
import random
import resource
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np

import labkit
from labkit.practice.checking.attempt import as_data, attempt_function, builtin_kind
from labkit_teach.grading.run import stand_ins

MIME = "application/x.labkit"
LONGEST_VALUE = 20_000  # characters in a worked answer
MOST_RETRIES = 4
Version = tuple[Any, dict[str, Any]]  # an answer, and the globals that it used at the time


class Observer:
    """Keeps every version of every answer, since a later cell may spoil an earlier one."""

    def __init__(self, shell: Any, settings: dict[str, Any]) -> None:
        self.namespace = shell.user_ns
        self.publish = shell.display_pub.publish
        self.labels: dict[str, str] = settings["labels"]
        self.versions: dict[str, list[Version]] = {name: [] for name in settings["functions"]}
        self.most_output = settings["output"]
        self.oversized: dict[str, Any] = {}
        self.report: dict[str, Any] = {}
        shell.events.register("pre_run_cell", self.before)
        shell.events.register("post_run_cell", self.after)

    def before(self, info: object) -> None:
        self.report = {"values": [], "checked": []}
        stand_ins.console(self.most_output)

    def after(self, result: Any) -> None:
        stand_ins.console(self.most_output)  # the kernel cannot reply without a sound sys.stdout
        for name in self.labels.values():
            self.note(name, self.namespace.get(name, ...), "values")
        if error := result.error_before_exec or result.error_in_exec:
            kind = builtin_kind(error) if isinstance(error, OSError) else type(error).__name__
            self.report["error"] = f"{kind}: {error}"[:300]
            self.report["exhausted"] = isinstance(error, MemoryError)
        self.report["stand_ins"] = stand_ins.in_use()
        self.report["versions"] = {name: len(kept) for name, kept in self.versions.items()}
        text = json.dumps(self.report)
        self.publish({MIME: text if len(text) <= self.most_output else "{}"})

    def check(self, name: Any, *answer: Any, **named: Any) -> stand_ins.Nothing:
        """Stands in for `check`, which accepts an answer kept under another name."""
        name = str(getattr(name, "__name__", name))
        name = self.labels.get(name, name)
        if name in self.labels.values():
            for value in (*answer, *named.values()):
                self.note(name, value, "checked")
        return stand_ins.Nothing("check")

    def note(self, name: str, answer: Any, source: str) -> None:
        if name in self.versions:
            self._note_function(name, answer)
        elif name not in self.oversized or self.oversized[name] is not answer:
            with contextlib.suppress(Exception):
                value = as_data(answer)
                if len(repr(value)) > LONGEST_VALUE:
                    self.oversized[name], value = answer, "<too large>"
                self.report[source].append([name, value])

    def _note_function(self, name: str, answer: Any) -> None:
        used, kept = self._globals_of(answer), self.versions[name]
        before, used_before = kept[-1] if kept else (..., {})
        if list(map(id, [answer, *used.values()])) == list(
            map(id, [before, *used_before.values()])
        ):
            return
        # It may call another exercise's answer, so also try it with that answer's earlier versions.
        for helper in (other for other in self.versions if other in used and other != name):
            kept += [
                (answer, used | theirs | {helper: earlier})
                for earlier, theirs in self.versions[helper][-MOST_RETRIES:]
                if earlier is not used[helper]
            ]
        kept.append((answer, used))

    def attempt(self, request: str) -> None:
        name, version, cases, may_call = json.loads(request)
        with self._as_it_was(name, version) as answer:
            self.report["runs"] = attempt_function(answer, list(map(tuple, cases)), may_call)

    def repair(self, request: str) -> None:
        """Asked only once all the marks are made, since the request holds right results."""
        from labkit.practice.checking.slips.search import find_repair

        name, version, cases, targets, seconds = json.loads(request)
        with self._as_it_was(name, version) as answer:
            repair = find_repair(answer, list(map(tuple, cases)), targets, seconds)
        self.report |= {"slips": repair.slips, "run": repair.run}

    @contextlib.contextmanager
    def _as_it_was(self, name: str, version: int) -> Iterator[Any]:
        answer, used = self.versions[name][version]
        latest = dict(self.namespace)
        self.namespace.update(used)
        _seed()
        try:
            yield answer
        finally:
            for key in used.keys() - latest.keys():
                self.namespace.pop(key, None)
            self.namespace.update(latest)
            stand_ins.close_figures()

    def _globals_of(self, answer: Any) -> dict[str, Any]:
        used: dict[str, Any] = {}
        functions = [answer]
        for function in functions:
            if not isinstance(function, FunctionType) or function.__globals__ is not self.namespace:
                continue
            for name in _names(function.__code__):
                home = self.namespace if name in self.namespace else vars(builtins)
                if name in home and name not in used and name != "input":
                    used[name] = home[name]
                    functions.append(used[name])
        return used


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 - students use the global generator


observer: Observer


def main() -> None:
    global observer
    connection_file, settings = sys.argv[1], json.loads(sys.argv[2])
    sys.modules.update(dict.fromkeys(["debugpy", "jedi"]))  # type: ignore[arg-type]  # slow, unused
    from ipykernel.kernelapp import IPKernelApp

    app: Any = IPKernelApp.instance(capture_fd_output=False)
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
    del sys.argv[1:]
    sys.path.insert(0, "")  # as in their own kernel; labkit and NumPy are loaded already
    app.shell.user_ns["__file__"] = str(
        Path("work.py").resolve()
    )  # a script may look beside itself
    observer = Observer(app.shell, settings)
    stand_ins.silence(app.shell, isolated=settings["isolated"])
    vars(labkit)["check"] = vars(sys.modules["labkit.handout"])["check"] = observer.check
    _seed()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (settings["output"],) * 2)
    for limit, most in {resource.RLIMIT_DATA: "memory", resource.RLIMIT_NPROC: "threads"}.items():
        with contextlib.suppress(ValueError):  # there may be a tighter limit already
            resource.setrlimit(limit, (settings[most],) * 2)
    app.start()
