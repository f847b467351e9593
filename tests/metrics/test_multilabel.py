"""Several tags on one case, held to exact figures and to scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics as sk

from labkit import metrics as m
from tests.metrics.cases import WEIGHTINGS, close, draw_columns, draw_weights, quietly
from tests.metrics.test_invariance import numbers

pytestmark = pytest.mark.filterwarnings("error")

TRUTH = np.array([[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 0]])
GUESS = np.array([[1, 0, 0], [0, 1, 0], [1, 0, 0], [0, 1, 1], [1, 0, 0]])
AVERAGES = ["micro", "macro", "weighted", "samples", None]


def draws(weighting, count=6):
    """Truth, scores with ties, and weights. Some draws have empty rows and empty columns."""
    rng = np.random.default_rng(WEIGHTINGS.index(weighting))
    for density in np.linspace(0.1, 0.6, count):
        shape = rng.integers(4, 14), rng.integers(3, 9)
        truth = (rng.random(shape) < density).astype(int)
        truth[0, :2] = 0, 1
        scores = np.round(0.75 * rng.random(shape) + 0.25 * truth, 1)
        weights = draw_weights(rng, len(truth), weighting)
        if weights is not None:
            weights[-1] = 0
        yield truth, scores, weights


def agree(name, *inputs, **options):
    ours, theirs = (quietly(getattr(each, name), *inputs, **options) for each in (m, sk))
    if isinstance(ours, tuple):
        ours, theirs = ([part for part in each if part is not None] for each in (ours, theirs))
    close(ours, theirs)


def test_the_five_cases_worked_by_hand():
    close(m.f1_score(TRUTH, GUESS, average=None), [1, 1 / 2, 2 / 3])
    expected = {"micro": 10 / 13, "macro": 13 / 18, "samples": 4 / 5, "weighted": 16 / 21}
    for average, f1 in expected.items():
        close(m.f1_score(TRUTH, GUESS, average=average), f1)
    close(m.hamming_loss(TRUTH, GUESS), 3 / 15)
    close(m.accuracy_score(TRUTH, GUESS), 2 / 5)
    assert m.multilabel_confusion_matrix(TRUTH, GUESS)[1].tolist() == [[2, 1], [1, 1]]


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("average", AVERAGES)
def test_averages_of_labels_agree_with_scikit_learn(weighting, average):
    for turn, (truth, scores, weights) in enumerate(draws(weighting)):
        options = {"average": average, "sample_weight": weights}
        options["labels"] = [None, [2, 0]][turn % 2]
        guess = (scores >= 0.7).astype(int)
        agree("jaccard_score", truth, guess, zero_division=turn % 2, **options)
        options["zero_division"] = ["warn", 1, np.nan][turn % 3]
        for name in ["precision_score", "recall_score", "f1_score"]:
            agree(name, truth, guess, **options)
        for name in ["fbeta_score", "precision_recall_fscore_support"]:
            agree(name, truth, guess, beta=2, **options)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("average", AVERAGES)
def test_areas_agree_with_scikit_learn(weighting, average):
    for turn, (truth, scores, weights) in enumerate(draws(weighting, 4)):
        options = {"average": average, "sample_weight": weights}
        agree("average_precision_score", truth, scores, **options)
        agree("roc_auc_score", truth, scores, **options)
        truth[:, :2] = 0, 1  # so that every case has an AUC
        truth[0] = 1 - truth[1]  # and every tag
        agree("roc_auc_score", truth, scores, max_fpr=[None, 0.4][turn % 2], **options)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_the_other_metrics_agree_with_scikit_learn(weighting):
    for truth, scores, weights in draws(weighting):
        guess = (scores >= 0.6).astype(int)
        agree("accuracy_score", truth, guess, sample_weight=weights)
        agree("accuracy_score", truth, guess, sample_weight=weights, normalize=False)
        for pair in (truth, guess), (truth.sum(axis=1), guess.sum(axis=1)):
            agree("hamming_loss", *pair, sample_weight=weights)
            agree("multilabel_confusion_matrix", *pair, sample_weight=weights, labels=[2, 0])
        for samplewise in True, False:
            options = {"sample_weight": weights, "samplewise": samplewise}
            agree("multilabel_confusion_matrix", truth, guess, **options)

        options = {"sample_weight": weights, "zero_division": 0, "output_dict": True}
        ours, theirs = (each.classification_report(truth, guess, **options) for each in (m, sk))
        assert list(ours) == list(theirs)
        close(numbers(ours), numbers(theirs))


def test_the_samples_average_of_precision_with_one_class_for_each_case():
    agree("average_precision_score", *draw_columns(np.random.default_rng(0)), average="samples")


def test_the_report_prints_as_scikit_learns_does():
    options = {"target_names": ["joy", "anger", "fear"], "digits": 3}
    ours, theirs = (each.classification_report(TRUTH, GUESS, **options) for each in (m, sk))
    assert ours == theirs


@pytest.mark.parametrize(
    "container",
    [
        np.ndarray.tolist,
        np.float32,
        np.bool_,
        np.asfortranarray,
        sparse.csr_array,
        sparse.coo_matrix,
        pd.DataFrame,
        lambda matrix: pd.DataFrame(matrix).astype({0: bool}),
        lambda matrix: pd.DataFrame(matrix).convert_dtypes(),
    ],
)
def test_containers_do_not_matter(container):
    close(m.f1_score(container(TRUTH), container(GUESS), average="samples"), 0.8)
    close(m.roc_auc_score(container(TRUTH), container(GUESS), average=None), [1, 7 / 12, 3 / 4])


@pytest.mark.parametrize(
    ("metric", "because"),
    [
        (m.precision_score, "2 of 3 cases is undefined because no tag was predicted"),
        (m.recall_score, "2 of 3 cases is undefined because the truth has no tag"),
        (m.f1_score, "1 of 3 cases is undefined because the truth has no tag and none"),
        (m.average_precision_score, "2 of 3 cases is undefined because the truth has no tag"),
        (m.roc_auc_score, "a case has no tag"),
    ],
)
def test_cases_without_tags_get_one_warning(metric, because):
    with pytest.warns(m.UndefinedMetricWarning, match=because) as caught:
        metric([[0, 0], [0, 0], [1, 0]], [[0, 0], [0, 1], [0, 0]], average="samples")
    assert len(caught) == 1


@pytest.mark.parametrize("metric", [m.hamming_loss, m.roc_auc_score])
def test_frames_in_another_order_get_a_warning(metric):
    truth, guess = (pd.DataFrame(each, columns=["a", "b", "c"]) for each in (TRUTH, GUESS))
    with pytest.warns(UserWarning, match="same columns in different orders"):
        metric(truth, guess[["c", "a", "b"]])
    with pytest.warns(UserWarning, match="same pandas index in different orders"):
        metric(truth, guess[::-1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: m.f1_score(TRUTH, GUESS), "'samples' or None"),
        (lambda: m.f1_score([0, 1], [0, 1], average="samples"), "Unless the input is multilabel"),
        (lambda: m.f1_score(TRUTH, GUESS, average=None, labels=[3]), "from 0 to 2; got 3"),
        (lambda: m.f1_score(TRUTH, GUESS, average=None, labels=[-1]), "from 0 to 2; got -1"),
        (lambda: m.f1_score(TRUTH, GUESS, average=None, labels=["joy"]), "positions of columns"),
        (lambda: m.hamming_loss(TRUTH, GUESS * 0.9), "scores >= 0.5"),
        (lambda: m.hamming_loss(TRUTH, GUESS[:, :2]), r"shape \(5, 2\)"),
        (lambda: m.hamming_loss(TRUTH, GUESS[:4]), "y_pred has 4 rows"),
        (lambda: m.hamming_loss(TRUTH[:, 0], GUESS), "a matrix for both"),
        (lambda: m.hamming_loss([["a", "b"], ["a"]], GUESS), "tag in case for tag"),
        (lambda: m.hamming_loss([["a", "b"], ["a", "c"]], GUESS), "tag in case for tag"),
        (lambda: m.hamming_loss([[0, 2], [1, 2]], GUESS), "tag in case for tag"),
        (lambda: m.hamming_loss([[0, 1], [1, None]], GUESS), "row 1 "),
        (lambda: m.matthews_corrcoef(TRUTH, GUESS), "needs a metric that takes it"),
        (lambda: m.multilabel_confusion_matrix([0, 1], [0, 1], samplewise=True), "multilabel"),
        (lambda: m.average_precision_score(TRUTH, GUESS, pos_label=0), "always positive"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
