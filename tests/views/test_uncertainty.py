import math
import re

import numpy as np
import pytest
from scipy.stats import binom, binomtest, norm

from labkit import AucComparison, Interval
from labkit.display.charts import Line
from labkit.views import uncertainty
from tests.views.driving import moved, shown


def figures(**settings):
    text = shown(moved(uncertainty.explore_studies(), **settings))
    coverage, width = re.search(r"width is (\S+) .*delivered (\S+)", text).groups()[::-1]
    return float(coverage), float(width), text


def test_the_textbook_fails_whenever_a_small_study_catches_everyone():
    coverage, _, text = figures(recall=0.99, positives=5)
    assert coverage == pytest.approx(1 - 0.99**5, abs=0.015)
    assert "claim to be certain" in text


def test_wilson_holds_the_truth_there():
    coverage, _, text = figures(recall=0.99, positives=5, method="wilson")
    assert coverage == pytest.approx(0.99**5, abs=0.015)  # 4 of 5 reaches only 0.964
    assert "claim to be certain" not in text


@pytest.mark.parametrize("method", ["textbook", "wilson"])
@pytest.mark.parametrize(("confidence", "z"), [(0.5, 0.6745), (0.99, 2.5758)])
def test_large_studies_keep_their_promise(method, confidence, z):
    settings = {"recall": 0.5, "positives": 2000, "method": method, "confidence": confidence}
    coverage, width, _ = figures(**settings, seed=20)
    assert coverage == pytest.approx(confidence, abs=0.04)
    assert width == pytest.approx(z / math.sqrt(2000), abs=0.001)


def test_an_interval_is_coloured_by_whether_it_crosses_the_truth():
    figure = uncertainty.draw_studies(0.8, 20)
    bars = [mark for mark in figure.charts[0].marks[1:] if isinstance(mark, Line)]
    crosses = [bar.y[0] <= 0.8 <= bar.y[1] for bar in bars]
    assert [bar.color == uncertainty.HELD for bar in bars] == crosses
    assert len(bars) == 20 > sum(crosses)
    assert f"{sum(crosses)} intervals hold" in figure.title


def test_the_middle_of_the_resamples():
    title = uncertainty.draw_resamples([*np.linspace(0, 1, 1001), math.nan], "F1").title
    assert "between 0.025 and 0.975" in title
    with pytest.raises(ValueError, match="undefined in every resample"):
        uncertainty.draw_resamples([math.nan], "F1")


@pytest.mark.parametrize("picked", [[0, 1], [0, 1, 3], [0, 1, -1], [0.0, 1.0, 2.0]])
def test_a_resample_needs_one_position_for_each_case(picked):
    with pytest.raises(ValueError, match="3 positions, each from 0 to 2"):
        uncertainty.draw_one_resample([1, 0, 1], [1, 1, 0], picked)


def test_a_threshold_that_cannot_wobble():
    figure = uncertainty.draw_wobble([0, 0, 1, 1], [0.1, 0.2, 0.7, 0.7], 50)
    assert "from 0.70 to 0.70" in figure.title
    assert "between 1.00 and 1.00" in figure.title
    assert "best threshold" in figure.text(50)


def test_the_margin_falls_with_the_root_of_the_positives():
    figure = uncertainty.draw_margin(0.5)  # where Wilson's margin is z / (2 sqrt(n + z²))
    assert f"±{0.98 / math.sqrt(100 + 1.96**2):.3f} with 100" in figure.html()
    assert figure.title.endswith("by 2.0")


def test_the_tables():
    rows = uncertainty.compare_intervals({"A": Interval(0.5, 0.25, 0.75)}).rows
    assert rows == [("A", "0.500", "0.250", "0.750")]
    tests = {"far": AucComparison(0.2, 9, 1e-19, 0.1, 0.3), "near": AucComparison(0, 0, 1.0, 0, 0)}
    assert [row[-1] for row in uncertainty.compare_differences(tests).rows] == ["<0.001", "1.000"]
    ((_, textbook, wilson, _),) = uncertainty.compare_coverage(0.95, [20], 10_000).rows
    assert float(textbook) == pytest.approx(1 - 0.95**20, abs=0.015)
    assert float(wilson) == pytest.approx(binom.sf(17, 20, 0.95), abs=0.015)


@pytest.mark.parametrize(("recall", "positives"), [(0.8, 50), (0.95, 20), (0.5, 5000)])
def test_the_bell_stands_on_the_binomial_and_counts_what_is_between_its_lines(recall, positives):
    figure = uncertainty.draw_bell(recall, positives)
    bars, bell, left, right = figure.charts[0].marks
    counts = np.rint((bars.x[:-2:2] + bars.x[2::2]) / 2 * positives)
    assert bars.y[1:-1:2] == pytest.approx(binom.pmf(counts, positives, recall))
    error = binom.std(positives, recall) / positives
    assert bell.y == pytest.approx(norm.pdf(bell.x, recall, error) / positives)
    low, high = binom.cdf([left.x[0] * positives, right.x[0] * positives], positives, recall)
    assert figure.title.startswith(f"{high - low:.0%} of studies")


@pytest.mark.parametrize(("successes", "trials"), [(18, 20), (10, 10), (0, 7)])
def test_the_truths_that_reach_a_result_are_those_in_wilsons_interval(successes, trials):
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    figure = uncertainty.draw_wilson(successes, trials)
    (kept,) = (mark for mark in figure.charts[0].marks if mark.label == "kept")
    assert list(kept.x) == [n / 20 for n in range(1, 20) if low <= n / 20 <= high]
    assert f"from {low:.2f} to {high:.2f}" in figure.title
