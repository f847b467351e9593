import math
from fractions import Fraction

import numpy as np
import pytest

from labkit import metrics as m
from tests.metrics.cases import (
    TEN_LABELS,
    TEN_SCORES,
    WEIGHTINGS,
    close,
    draw_scored,
    draw_weights,
    exact_sweep,
)


def signed_square_of_mcc(tp, fp, fn, tn):
    margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return (tp * tn - fp * fn) * abs(tp * tn - fp * fn) / margins if margins else 0


def exact_youden(tp, fp, fn, tn):
    return tp / (tp + fn) - fp / (fp + tn)


# An objective, its options, and something exact that is highest where the objective is best.
GOALS = [
    ("f1", {}, lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn)),
    ("fbeta", {"beta": 2}, lambda tp, fp, fn, tn: tp / (5 * tp + 4 * fn + fp)),
    ("fbeta", {"beta": 1 / 3}, lambda tp, fp, fn, tn: tp / (10 * tp + fn + 9 * fp)),
    ("fbeta", {"beta": math.inf}, lambda tp, fp, fn, tn: tp),
    ("youden", {}, exact_youden),
    ("euclidean", {}, lambda tp, fp, fn, tn: -((fp / (fp + tn)) ** 2 + (fn / (tp + fn)) ** 2)),
    ("mcc", {}, signed_square_of_mcc),
    ("accuracy", {}, lambda tp, fp, fn, tn: tp + tn),
    ("cost", {}, lambda tp, fp, fn, tn: -fp - fn),
    ("cost", {"cost_fp": 0.1, "cost_fn": 0.3}, lambda tp, fp, fn, tn: -fp - 3 * fn),
    ("cost", {"cost_fp": 0}, lambda tp, fp, fn, tn: -fn),
    ("precision", {}, lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else -1),
    ("recall", {}, lambda tp, fp, fn, tn: tp),
    (lambda c: c.recall + c.specificity, {}, exact_youden),
    (lambda c: c.youden if c.flagged else 0, {}, exact_youden),  # cannot take arrays
]


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_the_sweep_against_counting_from_scratch(weighting):
    rng = np.random.default_rng(0)
    for _ in range(20):
        y, scores = draw_scored(rng)
        weights = draw_weights(rng, len(y), weighting)
        table = m.sweep(y, scores, sample_weight=weights)
        c = table.counts
        columns = [table.thresholds, c.tp, c.fp, c.fn, c.tn]
        close(np.transpose(columns), exact_sweep(y, scores, weights))


@pytest.mark.parametrize("dtype", [float, np.float32, np.float16])
def test_a_look_up_equals_flagging_by_hand(dtype):
    scores = np.array(TEN_SCORES, dtype)
    table = m.sweep(TEN_LABELS, scores)
    thresholds = np.array([*TEN_SCORES, 0.5, 0, 1, -math.inf, math.inf])
    for threshold in [*thresholds, *thresholds.tolist(), 0, 1]:
        assert table.at(threshold) == m.Counts.from_labels(TEN_LABELS, scores >= threshold)
    assert table.at(thresholds).flagged.tolist() == [(scores >= t).sum() for t in thresholds]
    assert table.thresholds[::-1].flags.c_contiguous  # or else every look-up would copy them
    with pytest.raises(ValueError, match="threshold must be"):
        table.at(math.nan)


@pytest.mark.parametrize("floors", [{}, {"min_recall": "0.6"}, {"min_precision": "0.6"}])
@pytest.mark.parametrize(("objective", "options", "merit"), GOALS)
def test_ties_are_those_of_exact_arithmetic(objective, options, merit, floors):
    rng = np.random.default_rng(1)
    options = options | {name: float(floor) for name, floor in floors.items()}
    recall, precision = (Fraction(floors.get(name, 0)) for name in ("min_recall", "min_precision"))
    for trial in range(16):
        y, scores = draw_scored(rng, rows=rng.integers(2, 14))
        whole = rng.integers(1, 4, len(y)) if trial % 2 else None
        merits = {
            threshold: merit(tp, fp, fn, tn)
            for threshold, tp, fp, fn, tn in exact_sweep(y, scores, whole)
            if tp >= recall * (tp + fn) and (not precision or (tp and tp >= precision * (tp + fp)))
        }
        for weights in [None] if whole is None else [whole, whole / 10]:
            if not merits:
                with pytest.raises(ValueError, match="No threshold has precision >= 0.6"):
                    m.best_threshold(y, scores, objective, sample_weight=weights, **options)
                continue
            ties = [t for t, value in merits.items() if value == max(merits.values())]
            table = m.sweep(y, scores, sample_weight=weights)
            direct = m.best_threshold(y, scores, objective, sample_weight=weights, **options)
            for best in direct, table.best(objective, **options):
                assert (best.threshold, best.ties.tolist()) == (ties[0], ties)
                assert best.counts == table.at(ties[0])


def test_a_lead_too_small_for_floats_still_wins():
    big = 10**9  # J is big / (big + 1) at 4, and (big + 1) / (big + 2) at 2
    weights = [big, 1, 1, big + 1]
    best = m.best_threshold([1, 0, 1, 0], [4, 3, 2, 1], "youden", sample_weight=weights)
    assert best.ties.tolist() == [2]


def test_values_are_in_the_objective_s_own_units():
    cheapest = m.best_threshold(TEN_LABELS, TEN_SCORES, "cost", cost_fp=2, cost_fn=5)
    assert (cheapest.threshold, cheapest.value) == (0.78, 2 * 2 + 5 * 1)
    safest = m.best_threshold(TEN_LABELS, TEN_SCORES, "precision", min_recall=0.95)
    assert repr((safest.threshold, safest.value)) == "(0.25, 0.5)"


def test_flagging_nobody_can_be_best():
    assert m.best_threshold([0, 0, 0, 1], [4, 3, 2, 1], "accuracy").threshold == math.inf


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"objective": "F-one"}, "'youden'"),
        ({"beta": 2}, "beta would be ignored"),
        ({"objective": "mcc", "cost_fn": 2}, "cost_fn would be ignored"),
        ({"objective": "fbeta"}, "needs a beta"),
        ({"objective": "fbeta", "beta": -1}, "beta must be"),
        ({"objective": "cost", "cost_fp": -1}, "cost_fp must be"),
        ({"min_recall": 95}, "min_recall must be a number from 0 to 1"),
        ({"min_recall": 1, "min_precision": 0.9}, "highest precision at that recall is 0.5"),
        ({"objective": lambda c: c.tp * math.nan}, "NaN at each"),
    ],
)
def test_errors_name_their_cause(options, message):
    with pytest.raises(ValueError, match=message):
        m.best_threshold(TEN_LABELS, TEN_SCORES, **options)


def test_an_objective_that_needs_both_classes_says_so():
    with pytest.raises(ValueError, match="no negative cases"):
        m.best_threshold([1, 1], [0.2, 0.4], "youden")


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("n_folds", [4, 5])
def test_each_fold_is_judged_at_a_threshold_tuned_without_it(n_folds, weighting):
    rng = np.random.default_rng(2)
    y, scores = draw_scored(rng, 200, 1000)
    weights = draw_weights(rng, 200, weighting)
    result = m.out_of_fold_threshold(
        y, scores, "cost", cost_fn=2, n_folds=n_folds, seed=7, sample_weight=weights
    )
    folds = m.stratified_folds(y, n_folds, seed=7)
    for fold, threshold in enumerate(result.fold_thresholds):
        rest = folds != fold
        table = exact_sweep(y[rest], scores[rest], None if weights is None else weights[rest])
        assert threshold == min(table, key=lambda row: row[2] + 2 * row[3])[0]
    assert (result.flagged == (scores >= result.fold_thresholds[folds])).all()
    assert result.counts == m.Counts.from_labels(y, result.flagged, sample_weight=weights)
    assert result.value == result.counts.fp + 2 * result.counts.fn
    assert result.threshold == sorted(result.fold_thresholds)[(n_folds - 1) // 2]


def test_out_of_fold_flags_every_row_even_a_weightless_one():
    y, scores = [1, *TEN_LABELS], [2, *TEN_SCORES]
    result = m.out_of_fold_threshold(y, scores, sample_weight=[0] + [1] * 10)
    without = m.out_of_fold_threshold(TEN_LABELS, TEN_SCORES)
    assert result.flagged.tolist() == [True, *without.flagged]


def test_out_of_fold_says_why_it_cannot_tune():
    with pytest.raises(ValueError, match="at least 2 positive"):
        m.out_of_fold_threshold([1] + [0] * 9, TEN_SCORES)
    with pytest.raises(ValueError, match="fold 1 of 5 held out: No threshold"):
        m.out_of_fold_threshold(TEN_LABELS, [0.5] * 10, min_precision=0.9)


def test_folds_are_even_in_every_class_and_follow_the_seed():
    y = np.repeat(["a", "b", "c"], [53, 11, 3])
    folds = m.stratified_folds(y, 5, seed=1)
    for rows in y == "a", y == "b", y == "c", y != "":
        assert np.ptp(np.bincount(folds[rows], minlength=5)) <= 1
    assert (folds == m.stratified_folds(y, 5, seed=1)).all()
    assert (folds != m.stratified_folds(y, 5, seed=2)).any()


@pytest.mark.parametrize("big", [10**7, 10**10])
def test_precisions_a_hair_apart_do_not_tie(big):
    weights = [big, 1, 1]  # big / (big + 1) at 2, then (big + 1) / (big + 2) at 1
    best = m.best_threshold([1, 0, 1], [2, 2, 1], "precision", sample_weight=weights)
    assert best.ties.tolist() == [1]
