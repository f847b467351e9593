"""A class of three with an assignment of the instructor's own, graded by the real command.

Only the kernel is replaced, so that a run takes a few hundredths of a second.
"""

import ast
import csv
import io
import json
import shutil
import sys
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

from labkit.cli import main
from labkit.practice.checking.judge_problems import judge_problem
from labkit.practice.course import bundled
from labkit.practice.definitions import Problem
from labkit_teach import installation
from labkit_teach.grading.mark import cache
from labkit_teach.grading.mark.marksheet import Mark, Marksheet
from labkit_teach.grading.run.sandbox import Sandbox
from labkit_teach.homework import picking
from labkit_teach.homework.homework import Homework
from tests.grading.ledger_model import (
    DEALT,
    EXERCISES,
    FIXED,
    LATE_PENALTY,
    QUESTION,
    STUDENTS,
    Key,
    Work,
)

NAMES = {"ann": "Lee, Ann", "bo": "Núñez, Bo", "cy": "Wu, Cy"}
IN_FILE_NAMES = {"ann": "leeann", "bo": "nunezbo", "cy": "wucy"}
CANVAS_IDS = {"ann": "11", "bo": "12", "cy": "13"}
IDS = (*STUDENTS, "typo", "")  # all that anybody types
OPTIONS = ("red", "green", "blue")
FIRST_KEY = Key({FIXED: 1, DEALT: 1, QUESTION: "red"}, {FIXED: 2, DEALT: 3, QUESTION: 1})

# `fixed` has one answer for everybody. The answer to `dealt` is added to the student's own number.
CHAPTER = """
from labkit.practice.definitions import Option, Problem, Question, varied

def problem(name, prompt, answer):
    return Problem(
        name=name, title=name, prompt=prompt, answer=answer,
        hints=[], working="", mistakes=[], also_right=[],
    )

def dealt(number):
    return problem("dealt", f"What comes after {{number}}?", number + {dealt})

EXERCISES = [
    problem("fixed", "How many?", {fixed}),
    varied(dealt, 500, draw=lambda rng: (10 * rng.randint(1, 8),)),
]
QUESTIONS = [Question("Which?", Option({right!r}, ""), [Option(each, "") for each in {wrong!r}])]
"""


async def mark_without_a_kernel(work, rules):
    """Each cell is `name = value`, and the real judge says what the value is worth."""
    typed = dict(cell.source.split(" = ", 1) for cell in work.cells if " = " in cell.source)
    sheet = Marksheet([work.chapter.name])
    for exercise in work.chapter.exercises:
        sheet.marks[exercise.name] = Mark()
        if isinstance(exercise, Problem) and typed.get(exercise.name, "...") != "...":
            verdict = judge_problem(exercise, {"value": ast.literal_eval(typed[exercise.name])})
            mistakes = [mistake.name for mistake in verdict.mistakes]
            points = round(verdict.credit * exercise.points, 2)
            sheet.marks[exercise.name] = Mark(verdict.status, points, mistakes=mistakes)
    return sheet


def use_no_kernel(monkeypatch):
    monkeypatch.setattr(cache, "mark", mark_without_a_kernel)
    monkeypatch.setattr(Sandbox, "find", lambda course, private: Sandbox(["never run"]))
    # Each run takes a fingerprint of labkit and of our course. They are large, and do not change.
    monkeypatch.setattr(installation, "files_in", lambda folder, name: {})
    monkeypatch.setattr(bundled(), "exercise_files", dict)
    # Python would miss a change to the key that comes in the same second as the last one.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


def labkit(*words):
    """The command's exit status, and all that it printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = main([str(word) for word in words])
    return status, printed.getvalue()


def read_table(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def write_table(path, rows, separator=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


def outputs_in(folder):
    """The content of each file that a run must change together with the others, by its path."""
    files = [*folder.glob("[!.]*.*"), *folder.glob("feedback/*")]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def whose(name_in_gradebook):
    for student in STUDENTS:
        if name_in_gradebook in (
            NAMES[student],
            f"{IN_FILE_NAMES[student]} ({CANVAS_IDS[student]})",
        ):
            return student
    raise AssertionError(f"{name_in_gradebook} is nobody in the class")


class SmallClass:
    def __init__(self, folder: Path):
        self.folder, self.out = folder, folder / "marks"
        self.assignment = folder / "week.toml"
        self.export = folder / "export.csv"
        self.gradebook, self.canvas = self.out / "gradebook.csv", self.out / "canvas.csv"
        self.adjustments = self.out / "adjustments.csv"

    def assign(self):
        """Hand out the assignment, and note what each ID's handout shows."""
        self._write_chapter(FIRST_KEY)
        picks = ["--course", self.folder / "course", "--chapter", "50"]
        with patch.object(picking, "SystemRandom", lambda: Random(0)):  # the same letters each time
            status, printed = labkit("assign", *picks, "--name", "week", "--out", self.folder)
        assert status == 0, printed
        self.set_key(FIRST_KEY)
        roster = [[NAMES[student], CANVAS_IDS[student], student] for student in STUDENTS]
        write_table(self.export, [["Student", "ID", "SIS Login ID"], *roster])

        self.numbers, self.options = {}, {}
        for student_id in IDS:
            _, dealt, question = Homework.read(self.assignment).dealt_to(student_id).exercises
            (self.numbers[student_id],) = dealt.numbers
            listed = [line for line in question.prompt.splitlines() if line.startswith("- **")]
            self.options[student_id] = {line[4]: line.split()[-1] for line in listed}

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        copy = SmallClass(folder)
        copy.numbers, copy.options = self.numbers, self.options
        return copy

    def set_key(self, key):
        self._write_chapter(key)
        lines = self.assignment.read_text("utf-8").splitlines()
        places = [place for place, line in enumerate(lines) if line.startswith("points = ")]
        for place, exercise in zip(places, EXERCISES, strict=True):
            lines[place] = f"points = {key.points[exercise]}"
        self.assignment.write_text("\n".join(lines), "utf-8")

    def _write_chapter(self, key):
        right = key.answers[QUESTION]
        wrong = [option for option in OPTIONS if option != right]
        text = CHAPTER.format(**key.answers, right=right, wrong=wrong)
        (self.folder / "course" / "exercises").mkdir(parents=True, exist_ok=True)
        (self.folder / "course" / "exercises" / "ch50_small.py").write_text(text, "utf-8")

    def work(self, student, fixed=1, dealt=1, option="red", typed_id=None):
        """Work that is done on this student's handout. By default, it is right on the first key."""
        number = None if dealt is None else self.numbers[student] + dealt
        letter = {words: each for each, words in self.options[student].items()}.get(option)
        answers = {
            each: {
                FIXED: fixed,
                DEALT: None if number is None else number - self.numbers[each],
                QUESTION: self.options[each].get(letter),
            }
            for each in IDS
        }
        return Work(student if typed_id is None else typed_id, answers)

    def _notebook(self, work):
        if work is None:
            return '{"cells": [{"cell_type": "co'
        answers = dict(work.answers[""])
        if answers[DEALT] is not None:
            answers[DEALT] += self.numbers[""]
        letters = {words: letter for letter, words in self.options[""].items()}
        answers[QUESTION] = letters.get(answers[QUESTION])
        sources = [f"student = {work.typed_id!r}"]
        for name, value in answers.items():
            sources.append(f"{name} = {'...' if value is None else repr(value)}")
        cells = [{"cell_type": "code", "source": source, "outputs": []} for source in sources]
        return json.dumps({"cells": cells})

    def command(self, submitted=(), with_canvas=True):
        """Write out what is submitted: a Canvas download, or one file that came by email."""
        words = ["grade", "--out", self.out, "--assignment", self.assignment]
        words += ["--late-penalty", 100 * LATE_PENALTY]
        if with_canvas:
            words += ["--canvas", self.export]
        if submitted and submitted[0][2] is None:
            [(student, work, _)] = submitted
            (self.folder / "emailed.ipynb").write_text(self._notebook(work), "utf-8")
            words += [self.folder / "emailed.ipynb", "--student", student]
        elif submitted:
            with zipfile.ZipFile(self.folder / "download.zip", "w") as download:
                for student, work, is_late in submitted:
                    late = "_LATE" if is_late else ""
                    name = f"{IN_FILE_NAMES[student]}{late}_{CANVAS_IDS[student]}_901_week.ipynb"
                    download.writestr(name, self._notebook(work))
            words.append(self.folder / "download.zip")
        return words

    def grade(self, *submitted):
        status, printed = labkit(*self.command(submitted))
        assert status == 0, printed
        return printed

    def rule(self, *rows):
        """These become all the rows of adjustments.csv."""
        lines = [["student", "exercise", "points", "comment"]]
        for row in rows:
            cells = [float(cell) if isinstance(cell, Fraction) else cell for cell in row]
            lines.append(cells)
        self.out.mkdir(exist_ok=True)
        write_table(self.adjustments, lines)

    def in_gradebook(self):
        header, *rows = read_table(self.gradebook)
        return {whose(row[0]): dict(zip(header, row, strict=True)) for row in rows}

    def in_canvas(self):
        """The points possible, and each student's mark."""
        _header, points_possible, *rows = read_table(self.canvas)
        return int(points_possible[-1]), {login: float(mark) for _, _, login, mark in rows}
