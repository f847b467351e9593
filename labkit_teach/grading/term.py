"""`labkit gradebook`: several weeks' results folders, joined into a term."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading.ledger.roster import without_number
from labkit_teach.grading.spreadsheets import for_a_spreadsheet
from labkit_teach.grading.weeks import CANVAS_NUMBER, LOGIN, Key, Week, WeekMark, read_week
from labkit_teach.output_folder import Folder

MISSING = "missing"
TO_CHECK = "to check"
Term = dict[str, WeekMark]  # one student's marks, by the name of the week


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("marks", nargs="+", type=Path, help="the --out folder of each week")
    parser.add_argument("--out", type=Path, required=True, metavar="CSV", help="the file to write")


def run(arguments: argparse.Namespace) -> int:
    folders = list(dict.fromkeys(folder.resolve() for folder in arguments.marks))
    if arguments.out.is_dir() or arguments.out.resolve().parent in folders:
        raise ValueError("--out must be a file, outside the weeks' folders.")
    weeks = [read_week(folder, name) for folder, name in zip(folders, _names(folders), strict=True)]
    lines = sorted((_line(term, weeks) for term in _joined(weeks)), key=_by_name)
    header = ["student", "id", *(f"{week.name} (of {week.possible:g})" for week in weeks)]
    header += ["total", "possible", MISSING, TO_CHECK]
    out = Folder(arguments.out.parent)
    out.change({arguments.out.name: for_a_spreadsheet([header, *lines])})

    students = counted(len(lines), "student")
    print(f"Wrote {arguments.out}: {students}, {counted(len(weeks), 'week')}.")
    for column, what in [(MISSING, "missing work"), (TO_CHECK, "a mark still to check")]:
        place = header.index(column)
        count = sum(1 for line in lines if line[place])
        if count:
            print(f"With {what}: {counted(count, 'student')}.")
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


def _joined(weeks: Sequence[Week]) -> list[Term]:
    """Put each student's marks together.

    A student is recognised by their keys: their number in Canvas, their login and their name. A key
    that two students share in any week is not used.
    """
    shared: set[Key] = set()
    for week in weeks:
        uses = Counter(key for mark in week.marks for key in set(mark.keys))
        shared.update(key for key, count in uses.items() if count > 1)

    terms: list[Term] = []
    by_key: dict[Key, Term] = {}
    for week in weeks:
        for mark in week.marks:
            keys = [key for key in mark.keys if key not in shared]
            known = [by_key[key] for key in keys if key in by_key]
            fitting = [
                term for term in known if week.name not in term and _may_be_same_student(term, mark)
            ]
            if fitting:
                term = fitting[0]
            else:
                term = {}
                terms.append(term)
            term[week.name] = mark
            for key in keys:
                by_key.setdefault(key, term)
    return terms


def _may_be_same_student(term: Term, mark: WeekMark) -> bool:
    """Two students with the same name still have different numbers in Canvas."""
    canvas_numbers = set(_values_of(CANVAS_NUMBER, [*term.values(), mark]))
    return len(canvas_numbers) <= 1


def _values_of(kind: str, marks: Sequence[WeekMark]) -> list[str]:
    return [key.value for mark in marks for key in mark.keys if key.kind == kind]


def _line(term: Term, weeks: Sequence[Week]) -> list[str]:
    totals = {name: mark.total for name, mark in term.items() if mark.total is not None}
    marks_with_work = [mark for mark in term.values() if mark.total is not None]
    first = marks_with_work[0] if marks_with_work else next(iter(term.values()))
    name = first.student
    if not _values_of(CANVAS_NUMBER, [first]):
        # A number after this name is Moodle's, which changes with each assignment.
        name = without_number(name)
    logins = _values_of(LOGIN, list(term.values()))
    return [
        name,
        logins[0] if logins else "",
        *(f"{totals[week.name]:g}" if week.name in totals else MISSING for week in weeks),
        f"{round(sum(totals.values()), 2):g}",
        f"{sum(week.possible for week in weeks):g}",
        " ".join(week.name for week in weeks if week.name not in totals),
        " ".join(week_name for week_name, mark in term.items() if mark.is_in_doubt),
    ]


def _by_name(line: Sequence[str]) -> str:
    return line[0].casefold()
