"""One limited Jupyter kernel in a scratch folder, which is sent one statement at a time.

The observer's report comes in the kernel's reply. Nothing listens to the kernel's other messages,
which hold only output.
"""

import contextlib
import json
import logging
import os
import queue
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import zmq.asyncio
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager

from labkit.practice.definitions import Function
from labkit_teach.grading.limits import MIB
from labkit_teach.grading.run.observer import REPORT_SOURCE
from labkit_teach.grading.run.sandbox import environment
from labkit_teach.grading.run.scratch import lay_out, scratch_folder
from labkit_teach.grading.run.watchdog import Watchdog, is_disk_full, threads_of_this_user
from labkit_teach.grading.run.work import Rules, Work

# Collecting garbage would only slow the imports down. `main` turns it on again.
LAUNCH = "import gc; gc.disable(); from labkit_teach.grading.run.observer import main; main()"
STARTUP_SECONDS = 120
SPARE_THREADS = 1_000  # a backstop, for processes that multiply faster than the watchdog looks
FIRST_LOOK_SECONDS = 0.1  # a statement that is quicker than this cannot pass a limit by much
LOOK_SECONDS = 0.2  # between the watchdog's later looks
CRASHED = "crashed the kernel"
LOG = logging.Logger("kernel")  # what Jupyter would log is reported as a student's status
LOG.addHandler(logging.NullHandler())


class Stopped(Exception):
    """The kernel is lost. The message is the cause, worded to follow what was running."""


class _Manager(AsyncKernelManager):
    """Starts the command in `spec`, and not a kernel that is installed."""

    spec: KernelSpec

    @property
    def kernel_spec(self) -> KernelSpec:
        return self.spec


class Kernel:
    def __init__(self, work: Work, rules: Rules) -> None:
        self.work, self.rules, self.limits = work, rules, rules.limits
        self.client: AsyncKernelClient | None = None  # None while no kernel is running
        self.met_a_full_disk = False
        self._cleanup = contextlib.ExitStack()

    async def start(self) -> None:
        self._seconds_allowed()  # raises Stopped if there is no time left
        scratch = self._cleanup.enter_context(scratch_folder())
        home = lay_out(self.work, scratch / "work")
        log = scratch / "log"
        self._manager = self._new_manager(scratch)
        self._cleanup.callback(_kill, self._manager)
        with log.open("wb") as errors:
            await self._manager.start_kernel(
                cwd=home,
                env=environment(scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        self.client = self._manager.client(context=self._manager.context)
        try:
            await self._reply_to("pass", STARTUP_SECONDS, watchdog=None)
        except Stopped as error:
            cause = log.read_text(errors="replace").strip().rpartition("\n")[2] or error
            raise ChildProcessError(f"A kernel could not start: {cause}") from error
        pid = getattr(self._manager.provisioner, "pid", 0)
        self._watchdog = Watchdog(pid, scratch, self.limits)

    def _new_manager(self, scratch: Path) -> _Manager:
        context = zmq.asyncio.Context()
        # These two bound the memory that a kernel's messages can take in the grader.
        context.setsockopt(zmq.MAXMSGSIZE, (2 * self.limits.max_output + 5) * MIB)
        context.setsockopt(zmq.RCVHWM, 8)
        context.setsockopt(zmq.RECONNECT_IVL, 20)  # milliseconds
        self._cleanup.callback(context.destroy, linger=0)
        connection = str(scratch / "kernel.json")
        manager = _Manager(
            transport="ipc",
            ip=str(scratch / "k"),
            connection_file=connection,
            context=context,
            log=LOG,
        )
        command = [sys.executable, "-P", "-c", LAUNCH, connection, json.dumps(self._settings())]
        manager.spec = KernelSpec(argv=self.rules.sandbox.wrap(command, scratch), language="python")
        return manager

    def _settings(self) -> dict[str, Any]:
        """What the observer is told. The student's code can read all of it."""
        chapter, limits = self.work.chapter, self.limits
        return {
            "labels": {chapter.label(exercise): exercise.name for exercise in chapter.exercises},
            "functions": [e.name for e in chapter.exercises if isinstance(e, Function)],
            "memory": limits.memory * MIB,
            "output": limits.max_output * MIB,
            "threads": threads_of_this_user() + SPARE_THREADS + limits.max_processes,
            "isolated": self.rules.sandbox.is_isolated,
        }

    async def execute(self, source: str) -> dict[str, Any]:
        """Run some code, and return the observer's report: a dictionary that could hold anything."""
        seconds = self._seconds_allowed()
        self._note_a_full_disk()
        try:
            report = _report_in(await self._reply_to(source, seconds, self._watchdog))
            if report.get("exhausted"):  # what it filled is still in memory
                raise Stopped(f"used more than {self.limits.memory} MiB of memory")
        except Exception as error:  # whatever a kernel sends, it harms only its own student
            self._note_a_full_disk()
            self.stop()
            raise Stopped(str(error) if isinstance(error, Stopped) else CRASHED) from None
        self._note_a_full_disk()
        return report

    async def _reply_to(self, source: str, seconds: int, watchdog: Watchdog | None) -> Any:
        """Raises Stopped if the kernel dies, or passes a limit, before it replies."""
        assert self.client
        request = self.client.execute(
            source, store_history=False, allow_stdin=False, stop_on_error=False
        )
        deadline = time.monotonic() + seconds
        pause = FIRST_LOOK_SECONDS
        while True:
            with contextlib.suppress(queue.Empty):
                reply = await self.client.get_shell_msg(timeout=pause)
                if reply["parent_header"].get("msg_id") == request:
                    return reply["content"]
            if not await self._manager.is_alive():
                raise Stopped(CRASHED)
            self._note_a_full_disk()
            if watchdog and (excess := watchdog.excess()):
                raise Stopped(excess)
            if time.monotonic() > deadline:
                raise Stopped(f"timed out after {seconds} s")
            pause = LOOK_SECONDS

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
        self._cleanup.close()


def _report_in(reply: Any) -> dict[str, Any]:
    for payload in reply.get("payload", ()):
        if payload["source"] == REPORT_SOURCE:
            return dict(json.loads(payload["report"]))
    return {}


def _kill(manager: _Manager) -> None:
    """End the kernel and whatever it started. Nothing is awaited, so Ctrl-C cannot cut it short."""
    if process := getattr(manager.provisioner, "process", None):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
