"""What a handout's `check` said, and the student saved, is compared with the mark."""

import json

import pytest

from labkit.practice.definitions import Problem
from labkit_teach.grading.collect.notebooks import notebook_cells
from tests.chapters import COURSE
from tests.grading.work import grade, notebook, write

# A problem with numbers and a choice. A handout says "Right so far" when its numbers are right.
CHAPTER, PROBLEM = next(
    (chapter, exercise)
    for chapter in COURSE.chapters()
    for exercise in chapter.exercises
    if isinstance(exercise, Problem)
    and len({bool(exercise.choices_for(part)) for part in exercise.parts()}) == 2
)
CHOICE = next(part for part in PROBLEM.parts() if PROBLEM.choices_for(part))
NUMBER = next(part for part in PROBLEM.parts() if not PROBLEM.choices_for(part))
SO_FAR = "✓ Right so far. Choices are not checked until the marking."


def shown(*texts):
    return [{"output_type": "display_data", "data": {"text/plain": text}} for text in texts]


@pytest.mark.parametrize(
    ("texts", "passed", "nearly"),
    [
        (["✓ Right.", SO_FAR], ("a",), ("b",)),
        (["✓ Right.", "Filled in. It gives the prompt's example."], ("a",), ()),
        (["Not answered. Replace each `...`", "✓ Correct on all"], ("b",), ()),
    ],
)
def test_each_verdict_goes_with_its_own_check(texts, passed, nearly):
    [cell] = notebook_cells(notebook(['check("a")\ncheck("b")'], shown(*texts)))
    assert (cell.output.passed, cell.output.passed_but_for_choices) == (passed, nearly)


def test_right_so_far_is_a_doubt_only_if_a_number_has_lost_marks(tmp_path):
    right = json.loads(json.dumps(PROBLEM.parts()))
    other_option = next(each for each in PROBLEM.choices_for(CHOICE) if each != right[CHOICE])
    answers = {"ann": right | {NUMBER: -12345}, "bo": right | {CHOICE: other_option}}
    files = {
        f"{name}.ipynb": notebook(
            [f'{PROBLEM.name} = {answer}\nif False:\n    check("{PROBLEM.name}")'], shown(SO_FAR)
        )
        for name, answer in answers.items()
    }
    rows = grade(write(tmp_path / "in", files), tmp_path / "out", "--chapter", CHAPTER.number)
    assert rows["ann"][PROBLEM.name] == rows["bo"][PROBLEM.name] != str(PROBLEM.points)
    assert "the saved output says that it passed" in rows["ann"]["status"]
    assert rows["bo"]["status"] == "ok"


def test_a_choice_is_not_given_the_better_of_two_orders(tmp_path):
    right = json.loads(json.dumps(PROBLEM.parts()))
    other_option = next(each for each in PROBLEM.choices_for(CHOICE) if each != right[CHOICE])
    cells = [
        f"option = {other_option!r}",
        f"{PROBLEM.name} = {right} | {{{CHOICE!r}: option}}",
        f"option = {right[CHOICE]!r}",
    ]
    write(tmp_path / "in", {"ann.ipynb": notebook(cells, run_numbers=[1, 3, 2])})
    row = grade(tmp_path / "in", tmp_path / "out", "--chapter", CHAPTER.number)["ann"]
    assert float(row[PROBLEM.name]) < PROBLEM.points
    assert f"it earns {PROBLEM.points} if the cells are run in the order" in row["status"]
