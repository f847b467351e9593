"""The ID that a student typed in a handout, and whether it can be believed."""

import ast
import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from labkit.practice.dealing.student_numbers import tidy_id
from labkit_teach.grading import statements
from labkit_teach.grading.code_cells import CodeCell
from labkit_teach.grading.entries import printable
from labkit_teach.grading.results import Row
from labkit_teach.grading.roster import Member, claims

BEGUN = re.compile(r"""^begin\( *["']([\w-]+)""", re.MULTILINE)
QUERY = "check the ID"
LONGEST = 100  # characters


def typed_id(cells: Sequence[CodeCell]) -> str:
    """The last that is written out, in the order that the cells were run."""
    in_order = sorted(cells, key=lambda cell: cell.run_number or 0)
    found = ""
    for statement in statements.split(cell for cell in in_order if "student" in cell.source):
        if statement.source.startswith("student = "):
            with contextlib.suppress(*statements.FAULTS, TypeError):
                value = ast.literal_eval(statement.source.removeprefix("student = "))
                found = (
                    tidy_id(value)[:LONGEST] if isinstance(value, str | int) and value else found
                )
    return found


def doubts_about(cells: Sequence[CodeCell], assignment: str, typed: str) -> Iterator[str]:
    begun = [found for cell in cells for found in BEGUN.findall(cell.source)]
    if begun and assignment not in begun:
        yield f"check the file: it is {begun[0][:40]}'s handout"
    if any(cell.shown_to not in ("", typed) for cell in cells):
        yield "check the file: it was last run with another ID than the one that it now has"


def queries(rows: Sequence[Row], roster: Sequence[Member]) -> dict[str, list[str]]:
    """By student: what is amiss with their ID."""
    users, found = defaultdict(list), defaultdict[str, list[str]](list)
    for row in rows:
        users[row.typed_id].append(row.student)
    members = defaultdict(list)
    for place, own in claims(roster, rows).items():
        for row in own:
            members[row.student].append(roster[place])
    for row in (row for row in rows if row.typed_id is not None):
        typed, amiss = printable(row.typed_id or ""), found[row.student]
        known = {each for member in members[row.student] or roster for each in member.ids}
        if not typed:
            amiss.append(f"{QUERY}: none was typed, so the numbers are nobody's")
        elif known and row.typed_id not in known:
            whose = "theirs" if members[row.student] else "anybody's"
            amiss.append(f"{QUERY}: {typed} is not {whose} on the roster")
        if typed and (others := [name for name in users[row.typed_id] if name != row.student]):
            amiss.append(f"{QUERY}: {typed} was also typed by {', '.join(others[:3])}")
    return found
