"""Every exercise, question and card, held to the same standard."""

import ast
import re
from collections import Counter

import pytest

import labkit
from labkit.display.prose import Note, fenced
from labkit.practice.checking import judge_functions
from labkit.practice.checking.attempt import run_cases
from labkit.practice.definitions import Function
from labkit_teach.homework import exercise_faults
from labkit_teach.homework.exercise_faults import faults_of, faults_of_question
from tests.chapters import COURSE, FINAL_CASE, NAMES
from tests.sizes import size

CASE_SEEDS = size(small=[0], full=exercise_faults.CASE_SEEDS)  # `check` uses the seed 0
WIDTHS = size(small=range(30, 101, 5), full=range(30, 101))
CHAPTERS = [COURSE.chapter(name) for name in NAMES]
EXERCISES = [exercise for chapter in CHAPTERS for exercise in chapter.exercises]


def each_exercise(kind=object):
    pairs = [(c, e) for c in CHAPTERS for e in c.exercises if isinstance(e, kind)]
    ids = [f"{chapter.name}-{exercise.name}" for chapter, exercise in pairs]
    return pytest.mark.parametrize("exercise", [exercise for _, exercise in pairs], ids=ids)


TAUGHT = {chapter.name: chapter for chapter in CHAPTERS if chapter.name != FINAL_CASE}
each_chapter = pytest.mark.parametrize("chapter", TAUGHT.values(), ids=list(TAUGHT))


@pytest.fixture
def each_mistake_is_run_once(monkeypatch):
    """The judge runs every known mistake for each wrong answer, and here it gets many answers."""
    results = {}

    def run_cases_once(function, cases):
        key = (function, repr(cases))
        if key not in results:
            results[key] = run_cases(function, cases)
        return results[key]

    monkeypatch.setattr(judge_functions, "run_cases", run_cases_once)


@each_exercise()
def test_it_meets_the_standard(exercise, each_mistake_is_run_once, monkeypatch):
    monkeypatch.setattr(exercise_faults, "CASE_SEEDS", CASE_SEEDS)
    assert list(faults_of(exercise, deals=0)) == []  # test_dealing.py tries the deals


@each_exercise()
@pytest.mark.house_rule
def test_it_knows_other_answers_both_right_and_wrong(exercise):
    assert exercise.also_right
    assert len(exercise.mistakes) >= 2


@each_exercise()
def test_each_solution_is_the_same_program_as_shown_at_every_width(exercise):
    is_function = isinstance(exercise, Function)
    for code in [exercise.solved(), *([exercise.solved_another_way()] if is_function else [])]:
        for width in WIDTHS:
            shown = Note(fenced(code, "python")).text(width)
            assert meaning(shown) == meaning(code), shown
            assert width < 50 or max(map(len, shown.splitlines())) <= width, shown


def meaning(code):
    """Its syntax tree, with any space in its docstrings left out."""
    return re.sub(r"\s|\\n", "", ast.dump(ast.parse(code)))


@each_exercise()
@pytest.mark.house_rule
def test_help_is_graded_and_needs_no_latex(exercise):
    assert len(exercise.hints) >= 2
    words = [*exercise.hints, exercise.working, *(m.message for m in exercise.mistakes)]
    assert not re.search(r"[$\\]", " ".join(words))


@each_chapter
@pytest.mark.house_rule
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
@pytest.mark.house_rule
def test_no_blind_strategy_aces_a_quiz(chapter):
    wins = giveaways(chapter.questions)
    assert max(wins.values()) <= 0.6 * len(chapter.questions), wins
    assert wins["longest"] <= 0.4 * len(chapter.questions), wins
    for question in chapter.questions:
        assert list(faults_of_question(question)) == []
