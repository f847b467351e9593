"""Chapter 06: one class against the rest, and the three ways to average the classes."""

from random import Random

import numpy as np

from labkit import samples
from labkit.metrics import confusion_matrix, one_vs_rest
from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import taught

Matrix = list[list[int]]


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
    ],
    also_right=[counts_with_a_mask],
)

AVERAGES_BY_HAND = Problem(
    name="averages_by_hand",
    title="three averages",
    prompt="""
        A help desk sorts 200 messages by machine. Rows are the truth.

        | | question | complaint | refund |
        |---|---|---|---|
        | question | 108 | 28 | 4 |
        | complaint | 10 | 32 | 8 |
        | refund | 2 | 4 | 4 |

        Work out each class's *precision*, and then the three averages of it.
    """,
    answer={"macro": 1.65 / 3, "weighted": 153.5 / 200, "micro": 144 / 200},
    points=2,
    hints=[
        "Precision divides each diagonal cell by the total of its column.",
        "The weights are the supports, which are row totals, even when you average precision.",
        "The precisions are 108/120, 32/64 and 4/16. For micro, add the tops and add the bottoms.",
    ],
    working="""
        The precisions are 0.90, 0.50 and 0.25, whose plain mean is 0.550. The supports are 140, 50
        and 10, so the weighted mean is (126 + 25 + 2.5)/200 = 0.7675. Micro is 144/200 = 0.720.
    """,
    mistakes=[
        Mistake(
            "recall for precision",
            {"macro": (108 / 140 + 32 / 50 + 4 / 10) / 3},
            "You have averaged the recalls. Precision divides by the total of a column.",
        ),
        Mistake(
            "weighted by predictions",
            {"weighted": 144 / 200},
            "Your weighted average is the accuracy. That happens if you weight precisions by the "
            "column totals, or average recalls. Weight each precision by its row's total.",
        ),
        Mistake(
            "weighted sum divided by 3",
            {"weighted": 153.5 / 600},
            "Your weights already add up to 1, so do not divide by the number of classes as well.",
        ),
        Mistake(
            "errors pooled twice",
            {"micro": 144 / 256},
            "Your micro average counts each error twice. Precision pools TP and FP, and not FN.",
        ),
        Mistake(
            "macro for micro",
            {"micro": 0.55},
            "That is the macro average again. For micro, add up the counts first and divide once.",
        ),
    ],
    also_right=[{"macro": "55%", "weighted": 0.768, "micro": "18/25"}],
)


def my_macro_f1(matrix: list[list[int]]) -> float:
    """Return the macro F1 of a confusion matrix with any number of classes."""
    scores = []
    for k, row in enumerate(matrix):
        predicted = sum(other[k] for other in matrix)
        scores.append(2 * row[k] / (sum(row) + predicted))
    return sum(scores) / len(scores)


def class_f1s(matrix: Matrix) -> np.ndarray:
    return 2 * np.diag(matrix) / (np.sum(matrix, axis=0) + np.sum(matrix, axis=1))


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


MY_MACRO_F1 = Function(
    reference=my_macro_f1,
    library=taught.up_to(6, but="classification_report"),
    title="macro F1",
    prompt="""
        Rows are the truth, and no row is empty. A column may be: the model might never predict
        some class. A class with no true positives has an F1 of 0, and still counts. You may
        count with `one_vs_rest`, but write F1's formula yourself.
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
            "That is micro F1, the accuracy: you added up the counts before taking F1.",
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
            "shares of each row.",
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
    ],
    also_right=[worst_confusion_with_arrays],
)

DUMMY_AVERAGES = Problem(
    name="dummy_averages",
    title="the baseline's three scores",
    prompt="""
        A test set has four classes, with 60, 20, 15 and 5 cases. A dummy always predicts the
        first. What are its three F1 scores?
    """,
    answer={"macro": 0.75 / 4, "weighted": 0.45, "micro": 0.6},
    points=2,
    hints=[
        "Draw the matrix. Everything is in the first column.",
        "The first class has TP 60 and FN 0. How many FP? The other three have no TP at all.",
        "Only one of the four F1 scores is above 0. Macro gives it a quarter of the weight.",
    ],
    working="""
        The first class has F1 = 120/160 = 0.75, and the others have 0. Macro is 0.75/4 = 0.1875,
        weighted is 0.6 × 0.75 = 0.45, and micro is the accuracy, 0.6.
    """,
    mistakes=[
        Mistake(
            "the first class taken as perfect",
            {"macro": 0.25},
            "That is macro recall. The first class is always caught, but its F1 is not 1: every "
            "other case is a false alarm for it.",
        ),
        Mistake(
            "unpredicted classes left out",
            {"macro": 0.75},
            "That is the first class's F1 alone. The other three have misses, so their F1 is 0, "
            "not undefined, and they count.",
        ),
        Mistake(
            "weighted taken for accuracy",
            {"weighted": 0.6},
            "Weighted recall equals accuracy, but weighted F1 need not. Weight each class's F1 by "
            "its support.",
        ),
        Mistake(
            "micro from one class",
            {"micro": 0.75},
            "Your micro F1 pools the first class's counts only. Add the other classes' misses.",
        ),
        Mistake(
            "precision for F1",
            {"macro": 0.15},
            "That is macro precision. The first class's F1 combines its precision with its recall.",
        ),
    ],
    also_right=[{"macro": "3/16", "weighted": "45%", "micro": 0.6}],
)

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
