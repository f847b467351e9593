"""A chapter run as a plain script, and edited by its learner."""

import os
import subprocess
import sys

import pytest

from labkit.cells import split_cells
from tests.chapters import source_of

SOURCE = source_of("00_confusion_matrix").read_text(encoding="utf-8")


@pytest.fixture
def run(tmp_path):
    def run(text, *options, typed=""):
        (tmp_path / "mine.py").write_text(text, encoding="utf-8", newline="")
        command = [sys.executable, "mine.py", *options]
        settings = {"cwd": tmp_path, "env": os.environ | {"TERMUX_VERSION": "emulated"}}
        done = subprocess.run(
            command, input=typed, capture_output=True, encoding="utf-8", **settings
        )
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    return run


def test_it_shows_prose_formulas_and_results(run):
    status, shown = run(SOURCE)
    assert status == 0
    assert shown.startswith("0. The confusion matrix ═")
    assert shown.count("In a terminal,") == 1
    assert "» accuracy_score(payments, never_fraud) 0.999" in shown
    assert "precision = TP / (TP + FP)" in shown


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_check_shows_only_feedback(run, saved):
    edited = SOURCE.replace("chance_of_being_sick = ...", 'chance_of_being_sick = "90%"')
    _, shown = run(saved(edited), "--check")
    assert "That is the probability that a sick person tests positive" in shown
    assert "accuracy paradox" not in shown
    assert "never_fraud" not in shown


def test_an_error_names_its_line_and_the_chapter_goes_on(run):
    line = SOURCE.split("\n").index("chance_of_being_sick = ...") + 1
    status, shown = run(SOURCE.replace("chance_of_being_sick = ...", "chance_of_being_sick = 1/0"))
    assert status == 1
    assert f"Error at line {line}: ZeroDivisionError" in shown
    assert "Chapter 00: 0 of" in shown


def test_step_waits_before_a_result(run):
    _, shown = run(SOURCE, "--step", typed="\n")
    assert shown.endswith("» accuracy_score(payments, never_fraud) [Enter]")


def test_a_prediction_is_kept_back_until_it_is_answered_and_then_remembered(run):
    explanation = "You are one of the 56"
    assert explanation not in run(SOURCE)[1]
    assert explanation in run(SOURCE, "--reveal")[1]
    above = split_cells(SOURCE.partition("run = start")[2].partition("screening = ")[0])
    enters = "\n" * sum(
        bool(cell.source) and not (cell.is_prose or cell.setting("exercise")) for cell in above
    )
    _, shown = run(SOURCE, "--step", typed=f"{enters}80%\n")
    assert "You said 80%. It is lower than that: 14%." in shown
    assert "You said 80%" in run(SOURCE)[1]


def test_the_rest_of_the_start_cell_runs_under_any_name(run):
    call = 'run = start("00", profile, seed, sample_size, pictures)'
    edited = SOURCE.replace(
        call, 'print("once")\ncfg = start(\n    "00"\n)\nprint(cfg.columns + 1)'
    )
    status, shown = run(edited)
    assert (status, shown.count("once 0. The"), shown.count(" once once")) == (0, 1, 0)
    assert "`check`. 51 " in shown


def test_pictures_are_saved_only_when_asked_for(run, tmp_path):
    run(SOURCE.replace("profile = None", 'profile = "local"'))
    assert list(tmp_path.glob("*.png")) == []
    run(SOURCE.replace("pictures = None", "pictures = True"))
    assert (tmp_path / "mine_figure_1.png").read_bytes().startswith(b"\x89PNG")


def test_an_ordinary_script_is_left_alone(run):
    assert run('import labkit\nprint(labkit.start("00").name)\n', "--mine") == (0, "termux")


def test_a_phone_loads_no_compression_library_until_the_learner_does(run):
    last_cell = """
# %%
import sys
print("loaded:", {"_bz2", "_lzma", "_zstd"} & set(sys.modules))
import bz2
bz2.decompress(bz2.compress(b"still works"))
"""
    status, shown = run(SOURCE + last_cell)
    assert status == 0
    assert shown.endswith("loaded: set() b'still works'")
