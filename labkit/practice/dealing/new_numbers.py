"""A worked problem with new numbers. The same seed always deals the same ones."""

import random
from dataclasses import replace
from typing import Any

from labkit.practice.checking.attempt import attempt_value
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.definitions import Mistake, Problem, settled

MOST_DRAWS = 500


def deal(problem: Problem, seed: int | str) -> Problem:
    if not (problem.write and problem.draw):
        raise ValueError(f"{problem.name} has only the numbers in its chapter.")
    rng, draw = random.Random(f"{problem.name} {seed}"), problem.draw
    for _ in range(MOST_DRAWS):
        numbers = draw(rng)
        dealt = problem.write(*numbers)
        if dealt.parts() != problem.parts() and is_fair(dealt):
            return replace(dealt, write=problem.write, draw=draw, numbers=numbers, seed=seed)
    raise ValueError(f"None of {MOST_DRAWS} draws for {problem.name} tells its mistakes apart.")


def is_fair(problem: Problem) -> bool:
    """Is the answer right, and each known mistake named as itself, even when they are rounded?"""
    right = (_rounded(settled(problem.answer), figures) for figures in (2, 3))
    return all(judge_problem(problem, attempt_value(answer)) for answer in right) and all(
        judge_problem(problem, attempt_value(answer)).mistakes == [mistake]
        for mistake in problem.mistakes
        for answer in (as_mistaken(problem, mistake), _rounded(as_mistaken(problem, mistake)))
    )


def as_mistaken(problem: Problem, mistake: Mistake) -> Any:
    """The whole answer of someone who makes this mistake and no other."""
    wrong = settled(mistake.wrong)
    return problem.parts() | wrong if isinstance(wrong, dict) else wrong


def _rounded(value: Any, figures: int = 3) -> Any:
    if isinstance(value, dict):
        return {part: _rounded(each, figures) for part, each in value.items()}
    if isinstance(value, list):
        return [_rounded(each, figures) for each in value]
    return float(f"{value:.{figures}g}") if isinstance(value, float) and abs(value) < 100 else value
