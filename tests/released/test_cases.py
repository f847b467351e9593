"""A function's cases and a problem's answer decide its marks, so they stay as they were released."""

import hashlib
import json
from pathlib import Path

from labkit.practice.checking.attempt import as_data
from labkit.practice.definitions import Function
from tests.chapters import COURSE

PINNED = json.loads(Path(__file__).with_name("cases.json").read_bytes())


def digest(exercise):
    marked_on = exercise.cases("hidden 0") if isinstance(exercise, Function) else exercise.solved()
    text = json.dumps([exercise.points, as_data(marked_on)])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def test_released_exercises_are_marked_on_what_they_were():
    assert {name: digest(COURSE.find(name)[1]) for name in PINNED} == PINNED


def test_a_stored_notebooks_quiz_letters_mean_what_they_meant():
    pinned = json.loads(Path(__file__).with_name("quiz-letters.json").read_bytes())
    for chapter, letters in pinned.items():
        now = ("abcde"[q.options().index(q.right)] for q in COURSE.chapter(chapter).questions)
        assert "".join(now).startswith(letters), chapter
