"""`labkit gradebook`: several weeks' results folders, joined into a term."""

import argparse
import math
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading.joining import Term, joined, login_of, name_of
from labkit_teach.grading.spreadsheets import Line, for_a_spreadsheet, plain_number
from labkit_teach.grading.weeks import Week, WeekMark, read_week
from labkit_teach.grading.weighting import Weighting
from labkit_teach.output_folder import Folder

# The columns that follow the weeks.
MISSING, TO_CHECK, PERCENT, DROPPED = "missing", "to check", "percent", "dropped"
LAST_COLUMNS = ("total", "possible", MISSING, TO_CHECK, PERCENT, DROPPED)
# These words stand in the place of a number.
EXCUSED, IN_DOUBT = "excused", "in doubt"
MOST_WEIGHT = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("marks", nargs="+", type=Path, help="the --out folder of each week")
    add("--out", type=Path, required=True, metavar="CSV", help="the file to write")
    add(
        "--weight",
        type=_name_and_weight,
        action="append",
        default=[],
        metavar="NAME=N",
        help="the week in the folder NAME counts N times in the percentage; may be repeated "
        "(default: each week counts once, whatever its points)",
    )
    add(
        "--drop-lowest",
        type=_count,
        default=0,
        metavar="N",
        help="leave each student's N worst weeks out of their percentage",
    )
    add(
        "--never-drop",
        action="append",
        default=[],
        metavar="NAME",
        help="a week that --drop-lowest must keep, such as the final; may be repeated",
    )


def run(arguments: argparse.Namespace) -> int:
    folders = list(dict.fromkeys(folder.resolve() for folder in arguments.marks))
    if arguments.out.is_dir() or arguments.out.resolve().parent in folders:
        raise ValueError("--out must be a file, outside the weeks' folders.")
    weeks = [read_week(folder, name) for folder, name in zip(folders, _names(folders), strict=True)]
    weighting = _weighting(arguments, weeks)
    lines = [_line(term, weeks, weighting) for term in joined(weeks)]
    lines.sort(key=lambda line: line["student"].casefold())
    header = ["student", "id", *map(_heading, weeks), *LAST_COLUMNS]
    rows = [[line[column] for column in header] for line in lines]
    out = Folder(arguments.out.parent)
    out.change({arguments.out.name: for_a_spreadsheet([header, *rows])})

    students = counted(len(lines), "student")
    print(f"Wrote {arguments.out}: {students}, {counted(len(weeks), 'week')}.")
    _explain_percent(weeks, weighting)
    _count_what_is_unfinished(lines)
    if out.replaced:
        print(f"The earlier file is kept in {out.replaced}.")
    return 0


def _names(folders: Sequence[Path]) -> list[str]:
    """Name each week by the last part of its path that is different for every week.

    So the folders `week1/marks` and `week2/marks` are called "week1" and "week2".
    """
    for depth in range(1, min(len(folder.parts) for folder in folders)):
        names = [folder.parts[-depth] for folder in folders]
        if len(set(names)) == len(folders):
            return names
    return [str(folder) for folder in folders]


def _weighting(arguments: argparse.Namespace, weeks: Sequence[Week]) -> Weighting:
    """What the options ask for. Options that do not fit these weeks are refused."""
    given: dict[str, Fraction] = {}
    for name, weight in arguments.weight:
        week = _week_called(name, weeks, "--weight")
        if week.name in given:
            raise ValueError(f"--weight names {week.name} twice. Give each week one weight.")
        if weight and not week.possible:
            raise ValueError(f"{week.name} is worth 0 points, so it cannot have a --weight.")
        given[week.name] = weight
    with_points = {week.name: given.get(week.name, Fraction(1)) for week in weeks if week.possible}
    weights = {name: weight for name, weight in with_points.items() if weight}
    if with_points and not weights:
        raise ValueError("--weight is 0 for every week, so there is no percentage to work out.")

    kept = {_week_called(name, weeks, "--never-drop").name for name in arguments.never_drop}
    most = min(len(weights.keys() - kept), max(len(weights) - 1, 0))
    if arguments.drop_lowest > most:
        raise ValueError(
            f"--drop-lowest can be at most {most} here. The percentage is made from "
            f"{counted(len(weights), 'week')}, and it must keep at least one, and every week "
            "that --never-drop names."
        )
    return Weighting(weights, arguments.drop_lowest, frozenset(kept))


def _week_called(name: str, weeks: Sequence[Week], option: str) -> Week:
    for week in weeks:
        if week.name == name:
            return week
    names = ", ".join(week.name for week in weeks)
    raise ValueError(f"{option}: no week is called {name!r}. The weeks are {names}.")


def _heading(week: Week) -> str:
    return f"{week.name} (of {week.possible:g})"


def _line(term: Term, weeks: Sequence[Week], weighting: Weighting) -> Line:
    line = {"student": name_of(term), "id": login_of(term)}
    earned, possible, missing, to_check = 0.0, 0.0, [], []
    shares = {}
    for week in weeks:
        mark = term.get(week.name) or WeekMark(line["student"], keys=[])
        if mark.is_excused:
            line[_heading(week)] = EXCUSED
            continue
        line[_heading(week)] = MISSING if mark.total is None else f"{mark.total:g}"
        earned += mark.total or 0
        possible += week.possible
        if mark.total is None:
            missing.append(week.name)
        if mark.is_in_doubt:
            to_check.append(week.name)
        if week.name in weighting.weights:
            shares[week.name] = _exactly(mark.total or 0) / _exactly(week.possible)

    line |= {"total": f"{round(earned, 2):g}", "possible": f"{possible:g}"}
    line |= {MISSING: " ".join(missing), TO_CHECK: " ".join(to_check), PERCENT: "", DROPPED: ""}
    if any(name in shares for name in to_check):
        # Even a week that would be dropped now may be kept once its mark is settled.
        line[PERCENT] = IN_DOUBT
    elif shares:
        dropped = weighting.weeks_to_drop(shares)
        line[PERCENT] = _to_two_decimals(weighting.percent(shares, dropped))
        line[DROPPED] = " ".join(dropped)
    return line


def _exactly(number: float) -> Fraction:
    """The number as it is written: 0.1 is one tenth, and not the float that is nearest to it."""
    return Fraction(str(number))


def _to_two_decimals(percent: Fraction) -> str:
    """A half is rounded up, as a spreadsheet rounds it."""
    hundredths = math.floor(100 * percent + Fraction(1, 2))
    return f"{hundredths / 100:g}"


def _explain_percent(weeks: Sequence[Week], weighting: Weighting) -> None:
    if weighting.weights:
        listed = [f"{name}={float(weight):g}" for name, weight in weighting.weights.items()]
        print(f"The weights in `{PERCENT}` are {', '.join(listed)}.")
    for week in weeks:
        if not week.possible:
            print(f"{week.name} is worth 0 points, so it is not part of `{PERCENT}`.")
    if weighting.drop_lowest:
        droppable = [name for name in weighting.weights if name not in weighting.never_dropped]
        count = counted(weighting.drop_lowest, "week")
        print(f"Each student drops {count}, from among {', '.join(droppable)}.")


def _count_what_is_unfinished(lines: Sequence[Line]) -> None:
    for column, what in [(MISSING, "missing work"), (TO_CHECK, "a mark still to check")]:
        count = sum(1 for line in lines if line[column])
        if count:
            print(f"With {what}: {counted(count, 'student')}.")
    if any(line[PERCENT] == IN_DOUBT for line in lines):
        print(
            f"A percentage reads `{IN_DOUBT}` until you settle the weeks in the column "
            f"`{TO_CHECK}`. Each week's summary.html says how."
        )


def _name_and_weight(text: str) -> tuple[str, Fraction]:
    name, _, number = text.rpartition("=")
    weight = plain_number(number)
    if not name.strip() or weight is None or weight > MOST_WEIGHT:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a week's name and a number from 0 to {MOST_WEIGHT:,}, as in final=2"
        )
    return name.strip(), _exactly(weight)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of weeks, such as 1")
    return int(text)
