"""`labkit list`."""

import argparse
from pathlib import Path

from labkit.display.text import counted, wrap
from labkit.display.view import text_width
from labkit.practice.course import Chapter, course_in
from labkit.practice.definitions import Exercise, Function, Written
from labkit.practice.points import total_points
from labkit_teach.homework.picking import Picker

DETAIL_INDENT = " " * 9  # a detail lines up with the name above it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--chapter",
        dest="chapters",
        action="extend",
        default=[],
        type=lambda chapters: chapters.split(","),
        metavar="NN",
        help="list only this chapter, such as 04; may be repeated",
    )
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="list a folder of your own exercises"
    )


def run(arguments: argparse.Namespace) -> int:
    course = course_in(arguments.course)
    picker = Picker(course if arguments.course else None)
    chapters = [picker.find_chapter(which) for which in arguments.chapters] or course.chapters()
    for chapter in chapters:
        _print_chapter(chapter, picker)
    _say("To set any of these, give its number or name to `labkit assign`, after the option shown.")
    if arguments.course:
        _say("Give it the same --course. To list the bundled chapters, leave --course out here.")
    return 0


def _print_chapter(chapter: Chapter, picker: Picker) -> None:
    points = total_points(item.points for item in picker.chapter(chapter.name, quiz=True))
    _say(f"Chapter {chapter.name} (--chapter {chapter.number}): {counted(points, 'point')}")
    if chapter.all_exercises:
        print("  Exercises (--exercise)")
    for exercise in chapter.all_exercises:
        worth = counted(exercise.points, "point")
        _say_numbered(chapter.label(exercise), f"{exercise.name}: {worth}, {_kind_of(exercise)}")
        _say(exercise.title, DETAIL_INDENT)
    if chapter.questions:
        print("  Quiz questions (--question), 1 point each")
    for number, question in enumerate(chapter.questions, 1):
        _say_numbered(f"{int(chapter.number)}.{number}", question.text)
    print()


def _kind_of(exercise: Exercise | Written) -> str:
    if isinstance(exercise, Written):
        return "written, not included in --chapter" if exercise.is_optional else "written"
    if isinstance(exercise, Function):
        return "function"
    return "problem with each student's own numbers" if exercise.draw else "problem"


def _say_numbered(label: str, text: str) -> None:
    first_indent = f"   {label} ".ljust(len(DETAIL_INDENT))
    print(wrap(" ".join(text.split()), text_width(), first_indent, hanging=DETAIL_INDENT))


def _say(text: str, indent: str = "") -> None:
    print(wrap(text, text_width(), indent))
