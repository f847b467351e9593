"""Chapter 01: F1, and why it is a harmonic mean."""

from collections.abc import Callable
from math import isclose, nan
from random import Random

from labkit.metrics import Counts
from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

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


def above_zero(formula: Callable[[float, float], float]) -> object:
    """A wrong mean. It is undefined at 0, so that it is recognised with a guard or without."""
    return lambda p, r: formula(p, r) if p and r else nan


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
            above_zero(lambda p, r: (p + r) / 2),
            "That is the ordinary average, which lets one good rate hide a bad one. Average the "
            "reciprocals, and turn the result back over.",
        ),
        Mistake(
            "the 2 left out",
            lambda precision, recall: my_f1(precision, recall) / 2,
            "Your result is half of F1, so a perfect model would get 0.5. A 2 is missing.",
        ),
        Mistake(
            "no guard for two zeros",
            lambda precision, recall: 2 * precision * recall / (precision + recall),
            "You divide by zero when both rates are 0. Return 0.0 there.",
        ),
        Mistake(
            "reciprocal of zero",
            lambda precision, recall: 2 / (1 / precision + 1 / recall),
            "You divide by zero if either rate is 0, for 0 has no reciprocal. Return 0.0 there.",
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
        Mistake(
            "a guard for two zeros only",
            lambda p, r: 2 / (1 / p + 1 / r) if p or r else 0.0,
            "You allow for both rates being 0, but divide by zero when just one of them is.",
        ),
        Mistake(
            "geometric mean",
            lambda p, r: (p * r) ** 0.5,
            "That is the geometric mean, the root of the product. F1 averages the reciprocals.",
        ),
        Mistake(
            "the product",
            lambda p, r: p * r,
            "That is the product of the rates. It is no mean: two rates of 0.5 should give 0.5.",
        ),
        Mistake(
            "not divided by the sum",
            lambda p, r: 2 * p * r,
            "That is twice the product, the top of the short form. It has yet to be divided.",
        ),
        Mistake(
            "the smaller rate",
            lambda p, r: min(p, r),
            "That is the smaller rate. F1 stays near it, but the larger one counts too.",
        ),
        Mistake(
            "the average turned over",
            above_zero(lambda p, r: 2 / (p + r)),
            "That is 1 over the ordinary average. Turn each rate over before you average them.",
        ),
        Mistake(
            "the reciprocals added",
            above_zero(lambda p, r: 1 / p + 1 / r),
            "That is the sum of the reciprocals. Take their average, and turn it back over.",
        ),
        Mistake(
            "the 2 used twice",
            lambda p, r: 2 * my_f1(p, r),
            "Your result is twice F1, so a perfect model would get 2. The 2 is needed only once.",
        ),
        Mistake(
            "halved after turning back",
            lambda p, r: my_f1(p, r) / 4,
            "Your result is a quarter of F1. The 2 divides the sum of the reciprocals, so once "
            "that is turned over, it multiplies.",
        ),
    ],
    also_right=[f1_by_reciprocals],
)


def penalty_by_hand(p: float, r: float) -> Problem:
    f1, average = my_f1(p, r), (p + r) / 2
    penalty = average - f1
    wrong_means = [
        ("arithmetic mean", average, "Your F1 is the average. F1 is nearer to the smaller rate."),
        (
            "the 2 left out",
            f1 / 2,
            "Your F1 is below both rates, which no mean can be. Has the 2 gone missing?",
        ),
        (
            "geometric mean",
            (p * r) ** 0.5,
            "Your F1 is the geometric mean, the square root of the product. F1 is lower still.",
        ),
        ("the product", p * r, "Your F1 is the product of the rates, which is below them both."),
        (
            "not divided by the sum",
            2 * p * r,
            "Your F1 is twice the product of the rates. It has yet to be divided by their sum.",
        ),
        (
            "not turned back over",
            1 / f1,
            "Your F1 is the average of the reciprocals, and above 1. Turn it back over.",
        ),
        (
            "the average turned over",
            1 / average,
            "Your F1 is 1 over the average. Turn each rate over before you average them.",
        ),
        ("the smaller rate", min(p, r), "Your F1 is the smaller rate. The larger one counts too."),
    ]
    return Problem(
        name="penalty_by_hand",
        title="the penalty, by hand",
        prompt=f"""
            A search engine has precision {p:.2f} and recall {r:.2f}. Work out its F1, and its penalty:
            the average of the two rates minus F1. Give both on the scale from 0 to 1.
        """,
        answer={"f1": round(f1, 12), "penalty": round(penalty, 12)},
        points=2,
        hints=[
            "F1 is twice the product of the rates, divided by their sum.",
            f"The product is {p * r:g} and the sum is {p + r:g}. The average is half of that sum.",
        ],
        steps=[
            Step("the product of the rates", p * r),
            Step("the sum of the rates", p + r),
            Step("their average", average),
        ],
        working=f"""
            F1 is 2 × {p * r:g} / {p + r:g} = {f1:.3f}. The average is {average:.3f}, so the penalty
            is {penalty:.3f}.
        """,
        mistakes=[
            *(Mistake(name, {"f1": mean}, message) for name, mean, message in wrong_means),
            *(
                Mistake(
                    f"{name}, carried on",
                    {"f1": mean, "penalty": average - mean},
                    f"{message} Your penalty follows from it.",
                )
                for name, mean, message in wrong_means
            ),
            Mistake(
                "the gap for the penalty",
                {"penalty": abs(p - r)},
                "Your penalty is as large as the gap between the two rates. It should be the gap "
                "between two means.",
            ),
            Mistake(
                "subtracted the wrong way",
                {"penalty": -penalty},
                "F1 is never above the average, so the penalty is never negative. Take F1 from the "
                "average.",
            ),
            Mistake(
                "the sum for the average",
                {"penalty": p + r - f1},
                "Your penalty is the sum of the rates minus F1. The average is half of that sum.",
            ),
            Mistake(
                "the penalty as a share",
                {"penalty": penalty / average},
                "That is the penalty as a share of the average. Give the plain difference.",
            ),
            Mistake(
                "the shortfall from 1",
                {"penalty": 1 - f1},
                "Your penalty is how far F1 falls short of 1. Measure from the average.",
            ),
        ],
        also_right=[{"F1": f"{2 * p * r:g}/{p + r:g}", "penalty": f"{penalty:.1%}"}],
    )


def draw_unequal_rates(rng: Random) -> tuple[float, float]:
    """A penalty of ten points or more, which an F1 rounded to three decimals does not spoil."""
    while True:
        p, r = rng.randint(2, 19) / 20, rng.randint(2, 19) / 20
        if (p + r) / 2 - my_f1(p, r) >= 0.1:
            return p, r


PENALTY_BY_HAND = varied(penalty_by_hand, 0.30, 0.90, draw=draw_unequal_rates)


def f1_target(target: float, p: float, r: float) -> Problem:
    best, turned = my_f1(1, r), 2 / target - 1 / p
    needed = 1 / turned
    for_the_average, with_perfect_p = 2 * target - p, target / (2 - target)
    too_low = [
        Mistake(
            "solved for the average",
            {"recall_needed": for_the_average},
            f"That recall brings the average to {target:.2f}. F1 would still be short, by the "
            "penalty.",
        ),
        Mistake(
            "precision left perfect",
            {"recall_needed": with_perfect_p},
            f"That recall would do if precision were perfect. In this part it is still {p:.2f}.",
        ),
    ]
    if isclose(for_the_average, with_perfect_p):  # two roads to one number: name them both
        message = (
            f"That recall would do if precision were perfect, or if the contract asked for the "
            f"average. It asks for F1, and precision is still {p:.2f}."
        )
        too_low = [Mistake("solved for the average, or for P = 1", too_low[0].wrong, message)]
    return Problem(
        name="f1_target",
        title="work backwards from a target",
        prompt=f"""
            Your contract asks for an F1 of {target:.2f}. Your model has precision {p:.2f} and
            recall {r:.2f}.

            - `best_f1`: what F1 would you have if you made precision perfect and left recall alone?
            - `recall_needed`: what recall meets the contract if you leave precision alone?
        """,
        answer={"best_f1": best, "recall_needed": needed},
        points=2,
        hints=[
            "For the first part, put P = 1 in the formula. For the second, work in reciprocals.",
            "1/F1 is the average of 1/P and 1/R, so 1/R = 2/F1 − 1/P.",
        ],
        steps=[
            Step("P + R, with perfect precision", 1.0 + r),
            Step("1/F1, at the target", 1 / target),
            Step("1/P, with precision left alone", 1 / p),
            Step("1/R, at the target", turned),
        ],
        working=f"""
            With P = 1, F1 is 2 × {r:.2f} / {1 + r:.2f} = {best:.3f}: no work on precision can meet the
            contract. With P = {p:.2f}, 1/R = 2/{target:.2f} − 1/{p:.2f} = {turned:.4f}, so recall must
            reach {needed:.3f}.
        """,
        mistakes=[
            Mistake(
                "the average for the best F1",
                {"best_f1": (1 + r) / 2},
                f"That is the average of 1 and {r:.2f}. F1 is their harmonic mean.",
            ),
            Mistake(
                "the ceiling for the best F1",
                {"best_f1": 2 * r},
                "Twice the smaller rate is a ceiling that F1 never reaches. Put P = 1 in the whole "
                "formula.",
            ),
            Mistake(
                "the 2 left out of the best F1",
                {"best_f1": best / 2},
                "Your best F1 is below both rates, which no mean can be. Has the 2 gone missing?",
            ),
            Mistake(
                "today's F1",
                {"best_f1": my_f1(p, r)},
                "That is the F1 that you have now. Perfect precision means P = 1.",
            ),
            Mistake(
                "recall made perfect",
                {"best_f1": my_f1(p, 1)},
                "That is the F1 with perfect recall. The first part makes precision perfect.",
            ),
            Mistake(
                "the recall for the best F1",
                {"best_f1": r},
                "Your best F1 is the recall itself. A higher precision does lift F1 above that.",
            ),
            Mistake(
                "a perfect F1",
                {"best_f1": 1.0},
                "F1 is 1 only if both rates are. The misses are still there.",
            ),
            Mistake(
                "geometric mean for the best F1",
                {"best_f1": r**0.5},
                f"That is the geometric mean of 1 and {r:.2f}. F1 is their harmonic mean.",
            ),
            *too_low,
            Mistake(
                "not turned back over",
                {"recall_needed": turned},
                "A recall cannot be above 1. You have found 1/R: turn it back over.",
            ),
            Mistake(
                "the gain for the recall",
                {"recall_needed": needed - r},
                "That is how much recall must rise. Give the recall that it must reach.",
            ),
            Mistake(
                "the target for the recall",
                {"recall_needed": target},
                "That recall is more than you need. Precision is above the target, so recall may be "
                "below it.",
            ),
            Mistake(
                "solved without the 2",
                {"recall_needed": 1 / (1 / target - 1 / p)},
                "That recall makes 1/F1 the sum of 1/P and 1/R. It should be their average.",
            ),
            Mistake(
                "solved for the geometric mean",
                {"recall_needed": target**2 / p},
                "That recall brings the geometric mean to the target. F1 would still be short.",
            ),
            Mistake(
                "a sign lost in rearranging",
                {"recall_needed": target * p / (2 * p + target)},
                "That recall makes 1/R equal to 2/F1 plus 1/P. Check the signs as you rearrange.",
            ),
        ],
        also_right=[{"best_f1": round(best, 3), "recall_needed": f"{needed:.1%}"}],
    )


def draw_contract(rng: Random) -> tuple[float, float, float]:
    """Precision is above the target, and recall too low for even perfect precision to meet it."""
    target = rng.randint(10, 16)
    p, r = rng.randint(target + 2, 19), rng.randint(3, target - 5)
    return target / 20, p / 20, r / 20


F1_TARGET = varied(f1_target, 0.75, 0.90, 0.35, draw=draw_contract)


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


def when_caught(formula: Callable[[int, int, int, int], float]) -> object:
    """Undefined if nothing is caught, so that it is recognised with a guard or without."""
    return on_labels(lambda tp, fp, fn, tn: formula(tp, fp, fn, tn) if tp else nan)


def f1_of(tp: int, errors: int) -> float:
    return 2 * tp / (2 * tp + errors) if tp else 0.0


F1_FROM_LABELS = Function(
    reference=f1_from_labels,
    library=taught.up_to(1, but=".f1 f1_score"),
    title="F1 from the predictions",
    prompt="""
        Go from the two lists to F1. A model may flag nobody, and a batch may hold no positives:
        whenever nothing is caught, return 0.0.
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
            "With no positives and no flags, you divide by zero. Return 0.0 there.",
        ),
        Mistake(
            "unguarded precision and recall",
            on_labels(lambda tp, fp, fn, tn: 2 / ((tp + fp) / tp + (tp + fn) / tp)),
            "You divide by zero whenever nothing is caught. Test TP before you divide by anything.",
        ),
        Mistake(
            "accuracy for F1",
            when_caught(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That is accuracy, which gives credit for true negatives. F1 gives none.",
        ),
        Mistake(
            "an undefined rate",
            on_labels(lambda tp, fp, fn, tn: my_f1(tp / (tp + fp), tp / (tp + fn))),
            "You divide by zero when nobody is flagged, or nobody is positive. Return 0.0 before "
            "you work out either rate.",
        ),
        Mistake(
            "no guard for two zero rates",
            on_labels(lambda tp, fp, fn, tn: nan if fp and fn and not tp else f1_of(tp, fp + fn)),
            "When every flag is wrong, both rates are 0 and you divide by zero. Test TP itself.",
        ),
        Mistake(
            "an empty batch taken as perfect",
            on_labels(lambda tp, fp, fn, tn: f1_of(tp, fp + fn) if tp + fp + fn else 1.0),
            "You give 1 to a batch with no positives and no flags. Nothing is caught: return 0.0.",
        ),
        Mistake(
            "every match counted as TP",
            when_caught(lambda tp, fp, fn, tn: f1_of(tp + tn, fp + fn)),
            "You give credit for every correct prediction. TP counts only those whose truth is 1.",
        ),
        Mistake(
            "arithmetic mean",
            when_caught(lambda tp, fp, fn, tn: (tp / (tp + fp) + tp / (tp + fn)) / 2),
            "That is the ordinary average of precision and recall. F1 is their harmonic mean.",
        ),
        Mistake(
            "geometric mean",
            when_caught(lambda tp, fp, fn, tn: tp / ((tp + fp) * (tp + fn)) ** 0.5),
            "That is the geometric mean of precision and recall. F1 is their harmonic mean.",
        ),
        Mistake(
            "the 2 left out",
            on_labels(lambda tp, fp, fn, tn: f1_of(tp, fp + fn) / 2),
            "Your result is half of F1, so a perfect model would get 0.5. A 2 is missing on top.",
        ),
        Mistake(
            "the misses left out",
            when_caught(lambda tp, fp, fn, tn: f1_of(tp, fp)),
            "Misses make no difference to your result. F1 counts both kinds of error.",
        ),
        Mistake(
            "the false alarms left out",
            when_caught(lambda tp, fp, fn, tn: f1_of(tp, fn)),
            "False alarms make no difference to your result. F1 counts both kinds of error.",
        ),
        Mistake(
            "precision for F1",
            when_caught(lambda tp, fp, fn, tn: tp / (tp + fp)),
            "Your result is the precision, which never sees a miss. F1 needs recall as well.",
        ),
        Mistake(
            "recall for F1",
            when_caught(lambda tp, fp, fn, tn: tp / (tp + fn)),
            "Your result is the recall, which never sees a false alarm. F1 needs precision too.",
        ),
        Mistake(
            "TN underneath",
            when_caught(lambda tp, fp, fn, tn: f1_of(tp, fp + fn + tn)),
            "True negatives lower your result. They have no place in F1, on top or underneath.",
        ),
        Mistake(
            "TN for FN",
            when_caught(lambda tp, fp, fn, tn: f1_of(tp, fp + tn)),
            "You have TN where FN belongs. A miss is a case whose truth is 1, predicted 0.",
        ),
        Mistake(
            "specificity for precision",
            when_caught(lambda tp, fp, fn, tn: my_f1(tn / (tn + fp), tp / (tp + fn))),
            "You pair recall with specificity. Its partner in F1 is a share of the flagged cases.",
        ),
        Mistake(
            "0 taken as positive",
            when_caught(lambda tp, fp, fn, tn: 2 * tn / (2 * tn + fp + fn) if tn else nan),
            "That is the F1 of the negative class: you have TN where TP belongs.",
        ),
    ],
    also_right=[f1_from_totals, f1_from_two_rates],
)


def f1_to_beat(reported: float, percent: int) -> Problem:
    share = percent / 100
    baseline = my_f1(share, 1)
    outcome = "loses to" if reported < baseline else "does beat"
    return Problem(
        name="f1_to_beat",
        title="the F1 to beat",
        prompt=f"""
            A paper reports an F1 of {reported:.2f} on data in which {percent}% of the cases are
            positive. It gives no baseline. What F1 would flagging everybody get on the same data?
        """,
        answer=baseline,
        hints=[
            "Imagine 100 cases and flag them all. What are TP, FP and FN?",
            "Nothing is missed, and every negative is a false alarm. So recall is 1: what is "
            "precision?",
        ],
        steps=[
            Step("TP, in 100 cases", percent),
            Step("FP, in 100 cases", 100 - percent),
            Step("FN, in 100 cases", 0),
        ],
        working=f"""
            Of 100 cases, TP is {percent}, FP is {100 - percent} and FN is 0, so F1 is
            {2 * percent}/{100 + percent} = {baseline:.3f}. By its own chosen metric, the paper's model
            {outcome} one that never looks at the data.
        """,
        mistakes=[
            Mistake(
                "precision for F1",
                share,
                "That is the prevalence, and so the precision of flagging everybody. F1 is the "
                "harmonic mean of that and the recall.",
            ),
            Mistake(
                "arithmetic mean",
                (1 + share) / 2,
                "That is the average of its precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "the negatives' share",
                my_f1(1 - share, 1),
                f"That would hold if {100 - percent}% were positive. A flag is right only when the "
                "case is positive.",
            ),
            Mistake(
                "a coin for the baseline",
                my_f1(share, 0.5),
                "That is the F1 of flagging half of the cases. Flagging everybody misses nobody.",
            ),
            Mistake(
                "the 2 left out",
                baseline / 2,
                "That is below both the precision and the recall, which no mean can be. Has the 2 "
                "gone missing?",
            ),
            Mistake(
                "twice the precision",
                2 * share,
                "That is twice the precision, a ceiling that F1 never reaches. Check what goes "
                "underneath in the formula.",
            ),
            Mistake(
                "geometric mean",
                share**0.5,
                "That is the geometric mean of its precision and recall. F1 is lower still.",
            ),
            Mistake(
                "recall for F1",
                1.0,
                "That is the recall of flagging everybody. F1 counts its false alarms too.",
            ),
            Mistake(
                "flagging nobody",
                0.0,
                "That is the F1 of flagging nobody. Flagging everybody catches every positive.",
            ),
            Mistake(
                "a fixed baseline",
                0.5,
                "F1 has no fixed level for a model that knows nothing. It depends on the prevalence.",
            ),
            Mistake(
                "the accuracy of flagging nobody",
                1 - share,
                "That is the share of negatives. Flagging everybody makes them all false alarms: "
                "what are its precision and recall?",
            ),
        ],
        also_right=[f"{2 * percent}/{100 + percent}", round(baseline, 3), f"{baseline:.1%}"],
    )


def draw_paper(rng: Random) -> tuple[float, int]:
    """The paper's F1 is a little above the baseline's, or a little below."""
    percent = rng.randrange(10, 76, 5)
    lead = rng.choice([-1, 1]) * rng.randint(2, 9) / 100
    return round(my_f1(percent / 100, 1) + lead, 2), percent


F1_TO_BEAT = varied(f1_to_beat, 0.55, 40, draw=draw_paper)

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
