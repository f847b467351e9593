"""Chapter 03: balanced accuracy, MCC and kappa."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch03.my_balanced_accuracy import MY_BALANCED_ACCURACY
from .ch03.my_kappa import MY_KAPPA
from .ch03.my_mcc import MY_MCC
from .ch03.rare_disease_mcc import RARE_DISEASE_MCC
from .ch03.swap_by_hand import SWAP_BY_HAND

EXERCISES = [MY_BALANCED_ACCURACY, MY_MCC, SWAP_BY_HAND, RARE_DISEASE_MCC, MY_KAPPA]


QUESTIONS = [
    Question(
        "On a large test set, a model has an MCC of −0.85. What is the likeliest explanation?",
        Option(
            "Its two predicted labels were swapped",
            "A model cannot be wrong so often by guessing. It probably wrote 1 for 0, and 0 for "
            "1. Reverse every prediction and MCC is 0.85.",
        ),
        [
            Option("It has learnt nothing from its training", "Knowing nothing gives about 0."),
            Option("It always predicts the commoner class", "A constant guess is given exactly 0."),
            Option(
                "The positive class is very rare in the test set",
                "Rarity pulls MCC towards 0. It cannot change the sign.",
            ),
        ],
    ),
    Question(
        "Two teams judge the same predictions on the same patients. One reports F1 0.97 and the "
        "other F1 0.45, and neither has made a mistake. What will their MCCs be?",
        Option(
            "Exactly equal to each other, as MCC treats both classes alike",
            "The teams must have called different classes positive, and MCC does not care which.",
        ),
        [
            Option(
                "Equal in size, opposite in sign",
                "The sign flips if only the predictions are reversed. Calling the other class "
                "positive reverses both the truth and the predictions, so the sign stays the same.",
            ),
            Option(
                "Higher for the team with 0.97, as it did better",
                "That team did not do better. It called the larger class positive. This changes "
                "F1, but not MCC.",
            ),
            Option("Both about zero", "Nothing here says that the model is guessing."),
        ],
        order=[1, 2, 3, 0],
    ),
    Question(
        "A disease affects 1 person in 1,000. A test for it has a balanced accuracy of 0.95, and "
        "its recall equals its specificity. What should you expect of its flags?",
        Option(
            "Nearly all are false alarms",
            "Of 1,000 people, it flags about 1 sick person. It also flags 5% of the 999 healthy "
            "people, which is about 50. Balanced accuracy cannot see that.",
        ),
        [
            Option("About 95% are right", "That holds only where half the people are sick."),
            Option("About half are right", "That would need about 5% of people to be sick."),
            Option(
                "Most of the sick never get a flag",
                "Recall is 0.95, so nearly all of the sick are flagged.",
            ),
        ],
        order=(1, 3, 2, 0),
    ),
    Question(
        "A model ignores its input and flags 90% of cases at random. Of the cases, 90% are "
        "positive. Which values do you expect?",
        Option(
            "F1 0.90, balanced accuracy 0.50, MCC 0",
            "Precision is the prevalence and recall is 0.90, so F1 looks fine. The other two "
            "metrics show that the model is guessing.",
        ),
        [
            Option(
                "F1 0.50, balanced accuracy 0.50, MCC 0",
                "F1 has no fixed level for guessing. Here precision and recall are both 0.90.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.82, MCC 0",
                "0.82 is the plain accuracy. Recall 0.90 and specificity 0.10 average 0.50.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.50, MCC 0.50",
                "MCC runs from −1 to 1, so guessing sits at 0.",
            ),
        ],
        order=[3, 2, 0, 1],
    ),
    Question(
        "One hospital reports MCC 0.70 for its test, where 30% of patients are sick. Another "
        "reports 0.45 for a different test, where 1% are. Which test is better?",
        Option(
            "You need each one's recall and specificity to tell",
            "MCC moves with prevalence. With each test's recall and specificity, you could "
            "compare the tests in one population.",
        ),
        [
            Option(
                "The first, since MCC corrects for imbalance",
                "Random guessing gets an MCC of 0 at any prevalence. But a good test's MCC still "
                "falls as positives get rare.",
            ),
            Option(
                "The second, which has the harder task",
                "It may be better, but you must compare the two tests at the same prevalence.",
            ),
            Option(
                "Whichever of the two has the higher kappa",
                "Kappa moves with prevalence too.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What is balanced accuracy, and what does a constant guess get?",
        "The average of recall and specificity. A constant guess gets 0.5 at any prevalence.",
    ),
    Card(
        "What is MCC, and what do −1, 0 and 1 mean?",
        "The correlation between truth and prediction. −1 means always wrong, 0 means no better "
        "than guessing, and 1 means always right.",
    ),
    Card(
        "When is the formula for MCC 0/0, and what is reported then?",
        "When the truth or the prediction never varies. The convention is to report 0.",
    ),
    Card(
        "Of accuracy, F1, balanced accuracy and MCC, which changes when the classes are swapped?",
        "Only F1, because it counts TP and ignores TN.",
    ),
    Card(
        "Name two limits of MCC.",
        "It moves with prevalence, and it does not know what a miss or a false alarm costs.",
    ),
]
