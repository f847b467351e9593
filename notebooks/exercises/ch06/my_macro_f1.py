"""Exercise 6.3: macro F1."""

from collections.abc import Callable

import numpy as np

from labkit.metrics import one_vs_rest
from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught
from .averages_by_hand import class_f1s
from .counts_for_class import Matrix, counts_for_class, draw_matrix, page_blocks_matrix


def my_macro_f1(matrix: list[list[int]]) -> float:
    """Return the macro F1 of a confusion matrix with any number of classes."""
    f1s = []
    for k in range(len(matrix)):
        row_total = sum(matrix[k])
        column_total = sum(row[k] for row in matrix)
        f1s.append(2 * matrix[k][k] / (row_total + column_total))
    return sum(f1s) / len(f1s)


def macro_f1_with_arrays(matrix: list[list[int]]) -> float:
    import numpy as np

    cells = np.array(matrix)
    tp = cells.diagonal()  # the cells [0, 0], [1, 1] and so on
    f1s = 2 * tp / (cells.sum(axis=0) + cells.sum(axis=1))
    return f1s.mean()


def f1_of_the_means(matrix: Matrix) -> float:
    precision = np.mean(np.diag(matrix) / np.maximum(np.sum(matrix, axis=0), 1))
    recall = np.mean(np.diag(matrix) / np.sum(matrix, axis=1))
    return 2 * precision * recall / (precision + recall)


def macro_f1_unguarded(matrix: Matrix) -> float:
    counts = [counts_for_class(matrix, k) for k in range(len(matrix))]
    rates = [(tp / (tp + fp), tp / (tp + fn)) for tp, fp, fn, _ in counts]
    return sum(2 * p * r / (p + r) for p, r in rates) / len(rates)


def macro_f1_from_counts(matrix: list[list[int]]) -> float:
    counts = one_vs_rest(matrix)
    return float(np.mean(2 * counts.tp / (2 * counts.tp + counts.fp + counts.fn)))


def mean_of(metric: Callable[[int, int, int, int], float]) -> object:
    """A wrong `my_macro_f1`, which averages this formula in each class's TP, FP, FN and TN."""
    return lambda matrix: np.mean(
        [metric(*counts_for_class(matrix, k)) for k in range(len(matrix))]
    )


MY_MACRO_F1 = Function(
    reference=my_macro_f1,
    library=taught.up_to(6, but="classification_report"),
    title="macro F1",
    prompt="""
        Rows are the truth, and no row is empty. A column may be empty, because the model might
        never predict some class. A class with no true positives has an F1 of 0, and still counts.
    """,
    examples=[
        ([[3, 0, 0], [0, 1, 0], [2, 2, 4]],),
        ([[3, 0, 0], [0, 1, 0], [0, 2, 0]],),
        ([[4, 1], [2, 0]],),
    ],
    draw=lambda rng, size: (draw_matrix(rng, size),),
    real=lambda: (page_blocks_matrix(),),
    hints=[
        "Work out an F1 for each class first. Average last.",
        "F1 = 2TP / (2TP + FP + FN) needs no precision, so an empty column does it no harm.",
        "For class k, 2TP + FP + FN is the total of row k plus the total of column k.",
    ],
    working="""
        The row's total is TP + FN and the column's is TP + FP, so together they are F1's
        denominator. It is never 0, because no row is empty.
    """,
    mistakes=[
        Mistake(
            "F1 of macro precision and recall",
            f1_of_the_means,
            "That is the F1 of macro precision and macro recall. Take each class's F1 first, and "
            "average afterwards.",
        ),
        Mistake(
            "weighted for macro",
            lambda matrix: np.average(class_f1s(matrix), weights=np.sum(matrix, axis=1)),
            "That is weighted F1. In the macro average, every class has the same weight.",
        ),
        Mistake(
            "micro for macro",
            lambda matrix: np.trace(matrix) / np.sum(matrix),
            "That is the accuracy, which is micro F1. Macro takes each class's F1, and then the mean.",
        ),
        Mistake(
            "no guard for a class never found",
            macro_f1_unguarded,
            "The method is right, but a class with no true positives leads it to 0/0. That "
            "class's F1 is 0.",
        ),
        Mistake(
            "failed classes left out",
            lambda matrix: np.mean([f1 for f1 in class_f1s(matrix) if f1]),
            "You skip a class with no true positives, which rewards the model for failing it. "
            "Its F1 of 0 belongs in the mean.",
        ),
        Mistake(
            "always three classes",
            lambda matrix: sum(class_f1s(matrix)) / 3,
            "You divide by 3, but there may be any number of classes.",
        ),
        Mistake(
            "not averaged",
            class_f1s,
            "Those are the classes' own F1s. Return their mean.",
        ),
        Mistake(
            "F1 scores added up",
            lambda matrix: sum(class_f1s(matrix)),
            "That is the sum of the classes' F1s. Divide by the number of classes.",
        ),
        Mistake(
            "unpredicted classes left out",
            lambda matrix: np.mean(class_f1s(matrix)[np.any(matrix, axis=0)]),
            "Your mean leaves out a class that is never predicted. It has misses, so its F1 is 0, "
            "and it counts.",
        ),
        Mistake(
            "one failed class fails all",
            lambda matrix: np.mean(class_f1s(matrix)) if all(np.diag(matrix)) else 0.0,
            "Your whole result is 0 when one class has no true positives. Only that class's F1 is "
            "0, and the others still count.",
        ),
        Mistake(
            "harmonic mean of the classes",
            lambda matrix: 1 / np.mean(1 / class_f1s(matrix)) if all(np.diag(matrix)) else 0,
            "That is the harmonic mean of the F1s. Across the classes, take the plain mean.",
        ),
        Mistake(
            "weighted by predictions",
            lambda matrix: np.average(class_f1s(matrix), weights=np.sum(matrix, axis=0)),
            "Your mean gives more weight to classes that are predicted more. Macro weights all alike.",
        ),
        Mistake(
            "macro recall",
            mean_of(lambda tp, fp, fn, tn: tp / (tp + fn)),
            "That is macro recall. F1 also counts the false alarms, down each column.",
        ),
        Mistake(
            "macro precision",
            mean_of(lambda tp, fp, fn, tn: tp and tp / (tp + fp)),
            "That is macro precision. F1 also counts the misses, along each row.",
        ),
        Mistake(
            "plain mean of precision and recall",
            mean_of(lambda tp, fp, fn, tn: (tp / (tp + fp) + tp / (tp + fn)) / 2 if tp else 0),
            "That is the plain mean of precision and recall. A class's F1 is their harmonic mean.",
        ),
        Mistake(
            "half of F1",
            mean_of(lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn)),
            "Your result is half of macro F1. There is a 2 on top of F1's formula.",
        ),
        Mistake(
            "TP not doubled",
            mean_of(lambda tp, fp, fn, tn: tp / (tp + fp + fn)),
            "That is the mean of TP / (TP + FP + FN). F1 has 2TP in place of each TP.",
        ),
        Mistake(
            "TP doubled only on top",
            mean_of(lambda tp, fp, fn, tn: 2 * tp / (tp + fp + fn)),
            "A perfect class would get 2. TP counts twice in F1's denominator too.",
        ),
        Mistake(
            "TP left in FP and FN",
            mean_of(lambda tp, fp, fn, tn: 2 * tp / (4 * tp + fp + fn)),
            "Your denominator holds TP four times. The totals of the row and the column each "
            "include it already.",
        ),
    ],
    also_right=[macro_f1_with_arrays, macro_f1_from_counts],
)
