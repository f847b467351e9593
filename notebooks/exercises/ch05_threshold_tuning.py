"""Chapter 05: rules for choosing a threshold, costs, and tuning out of fold."""

from labkit.practice.definitions import (
    Card,
    Option,
    Question,
)

from .ch05.cheapest_threshold import CHEAPEST_THRESHOLD
from .ch05.fraud_desk import FRAUD_DESK
from .ch05.precision_floor import PRECISION_FLOOR
from .ch05.three_folds import THREE_FOLDS
from .ch05.youden_ties import YOUDEN_TIES

EXERCISES = [YOUDEN_TIES, FRAUD_DESK, CHEAPEST_THRESHOLD, PRECISION_FLOOR, THREE_FOLDS]


QUESTIONS = [
    Question(
        "You tune a model's threshold, and its F1 rises from 0.20 to 0.48. What has its AUC done?",
        Option(
            "Stayed the same",
            "Tuning picks a point on the curve. The curve does not move.",
        ),
        [
            Option("Risen in step with F1", "AUC comes from the ranking, which is untouched."),
            Option("Fallen, as FPR is up", "FPR rose at your point, but AUC covers every point."),
            Option("Risen a little", "AUC involves no threshold, so it cannot change at all."),
        ],
    ),
    Question(
        "A miss and a false alarm cost the same, and 1% of cases are positive. Which rule finds "
        "the cheapest threshold?",
        Option(
            "Best accuracy",
            "With equal costs the total is the number of errors, which is what accuracy counts.",
        ),
        [
            Option("The largest Youden's J", "J treats a miss here as if it cost 99 false alarms."),
            Option(
                "The point nearest the corner",
                "Distance works on rates, so it forgets that negatives are 99 times as many.",
            ),
            Option("The best F1", "F1 is a ratio with TP in it, not a count of the errors."),
        ],
    ),
    Question(
        "A disease becomes ten times rarer. Sick people get the same kind of scores as before, "
        "and so do healthy people. The costs have not changed. Where does the cheapest threshold "
        "tend to go?",
        Option(
            "Up, so that fewer people are flagged",
            "Lowering the threshold adds about as many false alarms as before, but catches "
            "only a tenth as many sick people.",
        ),
        [
            Option(
                "Down, to find the few who are left",
                "The sick are now rarer, so lowering the threshold gains fewer of them than it "
                "used to. It still adds as many false alarms.",
            ),
            Option(
                "Nowhere: the ROC curve is the same",
                "The curve is the same, but the cost of each point on it is not.",
            ),
            Option(
                "To 0.5",
                "There is nothing special about 0.5. The cheapest threshold follows the costs and "
                "the prevalence.",
            ),
        ],
        order=[2, 3, 0, 1],
    ),
    Question(
        "A colleague tries every threshold on 200 test cases, 12 of them positive, and reports the "
        "best F1, 0.71. The model never trained on them. What do you expect on new cases?",
        Option(
            "Probably less than 0.71, as it was tuned",
            "With 12 positives there is a lot of sampling error. The threshold won partly by "
            "luck, and new cases will not repeat that luck.",
        ),
        [
            Option(
                "About 0.71, as the model never saw them",
                "The model did not see them, but the search for a threshold did.",
            ),
            Option(
                "At least 0.71, after an exact search",
                "An exact search finds the best for these cases, but that need not be the best "
                "for other cases.",
            ),
            Option(
                "Well above 0.71 in a larger sample",
                "A larger sample tells you more exactly what F1 this threshold gives. It does not "
                "improve it.",
            ),
        ],
    ),
    Question(
        "A regulator demands recall of at least 0.95, and each false alarm costs you money. "
        "What do you search for?",
        Option(
            "The best precision, with a floor on recall",
            "The recall that is required is your floor. Among the thresholds that meet the floor, "
            "choose the one with the highest precision.",
        ),
        [
            Option("The best recall", "Recall 1 may take far more false alarms than 0.95 does."),
            Option("The best F2", "F2 favours recall, but promises no particular level."),
            Option(
                "The best recall, with a floor of 0.95 on precision",
                "That guarantees the wrong metric. Recall could end up anywhere.",
            ),
        ],
    ),
]


CARDS = [
    Card(
        "Which thresholds must you try, to be sure of finding the best?",
        "Try each distinct score, and one threshold that is higher than every score. Between two "
        "neighbouring scores, every threshold flags the same cases.",
    ),
    Card(
        "Besides a ROC point, what do you need to work out its expected cost?",
        "The cost of a false alarm, the cost of a miss, and the prevalence.",
    ),
    Card(
        "What costs does Youden's J assume?",
        "With 19 negatives for each positive, J assumes that a miss costs as much as 19 false "
        "alarms. In general, that number is the negatives divided by the positives.",
    ),
    Card(
        "You tune a threshold, and report its F1 on the same cases. Why is that F1 too high?",
        "It overfits: the threshold was chosen for doing well on those very cases, partly by luck.",
    ),
    Card(
        "How do you tune a threshold out of fold?",
        "By cross-validation: leave one fold out, tune on the others, and count the outcomes on "
        "the fold that you left out. Do this for each fold, and add up the counts. Deploy the "
        "median of the folds' thresholds, or the threshold tuned on all the cases.",
    ),
]
