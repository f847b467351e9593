"""`labkit review`."""

import argparse
from pathlib import Path

from labkit.practice.cards import export_cards
from labkit.practice.course import nearest
from labkit.practice.reviewing import review
from labkit.practice.session import SESSION


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--anki", type=Path, metavar="FILE", help="write all the cards for Anki")


def run(arguments: argparse.Namespace) -> int:
    SESSION.course = nearest(Path.cwd())
    if arguments.anki:
        export_cards(arguments.anki)
    else:
        review().talk()
    return 0
