"""Our own files in what a student hands in. Some hold the answers, and none is their work."""

import re
from collections.abc import Iterable

from labkit_teach.grading.collect.entries import Entry

# A checkout, and a course folder, are each known by a file that only they have.
CHECKOUT = re.compile(r"(.*/)?labkit/metrics/__init__\.py")
COURSE_FOLDER = re.compile(r"(.*/)?exercises/ch\d\d_\w+\.py")
# A folder from `labkit lab` has the start page beside chapters that still have our names.
START_PAGE = "start_here.ipynb"
NAMED_AS_OURS = re.compile(r"(.*/)?\d\d_[a-z_]+\.ipynb")
IN_A_CHECKOUT = re.compile(r"(labkit|labkit_teach|tests|data|docs)/.*(?<!\.ipynb)|README\.md")
ANYWHERE = re.compile(
    r"(.*/)?(tests/grading/stored/\d\d_\w+\.ipynb|tests/released/.+\.(zip|ipynb)"
    r"|build/solutions/\w+\.ipynb|(exercises|practice/content)/ch\d\d[_/]\w+\.py)"
)


def roots(entries: Iterable[Entry]) -> set[str]:
    """The folders that are one person's copy of the course. Each ends in a slash, or is empty."""
    names = {entry.name for entry in entries}

    def holding(pattern: re.Pattern[str]) -> set[str]:
        return {match[1] or "" for match in map(pattern.fullmatch, names) if match}

    from_lab = {folder for folder in holding(NAMED_AS_OURS) if folder + START_PAGE in names}
    return holding(CHECKOUT) | holding(COURSE_FOLDER) | from_lab


def is_one_course(entries: Iterable[Entry]) -> bool:
    """Are these, all together, one person's copy of the course?"""
    return bool(roots(entries) & {"", "notebooks/"})


def is_shipped(entry: Entry, roots: Iterable[str]) -> bool:
    path = entry.name
    inside = (path.removeprefix(root) for root in roots if path.startswith(root))
    return bool(ANYWHERE.fullmatch(path) or any(map(IN_A_CHECKOUT.fullmatch, inside)))
