"""Chapter 07: the precision-recall curve, its area, and precision at another prevalence."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch07.ap_by_hand import AP_BY_HAND
from .ch07.false_alarm_budget import FALSE_ALARM_BUDGET
from .ch07.my_average_precision import MY_AVERAGE_PRECISION
from .ch07.pr_points import PR_POINTS
from .ch07.precision_elsewhere import PRECISION_ELSEWHERE

EXERCISES = [PR_POINTS, AP_BY_HAND, MY_AVERAGE_PRECISION, PRECISION_ELSEWHERE, FALSE_ALARM_BUDGET]


QUESTIONS = [
    Question(
        "Team A reports AP 0.30 where 1% of cases are positive. Team B reports AP 0.55 where half "
        "of the cases are positive. What can you say?",
        Option(
            "A is far above its baseline, and B is close to its own",
            "Guessing gets about 0.01 on A's data and 0.50 on B's. To rank the two models "
            "properly, test them on the same cases.",
        ),
        [
            Option(
                "B's model is nearly twice as good as A's",
                "Most of B's figure comes from its high prevalence.",
            ),
            Option(
                "A is worse than guessing, and B a little better",
                "0.5 is what guessing gets for AUC. For AP, it gets about the prevalence.",
            ),
            Option(
                "B would still get 0.55 on A's data",
                "AP is made of precisions, and they fall when positives get rarer.",
            ),
        ],
        order=[2, 1, 0, 3],
    ),
    Question(
        "You add 10,000 negatives to a test set. Each scores lower than every case already in "
        "it. What happens?",
        Option(
            "AUC rises, and AP stays the same",
            "Every new pair is in the right order. But no positive has a new case above it, "
            "so the precision at each positive stays the same. Easy negatives raise only the AUC.",
        ),
        [
            Option(
                "AUC stays the same, and AP falls",
                "That is what happens if the new negatives are like the old. These are easier.",
            ),
            Option(
                "AUC and AP both stay the same",
                "AUC counts pairs of a positive and a negative, and there are many new ones.",
            ),
            Option(
                "AUC and AP will both be higher",
                "The new cases are flagged only after every positive has been caught. So they "
                "change none of the precisions that AP averages.",
            ),
        ],
    ),
    Question(
        "Partway along a PR curve, the threshold drops past one more case, a negative. Where "
        "does the point go?",
        Option("Straight down", "TP is as it was, so recall stays. One more FP lowers precision."),
        [
            Option("To the right", "That is its move on the ROC curve, where FPR is across."),
            Option("Down and left", "Recall never falls when the threshold is lowered."),
            Option(
                "Up and right",
                "That happens when you flag a positive, which raises recall and usually precision.",
            ),
        ],
    ),
    Question(
        "One payment in 1,000 is fraud. A model has TPR 0.90 at FPR 0.01. About how many of its "
        "flags are real?",
        Option(
            "1 in 12",
            "Among 100,000 payments it catches 90 frauds and raises 999 false alarms.",
        ),
        [
            Option("9 in 10", "That is the share of the frauds that it catches."),
            Option("99 in 100", "That is the share of honest payments that it leaves alone."),
            Option(
                "1 in 2",
                "That would be right if about one payment in 100 were fraud. Here it is one in 1,000.",
            ),
        ],
    ),
    Question(
        "A colleague rounds a model's scores to 0 or 1, and the area under its PR curve, by "
        "trapezoids, goes up. What is the likeliest reason?",
        Option(
            "Long straight lines now add area, at precisions that no threshold reaches",
            "With so few points, most of the area is under the straight lines that join them. "
            "Average precision does not use those lines.",
        ),
        [
            Option(
                "With the noise removed, the cases are ranked better",
                "Rounding never lifts one case above another. It only makes ties.",
            ),
            Option(
                "Rounding raised the prevalence, and with it the baseline",
                "Prevalence comes from the labels, and nobody touched those.",
            ),
            Option(
                "Rounding has moved the model to a better threshold than before",
                "That threshold was on the curve already, along with all the others.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "Why can an FPR of 1% be far too high?",
        "It is a share of the negatives. If there are a thousand negatives for every positive, an "
        "FPR of 1% gives ten false alarms for every positive.",
    ),
    Card(
        "Why is a PR curve jagged?",
        "Each negative that is flagged drops precision, and each positive usually raises "
        "it again. Recall never falls as the threshold is lowered.",
    ),
    Card(
        "What is average precision?",
        "Use each positive's score as the threshold, and write down the precision. AP is the mean "
        "of those precisions. It is also the area under the PR curve's steps.",
    ),
    Card(
        "What does guessing get, by AUC and by AP?",
        "By AUC, 0.5 on any data. By AP, about the prevalence.",
    ),
    Card(
        "Positives become rarer, and each class scores as before. What happens to the two curves?",
        "The ROC curve does not move, because TPR and FPR each use only one class. The PR "
        "curve gets lower.",
    ),
    Card(
        "Besides TPR and FPR, what does Bayes' rule need to give the precision, or PPV?",
        "The base rate, which is the prevalence p. Precision is TPR × p, divided by "
        "TPR × p + FPR × (1 − p).",
    ),
]
