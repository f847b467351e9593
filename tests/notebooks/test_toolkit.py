"""Chapter 16, solved: the saved file works, and agrees with labkit, scikit-learn and SciPy."""

import contextlib
import re
import subprocess
import sys

import pytest

from labkit.cells import split_cells
from labkit.metrics import Interval
from tests.chapters import COURSE, cells_of, source_of

NAME = "16_toolkit"


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """Its folder, its variables, and each pair of `yours` and `theirs` that it compares."""
    folder = tmp_path_factory.mktemp("toolkit")
    text = source_of(NAME).read_text("utf-8")
    for exercise in COURSE.chapter(NAME).exercises:
        text = text.replace(exercise.stub(), exercise.solved())
    file = folder / "chapter.py"
    file.write_text(text, "utf-8")
    variables, pairs = {"__name__": "chapter"}, []
    with contextlib.chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setattr("labkit.views.toolkit.compare_yours", lambda *pair: pairs.append(pair))
        for cell in split_cells(text):
            if not cell.is_prose and not cell.setting("exercise"):
                cell.run(variables, file)
            elif not cell.is_prose:  # define the answer, and leave the learner's record alone
                answer = cell.source.rpartition("\ncheck(")[0]
                exec(compile("\n" * cell.line + answer, file, "exec"), variables)
    return folder, variables, pairs


def test_each_function_agrees_with_labkit(solved):
    *_, pairs = solved
    assert len(pairs) == 7
    for yours, theirs in pairs:
        if isinstance(theirs, Interval):
            assert yours == pytest.approx((theirs.low, theirs.high), abs=0.015)
        elif isinstance(theirs, list):
            assert yours == theirs
            assert [row[1:] for row in yours] == [(38, "men"), (113, "women")]  # as the prose says
        else:
            assert yours == pytest.approx(theirs)


def test_the_saved_file_needs_only_numpy(solved):
    folder, *_ = solved
    code = (
        "import sys, my_toolkit as mine;"
        "print(mine.my_precision_in_use([1, 1, 0, 0], [1, 1, 1, 0], 0.5), 'labkit' in sys.modules,"
        "sum(name.startswith('my_') for name in vars(mine)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)
    assert printed.split() == [str(2 / 3), "False", "7"]


def test_the_code_for_scikit_learn_and_scipy_prints_results_that_agree(solved):
    _, variables, _ = solved
    [prose] = (c.prose for c in cells_of(NAME) if c.prose.startswith("## Optional: confirm"))
    pairs = []
    variables = variables | {"print": lambda *pair: pairs.append(pair)}
    for code in re.findall(r"```python\n(.*?)```", prose, re.DOTALL):
        exec(code, variables)
    interval, precision, threshold = pairs
    assert interval[0] == pytest.approx(tuple(interval[1]), abs=0.025)
    assert precision[0] == pytest.approx(precision[1])
    assert threshold[0] == threshold[1]
