"""Curves, areas and losses against scikit-learn and the definitions."""

import math
import tracemalloc

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from labkit import metrics as m
from tests.metrics.cases import (
    WEIGHTINGS,
    close,
    draw_columns,
    draw_scored,
    draw_weights,
    exact_sweep,
    pair_matrix,
    quietly,
    use_every_shortcut,
)

DTYPES = [
    bool,
    np.int8,
    np.uint8,
    np.int32,
    np.uint64,
    np.float16,
    np.float32,
    float,
    np.longdouble,
]


def agree(name, *inputs, **options):
    ours = getattr(m, name)(*inputs, **options)
    theirs = quietly(getattr(sk, name), *inputs, **options)
    for a, b in zip(ours, theirs, strict=True) if name.endswith("curve") else [(ours, theirs)]:
        close(a, b)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("seed", range(12))
def test_binary_against_scikit_learn(seed, weighting):
    rng = np.random.default_rng(seed)
    y, scores = draw_scored(rng, rows=[2, 3, 20_000, None][min(seed, 3)])
    weights = {"sample_weight": draw_weights(rng, len(y), weighting)}
    for name in "roc_auc_score", "average_precision_score", "brier_score_loss", "log_loss":
        agree(name, y, scores, **weights)
    agree("roc_auc_score", y, scores, max_fpr=rng.choice([0.1, 0.25, 0.5, 1]), **weights)
    agree("log_loss", y, scores, normalize=False, **weights)
    agree("brier_score_loss", y, scores, scale_by_half=False, **weights)
    for drop in True, False:
        agree("roc_curve", y, scores, drop_intermediate=drop, **weights)
        agree("precision_recall_curve", y, scores, drop_intermediate=drop, **weights)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_areas_against_their_definitions(dtype, weighting, monkeypatch):
    use_every_shortcut(monkeypatch, many=0, block_rows=4)
    rng = np.random.default_rng(DTYPES.index(dtype))
    for _ in range(8):
        y, scores = draw_scored(rng)
        scores, weights = (scores * 127).astype(dtype), draw_weights(rng, len(y), weighting)
        w = np.ones(len(y)) if weights is None else weights
        pairs = np.average(pair_matrix(y, scores), weights=np.outer(w[y == 1], w[y == 0]))
        close(m.roc_auc_score(y, scores, sample_weight=weights), pairs)
        at = {score: tp / (tp + fp) for score, tp, fp, *_ in exact_sweep(y, scores, weights)[1:]}
        precisions = [float(at[score]) for score in scores[y == 1].tolist()]
        expected = np.average(precisions, weights=w[y == 1])
        close(m.average_precision_score(y, scores, sample_weight=weights), expected)


@pytest.mark.parametrize(
    "pair",
    [
        np.array([2**53, 2**53 + 1]),
        np.array([-(2**63), 1 - 2**63]),
        np.array([2**64 - 2, 2**64 - 1], np.uint64),
        np.array([1, np.nextafter(1, 2)]),
        np.array([0, 5e-324]),
        np.array([-1.7e308, 1.7e308]),
        np.array([1, np.nextafter(np.longdouble(1), 2)]),
    ],
)
@pytest.mark.parametrize("weights", [None, [1, 2]])
@pytest.mark.filterwarnings("error")
def test_distinct_scores_are_never_merged(pair, weights):
    assert m.roc_auc_score([0, 1], pair, sample_weight=weights) == 1
    assert m.average_precision_score([0, 1], pair, sample_weight=weights) == 1
    assert len(set(m.roc_curve([0, 1], pair, sample_weight=weights)[2])) == 3
    best = m.best_threshold([0, 1], pair, sample_weight=weights)
    assert (pair >= best.threshold).tolist() == [False, True]
    assert m.sweep([0, 1], pair, sample_weight=weights).at(pair[1]).f1 == 1


def test_the_two_zeros_tie():
    assert m.roc_auc_score([0, 1], [-0.0, 0.0]) == 0.5
    assert len(m.sweep([0, 1], [-0.0, 0.0]).thresholds) == 2


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("average", ["macro", "weighted", "micro", None])
def test_columns_against_scikit_learn(average, weighting):
    rng = np.random.default_rng(WEIGHTINGS.index(weighting))
    y, columns = draw_columns(rng)
    weights = {"sample_weight": draw_weights(rng, len(y), weighting)}
    agree("roc_auc_score", y, columns, multi_class="ovr", average=average, **weights)
    agree("average_precision_score", y, columns, average=average, **weights)
    if weighting == "none" and average in ("macro", "weighted"):
        agree("roc_auc_score", y, columns, multi_class="ovo", average=average)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_losses_of_columns_against_scikit_learn(classes, weighting):
    rng = np.random.default_rng(classes)
    y, columns = draw_columns(rng, classes=classes)
    for name in "log_loss", "brier_score_loss":
        agree(
            name, np.array(list("abcd"))[y], columns, sample_weight=draw_weights(rng, 40, weighting)
        )


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        (m.log_loss, {}),
        (m.brier_score_loss, {}),
        (m.average_precision_score, {"average": "weighted"}),
        (m.roc_auc_score, {"multi_class": "ovr"}),
        (m.roc_auc_score, {"multi_class": "ovo"}),
    ],
)
def test_labels_orders_the_columns(metric, options):
    y, columns = draw_columns(np.random.default_rng(0))
    order = [2, 0, 3, 1]
    close(metric(y, columns[:, order], labels=order, **options), metric(y, columns, **options))


def test_a_class_absent_from_the_truth():
    y, columns = [0, 1], [[0.6, 0.3, 0.1], [0.2, 0.7, 0.1]]
    with pytest.warns(m.UndefinedMetricWarning, match="ROC AUC for 2"):
        each = m.roc_auc_score(y, columns, labels=[0, 1, 2], multi_class="ovr", average=None)
    close(each, [1, 1, math.nan])
    close(m.log_loss(y, columns, labels=[0, 1, 2]), -math.log(0.42) / 2)
    close(m.log_loss(["no", "no"], [0.4, 0.3], labels=["no", "yes"]), -math.log(0.42) / 2)


@pytest.mark.parametrize("name", ["roc_curve", "precision_recall_curve", "average_precision_score"])
def test_no_positives_follows_scikit_learn_and_says_why(name):
    with pytest.warns(m.UndefinedMetricWarning, match="no positive cases"):
        agree(name, [0, 0, 0], [0.1, 0.5, 0.3])


@pytest.mark.parametrize("dtype", [np.float32, float])
def test_a_confident_mistake_costs_a_finite_amount(dtype):
    close(m.log_loss([1, 0], np.array([0, 1], dtype)), -math.log(np.finfo(dtype).eps))


def test_rows_that_do_not_add_up_are_reported():
    with pytest.warns(UserWarning, match="adds up to 0.9"):
        m.log_loss([0, 1], [[0.5, 0.4], [0.5, 0.5]])


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
@pytest.mark.parametrize("n_bins", [1, 5, 10, 100])
def test_calibration_curve(strategy, n_bins):
    rng = np.random.default_rng(n_bins)
    for levels in 1, 10, 10**9:
        y, scores = draw_scored(rng, 50, levels)
        options = {"n_bins": n_bins, "strategy": strategy}
        close(m.calibration_curve(y, scores, **options), calibration_curve(y, scores, **options))


def test_auc_of_any_curve():
    x, y = np.array([0, 100, 100, 250], np.uint8), np.array([200, 250, 10, 0], np.uint8)
    assert m.auc(x, y) == m.auc(x[::-1], y[::-1]) == 22_500 + 750


def test_sparse_labels_allocate_nothing_large():
    m.f1_score([3, 10**9], [3, 3], pos_label=3)  # NumPy may import more of itself on first use
    tracemalloc.start()
    m.f1_score([3, 10**9], [3, 3], pos_label=3)
    m.roc_auc_score([3, 10**9], [0.1, 0.2], pos_label=3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000
