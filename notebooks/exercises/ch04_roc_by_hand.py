"""Chapter 04: the ROC table, its area, and the pairs that the area counts."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught

Row = tuple[float, float, float]


def my_roc_table(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    """Return a row (threshold, FPR, TPR) for each threshold, from the highest down."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    rows = []
    for threshold in [float("inf"), *sorted(set(y_score), reverse=True)]:
        tp = sum(score >= threshold for score in positives)
        fp = sum(score >= threshold for score in negatives)
        rows.append((threshold, fp / len(negatives), tp / len(positives)))
    return rows


def table_in_one_pass(y_true: list[int], y_score: list[float]) -> list[tuple[float, float, float]]:
    positives, negatives = sum(y_true), len(y_true) - sum(y_true)
    rates, tp, fp = {float("inf"): (0.0, 0.0)}, 0, 0
    for score, label in sorted(zip(y_score, y_true, strict=True), reverse=True):
        tp, fp = tp + label, fp + 1 - label
        rates[score] = (fp / negatives, tp / positives)  # the last of a tie overwrites the rest
    return [(threshold, fpr, tpr) for threshold, (fpr, tpr) in rates.items()]


def table_case_by_case(y_true: list[int], y_score: list[float], ties: str) -> list[Row]:
    """A row for every case. `ties` says in which order tied cases come, or that they repeat."""
    if ties == "repeated":
        rows = {row[0]: row for row in my_roc_table(y_true, y_score)}
        return [rows[score] for score in [math.inf, *sorted(y_score, reverse=True)]]
    cases = sorted(zip(y_score, y_true, strict=True), reverse=True)
    if ties == "as given":
        cases = sorted(zip(y_score, y_true, strict=True), key=lambda case: -case[0])
    scores, labels = np.transpose(cases)
    fpr, tpr = np.cumsum(1 - labels) / sum(1 - labels), np.cumsum(labels) / sum(labels)
    return [(math.inf, 0, 0), *zip(scores, fpr, tpr, strict=True)]


def table_strictly_above(y_true: list[int], y_score: list[float]) -> list[Row]:
    rows = my_roc_table(y_true, y_score)
    return [rows[0], *((row[0], fpr, tpr) for (_, fpr, tpr), row in pairwise(rows))]


def table_of_all_cases(y_true: list[int], y_score: list[float]) -> list[Row]:
    share = sum(y_true) / len(y_true)
    return [(t, fpr * (1 - share), tpr * share) for t, fpr, tpr in my_roc_table(y_true, y_score)]


def table_with_rising_scores(y_true: list[int], y_score: list[float]) -> list[Row]:
    nobody, *rows = my_roc_table(y_true, y_score)
    return [nobody, *rows[::-1]]


MY_ROC_TABLE = Function(
    reference=my_roc_table,
    library=taught.up_to(4, but="sweep roc_curve"),
    title="the ROC table",
    prompt="""
        The thresholds are `float("inf")` and then each distinct score, from the highest down. A
        case is flagged when `score >= threshold`. The cases come in any order, scores may tie, and
        both classes are present: 1 is positive and 0 is negative.
    """,
    examples=[
        ([0, 1, 1], [0.4, 0.9, 0.2]),
        ([1, 0], [0.5, 0.5]),
        ([0, 1], [0.5, 0.5]),
        ([1, 0, 0], [1.0, 0.0, 1.0]),
    ],
    draw=draws.truth_and_scores,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Make the list of thresholds first. Then each row is one round of counting.",
        "`sorted(set(y_score), reverse=True)` gives each score once, from the highest down.",
        "At each threshold, TPR is the share of the positives' scores that are `>= threshold`, "
        "and FPR is the same share of the negatives' scores.",
    ],
    working="""
        Looping over thresholds, and not over cases, is what keeps tied cases together. This counts
        afresh for every row. `sweep` sorts once and keeps running totals, which is far quicker.
    """,
    mistakes=[
        Mistake(
            "ties stepped row by row",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "as given"),
            "You add a row for each case, so tied cases are flagged one at a time. No threshold "
            "can do that. Write a row only when every case with that score has been counted.",
        ),
        Mistake(
            "ties stepped positives first",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "positives first"),
            "You add a row for each case, and your sort puts the positives of a tie first, which "
            "flatters the model. Cases with the same score must share one row.",
        ),
        Mistake(
            "a tied score repeated",
            lambda y_true, y_score: table_case_by_case(y_true, y_score, "repeated"),
            "Your rates are right, but a tied score gets its row more than once. Use each "
            "distinct score once.",
        ),
        Mistake(
            "> for >=",
            table_strictly_above,
            "Your rates run one row late, and never reach (1, 1). A case whose score equals the "
            "threshold is flagged too.",
        ),
        Mistake(
            "no origin",
            lambda y_true, y_score: my_roc_table(y_true, y_score)[1:],
            "Your table starts with somebody already flagged. It needs a first row for the "
            "threshold that flags nobody.",
        ),
        Mistake(
            "FPR and TPR swapped",
            lambda y_true, y_score: [(t, y, x) for t, x, y in my_roc_table(y_true, y_score)],
            "Your two rates have changed places. FPR comes first, as it does on the plot.",
        ),
        Mistake(
            "divided by all cases",
            table_of_all_cases,
            "You divide by all the cases. Each rate is a share of its own class.",
        ),
        Mistake(
            "lowest threshold first",
            lambda y_true, y_score: my_roc_table(y_true, y_score)[::-1],
            "The rows are right, but in reverse. Start from the threshold that flags nobody.",
        ),
        Mistake(
            "scores sorted upwards",
            table_with_rising_scores,
            "After the first row, your thresholds go up. `sorted` needs `reverse=True`.",
        ),
    ],
    also_right=[table_in_one_pass],
)


def trapezoid_area(fpr: list[float], tpr: list[float]) -> float:
    """Return the area under the straight lines that join these points."""
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr)))


def area_with_arrays(fpr: list[float], tpr: list[float]) -> float:
    import numpy as np

    heights = np.array(tpr)
    return float(np.diff(fpr) @ (heights[:-1] + heights[1:]) / 2)


def draw_curve(rng: Random, size: int) -> tuple[list[float], list[float]]:
    fpr, tpr = ([0, *sorted(rng.randint(0, 20) / 20 for _ in range(size - 1)), 1] for _ in "xy")
    return fpr, tpr


TRAPEZOID_AREA = Function(
    reference=trapezoid_area,
    library=taught.up_to(4, but="auc roc_auc_score"),
    title="the area under a curve",
    prompt="""
        The points come in order, from (0, 0) to (1, 1). They are not evenly spaced, and the line
        between two of them may be vertical, flat or sloping. Add up the strips yourself.
    """,
    examples=[([0, 0.25, 1], [0, 0.75, 1]), ([0, 1], [0, 1]), ([0, 0, 1], [0, 1, 1])],
    draw=draw_curve,
    hints=[
        "Each point and the one before it make a strip. How wide is it? How high, on average?",
        "Strip `i` is `fpr[i] - fpr[i - 1]` wide. Its sides are `tpr[i - 1]` and `tpr[i]` high.",
    ],
    working="A vertical step has no width, so it adds nothing and needs no special case.",
    mistakes=[
        Mistake(
            "rectangles at the left height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[:-1],
            "You use only the left side of each strip, which loses the triangle under a slope.",
        ),
        Mistake(
            "rectangles at the right height",
            lambda fpr, tpr: np.diff(fpr) @ tpr[1:],
            "You use only the right side of each strip, which adds the triangle above a slope.",
        ),
        Mistake(
            "heights not averaged",
            lambda fpr, tpr: 2 * trapezoid_area(fpr, tpr),
            "Your area is twice too large. You add the two heights, but you need their mean.",
        ),
        Mistake(
            "axes swapped",
            lambda fpr, tpr: trapezoid_area(tpr, fpr),
            "That is the area above the curve. Widths come from FPR, and heights from TPR.",
        ),
        Mistake(
            "heights subtracted",
            lambda fpr, tpr: np.diff(fpr) @ np.diff(tpr) / 2,
            "You subtract the two heights, which leaves only the triangle on top of each strip. "
            "Add them.",
        ),
        Mistake(
            "negative widths",
            lambda fpr, tpr: -trapezoid_area(fpr, tpr),
            "Your area is negative. A strip's width is the later FPR minus the earlier one.",
        ),
        Mistake(
            "a strip from the last point to the first",
            lambda fpr, tpr: trapezoid_area(fpr, tpr) - 0.5,
            "Your area is 0.5 too small. If your loop starts at 0, then `i - 1` is -1, and you "
            "add a strip from the last point back to the first.",
        ),
    ],
    also_right=[area_with_arrays],
)


def my_auc(y_true: list[int], y_score: list[float]) -> float:
    """Return the AUC, by comparing every positive with every negative."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    credit = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
    return credit / (len(positives) * len(negatives))


def auc_with_arrays(y_true: list[int], y_score: list[float]) -> float:
    import numpy as np

    labels, scores = np.array(y_true), np.array(y_score)
    gaps = scores[labels == 1, None] - scores[labels == 0]
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


def pair_gaps(y_true: list[int], y_score: list[float]) -> np.ndarray:
    return np.subtract.outer(*(np.compress(np.equal(y_true, label), y_score) for label in (1, 0)))


MY_AUC = Function(
    reference=my_auc,
    library=taught.up_to(4, but="auc roc_auc_score"),
    title="AUC without a curve",
    prompt="""
        Work out the AUC from the pairs, with no thresholds at all. The cases come in any order,
        scores may tie, and both classes are present.
    """,
    examples=[
        ([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1]),
        ([1, 0], [0.5, 0.5]),
        ([1, 0], [0.2, 0.8]),
        ([1, 0, 1, 0, 0, 1], [0.7, 0.3, 0.3, 0.7, 0.3, 0.9]),
    ],
    draw=draws.truth_and_scores,
    real=draws.few_thyroid_scores,
    points=3,
    hints=[
        "Split the scores into two lists: the positives' and the negatives'.",
        "Loop over one list inside a loop over the other. A pair can turn out in three ways.",
        "A pair earns 1, a half or 0. Divide the total by the number of pairs.",
    ],
    working="Each pair is one cell of the ROC square, and the curve cuts a tied cell in half.",
    mistakes=[
        Mistake(
            "ties counted as 0",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score) > 0),
            "A tied pair earns nothing from you, so one score for everybody would get AUC 0. "
            "That model is only guessing. What should it get?",
        ),
        Mistake(
            "ties counted as 1",
            lambda y_true, y_score: np.mean(pair_gaps(y_true, y_score) >= 0),
            "A tied pair earns full credit from you, so one score for everybody would get AUC 1. "
            "That model is only guessing. What should it get?",
        ),
        Mistake(
            "pairs reversed",
            lambda y_true, y_score: 1 - my_auc(y_true, y_score),
            "You count the pairs that are out of order. The positive should have the higher score.",
        ),
        Mistake(
            "flipped to be at least 0.5",
            lambda y_true, y_score: 0.5 + abs(my_auc(y_true, y_score) - 0.5),
            "You never go below 0.5. A model that ranks backwards should be reported as it is.",
        ),
        Mistake(
            "divided by the number of cases",
            lambda y_true, y_score: (
                my_auc(y_true, y_score) * pair_gaps(y_true, y_score).size / len(y_true)
            ),
            "You divide by the number of cases. The AUC is a share of the pairs.",
        ),
    ],
    also_right=[auc_with_arrays],
)

ROC_BY_HAND = Problem(
    name="roc_by_hand",
    title="seven cases on paper",
    prompt="""
        Three positives score 0.9, 0.6 and 0.4. Four negatives score 0.7, 0.6, 0.3 and 0.1. Draw
        their ROC curve. Give the TPR and FPR at a threshold of 0.6, and the AUC.
    """,
    answer={"tpr": 2 / 3, "fpr": 2 / 4, "auc": 8.5 / 12},
    points=2,
    hints=[
        "Draw a grid 4 cells wide and 3 high. Go down the scores: up for a positive, right for a "
        "negative.",
        "The two cases at 0.6 are flagged together, so that step is a diagonal.",
        "Count the cells under your curve, half cells too, and divide by 12.",
    ],
    working="""
        At 0.6, two of the 3 positives and two of the 4 negatives are flagged. The positive at 0.9
        beats 4 negatives, the one at 0.6 beats 2 and ties with 1, and the one at 0.4 beats 2. So
        the AUC is 8.5/12 = 0.708.
    """,
    mistakes=[
        Mistake(
            "> for >=",
            {"tpr": 1 / 3, "fpr": 1 / 4},
            "You left out the cases that score exactly 0.6. They are flagged too.",
        ),
        Mistake(
            "the tie split",
            {"fpr": 1 / 4},
            "Two cases score 0.6, one of each class. A threshold cannot flag just one of them.",
        ),
        Mistake(
            "ties counted as 0",
            {"auc": 8 / 12},
            "You gave the tied pair nothing. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "ties counted as 1",
            {"auc": 9 / 12},
            "You gave the tied pair full credit. The curve crosses its cell diagonally.",
        ),
        Mistake(
            "divided by all cases",
            {"fpr": 2 / 7},
            "You divided by all seven cases. FPR is a share of the negatives.",
        ),
        Mistake(
            "pairs not divided",
            {"auc": 8.5},
            "That is the number of pairs in order. The AUC is their share of all the pairs.",
        ),
    ],
    also_right=[{"TPR": 0.667, "FPR": "50%", "AUC": "17/24"}],
)

FOUR_SCANNERS = Problem(
    name="four_scanners",
    title="four scanners",
    prompt="""
        Four baggage scanners are tried on 50 bags with a weapon and 200 without.

        | scanner | weapons found | false alarms |
        |---|---|---|
        | W | 30 | 10 |
        | X | 40 | 30 |
        | Y | 35 | 40 |
        | Z | 48 | 80 |

        Give the letter of the one scanner that is dominated. Then give scanner X's distance to the
        corner, and its J.
    """,
    answer={"dominated": "Y", "distance": 0.25, "j": 0.65},
    points=2,
    hints=[
        "Turn each row into a point (FPR, TPR), and sketch the four.",
        "Look for a scanner that finds fewer weapons than another, with more false alarms.",
        "X is at (30/200, 40/50). How far is it from the left edge, and how far from the top?",
    ],
    working="""
        X finds more weapons than Y with fewer false alarms. X is at (0.15, 0.80), which is 0.15
        from the left and 0.20 from the top, so its distance is 0.25. Its J is 0.80 − 0.15 = 0.65.
    """,
    mistakes=[
        Mistake(
            "lowest TPR taken as dominated",
            {"dominated": "W"},
            "W finds the fewest weapons, but nothing raises fewer false alarms. A dominated "
            "scanner wins on neither count against some rival.",
        ),
        Mistake(
            "highest FPR taken as dominated",
            {"dominated": "Z"},
            "Z raises the most false alarms, but nothing finds more weapons. A dominated scanner "
            "wins on neither count against some rival.",
        ),
        Mistake(
            "distance from the origin",
            {"distance": math.hypot(0.15, 0.8)},
            "That is the distance from (0, 0). The perfect corner is (0, 1).",
        ),
        Mistake(
            "no square root",
            {"distance": 0.0625},
            "That is the square of the distance. One step remains.",
        ),
        Mistake(
            "dominating taken for dominated",
            {"dominated": "X"},
            "No scanner beats X on both counts. The dominated scanner is the one that loses.",
        ),
        Mistake(
            "counts for rates",
            {"j": 10},
            "You subtracted the counts. J subtracts the rates, each a share of its own class.",
        ),
    ],
    also_right=[{"dominated": "y", "distance": "1/4", "J": "65%"}],
)

EXERCISES = [MY_ROC_TABLE, TRAPEZOID_AREA, ROC_BY_HAND, MY_AUC, FOUR_SCANNERS]

QUESTIONS = [
    Question(
        "A model's scores all lie between 0 and 1. You replace each with its square. What happens "
        "to the ROC curve?",
        Option(
            "It stays exactly where it was",
            "Squaring keeps the order, so the same points appear, each at a new threshold.",
        ),
        [
            Option(
                "It sinks towards the diagonal",
                "The scores sink, but the positives' and the negatives' sink in step.",
            ),
            Option(
                "It moves left, with fewer false alarms",
                "The point for a fixed threshold moves, but only along the same curve.",
            ),
            Option(
                "It depends on the prevalence",
                "Each axis stays within one class, so prevalence plays no part.",
            ),
        ],
    ),
    Question(
        "A model has an AUC of 0.90, and no scores tie. Which of these must be true?",
        Option(
            "A random positive outscores a random negative 9 times in 10",
            "The area is the share of such pairs that are in order.",
        ),
        [
            Option(
                "At its best threshold, it is right about 9 cases in every 10",
                "That is accuracy, which counts cases and moves with prevalence. AUC counts pairs.",
            ),
            Option(
                "Of every 10 cases that it flags, 9 are positive",
                "That is precision. With rare positives it can be low even at this AUC.",
            ),
            Option(
                "Its positives have a mean score of 0.90",
                "AUC knows only the order of the scores. They could all be below 0.01.",
            ),
        ],
    ),
    Question(
        "On a large test set, your new model has an AUC of 0.08. What is the likeliest cause?",
        Option(
            "The scores are for the other class",
            "Ranking so reliably backwards takes real information. Reversed, the AUC is 0.92.",
        ),
        [
            Option("The model has learnt nothing", "Then the AUC would be near 0.5."),
            Option("The threshold is set far too high", "AUC involves no threshold."),
            Option(
                "Only 8% of the cases in the set are positive",
                "Guessing gets an AUC of 0.5 at any prevalence.",
            ),
        ],
    ),
    Question(
        "Two ROC curves cross. Model A has AUC 0.88 and model B 0.84. You can afford an FPR of at "
        "most 0.02. Which model do you choose?",
        Option(
            "The one that is higher at that FPR",
            "Only that end of the curve is open to you, and either model may lead there.",
        ),
        [
            Option(
                "A, because its area is larger",
                "A's lead may all be earned at FPRs that you cannot afford.",
            ),
            Option(
                "B, because a smaller area means fewer false alarms",
                "Either model can be given any FPR by moving its threshold.",
            ),
            Option(
                "The one with the higher accuracy at 0.5",
                "At 0.5, neither model need be anywhere near an FPR of 0.02.",
            ),
        ],
    ),
    Question(
        "You copy every negative in a test set ten times, scores and all. At a threshold that "
        "raises some false alarms, what changes?",
        Option(
            "Precision falls, and the AUC is the same",
            "FP and TN grow together, so no ROC point moves. But each flag is now less likely to "
            "be right, and the curve cannot show it.",
        ),
        [
            Option(
                "FPR rises, and the AUC falls with it",
                "There are ten times the false alarms, among ten times the negatives.",
            ),
            Option(
                "Precision and the AUC both fall",
                "Every pair is copied ten times, so the same share of pairs is in order.",
            ),
            Option(
                "Nothing, since the scores are the same",
                "The ROC curve is the same, but TP is now set against ten times the FP.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What are the axes of a ROC curve, and what is one point on it?",
        "FPR across and TPR up. A point is the confusion matrix of one threshold.",
    ),
    Card(
        "Going down the ranking, how does the curve move for a positive, a negative and a tie?",
        "Up for a positive, right for a negative, and diagonally when the two classes tie.",
    ),
    Card(
        "Say what the AUC is without mentioning a curve.",
        "The chance that a random positive outscores a random negative, a tie counting one half.",
    ),
    Card(
        "When does one ROC point dominate another?",
        "When it lies to the north-west: no lower in TPR, no higher in FPR, and better in one.",
    ),
    Card(
        "What do AUCs of 1, 0.5 and 0 mean?",
        "A perfect ranking, one no better than guessing, and a perfect ranking backwards.",
    ),
]
