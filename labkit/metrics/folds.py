"""Split the rows into folds, so that each fold has its fair share of every class."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics.groups import as_groups
from labkit.metrics.inputs.arrays import Array, as_labels
from labkit.metrics.inputs.options import require_whole


def stratified_folds(
    y: ArrayLike, n_folds: int = 5, seed: int = 0, *, groups: ArrayLike | None = None
) -> Array:
    """The fold number of each row, counting from 0.

    The folds' sizes differ by one at most, and so do their numbers of each class. With `groups`,
    all the rows of a group go in the same fold, so the folds are only roughly equal.
    """
    classes, class_of_row = classes_and_codes(as_labels(y, "y"))
    require_whole("n_folds", n_folds, 2)
    group_of_row = as_groups(groups, y)
    if group_of_row is None:
        smallest_type = np.min_scalar_type(len(classes))  # small integers sort faster
        return _deal([class_of_row.astype(smallest_type)], n_folds, seed, "rows")

    fold_of_group = _deal(_group_sort_keys(class_of_row, group_of_row), n_folds, seed, "groups")
    return fold_of_group[group_of_row]


def _deal(sort_keys: list[Array], n_folds: int, seed: int, what: str) -> Array:
    """Shuffle the rows or groups, sort them, and deal them to the folds in turn, like cards.

    Sorting puts similar ones side by side, so they go to different folds. The first key decides
    the order, and the later keys break ties.
    """
    count = len(sort_keys[0])
    if n_folds > count:
        raise ValueError(f"{count} {what} cannot fill {n_folds} folds. Lower n_folds.")
    shuffled = np.random.default_rng(seed).permutation(count)
    shuffled_keys = [key[shuffled] for key in sort_keys]
    order = shuffled[np.lexsort(shuffled_keys[::-1])]  # lexsort takes the main key last
    folds = np.empty(count, dtype=np.intp)
    folds[order] = np.arange(count) % n_folds
    return folds


def _group_sort_keys(class_of_row: Array, group_of_row: Array) -> list[Array]:
    """For each group: its rarest class, its number of rows of that class, and its size."""
    # Rank the classes by size. The rarest class has rank 0.
    rarest_first = np.bincount(class_of_row).argsort(kind="stable")
    rank_of_class = rarest_first.argsort()
    rank_of_row = rank_of_class[class_of_row]

    # A group's rarest class is the lowest rank among its rows.
    n_groups = group_of_row.max() + 1
    rarest_class = np.full(n_groups, rank_of_row.max())
    np.minimum.at(rarest_class, group_of_row, rank_of_row)

    is_of_rarest_class = rank_of_row == rarest_class[group_of_row]
    rows_of_rarest_class = np.bincount(group_of_row[is_of_rarest_class])
    return [rarest_class, rows_of_rarest_class, np.bincount(group_of_row)]
