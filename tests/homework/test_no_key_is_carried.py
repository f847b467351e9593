"""No handout holds the key or the explanations of any quiz, even after it is unpacked."""

import ast

import pytest

from tests.chapters import COURSE, FINAL_CASE, NAMES
from tests.homework.students import carried_by, labkit


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A handout that diagnoses an exercise from every chapter, and asks three questions."""
    folder = tmp_path_factory.mktemp("no_key")
    picks = ",".join(chapter.exercises[0].name for chapter in COURSE.chapters())
    picks += ",recommendation,14.2"
    command = f"assign --exercise {picks} --question 4.1 --check diagnose --name w --out {folder}"
    assert labkit(command, versions=1) == 0
    return folder


def strings_in(code):
    """As Python reads them, since a long string is written on several lines."""
    constants = [node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]


def test_neither_file_holds_a_key_an_explanation_or_a_card(folder):
    carried = carried_by(folder / "w.ipynb")
    assert carried == carried_by(folder / "w.py")
    texts = [(folder / name).read_text("utf-8") for name in ("w.ipynb", "w.py")]
    strings = set()  # compared whole, since an exercise's message may share a sentence with a quiz
    for name, content in carried.items():
        if not name.endswith(".py"):
            texts.append(content.decode())
        elif name.startswith("labkit/"):
            strings.update(strings_in(content))
    chapter_files = [name for name in carried if "/exercises/ch" in name and name.count("/") == 3]
    diagnosed = [name for name in NAMES if name != FINAL_CASE]  # that one is only checked for form
    assert sorted(name.rpartition("/ch")[2] for name in chapter_files) == [
        f"{name}.py" for name in diagnosed
    ]
    for name in chapter_files:
        assert b"QUESTIONS" not in carried[name]

    secrets = set()
    for chapter in COURSE.chapters():
        secrets.update(card.front for card in chapter.cards)
        for question in chapter.questions:
            secrets.update(option.why for option in question.options())
    assert secrets & strings == set()
    other_text = "\n".join(texts)
    assert [secret for secret in secrets if secret in other_text] == []


def test_neither_file_holds_a_rubric_or_a_model_answer(folder):
    carried = carried_by(folder / "w.ipynb")
    texts = [(folder / name).read_text("utf-8") for name in ("w.ipynb", "w.py")]
    for name, content in carried.items():
        texts += strings_in(content) if name.endswith(".py") else [content.decode()]
    text = " ".join(" ".join(texts).split())
    for number in "10", "14":
        [question] = COURSE.chapter(number).written
        assert f"Your answer to `{question.name}`" in text
        sentences = " ".join(question.model_answer.split()).split(". ")
        assert [secret for secret in [*question.rubric, *sentences] if secret in text] == []
