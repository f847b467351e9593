"""Chapter 08: scores as probabilities."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch08.break_even_thresholds import BREAK_EVEN
from .ch08.my_brier import MY_BRIER
from .ch08.my_log_loss import MY_LOG_LOSS
from .ch08.reliability_by_hand import BINS_BY_HAND
from .ch08.undo_weighting import UNDO_WEIGHTING

EXERCISES = [BINS_BY_HAND, MY_BRIER, MY_LOG_LOSS, BREAK_EVEN, UNDO_WEIGHTING]


QUESTIONS = [
    Question(
        "A bug halves every score of a calibrated model. Which of these would reveal it?",
        Option(
            "The Brier score",
            "The Brier score compares each score with what happened, so it changes when the "
            "scores are halved.",
        ),
        [
            Option(
                "The AUC",
                "Halving keeps the order of the scores, and AUC depends only on that order.",
            ),
            Option(
                "The average precision",
                "The PR curve comes from the order of the scores, which has not changed.",
            ),
            Option(
                "The F1 at the best threshold",
                "The best threshold halves too, and flags the very same cases.",
            ),
        ],
    ),
    Question(
        "One payment in 100 is fraud. A detector has a Brier score of 0.02. What do you conclude?",
        Option(
            "It is poor, since giving every payment 0.01 is better",
            "Give every payment a score of 0.01. The penalty is nearly 1 for one payment in "
            "100, and nearly 0 for the rest. So this baseline gets about 0.01, which is half "
            "of the detector's loss.",
        ),
        [
            Option(
                "It is excellent, since guessing would get 0.25",
                "0.25 comes from always saying 0.5. The right baseline always says the "
                "prevalence, and its loss is much lower.",
            ),
            Option(
                "Its scores are typically 0.02 from the truth",
                "The Brier score squares each gap. Also, each gap is measured from the score to "
                "the label (0 or 1). It does not tell you how far the score is from the true "
                "probability.",
            ),
            Option(
                "It cannot be ranking the payments well",
                "It may rank them very well, with scores that are far too high.",
            ),
        ],
    ),
    Question(
        "A model was calibrated in a clinic where 30% are sick. It moves to a town where 3% are, "
        "and the sick and the healthy look just as before. What about the people who score 0.6?",
        Option(
            "Far fewer than 60% of them are sick",
            "That group is a mix of sick and healthy people, and the healthy are now much commoner.",
        ),
        [
            Option(
                "About 60% of them are still sick",
                "The people with that score include both sick and healthy people. When the "
                "disease is rarer, a smaller share of them are sick. Precision falls for the same "
                "reason.",
            ),
            Option(
                "Far more than 60% of them are sick",
                "That would happen if the model moved to a place where the disease is commoner.",
            ),
            Option(
                "Nothing can be said without the new AUC",
                "AUC does not depend on prevalence. The ranking is as good as it was.",
            ),
        ],
    ),
    Question(
        "A colleague adds class weights, and F1 at 0.5 leaps from 0.05 to 0.40. What do you ask for "
        "before you agree that the model is better?",
        Option(
            "Both models' F1, each at a tuned threshold",
            "Class weights raise the scores, which has the same effect as a lower threshold. "
            "For a fair comparison, tune the old model's threshold too.",
        ),
        [
            Option(
                "Both models' recall, each at the threshold of 0.5",
                "Higher scores flag more cases, so recall rises whether or not anything was learnt.",
            ),
            Option(
                "Both models' F1 at 0.5, on a much larger test set",
                "The rise in F1 would still be there, and you would still not know its cause.",
            ),
            Option(
                "Both models' mean score among the positives",
                "It will have risen, and so will the mean among the negatives.",
            ),
        ],
    ),
    Question(
        "A model has an AUC of 0.55, and its reliability diagram is far from the diagonal. What can "
        "Platt scaling give you?",
        Option(
            "Calibrated scores, most of them close to the prevalence",
            "The model can hardly tell the classes apart. So every case has about the same "
            "probability, which is the prevalence.",
        ),
        [
            Option(
                "Calibrated scores, and a much higher AUC",
                "Platt scaling keeps the cases in the same order, so the AUC stays the same.",
            ),
            Option(
                "Scores that spread out evenly between 0 and 1",
                "Calibrated scores reach 0 and 1 only if the model can tell the classes apart.",
            ),
            Option(
                "Nothing, since so weak a model cannot be calibrated",
                "Even a model that gives every case the same score is calibrated, if that score "
                "is the prevalence.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What does it mean for scores to be calibrated?",
        "Among the cases with a score of about p, the share that are positive is also "
        "about p. This must be true at every level of p.",
    ),
    Card(
        "A reliability curve runs below the diagonal. What is wrong?",
        "The scores are too high: fewer cases are positive than the model promised.",
    ),
    Card(
        "How do the Brier score and log loss treat a confident mistake?",
        "The Brier penalty for one case is at most 1. The log loss penalty has no limit.",
    ),
    Card(
        "Which threshold follows from the costs alone, and on what condition?",
        "The cost of a false alarm, divided by the sum of both costs. The scores must be "
        "calibrated for the cases on which you use them.",
    ),
    Card(
        "What does weighting the rare class do to a model's scores?",
        "It raises the scores, which has the same effect as lowering the threshold. They "
        "are no longer calibrated, and the ranking may be no better.",
    ),
]
