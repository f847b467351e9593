"""A learner cannot copy the answer to a prediction from the cells around it."""

import re

import pytest

from tests.chapters import NAMES, cells_of
from tests.notebooks.prose_numbers import DECIMAL, read_chapter, value_of

ANSWER = re.compile(r"Answer: (?P<digits>\d+(\.\d+)?)(?P<percent>%)?")
NEIGHBOURS = 2  # the cells on each side that share the screen with a prediction
# Numbers that only happen to match. This one is a limit of one slice's FPR, deep in a table.
COINCIDENCES = {"12_slices": {"worst_by_luck": ["0.66"]}}


def lookalikes(answer, text):
    """The decimals in the text that a reader would take for the answer."""
    numbers = DECIMAL.finditer(text)
    return [number[0] for number in numbers if value_of(number) == pytest.approx(answer, rel=0.01)]


def on_show(cell, with_output):
    """What a learner sees of a cell while every prediction is still open."""
    if cell.setting("reveal"):
        return ""
    if cell.is_prose:
        return cell.prose
    if "predict(" in cell.source:
        return cell.source
    return with_output.text


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.house_rule
def test_no_number_near_a_prediction_is_its_answer(name):
    cells = cells_of(name)
    shown = [on_show(*pair) for pair in zip(cells, read_chapter(name), strict=True)]
    found = {}
    for index, cell in enumerate(cells):
        if cell.setting("reveal") and (answer := ANSWER.match(cell.prose)):
            question = index - 2  # the question, its `predict` and its reveal are three cells
            around = shown[question - NEIGHBOURS : question] + shown[index + 1 :][:NEIGHBOURS]
            if numbers := lookalikes(value_of(answer), " ".join(around)):
                found[cell.setting("reveal")] = numbers
    assert found == COINCIDENCES.get(name, {})


def test_a_number_that_is_nearly_the_answer_counts():
    assert lookalikes(0.973, "F1 is 0.974, or 97.4%, and MCC is 0.592.") == ["0.974", "97.4%"]
