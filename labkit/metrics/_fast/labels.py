"""Find and count labels, without sorting them where that can be avoided."""

from typing import Any

import numpy as np

from labkit.metrics.inputs.arrays import Array

CACHED_ROWS = 2**16  # few enough to check and then convert with one trip to memory
SHORT_TABLE = 2**12  # a table of counts this long costs next to nothing


def as_flags(labels: Array) -> Array | None:
    """The labels as booleans if all are 0 or 1, the commonest case by far; otherwise None."""
    if labels.dtype.kind == "b":
        return labels
    if labels.dtype.kind == "f" and labels.min() >= 0 and labels.max() <= 1:
        return labels == 1
    if labels.dtype.kind not in "iu":
        return None
    flags = np.empty(len(labels), dtype=bool)
    for start in range(0, len(labels), CACHED_ROWS):
        rows = slice(start, start + CACHED_ROWS)
        # Any other integer, negative ones too, sets some bit besides the lowest.
        if not 0 <= np.bitwise_or.reduce(labels[rows]) <= 1:
            return None
        flags[rows] = labels[rows]
    return flags


def classes_and_codes(labels: Array) -> tuple[list[Any], Array]:
    """The sorted classes, and each row's position among them."""
    if labels.dtype.kind in "iu":
        low, high = int(labels.min()), int(labels.max())
        if high - low < max(SHORT_TABLE, len(labels)) and high < 2**63:
            codes = labels.astype(np.intp, copy=False)
            codes = codes - low if low else codes
            seen = np.bincount(codes) > 0
            classes = (np.flatnonzero(seen) + low).tolist()
            return classes, codes if seen.all() else (seen.cumsum() - 1)[codes]
    if labels.dtype.kind in "biuf":
        distinct, _ = np.unique(labels, return_counts=True)  # without counts it loads numpy.ma
        return distinct.tolist(), distinct.searchsorted(labels)
    texts = labels.tolist()
    position = {str(text): i for i, text in enumerate(sorted(set(texts)))}
    return list(position), np.fromiter(map(position.__getitem__, texts), np.intp, len(texts))


def sorted_classes(labels: Array) -> list[Any]:
    """The distinct labels, in order. Two of them are found by comparing with the first."""
    is_first = labels == labels[:1]
    other = is_first.argmin()
    if (is_first | (labels == labels[other : other + 1])).all():
        return sorted({labels.item(0), labels.item(other)})
    return classes_and_codes(labels)[0]


def count_pairs(
    truth: Array, guess: Array, weights: Array | None
) -> tuple[list[Any], Array, Array, Array]:
    """The sorted classes; then the row, column and count of the confusion matrix's cells.

    Empty cells may be left out, so the work grows with the cases and not with classes squared.
    """
    if (actual := as_flags(truth)) is not None and (flagged := as_flags(guess)) is not None:
        tn, fp, fn, tp = cells = _four_cells(actual, flagged, weights)
        if fp or fn or (tn and tp):  # both classes occur
            classes = np.array([0, 1], dtype=np.result_type(truth, guess)).tolist()
            return classes, np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]), np.array(cells)

    (classes, row), (guessed, column) = classes_and_codes(truth), classes_and_codes(guess)
    if classes != guessed:
        position = {label: i for i, label in enumerate(sorted({*classes, *guessed}))}
        row = np.array([position[label] for label in classes])[row]
        column = np.array([position[label] for label in guessed])[column]
        classes = list(position)
    width = len(classes)
    cell = np.multiply(row, width, dtype=np.int64)  # number the cells in reading order
    cell += column
    if width**2 <= max(SHORT_TABLE, len(cell)):
        totals = _add_up(cell.astype(np.intp, copy=False), weights)
        used = totals.nonzero()[0]
        return classes, used // width, used % width, totals[used]
    used, place = np.unique(cell, return_inverse=True)
    return classes, used // width, used % width, _add_up(place, weights)


def _four_cells(actual: Array, flagged: Array, weights: Array | None) -> list[Any]:
    if weights is not None:
        cell = actual * 2
        cell += flagged
        return list(_add_up(cell, weights, 4))
    tp = np.count_nonzero(actual & flagged)
    fp = np.count_nonzero(flagged) - tp
    fn = np.count_nonzero(actual) - tp
    return [np.int64(len(actual) - tp - fp - fn), fp, fn, tp]


def _add_up(cell: Array, weights: Array | None, least: int = 0) -> Array:
    totals = np.bincount(cell, weights, minlength=least)
    return totals.astype(np.int64 if weights is None else weights.dtype, copy=False)
