"""Chapter 01: F1, and why it is a harmonic mean."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch01.f1_from_labels import F1_FROM_LABELS
from .ch01.f1_target import F1_TARGET
from .ch01.f1_to_beat import F1_TO_BEAT
from .ch01.my_f1 import MY_F1
from .ch01.penalty_by_hand import PENALTY_BY_HAND

EXERCISES = [MY_F1, PENALTY_BY_HAND, F1_TARGET, F1_FROM_LABELS, F1_TO_BEAT]


QUESTIONS = [
    Question(
        "Four models all average 0.60 over precision and recall. Which has the highest F1?",
        Option(
            "P 0.60 and R 0.60",
            "F1 equals the average only when the rates are equal. Any gap costs a penalty.",
        ),
        [
            Option("P 0.80 and R 0.40", "The gap brings F1 down to 0.533."),
            Option("P 0.50 and R 0.70", "A small gap has a small penalty, but F1 is still 0.583."),
            Option(
                "P 0.20 and R 1.00",
                "Recall is perfect, but precision is so low that F1 is only 0.333.",
            ),
        ],
    ),
    Question(
        "A report gives recall 0.20 and F1 0.45, and leaves precision out. What can you conclude?",
        Option(
            "One of the figures must be wrong",
            "F1 is never more than twice the smaller rate. Even perfect precision gives 0.333.",
        ),
        [
            Option(
                "Precision must be about 0.70, to give that mean",
                "That would make the average 0.45, not F1.",
            ),
            Option("Precision is very close to 1", "Even at 1, F1 would be only 0.333."),
            Option(
                "Nothing, until you know the prevalence",
                "F1 depends only on precision and recall, so you do not need the prevalence.",
            ),
        ],
    ),
    Question(
        "A search engine is tested again after a million irrelevant pages are added. It returns "
        "just the same results as before. What happens to these two metrics?",
        Option(
            "Accuracy rises, and F1 stays the same",
            "The new pages are all true negatives, which accuracy counts and F1 does not.",
        ),
        [
            Option("Accuracy and F1 both rise", "TP, FP and FN are as they were, so F1 is too."),
            Option(
                "Accuracy rises, and F1 falls",
                "F1 would fall if some of the new pages were returned, but none is.",
            ),
            Option(
                "Accuracy and F1 both stay the same",
                "A million more right answers, however easy, push accuracy towards 1.",
            ),
        ],
        order=[1, 3, 0, 2],
    ),
    Question(
        "Two models each catch 80 positives, on different sets of data. One has 5 false alarms and 35 "
        "misses, and the other 35 false alarms and 5 misses. Which has the higher F1?",
        Option(
            "Neither, as the two values are equal",
            "F1 sees only the sum FP + FN. Both get 2 × 80 / (2 × 80 + 40) = 160/200. F1 does not "
            "know whether misses matter more to you.",
        ),
        [
            Option(
                "The one with only 5 misses, as they matter more",
                "It has the higher recall, but F1 treats both errors alike.",
            ),
            Option(
                "The one with 5 false alarms",
                "Its precision is 80/85 and its recall is 80/115. The other model has the same "
                "two numbers the other way round, so its F1 is the same.",
            ),
            Option("The one with more true negatives", "TN has no place in F1."),
        ],
        order=[0, 3, 2, 1],
    ),
    Question(
        "A model has precision 0.40 and recall 0.90. Which change raises its F1 the most?",
        Option(
            "Precision up to 0.50, with recall down to 0.85",
            "F1 goes from 0.554 to 0.630. The weaker rate has more weight.",
        ),
        [
            Option(
                "Recall up to 1.00, with precision left at 0.40",
                "That raises the average the most, but F1 only to 0.571.",
            ),
            Option(
                "Precision up to 0.44, with recall up to 0.94",
                "F1 reaches 0.599. The points spent on recall do very little.",
            ),
            Option(
                "Precision up to 0.90, with recall down to 0.40",
                "The rates have only changed places, and F1 stays at 0.554.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What is F1, in terms of precision and recall?",
        "Their harmonic mean, 2PR / (P + R): average the reciprocals, and take the "
        "reciprocal of the result.",
    ),
    Card(
        "What is F1 in counts, and which count is missing?",
        "2TP / (2TP + FP + FN). It never uses TN.",
    ),
    Card(
        "Put the three means in order. When are they equal?",
        "Arithmetic ≥ geometric ≥ harmonic. They are equal only when the two numbers are.",
    ),
    Card(
        "Why not simply average precision and recall?",
        "Either rate can be made perfect by a useless model, which then averages at least 0.5.",
    ),
    Card(
        "Which baseline must a model's F1 beat: flagging nobody, or flagging everybody?",
        "Flagging everybody. Its recall is 1 and its precision is the prevalence.",
    ),
]
