"""The command line of `labkit grade`."""

import argparse
import os
import sys
from contextlib import ExitStack
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from labkit.practice.course import Chapter, Course, course_in
from labkit_teach.grading import gradescope
from labkit_teach.grading.canvas import Export
from labkit_teach.grading.collecting import LAYOUTS, Collector
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.output_folder import REPLACED, Folder
from labkit_teach.grading.reporting import announce, write_canvas, write_results
from labkit_teach.grading.results import Results
from labkit_teach.grading.sandbox import Sandbox
from labkit_teach.grading.store import GRADEBOOK, Store
from labkit_teach.grading.work import Rules

MOST_JOBS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "submissions",
        nargs="?",
        type=Path,
        help="a file, a folder, or a zip from Canvas, Moodle or Blackboard",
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
    add("--layout", choices=LAYOUTS, help="what the top of the submissions holds, if we ask")
    add("--student", metavar="NAME", help="all of the submissions are this one student's")
    add(
        "--canvas",
        type=Path,
        metavar="CSV",
        help="a Canvas gradebook export: the roster, and the marks' way back",
    )
    add("--canvas-column", metavar="NAME", help="the assignment to fill (default: labkit NN)")
    add("--gradescope", action="store_true", help="write autograder.zip; needs --chapter")
    limits = parser.add_argument_group("limits")
    for limit in fields(Limits):
        limits.add_argument(
            f"--{limit.name.replace('_', '-')}",
            type=_positive,
            metavar="N",
            help=f"{limit.metadata['meaning']} (default: {limit.default})",
        )
    limits.add_argument(
        "--deadline",
        type=_positive,
        metavar="N",
        help=f"seconds for one submission on Gradescope (default: {gradescope.DEADLINE})",
    )


def run(arguments: argparse.Namespace) -> int:
    _check(arguments)
    course, out = course_in(arguments.course), Folder(arguments.out)
    names = {course.chapter(w).name for words in arguments.chapter for w in words.split(",")}
    assigned = [course.chapter(name) for name in sorted(names)]
    given = {f.name: value for f in fields(Limits) if (value := getattr(arguments, f.name))}
    if arguments.submissions:
        _grade(arguments, out, course, assigned, Limits(**given))
    if arguments.gradescope:
        limits = Limits(**{"memory": gradescope.MEMORY} | given)
        deadline = arguments.deadline or gradescope.DEADLINE
        archive = gradescope.autograder(course, assigned, arguments.seed, limits, deadline)
        out.write("autograder.zip", archive)
        print(f"Upload {arguments.out / 'autograder.zip'} to Gradescope. It holds your seed.")
    if out.kept:
        print(f"The files that this run replaced are kept in {out.replaced}.")
    return 0


def _check(arguments: argparse.Namespace) -> None:
    if arguments.submissions and sys.platform == "win32":
        raise OSError("Grading needs Linux or macOS. On Windows, run it inside WSL.")
    if arguments.submissions and not all(map(find_spec, ("nbclient", "ipykernel", "psutil"))):
        raise ValueError(
            'Grading needs its extra. In the course\'s folder, run: pip install ".[grade]"'
        )
    if not (arguments.submissions or arguments.gradescope):
        raise ValueError("Name the submissions: a file, a folder or a zip.")
    if arguments.gradescope and not arguments.chapter:
        raise ValueError("--gradescope needs --chapter, to know what was assigned.")
    if arguments.deadline and not arguments.gradescope:
        raise ValueError("--deadline needs --gradescope.")
    if arguments.canvas_column and not arguments.canvas:
        raise ValueError("--canvas-column needs --canvas, the export to fill.")
    if arguments.student and arguments.layout:
        raise ValueError("Give --student or --layout, not both.")
    if arguments.submissions:
        source, folder = arguments.submissions.resolve(), arguments.out.resolve()
        if source == folder or any(
            source.is_relative_to(folder / d) for d in ("feedback", REPLACED)
        ):
            raise ValueError(
                "--out must be another folder than the one that holds the submissions."
            )


def _grade(
    arguments: argparse.Namespace,
    out: Folder,
    course: Course,
    assigned: list[Chapter],
    limits: Limits,
) -> None:
    from labkit_teach.grading.batch import grade  # these need the extra
    from labkit_teach.grading.cache import Cache

    export = Export.read(arguments.canvas) if arguments.canvas else None
    own = [out.path, *([arguments.canvas] if export else [])]
    with ExitStack() as stack:
        collector = Collector(course, limits, arguments.layout, arguments.student)
        hand_in = collector.collect(arguments.submissions, stack, ignored=own)
        stack.enter_context(out.locked())
        Store.load(out, course)  # refuse a folder that we cannot add to before the long part
        sandbox = Sandbox.find(course, private=[arguments.submissions, *own])
        sandbox.warn()
        cache = Cache(out.cache, Rules(course, arguments.seed, limits, sandbox))
        try:
            fresh = grade(hand_in.students, assigned, cache, arguments.jobs or default_jobs())
        except KeyboardInterrupt:
            print("Interrupted. The same command goes on from here.", end="", file=sys.stderr)
            raise
        store = Store.load(out, course)  # with anything that was typed meanwhile
        store.add(fresh)
        if export:
            store.roster = export.roster()
        write_results(store, out, hand_in.strays)
        announce(store, fresh, cache.reused, hand_in.strays)
        print(f"Wrote {GRADEBOOK}, summary.html and feedback/ in {arguments.out}.")
        chapters = Results.of(fresh, course).chapters or store.results.chapters
        write_canvas(store, out, export, chapters, arguments.canvas_column)


def default_jobs() -> int:
    """One more than the cores that we may use, since a kernel spends some of its time waiting."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_JOBS)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)
