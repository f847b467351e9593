"""`labkit report`."""

import argparse
import os
from pathlib import Path

from labkit.report.read.numbers import DECIMALS
from labkit.report.read.text_file import MAX_LINES, MAX_MIB
from labkit.report.reporting import report
from labkit.writing import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    limits = f"up to {MAX_MIB} MiB and {MAX_LINES:,} lines"
    parser.add_argument(
        "file",
        metavar="FILE",
        help=f"CSV, JSON or JSON Lines, gzipped or not, of {limits}; - reads standard input",
    )

    add = parser.add_argument_group("what the file holds").add_argument
    add("--truth", required=True, metavar="COL", help="the true labels")
    add("--truth-file", metavar="FILE", help="a second file that holds the true labels")
    add("--id", metavar="COL", help="the IDs that match the rows of the two files")
    add(
        "--score",
        action="append",
        default=[],
        metavar="COL",
        help="scores; repeat it to compare models",
    )
    add("--predicted", metavar="COL", help="predicted labels, of two classes or more")
    add(
        "--probability",
        action="append",
        default=[],
        metavar="COL",
        help="one class's probability; give it for each",
    )
    add(
        "--score-of-predicted",
        action="store_true",
        help="the score is the probability of the predicted label",
    )
    add("--tags", metavar="SEPARATOR", help='a cell holds several labels: "," for joy,anger')
    add("--positive", metavar="LABEL", help="the class that a high score stands for")
    add("--decimal", choices=DECIMALS, help="the decimal mark, where 1,234 could be read both ways")
    add(
        "--group",
        action="append",
        default=[],
        metavar="COL",
        help="what ties rows together, such as the patient",
    )
    add("--by", action="append", default=[], metavar="COL", help="also judge each slice of this")

    add = parser.add_argument_group("where the model will be used").add_argument
    add(
        "--prevalence",
        type=number,
        metavar="P",
        help="the share of positives in use, such as 0.005 or 0.5%%, if the file has another",
    )

    add = parser.add_argument_group("what the threshold is for (by default, F1)").add_argument
    add("--cost-fp", type=float, metavar="COST", help="the cost of a false alarm")
    add("--cost-fn", type=float, metavar="COST", help="the cost of a miss")
    add("--min-recall", type=number, metavar="RATE", help="a floor on recall, such as 0.9")
    add("--min-precision", type=number, metavar="RATE", help="a floor on precision")
    add(
        "--max-flagged",
        type=number,
        metavar="SHARE",
        help="flag at most this share of the cases, such as 0.02 or 2%%",
    )
    add("--seed", type=int, default=0, help="deals the folds (default 0)")

    add = parser.add_argument_group("a model that is deployed").add_argument
    add(
        "--threshold",
        action="append",
        type=number,
        metavar="SCORE",
        help="judge this one, and tune none; once, or once for each score",
    )
    add(
        "--require",
        action="append",
        default=[],
        metavar="TEST",
        help='such as "recall>=0.9"; exit with 1 if any is not met',
    )

    add = parser.add_argument_group("other forms").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--html", type=Path, metavar="FILE", help="also write one page, with figures")


def number(text: str) -> float:
    """Read "0.5" or "50%". If it fails, argparse shows this function's name in its message."""
    if text.endswith("%"):
        return float(f"{text[:-1]}e-2")  # dividing by 100 could round to a neighbouring float
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    options = dict(vars(arguments))
    del options["command"]
    as_json, page = options.pop("json"), options.pop("html")
    if len(arguments.group) > 1:
        raise ValueError(
            "Give --group once. If one kind of group lies within another, name the larger."
        )
    options["group"] = arguments.group[0] if arguments.group else None
    if page is not None:
        _check_destination(page, arguments.file, "the predictions")
        if arguments.truth_file is not None:
            _check_destination(page, arguments.truth_file, "the true labels")
    result = report(**options)
    if page is not None:
        write_whole(page.resolve(), result.page())
    print(result.json() if as_json else repr(result))
    return 0 if result.passed else 1


def _check_destination(page: Path, source: str, contents: str) -> None:
    if not page.parent.is_dir():
        raise ValueError(f"There is no folder {page.parent} to write the page in.")
    if str(page) == "-" or (page.exists() and not page.is_file()):
        raise ValueError(f"--html needs the name of a file, and {page} is not one.")
    # File descriptor 0 is standard input, which the shell may have opened from a file.
    source_stat = os.fstat(0) if source == "-" else Path(source).expanduser().stat()
    if page.exists() and os.path.samestat(page.stat(), source_stat):
        raise ValueError(f"--html would overwrite {contents}. Give the page another name.")
