"""Every worked problem, on many seeds. `make test-all` takes a few hundred."""

import re
from collections import Counter
from functools import cache
from importlib import import_module

import pytest

from labkit.practice.checking.attempt import as_data
from labkit.practice.checking.matching import same_result
from labkit.practice.dealing.new_numbers import deal
from labkit.practice.definitions import Problem, settled
from labkit_teach.homework import exercise_faults
from tests.chapters import COURSE
from tests.sizes import sampling_margin, size

ALL_SEEDS = 300
SEEDS = size(small=60, full=ALL_SEEDS)
HOMES = {e: c for c in COURSE.chapters() for e in c.exercises if isinstance(e, Problem)}
pytestmark = pytest.mark.parametrize(
    "problem", HOMES, ids=[f"{home.name}-{problem.name}" for problem, home in HOMES.items()]
)


@cache
def cached_deal(problem, seed):
    """Dealing takes most of the time here, so the tests share each deal."""
    return deal(problem, seed)


def deals(problem, count):
    return [cached_deal(problem, seed) for seed in range(count)]


@pytest.fixture(params=[5, pytest.param(SEEDS, marks=pytest.mark.slow)], ids=["some", "many"])
def count(request):
    return request.param


def most_deals(share):
    """How many deals may have something that at most this share of all the seeds may have."""
    return (share + sampling_margin(share, runs=SEEDS, full_runs=ALL_SEEDS)) * SEEDS


def in_order(answer):
    return as_data(sorted(answer) if isinstance(answer, set) else answer)


def test_an_independent_working_gives_the_same_answer(problem, count):
    oracle = getattr(
        import_module(f"tests.practice.oracles.ch{HOMES[problem].number}"), problem.name
    )
    for dealt in [problem, *deals(problem, count)]:
        wanted = in_order(oracle(*dealt.numbers))
        assert same_result(in_order(settled(dealt.answer)), wanted, 1e-9), dealt.numbers


def test_it_meets_the_standard_on_every_seed(problem, count, monkeypatch):
    monkeypatch.setattr(exercise_faults, "deal", cached_deal)
    assert list(exercise_faults.faults_of(problem, count)) == []


def test_the_numbers_are_fit_for_hand_work(problem, count):
    for dealt in deals(problem, count):
        for number in re.findall(r"\d[\d,]*\.?\d*", dealt.prompt):
            assert len(re.sub(r"\D", "", number).strip("0")) <= 3, dealt.prompt


@pytest.mark.slow
def test_there_are_at_least_sixty_sets_of_numbers(problem):
    prompts = set()
    for seed in range(ALL_SEEDS):
        prompts.add(cached_deal(problem, seed).prompt)
        if len(prompts) == 60:
            break
    assert len(prompts) == 60


@pytest.mark.slow
def test_the_answers_vary_and_the_stub_does_not(problem):
    answers = Counter(repr(dealt.parts()) for dealt in deals(problem, SEEDS))
    assert max(answers.values()) <= most_deals(0.2)
    assert len({dealt.stub() for dealt in deals(problem, SEEDS)}) == 1, "A class shares one stub."


@pytest.mark.slow
def test_no_choice_is_usually_right(problem):
    first = deals(problem, SEEDS)[0]
    for part, value in first.parts().items():
        assert first.choices_for(part) or not isinstance(value, str), f"List the choices of {part}."
        if first.choices_for(part):
            right = Counter(dealt.parts()[part] for dealt in deals(problem, SEEDS))
            assert max(right.values()) <= most_deals(0.7), (part, right)
            assert all(
                dealt.parts()[part] in dealt.choices_for(part) for dealt in deals(problem, SEEDS)
            )


def test_there_are_steps_wherever_there_are_sums(problem, count):
    for dealt in [problem, *deals(problem, count)]:
        assert len(dealt.steps) >= 2 or all(map(dealt.choices_for, dealt.parts()))
        assert len(dealt.mistakes) >= 2
