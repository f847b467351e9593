"""An answer that is a range."""

import pytest

from labkit.practice.checking.evaluating import evaluate
from labkit.practice.definitions import Between, Mistake, Problem

GUESS = Problem(
    name="guess",
    title="a guess",
    prompt="",
    answer=Between(0.4, 0.46, best=0.41),
    hints=(),
    working="",
    mistakes=[Mistake("too high", Between(0.45, 0.6, best=0.47), "Come down.")],
    also_right=(),
)


@pytest.mark.parametrize("given", [0.4, 0.46, "43%", "3/7", "0,42", 0.459])
def test_all_that_is_in_the_range_is_right_though_a_mistake_is_nearer(given):
    assert evaluate(GUESS, given)


@pytest.mark.parametrize(
    ("given", "named"),
    [(0.3999, []), (0.4601, ["too high"]), (0.61, []), (43, ["a percentage"]), (4.3, [])]
    + [(0.341, []), (float("nan"), []), ("much", ["not a number"])],
)
def test_anything_else_is_wrong_and_no_slip_is_guessed_from_its_digits(given, named):
    verdict = evaluate(GUESS, given)
    assert (verdict.status, [mistake.name for mistake in verdict.mistakes]) == ("wrong", named)


def test_the_solution_shows_the_range_and_the_stub_does_not():
    assert (GUESS.solved(), GUESS.stub()) == ("guess = 0.41  # 0.4 to 0.46", "guess = ...")


def test_the_best_answer_must_be_in_its_range():
    with pytest.raises(ValueError, match="0.5, is not between 0.4 and 0.46"):
        Between(0.4, 0.46, best=0.5)
