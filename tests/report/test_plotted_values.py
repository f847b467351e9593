"""The figures of a report plot the file's own numbers, and on the right axes."""

import json

import pytest

from labkit.report import report
from tests.views.plotted import line, near, points

# At a threshold of 0.5 there are 30 TP, 10 FN, 20 FP and 140 TN.
COLUMNS = {"y": [1] * 40 + [0] * 160, "m": [0.85] * 30 + [0.15] * 10 + [0.85] * 20 + [0.15] * 140}


@pytest.fixture(scope="module")
def result():
    return report(COLUMNS, truth="y", score="m", threshold=0.5)


def test_the_curves_and_the_dots_of_the_threshold(result):
    roc, pr = result.figures["ranking"].charts
    assert line(roc, "m") == near([(0, 0), (20 / 160, 30 / 40), (1, 1)])
    assert points(roc, "m, as deployed") == near([(20 / 160, 30 / 40)])
    assert line(pr, "m") == near([(0, 0.6), (0.75, 0.6), (0.75, 0.2), (1, 0.2)])
    assert points(pr, "m, as deployed") == near([(30 / 40, 30 / 50)])
    assert line(pr, "guessing") == near([(0, 0.2), (1, 0.2)])


def test_the_matrix_has_the_truth_in_its_rows(result):
    [grid] = result.figures["outcomes"].charts
    assert list(grid.rows) == list(grid.columns) == ["0", "1"]
    assert [[cell.value for cell in row] for row in grid.cells] == [["140", "20"], ["10", "30"]]


def test_the_reliability_diagram_and_its_brier_scores(result):
    [plot] = result.figures["calibration"].charts
    assert line(plot, "m") == near([(0.15, 10 / 150), (0.85, 30 / 50)])
    calibration = json.loads(result.json())["models"][0]["calibration"]
    assert calibration["brier"] == near((170 * 0.15**2 + 30 * 0.85**2) / 200)
    assert calibration["brier_baseline"] == near((40 * 0.8**2 + 160 * 0.2**2) / 200)
