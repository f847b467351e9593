import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, roc_auc_score

from labkit.samples import simulate, ten_cases


def test_ten_cases():
    labels, scores = ten_cases()
    assert roc_auc_score(labels, scores) == pytest.approx(17 / 25)
    assert [accuracy_score(labels, scores >= t) for t in (0.5, 0.87, 0.43)] == [0.5, 0.6, 0.4]


@pytest.mark.parametrize(
    ("size", "prevalence", "positives"),
    [(500, 0.1, 50), (99, 0.05, 5), (np.int32(10), 0.5, 5), (10, 0.01, 0)],
)
def test_the_number_of_positives_is_exact(size, prevalence, positives):
    labels, scores = simulate(size, prevalence)
    assert labels.shape == scores.shape == (size,)
    assert labels.sum() == positives


@pytest.mark.parametrize(("prevalence", "auc"), [(0.1, 0.85), (0.5, 0.6), (0.3, 0.99), (0.2, 0.5)])
def test_scores_are_calibrated_and_have_the_auc_asked_for(prevalence, auc):
    labels, scores = simulate(100_000, prevalence, auc)
    observed, predicted = calibration_curve(labels, scores, n_bins=10, strategy="quantile")
    assert roc_auc_score(labels, scores) == pytest.approx(auc, abs=0.006)
    assert observed == pytest.approx(predicted, abs=0.015)


def test_the_seed_decides_the_draw():
    assert np.array_equal(simulate(50, seed=1), simulate(50, seed=1))
    assert not np.array_equal(simulate(50, seed=1), simulate(50, seed=2))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("size", 0),
        ("size", 2.5),
        ("prevalence", 0),
        ("prevalence", 10),
        ("prevalence", np.nan),
        ("auc", 0.4),
        ("auc", 1),
    ],
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must"):
        simulate(**{"size": 100, name: value})
