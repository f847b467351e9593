"""Who is in the class, and which member of the class each name in the gradebook is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from labkit.practice.dealing.student_numbers import tidy_id
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.spreadsheets import read_lines

CANVAS_TEST_STUDENT = "Student, Test"  # Canvas adds this one to every course


@dataclass(frozen=True)
class Member:
    name: str  # "Lee, Ann"
    canvas_id: str
    logins: list[str]
    aliases: list[str] = field(default_factory=list)  # other names that their work may come under
    group: str = ""
    is_late: bool = False  # by Moodle's worksheet
    is_anonymous: bool = False  # Moodle hides who they are, and calls them "Participant 7"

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
    def first_name_first(self) -> str:
        last, _, first = self.name.partition(",")
        return f"{first.strip()} {last.strip()}".strip()

    @property
    def ids(self) -> set[str]:
        """Any of these may be what they were asked to type."""
        forms = [self.canvas_id, *self.logins, *(each.partition("@")[0] for each in self.logins)]
        return {tidy_id(form) for form in forms} - {""}


class Person(NamedTuple):
    """Somebody as the gradebook knows them."""

    student: str  # such as "leeann (11)"
    canvas_id: str = ""
    typed_id: str = ""  # in a handout


def read_roster(path: Path) -> list[Member]:
    """A table with the columns `name` and `id`."""
    try:
        lines = read_lines(path, ["name", "id"])
    except ValueError as error:
        raise ValueError(f"The roster needs the columns name and id. {error}") from None
    return [Member(printable(line["name"] or line["id"]), "", [line["id"]]) for line in lines]


def with_ids(lms_roster: Sequence[Member], own_roster: Sequence[Member]) -> list[Member]:
    """Canvas's or Moodle's roster, with the IDs from the instructor's own list added by name."""
    if not lms_roster:
        return list(own_roster)
    directory = Directory(lms_roster, [Person(member.name) for member in own_roster])
    logins_of = {member.name: member.logins for member in own_roster}
    merged = []
    for place, member in enumerate(lms_roster):
        names = directory.students_at[place]
        added = logins_of[names[0]] if len(names) == 1 else []
        merged.append(replace(member, logins=[*member.logins, *added]))
    return merged


class Directory:
    """Matches the people in a gradebook with the places in a roster."""

    def __init__(self, roster: Sequence[Member], people: Iterable[Person]) -> None:
        self.roster, self.people = list(roster), list(people)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_canvas_id: dict[str, set[int]] = defaultdict(set)
        self._by_group: dict[str, list[int]] = defaultdict(list)
        self._by_loose_name: dict[str, set[int]] = defaultdict(set)
        for place, member in enumerate(roster):
            self._by_canvas_id[member.canvas_id].add(place)
            self._by_group[squashed(member.group)].append(place)
            for name in [*member.spellings, *member.ids, *member.aliases]:
                self._by_name[squashed(name)].add(place)
                self._by_loose_name[loosely(name)].add(place)
        self._by_name.pop("", None)
        self._by_group.pop("", None)
        self._has_numbers = any(member.canvas_id or member.aliases for member in roster)

        # A student has one place, or none. A Moodle group has the places of all its members.
        self.places_of: dict[str, list[int]] = {}
        self.students_at: dict[int, list[str]] = defaultdict(list)
        for person in self.people:
            self.places_of[person.student] = self._match(person)
            for place in self.places_of[person.student]:
                self.students_at[place].append(person.student)

    def members_for(self, student: str) -> list[Member]:
        return [self.roster[place] for place in self.places_of.get(student, [])]

    def absent(self) -> list[Member]:
        """The members who match nobody in the gradebook."""
        return [
            member
            for place, member in enumerate(self.roster)
            if not self.students_at[place] and member.name != CANVAS_TEST_STUDENT
        ]

    def find(self, name: str) -> Person | None:
        """Whom an instructor means by a name or an ID. They may have handed in nothing."""
        key = loosely(name)
        if not key:
            return None
        found = [person for person in self.people if person.student == name]
        found = found or [person for person in self.people if loosely(person.student) == key]
        if not found:
            found = self._find_by_other_names(key)
        if len(found) > 1:
            names = " or ".join(person.student for person in found)
            raise ValueError(f"{name} could be {names}. Use the gradebook's name.")
        return found[0] if found else None

    def _find_by_other_names(self, key: str) -> list[Person]:
        """By the roster, then by a name without its number, and last by an ID that was typed."""
        unnumbered = [each for each in self.people if loosely(without_number(each.student)) == key]
        found = []
        for place in sorted(self._by_loose_name[key]):
            member, students = self.roster[place], self.students_at[place]
            with_work = [person for person in self.people if person.student in students]
            # Every namesake is listed, even if only one of them has handed in work.
            found += with_work or unnumbered or [Person(member.row_name, member.canvas_id)]
        by_typed_id = [each for each in self.people if loosely(each.typed_id) == key]
        return found or unnumbered or by_typed_id

    def _match(self, person: Person) -> list[int]:
        bare_name = squashed(without_number(person.student))
        if person.canvas_id:
            places = self._by_canvas_id[person.canvas_id]
        else:
            places = self._by_name[squashed(person.student)]
        # Where the roster has the download's own numbers, a name alone could be a namesake's.
        if not places and not self._has_numbers:
            places = self._by_name[bare_name]
        if not places and not person.canvas_id and person.student.isdecimal():
            places = self._by_loose_name[loosely(person.student)]  # 00417 may be listed as 417
        return list(places) if len(places) == 1 else self._by_group[bare_name]


def without_number(student: str) -> str:
    """Without the number that Canvas or Moodle gave them."""
    return re.sub(r" \(\d+\)$", "", student)


def without_zeros(student_id: str) -> str:
    """A spreadsheet takes an ID such as 00417 for a number, and saves it as 417."""
    if student_id.isdecimal():
        return student_id.lstrip("0") or "0"
    return student_id


def is_among(typed_id: str, own_ids: set[str], everybodys_ids: set[str]) -> bool:
    """Leading zeros do not matter, unless they make the ID exactly that of somebody else."""
    if typed_id in everybodys_ids:
        return typed_id in own_ids
    return without_zeros(typed_id) in {without_zeros(each) for each in own_ids}


@cache
def loosely(name: str) -> str:
    """The name squashed, and without leading zeros, which a spreadsheet drops."""
    return squashed(tidy_id(name)).lstrip("0") or squashed(name)


def squashed(name: str) -> str:
    """Without spaces or punctuation. Combining marks stay: in Hindi or Thai they are vowels."""
    letters = unicodedata.normalize("NFC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")
