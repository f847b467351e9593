import json

import pytest

from labkit_teach.grading.collect.candidates import choose_work
from labkit_teach.grading.collect.entries import walk
from labkit_teach.grading.limits import MIB, Limits
from tests.chapters import COURSE
from tests.grading.work import CHAPTER, SOLVED, cells, notebook, script, write

NAMES = COURSE.chapter_names()


def sort(folder, files, assigned=(), limits=Limits()):  # noqa: B008
    write(folder / "ann", files)
    return choose_work([*walk(folder / "ann")], COURSE, assigned, limits)


@pytest.mark.parametrize("name", NAMES)
def test_a_chapter_is_known_by_its_content_not_its_name(tmp_path, name):
    def sources(number):
        return [*cells(COURSE.chapter(name)), f"x = {number}"]

    files = {"99_other.ipynb": notebook(sources(0)), "b.py": script(sources(1))}
    files |= {"no ending": notebook(sources(2)), "c.py": notebook(sources(3))}
    files |= {"d.ipynb": script(sources(4)), "e.doc": script(sources(5)).encode("utf-16")}
    found = sort(tmp_path, files)
    assert {chapter: len(files) for chapter, files in found.chapters.items()} == {name: 6}
    assert found.causes == []


def test_another_chapter_than_the_one_assigned_is_named(tmp_path):
    found = sort(tmp_path, {"a.ipynb": notebook(cells())}, [COURSE.chapter(NAMES[-1])])
    assert (found.chapters, found.causes) == ({}, ["wrong chapter: a.ipynb is chapter 00"])


def test_a_missing_chapter_is_named(tmp_path):
    found = sort(tmp_path, {"a.ipynb": notebook(cells())}, [CHAPTER, COURSE.chapter(NAMES[-1])])
    assert found.causes == [f"chapter {NAMES[-1][:2]} is missing"]


def test_one_bare_answer_is_enough_if_its_chapter_was_assigned(tmp_path):
    files = {"a.py": "chance_of_being_sick = 0.154"}
    assert list(sort(tmp_path, files, [CHAPTER]).chapters) == [CHAPTER.name]
    assert sort(tmp_path, files).causes == ["file a.py is foreign (not the work that was assigned)"]


@pytest.mark.parametrize(("name", "kind"), [("a.html", "an HTML"), ("a.PDF", "a PDF")])
def test_an_export_is_named_unless_the_notebook_came_with_it(tmp_path, name, kind):
    found = sort(tmp_path, {name: f"<pre>{SOLVED['my_precision']}</pre>"}, [CHAPTER])
    cause = f"file {name} is {kind} file, and only the notebook's .ipynb can be marked"
    assert (found.causes, found.foreign) == ([cause], [])
    assert sort(tmp_path, {"a.ipynb": notebook(cells())}, [CHAPTER]).causes == []


def test_a_module_of_answers_is_a_helper_not_a_rival(tmp_path):
    module = SOLVED["my_precision"].rpartition("check(")[0]
    found = sort(tmp_path, {"a.ipynb": notebook(cells()), "mine.py": module}, [CHAPTER])
    [work] = found.chapters[CHAPTER.name]
    assert found.tree(work.entry, Limits()) == {"mine.py": module.encode()}


@pytest.mark.parametrize(
    "content",
    ["[]", "{}", '{"cells": 3}', '{"cells": [3]}', "[" * 100_000, b"\xff\x00", "<html>"]
    + [json.dumps({"cells": [{"cell_type": "code", "source": [1]}]})],
    ids=range(8),
)
def test_a_corrupt_notebook_is_named(tmp_path, content):
    causes = sort(tmp_path, {"a.ipynb": content}).causes
    assert causes == ["file a.ipynb is corrupt (not a valid notebook)"]


def test_a_file_past_the_limit_is_named(tmp_path):
    found = sort(tmp_path, {"a.ipynb": notebook(cells()) + " " * MIB}, limits=Limits(max_file=1))
    assert found.causes == ["file a.ipynb is too large (over --max-file, 1 MiB)"]
