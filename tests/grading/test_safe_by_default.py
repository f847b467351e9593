"""With no flags, students' code is isolated, the seed is secret, and git sees no marks or keys."""

import json
import subprocess
import zipfile

import pytest

from labkit.cli import main
from labkit_teach.grading.collect.entries import walk
from labkit_teach.grading.ledger.kept_work import KeptWork
from labkit_teach.grading.limits import Limits
from tests.chapters import notebook_of
from tests.grading.work import START, grade, notebook, write
from tests.homework.students import labkit

RIGHT = notebook([START, "chance_of_being_sick = 0.154"])


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_without_bubblewrap_no_code_runs_until_the_instructor_agrees(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    sign = tmp_path / "it ran"
    write(tmp_path, {"ann.ipynb": notebook([START, f"open({str(sign)!r}, 'w')"])})
    assert labkit("grade ann.ipynb --out out") == 2
    refusal = capsys.readouterr().err
    assert "apt install bubblewrap" in refusal and "--unisolated" in refusal
    assert not sign.exists() and not (tmp_path / "out" / "gradebook.csv").exists()
    assert labkit("grade ann.ipynb --out out --unisolated") == 0
    assert sign.exists() and "Running unisolated" in capsys.readouterr().err
    assert labkit("grade --out out") == 0  # which runs no code
    assert labkit("grade --out out --seed new") == 2  # which would


def test_each_folder_draws_a_secret_seed_and_keeps_it(tmp_path):
    def seed_of(folder):
        grade(write(tmp_path / "in", {"ann.ipynb": ""}), tmp_path / folder, "--chapter", 0)
        return json.loads((tmp_path / folder / "results.json").read_bytes())["seed"]

    first = seed_of("a")
    assert len(first) >= 16
    assert seed_of("a") == first != seed_of("b")


def test_so_does_a_gradescope_zip(tmp_path):
    def seed_of(folder):
        assert main(["grade", "--gradescope", "--chapter", "0", "--out", folder]) == 0
        with zipfile.ZipFile(tmp_path / folder / "autograder.zip") as archive:
            return json.loads(archive.read("settings.json"))["seed"]

    first = seed_of("a")
    assert len(first) >= 16
    assert seed_of("a") == first != seed_of("b")


def test_git_sees_no_marks_and_no_keys_but_still_sees_the_instructors_own_files(tmp_path):
    subprocess.run(["git", "init", "-q"], check=True)
    write(tmp_path, {"marks/.gitignore": "*.tmp", "week/notes.md": "", "in/ann.ipynb": ""})
    for points in (1, 2):  # the second time, files are also kept in replaced/
        assert labkit(f"assign --exercise 0.2={points} --name w --out week --solved ann") == 0
        grade("in", tmp_path / "marks", "--assignment", "week/w.toml", "--gradescope")
    seen = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], text=True)
    assert seen.split() == ["in/ann.ipynb", "marks/.gitignore", "week/notes.md"]
    assert (tmp_path / "marks" / ".gitignore").read_text().startswith("*.tmp\n")


def test_a_class_is_kept_in_far_less_room_than_it_came_in(tmp_path):
    assert labkit("assign --exercise 0.2 --name w --out week") == 0
    kept, handed_in = KeptWork(tmp_path / "out"), 0
    for number in range(20):
        files = {"w.ipynb": (tmp_path / "week/w.ipynb").read_text("utf-8")}
        files["chapter.ipynb"] = notebook_of("00_confusion_matrix").read_text("utf-8")
        files = {name: text.replace("= ...", f"= {number}") for name, text in files.items()}
        files["w.ipynb"] = files["w.ipynb"].replace("return ...", f"return {number}")
        handed_in += sum(map(len, files.values()))
        name, _ = kept.keep(list(walk(write(tmp_path / str(number), files))), Limits())
        for entry in kept.files_of(name):
            [before, after] = [
                json.loads(text) for text in (files[entry.name], entry.read(Limits()))
            ]
            assert [c["source"] for c in after["cells"]] == [c["source"] for c in before["cells"]]
    assert sum(file.stat().st_size for file in kept.folder.iterdir()) < handed_in / 10
