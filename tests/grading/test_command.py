import pytest

from labkit.cli import main
from labkit_teach.grading import command
from labkit_teach.grading.run import kernel
from tests.grading.work import START, notebook, write


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("nowhere --out out", "no file or folder called nowhere"),
        ("empty --out out", "holds no submissions"),
        ("in --out in", "--out must be another folder"),
        ("in/bad.zip --out out", "is a corrupt zip"),
        ("in --out out --chapter 99", "no chapter '99'"),
        ("in --out out --canvas in/bad.zip", "not a Canvas gradebook export"),
        ("in --out out --canvas-column x", "needs --canvas"),
        ("--out out", "Name the submissions"),
        ("--out out --gradescope", "needs --chapter"),
    ],
)
def test_a_bad_command_says_why_and_writes_nothing(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(write(tmp_path, {"in/bad.zip": "x", "empty/.DS_Store": ""}))
    assert main(["grade", *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_missing_extra_is_installed_by_path(monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert main(["grade", "in", "--out", "out"]) == 2
    assert 'pip install ".[grade]"' in capsys.readouterr().err


def test_a_kernel_that_cannot_start_gives_nobody_zero(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(kernel, "LAUNCH", "raise SystemExit('broken install')")
    write(tmp_path, {"ann.ipynb": notebook([START])})
    assert main(["grade", str(tmp_path), "--out", str(tmp_path / "out"), "--unisolated"]) == 2
    assert "A kernel could not start: broken install" in capsys.readouterr().err
    assert not (tmp_path / "out" / "gradebook.csv").exists()
