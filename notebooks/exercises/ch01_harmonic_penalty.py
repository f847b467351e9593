"""Chapter 01: F1, and why it is a harmonic mean."""

from random import Random

from labkit.metrics import Counts
from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught
from .slips import on_labels


def my_f1(precision: float, recall: float) -> float:
    """Return the harmonic mean of precision and recall, or 0.0 if either is 0."""
    if precision == 0 or recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def f1_by_reciprocals(precision: float, recall: float) -> float:
    return 2 / (1 / precision + 1 / recall) if precision and recall else 0.0


def draw_rates(rng: Random, size: int) -> tuple[float, float]:
    steps = 10 if size < 10 else 100
    return rng.randint(1, steps) / steps, rng.randint(1, steps) / steps


MY_F1 = Function(
    reference=my_f1,
    library=taught.up_to(1, but=".f1 f1_score"),
    title="F1 from precision and recall",
    prompt="""
        Both rates lie between 0 and 1, and either or both may be exactly 0. Return 0.0 then.
    """,
    examples=[(0.6, 0.2), (1.0, 0.0), (0.0, 0.5), (0.0, 0.0), (1.0, 1.0)],
    draw=draw_rates,
    hints=[
        "Turn both rates over, average them, and turn the result back. Or use the short form.",
        "Deal with the zeros first, in an `if`. After that, no division can fail.",
    ],
    working="""
        The short form, 2PR / (P + R), fails only when both rates are 0. The form with reciprocals
        fails when either is. One test at the top covers both.
    """,
    mistakes=[
        Mistake(
            "arithmetic mean",
            lambda precision, recall: (precision + recall) / 2,
            "That is the ordinary average, which lets one good rate hide a bad one. Average the "
            "reciprocals, and turn the result back over.",
        ),
        Mistake(
            "the 2 left out",
            lambda precision, recall: my_f1(precision, recall) / 2,
            "Your result is half of F1, so a perfect model would get 0.5. You add the reciprocals "
            "where you should average them: a 2 is missing.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda precision, recall: 2 * precision * recall / (precision + recall),
            "The formula is right, but it is 0/0 when both rates are 0. Return 0.0 there.",
        ),
        Mistake(
            "reciprocal of zero",
            lambda precision, recall: 2 / (1 / precision + 1 / recall),
            "The formula is right, but 0 has no reciprocal. Return 0.0 if either rate is 0.",
        ),
        Mistake(
            "brackets left out",
            lambda precision, recall: 2 * precision * recall / precision + recall,
            "Python divides before it adds, so you divide by precision alone. Put brackets around "
            "the whole denominator.",
        ),
        Mistake(
            "not turned back over",
            lambda p, r: (1 / p + 1 / r) / 2 if p and r else 0.0,
            "That is the average of the reciprocals, which is never below 1. Turn it back over.",
        ),
    ],
    also_right=[f1_by_reciprocals],
)

PENALTY_BY_HAND = Problem(
    name="penalty_by_hand",
    title="the penalty, by hand",
    prompt="""
        A search engine has precision 0.30 and recall 0.90. Work out its F1, and its penalty: the
        average of the two rates minus F1. Give both on the scale from 0 to 1.
    """,
    answer={"f1": 0.45, "penalty": 0.15},
    points=2,
    hints=[
        "F1 is twice the product of the rates, divided by their sum.",
        "The product is 0.27 and the sum is 1.2. The average is half of that sum.",
    ],
    working="F1 is 2 × 0.27 / 1.2 = 0.450. The average is 0.600, so the penalty is 0.150.",
    mistakes=[
        Mistake(
            "arithmetic mean",
            {"f1": 0.6},
            "That is the average. With rates this far apart, F1 is much nearer to the smaller one.",
        ),
        Mistake(
            "the 2 left out",
            {"f1": 0.225},
            "Your F1 is below both rates, which no mean can be. Has the 2 gone missing?",
        ),
        Mistake(
            "geometric mean",
            {"f1": 0.27**0.5},
            "That is the geometric mean, the square root of the product. F1 is lower still.",
        ),
        Mistake(
            "the gap for the penalty",
            {"penalty": 0.6},
            "That is the gap between the two rates. The penalty is the gap between two means.",
        ),
        Mistake(
            "subtracted the wrong way",
            {"penalty": -0.15},
            "F1 is never above the average, so the penalty is never negative. Take F1 from the "
            "average.",
        ),
    ],
    also_right=[{"F1": "9/20", "penalty": "15%"}],
)

F1_TARGET = Problem(
    name="f1_target",
    title="work backwards from a target",
    prompt="""
        Your contract asks for an F1 of 0.75. Your model has precision 0.90 and recall 0.35.

        - `best_f1`: what F1 would you have if you made precision perfect and left recall alone?
        - `recall_needed`: what recall meets the contract if you leave precision alone?
    """,
    answer={"best_f1": 14 / 27, "recall_needed": 9 / 14},
    points=2,
    hints=[
        "For the first part, put P = 1 in the formula. For the second, work in reciprocals.",
        "1/F1 is the average of 1/P and 1/R, so 1/R = 2/F1 − 1/P.",
    ],
    working="""
        With P = 1, F1 is 2 × 0.35 / 1.35 = 0.519: no work on precision can meet the contract. With
        P = 0.90, 1/R = 2/0.75 − 1/0.90 = 14/9, so recall must reach 9/14 = 0.643.
    """,
    mistakes=[
        Mistake(
            "the average for the best F1",
            {"best_f1": 0.675},
            "That is the average of 1 and 0.35. F1 is their harmonic mean.",
        ),
        Mistake(
            "the ceiling for the best F1",
            {"best_f1": 0.7},
            "Twice the smaller rate is a ceiling that F1 never reaches. Put P = 1 in the formula.",
        ),
        Mistake(
            "solved for the average",
            {"recall_needed": 0.6},
            "That recall brings the average to 0.75. F1 would still be short, by the penalty.",
        ),
        Mistake(
            "not turned back over",
            {"recall_needed": 14 / 9},
            "A recall cannot be above 1. You have found 1/R: turn it back over.",
        ),
        Mistake(
            "the gain for the recall",
            {"recall_needed": 9 / 14 - 0.35},
            "That is how much recall must rise. Give the recall that it must reach.",
        ),
    ],
    also_right=[{"best_f1": 0.519, "recall_needed": "64.3%"}],
)


def f1_from_labels(y_true: list[int], y_pred: list[int]) -> float:
    """Return F1, or 0.0 if no positive is caught. In both lists, 1 is positive."""
    pairs = list(zip(y_true, y_pred, strict=True))
    tp, fp, fn = pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))
    return 2 * tp / (2 * tp + fp + fn) if tp else 0.0


def f1_from_totals(y_true: list[int], y_pred: list[int]) -> float:
    import numpy as np

    caught = np.dot(y_true, y_pred)
    return 2 * caught / (sum(y_true) + sum(y_pred)) if caught else 0.0


def f1_from_two_rates(y_true: list[int], y_pred: list[int]) -> float:
    counts = Counts.from_labels(y_true, y_pred)
    return 2 / (1 / counts.precision + 1 / counts.recall) if counts.tp else 0.0


F1_FROM_LABELS = Function(
    reference=f1_from_labels,
    library=taught.up_to(1, but=".f1 f1_score"),
    title="F1 from the predictions",
    prompt="""
        Go from the two lists to F1. You may count with your own loop or with
        `Counts.from_labels`, but write F1's formula yourself. A model may flag nobody, and a batch
        may hold no positives: whenever nothing is caught, return 0.0.
    """,
    examples=[
        ([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]),
        ([1, 0], [0, 0]),
        ([0, 0], [0, 0]),
        ([1, 0], [0, 1]),
    ],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
    hints=[
        "You need only three of the four counts. Which one does F1 never use?",
        "Skip precision and recall, and use the form in counts. Return 0.0 first if TP is 0.",
    ],
    working="""
        The form in counts needs one division, where going through precision and recall needs three.
        Its denominator is also the number of positives plus the number flagged.
    """,
    mistakes=[
        Mistake(
            "TP counted once",
            on_labels(lambda tp, fp, fn, tn: tp / (tp + fp + fn) if tp else 0.0),
            "You count TP once. It is in both precision and recall, so it counts twice, on top "
            "and underneath.",
        ),
        Mistake(
            "TP doubled on top only",
            on_labels(lambda tp, fp, fn, tn: 2 * tp / (tp + fp + fn) if tp else 0.0),
            "You double TP on top but not underneath, so a perfect model would get 2.",
        ),
        Mistake(
            "no guard for an empty batch",
            on_labels(lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn)),
            "The formula is right, but with no positives and no flags it is 0/0. Return 0.0 there.",
        ),
        Mistake(
            "unguarded precision and recall",
            on_labels(lambda tp, fp, fn, tn: 2 / ((tp + fp) / tp + (tp + fn) / tp)),
            "Going through precision and recall divides by zero when nothing is caught. Test TP "
            "before you work out either.",
        ),
        Mistake(
            "accuracy for F1",
            on_labels(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That is accuracy, which gives credit for true negatives. F1 gives none.",
        ),
    ],
    also_right=[f1_from_totals, f1_from_two_rates],
)

F1_TO_BEAT = Problem(
    name="f1_to_beat",
    title="the F1 to beat",
    prompt="""
        A paper reports an F1 of 0.55 on data in which 40% of the cases are positive. It gives no
        baseline. What F1 would flagging everybody get on the same data?
    """,
    answer=4 / 7,
    hints=[
        "Imagine 100 cases and flag them all. What are TP, FP and FN?",
        "Nothing is missed, and every negative is a false alarm. So recall is 1: what is precision?",
    ],
    working="""
        Of 100 cases, TP is 40, FP is 60 and FN is 0, so F1 is 80/140 = 0.571. By its own chosen
        metric, the paper's model loses to one that never looks at the data.
    """,
    mistakes=[
        Mistake(
            "precision for F1",
            0.4,
            "That is the precision of flagging everybody. Combine it with the recall.",
        ),
        Mistake(
            "arithmetic mean",
            0.7,
            "You have the right precision and recall, but that is their average.",
        ),
        Mistake(
            "the negatives' share",
            0.75,
            "That would hold if 60% were positive. A flag is right only when the case is positive.",
        ),
        Mistake(
            "a coin for the baseline",
            4 / 9,
            "That is the F1 of flagging half of the cases. Flagging everybody misses nobody.",
        ),
    ],
    also_right=["4/7", 0.571, "57%"],
)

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
            Option("P 0.20 and R 1.00", "Perfect recall cannot make up for it: F1 is 0.333."),
        ],
    ),
    Question(
        "A report gives recall 0.20 and F1 0.45, and leaves precision out. What can you conclude?",
        Option(
            "One of the two figures must be wrong",
            "F1 is never more than twice the smaller rate. Even perfect precision gives 0.333.",
        ),
        [
            Option("Precision must be about 0.70", "That would make the average 0.45, not F1."),
            Option("Precision must be very close to 1", "Even at 1, F1 would be only 0.333."),
            Option(
                "Nothing, until you know the prevalence",
                "Precision and recall fix F1 between them, whatever the prevalence.",
            ),
        ],
    ),
    Question(
        "A search engine is tested again after a million irrelevant pages are added. It returns "
        "just the same results as before. What happens to its scores?",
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
    ),
    Question(
        "Two models each catch 80 positives, on different test sets. One has 5 false alarms and 35 "
        "misses, and the other 35 false alarms and 5 misses. Which has the higher F1?",
        Option(
            "Neither: the two scores are equal",
            "F1 sees only the sum FP + FN. Both get 160/200, however much a miss matters to you.",
        ),
        [
            Option("The one with only 5 misses", "It has the higher recall, but F1 takes no side."),
            Option(
                "The one with only 5 false alarms",
                "It has the higher precision, and a recall that is lower by just as much.",
            ),
            Option("The one with more true negatives", "TN has no place in F1."),
        ],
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
        "Their harmonic mean, 2PR / (P + R): average the reciprocals, and turn the result over.",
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
        "Which do-nothing model sets the F1 to beat?",
        "Flagging everybody. Its recall is 1 and its precision is the prevalence.",
    ),
]
