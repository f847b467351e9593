import dataclasses
import lzma

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labkit import samples, stratified_folds

DATASETS = {
    "T3": samples.thyroid,
    "TSH": lambda: samples.thyroid("TSH"),
    "spambase": samples.spambase,
    "page_blocks": samples.page_blocks,
}


@pytest.fixture(params=DATASETS)
def data(request):
    return DATASETS[request.param]()


@pytest.mark.parametrize(
    ("name", "n_features", "class_sizes"),
    [
        ("T3", 14, [3012, 151]),
        ("TSH", 14, [3012, 151]),
        ("spambase", 57, [2785, 1812]),
        ("page_blocks", 10, [4913, 329, 28, 87, 115]),
    ],
)
def test_sizes(name, n_features, class_sizes):
    data = DATASETS[name]()
    assert data.features.shape == (sum(class_sizes), n_features)
    assert len(data.feature_names) == n_features
    assert np.bincount(data.labels).tolist() == class_sizes
    assert len(data.class_names) == len(class_sizes)


def test_the_thyroid_models_differ_only_in_the_blood_test():
    t3, tsh = samples.thyroid(), samples.thyroid("tsh")
    assert t3 is samples.thyroid("T3")
    assert np.array_equal(t3.labels, tsh.labels)
    assert np.array_equal(t3.features[:, :-1], tsh.features[:, :-1])
    assert (t3.feature_names[-1], tsh.feature_names[-1]) == ("T3", "TSH")


@pytest.mark.parametrize("test", ["T4", 3, None, ["T3"]])
def test_an_unknown_blood_test_lists_the_known(test):
    with pytest.raises(ValueError, match='"T3" or "TSH"'):
        samples.thyroid(test)


def test_the_t3_model_is_as_accurate_as_doing_nothing():
    data = samples.thyroid()
    assert np.count_nonzero(data.labels == (data.scores >= 0.5)) == 3012


# Scikit-learn's figures on other folds. The best F1 depends more on the folds, so it is checked
# on ours, in the next test.
@pytest.mark.parametrize(("test", "f1", "auc"), [("T3", 0.01, 0.76), ("TSH", 0.59, 0.95)])
def test_thyroid_figures(test, f1, auc):
    data = samples.thyroid(test)
    assert metrics.f1_score(data.labels, data.scores >= 0.5) == pytest.approx(f1, abs=0.01)
    assert metrics.roc_auc_score(data.labels, data.scores) == pytest.approx(auc, abs=0.01)


@pytest.mark.parametrize(("name", "best_f1"), [("T3", 0.410), ("TSH", 0.720), ("spambase", 0.912)])
def test_scikit_learn_gives_the_same_scores_and_best_f1(name, best_f1):
    data = DATASETS[name]()
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))
    folds = PredefinedSplit(stratified_folds(data.labels))
    theirs = cross_val_predict(model, data.features, data.labels, cv=folds, method="predict_proba")
    np.testing.assert_allclose(data.scores, theirs[:, 1], atol=1e-6)
    for scores in (theirs[:, 1], data.scores):
        precision, recall, _ = metrics.precision_recall_curve(data.labels, scores)
        every_f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
        assert every_f1.max() == pytest.approx(best_f1, abs=0.0005)


def test_spambase_figures():
    data = samples.spambase()
    assert metrics.roc_auc_score(data.labels, data.scores) == pytest.approx(0.97, abs=0.005)


def test_page_blocks_figures():
    data = samples.page_blocks()
    predicted = data.scores.argmax(axis=1)
    assert metrics.accuracy_score(data.labels, predicted) == pytest.approx(0.96, abs=0.005)
    assert metrics.f1_score(data.labels, predicted, average="macro") == pytest.approx(
        0.78, abs=0.02
    )
    assert data.scores.sum(axis=1) == pytest.approx(1, abs=1e-14)


def test_page_block_lines_run_the_way_their_names_say():
    data = samples.page_blocks()
    height, length = data.features[:, :2].T
    horizontal = data.labels == data.class_names.index("horizontal line")
    vertical = data.labels == data.class_names.index("vertical line")
    assert np.median(length[horizontal] / height[horizontal]) > 5
    assert np.median(height[vertical] / length[vertical]) > 5


def test_retraining_gives_the_frozen_scores(data):
    retrained = samples.out_of_fold_scores(data.features, data.labels)
    digits = 6 if retrained.ndim == 1 else 4
    np.testing.assert_allclose(data.scores, retrained, rtol=10.0 ** (1 - digits), atol=2e-12)


def test_no_score_is_certain(data):
    assert data.scores.min() > 0
    assert data.scores.max() < 1


def test_the_first_rows_are_a_fair_sample(data):
    assert np.mean(data.labels[:500] == 0) == pytest.approx(np.mean(data.labels == 0), abs=0.05)


def test_one_caller_cannot_spoil_the_data_for_the_next(data):
    for array in (data.features, data.labels, data.scores):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        data.scores = None


def test_repr():
    assert repr(samples.thyroid()).splitlines() == [
        "Thyroid (T3 model): 3,163 cases, 14 features",
        "  3,012 negative",
        "    151 hypothyroid",
    ]


def test_the_predictions_file_holds_the_thyroid_cases():
    table = pd.read_csv(samples.predictions_file())
    data = samples.thyroid()
    assert list(table) == ["patient", "diagnosis", "t3_model", "tsh_model"]
    assert table.patient.tolist() == list(range(1, 3164))
    assert table.diagnosis.tolist() == [data.class_names[label] for label in data.labels]
    np.testing.assert_allclose(table.t3_model, data.scores, rtol=1e-9)
    np.testing.assert_allclose(table.tsh_model, samples.thyroid("TSH").scores, rtol=1e-9)


def test_the_data_is_small_enough_to_travel_inside_a_notebook():
    files = sorted(samples.predictions_file().parent.glob("*.csv"))
    assert len(files) == 5
    assert len(lzma.compress(b"".join(file.read_bytes() for file in files))) < 400_000
