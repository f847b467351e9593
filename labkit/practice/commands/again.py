"""`labkit again`."""

import argparse
from pathlib import Path

from labkit.practice.asking.retries import again
from labkit.practice.course import nearest
from labkit.practice.record.session import SESSION


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", help="such as 4.3")
    parser.add_argument("--seed", help="the same seed gives the same numbers")


def run(arguments: argparse.Namespace) -> int:
    SESSION.course = nearest(Path.cwd())
    again(arguments.problem, arguments.seed).talk()
    return 0
