"""`labkit progress`."""

import argparse
from pathlib import Path

from labkit.practice.course import nearest
from labkit.practice.record import copies
from labkit.practice.record.session import SESSION
from labkit.practice.review.progress_table import progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", default="all", help="such as 04; all by default")
    actions = parser.add_mutually_exclusive_group()
    actions.add_argument("--export", type=Path, metavar="FILE", help="copy your record to a file")
    actions.add_argument(
        "--merge", type=Path, metavar="FILE", help="add an exported record to yours"
    )
    actions.add_argument(
        "--reset", action="store_true", help="put your record aside, and start afresh"
    )


def run(arguments: argparse.Namespace) -> int:
    SESSION.course = nearest(Path.cwd())
    if arguments.reset and arguments.chapter != "all":
        raise ValueError("--reset is for the whole record. To retake a quiz, use `labkit quiz`.")
    if arguments.export:
        copies.export_record(arguments.export)
    elif arguments.merge:
        copies.merge_record(arguments.merge)
    elif arguments.reset:
        copies.reset_record()
    else:
        progress(arguments.chapter)
    return 0
