"""Chapter 00: the four outcomes, and the rates made from them."""

from collections.abc import Callable
from random import Random

import numpy as np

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

from . import draws, taught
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
    library=taught.NOTHING,
    title="count the four outcomes",
    prompt="""
        `y_true` holds the truth and `y_pred` the predictions, case
        by case. Return the four counts in the order TP, FP, FN, TN.
    """,
    examples=[([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]), ([0, 0], [0, 0]), ([1], [0])],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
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
        Mistake(
            "FN and TN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, fp, tn, fn)),
            "Your FN and TN have changed places. The first letter says whether the model was "
            "right: a true negative is predicted 0, and its truth is 0.",
        ),
        Mistake(
            "FP and TN swapped",
            on_labels(lambda tp, fp, fn, tn: (tp, tn, fn, fp)),
            "Your FP and TN have changed places. FP comes second, and counts the cases predicted "
            "1 whose truth is 0.",
        ),
        Mistake(
            "the bottom row first",
            on_labels(lambda tp, fp, fn, tn: (tp, fn, tn, fp)),
            "The four counts are right, but they come as TP, FN, TN, FP. Return TP, FP, FN, TN.",
        ),
        Mistake(
            "0 taken as positive",
            on_labels(lambda tp, fp, fn, tn: (tn, fn, fp, tp)),
            "Your counts come as TN, FN, FP, TP, as if 0 were the positive class. Here it is 1.",
        ),
        Mistake(
            "right and wrong for true and false",
            on_labels(lambda tp, fp, fn, tn: (tp + tn, fp, fn, 0)),
            "Your TP takes every correct prediction, and leaves none for TN. A correct 0 is a true "
            "negative.",
        ),
        Mistake(
            "every positive counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + fn, fp, fn, tn)),
            "Your TP counts every case whose truth is 1. It must be predicted 1 as well.",
        ),
        Mistake(
            "every flag counted as TP",
            on_labels(lambda tp, fp, fn, tn: (tp + fp, fp, fn, tn)),
            "Your TP counts every case that is predicted 1. Its truth must be 1 as well.",
        ),
        Mistake(
            "the rows' totals for TP and TN",
            on_labels(lambda tp, fp, fn, tn: (tp + fn, fp, fn, tn + fp)),
            "Your TP and TN are the sizes of the two classes. They should count only the cases "
            "that were predicted rightly.",
        ),
        Mistake(
            "every negative counted as TN",
            on_labels(lambda tp, fp, fn, tn: (tp, fp, fn, tn + fp)),
            "Your TN counts every case whose truth is 0. It must be predicted 0 as well.",
        ),
        Mistake(
            "shares for counts",
            on_labels(lambda *counts: np.divide(counts, sum(counts))),
            "Those are shares of all the cases. Return the counts themselves.",
        ),
        Mistake(
            "the matrix itself",
            on_labels(lambda tp, fp, fn, tn: [[tn, fp], [fn, tp]]),
            "That is the confusion matrix. Return its four counts in one row: TP, FP, FN, TN.",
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


def if_any_flagged(formula: Callable[[int, int, int, int], float]) -> object:
    """A wrong formula. It has no value if nobody is flagged, so it is known with any guard or none."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        if not tp + fp:
            raise ZeroDivisionError
        return formula(tp, fp, fn, tn)

    return wrong


MY_PRECISION = Function(
    reference=my_precision,
    library=taught.up_to(0, but=".precision precision_score"),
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
            if_any_flagged(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That is accuracy, a share of all the cases. Precision looks only at the flagged ones.",
        ),
        Mistake(
            "divided by all cases",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)),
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
            "You return 0 when there are no false alarms, but then every flag may be right. There "
            "is nothing to divide by only when TP and FP are both 0.",
        ),
        Mistake(
            "1 for nobody flagged",
            lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else 1.0,
            "You return 1 when nobody is flagged, which rewards doing nothing. Return 0.0 there.",
        ),
        Mistake(
            "TP over FP",
            lambda tp, fp, fn, tn: tp / fp,
            "You divide by the false alarms alone. The flagged include the true positives.",
        ),
        Mistake(
            "the share of false flags",
            lambda tp, fp, fn, tn: fp / (tp + fp),
            "That is the share of the flags that are wrong. Precision is the share that are right.",
        ),
        Mistake(
            "divided by the right predictions",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + tn)),
            "You divide by the correct predictions, TP + TN. Precision divides by the flagged.",
        ),
        Mistake(
            "misses in the denominator",
            if_any_flagged(lambda tp, fp, fn, tn: tp / (tp + fp + fn)),
            "Your denominator includes the misses, and they were not flagged.",
        ),
        Mistake(
            "the share flagged",
            if_any_flagged(lambda tp, fp, fn, tn: (tp + fp) / (tp + fp + fn + tn)),
            "That is the share of all cases that are flagged. Of those, what share are positive?",
        ),
        Mistake(
            "specificity for precision",
            if_any_flagged(lambda tp, fp, fn, tn: tn / (tn + fp)),
            "That is specificity, a share of the negatives. Precision is a share of the flagged.",
        ),
        Mistake(
            "the other column",
            if_any_flagged(lambda tp, fp, fn, tn: tn / (tn + fn)),
            "That is the share of the cleared who are negative. Precision is about the flagged.",
        ),
    ],
    also_right=[precision_by_exception],
)


def clinic_by_hand(people: int, percent: int, tp: int, fp: int) -> Problem:
    sick = people * percent // 100
    healthy = people - sick
    fn, tn = sick - tp, healthy - fp

    def from_counts(sick: int, healthy: int, right: int, flagged: int) -> dict[str, float]:
        rates = {"accuracy": right / people, "precision": tp / flagged}
        return {"fn": sick - tp, "tn": healthy - fp, **rates}

    def carried(mistake: Mistake) -> list[Mistake]:
        """A wrong TN, and the same again with the accuracy that follows from it."""
        parts = mistake.wrong | {"accuracy": (tp + mistake.wrong["tn"]) / people}
        message = f"{mistake.message} Your accuracy follows from that TN."
        return [mistake, Mistake(f"{mistake.name}, and so accuracy", parts, message)]

    accuracy, precision = (tp + tn) / people, tp / (tp + fp)
    return Problem(
        name="clinic_by_hand",
        title="rebuild the matrix",
        prompt=f"""
            A clinic screens {people:,} people, of whom {percent}% are sick. The test catches {tp}
            of the sick, and raises {fp} false alarms. Draw the matrix on paper and fill in the rest.

            Here and in every problem, you may write a rate as `0.125`, `1 / 8` or `"12.5%"`. Three
            significant figures are plenty.
        """,
        answer={"fn": fn, "tn": tn, "accuracy": accuracy, "precision": precision},
        points=2,
        hints=[
            "Start with the row totals: how many people are sick, and how many healthy?",
            f"The {sick} sick are TP + FN, and the {healthy:,} healthy are FP + TN.",
            f"Accuracy is (TP + TN) / {people:,}. Precision is TP / (TP + FP).",
        ],
        steps=[
            Step("people who are sick", sick),
            Step("people who are healthy", healthy),
            Step("people judged rightly", tp + tn),
            Step("people flagged", tp + fp),
        ],
        from_counts=from_counts,
        working=f"""
            Of {sick} sick people {tp} are caught, so FN is {fn}. Of {healthy:,} healthy people {fp}
            are flagged, so TN is {tn:,}. Accuracy is {tp + tn:,}/{people:,} = {accuracy:.3f}, below
            the {healthy / people:.3f} of flagging nobody, and precision is {tp}/{tp + fp} =
            {precision:.3f}.
        """,
        mistakes=[
            *carried(
                Mistake(
                    "TN taken as all the healthy",
                    {"tn": healthy},
                    f"{healthy:,} is all the healthy people. Some of them were flagged, and those are "
                    "not TN.",
                )
            ),
            *carried(
                Mistake(
                    "TN taken as all the unflagged",
                    {"tn": tn + fn},
                    f"{tn + fn:,} is everyone who was not flagged. Some of them are sick, and "
                    "those are "
                    "not TN.",
                )
            ),
            Mistake(
                "recall for precision",
                {"precision": tp / sick},
                f"Your precision is the recall, {tp} out of the sick. Divide by everyone who was "
                "flagged.",
            ),
            Mistake(
                "TP over FP",
                {"precision": tp / fp},
                f"You divided by the false alarms alone. The flagged include the {tp} who are sick.",
            ),
            Mistake(
                "FP and FN swapped",
                {"fn": fp},
                f"The {fp} false alarms are false positives. FN counts the sick who were not "
                "flagged.",
            ),
            *carried(
                Mistake(
                    "the sick left in TN",
                    {"tn": people - fp},
                    f"You took the false alarms from all {people:,} people. Only the healthy can "
                    "be TN.",
                )
            ),
            *carried(
                Mistake(
                    "the misses taken from the healthy",
                    {"tn": healthy - fn},
                    f"{healthy - fn:,} is the healthy less the misses. It is the false alarms who are "
                    "healthy.",
                )
            ),
            *carried(
                Mistake(
                    "both errors taken from the healthy",
                    {"tn": tn - fn},
                    f"{tn - fn:,} is the healthy less both kinds of error. The misses are sick, "
                    "and were "
                    "never in that row.",
                )
            ),
            Mistake(
                "FP and FN swapped throughout",
                {"fn": fp, "precision": tp / sick},
                "False alarms and misses have changed places, in FN and so in precision. A false "
                "alarm is a healthy person who is flagged: FP.",
            ),
            Mistake(
                "false alarms taken for all the flags",
                {"tn": tn + tp, "accuracy": (2 * tp + tn) / people, "precision": tp / fp},
                f"Your matrix has {fp} people flagged in all. Those are only the false alarms, and "
                f"the {tp} who are caught are flagged too.",
            ),
            Mistake(
                "FN taken as all the sick",
                {"fn": sick},
                f"{sick} is all the sick. FN counts only those whom the test did not catch.",
            ),
            Mistake(
                "FN and TN swapped",
                {"fn": tn, "tn": fn},
                "Your FN and TN have changed places. A false negative is cleared wrongly.",
            ),
            Mistake(
                "TN left out of accuracy",
                {"accuracy": tp / people},
                "Your accuracy counts only the sick who are caught. Clearing the healthy is right too.",
            ),
            Mistake(
                "TP left out of accuracy",
                {"accuracy": tn / people},
                "Your accuracy counts only the healthy who are cleared. Catching the sick is "
                "right too.",
            ),
            Mistake(
                "the error rate",
                {"accuracy": (fp + fn) / people},
                "That is the share judged wrongly. Accuracy is the share judged rightly.",
            ),
            Mistake(
                "the share of false flags",
                {"precision": fp / (tp + fp)},
                "That is the share of the flags that are wrong. Precision is the share that are right.",
            ),
            Mistake(
                "precision over everybody",
                {"precision": tp / people},
                f"Your precision is a share of all {people:,} people. Divide by those who were "
                "flagged.",
            ),
        ],
        also_right=[
            {
                "FN": 1.0 * fn,
                "TN": f"{tn}",
                "accuracy": f"{accuracy:.1%}",
                "precision": f"{tp}/{tp + fp}",
            }
        ],
    )


def draw_clinic(rng: Random) -> tuple[int, int, int, int]:
    """More false alarms than catches, so that flagging nobody is the more accurate."""
    people, percent = rng.choice([400, 500, 800, 1000]), rng.choice([5, 10, 15, 20])
    sick = people * percent // 100
    tp = rng.randrange(sick // 2, sick - 2, 2)
    return people, percent, tp, rng.randrange(sick // 10 * 10 + 10, 2 * sick + 11, 10)


CLINIC_BY_HAND = varied(clinic_by_hand, 500, 10, 40, 90, draw=draw_clinic)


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
            "You have the row totals, but they are dividing the columns. Each must divide its own "
            "row (in NumPy, `keepdims=True`).",
        ),
        Mistake(
            "divided by the row's largest",
            lambda matrix: matrix / np.max(matrix, axis=1, keepdims=True),
            "The largest cell of each row comes to 1. It is the row's total that should.",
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
    ],
    also_right=[normalise_with_arrays],
)


def positive_result(one_in: int, sensitivity: float, specificity: float) -> Problem:
    sick = 10_000 // one_in
    healthy, fpr = 10_000 - sick, 1 - specificity
    tp, fp = round(sick * sensitivity), round(healthy * fpr)
    return Problem(
        name="chance_of_being_sick",
        title="a positive result",
        prompt=f"""
            One person in {one_in} has a disease. A test for it has sensitivity {sensitivity:.2f} and
            specificity {specificity:.2f}. Someone picked at random tests positive. What is the
            chance that they are sick?
        """,
        answer=tp / (tp + fp),
        hints=[
            "Turn the rates into people. Imagine 10,000 of them, and fill in the matrix.",
            f"{sick} are sick and {healthy:,} are healthy. How many of each group are flagged?",
            f"TP is {sensitivity:.0%} of {sick}, and FP is {fpr:.0%} of {healthy:,}. The question "
            "asks for precision.",
        ],
        steps=[
            Step("the sick, in 10,000 people", sick),
            Step("of those, the flagged", tp),
            Step("the healthy who are flagged", fp),
        ],
        working=f"""
            Among 10,000 people, the test flags {tp} of the {sick} sick and {fp:,} of the {healthy:,}
            healthy. So {tp} of {tp + fp:,} positive results are right: {tp / (tp + fp):.3f}.
        """,
        mistakes=[
            Mistake(
                "sensitivity for precision",
                sensitivity,
                "That is the chance that a sick person tests positive. The question runs the other "
                "way: of those who test positive, how many are sick?",
            ),
            Mistake(
                "specificity for precision",
                specificity,
                "That is the chance that a healthy person tests negative. It takes no account of how "
                "rare the disease is: of those who test positive, how many are sick?",
            ),
            Mistake(
                "prevalence ignored",
                sensitivity / (sensitivity + fpr),
                f"That would hold if half the people were sick. The {fpr:.0%} of false alarms are "
                f"drawn from a group {one_in - 1} times as large as the sick.",
            ),
            Mistake(
                "false alarms drawn from everyone",
                tp / (tp + 10_000 * fpr),
                f"Nearly. You took {fpr:.0%} of everybody, but only the healthy can be false alarms.",
            ),
            Mistake(
                "TP over FP",
                tp / fp,
                "You divided by the false alarms alone. The positive results include the true ones.",
            ),
            Mistake(
                "prevalence for precision",
                1 / one_in,
                "That is the chance before the test. A positive result raises it: by how much?",
            ),
            Mistake(
                "TP over everybody",
                tp / 10_000,
                "That is the share of all people who are sick and test positive. Divide by the "
                "share who test positive.",
            ),
            Mistake(
                "the chance of a positive result",
                (tp + fp) / 10_000,
                "That is the chance of testing positive. What share of those results come from the "
                "sick?",
            ),
            Mistake(
                "the chance of a false alarm",
                fp / (tp + fp),
                "That is the chance that someone who tests positive is healthy.",
            ),
            Mistake(
                "FPR for precision",
                fpr,
                "That is the chance that a healthy person tests positive. Of all those who test "
                "positive, how many are sick?",
            ),
            Mistake(
                "the two rates multiplied",
                sensitivity * specificity,
                "That is sensitivity times specificity, but they are about different people. Count "
                "the flags among the sick, and among the healthy.",
            ),
            Mistake(
                "all the sick flagged",
                sick / (sick + fp),
                f"That would hold if the test caught all the sick. It catches {sensitivity:.0%}.",
            ),
            Mistake(
                "the misses counted too",
                sick / (tp + fp),
                "That is all the sick over the positive results. Some of the sick test negative.",
            ),
            Mistake(
                "the two rates swapped",
                sick * specificity / (sick * specificity + healthy * (1 - sensitivity)),
                "Sensitivity and specificity have changed places. Sensitivity is about the sick.",
            ),
            Mistake(
                "specificity for FPR",
                tp / (tp + healthy - fp),
                f"That has {specificity:.0%} of the healthy testing positive. Specificity is the "
                "share of them who are cleared.",
            ),
        ],
        also_right=[f"{tp / (tp + fp):.1%}", f"{tp}/{tp + fp}", float(f"{tp / (tp + fp):.2g}")],
    )


def draw_test(rng: Random) -> tuple[int, float, float]:
    """Each comes to whole people, out of 10,000."""
    return rng.choice([20, 25, 50, 100]), rng.randrange(70, 96, 5) / 100, rng.randint(88, 98) / 100


POSITIVE_RESULT = varied(positive_result, 100, 0.90, 0.95, draw=draw_test)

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
