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
    rng = random.Random(f"{problem.name} {seed}")
    for _ in range(MOST_DRAWS):
        numbers = problem.draw(rng)
        dealt = problem.write(*numbers)
        has_a_new_answer = dealt.parts() != problem.parts()
        if has_a_new_answer and is_fair(dealt):
            return replace(
                dealt, write=problem.write, draw=problem.draw, numbers=numbers, seed=seed
            )
    raise ValueError(f"None of {MOST_DRAWS} draws for {problem.name} tells its mistakes apart.")


def is_fair(problem: Problem) -> bool:
    """Can the checker tell the right answer and each known mistake apart, even when rounded?"""
    right = settled(problem.answer)
    for answer in (_rounded(right, figures=2), _rounded(right, figures=3)):
        if not judge_problem(problem, attempt_value(answer)):
            return False
    for mistake in problem.mistakes:
        wrong = as_mistaken(problem, mistake)
        for answer in (wrong, _rounded(wrong, figures=3)):
            if judge_problem(problem, attempt_value(answer)).mistakes != [mistake]:
                return False
    return True


def as_mistaken(problem: Problem, mistake: Mistake) -> Any:
    """The whole answer of someone who makes this mistake and no other."""
    wrong = settled(mistake.wrong)
    if isinstance(wrong, dict):
        return problem.parts() | wrong
    return wrong


def _rounded(value: Any, figures: int) -> Any:
    """As a learner might round it. A number of 100 or more, such as a cost, is left as it is."""
    if isinstance(value, dict):
        return {part: _rounded(item, figures) for part, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item, figures) for item in value]
    if isinstance(value, float) and abs(value) < 100:
        return float(f"{value:.{figures}g}")
    return value
