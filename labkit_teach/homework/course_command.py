"""`labkit course new` and `labkit course test`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from labkit.display.text import counted
from labkit.practice.course import Course, course_in, files_in
from labkit.practice.definitions import Written
from labkit_teach.homework.exercise_faults import faults_of, faults_of_question, faults_of_written
from labkit_teach.installation import copy_into

EXAMPLE = Path(__file__).with_name("example_course")
DEALS = 100  # sets of new numbers to test each problem on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["new", "test"], help="start one, or test its exercises")
    parser.add_argument("folder", type=Path, metavar="DIR", help="your course's folder")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "new":
        return _new(arguments.folder)
    return _test(arguments.folder)


def _new(folder: Path) -> int:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty, so nothing was written.")
    files = files_in(EXAMPLE, ".")
    copy_into(folder, files)
    print("Wrote:", *(folder / name for name in files), sep="\n  ")
    print(f"Edit these, and then run: labkit course test {folder}")
    return 0


def _test(folder: Path) -> int:
    results = list(_faults_by_item(course_in(folder)))
    failed = 0
    for label, faults in results:
        if faults:
            failed += 1
            print(f"{label}:", *faults, sep="\n  ")
        else:
            print(f"{label}: ok")
    if failed:
        print(f"{failed} of {counted(len(results), 'item')} failed.")
        return 1
    print("All pass.")
    return 0


def _faults_by_item(course: Course) -> Iterator[tuple[str, list[str]]]:
    """The label of each exercise and question, with its faults."""
    names_used = set()
    for chapter in course.chapters():
        for exercise in chapter.all_exercises:
            if isinstance(exercise, Written):
                faults = list(faults_of_written(exercise))
            else:
                faults = list(dict.fromkeys(faults_of(exercise, DEALS)))  # without repeats
            if exercise.name in names_used:
                faults.append("another exercise has this name")
            names_used.add(exercise.name)
            yield f"{chapter.label(exercise)} {exercise.name}", faults
        for number, question in enumerate(chapter.questions, 1):
            yield f"question {int(chapter.number)}.{number}", list(faults_of_question(question))
