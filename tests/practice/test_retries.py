"""New numbers, checked steps, and choices that cannot be found by trying."""

import re

import pytest

from labkit import again, check, check_steps, progress, solution, start
from labkit.practice.definitions import Problem
from tests.chapters import COURSE
from tests.practice.talking import at_a_terminal, fill_in, flat, on_show, press

CLAIMS = COURSE.find("claims_in_a_report")[1]


@pytest.fixture
def shown(capsys):
    return lambda: flat(capsys.readouterr().out)


def worked_out(prompt):
    """Exercise 0.5, from the words that the learner sees."""
    one_in = int(re.search(r"One person in (\d+)", flat(prompt))[1])
    sensitivity, specificity = map(float, re.findall(r"ity (0\.\d\d)", flat(prompt))[:2])
    return sensitivity / (sensitivity + (one_in - 1) * (1 - specificity))


def test_a_seed_deals_the_same_numbers_and_no_seed_deals_others():
    assert (
        str(again("0.5", 3)) == str(again("chance_of_being_sick", seed=3)) != str(again("0.5", 4))
    )
    assert len({again("0.5").seed for _ in range(5)}) > 1


def test_new_numbers_are_checked_by_their_seed_or_as_the_latest_dealt():
    retry = again("0.5", 3)
    answer = worked_out(retry)
    assert check("0.5", answer) and retry.check(answer) and check("0.5", 0.154)
    start("00")
    assert check("0.5#3", answer) and not check("0.5", answer)


def test_new_numbers_make_good_a_solution_that_was_seen(shown):
    solution("0.5"), check("0.5", 0.154), progress(0)
    assert re.search(r'To make it your own: `again\("0.5"\)`.*being_sick with solution', shown())
    retry = again("0.5")
    retry.check(worked_out(retry)), progress(0)
    assert "being_sick correct 1/1" in shown()


def test_the_widget_hints_checks_steps_and_deals_another():
    box = again("0.5", 3).widget()
    answer = worked_out(on_show(box))
    press(box, "Hint")
    assert "Hint 1 of 3" in on_show(box)
    fill_in(box, 0.5432)
    press(box, "Check")
    assert "choose <b>Steps</b>" in on_show(box)
    press(box, "Steps")
    fill_in(box, 1, "", "")
    press(box, "Check")
    assert "It first goes wrong at: <b>the sick" in on_show(box)
    press(box, "Back")
    fill_in(box, f"{answer:.1%}")
    press(box, "Check")
    assert "✓ Correct" in on_show(box)
    press(box, "Another")
    assert "(seed 3)" not in on_show(box)
    assert progress(0).earned == 1


def test_in_a_terminal(monkeypatch, shown):
    answer = worked_out(again("0.5", 3))
    assert at_a_terminal(monkeypatch, "again 0.5 --seed 3", "0.54", "hint", answer, "") == 0
    assert re.search("Not yet.*Hint 1.*✓ Correct.*for more", shown())


def test_a_terminal_asks_again_only_for_the_parts_that_were_wrong(monkeypatch, shown):
    fn, tn, accuracy, precision = again("0.3", 1).task.exercise.answer.values()
    at_a_terminal(monkeypatch, "again 0.3 --seed 1", fn, tn, 0.123, precision, accuracy)
    assert re.search("look again: accuracy.*✓ Correct", shown())


@pytest.mark.parametrize(("name", "why"), [("0.2", "is a function"), ("0.9", "no exercise")])
def test_what_cannot_be_dealt_says_why(monkeypatch, capsys, name, why):
    assert at_a_terminal(monkeypatch, f"again {name}") == 2
    assert why in capsys.readouterr().err


def test_steps_are_offered_only_after_a_miss_with_no_name(shown):
    check("0.5", 0.9)
    assert "steps(" not in shown()
    check("0.5", 0.31)
    assert 'steps("chance_of_being_sick")' in shown()
    marked = flat(check_steps("0.5", 100, 90, 500))
    assert "It first goes wrong at: the healthy who are flagged" in marked
    assert "495" not in marked


def test_a_fair_rounding_is_right_though_a_mistake_rounds_to_it_too():
    assert check("0.5", 0.15)
    assert check("0.5", 0.1525).mistake.name == "false alarms drawn from everyone"


@pytest.mark.parametrize(
    "problem",
    [e for c in COURSE.chapters() for e in c.exercises if isinstance(e, Problem)],
    ids=lambda problem: problem.name,
)
def test_no_feedback_lists_a_choice_as_right_or_wrong(problem):
    answer = problem.parts()
    choices = [part for part in answer if part and problem.choices_for(part)]
    others = {p: next(c for c in problem.choices_for(p) if c != answer[p]) for p in choices}
    for wrong in [*({part: others[part]} for part in choices), others] if choices else []:
        verdict = check(problem.name, answer | wrong)
        assert len(verdict.mistakes) <= 1 or len(choices) < len(answer)
        assert not {*re.split(r":\s+|, |\n", verdict.evidence)} & {*choices}


def test_one_choice_cannot_be_tried_by_itself():
    part = next(iter(CLAIMS.parts()))
    said = {check(CLAIMS.name, {part: value}).diagnosis for value in (True, False)}
    assert said == {"Some parts are still to do."}


def test_a_choice_found_at_a_second_try_is_recorded_as_that(shown):
    check(CLAIMS.name, dict.fromkeys(CLAIMS.parts(), True))
    check(CLAIMS.name, CLAIMS.parts()), progress(10)
    assert re.search("found by elimination.*claims_in_a_report second try", shown())
