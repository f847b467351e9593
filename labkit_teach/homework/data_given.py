"""Students work on the data in their handout, so they must be marked on the same data."""

import hashlib
from pathlib import Path

from labkit.practice.course import Course
from labkit_teach.homework.assignment import Assignment


def data_digests(own: Course) -> dict[str, str]:
    """A hash of each data file, by its path in the course."""
    return {
        name: hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        for name, path in own.data_files().items()
    }


def require_same_data(assignment: Assignment, file: Path, own: Course) -> None:
    """A file that was added since does no harm, because no student's work can use it."""
    today = data_digests(own)
    changed = [name for name, digest in assignment.data.items() if today.get(name) != digest]
    if changed:
        raise ValueError(
            f"Your course no longer has the data that students were given in {assignment.name}: "
            f"{', '.join(changed)}. Right answers could be marked wrong.\n"
            "Put the old data back, and give any new data another file name. To get the old data, "
            "run the handout in an empty folder.\n"
            "If this homework does not use that data, or if nobody has the handout yet, delete "
            f"the file's line under [data] in {file}."
        )
