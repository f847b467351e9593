"""Chapter 10: from an aim to a threshold, and from a report to a decision."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch10.claims_in_a_report import CLAIMS_IN_A_REPORT
from .ch10.cost_saving import COST_SAVING
from .ch10.first_month import FIRST_MONTH
from .ch10.metric_by_job import METRIC_BY_JOB
from .ch10.recall_later import RECALL_LATER
from .ch10.recommendation import RECOMMENDATION

EXERCISES = [
    METRIC_BY_JOB,
    COST_SAVING,
    RECALL_LATER,
    CLAIMS_IN_A_REPORT,
    FIRST_MONTH,
    RECOMMENDATION,
]


QUESTIONS = [
    Question(
        "Each patient has ten scans. You split the scans at random into training and test rows, "
        "and the report gives AUC 0.98 with a narrow interval. What should you do?",
        Option(
            "Split by patient, and train again",
            "The model has seen nearly every test patient, and may be recognising people.",
        ),
        [
            Option(
                "Trust it, as the interval is narrow",
                "An interval covers only sampling error, and cannot detect a leak. This one is "
                "also too narrow, because it counts ten scans of one person as ten independent "
                "cases.",
            ),
            Option(
                "Tune the threshold out of fold",
                "That protects the threshold, but the scores themselves are already too good.",
            ),
            Option(
                "Confirm it with a larger bootstrap",
                "The bootstrap reuses the same scores, so every resample has the same leak.",
            ),
        ],
    ),
    Question(
        "You try 40 settings of a model, and keep the one that does best on your test file. "
        "Which figure can you publish as its AUC?",
        Option(
            "Its AUC on rows set aside until now",
            "Choosing is a kind of tuning. So test the winner on rows that were not used to choose it.",
        ),
        [
            Option(
                "The middle of its bootstrap interval on that file",
                "Every resample comes from the same file, on which the winner was lucky.",
            ),
            Option(
                "The mean AUC of all 40 settings",
                "That describes a setting picked at random, and some of the 40 may be truly bad.",
            ),
            Option(
                "Its AUC on a random half of that file",
                "Both halves helped to choose it, so it looks too good on both.",
            ),
        ],
    ),
    Question(
        "A report says that your model clearly beats guessing, and that at your costs the best "
        "rule is to flag nobody. How can both be true?",
        Option(
            "Even among its top scores, there are too many false alarms to save money",
            "Good ranking is not enough. At some threshold, the positives that you catch must "
            "be worth more than the false alarms that come with them.",
        ),
        [
            Option(
                "Its scores are too low, and need to be recalibrated first",
                "Tuning tries every possible threshold, so the size of the scores does not matter.",
            ),
            Option(
                "The wrong class was named as the positive one",
                "Then it would rank worse than guessing.",
            ),
            Option(
                "They cannot: an AUC above 0.5 always saves something",
                "AUC takes no account of prevalence or of costs.",
            ),
        ],
    ),
    Question(
        "A contract requires recall of 0.90. Your threshold gives exactly 0.90 on the file that "
        "it was tuned on. How likely is its true recall to be below that?",
        Option(
            "Roughly one chance in two",
            "Sampling error is about as likely to have raised the measured recall as to have "
            "lowered it. To keep a promise, you need a lower threshold.",
        ),
        [
            Option("Roughly one chance in ten", "One in ten is the share of positives missed."),
            Option(
                "Roughly one chance in twenty",
                "That would need a lower threshold, which leaves room for sampling error.",
            ),
            Option(
                "Almost none, if the file is large",
                "With a large file, the true recall is closer to 0.90. But it is just as likely "
                "to be below 0.90.",
            ),
        ],
    ),
    Question(
        "Your model's scores are badly calibrated, and rank well. You need only to flag cases at "
        "the lowest cost. What do you do?",
        Option(
            "Tune the threshold on held-out scores, because they rank well",
            "Held-out scores come from cases that were not used for training. Tuning uses only "
            "the order of the scores, so they do not need to be calibrated.",
        ),
        [
            Option(
                "Flag at cost_fp / (cost_fp + cost_fn)",
                "That formula treats the scores as probabilities, but these scores are not "
                "calibrated.",
            ),
            Option(
                "Train it again with balanced class weights",
                "Class weights usually make calibration worse, and rarely help the ranking.",
            ),
            Option(
                "Discard it for a calibrated model",
                "A calibrated model may rank badly. For example, a model whose every score is the "
                "prevalence is calibrated, but it is useless for flagging.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "What comes first: the metric or the results?",
        "The metric, chosen from what the output is used for. If you choose afterwards, you will "
        "pick the one that makes the model look best.",
    ),
    Card(
        "No report can check that a predictions file is a fair test. What must you check yourself?",
        "Check that the file's rows were not used to train the model or to choose it. Check also "
        "that they are like the cases that the model will meet in use, and have the same "
        "prevalence. Finally, check that every feature is known at the time of the prediction.",
    ),
    Card(
        "With a price on each error, what is the baseline?",
        "The cheaper of flagging nobody and flagging everybody.",
    ),
    Card(
        "Which rows choose a threshold, and which rows judge it?",
        "Different ones. Out of fold, each row is judged at a threshold tuned without it.",
    ),
    Card(
        "What goes into a result that someone can act on?",
        "Say which class is positive, and how many positives you tested. Give the aim and the "
        "threshold. Then give the result on rows that were not used for tuning, with its "
        "interval and the baseline.",
    ),
]
