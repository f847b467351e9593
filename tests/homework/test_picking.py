"""What an instructor picks gets the points that they gave it, and numbers that are not public."""

from dataclasses import replace

from labkit.practice.definitions import Problem, varied
from labkit_teach.homework.assignment import Item
from labkit_teach.homework.homework import numbers_of
from labkit_teach.homework.picking import Picker, with_numbers
from tests.chapters import COURSE


def test_a_pick_has_the_points_after_its_equals_sign_or_else_its_own():
    picker = Picker(None)
    assert [picker.question(pick).points for pick in ("0.1=4", "0.1")] == [4, 1]
    assert [picker.exercise(pick).points for pick in ("0.2=7", "0.2")] == [7, 2]


def addition(a, b):
    return Problem(
        name="addition",
        title="Add",
        prompt=f"What is {a} + {b}?",
        answer=a + b,
        hints=(),
        working="Add them.",
        mistakes=(),
        also_right=(),
    )


def test_no_student_can_copy_the_answer_that_is_in_the_chapter():
    problem = varied(addition, 1, 2, draw=lambda rng: (rng.randint(1, 2), rng.randint(1, 2)))
    chapter = replace(COURSE.chapter(0), exercises=[problem])
    item = with_numbers(Item("addition", chapter.name, points=1), chapter, "w1")
    assert sorted(numbers_of(problem, "w1", item.draws)) == [(1, 1), (2, 2)]
