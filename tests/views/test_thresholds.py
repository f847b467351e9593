import pytest

from labkit import samples
from labkit.views import thresholds

TEN = samples.ten_cases()


def test_the_table_of_choices():
    rows = thresholds.compare_choices(*TEN, {"none": float("inf"), "mine": 0.85}).rows
    assert rows == [
        ["none", "inf", "5", "0", "undefined", "0.000"],
        ["mine", "0.850", "2", "1", "0.750", "0.600"],
    ]


def test_f1_of_the_ten_cases():
    """8/13 at 0.5, and 8/11 at 0.78."""
    assert thresholds.draw_f1(*TEN).title == "F1 is 0.615 at 0.5, and 0.727 at 0.78"


@pytest.mark.parametrize(
    ("points", "title"),
    [
        ({"M": (0.15, 0.75), "N": (0, 0.66)}, "Distance picks M; J picks N"),
        ({"A": (0.1, 0.6), "F": (0.2, 0.7)}, "Distance picks F; J picks A and F"),
        ({"C": (0.4, 0.2)}, "Distance picks C; J picks C"),
    ],
)
def test_the_two_rules(points, title):
    assert thresholds.draw_rules(points).title == title


@pytest.mark.parametrize(
    ("cases", "cost_fn", "choice", "cost"),
    [(TEN, 10, "near 0.25", 5), (TEN, 2, "near 0.78", 4), (([0, 1], [9, 1]), 0.5, "nobody", 0.5)],
)
def test_the_cheapest_threshold(cases, cost_fn, choice, cost):
    figure = thresholds.draw_cost(*cases, cost_fn=cost_fn)
    assert figure.title.endswith(f"{choice} is cheapest")
    assert figure.charts[1].title == f"Cost {cost} (the lowest)"


@pytest.mark.parametrize("seed", range(3))
def test_tuning_in_sample_flatters_and_out_of_fold_does_not(seed):
    small, large = (
        thresholds.draw_optimism([100, 2000], repeats=60, seed=seed).charts[0].groups.values()
    )
    optimism = [bars["in sample"] - bars["on new cases"] for bars in (small, large)]
    assert optimism[0] > 0.05 > optimism[1]
    assert small["out of fold"] == pytest.approx(small["on new cases"], abs=0.05)
