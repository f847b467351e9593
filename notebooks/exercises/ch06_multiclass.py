"""Chapter 06: one class against the rest, and the three ways to average the classes."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch06.averages_by_hand import AVERAGES_BY_HAND
from .ch06.counts_for_class import COUNTS_FOR_CLASS
from .ch06.dummy_averages import DUMMY_AVERAGES
from .ch06.my_macro_f1 import MY_MACRO_F1
from .ch06.worst_confusion import WORST_CONFUSION

EXERCISES = [COUNTS_FOR_CLASS, AVERAGES_BY_HAND, MY_MACRO_F1, WORST_CONFUSION, DUMMY_AVERAGES]


QUESTIONS = [
    Question(
        "A model used to get one fox right, and now calls that fox a wolf. What happens to "
        "the one-vs-rest counts for a third class, bear?",
        Option(
            "No change",
            "The fox is not a bear and was not called one. It was a TN for bear, and still is.",
        ),
        [
            Option(
                "TN falls by one",
                "Any other animal that is not called a bear is a TN for bear, even if its name "
                "is wrong.",
            ),
            Option(
                "FP rises by one",
                "FP rises for wolf, but not for bear. Nothing new was called a bear.",
            ),
            Option("FN rises by one", "FN rises for fox, but not for bear. No bear was missed."),
        ],
        order=(3, 0, 1, 2),
    ),
    Question(
        "A model has macro F1 0.85 and weighted F1 0.62. What is the likeliest reason?",
        Option(
            "It does badly on a large class",
            "The large classes count for more in weighted F1, and here that pulls the average down.",
        ),
        [
            Option(
                "It does badly on a small class",
                "That happens more often, but it puts macro below weighted.",
            ),
            Option(
                "Its classes are all the same size",
                "Then the weights would be equal, and so would the two averages.",
            ),
            Option(
                "Its precision is above its recall",
                "Both averages start from the same F1s. Only the weights differ.",
            ),
        ],
    ),
    Question(
        "Each case has one label, and every class is counted. A paper reports accuracy 0.91, "
        "micro precision 0.93 and micro recall 0.89. What do you conclude?",
        Option(
            "Something must have been miscalculated",
            "Each error is one FP and one FN, so all three figures must be the same.",
        ),
        [
            Option(
                "The model misses more than it flags wrongly",
                "That can happen for one class. But each miss for one class is a false alarm for "
                "another, so the two totals are equal.",
            ),
            Option(
                "Some classes are rarer than others",
                "Rare classes can make macro and micro averages differ. But accuracy, micro "
                "precision and micro recall are still equal.",
            ),
            Option(
                "All is well: accuracy is their mean",
                "Being their mean is not enough. All three figures must be equal, and these are not.",
            ),
        ],
    ),
    Question(
        "A forest camera sees 30 species. Nine pictures in ten show deer, but the camera is there "
        "to record the rare species. Which metric should be the main result in the report?",
        Option(
            "Macro F1",
            "Each species has the same weight, so a model that only knows deer gets nearly 0. Give "
            "the figures for each species too.",
        ),
        [
            Option("Micro F1", "That is accuracy, and always saying deer gets 0.9."),
            Option(
                "Weighted F1",
                "Its name suggests that it corrects for imbalance, but it gives deer 90% of the "
                "weight.",
            ),
            Option(
                "Weighted recall",
                "Weighted recall always equals accuracy, and always saying deer gets 0.9.",
            ),
        ],
        order=[2, 3, 1, 0],
    ),
    Question(
        "A model has macro F1 0.90 on a test set of three classes. On a rerun, one case in "
        "10,000 is predicted as a fourth class that the test set lacks. What is macro F1 now?",
        Option(
            "About 0.68",
            "The fourth class has one false alarm and no TP, so its F1 is 0. The F1s still add "
            "up to 3 × 0.90 = 2.7, but now you divide by 4.",
        ),
        [
            Option(
                "About 0.90",
                "Weighted and micro F1 hardly change, because one case has little weight in them. "
                "Macro F1 gives a whole new class its own weight.",
            ),
            Option("About 0.45", "The new class has a quarter of the weight, not half of it."),
            Option(
                "It is undefined",
                "The new class's recall is 0/0, but its F1 is defined. In 2TP / (2TP + FP + FN), "
                "the false alarm keeps the denominator above 0.",
            ),
        ],
        order=[0, 3, 2, 1],
    ),
]


CARDS = [
    Card(
        "In a C × C matrix, where are one class's FN, FP and TN?",
        "FN is the rest of its row and FP the rest of its column. TN is everything outside both.",
    ),
    Card(
        "How do the macro, weighted and micro averages differ?",
        "Macro is the plain mean over the classes. In the weighted average, a class with more "
        "true cases counts for more. Micro adds up the counts first, and works out the metric once.",
    ),
    Card(
        "Why is micro F1 the accuracy, when each case has one label?",
        "Each error is one class's FN and another's FP, so micro precision and micro recall are "
        "both the share of right answers.",
    ),
    Card(
        "Is macro F1 the F1 of macro precision and macro recall?",
        "No. It is the mean of the classes' F1s. The F1 of macro precision and macro recall is "
        "never lower than that mean, and can be far higher.",
    ),
    Card(
        "How do you find a small class that a large one is absorbing?",
        "Normalise the rows, and look for a large share off the diagonal.",
    ),
]
