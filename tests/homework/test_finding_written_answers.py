"""A written answer is found wherever it is under its question. Text elsewhere goes to a person."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from labkit_teach.grading.assigned import AssignedHomework
from labkit_teach.grading.collect.entries import walk
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.lms.autograder import IN_DOUBT, report
from labkit_teach.grading.mark.marksheet import Marksheet
from labkit_teach.grading.mark.written import add_written_answers
from labkit_teach.homework.homework import Homework
from labkit_teach.homework.written_questions import PLACEHOLDER, SCRIPT_PLACEHOLDER
from tests.grading.test_exports import EXPORTS
from tests.grading.work import write
from tests.homework.students import carried_by, labkit
from tests.homework.written_class import MODEL_ANSWER, RUBRIC, worked, write_course

ASSIGN = "assign --course mine --exercise why,the_sum,limits --name w --out w --solved ann"
ANSWER = 'I\'d flag at 1/6, since a "miss" costs $5.\n\n- précision falls\n- cost = 5 * FN + FP'
SENTENCE = "A miss costs five times as much as a false alarm."
FORMATS = {"notebook": nbformat.writes, **EXPORTS}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("finding")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        write_course()
        assert labkit(ASSIGN) == 0
    return root / "w"


@pytest.fixture(scope="module")
def assigned(folder):
    return AssignedHomework(Homework.read(folder / "w.toml"))


@pytest.fixture
def read(assigned, tmp_path):
    def read(work, form="notebook", others=None, assigned=assigned):
        text = work if isinstance(work, str) else FORMATS[form](work)
        name = "w.ipynb" if text.startswith("{") else "w.py"
        write(tmp_path / "work", {name: text, **(others or {})})
        sheet = Marksheet()
        add_written_answers(sheet, list(walk(tmp_path / "work")), assigned, Limits())
        return sheet

    return read


def place_of(notebook, words):
    return next(place for place, cell in enumerate(notebook.cells) if words in cell.source)


def answers(sheet):
    return {name: mark.answer for name, mark in sheet.marks.items()}


@pytest.mark.parametrize("form", FORMATS)
def test_an_answer_is_the_same_in_every_export(folder, read, form):
    sheet = read(worked(folder / "w.ipynb", why=ANSWER, limits="Other clinics."), form)
    assert answers(sheet) == {"why": ANSWER, "limits": "Other clinics."}
    assert not sheet.doubts


@pytest.mark.parametrize("form", FORMATS)
def test_an_untouched_question_is_plainly_blank(folder, read, form):
    sheet = read(worked(folder / "w.ipynb"), form)
    assert answers(sheet) == {"why": "", "limits": ""}
    assert not sheet.doubts


def test_cell_ids_and_metadata_are_not_needed(folder, read):
    """Colab saves an older version of the format, with ids of its own."""
    saved = json.loads(nbformat.writes(worked(folder / "w.ipynb", why=ANSWER)))
    saved["nbformat_minor"] = 0
    for cell in saved["cells"]:
        cell["metadata"] = {"id": "x" + cell.pop("id")[::-1]}
    assert read(json.dumps(saved)).marks["why"].answer == ANSWER


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell(SENTENCE),
        new_code_cell(f"# {SENTENCE}"),
        new_code_cell(f'why = "{SENTENCE}"'),
    ],
)
def test_a_new_cell_under_the_question_is_its_answer(folder, read, form, cell):
    notebook = worked(folder / "w.ipynb")
    notebook.cells.insert(place_of(notebook, PLACEHOLDER) + 1, cell)
    assert read(notebook, form).marks["why"].answer == SENTENCE


def test_the_label_may_be_typed_over(folder, read):
    notebook = worked(folder / "w.ipynb")
    notebook.cells[place_of(notebook, PLACEHOLDER)].source = ANSWER
    assert read(notebook).marks["why"].answer == ANSWER


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("place", [1, 100])
@pytest.mark.parametrize("text", [SENTENCE, "漏诊的代价是误报的五倍，所以阈值应该更低。"])
def test_text_elsewhere_is_a_doubt(folder, read, form, place, text):
    notebook = worked(folder / "w.ipynb")
    notebook.cells.insert(place, new_markdown_cell(text))
    doubts = read(notebook, form).doubts
    assert [doubt.exercise for doubt in doubts] == ["why", "limits"]
    assert text in doubts[0].cause


@pytest.mark.parametrize("file, cause", [("essay.docx", "essay.docx"), ("essay.txt", SENTENCE)])
def test_a_document_beside_a_blank_answer_is_a_doubt(folder, read, file, cause):
    notebook = worked(folder / "w.ipynb", limits="Other clinics.")
    [doubt] = read(notebook, others={file: SENTENCE}).doubts
    assert doubt.exercise == "why" and cause in doubt.cause


def test_a_deleted_question_is_a_doubt(folder, read):
    notebook = worked(folder / "w.ipynb", limits="Other clinics.")
    place = place_of(notebook, PLACEHOLDER)
    del notebook.cells[place - 1 : place + 1]
    assert [doubt.exercise for doubt in read(notebook).doubts] == ["why"]


def test_a_reworded_prompt_is_not_taken_for_an_answer(folder, read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_course()
    assert labkit(ASSIGN) == 0
    write_course(prompt="Say why you chose your threshold.")
    assert labkit(ASSIGN) == 0
    reworded = AssignedHomework(Homework.read(Path("w/w.toml")))
    for handout in (folder / "w.ipynb", "w/w.ipynb"):
        sheet = read(worked(handout, limits="Other clinics."), assigned=reworded)
        assert answers(sheet) == {"why": "", "limits": "Other clinics."}
        assert not sheet.doubts


def test_the_script_runs_and_its_answer_is_found(folder, read, tmp_path):
    script = (folder / "w.py").read_text("utf-8").replace('student = ""', 'student = "ann"')
    script = script.replace(SCRIPT_PLACEHOLDER, ANSWER, 1)
    sheet = read(script)
    assert answers(sheet) == {"why": ANSWER, "limits": ""}
    assert not sheet.doubts
    ran = subprocess.run(
        [sys.executable, "w.py", "--check"], cwd=tmp_path / "work", capture_output=True, text=True
    )
    assert ran.returncode == 0
    assert "To be answered in words: 3." in ran.stdout


def test_only_the_key_has_the_rubric_and_the_model_answer(folder):
    handed_out = [(folder / "w.ipynb").read_bytes(), *carried_by(folder / "w.ipynb").values()]
    for secret in [MODEL_ANSWER, *RUBRIC]:
        assert secret in (folder / "solved/ann.ipynb").read_text("utf-8")
        assert not any(secret.encode() in content for content in handed_out)


def test_gradescope_shows_the_answer_and_leaves_its_points_to_a_person(folder, read, assigned):
    found = report(read(worked(folder / "w.ipynb", why=ANSWER)), assigned)
    tests = {test["name"]: test for test in found["tests"]}
    assert sum(test["max_score"] for test in tests.values()) == 2
    assert ANSWER in tests["1 why"]["output"] and tests["1 why"]["output_format"] == "text"
    assert tests["3 limits"]["status"] == "failed"
    assert IN_DOUBT not in found["output"]
