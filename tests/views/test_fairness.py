import itertools

import numpy as np
import pytest
from sklearn.metrics import roc_curve

from labkit import Counts, samples
from labkit.views import fairness
from tests.views.driving import moved, pressed, shown

A, B = Counts(tp=160, fn=40, fp=80, tn=720), Counts(tp=40, fn=10, fp=95, tn=855)


def view(**settings):
    explorer = fairness.explore_towns(**settings)
    note, bars, _ = explorer.view(**explorer.settings())
    return note.body, bars.groups


def test_the_title_names_the_rates_that_differ():
    assert fairness.draw_rates({"A": A, "B": B}).title == "The populations differ in precision"
    assert fairness.draw_rates({"A": A, "B": A}).title == "All three rates are equal"
    with pytest.raises(ValueError, match="at least two"):
        fairness.draw_rates({"A": A})


def test_the_model_has_the_roc_curve_of_its_auc():
    fpr, tpr, _ = roc_curve(*samples.simulate(100_000, 0.5, auc=0.9))
    assert view()[1]["FPR"]["A"] == pytest.approx(np.interp(0.8, tpr, fpr), abs=0.01)


def test_the_story_agrees_with_the_bars():
    for prevalence, recall, auc in itertools.product(
        [0.01, 0.2, 0.5], [0.05, 0.8, 0.99], [0.75, 1]
    ):
        story, rates = view(prevalence_b=prevalence, recall_b=recall, auc=auc)
        all_match = all(rate["A"] == pytest.approx(rate["B"]) for rate in rates.values())
        assert ("All three match" in story) == all_match
        for words, rate in [("missed in", rates["recall"]), ("wrong in", rates["precision"])]:
            assert words not in story or f"{words} **{min(rate, key=rate.get)}**" in story


def test_equal_precision_costs_the_town_with_fewer_sick_most_of_its_catches():
    running = pressed(moved(fairness.explore_towns()), "Equal precision")
    recall = running.inputs["recall_b"].value
    precision = view(recall_b=recall)[1]["precision"]
    assert recall < 0.5
    assert precision["A"] == pytest.approx(precision["B"], abs=0.01)
    assert "Recall and FPR match" in shown(pressed(running, "Equal recall"))


def test_a_precision_that_is_out_of_reach_is_explained():
    running = moved(fairness.explore_towns(prevalence_b=0.01, recall_a=0.05))
    assert "No stop" in pressed(running, "Equal precision").remark.value
