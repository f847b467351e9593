"""Chapter 12: who a model fails, and how it changes in use."""

from labkit.practice.definitions import Card, Option, Question

from .ch12.equal_precision import EQUAL_PRECISION
from .ch12.gap_or_luck import GAP_OR_LUCK
from .ch12.same_mix import SAME_MIX
from .ch12.slice_rates import SLICE_RATES
from .ch12.surest_misses import SUREST_MISSES

EXERCISES = [SLICE_RATES, GAP_OR_LUCK, SUREST_MISSES, SAME_MIX, EQUAL_PRECISION]


QUESTIONS = [
    Question(
        "Recall is 0.90 overall. You check 50 districts. In the worst one, the model has caught 4 "
        "of the 7 sick patients. What should you do next?",
        Option(
            "Check that district again on new cases",
            "The worst of 50 small slices is often this bad by chance. A real fault will appear "
            "again.",
        ),
        [
            Option(
                "Lower the threshold in that district",
                "You would be choosing a threshold from only seven sick patients, and you picked "
                "those patients because their result was bad.",
            ),
            Option(
                "Report that the model fails in that district",
                "Some district had to be the worst. You do not yet know that the fault is real.",
            ),
            Option(
                "Report that all districts are served equally well",
                "Seven patients are too few to show that this district is like the others. The "
                "interval is very wide.",
            ),
        ],
        order=[3, 0, 1, 2],
    ),
    Question(
        "An expert reviews the model's false alarms, and no other cases. She changes 30 of their "
        "labels to positive. What can you say about the new precision?",
        Option(
            "It may be too high, because labels could change only in the model's favour",
            "Some true positives may have wrong labels too, and nobody looked at those.",
        ),
        [
            Option(
                "It is exact, because an expert has checked the labels",
                "She checked only the flagged cases on which the label and the model disagreed.",
            ),
            Option(
                "It is too low, because the misses have not been reviewed as well",
                "Precision uses only the flagged cases. The misses play no part in it.",
            ),
            Option(
                "It is the same as before, because the model's scores have not changed",
                "Thirty false alarms have become true positives, so precision has risen.",
            ),
        ],
        order=[0, 2, 3, 1],
    ),
    Question(
        "Every case is either mild or severe. This year, recall rose on mild cases and on severe "
        "cases, but it fell overall. How can that be?",
        Option(
            "More of the sick are of the kind that is harder to detect",
            "This is Simpson's paradox. The total depends on the mix, and a change in the mix can "
            "outweigh both gains.",
        ),
        [
            Option(
                "It cannot happen, so one of the counts is wrong",
                "That would be true if the mix of cases were the same. But the mix can change.",
            ),
            Option(
                "There were more healthy patients this year",
                "Recall uses only the sick patients, so the healthy cannot change it.",
            ),
            Option(
                "There were twice as many sick of each kind",
                "That leaves the mix as it was, so the total would have risen.",
            ),
        ],
        order=[3, 2, 0, 1],
    ),
    Question(
        "A model has the same recall for young and old patients. Its FPR is 0.1 for both. The "
        "disease is more common in the old. What follows?",
        Option(
            "A flag is more often wrong for the young",
            "The young have more healthy people for each sick one, so they have more false alarms "
            "for each catch.",
        ),
        [
            Option(
                "A flag is more often wrong for the old",
                "More of the old are sick, so more of their flags are right.",
            ),
            Option(
                "A healthy old person is more often flagged",
                "That probability is the FPR, which is the same for both.",
            ),
            Option(
                "Precision is the same for young and old",
                "Since there are false alarms, equal precision would need equal prevalence.",
            ),
        ],
        order=[0, 2, 3, 1],
    ),
    Question(
        "A model flags loans that may not be repaid. Each label takes two years to arrive. Which "
        "of these can you measure now, on this week's loans?",
        Option(
            "The share that are flagged",
            "It needs only the scores. A sudden change shows that something is different, but not "
            "what.",
        ),
        [
            Option("The precision of the flags", "You would need to know which flags were right."),
            Option("The AUC", "It needs no threshold, but it needs labels."),
            Option(
                "The calibration of the scores",
                "That compares the scores with the labels, and no label has arrived yet.",
            ),
        ],
        order=[2, 3, 1, 0],
    ),
]


CARDS = [
    Card(
        "What should you report together with a slice's recall?",
        "Its count of positives, its interval, and how many slices you looked at.",
    ),
    Card(
        "Which mistakes do you read first, and what do you look for?",
        "The surest ones: misses with the lowest scores, and false alarms with the highest. Look for "
        "things in common, bad feature values and wrong labels.",
    ),
    Card(
        "What is Simpson's paradox?",
        "One result is better than another in every slice, but worse in total, because the two have "
        "different mixes of cases. Compare them at the same mix.",
    ),
    Card(
        "When can two populations have equal recall, FPR and precision?",
        "When their prevalence is the same, or the model raises no false alarms. Otherwise, if the "
        "model catches anyone, at least one of the three rates must differ.",
    ),
    Card(
        "What can you watch before the labels arrive?",
        "The features, the scores and the share flagged. They can show a change, but you need "
        "labels to know whether the model makes more mistakes.",
    ),
]
