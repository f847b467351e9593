"""`labkit course new` and `labkit course test`."""

import argparse
from pathlib import Path

from labkit.display.text import counted
from labkit.practice.course import course_in, files_in
from labkit_teach.homework.standard import faults_of, faults_of_question
from labkit_teach.installation import copy_into

EXAMPLE = Path(__file__).with_name("example_course")
DEALS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["new", "test"], help="start one, or test its exercises")
    parser.add_argument("folder", type=Path, metavar="DIR", help="your course's folder")


def run(arguments: argparse.Namespace) -> int:
    return _new(arguments.folder) if arguments.action == "new" else _test(arguments.folder)


def _new(folder: Path) -> int:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty, so nothing was written.")
    files = files_in(EXAMPLE, ".")
    copy_into(folder, files)
    print("Wrote:", *(folder / name for name in files), sep="\n  ")
    print(f"Edit these, and then run: labkit course test {folder}")
    return 0


def _test(folder: Path) -> int:
    found: list[tuple[str, list[str]]] = []
    for chapter in course_in(folder).chapters():
        for exercise in chapter.exercises:
            faults = list(dict.fromkeys(faults_of(exercise, DEALS)))
            if any(name.endswith(f" {exercise.name}") for name, _ in found):
                faults.append("another exercise has this name")
            found.append((f"{chapter.label(exercise)} {exercise.name}", faults))
        for number, question in enumerate(chapter.questions, 1):
            label = f"question {int(chapter.number)}.{number}"
            found.append((label, list(faults_of_question(question))))
    for name, faults in found:
        print(f"{name}:", *(faults or ["ok"]), sep="\n  " if faults else " ")
    failed = sum(bool(faults) for _, faults in found)
    print(f"{failed} of {counted(len(found), 'item')} failed." if failed else "All pass.")
    return int(failed > 0)
