"""Exercise 6.1: one class against the rest."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit import samples
from labkit.metrics import confusion_matrix
from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught

Matrix = list[list[int]]


def draw_matrix(rng: Random, size: int) -> Matrix:
    """Three to five classes of unequal size, none of them empty."""
    classes = min(3 + size // 10, 5)
    scales = [rng.choice([1, 1, 4]) * size for _ in range(classes)]
    matrix = []
    for true_class, scale in enumerate(scales):
        row = []
        for predicted_class in range(classes):
            if predicted_class == true_class:
                row.append(rng.randint(1, 3 * scale))
            else:
                row.append(rng.randint(0, scale))
        matrix.append(row)
    return matrix


def draw_matrix_and_class(rng: Random, size: int) -> tuple[Matrix, int]:
    matrix = draw_matrix(rng, size)
    return matrix, rng.randrange(len(matrix))


def page_blocks_matrix() -> Matrix:
    blocks = samples.page_blocks()
    return confusion_matrix(blocks.labels, blocks.scores.argmax(axis=1)).tolist()


def counts_for_class(matrix: list[list[int]], k: int) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN) when class k is positive and all the others are negative."""
    tp = matrix[k][k]
    fp = sum(row[k] for row in matrix) - tp
    fn = sum(matrix[k]) - tp
    total = sum(sum(row) for row in matrix)
    return tp, fp, fn, total - tp - fp - fn


def counts_with_arrays(matrix: list[list[int]], k: int) -> tuple[int, int, int, int]:
    import numpy as np

    cells = np.array(matrix)
    tp = cells[k, k]
    fp = cells[:, k].sum() - tp  # the rest of column k
    fn = cells[k].sum() - tp  # the rest of row k
    return tp, fp, fn, cells.sum() - tp - fp - fn


def tn_from_the_diagonal(matrix: Matrix, k: int) -> tuple[int, int, int, int]:
    tp, fp, fn, _ = counts_for_class(matrix, k)
    return tp, fp, fn, np.trace(matrix) - tp


def totals_for_errors(matrix: Matrix, k: int, *, tn_follows: bool) -> tuple[int, int, int, int]:
    tp, fp, fn, tn = counts_for_class(matrix, k)
    if tn_follows:  # TN is found by subtracting the three other counts from the total
        tn -= 2 * tp
    return tp, fp + tp, fn + tp, tn


def recounted(change: Callable[[int, int, int, int], object]) -> object:
    """A wrong `counts_for_class`, given as what it makes of the right TP, FP, FN and TN."""
    return lambda matrix, k: change(*counts_for_class(matrix, k))


def mix_ups_as_false_alarms(matrix: Matrix, k: int) -> tuple[int, int, int, int]:
    tp, _, fn, tn = tn_from_the_diagonal(matrix, k)
    return tp, np.sum(matrix) - tp - fn - tn, fn, tn


def tp_from_the_diagonal(matrix: Matrix, k: int) -> tuple[int, int, int, int]:
    tp, fp, fn, tn = counts_for_class(matrix, k)
    return np.trace(matrix), fp, fn, tn + tp - np.trace(matrix)


COUNTS_FOR_CLASS = Function(
    reference=counts_for_class,
    library=taught.up_to(6, but="one_vs_rest"),
    title="one class against the rest",
    prompt="""
        `matrix[i][j]` counts the cases of class `i` that were predicted as class `j`. There may be
        any number of classes, numbered from 0. Return the four counts for class `k`, in the order
        TP, FP, FN, TN.
    """,
    examples=[([[5, 1, 0], [2, 6, 3], [0, 4, 9]], 0), ([[7, 1], [2, 3]], 1)],
    draw=draw_matrix_and_class,
    real=lambda: (page_blocks_matrix(), 4),
    hints=[
        "TP is one cell. FN is the rest of its row, and FP the rest of its column.",
        "The row is `matrix[k]`, and the column is `[row[k] for row in matrix]`.",
        "The four counts add up to the whole matrix, so TN is whatever is left over.",
    ],
    working="""
        Row k holds the real positives and column k the flagged cases. TP is in both, so take it
        off each. Everything outside that row and that column is TN.
    """,
    mistakes=[
        Mistake(
            "FP and FN swapped",
            lambda matrix, k: counts_for_class(np.transpose(matrix).tolist(), k),
            "Your FP and FN have changed places. A row is a true class, so the errors along it "
            "are that class's misses.",
        ),
        Mistake(
            "TN from the diagonal only",
            tn_from_the_diagonal,
            "Your TN counts only the other classes' right answers. A mix-up between two other "
            "classes is a true negative too: it is not k, and was not called k.",
        ),
        Mistake(
            "TP left in FP and FN",
            lambda matrix, k: totals_for_errors(matrix, k, tn_follows=False),
            "Your FP and FN are the totals of the column and the row. Each still includes TP.",
        ),
        Mistake(
            "TP counted three times",
            lambda matrix, k: totals_for_errors(matrix, k, tn_follows=True),
            "Your FP and FN each still include TP, and that leaves too little for TN.",
        ),
        Mistake(
            "TP left in FP",
            recounted(lambda tp, fp, fn, tn: (tp, fp + tp, fn, tn - tp)),
            "Your FP is the whole column, which includes TP. That leaves too little for TN.",
        ),
        Mistake(
            "TP left in FN",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn + tp, tn - tp)),
            "Your FN is the whole row, which includes TP. That leaves too little for TN.",
        ),
        Mistake(
            "TP taken from TN twice",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn, tn - tp)),
            "Your TN is short by TP. That cell is in both the row and the column, and must come "
            "off the total only once.",
        ),
        Mistake(
            "TP left in TN",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn, tn + tp)),
            "Your TN includes TP. A true negative lies outside both row k and column k.",
        ),
        Mistake(
            "TN taken as all the negatives",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn, tn + fp)),
            "Your TN is every case of the other classes. Those that were called k are FP.",
        ),
        Mistake(
            "TN taken as all the unflagged",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn, tn + fn)),
            "Your TN is every case that was not called k. Those that really are k are FN.",
        ),
        Mistake(
            "TN taken as all but TP",
            recounted(lambda tp, fp, fn, tn: (tp, fp, fn, tn + fp + fn)),
            "Your TN is everything but TP, so it still holds the false alarms and the misses.",
        ),
        Mistake(
            "other classes' mix-ups as FP",
            mix_ups_as_false_alarms,
            "Your FP includes mix-ups between two other classes. Those were not called k, so "
            "they are not errors for class k.",
        ),
        Mistake(
            "TP from the whole diagonal",
            tp_from_the_diagonal,
            "Your TP is the whole diagonal. Only class k is positive here.",
        ),
        Mistake(
            "the matrix's order",
            recounted(lambda tp, fp, fn, tn: (tn, fp, fn, tp)),
            "Your TP and TN have changed places. Class k is the positive one, and TP comes first.",
        ),
        Mistake(
            "TN second",
            recounted(lambda tp, fp, fn, tn: (tp, tn, fp, fn)),
            "The counts are right, but the order asked for is TP, FP, FN, TN.",
        ),
    ],
    also_right=[counts_with_arrays],
)
