"""Typing a number beside a slider."""

import pytest

from labkit import samples
from labkit.views import calibration, means, outcomes, skew, thresholds, uncertainty
from tests.views.driving import moved, shown

TEN = samples.ten_cases()
SCREENING, RARE = outcomes.explore_screening(), skew.explore_prevalence(*TEN)


@pytest.mark.parametrize(
    ("explorer", "name", "typed", "value", "written", "remark"),
    [
        *[(SCREENING, "prevalence", t, 0.01, "1%", "") for t in ("1%", "1", "0.01", " 0,01")],
        (SCREENING, "sensitivity", "90%", 0.9, "0.90", ""),
        (SCREENING, "sensitivity", "7", 1, "1.00", "nearest stop to 7 is 1.00"),
        (SCREENING, "prevalence", "<b>few", 0.1, "10%", "cannot read &quot;&lt;b&gt;few"),
        (SCREENING, "prevalence", "", 0.1, "10%", "cannot read"),
        (RARE, "prevalence", "0.5", 0.005, "0.5%", ""),
        (RARE, "prevalence", "4%", 0.05, "5%", "nearest stop"),
        (means.explore_penalty(), "beta", "3.0", 3, "3", ""),
        (calibration.explore_bending(), "odds_factor", "0.05", 0.05, "1/20", ""),
        (uncertainty.explore_studies(), "positives", "1000", 1000, "1,000", ""),
        (uncertainty.explore_studies(), "seed", "2.2", 2, "2", "nearest stop"),
        (thresholds.explore_threshold(*TEN), "threshold", "nobody", float("inf"), "nobody", ""),
    ],
)
def test_what_is_typed_moves_the_slider_or_is_explained(
    explorer, name, typed, value, written, remark
):
    running = moved(explorer)
    running.readouts[name].value = typed
    assert (running.inputs[name].value, running.readouts[name].value) == (value, written)
    assert remark in running.remark.value if remark else not running.remark.value
    assert shown(running) == shown(moved(explorer, **{name: value}))


def test_the_box_follows_the_slider():
    assert moved(SCREENING, prevalence=0.37).readouts["prevalence"].value == "37%"
