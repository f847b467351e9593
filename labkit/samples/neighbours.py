"""Nearest neighbours. This model remembers its training rows, so a leak flatters it greatly."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.arrays import as_labels, require_same_length
from labkit.metrics.inputs.options import require_whole
from labkit.samples.leaks import row_groups
from labkit.samples.training_inputs import as_features, encode_classes, mean_and_spread

__all__ = ["out_of_fold", "scores"]

# Squared distances that differ by less than this count as a tie, so rounding cannot decide a vote.
TIE = 1e-9


def scores(
    features: ArrayLike, labels: ArrayLike, new_features: ArrayLike, *, k: int = 5
) -> NDArray[np.float64]:
    """For each new row, the share of positives among the `k` training rows nearest to it.

    The features are standardised first. Rows that tie for the last places share those votes, so
    the order of the rows does not matter.
    """
    training = as_features(features)
    new = as_features(new_features, n_columns=training.shape[1])
    classes, positive = encode_classes(labels, training)
    if len(classes) != 2:
        raise ValueError(f"Voting needs exactly two classes, but labels has {len(classes)}.")
    require_whole("k", k, 1)
    if k > len(training):
        raise ValueError(f"k is {k:,}, but there are only {len(training):,} training rows.")

    # Standardise the training rows, and store each one as a column.
    mean, spread = mean_and_spread(training)
    points = np.subtract(training.T, mean[:, None], order="C")
    points /= spread[:, None]
    squared_lengths = np.einsum("ij,ij->j", points, points)  # each column's sum of squares

    # Identical new rows have the same score, so work it out only for the first of each group.
    group_of_row = row_groups(new)
    _, first_rows = np.unique(group_of_row, return_index=True)
    score_of_group = np.empty(len(first_rows))
    for group, row in enumerate(first_rows):
        point = (new[row] - mean) / spread
        # The squared distance from a to b is a.a - 2 a.b + b.b. The new point's own term is the
        # same for every training row, so it can be left out without changing which are nearest.
        distances = squared_lengths - (2 * point) @ points
        score_of_group[group] = _vote(distances, positive, k)
    return score_of_group[group_of_row]


def out_of_fold(
    features: ArrayLike, labels: ArrayLike, folds: ArrayLike, *, k: int = 5
) -> NDArray[np.float64]:
    """Score each row by its nearest neighbours in the other folds. `folds` is each row's fold."""
    table = as_features(features)
    truth = as_labels(labels, "labels")
    fold_of_row = as_labels(folds, "folds")
    require_same_length(features=table, labels=truth, folds=fold_of_row)
    fold_names = set(fold_of_row.tolist())
    if len(fold_names) < 2:
        raise ValueError("Every row is in one fold, which leaves nothing to train on.")
    result = np.empty(len(table))
    for fold in fold_names:
        held_out = fold_of_row == fold
        result[held_out] = scores(table[~held_out], truth[~held_out], table[held_out], k=k)
    return result


def _vote(distances: NDArray[np.float64], positive: NDArray[np.int64], k: int) -> float:
    """The share of positives among the k nearest rows."""
    kth_distance = np.partition(distances, k - 1)[k - 1]
    voters = np.flatnonzero(distances <= kth_distance + TIE)
    is_nearer = distances[voters] < kth_distance - TIE
    nearer_labels: list[int] = positive[voters[is_nearer]].tolist()
    tied_labels: list[int] = positive[voters[~is_nearer]].tolist()

    # Each nearer row has a whole vote, and the tied rows share the votes that are left.
    # Count in parts of a vote, as whole numbers, so that equal shares give exactly equal scores.
    parts_per_vote = len(tied_labels)
    votes_left = k - len(nearer_labels)
    positive_parts = sum(nearer_labels) * parts_per_vote + sum(tied_labels) * votes_left
    return positive_parts / (k * parts_per_vote)
