"""`labkit gradebook`: several weeks' results folders, joined into a term."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from labkit.display.text import counted
from labkit_teach.grading import adjustments
from labkit_teach.grading.gradebook import BYTE_ORDER_MARK, as_text, csv_text, read_gradebook
from labkit_teach.grading.output_folder import Folder
from labkit_teach.grading.results import Row, typed_mark
from labkit_teach.grading.roster import Member, absent, claims, squashed, with_ids, without_number
from labkit_teach.grading.store import GRADEBOOK, RESULTS, VERSION

MISSING = "missing"


@dataclass
class WeekMark:
    """One student in one week."""

    student: str
    keys: list[tuple[str, str]]  # whatever tells who they are, the surest first
    total: float | None = None  # None if there was no work to mark
    is_in_doubt: bool = False


@dataclass
class Week:
    name: str
    possible: float
    entries: list[WeekMark] = field(default_factory=list)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("marks", nargs="+", type=Path, help="the --out folder of each week")
    parser.add_argument("--out", type=Path, required=True, metavar="CSV", help="the file to write")


def run(arguments: argparse.Namespace) -> int:
    folders = list(dict.fromkeys(folder.resolve() for folder in arguments.marks))
    if arguments.out.is_dir() or arguments.out.resolve().parent in folders:
        raise ValueError("--out must be a file, outside the weeks' folders.")
    weeks = [_read(folder, name) for folder, name in zip(folders, _names(folders), strict=True)]
    lines = [_line(student, weeks) for student in _joined(weeks)]
    header = ["student", "id", *(f"{week.name} (of {week.possible:g})" for week in weeks)]
    table = [[*header, "total", "possible", MISSING, "to check"], *sorted(lines, key=_by_name)]
    out = Folder(arguments.out.parent)
    out.write(arguments.out.name, BYTE_ORDER_MARK + csv_text([*map(as_text, row)] for row in table))
    print(
        f"Wrote {arguments.out}: {counted(len(lines), 'student')}, {counted(len(weeks), 'week')}."
    )
    for column, what in {-2: "missing work", -1: "a mark still to check"}.items():
        if count := sum(bool(line[column]) for line in lines):
            print(f"With {what}: {counted(count, 'student')}.")
    if out.kept:
        print(f"The earlier file is kept in {out.replaced}.")
    return 0


def _names(folders: Sequence[Path]) -> list[str]:
    """As little of each path as tells them apart: `week1/marks` and `week2/marks` are the weeks."""
    for depth in range(1, min(len(folder.parts) for folder in folders)):
        if len(set(names := [folder.parts[-depth] for folder in folders])) == len(folders):
            return names
    return [str(folder) for folder in folders]


def _read(folder: Path, name: str) -> Week:
    if not (folder / GRADEBOOK).is_file():
        raise ValueError(f"{folder} has no {GRADEBOOK}. Name the --out folders of `labkit grade`.")
    saved = json.loads((folder / RESULTS).read_bytes()) if (folder / RESULTS).exists() else {}
    if saved.get("version", 1) > VERSION:
        raise ValueError(f"A later release of labkit wrote {folder}.")
    if saved.get("adjustments", "") != adjustments.digest_of(folder):
        raise ValueError(f"{folder / adjustments.ADJUSTMENTS} has changed. Grade that week again.")
    known = {fields["student"]: Row.from_json(fields) for fields in saved.get("rows", ())}
    lines = read_gradebook(folder / GRADEBOOK)
    week = Week(name, max((typed_mark(line["possible"]) or 0 for line in lines), default=0))
    rows = [known.get(line["student"]) or Row(line["student"]) for line in lines]
    members = ([Member(**each) for each in saved.get(kind, ())] for kind in ("roster", "listed"))
    roster = with_ids(*members)
    owned = claims(roster, rows)
    for own in (own for own in owned.values() if len(own) > 1):
        names = " and ".join(row.student for row in own)
        raise ValueError(f"In {folder / GRADEBOOK}, {names} are one student. Delete one row.")
    for row, line in zip(rows, lines, strict=True):
        whose = [roster[p] for p, own in owned.items() if any(each is row for each in own)]
        if len(whose) > 1:  # a group's mark is each member's
            entry = _entry(row, line, None, folder)
            week.entries += [replace(entry, student=m.name, keys=_keys_of(m)) for m in whose]
        else:
            week.entries.append(_entry(row, line, next(iter(whose), None), folder))
    week.entries += [WeekMark(m.name, _keys_of(m)) for m in absent(roster, rows)]
    return week


def _entry(row: Row, line: dict[str, str], member: Member | None, folder: Path) -> WeekMark:
    if (total := typed_mark(line["total"])) is None:
        raise ValueError(f"In {folder / GRADEBOOK}, {row.student}'s total is not a plain number.")
    exercises = list(line.values())[1 : list(line).index("total")]
    # Moodle numbers its participants afresh for each assignment, so its numbers tell nothing.
    keys = [("canvas", row.canvas_id), ("id", "" if row.queries else row.typed_id or "")]
    keys += _keys_of(member) if member else []
    keys.append(("name", squashed(without_number(row.student))))
    has_work = total or any(cell.strip() for cell in exercises) or row.rulings.points
    is_in_doubt = row.is_in_doubt and "check " in line["status"] and total == row.added_up
    return WeekMark(row.student, keys, total if has_work else None, is_in_doubt)


def _keys_of(member: Member) -> list[tuple[str, str]]:
    ids = [("id", each) for each in sorted(replace(member, canvas_id="").ids)]
    return [("canvas", member.canvas_id), *ids, ("name", squashed(member.spellings[1]))]


def _joined(weeks: Sequence[Week]) -> list[dict[str, WeekMark]]:
    """Each student's entries, by week. A key that two students share in any week is no key."""
    shared = {
        key
        for week in weeks
        for key, count in Counter(k for entry in week.entries for k in set(entry.keys)).items()
        if count > 1
    }
    students: list[dict[str, WeekMark]] = []
    by_key: dict[tuple[str, str], dict[str, WeekMark]] = {}
    for week in weeks:
        for entry in week.entries:
            keys = [key for key in entry.keys if key[1] and key not in shared]
            matches = (by_key[key] for key in keys if key in by_key)
            student = next((s for s in matches if week.name not in s and _may_be(s, entry)), {})
            students += [] if student else [student]
            student[week.name] = entry
            by_key = dict.fromkeys(keys, student) | by_key
    return students


def _may_be(student: dict[str, WeekMark], entry: WeekMark) -> bool:
    """Namesakes have different numbers in Canvas."""
    keys = (key for each in [*student.values(), entry] for key in each.keys)
    return len({value for kind, value in keys if kind == "canvas" and value}) <= 1


def _line(student: dict[str, WeekMark], weeks: Sequence[Week]) -> list[str]:
    totals = {name: entry.total for name, entry in student.items() if entry.total is not None}
    named = student[next(iter(totals or student))]
    is_canvas = any(kind == "canvas" and value for kind, value in named.keys)
    ids = [
        value for entry in student.values() for kind, value in entry.keys if kind == "id" and value
    ]
    return [
        named.student if is_canvas else without_number(named.student),
        ids[0] if ids else "",
        *(f"{totals[week.name]:g}" if week.name in totals else MISSING for week in weeks),
        f"{round(sum(totals.values()), 2):g}",
        f"{sum(week.possible for week in weeks):g}",
        " ".join(week.name for week in weeks if week.name not in totals),
        " ".join(name for name, entry in student.items() if entry.is_in_doubt),
    ]


def _by_name(line: Sequence[str]) -> str:
    return line[0].casefold()
