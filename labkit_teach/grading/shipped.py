"""Our own files in what a student hands in. Some hold the answers, and none is their work."""

import re
from collections.abc import Iterable

from labkit_teach.grading.entries import Entry

# A checkout, and a course folder, are each known by a file that only they have.
CHECKOUT = re.compile(r"(.*/)?labkit/metrics/__init__\.py")
COURSE_FOLDER = re.compile(r"(.*/)?exercises/ch\d\d_\w+\.py")
IN_A_CHECKOUT = re.compile(r"(labkit|labkit_teach|tests|data|docs)/.*(?<!\.ipynb)|README\.md")
ANYWHERE = re.compile(
    r"(.*/)?(tests/grading/stored/\d\d_\w+\.ipynb|tests/released/.+\.(zip|ipynb)"
    r"|build/solutions/\w+\.ipynb|(exercises|practice/content)/ch\d\d[_/]\w+\.py)"
)


def roots(entries: Iterable[Entry]) -> set[str]:
    """The folders that are a checkout or a course folder. Each ends in a slash, or is empty."""
    matches = (CHECKOUT.fullmatch(e.name) or COURSE_FOLDER.fullmatch(e.name) for e in entries)
    return {match[1] or "" for match in matches if match}


def is_shipped(entry: Entry, roots: Iterable[str]) -> bool:
    path = entry.name
    inside = (path.removeprefix(root) for root in roots if path.startswith(root))
    return bool(ANYWHERE.fullmatch(path) or any(map(IN_A_CHECKOUT.fullmatch, inside)))
