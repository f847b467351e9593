"""`adjustments.csv`: the instructor's own rulings. We write it once, empty, and then only read it."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from labkit.practice.course import Chapter
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.gradebook import BYTE_ORDER_MARK, as_typed
from labkit_teach.grading.results import Row, Rulings, exercises_in, possible, typed_mark
from labkit_teach.grading.roster import called, claims
from labkit_teach.grading.store import Store

ADJUSTMENTS = "adjustments.csv"
COLUMNS = ("student", "exercise", "points", "comment")
EMPTY = BYTE_ORDER_MARK + ",".join(COLUMNS) + "\r\n"
TOTAL, LATE, OVERDUE, CHECKED = "total", "late", "overdue", "checked"
Line = dict[str, str]


def digest_of(folder: Path) -> str:
    lines = read_lines(folder)
    return hashlib.sha256(ascii(lines).encode()).hexdigest()[:16] if lines else ""


def read_lines(folder: Path) -> list[Line]:
    path = folder / ADJUSTMENTS
    if not (path.exists() and path.read_bytes().decode("utf-8-sig", "replace").strip()):
        return []
    try:
        header, rows = read_rows(path, COLUMNS)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return [{name: as_typed(row[header.index(name)]).strip() for name in COLUMNS} for row in rows]


def rulings_for(store: Store, lines: Sequence[Line]) -> dict[str, Rulings]:
    """By student. Somebody on the roster who handed in nothing gets a row, to hold a mark."""
    rulings: dict[str, Rulings] = defaultdict(lambda: Rulings(penalty=store.penalty))
    for place, rows in claims(store.roster, store.rows).items():
        for row in rows if store.roster[place].is_late else ():
            rulings[row.student] = replace(rulings[row.student], is_late=True)
    for line in lines:
        try:
            row = _whose(line["student"], store)
            rulings[row.student] = _with(rulings[row.student], line, store.results.chapters_of(row))
        except ValueError as error:
            quoted = ",".join(line.values()).rstrip(",")[:80]
            raise ValueError(f"In {ADJUSTMENTS}, the row `{quoted}`: {error}") from None
    return rulings


def _whose(name: str, store: Store) -> Row:
    found = called(name, store.rows, store.roster)
    if found is None:
        raise ValueError("it matches nobody. Use a name from the gradebook, or a student's ID.")
    if isinstance(found, Row):
        return found
    chapters = [chapter.name for chapter in store.results.chapters]
    store.add([Row(found.row_name, found.canvas_id, assigned=chapters)], is_a_run=False)
    return store.rows[-1]


def _with(rulings: Rulings, line: Line, chapters: Sequence[Chapter]) -> Rulings:
    what, most, settles = _subject(line["exercise"], chapters)
    comment = [[what if most and what != TOTAL else "", line["comment"]]] if line["comment"] else []
    rulings = replace(rulings, comments=[*rulings.comments, *comment])
    if not line["points"]:
        if not (comment or what in (LATE, OVERDUE, CHECKED)):
            raise ValueError("it has neither points nor a comment.")
        settled = [*rulings.settles, *([""] if what == CHECKED else [])]
        is_late, is_waived = rulings.is_late or what == OVERDUE, rulings.is_waived or what == LATE
        return replace(rulings, is_late=is_late, is_waived=is_waived, settles=settled)
    points = typed_mark(line["points"])
    if not most:
        raise ValueError(f"points go with an exercise, or with `{TOTAL}`.")
    if points is None or points > most:
        raise ValueError(f"points are the new mark, a plain number from 0 to {most}.")
    if rulings.points.get(what, points) != points:
        raise ValueError(f"an earlier row gives {rulings.points[what]:g} for that. Delete one.")
    return replace(
        rulings, points=rulings.points | {what: points}, settles=[*rulings.settles, *settles]
    )


def _subject(typed: str, chapters: Sequence[Chapter]) -> tuple[str, int, list[str]]:
    """What a row is about, the most that it can earn, and how the causes that it settles begin."""
    what = typed.casefold().replace(",", ".")
    for chapter, exercise in exercises_in(chapters):
        if what in (exercise.name.casefold(), label := chapter.label(exercise)):
            return (
                exercise.name,
                exercise.points,
                [f"check exercise {label}:", f"exercise {label}:"],
            )
    if what == TOTAL:
        return TOTAL, possible(chapters), [""]
    if what in ("", LATE, OVERDUE, CHECKED):
        return what, 0, []
    names = ", ".join(exercise.name for _, exercise in exercises_in(chapters))
    raise ValueError(
        f"`exercise` must be empty, or one of {TOTAL}, {LATE}, {OVERDUE}, {CHECKED}, {names}."
    )
