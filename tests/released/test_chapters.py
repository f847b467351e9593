"""Each release's chapters, as they were committed, run against today's labkit."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import jupytext
import pytest

from labkit.cells import split_cells
from labkit_teach.building import execution
from tests.chapters import COURSE, FINAL_CASE, NAMES, cells_of
from tests.sizes import size

CHAPTERS = {
    f"{archive.stem}/{chapter.stem}": chapter
    for archive in sorted(Path(__file__).parent.glob("chapters-*.zip"))
    for chapter in zipfile.Path(archive).iterdir()
}


def code_of(cells):
    return [cell.source for cell in cells if not cell.is_prose]


def has_todays_code(chapter):
    released = split_cells(chapter.read_text("utf-8"))
    return chapter.stem in NAMES and code_of(released) == code_of(cells_of(chapter.stem))


# Other tests run today's chapters, so a chapter with today's code needs no second run.
CHANGED = {name: chapter for name, chapter in CHAPTERS.items() if not has_todays_code(chapter)}
AS_SCRIPTS = size(small=CHANGED, full=CHAPTERS)


@pytest.mark.parametrize("chapter", AS_SCRIPTS.values(), ids=list(AS_SCRIPTS))
def test_as_a_script(chapter, tmp_path):
    (tmp_path / chapter.name).write_bytes(chapter.read_bytes())
    # A phone's profile has smaller simulations.
    environment = os.environ | size(small={"TERMUX_VERSION": "emulated"}, full={})
    command = [sys.executable, chapter.name]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Not attempted") == (1 if chapter.stem == FINAL_CASE else 5)
    assert f"Chapter {chapter.name[:2]}: 0 of " in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHANGED.values(), ids=list(CHANGED))
def test_in_a_kernel(chapter):
    """`execute` raises on any error or warning, those inside widgets too."""
    done = execution.execute(jupytext.reads(chapter.read_text("utf-8"), "py:percent"), {}, COURSE)
    assert "image/png" in str(done) or chapter.stem == FINAL_CASE
    assert f"Chapter {chapter.name[:2]}: 0 of " in str(done)
