"""Exercise 0.4: normalise the rows."""

from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def normalise_rows(matrix: list[list[int]]) -> list[list[float]]:
    """Return the matrix with each cell as a share of its own row."""
    shares = []
    for row in matrix:
        shares.append([cell / sum(row) for cell in row])
    return shares


def normalise_with_arrays(matrix: list[list[int]]) -> list[list[float]]:
    import numpy as np

    counts = np.array(matrix)
    totals = counts.sum(axis=1, keepdims=True)  # a column, with one total beside each row
    return counts / totals


def draw_matrix(rng: Random, size: int) -> tuple[list[list[int]]]:
    tp, fp, fn, tn = draws.four_counts(rng, size)
    return ([[tn, fp], [fn, tp]],)


NORMALISE_ROWS = Function(
    reference=normalise_rows,
    library=taught.up_to(0),
    title="normalise the rows",
    prompt="""
        The matrix comes as `[[TN, FP], [FN, TP]]`, and neither row is empty. Return a new one in
        which each row adds up to 1.
    """,
    examples=[([[9, 1], [2, 3]],), ([[780, 40], [60, 120]],)],
    draw=draw_matrix,
    hints=[
        "Take one row at a time. What must its cells be divided by, to add up to 1?",
        "For one row: `[cell / sum(row) for cell in row]`.",
    ],
    working="A row is one true class, so its two shares say how much of that class was cleared, "
    "and how much was flagged.",
    mistakes=[
        Mistake(
            "columns normalised",
            lambda matrix: matrix / np.sum(matrix, axis=0),
            "Your columns add up to 1, so you divided each cell by the total of its column. For "
            "TP, that gives precision, and we want recall. Divide by the total of the row (in "
            "NumPy, `axis=1`).",
        ),
        Mistake(
            "divided by the grand total",
            lambda matrix: matrix / np.sum(matrix),
            "Your whole matrix adds up to 1, so a rare class is as hard to see as before. Give "
            "each row its own total.",
        ),
        Mistake(
            "row totals applied to columns",
            lambda matrix: matrix / np.sum(matrix, axis=1),
            "You have the row totals, but they are dividing the columns. Each must divide its own "
            "row (in NumPy, `keepdims=True`).",
        ),
        Mistake(
            "divided by the row's largest",
            lambda matrix: matrix / np.max(matrix, axis=1, keepdims=True),
            "The largest cell of each row comes to 1. The whole row should add up to 1.",
        ),
        Mistake(
            "divided by the row's mean",
            lambda matrix: matrix / np.mean(matrix, axis=1, keepdims=True),
            "Each of your rows adds up to 2. Divide by the row's total, and not by its mean.",
        ),
        Mistake(
            "divided by the row's length",
            lambda matrix: np.divide(matrix, 2),
            "You halve every cell. Divide by the number of cases in the row, which is its total.",
        ),
        Mistake(
            "rows of length 1",
            lambda matrix: matrix / np.linalg.norm(matrix, axis=1, keepdims=True),
            "The squares of each row add up to 1. The cells themselves should, as they are shares.",
        ),
        Mistake(
            "one total for both rows",
            lambda matrix: matrix / np.sum(matrix[0]),
            "Both rows are divided by the first one's total. Give each row its own.",
        ),
        Mistake(
            "percentages",
            lambda matrix: np.multiply(normalise_rows(matrix), 100),
            "Your rows add up to 100. Return shares, from 0 to 1.",
        ),
        Mistake(
            "the positives first",
            lambda matrix: np.flip(normalise_rows(matrix)),
            "The shares are right, but TP's comes first. Leave each where its count was.",
        ),
        Mistake(
            "the second row reversed",
            lambda matrix: normalise_rows([matrix[0], matrix[1][::-1]]),
            "Your second row is back to front. It holds FN's share and then TP's.",
        ),
        Mistake(
            "rows and columns exchanged",
            lambda matrix: np.transpose(normalise_rows(matrix)),
            "The shares are right, but FP's and FN's have changed places. Rows are the truth.",
        ),
        Mistake(
            "total changes along the row",
            lambda matrix: [[a / (a + b), b / (a / (a + b) + b)] for a, b in matrix],
            "Each row's first cell is right, and its second is divided by a total that has already "
            "changed. Work out the total before you change the row.",
        ),
    ],
    also_right=[normalise_with_arrays],
)
