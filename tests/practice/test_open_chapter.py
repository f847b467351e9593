"""A command stays in the open chapter, and says which numbers and which moment it is about."""

import re
import time

import pytest

from labkit import (
    again,
    check,
    check_steps,
    flashcards,
    hint,
    progress,
    quiz,
    review,
    solution,
    start,
)
from labkit.practice.asking.predictions import Prediction, predict
from labkit.practice.asking.reveals import reveals_of
from labkit.practice.review import progress_table
from tests.chapters import COURSE
from tests.practice.talking import flat, on_show, press

ABOUT_CHAPTER_0 = {
    "hint": lambda: hint("count_outcomes"),
    "check": lambda: check("0.5", 0.9),
    "solution": lambda: solution("0.5"),
    "again": lambda: again("0.5").check(0.9),
    "check_steps": lambda: check_steps("0.5", 100),
    "review": lambda: (check("0.5", 0.9), review().widget()),
    "quiz": lambda: quiz("00", answers="a"),
    "flashcards": lambda: flashcards("00"),
    "progress": lambda: progress("00"),
}
SAYS_WHOSE = "This is for the numbers in the chapter"


@pytest.mark.parametrize("command", ABOUT_CHAPTER_0)
def test_a_command_about_another_chapter_leaves_this_one_open(command, capsys):
    start("03")
    ABOUT_CHAPTER_0[command]()
    assert isinstance(predict(next(iter(reveals_of(COURSE.chapter(3))))), Prediction)
    assert quiz().chapter.number == "03"
    capsys.readouterr()
    progress()
    assert capsys.readouterr().out.startswith("Chapter 03")


def test_with_no_chapter_open_the_latest_exercise_decides():
    hint("0.5")
    hint("3.1")
    assert quiz().chapter.number == "03"


@pytest.mark.parametrize(
    ("command", "run"),
    [
        ("hint", hint),
        ("solution", solution),
        ("check_steps", lambda name: print(check_steps(name))),
        ("check_steps", lambda name: print(check_steps(name, 100))),
        ("check_steps", lambda name: print(on_show(check_steps(name).widget()))),
    ],
)
def test_help_says_whose_numbers_it_uses_while_a_retry_is_open(command, run, capsys):
    def said_by(name):
        run(name)
        return flat(capsys.readouterr().out)

    assert SAYS_WHOSE not in said_by("0.5")
    again("0.5", 3)
    said = said_by("0.5")
    assert SAYS_WHOSE in said
    assert f'{command}("chance_of_being_sick#3")' in said
    assert SAYS_WHOSE not in said_by("0.5#3")


def test_help_points_to_the_latest_numbers_that_the_widget_dealt(capsys):
    box = again("0.5", 3).widget()
    press(box, "Solution")
    press(box, "Another")
    seed = on_show(box).partition("(seed ")[2].partition(")")[0]
    hint("0.5")
    assert f'hint("chance_of_being_sick#{seed}")' in flat(capsys.readouterr().out)


@pytest.mark.parametrize("which", ["00", "all"])
def test_a_progress_table_that_a_notebook_will_save_says_how_old_it_is(which, monkeypatch, capsys):
    def shown():
        capsys.readouterr()
        progress(which)
        return flat(capsys.readouterr().out)

    assert "This table" not in shown()
    monkeypatch.setattr(progress_table, "in_notebook", lambda: True)
    assert "before you had answered anything. Run this cell again" in shown()
    check("0.5", 0.9)
    said = re.search(r"This table is from (.+?, at \d\d:\d\d)", shown())[1]
    age = time.time() - time.mktime(time.strptime(said, "%d %B %Y, at %H:%M"))
    assert 0 <= age < 600
