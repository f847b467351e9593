"""The command line of `labkit grade`."""

import argparse
import os
import sys
from contextlib import ExitStack
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from labkit.practice.course import Chapter, Course, course_in
from labkit_teach.grading.canvas import Export
from labkit_teach.grading.collecting import collect
from labkit_teach.grading.gradebook import gradebook
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.pages import write_pages
from labkit_teach.grading.results import Results
from labkit_teach.grading.sandbox import Sandbox

MOST_LISTED = 20  # statuses shown in the terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "submissions", nargs="?", type=Path, help="a file, a folder, or a zip from Canvas or Moodle"
    )
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add(
        "--chapter",
        action="append",
        default=[],
        help="what was assigned, such as 04; may be repeated",
    )
    add("--course", type=Path, metavar="DIR", help="a course folder of your own (default: ours)")
    add("--seed", default="0", help="a number or word, kept secret, that draws the hidden cases")
    add(
        "--jobs",
        type=_positive,
        metavar="N",
        help="files run at once (default: cores + 1, at most 8)",
    )
    add("--canvas", type=Path, metavar="CSV", help="a Canvas gradebook export to fill a copy of")
    add("--canvas-column", metavar="NAME", help="the assignment to fill (default: labkit NN)")
    add("--gradescope", action="store_true", help="write autograder.zip; needs --chapter")
    limits = parser.add_argument_group("limits")
    for limit in fields(Limits):
        limits.add_argument(
            f"--{limit.name.replace('_', '-')}",
            type=_positive,
            default=limit.default,
            metavar="N",
            help=f"{limit.metadata['meaning']} (default: {limit.default})",
        )


def run(arguments: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise OSError("Grading needs Linux or macOS. On Windows, run it inside WSL.")
    if not all(map(find_spec, ("nbclient", "ipykernel"))):
        raise ValueError(
            'Grading needs its extra. In the course\'s folder, run: pip install ".[grade]"'
        )
    if not (arguments.submissions or arguments.gradescope):
        raise ValueError("Name the submissions: a file, a folder or a zip.")
    if arguments.gradescope and not arguments.chapter:
        raise ValueError("--gradescope needs --chapter, to know what was assigned.")
    if arguments.canvas_column and not arguments.canvas:
        raise ValueError("--canvas-column needs --canvas, the export to fill.")
    course = course_in(arguments.course)
    names = {course.chapter(w).name for words in arguments.chapter for w in words.split(",")}
    assigned = [course.chapter(name) for name in sorted(names)]
    limits = Limits(**{limit.name: getattr(arguments, limit.name) for limit in fields(Limits)})
    if arguments.submissions:
        _grade(arguments, course, assigned, limits)
    if arguments.gradescope:
        from labkit_teach.grading.gradescope import autograder

        Folder(arguments.out).write(
            "autograder.zip", autograder(course, assigned, arguments.seed, limits)
        )
        print(f"Upload {arguments.out / 'autograder.zip'} to Gradescope. It holds your seed.")
    return 0


def _grade(
    arguments: argparse.Namespace, course: Course, assigned: list[Chapter], limits: Limits
) -> None:
    from labkit_teach.grading.batch import grade  # these need the extra
    from labkit_teach.grading.cache import Cache
    from labkit_teach.grading.marking import Rules

    source, folder = arguments.submissions.resolve(), arguments.out.resolve()
    if source == folder or source.is_relative_to(folder / "feedback"):
        raise ValueError("--out must be another folder than the one that holds the submissions.")
    export = Export.read(arguments.canvas) if arguments.canvas else None
    own = [folder, *([arguments.canvas] if export else [])]
    with ExitStack() as stack:
        students = collect(arguments.submissions, limits, stack, ignored=own)
        out = Folder(folder)
        sandbox = Sandbox.find(course, private=[source, *own])
        sandbox.warn()
        cache = Cache(out, Rules(course, arguments.seed, limits, sandbox))
        try:
            jobs = arguments.jobs or min((os.cpu_count() or 1) + 1, 8)
            results = grade(students, assigned, cache, jobs)
        except KeyboardInterrupt:
            print("Interrupted. The same command goes on from here.", end="", file=sys.stderr)
            raise
    out.write("gradebook.csv", gradebook(results))
    write_pages(results, out)
    _announce(results, cache.reused)
    print(f"Wrote gradebook.csv, summary.html and feedback/ in {arguments.out}.")
    if export:
        filled, notes = export.fill(results, arguments.canvas_column)
        out.write("canvas.csv", filled)
        print("Wrote canvas.csv, to import into Canvas.", *notes, sep="\n  ")


def _announce(results: Results, reused: int) -> None:
    rows = results.rows
    unchanged = f" Unchanged files, not run again: {reused}." if reused else ""
    print(f"Students marked: {sum(bool(row.sheets) for row in rows)} of {len(rows)}.{unchanged}")
    flagged = [f"  {row.student}: {row.status}" for row in rows if row.causes]
    if len(flagged) > MOST_LISTED:
        flagged[MOST_LISTED:] = [f"  and {len(flagged) - MOST_LISTED} more in the gradebook"]
    if flagged:
        print("To look at:", *flagged, sep="\n")
    if len({len(results.chapters), *(len(results.chapters_of(row)) for row in rows)}) > 1:
        print("Students handed in different chapters. Name what was assigned with --chapter.")


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)
