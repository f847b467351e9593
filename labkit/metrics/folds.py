"""Deal rows into folds that each keep the classes' proportions."""

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.classes import encode
from labkit.metrics.validation import Array, as_labels, require_whole


def stratified_folds(y: ArrayLike, n_folds: int = 5, seed: int = 0) -> Array:
    """The fold number of each row, from 0. Fold sizes differ by one at most, in every class too."""
    _, codes = encode(as_labels(y, "y"), "y")
    require_whole("n_folds", n_folds, 2)
    if n_folds > len(codes):
        raise ValueError(f"{len(codes)} rows cannot fill {n_folds} folds. Lower n_folds.")
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    by_class = shuffled[codes.astype(np.uint16)[shuffled].argsort(kind="stable")]
    folds = np.empty(len(codes), dtype=np.intp)
    folds[by_class] = np.arange(len(codes)) % n_folds  # like dealing a sorted pack of cards
    return folds
