import math

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from labkit.samples import studies

pytestmark = pytest.mark.filterwarnings("error")


def wilson(k, n):
    return binomtest(k, n).proportion_ci(method="wilson")


def textbook(k, n):
    margin = 1.959964 * math.sqrt(k * (n - k) / n**3)
    return k / n - margin, k / n + margin


def bootstrap(k, n):
    """With endless resamples."""
    return binom.ppf([0.025, 0.975], n, k / n) / n


@pytest.mark.parametrize("interval", [wilson, textbook, bootstrap])
@pytest.mark.parametrize(("recall", "n"), [(0.95, 20), (0.72, 10)])
def test_coverage_and_width_agree_with_a_sum_over_every_outcome(interval, recall, n):
    chances = binom.pmf(range(n + 1), n, recall)
    low, high = np.array([interval(k, n) for k in range(n + 1)]).T
    found = studies.of_recall(recall, n, 200_000, method=interval.__name__)
    assert found.coverage == pytest.approx(chances @ ((low <= recall) & (recall <= high)), abs=0.01)
    assert found.width == pytest.approx(chances @ (high - low), abs=0.03)


def test_a_seed_gives_every_method_the_same_studies():
    first, same, other = (
        studies.of_recall(0.8, 30, 50, seed, method=method).estimate.tolist()
        for seed, method in [(1, "wilson"), (1, "bootstrap"), (2, "wilson")]
    )
    assert first == same != other


def test_delong_keeps_its_promise_with_many_positives_and_not_with_few():
    many, few = (studies.of_auc(0.95, positives, 600) for positives in (300, 3))
    assert many.estimate.mean() == pytest.approx(0.95, abs=0.002)
    assert many.coverage == pytest.approx(0.95, abs=0.03)
    assert few.coverage < 0.8


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: studies.of_recall(80, 10), "recall"),
        (lambda: studies.of_recall(0.8, 0), "positives"),
        (lambda: studies.of_recall(0.8, 10, 0), "n_studies"),
        (lambda: studies.of_recall(0.8, 10, method="exact"), "method"),
        (lambda: studies.of_auc(0.9, 1), "positives"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
