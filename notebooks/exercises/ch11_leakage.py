"""Chapter 11: tests that lie, and how to repair them."""

from labkit.practice.definitions import Card, Option, Question

from .ch11.column_from_later import COLUMN_FROM_LATER
from .ch11.folds_by_patient import FOLDS_BY_PATIENT
from .ch11.seen_before import SEEN_BEFORE
from .ch11.split_by_time import SPLIT_BY_TIME
from .ch11.three_sets import THREE_SETS

EXERCISES = [SEEN_BEFORE, FOLDS_BY_PATIENT, THREE_SETS, COLUMN_FROM_LATER, SPLIT_BY_TIME]


QUESTIONS = [
    Question(
        "You have 5,000 X-rays of 400 patients, from 8 hospitals. The model will be sold to other "
        "hospitals. When you split the data into folds, what should you assign to each fold?",
        Option(
            "Whole hospitals",
            "In use, the model meets a new hospital with its own machines and habits. So the test "
            "must hold out whole hospitals.",
        ),
        [
            Option(
                "Whole patients",
                "That tests the model on new patients at hospitals that it knows, which is easier.",
            ),
            Option(
                "Single X-rays",
                "Each patient would be on both sides, so the model could recognise the patient.",
            ),
            Option(
                "Single X-rays, stratified",
                "That gives each fold the same prevalence. Each patient is still on both sides.",
            ),
        ],
        order=[3, 0, 2, 1],
    ),
    Question(
        "On the day that a patient arrives, a model predicts whether they will need intensive care. "
        "Which feature is a leak?",
        Option(
            "The number of nights in this stay",
            "It is known only when the patient leaves, and intensive care makes a stay longer.",
        ),
        [
            Option(
                "The number of hospital stays in the year before",
                "It may predict well, but it is known on the day. So it is simply a good feature.",
            ),
            Option("The pulse on arrival", "It is measured before the prediction is needed."),
            Option(
                "Whether they came by ambulance",
                "It is strongly linked to the label, but it is known when the prediction is needed.",
            ),
        ],
        order=[1, 0, 3, 2],
    ),
    Question(
        "You suspect a leak behind an AUC of 0.98. Its bootstrap interval is 0.97 to 0.99. What "
        "does the interval say about the leak?",
        Option(
            "Nothing, because every resample would have the same leak",
            "An interval measures sampling error. A leak raises the AUC of every resample alike.",
        ),
        [
            Option(
                "It can have added 0.01 at the most",
                "The margin covers sampling error only. A leak can add much more than that.",
            ),
            Option(
                "There is none, or the interval would be wide",
                "A leak often makes an interval narrower, since copies are counted as new cases.",
            ),
            Option(
                "There is one, because no honest interval is so narrow",
                "A good model on a large, honest test set has a narrow interval too.",
            ),
        ],
        order=[0, 3, 1, 2],
    ),
    Question(
        "Which step is safe to do once, on all the rows, before you cross-validate?",
        Option(
            "Turning each body weight from pounds into kilograms",
            "It uses a fixed rule on one row at a time, and learns nothing from the other rows.",
        ),
        [
            Option(
                "Keeping the features that best match the label",
                "That step reads the held-out labels. It can make random numbers look excellent.",
            ),
            Option(
                "Copying the positives to balance the classes",
                "The copies would go to different folds. Copy only the training rows.",
            ),
            Option(
                "Replacing each postcode with the share of positives in its rows",
                "The share of positives among the rows with that postcode includes the row's own "
                "label. If a postcode has only one row, the share is exactly that label.",
            ),
        ],
        order=[3, 2, 0, 1],
    ),
    Question(
        "For a month you have kept each change that raised F1 on the test set. It has gone from "
        "0.70 to 0.78. What should you do before you report it?",
        Option(
            "Measure the final model on new cases, because the old ones helped to choose it",
            "The old test set has become a validation set. Some of the gain is probably the "
            "winner's curse.",
        ),
        [
            Option(
                "Nothing, because the model never trained on those cases",
                "The model did not train on those cases, but you used their labels to choose it.",
            ),
            Option(
                "Report 0.70, because all of the gain is luck",
                "Some of the gain may be real. Only fresh cases can show how much.",
            ),
            Option(
                "Shuffle the test set, and measure again",
                "The same cases give the same result in any order.",
            ),
        ],
        order=[1, 2, 3, 0],
    ),
]


CARDS = [
    Card(
        "What is leakage?",
        "Information that a model gets in its test, and will not get in real use. It makes the "
        "test result too good.",
    ),
    Card(
        "What are the training, validation and test sets each for?",
        "Each model learns from the training set. You choose a model on the validation set. You "
        "measure the chosen model on the test set, once.",
    ),
    Card(
        "One patient has many rows. How do you split?",
        "By patient, so that all of a patient's rows are in one fold. The model is then tested on "
        "patients that it has never seen.",
    ),
    Card(
        "Which steps belong inside cross-validation?",
        "Oversampling, and every step that learns from the data, such as picking features, filling "
        "in missing values and tuning. Each step sees only the training folds.",
    ),
    Card(
        "What must you ask about each feature? And about each training label?",
        "About a feature: in real use, will I know it when the prediction is needed? About a "
        "label: will it have arrived when the model is trained?",
    ),
]
