import math
from statistics import NormalDist

import numpy as np
import pytest
from scipy import stats

from labkit import metrics as m
from tests.metrics.cases import TEN_LABELS, TEN_SCORES, close, draw_scored, pair_matrix

Z = NormalDist().inv_cdf(0.975)


def pairwise_error(pairs):
    """DeLong's standard error, straight from the matrix of all pairs."""
    rows, columns = pairs.mean(axis=1), pairs.mean(axis=0)
    return math.sqrt(rows.var(ddof=1) / len(rows) + columns.var(ddof=1) / len(columns))


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
@pytest.mark.parametrize(("successes", "trials"), [(0, 7), (1, 1), (8, 10), (81, 263), (50, 50)])
def test_wilson_against_scipy(successes, trials, confidence):
    ours = m.wilson_interval(successes, trials, confidence=confidence)
    theirs = stats.binomtest(successes, trials).proportion_ci(confidence, "wilson")
    close([ours.estimate, ours.low, ours.high], [successes / trials, *theirs])
    assert 0 <= ours.low <= ours.estimate <= ours.high <= 1
    assert type(ours.low) is float


def test_wilson_covers():
    interval = m.wilson_interval(np.random.default_rng(0).binomial(60, 0.8, 5000), 60)
    assert 0.93 < np.mean((interval.low <= 0.8) & (interval.high >= 0.8)) < 0.97


def test_wilson_with_no_trials_or_too_few():
    with pytest.warns(m.UndefinedMetricWarning, match="no trials"):
        assert math.isnan(m.wilson_interval(0, 0).low)
    with pytest.raises(ValueError, match="cannot exceed"):
        m.wilson_interval(10, 8)
    with pytest.raises(ValueError, match="like 0.95"):
        m.wilson_interval(8, 10, confidence=95)


@pytest.mark.parametrize("levels", [3, 10, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_delong_against_the_pairwise_definition(seed, levels):
    rng = np.random.default_rng(seed)
    y, a = draw_scored(rng, 120, levels)
    b = a + rng.integers(-1, 2, len(y)) / 3
    pairs = pair_matrix(y, a)
    interval, margin = m.auc_interval(y, a), Z * pairwise_error(pairs)
    expected = np.clip(pairs.mean() + np.array([0, -margin, margin]), 0, 1)
    close([interval.estimate, interval.low, interval.high], expected)

    gaps = pairs - pair_matrix(y, b)
    result, error = m.compare_auc(y, a, b), pairwise_error(gaps)
    close([result.difference, result.z], [gaps.mean(), gaps.mean() / error])
    close(result.p_value, 2 * stats.norm.sf(abs(gaps.mean() / error)))
    close([result.low, result.high], [gaps.mean() - Z * error, gaps.mean() + Z * error])


def test_delong_covers_and_keeps_its_false_alarm_rate():
    rng, y = np.random.default_rng(0), np.arange(300) < 60
    true_auc, covered, alarms = NormalDist().cdf(1 / math.sqrt(2)), [], []
    for _ in range(1000):
        a, b = y + (rng.normal(size=300) + rng.normal(size=(2, 300))) / math.sqrt(2)
        interval = m.auc_interval(y, a)
        covered.append(interval.low <= true_auc <= interval.high)
        alarms.append(m.compare_auc(y, a, b).p_value < 0.05)
    assert 0.925 < np.mean(covered) < 0.97
    assert 0.03 < np.mean(alarms) < 0.075


def test_a_perfect_auc_has_no_width_and_says_so():
    with pytest.warns(UserWarning, match="separate the classes fully"):
        assert m.auc_interval([0, 0, 1, 1], [1, 2, 3, 4]) == m.Interval(1, 1, 1)


@pytest.mark.filterwarnings("error")
def test_models_that_rank_alike_do_not_differ():
    result = m.compare_auc(TEN_LABELS, TEN_SCORES, np.log(TEN_SCORES))
    assert (result.difference, result.z, result.p_value) == (0, 0, 1)


@pytest.mark.parametrize(
    ("y", "difference", "why"),
    [
        ([0, 0, 0, 1], 0.5, "one positive case"),
        ([0, 1, 1, 1], 0.5, "one negative case"),
        ([0, 0, 1, 1], 0.5, "by the same amount"),
        ([0, 0, 0, 0], math.nan, "no positive cases"),
    ],
)
def test_no_spread_means_no_test(y, difference, why):
    with pytest.warns(m.UndefinedMetricWarning, match=why):
        result = m.compare_auc(y, [1, 2, 3, 4], [1, 1, 1, 1])
    close([result.difference, result.p_value], [difference, math.nan])


def test_one_positive_gives_an_estimate_but_no_interval():
    with pytest.warns(m.UndefinedMetricWarning, match="one positive case"):
        interval = m.auc_interval([0, 1, 0], [1, 2, 3])
    close([interval.estimate, interval.low, interval.high], [0.5, math.nan, math.nan])
