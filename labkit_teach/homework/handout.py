"""The cells of a handout, or of one student's key, with the copy of labkit that they carry."""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from labkit import handout as runtime
from labkit.display.text import counted
from labkit.practice.asking.exercise_cells import answer_cell, prompt_text
from labkit.practice.course import CHAPTER_FILES, bundled
from labkit.practice.definitions import Exercise, Problem, Written, paragraphs
from labkit.practice.points import total_points
from labkit_teach.bundling import packed, reached_from
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.handout_contents import contents_of, may_be_diagnosed
from labkit_teach.homework.handout_files import HandoutCell
from labkit_teach.homework.homework import Homework
from labkit_teach.homework.written_questions import cells_for_written, without_marking_guides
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


if "labkit.metrics.counts" not in sys.modules:
    # Somebody else's package is also called labkit, and it may have been imported.
    for _name in [name for name in sys.modules if name.split(".")[0] == "labkit"]:
        del sys.modules[_name]
    _unpack()"""
BEGIN = """\
import math

import numpy as np

from labkit import Counts
from labkit.handout import ask, begin, check, summary

begin("{name}")"""
OPENING = """\
# {name}

This homework has {questions}, for {points}.

1. Type {identity} between the quotes of `student`, below. Your numbers are drawn
   from it, so a classmate's answers will not fit.
2. Run everything, from the top. Replace each `...`, and keep every name as it is.
3. Save this file, and hand it in. In Colab, choose File, Download, Download .ipynb.

Write a rate as `0.125`, `1 / 8` or `"12.5%"`: three significant figures are plenty.
{checking}"""
OPENING_IF_ALL_WRITTEN = """\
# {name}

This homework is answered in words, for {points}.

1. Type {identity} between the quotes of `student`, below.
2. Type each answer in the place that is marked for it, under its question.
3. Save this file, and hand it in. In Colab, choose File, Download, Download .ipynb."""
CHECKING = {
    "diagnose": (
        "For some questions, `check` says whether your answer is right, and names your mistake.\n"
        "For the others, such as multiple choice, it says only whether it can read your answer."
    ),
    "form": "`check` says whether an answer has the right form, and not whether it is right.",
}
CLOSING = "## Before you hand in\n\nRun everything once more. This lists what will be marked."


@dataclass(frozen=True)
class Handout:
    homework: Homework
    identity: str  # what students are told to type, such as "your student number"

    def cells(self, solved_for: str | None = None) -> list[HandoutCell]:
        """The blank handout, or the key for the student with this ID."""
        return self._cells(solved_for, self._archive)

    def lines(self) -> list[str]:
        """All the text of the blank handout, to tell it from what a student adds."""
        return [line for cell in self._cells(None, archive="") for line in cell.source.splitlines()]

    def _cells(self, solved_for: str | None, archive: str) -> list[HandoutCell]:
        assignment = self.homework.assignment
        sheet = self.homework.dealt_to(solved_for or "")
        template = OPENING if sheet.exercises else OPENING_IF_ALL_WRITTEN
        opening = template.format(
            name=assignment.name,
            questions=counted(len(assignment.items), "question"),
            points=counted(total_points(item.points for item in assignment.items), "point"),
            identity=self.identity,
            checking=CHECKING[assignment.check],
        )
        cells = [
            HandoutCell("markdown", opening),
            HandoutCell("code", SETUP.format(archive=archive)),
            HandoutCell("code", f"student = {json.dumps(solved_for or '', ensure_ascii=False)}"),
            HandoutCell("code", BEGIN.format(name=assignment.name)),
        ]
        exercises = {exercise.name: exercise for exercise in sheet.exercises}
        solved = solved_for is not None
        for item in assignment.items:
            if question := self.homework.written.get(item.name):
                heading = _heading(item, question, sheet.label(question))
                cells += cells_for_written(question, heading, solved)
            else:
                exercise = exercises[item.name]
                cells += _cells_for(item, exercise, sheet.label(exercise), solved)
        return [*cells, HandoutCell("markdown", CLOSING), HandoutCell("code", "summary()")]

    @cached_property
    def _archive(self) -> str:
        """The files that the set-up cell unpacks."""
        assignment = self.homework.assignment
        folder = f"labkit/{runtime.EXERCISES.name}"
        exercises = {f"{folder}/{name}": path for name, path in bundled().exercise_files().items()}
        chapters = {
            f"{folder}/exercises/ch{item.chapter}.py"
            for index, item in enumerate(assignment.items)
            if item.name not in self.homework.written
            and may_be_diagnosed(item, self.homework.as_in_its_chapter(index), assignment)
        }
        files: dict[str, Path | bytes] = {
            f"labkit/{runtime.CONTENTS.name}": json.dumps(contents_of(self.homework)).encode()
        }
        carried = reached_from([BEGIN], chapters | self._tool_files(), exercises)
        for name, path in carried.items():
            if path.match(f"exercises/{CHAPTER_FILES}"):
                files[name] = without_marking_guides(_only_exercises(path))
            elif name in exercises:
                files[name] = without_marking_guides(path.read_bytes())
            else:
                files[name] = path
        return packed(files | self.homework.data_files())

    def _tool_files(self) -> set[str]:
        """Every module of the packages that students need in order to work out the problems.

        The handout's labkit hides any that is installed, so these packages must come whole.
        """
        packages: list[str] = []
        for exercise in self.homework.dealt_to("").exercises:
            if isinstance(exercise, Problem):
                packages += exercise.tools
        folders = tuple(package.replace(".", "/") + "/" for package in packages)
        return {
            name
            for name in library_files()
            if name.startswith(folders) and name.endswith(".py") and not name.startswith(DATA_PLACE)
        }


def _only_exercises(chapter_file: Path) -> bytes:
    """The file's imports and its EXERCISES. The rest holds the quiz's key, and the cards."""
    kept = []
    for statement in ast.parse(chapter_file.read_bytes()).body:
        code = ast.unparse(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom) or code.startswith("EXERCISES"):
            kept.append(code)
    return "\n".join(kept).encode()


def _cells_for(item: Item, exercise: Exercise, label: str, solved: bool) -> Iterator[HandoutCell]:
    heading = _heading(item, exercise, label)
    if item.draws and not solved:
        # The prompt depends on the student's ID, so it is shown by running a cell.
        yield HandoutCell("markdown", heading)
        yield HandoutCell("code", f'ask("{item.name}")')
    else:
        yield HandoutCell("markdown", f"{heading}\n\n{prompt_text(exercise)}")
    yield HandoutCell("code", answer_cell(exercise, solved=solved), item.name)
    if solved:
        yield HandoutCell("markdown", paragraphs(exercise.working))


def _heading(item: Item, exercise: Exercise | Written, label: str) -> str:
    title = exercise.title[:1].upper() + exercise.title[1:]
    if not item.own and not item.question:
        title += f", from chapter {int(item.chapter[:2])}"
    return f"## {label}. {title} ({counted(item.points, 'point')})"
