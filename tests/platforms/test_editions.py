"""Both editions, on their platforms' versions. These are emulations: Linux, not Colab or Android."""

import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest

from labkit.lab.pages import START_PAGE, page_names
from labkit.practice.asking.exercise_cells import answer_cell
from labkit_teach.building import editions, execution
from tests.chapters import COURSE, FINAL_CASE, NAMES, ROOT, notebook_of, source_of
from tests.platforms import environments
from tests.platforms.environments import HERE, PHONE, run

pytestmark = pytest.mark.slow
each_chapter = pytest.mark.parametrize("name", NAMES)


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def run_alone(python, text, folder, env=None):
    """Run a notebook in an empty folder, drive its widgets, and return all that it showed."""
    (folder / "alone").mkdir()
    (folder / "alone" / "in.ipynb").write_text(text, encoding="utf-8")
    runner = HERE / "run_in_kernel.py"
    run(python, runner, "in.ipynb", folder / "out.ipynb", cwd=folder / "alone", env=env)
    notebook = nbformat.read(folder / "out.ipynb", as_version=4)
    assert list(execution.problems(notebook)) == []
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return json.dumps(outputs, ensure_ascii=False)


@each_chapter
@pytest.mark.parametrize("solved", [False, True], ids=["unsolved", "solved"])
def test_a_colab_notebook_stands_alone(name, solved, tmp_path):
    parameters = editions.profile_parameters(COURSE, "colab")
    (text,) = editions.for_colab(
        COURSE.chapter(name), parameters, "owner/name", solved=solved
    ).values()
    assert len(text.encode()) < 1_000_000
    shown = run_alone(environments.colab(), text, tmp_path)
    assert "ipywidgets 7.7.1 python 3.13" in shown
    assert "image/png" in shown or name == FINAL_CASE
    count = len(COURSE.chapter(name).exercises)
    assert len(re.findall(r'"text/plain": "✓ Correct', shown)) == count * solved


@pytest.mark.parametrize("name", [name for name in page_names(COURSE) if name != START_PAGE])
def test_a_colab_page_gives_the_saved_results_under_nbval(name, tmp_path):
    """The edition is saved without outputs, so it is lent those of the committed page."""
    text = editions.colab_pages(COURSE, [], "owner/name")[Path(f"build/colab/{name}.ipynb")]
    assert len(text.encode()) < 1_000_000
    page, saved = nbformat.reads(text, 4), nbformat.read(notebook_of(name), 4)
    code = [[cell for cell in each.cells if cell.cell_type == "code"] for each in (page, saved)]
    if not code[0]:
        pytest.skip("It is all prose.")
    for cell, done in zip(*code, strict=True):
        cell.outputs, cell.execution_count = done.outputs, done.execution_count
    nbformat.write(page, tmp_path / "page.ipynb")
    nbval = ["-m", "pytest", "--nbval", "--nbval-current-env", "page.ipynb"]
    assert f" {len(code[0])} passed" in run(environments.colab(), *nbval, cwd=tmp_path)


def test_a_phone_is_given_the_scikit_learn_page_to_read(tmp_path):
    run(environments.phone(), "-m", "labkit", "lab", "mine", "--copy-only", cwd=tmp_path, env=PHONE)
    copied = (tmp_path / "mine" / "scikit_learn.ipynb").read_text("utf-8")
    assert copied == editions.termux_pages(COURSE)[Path("build/termux/scikit_learn.ipynb")]
    page = nbformat.reads(copied, 4)
    nbformat.validate(page)
    assert {cell.cell_type for cell in page.cells} == {"markdown"}


def test_a_plain_notebook_says_what_to_do_where_labkit_is_missing(tmp_path):
    with pytest.raises(AssertionError, match="labkit is missing: run `pip install .`"):
        run_alone(environments.colab(), notebook_of(NAMES[0]).read_text("utf-8"), tmp_path)


def test_the_base_install_is_numpy_and_pure_python():
    packages = environments.phone().parents[1] / "lib" / "python3.14" / "site-packages"
    installed = {path.name.partition("-")[0] for path in packages.glob("*.dist-info")}
    assert installed == {
        "pip",
        "labkit_metrics",
        "numpy",
        "plotext",
        "tqdm",
        "charset_normalizer",
        "fsrs",
        "typing_extensions",
    }


@each_chapter
def test_a_phone_runs_the_script_and_marks_edits_to_it(name, tmp_path):
    script = shutil.copy(source_of(name), tmp_path)
    assert "Not attempted" in run(environments.phone(), script, cwd=tmp_path, env=PHONE)
    text, exercises = source_of(name).read_text("utf-8"), COURSE.chapter(name).exercises
    for exercise in exercises:
        text = text.replace(answer_cell(exercise), answer_cell(exercise, solved=True))
    (tmp_path / "solved.py").write_text(text, encoding="utf-8")
    shown = run(environments.phone(), "solved.py", "--check", cwd=tmp_path, env=PHONE)
    assert shown.count("✓ Correct") == len(exercises)
    assert f": {sum(exercise.points for exercise in exercises)} of " in shown


@each_chapter
def test_a_phone_runs_the_notebook_without_matplotlib(name, tmp_path):
    python = environments.phone_with_jupyter()
    parameters = ROOT / "notebooks" / "profiles" / "termux.yaml"
    options = ["-f", parameters, "--execution-timeout", 300]
    run(python, "-m", "papermill", notebook_of(name), "built.ipynb", *options, cwd=tmp_path)
    shown = run_alone(python, (tmp_path / "built.ipynb").read_text("utf-8"), tmp_path)
    assert "python 3.14" in shown
    assert "image/png" not in shown


@pytest.mark.parametrize("edition", ["solutions", "termux"])
def test_the_whole_edition_builds(edition, tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    run(sys.executable, "-m", "labkit_teach.building", edition, cwd=tmp_path)
    built = sorted((tmp_path / "build" / edition).glob("[0-9]*.ipynb"))
    assert [path.stem for path in built] == NAMES
    drawn = [path for path in built if path.stem != FINAL_CASE]
    assert {"image/png" in path.read_text("utf-8") for path in drawn} == {edition == "solutions"}
