"""Rows in groups. `make bench BENCHES=coverage` measures coverage more finely."""

import math

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import labkit as lk
from labkit.metrics.intervals import t_correction
from tests.metrics.grouped import Images, images

INTERVALS = {
    "DeLong": lambda d, g: lk.auc_interval(d.y, d.a, groups=g),
    "paired DeLong": lambda d, g: lk.compare_auc(d.y, d.a, d.b, groups=g),
    "AUC": lambda d, g: lk.bootstrap_interval(d.y, d.a, groups=g),
    "AP": lambda d, g: lk.bootstrap_interval(d.y, d.a, "average_precision", groups=g),
    "F1": lambda d, g: lk.bootstrap_interval(d.y, d.a, "f1", threshold=0.7, groups=g),
    "best F1": lambda d, g: lk.bootstrap_interval(
        d.y, d.a, lambda s: s.best().value, 300, groups=g
    ),
    "difference": lambda d, g: lk.difference_interval(
        d.y, d.a > 0.7, d.b > 0.7, "f1", 10_000, groups=g
    ),
    "macro F1": lambda d, g: lk.macro_f1_interval(d.y, d.a > 0.7, groups=g),
}
DATA = images(np.random.default_rng(0), 80)


@pytest.mark.parametrize("name", INTERVALS)
def test_repeating_rows_within_their_groups_leaves_an_interval_as_wide(name):
    repeated = Images(*(column.repeat(10) for column in DATA))
    rows = np.arange(len(DATA.y))

    def width(data, groups):
        found = INTERVALS[name](data, groups)
        return found.high - found.low

    assert width(repeated, rows.repeat(10)) == pytest.approx(width(DATA, rows), rel=0.02)
    assert width(repeated, None) < 0.4 * width(DATA, None)
    # Without groups the bootstrap fixes the class sizes, which narrows these three by about a fifth.
    most = 1.4 if name in ("AP", "F1", "best F1") else 1.1
    assert 0.9 < width(repeated, rows.repeat(10)) / width(DATA, None) < most


@pytest.mark.parametrize("name", INTERVALS)
def test_groups_may_be_named_with_text(name):
    names = [f"patient {number:02}" for number in DATA.patient]
    assert INTERVALS[name](DATA, names) == INTERVALS[name](DATA, DATA.patient)


@pytest.mark.parametrize("name", INTERVALS)
def test_groups_that_cannot_be_used_are_refused(name):
    for groups, cause in [
        (DATA.patient[1:], "lengths differ"),
        (0 * DATA.patient, "same group"),
        (np.r_[np.nan, DATA.patient[1:]], "groups must have no missing.* row 0"),
    ]:
        with pytest.raises(ValueError, match=cause):
            INTERVALS[name](DATA, groups)


@pytest.mark.parametrize(
    ("metric", "threshold", "theirs"),
    [
        ("roc_auc", None, metrics.roc_auc_score),
        ("average_precision", None, metrics.average_precision_score),
        ("mcc", 0.7, lambda y, scores: metrics.matthews_corrcoef(y, scores >= 0.7)),
    ],
)
def test_each_resample_is_that_of_a_loop_over_scikit_learn(metric, threshold, theirs):
    y, scores, _, patient = images(np.random.default_rng(1), 40, one_diagnosis=False)
    scores, rng = scores.round(1), np.random.default_rng(7)
    rows_of = [np.flatnonzero(patient == number) for number in range(40)]
    drawn = [np.concatenate([rows_of[k] for k in rng.integers(40, size=40)]) for _ in range(20)]
    ours = lk.bootstrap_values(y, scores, metric, 20, 7, threshold=threshold, groups=patient)
    assert ours == pytest.approx([theirs(y[rows], scores[rows]) for rows in drawn])


def test_delong_with_groups_agrees_with_leaving_out_one_group_at_a_time():
    y, scores, _, patient = images(np.random.default_rng(2), 150, one_diagnosis=False)
    without = [metrics.roc_auc_score(y[patient != k], scores[patient != k]) for k in range(150)]
    found = lk.auc_interval(y, scores, groups=patient)
    jackknife = math.sqrt(149 * np.var(without))
    assert (found.high - found.low) / 2 == pytest.approx(2 * jackknife, rel=0.04)


@pytest.mark.parametrize("cases", [5, 10, 30, 100])
@pytest.mark.parametrize("confidence", [0.5, 0.8, 0.95, 0.99, 0.9999])
def test_the_allowance_for_few_cases_is_students(cases, confidence):
    side = (1 + confidence) / 2
    expected = stats.t.ppf(side, cases - 1) / stats.norm.ppf(side)
    assert t_correction(cases, confidence) == pytest.approx(expected, rel=1e-4)


def test_a_class_in_one_group_has_no_spread():
    y, scores, groups = [1, 1, 0, 0, 0], [0.9, 0.3, 0.4, 0.2, 0.1], [1, 1, 2, 3, 4]
    with pytest.warns(lk.UndefinedMetricWarning, match="one group"):
        assert math.isnan(lk.auc_interval(y, scores, groups=groups).low)
    with pytest.raises(ValueError, match="at least 2 groups"):
        lk.out_of_fold_threshold(y, scores, n_folds=2, groups=groups)
    with pytest.raises(ValueError, match="4 groups cannot fill 5 folds"):
        lk.stratified_folds(y, groups=groups)


@pytest.mark.parametrize("seed", range(6))
def test_folds_keep_each_group_whole_and_share_out_the_positives(seed):
    y, _, _, patient = images(np.random.default_rng(seed), 80, one_diagnosis=seed % 2)
    folds = lk.stratified_folds(y, 5, seed, groups=patient)
    assert len(set(zip(patient, folds, strict=True))) == 80
    assert np.ptp(np.bincount(folds[y], minlength=5)) <= np.bincount(patient[y]).max()


def test_out_of_fold_tuning_never_sees_a_copy_of_the_row_that_it_judges():
    y, scores = DATA.y, DATA.a
    rows = np.arange(len(y))
    once = lk.out_of_fold_threshold(y, scores, groups=rows)
    copied = lk.out_of_fold_threshold(y.repeat(10), scores.repeat(10), groups=rows.repeat(10))
    assert (copied.flagged == once.flagged.repeat(10)).all()
    assert lk.out_of_fold_threshold(y.repeat(10), scores.repeat(10)).value > copied.value


def test_rows_of_weight_zero_are_in_no_group():
    y, scores, _, patient = DATA
    kept = patient % 7 > 0
    weighted = lk.out_of_fold_threshold(y, scores, groups=patient, sample_weight=kept * 1)
    assert (
        weighted.counts
        == lk.out_of_fold_threshold(y[kept], scores[kept], groups=patient[kept]).counts
    )


@pytest.mark.parametrize("name", ["AUC", "F1", "difference"])
def test_a_bootstrap_of_few_groups_warns(name):
    with pytest.warns(UserWarning, match="fewer than 10 groups"):
        INTERVALS[name](DATA, DATA.patient % 3)
