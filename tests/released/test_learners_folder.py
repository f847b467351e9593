"""A learner's folder from a release goes on working with today's labkit.

Each archive holds what `labkit lab labkit-course --copy-only` wrote. These notebooks differ from
the chapters' sources in one way that matters: they leave out the answers to their predictions, and
read those from the installed course.
"""

import json
import re
import zipfile
from pathlib import Path

import pytest

from labkit.cli import main
from labkit.practice.asking.reveals import reveals_of
from tests.chapters import COURSE, ROOT

ARCHIVES = sorted(Path(__file__).parent.glob("learners-folder-*.zip"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.stem)
def folder(request, tmp_path):
    with zipfile.ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    return tmp_path / "labkit-course"


def code_in(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def test_every_prediction_still_has_its_answer(folder):
    asked = 0
    for notebook in folder.glob("[0-9]*.ipynb"):
        names = set(re.findall(r'predict\(\s*"(\w+)"', code_in(notebook)))
        assert names <= reveals_of(COURSE.chapter(notebook.stem)).keys(), notebook.name
        asked += len(names)
    assert asked >= 3 * 14  # at least three in each chapter but the final case


def test_an_update_keeps_the_learners_work_and_renews_the_rest(folder):
    worked_on = folder / "00_confusion_matrix.ipynb"
    stub, answer = b"chance_of_being_sick = ...", b"chance_of_being_sick = 0.5"
    assert stub in worked_on.read_bytes()
    work = worked_on.read_bytes().replace(stub, answer)
    worked_on.write_bytes(work)

    for _ in range(2):
        assert main(["lab", str(folder), "--copy-only"]) == 0
        assert worked_on.read_bytes() == work
        for copy in set(folder.glob("[0-9]*.ipynb")) - {worked_on}:
            assert copy.read_bytes() == (ROOT / "notebooks" / copy.name).read_bytes(), copy.name
