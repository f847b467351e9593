"""Every fixed example that the chapters quote, to the digits that they quote."""

import math
from fractions import Fraction

import numpy as np
import pytest

from labkit import metrics as m
from labkit.metrics import Counts
from tests.metrics.cases import TEN_LABELS, TEN_SCORES, close, labels_from, pair_matrix

PETS = [[25, 3, 2], [5, 42, 3], [4, 2, 14]]


def reads(values, figures):
    """Each value rounds to the figure as it is written."""
    for value, figure in zip(np.atleast_1d(values), figures.split(), strict=True):
        assert f"{value:.{len(figure.partition('.')[2])}f}" == figure


def with_rates(precision, recall):
    return Counts(
        tp=precision * recall, fp=recall * (1 - precision), fn=precision * (1 - recall), tn=0
    )


def roc_points(*points, prevalence=0.5):
    fpr, tpr = np.transpose(points)
    return Counts.from_rates(tpr=tpr, fpr=fpr, prevalence=prevalence)


@pytest.mark.parametrize(
    ("tp", "fp", "fn", "tn", "figures"),
    [
        (0, 0, 10, 9990, {"accuracy": "0.999", "recall": "0.000"}),
        (0, 0, 50, 950, {"accuracy": "0.950", "mcc": "0.000"}),
        (8, 48, 2, 942, {"accuracy": "0.950", "recall": "0.800", "precision": "0.1429"}),
        (8, 48, 2, 942, {"f1": "0.2424"}),
        (120, 40, 60, 780, {"accuracy": "0.900", "recall": "0.6667", "fpr": "0.0488"}),
        (40, 90, 10, 360, {"accuracy": "0.800", "precision": "0.3077", "f1": "0.4444"}),
        (60, 90, 40, 9810, {"accuracy": "0.987", "precision": "0.400", "recall": "0.600"}),
        (60, 90, 40, 9810, {"f1": "0.4800"}),
        (38, 38, 12, 912, {"accuracy": "0.950", "mcc": "0.5922"}),
        (0, 0, 1, 99, {"accuracy": "0.990", "balanced_accuracy": "0.500"}),
        (80, 420, 20, 9480, {"precision": "0.160", "recall": "0.800", "f1": "0.2667"}),
        (80, 420, 20, 9480, {"mcc": "0.3459"}),
        (95, 5, 0, 0, {"f1": "0.9744", "mcc": "0.000", "balanced_accuracy": "0.500"}),
        (1000, 500, 0, 98_500, {"fpr": "0.00505", "precision": "0.667"}),
        (1000, 0, 0, 99_000, {"precision": "1.000"}),
    ],
)
def test_figures_from_four_counts(tp, fp, fn, tn, figures):
    counts = Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    assert Counts.from_labels(*labels_from(counts.matrix)) == counts
    for metric, figure in figures.items():
        reads(getattr(counts, metric), figure)


def test_screening_500_people():
    counts = Counts.from_rates(tpr=40 / 50, fpr=90 / 450, prevalence=0.1, total=500)
    close([counts.fn, counts.tn], [10, 360])


@pytest.mark.parametrize(
    ("precision", "recall", "f1"),
    [
        (0.90, 0.50, "0.6429"),
        (0.70, 0.75, "0.7241"),
        (0.90, 0.10, "0.1800"),
        (0.85, 0.25, "0.3864"),
        (1.00, 0.001, "0.0020"),
        (1.00, 0.50, "0.6667"),
        (0.01, 0.99, "0.0198"),
        (1.00, 0, "0.0000"),
    ],
)
def test_f1_is_pulled_towards_the_smaller(precision, recall, f1):
    value = with_rates(precision, recall).f1
    reads(value, f1)
    assert min(precision, recall) <= value <= math.sqrt(precision * recall)


def test_the_harmonic_penalty():
    assert with_rates(Fraction(4, 5), Fraction(3, 5)).f1 == Fraction(24, 35)
    reads(100 * (0.55 - with_rates(0.85, 0.25).f1), "16.4")
    close(10 * with_rates(0.1, 0.9).f1, 1.8)  # the harmonic mean of 1 and 9


def test_fbeta():
    detector = with_rates(0.62, 0.87)
    reads(detector.fbeta([0.5, 1, 2]), "0.6578 0.7240 0.8051")
    close([detector.fbeta(0), detector.fbeta(math.inf)], [0.62, 0.87])
    screening = Counts(tp=40, fp=90, fn=10, tn=360)
    reads(screening.fbeta(2), "0.6061")
    close(screening.fbeta(2), 5 * 40 / (5 * 40 + 4 * 10 + 90))
    reads(Counts(tp=60, fp=90, fn=40, tn=9810).fbeta(0.5), "0.4286")


def test_a_coin_moves_with_prevalence():
    coin = Counts.from_rates(tpr=0.5, fpr=0.5, prevalence=np.array([0.5, 0.01]))
    close([coin.f1[0], coin.precision[1]], [0.5, 0.01])


def test_swapping_the_classes_changes_f1_but_not_mcc():
    counts = Counts(tp=80, fp=420, fn=20, tn=9480)
    close([counts.swapped().mcc, counts.swapped().f1], [counts.mcc, 18_960 / 19_400])


def test_the_ten_cases_by_hand():
    table = m.sweep(TEN_LABELS, TEN_SCORES)
    assert table.thresholds.tolist() == [math.inf, *TEN_SCORES]
    assert table.counts.tp.tolist() == [0, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5]
    assert table.counts.fp.tolist() == [0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 5]
    assert table.at([0.5, 0.87, 0.43]).accuracy.tolist() == [0.5, 0.6, 0.4]
    assert pair_matrix(TEN_LABELS, TEN_SCORES).sum() == 17
    assert m.roc_auc_score(TEN_LABELS, TEN_SCORES) == 17 / 25 == 0.68


def test_the_roc_traps():
    assert m.roc_auc_score(TEN_LABELS, np.negative(TEN_SCORES)) == 0.32
    assert m.sweep([1, 0], [1.0, 0.5]).at(1).flagged == 1
    assert m.roc_auc_score([1, 0], [13 / 19, 13 / 19]) == 0.5


def test_the_ten_cases_keep_all_their_ties():
    nearest = m.best_threshold(TEN_LABELS, TEN_SCORES, "euclidean")
    youden = m.best_threshold(TEN_LABELS, TEN_SCORES, "youden")
    assert (nearest.threshold, nearest.ties.tolist()) == (0.85, [0.85, 0.78])
    assert (youden.threshold, youden.ties.tolist()) == (0.93, [0.93, 0.85, 0.78])
    reads([nearest.value, youden.value], "0.447 0.400")
    close(m.sweep(TEN_LABELS, TEN_SCORES).counts.youden.min(), -0.2)


def test_distance_and_youden_of_roc_points():
    reads(roc_points((0.1, 0.6), (0.2, 0.7)).distance, "0.412 0.361")
    m_and_n = roc_points((0.15, 0.75), (0, 0.66))
    reads(m_and_n.distance, "0.2915 0.3400")
    reads(m_and_n.youden, "0.60 0.66")


def test_the_cheapest_point_depends_on_prevalence():
    four = (0.02, 0.60), (0.05, 0.80), (0.20, 0.96), (0.50, 0.99)
    reads(roc_points(*four).distance, "0.4005 0.2062 0.2040 0.5001")
    reads(roc_points(*four).youden, "0.58 0.75 0.76 0.49")
    assert roc_points(*four).cost(cost_fp=10).argmin() == 0
    winners = [roc_points(*four, prevalence=p).cost(cost_fn=5).argmin() for p in (0.5, 0.05, 0.01)]
    assert winners == [2, 1, 0]


def test_cat_dog_bird():
    counts, (y, guess) = m.one_vs_rest(PETS), labels_from(PETS)
    reads(counts.precision, "0.7353 0.8936 0.7368")
    reads(counts.recall, "0.8333 0.8400 0.7000")
    reads(counts.f1, "0.78125 0.8660 0.7179")
    averages = [m.f1_score(y, guess, average=how) for how in ("macro", "weighted", "micro")]
    reads(averages, "0.7884 0.8110 0.8100")
    assert averages[2] == m.accuracy_score(y, guess)
    assert abs(with_rates(counts.precision.mean(), counts.recall.mean()).f1 - averages[0]) > 1e-3


def test_a_constant_score_at_five_percent():
    y, scores = [1] * 5 + [0] * 95, [0.3] * 100
    precision, recall, _ = m.precision_recall_curve(y, scores)
    close([m.average_precision_score(y, scores), m.auc(recall, precision)], [0.05, 0.525])
