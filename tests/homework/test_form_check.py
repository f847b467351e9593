"""A handout's form check knows no right answer. It must still agree with the checker."""

import pytest

from labkit.handout import check_form
from labkit.practice.checking.evaluating import evaluate
from labkit.practice.definitions import Problem
from tests.chapters import COURSE
from tests.homework.students import Week, labkit

NAMES = [
    exercise.name
    for chapter in COURSE.chapters()
    for exercise in chapter.exercises
    if isinstance(exercise, Problem)
]
FAULTS_OF_FORM = {"not the stub's form", "not a number", "not one of the choices"}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """An assignment of every problem, each in one version."""
    folder = tmp_path_factory.mktemp("forms") / "all"
    picks = ",".join(NAMES)
    command = f"assign --exercise {picks} --check form --name all --out {folder}"
    assert labkit(command, versions=1) == 0
    return Week(folder)


@pytest.fixture(params=NAMES)
def problem(request, week):
    [version] = week.homework.versions(NAMES.index(request.param))
    return version


@pytest.fixture
def item(problem, week):
    """What the handout knows about the problem."""
    return week.items[problem.name]


def with_part(problem, part, value):
    """The right answer, with one part replaced."""
    return problem.parts() | {part: value} if part else value


def state_for_the_checker(problem, answer):
    """The checker's verdict, in the words of the form check."""
    verdict = evaluate(problem, answer)
    if verdict.status == "not attempted":
        return "blank"
    if problem.judged_together and verdict.is_unfinished:  # its feedback lists no parts
        return "to mend"
    has_a_blank_part = "to do:" in verdict.evidence
    if has_a_blank_part or any(mistake.name in FAULTS_OF_FORM for mistake in verdict.mistakes):
        return "to mend"
    return "filled in"


def assert_both_say(state, problem, item, answer):
    assert check_form(item, answer).state == state, answer
    assert state_for_the_checker(problem, answer) == state, answer


def test_both_accept_the_form_of_a_right_answer(problem, item):
    right = [with_part(problem, part, value) for part, value in problem.parts().items()]
    for answer in [*right, *problem.also_right]:
        assert_both_say("filled in", problem, item, answer)


def test_both_see_the_same_blanks(problem, item):
    for blank in [..., None, "..."]:
        assert_both_say("blank", problem, item, blank)
        assert_both_say("blank", problem, item, dict.fromkeys(problem.parts(), blank))
        if len(problem.parts()) > 1:
            for part in problem.parts():
                assert_both_say("to mend", problem, item, with_part(problem, part, blank))


def test_both_want_the_form_of_the_stub(problem, item):
    assert_both_say("to mend", problem, item, {})
    assert_both_say("to mend", problem, item, {"no such part": 1})
    if "" not in problem.parts():
        assert_both_say("to mend", problem, item, 0.5)


def test_both_read_the_same_choices_numbers_and_lists(problem, item):
    for part, value in problem.parts().items():
        if problem.choices_for(part):
            readable = [str(choice).upper() for choice in problem.choices_for(part)]
            unreadable = ["none of these", 123456]
        elif isinstance(value, list):
            readable, unreadable = [value[::-1]], ["much", 123456]
        elif isinstance(value, str | set):
            readable, unreadable = ["much", 123456], []
        else:
            readable, unreadable = [123456, "1/8", "12.5%", "0,125"], ["much", True, [1, 2]]
        for typed in readable:
            assert_both_say("filled in", problem, item, with_part(problem, part, typed))
        for typed in unreadable:
            assert_both_say("to mend", problem, item, with_part(problem, part, typed))
