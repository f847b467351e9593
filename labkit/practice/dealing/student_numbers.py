"""Which numbers a student gets in an assignment.

Stored assignments rely on these functions, so their results must never change.
"""

import hashlib
import random
import unicodedata
from collections.abc import Iterator

from labkit.practice.definitions import Case, Problem


def tidy_id(typed: object) -> str:
    """Letter case and spaces do not matter."""
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())


def place_for(student: object, assignment: str, exercise: str, versions: int) -> int:
    """The index of this student's version, when a problem has this many versions."""
    key = f"{assignment} {exercise} {tidy_id(student)}".encode(errors="replace")
    return int.from_bytes(hashlib.sha256(key).digest()) % versions


def draws_for(problem: Problem, assignment: str) -> Iterator[Case]:
    """An endless series of sets of numbers. An assignment stores the indices of those it uses."""
    if problem.draw is None:
        return
    rng = random.Random(f"{problem.name} for {assignment}")
    while True:
        yield problem.draw(rng)
