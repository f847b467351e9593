"""Every worked problem, on a few hundred seeds."""

import re
from collections import Counter
from functools import cache
from importlib import import_module

import pytest

from labkit.practice.checking.attempt import as_data
from labkit.practice.checking.matching import same_result
from labkit.practice.dealing.new_numbers import deal
from labkit.practice.definitions import Problem, settled
from labkit_teach.homework.exercise_faults import faults_of
from tests.chapters import COURSE

SEEDS = 300
HOMES = {e: c for c in COURSE.chapters() for e in c.exercises if isinstance(e, Problem)}
pytestmark = pytest.mark.parametrize(
    "problem", HOMES, ids=[f"{home.name}-{problem.name}" for problem, home in HOMES.items()]
)


@cache
def deals(problem, count):
    return [deal(problem, seed) for seed in range(count)]


@pytest.fixture(params=[15, pytest.param(SEEDS, marks=pytest.mark.slow)])
def count(request):
    return request.param


def in_order(answer):
    return as_data(sorted(answer) if isinstance(answer, set) else answer)


def test_an_independent_working_gives_the_same_answer(problem, count):
    oracle = getattr(
        import_module(f"tests.practice.oracles.ch{HOMES[problem].number}"), problem.name
    )
    for dealt in [problem, *deals(problem, count)]:
        wanted = in_order(oracle(*dealt.numbers))
        assert same_result(in_order(settled(dealt.answer)), wanted, 1e-9), dealt.numbers


@pytest.mark.slow
def test_it_meets_the_standard_on_every_seed(problem):
    assert list(faults_of(problem, SEEDS)) == []


def test_the_numbers_are_fit_for_hand_work(problem, count):
    for dealt in deals(problem, count):
        for number in re.findall(r"\d[\d,]*\.?\d*", dealt.prompt):
            assert len(re.sub(r"\D", "", number).strip("0")) <= 3, dealt.prompt


@pytest.mark.slow
def test_the_numbers_and_the_answers_vary(problem):
    assert len({dealt.prompt for dealt in deals(problem, SEEDS)}) >= 60
    answers = Counter(repr(dealt.parts()) for dealt in deals(problem, SEEDS))
    assert max(answers.values()) <= 0.2 * SEEDS
    assert len({dealt.stub() for dealt in deals(problem, SEEDS)}) == 1, "A class shares one stub."


@pytest.mark.slow
def test_no_choice_is_usually_right(problem):
    first = deals(problem, SEEDS)[0]
    for part, value in first.parts().items():
        assert first.choices_for(part) or not isinstance(value, str), f"List the choices of {part}."
        if first.choices_for(part):
            right = Counter(dealt.parts()[part] for dealt in deals(problem, SEEDS))
            assert max(right.values()) <= 0.7 * SEEDS, (part, right)
            assert all(
                dealt.parts()[part] in dealt.choices_for(part) for dealt in deals(problem, SEEDS)
            )


def test_there_are_steps_wherever_there_are_sums(problem, count):
    for dealt in [problem, *deals(problem, count)]:
        assert len(dealt.steps) >= 2 or all(map(dealt.choices_for, dealt.parts()))
        assert len(dealt.mistakes) >= 2
