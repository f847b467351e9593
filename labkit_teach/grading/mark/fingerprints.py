"""Fingerprints of what a mark depends on. When one changes, stored marks may be out of date."""

import hashlib
import sys
from pathlib import Path

from labkit_teach.grading.assigned import Assigned, digest_of
from labkit_teach.grading.limits import Limits
from labkit_teach.grading.run.sandbox import libraries
from labkit_teach.installation import grader_files


def key_fingerprint(assigned: Assigned, seed: str) -> str:
    """Covers the right answers and their points: the assignment, the seed and labkit itself."""
    files = {
        name: hashlib.sha256(path.read_bytes()).hexdigest()
        for name, path in grader_files(assigned.course).items()
    }
    return digest_of(seed, assigned.chapter_names, files)


def machine_fingerprint(limits: Limits) -> str:
    """Covers what a student's code can use: the limits, Python and the installed packages."""
    packages = []
    for folder in libraries():
        # The name of each of these folders holds a package's name and its version.
        packages += [path.name for path in Path(folder).glob("*.dist-info")]
    return digest_of(limits, sys.version, sorted(packages))


def own_files_fingerprint(assigned: Assigned) -> str:
    """Covers only the instructor's files and the points, so updating labkit does not change it."""
    files = [*assigned.own_exercise_files(), *assigned.course.data_files().values()]
    contents = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    points = [
        (each.name, each.points) for chapter in assigned.chapters for each in chapter.exercises
    ]
    points += [(each.name, each.points) for each in assigned.written.values()]
    return digest_of(contents, points)
