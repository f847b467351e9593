"""Make what students hand in, from the real chapters, and grade it."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from labkit.cells import split_cells
from labkit.cli import main
from labkit.practice.asking.exercise_cells import answer_cell
from labkit_teach.grading.run.sandbox import Sandbox
from tests.chapters import COURSE

ROOT = Path(__file__).parents[2]
CHAPTER = COURSE.chapter("00")
POINTS = {exercise.name: exercise.points for exercise in CHAPTER.exercises}
STUB = {exercise.name: answer_cell(exercise) for exercise in CHAPTER.exercises}
SOLVED = {exercise.name: answer_cell(exercise, solved=True) for exercise in CHAPTER.exercises}
START = 'from labkit import check, start\n\nrun = start("00")'
# For the tests whose subject is neither time nor isolation. Bubblewrap is used where it works.
PATIENT = ("--timeout", "120", "--total-time", "600", "--unisolated")


def cells(chapter=CHAPTER, solved=True, lesson=True, **answers):
    """The chapter's code cells. An answer that is named becomes that cell, or list of cells.

    Without the `lesson`, there are only the set-up cells and the exercises.
    """
    source = (ROOT / "notebooks" / "src" / f"{chapter.name}.py").read_text(encoding="utf-8")
    result = []
    for cell in split_cells(source):
        exercise = next(
            (e for e in chapter.exercises if f'exercise="{e.name}"' in cell.header), None
        )
        if exercise:
            answer = answers.pop(exercise.name, answer_cell(exercise, solved=solved))
            result += [answer] if isinstance(answer, str) else answer
        elif not cell.is_prose and (lesson or cell.source.startswith("# @title Set-up")):
            result.append(cell.source)
    assert not answers
    return result


def notebook(sources, outputs=(), minor=5, run_numbers=()):
    """A notebook with no metadata at all."""
    code = {"cell_type": "code", "metadata": {}, "execution_count": 1, "outputs": list(outputs)}
    body = [{**code, "source": source.splitlines(keepends=True)} for source in sources]
    for cell, number in zip(body, run_numbers, strict=False):
        cell["execution_count"] = number
    return json.dumps({"nbformat": 4, "nbformat_minor": minor, "metadata": {}, "cells": body})


def script(sources):
    return "\n\n".join(f"# %%\n{source}" for source in sources)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def read_gradebook(out):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def grade(submissions, out, *options):
    assert main(["grade", str(submissions), "--out", str(out), *PATIENT, *map(str, options)]) == 0
    return read_gradebook(out)


def grade_one(folder, sources, *options):
    """One student's row and feedback page."""
    write(folder / "class", {"ann.ipynb": notebook(sources)})
    row = grade(folder / "class", folder / "out", *options)["ann"]
    return row, (folder / "out" / "feedback" / "ann.html").read_text(encoding="utf-8")


def need_bubblewrap():
    if cause := Sandbox.find(COURSE, []).why_unisolated:
        pytest.skip(cause)
