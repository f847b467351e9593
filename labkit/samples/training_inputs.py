"""Check and prepare the features, labels and class weights that a model is trained on."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from labkit.metrics.inputs.arrays import Array, as_labels, require_same_length
from labkit.metrics.inputs.classes import listing

MAX_CLASSES = 50


def as_features(
    features: ArrayLike, *, n_columns: int | None = None, dtype: DTypeLike = np.float64
) -> Array:
    """A table of finite numbers, with a row for each case. A flat list is read as one feature."""
    try:
        table = np.asarray(features, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise ValueError(f"features must be a table of numbers: {error}") from None
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            "features needs a row for each case and a column for each feature, "
            f"but its shape is {np.shape(features)}."
        )
    if n_columns is not None and table.shape[1] != n_columns:
        raise ValueError(
            f"The model was trained on {n_columns} features but was given {table.shape[1]}. "
            "Pass a row for each case; for a single case, [case]."
        )
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0]
        raise ValueError(
            f"features has {table[row, column]} in row {row}, column {column}. "
            "Fill in the missing values or leave their rows out."
        )
    return table


def mean_and_spread(table: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation, for standardising it.

    A constant column gets a spread of 1, so that we never divide by 0.
    """
    varies = np.ptp(table, axis=0) > 0  # ptp is the maximum minus the minimum
    return table.mean(axis=0), np.where(varies, table.std(axis=0), 1.0)


def encode_classes(labels: ArrayLike, table: Array) -> tuple[Array, Array]:
    """The sorted classes, and each case's position among them."""
    column = as_labels(labels, "labels")
    require_same_length(features=table, labels=column)
    distinct, codes = np.unique(column, return_inverse=True)
    classes = distinct.tolist()
    if len(classes) < 2:
        raise ValueError(f"Training needs at least two classes, but every label is {classes[0]!r}.")
    if len(classes) == 2 and classes not in ([0, 1], [-1, 1]):
        raise ValueError(
            f"The labels are {listing(classes)}. Say which is the positive class by passing "
            "booleans: np.array(labels) == the_class_you_are_looking_for."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The labels hold {len(classes):,} classes, and this small trainer stops at "
            f"{MAX_CLASSES}. Is this an ID column, passed by mistake?"
        )
    return np.array(classes), codes


def weights_of_classes(
    class_weight: str | Mapping[Any, float] | None, classes: Array, codes: Array
) -> NDArray[np.float64]:
    """The weight of each class. A class that is missing from a dict has a weight of 1."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        class_sizes = np.bincount(codes)
        return len(codes) / (len(classes) * class_sizes)
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            f'class_weight must be None, "balanced" or a dict such as {{0: 1, 1: 10}}, '
            f"not {class_weight!r}."
        )

    known = classes.tolist()
    for label, weight in class_weight.items():
        if label not in known:
            raise ValueError(f"class_weight names {label!r}, but the classes are {known}.")
        if not (isinstance(weight, Real) and 0 < float(weight) < np.inf):
            raise ValueError(f"The weight of class {label!r} must be above 0, not {weight!r}.")
    return np.array([class_weight.get(label, 1.0) for label in known], dtype=np.float64)
