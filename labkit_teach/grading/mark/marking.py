"""Mark one file. Right answers, and every comparison with them, stay in this process."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from labkit.practice.checking import repairs
from labkit.practice.checking.attempt import Result
from labkit.practice.checking.case_text import brief
from labkit.practice.checking.evaluating import may_be_repaired
from labkit.practice.checking.judge_functions import UNKNOWN, judge_function
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.checking.verdict import Verdict
from labkit.practice.definitions import Case, Exercise, Function, Problem
from labkit_teach.grading.collect import statements
from labkit_teach.grading.collect.candidates import UNTOUCHED
from labkit_teach.grading.mark import typed_answers
from labkit_teach.grading.mark.doubts import Doubt
from labkit_teach.grading.mark.inquiry import MACHINE, Inquiry
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark
from labkit_teach.grading.run.kernel import Kernel, Stopped
from labkit_teach.grading.run.running import MOST_VERSIONS, Run
from labkit_teach.grading.run.work import Rules, Work

MOST_DOUBTS = 3  # about one exercise
MOST_ERRORS = 20  # listed for a student
LONGEST_ANSWER = 4_000  # characters shown back to them


@cache
def hidden_cases(exercise: Function, seed: str) -> list[Case]:
    return exercise.cases(f"hidden {seed}")  # never the seed that `check` uses


@cache
def public_cases(exercise: Function, seed: str) -> list[Case]:
    """The cases of `check` that feedback may quote: the examples, and any that are not hidden."""
    hidden = set(map(repr, hidden_cases(exercise, seed)))
    return [*exercise.examples, *(case for case in exercise.cases() if repr(case) not in hidden)]


@dataclass(frozen=True)
class Judged:
    verdict: Verdict = Verdict("not attempted")
    answer: str = ""  # as the student wrote it
    runs: Sequence[Sequence[Result]] = ()  # on the cases that feedback may quote
    doubts: list[Doubt] = field(default_factory=list)
    version: int | None = None  # of a function whose results may be quoted
    value: Any = None  # of a typed answer


async def mark(work: Work, rules: Rules) -> Marksheet:
    exercises = work.chapter.exercises
    code = await asyncio.to_thread(statements.split, work.cells)
    kernel = Kernel(work, rules)
    run = Run(kernel, code, [exercise.name for exercise in exercises])
    examiner = _Examiner(run, rules)
    functions = [exercise for exercise in exercises if isinstance(exercise, Function)]
    try:
        await run.run_cells()
        # Gather all that feedback quotes first, so that no error message can hold a hidden case.
        for exercise in functions:
            await examiner.rehearse(exercise)
        judged = {exercise.name: await examiner.examine(exercise) for exercise in functions}
        for exercise in functions:
            judged[exercise.name] = await examiner.name_slips(exercise, judged[exercise.name])
    finally:
        kernel.stop()
    judged |= {e.name: _judge_typed(e, work, run) for e in exercises if isinstance(e, Problem)}
    return _marksheet(work, run, judged, lost_a_kernel=bool(run.fatal or examiner.stopped))


def _marksheet(work: Work, run: Run, judged: dict[str, Judged], lost_a_kernel: bool) -> Marksheet:
    inquiry, sheet = Inquiry(work, run), Marksheet([work.chapter.name])
    for exercise in work.chapter.exercises:
        own = judged[exercise.name]
        mark, doubts = _mark(exercise, own), own.doubts
        if mark.status != "correct":
            runs = own.runs if own.verdict.is_unexplained else ()
            doubts = [*inquiry.doubts(exercise, runs), *doubts]
            mark, why = _explained(mark, exercise, inquiry)
            if why and why not in [doubt.cause for doubt in doubts]:
                sheet.remarks.append(Remark(why, exercise.name))
        sheet.marks[exercise.name] = mark
        distinct = {doubt.cause: doubt for doubt in doubts}
        sheet.doubts += list(distinct.values())[:MOST_DOUBTS]
    if all(mark.status == "not attempted" for mark in sheet.marks.values()):
        sheet.remarks.append(Remark(UNTOUCHED))
    incidents = dict.fromkeys(f"{inquiry.place(s)} {cause}" for s, cause in run.fatal.items())
    said = " ".join([*(each.words for each in sheet.remarks), *(d.cause for d in sheet.doubts)])
    unsaid = [incident for incident in incidents if incident not in said]
    sheet.remarks += map(Remark, unsaid[:MOST_DOUBTS])
    errors = (f"{inquiry.place(s)} gave {run.errors[s]}" for s in run.statements if s in run.errors)
    sheet.errors.extend(list(dict.fromkeys(errors))[:MOST_ERRORS])
    strained = lost_a_kernel or run.skipped or MACHINE.search(" ".join([said, *run.every_error]))
    return replace(sheet, worth_retrying=bool(sheet.doubts and (strained or run.met_a_full_disk)))


def _mark(exercise: Exercise, judged: Judged) -> Mark:
    verdict = judged.verdict
    points = round(verdict.credit * exercise.points, 2)
    mistakes = [mistake.name for mistake in verdict.mistakes]
    answer = judged.answer[:LONGEST_ANSWER]
    value = judged.value if verdict.is_unexplained else None
    return Mark(
        verdict.status, points, verdict.diagnosis, verdict.evidence, mistakes, answer, value
    )


def _explained(mark: Mark, exercise: Exercise, inquiry: Inquiry) -> tuple[Mark, str]:
    """Put right a diagnosis that the judge could not make, and say it for the instructor too."""
    own = [s for s in inquiry.run.statements if exercise.name in s.writes and not s.is_stub]
    as_written = "\n".join(statement.text for statement in own[-2:])[:LONGEST_ANSWER]
    if any("'return' outside" in statement.syntax_error for statement in own):
        advice = "Your `return` is outside the function. Indent it like the lines above it."
        return Mark("wrong", mark.points, advice, answer=as_written), ""
    if mark.status == "not attempted" and (why := inquiry.why_blank(exercise)):
        return Mark("wrong", 0, f"Your answer could not be run: {why}.", answer=as_written), why
    return mark, ""


def _judge_typed(problem: Problem, work: Work, run: Run) -> Judged:
    def judge(attempts: Sequence[typed_answers.Attempt]) -> Judged:
        value, sources = typed_answers.last_real(problem, attempts)
        lines = [statement.text for statement in sources]
        if len(sources) > 1 or any(statement.reads for statement in sources):
            lines.append(f"# which comes to {brief(value)}")
        written = "\n".join(lines)
        return Judged(judge_problem(problem, {"value": value}, written), written, value=value)

    # What was passed to `check` counts only if the answer's own name was left blank.
    attempts = typed_answers.in_order(run.values[problem.name], run.statements)
    attempts = attempts or typed_answers.in_order(run.checked[problem.name], run.statements)
    lowest, latest = judge(attempts), judge(typed_answers.as_run(attempts, work.cells))
    if lowest.verdict.credit > latest.verdict.credit:
        better = " ".join(lowest.answer.split())[:120].replace("`", "'")
        latest.doubts.append(Doubt("better attempt", problem.name, {"answer": better}))
    return latest


def _unquoted(verdict: Verdict, exercise: Function) -> Verdict:
    """Of a run on the hidden cases, pass on nothing that the student's code could have worded."""
    known = [mistake for mistake in verdict.mistakes if mistake in exercise.mistakes]
    diagnosis = "\n\n".join(mistake.message for mistake in known) or UNKNOWN
    if verdict.status != "wrong":
        return verdict
    return replace(verdict, diagnosis=diagnosis, evidence="", mistakes=known)


class _Examiner:
    """Tries the versions of each function, newest first. The best one counts."""

    def __init__(self, run: Run, rules: Rules) -> None:
        self.run, self.rules = run, rules
        self.rehearsed: dict[str, dict[int, Judged]] = {}
        self.stopped: dict[tuple[str, int], str] = {}

    async def rehearse(self, exercise: Function) -> None:
        cases = public_cases(exercise, self.rules.seed)
        self.rehearsed[exercise.name] = await self._try(exercise, cases)

    async def examine(self, exercise: Function) -> Judged:
        hidden = await self._try(exercise, hidden_cases(exercise, self.rules.seed))
        quotable = []
        for version, judged in hidden.items():
            public = self.rehearsed[exercise.name].get(version)
            if public and public.verdict.status == judged.verdict.status:
                verdict = replace(public.verdict, credit=judged.verdict.credit)
                quotable.append(replace(public, verdict=verdict, version=version))
            else:
                quotable.append(Judged(_unquoted(judged.verdict, exercise), judged.answer))
        attempts = [judged for judged in quotable if judged.verdict.status != "not attempted"]
        best = max(attempts, key=lambda judged: judged.verdict.credit, default=Judged())
        stops = [
            Doubt("function stopped", name, {"function": name, "fault": why})
            for (name, _), why in self.stopped.items()
            if name == exercise.name
        ]
        return replace(best, doubts=[] if best.verdict else stops)

    async def name_slips(self, exercise: Function, judged: Judged) -> Judged:
        """This changes the feedback, and never the mark."""
        has_time = self.rules.finish_by - time.monotonic() > 2 * self.rules.limits.timeout
        if judged.version is None or not (
            has_time and may_be_repaired(judged.verdict, judged.runs)
        ):
            return judged
        cases = repairs.small_cases(public_cases(exercise, self.rules.seed))
        try:
            targets = repairs.targets(exercise, cases)
            repair = await self.run.repair(exercise, judged.version, cases, targets)
        except Stopped:
            return judged
        return replace(judged, verdict=repairs.with_repair(judged.verdict, repair, exercise, cases))

    async def _try(self, exercise: Function, cases: Sequence[Case]) -> dict[int, Judged]:
        tried, written = {}, self.run.versions[exercise.name]
        now = time.monotonic()
        deadline = now + min(self.rules.limits.total_time, (self.rules.finish_by - now) / 4)
        for version in range(len(written))[::-1][:MOST_VERSIONS]:
            key, text = (exercise.name, version), written[version].text
            if key not in self.stopped:
                try:
                    runs = await self.run.attempt(exercise, version, cases)
                    tried[version] = Judged(judge_function(exercise, cases, runs), text, runs)
                except Stopped as cause:
                    self.stopped[key] = str(cause)
            if key in self.stopped:
                diagnosis = f"Your function {self.stopped[key]}."
                tried[version] = Judged(Verdict("wrong", diagnosis=diagnosis), text)
            if tried[version].verdict or time.monotonic() > deadline:
                break
        return tried
