"""A handout calls an answer "filled in" only when that answer is ready to be marked."""

import json

import pytest

from labkit import handout
from tests.homework.students import carried_by


@pytest.fixture
def summary_with(week, tmp_path, monkeypatch, capsys):
    """The summary that a student sees, once they have given these answers."""
    contents = json.loads(carried_by(week.handout)["labkit/handout.json"])
    monkeypatch.setattr(handout, "_contents", lambda: contents)

    def summary_with(**answers):
        monkeypatch.setattr(handout._WORK, "variables", {"student": "alee", **answers})
        handout.summary()
        return " ".join(capsys.readouterr().out.split())

    return summary_with


@pytest.mark.parametrize(("error", "state"), [(4e-5, "filled in"), (6e-5, "to mend")])
def test_a_function_must_give_the_example_to_four_decimals(week, summary_with, error, state):
    example = week.items["miss_rate"]["result"]
    assert f"miss_rate {state}" in summary_with(miss_rate=lambda y_true, y_pred: example + error)


@pytest.mark.parametrize(
    ("answer", "left"), [(120, "1, 2, 3, 4, 6"), ("a lot", "1, 2, 3, 4, 5, 6")]
)
def test_an_answer_that_needs_mending_is_still_to_finish(summary_with, answer, left):
    assert f"Still to finish: {left}." in summary_with(frost_bill=answer)
