"""Chapter 16: the learner's own functions for the work of the later chapters."""

from labkit.practice.definitions import Card, Option, Question

from .ch16.my_bootstrap import MY_BOOTSTRAP
from .ch16.my_group_bootstrap import MY_GROUP_BOOTSTRAP
from .ch16.my_judged_rate import MY_JUDGED_RATE
from .ch16.my_out_of_fold_f1 import MY_OUT_OF_FOLD_F1
from .ch16.my_precision_in_use import MY_PRECISION_IN_USE
from .ch16.my_queue_threshold import MY_QUEUE_THRESHOLD
from .ch16.my_slice_table import MY_SLICE_TABLE
from .ch16.resample_by_hand import RESAMPLE_BY_HAND

EXERCISES = [
    MY_BOOTSTRAP,
    RESAMPLE_BY_HAND,
    MY_GROUP_BOOTSTRAP,
    MY_SLICE_TABLE,
    MY_PRECISION_IN_USE,
    MY_JUDGED_RATE,
    MY_QUEUE_THRESHOLD,
    MY_OUT_OF_FOLD_F1,
]


QUESTIONS = [
    Question(
        "You raise a bootstrap from 1,000 resamples to 100,000. What happens to its interval?",
        Option(
            "It keeps about the same width",
            "The width comes from the size of the test set. More resamples only make the two ends "
            "depend less on the seed.",
        ),
        [
            Option(
                "It becomes about a tenth as wide",
                "That would take a test set that is 100 times as large. Resamples add no new cases.",
            ),
            Option(
                "It shrinks to nearly a single point",
                "The resamples differ from each other just as much as before.",
            ),
            Option(
                "It widens, because more extremes appear",
                "The lowest and highest values do move outwards. The percentiles do not.",
            ),
        ],
    ),
    Question(
        "A test set has 50 messages from each of 40 customers. The model will serve new customers. "
        "What should one resample hold?",
        Option(
            "40 customers, drawn with replacement, with all their messages",
            "A new study would have other customers, so the customers are what you resample.",
        ),
        [
            Option(
                "2,000 single messages, drawn with replacement",
                "That treats one customer's messages as independent, so the interval can be far "
                "too narrow.",
            ),
            Option(
                "The same 40 customers, with their messages resampled",
                "That never changes the customers, so it misses how much they differ.",
            ),
            Option(
                "20 of the customers, each drawn only once",
                "A bootstrap resample is as large as the study, and is drawn with replacement.",
            ),
        ],
    ),
    Question(
        "In a test set, half of the payments are fraud. In real use, only 1% are fraud, but each "
        "class looks as it did in the test set. Which figure from the test set is still right?",
        Option(
            "FPR, because it uses one class only",
            "FPR is a share of the negatives, so the number of positives does not affect it.",
        ),
        [
            Option(
                "Precision, because it uses the flags only",
                "The flagged cases come from both classes, so their mix changes with prevalence.",
            ),
            Option("F1, because it leaves out TN", "F1 depends on precision, which will fall."),
            Option(
                "The share of the payments that are flagged",
                "Most flags in the test set are on fraud, and in use there is far less fraud.",
            ),
        ],
        order=[0, 1, 3, 2],
    ),
    Question(
        "A queue has 3 places. The scores are 0.9, 0.7, 0.7, 0.7 and 0.2. What is the largest number "
        "of cases that a threshold can flag, if they must all fit?",
        Option(
            "One case",
            "The next threshold, 0.7, also flags the three cases with equal scores. That is "
            "four cases, and they do not fit.",
        ),
        [
            Option(
                "Two cases",
                "To flag two cases, you would need just one of the three cases with equal scores. "
                "A threshold flags all three or none of them.",
            ),
            Option(
                "Three cases",
                "You would have to choose two of the three cases that score 0.7. A threshold "
                "flags all of them or none of them.",
            ),
            Option("No case", "A threshold of 0.9 flags the top case, and that fits."),
        ],
    ),
]


CARDS = [
    Card(
        "What are the three steps of a bootstrap interval?",
        "Draw as many cases as you have, with replacement. Work out the metric. Repeat many times, "
        "and take the 2.5th and 97.5th percentiles.",
    ),
    Card(
        "How does the bootstrap change when rows come in groups?",
        "Draw whole groups, with replacement. A group that is drawn twice gives all its rows twice.",
    ),
    Card(
        "How do you estimate a true rate from a judge and some checked cases?",
        "In the check, find the true rate among the flagged cases, and among the others. Multiply "
        "the first rate by the share of all cases that are flagged, and the second by the share "
        "that are not flagged. Add the two results.",
    ),
    Card(
        "How do you measure a tuned threshold out of fold?",
        "For each fold, tune on the other folds and flag this one. Then work out the metric once, "
        "from all the flags.",
    ),
]
