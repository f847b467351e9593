"""Who is in the class, and which of them each row of marks is."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from labkit_teach.grading.results import Row


@dataclass(frozen=True)
class Member:
    name: str  # "Lee, Ann"
    canvas_id: str
    logins: list[str]


def claims(roster: Sequence[Member], rows: Sequence[Row]) -> dict[int, list[Row]]:
    """For each place in the roster, the rows that fit it and no other."""
    known: dict[str, set[int]] = defaultdict(set)
    for place, member in enumerate(roster):
        last, _, first = member.name.partition(",")
        known[f"#{member.canvas_id}"].add(place)
        for form in [last + first, first + last, member.canvas_id, *member.logins]:
            known[_squashed(form)].add(place)
    known.pop("", None)
    found = defaultdict(list)
    for row in rows:
        places = known[f"#{row.canvas_id}" if row.canvas_id else _squashed(row.student)]
        if len(places) == 1:
            found[min(places)].append(row)
    return found


def missing(roster: Sequence[Member], rows: Sequence[Row]) -> list[str]:
    """Those to whom no work can be put down."""
    found = claims(roster, rows)
    absent = [member for place, member in enumerate(roster) if place not in found]
    return [member.name for member in absent if member.name != "Student, Test"]  # Canvas's own


def _squashed(name: str) -> str:
    """Without spaces or punctuation. Combining marks stay: in Hindi or Thai they are vowels."""
    letters = unicodedata.normalize("NFC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")
