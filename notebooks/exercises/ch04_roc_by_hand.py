"""Chapter 04: the ROC table, its area, and the pairs that the area counts."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch04.four_scanners import FOUR_SCANNERS
from .ch04.my_auc import MY_AUC
from .ch04.my_roc_table import MY_ROC_TABLE
from .ch04.roc_by_hand import ROC_BY_HAND
from .ch04.trapezoid_area import TRAPEZOID_AREA

EXERCISES = [MY_ROC_TABLE, TRAPEZOID_AREA, ROC_BY_HAND, MY_AUC, FOUR_SCANNERS]


QUESTIONS = [
    Question(
        "A model's scores all lie between 0 and 1. You replace each with its square. What happens "
        "to the ROC curve?",
        Option(
            "It stays where it was",
            "Squaring keeps the order, so the same points appear, each at a new threshold.",
        ),
        [
            Option(
                "It moves down towards the diagonal",
                "The scores get smaller, but every pair stays in the same order.",
            ),
            Option(
                "It moves left, with fewer false alarms",
                "The point for a fixed threshold moves, but only along the same curve.",
            ),
            Option(
                "It depends on the prevalence",
                "Each axis uses only one class, so prevalence plays no part.",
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
            "The scores are for the other class, so high means negative",
            "A model cannot rank backwards so consistently by guessing. Reversed, the AUC is 0.92.",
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
            "Whichever is higher at that FPR",
            "AUC covers the whole curve, and either model may be ahead at a low FPR.",
        ),
        [
            Option(
                "A, because its area is larger",
                "A's curve may be higher only at FPRs that you cannot afford.",
            ),
            Option(
                "B, which raises fewer false alarms",
                "Either model can be given any FPR by moving its threshold.",
            ),
            Option(
                "The one with the higher accuracy at 0.5",
                "At a threshold of 0.5, both models may have an FPR that is far from 0.02.",
            ),
        ],
    ),
    Question(
        "You replace every negative in a test set with ten copies. Each copy keeps the same "
        "score. At a threshold that raises some false alarms, what changes?",
        Option(
            "Precision falls, and the AUC is the same",
            "FP and TN grow together, so no ROC point moves. But each flag is now less likely to "
            "be right, and the curve cannot show it.",
        ),
        [
            Option(
                "FPR rises, and the AUC falls with it",
                "There are ten times as many false alarms, but also ten times as many negatives. "
                "So FPR stays the same.",
            ),
            Option(
                "Precision and the AUC both fall",
                "Every pair is copied ten times, so the same share of pairs is in order.",
            ),
            Option(
                "Nothing changes, since the scores are the same",
                "The ROC curve is the same, but FP is ten times as large and TP has not changed. "
                "So precision falls.",
            ),
        ],
        order=[1, 3, 0, 2],
    ),
]


CARDS = [
    Card(
        "What are the axes of a ROC curve, and what is one point on it?",
        "FPR across and TPR up. Each point shows those two rates at one threshold.",
    ),
    Card(
        "Going down the ranking, how does the curve move for a positive, a negative and a tie?",
        "Up for a positive, right for a negative, and diagonally when the two classes tie.",
    ),
    Card(
        "Say what the AUC is without mentioning a curve.",
        "The probability that a random positive has a higher score than a random "
        "negative. A tie counts one half.",
    ),
    Card(
        "When does one ROC point dominate another?",
        "When it lies to the north-west: no lower in TPR, no higher in FPR, and better in one.",
    ),
    Card(
        "What do AUCs of 1, 0.5 and 0 mean?",
        "1 means a perfect order. 0.5 means no better than guessing. 0 means exactly the reverse "
        "of the right order.",
    ),
]
