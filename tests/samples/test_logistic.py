import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from labkit import samples
from labkit.samples import fit_logistic, logistic

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def cases(n_classes, size=300):
    generator = np.random.default_rng(n_classes)
    labels = generator.binomial(n_classes - 1, 0.3, size)
    centres = generator.normal(size=(n_classes, 3))
    return (centres[labels] + generator.normal(size=(size, 3))) * [1, 1000, 0.01] + 50, labels


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("l2", [0.01, 1, 30])
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 7.5}])
def test_agrees_with_scikit_learn(n_classes, l2, class_weight):
    features, labels = cases(n_classes)
    theirs = LogisticRegression(C=1 / l2, class_weight=class_weight, solver="newton-cg", tol=1e-10)
    pipeline = make_pipeline(StandardScaler(), theirs).fit(features[:200], labels[:200])
    expected = pipeline.predict_proba(features[200:])
    ours = fit_logistic(features[:200], labels[:200], l2=l2, class_weight=class_weight)
    np.testing.assert_allclose(
        ours.predict_proba(features[200:]),
        expected[:, 1] if n_classes == 2 else expected,
        atol=1e-7,
    )


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(("gamma", "weight"), [(0.5, 1), (2, 1), (2, 4), (5, 1)])
def test_focal_loss_agrees_with_a_general_minimiser(n_classes, gamma, weight):
    features, labels = cases(n_classes)
    standardised = scale(features)

    def probabilities(parameters):
        table = parameters.reshape(4, -1)
        logits = table[0] + standardised @ table[1:]
        return softmax(logits * [0, 1] if n_classes == 2 else logits, axis=1)

    def focal_loss(parameters):
        p = probabilities(parameters)[np.arange(len(labels)), labels]
        losses = -np.where(labels == 1, weight, 1) * (1 - p) ** gamma * np.log(p)
        return losses.sum() + (parameters.reshape(4, -1)[1:] ** 2).sum() / 2

    expected = probabilities(minimize(focal_loss, np.zeros(4 * n_classes)).x)
    model = fit_logistic(features, labels, focal_gamma=gamma, class_weight={1: weight})
    np.testing.assert_allclose(
        model.predict_proba(features), expected[:, 1] if n_classes == 2 else expected, atol=1e-5
    )


@pytest.mark.parametrize("data", [samples.thyroid, samples.spambase, samples.page_blocks])
def test_focal_loss_settles_on_real_data_and_is_less_confident(data):
    features, labels = data().features, data().labels
    focal = fit_logistic(features, labels, focal_gamma=2).predict_proba(features)
    assert abs(focal - 0.5).mean() < abs(data().scores - 0.5).mean()


def test_a_constant_feature_leaves_only_the_prevalence():
    model = fit_logistic([0.1] * 7, [1, 1, 0, 0, 0, 0, 0], l2=0)
    assert model.predict_proba([0.1, 5]) == pytest.approx(2 / 7)


@pytest.mark.parametrize("gamma", [0, 0.5, 2])
def test_separable_classes_without_a_penalty(gamma):
    model = fit_logistic([1, 2, 3, 4], [0, 0, 1, 1], l2=0, focal_gamma=gamma)
    assert model.predict_proba([-1e9, 2, 3, 1e9]) == pytest.approx([0, 0, 1, 1], abs=1e-3)


def test_pandas_and_booleans_work_and_inputs_are_left_alone():
    features, labels = cases(2)
    expected = fit_logistic(features, labels).predict_proba(features)
    frame = pd.DataFrame(features)
    model = fit_logistic(frame, pd.Series(labels == 1))
    assert model.predict_proba(frame) == pytest.approx(expected)
    assert np.array_equal(features, cases(2)[0])


def test_columns_follow_the_sorted_class_names():
    model = fit_logistic([[1, 0], [0, 1], [0, 0]], ["dog", "cat", "bird"])
    assert model.classes.tolist() == ["bird", "cat", "dog"]
    assert model.predict_proba([[1, 0], [0, 1], [0, 0]]).argmax(axis=1).tolist() == [2, 1, 0]


def test_unfinished_training_warns(monkeypatch):
    monkeypatch.setattr(logistic, "MAX_STEPS", 1)
    with pytest.warns(RuntimeWarning, match="not settled"):
        fit_logistic(*cases(2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"features": []}, "a row for each case"),
        ({"features": [1, 2, np.nan, 4]}, "nan in row 2"),
        ({"features": list("abcd")}, "table of numbers"),
        ({"features": np.zeros((4, 5000))}, "5,001 coefficients"),
        ({"labels": [0, 1]}, "4 .* 2|2 .* 4"),
        ({"labels": [1, 1, 1, 1]}, "two classes"),
        ({"labels": [0.1, 0.2, 0.8, 0.9]}, "scores|probabilities"),
        ({"labels": [0, 1, np.nan, 1]}, "2"),
        ({"labels": ["ok", "ok", "fraud", "fraud"]}, "positive"),
        ({"features": range(200), "labels": range(200)}, "200 classes"),
        ({"l2": -1}, "l2 must"),
        ({"focal_gamma": np.nan}, "focal_gamma must"),
        ({"class_weight": "even"}, "balanced"),
        ({"class_weight": [1, 2]}, "dict"),
        ({"class_weight": {2: 1}}, r"classes are \[0, 1\]"),
        ({"class_weight": {1: -1}}, "above 0"),
    ],
)
def test_bad_input_is_explained(change, message):
    with pytest.raises(ValueError, match=message):
        fit_logistic(**{"features": [1, 2, 3, 4], "labels": [0, 1, 0, 1], **change})


def test_predicting_from_other_features_is_refused():
    with pytest.raises(ValueError, match="trained on 3 features but was given 2"):
        fit_logistic(*cases(2)).predict_proba([[1, 2]])
