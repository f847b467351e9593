"""Chapter 15: several tags on one case, their averages, their baselines and their thresholds."""

from labkit.practice.definitions import Card, Option, Question

from .ch15.my_hamming_loss import MY_HAMMING_LOSS
from .ch15.my_samples_f1 import MY_SAMPLES_F1
from .ch15.tag_averages_by_hand import TAG_AVERAGES_BY_HAND
from .ch15.tag_baselines import TAG_BASELINES
from .ch15.tag_by_thresholds import TAG_BY_THRESHOLDS

EXERCISES = [MY_HAMMING_LOSS, TAG_AVERAGES_BY_HAND, MY_SAMPLES_F1, TAG_BASELINES, TAG_BY_THRESHOLDS]


QUESTIONS = [
    Question(
        "A library has 100 tags, and on average a book has 2 of them. A model's Hamming loss is "
        "0.03. How does that compare with giving no tags?",
        Option(
            "It is worse, because giving no tags has a loss of 0.02",
            "Giving no tags is wrong in 2 cells of every 100. This model is wrong in 3.",
        ),
        [
            Option(
                "It is better, because giving no tags has a loss of 1",
                "Giving no tags misses every true tag, but it is right in all the other cells.",
            ),
            Option(
                "It is better, because 97% of its cells are right",
                "That is true of the model, but giving no tags gets 98% of the cells right.",
            ),
            Option(
                "We cannot tell without the number of books",
                "The loss is a share of the cells, so it does not depend on the number of books.",
            ),
        ],
        order=[1, 2, 0, 3],
    ),
    Question(
        "A model has micro F1 0.80 and macro F1 0.30. What is the most likely explanation?",
        Option(
            "It does badly on many rare tags",
            "Rare tags add little to the pooled counts, but in macro F1 every tag counts equally.",
        ),
        [
            Option(
                "It does badly on the most common tags",
                "Common tags supply most of the counts, so that would make micro F1 the lower one.",
            ),
            Option(
                "Many of the cases have no tags at all",
                "A case with no true tags and no predicted tags adds only true negatives. Neither "
                "micro F1 nor macro F1 uses true negatives.",
            ),
            Option(
                "One of the two was miscalculated",
                "The two averages weight the tags differently, so a wide gap is quite possible.",
            ),
        ],
        order=[0, 3, 1, 2],
    ),
    Question(
        "A photo's true tags are beach and dog. The model gives it only beach. Which metric gives "
        "this photo no credit at all?",
        Option(
            "Subset accuracy",
            "It counts a case only if every tag is right, and this photo has one tag missing.",
        ),
        [
            Option(
                "Hamming loss", "Only the cell for dog is wrong. The other cells count as right."
            ),
            Option("The samples average of F1", "With one TP and one FN, this photo's F1 is 2/3."),
            Option("Micro F1", "The tag beach adds one TP to the pooled counts."),
        ],
        order=[3, 1, 2, 0],
    ),
    Question(
        "You add 20 very rare tags to a test set. The model never gives any of them. What happens "
        "to its Hamming loss and its macro F1?",
        Option(
            "Hamming loss improves, and macro F1 gets worse",
            "Nearly all the new cells are true negatives, which lowers the share of wrong cells. But "
            "each new tag has an F1 of 0.",
        ),
        [
            Option(
                "Both get worse, because there are new misses",
                "There are a few new misses, but far more new cells that are right.",
            ),
            Option(
                "Neither changes, because the model is the same",
                "Both metrics are means over the tags, so they depend on which tags are counted.",
            ),
            Option(
                "Hamming loss gets worse, and macro F1 stays the same",
                "A tag that is never found has an F1 of 0, and it counts in the macro average.",
            ),
        ],
        order=[2, 0, 3, 1],
    ),
    Question(
        "You tune a threshold for each of 50 tags, and report macro F1 on those same cases. Many "
        "of the tags have only a few positives. What should you expect on new cases?",
        Option(
            "A lower macro F1, because the thresholds were chosen to suit these cases",
            "With few positives, the best threshold depends mostly on which cases are in the sample. "
            "Test the thresholds on cases that played no part in the tuning.",
        ),
        [
            Option(
                "The same macro F1, because the 50 sampling errors will cancel out",
                "Tuning tends to make every tag's F1 too high. Errors cancel out only if some values "
                "are too high and others are too low.",
            ),
            Option(
                "A higher macro F1, as new cases bring more positives",
                "More cases make the measurement more precise. They do not improve the thresholds.",
            ),
            Option(
                "The same macro F1, if the scores are calibrated",
                "Calibration does not help here. The thresholds were still chosen to suit this sample.",
            ),
        ],
        order=[3, 2, 0, 1],
    ),
]


CARDS = [
    Card(
        "How do Hamming loss and subset accuracy differ?",
        "Hamming loss is the share of cells that are wrong. Subset accuracy is the share of cases "
        "that have every tag right.",
    ),
    Card(
        "In a matrix of tags, what do macro, samples and micro F1 each count?",
        "Macro takes an F1 for each column, and samples takes an F1 for each row. Both then take the "
        "mean. Micro takes one F1 from the counts of all the cells.",
    ),
    Card(
        "What is the Hamming loss of giving no tags?",
        "It is the mean prevalence of the tags, so it is small whenever the tags are rare.",
    ),
    Card(
        "What F1 does a tag with prevalence p get, if you give it to every case?",
        "2p / (1 + p), because its recall is 1 and its precision is p.",
    ),
    Card(
        "Why should you not measure each combination of tags as one class?",
        "A partly right answer then counts as completely wrong, and most of the classes in the "
        "macro average are rare combinations.",
    ),
]
