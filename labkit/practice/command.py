"""`labkit quiz`."""

import argparse
import contextlib
from pathlib import Path

from labkit.practice.cards import turn_in_terminal
from labkit.practice.course import nearest
from labkit.practice.quizzes import Quiz, ask_in_terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", help="such as 04; without it, you are asked")
    parser.add_argument("--cards", action="store_true", help="only the flashcards")


def run(arguments: argparse.Namespace) -> int:
    course = nearest(Path.cwd())
    with contextlib.suppress(EOFError):  # Ctrl-D is a fair way to stop
        which = arguments.chapter
        if which is None:
            print("\n".join(name.replace("_", " ") for name in course.chapter_names()))
            which = input("Which chapter (Enter for all)? ").strip()
        for chapter in map(course.chapter, [which] if which else course.chapter_names()):
            print(f"\nChapter {chapter.name.replace('_', ' ')}")
            if not arguments.cards:
                ask_in_terminal(chapter)
            turn_in_terminal(chapter)
            if not arguments.cards:
                print(f"\n{Quiz(chapter).score()}")
    return 0
