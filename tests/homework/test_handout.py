"""What a student gets."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest

from labkit_teach.homework.assignment import Assignment
from tests.homework.students import Week, carried_by, labkit
from tests.platforms import environments


def run_script(week, folder, student, *options, **answers):
    """With NumPy alone: no labkit is installed as far as this Python can see."""
    text = week.handout.with_suffix(".py").read_text("utf-8")
    text = text.replace('student = ""', f"student = {student!r}")
    for name, code in answers.items():
        text = text.replace(f'\ncheck("{name}")', f'\n{code}\ncheck("{name}")')
    (folder / "work.py").write_text(text, "utf-8")
    (folder / "bare").mkdir(exist_ok=True)
    for package in Path(np.__file__).parents[1].glob("numpy*"):
        if not (folder / "bare" / package.name).exists():
            (folder / "bare" / package.name).symlink_to(package)
    env = os.environ | {"PYTHONPATH": str(folder / "bare"), "TERMUX_VERSION": "emulated"}
    command = [sys.executable, "-S", "work.py", *options]
    shown = subprocess.check_output(command, cwd=folder, env=env, encoding="utf-8")
    assert max(map(len, shown.splitlines())) <= 50
    return " ".join(shown.split())


def test_it_stands_alone_and_the_id_alone_draws_the_numbers(week, tmp_path):
    shown = run_script(week, tmp_path, "alee")
    assert week.prompt("alee", "frost_bill") in shown
    assert run_script(week, tmp_path, " A Lee ") == shown != run_script(week, tmp_path, "bo")
    assert "w1: 11 points" in shown
    assert "Still to finish: 1, 2, 3, 4, 5, 6." in shown
    assert (tmp_path / "data" / "frost.csv").is_file()
    assert not list(Path(os.environ["LABKIT_HOME"]).iterdir())


def test_without_an_id_there_are_no_numbers(week, tmp_path):
    shown = run_script(week, tmp_path, "")
    assert "Type your ID" in shown
    assert "Covering the vines" not in shown


def test_all_answered_is_ready_to_hand_in(week, tmp_path):
    answers = {name: week.right_answer("alee", name) for name in week.items}
    shown = run_script(week, tmp_path, "alee", "--check", **answers)
    assert (shown.count("✓ Right"), shown.count("Filled in.")) == (2, 4)
    assert "nothing is blank" in shown


def test_no_choice_can_be_found_by_trying(week, tmp_path):
    desk = week.right_answer("alee", "fraud_desk")
    tries = [
        {
            "question_0_1": f"question_0_1 = {letter!r}",
            "fraud_desk": f"{desk} | {{'larger_j': {j!r}}}",
        }
        for letter, j in zip("abcd", ["strict", "loose"] * 2, strict=True)
    ]
    assert len({run_script(week, tmp_path, "alee", "--check", **each) for each in tries}) == 1


def test_it_diagnoses_ours_and_says_what_is_malformed(week, tmp_path):
    answers = {
        "my_precision": "def my_precision(tp, fp, fn, tn):\n    return tp / max(1, tp + fn)",
        "question_0_1": "question_0_1 = 'E'",
        "frost_bill": "frost_bill = 'a lot'",
        "miss_rate": "def miss_rate(y_true, y_pred):\n    return oops",
    }
    shown = run_script(week, tmp_path, "alee", "--check", **answers)
    for words in ["That is recall", "must be one of", "must be a number", "NameError"]:
        assert words in shown


def test_it_holds_nothing_private_and_no_link(week):
    carried = carried_by(week.handout)
    everything = week.handout.read_text("utf-8") + str(carried)
    for secret in ["missed / sum", "40 * false_alarms", "No frost can come", "A miss loses"]:
        assert secret not in everything
    assert Assignment.read(week.toml).seed not in everything
    assert "draws" not in week.items["question_50_1"]
    assert not re.search(r"\]\(|solution\(", week.handout.read_text("utf-8"))
    nbformat.validate(nbformat.read(week.handout, 4))


def test_one_that_checks_only_the_form_holds_no_exercise_and_judges_nothing(tmp_path):
    assert labkit(f"assign --exercise 0.5=3 --check form --name w2 --out {tmp_path}/w2") == 0
    week = Week(tmp_path / "w2")
    assert not [name for name in carried_by(week.handout) if "exercises/" in name]
    right, wrong = week.right_answer("bo", "chance_of_being_sick"), "chance_of_being_sick = 0.99"
    shown = {run_script(week, tmp_path, "bo", chance_of_being_sick=code) for code in (right, wrong)}
    assert len(shown) == 1


def test_assigning_again_changes_nothing_and_other_points_keep_the_numbers(tmp_path):
    command = f"assign --question 0.1 --name w --out {tmp_path}/w"
    labkit(command)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    labkit(command)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    first = Week(tmp_path / "w")
    labkit(f"{command} --question 0.1=4")
    second = Week(tmp_path / "w")
    assert second.items["question_0_1"] == first.items["question_0_1"] | {"points": 4}
    assert list((tmp_path / "w" / "replaced").glob("*/w.toml"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--name w", "Say what to assign"),
        ("--name ../w --chapter 4", "--name takes"),
        ("--name w --chapter 44", "no chapter"),
        ("--name w --exercise my_aux", "Did you mean 'my_auc'"),
        ("--name w --exercise 4.4=-1", "from 0 to 1,000"),
        ("--name w --question 4.9", "has 5 questions"),
    ],
)
def test_a_bad_request_says_why_and_writes_nothing(tmp_path, capsys, options, cause):
    assert labkit(f"assign {options} --out {tmp_path}/out") == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("missed / sum(y_true)", "missed / total(y_true)", "NameError"),
        ("1 - miss_rate(t, p)", "miss_rate(t, p)", "'recall' is marked right"),
        ("{misses} misses", "{misses / 7} misses", "format each number"),
        ('B": 1,', 'B": 2,', "worth 3 points, but its rubric adds up to 4"),
        ('"Chooses forecast B"', '" "', "a line of its rubric has no words"),
        ('name="frost_advice"', 'name="frost advice"', "also a Python variable"),
        ('name="frost_advice"', 'name="summary"', "already use the name 'summary'"),
        ('name="frost_advice"', 'name="miss_rate"', "another exercise has this name"),
        ('title="advice for the vineyard"', 'title=""', "it needs a title and a prompt"),
        ("EXERCISES = [", "EXERCISES = [oops, ", "ch50_frost.py, line"),
    ],
)
def test_a_fault_in_an_own_exercise_is_found(tmp_path, capsys, old, new, said):
    assert labkit(f"course new {tmp_path}/c") == labkit(f"course test {tmp_path}/c") == 0
    assert labkit(f"course new {tmp_path}/c") == 2
    file = tmp_path / "c" / "exercises" / "ch50_frost.py"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    assert labkit(f"course test {tmp_path}/c") != 0
    assert said in "".join(capsys.readouterr())


def test_a_key_runs_in_a_kernel(week, tmp_path):
    key = nbformat.read(week.handout.parent / "solved" / "alee.ipynb", 4)
    nbclient.execute(key, cwd=tmp_path, timeout=120)
    assert "nothing is blank" in json.dumps(key.cells[-1].outputs)


@pytest.mark.slow
def test_it_is_made_by_a_base_install_and_runs_on_colabs_versions(tmp_path):
    command = [environments.phone(), "-P", "-m", "labkit"]
    environments.run(*command, "course", "new", "mine", cwd=tmp_path)
    options = "--course mine --chapter 50 --exercise 5.4,5.1 --name w --out . --solved bo"
    environments.run(*command, "assign", *options.split(), cwd=tmp_path)
    program = "import nbclient, nbformat; print(nbclient.execute(nbformat.read('bo.ipynb', 4)))"
    shown = environments.run(environments.colab(), "-c", program, cwd=tmp_path / "solved")
    assert "nothing is blank" in shown
    assert "Not yet" not in shown
