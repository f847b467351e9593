import re

import numpy as np
import pytest

from labkit.views import leakage
from tests.views.driving import moved, shown


def test_the_grid_counts_each_patients_rows_and_marks_those_who_are_split():
    figure = leakage.draw_folds([0, 1, 1, 1, 0], ["b", "a", "a", "a", "b"], [1, 0, 1, 1, 1])
    [grid] = figure.charts
    assert figure.title.endswith("1 of these 2")
    assert grid.rows == ["a (sick)", "b (well)"]
    assert [[tile.value for tile in row] for row in grid.cells] == [["1", "2"], ["0", "2"]]
    assert [row[0].color for row in grid.cells] == [leakage.FLATTERING, leakage.HONEST]


def test_each_test_is_named_with_its_auc():
    figure = leakage.draw_tests([0, 0, 1, 1], {"leaky": [1, 2, 3, 4], "honest": [1, 3, 2, 4]})
    assert figure.title == "The AUC is 1.000 leaky, and 0.750 honest"


def test_one_neighbour_is_perfect_only_on_its_own_rows():
    generator = np.random.default_rng(0)
    labels = np.arange(400) % 2
    figure = leakage.draw_overfitting(generator.normal(labels), labels, [1, 50])
    assert figure.charts[0].groups["1 neighbour"]["training"] == 1
    assert figure.title.endswith(
        "1 neighbour, and the validation AUC is highest with 50 neighbours"
    )


def test_the_winners_average_agrees_with_a_simulation():
    figure = leakage.draw_winners([100])
    accuracies = np.random.default_rng(0).binomial(100, 0.8, (5000, 200)) / 100
    expected = [accuracies[:, :tries].max(axis=1).mean() for tries in leakage.TRIES]
    assert figure.charts[0].marks[1].y == pytest.approx(expected, abs=0.002)
    in_title = figure.title.removesuffix(" on average").split()[-1]
    assert float(in_title) == pytest.approx(expected[4], abs=0.002)


def mean_of_contests(**settings):
    """The winner's accuracy where it was chosen, on fresh cases and in truth."""
    explorer = leakage.explore_winner(**settings)
    stories = [explorer.view(**explorer.settings() | {"seed": s})[0].body for s in range(21)]
    return np.mean([[*map(float, re.findall(r"\d\.\d{3}", story))] for story in stories], axis=0)


def test_the_winner_of_equal_models_falls_back_on_fresh_cases():
    chosen, fresh, true = mean_of_contests(tries=200)
    assert chosen > 0.88
    assert (fresh, true) == (pytest.approx(0.8, abs=0.025), pytest.approx(0.8))


def test_choosing_finds_a_better_model_where_there_is_one():
    assert mean_of_contests(tries=200, cases=5000, spread=0.1) == pytest.approx([0.9] * 3, abs=0.01)


def test_one_model_is_no_contest():
    assert "nothing was chosen" in shown(moved(leakage.explore_winner(), tries=1))
    assert "nothing was chosen" not in shown(moved(leakage.explore_winner()))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: leakage.draw_tests([0, 1], {}), "one or two tests"),
        (lambda: leakage.draw_folds([0, 1], [1, 2], [0]), "folds"),
        (lambda: leakage.draw_overfitting([1, 2], [0, 1], []), "at least one"),
        (lambda: leakage.draw_neighbours([[1, 2]], [1], [0, 0]), "only 1 patients"),
        (lambda: leakage.draw_neighbours([[1, 2, 3]], [1], [0, 0], 1), "two features"),
        (lambda: leakage.draw_winners([]), "at least one"),
        (lambda: leakage.draw_winners([0]), "size"),
    ],
)
def test_bad_input_is_explained(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
