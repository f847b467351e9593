"""A question that is answered in words, as a learner with no instructor meets it."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from labkit import again, check, hint, samples, solution
from labkit.page.server import PageServer
from labkit.practice.record.log import RECORD
from labkit.practice.record.session import SESSION
from labkit_teach.homework.exercise_faults import faults_of_written
from tests.chapters import COURSE, notebook_of, source_of

CHAPTER = COURSE.chapter("10")
[QUESTION] = CHAPTER.written
RUBRIC = "Recommends the model, and says to flag scores of 0.077 or more (1 point)"
MODEL_ANSWER = "Please do not promise 80%."
ALL = [question for chapter in COURSE.chapters() for question in chapter.written]


@pytest.fixture
def shown(capsys):
    SESSION.begin(COURSE, CHAPTER.name)
    return lambda: " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("blank", [..., None, "", "\n \n"])
def test_nothing_is_given_away_before_an_answer_is_written(shown, blank):
    recommendation = blank  # noqa: F841, since `check` and `solution` look for it
    check("recommendation")
    solution("recommendation")
    hint("recommendation")
    text = shown()
    assert "Not attempted." in text and "Try it yourself first." in text and "no hints" in text
    assert RUBRIC not in text and MODEL_ANSWER not in text


@pytest.mark.parametrize("name", ["recommendation", "10.6"])
def test_an_answer_earns_the_rubric_and_then_the_model_answer_but_no_points(shown, name):
    recommendation = "Use it."  # noqa: F841
    assert check(name).status == "not checked"
    text = shown()
    assert RUBRIC in text and MODEL_ANSWER not in text
    solution(name)
    assert MODEL_ANSWER in shown()
    assert RECORD.lines() == []


def test_it_has_no_new_numbers(shown):
    with pytest.raises(ValueError, match="answered in words"):
        again("recommendation")


def test_it_is_answered_in_a_script_on_a_phone(tmp_path):
    source = source_of(CHAPTER.name).read_text("utf-8")
    source = source.replace(QUESTION.stub(), 'recommendation = """\nIt\'s "cheap".\n"""')
    source = source.replace('check("recommendation")', 'check("10.6")\nsolution("10.6")')
    (tmp_path / "mine.py").write_text(source, "utf-8")
    printed = subprocess.check_output(
        [sys.executable, "mine.py", "--check"],
        cwd=tmp_path,
        env=os.environ | {"TERMUX_VERSION": "emulated"},
        encoding="utf-8",
    )
    text = " ".join(printed.split())
    assert RUBRIC in text and MODEL_ANSWER in text


@pytest.mark.parametrize(
    "words", ['"""\nprint(1)\n"""', 'Say "no"', '""""', "C:\\Users\\", "£5 😀"]
)
def test_words_from_the_page_reach_the_notebook_as_they_were_typed(words):
    cell = {"name": QUESTION.name, "words": words, "given": "", "code": "", "isSeenBelow": False}
    blank = notebook_of(CHAPTER.name).read_text("utf-8")
    cells = json.loads(PageServer(CHAPTER.name).notebook(blank, [cell])["notebook"])["cells"]
    [answered] = [cell for cell in cells if cell["metadata"].get("exercise") == QUESTION.name]
    checked = []
    variables = {"check": checked.append}
    exec("".join(answered["source"]), variables)
    assert variables[QUESTION.name] == f"\n{words}\n" and checked == [QUESTION.name]


@pytest.mark.parametrize("question", ALL, ids=lambda question: question.name)
def test_ours_are_optional_and_pass_an_instructors_tests(question):
    assert question.is_optional and question.model_answer
    assert list(faults_of_written(question)) == []
    leaky = replace(question, prompt=question.prompt + question.model_answer)
    assert "holds its model answer" in next(faults_of_written(leaky))


def test_the_recommendations_figures_are_those_of_the_chapters_report():
    cells = json.loads(notebook_of(CHAPTER.name).read_bytes())["cells"]
    [cell] = [cell for cell in cells if "mine = load(rows," in "".join(cell["source"])]
    report = " ".join("".join(cell["outputs"][0]["data"]["text/plain"]).split())
    rows = [line.split("|")[2:4] for line in QUESTION.prompt.splitlines() if "| 0." in line]
    assert len(rows) == 4 and "0.077" in report
    for value, interval in rows:
        assert f"{value.strip()} {interval.strip()}" in report
    labels = samples.thyroid("TSH").labels
    assert (len(labels), np.sum(labels)) == (3163, 151)  # so flagging nobody costs 5 × 151 / 3163
