import gc
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from labkit_teach.grading import update
from labkit_teach.grading.mark import cache
from tests.chapters import COURSE
from tests.grading.work import (
    PATIENT,
    SOLVED,
    START,
    cells,
    grade,
    need_bubblewrap,
    notebook,
    read_gradebook,
    write,
)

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
    assert sorted(path.name for path in out.iterdir()) == [".cache", ".gitignore", "hand-ins"]
    assert len(list((out / ".cache").glob("*.json"))) == 1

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
    grade(source, out, "--seed", 1)  # Bo's work is kept, so it faces the new cases too
    assert len(runs) == 4


def test_a_fault_of_the_grader_costs_one_row(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "mark", lambda work, rules: 1 / 0)
    rows = grade(write(tmp_path / "in", {"ann.ipynb": RIGHT, "bo.ipynb": ""}), tmp_path / "out")
    statuses = [row["status"] for row in rows.values()]
    assert statuses == [
        "check the total: the grader failed on this work (ZeroDivisionError)",
        "file bo.ipynb is empty",
    ]


def test_a_total_that_the_grader_left_unfinished_is_in_doubt(tmp_path, monkeypatch, capsys):
    mark = cache.mark
    monkeypatch.setattr(
        cache,
        "mark",
        lambda work, rules: mark(work, rules) if work.chapter.number == "00" else 1 / 0,
    )
    files = {"ann/00.ipynb": RIGHT, "ann/01.ipynb": notebook(cells(COURSE.chapter("01")))}
    export = tmp_path / "export.csv"
    export.write_text("Student,ID,SIS Login ID,Section,Week 1\nLee,11,ann,A,\n")
    options = "--canvas", export, "--canvas-column", "Week 1"
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    row = grade(source, out, *options)["ann"]
    said = capsys.readouterr().out
    assert "Lee has 1 points that you need to check" in said
    assert "not run again" not in said
    assert row["status"] == "check the total: the grader failed on this work (ZeroDivisionError)"

    monkeypatch.undo()
    assert grade(source, out, *options)["ann"]["status"] == "ok"
    assert "Lee,11" in (out / "canvas.csv").read_text()


def test_work_that_was_killed_is_tried_again_alone_and_a_doubt_is_never_cached(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", "")  # unisolated, so that the work can leave itself a sign
    sign = tmp_path / "ran before"
    once = f"""import os
if not os.path.exists({str(sign)!r}):
    open({str(sign)!r}, "w").close()
    os._exit(1)
else:
    chance_of_being_sick = 0.154"""
    files = {
        "ann.ipynb": notebook([START, once]),
        "bo.ipynb": notebook([START, "import absent as chance_of_being_sick"]),
    }
    rows = grade(write(tmp_path / "in", files), tmp_path / "out")
    assert (rows["ann"]["total"], rows["ann"]["status"]) == ("1", "ok")
    assert "No module named 'absent'" in rows["bo"]["status"]
    assert len([*(tmp_path / "out" / ".cache").glob("*.json")]) == 1


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), SystemError()], ids=repr)
def test_a_fault_in_company_is_tried_again_alone(tmp_path, monkeypatch, fault):
    faults, mark = [fault], cache.mark

    async def flaky(work, rules):
        if faults:
            raise faults.pop()
        return await mark(work, rules)

    monkeypatch.setattr(cache, "mark", flaky)
    assert (
        grade(write(tmp_path / "in", {"ann.ipynb": RIGHT}), tmp_path / "out")["ann"]["total"] == "1"
    )


@pytest.mark.slow
def test_threads_that_parse_at_once_cost_no_mark(tmp_path):
    """Early Python 3.11 raises SystemError if threads switch in the middle of `ast.parse`."""

    def let_another_thread_run(phase, info):
        time.sleep(0.001)

    long_cell = f"table = {[[n] for n in range(2000)]}"
    files = {
        f"student{n}.ipynb": notebook([START, long_cell, f"chance_of_being_sick = 0.154  # {n}"])
        for n in range(4)
    }
    gc.callbacks.append(let_another_thread_run)
    try:
        rows = grade(write(tmp_path / "in", files), tmp_path / "out", "--jobs", 4)
    finally:
        gc.callbacks.remove(let_another_thread_run)
    assert [(row["total"], row["status"]) for row in rows.values()] == [("1", "ok")] * 4


NEEDS_THE_DISK = {
    "an error that names it": [
        "%%writefile mine.py\nshare = 0.154",
        "from mine import share as chance_of_being_sick",
    ],
    "an error that does not": [
        "import tempfile\ntempfile.tempdir = None",
        "chance_of_being_sick = tempfile.gettempdir() and 0.154",
    ],
    "no error": [
        "import os\nchance_of_being_sick = 0.9 if os.system('echo 1 > mine') else 0.154",
    ],
}
# Each student has a sandbox, so they take turns by watching how much of the disk is in use.
# Ann hands in a file of 8 MiB. Bo writes 4 MiB to tell her that his kernel is running.
WATCH_THE_DISK = """import contextlib, shutil, time
def mebibytes_used():
    return shutil.disk_usage(".").used / 2**20
def is_full():
    return shutil.disk_usage(".").free == 0"""
FILL_THE_DISK_UNTIL_BO_HAS_GONE = """while mebibytes_used() < 12:
    time.sleep(0.05)
with contextlib.suppress(OSError):
    for n in range(99):
        open(f"{n}", "wb").write(bytes(2**20))
while mebibytes_used() > 60:
    time.sleep(0.05)"""
WAIT_FOR_A_FULL_DISK_IF_ANN_IS_HERE = """open("running", "wb").write(bytes(4 * 2**20))
while mebibytes_used() >= 12 and not is_full():
    time.sleep(0.05)"""


@pytest.mark.slow
@pytest.mark.parametrize("sign", NEEDS_THE_DISK)
def test_one_students_files_cost_another_nothing_on_a_small_disk(tmp_path, sign):
    need_bubblewrap()
    ann = [FILL_THE_DISK_UNTIL_BO_HAS_GONE, *SOLVED.values()]  # all right, so she is run only once
    bo = [WAIT_FOR_A_FULL_DISK_IF_ANN_IS_HERE, *NEEDS_THE_DISK[sign]]
    files = {
        "ann/work.ipynb": notebook([START, WATCH_THE_DISK, *ann]),
        "ann/large.bin": bytes(8 * 2**20),
        "bo/work.ipynb": notebook([START, WATCH_THE_DISK, *bo]),
    }
    write(tmp_path / "in", files)
    # An outer sandbox gives the grader a scratch disk of 64 MB, which is 61 MiB.
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", "64000000", "--tmpfs", "/var/tmp"]
    grader = [sys.executable, "-m", "labkit", "grade", "in", "--out", "out", "--jobs", "2"]
    done = subprocess.run(
        [*small_disk, *grader, *PATIENT],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": "/var/tmp"},
        capture_output=True,
        text=True,
    )
    assert "Trying again, alone" in done.stderr
    row = read_gradebook(tmp_path / "out")["bo"]
    assert (row["total"], row["status"]) == ("1", "ok"), row["status"]


def test_the_default_jobs_follow_the_cores_that_we_may_use(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {3})
    assert update.default_jobs() == 2
