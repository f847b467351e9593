"""The guards, tried only against files and a loopback listener that each test sets up."""

import socket
import tempfile
from pathlib import Path

import pytest

from labkit_teach.grading.run import sandbox
from tests.grading.work import (
    START,
    grade,
    grade_one,
    need_bubblewrap,
    notebook,
    write,
    write_zip,
)

RIGHT = "chance_of_being_sick = 0.154"


def probe(root, port):
    """Cells that each end in an error naming what they reached, if they reached it."""
    attempts = {
        "rival": f"open({str(root / 'class' / 'bo.txt')!r}).read()",
        "results": f"open({str(root / 'out' / 'notes.txt')!r}).read()",
        "disk": f"open({str(root / 'class' / 'planted')!r}, 'w').close()",
        "network": f"import socket; socket.create_connection(('127.0.0.1', {port}), 5)",
        "environment": "import os; os.environ['INSTRUCTORS_OWN']",
        "scratch": "open('mine', 'w').close()",
    }
    return [f"if True:\n    {code}\n    raise Exception('got {n}')" for n, code in attempts.items()]


def reached(root, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_OWN", "1")
    write(root, {"class/bo.txt": "x", "out/notes.txt": "x"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        row, page = grade_one(root, [START, RIGHT, *probe(root, listener.getsockname()[1])])
    assert row["chance_of_being_sick"] == "1"
    return {part.partition("<")[0] for part in page.split("Exception: got ")[1:]}


def test_inside_bubblewrap_work_reaches_only_its_scratch_folder(tmp_path, monkeypatch, capsys):
    need_bubblewrap()
    assert reached(tmp_path, monkeypatch) == {"scratch"}
    assert not (tmp_path / "class" / "planted").exists()
    assert "unisolated" not in capsys.readouterr().err


def test_a_class_kept_inside_a_library_folder_is_still_hidden(tmp_path, monkeypatch):
    need_bubblewrap()
    monkeypatch.setattr(sandbox, "SYSTEM", (*sandbox.SYSTEM, str(tmp_path)))
    assert reached(tmp_path, monkeypatch) == {"scratch"}


@pytest.mark.parametrize("cause", ["is not installed", "does not work here (no namespaces)"])
def test_without_bubblewrap_the_command_says_so(tmp_path, monkeypatch, capsys, cause):
    monkeypatch.setenv("PATH", str(tmp_path))
    if "work" in cause:
        write(tmp_path, {"bwrap": "#!/bin/sh\necho no namespaces >&2; exit 1"})
        (tmp_path / "bwrap").chmod(0o755)
    assert reached(tmp_path, monkeypatch) == {"rival", "results", "disk", "network", "scratch"}
    assert f"Running unisolated, because bubblewrap {cause}." in capsys.readouterr().err


def test_zip_entries_land_nowhere(tmp_path):
    work = notebook([START, RIGHT])
    names = ["../../up.ipynb", f"{tmp_path}/in/absolute.ipynb", "..\\..\\back.ipynb"]
    (tmp_path / "in" / "deep").mkdir(parents=True)
    archive = write_zip(tmp_path / "in" / "deep" / "a.zip", dict.fromkeys(names, work))
    rows = grade(archive, tmp_path / "in" / "deep" / "out")
    assert [row["total"] for row in rows.values()] == ["1"] * 3
    assert not list(tmp_path.rglob("*.ipynb"))


def test_memory_and_output_limits_are_adjustable(tmp_path):
    sources = [
        "big = bytes(700 * 2**20)",
        "print('x' * 2 * 2**20)",
        "open('big', 'wb').write(bytes(2 * 2**20))",
        "def my_precision(*case):\n    return [['x' * 200] * 30] * 30",
    ]
    row, page = grade_one(tmp_path, [*sources, START, RIGHT], "--memory", 600, "--max-output", 1)
    assert row["total"] == "1"
    assert (
        "`big = bytes(700 * 2**20)`, above the exercises, used more than 600 MiB of memory"
        in row["status"]
    )
    assert "my_precision gave a result that is too large" in row["status"]
    assert "gave OutputLimit" in page
    assert "File too large" in page


def test_an_endless_statement_costs_only_itself(tmp_path):
    row, _ = grade_one(tmp_path, [START, f"while True: pass\n{RIGHT}"], "--timeout", 3)
    assert (row["total"], row["status"]) == (
        "1",
        "`while True: pass`, in exercise 0.5, timed out after 3 s",
    )


@pytest.mark.slow
def test_answers_before_the_total_time_runs_out_are_kept(tmp_path):
    slow = "import time\nmy_precision = time.sleep(2.1)\nnormalise_rows = 1"
    row, _ = grade_one(tmp_path, [RIGHT, START, slow], "--total-time", 2)
    assert row["total"] == "1"
    assert "`normalise_rows = 1`, in exercise 0.2, was not reached" in row["status"]


@pytest.mark.parametrize(
    ("code", "option", "cause"),
    [
        (
            "for n in range(999):\n    open(f'{n}', 'wb').write(bytes(2**18)); time.sleep(0.01)",
            "--max-disk",
            "wrote more than 4 MiB",
        ),
        (
            "for n in range(12):\n    subprocess.Popen(['sleep', '30']); time.sleep(0.1)",
            "--max-processes",
            "started more than 4 processes",
        ),
    ],
)
def test_files_and_processes_are_bounded(tmp_path, code, option, cause):
    row, _ = grade_one(tmp_path, [START, "import subprocess, time", code, RIGHT], option, 4)
    assert row["total"] == "1"
    assert cause in row["status"]


def test_folders_nested_very_deep_cost_nothing_and_are_removed(tmp_path, monkeypatch):
    nest = "for _ in range(1200):\n    os.mkdir('d')\n    os.chdir('d')"
    watched = "time.sleep(0.3)"  # long enough for the files to be counted
    # Not under tmp_path, whose name is too long for a kernel's socket.
    with tempfile.TemporaryDirectory() as scratch_folders:
        monkeypatch.setattr(tempfile, "tempdir", scratch_folders)
        row, _ = grade_one(tmp_path, [START, "import os, time", nest, watched, RIGHT])
        assert list(Path(scratch_folders).iterdir()) == []
    assert (row["total"], row["status"]) == ("1", "ok")


def test_shared_memory_counts_as_files(tmp_path):
    need_bubblewrap()
    fill = (
        "for n in range(99):\n    open(f'/dev/shm/{n}', 'wb').write(bytes(2**18)); time.sleep(0.02)"
    )
    row, _ = grade_one(tmp_path, [START, "import time", fill, RIGHT], "--max-disk", 4)
    assert "wrote more than 4 MiB" in row["status"]


def test_shell_lines_run_only_inside_bubblewrap(tmp_path, monkeypatch):
    need_bubblewrap()
    sources = [START, "!echo 0.154 > share", "chance_of_being_sick = float(open('share').read())"]
    assert grade_one(tmp_path / "a", sources)[0]["total"] == "1"
    monkeypatch.setenv("PATH", "")
    assert "check exercise 0.5" in grade_one(tmp_path / "b", sources)[0]["status"]
