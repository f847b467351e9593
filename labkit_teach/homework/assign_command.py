"""`labkit assign`."""

import argparse
import os
import re
import secrets
from dataclasses import replace
from functools import partial
from pathlib import Path

from labkit.display.text import counted
from labkit.practice.course import course_in
from labkit.practice.dealing.student_numbers import tidy_id
from labkit_teach.homework.assignment import CHECKS, NAME, Assignment, Item
from labkit_teach.homework.handout import Handout, as_notebook, as_script
from labkit_teach.homework.homework import Homework, home_of
from labkit_teach.homework.picking import Picker, merged, with_numbers
from labkit_teach.output_folder import Folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, many = parser.add_argument, "; may be repeated"
    add("--name", required=True, help="such as week4; students' numbers depend on it")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for its files")
    for flag, metavar, meaning in [
        ("--chapter", "NN", "all of a chapter's exercises and quiz questions"),
        ("--exercise", "NAME[=POINTS]", "one exercise, such as 4.3 or roc_by_hand=5"),
        ("--question", "N.N[=POINTS]", "one quiz question, such as 4.2"),
    ]:
        tagged = partial(_tagged, flag)  # all three go in one list, to keep their order
        add(flag, dest="picks", action="append", type=tagged, metavar=metavar, help=meaning + many)
    add("--no-quiz", action="store_true", help="take only the exercises of each --chapter")
    add("--course", type=Path, metavar="DIR", help="a folder of your own exercises and data")
    add("--check", choices=CHECKS, default=CHECKS[0], help="what `check` tells a student")
    add("--id", default="your student ID", metavar="WORDS", help="what to ask students to type")
    add("--solved", action="append", default=[], metavar="ID", help=f"write a student's key{many}")


def _tagged(flag: str, picks: str) -> list[tuple[str, str]]:
    return [(flag, pick) for pick in picks.split(",")]


def run(arguments: argparse.Namespace) -> int:
    name, out = arguments.name, Folder(arguments.out)
    if not NAME.fullmatch(name):
        raise ValueError("--name takes a letter, and then up to 39 letters, digits, _ or -.")
    if not all(map(tidy_id, arguments.solved)):
        raise ValueError("--solved needs a student's ID.")
    file, picker = (
        out.path / f"{name}.toml",
        Picker(arguments.course and course_in(arguments.course)),
    )
    earlier = Assignment.read(file) if file.exists() else None
    items = [_numbered(item, picker, name, earlier) for item in _picked(arguments, picker)]
    own = picker.own if any(item.own for item in items) else None
    assignment = Assignment(
        name,
        arguments.check,
        earlier.seed if earlier else secrets.token_hex(8),
        items,
        Path(os.path.relpath(own.folder, out.path.resolve())).as_posix() if own else "",
    )
    handout = Handout(Homework(assignment, file, own), " ".join(arguments.id.split()))
    files = {
        file.name: assignment.text(),
        f"{name}.ipynb": as_notebook(handout.cells()),
        f"{name}.py": as_script(handout.cells()),
    }
    for student in arguments.solved:
        stem = re.sub(r"[^\w@.+-]", "_", student.strip()).lstrip(".")[:100]
        files[f"solved/{stem}.ipynb"] = as_notebook(handout.cells(student))
    out.keep_out_of_git([file.name, f"{name}.ipynb", f"{name}.py", "solved"])
    out.change(files)

    total = counted(sum(item.points for item in items), "point")
    print(f"{name}: {total}.", *map(_described, items), sep="\n  ")
    print(f"Give students {out.path / name}.ipynb, or {name}.py for a phone.")
    print(f"Keep {file}{' and solved/' if arguments.solved else ''} to yourself.")
    if out.replaced:
        print(f"This replaces an earlier {name}, which is kept in {out.replaced}.")
    return 0


def _picked(arguments: argparse.Namespace, picker: Picker) -> list[Item]:
    items: list[Item] = []
    for flag, pick in (pair for pairs in arguments.picks or () for pair in pairs):
        if flag == "--chapter":
            items += picker.chapter(pick.strip(), quiz=not arguments.no_quiz)
        else:
            items.append(picker.exercise(pick) if flag == "--exercise" else picker.question(pick))
    if not items:
        raise ValueError("Say what to assign, with --chapter, --exercise or --question.")
    return merged(items)


def _numbered(item: Item, picker: Picker, name: str, earlier: Assignment | None) -> Item:
    """Students may have the earlier handout already, so its numbers stay."""
    for old in earlier.items if earlier else ():
        if (old.name, old.chapter) == (item.name, item.chapter) and old.draws:
            return replace(old, points=item.points)
    return with_numbers(item, home_of(item, picker.own), name)


def _described(item: Item) -> str:
    versions = f", in {len(item.draws)} versions" if item.draws else ""
    return (
        f"{item.name}: {counted(item.points, 'point')}{versions}{', private' if item.own else ''}"
    )
