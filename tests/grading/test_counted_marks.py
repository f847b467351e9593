"""Which hand-in counts, and which rulings still apply. On the first key, full marks are 2 + 3 + 1."""

from fractions import Fraction

from labkit_teach.grading.mark import cache
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.marksheet import Mark
from tests.grading.ledger_model import DEALT, FIXED, QUESTION, Row
from tests.grading.small_class import (
    FIRST_KEY,
    labkit,
    mark_without_a_kernel,
)

ON_TIME, LATE = False, True


def sent(week):
    _possible, marks = week.in_canvas()
    return marks


def test_a_student_with_no_work_can_be_given_a_mark(week):
    week.grade(("ann", week.work("ann"), ON_TIME))
    week.rule(Row("bo", "total", 4), Row("cy", DEALT, 1))
    week.grade()
    assert sent(week) == {"ann": 6, "bo": 4, "cy": 1}


def test_two_hand_ins_are_compared_after_the_late_penalty(week):
    week.grade(("ann", week.work("ann", fixed=2), ON_TIME))
    week.grade(("ann", week.work("ann", option=None), LATE))
    assert "the newest earns 3.75 (after the late penalty)" in week.in_gradebook()["ann"]["status"]
    week.rule(Row("ann", "checked"))
    week.grade()
    assert sent(week) == {"ann": 4}


def test_a_void_exercise_does_not_decide_between_two_hand_ins(week):
    week.grade(("ann", week.work("ann", fixed=2), ON_TIME))
    week.grade(("ann", week.work("ann", dealt=None), ON_TIME))
    week.rule(Row("*", DEALT, "void"))
    week.grade()
    assert week.in_canvas() == (3, {"ann": 3})


def test_an_accepted_option_is_not_lost_to_a_later_blank(week):
    week.grade(("ann", week.work("ann", option="green"), ON_TIME))
    week.grade(("ann", week.work("ann", option=None), ON_TIME))
    week.rule(Row("*", QUESTION, "accept", "green"))
    week.grade()
    assert sent(week) == {}
    assert week.in_gradebook()["ann"]["total"] == "6"


def test_an_old_check_does_not_throw_away_a_total_when_an_exercise_becomes_void(week):
    week.grade(("ann", week.work("ann", dealt=2), ON_TIME))
    rows = [Row("ann", "checked"), Row("ann", "total", Fraction(9, 2))]
    week.rule(*rows)
    week.grade()
    week.rule(*rows, Row("*", QUESTION, "void"))
    week.grade()
    assert sent(week) == {}
    week.rule(*rows, Row("*", QUESTION, "void"), Row("ann", "checked"))
    week.grade()
    assert sent(week) == {"ann": 2}


def test_a_ruled_total_is_held_back_when_an_exercise_is_dropped(week):
    week.grade(("ann", week.work("ann", fixed=2), ON_TIME))
    week.rule(Row("ann", "total", 5))
    week.grade()
    picks = ["--course", week.folder / "course", "--chapter", "50", "--no-quiz"]
    picks += ["--exercise", f"{FIXED}=2,{DEALT}=3"]
    assert labkit("assign", *picks, "--name", "week", "--out", week.folder)[0] == 0
    week.grade()
    assert week.in_canvas() == (5, {})


def test_an_old_check_does_not_settle_a_doubt_from_marking_the_work_again(week, monkeypatch):
    async def mark_without_a_package(work, rules):
        sheet = await mark_without_a_kernel(work, rules)
        sheet.marks[DEALT] = Mark("wrong")
        sheet.doubts.append(Doubt("package missing", DEALT, {"packages": "pandas"}))
        return sheet

    download = ("ann", week.work("ann"), ON_TIME)
    week.grade(download)
    week.rule(Row("ann", "checked"))
    week.grade()
    monkeypatch.setattr(cache, "mark", mark_without_a_package)
    assert labkit(*week.command([download]), "--timeout", 21)[0] == 0  # as on another machine
    assert sent(week) == {}
    week.rule(Row("ann", "checked"), Row("ann", "checked"))
    week.grade()
    assert sent(week) == {"ann": 3}


def test_kept_work_outlasts_a_run_on_an_older_copy_of_the_ledger(week):
    ledger = week.out / "results.json"
    download = ("ann", week.work("ann"), ON_TIME)
    week.grade(download)
    older = ledger.read_bytes()
    week.grade(("bo", week.work("bo", fixed=2), None))  # by email, so no download has it
    newer = ledger.read_bytes()

    ledger.write_bytes(older)
    week.gradebook.unlink()
    week.grade(download)
    ledger.write_bytes(newer)
    week.set_key(FIRST_KEY._replace(answers=FIRST_KEY.answers | {FIXED: 2}))
    week.grade()
    assert sent(week) == {"ann": 4, "bo": 6}


def test_a_ruled_total_has_no_late_penalty_and_a_ruled_exercise_has(week):
    week.grade(("ann", week.work("ann"), LATE), ("bo", week.work("bo"), LATE))
    week.rule(Row("ann", "total", 4), Row("bo", FIXED, 0))
    week.grade()
    assert sent(week) == {"ann": 4, "bo": 3}
