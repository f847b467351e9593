import math
from fractions import Fraction

import pytest

from labkit.views import calibration
from tests.views.driving import moved, pressed, shown

RAINED = [1] * 2 + [0] * 8 + [1] * 8 + [0] * 2
FORECASTS = {"Ann": [0.2] * 10 + [0.8] * 10, "Bob": [0.01] * 10 + [0.99] * 10}


def exact_cost(flags, cost_fn):
    """The explorer's cost for 1,000 cases, if those whose true odds pass `flags` are flagged."""
    risks = [Fraction(n, 200) for n in range(1, 200, 2)]
    costs = [(1 - p) ** 2 * (1 - p if flags(p / (1 - p)) else cost_fn * p) for p in risks]
    return round(1000 * sum(costs) / sum((1 - p) ** 2 for p in risks))


@pytest.mark.parametrize("cost_fn", [1, 19])
@pytest.mark.parametrize("boldness", [0.2, 3.0])
@pytest.mark.parametrize("odds_factor", [1 / 20, 20])
def test_bending_costs_the_formula_and_spares_the_ranking(odds_factor, boldness, cost_fn):
    settings = {"odds_factor": odds_factor, "boldness": boldness, "cost_fn": cost_fn}
    running = moved(calibration.explore_bending(), **settings)
    paid = exact_cost(lambda odds: odds_factor * odds**boldness * cost_fn >= 1, cost_fn)
    least = exact_cost(lambda odds: odds * cost_fn >= 1, cost_fn)
    text = shown(running)
    assert f"which costs {paid:,} for" in text
    assert (f"would cost only {least:,} " in text) == (paid > least)
    before, now = text.split("AUC ")[1].split()[:2]
    assert before == now

    text = shown(pressed(running, "Straighten the scores"))
    assert f"which costs {least:,} for 1,000 cases. No other threshold does better." in text
    assert "Brier 0.150 0.150" in text  # the mean of p(1 - p) under the density 3(1 - p)²


def test_the_reliability_diagram_has_a_point_for_each_bin():
    _, ann, _, bob, _ = calibration.reliability_plot(RAINED, FORECASTS).marks
    assert [*ann.x, *ann.y] == pytest.approx([0.2, 0.8, 0.2, 0.8])
    assert [*bob.x, *bob.y] == pytest.approx([0.01, 0.99, 0.2, 0.8])


def test_the_title_names_the_widest_gap():
    models = FORECASTS | {"Di": [0.6] * 10 + [0.7] * 10}
    title = calibration.draw_reliability(RAINED, models).title
    assert 'where "Di" says 60%, 20% are positive' in title


@pytest.mark.parametrize("chance", [0.01, 0.3, 0.99])
def test_both_losses_are_lowest_at_the_true_chance(chance):
    one, many = calibration.draw_losses(chance).charts
    assert [line.y[0] for line in one.marks] == pytest.approx([0.99**2, math.log(100)])
    *lines, lowest = many.marks
    assert [min(line.y) for line in lines] == pytest.approx(lowest.y)
    assert lowest.y[0] == pytest.approx(chance * (1 - chance))


def test_the_tables():
    ann, bob = calibration.compare_probabilities(RAINED, FORECASTS).rows
    assert ann == ("Ann", "0.500", "0.800", "0.160", "0.500")
    assert bob == ("Bob", "0.500", "0.800", "0.196", "0.929")

    timid = {"timid": [label / 10 + 0.05 for label in RAINED]}
    assert calibration.compare_f1(RAINED, timid).rows == [("timid", "0.000", "1.000", "0.150")]
    costs = calibration.compare_costs(RAINED, timid, cost_fp=1, cost_fn=3)
    assert (costs.header[1], costs.rows) == ("flag at 0.25", [("timid", "30", "0")])


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="Both costs"):
        calibration.compare_costs(RAINED, FORECASTS, cost_fp=0, cost_fn=0)
    with pytest.raises(ValueError, match="chance runs"):
        calibration.draw_losses(80)
