"""Seeded inputs, and slow definitions in exact fractions to hold the fast code to."""

import warnings
from fractions import Fraction

import numpy as np
import pytest

from labkit.metrics._fast import sorting, stops, summing

TEN_LABELS = [1, 1, 0, 1, 0, 1, 0, 0, 0, 1]
TEN_SCORES = [0.95, 0.93, 0.87, 0.85, 0.80, 0.78, 0.76, 0.53, 0.43, 0.25]

WEIGHTINGS = ["none", "whole", "fractional"]

undefined_is_fine = pytest.mark.filterwarnings("ignore::labkit.metrics.UndefinedMetricWarning")


def close(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(np.array(actual, float), np.array(expected, float), 1e-12, 1e-12)


def quietly(function, *inputs, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return function(*inputs, **options)


def draw_weights(rng, rows, weighting):
    if weighting == "none":
        return None
    return rng.integers(1, 5, rows) if weighting == "whole" else rng.uniform(0.1, 3, rows)


def draw_scored(rng, rows=None, levels=None):
    """Both classes, and scores from 0 to 1 that take at most `levels` values."""
    rows = rows or rng.integers(2, 60)
    y = (rng.random(rows) < rng.uniform(0.05, 0.95)).astype(int)
    y[:2] = 0, 1
    scores = (rng.random(rows) + 0.3 * y) / 1.3
    levels = levels or rng.choice([1, 3, 10, 10**9])
    return y, np.floor(scores * levels) / levels


def draw_columns(rng, rows=40, classes=4):
    """Every class, and rows of probabilities with some ties."""
    y = rng.permutation(np.arange(rows) % classes)
    y[classes * 2 :][rng.random(rows - classes * 2) < 0.3] = 0
    y[:classes] = np.arange(classes)
    votes = rng.integers(1, 5, (rows, classes)) + 2 * np.eye(classes)[y]
    return y, votes / votes.sum(axis=1, keepdims=True)


def exact_sweep(y, scores, weights=None):
    """(threshold, tp, fp, fn, tn) at each threshold, counted from scratch."""
    weights = np.ones(len(y), int) if weights is None else weights
    columns = (np.asarray(column).tolist() for column in (y, scores, weights))
    rows = [(bool(label), s, Fraction(w)) for label, s, w in zip(*columns, strict=True) if w]
    table = []
    for threshold in [np.inf, *sorted({score for _, score, _ in rows}, reverse=True)]:
        cells = dict.fromkeys([(1, 1), (0, 1), (1, 0), (0, 0)], Fraction(0))
        for label, score, weight in rows:
            cells[label, score >= threshold] += weight
        table.append((threshold, *cells.values()))
    return table


def pair_matrix(y, scores):
    """A row for each positive and a column for each negative: 1 in order, 1/2 tied, 0 not."""
    y, scores = np.asarray(y, bool), np.asarray(scores)
    return (scores[y, None] > scores[~y]) + (scores[y, None] == scores[~y]) / 2


def labels_from(matrix):
    """y_true and y_pred that give this confusion matrix."""
    truth, guess = np.indices(np.shape(matrix))
    return truth.ravel().repeat(np.ravel(matrix)), guess.ravel().repeat(np.ravel(matrix))


def use_every_shortcut(monkeypatch, many, block_rows):
    """Lower the limits in `_fast`, so that a few rows go the way that a million would."""
    monkeypatch.setattr(sorting, "MANY_ROWS", many)
    monkeypatch.setattr(summing, "MANY_ROWS", many)
    monkeypatch.setattr(stops, "MANY_STOPS", many)
    monkeypatch.setattr(summing, "BLOCK_ROWS", block_rows)
