"""The metrics of hard labels against scikit-learn, over every way of counting them."""

import math
from itertools import product

import numpy as np
import pytest
from sklearn import metrics as sk

from labkit import metrics as m
from labkit.metrics.multiclass import averaged
from tests.metrics.cases import WEIGHTINGS, close, draw_weights, quietly, undefined_is_fine

pytestmark = undefined_is_fine

CLASSES = {
    "bool": np.array([False, True]),
    "0 and 1": np.array([0, 1]),
    "0 and 1, uint8": np.array([0, 1], np.uint8),
    "0 and 1, float": np.array([0, 1], np.float32),
    "-1 and 1": np.array([-1, 1], np.int8),
    "dense": np.arange(5),
    "whole range of int8": np.array([-128, 0, 5, 127], np.int8),
    "sparse": np.array([3, 10**9]),
    "sparse and signed": np.array([-(2**62), 3, 2**62]),
    "floats": np.array([2.0, 3.0, 7.0]),
    "text": np.array(["bird", "cat", "dog"]),
    "objects": np.array(["no", "yes"], object),
}


def draws(kind, weighting, repeats=2):
    """Small samples, in which a class is often missing from one side."""
    rng = np.random.default_rng([list(CLASSES).index(kind), WEIGHTINGS.index(weighting)])
    for rows in [5, 30][:repeats]:
        y, guess = rng.choice(CLASSES[kind], (2, rows))
        y[:2] = CLASSES[kind][[0, -1]]
        yield y, guess, draw_weights(rng, rows, weighting)


def agree(name, *inputs, **options):
    ours, theirs = (
        getattr(m, name)(*inputs, **options),
        quietly(getattr(sk, name), *inputs, **options),
    )
    close(ours, theirs)
    assert isinstance(ours, np.ndarray) or type(ours) is float
    return ours, theirs


@pytest.mark.parametrize(("kind", "weighting"), list(product(CLASSES, WEIGHTINGS)))
def test_every_kind_of_label(kind, weighting):
    for y, guess, weights in draws(kind, weighting):
        ours, theirs = agree("confusion_matrix", y, guess, sample_weight=weights)
        assert ours.dtype == theirs.dtype
        for name in [
            "accuracy_score",
            "balanced_accuracy_score",
            "matthews_corrcoef",
            "cohen_kappa_score",
        ]:
            agree(name, y, guess, sample_weight=weights)
        agree("f1_score", y, guess, average=None, sample_weight=weights)
        if len(CLASSES[kind]) == 2:
            for positive in CLASSES[kind].tolist():
                agree("precision_score", y, guess, pos_label=positive, sample_weight=weights)


@pytest.mark.parametrize("average", ["macro", "weighted", "micro", None])
@pytest.mark.parametrize("zero_division", ["warn", 0, 1, np.nan])
@pytest.mark.parametrize("labels", [None, [4, 1], [2, 9, 0], [9]])
def test_averages_of_chosen_classes(average, zero_division, labels):
    options = {"average": average, "zero_division": zero_division, "labels": labels}
    for y, guess, weights in [*draws("dense", "none", 1), *draws("dense", "fractional", 1)]:
        for name in "precision_score", "recall_score", "f1_score":
            agree(name, y, guess, sample_weight=weights, **options)
        agree("fbeta_score", y, guess, beta=0.3, sample_weight=weights, **options)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("accuracy_score", {"normalize": False}),
        ("balanced_accuracy_score", {"adjusted": True}),
        ("cohen_kappa_score", {"weights": "linear"}),
        ("cohen_kappa_score", {"weights": "quadratic", "labels": [4, 0, 7, 2, 1]}),
        *(("fbeta_score", {"beta": beta, "average": None}) for beta in [0, 2, math.inf]),
        *(
            ("confusion_matrix", {"normalize": how, "labels": [4, 9, 0, 1]})
            for how in [None, "true", "pred", "all"]
        ),
    ],
)
def test_options(name, options, weighting):
    for y, guess, weights in draws("dense", weighting):
        agree(name, y, guess, sample_weight=weights, **options)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("bool", {}),
        ("0 and 1, float", {"digits": 4}),
        ("text", {"labels": ["dog", "cat"], "zero_division": 1}),
        ("text", {"labels": ["dog", "cat", "bird", "eel"], "zero_division": np.nan}),
        ("-1 and 1", {"target_names": ["a rather long class name", "b"]}),
    ],
)
def test_classification_report(kind, options):
    for y, guess, weights in [*draws(kind, "none"), *draws(kind, "whole")]:
        both = [m.classification_report, sk.classification_report]
        ours, theirs = (quietly(f, y, guess, sample_weight=weights, **options) for f in both)
        assert ours.replace(".0\n", "\n").split() == theirs.replace(".0\n", "\n").split()
        assert list(map(len, ours.splitlines())) == list(map(len, theirs.splitlines()))
        ours, theirs = (
            quietly(f, y, guess, sample_weight=weights, output_dict=True, **options) for f in both
        )
        assert list(ours) == list(theirs)
        for row in theirs:
            assert ours[row] == pytest.approx(theirs[row], abs=1e-12, nan_ok=True)


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
def test_averages_straight_from_a_matrix(average):
    for y, guess, _ in draws("dense", "none"):
        expected = sk.precision_score(y, guess, average=average, zero_division=0)
        close(averaged(sk.confusion_matrix(y, guess), "precision", average), expected)


def test_one_vs_rest_leaves_its_matrix_alone():
    matrix = np.array([[200, 100], [100, 200]], np.uint8)
    assert m.one_vs_rest(matrix).total.tolist() == [600, 600]
    assert matrix[0, 0] == 200


def test_labels_of_different_dtypes_are_compared_exactly():
    y, guess = np.array([2**63 - 1, 2**63 - 2]), np.array([2**63 - 1, 2**64 - 1], np.uint64)
    assert m.accuracy_score(y, guess) == 0.5
    assert m.accuracy_score([True, False, True], [1.0, 0.0, 2.0]) == 2 / 3


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: m.precision_score([0, 1], [0, 0]), "Precision is .* nobody was flagged"),
        (lambda: m.recall_score([0, 0], [0, 1]), "Recall is .* no positive cases"),
        (lambda: m.precision_score(["a", "b"], ["a", "a"], average="macro"), "for 'b'"),
        (lambda: m.balanced_accuracy_score([0, 0], [0, 1]), "Recall for 1"),
        (lambda: m.cohen_kappa_score([1, 1], [1, 1]), "same class"),
        (lambda: m.confusion_matrix([1, 1], [1, 1]), "labels="),
        (lambda: m.f1_score([0, 1], [0, 1], average="macro", pos_label=0), "ignored"),
    ],
)
def test_warnings_give_the_reason(call, why):
    with pytest.warns(UserWarning, match=why):
        call()


def test_a_third_class_in_the_last_of_many_rows_is_seen():
    y = np.append(np.arange(200_000) % 2, 2)
    assert m.confusion_matrix(y, y).diagonal().tolist() == [100_000, 100_000, 1]


@pytest.mark.parametrize("kind", [int, str])
def test_fifty_thousand_classes_need_no_matrix(kind):
    rng = np.random.default_rng(0)
    y = np.r_[rng.integers(50_000, size=30_000), np.arange(50_000)]
    said = np.where(rng.random(len(y)) < 0.7, y, rng.integers(50_000, size=len(y)))
    expected = {a: quietly(sk.f1_score, y, said, average=a) for a in ("macro", "weighted", "micro")}
    recalls = quietly(sk.recall_score, y, said, average="macro")
    n, sizes, flagged = len(y), np.bincount(y), np.bincount(said, minlength=50_000)
    gain = n * (y == said).sum() - sizes @ flagged
    y, said = y.astype(kind), said.astype(kind)
    for average, value in expected.items():
        close(m.f1_score(y, said, average=average), value)
    close(m.balanced_accuracy_score(y, said), recalls)
    close(m.cohen_kappa_score(y, said), gain / (n * n - sizes @ flagged))
    spread = float(n * n - sizes @ sizes) * float(n * n - flagged @ flagged)
    close(m.matthews_corrcoef(y, said), gain / spread**0.5)
    assert m.confusion_matrix(y, said, labels=y[:3]).shape == (3, 3)
    with pytest.raises(ValueError, match="50,000 classes .* a matrix holds 2,000 at most"):
        m.confusion_matrix(y, said)


def test_a_small_true_negative_survives_a_huge_weight():
    close(m.one_vs_rest([[1e20, 1.0], [2.0, 3.0]]).tn, [3, 1e20])
    assert m.matthews_corrcoef([0, 1, 2, 2], [1] * 4, sample_weight=[0.1, 0.2, 0.7, 0.3]) == 0
