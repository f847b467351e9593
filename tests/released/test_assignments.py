"""An assignment that was handed out deals the same numbers, and grades, in every later release.

Each folder holds what `labkit assign --name every --chapter ... --check form --solved "Ann Lee"`
wrote: one for chapters 0 to 10, and one for chapters 11 to 14. Never edit them.
"""

import json
from pathlib import Path

import pytest

from labkit.practice.definitions import Problem
from tests.grading.work import grade
from tests.homework.students import Week

FOLDERS = sorted(Path(__file__).parent.glob("assignment-*/every"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=[path.parent.name for path in FOLDERS])


def figures(text):
    """Its numbers in order, which a rewording leaves alone."""
    return [word.strip(".,:;?") for word in text.split() if any(map(str.isdigit, word))]


def test_each_student_is_dealt_what_the_stored_handout_shows_them(folder):
    week = Week(folder)
    for student in (f"s{number}" for number in range(40)):
        for exercise in week.homework.dealt_to(student).exercises:
            if isinstance(exercise, Problem):
                assert figures(exercise.prompt) == figures(week.prompt(student, exercise.name))


def test_the_stored_key_earns_every_point(folder, tmp_path):
    key = folder / "solved" / "Ann_Lee.ipynb"
    [row] = grade(key, tmp_path, "--assignment", folder / "every.toml").values()
    assert (row["total"], row["status"], row["id"]) == (row["possible"], "ok", "annlee")
    assert f"for {row['total']} points" in json.dumps(json.loads(key.read_bytes())["cells"][0])
