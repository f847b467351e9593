"""The program that Gradescope runs on one submission."""

import json
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from labkit.display.prose import to_text
from labkit.practice.course import Chapter, bundled
from labkit.practice.definitions import Exercise, Problem
from labkit.writing import write_whole
from labkit_teach.grading.batch import grade
from labkit_teach.grading.cache import Cache
from labkit_teach.grading.collecting import Student
from labkit_teach.grading.entries import walk
from labkit_teach.grading.feedback_page import advice
from labkit_teach.grading.identities import queries
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.results import Mark, Row, exercises_in
from labkit_teach.grading.sandbox import Sandbox
from labkit_teach.grading.work import Rules
from labkit_teach.homework.homework import FILE, OWN, Homework

UNFINISHED = "The grader did not finish, so this is not your mark. Please tell your instructor."
IN_DOUBT = (
    "Part of this may not be your fault. If you cannot mend it, ask your instructor to check."
)


def report(row: Row, chapters: Sequence[Chapter]) -> dict[str, Any]:
    """Gradescope's `results.json`."""
    tests = []
    for chapter, exercise in exercises_in(chapters):
        mark = row.mark(chapter, exercise) or Mark()
        tests.append(
            {
                "name": f"{chapter.label(exercise)} {exercise.name}",
                "score": mark.points,
                "max_score": exercise.points,
                "output": to_text(advice(mark), 100),
                "output_format": "text",
                "visibility": _visibility(chapter, exercise),
            }
        )
    errors = [error for sheet in row.sheets.values() for error in sheet.errors]
    warning = [IN_DOUBT] if row.is_in_doubt else []
    return {
        "output": "\n".join([*warning, *row.queries, *row.causes, *errors]),
        "output_format": "text",
        "tests": tests,
    }


def _visibility(chapter: Chapter, exercise: Exercise) -> str:
    """Before the due date, submitting must tell a student no more than their `check` does."""
    if not isinstance(homework := chapter.course, Homework):
        return "visible"
    has_choices = isinstance(exercise, Problem) and any(map(exercise.choices_for, exercise.parts()))
    return "after_due_date" if has_choices or homework.assignment.check == "form" else "visible"


def main(root: Path) -> None:
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    finish_by = time.monotonic() + settings["deadline"]
    course = bundled()  # the zip puts its course in that place
    if settings["is_an_assignment"]:
        course = Homework.read(course.folder / FILE, course.folder / OWN)
    chapters = [course.chapter(name) for name in settings["chapters"]]

    def publish(row: Row) -> None:
        write_whole(root / "results" / "results.json", json.dumps(report(row, chapters), indent=2))

    publish(Row("student", causes=[UNFINISHED]))  # in case we are killed
    files = [entry for entry in walk(root / "submission") if entry.open]
    sandbox = Sandbox.find(course, [root / "submission", root / "results"])
    sandbox.warn()
    rules = Rules(course, settings["seed"], Limits(**settings["limits"]), sandbox, finish_by)
    with tempfile.TemporaryDirectory() as folder:
        [row] = grade([Student("student", files=files)], chapters, Cache(Path(folder), rules), 1)
    row.queries = queries([row], [])[row.student]
    publish(row)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
