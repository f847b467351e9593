"""Prepare the search for slips, and add what it finds to a verdict.

These steps need the exercise itself. The search does not, so a grader can run it beside the
learner's code.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from labkit.practice.checking.attempt import Result, run_cases
from labkit.practice.checking.judge_functions import diagnosis_of, judge_function, size_of
from labkit.practice.checking.slips.kinds import as_mistake
from labkit.practice.checking.slips.search import Repair
from labkit.practice.checking.symptoms import DIVIDES_BY_ZERO, GIVES_NONE
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Function, Mistake

MOST_SLIPS_NAMED = 2
LARGEST_CASE = 130  # values
BEST_CASE_SIZE = 14  # values: quick to run, and yet enough to rule out most wrong edits


def small_cases(cases: Sequence[Case]) -> list[Case]:
    """The cases that are quick to run, with those nearest to the best size first."""

    def order(case: Case) -> tuple[int, float]:
        size = size_of(case)
        return abs(size.values - BEST_CASE_SIZE), -size.total

    return sorted((case for case in cases if size_of(case).values <= LARGEST_CASE), key=order)


def targets(exercise: Function, cases: Sequence[Case]) -> list[list[Result]]:
    """The right results on these cases, and then the results of each known mistake."""
    mistaken = [run_cases(mistake.wrong, cases) for mistake in exercise.mistakes]
    return [run_cases(exercise.reference, cases), *mistaken]


def with_repair(
    verdict: Verdict, repair: Repair, exercise: Function, cases: Sequence[Case]
) -> Verdict:
    """The same credit and evidence, with the slips named, and then any mistake that is left."""
    slips = _slips_to_name(repair, exercise)
    if repair.run and slips:
        # The edited answer is either right, or has only a mistake that we know.
        after_repair = judge_function(exercise, cases, [repair.run])
        known = [*exercise.mistakes, DIVIDES_BY_ZERO]
        left = [mistake for mistake in after_repair.mistakes if mistake in known]
    else:
        already_said = {slip.name for slip in slips}
        if "missing import" in already_said:
            already_said.add("name not defined")  # the same fault, as its error describes it
        if already_said & {"None kept", "None returned", "print returned"}:
            already_said.add(GIVES_NONE.name)  # the slip says where the None comes from
        left = [mistake for mistake in verdict.mistakes if mistake.name not in already_said]
    mistakes = [*slips, *left]
    diagnosis = diagnosis_of(mistakes) or verdict.diagnosis
    return replace(verdict, diagnosis=diagnosis, mistakes=mistakes)


def _slips_to_name(repair: Repair, exercise: Function) -> list[Mistake]:
    _, _, body_of_solution = exercise.solved().rpartition('"""')
    words_in_solution = re.findall(r"\w+", body_of_solution)
    by_message = {}
    for slip, line, part in repair.slips:
        if slip == "argument not used" and part not in words_in_solution:
            continue  # the solution does not use that argument either
        mistake = as_mistake(slip, line, part)
        by_message[mistake.message] = mistake
    return list(by_message.values())[:MOST_SLIPS_NAMED]
