"""Before the due date, Gradescope tells a student no more than their own `check` does."""

import json

from labkit_teach.grading.assigned import Assigned
from labkit_teach.grading.lms.autograder import IN_DOUBT, report
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Remark
from tests.chapters import COURSE
from tests.grading.marks import marked
from tests.grading.work import CHAPTER

BETTER_ATTEMPT = Doubt("better attempt", "clinic_by_hand", {"answer": "0.125"})


class WithOneHiddenVerdict(Assigned):
    def hides_verdict(self, exercise):
        return exercise.name == "clinic_by_hand"


def test_a_doubt_that_gives_away_a_hidden_verdict_waits_for_the_due_date():
    found = report(marked(0.5, doubts=[BETTER_ATTEMPT]), WithOneHiddenVerdict(COURSE, [CHAPTER]))
    assert found["output"] == ""
    [test] = [test for test in found["tests"] if "`0.125` is better" in json.dumps(test)]
    assert test["visibility"] == "after_due_date"
    assert IN_DOUBT in test["output"]


def test_other_doubts_are_shown_at_once():
    doubts = [BETTER_ATTEMPT, Doubt("passed check", "my_precision"), Doubt("disk full")]
    found = report(marked(0.5, doubts=doubts), WithOneHiddenVerdict(COURSE, [CHAPTER]))
    assert "passed `check`" in found["output"] and "disk was full" in found["output"]
    assert "0.125" not in found["output"]


def test_the_totals_of_several_files_are_not_shown_beside_a_hidden_verdict():
    sheet = marked(0.5)
    sheet.remarks.append(Remark("two files (a earns 3, b earns 5)", gives_totals=True))
    assert "b earns 5" in report(sheet, Assigned(COURSE, [CHAPTER]))["output"]
    assert report(sheet, WithOneHiddenVerdict(COURSE, [CHAPTER]))["output"] == ""
