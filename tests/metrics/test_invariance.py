"""What must hold for every metric."""

import dataclasses
import inspect
import math
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest

from labkit import metrics as m
from tests.metrics.cases import close, draw_scored

pytestmark = pytest.mark.filterwarnings("error")

Y, SCORES = draw_scored(np.random.default_rng(0), 60, 20)
GUESS = (SCORES >= 0.5).astype(int)
WEIGHTS = np.random.default_rng(1).integers(0, 4, len(Y))

OF_LABELS = [
    m.Counts.from_labels,
    m.accuracy_score,
    m.balanced_accuracy_score,
    partial(m.classification_report, output_dict=True),
    m.cohen_kappa_score,
    m.confusion_matrix,
    m.f1_score,
    partial(m.fbeta_score, beta=2),
    m.hamming_loss,
    m.jaccard_score,
    m.macro_f1_interval,
    m.matthews_corrcoef,
    m.multilabel_confusion_matrix,
    partial(m.precision_recall_fscore_support, average="binary"),
    m.precision_score,
    m.recall_score,
]
OF_PROBABILITIES = [m.brier_score_loss, m.calibration_curve, m.log_loss]
OF_RANKS = [
    m.auc_interval,
    m.average_precision_score,
    partial(m.bootstrap_interval, n_resamples=20),
    partial(m.bootstrap_values, n_resamples=20),
    partial(m.compare_auc, score_b=np.zeros(len(Y))),
    m.roc_auc_score,
]
OF_THRESHOLDS = [m.best_threshold, m.det_curve, m.precision_recall_curve, m.roc_curve, m.sweep]
BY_RANDOM_FOLDS = [m.out_of_fold_threshold]
OF_THE_TOP = [partial(m.top_k_accuracy_score, k=1)]
OF_SCORES = OF_PROBABILITIES + OF_RANKS + OF_THRESHOLDS + OF_THE_TOP + BY_RANDOM_FOLDS
ALL = OF_LABELS + OF_SCORES


def name(metric):
    return getattr(metric, "func", metric).__name__


def each(metrics, taking=None):
    chosen = [f for f in metrics if not taking or taking in inspect.signature(f).parameters]
    return pytest.mark.parametrize("metric", chosen, ids=name)


def second(metric):
    return GUESS if metric in OF_LABELS else SCORES


def numbers(result):
    """Every number in a result, in order."""
    if dataclasses.is_dataclass(result):
        result = {key: value for key, value in vars(result).items() if key[0] != "_"}
    if isinstance(result, dict | tuple):
        parts = result.values() if isinstance(result, dict) else result
        return [number for part in parts if part is not None for number in numbers(part)]
    assert type(result) in (int, float, np.ndarray)  # never np.float64, which prints its type
    return np.ravel(result).tolist()


def same(a, b):
    close(numbers(a), numbers(b))


def test_no_metric_is_left_out():
    functions = {n for n in m.__all__ if inspect.isfunction(getattr(m, n))}
    other_inputs = {"auc", "one_vs_rest", "stratified_folds", "wilson_interval"}
    other_inputs |= {"difference_interval", "mcnemar_test"}  # two sets of decisions: test_paired.py
    other_inputs |= {"estimate_rate"}  # a check and a pile: test_true_rate.py
    assert functions - set(map(name, ALL)) == other_inputs


@each([metric for metric in ALL if metric not in BY_RANDOM_FOLDS])
def test_row_order_does_not_matter(metric):
    order = np.random.default_rng(2).permutation(len(Y))
    same(metric(Y[order], second(metric)[order]), metric(Y, second(metric)))


@each(ALL)
def test_containers_do_not_matter_and_are_not_modified(metric):
    def read_only(values):
        return np.broadcast_to(values, values.shape)

    for container in [
        read_only,
        np.ndarray.tolist,
        tuple,
        lambda values: values[:, None],
        lambda values: values.repeat(2)[::2],
        lambda values: values.astype(object),
        lambda values: values.astype(values.dtype.newbyteorder()),
        lambda values: pd.Series(values, index=np.arange(len(values))[::-1]),
        lambda values: pd.Series(values).convert_dtypes(),
        lambda values: pd.Series(values, dtype="category"),
        pd.DataFrame,
    ]:
        same(metric(container(Y), container(second(metric))), metric(Y, second(metric)))


@each(ALL)
@pytest.mark.parametrize("names", [(False, True), (-1, 1), (0.0, 1.0), ("no", "yes"), (3, 10**9)])
def test_the_classes_names_do_not_matter(metric, names):
    renamed = np.array(names)
    other = renamed[GUESS] if metric in OF_LABELS else SCORES
    must_say = names[1] != 1 and "pos_label" in inspect.signature(metric).parameters
    options = {"pos_label": names[1]} if must_say else {}
    same(metric(pd.Series(renamed[Y]), other, **options), metric(Y, second(metric)))
    if must_say:
        for wrong in {}, {"pos_label": "Yes"}:
            with pytest.raises(ValueError, match="pos_label"):
                metric(renamed[Y], other, **wrong)


@each(ALL, taking="pos_label")
def test_either_class_can_be_positive(metric):
    other = 1 - GUESS if metric in OF_LABELS else SCORES
    same(metric(1 - Y, other, pos_label=0), metric(Y, second(metric)))


@each(OF_RANKS)
def test_only_the_order_of_scores_matters(metric):
    same(metric(Y, np.exp(9 * SCORES) - 50), metric(Y, SCORES))


@each([metric for metric in ALL if metric not in BY_RANDOM_FOLDS], taking="sample_weight")
@pytest.mark.parametrize("dtype", [np.uint8, int, np.float16, float])
def test_a_weight_is_that_many_copies_and_zero_is_none(metric, dtype):
    # The extra row would be a third class, or a new threshold, if it counted at all.
    y, other = np.append(Y, 7), np.append(second(metric), 7 if metric in OF_LABELS else 0.123)
    weights = np.append(WEIGHTS, 0).astype(dtype)
    weights.flags.writeable = False
    copies = metric(Y.repeat(WEIGHTS), second(metric).repeat(WEIGHTS))
    same(metric(y, other, sample_weight=weights), copies)


def with_row_3(values, bad):
    return [*values[:3].tolist(), bad, *values[4:].tolist()]


@each(ALL)
def test_bad_input_is_refused_with_its_cause(metric):
    other = second(metric)
    for y, values, message in [
        (Y, other[:-1], "has 60 and .* has 59 rows"),
        ([], [], "is empty"),
        (1, other, "must be a list"),
        (with_row_3(Y, math.nan), other, "row 3 "),
        (with_row_3(Y, None), other, "row 3 "),
        (with_row_3(Y.astype(str), math.nan), other, "row 3 "),
        (pd.Series(with_row_3(Y == 1, pd.NA), dtype="boolean"), other, "row 3 "),
        (with_row_3(Y, "yes"), other, "mixes text with numbers"),
        (Y, with_row_3(other, math.nan), "row 3 "),
        (Y, with_row_3(other, math.inf), "row 3 "),
        (Y, with_row_3(other, None), "row 3 "),
        (Y, other.astype(str), "Text labels never equal|must hold numbers"),
        (Y, np.ma.masked_greater(other, 0.5), "masked"),
        (SCORES, Y, "score >= 0.5"),
        (np.c_[Y, Y], other, "[Mm]ultilabel"),
        ([[0], [0, 1]], other, "Multilabel"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(y, values)


@each(ALL)
@pytest.mark.parametrize("kind", [int, str])
def test_an_id_column_is_noticed(metric, kind):
    ids = np.arange(3000).astype(kind)
    with warnings.catch_warnings(), pytest.raises((ValueError, UserWarning), match="ID column"):
        warnings.simplefilter("error")
        metric(ids, ids if metric in OF_LABELS else np.zeros(3000))


@each(ALL, taking="sample_weight")
def test_bad_weights_are_refused(metric):
    for weights, message in [
        (with_row_3(WEIGHTS, -1), "not be negative, but row 3 "),
        (with_row_3(WEIGHTS, math.nan), "row 3 "),
        (WEIGHTS[1:], "sample_weight has 59"),
        (WEIGHTS * 0, "above zero"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(Y, second(metric), sample_weight=weights)


@each(OF_LABELS)
def test_probabilities_are_not_labels(metric):
    with pytest.raises(ValueError, match="score >= 0.5"):
        metric(Y, SCORES)


@each(OF_PROBABILITIES)
def test_scores_are_not_probabilities(metric):
    with pytest.raises(ValueError, match="from 0 to 1, but row 3 "):
        metric(Y, with_row_3(SCORES, 1.5))


@each(OF_RANKS + OF_THRESHOLDS)
def test_both_columns_of_predict_proba_get_advice(metric):
    with pytest.raises(ValueError, match=r"\[:, 1\]"):
        metric(Y, np.column_stack([1 - SCORES, SCORES]))


THREE, THIRDS = [0, 1, 2], np.full((3, 3), 1 / 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: m.f1_score(THREE, THREE), "average='macro'"),
        (lambda: m.f1_score(Y, Y, average="samples"), "average must be"),
        (lambda: m.f1_score(Y, Y, zero_division=2), "zero_division must be"),
        (lambda: m.f1_score(Y, Y, average=None, labels=[1, 1]), "each class once"),
        (lambda: m.f1_score(Y, Y, average=None, labels=["1"]), "Text labels"),
        (lambda: m.fbeta_score(Y, Y, beta=-1), "beta must be"),
        (lambda: m.confusion_matrix(Y, Y, labels=[5]), "None of labels"),
        (lambda: m.confusion_matrix(Y, Y, normalize=True), "normalize must be"),
        (lambda: m.classification_report(Y, Y, target_names=["a"]), "1 names for 2"),
        (lambda: m.one_vs_rest([[1, 2]]), "square"),
        (lambda: m.roc_auc_score(THREE, THIRDS), "multi_class="),
        (lambda: m.roc_auc_score(THREE, THREE), "3 classes"),
        (lambda: m.roc_auc_score(THREE, THIRDS * 2, multi_class="ovr"), "adds up to 2"),
        (lambda: m.roc_auc_score(THREE, THIRDS, multi_class="ovr", max_fpr=0.5), "binary"),
        (lambda: m.roc_auc_score(THREE, THIRDS, multi_class="ovo", average=None), "'macro'"),
        (lambda: m.roc_auc_score(THREE, THIRDS, multi_class="ovo", sample_weight=THREE), "no sam"),
        (lambda: m.roc_auc_score(Y, SCORES, max_fpr=0), "max_fpr"),
        (lambda: m.log_loss([0, 1, 1], THIRDS), "labels="),
        (lambda: m.log_loss(THREE, THIRDS, labels=[0, 1, 5]), "has 2, which labels"),
        (lambda: m.log_loss(THREE, THIRDS, pos_label=2), "would be ignored"),
        (lambda: m.log_loss(Y, SCORES, labels=[1, 0]), "pos_label"),
        (lambda: m.calibration_curve(Y, SCORES, n_bins=0), "n_bins"),
        (lambda: m.auc(Y, SCORES), "roc_auc_score"),
        (lambda: m.auc([1], [1]), "2 points"),
        (lambda: m.stratified_folds(THREE), "cannot fill 5 folds"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_importing_loads_nothing_heavy():
    code = (
        "import sys, numpy; before = set(sys.modules); import labkit.metrics; "
        "print(*set(sys.modules) - before)"
    )
    added = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not added & {"numpy.random", "numpy.ma", "statistics"}
    assert {module.split(".")[0] for module in added} - sys.stdlib_module_names <= {
        "labkit",
        "numpy",
    }
