import numpy as np
import pytest

from labkit import samples
from labkit.display.charts import Line
from labkit.views import means
from tests.views.driving import moved, shown


@pytest.mark.parametrize(
    ("precision", "recall", "beta", "expected"),
    [
        (0.85, 0.25, 2, ["average 0.550", "F1 0.386", "(2) 0.291", "16.4 points", "weak recall"]),
        (0.01, 0.99, 1, ["average 0.500", "F1 0.020", "(1) 0.020", "weak precision"]),
        (0.8, 0.6, 0.1, ["F1 0.686", "(0.1) 0.797", "1.4 points", "are close"]),
        (0.5, 0.9, 10, ["F1 0.643", "(10) 0.893", "the weaker one, precision"]),
        (1, 0, 10, ["F1 0.000", "50.0 points", "With no recall"]),
        (0, 0, 0.1, ["F1 0.000", "The formula is 0/0"]),
        (1, 1, 10, ["F1 1.000", "of 0.0 points", "every mean agrees"]),
    ],
)
def test_the_calculator(precision, recall, beta, expected):
    text = shown(moved(means.explore_penalty(), precision=precision, recall=recall, beta=beta))
    assert [words for words in expected if words not in text] == []


def test_a_starting_beta_may_lie_between_the_stops_but_not_beyond_them():
    assert "F-beta (2.2)" in shown(moved(means.explore_penalty(beta=2.2)))
    with pytest.raises(ValueError, match="beta must be a number from 0.1 to 10"):
        means.explore_penalty(beta=50)


def test_the_table_of_means():
    rows = means.compare_means({"a": (0.85, 0.25), "b": (1, 0)}, digits=4).rows
    assert rows == [
        ("a", "0.8500", "0.2500", "0.5500", "0.3864", "0.1636"),
        ("b", "1.0000", "0.0000", "0.5000", "0.0000", "0.5000"),
    ]


def test_each_contour_keeps_its_level_from_edge_to_edge():
    formulas = [lambda p, r: (p + r) / 2, lambda p, r: 2 * p * r / (p + r)]
    for plot, formula in zip(means.draw_map({"a": (0.9, 0.1)}).charts, formulas, strict=True):
        lines = [mark for mark in plot.marks if isinstance(mark, Line)]
        for line, level in zip(lines, [0.2, 0.4, 0.6, 0.8], strict=True):
            assert formula(np.array(line.y), np.array(line.x)) == pytest.approx(level)
            assert {line.y[0], line.y[-1]} & {0, 1}
        assert (*plot.marks[-1].x, *plot.marks[-1].y) == (0.1, 0.9)


def test_the_three_means_are_drawn_in_order():
    arithmetic, geometric, harmonic, _ = means.draw_means(0.9).charts[0].marks
    assert [line.y[20] for line in (arithmetic, geometric, harmonic)] == pytest.approx(
        [0.5, 0.3, 0.18]
    )


def test_on_the_weak_model_the_average_prefers_flagging_everybody():
    data = samples.thyroid("T3")
    assert means.draw_by_threshold(data.labels, data.scores).title.endswith("0.00, and F1 at 0.18")


def test_scores_that_no_threshold_reaches_are_refused():
    with pytest.raises(ValueError, match="undefined at every threshold from 0 to 1"):
        means.draw_by_threshold([0, 1], [-2, -1])
