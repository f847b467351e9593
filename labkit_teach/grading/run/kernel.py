"""One limited kernel in a scratch folder, driven through nbclient a statement at a time."""

import asyncio
import contextlib
import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import zmq.asyncio
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete, CellTimeoutError
from nbformat import NotebookNode

from labkit.practice.definitions import Function
from labkit_teach.grading.limits import MIB
from labkit_teach.grading.run.observer import MIME
from labkit_teach.grading.run.sandbox import environment
from labkit_teach.grading.run.scratch import lay_out, scratch_folder
from labkit_teach.grading.run.watchdog import Watchdog, is_disk_full, threads_of_this_user
from labkit_teach.grading.run.work import Rules, Work

LAUNCH = "from labkit_teach.grading.run.observer import main; main()"
MOST_MESSAGES = 1_000  # for one statement; an ordinary one sends four
STARTUP_SECONDS = 120
SPARE_THREADS = 1_000  # a backstop, for processes that multiply faster than the watchdog looks
WATCH_SECONDS = 0.05
LOG = logging.Logger("kernel")  # what nbclient would log is reported as a student's status
LOG.addHandler(logging.NullHandler())


class Stopped(Exception):
    """The kernel is lost. The message is the cause, worded to follow what was running."""


class _Manager(AsyncKernelManager):
    spec: KernelSpec

    @property
    def kernel_spec(self) -> KernelSpec:
        return self.spec


class _Client(NotebookClient):
    """Keeps the observer's report, and no other output."""

    report: Any = None
    messages = 0

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> None:
        self.messages += 1
        if msg["content"].get("execution_state") == "idle" or self.messages > MOST_MESSAGES:
            raise CellExecutionComplete
        if msg["msg_type"] == "display_data":
            self.report = msg["content"]["data"].get(MIME, self.report)


class Kernel:
    def __init__(self, work: Work, rules: Rules) -> None:
        self.work, self.rules = work, rules
        self.limits, self.sandbox = rules.limits, rules.sandbox
        chapter, limits = work.chapter, rules.limits
        self.settings = {
            "labels": {chapter.label(exercise): exercise.name for exercise in chapter.exercises},
            "functions": [e.name for e in chapter.exercises if isinstance(e, Function)],
            "memory": limits.memory * MIB,
            "output": limits.max_output * MIB,
            "threads": threads_of_this_user() + SPARE_THREADS + limits.max_processes,
            "isolated": rules.sandbox.is_isolated,
        }
        self.client: _Client | None = None
        self.cleanup = contextlib.ExitStack()
        self.met_a_full_disk = False

    async def start(self) -> None:
        self._seconds_allowed()  # raises Stopped if there is no time left
        scratch = self.cleanup.enter_context(scratch_folder())
        home = lay_out(self.work, scratch / "work")
        log = scratch / "log"
        manager = self._manager(scratch)
        client = _Client(
            _node(cells=[None]),
            manager,
            log=LOG,
            allow_errors=True,
            record_timing=False,
            timeout=self.limits.timeout,
            iopub_timeout=self.limits.timeout,
            raise_on_iopub_timeout=True,
        )
        self.cleanup.callback(_kill, manager)
        with log.open("wb") as errors:
            await client.async_start_new_kernel(
                cwd=home,
                env=environment(scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        # No heartbeat: the process itself is watched.
        client.kc = manager.client(context=manager.context)
        client.kc.start_channels(hb=False, control=False, stdin=False)
        client.kc.allow_stdin = False
        try:
            await client.kc.wait_for_ready(timeout=STARTUP_SECONDS)
        except RuntimeError as error:
            cause = log.read_text(errors="replace").strip().rpartition("\n")[2] or error
            raise ChildProcessError(f"A kernel could not start: {cause}") from error
        self.client = client
        self.watchdog = Watchdog(getattr(manager.provisioner, "pid", 0), scratch, self.limits)

    def _manager(self, scratch: Path) -> _Manager:
        context = zmq.asyncio.Context()
        context.setsockopt(zmq.MAXMSGSIZE, (2 * self.limits.max_output + 5) * MIB)
        context.setsockopt(zmq.RCVHWM, 8)
        context.setsockopt(zmq.RECONNECT_IVL, 20)
        self.cleanup.callback(context.destroy, linger=0)
        connection = str(scratch / "kernel.json")
        manager = _Manager(
            transport="ipc",
            ip=str(scratch / "k"),
            connection_file=connection,
            context=context,
            log=LOG,
        )
        command = [sys.executable, "-P", "-c", LAUNCH, connection, json.dumps(self.settings)]
        manager.spec = KernelSpec(argv=self.sandbox.wrap(command, scratch), language="python")
        return manager

    async def execute(self, source: str) -> dict[str, Any]:
        """Run some code, and return the observer's report: a dictionary that could hold anything."""
        assert self.client
        self.client.report, self.client.messages = "{}", 0
        seconds = self.client.timeout = self.client.iopub_timeout = self._seconds_allowed()
        cell = _node(cell_type="code", source=source)
        self._note_a_full_disk()
        running = asyncio.ensure_future(
            self.client.async_execute_cell(cell, 0, store_history=False)
        )
        try:
            excess = await self._watch(running)
            report = {} if excess else dict(json.loads(self.client.report))
        except Exception as error:  # whatever a kernel sends, it harms only its own student
            timed_out = isinstance(error, CellTimeoutError)
            excess = f"timed out after {seconds} s" if timed_out else "crashed the kernel"
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        self._note_a_full_disk()
        if not excess and report.get("exhausted"):  # what it filled is still in memory
            excess = f"used more than {self.limits.memory} MiB of memory"
        if excess:
            self.stop()
            raise Stopped(excess)
        return report

    async def _watch(self, running: "asyncio.Future[Any]") -> str:
        """Wait for a statement, or say which limit it passed. A quick one cannot pass any."""
        await asyncio.wait([running], timeout=WATCH_SECONDS)
        pause = WATCH_SECONDS
        while not running.done():
            await asyncio.wait([running], timeout=pause)
            self._note_a_full_disk()
            if excess := self.watchdog.excess():
                return excess
            pause = min(2 * pause, 4 * WATCH_SECONDS)
        running.result()
        return ""

    def _note_a_full_disk(self) -> None:
        """Measured, since code that meets one may fail with any error, or with none."""
        self.met_a_full_disk |= is_disk_full(Path(tempfile.gettempdir()))

    def _seconds_allowed(self) -> int:
        left = self.rules.finish_by - time.monotonic()
        if left < 1:
            raise Stopped("was not reached in the time allowed")
        return int(min(self.limits.timeout, left / 4 + 1))  # so that others get their turn

    def stop(self) -> None:
        self.client = None
        self.cleanup.close()


def _node(**fields: object) -> NotebookNode:
    return NotebookNode(metadata={}, **fields)  # type: ignore[no-untyped-call]


def _kill(manager: _Manager) -> None:
    """End the kernel and whatever it started. Nothing is awaited, so Ctrl-C cannot cut it short."""
    if process := getattr(manager.provisioner, "process", None):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
