"""The handout, as a notebook and as a script, and one student's key. It needs no Jupyter to write."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from labkit import handout as runtime
from labkit.display.markdown import with_prices_protected
from labkit.display.text import counted
from labkit.practice.asking.exercise_cells import prompt_text
from labkit.practice.checking.answer_form import form_of
from labkit.practice.checking.attempt import as_data
from labkit.practice.course import bundled
from labkit.practice.definitions import Exercise, Function, Problem, paragraphs
from labkit_teach.bundling import packed, reached_from
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.homework import Homework
from labkit_teach.installation import DATA_PLACE, library_files

SETUP = """\
#@title Set up: run this cell first
# It carries all that this homework needs but NumPy, and downloads nothing.
import atexit, base64, io, os, shutil, sys, tarfile, tempfile


def _unpack():
    archive = "{archive}"
    folder = tempfile.mkdtemp(prefix="labkit-")
    atexit.register(shutil.rmtree, folder, True)
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(archive))) as files:
        for name in files.getnames():
            path = name if name.startswith("data/") else os.path.join(folder, name)
            if not os.path.exists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(files.extractfile(name).read())
    sys.path.insert(0, folder)


if "labkit" not in sys.modules:
    _unpack()"""
BEGIN = """\
import math

import numpy as np

from labkit import Counts
from labkit.handout import ask, begin, check, summary

begin("{name}")"""
OPENING = """\
# {name}

There are {count} things to answer, for {points}.

1. Type {identity} between the quotes of `student`, below. Your numbers are drawn
   from it, so a classmate's answers will not fit.
2. Run everything, from the top. Replace each `...`, and keep every name as it is.
3. Save this file, and hand it in. In Colab, choose File, Download, Download .ipynb.

Write a rate as `0.125`, `1 / 8` or `"12.5%"`: three significant figures are plenty.
{checking}"""
CHECKING = {
    "diagnose": "`check` says what is wrong where it may, but never judges a choice.",
    "form": "`check` says whether an answer has the right form, and not whether it is right.",
}
CLOSING = "## Before you hand in\n\nRun everything once more. This lists what will be marked."
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


@dataclass(frozen=True)
class HandoutCell:
    kind: str  # "markdown" or "code"
    source: str
    exercise: str = ""


@dataclass(frozen=True)
class Handout:
    homework: Homework
    identity: str  # what students are told to type, such as "your student number"

    def cells(self, solved_for: str | None = None) -> list[HandoutCell]:
        assignment = self.homework.assignment
        sheet = self.homework.dealt_to(solved_for or "")
        opening = OPENING.format(
            name=assignment.name,
            count=len(assignment.items),
            points=counted(sum(item.points for item in assignment.items), "point"),
            identity=self.identity,
            checking=CHECKING[assignment.check],
        )
        cells = [
            HandoutCell("markdown", opening),
            HandoutCell("code", SETUP.format(archive=self._archive)),
            HandoutCell("code", f"student = {json.dumps(solved_for or '', ensure_ascii=False)}"),
            HandoutCell("code", BEGIN.format(name=assignment.name)),
        ]
        for item, exercise in zip(assignment.items, sheet.exercises, strict=True):
            cells += self._asking(sheet.label(exercise), item, exercise, solved_for is not None)
        return [*cells, HandoutCell("markdown", CLOSING), HandoutCell("code", "summary()")]

    def _asking(
        self, label: str, item: Item, exercise: Exercise, solved: bool
    ) -> Iterator[HandoutCell]:
        title = exercise.title[:1].upper() + exercise.title[1:]
        source = "" if item.own or item.question else f", from chapter {int(item.chapter[:2])}"
        heading = f"## {label}. {title}{source} ({counted(item.points, 'point')})"
        if item.draws and not solved:
            yield HandoutCell("markdown", heading)
            yield HandoutCell("code", f'ask("{item.name}")')
        else:
            yield HandoutCell("markdown", f"{heading}\n\n{prompt_text(exercise)}")
        code = exercise.solved() if solved else exercise.stub()
        gap = "\n\n\n" if isinstance(exercise, Function) else "\n\n"
        yield HandoutCell("code", f'{code}{gap}check("{item.name}")', item.name)
        if solved:
            yield HandoutCell("markdown", paragraphs(exercise.working))

    @cached_property
    def _archive(self) -> str:
        items, place = self.homework.assignment.items, f"labkit/{runtime.EXERCISES.name}"
        ours = {f"{place}/{name}": path for name, path in bundled().exercise_files().items()}
        roots = {
            f"{place}/exercises/ch{item.chapter}.py" for item in items if self._diagnoses(item)
        }
        contents = {
            "name": self.homework.assignment.name,
            "items": [self._described(place, item) for place, item in enumerate(items)],
        }
        files: dict[str, Path | bytes] = {
            f"labkit/{runtime.CONTENTS.name}": json.dumps(contents).encode()
        }
        carried = reached_from([BEGIN], roots | self._tools(), ours)
        return packed(files | carried | self.homework.data_files())

    def _tools(self) -> set[str]:
        """The handout's labkit hides any that is installed, so these packages must come whole."""
        exercises = self.homework.dealt_to("").exercises
        tools = [tool for each in exercises if isinstance(each, Problem) for tool in each.tools]
        folders = tuple(tool.replace(".", "/") + "/" for tool in tools)
        code = (n for n in library_files() if n.endswith(".py") and not n.startswith(DATA_PLACE))
        return {name for name in code if name.startswith(folders)}

    def _diagnoses(self, item: Item) -> bool:
        return self.homework.assignment.check == "diagnose" and not (item.own or item.question)

    def _described(self, place: int, item: Item) -> dict[str, Any]:
        """All that a student may know of an item."""
        first, *_ = versions = self.homework.versions(place)
        known: dict[str, Any] = {"name": item.name, "points": item.points}
        if self._diagnoses(item):
            known |= {"chapter": item.chapter, "draws": item.draws}
        if isinstance(first, Function):
            example, rule = first.examples[0], first.library
            shown = {"example": as_data(example), "result": as_data(first.reference(*example))}
            return known | shown | {"may_call": list(rule.may_call), "rule": rule.in_words}
        parts = {
            part: as_data(form_of(value, first.choices_for(part)))
            for part, value in first.parts().items()
        }
        return known | {"parts": parts, "prompts": [paragraphs(each.prompt) for each in versions]}


def as_notebook(cells: Sequence[HandoutCell]) -> str:
    written = []
    for index, cell in enumerate(cells):
        is_setup = cell.source.startswith("#@title")
        metadata = {"cellView": "form", "jupyter": {"source_hidden": True}} if is_setup else {}
        shared = {"cell_type": cell.kind, "id": f"cell-{index}", "metadata": metadata}
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
        text = with_prices_protected(cell.source) if cell.kind == "markdown" else cell.source
        source = {"source": text.splitlines(keepends=True)}
        written.append(shared | source | (unrun if cell.kind == "code" else {}))
    top = {
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps({"cells": written, **top}, indent=1, ensure_ascii=False) + "\n"


def as_script(cells: Sequence[HandoutCell]) -> str:
    def percent(cell: HandoutCell) -> str:
        if cell.kind == "code":
            return (
                f'# %% exercise="{cell.exercise}"\n{cell.source}'
                if cell.exercise
                else f"# %%\n{cell.source}"
            )
        return "\n".join(
            ["# %% [markdown]", *(f"# {line}".rstrip() for line in cell.source.splitlines())]
        )

    return "\n\n".join(map(percent, cells)) + "\n"
