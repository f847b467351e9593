import csv
import io

import pytest

from labkit_teach.grading.ledger.gradebook import gradebook
from labkit_teach.grading.mark.marksheet import possible
from tests.chapters import COURSE
from tests.grading.marks import FULL, results, row
from tests.grading.work import CHAPTER


def lines(marks):
    return list(csv.DictReader(io.StringIO(gradebook(marks).removeprefix("\ufeff"))))


@pytest.mark.parametrize(
    ("name", "cell"),
    [(name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(1)", " =1")]
    + [("a;=1+1", "a;'=1+1"), ('Lee, "Zoë"-Ann', 'Lee, "Zoë"-Ann')],
)
def test_a_name_stays_text(name, cell):
    assert lines(results(row(name)))[0]["student"] == cell


def test_excel_is_told_the_encoding():
    assert gradebook(results(row("Zoë"))).encode().startswith(b"\xef\xbb\xbfstudent,")


def test_possible_is_what_was_assigned_or_else_what_was_handed_in():
    other = COURSE.chapter(COURSE.chapter_names()[-1])
    rows = [row("ann"), row("bo", chapter=other)]
    alone = [FULL, possible([other])]
    assert [int(line["possible"]) for line in lines(results(*rows))] == alone
    for each in rows:
        each.assigned = [CHAPTER.name, other.name]
    both = lines(results(*rows))
    assert [int(line["possible"]) for line in both] == [sum(alone)] * 2
    assert both[0][other.exercises[0].name] == ""
