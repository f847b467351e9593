"""The command line of `labkit grade`."""

import argparse
import sys
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading import purpose
from labkit_teach.grading.collect.students import LAYOUTS
from labkit_teach.grading.ledger import kept_work
from labkit_teach.grading.ledger.ledger import Ledger, read_ledger
from labkit_teach.grading.ledger.roster import Member, read_roster, with_ids
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.lms import gradescope
from labkit_teach.grading.lms.canvas import Export
from labkit_teach.grading.lms.moodle import Worksheet
from labkit_teach.grading.options import GradeOptions
from labkit_teach.grading.outputs import AUTOGRADER, PAGES, PRIVATE, PRIVATE_FOLDERS
from labkit_teach.grading.spreadsheets import plain_number
from labkit_teach.grading.update import update
from labkit_teach.output_folder import REPLACED, Folder

# `pip install ".[grade]"` installs these.
GRADING_PACKAGES = ("jupyter_client", "ipykernel", "psutil", "jinja2")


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
        help="the chapter that was assigned, such as 04; may be repeated",
    )
    add("--assignment", type=Path, metavar="TOML", help="the file that `labkit assign` wrote")
    add("--course", type=Path, metavar="DIR", help="a course folder of your own (default: ours)")
    add(
        "--seed",
        help="a secret word that picks the hidden cases "
        "(default: a random one, which the results folder keeps)",
    )
    add(
        "--late-penalty",
        type=_percent,
        metavar="PERCENT",
        help="the share of the mark that late work loses; the results folder remembers it",
    )
    add(
        "--jobs",
        type=_positive,
        metavar="N",
        help="how many hand-ins to run at once (default: cores + 1, at most 8)",
    )
    add(
        "--layout",
        choices=LAYOUTS,
        help="whether each folder or zip in the submissions is one student or a batch of students; "
        "needed only if the grader asks",
    )
    add("--student", metavar="NAME", help="all of the submissions are this one student's")
    add(
        "--canvas",
        type=Path,
        metavar="CSV",
        help="a Canvas gradebook export; it gives the roster, and canvas.csv is made from it",
    )
    add(
        "--canvas-column",
        metavar="NAME",
        help="the Canvas column that gets the marks (default: labkit NN)",
    )
    add(
        "--moodle",
        type=Path,
        metavar="CSV",
        help="a Moodle grading worksheet; it gives the roster, and moodle.csv is made from it",
    )
    add(
        "--roster",
        type=Path,
        metavar="CSV",
        help="a list of the class, with the columns name and id",
    )
    add("--gradescope", action="store_true", help="write autograder.zip, to upload to Gradescope")
    add(
        "--unisolated",
        action="store_true",
        help="where bubblewrap does not work, run students' code with no sandbox",
    )
    limits = parser.add_argument_group("limits, which the results folder remembers")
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
    options = _options(arguments)
    out = Folder(arguments.out)
    only_the_autograder = arguments.gradescope and not arguments.submissions
    if not only_the_autograder:
        _check_this_machine_can_grade()
        update(options, out)
    if arguments.gradescope:
        _write_autograder(options, out, arguments.deadline or gradescope.DEADLINE)
    if out.replaced:
        print(f"The files that this run replaced are kept in {out.replaced}.")
    return 0


def _options(arguments: argparse.Namespace) -> GradeOptions:
    given = vars(arguments)
    # Most fields of GradeOptions have the same name as their flag.
    options = {each.name: given[each.name] for each in fields(GradeOptions) if each.name in given}
    limits = {each.name: given[each.name] for each in fields(Limits) if given[each.name]}
    chapters = []
    for names in arguments.chapter:
        chapters += names.split(",")
    return GradeOptions(**options, chapters=chapters, limits=limits)


def _write_autograder(options: GradeOptions, out: Folder, deadline: int) -> None:
    ledger = read_ledger(out.path) or Ledger()
    assigned = purpose.assigned_for(options, ledger)
    chosen_limits = {"memory": gradescope.MEMORY, **options.limits}  # --memory wins, if given
    limits = Limits(**chosen_limits)
    roster = _roster_for_gradescope(options, ledger)
    with out.locked():
        out.keep_out_of_git([*PRIVATE, *PRIVATE_FOLDERS])
        # An older folder may not have kept its seed. That does not matter here, because
        # Gradescope marks all the work afresh.
        ledger.unknown_seed = ""
        seed = purpose.seed_for(ledger, assigned, options.seed, out)
        assert seed is not None
        out.change({AUTOGRADER: gradescope.autograder(assigned, seed, limits, deadline, roster)})
    print(f"Upload {out.path / AUTOGRADER} to Gradescope. It holds your seed, so keep it private.")
    for question in assigned.written.values():
        print(
            f"The autograder does not mark {question.name}. In Gradescope, turn on manual grading "
            f"and add it to the outline, for {counted(question.points, 'point')}."
        )
    if assigned.asks_for_id and any(member.ids for member in roster):
        print("Work scores 0 if its ID is not the submitter's, by Gradescope or by your roster.")
    elif assigned.asks_for_id:
        print(
            "Work that has a classmate's ID gets a remark there, but keeps its score. To withhold "
            "that score, run this command again with --roster."
        )


def _roster_for_gradescope(options: GradeOptions, ledger: Ledger) -> list[Member]:
    """The roster that the options give or, where they give none, the one that the folder has."""
    lms_roster, own_roster = ledger.lms_roster, ledger.own_roster
    if options.canvas:
        lms_roster = Export.read(options.canvas).roster()
    elif options.moodle:
        lms_roster = Worksheet.read(options.moodle).roster()
    if options.roster:
        own_roster = read_roster(options.roster)
    return with_ids(lms_roster, own_roster)


def _check_this_machine_can_grade() -> None:
    if sys.platform == "win32":
        raise OSError("Grading needs Linux or macOS. On Windows, run it inside WSL.")
    if not all(find_spec(package) for package in GRADING_PACKAGES):
        raise ValueError(
            "Grading needs packages that are not installed. "
            'In the course\'s folder, run: pip install ".[grade]"'
        )


def _check(arguments: argparse.Namespace) -> None:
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
    if arguments.seed == "":
        raise ValueError("--seed needs a word. Without --seed, a secret one is drawn for you.")
    if arguments.submissions:
        source, folder = arguments.submissions.resolve(), arguments.out.resolve()
        written_by_us = [folder / name for name in (PAGES, REPLACED, kept_work.FOLDER)]
        if source == folder or any(source.is_relative_to(path) for path in written_by_us):
            raise ValueError(
                "--out must be another folder than the one that holds the submissions."
            )


def _percent(text: str) -> float:
    percent = plain_number(text.removesuffix("%"))
    if percent is None or percent > 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")
    return percent


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)
