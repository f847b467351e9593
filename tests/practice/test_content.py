"""Every exercise, question and card, held to the same standard."""

import ast
import json
import re
from collections import Counter

import pytest

import labkit
from labkit.display.prose import Note, fenced
from labkit.practice.checker import attempt
from labkit.practice.checker.attempt import attempt_function
from labkit.practice.checker.evaluating import evaluate
from labkit.practice.checker.judge_functions import judge_function
from labkit.practice.course import MODULE_PREFIX
from labkit.practice.dealing import as_mistaken
from labkit.practice.definitions import Function
from tests.chapters import COURSE, NAMES

CHAPTERS = [COURSE.chapter(name) for name in NAMES]
EXERCISES = [exercise for chapter in CHAPTERS for exercise in chapter.exercises]
QUESTIONS = [question for chapter in CHAPTERS for question in chapter.questions]


def each_exercise(kind=object):
    pairs = [(c, e) for c in CHAPTERS for e in c.exercises if isinstance(e, kind)]
    ids = [f"{chapter.name}-{exercise.name}" for chapter, exercise in pairs]
    return pytest.mark.parametrize("exercise", [exercise for _, exercise in pairs], ids=ids)


each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=NAMES)


def typed(code, name):
    """What a learner gets by running this code in an otherwise empty notebook."""
    namespace = {"__name__": "__main__"}
    exec(code, namespace)
    return namespace[name]


@pytest.fixture
def ours_as_a_learners(monkeypatch):
    """So that the course's own wrong and right answers are not taken for borrowed ones."""
    monkeypatch.setattr(attempt, "LIBRARIES", tuple({*attempt.LIBRARIES} - {MODULE_PREFIX}))


def wrong_answer(exercise, mistake):
    if isinstance(exercise, Function):
        return mistake.wrong
    return as_mistaken(exercise, mistake)


@each_exercise()
def test_the_solution_passes_as_it_is_printed(exercise):
    assert evaluate(exercise, typed(exercise.solved(), exercise.name)).status == "correct"


@each_exercise(Function)
def test_the_other_solution_passes_as_it_is_printed(exercise):
    verdict = evaluate(exercise, typed(exercise.solved_another_way(), exercise.name))
    assert verdict.status == "correct", verdict


@each_exercise()
def test_each_solution_is_the_same_program_as_shown_at_every_width(exercise):
    is_function = isinstance(exercise, Function)
    for code in [exercise.solved(), *([exercise.solved_another_way()] if is_function else [])]:
        for width in range(30, 101):
            shown = Note(fenced(code, "python")).text(width)
            assert meaning(shown) == meaning(code), shown
            assert width < 50 or max(map(len, shown.splitlines())) <= width, shown


def meaning(code):
    """Its syntax tree, with any space in its docstrings left out."""
    return re.sub(r"\s|\\n", "", ast.dump(ast.parse(code)))


@each_exercise()
def test_the_stub_reads_as_not_attempted(exercise):
    assert evaluate(exercise, typed(exercise.stub(), exercise.name)).status == "not attempted"


@each_exercise()
def test_answers_written_another_way_pass(exercise, ours_as_a_learners):
    assert exercise.also_right
    for answer in exercise.also_right:
        verdict = evaluate(exercise, answer)
        assert verdict.status == "correct", verdict


@each_exercise()
def test_each_known_mistake_gets_its_own_message(exercise, ours_as_a_learners):
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = evaluate(exercise, wrong_answer(exercise, mistake))
        assert (verdict.status, verdict.diagnosis) == ("wrong", mistake.message), mistake.name


@each_exercise(Function)
@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_other_seeds_judge_alike(exercise, seed, ours_as_a_learners):
    cases = json.loads(json.dumps(exercise.cases(seed)))  # as they cross to a submission

    def judge(answer):
        runs = attempt_function(answer, cases, exercise.library.may_call)
        return judge_function(exercise, cases, runs)

    assert all(judge(answer) for answer in exercise.also_right)
    assert [judge(mistake.wrong).mistake for mistake in exercise.mistakes] == exercise.mistakes


@each_exercise()
def test_help_is_graded_and_needs_no_latex(exercise):
    assert len(exercise.hints) >= 2
    words = [*exercise.hints, exercise.working, *(m.message for m in exercise.mistakes)]
    assert not re.search(r"[$\\]", " ".join(words))


@each_chapter
def test_a_chapter_has_enough_practice(chapter):
    assert min(len(chapter.exercises), len(chapter.questions), len(chapter.cards)) >= 4
    assert 2 <= sum(isinstance(e, Function) for e in chapter.exercises) < len(chapter.exercises)


def test_exercise_names_are_unique_and_shadow_nothing():
    names = Counter([exercise.name for exercise in EXERCISES] + labkit.__all__)
    assert [name for name, count in names.items() if count > 1] == []


def giveaways(questions):
    """How often each blind strategy picks the right option."""
    wins = Counter()
    for question in questions:
        wins[f"option {question.options().index(question.right) + 1}"] += 1
        right, others = len(question.right.text), [len(option.text) for option in question.wrong]
        wins["longest"] += right > max(others)
        wins["shortest"] += right < min(others)
    return wins


@each_chapter
def test_no_blind_strategy_aces_a_quiz(chapter):
    wins = giveaways(chapter.questions)
    assert max(wins.values()) <= 0.6 * len(chapter.questions), wins
    assert wins["longest"] <= 0.4 * len(chapter.questions), wins
    for question in chapter.questions:
        assert len({option.why for option in question.options()}) == len(question.options()) >= 3


def test_no_blind_strategy_does_much_better_than_chance_over_the_course():
    wins = giveaways(QUESTIONS)
    assert max(wins.values()) <= 0.4 * len(QUESTIONS), wins
