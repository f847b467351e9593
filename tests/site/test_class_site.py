"""`labkit site` with chosen chapters. Only the last test builds a whole site."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from labkit.cli import main
from labkit.practice.course import Course
from labkit_teach.site import assembling, command, site_folder
from labkit_teach.site.choice import choose
from labkit_teach.site.notebook_pages import notebooks_to_download
from labkit_teach.site.offline import write_release
from labkit_teach.site.outline import parts_of
from labkit_teach.site.own_files import files_to_publish
from tests.chapters import COURSE, NAMES
from tests.grading.work import grade, write
from tests.site import learner, storage
from tests.site.class_course import SECRET, append, every_file, files_with, make_course
from tests.site.visiting import hosting, outputs, start_chapter, visitor

EXERCISES, SOURCE = "exercises/ch50_frost.py", "src/50_frost.py"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return make_course(tmp_path / "mine")


def assembled(mine, chapters):
    choice = choose(mine, chapters)
    own_files = files_to_publish(choice.own_course, choice.own)
    return assembling.assemble(choice, own_files, mine.parent / "assembled")


def build(chapters):
    return main(["site", "--course", "mine", "--chapters", chapters, "--out", "site"])


def prose_of(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def test_no_chapter_of_ones_own_is_published_by_default(mine, capsys):
    assert main(["site", "--course", "mine", "--out", "site"]) == 2
    assert "say which ones to publish" in capsys.readouterr().err
    assert choose(mine, "bundled").own == []
    assert choose(None, None).names == NAMES


def test_chapters_may_be_listed_loosely(mine):
    assert choose(mine, " 50, 4 ,04_ROC_by_hand,").names == ["04_roc_by_hand", "50_frost"]


@pytest.mark.parametrize(
    "listed, words",
    [
        ("49", "There is no chapter '49'"),
        (",", "names no chapter"),
        ("01", "01_rain, which is yours, and 01_harmonic_penalty"),
        ("bundled,01_rain", "have the same number"),
    ],
)
def test_a_list_that_is_not_clear_is_refused(mine, listed, words):
    append(mine / "exercises/ch01_rain.py", "")
    with pytest.raises(ValueError, match=words):
        choose(mine, listed)


def test_an_own_chapter_takes_the_place_of_the_bundled_one_with_its_number(mine):
    append(mine / "exercises/ch01_rain.py", "")
    append(mine / "src/01_rain.py", '# %% [markdown]\n# # P(rain|cloud)\n\n# %% tags=["setup"]')
    course = assembled(mine, "0,01_rain,2")
    [part] = parts_of(course)
    assert [chapter.number for chapter in part.chapters] == [0, 1, 2]
    assert part.chapters[1].title == "P(rain|cloud)"
    assert "Next: [1. P(rain|cloud)](01_rain.ipynb)" in prose_of(
        course.folder / f"{NAMES[0]}.ipynb"
    )


def test_only_what_a_named_chapter_needs_is_published(mine):
    append(mine / EXERCISES, f'from . import draws  # not {SECRET}.csv\nMORE = "more.csv"')
    append(mine / "exercises/draws.py", f'def exam(): return "{SECRET}.csv"')
    append(mine / "exercises/ch51_exam.py", "from . import draws")
    append(mine / "data/more.csv", "")
    published = files_to_publish(Course(mine), ["50_frost"])
    needed = {SOURCE, EXERCISES, "exercises/draws.py", "data/frost.csv", "data/more.csv"}
    assert set(published) == needed


def test_a_module_that_holds_a_private_exercise_is_refused(mine):
    shutil.move(mine / "exercises/ch51_exam.py", mine / "exercises/bank.py")
    append(mine / "exercises/ch51_exam.py", "from .bank import EXERCISES")
    append(mine / EXERCISES, "from . import bank")
    with pytest.raises(ValueError, match=f"bank.py, which also defines '{SECRET}_count'"):
        files_to_publish(Course(mine), ["50_frost"])


def test_an_own_module_may_have_the_name_of_a_bundled_one(mine):
    append(mine / "exercises/draws.py", "MINE = 1")
    append(mine / EXERCISES, "from .draws import MINE")
    course = assembled(mine, "0,50")
    assert course.chapter_names() == [NAMES[0], "50_frost"]
    assert course.find("my_precision")[1].cases() == COURSE.find("my_precision")[1].cases()


def test_a_bundled_chapter_may_import_one_that_is_left_out(mine, monkeypatch):
    copy = Course(shutil.copytree(COURSE.folder, mine.parent / "copy"))
    append(copy.exercises / f"ch{NAMES[0]}.py", f"from . import ch{NAMES[1]}")
    monkeypatch.setattr(assembling, "bundled", lambda: copy)
    assert [chapter.name for chapter in assembled(mine, "0").chapters()] == [NAMES[0]]


@pytest.mark.parametrize("listed", ["1,3,5,7,9,11,13,15", "0,2,4,6,8,10,12,14,16,50"])
def test_each_chapter_leads_to_the_next_and_no_link_is_dead(mine, listed):
    course = assembled(mine, listed)
    names = course.chapter_names()
    assert [chapter.name for part in parts_of(course) for chapter in part.chapters] == names
    for file in [*course.folder.glob("*.ipynb"), *course.sources.iterdir()]:
        for link in re.findall(r"\]\((\w+\.ipynb)", file.read_text("utf-8")):
            assert (course.folder / link).exists(), (file.name, link)
    for name, following in zip(names, names[1:], strict=False):
        if name != "16_toolkit":  # it ends the bundled course, and leads nowhere
            assert f"({following}.ipynb)" in prose_of(course.folder / f"{name}.ipynb")
    assert "three hours" not in prose_of(course.folder / "start_here.ipynb")


def test_a_source_saved_on_windows_gives_the_same_notebook(mine):
    usual = (assembled(mine, "50").folder / "50_frost.ipynb").read_bytes()
    for file in (mine / SOURCE, mine / EXERCISES):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert (assembled(mine, "50").folder / "50_frost.ipynb").read_bytes() == usual


@pytest.mark.parametrize(
    "file, addition, listed, words",
    [
        ("exercises/ch52_bare.py", "", "52", "no text to show them in"),
        (EXERCISES, "from . import ch51_exam", "50", "give away the answers of chapter 51_exam"),
        (EXERCISES, "import yaml", "50", "ch50_frost.py imports yaml"),
        (SOURCE, "# %%\nimport pandas as pd", "50", "A cell imports pandas"),
        (SOURCE, "# %%\nprint(", "50", "cannot read this line of src/50_frost.py: print("),
        (SOURCE, '# %% exercise="gone"', "50", "has cells for"),
        (
            EXERCISES,
            f'(DATA / ("{SECRET}" + ".csv")).read_text()',
            "50",
            f"data/{SECRET}.csv was kept private",
        ),
    ],
)
def test_a_chapter_that_cannot_be_published_says_why(
    mine, capsys, monkeypatch, file, addition, listed, words
):
    monkeypatch.setattr(shutil, "which", lambda name: name)  # the build stops before it needs npm
    append(mine / file, addition)
    assert build(listed) == 2
    assert words in capsys.readouterr().err
    assert not (mine.parent / "site").exists()


def test_a_downloaded_chapter_runs_beside_an_installed_labkit(mine, tmp_path):
    course = assembled(mine, "50")
    text = notebooks_to_download(course, None)["download/50_frost.ipynb"]
    assert "frost_bill = ..." in text
    solved = text.replace("frost_bill = ...", "frost_bill = 12 * 40 + 3 * 500")
    work = write(tmp_path / "in", {"ann.ipynb": solved})
    shown = run_alone(work / "ann.ipynb")
    assert "24 nights, and 9" in shown and "Chapter 50: 2 of 6 points" in shown


def test_two_exercises_with_one_name_are_refused(mine):
    for file in (mine / SOURCE, mine / EXERCISES):
        file.write_text(file.read_text("utf-8").replace("miss_rate", "my_f1"), "utf-8")
    with pytest.raises(ValueError, match="both have an exercise called my_f1"):
        assembled(mine, "1,50")


def test_a_missing_tool_is_named(mine, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert build("50") == 2
    assert "Install Node.js" in capsys.readouterr().err
    monkeypatch.setattr(command, "SITE_PACKAGES", ["not_installed"])
    assert build("50") == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err


def old_site(folder):
    """What an earlier build wrote, when the exam was published. Its owner then added two files."""
    names = ["51_exam.html", f"data/{SECRET}/a b.csv", "lite/files/51_exam.ipynb"]
    write(folder, dict.fromkeys([*names, "lite/static/pyodide/labkit_old.whl"], SECRET))
    write_release(folder)
    return write(folder, {"CNAME": "example.org", ".git/HEAD": "ref"})


def test_a_new_build_removes_the_old_one_and_keeps_the_owners_files(tmp_path):
    out = old_site(tmp_path / "out")
    site_folder.replace_site(out, write(tmp_path / "new", {"index.html": "new"}))
    assert {name for name, _ in every_file(out)} == {"index.html", "CNAME", ".git", ".git/HEAD"}


@pytest.mark.parametrize(
    "name, content",
    [
        (".nojekyll", ""),
        ("release.json", '{"version": 2, "index.html": {}}'),
        ("release.json", "not JSON"),
        ("lite/static/pyodide/labkit_old.whl", ""),  # with no list, nothing says whose a file is
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(mine, capsys, monkeypatch, name, content):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    out = write(mine.parent / "site", {name: content, "index.html": "mine"})
    assert build("50") == 2
    assert "something other than a site" in capsys.readouterr().err
    assert (out / "index.html").read_text() == "mine" and (out / name).read_text() == content


@pytest.mark.slow
def test_a_class_site_keeps_its_secrets_and_works_for_a_learner(mine, tmp_path, capsys):
    site = old_site(tmp_path / "site")
    append(mine / "exercises/draws.py", "MINE = 1")
    append(mine / EXERCISES, "from .draws import MINE")
    assert build("01,50") == 0
    files = list(every_file(site))
    check_what_is_published(site, files)

    with hosting(site) as server, visitor(width=390, height=800) as page:
        errors = learner.errors_of(page)
        storage.store_as_released(page, server.address)  # a record of chapter 0, which is not here
        download = solve_on_the_page(page, server.address, Course(mine).chapter(50))
        work = write(tmp_path / "in", {"ann.ipynb": download.read_text("utf-8")})
        page.goto(server.address)
        expect(page.locator("a.chapter")).to_have_text([re.compile("F1"), re.compile("frost")])
        expect(page.locator("#start-note")).to_contain_text("Next: the quiz of chapter 50")
        assert "how sure you are" not in page.locator("article").inner_text()
        page.goto(f"{server.address}review.html")
        # Chapter 50 has no cards, and those of chapter 0 are not on this site.
        learner.wait_for(page.locator(".cell .output"), "Nothing to review yet")
        assert errors == []
        use_jupyterlite(page, server.address)

    rows = grade(work, tmp_path / "marks", "--course", mine, "--chapter", "50")
    assert (rows["ann"]["total"], rows["ann"]["status"]) == ("5", "ok")

    append(mine / SOURCE, "# %%\nnights / 'two'")
    assert build("50") == 2
    assert "A cell of 50_frost fails:\nnights / 'two'" in capsys.readouterr().err
    assert list(every_file(site)) == files


def check_what_is_published(site, files):
    assert files_with(SECRET, files) == files_with("51_exam", files) == []
    # The same search does find a published key, in each kind of archive.
    with_key = " ".join(files_with("Divide by the positives alone", files))
    assert all(place in with_key for place in (".whl/", ".zip/", "download/50_frost.ipynb/"))

    left_out = "|".join(name for name in NAMES if name != NAMES[1])
    for name, content in files:
        assert not re.search(left_out, name)
        if name.endswith((".html", ".ipynb", "search_index.json")) and "guides/" not in name:
            assert not re.search(rf"({left_out})\.(html|ipynb)".encode(), content), name
    assert "Next: [50. Warnings of frost]" in prose_of(site / f"lite/files/{NAMES[1]}.ipynb")
    assert b'"50_frost.html"' in (site / "search/search_index.json").read_bytes()


def solve_on_the_page(page, address, chapter):
    """The last case of the first exercise is read from the data file. Return the download."""
    page.goto(f"{address}50_frost.html")
    for exercise in chapter.exercises:
        learner.solve(page, exercise)
    cell = page.locator(".cell", has_text="24 nights")
    learner.button(cell, "Edit").click()
    cell_code = learner.code_in(cell) + "\nprint(len(nights) * 2, 'halves')"
    learner.write(cell, cell_code)
    place = page.locator(".cell", has_text="halves")
    learner.button(place, "Run").click()
    learner.wait_for(place, "48 halves")

    page.reload()
    learner.wait_for(page.locator("[data-progress]"), "5 of 6 points")
    assert learner.code_in(place) == cell_code
    with page.expect_download() as download:
        learner.button(page, "Download my work").click()
    return download.value.path()


def use_jupyterlite(page, address):
    start_chapter(page, address, "50_frost")
    assert "24 nights, and 9" in str(outputs(page))
    assert [output for output in outputs(page) if output["output_type"] == "error"] == []
    page.goto(f"{address}lite/notebooks/index.html?path=start_here.ipynb")
    table = page.locator(".jp-OutputArea", has_text="The course:")
    learner.wait_for(table, "50 frost")
    assert re.findall(r"\d\d [a-z]{5,}", table.locator("table").first.inner_text())[-2:] == [
        "01 harmonic",
        "50 frost",
    ]


def run_alone(notebook):
    """The labkit that is installed here has no chapter 50, so the notebook must use its own."""
    cells = json.loads(notebook.read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    (notebook.parent / "cells.py").write_text(code, "utf-8")
    program = [sys.executable, "-c", "exec(open('cells.py', encoding='utf-8').read())"]
    return subprocess.check_output(program, cwd=notebook.parent, encoding="utf-8")
