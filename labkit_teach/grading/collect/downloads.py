"""Whose file is this? Canvas, Moodle and Blackboard each say so in the names that they download."""

import contextlib
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from labkit_teach.grading.collect.entries import Entry, Unreadable

LETTER = r"(?:\w|[^\x00-\x7f])"  # with the combining marks that \w leaves out
CANVAS = re.compile(
    rf"(?:(?P<name>{LETTER}*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?:anon_(?P<anonymous>[A-Za-z0-9]{5})|(?P<id>[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|text\.html|link\.html)"
)
CANVAS_QUIZ = re.compile(
    r"(?P<name>\S*?)_?(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)(?P<anonymous>)(?P<late>)"
)
# A group's folder has the group's name and number, and the default group has no number.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<task_and_user>.+_.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)


class Owned(NamedTuple):
    student: str
    parts: tuple[str, ...]  # the path as the student named it
    canvas_id: str = ""
    is_late: bool | None = None  # None if the name does not say
    upload: int = 0  # Canvas numbers its uploads, and a later one has a higher number


def owners(entries: Sequence[Entry]) -> list[Owned | None]:
    """For each entry of one download, its owner; or None if no system gave it its name."""
    names = [entry.parts[0] for entry in entries if entry.is_loose]
    # Canvas numbers each upload, which tells its names from the likes of hw_1_2026_ann.ipynb.
    uploads = [(m["id"], m["upload"]) for m in map(_canvas, names) if m and m["upload"]]
    from_canvas = len(set(uploads)) == len(uploads)
    users = _blackboard_users(entries)

    def owner(entry: Entry) -> Owned | None:
        first, *rest = entry.parts
        if moodle := MOODLE.fullmatch(first):
            student = f"{moodle['name']} ({moodle['id']})" if moodle["id"] else moodle["name"]
            parts = rest or [moodle["file"] or first]
            return Owned(student, tuple(parts))
        if rest or not entry.open:
            return None
        if attempt := BLACKBOARD.fullmatch(first):
            return Owned(users[attempt["task_and_user"]], (attempt["file"] or first,))
        if from_canvas and (canvas := _canvas(first)):
            file = (canvas["file"] or first,)
            is_late = bool(canvas["late"])
            upload = int(canvas["upload"] or 0)
            if canvas["anonymous"]:
                return Owned(f"anonymous ({canvas['anonymous']})", file, "", is_late, upload)
            if canvas["name"] is not None:
                student = f"{canvas['name']} ({canvas['id']})"
                return Owned(student, file, canvas["id"], is_late, upload)
        return None

    return [owner(entry) for entry in entries]


def _canvas(name: str) -> re.Match[str] | None:
    return CANVAS_QUIZ.fullmatch(name) or CANVAS.fullmatch(name)


def _blackboard_users(entries: Sequence[Entry]) -> dict[str, str]:
    """The user in each `Task_user`. Either may hold an underscore, so a receipt has the last word."""
    attempts = [(m, entry) for entry in entries if (m := BLACKBOARD.fullmatch(entry.parts[0]))]
    wholes = [attempt["task_and_user"] for attempt, _ in attempts]
    task_length = os.path.commonprefix(wholes).rfind("_") + 1
    users = {whole: whole[task_length:] for whole in wholes}
    for attempt, entry in attempts:
        if entry.open and not attempt["file"]:
            with contextlib.suppress(Unreadable):
                heading = entry.start(500).decode(errors="replace").partition("\n")[0]
                for user in re.findall(r"\(([^()]+)\)", heading):
                    if attempt["task_and_user"].endswith(f"_{user}"):
                        users[attempt["task_and_user"]] = user
    return users
