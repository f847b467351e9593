"""Chapter 00: the four outcomes, and the rates made from them."""

from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws
from .slips import on_labels


def count_outcomes(y_true: list[int], y_pred: list[int]) -> tuple[int, int, int, int]:
    """Return (TP, FP, FN, TN). In both lists, 1 is positive and 0 is negative."""
    pairs = list(zip(y_true, y_pred, strict=True))
    return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0)), pairs.count((0, 0))


def count_with_arrays(y_true: list[int], y_pred: list[int]) -> tuple[int, int, int, int]:
    import numpy as np

    sick, flagged = np.array(y_true) == 1, np.array(y_pred) == 1
    tp, fp = sum(sick & flagged), sum(~sick & flagged)
    fn, tn = sum(sick & ~flagged), sum(~sick & ~flagged)
    return tp, fp, fn, tn


COUNT_OUTCOMES = Function(
    reference=count_outcomes,
    title="count the four outcomes",
    prompt="""
        Write the counting yourself. `y_true` holds the truth and `y_pred` the predictions, case
        by case. Return the four counts in the order TP, FP, FN, TN.
    """,
    examples=[([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]), ([0, 0], [0, 0]), ([1], [0])],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
    may_call=(),
    hints=[
        "`zip(y_true, y_pred)` gives each case as a pair: (truth, prediction).",
        "Only four pairs can occur. Which outcome is truth 0 with prediction 1?",
        "`tp = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))`, and three more like it.",
    ],
    working="Each case is a pair (truth, prediction), and each of the four pairs is one outcome.",
    mistakes=[
        Mistake(
            "FP and FN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, fn, fp, tn)),
            "Your FP and FN have changed places. The second letter is what the model said: a "
            "false positive is a case predicted 1 whose truth is 0.",
        ),
        Mistake(
            "the matrix's order",
            on_labels(lambda tp, fp, fn, tn: (tn, fp, fn, tp)),
            "Your TP and TN have changed places. The matrix starts with TN, but this function "
            "starts with TP: the cases where truth and prediction are both 1.",
        ),
        Mistake(
            "TP, TN, FP, FN order",
            on_labels(lambda tp, fp, fn, tn: (tp, tn, fp, fn)),
            "The four counts are right, but you return them as TP, TN, FP, FN. TN goes last.",
        ),
        Mistake(
            "every match counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + tn, fp, fn, tn)),
            "Your TP counts every correct prediction. It should count only those whose truth is 1.",
        ),
    ],
    also_right=[count_with_arrays],
)


def my_precision(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the share of flagged cases that are positive, or 0.0 if nobody was flagged."""
    flagged = tp + fp
    return tp / flagged if flagged else 0.0


def precision_by_exception(tp: int, fp: int, fn: int, tn: int) -> float:
    try:
        return tp / (tp + fp)
    except ZeroDivisionError:
        return 0.0


MY_PRECISION = Function(
    reference=my_precision,
    title="precision",
    prompt="""
        You are given all four counts, and will not need them all. If nobody was flagged there is
        nothing to divide by: return 0.0 then, as scikit-learn does.
    """,
    examples=[(3, 1, 2, 4), (0, 0, 1, 1), (0, 2, 1, 1), (0, 0, 10, 9990), (2, 0, 1, 1)],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "Precision is a share of the flagged cases. Which two outcomes were flagged?",
        "The flagged cases number `tp + fp`. Test that for zero before you divide by it.",
    ],
    working="The flagged cases are TP and FP, and the TP among them are the ones flagged rightly.",
    mistakes=[
        Mistake(
            "recall for precision",
            lambda tp, fp, fn, tn: tp / (tp + fn),
            "That is recall: you divide by the real positives, a row of the matrix. Precision "
            "divides by the cases that were flagged, a column.",
        ),
        Mistake(
            "no guard for nobody flagged",
            lambda tp, fp, fn, tn: tp / (tp + fp),
            "The formula is right, but a model that flags nobody makes it 0/0. Return 0.0 there.",
        ),
        Mistake(
            "accuracy for precision",
            lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "That is accuracy, a share of all the cases. Precision looks only at the flagged ones.",
        ),
        Mistake(
            "divided by all cases",
            lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
            "You divide by all the cases. Precision looks only at the flagged ones.",
        ),
        Mistake(
            "brackets left out",
            lambda tp, fp, fn, tn: tp / tp + fp if tp + fp else 0.0,
            "Python divides before it adds, so you divide TP by itself. Put brackets around the "
            "whole denominator.",
        ),
        Mistake(
            "FP tested for zero",
            lambda tp, fp, fn, tn: tp / (tp + fp) if fp else 0.0,
            "You return 0 when there are no false alarms, but then every flag may be right. Test "
            "the number flagged, and not FP alone.",
        ),
    ],
    also_right=[precision_by_exception],
)

CLINIC_BY_HAND = Problem(
    name="clinic_by_hand",
    title="rebuild the matrix",
    prompt="""
        A clinic screens 500 people, of whom 10% are sick. The test catches 40 of the sick, and
        raises 90 false alarms. Draw the matrix on paper and fill in the rest.

        Here and in every problem, you may write a rate as `0.125`, `1 / 8` or `"12.5%"`. Three
        significant figures are plenty.
    """,
    answer={"fn": 10, "tn": 360, "accuracy": 400 / 500, "precision": 40 / 130},
    points=2,
    hints=[
        "Start with the row totals: how many people are sick, and how many healthy?",
        "The 50 sick are TP + FN, and the 450 healthy are FP + TN.",
        "Accuracy is (TP + TN) / 500. Precision is TP / (TP + FP).",
    ],
    working="""
        Of 50 sick people 40 are caught, so FN is 10. Of 450 healthy people 90 are flagged, so TN
        is 360. Accuracy is 400/500 = 0.800, below the 0.900 of flagging nobody, and precision is
        40/130 = 0.308.
    """,
    mistakes=[
        Mistake(
            "TN taken as all the healthy",
            {"tn": 450},
            "450 is all the healthy people. Some of them were flagged, and those are not TN.",
        ),
        Mistake(
            "TN taken as all the unflagged",
            {"tn": 370},
            "370 is everyone who was not flagged. Some of them are sick, and those are not TN.",
        ),
        Mistake(
            "recall for precision",
            {"precision": 40 / 50},
            "Your precision is the recall, 40 out of the sick. Divide by everyone who was flagged.",
        ),
        Mistake(
            "TP over FP",
            {"precision": 40 / 90},
            "You divided by the false alarms alone. The flagged include the 40 who are sick.",
        ),
        Mistake(
            "FP and FN swapped",
            {"fn": 90},
            "The 90 false alarms are false positives. FN counts the sick who were not flagged.",
        ),
        Mistake(
            "the sick left in TN",
            {"tn": 410},
            "You took the false alarms from all 500 people. Only the healthy can be TN.",
        ),
    ],
    also_right=[{"FN": 10.0, "TN": "360", "accuracy": "80%", "precision": 0.31}],
)


def normalise_rows(matrix: list[list[int]]) -> list[list[float]]:
    """Return the matrix with each cell as a share of its own row."""
    return [[cell / sum(row) for cell in row] for row in matrix]


def normalise_with_arrays(matrix: list[list[int]]) -> list[list[float]]:
    import numpy as np

    counts = np.array(matrix)
    return counts / counts.sum(axis=1, keepdims=True)


def draw_matrix(rng: Random, size: int) -> tuple[list[list[int]]]:
    tp, fp, fn, tn = draws.four_counts(rng, size)
    return ([[tn, fp], [fn, tp]],)


NORMALISE_ROWS = Function(
    reference=normalise_rows,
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
    working="A row is one true class, so its shares say what became of that class's cases.",
    mistakes=[
        Mistake(
            "columns normalised",
            lambda matrix: matrix / np.sum(matrix, axis=0),
            "Your columns add up to 1, which puts precision where recall should be. Divide by the "
            "total of the row (in NumPy, `axis=1`).",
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
            "You have the row totals, but they are dividing the columns. In NumPy, "
            "`keepdims=True` keeps each total beside its own row.",
        ),
    ],
    also_right=[normalise_with_arrays],
)

POSITIVE_RESULT = Problem(
    name="chance_of_being_sick",
    title="a positive result",
    prompt="""
        One person in 100 has a disease. A test for it has sensitivity 0.90 and specificity 0.95.
        Someone picked at random tests positive. What is the chance that they are sick?
    """,
    answer=90 / 585,
    hints=[
        "Turn the rates into people. Imagine 10,000 of them, and fill in the matrix.",
        "100 are sick and 9,900 are healthy. How many of each group are flagged?",
        "TP is 90% of 100, and FP is 5% of 9,900. The question asks for precision.",
    ],
    working="""
        Among 10,000 people, the test flags 90 of the 100 sick and 495 of the 9,900 healthy. So 90
        of 585 positive results are right: 0.154.
    """,
    mistakes=[
        Mistake(
            "sensitivity for precision",
            0.90,
            "That is the chance that a sick person tests positive. The question runs the other "
            "way: of those who test positive, how many are sick?",
        ),
        Mistake(
            "prevalence ignored",
            0.90 / 0.95,
            "That would hold if half the people were sick. The 5% of false alarms are drawn from "
            "a group 99 times as large as the sick.",
        ),
        Mistake(
            "false alarms drawn from everyone",
            90 / 590,
            "Nearly. You took 5% of everybody, but only the healthy can be false alarms.",
        ),
        Mistake(
            "TP over FP",
            90 / 495,
            "You divided by the false alarms alone. The positive results include the true ones.",
        ),
        Mistake(
            "prevalence for precision",
            0.01,
            "That is the chance before the test. A positive result raises it: by how much?",
        ),
        Mistake(
            "TP over everybody",
            0.009,
            "That is the share of all people who are sick and test positive. Divide by the share "
            "who test positive.",
        ),
        Mistake(
            "the chance of a positive result",
            0.0585,
            "That is the chance of testing positive. What share of those results come from the "
            "sick?",
        ),
    ],
    also_right=["15.4%", "2/13", 0.1538],
)

EXERCISES = [COUNT_OUTCOMES, MY_PRECISION, CLINIC_BY_HAND, NORMALISE_ROWS, POSITIVE_RESULT]

QUESTIONS = [
    Question(
        "One person in 1,000 has a disease that is easy to treat if it is caught. You must "
        "judge a screening test. Which figures do you ask for?",
        Option(
            "Recall, together with precision",
            "Recall says how many of the sick are caught, and precision what that costs in "
            "false alarms. Each keeps the other honest.",
        ),
        [
            Option(
                "Accuracy, on a very large sample",
                "Flagging nobody has accuracy 0.999 here, however large the sample.",
            ),
            Option(
                "Recall, and nothing else",
                "Recall matters most here, but flagging everybody makes it 1.",
            ),
            Option(
                "Specificity, together with accuracy",
                "Both are ruled by the healthy. Flagging nobody scores 1 and 0.999.",
            ),
        ],
    ),
    Question(
        "A test moves from a specialist clinic, where 30% are sick, to a town where 1% are. "
        "It treats sick and healthy people just as before. What changes most?",
        Option(
            "Precision falls",
            "The same share of the healthy is flagged, and there are now far more of them for "
            "each sick person.",
        ),
        [
            Option("Recall falls", "Recall looks only at the sick, who are treated as before."),
            Option("FPR rises", "There are more false alarms, but the same share of the healthy."),
            Option(
                "Specificity rises",
                "There are more true negatives, but the same share of the healthy.",
            ),
        ],
    ),
    Question(
        "A spam filter flags spam. It has precision 0.99 and recall 0.60. What will you notice?",
        Option(
            "Plenty of spam in the inbox, and little real mail in the spam folder",
            "Recall 0.60 lets 40% of the spam through. Precision 0.99 makes the folder 99% spam.",
        ),
        [
            Option(
                "Little spam in the inbox, and plenty of real mail in the spam folder",
                "That is high recall with low precision: the other way round.",
            ),
            Option(
                "About one email in a hundred ends up in the wrong place",
                "That would be accuracy 0.99. Precision says nothing of the spam that gets through.",
            ),
            Option(
                "About 40% of the messages in the inbox turn out to be spam after all",
                "40% of the spam reaches the inbox. Its share of the inbox depends on how much "
                "real mail you get.",
            ),
        ],
    ),
    Question(
        "You lower a model's threshold, and more cases are flagged. Which of these cannot happen?",
        Option(
            "Recall falls",
            "Every positive that was flagged is still flagged, so recall can only rise or stay.",
        ),
        [
            Option("Precision rises", "It does if the newly flagged cases are all positive."),
            Option("Accuracy rises", "It does if most of the newly flagged cases are positive."),
            Option("FPR stays the same", "It does if none of the newly flagged cases is negative."),
        ],
    ),
    Question(
        "In this course's layout, a matrix reads [[90, 5], [3, 2]]. How many positives were missed?",
        Option("3", "The second row is the real positives, and its first cell those not flagged."),
        [
            Option("5", "Those are in the first row, the real negatives: they are false alarms."),
            Option("2", "Those are the positives that were caught."),
            Option("8", "That is both kinds of error together."),
        ],
    ),
]

CARDS = [
    Card(
        "What is a false negative, and what else is it called?",
        "A real positive that was not flagged: a miss, or a type II error.",
    ),
    Card(
        "Precision and recall both have TP on top. What goes underneath?",
        "Precision divides by the flagged, TP + FP. Recall divides by the positives, TP + FN.",
    ),
    Card(
        "How are specificity and the false positive rate related?",
        "They add up to 1. Both are shares of the real negatives: TN and FP over TN + FP.",
    ),
    Card(
        "What accuracy must a model beat before its accuracy means anything?",
        "The share of the commonest class, which a constant guess gets for nothing.",
    ),
    Card(
        "Which of precision, recall and specificity depends on prevalence?",
        "Precision, because it mixes the two rows. The others each stay inside one row.",
    ),
]
