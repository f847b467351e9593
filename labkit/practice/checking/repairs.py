"""The judge's side of the search for slips: what to aim at, and what to say of a repair."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from labkit.practice.checking.attempt import Result, run_cases
from labkit.practice.checking.judge_functions import THEN, judge_function, size_of
from labkit.practice.checking.slips.kinds import as_mistake
from labkit.practice.checking.slips.search import Repair
from labkit.practice.checking.symptoms import DIVIDES
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Function

MOST = 2  # slips named at once
TELLING, LARGEST = 14, 130  # numbers in a case


def small_cases(cases: Sequence[Case]) -> list[Case]:
    """Those that are quick to run. The first are large enough to rule out most edits."""
    small = [case for case in cases if size_of(case)[0] <= LARGEST]
    return sorted(small, key=lambda case: (abs(size_of(case)[0] - TELLING), -size_of(case)[1]))


def targets(exercise: Function, cases: Sequence[Case]) -> list[list[Result]]:
    functions = [exercise.reference, *(mistake.wrong for mistake in exercise.mistakes)]
    return [run_cases(function, cases) for function in functions]


def with_repair(
    verdict: Verdict, repair: Repair, exercise: Function, cases: Sequence[Case]
) -> Verdict:
    """The same marks and evidence, with the slips named, and any mistake that is left after them."""
    needed = exercise.solved().rpartition('"""')[2]
    described = [
        s for s in repair.slips if s[0] != "argument not used" or s[2] in re.findall(r"\w+", needed)
    ]
    slips = list({slip.message: slip for slip in starmap(as_mistake, described)}.values())[:MOST]
    if repair.run and slips:
        left = judge_function(exercise, cases, [repair.run]).mistakes
        found = [*slips, *(mistake for mistake in left if mistake in [*exercise.mistakes, DIVIDES])]
    else:
        said = {slip.name for slip in slips}
        said |= {"name not defined"} if "missing import" in said else set()
        found = [*slips, *(mistake for mistake in verdict.mistakes if mistake.name not in said)]
    diagnosis = THEN.join(mistake.message for mistake in found) or verdict.diagnosis
    return replace(verdict, diagnosis=diagnosis, mistakes=found)
