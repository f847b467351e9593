"""Every function that takes a `seed` or a `confidence` really uses it."""

import inspect

import numpy as np
import pytest

from labkit import metrics, samples
from labkit.samples import studies

LABELS, SCORES = samples.simulate(120, prevalence=0.4, auc=0.75)
OTHER_SCORES = SCORES + np.random.default_rng(0).normal(0, 0.2, 120)
FLAGS, OTHER_FLAGS = (SCORES >= 0.5).astype(int), (OTHER_SCORES >= 0.4).astype(int)
GROUPS = np.arange(120) // 2
FEW = {"n_resamples": 200}

# (function, arguments, options). A function is listed once for each method that it has.
CALLS = [
    (metrics.wilson_interval, (18, 25), {}),
    (metrics.auc_interval, (LABELS, SCORES), {}),
    (metrics.auc_interval, (LABELS, SCORES), {"groups": GROUPS}),
    (metrics.compare_auc, (LABELS, SCORES, OTHER_SCORES), {}),
    (metrics.compare_auc, (LABELS, SCORES, OTHER_SCORES), {"groups": GROUPS}),
    (metrics.macro_f1_interval, (LABELS, FLAGS), {}),
    (metrics.macro_f1_interval, (LABELS, FLAGS), {"groups": GROUPS}),
    (metrics.bootstrap_interval, (LABELS, SCORES), FEW),
    (metrics.bootstrap_interval, (LABELS, SCORES), {**FEW, "groups": GROUPS}),
    (metrics.bootstrap_interval, (LABELS, SCORES, "f1"), {**FEW, "threshold": 0.5}),
    (metrics.bootstrap_values, (LABELS, SCORES), FEW),
    (metrics.difference_interval, (LABELS, FLAGS, OTHER_FLAGS), FEW),
    (metrics.difference_interval, (LABELS, FLAGS, OTHER_FLAGS), {**FEW, "groups": GROUPS}),
    (metrics.estimate_rate, (LABELS, FLAGS, OTHER_FLAGS), {}),
    (metrics.stratified_folds, (LABELS,), {}),
    (metrics.stratified_folds, (LABELS,), {"groups": GROUPS}),
    (metrics.out_of_fold_threshold, (LABELS, SCORES), {}),
    (samples.simulate, (20,), {}),
    (samples.out_of_fold_scores, (SCORES, LABELS), {}),
    (samples.platt_scale, (LABELS, SCORES), {}),
    (studies.of_auc, (0.8, 20, 3), {}),
    (studies.of_recall, (0.6, 50, 3), {"method": "wilson"}),
    (studies.of_recall, (0.6, 50, 3), {"method": "textbook"}),
    (studies.of_recall, (0.6, 50, 3), {"method": "bootstrap"}),
]


def takes(function, parameter):
    return parameter in inspect.signature(function).parameters


def each_call_with(parameter):
    calls = [call for call in CALLS if takes(call[0], parameter)]
    names = [function.__name__ for function, _, _ in calls]
    return pytest.mark.parametrize(("function", "arguments", "options"), calls, ids=names)


@each_call_with("seed")
def test_the_seed_decides_the_result(function, arguments, options):
    first, again, other = (repr(function(*arguments, **options, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


@each_call_with("confidence")
def test_less_confidence_gives_a_narrower_interval(function, arguments, options):
    """The middle 50% of a bell curve is 0.674 / 1.960 as wide as its middle 95%."""
    narrow = function(*arguments, **options, confidence=0.5)
    wide = function(*arguments, **options, confidence=0.95)
    ratio = (narrow.high - narrow.low) / (wide.high - wide.low)
    assert np.mean(ratio) == pytest.approx(0.674 / 1.960, abs=0.08)
