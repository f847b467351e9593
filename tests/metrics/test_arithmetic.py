import numpy as np
import pytest

from labkit.metrics.arithmetic import quantiles


@pytest.mark.parametrize("size", [1, 2, 3, 11, 40, 1000])
def test_quantiles_are_numpys_to_the_last_bit(size):
    rng = np.random.default_rng(size)
    shares = [0, 0.025, 0.1, 0.5, 0.975, 1, *rng.random(20)]
    for values in (rng.random(size), rng.random(size).round(1)):
        assert quantiles(values, shares).tolist() == np.quantile(values, shares).tolist()


def test_an_infinite_value_is_not_interpolated():
    assert quantiles(np.array([1, np.inf, 2]), [0.1, 0.6, 0.9]).tolist() == [1, 2, np.inf]
