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
from labkit_teach.grading.collecting import LAYOUTS, Collector, HandIn, Student
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.moodle import Worksheet
from labkit_teach.grading.output_folder import REPLACED, Folder
from labkit_teach.grading.reporting import announce, apply_rulings, write_results, write_returns
from labkit_teach.grading.results import Results, Row, typed_mark
from labkit_teach.grading.roster import called, read_roster
from labkit_teach.grading.sandbox import Sandbox
from labkit_teach.grading.store import GRADEBOOK, Store
from labkit_teach.grading.work import Rules
from labkit_teach.homework.homework import Homework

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
    add("--assignment", type=Path, metavar="TOML", help="the file that `labkit assign` wrote")
    add("--course", type=Path, metavar="DIR", help="a course folder of your own (default: ours)")
    add("--seed", help="a secret that draws the hidden cases (default: the assignment's, or 0)")
    add("--late-penalty", type=_percent, metavar="PERCENT", help="of the mark; it is remembered")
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
    add("--moodle", type=Path, metavar="CSV", help="a Moodle grading worksheet, likewise")
    add("--roster", type=Path, metavar="CSV", help="the class, in the columns name and id")
    add("--gradescope", action="store_true", help="write autograder.zip")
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
    course, out = _course(arguments), Folder(arguments.out)
    names = {course.chapter(w).name for words in arguments.chapter for w in words.split(",")}
    assigned = [course.chapter(name) for name in sorted(names)]
    if isinstance(course, Homework):
        assigned = course.chapters()
    if arguments.seed is None:
        arguments.seed = course.assignment.seed if isinstance(course, Homework) else "0"
    given = {f.name: value for f in fields(Limits) if (value := getattr(arguments, f.name))}
    if arguments.submissions or not arguments.gradescope:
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


def _course(arguments: argparse.Namespace) -> Course:
    if arguments.assignment:
        return Homework.read(arguments.assignment, arguments.course)
    return course_in(arguments.course)


def _check(arguments: argparse.Namespace) -> None:
    if (arguments.submissions or not arguments.gradescope) and sys.platform == "win32":
        raise OSError("Grading needs Linux or macOS. On Windows, run it inside WSL.")
    if arguments.submissions and not all(map(find_spec, ("nbclient", "ipykernel", "psutil"))):
        raise ValueError(
            'Grading needs its extra. In the course\'s folder, run: pip install ".[grade]"'
        )
    if not (arguments.submissions or arguments.gradescope or (arguments.out / GRADEBOOK).exists()):
        raise ValueError("Name the submissions: a file, a folder or a zip.")
    if arguments.gradescope and not (arguments.chapter or arguments.assignment):
        raise ValueError("--gradescope needs --chapter or --assignment, to know what was assigned.")
    if arguments.chapter and arguments.assignment:
        raise ValueError("Give --chapter or --assignment, not both.")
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
    export = Export.read(arguments.canvas) if arguments.canvas else None
    worksheet = Worksheet.read(arguments.moodle) if arguments.moodle else None
    roster = read_roster(arguments.roster) if arguments.roster else None
    inputs = [arguments.canvas, arguments.moodle, arguments.roster, arguments.assignment]
    own = [out.path, *filter(None, inputs)]
    with ExitStack() as stack:
        hand_in, fresh, reused = HandIn([]), list[Row](), 0
        if arguments.submissions:
            collector = Collector(course, limits, arguments.layout, arguments.student)
            hand_in = collector.collect(arguments.submissions, stack, ignored=own)
        stack.enter_context(out.locked())
        store = Store.load(
            out, course
        )  # refuse a folder that we cannot add to before the long part
        if arguments.student and hand_in.students:
            _recognise(hand_in.students[0], store)
        if arguments.submissions:
            sandbox = Sandbox.find(course, private=[arguments.submissions, *own])
            rules = Rules(course, arguments.seed, limits, sandbox)
            fresh, reused = _mark(hand_in.students, assigned, rules, out, arguments.jobs)
        store = Store.load(out, course)  # with anything that was typed meanwhile
        store.add(fresh)
        source = export or worksheet
        store.take_rosters(source.roster() if source else None, roster)
        if arguments.late_penalty is not None:
            store.penalty = arguments.late_penalty / 100
        apply_rulings(store, out)
        write_results(store, out, hand_in.strays)
        announce(store, fresh, reused, hand_in.strays)
        print(f"Wrote {GRADEBOOK}, summary.html and feedback/ in {arguments.out}.")
        chapters = Results.of(fresh, course).chapters or store.results.chapters
        write_returns(store, out, chapters, export, arguments.canvas_column, worksheet)


def _recognise(student: Student, store: Store) -> None:
    """`--student` may be any name or ID that an adjustment may."""
    if found := called(student.name, store.rows, store.roster):
        student.name = found.student if isinstance(found, Row) else found.row_name
        student.canvas_id = found.canvas_id


def _mark(
    students: list[Student], assigned: list[Chapter], rules: Rules, out: Folder, jobs: int | None
) -> tuple[list[Row], int]:
    """Their rows, and how many files did not need running again."""
    from labkit_teach.grading.batch import grade  # these need the extra
    from labkit_teach.grading.cache import Cache

    rules.sandbox.warn()
    cache = Cache(out.cache, rules)
    try:
        return grade(students, assigned, cache, jobs or default_jobs()), cache.reused
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from here.", end="", file=sys.stderr)
        raise


def default_jobs() -> int:
    """One more than the cores that we may use, since a kernel spends some of its time waiting."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_JOBS)


def _percent(text: str) -> float:
    if (percent := typed_mark(text.removesuffix("%"))) is None or percent > 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")
    return percent


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)
