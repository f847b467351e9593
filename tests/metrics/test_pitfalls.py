"""Faults that users have reported against other metric libraries."""

import math
from itertools import permutations

import numpy as np
import pytest

from labkit import metrics as m
from tests.metrics.cases import close, labels_from


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, np.int32, np.float16, np.float32])
def test_counts_neither_wrap_nor_saturate(dtype):
    y, guess = labels_from([[80_000, 20_000], [10_000, 90_000]])
    y, guess = y.astype(dtype), guess.astype(dtype)
    close(m.matthews_corrcoef(y, guess), 7 / math.sqrt(99))
    close(m.matthews_corrcoef(y, guess, sample_weight=np.ones(len(y), dtype)), 7 / math.sqrt(99))
    close(m.roc_auc_score(y, guess), 0.85)
    close(m.roc_auc_score(y, guess, sample_weight=np.ones(len(y), dtype)), 0.85)


@pytest.mark.parametrize("weight", [10**5, 10**15, 2**62, 1e200, 1e-200])
def test_extreme_weights_change_nothing(weight):
    y, guess = labels_from([[8, 2], [1, 9]])
    weights = np.full(len(y), weight)
    close(m.matthews_corrcoef(y, guess, sample_weight=weights), 7 / math.sqrt(99))
    close(m.Counts.from_labels(y, guess, sample_weight=weights).mcc, 7 / math.sqrt(99))
    close(m.cohen_kappa_score(y, guess, sample_weight=weights), 0.7)
    close(m.roc_auc_score(y, guess, sample_weight=weights), 0.85)


def test_an_empty_margin_gives_mcc_zero():
    assert m.matthews_corrcoef([1, 0, 0, 1, 0], [0] * 5) == 0
    assert m.matthews_corrcoef([1, 0, 2, 1, 0], [0] * 5, sample_weight=[0.1, 0.7, 0.3, 0.2, 1]) == 0


def test_tied_scores_do_not_depend_on_row_order():
    rows = zip([1, 0, 1, 0, 0, 1], [0.7, 0.3, 0.3, 0.7, 0.3, 0.9], strict=True)
    assert {m.roc_auc_score(*zip(*order, strict=True)) for order in permutations(rows)} == {13 / 18}


@pytest.mark.parametrize("drop", [False, True])
def test_the_roc_curve_starts_at_its_origin(drop):
    fpr, tpr, thresholds = m.roc_curve([0, 1, 0, 1], [0.2, 0.9, 0.6, 0.4], drop_intermediate=drop)
    assert (fpr[0], tpr[0], thresholds[0]) == (0, 0, math.inf)


@pytest.mark.parametrize(("label", "why"), [(0, "no positive"), (1, "no negative")])
def test_undefined_auc_is_nan_with_a_reason(label, why):
    with pytest.warns(m.UndefinedMetricWarning, match=why) as caught:
        assert math.isnan(m.roc_auc_score([label] * 3, [0.1, 0.2, 0.3]))
    assert caught[0].filename == __file__


def test_the_positive_class_is_not_guessed():
    y, scores = ["fraud", "ok", "fraud", "ok"], [0.9, 0.2, 0.7, 0.1]
    with pytest.raises(ValueError, match="pos_label"):
        m.roc_auc_score(y, scores)
    assert m.roc_auc_score(y, scores, pos_label="fraud") == 1


def test_direction_is_not_guessed():
    assert m.roc_auc_score([1, 1, 0, 1, 0, 0], [1, 2, 3, 4, 5, 6]) == 1 / 9


@pytest.mark.parametrize(("average", "expected"), [("micro", 4 / 7), ("macro", 7 / 12)])
def test_a_subset_of_labels(average, expected):
    y, guess = [0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 2, 2]
    close(m.f1_score(y, guess, labels=[1, 2], average=average), expected)


def test_zero_division_does_not_leak_into_f1():
    assert m.f1_score([1, 1, 0, 0], [0, 0, 1, 0], zero_division=1) == 0
    assert m.f1_score([1, 1, 0, 0], [0, 0, 0, 0], zero_division=1) == 0


def test_one_class_does_not_shrink_the_matrix():
    assert m.confusion_matrix([0, 0, 0], [0, 0, 0], labels=[0, 1]).tolist() == [[3, 0], [0, 0]]
    assert m.Counts.from_labels([0, 0, 0], [0, 0, 0]).matrix.tolist() == [[3, 0], [0, 0]]
    assert m.Counts.from_labels([1, 1, 1], [1, 1, 1]).matrix.tolist() == [[0, 0], [0, 3]]


def test_average_precision_is_not_a_trapezoid():
    assert m.average_precision_score([1] + [0] * 19, [0.5] * 20) == 1 / 20


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_non_finite_scores_are_refused_by_row(bad):
    with pytest.raises(ValueError, match="row 2 "):
        m.roc_auc_score([0, 1, 0, 1], [0.1, 0.2, bad, bad])


def test_a_lone_class_is_not_recoded():
    close(m.brier_score_loss([1, 1, 1], [0.9, 0.8, 0.6]), 0.07)
    close(m.brier_score_loss([0, 0, 0], [0.1, 0.2, 0.4]), 0.07)


def test_labels_gives_the_order_of_columns():
    loss = m.log_loss(["a", "b"], [[0.2, 0.8], [0.7, 0.3]], labels=["b", "a"])
    assert round(loss, 6) == 0.289909
