import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from sklearn.metrics import fbeta_score, precision_score, recall_score

from labkit.metrics import rates

pytestmark = pytest.mark.filterwarnings("error")


def exact_fbeta(p, r, beta):
    return (1 + beta**2) / (1 / p + beta**2 / r)


def some_rates(seed, count=200):
    rng = Random(seed)
    return [tuple(Fraction(rng.randint(1, 100), 100) for _ in "PR") for _ in range(count)]


@pytest.mark.parametrize(
    ("precision", "recall", "beta", "expected"),
    [
        (0.90, 0.50, 1, 0.6429),
        (0.70, 0.75, 1, 0.7241),
        (0.90, 0.10, 1, 0.1800),
        (0.85, 0.25, 1, 0.3864),
        (1.00, 0.001, 1, 0.0020),
        (1.00, 0.50, 1, 0.6667),
        (0.01, 0.99, 1, 0.0198),
        (0.80, 0.60, 1, 24 / 35),
        (0.62, 0.87, 0.5, 0.6578),
        (0.62, 0.87, 1, 0.7240),
        (0.62, 0.87, 2, 0.8051),
        (0.40, 0.60, 0.5, 0.4286),
    ],
)
def test_the_worked_examples(precision, recall, beta, expected):
    assert rates.fbeta(precision, recall, beta) == pytest.approx(expected, abs=5e-5)


def test_the_means_of_one_and_nine_are_plain_floats():
    means = [f(1, 9) for f in (rates.arithmetic_mean, rates.geometric_mean, rates.harmonic_mean)]
    assert repr(means) == "[5.0, 3.0, 1.8]"


@pytest.mark.parametrize("beta", [Fraction(3, 10), 1, 2, 1000])
def test_fbeta_agrees_with_fractions(beta):
    pairs = some_rates(0)
    expected = [float(exact_fbeta(p, r, beta)) for p, r in pairs]
    assert rates.fbeta(*np.array(pairs, dtype=float).T, beta) == pytest.approx(expected, rel=1e-12)


def test_fbeta_agrees_with_scikit_learn():
    labels = np.random.default_rng(0).integers(0, 2, (2, 50))
    ours = rates.fbeta(precision_score(*labels), recall_score(*labels), [0.5, 3])
    assert ours == pytest.approx([fbeta_score(*labels, beta=b) for b in (0.5, 3)], rel=1e-12)


def test_the_penalty_is_the_squared_gap_over_twice_the_sum():
    for p, r in [*some_rates(1), (Fraction(7, 10), Fraction(7, 10))]:
        assert 0 <= rates.penalty(p, r) == pytest.approx((p - r) ** 2 / (2 * (p + r)), abs=1e-12)


@pytest.mark.parametrize(("p", "r"), [(0.2, 0.9), (0.2, 0), (0, 0.9), (0, 0)])
def test_the_limits_are_precision_and_recall(p, r):
    assert rates.fbeta(p, r, [0, 1e200, math.inf]).tolist() == [p, r, r]


def test_a_zero_gives_zero_and_an_undefined_rate_stays_undefined():
    assert rates.fbeta([0, 1, 0], [0, 0, 1], 2).tolist() == [0, 0, 0]
    assert math.isnan(rates.fbeta(math.nan, 0.5))


def test_recall_needed_undoes_f1():
    for p, r in [*some_rates(2), *((Fraction(n, 100), Fraction(1)) for n in range(1, 101))]:
        assert rates.recall_needed(exact_fbeta(p, r, 1), p) == pytest.approx(r, rel=1e-9)
    assert np.isnan(rates.recall_needed(0.8, [0, 0.3, 0.4, 0.66])).all()
    assert rates.recall_needed(0, [0, 0.5]).tolist() == [0, 0]


def test_two_models_cross_only_if_their_order_differs_at_the_extremes():
    for first, second in zip(some_rates(3), some_rates(4), strict=True):
        beta = rates.crossing_beta(first, second)
        if (first[0] - second[0]) * (first[1] - second[1]) < 0:
            assert exact_fbeta(*first, beta) == pytest.approx(exact_fbeta(*second, beta), rel=1e-12)
        else:
            assert math.isnan(beta)
    assert rates.crossing_beta((0.9, 0.5), (0.7, 0.75)) == pytest.approx(math.sqrt(10 / 21))
    assert math.isnan(rates.crossing_beta((1, 0), (0.5, 0.5)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((85, 25), "precision must be a number from 0 to 1; got 85"),
        ((0.5, [0.1, -0.2]), "recall must be a number from 0 to 1; got -0.2"),
        (("0.5", 0.5), "precision must be a number"),
        ((0.5, 0.5, -1), "beta must be a number of 0 or more"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        rates.fbeta(*arguments)
