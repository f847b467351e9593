"""The runs that look for the cause of a wrong answer have no effect outside themselves."""

import builtins
import itertools
import random
import socket
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pytest

from labkit import check
from labkit.practice.checking import evaluating, repairs
from labkit.practice.checking.isolation.guard import guarded
from labkit.practice.checking.slips.search import find_repair
from labkit.practice.record.log import RECORD
from tests.chapters import COURSE
from tests.practice.learners import typed_in

F1 = COURSE.find("my_f1")[1]
SLIP = "missing brackets"
FORMULA = "2 * precision * recall / precision + recall if precision + recall else 0.0"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook_with(lines, above="", **variables):
    """A notebook whose `my_f1` runs these lines, and then returns a formula with a slip."""
    body = textwrap.indent(f"{lines}\nreturn {FORMULA}", "    ")
    imports = "import os, random, sys, time\nfrom pathlib import Path\nimport numpy as np"
    code = f"{imports}\n{above}\ndef my_f1(precision, recall):\n{body}\n"
    return typed_in(code, {"__name__": "__main__", **variables})


def slips_in(notebook):
    """Only the search, so that every run is a trial."""
    cases = repairs.small_cases(F1.cases())
    repair = find_repair(notebook["my_f1"], cases, repairs.targets(F1, cases), seconds=60)
    return [name for name, _, _ in repair.slips]


def files_in(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def test_a_wrong_answer_writes_no_more_files_than_a_right_one(tmp_path, monkeypatch):
    monkeypatch.setattr(evaluating, "SEARCH_SECONDS", 60)
    notebook = notebook_with("Path(f'{next(count)}.txt').write_text('x')", count=itertools.count())
    verdict = check("my_f1", notebook["my_f1"])
    assert [mistake.name for mistake in verdict.mistakes] == [SLIP]
    assert len(files_in(tmp_path)) == len(F1.cases())


@pytest.mark.parametrize(
    ("lines", "above"),
    [
        ("Path('new').write_text('x')", ""),
        ("(folder / 'old').unlink()", "folder = Path()"),
        ("os.rename('old', 'new')", ""),
        ("with open('old', 'w') as file:\n    file.write('x')", ""),
        ("file = open('old', 'a')\nprint(recall, file=file)\nfile.close()", ""),
        ("import shutil\nshutil.copy('old', 'new')", ""),
        ("from os import mkdir\nmkdir('new')", ""),
        ("np.save('new', [recall])", ""),
        ("np.savez(Path('new'), [recall])\nnp.savetxt('old', [recall])", ""),
        ("np.array([recall]).tofile('old')", ""),
        ("np.array([recall]).tofile(Path('old'))", ""),
        ("pd.DataFrame([recall]).to_csv('old')", "import pandas as pd"),
        ("try:\n    np.save('new', [1])\nexcept Exception:\n    np.save('other', [1])", ""),
        ("try:\n    np.save('new', [1])\nexcept:\n    np.save('other', [1])", ""),
        ("save(recall)", "def save(value):\n    np.save('new', [value])"),
        ("save(recall)", "save = lambda value: Path('old').write_text('x')"),
        ("savers[0]('x')", "savers = [Path('old').write_text]"),
        ("save('x')", "from functools import partial\nsave = partial(np.save, 'new')"),
        ("Log().add()", "class Log:\n    def add(self):\n        Path('new').touch()"),
        ("start = time.time()\ntime.sleep(9)\nprint(f'{time.time() - start:.2f}')", ""),
    ],
)
def test_no_file_is_touched_and_the_slip_is_still_named(tmp_path, lines, above):
    (tmp_path / "old").write_bytes(b"kept")
    assert slips_in(notebook_with(lines, above)) == [SLIP]
    assert files_in(tmp_path) == {"old": b"kept"}


@pytest.mark.parametrize(
    "lines",
    [
        "log.write(b'x')",
        "held['log'].write(b'x')",
        "list(map(write, [b'x']))",
        "np.save(log, [recall])",
        "np.array([recall]).tofile(log)",
        "os.write(number, b'x')",
        "log.close()",
    ],
)
def test_a_file_that_is_already_open_is_left_alone(tmp_path, lines):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        ways = {"log": log, "held": {"log": log}, "write": log.write, "number": log.fileno()}
        assert slips_in(notebook_with(lines, **ways)) == [SLIP]
        assert not log.closed
    assert files_in(tmp_path) == {"log": b""}


def test_no_process_is_started_and_nothing_is_sent(tmp_path):
    ours, theirs = socket.socketpair()
    lines = "subprocess.run([sys.executable, '-c', 'open(\"new\", \"w\")'])\nline.send(b'x')"
    with ours, theirs:
        assert slips_in(notebook_with(lines, "import subprocess", line=theirs)) == [SLIP]
        theirs.send(b"first")
        assert ours.recv(100) == b"first"
    assert files_in(tmp_path) == {}


def test_the_guard_stops_them_too_and_ends_its_block(tmp_path):
    effects = [
        lambda: subprocess.run([sys.executable, "-c", "open('new', 'w')"], check=True),
        socket.socket,
        (tmp_path / "new").mkdir,
    ]
    for effect in effects:
        with guarded() as refusals:
            effect()
            pytest.fail("The effect was not refused.")
        assert len(refusals) == 1
    assert files_in(tmp_path) == {}


def test_nothing_is_printed_shown_asked_or_recorded(capfd, monkeypatch):
    calls = []
    for name in "input", "display":
        monkeypatch.setattr(builtins, name, lambda *shown: calls.append(shown), raising=False)
    lines = """print(1)\nprint(2, file=sys.stderr)\nsys.__stdout__.write('3')\nlogging.error('4')
display(5)\ninput()\nhint('my_f1')\nlabkit.solution('my_f1')"""
    notebook = notebook_with(lines, "import labkit, logging\nfrom labkit import hint")
    assert slips_in(notebook) == [SLIP]
    assert (calls, tuple(capfd.readouterr()), RECORD.events()) == ([], ("", ""), [])


@pytest.mark.parametrize("lines", ["plt.plot([recall])", "pd.Series([recall]).plot()"])
def test_nothing_is_drawn(lines):
    notebook = notebook_with(lines, "import matplotlib.pyplot as plt, pandas as pd")
    before = notebook["plt"].get_fignums()
    assert slips_in(notebook) == [SLIP]
    assert notebook["plt"].get_fignums() == before


def test_the_learners_variables_keep_their_values():
    above = """
calls, rows, array = 0, {'seen': [[]]}, np.zeros(2)
numbers = (n for n in range(9))
add = rows['seen'].append
def counter(kept):
    return lambda more=rows: (kept.append(1), more.clear())
kept = []
count = counter(kept)
"""
    lines = "global calls\ncalls += 1\nrows.get('seen', [[]])[0].append(1)\narray[0] = 1\nadd(1)"
    notebook = notebook_with(f"{lines}\ncount()\nnext(numbers)", above)
    assert slips_in(notebook) == [SLIP]
    assert (notebook["calls"], notebook["rows"], notebook["kept"]) == (0, {"seen": [[]]}, [])
    assert (list(notebook["array"]), next(notebook["numbers"])) == ([0, 0], 0)


def test_random_numbers_and_numpys_settings_go_on_as_before():
    def draws(rng):
        return random.random(), np.random.rand(), rng.random()  # noqa: NPY002

    def seeded():
        random.seed(1)
        np.random.seed(1)  # noqa: NPY002
        return np.random.default_rng(1)

    expected, settings = draws(seeded()), (np.geterr(), np.get_printoptions())
    lines = "random.random()\nnp.random.seed(5)\nrng.random()\nnp.seterr(all='ignore')"
    notebook = notebook_with(f"{lines}\nnp.set_printoptions(precision=1)", rng=seeded())
    assert slips_in(notebook) == [SLIP]
    assert draws(notebook["rng"]) == expected
    assert (np.geterr(), np.get_printoptions()) == settings


@pytest.mark.parametrize(
    "lines",
    [
        "recall = float(input())",
        "unused = input() % 2",
        "while True:\n    try:\n        recall = int(input())\n        break\n"
        "    except:\n        pass",
    ],
)
def test_code_that_needs_an_effect_is_not_searched(lines):
    assert slips_in(notebook_with(lines)) == []


def test_constants_and_helpers_from_elsewhere_can_be_used(tmp_path, monkeypatch):
    (tmp_path / "my_own.py").write_text("seen = []\ndef same(x):\n    seen.append(x)\n    return x")
    monkeypatch.syspath_prepend(tmp_path)
    lines = "recall = min(my_own.same(recall), sys.maxsize, labkit.recall_score([1], [1]))"
    notebook = notebook_with(lines, "import labkit, my_own")
    assert slips_in(notebook) == [SLIP]
    assert sys.modules.pop("my_own").seen == []


def test_an_earlier_answer_is_tried_without_its_effects():
    code = "def f1_from_labels(y_true, y_pred):\n    return my_f1(1, 1)"
    notebook = typed_in(code, notebook_with("calls.append(precision)", calls=[]))
    verdict = check("f1_from_labels", notebook["f1_from_labels"])
    assert verdict.mistake.name == "builds on a wrong answer"
    assert set(notebook["calls"]) == {1}  # called by the answer, and never on its own cases


def test_other_threads_are_left_alone(tmp_path, capsys):
    has_begun, has_ended = threading.Event(), threading.Event()

    def other_work():
        has_begun.wait()
        (tmp_path / "new").write_bytes(b"written")
        print("printed")
        has_ended.set()

    def answer(precision, recall):
        has_begun.set()
        has_ended.wait(60)

    threading.Thread(target=other_work, daemon=True).start()
    with guarded() as refusals:
        evaluating.attempt_function(answer, [(1, 1)], may_call=None)
    assert (refusals, files_in(tmp_path)) == ([], {"new": b"written"})
    assert capsys.readouterr().out == "printed\n"
