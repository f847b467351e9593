"""Made-up data and small tools, for showing how test data can leak into training."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labkit.metrics.inputs.options import require_whole
from labkit.samples.training_inputs import as_features, encode_classes

__all__ = ["best_features", "noise", "payments", "row_groups"]

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def noise(cases: int, features: int, seed: int = 0) -> tuple[NDArray[np.float32], Ints]:
    """Random features, and labels that have nothing to do with them. Half are positive."""
    require_whole("cases", cases, 2)
    require_whole("features", features, 1)
    generator = np.random.default_rng(seed)
    # Single precision takes half the memory. Filling one row at a time avoids a large copy.
    table = np.empty((cases, features), dtype=np.float32)
    for row in table:
        row[:] = generator.normal(size=features)
    labels = generator.permutation(cases) % 2
    return table, labels


def best_features(
    features: ArrayLike, labels: ArrayLike, keep: int, *, rows: ArrayLike | None = None
) -> Ints:
    """The numbers of the `keep` columns that are most correlated with the labels, best first.

    `rows` is a mask of the rows to look at. It saves memory, since `features[rows]` is a copy.
    """
    # A table from `noise` stays in single precision, because converting it would make a large copy.
    is_single = isinstance(features, np.ndarray) and features.dtype == np.float32
    table = as_features(features, dtype=np.float32 if is_single else np.float64)
    classes, codes = encode_classes(labels, table)
    chosen = np.ones(len(table), dtype=bool) if rows is None else np.asarray(rows)
    if chosen.dtype != bool or chosen.shape != (len(table),):
        raise ValueError(f"rows must hold True or False for each of the {len(table):,} rows.")
    if len(classes) != 2:
        raise ValueError(f"Picking needs exactly two classes, but labels has {len(classes)}.")
    codes = codes[chosen]
    if len(set(codes.tolist())) != 2:
        raise ValueError("rows must include cases of both classes.")
    require_whole("keep", keep, 1)
    if keep > table.shape[1]:
        raise ValueError(f"keep is {keep:,}, but there are only {table.shape[1]:,} features.")

    # A column's strength is in proportion to the size of its correlation with the labels.
    # Take one column at a time, because `table.std(axis=0)` would copy the whole table.
    centred_labels = codes - codes.mean()
    strength = np.zeros(table.shape[1])
    for number in range(table.shape[1]):
        column = table[chosen, number].astype(np.float64)
        if column.min() < column.max():  # A constant column keeps a strength of 0.
            strength[number] = abs(centred_labels @ column) / column.std()
    strongest_first = np.argsort(-strength, kind="stable")
    return strongest_first[:keep]


def row_groups(features: ArrayLike) -> Ints:
    """Give each row a number, counting from 0. Identical rows get the same number."""
    # `np.unique(table, axis=0)` would do this, but it needs more memory than a phone can spare.
    # So start with all the rows in one group, and split the groups by one column at a time.
    table = as_features(features)
    groups = np.zeros(len(table), dtype=np.int64)
    for column in table.T:
        group_and_value = groups * len(table) + _numbered(column)  # one number for each such pair
        groups = _numbered(group_and_value)
    return groups


def payments(seed: int = 0) -> tuple[Floats, Ints, Ints]:
    """The features, labels and months of a year's payments: 200 a month, 20 of them fraud.

    The first two features are a weak sign of fraud all year. The other six are a strong sign, but
    the pattern that fraud makes in them changes every month.
    """
    generator = np.random.default_rng(seed)
    months = np.repeat(np.arange(1, 13), 200)
    is_fraud = np.tile(np.arange(200) < 20, 12)
    features = generator.normal(size=(len(months), 8))
    monthly_patterns = generator.normal(size=(12, 6))

    features[is_fraud, :2] += 0.7
    pattern_of_fraud = monthly_patterns[months[is_fraud] - 1]
    features[is_fraud, 2:] = pattern_of_fraud + 0.3 * features[is_fraud, 2:]
    return features, is_fraud.astype(np.int64), months


def _numbered(values: Floats | Ints) -> Ints:
    """Replace the lowest value with 0, the next lowest with 1, and so on."""
    _, numbers = np.unique(values, return_inverse=True)
    return numbers
