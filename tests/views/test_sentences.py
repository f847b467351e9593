"""An explorer's sentences stay true over the whole range of its controls."""

import itertools
import re

import numpy as np
import pytest

from labkit import samples
from labkit.report.render.numbers import exact, rounded
from labkit.views import (
    calibration,
    imbalance,
    means,
    multiclass,
    outcomes,
    roc,
    skew,
    thresholds,
    uncertainty,
)
from tests.views.driving import moved, pressed, shown


def story(explorer, **settings):
    return explorer.view(**explorer.settings() | settings)[0].body


def test_the_mean_matters_little_only_where_the_means_are_near():
    explorer = means.explore_penalty()
    for p, r in itertools.combinations([0.01, 0.02, 0.03, *np.arange(1, 21) / 20], 2):
        said = story(explorer, precision=p, recall=r)
        assert "matters little" not in said or 2 * p * r / (p + r) > 0.94 * (p + r) / 2
        assert "over twice" not in said or r > 2 * p
    assert "only 18% of the average" in story(explorer, precision=0.2, recall=0.01)


def test_rounding_to_whole_people_is_explained():
    explorer = outcomes.explore_screening(prevalence=0.01, specificity=0.9)
    assert "whole people" not in story(explorer)
    assert "8.3 would be flagged: in whole people, 8." in story(explorer, sensitivity=0.83)


@pytest.mark.parametrize("cost_fn", [1, 2, 4, 9, 19])
def test_each_threshold_as_written_costs_what_is_said(cost_fn):
    risks, explorer = np.arange(1, 200, 2) / 200, calibration.explore_bending(cost_fn=cost_fn)
    people = 1000 * (1 - risks) ** 2 / np.sum((1 - risks) ** 2)
    for factor, boldness in itertools.product([1 / 20, 1 / 2, 5, 20], [0.2, 1, 1.7, 3]):
        odds = factor * (risks / (1 - risks)) ** boldness
        said = story(explorer, odds_factor=factor, boldness=boldness)
        claims = re.findall(r"at ([\d.]+)[a-z, ]+\*\*([\d,]+)", said)
        assert len(claims) == 1 + ("would cost" in said)
        for threshold, cost in claims:
            flagged = odds / (1 + odds) >= float(threshold)
            assert f"{people @ np.where(flagged, 1 - risks, cost_fn * risks):,.0f}" == cost


def test_small_thresholds_have_no_exponent():
    cases = [0, 1, 1], [1e-6, 4.40575e-05, 0.5]
    names = thresholds.explore_threshold(*cases).controls["threshold"].options
    assert list(names) == ["0.000001", "0.0000440575", "0.5", "nobody"]
    assert "At 0.0000440575 " in shown(moved(roc.explore_steps(*cases, step=2)))
    assert (exact(4.40575e-05), rounded(4.40575e-05)) == ("0.0000440575", "0.000044")


def test_a_few_are_never_rounded_to_none_nor_most_to_all():
    one_false_alarm = [0, 1, *[0] * 4999], [0.9, 0.8, *[0.1] * 4999]
    assert "flags 0.02% of negatives" in story(skew.explore_prevalence(*one_false_alarm))
    assert "99.99% sick" in shown(moved(imbalance.explore_metrics(tp=9999, fp=0, fn=0, tn=1)))
    explorer = uncertainty.explore_studies(0.94, 5, "wilson", 0.99)
    assert "100%" not in story(explorer)


def test_a_button_that_does_nothing_says_so():
    running = moved(multiclass.explore_matrix([[1, 0], [5, 200_000]], ["cat", "dog"]))
    assert "2,000,000 in a box" in pressed(running, "dog row × 10").remark.value
    assert not pressed(running, "Never say cat").remark.value
    running = moved(roc.explore_steps(*samples.ten_cases()))
    assert "changes nothing" in pressed(running, "Step back").remark.value
