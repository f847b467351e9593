"""`labkit quiz`."""

import argparse
from pathlib import Path

from labkit.practice.asking.cards import turn_in_terminal
from labkit.practice.asking.quizzes import Quiz
from labkit.practice.course import Chapter, nearest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", help="such as 04; without it, you are asked")
    parser.add_argument("--cards", action="store_true", help="only the flashcards")
    parser.add_argument("--retake", action="store_true", help="begin a half-done quiz again")


def run(arguments: argparse.Namespace) -> int:
    course = nearest(Path.cwd())
    which = arguments.chapter
    if which is None:
        print("\n".join(name.replace("_", " ") for name in course.chapter_names()))
        which = input("Which chapter (Enter for all)? ").strip()
    names = [which] if which else course.chapter_names()
    for name in names:
        _practise(course.chapter(name), only_cards=arguments.cards, retake=arguments.retake)
    return 0


def _practise(chapter: Chapter, only_cards: bool, retake: bool) -> None:
    print(f"\nChapter {chapter.name.replace('_', ' ')}")
    if not (chapter.questions or chapter.cards):
        print("It has no quiz and no cards.")
        return
    if only_cards:
        turn_in_terminal(chapter)
        return
    quiz = Quiz(chapter)
    is_finished = len(quiz.answers()) == len(chapter.questions)
    quiz.is_retake = retake or is_finished
    quiz.talk()
    turn_in_terminal(chapter)
    print(f"\n{quiz.score()}")
