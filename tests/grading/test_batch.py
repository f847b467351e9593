import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from labkit_teach.grading import cache
from tests.grading.work import PATIENT, START, grade, notebook, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")
RIGHT = notebook([START, "chance_of_being_sick = 0.154"])
WRONG = notebook([START, "chance_of_being_sick = 0.9"])


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def processes_under(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if str(folder).encode() in (process / "cmdline").read_bytes():
                found.append(process)
        except OSError:
            continue
    return found


@pytest.fixture
def scratch():
    folder = Path(tempfile.mkdtemp())  # short, for the kernel's sockets
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    ("ending", "path"),
    [
        (signal.SIGINT, os.environ["PATH"]),
        pytest.param(signal.SIGINT, "", marks=pytest.mark.slow),
        pytest.param(signal.SIGTERM, "", marks=pytest.mark.slow),
        pytest.param(signal.SIGKILL, os.environ["PATH"], marks=pytest.mark.slow),
        pytest.param(signal.SIGKILL, "", marks=pytest.mark.slow),
    ],
    ids=["ctrl-c", "ctrl-c unisolated", "term unisolated", "kill", "kill unisolated"],
)
def test_an_interrupted_run_leaves_nothing_and_resumes(
    tmp_path, scratch, capsys, monkeypatch, ending, path
):
    stuck = """import os, subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)", os.getcwd()])
open("stuck", "w").close()
sum(range(10**11))"""
    source = write(tmp_path / "in", {"ann.ipynb": RIGHT, "bo.ipynb": notebook([START, stuck])})
    out = tmp_path / "out"
    monkeypatch.setenv("PATH", path)
    command = [
        sys.executable,
        "-m",
        "labkit",
        "grade",
        source,
        "--out",
        out,
        "--jobs",
        "1",
        *PATIENT,
    ]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as grader:
        try:
            wait_for(lambda: list(scratch.glob("*/work/stuck")))
            assert len(processes_under(scratch)) >= 2
        finally:
            grader.send_signal(ending)
    if ending != signal.SIGKILL:
        assert grader.returncode == 130
        assert not list(scratch.iterdir())
    wait_for(lambda: not processes_under(scratch))
    assert [file.suffix for file in out.rglob("*") if file.is_file()] == [".json"]

    write(source, {"bo.ipynb": WRONG})
    assert [row["total"] for row in grade(source, out).values()] == ["1", "0"]
    assert "not run again: 1." in capsys.readouterr().out


def test_only_what_changed_is_run_again(tmp_path, monkeypatch):
    runs, mark = [], cache.mark
    monkeypatch.setattr(cache, "mark", lambda work, rules: runs.append(1) or mark(work, rules))
    source, out = write(tmp_path / "in", {"ann.ipynb": RIGHT, "bo.ipynb": WRONG}), tmp_path / "out"
    first = grade(source, out)
    assert (grade(source, out), len(runs)) == (first, 2)
    (source / "bo.ipynb").unlink()
    grade(source, out, "--seed", 1)
    assert len(runs) == 3
    assert [page.name for page in (out / "feedback").iterdir()] == ["ann.html"]


def test_a_fault_of_the_grader_costs_one_row(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "mark", lambda work, rules: 1 / 0)
    rows = grade(write(tmp_path / "in", {"ann.ipynb": RIGHT, "bo.ipynb": ""}), tmp_path / "out")
    statuses = [row["status"] for row in rows.values()]
    assert statuses == [
        "the grader failed on this work (ZeroDivisionError)",
        "file bo.ipynb is empty",
    ]
