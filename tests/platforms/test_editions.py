"""Both editions, on their platforms' versions. These are emulations: Linux, not Colab or Android."""

import json
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from labkit.lab.pages import START_PAGE, page_names
from labkit.practice.asking.exercise_cells import answer_cell
from labkit_teach.building import editions, execution
from tests.chapters import COURSE, FINAL_CASE, NAMES, ROOT, notebook_of, source_of
from tests.platforms import environments
from tests.platforms.environments import PHONE, run
from tests.platforms.extra_cells import DRIVE, OFFLINE
from tests.sizes import size

pytestmark = pytest.mark.slow
each_chapter = pytest.mark.parametrize("name", NAMES)
WITH_NBCLIENT = """
import nbclient, nbformat, sys
notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.write(nbclient.execute(notebook, timeout=300), sys.argv[2])
"""


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def run_alone(command, notebook, folder):
    """Run a notebook offline in an empty folder, drive its widgets, and return it with outputs."""
    notebook.cells = [new_code_cell(OFFLINE), *notebook.cells, new_code_cell(DRIVE)]
    (folder / "alone").mkdir()
    nbformat.write(notebook, folder / "alone" / "in.ipynb")
    run(*command, "in.ipynb", folder / "out.ipynb", cwd=folder / "alone")
    done = nbformat.read(folder / "out.ipynb", as_version=4)
    assert list(execution.problems(done)) == []
    return done


def run_on_colab(notebook, folder):
    return run_alone([environments.colab(), "-c", WITH_NBCLIENT], notebook, folder)


def shown_by(cells):
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    return json.dumps(outputs, ensure_ascii=False)


@each_chapter
def test_a_colab_notebook_stands_alone(name, tmp_path):
    """One run serves twice: the notebook runs as it is published, and then it is solved."""
    chapter = COURSE.chapter(name)
    parameters = editions.profile_parameters(COURSE, "colab")
    notebook = editions.colab_notebook(chapter, parameters, "owner/name")
    published_ids = {cell.id for cell in notebook.cells}
    for exercise in chapter.exercises:
        notebook.cells.append(new_code_cell(answer_cell(exercise, solved=True)))
    assert len(editions.as_json(notebook).encode()) < 1_000_000

    cells = run_on_colab(notebook, tmp_path).cells
    unsolved = shown_by(cell for cell in cells if cell.id in published_ids)
    assert "image/png" in unsolved or name == FINAL_CASE
    assert "Not attempted" in unsolved
    correct = '"text/plain": "✓ Correct'
    assert unsolved.count(correct) == 0
    assert shown_by(cells).count(correct) == len(chapter.exercises)
    assert "ipywidgets 7.7.1 python 3.13" in shown_by(cells)


@pytest.fixture(scope="module")
def colab_pages():
    return editions.colab_pages(COURSE, [], "owner/name")


@pytest.mark.parametrize("name", [name for name in page_names(COURSE) if name != START_PAGE])
def test_a_colab_page_gives_the_saved_results_under_nbval(name, colab_pages, tmp_path):
    """The edition is saved without outputs, so it is lent those of the committed page."""
    text = colab_pages[Path(f"build/colab/{name}.ipynb")]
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
    with pytest.raises(AssertionError) as failure:
        run_on_colab(nbformat.read(notebook_of(NAMES[0]), 4), tmp_path)
    assert "labkit is missing" in str(failure.value)
    assert 'change the branch from "main" to "colab"' in str(failure.value)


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
        "mistune",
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
    papermill = [environments.phone_with_jupyter(), "-m", "papermill", "--execution-timeout", 300]
    papermill += ["-f", ROOT / "notebooks" / "profiles" / "termux.yaml"]
    done = run_alone(papermill, nbformat.read(notebook_of(name), 4), tmp_path)
    assert "python 3.14" in shown_by(done.cells)
    assert "image/png" not in shown_by(done.cells)


@pytest.mark.parametrize("edition", ["solutions", "termux", "colab"])
def test_an_edition_builds(edition, tmp_path):
    """The tests above run every chapter on each platform, so the small size builds only two."""
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    chosen = size(small=[NAMES[0], FINAL_CASE], full=[])  # with none chosen, it builds them all
    run(sys.executable, "-m", "labkit_teach.building", edition, *chosen, cwd=tmp_path)
    built = sorted((tmp_path / "build" / edition).glob("[0-9]*.ipynb"))
    assert [path.stem for path in built] == (chosen or NAMES)
    drawn = [path for path in built if path.stem != FINAL_CASE]
    assert {"image/png" in path.read_text("utf-8") for path in drawn} == {edition == "solutions"}
