import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from labkit.lab.pages import page_names
from labkit.practice.course import Course
from labkit_teach.building import colab, editions, execution, sources
from labkit_teach.building.__main__ import main
from labkit_teach.bundling import needed_by
from labkit_teach.installation import copy_into
from tests.chapters import COURSE, NAMES, ROOT, notebook_of
from tests.sizes import size

FIRST = "00_confusion_matrix"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("parameter", "message"),
    [
        (["sede", "1"], "Unknown parameter 'sede'. They are: profile, seed, sample_size, pictures"),
        (["profile", "phone"], "The profiles are: local, colab, termux"),
    ],
)
def test_a_bad_parameter_stops_the_build(parameter, message, capsys, tmp_path):
    assert main(["termux", "00", "-p", *parameter]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "build").exists()


@pytest.mark.parametrize(
    "code",
    [
        "from ipywidgets import interact\ninteract(lambda x: 1 / x, x=0)",
        "from ipywidgets import Output\nwith Output():\n    1 / 0",
        "from ipywidgets import Button\nb = Button()\nb.on_click(lambda _: 1 / 0)\nb.click()",
        "from labkit.display.explorer import Explorer\nExplorer('broken', {}, lambda: 1 / 0)",
    ],
)
def test_an_error_inside_a_widget_stops_the_build(code):
    parameters = nbformat.v4.new_code_cell("seed = 0", metadata={"tags": ["parameters"]})
    notebook = nbformat.v4.new_notebook(cells=[parameters, nbformat.v4.new_code_cell(code)])
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        execution.execute(notebook, {}, COURSE)


# matplotlib prints its notice from a timer, if its search for fonts takes five seconds.
SLOW_FONT_SEARCH = """
import threading

def start(timer):
    if timer.function.__module__ == "matplotlib.font_manager":
        timer.function()
    else:
        threading.Thread.start(timer)

threading.Timer.start = start
"""
BUILD_A_PLOT = """
from nbformat.v4 import new_code_cell, new_notebook
from labkit.practice.course import bundled
from labkit_teach.building.execution import execute

execute(new_notebook(cells=[new_code_cell("import matplotlib.pyplot")]), {}, bundled())
"""


@pytest.mark.parametrize(
    ("cache", "notice"),
    [("empty", "building the font cache"), ("sitecustomize.py/unwritable", "temporary cache")],
)
def test_matplotlib_on_a_new_machine_does_not_stop_the_build(cache, notice, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SLOW_FONT_SEARCH)  # every Python runs this first
    settings = {"MPLCONFIGDIR": str(tmp_path / cache), "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-c", BUILD_A_PLOT]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert notice in done.stderr


def test_a_warning_stops_the_build():
    cell = nbformat.v4.new_code_cell("import warnings\nwarnings.warn('Take care')")
    with pytest.raises(ValueError, match="A cell wrote a warning: .*Take care"):
        execution.execute(nbformat.v4.new_notebook(cells=[cell]), {}, COURSE)


def test_parameters_are_written_into_the_edition(tmp_path):
    assert main(["termux", "00", "-p", "pictures", "true"]) == 0
    built = tmp_path / "build" / "termux" / FIRST
    assert 'profile = "termux"  # ' in built.with_suffix(".py").read_text("utf-8")
    assert "image/png" in built.with_suffix(".ipynb").read_text("utf-8")


def test_the_pages_are_up_to_date_and_link_to_every_chapter():
    for name in page_names(COURSE):
        built = json.loads((COURSE.folder / f"{name}.ipynb").read_bytes())["cells"]
        written = [cell.source for cell in sources.read_page(COURSE, name).cells]
        assert ["".join(cell["source"]) for cell in built] == written, "Run `make notebooks`."
    if size(small=False, full=True):  # nbval has already run the pages, and compared their outputs
        for path, text in editions.pages(COURSE, COURSE.folder).items():
            assert path.read_text("utf-8") == text, "Run `make notebooks`."
    start = sources.read_page(COURSE, "start_here").cells[0].source
    for name in NAMES:
        title = (
            sources.read(COURSE.chapter(name)).cells[0].source.partition("\n")[0].removeprefix("# ")
        )
        assert f"[{title}]({name}.ipynb)" in start


def test_an_exercise_with_no_cell_is_reported():
    chapter = Course(Path("notebooks")).chapter(FIRST)
    path = chapter.source
    path.write_text(path.read_text("utf-8").replace(' exercise="my_precision"', ""), "utf-8")
    with pytest.raises(ValueError, match="but its EXERCISES are .*my_precision"):
        sources.read(chapter)


@pytest.mark.parametrize("repository", ["ada/metrics.course", None])
def test_colab_links_are_real_or_absent(repository):
    notebook = sources.read(COURSE.chapter(FIRST))
    colab.adapt(notebook, COURSE, FIRST, repository)
    index = editions.colab_pages(COURSE, [COURSE.chapter(FIRST)], repository)[
        Path("build/colab/README.md")
    ]
    base = "https://colab.research.google.com/github/ada/metrics.course/blob/colab/"
    if repository:
        assert f"({base}{FIRST}.ipynb)" in notebook.cells[0].source
        assert f"({base}01_harmonic_penalty.ipynb)" in json.dumps(notebook)
        assert f"({base}{FIRST}.ipynb)" in index
    else:
        assert "https://colab" not in json.dumps(notebook) + index
        assert "upload `01_harmonic_penalty.ipynb`" in json.dumps(notebook)


def test_the_set_up_is_folded_and_its_first_cell_is_idle_where_labkit_is_present():
    notebook = sources.read(COURSE.chapter(FIRST))
    colab.adapt(notebook, COURSE, FIRST, None)
    code = [cell for cell in execution.tidy(notebook).cells if cell.cell_type == "code"]
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    assert [folded.items() <= cell.metadata.items() for cell in code[:4]] == [
        True,
        True,
        True,
        False,
    ]
    cell, before = code[0], list(sys.path)
    exec(cell.source, {})
    assert sys.path == before


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("https://github.com/ada/course.git", "ada/course"),
        ("git@github.com:ada/my.course", "ada/my.course"),
        ("https://example.org/ada/course.git", None),
        ("https://notgithub.com/ada/course", None),
    ],
)
def test_the_repository_comes_from_a_github_origin(origin, expected):
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "remote", "add", "origin", origin], check=True)
    assert colab.repository(None) == expected
    with pytest.raises(ValueError, match="owner/name"):
        colab.repository(origin)


def test_a_changed_formula_turns_nbval_red(tmp_path):
    for folder in ("labkit", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    counts = tmp_path / "labkit" / "metrics" / "counts.py"
    formula = counts.read_text("utf-8")
    counts.write_text(formula.replace("self.tp, self.flagged", "self.tp, self.total"), "utf-8")
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    command += ["--nbval-sanitize-with", ROOT / "tests" / "notebooks" / "nbval.cfg"]
    # The kernel starts beside the notebook, and so imports the altered copy.
    notebook = shutil.copy(notebook_of(FIRST), tmp_path)
    done = subprocess.run([*command, notebook], capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout


def test_a_colab_notebook_carries_only_what_its_chapter_needs():
    def carried(which):
        chapter = COURSE.chapter(which)
        code = [cell.source for cell in sources.read(chapter).cells if cell.cell_type == "code"]
        return {"/".join(name.split("/")[-2:]) for name in needed_by(COURSE, code, chapter)}

    roc, capstone = carried("04"), carried("10")
    assert {name for name in roc if name.startswith("src/")} == {"src/04_roc_by_hand.py"}
    assert {"data/README.md", "data/thyroid.csv", "exercises/ch08_calibration.py"} <= roc
    assert {"views/roc.py", "samples/datasets.py", "labkit/LICENSE"} <= roc
    assert not {"views/calibration.py", "report/__init__.py", "labkit/cli.py"} & roc
    assert "data/predictions.csv" not in roc
    assert {"report/__init__.py", "data/predictions.csv"} <= capstone
    assert "data/page_blocks.csv" in carried("06") - roc


def test_a_built_chapter_protects_its_prices_from_mathjax():
    notebook = sources.read(COURSE.chapter(FIRST))
    notebook.cells[0].source = "A miss costs $707, and $x$ costs $41."
    written = json.loads(editions.as_json(execution.tidy(notebook)))["cells"][0]["source"]
    assert written == [r"A miss costs <span>\$</span>707, and $x$ costs <span>\$</span>41."]


def test_review_on_colab_needs_no_other_chapters_data(tmp_path):
    """Review can deal any problem, in a notebook that carries only its own chapter's data."""
    chapter = COURSE.chapter(FIRST)
    code = [cell.source for cell in sources.read(chapter).cells if cell.cell_type == "code"]
    copy_into(tmp_path, needed_by(COURSE, code, chapter))
    deal_every_problem = """
import labkit
from labkit.practice.course import bundled
for chapter in bundled().chapters():
    for exercise in chapter.exercises:
        if getattr(exercise, "write", None):
            print(labkit.again(exercise.name, seed=1).check(0).status)
print(labkit.__file__)
"""
    shown = subprocess.check_output([sys.executable, "-c", deal_every_problem], cwd=tmp_path)
    assert shown.decode().strip().endswith(str(tmp_path / "labkit" / "__init__.py"))
    assert shown.count(b"wrong\n") >= 26
