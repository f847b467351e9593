"""Rows that come in groups, such as one patient's images, say less than as many separate rows."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics.inputs.arrays import Array, Value, as_labels, require_same_length
from labkit.metrics.undefined import warn

FEWEST_GROUPS = 10  # in a class; fewer cannot show how much groups vary


def as_groups(groups: ArrayLike | None, y_true: ArrayLike) -> Array | None:
    """Each row's group as a number from 0, with no number unused."""
    if groups is None:
        return None
    names = as_labels(groups, "groups")
    require_same_length(y_true=np.asarray(y_true), groups=names)
    distinct, codes = classes_and_codes(names)
    if len(distinct) == 1:
        raise ValueError("Every row is in the same group, so there is no other to compare it with.")
    return codes


def even_groups(groups: Array, amounts: Array | None = None) -> float:
    """How many groups of one size these are worth. It is fewer than there are, if sizes vary."""
    sizes = np.bincount(groups, amounts).astype(float)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def too_few_groups(positive: Array, groups: Array | None) -> bool:
    return groups is not None and independent_cases(positive, groups) < FEWEST_GROUPS


def warn_if_too_few(positive: Array, groups: Array | None) -> None:
    if too_few_groups(positive, groups):
        warn(
            f"A class rests on fewer than {FEWEST_GROUPS} groups, allowing for their sizes. "
            "The interval may be far too narrow."
        )


def independent_cases(positive: Array, groups: Array | None) -> float:
    """What a result really rests on: the rows of the rarer class, or its groups."""
    classes = [rows for rows in (positive, ~positive) if rows.any()]
    return min(int(rows.sum()) if groups is None else even_groups(groups[rows]) for rows in classes)


def design_effect(pulls: Array, weights: Array, groups: Array, amounts: Value = 1) -> float:
    """How many rows it takes to say as much as one separate row would.

    An entry stands for `amounts` rows. Each has its weight in a mean, and pulls that mean up or
    down. The rows of a group pull together, so compare the variance of groups with that of rows.
    """

    def by_group_and_by_row(values: Array) -> tuple[float, float]:
        return (np.bincount(groups, values * amounts) ** 2).sum(), (values**2 * amounts).sum()

    together, apart = by_group_and_by_row(pulls)
    size = np.divide(*by_group_and_by_row(weights))  # of a typical group
    # A few errors cannot show whether errors come in clumps, so imagine half a clump more.
    clump = size * weights.max() ** 2 / 2
    return max(1.0, float((together + clump * size) / (apart + clump)))
