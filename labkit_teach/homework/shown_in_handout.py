"""A file of version 1 does not say what students were shown. The handout beside it does."""

import base64
import io
import json
import re
import tarfile
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from labkit.handout import CONTENTS
from labkit.practice.dealing.student_numbers import draws_for
from labkit.practice.definitions import Option, Question
from labkit_teach.homework.assignment import Assignment, Item
from labkit_teach.homework.quiz_problems import question_as_problem, read_prompt

ARCHIVE = re.compile(rb'archive = \\?"([\w+/=]+)')  # a notebook has a backslash before each quote


def handout_beside(file: Path, assignment: Assignment) -> Path | None:
    """The handout that can be read in place of what this assignment's file lacks."""
    if assignment.version > 1:
        return None
    for stem in (assignment.name, file.stem):
        for suffix in (".ipynb", ".py"):
            handout = file.with_name(stem + suffix)
            if _contents_of(handout).get("name") == assignment.name:
                return handout
    return None


def with_what_was_shown(assignment: Assignment, file: Path) -> Assignment:
    handout = handout_beside(file, assignment)
    if handout is None:
        return assignment
    entries = {entry["name"]: entry for entry in _contents_of(handout)["items"]}
    items = []
    for item in assignment.items:
        entry = entries.get(item.name, {})
        if "parts" not in entry:
            items.append(item)
        elif item.question:
            items.append(_with_options(item, entry["prompts"], assignment.name, handout))
        else:
            items.append(_with_choices(item, entry["parts"]))
    return replace(assignment, items=items)


def _contents_of(handout: Path) -> dict[str, Any]:
    """Its `handout.json`. This is empty if the file is missing, or is not a handout."""
    try:
        archive = ARCHIVE.search(handout.read_bytes())
        if archive is None:
            return {}
        with tarfile.open(fileobj=io.BytesIO(base64.b64decode(archive[1]))) as files:
            contents = files.extractfile(f"labkit/{CONTENTS.name}")
            return json.load(contents) if contents else {}
    except (OSError, EOFError, ValueError, KeyError, tarfile.TarError):
        return {}


def _with_options(item: Item, prompts: list[str], assignment: str, handout: Path) -> Item:
    """Each prompt lists the options in the order of one draw, so any prompt gives their numbers."""
    asked, listed = read_prompt(prompts[0])
    if len(prompts) != len(item.draws) or len(listed) != len(item.order):
        raise ValueError(
            f"{handout} has another {item.name} than the assignment's file beside it. Put the "
            "handout that students were given in its place."
        )
    # The draws depend on how many options there are, and not on their words.
    right, *wrong = [Option(words, "") for words in listed]
    draws = draws_for(question_as_problem(item, Question(asked, right, wrong)), assignment)
    order = next(islice(draws, item.draws[0], None))
    options = [[listed[order.index(number)]] for number in range(len(order))]
    return replace(item, asked=item.asked or asked, options=item.options or options)


def _with_choices(item: Item, forms: dict[str, Any]) -> Item:
    offered = [choice for form in forms.values() for choice in form.get("choices", ())]
    choices = {str(choice) for choice in offered if not isinstance(choice, bool)}
    return replace(item, choices=sorted(choices))
