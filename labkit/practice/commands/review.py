"""`labkit review`."""

import argparse
from pathlib import Path

from labkit.practice.asking.cards import export_cards
from labkit.practice.course import nearest
from labkit.practice.record.session import SESSION
from labkit.practice.review.daily_review import review


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--anki", type=Path, metavar="FILE", help="write all the cards for Anki")


def run(arguments: argparse.Namespace) -> int:
    SESSION.course = nearest(Path.cwd())
    if arguments.anki:
        export_cards(arguments.anki)
    else:
        review().talk()
    return 0
