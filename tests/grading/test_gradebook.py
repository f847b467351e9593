import csv
import io

import pytest

from labkit_teach.grading.ledger.gradebook import gradebook
from tests.chapters import COURSE
from tests.grading.marks import FULL, marked, results
from tests.grading.work import CHAPTER


def lines(marks):
    return list(csv.DictReader(io.StringIO(gradebook(marks).removeprefix("\ufeff"))))


@pytest.mark.parametrize(
    ("name", "cell"),
    [(name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(1)", " =1")]
    + [("a;=1+1", "a;'=1+1"), ('Lee, "Zoë"-Ann', 'Lee, "Zoë"-Ann')],
)
def test_a_name_stays_text(name, cell):
    assert lines(results({name: marked()}))[0]["student"] == cell


def test_excel_is_told_the_encoding():
    assert gradebook(results({"Zoë": marked()})).encode().startswith(b"\xef\xbb\xbfstudent,")


def test_possible_is_what_was_assigned_or_else_what_was_handed_in():
    other = COURSE.chapter(COURSE.chapter_names()[-1])
    sheets = {"ann": marked(), "bo": marked(chapter=other)}
    alone = [FULL, sum(exercise.points for exercise in other.exercises)]
    assert [int(line["possible"]) for line in lines(results(sheets))] == alone
    both = lines(results(sheets, chapters=[CHAPTER, other]))
    assert [int(line["possible"]) for line in both] == [sum(alone)] * 2
    assert both[0][other.exercises[0].name] == ""
