"""Which numbers a student gets in an assignment. Stored assignments rely on every line of this."""

import hashlib
import random
import unicodedata
from collections.abc import Iterator

from labkit.practice.definitions import Case, Problem


def tidy_id(typed: object) -> str:
    """Letter case and spaces do not matter."""
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())


def place_for(student: object, assignment: str, exercise: str, versions: int) -> int:
    """Which of a problem's versions is this student's."""
    key = f"{assignment} {exercise} {tidy_id(student)}".encode(errors="replace")
    return int.from_bytes(hashlib.sha256(key).digest()) % versions


def draws_for(problem: Problem, assignment: str) -> Iterator[Case]:
    """Endless sets of numbers. An assignment stores the places of those that it keeps."""
    rng = random.Random(f"{problem.name} for {assignment}")
    while problem.draw:
        yield problem.draw(rng)
