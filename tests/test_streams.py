"""Commands and chapters whose output goes to a pipe. These also run on Windows, and under Wine."""

import os
import subprocess
import sys

import pytest

from tests.chapters import ROOT, source_of

CHAPTER = [source_of("00_confusion_matrix")]
LABKIT = ["-m", "labkit"]
REPORT = [*LABKIT, "report", ROOT / "data" / "predictions.csv", "--truth", "diagnosis"]
REPORT += ["--score", "tsh_model", "--positive", "hypothyroid"]
# On other systems, this gives a pipe as few characters as it has on Windows.
NARROW = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def run(words, stdout=subprocess.PIPE, **settings):
    return subprocess.run(
        [sys.executable, *words],
        input=b"a\nb\n",
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | NARROW | {"PYTHONPATH": str(ROOT)} | settings,
        timeout=120,
    )


@pytest.mark.parametrize(
    ("words", "signs"),
    [(CHAPTER, "═"), ([*LABKIT, "quiz", "00"], "✓✗"), (REPORT, "─")],
    ids=["chapter", "quiz", "report"],
)
def test_a_pipe_gets_every_character(words, signs):
    done = run(words)
    assert (done.returncode, done.stderr) == (0, b"")
    assert {*signs} & {*done.stdout.decode("utf-8")}


def test_an_encoding_that_was_asked_for_is_kept():
    done = run(CHAPTER, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.isascii()) == (0, True)


@pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])
@pytest.mark.parametrize(
    "words",
    [CHAPTER, [*LABKIT, "quiz", "00"], [*LABKIT, "progress"]],
    ids=["chapter", "quiz", "progress"],
)
def test_a_closed_pipe_ends_it_quietly(words, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run(words, pipe, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr) == (141, b"")
