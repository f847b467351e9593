"""`labkit quiz`."""

import argparse
from pathlib import Path

from labkit.practice.asking.cards import turn_in_terminal
from labkit.practice.asking.quizzes import Quiz
from labkit.practice.course import nearest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", help="such as 04; without it, you are asked")
    parser.add_argument("--cards", action="store_true", help="only the flashcards")
    parser.add_argument("--retake", action="store_true", help="begin a half-done quiz again")


def run(arguments: argparse.Namespace) -> int:
    course, which = nearest(Path.cwd()), arguments.chapter
    if which is None:
        print("\n".join(name.replace("_", " ") for name in course.chapter_names()))
        which = input("Which chapter (Enter for all)? ").strip()
    for chapter in map(course.chapter, [which] if which else course.chapter_names()):
        print(f"\nChapter {chapter.name.replace('_', ' ')}")
        if not (chapter.questions or chapter.cards):
            print("It has no quiz and no cards.")
            continue
        quiz = Quiz(chapter)
        if not arguments.cards:
            quiz.afresh = arguments.retake or len(quiz.answers()) == len(chapter.questions)
            quiz.talk()
        turn_in_terminal(chapter)
        if not arguments.cards:
            print(f"\n{quiz.score()}")
    return 0
