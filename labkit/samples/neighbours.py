"""Nearest neighbours: a model that remembers its training rows, and so shows up any leak."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.arrays import as_labels, require_same_length
from labkit.metrics.inputs.options import require_whole
from labkit.samples.leaks import row_groups
from labkit.samples.training_inputs import as_features, encode_classes

__all__ = ["out_of_fold", "scores"]

TIE = 1e-9  # squared distances this close are equal, however the machine rounds


def scores(
    features: ArrayLike, labels: ArrayLike, new_features: ArrayLike, *, k: int = 5
) -> NDArray[np.float64]:
    """For each new row, the share of positives among the `k` training rows nearest to it.

    The features are standardised first. Rows that tie for the last places share those votes, so
    the order of the rows does not matter.
    """
    known = as_features(features)
    new = as_features(new_features, n_columns=known.shape[1])
    classes, positive = encode_classes(labels, known)
    if len(classes) != 2:
        raise ValueError(f"Voting needs exactly two classes, but labels has {len(classes)}.")
    require_whole("k", k, 1)
    if k > len(known):
        raise ValueError(f"k is {k:,}, but there are only {len(known):,} training rows.")
    mean, spread = known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)
    columns = np.subtract(known.T, mean[:, None], order="C")
    columns /= spread[:, None]
    lengths = np.einsum("ij,ij->j", columns, columns)
    # Rows that repeat are scored once.
    _, firsts, copy_of = np.unique(row_groups(new), return_index=True, return_inverse=True)
    result = np.empty(len(firsts))
    for place, row in enumerate(firsts):
        # Squared distances, less this row's own squared length, which changes no order.
        distances = lengths - 2 * (new[row] - mean) / spread @ columns
        result[place] = _vote(distances, positive, k)
    return result[copy_of]


def out_of_fold(
    features: ArrayLike, labels: ArrayLike, folds: ArrayLike, *, k: int = 5
) -> NDArray[np.float64]:
    """Score each fold by its neighbours in the others. `folds` is each row's fold."""
    table = as_features(features)
    truth, fold_of = as_labels(labels, "labels"), as_labels(folds, "folds")
    require_same_length(features=table, labels=truth, folds=fold_of)
    if len(names := set(fold_of.tolist())) < 2:
        raise ValueError("Every row is in one fold, which leaves nothing to train on.")
    result = np.empty(len(table))
    for fold in names:
        held_out = fold_of == fold
        result[held_out] = scores(table[~held_out], truth[~held_out], table[held_out], k=k)
    return result


def _vote(distances: NDArray[np.float64], positive: NDArray[np.int64], k: int) -> float:
    last = np.partition(distances, k - 1)[k - 1]
    voters = np.flatnonzero(distances <= last + TIE)
    is_nearer = distances[voters] < last - TIE
    nearer, tied = positive[voters[is_nearer]].tolist(), positive[voters[~is_nearer]].tolist()
    # One division of whole numbers, so that equal shares are equal scores.
    votes: int = sum(nearer) * len(tied) + (k - len(nearer)) * sum(tied)
    return votes / (k * len(tied))
