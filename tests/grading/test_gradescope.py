import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from labkit.cli import main
from tests.grading.pupils import PRECISION, SEED, precision_points
from tests.grading.work import PATIENT, POINTS, ROOT, cells, notebook, write


@pytest.fixture
def root(tmp_path):
    """The folders as Gradescope lays them out."""
    options = ["--gradescope", "--chapter", "00", "--seed", SEED, *PATIENT]
    assert main(["grade", "--out", str(tmp_path), *options]) == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
        for name in ("setup.sh", "run_autograder"):
            (tmp_path / "source" / name).chmod(archive.getinfo(name).external_attr >> 16)
    shutil.copy(tmp_path / "source" / "run_autograder", tmp_path)
    work = notebook(cells(my_precision=PRECISION + "return tp / (tp + fp)"))
    return write(tmp_path, {"submission/work.ipynb": work, "results/stdout": ""})


def run(root, script):
    subprocess.run(
        [root / script], cwd=root, env={**os.environ, "AUTOGRADER_ROOT": str(root)}, check=True
    )


def scores(root, timeout=None):
    program = [sys.executable, "-m", "labkit_teach.grading.lms.autograder", root]
    subprocess.run(program, cwd=root / "source", check=True, timeout=timeout)
    tests = json.loads((root / "results" / "results.json").read_bytes())["tests"]
    return {test["name"].split()[1]: test["score"] for test in tests}


def assert_results(root):
    run(root, "run_autograder")
    tests = json.loads((root / "results" / "results.json").read_bytes())["tests"]
    expected = POINTS | {"my_precision": precision_points(lambda tp, fp, fn, tn: tp + fp > 0)}
    assert {test["name"].split()[1]: test["score"] for test in tests} == expected
    assert [test["max_score"] for test in tests] == list(POINTS.values())
    assert {test["visibility"] for test in tests} == {"visible"}
    assert any("flags nobody" in test["output"] for test in tests)


def test_run_autograder_writes_the_true_marks(root):
    write(root, {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"'})
    (root / "venv" / "bin" / "python").chmod(0o755)
    assert_results(root)


def test_the_zip_installs_what_grading_needs_and_nothing_by_our_name(root):
    requirements = (root / "source" / "requirements.txt").read_text()
    assert all(name in requirements for name in ("numpy", "jupyter-client", "ipykernel", "tqdm"))
    assert not any(name in requirements for name in ("labkit", "jupyterlab", "pytest"))


@pytest.mark.slow
def test_setup_builds_an_environment_that_grades(root, monkeypatch):
    monkeypatch.setenv("PATH", f"{sys.prefix}/bin:{os.environ['PATH']}")
    run(root, "source/setup.sh")
    assert_results(root)


def test_the_repository_untouched_earns_nothing(root):
    shutil.rmtree(root / "submission")
    for folder in "notebooks", "tests/grading/stored":
        shutil.copytree(ROOT / folder, root / "submission" / folder)
    assert sum(scores(root).values()) == 0


def test_a_runaway_list_stays_within_the_default_container(root):
    runaway = "hoard = []\nwhile True:\n    hoard.append([0.0] * 10**5)"
    write(root, {"submission/work.ipynb": notebook([runaway, *cells(lesson=False)])})
    assert scores(root) == POINTS
    assert "used more than 512 MiB" in (root / "results" / "results.json").read_text()


@pytest.mark.slow
def test_the_deadline_leaves_results_and_the_marks_that_were_reached(root):
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    write(root, {"source/settings.json": json.dumps(settings | {"deadline": 40})})
    asleep = PRECISION + "import time; time.sleep(999)"  # the time-out here is 120 s
    write(root, {"submission/work.ipynb": notebook(cells(lesson=False, my_precision=asleep))})
    assert scores(root, timeout=90) == POINTS | {"my_precision": 0}


def test_the_zip_is_written_without_what_windows_lacks(tmp_path):
    code = """import signal, sys
from labkit.cli import main
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "jupyter_client", "jinja2", "psutil"]))
del signal.SIGHUP
import labkit_teach.grading.command
sys.platform = "win32"
sys.exit(main(["grade", "--gradescope", "--chapter", "04", "--out", "."]))"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    member = zipfile.ZipFile(tmp_path / "autograder.zip").getinfo("run_autograder")
    assert (member.create_system, member.external_attr >> 16) == (3, 0o100755)
