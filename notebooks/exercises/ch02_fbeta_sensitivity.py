"""Chapter 02: F-beta, and choosing beta."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch02.beta_by_task import BETA_BY_TASK
from .ch02.break_even_beta import BREAK_EVEN_BETA
from .ch02.fbeta_at_threshold import FBETA_AT_THRESHOLD
from .ch02.fbeta_by_hand import FBETA_BY_HAND
from .ch02.my_fbeta import MY_FBETA

EXERCISES = [MY_FBETA, FBETA_BY_HAND, BETA_BY_TASK, BREAK_EVEN_BETA, FBETA_AT_THRESHOLD]


QUESTIONS = [
    Question(
        "Choose betas for three models, in this order. The first flags scans for a second look by "
        "a cancer specialist. The second flags comments, which are then deleted before anybody "
        "reads them. The third sorts documents into two folders, and a mistake in either "
        "direction is equally bad.",
        Option(
            "4, then 0.3, then 1",
            "For the scans, a missed cancer is the worst error, so recall matters most. For the "
            "comments, deleting cannot be undone, so precision matters most. For the folders, "
            "both errors are equally bad.",
        ),
        [
            Option("0.3, then 4, then 1", "That is backwards: a large beta punishes misses."),
            Option(
                "4, then 4, then 1",
                "A beta of 4 would delete many honest comments to catch a few more bad ones.",
            ),
            Option(
                "1, then 0.3, then 4",
                "A beta of 1 treats a missed cancer and a needless second look as equally bad. "
                "For the folders, a beta of 4 favours recall for no reason.",
            ),
        ],
        order=[3, 1, 0, 2],
    ),
    Question(
        "A model has an F0.5 of 0.81 and an F2 of 0.58. What do you know about it?",
        Option(
            "It has more misses than false alarms",
            "F2 gives recall more weight, and it is the lower value. So recall is below "
            "precision, and FN is larger than FP.",
        ),
        [
            Option(
                "It has more false alarms than misses",
                "Then precision would be the weaker rate, and F0.5 the lower value.",
            ),
            Option(
                "Its precision is somewhere below 0.81",
                "F0.5 lies between the two rates, so precision, which is the higher rate, is "
                "above 0.81.",
            ),
            Option(
                "Its F1 could be higher than both values",
                "F-beta moves one way only as beta grows, so F1 lies between the two.",
            ),
        ],
    ),
    Question(
        "With TP held still, how many extra false alarms lower F3 as much as one extra miss does?",
        Option("9", "In counts, F3 is 10TP / (10TP + 9FN + FP). The weight is beta squared."),
        [
            Option("3", "That is beta itself. In counts it is squared."),
            Option("10", "That is 1 + β², which multiplies TP."),
            Option("1", "That holds for F1, which treats the two errors alike."),
        ],
    ),
    Question(
        "Last month's report gave F1 0.70. This month's gives F2 0.78, for the same patients. "
        "Has the model improved?",
        Option(
            "You cannot tell, as these are two different figures",
            "They are different metrics. A model with P 0.60 and R 0.84 has F1 0.70 and F2 0.78. "
            "So the model may not have changed at all.",
        ),
        [
            Option(
                "Yes, since F2 is the harder of the two to raise",
                "F2 is above F1 for any model whose recall is above its precision.",
            ),
            Option(
                "Its recall has improved, but perhaps not its precision",
                "Recall may be just as it was. F2 gives recall more weight than F1 does, and that "
                "alone can explain the higher value.",
            ),
            Option(
                "No, since F2 is always above F1",
                "F2 is below F1 whenever recall is the weaker rate.",
            ),
        ],
        order=[3, 0, 2, 1],
    ),
    Question(
        "A team sets its threshold to give the best F1, and then decides that F4 suits the task "
        "better. What should it expect when it sets the threshold again?",
        Option(
            "A lower threshold, and more false alarms",
            "F4 gives recall much more weight than precision, and you raise recall by "
            "flagging more cases.",
        ),
        [
            Option(
                "A higher threshold, and fewer false alarms",
                "That raises precision and lowers recall, which is what a beta below 1 asks for.",
            ),
            Option(
                "A lower threshold, and fewer false alarms",
                "At a lower threshold every flagged case stays flagged, so false alarms cannot "
                "fall.",
            ),
            Option(
                "No change until the model is trained again",
                "Beta plays no part in training. You can use the same scores for any beta, and "
                "change only the threshold.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What is F-beta, in terms of precision and recall?",
        "(1 + β²)PR / (β²P + R): a harmonic mean in which recall has β² times the weight.",
    ),
    Card(
        "What does F-beta become as beta goes to 0, and as it grows without limit?",
        "Precision as beta goes to 0, and recall as it grows.",
    ),
    Card(
        "What is F2 in counts, and how does it weigh a miss?",
        "5TP / (5TP + 4FN + FP). While TP stays fixed, a miss weighs as much as four false alarms. "
        "That is not a ratio of costs.",
    ),
    Card(
        "When can a change of beta change which of two models wins?",
        "Only when one has the higher precision and the other the higher recall. "
        "Their F-beta curves then cross at exactly one beta.",
    ),
    Card(
        "What is an out-of-fold score?",
        "A case's score from a model that was trained on the other folds, and so never saw it.",
    ),
    Card(
        "What is overfitting, and how do you catch it?",
        "Learning patterns that are in the training set only by luck. Judge on a "
        "validation set, or cross-validate.",
    ),
]
