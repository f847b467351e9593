import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from labkit import samples, stratified_folds
from labkit.samples import leaks, neighbours


def test_the_best_features_are_scikit_learns():
    features, labels = leaks.noise(61, 300)
    features *= np.arange(1, 301)
    expected = np.argsort(-SelectKBest().fit(features, labels).scores_)[:20]
    assert leaks.best_features(features, labels, 20).tolist() == expected.tolist()


def test_only_the_given_rows_are_looked_at():
    features, labels = leaks.noise(60, 300)
    rows = np.arange(60) % 3 > 0
    expected = np.argsort(-SelectKBest().fit(features[rows], labels[rows]).scores_)[:20]
    assert leaks.best_features(features, labels, 20, rows=rows).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("rows", "message"),
    [([0, 1, 2], "True or False"), ([True], "3 rows"), ([False, True, True], "both classes")],
)
def test_bad_rows_are_explained(rows, message):
    with pytest.raises(ValueError, match=message):
        leaks.best_features([1, 2, 3], [0, 1, 1], 1, rows=rows)


def test_a_constant_feature_is_picked_last():
    assert leaks.best_features([[7, 1], [7, 3], [7, 2]], [0, 1, 1], 2).tolist() == [1, 0]


def test_noise_looks_excellent_only_if_features_are_picked_before_the_split():
    early, late = [], []
    for seed in range(8):
        features, labels = leaks.noise(100, 2000, seed)
        picked = features[:, leaks.best_features(features, labels, 20)]
        early.append(roc_auc_score(labels, samples.out_of_fold_scores(picked, labels)))
        inside = make_pipeline(SelectKBest(k=20), LogisticRegression())
        late.append(cross_val_score(inside, features, labels, scoring="roc_auc").mean())
    assert np.mean(early) == pytest.approx(0.95, abs=0.02)
    assert np.mean(late) == pytest.approx(0.5, abs=0.08)


def test_the_repeats_in_our_own_data_do_little_harm():
    tsh, spam = samples.thyroid("TSH"), samples.spambase()
    both_tests = np.c_[tsh.features, samples.thyroid("T3").features[:, -1]]
    for features, labels, repeats in [
        (both_tests, tsh.labels, 414),
        (spam.features, spam.labels, 394),
    ]:
        groups = leaks.row_groups(features)
        assert len(features) - len(set(groups)) == repeats
        apart, together = (
            roc_auc_score(labels, samples.out_of_fold_scores(features, labels, groups=each))
            for each in (None, groups)
        )
        assert 0 < apart - together < 0.01


def test_only_equal_rows_share_a_group():
    assert leaks.row_groups([[1, 0.0], [0, 1], [1, -0.0]]).tolist() == [1, 0, 1]


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_payments_flatter(seed):
    features, labels, months = leaks.payments(seed)
    past = months <= 9
    shuffled = neighbours.out_of_fold(features, labels, stratified_folds(labels))[~past]
    forward = neighbours.scores(features[past], labels[past], features[~past])
    assert roc_auc_score(labels[~past], shuffled) > roc_auc_score(labels[~past], forward) + 0.2


@pytest.mark.parametrize(
    ("labels", "keep", "message"),
    [([0, 1, 1], 2, "only 1 features"), ([0, 1, 2], 1, "two classes")],
)
def test_bad_input_is_explained(labels, keep, message):
    with pytest.raises(ValueError, match=message):
        leaks.best_features([1, 2, 3], labels, keep)
