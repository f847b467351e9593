"""`labkit assign`."""

import argparse
import os
import re
import secrets
from dataclasses import replace
from functools import partial
from pathlib import Path

from labkit.display.text import counted
from labkit.practice.course import Course, course_in
from labkit.practice.dealing.student_numbers import tidy_id
from labkit.practice.points import total_points
from labkit_teach.homework.assignment import CHECKS, NAME, Assignment, Item
from labkit_teach.homework.data_given import data_digests, require_same_data
from labkit_teach.homework.handout import Handout
from labkit_teach.homework.handout_files import as_notebook, as_script
from labkit_teach.homework.homework import Homework, advice_on_changes, chapter_of
from labkit_teach.homework.picking import Picker, merged, with_numbers, with_what_is_shown
from labkit_teach.homework.shown_in_handout import with_what_was_shown
from labkit_teach.output_folder import Folder

PICKING_OPTIONS = [  # each one's flag, metavar and help
    ("--chapter", "NN", "all of a chapter's exercises and quiz questions"),
    ("--exercise", "NAME[=POINTS]", "one exercise, such as 4.3 or roc_by_hand=5"),
    ("--question", "N.N[=POINTS]", "one quiz question, such as 4.2"),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name", required=True, help="such as week4; students' numbers depend on it"
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder for its files"
    )
    # All three go into one list, so that the assignment has the order of the command line.
    for flag, metavar, meaning in PICKING_OPTIONS:
        parser.add_argument(
            flag,
            dest="picks",
            action="extend",
            default=[],
            type=partial(_picks_with_flag, flag),
            metavar=metavar,
            help=f"{meaning}; may be repeated",
        )
    parser.add_argument(
        "--no-quiz", action="store_true", help="take only the exercises of each --chapter"
    )
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="a folder of your own exercises and data"
    )
    parser.add_argument(
        "--check", choices=CHECKS, default=CHECKS[0], help="what `check` tells a student"
    )
    parser.add_argument(
        "--id", default="your student ID", metavar="WORDS", help="what to ask students to type"
    )
    parser.add_argument(
        "--solved",
        action="append",
        default=[],
        metavar="ID",
        help="write a student's key; may be repeated",
    )


def _picks_with_flag(flag: str, picks: str) -> list[tuple[str, str]]:
    return [(flag, pick) for pick in picks.split(",")]


def run(arguments: argparse.Namespace) -> int:
    out = Folder(arguments.out)
    if not NAME.fullmatch(arguments.name):
        raise ValueError("--name takes a letter, and then up to 39 letters, digits, _ or -.")
    if not all(map(tidy_id, arguments.solved)):
        raise ValueError("--solved needs a student's ID.")
    homework = _homework(arguments, out.path / f"{arguments.name}.toml")
    handout = Handout(homework, identity=" ".join(arguments.id.split()))
    files = _files(handout, arguments.solved)
    out.keep_out_of_git(path.partition("/")[0] for path in files)
    out.change(files)
    _print_summary(homework, out, has_keys=bool(arguments.solved))
    return 0


def _homework(arguments: argparse.Namespace, file: Path) -> Homework:
    """If `file` holds an earlier assignment, its seed, its numbers and its letters are kept."""
    own = course_in(arguments.course) if arguments.course else None
    earlier = with_what_was_shown(Assignment.read(file), file) if file.exists() else None
    if earlier and own:
        require_same_data(earlier, file, own)
    picked = _picked_items(arguments, Picker(own))
    items = []
    with advice_on_changes(file):
        for item in picked:
            if item.prompts:
                items.append(_with_earlier_prompts(item, earlier))
                continue
            dealt = _with_numbers_kept(item, own, arguments.name, earlier)
            items.append(with_what_is_shown(dealt, chapter_of(dealt, own), arguments.name))
    seed = earlier.seed if earlier else secrets.token_hex(8)
    assignment = Assignment(arguments.name, arguments.check, seed, items)
    if own is None or not any(item.own for item in items):
        return Homework(assignment, file, None)
    path_to_course = Path(os.path.relpath(own.folder, file.parent.resolve()))
    assignment = replace(assignment, course=path_to_course.as_posix(), data=data_digests(own))
    return Homework(assignment, file, own)


def _picked_items(arguments: argparse.Namespace, picker: Picker) -> list[Item]:
    items: list[Item] = []
    for flag, pick in arguments.picks:
        if flag == "--chapter":
            items += picker.chapter(pick.strip(), quiz=not arguments.no_quiz)
        elif flag == "--exercise":
            items.append(picker.exercise(pick))
        else:
            items.append(picker.question(pick))
    if not items:
        raise ValueError("Say what to assign, with --chapter, --exercise or --question.")
    return merged(items)


def _with_numbers_kept(
    item: Item, own: Course | None, name: str, earlier: Assignment | None
) -> Item:
    """Students may have the earlier handout already, so an item that was in it keeps its numbers."""
    if earlier:
        for old in earlier.items:
            if old.name == item.name and old.chapter == item.chapter:
                if old.draws:
                    return replace(old, points=item.points)
                item = replace(item, choices=old.choices)
    return with_numbers(item, chapter_of(item, own), name)


def _with_earlier_prompts(item: Item, earlier: Assignment | None) -> Item:
    """The grader must tell a written answer from its prompt, whichever handout the student has."""
    prompts: list[str] = []
    if earlier:
        prompts += [
            prompt for old in earlier.items if old.name == item.name for prompt in old.prompts
        ]
    return replace(item, prompts=list(dict.fromkeys([*prompts, *item.prompts])))


def _files(handout: Handout, students_to_solve_for: list[str]) -> dict[str, str]:
    """The text of each file to write, by its path in the folder."""
    assignment = handout.homework.assignment
    files = {
        handout.homework.file.name: assignment.text(),
        f"{assignment.name}.ipynb": as_notebook(handout.cells()),
        f"{assignment.name}.py": as_script(handout.cells()),
    }
    for student in students_to_solve_for:
        safe_name = re.sub(r"[^\w@.+-]", "_", student.strip()).lstrip(".")[:100]
        files[f"solved/{safe_name}.ipynb"] = as_notebook(handout.cells(student))
    return files


def _print_summary(homework: Homework, out: Folder, has_keys: bool) -> None:
    name, items = homework.assignment.name, homework.assignment.items
    total = total_points(item.points for item in items)
    print(f"{name}: {counted(total, 'point')}.")
    for item in items:
        print(f"  {_summary_of(item)}")
    print(f"Give students {out.path / name}.ipynb, or {name}.py for a phone.")
    if has_keys:
        print(f"Keep {homework.file} and solved/ to yourself.")
    else:
        print(f"Keep {homework.file} to yourself.")
    if out.replaced:
        print(f"This replaces an earlier {name}, which is kept in {out.replaced}.")


def _summary_of(item: Item) -> str:
    summary = f"{item.name}: {counted(item.points, 'point')}"
    if item.draws:
        summary += f", in {len(item.draws)} versions"
    if item.prompts:
        summary += ", written, for a person to mark"
    if item.own:
        summary += ", private"
    return summary
