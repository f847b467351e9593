"""Find and count labels, without sorting them where that can be avoided.

A label's *code* is its position in the sorted list of classes.
"""

from typing import Any

import numpy as np

from labkit.metrics.inputs.arrays import Array

CACHED_ROWS = 2**16  # this many rows fit in the processor's cache, where a second pass is quick
SHORT_TABLE = 2**12  # a table of this many counts takes almost no time to make


def as_flags(labels: Array) -> Array | None:
    """The labels as booleans if every one is 0 or 1, as is most common. Otherwise None."""
    if labels.dtype.kind == "b":
        return labels
    if labels.dtype.kind == "f" and labels.min() >= 0 and labels.max() <= 1:
        return labels == 1  # labels are whole numbers, so nothing lies between 0 and 1
    if labels.dtype.kind not in "iu":
        return None
    flags = np.empty(len(labels), dtype=bool)
    for start in range(0, len(labels), CACHED_ROWS):
        rows = slice(start, start + CACHED_ROWS)
        # Every integer except 0 and 1 has some bit set other than the lowest.
        bits_in_use = np.bitwise_or.reduce(labels[rows])
        if not 0 <= bits_in_use <= 1:
            return None
        flags[rows] = labels[rows]
    return flags


def classes_and_codes(labels: Array) -> tuple[list[Any], Array]:
    """The sorted classes, and each row's code."""
    if labels.dtype.kind in "iu":
        low, high = int(labels.min()), int(labels.max())
        if high - low < max(SHORT_TABLE, len(labels)) and high < 2**63:
            return _codes_of_close_integers(labels, low)
    if labels.dtype.kind in "biuf":
        # Asking for the counts keeps np.unique from importing numpy.ma, which takes memory.
        classes, _ = np.unique(labels, return_counts=True)
        return classes.tolist(), classes.searchsorted(labels)
    return _codes_of_text(labels)


def sorted_classes(labels: Array) -> list[Any]:
    """The distinct labels, in order. If there are only one or two, the rows need no sorting."""
    is_like_first = labels == labels[:1]
    other = is_like_first.argmin()  # the first row that differs, or row 0 if none does
    is_like_other = labels == labels[other : other + 1]
    if (is_like_first | is_like_other).all():
        return sorted({labels.item(0), labels.item(other)})
    classes, _ = classes_and_codes(labels)
    return classes


def count_pairs(
    truth: Array, guess: Array, weights: Array | None
) -> tuple[list[Any], Array, Array, Array]:
    """The sorted classes, and then the row, column and count of each confusion matrix cell.

    Empty cells may be left out. So the work grows with the number of cases, and not with the
    square of the number of classes.
    """
    positive = as_flags(truth)
    flagged = None if positive is None else as_flags(guess)
    if positive is not None and flagged is not None:
        tn, fp, fn, tp = _four_cells(positive, flagged, weights)
        both_classes_occur = fp or fn or (tn and tp)
        if both_classes_occur:
            classes = np.array([0, 1], dtype=np.result_type(truth, guess)).tolist()
            rows, columns = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
            return classes, rows, columns, np.array([tn, fp, fn, tp])

    classes, row_of_case, column_of_case = shared_codes(truth, guess)
    width = len(classes)
    cell_of_case = np.multiply(row_of_case, width, dtype=np.int64)  # cells are numbered row by row
    cell_of_case += column_of_case
    if width**2 <= max(SHORT_TABLE, len(cell_of_case)):  # the whole matrix is small enough
        totals = _count_each(cell_of_case.astype(np.intp, copy=False), weights)
        used_cells = totals.nonzero()[0]
        totals = totals[used_cells]
    else:
        used_cells, used_cell_of_case = np.unique(cell_of_case, return_inverse=True)
        totals = _count_each(used_cell_of_case, weights)
    return classes, used_cells // width, used_cells % width, totals


def shared_codes(truth: Array, guess: Array) -> tuple[list[Any], Array, Array]:
    """The sorted classes of both columns together, and each column's codes among them."""
    true_classes, true_codes = classes_and_codes(truth)
    guessed_classes, guessed_codes = classes_and_codes(guess)
    if true_classes == guessed_classes:
        return true_classes, true_codes, guessed_codes
    classes = sorted({*true_classes, *guessed_classes})
    code_of = {label: code for code, label in enumerate(classes)}
    new_true_code = np.array([code_of[label] for label in true_classes])
    new_guessed_code = np.array([code_of[label] for label in guessed_classes])
    return classes, new_true_code[true_codes], new_guessed_code[guessed_codes]


def _codes_of_close_integers(labels: Array, lowest: int) -> tuple[list[Any], Array]:
    """Mark in a table which integers occur, counting from the lowest label."""
    offsets = labels.astype(np.intp, copy=False)
    if lowest != 0:
        offsets = offsets - lowest
    occurs = np.bincount(offsets) > 0
    classes = (np.flatnonzero(occurs) + lowest).tolist()
    if occurs.all():
        return classes, offsets
    code_of_offset = occurs.cumsum() - 1  # skips the integers that do not occur
    return classes, code_of_offset[offsets]


def _codes_of_text(labels: Array) -> tuple[list[Any], Array]:
    """Look each text up in a dict, which is quicker than sorting all the rows."""
    texts = labels.tolist()
    classes = [str(text) for text in sorted(set(texts))]
    code_of = {text: code for code, text in enumerate(classes)}
    codes = np.fromiter(map(code_of.__getitem__, texts), dtype=np.intp, count=len(texts))
    return classes, codes


def _four_cells(positive: Array, flagged: Array, weights: Array | None) -> list[Any]:
    """TN, FP, FN and TP."""
    if weights is not None:
        cell_of_case = positive * 2
        cell_of_case += flagged  # 0 for TN, 1 for FP, 2 for FN and 3 for TP
        return list(_count_each(cell_of_case, weights, min_length=4))
    tp = np.count_nonzero(positive & flagged)
    fp = np.count_nonzero(flagged) - tp
    fn = np.count_nonzero(positive) - tp
    tn = np.int64(len(positive) - tp - fp - fn)
    return [tn, fp, fn, tp]


def _count_each(numbers: Array, weights: Array | None, min_length: int = 0) -> Array:
    """How often each of 0, 1, 2 and so on occurs, or its total weight."""
    totals = np.bincount(numbers, weights, minlength=min_length)
    return totals.astype(np.int64 if weights is None else weights.dtype, copy=False)
