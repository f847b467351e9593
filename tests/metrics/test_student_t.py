"""Student's t, and the grouped intervals that use it, against SciPy."""

import numpy as np
import pytest
from scipy import stats

import labkit as lk
from labkit.metrics.student_t import t_quantile, t_tail


@pytest.mark.parametrize("degrees", [1, 1.3, 2, 4.5, 11, 300, 5e6])
@pytest.mark.parametrize("tail", [0.4, 0.1, 0.025, 0.005, 1e-5, 1e-10])
def test_quantiles_and_tails_are_scipys(degrees, tail):
    t = stats.t.isf(tail, degrees)
    assert t_quantile(tail, degrees) == pytest.approx(t, rel=2e-4)
    assert t_tail(t, degrees) == pytest.approx(tail, rel=2e-4)


@pytest.fixture
def twelve_groups():
    """Twelve groups, each with five rows of each class. So t has 11 degrees of freedom."""
    rng = np.random.default_rng(0)
    y = np.tile([0, 1], 60)
    a, b = rng.normal(size=(2, 120))
    return y, a + 0.5 * y, b, np.arange(120) // 10


@pytest.mark.parametrize("confidence", [0.8, 0.99, 0.999])
def test_a_grouped_auc_interval_widens_as_t_does(twelve_groups, confidence):
    y, a, _, groups = twelve_groups
    usual = lk.auc_interval(y, a, groups=groups)
    other = lk.auc_interval(y, a, groups=groups, confidence=confidence)
    expected = stats.t.ppf((1 + confidence) / 2, 11) / stats.t.ppf(0.975, 11)
    widening = (other.estimate - other.low) / (usual.estimate - usual.low)
    assert widening == pytest.approx(expected, rel=1e-4)


def test_a_grouped_p_value_is_from_t_and_agrees_with_the_interval(twelve_groups):
    y, a, b, groups = twelve_groups
    test = lk.compare_auc(y, a, b, groups=groups)
    assert test.p_value == pytest.approx(2 * stats.t.sf(abs(test.z), 11), rel=1e-4)
    just_touching = lk.compare_auc(y, a, b, groups=groups, confidence=1 - test.p_value)
    assert just_touching.low == pytest.approx(0, abs=1e-6)
