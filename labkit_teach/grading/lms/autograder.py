"""The program that Gradescope runs on one submission."""

import json
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit.display.prose import to_text
from labkit.practice.course import bundled
from labkit.writing import write_whole
from labkit_teach.grading.assigned import Assigned, AssignedHomework, GradedItem
from labkit_teach.grading.collect.candidates import unpacked
from labkit_teach.grading.collect.entries import walk
from labkit_teach.grading.ledger.computing import results_of
from labkit_teach.grading.ledger.ledger import HandIn, Ledger
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.lms.submitters import IdCheck, check_id, read_submitters
from labkit_teach.grading.mark.batch import mark_all
from labkit_teach.grading.mark.cache import Cache
from labkit_teach.grading.mark.hand_in import ToMark
from labkit_teach.grading.mark.marksheet import Mark, Marksheet, Remark
from labkit_teach.grading.pages.advice import advice
from labkit_teach.grading.run.sandbox import Sandbox
from labkit_teach.grading.run.work import Rules
from labkit_teach.homework.homework import FILE, OWN, Homework

UNFINISHED = "The grader did not finish, so this is not your mark. Please tell your instructor."
IN_DOUBT = (
    "Part of this may not be your fault. If you cannot mend it, ask your instructor to check."
)


def report(sheet: Marksheet, assigned: Assigned) -> dict[str, Any]:
    """Gradescope's `results.json`."""
    tests = []
    hidden = set()  # the names of exercises
    for chapter in assigned.chapters:
        for exercise in chapter.exercises:
            mark = sheet.marks.get(exercise.name, Mark())
            output = [to_text(advice(mark), 100)]
            visibility = "visible"
            # Before the due date, submitting must tell a student no more than their `check` does.
            # A doubt can give the verdict away, as in "`B` is better", so it is hidden too.
            if assigned.hides_verdict(exercise):
                visibility = "after_due_date"
                hidden.add(exercise.name)
                doubts = [doubt for doubt in sheet.doubts if doubt.exercise == exercise.name]
                if doubts:
                    only_doubts = Marksheet(sheet.chapters, sheet.marks, doubts)
                    output += _findings(only_doubts, assigned)
            tests.append(
                {
                    "name": f"{chapter.label(exercise)} {exercise.name}",
                    "score": mark.points,
                    "max_score": exercise.points,
                    "output": "\n".join(output),
                    "output_format": "text",
                    "visibility": visibility,
                }
            )
    tests += [_for_manual_marking(item, sheet) for item in assigned.items() if item.rubric]
    visible_doubts = [doubt for doubt in sheet.doubts if doubt.exercise not in hidden]
    visible_remarks = [each for each in sheet.remarks if not (hidden and each.gives_totals)]
    findings = _findings(replace(sheet, doubts=visible_doubts, remarks=visible_remarks), assigned)
    return {
        "output": "\n".join([*findings, *sheet.errors]),
        "output_format": "text",
        "tests": tests,
    }


def _for_manual_marking(item: GradedItem, sheet: Marksheet) -> dict[str, Any]:
    """A test that shows a written answer. Its points are not part of the autograder's total."""
    answer = sheet.marks.get(item.name, Mark()).answer
    if answer:
        output = f"A person will mark this answer, out of {item.points:g}:\n\n{answer}"
    else:
        output = "No answer was found under this question."
    return {
        "name": f"{item.label} {item.name}",
        "score": 0,
        "max_score": 0,
        "status": "passed" if answer else "failed",
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    }


def _findings(sheet: Marksheet, assigned: Assigned) -> list[str]:
    """The sheet's doubts and remarks, in words."""
    # A ledger of one hand-in gives the same doubts, in the same words, as `labkit grade` would.
    ledger = Ledger(chapters=assigned.chapter_names, items=assigned.items())
    ledger.receive(HandIn("student", sheet=sheet))
    [row] = results_of(ledger, []).rows
    row = row.for_the_instructor()
    warning = [IN_DOUBT] if row.doubts else []
    return [*warning, *row.findings()]


def _add_id_check(results: dict[str, Any], check: IdCheck) -> None:
    if check.remark:
        results["output"] = f"{check.remark}\n{results['output']}".strip()
    if check.withholds_the_score:
        results["score"] = 0  # this overrides the tests, which still show what the work would earn


def main(root: Path) -> None:
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    finish_by = time.monotonic() + settings["deadline"]
    course = bundled()  # in the zip, the instructor's course takes the place of ours
    if settings["assignment"]:
        assigned: Assigned = AssignedHomework(
            Homework.read(course.folder / FILE, course.folder / OWN)
        )
    else:
        assigned = Assigned(course, [course.chapter(name) for name in settings["chapters"]])

    submitters = read_submitters(root / "submission_metadata.json")  # before the work can change it

    def publish(sheet: Marksheet) -> None:
        results = report(sheet, assigned)
        if sheet.student_id is not None:
            _add_id_check(results, check_id(sheet.student_id, submitters, settings["roster"]))
        write_whole(root / "results" / "results.json", json.dumps(results, indent=2))

    publish(Marksheet(remarks=[Remark(UNFINISHED)]))  # this stays if Gradescope stops us early
    limits = Limits(**settings["limits"])
    files = list(unpacked(list(walk(root / "submission")), limits))
    sandbox = Sandbox.find(assigned.course, [root / "submission", root / "results"])
    sandbox.require_isolation(may_run_unisolated=True)  # the container keeps students apart
    rules = Rules(assigned, settings["seed"], limits, sandbox, finish_by)
    with tempfile.TemporaryDirectory() as folder:
        [sheet] = mark_all([ToMark(files)], Cache(Path(folder), rules), jobs=1)
    publish(sheet)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
