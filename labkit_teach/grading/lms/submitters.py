"""Does the ID in a handout belong to the student who submitted it to Gradescope?"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from labkit_teach.grading.assigned import digest_of
from labkit_teach.grading.collect.entries import printable
from labkit_teach.grading.ledger.roster import Member, squashed, without_zeros

# One student's names and IDs, as fingerprints. The work may be able to read the autograder's
# files, so those files do not spell out the roster.
Listed = dict[str, list[str]]


class IdCheck(NamedTuple):
    remark: str = ""  # empty if the ID is the submitter's
    withholds_the_score: bool = False


def listed(member: Member) -> Listed:
    names = {digest_of(squashed(name)) for name in member.spellings}
    return {"names": sorted(names), "ids": sorted(_fingerprints(member.ids))}


def read_submitters(metadata: Path) -> list[Member]:
    """A group has several. There are none when the autograder is tried outside Gradescope."""
    if not metadata.exists():
        return []
    submitters = []
    for user in json.loads(metadata.read_bytes()).get("users") or []:
        ids = [str(user[key]) for key in ("email", "sid") if user.get(key)]
        submitters.append(Member(user.get("name") or "", "", ids))
    return submitters


def check_id(typed_id: str, submitters: Sequence[Member], roster: Sequence[Listed]) -> IdCheck:
    """Gradescope knows an email address, and often a student number. The roster may know more."""
    if not submitters:
        return IdCheck()
    own_ids: set[str] = set()
    all_are_on_roster = True
    for submitter in map(listed, submitters):
        # Namesakes both match. We would rather miss a copy than accuse the wrong student.
        matches = [each for each in roster if _may_be_one_student(each, submitter)]
        all_are_on_roster = all_are_on_roster and bool(matches)
        for each in [submitter, *matches]:
            own_ids.update(each["ids"])
    if _fingerprints([typed_id]) <= own_ids:
        return IdCheck()

    names = " and ".join(printable(each.name) for each in submitters)
    found = f"has the ID {printable(typed_id)}" if typed_id else "has no ID"
    if all_are_on_roster:
        return IdCheck(
            f"This work {found}, but {names} submitted it, and the class list gives them another "
            "ID. So the score is 0 for now. Type your own ID, answer for your own numbers and "
            "submit again, or ask your instructor to check.",
            withholds_the_score=True,
        )
    # Without the roster we cannot be sure, since the ID may be a login that Gradescope lacks.
    return IdCheck(
        f"This work {found}, which does not match the email address or student number of {names}, "
        "who submitted it. If the ID is not yours, type your own, answer for your own numbers and "
        "submit again. Your instructor can see this note."
    )


def _may_be_one_student(first: Listed, second: Listed) -> bool:
    return any(set(first[kind]) & set(second[kind]) for kind in ("ids", "names"))


def _fingerprints(ids: Iterable[str]) -> set[str]:
    return {digest_of(without_zeros(each)) for each in ids}
