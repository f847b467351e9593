"""Exercise 6.4: find the absorbed class."""

from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught
from .counts_for_class import Matrix, draw_matrix, page_blocks_matrix


def worst_confusion(matrix: list[list[int]]) -> tuple[int, int]:
    """Return (true class, predicted class) of the error that takes the largest share of its row."""
    worst = (0, 1)
    largest_share = 0.0
    for i in range(len(matrix)):
        for j in range(len(matrix)):
            share = matrix[i][j] / sum(matrix[i])
            if i != j and share > largest_share:
                worst = (i, j)
                largest_share = share
    return worst


def worst_confusion_with_arrays(matrix: list[list[int]]) -> tuple[int, int]:
    import numpy as np

    shares = np.array([np.array(row) / sum(row) for row in matrix])
    for k in range(len(matrix)):
        shares[k, k] = 0  # right answers are not errors
    worst_row = shares.max(axis=1).argmax()
    return worst_row, shares[worst_row].argmax()


def largest_error(values: np.ndarray) -> tuple[int, int]:
    """The row and column of the largest value that is not on the diagonal."""
    errors = values - np.diag(values.diagonal())
    row, column = divmod(int(errors.argmax()), len(values))
    return row, column


def row_shares(matrix: Matrix) -> np.ndarray:
    return matrix / np.sum(matrix, axis=1, keepdims=True)


def draw_without_ties(rng: Random, size: int) -> tuple[Matrix]:
    """One worst error, and a clear winner for each of the wrong ways of finding it too."""
    while True:
        matrix = draw_matrix(rng, size)
        cells, errors = np.array(matrix), ~np.eye(len(matrix), dtype=bool)
        rows, columns = row_shares(matrix), cells / cells.sum(axis=0)
        contests = [np.sort(values) for values in (rows[errors], columns[errors], cells[errors])]
        if all(values[-1] > values[-2] for values in [*contests, np.sort(rows.ravel())]):
            return (matrix,)


def share_of_the_errors(matrix: Matrix) -> tuple[int, int]:
    errors = matrix - np.diag(np.diag(matrix))
    return largest_error(errors / np.maximum(errors.sum(axis=1, keepdims=True), 1))


def largest_error_in_row(matrix: Matrix, badness: np.ndarray) -> tuple[int, int]:
    """Settle on the worst row first, and only then look at its cells."""
    worst = badness.argmax()
    only_worst_row = np.zeros_like(matrix)
    only_worst_row[worst] = matrix[worst]
    return largest_error(only_worst_row)


WORST_CONFUSION = Function(
    reference=worst_confusion,
    library=taught.up_to(6),
    title="find the absorbed class",
    prompt="""
        With fifty classes, you cannot find an absorbed class just by looking. Each cell holds some
        share of its row's total. Among the cells that hold errors, find the one with the largest
        share. Return its row and its column. No row is empty, and there is never a tie.
    """,
    examples=[
        ([[90, 9, 1], [3, 16, 1], [2, 0, 3]],),
        ([[50, 4, 6], [0, 2, 3], [1, 0, 39]],),
        ([[80, 12, 6], [0, 90, 1], [1, 0, 2]],),
    ],
    draw=draw_without_ties,
    real=lambda: (page_blocks_matrix(),),
    hints=[
        "Divide each cell by the total of its row, as in exercise 0.4.",
        "Loop over every row i and column j, skipping i == j. Remember the best share so far, and "
        "where it was.",
    ],
    working="""
        Dividing by each row's total lets us compare small and large classes fairly. The diagonal
        holds the right answers, so it is left out of the search.
    """,
    mistakes=[
        Mistake(
            "largest count",
            lambda matrix: largest_error(np.array(matrix)),
            "That is the error with the largest count, which favours the large classes. Compare "
            "each cell as a share of its own row.",
        ),
        Mistake(
            "diagonal included",
            lambda matrix: divmod(row_shares(matrix).argmax(), len(matrix)),
            "Your search includes the diagonal, whose cells are right answers and not errors.",
        ),
        Mistake(
            "columns normalised",
            lambda matrix: largest_error(matrix / np.sum(matrix, axis=0)),
            "You compare shares of each column. A true class is a row.",
        ),
        Mistake(
            "row totals applied to columns",
            lambda matrix: largest_error(matrix / np.sum(matrix, axis=1)),
            "You have the row totals, but they are dividing the columns. In NumPy, "
            "`keepdims=True` keeps each total beside its own row.",
        ),
        Mistake(
            "column before row",
            lambda matrix: worst_confusion(matrix)[::-1],
            "You found the right cell. Return its row, the true class, first.",
        ),
        Mistake(
            "a share of the row's errors",
            share_of_the_errors,
            "You divide by the errors in the row. Divide by the whole row, with its right answers.",
        ),
        Mistake(
            "worst recall first",
            lambda matrix: largest_error_in_row(matrix, -row_shares(matrix).diagonal()),
            "That is the largest error of the class with the lowest recall. But that class's errors "
            "may be spread thinly, so compare the cells of every row.",
        ),
        Mistake(
            "most errors first",
            lambda matrix: largest_error_in_row(matrix, np.sum(matrix, axis=1) - np.diag(matrix)),
            "That is the largest error of the class with the most misses, which favours the large "
            "classes. Compare every error, as a share of its row.",
        ),
        Mistake(
            "a share of the right answers",
            lambda matrix: largest_error(matrix / np.diag(matrix)[:, None]),
            "You divide each error by its row's right answers. Divide by the whole row.",
        ),
        Mistake(
            "above the diagonal only",
            lambda matrix: largest_error(np.triu(row_shares(matrix))),
            "You find only errors above the diagonal. Calling a cat a dog and calling a dog a "
            "cat are different errors, so look below the diagonal too.",
        ),
        Mistake(
            "below the diagonal only",
            lambda matrix: largest_error(np.tril(row_shares(matrix))),
            "You find only errors below the diagonal. Those above it count too.",
        ),
        Mistake(
            "the share for its place",
            lambda matrix: row_shares(matrix)[worst_confusion(matrix)],
            "That is the right share. Return where it is: its row and its column.",
        ),
        Mistake(
            "classes numbered from 1",
            lambda matrix: np.add(worst_confusion(matrix), 1),
            "You found the right cell, but rows and columns are numbered from 0.",
        ),
    ],
    also_right=[worst_confusion_with_arrays],
)
