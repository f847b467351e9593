"""Mark one file. Right answers, and every comparison with them, stay in this process."""

import asyncio

from labkit.practice.definitions import Exercise, Problem
from labkit_teach.grading.collect import statements
from labkit_teach.grading.collect.candidates import UNTOUCHED
from labkit_teach.grading.mark.functions import judge_functions
from labkit_teach.grading.mark.inquiry import MACHINE, Inquiry
from labkit_teach.grading.mark.judged import Judged
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark
from labkit_teach.grading.mark.replays import with_replays
from labkit_teach.grading.mark.typed_answers import judge_by_run_numbers
from labkit_teach.grading.run.kernel import Kernel
from labkit_teach.grading.run.running import Run
from labkit_teach.grading.run.work import Rules, Work

MOST_DOUBTS = 3  # about one exercise
MOST_INCIDENTS = 3  # lost kernels that get a remark
MOST_ERRORS = 20  # listed for a student
LONGEST_ANSWER = 4_000  # characters shown back to them
INDENT_THE_RETURN = "Your `return` is outside the function. Indent it like the lines above it."


async def mark(work: Work, rules: Rules) -> Marksheet:
    exercises = work.chapter.exercises
    code = await asyncio.to_thread(statements.split, work.cells)
    run = Run(Kernel(work, rules), code, [exercise.name for exercise in exercises])
    try:
        await run.run_from_the_top()
        judged = await judge_functions(exercises, run, rules)
    finally:
        run.kernel.stop()
    for exercise in exercises:
        if isinstance(exercise, Problem):
            judged[exercise.name] = judge_by_run_numbers(exercise, run, work.cells)
    return _marksheet(work, run, await with_replays(judged, run, work, rules))


def _marksheet(work: Work, run: Run, judged: dict[str, Judged]) -> Marksheet:
    inquiry, sheet = Inquiry(work, run), Marksheet([work.chapter.name])
    for exercise in work.chapter.exercises:
        sheet.marks[exercise.name] = _mark(exercise, judged[exercise.name])
        if sheet.marks[exercise.name].status != "correct":
            _explain_loss(exercise, judged[exercise.name], inquiry, sheet)
    is_blank = all(mark.status == "not attempted" for mark in sheet.marks.values())
    if is_blank:
        sheet.remarks.append(Remark(UNTOUCHED))

    incidents = dict.fromkeys(f"{inquiry.place(s)} {cause}" for s, cause in run.fatal.items())
    said = " ".join([*(each.words for each in sheet.remarks), *(d.cause for d in sheet.doubts)])
    unsaid = [incident for incident in incidents if incident not in said]
    sheet.remarks += map(Remark, unsaid[:MOST_INCIDENTS])

    errors = (f"{inquiry.place(s)} gave {run.errors[s]}" for s in run.statements if s in run.errors)
    sheet.errors = list(dict.fromkeys(errors))[:MOST_ERRORS]

    lost_a_kernel = run.fatal or any(each.lost_a_kernel for each in judged.values())
    machine_error = MACHINE.search(" ".join([said, *run.every_error]))
    was_strained = lost_a_kernel or machine_error or run.skipped or run.met_a_full_disk
    sheet.worth_retrying = bool(sheet.doubts and was_strained)
    return sheet


def _mark(exercise: Exercise, judged: Judged) -> Mark:
    verdict = judged.verdict
    return Mark(
        status=verdict.status,
        points=round(verdict.credit * exercise.points, 2),
        diagnosis=verdict.diagnosis,
        evidence=verdict.evidence,
        mistakes=[mistake.name for mistake in verdict.mistakes],
        answer=judged.answer[:LONGEST_ANSWER],
        value=judged.value if verdict.is_unexplained else None,
    )


def _explain_loss(exercise: Exercise, judged: Judged, inquiry: Inquiry, sheet: Marksheet) -> None:
    """Add the doubts about an answer that lost marks, and a diagnosis that the judge could not make."""
    name, mark = exercise.name, sheet.marks[exercise.name]
    doubts = {doubt.cause: doubt for doubt in [*inquiry.doubts(exercise, judged), *judged.doubts]}
    sheet.doubts += list(doubts.values())[:MOST_DOUBTS]

    own = [s for s in inquiry.run.statements if name in s.writes and not s.is_stub]
    as_written = "\n".join(statement.text for statement in own[-2:])[:LONGEST_ANSWER]
    if any("'return' outside" in statement.syntax_error for statement in own):
        sheet.marks[name] = Mark("wrong", mark.points, INDENT_THE_RETURN, answer=as_written)
    elif mark.status == "not attempted" and (why := inquiry.why_blank(exercise)):
        diagnosis = f"Your answer could not be run: {why}."
        sheet.marks[name] = Mark("wrong", 0, diagnosis, answer=as_written)
        if not any(cause.startswith(why) for cause in doubts):
            sheet.remarks.append(Remark(why, name))
