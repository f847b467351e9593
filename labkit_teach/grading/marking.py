"""Mark one file. Right answers, and every comparison with them, stay in this process."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from labkit.practice.course import Chapter, Course
from labkit.practice.definitions import Case, Exercise, Function
from labkit.practice.judge_functions import judge_function
from labkit.practice.judge_problems import judge_problem
from labkit.practice.verdict import Verdict
from labkit_teach.grading import statements
from labkit_teach.grading.code_cells import CodeCell
from labkit_teach.grading.kernel import Kernel, Stopped
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.results import Mark, Marksheet
from labkit_teach.grading.running import MOST_VERSIONS, Run
from labkit_teach.grading.sandbox import Sandbox

MOST_ERRORS = 10  # listed for a student


@dataclass(frozen=True)
class Work:
    chapter: Chapter
    cells: Sequence[CodeCell]
    files: Mapping[str, bytes]  # handed in beside it, for the cells to import or open


@dataclass(frozen=True)
class Rules:
    course: Course
    seed: str = "0"
    limits: Limits = Limits()
    sandbox: Sandbox = Sandbox()


@cache
def hidden_cases(exercise: Function, seed: str) -> list[Case]:
    return exercise.cases(f"hidden {seed}")  # never the seed that `check` uses


@cache
def public_cases(exercise: Function, seed: str) -> list[Case]:
    """The cases of `check` that feedback may quote: the examples, and any that are not hidden."""
    hidden = set(map(repr, hidden_cases(exercise, seed)))
    return [*exercise.examples, *(case for case in exercise.cases() if repr(case) not in hidden)]


async def mark(work: Work, rules: Rules) -> Marksheet:
    exercises = work.chapter.exercises
    stubs = [exercise.stub() for exercise in exercises]
    code = await asyncio.to_thread(statements.split, work.cells, stubs)
    kernel = Kernel(work.chapter, work.files, rules.limits, rules.sandbox)
    run = Run(kernel, code, [exercise.name for exercise in exercises])
    examiner = _Examiner(run, rules)
    functions = [exercise for exercise in exercises if isinstance(exercise, Function)]
    try:
        await run.run_cells()
        # All that feedback quotes is gathered before the student's code sees one hidden case.
        for exercise in functions:
            await examiner.rehearse(exercise)
        verdicts = {exercise.name: await examiner.examine(exercise) for exercise in functions}
    finally:
        kernel.stop()
    for problem in (exercise for exercise in exercises if not isinstance(exercise, Function)):
        values = reversed(run.values[problem.name])
        verdicts[problem.name] = _best([judge_problem(problem, {"value": v}) for v in values])

    incidents = [f"{statement.place} {cause}" for statement, cause in run.fatal.items()]
    incidents += [f"{name} {cause}" for (name, _), cause in examiner.stopped.items()]
    if run.out_of_time:
        incidents.append(f"the cells timed out after {rules.limits.total_time} s in all")
    errors = [f"{s.place}: {run.errors[s]}" for s in code if s in run.errors]
    marks = {e.name: _mark(e, verdicts[e.name], run) for e in exercises}
    return Marksheet(
        marks, list(dict.fromkeys(incidents)), list(dict.fromkeys(errors))[:MOST_ERRORS]
    )


class _Examiner:
    """Tries the versions of each function, newest first. The best one counts."""

    def __init__(self, run: Run, rules: Rules) -> None:
        self.run, self.rules = run, rules
        self.rehearsed: dict[str, dict[int, Verdict]] = {}
        self.stopped: dict[tuple[str, int], str] = {}

    async def rehearse(self, exercise: Function) -> None:
        cases = public_cases(exercise, self.rules.seed)
        self.rehearsed[exercise.name] = await self._try(exercise, cases)

    async def examine(self, exercise: Function) -> Verdict:
        hidden = await self._try(exercise, hidden_cases(exercise, self.rules.seed))
        verdicts = []
        for version, verdict in hidden.items():
            public = self.rehearsed[exercise.name].get(version)
            if public is not None and public.status == verdict.status:
                verdicts.append(replace(public, credit=verdict.credit))
            else:
                verdicts.append(replace(verdict, evidence=""))
        return _best(verdicts)

    async def _try(self, exercise: Function, cases: Sequence[Case]) -> dict[int, Verdict]:
        verdicts = {}
        deadline = time.monotonic() + self.rules.limits.total_time
        for version in range(self.run.versions.get(exercise.name, 0))[::-1][:MOST_VERSIONS]:
            key = exercise.name, version
            if key not in self.stopped:
                try:
                    runs = await self.run.attempt(exercise, version, cases)
                    verdicts[version] = judge_function(exercise, cases, runs)
                except Stopped as cause:
                    self.stopped[key] = str(cause)
            if key in self.stopped:
                verdicts[version] = Verdict(
                    "wrong", diagnosis=f"Your function {self.stopped[key]}."
                )
            if verdicts[version].status == "correct" or time.monotonic() > deadline:
                break
        return verdicts


def _best(verdicts: Sequence[Verdict]) -> Verdict:
    """The most credit; among equals, the first that is an attempt at all."""
    attempts = [verdict for verdict in verdicts if verdict.status != "not attempted"]
    return max(attempts, key=lambda verdict: verdict.credit, default=Verdict("not attempted"))


def _mark(exercise: Exercise, verdict: Verdict, run: Run) -> Mark:
    if verdict.status == "not attempted":
        for statement, fault in {**run.errors, **run.fatal}.items():
            if exercise.name in statement.writes:
                return Mark(
                    "wrong", 0, "Your answer could not be run.", f"{statement.place}: {fault}"
                )
        return Mark()
    points = round(verdict.credit * exercise.points, 2)
    mistake = verdict.mistake.name if verdict.mistake else ""
    return Mark(verdict.status, points, verdict.diagnosis, verdict.evidence, mistake)
