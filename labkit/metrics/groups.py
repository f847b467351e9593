"""Rows that come in groups, such as several images of each patient.

The rows of one group tend to be alike. So 100 images of 10 patients tell us less than 100 images
of 100 patients, and an interval must be wider.
"""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics.inputs.arrays import Array, Value, as_labels, require_same_length
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.undefined import warn

FEWEST_GROUPS = 10  # in each class. Fewer groups cannot show how much groups vary.


def as_groups(groups: ArrayLike | None, y_true: ArrayLike) -> Array | None:
    """Number the groups 0, 1, 2 and so on, and give each row its group's number."""
    if groups is None:
        return None
    names = as_labels(groups, "groups")
    require_same_length(y_true=np.asarray(y_true), groups=names)
    warn_of_row_order(y_true=y_true, groups=groups)
    distinct, codes = classes_and_codes(names)
    if len(distinct) == 1:
        raise ValueError("Every row is in the same group, so there is no other to compare it with.")
    return codes


def effective_groups(groups: Array, amounts: Array | None = None) -> float:
    """The number of equal-sized groups that would tell us as much as these groups do.

    If the sizes vary, the large groups decide the result, so this is below the real number.
    It is Kish's effective sample size. `amounts` is how much each entry adds to its group's size.
    """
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
    """How many independent cases the rarer class has: its rows, or its effective groups."""
    sizes: list[float] = []
    for in_class in (positive, ~positive):
        if not in_class.any():
            continue
        if groups is None:
            sizes.append(int(in_class.sum()))
        else:
            sizes.append(effective_groups(groups[in_class]))
    return min(sizes)


def count_groups(positive: Array, groups: Array | None) -> float | None:
    """The effective number of groups in the rarer class, or None if the rows are not grouped."""
    if groups is None:
        return None
    return independent_cases(positive, groups)


def design_effect(deviations: Array, weights: Array, groups: Array, amounts: Value = 1) -> float:
    """How many times larger the variance of a mean is, because the rows come in groups.

    With a design effect of 3, it takes 3 rows to tell us as much as one independent row would.

    Each entry stands for `amounts` rows. `weights` is a row's weight in the mean, and
    `deviations` is how far that row moves the mean up or down.
    """
    grouped_variance, independent_variance = _sums_of_squares(deviations, groups, amounts)
    grouped_weights, independent_weights = _sums_of_squares(weights, groups, amounts)
    group_size = grouped_weights / independent_weights  # of a typical group

    # If errors are few, we may never have seen a whole group go wrong together. To be cautious,
    # add half of such a group to both variances.
    extra_if_independent = group_size * weights.max() ** 2 / 2
    extra_if_grouped = extra_if_independent * group_size
    effect = (grouped_variance + extra_if_grouped) / (independent_variance + extra_if_independent)
    return max(1.0, float(effect))


def _sums_of_squares(values: Array, groups: Array, amounts: Value) -> tuple[float, float]:
    """The sum of the squares of the groups' totals, and the sum of the squares of the rows."""
    group_totals = np.bincount(groups, weights=values * amounts)
    return (group_totals**2).sum(), (values**2 * amounts).sum()
