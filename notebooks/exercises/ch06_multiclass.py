"""Chapter 06: one class against the rest, and the three ways to average the classes."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

import numpy as np

from labkit import samples
from labkit.metrics import confusion_matrix, one_vs_rest
from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import taught

Matrix = list[list[int]]
KINDS = ("question", "complaint", "refund")
IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five"}
SHARES = {3: "a third", 4: "a quarter", 5: "a fifth"}


def listed(items: Sequence[object]) -> str:
    return f"{', '.join(map(str, items[:-1]))} and {items[-1]}"


def draw_matrix(rng: Random, size: int) -> Matrix:
    """Three to five classes of unequal size, none of them empty."""
    classes = min(3 + size // 10, 5)
    scales = [rng.choice([1, 1, 4]) * size for _ in range(classes)]
    return [
        [rng.randint(i == j, scale * (3 if i == j else 1)) for j in range(classes)]
        for i, scale in enumerate(scales)
    ]


def page_blocks_matrix() -> Matrix:
    blocks = samples.page_blocks()
    return confusion_matrix(blocks.labels, blocks.scores.argmax(axis=1)).tolist()


def counts_for_class(matrix: list[list[int]], k: int) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN) when class k is positive and all the others are negative."""
    tp = matrix[k][k]
    fp = sum(row[k] for row in matrix) - tp
    fn = sum(matrix[k]) - tp
    return tp, fp, fn, sum(map(sum, matrix)) - tp - fp - fn


def counts_with_a_mask(matrix: list[list[int]], k: int) -> tuple[int, int, int, int]:
    import numpy as np

    cells, rest = np.array(matrix), np.arange(len(matrix)) != k
    return cells[k, k], cells[rest, k].sum(), cells[k, rest].sum(), cells[rest][:, rest].sum()


def tn_from_the_diagonal(matrix: Matrix, k: int) -> tuple[int, int, int, int]:
    tp, fp, fn, _ = counts_for_class(matrix, k)
    return tp, fp, fn, np.trace(matrix) - tp


def totals_for_errors(matrix: Matrix, k: int, *, tn_follows: bool) -> tuple[int, int, int, int]:
    tp, fp, fn, tn = counts_for_class(matrix, k)
    return tp, fp + tp, fn + tp, tn - 2 * tp * tn_follows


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
    draw=lambda rng, size: (matrix := draw_matrix(rng, size), rng.randrange(len(matrix))),
    real=lambda: (page_blocks_matrix(), 4),
    hints=[
        "TP is one cell. FN is the rest of its row, and FP the rest of its column.",
        "The row is `matrix[k]`, and the column is `[row[k] for row in matrix]`.",
        "The four counts add up to the whole matrix, so TN is whatever is left over.",
    ],
    working="""
        Row k holds the real positives and column k the flagged cases. TP is in both, so take it
        off each. Everything outside that cross is TN.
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
            "Your FP includes mix-ups between two other classes. Those were not called k, so on "
            "this turn they are not errors.",
        ),
        Mistake(
            "TP from the whole diagonal",
            tp_from_the_diagonal,
            "Your TP is the whole diagonal. Only class k is positive on this turn.",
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
    also_right=[counts_with_a_mask],
)


def class_f1s(matrix: Matrix) -> np.ndarray:
    return 2 * np.diag(matrix) / (np.sum(matrix, axis=0) + np.sum(matrix, axis=1))


def averages_by_hand(matrix: Matrix) -> Problem:
    hits, supports = [matrix[k][k] for k in range(3)], [sum(row) for row in matrix]
    called = [sum(column) for column in zip(*matrix, strict=True)]
    total, right = sum(supports), sum(hits)
    precisions = [hit / size for hit, size in zip(hits, called, strict=True)]
    terms = [p * support for p, support in zip(precisions, supports, strict=True)]
    macro, weighted, micro = sum(precisions) / 3, sum(terms) / total, right / total
    recall, f1s = float(np.mean(np.divide(hits, supports))), class_f1s(matrix)
    rows = [" | ".join(map(str, row)) for row in matrix]
    fractions = [f"{hit}/{size}" for hit, size in zip(hits, called, strict=True)]
    return Problem(
        name="averages_by_hand",
        title="three averages",
        prompt=f"""
            A help desk sorts {total} messages by machine. Rows are the truth.

            | | question | complaint | refund |
            |---|---|---|---|
            | question | {rows[0]} |
            | complaint | {rows[1]} |
            | refund | {rows[2]} |

            Work out each class's *precision*, and then the three averages of it.
        """,
        answer={"macro": macro, "weighted": weighted, "micro": micro},
        points=2,
        hints=[
            "Precision divides each diagonal cell by the total of its column.",
            "The weights are the supports, which are row totals, even when you average precision.",
            f"The precisions are {listed(fractions)}. For micro, add the tops and add the bottoms.",
        ],
        steps=[
            *(Step(f"precision for {kind}", p) for kind, p in zip(KINDS, precisions, strict=True)),
            *(Step(f"support of {kind}", size) for kind, size in zip(KINDS, supports, strict=True)),
            Step("pooled TP", right),
        ],
        working=f"""
            The precisions are {listed([f"{p:.2f}" for p in precisions])}, whose plain mean is
            {macro:.3f}. The supports are {listed(supports)}, so the weighted mean is
            ({" + ".join(f"{term:g}" for term in terms)})/{total} = {weighted:.4g}. Micro is
            {right}/{total} = {micro:.3f}.
        """,
        mistakes=[
            Mistake(
                "recall for precision",
                {"macro": recall},
                "Your macro average is that of the recalls. Precision divides by a column's total.",
            ),
            Mistake(
                "recall for precision throughout",
                {"macro": recall, "weighted": micro},
                "Those are the averages of recall. Precision divides by the total of a column.",
            ),
            Mistake(
                "F1 for precision",
                {"macro": float(f1s.mean()), "weighted": float(f1s @ supports / total)},
                "Those are the averages of F1. This time it is precision that is averaged.",
            ),
            Mistake(
                "precisions added up",
                {"macro": 3 * macro},
                "Your macro average is the sum of the precisions. Take their mean.",
            ),
            Mistake(
                "micro for macro",
                {"macro": micro},
                "Your macro average is the share of all the messages that are sorted rightly. "
                "Macro gives each class the same weight, however small it is.",
            ),
            Mistake(
                "weighted by predictions",
                {"weighted": micro},
                "Your weighted average is the accuracy. That happens if you weight precisions by the "
                "column totals, or average recalls. Weight each precision by its row's total.",
            ),
            Mistake(
                "weighted by right answers",
                {"weighted": float(np.average(precisions, weights=hits))},
                "Your weights are the diagonal cells. A class's support is its whole row.",
            ),
            Mistake(
                "macro for weighted",
                {"weighted": macro},
                "Your weighted average gives the classes equal weights. Use their supports.",
            ),
            Mistake(
                "weighted sum divided by 3",
                {"weighted": weighted / 3},
                "Your weights already add up to 1, so do not divide by the number of classes as well.",
            ),
            Mistake(
                "weighted sum not divided",
                {"weighted": sum(terms)},
                "Your weighted average is above 1. The weights must add up to 1, and the supports "
                f"add up to {total}.",
            ),
            Mistake(
                "weighted sum over the classes",
                {"weighted": sum(terms) / 3},
                "That is the weighted sum over the number of classes. Divide it by the total of the "
                "weights instead.",
            ),
            Mistake(
                "errors pooled twice",
                {"micro": right / (2 * total - right)},
                "Your micro average counts each error twice. Precision pools TP and FP, and not FN.",
            ),
            Mistake(
                "TN pooled too",
                {"micro": 1 - 2 * (1 - micro) / 3},
                "Your micro average counts true negatives as well. Precision pools only TP and FP.",
            ),
            Mistake(
                "pooled TP over FP",
                {"micro": right / (total - right)},
                "Your micro average divides by the false alarms alone. The flagged include TP.",
            ),
            Mistake(
                "micro divided by 3",
                {"micro": micro / 3},
                "Pooling has already combined the classes, so do not divide micro by their number.",
            ),
            Mistake(
                "macro for micro",
                {"micro": macro},
                "Your micro average is the plain mean of the precisions. For micro, add up the "
                "counts first and divide once.",
            ),
            Mistake(
                "weighted for micro",
                {"micro": weighted},
                "Your micro average is the mean by support. For precision the two differ: pool TP "
                "and FP, and divide once.",
            ),
            Mistake(
                "macro and micro swapped",
                {"macro": micro, "micro": macro},
                "Macro and micro have changed places. Macro averages classes, and micro pools cases.",
            ),
        ],
        also_right=[
            {"macro": f"{macro:.1%}", "weighted": round(weighted, 3), "micro": f"{right}/{total}"}
        ],
    )


def draw_help_desk(rng: Random) -> tuple[Matrix]:
    """Column by column, so that each precision is a whole number of twentieths."""
    called = rng.choice([(120, 60, 20), (140, 40, 20), (100, 80, 20), (150, 40, 10), (50, 40, 10)])
    columns = []
    for k, size in enumerate(called):
        twentieths = [n for n in range(14 - 5 * k, 20 - 3 * k) if size * n % 20 == 0]
        hit = size * rng.choice(twentieths) // 20
        some = rng.randint(1, size - hit - 1)
        errors = sorted([some, size - hit - some], reverse=True)
        columns.append([*errors[:k], hit, *errors[k:]])
    return ([list(row) for row in zip(*columns, strict=True)],)


AVERAGES_BY_HAND = varied(
    averages_by_hand, [[108, 28, 4], [10, 32, 8], [2, 4, 4]], draw=draw_help_desk
)


def my_macro_f1(matrix: list[list[int]]) -> float:
    """Return the macro F1 of a confusion matrix with any number of classes."""
    scores = []
    for k, row in enumerate(matrix):
        predicted = sum(other[k] for other in matrix)
        scores.append(2 * row[k] / (sum(row) + predicted))
    return sum(scores) / len(scores)


def macro_f1_with_arrays(matrix: list[list[int]]) -> float:
    import numpy as np

    cells = np.array(matrix)
    return np.mean(2 * cells.diagonal() / (cells.sum(axis=0) + cells.sum(axis=1)))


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


def mean_of(score: Callable[[int, int, int, int], float]) -> object:
    """A wrong `my_macro_f1`, which averages this formula in each class's TP, FP, FN and TN."""
    return lambda matrix: np.mean([score(*counts_for_class(matrix, k)) for k in range(len(matrix))])


MY_MACRO_F1 = Function(
    reference=my_macro_f1,
    library=taught.up_to(6, but="classification_report"),
    title="macro F1",
    prompt="""
        Rows are the truth, and no row is empty. A column may be: the model might never predict
        some class. A class with no true positives has an F1 of 0, and still counts.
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
            "Those are the classes' own F1 scores. Return their mean.",
        ),
        Mistake(
            "F1 scores added up",
            lambda matrix: sum(class_f1s(matrix)),
            "That is the sum of the classes' F1 scores. Divide by the number of classes.",
        ),
        Mistake(
            "unpredicted classes left out",
            lambda matrix: np.mean(class_f1s(matrix)[np.any(matrix, axis=0)]),
            "Your mean leaves out a class that is never predicted. It has misses, so its F1 is 0, "
            "and it counts.",
        ),
        Mistake(
            "one failed class fails all",
            lambda matrix: np.mean(class_f1s(matrix)) * all(np.diag(matrix)),
            "Your whole result is 0 when one class has no true positives. Only that class's F1 is "
            "0, and the others still count.",
        ),
        Mistake(
            "harmonic mean of the classes",
            lambda matrix: 1 / np.mean(1 / class_f1s(matrix)) if all(np.diag(matrix)) else 0,
            "That is the harmonic mean of the F1 scores. Across the classes, take the plain mean.",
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
            mean_of(lambda tp, fp, fn, tn: tp and (tp / (tp + fp) + tp / (tp + fn)) / 2),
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
            "That is the mean of TP / (TP + FP + FN). F1 counts TP twice, above and below.",
        ),
        Mistake(
            "TP doubled only on top",
            mean_of(lambda tp, fp, fn, tn: 2 * tp / (tp + fp + fn)),
            "A perfect class would score 2. TP counts twice in F1's denominator too.",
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


def worst_confusion(matrix: list[list[int]]) -> tuple[int, int]:
    """Return (true class, predicted class) of the error that takes the largest share of its row."""
    classes = range(len(matrix))
    errors = [(i, j) for i in classes for j in classes if i != j]
    return max(errors, key=lambda cell: matrix[cell[0]][cell[1]] / sum(matrix[cell[0]]))


def worst_confusion_with_arrays(matrix: list[list[int]]) -> tuple[int, int]:
    import numpy as np

    shares = np.array(matrix) / np.sum(matrix, axis=1, keepdims=True)
    np.fill_diagonal(shares, 0)
    return divmod(int(shares.argmax()), len(matrix))


def largest_error(values: np.ndarray) -> tuple[int, int]:
    return divmod(int(np.argmax(values - np.diag(values.diagonal()))), len(values))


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
    return largest_error(matrix * np.eye(len(matrix))[:, [badness.argmax()]])


WORST_CONFUSION = Function(
    reference=worst_confusion,
    library=taught.up_to(6),
    title="find the absorbed class",
    prompt="""
        With fifty classes you cannot find it by eye. Of all the cells that hold errors, find the
        one that takes the largest share of its true class. Return its row and its column. No row
        is empty, and there is never a tie.
    """,
    examples=[
        ([[90, 9, 1], [3, 16, 1], [2, 0, 3]],),
        ([[50, 4, 6], [0, 2, 3], [1, 0, 39]],),
        ([[80, 12, 6], [0, 90, 1], [1, 0, 2]],),
        ([[8, 7, 5], [0, 6, 4], [1, 2, 17]],),
        ([[10, 6, 4], [0, 11, 9], [1, 2, 17]],),
    ],
    draw=draw_without_ties,
    real=lambda: (page_blocks_matrix(),),
    hints=[
        "Divide each cell by the total of its row, as in exercise 0.4.",
        "Loop over every row i and column j, skipping i == j. Remember the best share so far, and "
        "where it was.",
    ],
    working="""
        Shares of a row put a small class on equal terms with a large one. The diagonal holds the
        right answers, so it is left out of the search.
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
            "You set each error against its row's right answers. Divide by the whole row.",
        ),
        Mistake(
            "above the diagonal only",
            lambda matrix: largest_error(np.triu(row_shares(matrix))),
            "You find only errors above the diagonal. Calling i a j is not the same as calling j "
            "an i, so look below it too.",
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


def dummy_averages(*sizes: int) -> Problem:
    first, total, classes = sizes[0], sum(sizes), len(sizes)
    share, f1 = first / total, 2 * first / (first + total)
    macro, weighted, others = f1 / classes, share * f1, IN_WORDS[classes - 1]
    one_short = Mistake(
        "a class left out",
        {"macro": f1 / (classes - 1)},
        f"Your macro F1 is a mean over {others} classes, and there are {IN_WORDS[classes]}.",
    )
    perfect = Mistake(
        "the first class taken as perfect",
        {"macro": 1 / classes},
        "Your macro F1 is the macro recall. The first class is always caught, but its F1 is not 1: "
        "every other case is a false alarm for it.",
    )
    either = Mistake(
        "macro recall, or a class left out",
        {"macro": 1 / classes},
        f"That macro F1 comes of giving the first class an F1 of 1, or of dividing by {others}. The "
        f"first class has false alarms, and all {IN_WORDS[classes]} classes count.",
    )
    look_alike = 2 * first * classes == (first + total) * (classes - 1)
    return Problem(
        name="dummy_averages",
        title="the baseline's three scores",
        prompt=f"""
            A test set has {IN_WORDS[classes]} classes, with {listed(sizes)} cases. A dummy always
            predicts the first. What are its three F1 scores?
        """,
        answer={"macro": macro, "weighted": weighted, "micro": share},
        points=2,
        hints=[
            "Draw the matrix. Everything is in the first column.",
            f"The first class has TP {first} and FN 0. How many FP? The other {others} have no TP "
            "at all.",
            f"Only one of the {IN_WORDS[classes]} F1 scores is above 0. Macro gives it "
            f"{SHARES[classes]} of the weight.",
        ],
        steps=[
            Step("FP of the first class", total - first),
            Step("F1 of the first class", f1),
            Step("F1 of each other class", 0.0),
            Step("first class's share of the cases", share),
        ],
        working=f"""
            The first class has F1 = {2 * first}/{first + total} = {f1:.4g}, and the others have 0.
            Macro is {SHARES[classes]} of that, {macro:.4g}. Weighted is {share:g} times it,
            {weighted:.4g}, and micro is the accuracy, {share:g}.
        """,
        mistakes=[
            *([either] if look_alike else [perfect, one_short]),
            Mistake(
                "recall for F1",
                {"macro": 1 / classes, "weighted": share},
                "Those are the averages of recall. The first class is always caught, but its F1 is "
                "not 1: every other case is a false alarm for it.",
            ),
            Mistake(
                "unpredicted classes left out",
                {"macro": f1},
                f"Your macro F1 is the first class's alone. The other {others} have misses, so their "
                "F1 is 0, not undefined, and they count.",
            ),
            Mistake(
                "unpredicted classes left out of both means",
                {"macro": f1, "weighted": f1},
                f"Both of your means are the first class's F1 alone. The other {others} have an F1 "
                "of 0, not undefined, and they count.",
            ),
            Mistake(
                "the first class given all the weight",
                {"weighted": f1},
                "Your weighted F1 gives the first class all the weight. Weights come from the true "
                "classes, and not from the predictions.",
            ),
            Mistake(
                "weighted taken for accuracy",
                {"weighted": share},
                "Weighted recall equals accuracy, but weighted F1 need not. Weight each class's F1 by "
                "its support.",
            ),
            Mistake(
                "weighted sum divided again",
                {"weighted": weighted / classes},
                "Your weights already add up to 1, so do not divide by the number of classes as well.",
            ),
            Mistake(
                "weighted sum not divided",
                {"weighted": first * f1},
                f"Your weighted F1 is above 1. The weights must add up to 1, and not to {total}.",
            ),
            Mistake(
                "micro from one class",
                {"micro": f1},
                "Your micro F1 pools the first class's counts only. Add the other classes' misses.",
            ),
            Mistake(
                "pooled TP not doubled",
                {"micro": first / (2 * total - first)},
                "Your micro F1 is TP / (TP + FP + FN). F1 counts TP twice, above and below.",
            ),
            Mistake(
                "precision for F1",
                {"macro": share / classes},
                "That is macro precision. The first class's F1 combines its precision with its recall.",
            ),
            Mistake(
                "precision for F1 throughout",
                {"macro": share / classes, "weighted": share**2},
                "Those are the averages of precision. The first class's F1 combines its precision "
                "with its recall.",
            ),
            Mistake(
                "plain mean of precision and recall",
                {"macro": (1 + share) / 2 / classes, "weighted": share * (1 + share) / 2},
                "Those come of the plain mean of the first class's precision and recall. F1 is their "
                "harmonic mean.",
            ),
            Mistake(
                "accuracy for macro",
                {"macro": share},
                "Your macro F1 is the accuracy. Macro gives every class the same weight, even those "
                "that the dummy never finds.",
            ),
            Mistake(
                "a dummy taken to score 0",
                {"macro": 0},
                "Macro F1 is a plain mean, so it is 0 only if every class's F1 is. The dummy does "
                "find the first class.",
            ),
            Mistake(
                "macro and micro swapped",
                {"macro": share, "micro": macro},
                "Macro and micro have changed places. Macro averages classes, and micro pools cases.",
            ),
        ],
        also_right=[
            {
                "macro": f"{2 * first}/{classes * (first + total)}",
                "weighted": f"{weighted:.1%}",
                "micro": share,
            }
        ],
    )


def draw_classes(rng: Random) -> tuple[int, ...]:
    """Three to five classes, in fives, of which the first holds most of the cases."""
    total = rng.choice([100, 200])
    first = total * rng.randrange(55, 81, 5) // 100
    cuts = sorted(rng.sample(range(5, total - first, 5), rng.randint(1, 3)))
    rest = [end - start for start, end in pairwise([0, *cuts, total - first])]
    return first, *sorted(rest, reverse=True)


DUMMY_AVERAGES = varied(dummy_averages, 60, 20, 15, 5, draw=draw_classes)

EXERCISES = [COUNTS_FOR_CLASS, AVERAGES_BY_HAND, MY_MACRO_F1, WORST_CONFUSION, DUMMY_AVERAGES]

QUESTIONS = [
    Question(
        "A model calls one more fox a wolf, where before it got that fox right. What happens to "
        "the one-vs-rest counts for a third class, bear?",
        Option(
            "None of them changes",
            "The fox is not a bear and was not called one. It was a TN for bear, and still is.",
        ),
        [
            Option("TN falls by one", "A TN for bear need not be right, only not called a bear."),
            Option("FP rises by one", "It does for wolf. Nothing new was called a bear."),
            Option("FN rises by one", "It does for fox. No bear was missed."),
        ],
    ),
    Question(
        "A model has macro F1 0.85 and weighted F1 0.62. What is the likeliest reason?",
        Option(
            "It does badly on a large class",
            "The large classes count for more in weighted F1, and here that pulls the average down.",
        ),
        [
            Option(
                "It does badly on a small class",
                "That is the commoner story, but it puts macro below weighted.",
            ),
            Option(
                "Its classes are all the same size",
                "Then the weights would be equal, and so would the two averages.",
            ),
            Option(
                "Its precision is above its recall",
                "Both averages start from the same F1 scores. Only the weights differ.",
            ),
        ],
    ),
    Question(
        "Each case has one label, and every class is counted. A paper reports accuracy 0.91, "
        "micro precision 0.93 and micro recall 0.89. What do you conclude?",
        Option(
            "Something has been miscalculated",
            "Each error is one FP and one FN, so all three figures must be the same.",
        ),
        [
            Option(
                "The model misses more than it flags wrongly",
                "One class can. Over all the classes, each miss is another's false alarm.",
            ),
            Option(
                "Some classes are much rarer than others",
                "That separates macro from micro, but not these three.",
            ),
            Option(
                "All is well: accuracy is their mean",
                "It is their mean only because all three must be equal, and these are not.",
            ),
        ],
    ),
    Question(
        "A forest camera sees 30 species. Nine pictures in ten are deer, and the rare species are "
        "why it was put up. Which figure should lead the report?",
        Option(
            "Macro F1",
            "Each species has the same weight, so a model that only knows deer scores near 0. Give "
            "the figures for each species too.",
        ),
        [
            Option("Micro F1", "That is accuracy, and always saying deer gets 0.9."),
            Option(
                "Weighted F1",
                "It sounds like a cure for imbalance, but it gives deer 90% of the weight.",
            ),
            Option("Weighted recall", "The weights cancel the row totals, leaving accuracy."),
        ],
    ),
    Question(
        "A model scores macro F1 0.90 on a test set of three classes. On a rerun, one case in "
        "10,000 is predicted as a fourth class that the test set lacks. What is macro F1 now?",
        Option(
            "About 0.68",
            "The fourth class has one false alarm and no TP, so its F1 is 0: 2.7/4, not 2.7/3.",
        ),
        [
            Option("About 0.90", "That holds for weighted and micro F1, which go by cases."),
            Option("About 0.45", "The new class has a quarter of the weight, not half of it."),
            Option(
                "It is undefined",
                "The new class's recall is 0/0, but its F1 has a false alarm to divide by.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "In a C × C matrix, where are one class's FN, FP and TN?",
        "FN is the rest of its row and FP the rest of its column. TN is everything outside both.",
    ),
    Card(
        "How do the macro, weighted and micro averages differ?",
        "Macro is the plain mean over the classes. Weighted weights each by its support. Micro "
        "adds up the counts first, and takes the metric once.",
    ),
    Card(
        "Why is micro F1 the accuracy, when each case has one label?",
        "Each error is one class's FN and another's FP, so micro precision and micro recall are "
        "both the share of right answers.",
    ),
    Card(
        "Is macro F1 the F1 of macro precision and macro recall?",
        "No. It is the mean of the classes' F1 scores. The other figure is never lower, and can "
        "be far higher.",
    ),
    Card(
        "How do you find a small class that a large one is absorbing?",
        "Normalise the rows, and look for a large share off the diagonal.",
    ),
]
