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
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import zmq.asyncio
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete, CellTimeoutError
from nbformat import NotebookNode

from labkit.practice.course import Chapter
from labkit.practice.definitions import Function
from labkit_teach.grading.limits import MIB, Limits
from labkit_teach.grading.observer import MIME
from labkit_teach.grading.sandbox import Sandbox, environment
from labkit_teach.installation import copy_into

LAUNCH = "from labkit_teach.grading.observer import main; main()"
MOST_MESSAGES = 1_000  # for one statement; an ordinary one sends four
STARTUP_SECONDS = 120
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
    def __init__(
        self, chapter: Chapter, files: Mapping[str, bytes], limits: Limits, sandbox: Sandbox
    ) -> None:
        self.files, self.limits, self.sandbox = files, limits, sandbox
        self.course = chapter.course
        self.settings = {
            "labels": {chapter.label(exercise): exercise.name for exercise in chapter.exercises},
            "functions": [e.name for e in chapter.exercises if isinstance(e, Function)],
            "memory": limits.memory * MIB,
            "output": limits.max_output * MIB,
        }
        self.client: _Client | None = None
        self.cleanup = contextlib.ExitStack()

    async def start(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
        scratch = Path(self.cleanup.enter_context(folder)).resolve()
        work, log = scratch / "work", scratch / "log"
        work.mkdir()
        for name, data in self.files.items():
            with contextlib.suppress(OSError):  # a name that this file system refuses
                (work / Path(name).name).write_bytes(data)
        copy_into(work, self.course.data_files())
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
                cwd=work,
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
        cell = _node(cell_type="code", source=source)
        try:
            await self.client.async_execute_cell(cell, 0, store_history=False)
            report = dict(json.loads(self.client.report))
        except Exception as error:  # whatever a kernel sends, it harms only its own student
            self.stop()
            task = asyncio.current_task()
            if task and task.cancelling():  # nbclient mistakes Ctrl-C for a dead kernel
                raise asyncio.CancelledError from error
            if isinstance(error, CellTimeoutError):
                raise Stopped(f"timed out after {self.limits.timeout} s") from error
            raise Stopped("crashed the kernel") from error
        if report.get("exhausted"):  # what it filled is still in memory
            self.stop()
            raise Stopped(f"used more than {self.limits.memory} MiB of memory")
        return report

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
