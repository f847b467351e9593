"""Who is in the class, and which of them each row of marks is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from labkit.practice.course import Chapter
from labkit.practice.dealing.student_numbers import tidy_id
from labkit.report.read.csv_file import read_rows
from labkit_teach.grading.entries import printable
from labkit_teach.grading.results import Row, possible


@dataclass(frozen=True)
class Member:
    name: str  # "Lee, Ann"
    canvas_id: str
    logins: list[str]
    aliases: list[str] = field(default_factory=list)  # other names that their work may come under
    group: str = ""
    is_late: bool = False  # by Moodle's worksheet

    @property
    def row_name(self) -> str:
        """The gradebook's name for them, as near as we can tell without their work."""
        return self.aliases[0] if self.aliases else self.name

    @property
    def spellings(self) -> tuple[str, str]:
        """Their name as the roster has it, and with the first name first."""
        last, _, first = self.name.partition(",")
        return last + first, first + last

    @property
    def ids(self) -> set[str]:
        """Any of these may be what they were asked to type."""
        forms = [self.canvas_id, *self.logins, *(each.partition("@")[0] for each in self.logins)]
        return {tidy_id(form) for form in forms} - {""}


def read_roster(path: Path) -> list[Member]:
    """A table with the columns `name` and `id`."""
    try:
        header, lines = read_rows(path, ["name", "id"])
    except ValueError as error:
        raise ValueError(f"The roster needs the columns name and id. {error}") from None
    pairs = (
        (line[header.index("name")].strip(), line[header.index("id")].strip()) for line in lines
    )
    return [Member(printable(name or id_), "", [id_]) for name, id_ in pairs]


def with_ids(members: Sequence[Member], listed: Sequence[Member]) -> list[Member]:
    """A system's roster, with the IDs of the instructor's own list added by name; or else that list."""
    found = claims(members, [Row(member.name) for member in listed])
    ids = {member.name: member.logins for member in listed}
    added = {place: ids[own[0].student] for place, own in found.items() if len(own) == 1}
    merged = [replace(m, logins=[*m.logins, *added.get(p, ())]) for p, m in enumerate(members)]
    return merged or list(listed)


def without_number(student: str) -> str:
    """Without the number that Canvas or Moodle gave them."""
    return re.sub(r" \(\d+\)$", "", student)


def claims(roster: Sequence[Member], rows: Sequence[Row]) -> dict[int, list[Row]]:
    """For each place in the roster, the rows that fit it and no other."""
    known: dict[str, set[int]] = defaultdict(set)
    for place, member in enumerate(roster):
        known[f"#{member.canvas_id}"].add(place)
        for form in [*member.spellings, *member.ids, *member.aliases]:
            known[squashed(form)].add(place)
    known.pop("", None)
    # Where the roster has the download's own numbers, a name alone could be a namesake's.
    is_numbered = any(member.canvas_id or member.aliases for member in roster)
    found = defaultdict(list)
    for row in rows:
        bare = squashed(without_number(row.student))
        places = known[f"#{row.canvas_id}" if row.canvas_id else squashed(row.student)]
        if not (places or is_numbered):
            places = known[bare]
        in_group = [
            p for p, member in enumerate(roster) if member.group and squashed(member.group) == bare
        ]
        for place in places if len(places) == 1 else in_group:
            found[place].append(row)
    return found


def called(name: str, rows: Sequence[Row], roster: Sequence[Member]) -> Row | Member | None:
    """Whom an instructor means by a name or an ID: their row or, if they have none, their place."""
    key, owned = _key(name), claims(roster, rows)
    places = [place for place, member in enumerate(roster) if key in _keys_of(member)]
    ways = [  # the surest first
        [row for row in rows if row.student == name],
        [row for row in rows if _key(row.student) == key],
        [row for place in places for row in owned.get(place, ())],
        [row for row in rows if _key(without_number(row.student)) == key],
        [] if places else [row for row in rows if _key(row.typed_id or "") == key],
    ]
    if not key:
        return None
    found = next(filter(None, ways), [])
    if len(found) > 1 or (len(places) > 1 and not any(ways[:2])):
        names = [r.student for r in found] if found[1:] else [roster[p].name for p in places]
        raise ValueError(f"{name} could be {' or '.join(names)}. Use the gradebook's name.")
    return found[0] if found else roster[places[0]] if places else None


def _keys_of(member: Member) -> set[str]:
    return set(map(_key, [*member.spellings, *member.ids]))


def _key(name: str) -> str:
    return squashed(tidy_id(name)).lstrip("0") or squashed(name)  # a spreadsheet drops leading 0s


def why_withheld(
    rows: Sequence[Row], chapters: Sequence[Chapter], roster: Sequence[Member]
) -> dict[str, str]:
    """By student: why their mark must not go back to Canvas or Moodle, worded to follow their name."""
    rivals = {
        row.student: own
        for own in claims(roster, [row for row in rows if row.has_a_mark]).values()
        for row in own
    }

    def why(row: Row) -> str:
        if not row.has_a_mark:
            return "has no marks"
        if row.sheets.keys() - {chapter.name for chapter in chapters}:
            return "has marks for another chapter"
        if row.student not in rivals:
            return "matches no single student"
        if len(rivals[row.student]) > 1:
            names = " and ".join(repr(twin.student) for twin in rivals[row.student])
            return f"has two rows, {names}. Delete one, or use --student to replace a row"
        if mistyped := row.mistyped(possible(chapters)):
            return f"has a typed mark to check: {mistyped}"
        return f"has {row.total:g} points that you need to check" if row.is_in_doubt else ""

    return {row.student: cause for row in rows if (cause := why(row))}


def absent(roster: Sequence[Member], rows: Sequence[Row]) -> list[Member]:
    """Those to whom no work can be put down."""
    found = claims(roster, rows)
    unclaimed = [member for place, member in enumerate(roster) if place not in found]
    return [member for member in unclaimed if member.name != "Student, Test"]  # Canvas's own


def missing(roster: Sequence[Member], rows: Sequence[Row]) -> list[str]:
    return [member.name for member in absent(roster, rows)]


def squashed(name: str) -> str:
    """Without spaces or punctuation. Combining marks stay: in Hindi or Thai they are vowels."""
    letters = unicodedata.normalize("NFC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")
