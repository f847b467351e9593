"""Chapter 09: intervals, and whether a difference is real."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch09.middle_95 import MIDDLE_95
from .ch09.my_coverage import MY_COVERAGE
from .ch09.my_wilson import MY_WILSON
from .ch09.paired_verdict import PAIRED_VERDICT
from .ch09.study_size import STUDY_SIZE

EXERCISES = [MY_WILSON, MY_COVERAGE, MIDDLE_95, PAIRED_VERDICT, STUDY_SIZE]


QUESTIONS = [
    Question(
        "Which test set measures a model's recall most exactly?",
        Option(
            "1,000 cases, of which 30% are positive",
            "That is 300 positives, the most of the four. Recall never looks at the negatives.",
        ),
        [
            Option("100,000 cases, of which 0.1% are positive", "That is only 100 positives."),
            Option("10,000 cases, of which 2% are positive", "That is 200 positives."),
            Option(
                "300 cases, of which 50% are positive",
                "The classes are balanced, but that is only 150 positives.",
            ),
        ],
        order=(3, 1, 0, 2),
    ),
    Question(
        "Your bootstrap interval for F1 is too wide to be useful. You go from 1,000 resamples to "
        "100,000. What happens to it?",
        Option(
            "It stays about as wide",
            "The width depends on the cases in the test set, and they are the same. More "
            "resamples only make the two ends less random.",
        ),
        [
            Option("It becomes a tenth as wide", "That would take 100 times as many real cases."),
            Option(
                "It becomes a hundredth as wide",
                "Resamples add no new information. Even 100 times as many real cases would only "
                "make it a tenth as wide.",
            ),
            Option(
                "It gets wider, as rarer resamples appear",
                "The extremes spread further, but the middle 95% does not.",
            ),
        ],
    ),
    Question(
        "A paired test gives an AUC difference of 0.04, with an interval from −0.03 to 0.11 and "
        "p = 0.26. What do you report?",
        Option(
            "The test set is too small, so you cannot say which is better",
            "The true difference could be a small loss, zero or a large gain. You need more "
            "cases to tell.",
        ),
        [
            Option(
                "The two models rank equally well, since p is large",
                "A gain of 0.10 is inside the interval. This test did not find a difference, but "
                "there may still be one.",
            ),
            Option(
                "The probability that they are equally good is 26%",
                "A p-value assumes that they are equal, and asks how often such a gap would appear.",
            ),
            Option(
                "The first model is better, by 0.04",
                "The first model did better on these cases. But two equally good models would "
                "show a gap this large in about one study in four.",
            ),
        ],
    ),
    Question(
        "You try 40 changes to a model on one test set. Two of them differ from the original with "
        "p < 0.05, and one of those is a gain. What is the sensible next step?",
        Option(
            "Test that change again on fresh cases",
            "About 2 in 40 useless changes reach p < 0.05 by luck. New cases will not repeat the luck.",
        ),
        [
            Option(
                "Adopt that change, since it passed the test",
                "The limit of 0.05 is meant for one comparison. You made 40, so it is likely "
                "that some of them pass by luck.",
            ),
            Option(
                "Confirm it with a bootstrap of the same cases",
                "A bootstrap reuses the same cases, so it repeats the sampling error that made "
                "you pick this change.",
            ),
            Option(
                "Conclude that no change can help",
                "Luck alone could give this result, but that does not prove that the gain is "
                "false.",
            ),
        ],
    ),
    Question(
        "A model's recall at one hospital is 0.90, with a 95% interval from 0.88 to 0.92. At a "
        "children's hospital it catches 700 of 1,000. What is the likeliest reason?",
        Option(
            "The sick children differ from the first patients",
            "An interval covers sampling error within one population. It says nothing about a "
            "different population.",
        ),
        [
            Option(
                "This is the one time in 20 that an interval fails",
                "An interval that fails usually misses by only a little. Both studies are too "
                "large for sampling error to explain this gap.",
            ),
            Option(
                "The disease is much rarer among the children",
                "Prevalence alone moves precision. Recall looks only at the sick.",
            ),
            Option(
                "The first interval should have been a bootstrap",
                "With so many positives, every method gives nearly the same interval.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What does the 95% in a 95% confidence interval promise?",
        "In about 95% of studies, the interval contains the true value. That share is "
        "called the method's coverage.",
    ),
    Card(
        "A model catches 10 of 10. Why use Wilson's interval?",
        "The textbook interval and the bootstrap both have no width there. Wilson's reaches down "
        "to 0.72.",
    ),
    Card(
        "How do you bootstrap a metric?",
        "Draw as many cases as the test set has, with replacement, and work out the "
        "metric. Repeat many times, and keep the middle 95% of the values.",
    ),
    Card(
        "Two models were tested on the same cases, and their intervals overlap. What next?",
        "Put an interval on their difference, with a paired test. The sampling error that "
        "they share cancels, so the difference may still be clear.",
    ),
    Card(
        "What does it take to halve the margin of a recall?",
        "About four times as many positives. More negatives do not help, because recall "
        "does not use them.",
    ),
]
