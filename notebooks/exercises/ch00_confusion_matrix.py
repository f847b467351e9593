"""Chapter 00: the four outcomes, and the rates made from them."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch00.chance_of_being_sick import POSITIVE_RESULT
from .ch00.clinic_by_hand import CLINIC_BY_HAND
from .ch00.count_outcomes import COUNT_OUTCOMES
from .ch00.my_precision import MY_PRECISION
from .ch00.normalise_rows import NORMALISE_ROWS

EXERCISES = [COUNT_OUTCOMES, MY_PRECISION, CLINIC_BY_HAND, NORMALISE_ROWS, POSITIVE_RESULT]


QUESTIONS = [
    Question(
        "One person in 1,000 has a disease that is easy to treat if it is caught. You must "
        "judge a screening test. Which figures do you ask for?",
        Option(
            "Recall and precision",
            "Recall says how many of the sick are caught. Precision says how many of the flags "
            "are right, so it shows the cost in false alarms. A useless test can do well on one "
            "of them, but not on both.",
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
                "Both depend mostly on the healthy. Flagging nobody gets a specificity of 1 and "
                "an accuracy of 0.999.",
            ),
        ],
    ),
    Question(
        "A test moves from a specialist clinic, where 30% are sick, to a town where 1% are. It "
        "flags the same share of the sick as before, and the same share of the healthy. What "
        "changes most?",
        Option(
            "Precision falls",
            "The same share of the healthy is flagged, and there are now far more of them for "
            "each sick person.",
        ),
        [
            Option(
                "Recall falls",
                "Recall looks only at the sick, and the same share of them is flagged.",
            ),
            Option(
                "FPR rises",
                "There are more false alarms, but also more healthy people. The share of the "
                "healthy who are flagged stays the same.",
            ),
            Option(
                "Specificity rises",
                "There are more true negatives, but also more healthy people. The share of the "
                "healthy who are cleared stays the same.",
            ),
        ],
        order=(1, 2, 3, 0),
    ),
    Question(
        "A spam filter flags spam. It has precision 0.99 and recall 0.60. What will you notice?",
        Option(
            "A lot of spam in the inbox, and very little real mail in the spam folder",
            "Recall 0.60 lets 40% of the spam through. Precision 0.99 makes the folder 99% spam.",
        ),
        [
            Option(
                "Little spam in the inbox, and a lot of real mail in the spam folder",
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
            Option(
                "Precision rises", "This can happen if the newly flagged cases are all positive."
            ),
            Option(
                "Accuracy rises", "This happens if most of the newly flagged cases are positive."
            ),
            Option(
                "FPR stays the same", "This happens if none of the newly flagged cases is negative."
            ),
        ],
    ),
    Question(
        "In this course's layout, a matrix reads [[90, 5], [3, 2]]. How many positives were missed?",
        Option(
            "3",
            "The second row holds the real positives. Its first cell counts the ones that were "
            "not flagged.",
        ),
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
        "They add up to 1. Both are shares of the real negatives. Specificity is TN / (TN + FP), "
        "and FPR is FP / (TN + FP).",
    ),
    Card(
        "What accuracy must a model beat before its accuracy means anything?",
        "The share of cases in the commonest class. You get that accuracy with no model, by "
        "always giving the commonest answer.",
    ),
    Card(
        "Which of precision, recall and specificity depends on prevalence?",
        "Precision, because it mixes the two rows. The others each stay inside one row.",
    ),
]
