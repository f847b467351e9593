"""A course with written questions, and what students and markers do with its files."""

import csv
import re
from html import unescape
from pathlib import Path

import nbformat

from labkit_teach.homework.written_questions import LABEL, PLACEHOLDER
from tests.grading.work import write

RUBRIC = {"Weighs the two errors": 2, "Gives a threshold": 1}
PROMPT = "A miss costs $5 and a false alarm costs $1.\n\nJustify your threshold."
MODEL_ANSWER = "One sixth, since misses are dearer."
CHAPTER = """
from labkit.practice.definitions import Problem, Written

EXERCISES = [
    Problem(name="the_sum", title="a sum", prompt="Add 2 and 3.", working="", answer=5, points=2),
    Written(name="why", title="your threshold", prompt={prompt!r}, points={points},
            rubric={rubric!r}, model_answer={model_answer!r}),
    Written(name="limits", title="its limits", prompt="What does the test not show?", points=1,
            rubric={{"Names a limit": 1}}, is_optional=True),
]
"""


def write_course(rubric=RUBRIC, prompt=PROMPT):
    points = sum(rubric.values())
    text = CHAPTER.format(rubric=rubric, prompt=prompt, points=points, model_answer=MODEL_ANSWER)
    write(Path(), {"mine/exercises/ch50_mine.py": text})
    for cached in Path("mine").rglob("*.pyc"):
        cached.unlink()


def worked(handout, student="ann", **written):
    """The handout as a notebook, with the sum right and these answers typed in their places."""
    notebook = nbformat.read(handout, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student = ""', f'student = "{student}"')
        cell.source = cell.source.replace("the_sum = ...", "the_sum = 5")
        for name, answer in written.items():
            if LABEL.format(name=name) in cell.source:
                cell.source = cell.source.replace(PLACEHOLDER, answer)
    return notebook


def codes_on(page):
    """Each answer on a marker's page, and its code."""
    pattern = r'(?s)<h3 id="([A-Z-]+)">.*?<blockquote[^>]*>(.*?)</blockquote>'
    found = re.findall(pattern, Path(page).read_text("utf-8"))
    return {unescape(answer): code for code, answer in found}


def rows_of(sheet):
    with Path(sheet).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def fill(sheet, marks, save_as=None, delimiter=",", encoding="utf-8"):
    """`marks` holds the points for each line of the rubric and then a comment, by code."""
    header, *rows = rows_of(sheet)
    assert set(marks) <= {row[0] for row in rows}
    rows = [[row[0], *marks[row[0]], row[-1]] if row[0] in marks else row for row in rows]
    with Path(save_as or sheet).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([header, *rows])
