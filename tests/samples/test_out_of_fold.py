import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labkit import samples, stratified_folds
from labkit.samples import out_of_fold_scores, platt_scale, simulate

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("load", [samples.thyroid, samples.spambase, samples.page_blocks])
def test_agrees_with_scikit_learn_on_the_same_folds(load):
    features, labels = load().features[:1500], load().labels[:1500]
    theirs = LogisticRegression(class_weight="balanced", solver="newton-cholesky", tol=1e-10)
    expected = cross_val_predict(
        make_pipeline(StandardScaler(), theirs),
        features,
        labels,
        cv=PredefinedSplit(stratified_folds(labels, n_folds=3, seed=4)),
        method="predict_proba",
    )
    scores = out_of_fold_scores(features, labels, n_folds=3, seed=4, class_weight="balanced")
    np.testing.assert_allclose(scores, expected[:, 1] if scores.ndim == 1 else expected, atol=1e-6)


def test_a_class_with_one_case_is_named():
    with pytest.raises(ValueError, match="Class 2 has only one case"):
        out_of_fold_scores(range(11), [0, 1] * 5 + [2])


@pytest.mark.parametrize(
    "distort",
    [lambda p: p, lambda p: expit(0.4 * logit(p) + 2), lambda p: 30 * logit(p) - 7],
    ids=["calibrated", "reweighted", "raw"],
)
def test_platt_scaling_recovers_the_true_probabilities(distort):
    labels, truth = simulate(20_000)
    assert abs(platt_scale(labels, distort(truth)) - truth).mean() < 0.004


def test_platt_scaling_fits_each_fold_on_the_others():
    labels, scores = simulate(400, prevalence=0.3)
    expected = cross_val_predict(
        LogisticRegression(C=1e9, tol=1e-8),
        logit(scores)[:, None],
        labels,
        cv=PredefinedSplit(stratified_folds(labels, n_folds=4, seed=2)),
        method="predict_proba",
    )
    assert platt_scale(labels, scores, n_folds=4, seed=2) == pytest.approx(expected[:, 1], abs=5e-4)


def test_platt_scaling_takes_scores_of_exactly_0_and_1():
    labels = np.array([0, 1] * 10)
    recalibrated = platt_scale(labels, labels.astype(float))
    assert recalibrated == pytest.approx(labels, abs=0.01)
    assert np.isfinite(logit(recalibrated)).all()


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        ([0, 1] * 5, [0.5] * 9, "10 .* 9|9 .* 10"),
        ([0, 1] * 5, [0.5] * 9 + [np.nan], "scores.* 9"),
        ([0, 1, 2] * 5, [0.5] * 15, "two classes"),
        ([], [], "empty"),
    ],
)
def test_platt_scaling_explains_bad_input(labels, scores, message):
    with pytest.raises(ValueError, match=message):
        platt_scale(labels, scores)


@pytest.mark.parametrize("recalibrate", [False, True])
def test_a_groups_own_labels_never_reach_its_scores(recalibrate):
    """Swap two labels within one group. Every other fold's model sees that, and its own must not."""
    groups, labels = np.repeat(np.arange(20), 2), np.tile([0, 1], 20)
    values = np.random.default_rng(0).normal(labels)
    swapped = np.r_[1, 0, labels[2:]]
    before, after = (
        platt_scale(each, values, groups=groups)
        if recalibrate
        else out_of_fold_scores(values, each, groups=groups)
        for each in (labels, swapped)
    )
    unmoved = np.isclose(before, after, rtol=0, atol=1e-12).reshape(20, 2)
    assert unmoved[0].all()
    assert sorted(unmoved.sum(axis=1)) == [0] * 16 + [2] * 4


def test_a_class_within_one_group_is_named():
    with pytest.raises(ValueError, match="class 1 is in one fold"):
        out_of_fold_scores(range(8), [1, 1] + [0] * 6, groups=[0, 0, 1, 2, 3, 4, 5, 6])
