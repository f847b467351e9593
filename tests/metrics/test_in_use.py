"""Tuning at the prevalence in use, and for a queue of fixed size."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics

import labkit as lk


def cases(seed, size=400, decimals=1):
    """Few decimals make many ties."""
    rng = np.random.default_rng(seed)
    y = rng.random(size) < 0.3
    return y, (rng.normal(size=size) + 1.5 * y).round(decimals)


def weights_for(y, prevalence):
    if prevalence is None:
        return np.ones(len(y))
    return np.where(y, prevalence / y.mean(), (1 - prevalence) / (1 - y.mean()))


def test_counts_at_a_prevalence_are_the_weighted_confusion_matrix():
    y, scores = cases(0)
    expected = metrics.confusion_matrix(y, scores >= 1, sample_weight=weights_for(y, 0.02))
    table = lk.sweep(y, scores)
    assert table.at(1).at_prevalence(0.02).matrix == pytest.approx(expected)
    assert table.counts.at_prevalence(0.02).prevalence == pytest.approx(0.02)


@pytest.mark.parametrize("prevalence", [None, 0.02, 0.7])
@pytest.mark.parametrize("cap", [None, 0, 0.03, 0.2, 1])
@pytest.mark.parametrize("objective", ["f1", "recall"])
def test_the_best_threshold_is_the_best_of_a_plain_search(objective, cap, prevalence):
    y, scores = cases(1)
    weights = weights_for(y, prevalence)
    values = {}
    for threshold in [np.inf, *np.unique(scores)[::-1]]:
        flagged = scores >= threshold
        if cap is None or np.average(flagged, weights=weights) <= cap + 1e-12:
            tp = weights[flagged & y].sum()
            recall = tp / weights[y].sum()
            f1 = 2 * tp / (weights[flagged].sum() + weights[y].sum())
            values[threshold] = round({"f1": f1, "recall": recall}[objective], 12)
    best = lk.best_threshold(y, scores, objective, max_flagged=cap, prevalence=prevalence)
    assert best.threshold == max(values, key=values.get)
    assert best.value == pytest.approx(max(values.values()))
    assert best.counts.prevalence == pytest.approx(prevalence or y.mean())


@pytest.mark.parametrize("cap", [0.29, Fraction(29, 100)])
def test_a_queue_may_be_exactly_full(cap):
    y = np.arange(100) >= 50
    assert lk.best_threshold(y, np.arange(100), "recall", max_flagged=cap).counts.flagged == 29


def test_a_tie_that_does_not_fit_is_left_out_whole():
    best = lk.best_threshold([1, 1, 1, 0, 0], [9, 5, 5, 5, 1], "recall", max_flagged=0.6)
    assert (best.threshold, best.counts.flagged) == (9, 1)


@pytest.mark.parametrize("prevalence", [None, 0.02])
@pytest.mark.parametrize("decimals", [1, 6])
@pytest.mark.parametrize("grouped", [False, True])
def test_the_cap_holds_out_of_fold_and_the_queue_is_nearly_full(prevalence, decimals, grouped):
    for seed in range(8):
        y, scores = cases(seed, 4_000, decimals)
        groups = np.arange(4_000) // 7 if grouped else None
        tuned = lk.out_of_fold_threshold(
            y, scores, "recall", max_flagged=0.05, prevalence=prevalence, groups=groups
        )
        weights = weights_for(y, prevalence)
        share = np.average(tuned.flagged, weights=weights)
        assert 0.035 < share <= 0.05 + 1e-12
        assert tuned.counts.share_flagged == pytest.approx(share)
        assert np.average(scores >= tuned.threshold, weights=weights) <= 0.05 + 1e-12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_flagged": 200}, "is a share of the cases"),
        ({"max_flagged": -0.1}, "max_flagged"),
        ({"max_flagged": np.nan}, "max_flagged"),
        ({"max_flagged": 0.05, "min_recall": 0.9}, "raise max_flagged"),
        ({"max_flagged": 0.0001, "objective": "precision"}, "more than max_flagged allows"),
        ({"prevalence": 0}, "above 0 and below 1"),
        ({"prevalence": 5}, "prevalence"),
    ],
)
def test_an_impossible_request_names_its_cause(options, message):
    with pytest.raises(ValueError, match=message):
        lk.best_threshold(*cases(0), **options)


def test_one_class_cannot_be_moved_to_another_prevalence():
    with pytest.raises(ValueError, match="both positive and negative"):
        lk.best_threshold([1, 1], [0.2, 0.7], prevalence=0.1)
