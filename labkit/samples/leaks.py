"""Made-up data whose truth is known, and the steps through which a test can leak."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.options import require_whole
from labkit.samples.training_inputs import as_features, encode_classes

__all__ = ["best_features", "noise", "payments", "row_groups"]

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def noise(cases: int, features: int, seed: int = 0) -> tuple[Floats, Ints]:
    """Random features, and labels that have nothing to do with them. Half are positive."""
    require_whole("cases", cases, 2)
    require_whole("features", features, 1)
    generator = np.random.default_rng(seed)
    return generator.normal(size=(cases, features)), generator.permutation(cases) % 2


def best_features(features: ArrayLike, labels: ArrayLike, keep: int) -> Ints:
    """The numbers of the `keep` columns that are most correlated with the labels, best first."""
    table = as_features(features)
    classes, codes = encode_classes(labels, table)
    if len(classes) != 2:
        raise ValueError(f"Picking needs exactly two classes, but labels has {len(classes)}.")
    require_whole("keep", keep, 1)
    if keep > table.shape[1]:
        raise ValueError(f"keep is {keep:,}, but there are only {table.shape[1]:,} features.")
    centred = codes - codes.mean()
    # A column at a time, since `std` would copy the whole table.
    strength = [abs(centred @ column) / column.std() if np.ptp(column) else 0 for column in table.T]
    return np.argsort(np.negative(strength), kind="stable")[:keep]


def row_groups(features: ArrayLike) -> Ints:
    """A number for each row, from 0, which it shares with the rows that are exactly like it."""
    # A column at a time: `np.unique(axis=0)` makes more copies than a phone has room for.
    table = as_features(features)
    groups = np.zeros(len(table), dtype=np.int64)
    for column in table.T:
        values = np.unique(column, return_inverse=True)[1]
        groups = np.unique(groups * len(table) + values, return_inverse=True)[1]
    return groups


def payments(seed: int = 0) -> tuple[Floats, Ints, Ints]:
    """The features, labels and months of a year's payments: 200 a month, 20 of them fraud.

    Two features mark fraud weakly all year. The other six mark it strongly, but by a trick that
    changes every month.
    """
    generator = np.random.default_rng(seed)
    months, labels = np.repeat(np.arange(1, 13), 200), np.tile(np.arange(200) < 20, 12)
    features, tricks = generator.normal(size=(len(labels), 8)), generator.normal(size=(12, 6))
    features[labels, :2] += 0.7
    features[labels, 2:] = tricks[months[labels] - 1] + 0.3 * features[labels, 2:]
    return features, labels.astype(np.int64), months
