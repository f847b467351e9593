"""The kernel's side: start it, and report each answer as plain data.

This shares a process with the student's code, so it holds no right answer and nothing that it
reports is trusted.
"""

import builtins
import contextlib
import gc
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

REPORT_SOURCE = "labkit"  # names our payload in the kernel's reply
LONGEST_VALUE = 20_000  # characters in a worked answer
MOST_RETRIES = 4
Version = tuple[Any, dict[str, Any]]  # an answer, and the globals that it used at the time


class Observer:
    """Keeps every version of every answer, since a later cell may spoil an earlier one."""

    def __init__(self, shell: Any, settings: dict[str, Any]) -> None:
        self.namespace = shell.user_ns
        self.add_to_reply = shell.payload_manager.write_payload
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
        if len(text) <= self.most_output:
            self.add_to_reply({"source": REPORT_SOURCE, "report": text})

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
            return
        if name in self.oversized and self.oversized[name] is answer:
            return  # it would be slow to measure again after every statement
        with contextlib.suppress(Exception):
            value = as_data(answer)
            if len(repr(value)) > LONGEST_VALUE:
                self.oversized[name] = answer
                value = "<too large>"
            self.report[source].append([name, value])

    def _note_function(self, name: str, answer: Any) -> None:
        used, kept = self._globals_of(answer), self.versions[name]
        latest = kept[-1] if kept else (..., {})
        if _identities((answer, used)) == _identities(latest):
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
        """One version of a function, with the globals that it had when it was noted."""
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
        """The global names that a function uses, with those of the functions that it uses."""
        used: dict[str, Any] = {}
        functions = [answer]
        for function in functions:  # the list grows as we go
            if not isinstance(function, FunctionType) or function.__globals__ is not self.namespace:
                continue
            for name in _names(function.__code__):
                home = self.namespace if name in self.namespace else vars(builtins)
                if name in home and name not in used and name != "input":
                    used[name] = home[name]
                    functions.append(used[name])
        return used


def _identities(version: Version) -> list[int]:
    """Versions are compared by these, since a student's object can define `==` in any way."""
    answer, used = version
    return [id(answer), *map(id, used.values())]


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
    app = _kernel_app(connection_file)
    del sys.argv[1:]
    sys.path.insert(0, "")  # as in their own kernel; labkit and NumPy are loaded already
    app.shell.user_ns["__file__"] = str(Path("work.py").resolve())  # for a script's own folder

    observer = Observer(app.shell, settings)
    stand_ins.silence(app.shell, isolated=settings["isolated"])
    vars(labkit)["check"] = vars(sys.modules["labkit.handout"])["check"] = observer.check
    _seed()
    _set_limits(settings)
    gc.freeze()  # later collections need not look through all that has been imported
    gc.enable()
    app.start()


def _kernel_app(connection_file: str) -> Any:
    for slow_and_unused in ("debugpy", "jedi"):
        sys.modules[slow_and_unused] = None  # type: ignore[assignment]  # so that its import fails
    from ipykernel.kernelapp import IPKernelApp

    app: Any = IPKernelApp.instance(capture_fd_output=False)
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
    # Nobody listens to these messages, and sending them slows every statement down.
    app.kernel._publish_status = app.kernel._publish_execute_input = stand_ins.Nothing("publish")
    return app


def _set_limits(settings: dict[str, Any]) -> None:
    """Each is both the soft and the hard limit, so that the work cannot raise it."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (settings["output"], settings["output"]))
    limits = {resource.RLIMIT_DATA: settings["memory"], resource.RLIMIT_NPROC: settings["threads"]}
    for kind, most in limits.items():
        with contextlib.suppress(ValueError):  # there may be a tighter limit already
            resource.setrlimit(kind, (most, most))
