"""`labkit list` shows what `labkit assign` takes, and the writing guide's examples are a course."""

import re

import pytest

from tests.chapters import NAMES, ROOT
from tests.grading.work import write
from tests.homework.students import labkit


@pytest.fixture
def said(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def said(command, status=0):
        capsys.readouterr()
        assert labkit(command) == status
        return " ".join("".join(capsys.readouterr()).split())

    return said


def test_every_bundled_chapter_is_listed(said):
    listed = said("list")
    assert re.findall(r"Chapter (\w+) \(--chapter", listed) == NAMES
    assert "Chapter 14_final_case (--chapter 14): 8 points" in listed
    assert "14.2 clinic_note: 5 points, written, not included in --chapter" in listed


def test_an_own_course_is_listed_alone_or_with_chosen_chapters_of_ours(said):
    said("course new mine")
    listed = said("list --course mine")
    assert listed.count("Chapter ") == 1 and "(--chapter 50): 6 points" in listed
    assert "50.1 miss_rate: 3 points, function the miss rate" in listed
    assert "50.2 frost_bill: 2 points, problem with each student's own numbers" in listed
    assert "50.1 A forecaster warns of frost every night." in listed
    both = said("list --course mine --chapter 50,4")
    assert re.findall(r"--chapter (\d+)", both) == ["50", "04"]


def test_a_wrong_chapter_or_folder_is_named(said):
    assert "There is no chapter '77'" in said("list --chapter 77", status=2)
    assert "nowhere is not a course" in said("list --course nowhere", status=2)


def test_the_writing_guides_examples_make_a_course_that_passes_its_tests(said, tmp_path):
    guide = (ROOT / "docs" / "writing.md").read_text("utf-8").partition("## Write a chapter")[0]
    for command in re.findall(r"(?m)^labkit (.*?) +#", guide):
        said(command)
    examples = "\n".join(re.findall(r"(?s)```python\n(.*?)```", guide))
    write(tmp_path, {"mine/exercises/ch51_guide.py": examples})
    tested = said("course test mine")
    assert "51.1 my_specificity: ok 51.2 fpr_by_hand: ok 51.3 why_not_accuracy: ok" in tested
    assert "question 51.1: ok" in tested
    assert "51.3 why_not_accuracy: 2 points, written why" in said("list --course mine")
