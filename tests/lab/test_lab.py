"""`labkit lab`, from a clone that the tests are free to answer in and to revise."""

import json
import shutil

import pytest

from labkit.cli import main
from labkit.lab import command, originals
from labkit.lab.pages import reading_order
from labkit.practice.course import Course, bundled, nearest
from tests.chapters import COURSE, NAMES, ROOT
from tests.obstacles import dangling_link, each_obstacle, link_loop

NOTEBOOK, SCRIPT = "00_confusion_matrix.ipynb", "scripts/00_confusion_matrix.py"
ANSWER = (b"chance_of_being_sick = ...", b"chance_of_being_sick = 0.5")
EXPERIMENT = (b"seed = 0", b"seed = 7")
NEW_PROSE = (b"A bank is offered", b"A bank is sold")
NEW_CODE = (b"[0] * 10000", b"[0] * 10_000")
each_form = pytest.mark.parametrize("name", [NOTEBOOK, SCRIPT])


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "notebooks", tmp_path / "clone" / "notebooks")
    (folder.parent / ".git").mkdir()
    course = Course(folder)
    monkeypatch.setattr(command, "bundled", lambda: course)
    monkeypatch.setattr(command, "find_spec", lambda name: "JupyterLab is installed")
    return {NOTEBOOK: folder / NOTEBOOK, SCRIPT: folder / SCRIPT.replace("scripts", "src")}


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "my course"


@pytest.fixture
def lab(clone, mine, capsys):
    def lab(options=("--copy-only", "--scripts"), folder=mine, status=0):
        assert main(["lab", str(folder), *options]) == status
        return "".join(capsys.readouterr())

    return lab


def edit(path, change):
    assert change[0] in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(*change))
    return path.read_bytes()


def listing(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_mtime_ns for path in files}


def test_it_copies_the_chapters_and_nothing_else_and_only_once(lab, clone, mine):
    clone[NOTEBOOK].with_name("Untitled.ipynb").write_text("{}")
    names = [*NAMES, *(page.stem for page in COURSE.sources.glob("*.md"))]
    assert lab(["--copy-only"]) == f"Your course is in {mine}\nNew files: {len(names)}.\n"
    first = listing(mine)
    assert {*first} == {f"{name}.ipynb" for name in names}
    assert lab(["--copy-only"]) == f"Your course is in {mine}\n"
    assert listing(mine) == first


def test_the_default_folder_is_in_the_home_folder(clone, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    assert main(["lab", "--copy-only"]) == 0
    assert (tmp_path / "labkit-course" / NOTEBOOK).exists()


def test_a_phone_gets_scripts_whose_predictions_come_from_our_sources(lab, mine, monkeypatch):
    monkeypatch.setenv("TERMUX_VERSION", "emulated")
    assert f'python "{mine / SCRIPT}" --step' in lab(["--copy-only"])
    assert nearest(mine) is nearest((mine / SCRIPT).parent) is bundled()


def test_without_jupyterlab_it_gives_scripts_and_says_how_to_get_it(lab, mine, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert 'pip install ".[course]"' in lab([])
    assert (mine / SCRIPT).exists()


@each_form
def test_an_unchanged_copy_is_brought_up_to_date(lab, clone, mine, name):
    lab()
    newer = edit(clone[name], NEW_PROSE)
    assert f"not changed them:\n  {name}\n" in lab(["--copy-only"])
    assert (mine / name).read_bytes() == newer


@each_form
@pytest.mark.parametrize("revision", [NEW_PROSE, NEW_CODE])
def test_work_is_kept_and_a_newer_chapter_is_announced(lab, clone, mine, name, revision):
    lab()
    edit(mine / name, EXPERIMENT)
    work = edit(mine / name, ANSWER)
    assert "a newer version" not in lab()
    newer = edit(clone[name], revision)
    for _ in range(2):
        assert f"rename yours and run this again.\n  {name}\n" in lab()
    assert (mine / name).read_bytes() == work
    (mine / name).rename(mine / "old")
    assert "a newer version" not in lab()
    assert (mine / name).read_bytes() == newer


def test_new_outputs_alone_are_no_newer_chapter(lab, clone, mine):
    lab()
    edit(mine / NOTEBOOK, ANSWER)
    edit(clone[NOTEBOOK], (b"Not attempted", b"Not tried"))
    assert "a newer version" not in lab()


@each_form
@pytest.mark.parametrize("has_folder", [False, True])
def test_answers_in_a_clone_come_along_and_outlive_its_clearing(lab, clone, mine, name, has_folder):
    if has_folder:
        lab()
    released = clone[name].read_bytes()
    edit(clone[name], EXPERIMENT)
    work = edit(clone[name], ANSWER)
    said = lab(["--copy-only"])
    assert f"came along:\n  {name}\n" in said
    assert said.endswith(f"restore notebooks/{name.replace('scripts', 'src')}\n")
    assert clone[name].read_bytes() == work
    clone[name].write_bytes(released)
    assert "a newer version" not in lab()
    edit(clone[name], NEW_PROSE)
    assert "a newer version" in lab()
    assert (mine / name).read_bytes() == work


def test_notes_saved_by_jupyter_in_a_clone_are_work_too(lab, clone, mine):
    released = clone[NOTEBOOK].read_bytes()
    saved = json.loads(released)
    saved["cells"].append({"cell_type": "markdown", "metadata": {}, "source": "My own note"})
    saved["metadata"]["language_info"]["version"] = "3.13.1"
    clone[NOTEBOOK].write_text(json.dumps(saved))
    lab()
    clone[NOTEBOOK].write_bytes(released)
    lab()
    assert b"My own note" in (mine / NOTEBOOK).read_bytes()


def test_with_work_in_both_places_both_are_kept(lab, clone, mine):
    lab()
    work = edit(mine / NOTEBOOK, EXPERIMENT)
    edit(clone[NOTEBOOK], ANSWER)
    said = lab()
    assert f"own version of each:\n  {clone[NOTEBOOK]}\n" in said
    assert "restore" not in said
    assert (mine / NOTEBOOK).read_bytes() == work


def test_a_clone_with_windows_line_ends_holds_no_work(lab, clone):
    for path in clone.values():
        path.write_bytes(path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    assert "came along" not in lab()


@pytest.mark.parametrize("receipts", [b"", b"[1]", b"\xff", b"null"])
def test_damaged_files_in_the_folder_are_left_alone(lab, mine, receipts):
    lab()
    (mine / ".labkit-copies.json").write_bytes(receipts)
    (mine / NOTEBOOK).write_bytes(b"half a note")
    lab()
    assert (mine / NOTEBOOK).read_bytes() == b"half a note"


@each_obstacle
@pytest.mark.parametrize("name", [NOTEBOOK, ".labkit-copies.json"])
def test_what_cannot_be_read_is_named_and_the_rest_is_copied(
    lab, mine, monkeypatch, obstacle, name
):
    mine.mkdir()
    why = obstacle(mine / name, monkeypatch)
    before = (mine / name).lstat()
    for _ in range(2):
        [line] = [line for line in lab().splitlines() if line.startswith(f"  {name}: ")]
        assert why in line
    assert (mine / name).lstat().st_ino == before.st_ino
    assert (mine / f"{NAMES[-1]}.ipynb").is_file()
    assert (mine / SCRIPT).is_file()


@pytest.mark.parametrize("obstacle", [dangling_link, link_loop, lambda path, _: path.touch()])
def test_something_in_place_of_the_scripts_folder_is_named_once(lab, mine, monkeypatch, obstacle):
    mine.mkdir()
    obstacle(mine / "scripts", monkeypatch)
    said = lab()
    assert said.count("  scripts: it is a") == 1
    assert "start with" not in said
    assert (mine / NOTEBOOK).is_file()


@each_obstacle
def test_an_original_that_cannot_be_read_is_named(lab, clone, mine, monkeypatch, obstacle):
    clone[NOTEBOOK].unlink()
    assert f"{clone[NOTEBOOK]} cannot be read: it is missing" in lab(status=2)
    why = obstacle(clone[NOTEBOOK], monkeypatch)
    said = lab(status=2)
    assert f"{clone[NOTEBOOK]} cannot be read" in said
    assert why in said
    assert not mine.exists()


def test_an_editors_lock_is_not_a_page(lab, clone, monkeypatch):
    dangling_link(clone[SCRIPT].with_name(".#start_here.md"), monkeypatch)
    assert "start_here" not in lab()


@pytest.mark.parametrize("obstacle", [dangling_link, link_loop])
def test_a_folder_that_is_a_broken_link_is_refused(lab, mine, monkeypatch, obstacle):
    why = obstacle(mine, monkeypatch)
    assert why in lab(status=2)


def test_a_damaged_original_is_named_and_nothing_is_copied(lab, clone, mine):
    clone[NOTEBOOK].with_name("start_here.ipynb").write_text("<<<<<<< HEAD")
    assert "start_here.ipynb is damaged" in lab(status=2)
    assert not mine.exists()


def test_a_page_is_to_read_until_what_it_imports_is_installed(lab, clone, mine, monkeypatch):
    page = mine / "scikit_learn.ipynb"
    monkeypatch.setattr(originals, "find_spec", lambda name: None)
    lab()
    cells = json.loads(page.read_bytes())["cells"]
    assert {cell["cell_type"] for cell in cells} == {"markdown"}
    assert (
        "to read, and not to run.** Its code imports `pandas`, `scipy` and `sklearn`"
        in cells[0]["source"]
    )
    assert any("GroupKFold(" in c["source"] and "by row      0.96" in c["source"] for c in cells)
    assert b'"code"' in (mine / "start_here.ipynb").read_bytes()
    monkeypatch.setattr(originals, "find_spec", lambda name: "It is installed")
    assert "not changed them:\n  scikit_learn.ipynb\n" in lab()
    assert page.read_bytes() == clone[NOTEBOOK].with_name(page.name).read_bytes()


def test_the_start_page_sets_the_order_of_the_pages(tmp_path):
    links = "[a](warm_up.ipynb) [b](14_b.ipynb) [c](zoo.ipynb) [d](02_a.ipynb) [e](gone.ipynb)"
    for name in ["exercises/ch02_a.py", "exercises/ch14_b.py", "src/warm_up.md", "src/zoo.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert reading_order(Course(tmp_path)) == ["02_a", "14_b", "warm_up", "zoo"]
    (tmp_path / "src" / "aside.md").touch()
    (tmp_path / "src" / "start_here.md").write_text(links)
    expected = ["start_here", "warm_up", "02_a", "14_b", "zoo", "aside"]
    assert reading_order(Course(tmp_path)) == expected


def test_it_refuses_a_file_and_a_course_folder(lab, clone):
    assert "is a file" in lab(folder=ROOT / "LICENSE", status=2)
    for folder in clone[NOTEBOOK].parent, clone[SCRIPT].parent:
        assert "Name a folder of your own" in lab(folder=folder, status=2)
