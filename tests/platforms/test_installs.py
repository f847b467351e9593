"""labkit installed as a user would, and used far from the checkout."""

import sys

import pytest

from tests.chapters import COURSE, ROOT
from tests.platforms.environments import environment, run

pytestmark = pytest.mark.slow


def from_a_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder)  # by way of the source archive
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_install_loads_the_data_and_runs_a_chapter(source, tmp_path):
    oldest = "numpy==2.0.*" if sys.version_info < (3, 13) else "numpy"
    python = environment(
        tmp_path / "venv", sys.executable, "--no-compile", source(tmp_path), oldest
    )
    sizes = "from labkit.samples import *; print(*(len(d().labels) for d in (thyroid, spambase)))"
    assert run(python, "-c", sizes, cwd=tmp_path) == "3163 4597\n"
    assert "pip install" in run(python.with_name("labkit"), "lab", "mine", cwd=tmp_path)
    copied = {path.stem for path in (tmp_path / "mine").glob("*.ipynb")}
    assert copied == {path.stem for path in COURSE.sources.glob("*.*")}
    for name in ["04_roc_by_hand", "06_multiclass", "10_your_model"]:
        shown = run(python, f"mine/scripts/{name}.py", cwd=tmp_path)
        assert f"Chapter {name[:2]}: 0 of" in shown
    assert "quiz" in run(python.with_name("labkit"), "--help", cwd=tmp_path)
