"""Chapter 02: F-beta, and choosing beta."""

from collections.abc import Callable
from operator import ge, gt
from random import Random

from labkit.practice.definitions import (
    Card,
    Case,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
)

from . import draws, taught

BETAS = (0.3, 0.5, 2, 3, 4)  # not 1, where most mistakes give the right answer


def my_fbeta(precision: float, recall: float, beta: float) -> float:
    """Return F-beta, or 0.0 if either rate is 0."""
    if precision == 0 or recall == 0:
        return 0.0
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def fbeta_by_shares(precision: float, recall: float, beta: float) -> float:
    share = 1 / (1 + beta * beta)
    return 1 / (share / precision + (1 - share) / recall) if precision and recall else 0.0


def draw_rates_and_beta(rng: Random, size: int) -> Case:
    return rng.randint(1, 20) / 20, rng.randint(1, 20) / 20, rng.choice(BETAS)


MY_FBETA = Function(
    reference=my_fbeta,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from precision and recall",
    prompt="""
        Beta is always above 0. Either rate may be exactly 0, or both: return 0.0 then.
    """,
    examples=[(0.5, 0.75, 0.5), (0.2, 0.8, 2), (0.6, 0.2, 1), (0.0, 0.0, 2), (1.0, 0.0, 0.5)],
    draw=draw_rates_and_beta,
    hints=[
        "Beta only ever appears squared, and Python writes that as `beta**2`.",
        "Underneath, beta squared multiplies precision. Check that a large beta gives nearly recall.",
    ],
    working="""
        Beta squared stands beside P underneath because the fraction was multiplied through by PR.
        Before that, it was the weight on 1/R.
    """,
    mistakes=[
        Mistake(
            "beta inverted",
            lambda precision, recall, beta: my_fbeta(recall, precision, beta),
            "Your large betas favour precision. Underneath, beta squared multiplies precision, odd "
            "as that looks: it is what gives recall the weight.",
        ),
        Mistake(
            "beta not squared",
            lambda precision, recall, beta: my_fbeta(precision, recall, beta**0.5),
            "You lean the right way, but not far enough. Beta is squared, in both places.",
        ),
        Mistake(
            "the sum squared",
            lambda p, r, beta: my_fbeta(p, r, beta) * (1 + beta) ** 2 / (1 + beta**2),
            "You square 1 + beta, so a perfect model gets more than 1. Square beta, then add 1.",
        ),
        Mistake(
            "beta squared times both rates",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * (p + r)) if p + r else 0.0,
            "Underneath, your beta squared multiplies both rates, so it favours neither.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * p + r),
            "The formula is right, but it is 0/0 when both rates are 0. Return 0.0 there.",
        ),
    ],
    also_right=[fbeta_by_shares],
)

FBETA_BY_HAND = Problem(
    name="fbeta_by_hand",
    title="F2 and F0.5 from counts",
    prompt="""
        A model has TP 30, FP 10 and FN 30. Decide first which of its F2 and its F0.5 must be the
        higher. Then work out both.
    """,
    answer={"f2": 15 / 28, "f0.5": 15 / 22},
    points=2,
    hints=[
        "In counts, F-beta is (1 + β²)TP / ((1 + β²)TP + β²FN + FP).",
        "For F0.5, β² is 1/4. Multiply through by 4 to get 5TP / (5TP + FN + 4FP).",
    ],
    working="""
        Precision is 0.75 and recall 0.50, so F0.5 must be the higher. F2 is 150 / (150 + 120 + 10)
        = 0.536, and F0.5 is 150 / (150 + 30 + 40) = 0.682.
    """,
    mistakes=[
        Mistake(
            "the weight on the wrong error",
            {"f2": 15 / 22, "f0.5": 15 / 28},
            "Your two scores have changed places. Beta squared multiplies the misses, FN.",
        ),
        Mistake(
            "beta not squared in F2",
            {"f2": 90 / 160},
            "Your F2 weighs a miss as two false alarms. The weight is beta squared.",
        ),
        Mistake(
            "beta not squared in F0.5",
            {"f0.5": 45 / 70},
            "Your F0.5 weighs a miss as half a false alarm. The weight is beta squared.",
        ),
        Mistake(
            "F1 for F2",
            {"f2": 0.6},
            "That is F1, which weighs both errors alike. F2 gives the misses more weight.",
        ),
    ],
    also_right=[{"F2": 0.536, "F0.5": "68.2%"}],
)

BETA_BY_TASK = Problem(
    name="beta_by_task",
    title="choose beta for the task",
    prompt="""
        Give each task a beta of 0.5, 1 or 2.

        - `baggage`: a scanner flags bags that may hold a weapon. A flagged bag is opened by hand.
        - `approve_loans`: a model flags applicants who will repay, and they get a loan. One bad
          loan wipes out the profit on several good ones.
        - `refuse_loans`: at the same bank, a model flags applicants who will *not* repay, and they
          are refused.
        - `tag_photos`: an app flags holiday photos for an album. A wrong photo and a missing one
          are equally annoying.
    """,
    answer={"baggage": 2.0, "approve_loans": 0.5, "refuse_loans": 2.0, "tag_photos": 1.0},
    points=2,
    hints=[
        "For each task, put a false alarm and a miss into plain words. Which hurts more?",
        "The bank fears the bad loan. In which model is that a false alarm, and in which a miss?",
    ],
    working="""
        A missed weapon is far worse than an opened bag: 2. A bad loan is a false alarm for the
        model that approves (0.5), and a miss for the model that refuses (2). The album has no
        reason to lean: 1.
    """,
    mistakes=[
        Mistake(
            "beta inverted",
            {"baggage": 0.5, "approve_loans": 2, "refuse_loans": 0.5},
            "You lean the wrong way each time. A beta above 1 favours recall: it punishes misses.",
        ),
        Mistake(
            "the positive class overlooked",
            {"approve_loans": 0.5, "refuse_loans": 0.5},
            "The bank is the same, but the positive class is not. When a flag means refusal, which "
            "kind of error is a bad loan?",
        ),
        Mistake(
            "high stakes taken for high beta",
            {"approve_loans": 2},
            "A costly error need not be a miss. When a flag means approval, which kind of error is "
            "a bad loan?",
        ),
        Mistake(
            "a beta above the list",
            {"baggage": 4},
            "You lean the right way for the bags, and 4 would be a fair choice. Here, choose from "
            "0.5, 1 and 2.",
        ),
        Mistake(
            "a beta below the list",
            {"approve_loans": 0.3},
            "You lean the right way for approving loans. Here, choose from 0.5, 1 and 2.",
        ),
        Mistake(
            "a bad loan taken lightly",
            {"refuse_loans": 1},
            "A beta of 1 says that both errors are as bad, but one bad loan costs the bank as "
            "much as several good ones earn.",
        ),
    ],
    also_right=[{"baggage": 2, "approve_loans": "1/2", "refuse_loans": "2", "tag_photos": 1}],
)

BREAK_EVEN_BETA = Problem(
    name="break_even_beta",
    title="where two models cross",
    prompt="""
        One model has precision 0.80 and recall 0.40. Another has precision 0.25 and recall 0.80.
        At what beta do they have the same F-beta?
    """,
    answer=2.2**0.5,
    hints=[
        "Work in reciprocals. The models tie when 1/P + β²/R is the same for both.",
        "That is 1.25 + 2.5β² = 4 + 1.25β². Solve for β², and then take one more step.",
    ],
    working="""
        From 1.25 + 2.5β² = 4 + 1.25β², β² is 2.75/1.25 = 2.2, and beta is 1.483. So F1 picks the
        first model, and F2 the second.
    """,
    mistakes=[
        Mistake("no square root", 2.2, "That is beta squared. There is one step to go."),
        Mistake(
            "the ratio upside down",
            2.2**-0.5,
            "That is 1 over the answer. Beta squared goes with 1/R, so the gap in 1/P goes on top.",
        ),
        Mistake(
            "rates for their reciprocals",
            (0.55 / 0.4) ** 0.5,
            "You compared the gaps in P and R. F-beta averages reciprocals, so use 1/P and 1/R.",
        ),
        Mistake(
            "upside down, and no root",
            1 / 2.2,
            "Two things: the gap in 1/P goes on top, and the ratio is beta squared.",
        ),
    ],
    also_right=[1.48, "1.483"],
)


def fbeta_at_threshold(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    """Flag the cases at this threshold and return F-beta, or 0.0 if no positive is caught."""
    pairs = [(truth, score >= threshold) for truth, score in zip(y_true, y_score, strict=True)]
    tp, fp, fn = pairs.count((1, True)), pairs.count((0, True)), pairs.count((1, False))
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp) if tp else 0.0


def fbeta_with_arrays(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    import numpy as np

    flagged = np.array(y_score) >= threshold
    caught = np.dot(y_true, flagged)
    return (1 + beta**2) * caught / (beta**2 * sum(y_true) + sum(flagged)) if caught else 0.0


def slipped(flags: Callable[[float, float], bool] = ge, power: float = 1) -> object:
    """A wrong `fbeta_at_threshold`, with its own rule for flagging or its own power of beta."""

    def wrong(y_true: list[int], y_score: list[float], threshold: float, beta: float) -> float:
        flagged = [float(flags(score, threshold)) for score in y_score]
        return fbeta_at_threshold(y_true, flagged, 1, beta**power)

    return wrong


def through_unguarded_precision(
    y_true: list[int], y_score: list[float], threshold: float, beta: float
) -> float:
    flagged = [truth for truth, score in zip(y_true, y_score, strict=True) if score >= threshold]
    return my_fbeta(sum(flagged) / len(flagged), sum(flagged) / sum(y_true), beta)


def draw_scores_and_settings(rng: Random, size: int) -> Case:
    truth, scores = draws.truth_and_scores(rng, size)
    return truth, scores, rng.choice(scores), rng.choice(BETAS)


FBETA_AT_THRESHOLD = Function(
    reference=fbeta_at_threshold,
    library=taught.up_to(2, but=".fbeta fbeta_score"),
    title="F-beta from scores",
    prompt="""
        Work out one point of a curve like those above. Flag the cases by the course's rule, count
        the outcomes (`Counts.from_labels` is allowed), and apply the formula yourself. There is
        always a positive case, but the threshold may be too high to flag anyone. Return 0.0
        whenever nothing is caught.
    """,
    examples=[
        ([1, 0, 0, 1], [0.9, 0.7, 0.4, 0.4], 0.4, 3),
        ([1, 0], [0.6, 0.2], 0.9, 2),
        ([1, 0], [0.2, 0.6], 0.5, 0.5),
        ([1, 1, 0], [0.8, 0.3, 0.1], 0.5, 2),
    ],
    draw=draw_scores_and_settings,
    real=lambda: (*draws.thyroid_scores(), 0.1, 2),
    hints=[
        "First turn the scores into predictions. What happens to a score equal to the threshold?",
        "`flagged = [score >= threshold for score in y_score]`. Then count TP, FP and FN.",
        "The form in counts has one division, and it is safe whenever TP is above 0.",
    ],
    working="""
        A threshold turns scores into predictions, predictions give counts, and counts give the
        metric. Every threshold curve in this course repeats those three steps.
    """,
    mistakes=[
        Mistake(
            "> for >=",
            slipped(flags=gt),
            "You leave out a case whose score equals the threshold. The course's rule flags it.",
        ),
        Mistake(
            "threshold fixed at 0.5",
            slipped(flags=lambda score, threshold: score >= 0.5),
            "You flag at 0.5 whatever threshold is passed in.",
        ),
        Mistake(
            "the weight on the wrong error",
            slipped(power=-1),
            "Your large betas punish false alarms. Beta squared multiplies the misses, FN.",
        ),
        Mistake(
            "beta not squared",
            slipped(power=0.5),
            "You weigh a miss by beta. The weight is beta squared.",
        ),
        Mistake(
            "no guard for nobody flagged",
            through_unguarded_precision,
            "When nobody is flagged, precision is 0/0. Return 0.0 before you work it out.",
        ),
    ],
    also_right=[fbeta_with_arrays],
)

EXERCISES = [MY_FBETA, FBETA_BY_HAND, BETA_BY_TASK, BREAK_EVEN_BETA, FBETA_AT_THRESHOLD]

QUESTIONS = [
    Question(
        "Choose betas for three models, in this order. The first flags scans for a second look by "
        "a cancer specialist. The second flags comments to be deleted unread. The third flags "
        "documents for one of two equally useful folders.",
        Option(
            "4, then 0.3, then 1",
            "A missed cancer is the worst error, so recall leads. Deleting cannot be undone, so "
            "precision leads. Misfiling is as bad either way.",
        ),
        [
            Option("0.3, then 4, then 1", "That is backwards: a large beta punishes misses."),
            Option(
                "4, then 4, then 1",
                "A beta of 4 would delete many honest comments to catch a few more bad ones.",
            ),
            Option(
                "1, then 0.3, then 4",
                "A beta of 1 weighs a missed cancer no more than a second look, and filing has no "
                "reason to lean.",
            ),
        ],
    ),
    Question(
        "A model has an F0.5 of 0.81 and an F2 of 0.58. What do you know about it?",
        Option(
            "It has more misses than false alarms",
            "F-beta falls as it slides towards recall, so recall is below precision: FN exceeds FP.",
        ),
        [
            Option(
                "It has more false alarms than misses",
                "Then precision would be the weaker rate, and F0.5 the lower score.",
            ),
            Option(
                "Its precision is somewhere below 0.81",
                "F0.5 lies between the two rates, so the higher of them is above 0.81.",
            ),
            Option(
                "Its F1 could be higher than both scores",
                "F-beta moves one way only as beta grows, so F1 lies between the two.",
            ),
        ],
    ),
    Question(
        "With TP held still, how many extra false alarms lower F3 as much as one extra miss does?",
        Option("9", "In counts, F3 is 10TP / (10TP + 9FN + FP). The weight is beta squared."),
        [
            Option("3", "That is beta itself. In counts it is squared."),
            Option("10", "That is 1 + β², which multiplies TP."),
            Option("1", "That holds for F1, which treats the two errors alike."),
        ],
    ),
    Question(
        "Last month's report gave F1 0.70. This month's gives F2 0.78, for the same test set. "
        "Has the model improved?",
        Option(
            "You cannot tell from these two figures",
            "They are different metrics. An unchanged model with P 0.60 and R 0.84 gives both.",
        ),
        [
            Option(
                "Yes, since F2 is the harder of the two to raise",
                "F2 is above F1 for any model whose recall is above its precision.",
            ),
            Option(
                "Yes in recall, though perhaps not in precision",
                "Recall may be just as it was. Only its weight is sure to have risen.",
            ),
            Option(
                "No, since F2 is always above F1",
                "F2 is below F1 whenever recall is the weaker rate.",
            ),
        ],
    ),
    Question(
        "A team sets its threshold to give the best F1, and then decides that F4 suits the task "
        "better. What should it expect when it sets the threshold again?",
        Option(
            "A lower threshold, and more false alarms",
            "F4 gives up a good deal of precision for recall, and recall comes from flagging more.",
        ),
        [
            Option(
                "A higher threshold, and fewer false alarms",
                "That buys precision with recall, which is what a beta below 1 asks for.",
            ),
            Option(
                "A lower threshold, and fewer false alarms",
                "Lowering the threshold never unflags anyone, so false alarms cannot fall.",
            ),
            Option(
                "No change until the model is trained again",
                "Training never saw beta. The same scores serve every beta, each at its threshold.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What is F-beta, in terms of precision and recall?",
        "(1 + β²)PR / (β²P + R): a harmonic mean in which recall has β² times the weight.",
    ),
    Card(
        "What does F-beta become as beta goes to 0, and as it grows without limit?",
        "Precision as beta goes to 0, and recall as it grows.",
    ),
    Card(
        "What is F2 in counts, and how does it weigh a miss?",
        "5TP / (5TP + 4FN + FP). A miss weighs as much as four false alarms, not two.",
    ),
    Card(
        "When can a change of beta change which of two models wins?",
        "Only when one has the higher precision and the other the higher recall. They cross once.",
    ),
    Card(
        "What is an out-of-fold score?",
        "A case's score from a model that was trained on the other folds, and so never saw it.",
    ),
]
