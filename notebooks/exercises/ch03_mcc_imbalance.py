"""Chapter 03: balanced accuracy, MCC and kappa."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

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


def my_balanced_accuracy(y_true: list[int], y_pred: list[int]) -> float:
    """Return the average of recall and specificity. In both lists, 1 is positive."""
    pairs = list(zip(y_true, y_pred, strict=True))
    recall = pairs.count((1, 1)) / sum(y_true)
    specificity = pairs.count((0, 0)) / (len(y_true) - sum(y_true))
    return (recall + specificity) / 2


def accuracy_class_by_class(y_true: list[int], y_pred: list[int]) -> float:
    import numpy as np

    truth, said = np.array(y_true), np.array(y_pred)
    return sum(np.mean(said[truth == label] == label) for label in (0, 1)) / 2


def on_rates(formula: Callable[[float, float], float]) -> object:
    """A wrong answer that has the right recall and specificity, and then applies this formula."""
    return on_labels(lambda tp, fp, fn, tn: formula(tp / (tp + fn), tn / (tn + fp)))


MY_BALANCED_ACCURACY = Function(
    reference=my_balanced_accuracy,
    library=taught.up_to(3, but=".balanced_accuracy balanced_accuracy_score"),
    title="balanced accuracy",
    prompt="""
        Both classes always occur in `y_true`, though the model may predict only one of them.
    """,
    examples=[
        ([1, 1, 0, 0, 0, 0], [1, 0, 1, 0, 0, 0]),
        ([1, 0, 0, 0], [0, 0, 0, 0]),
        ([1, 0, 0], [1, 1, 1]),
    ],
    draw=draws.truth_and_predictions,
    real=draws.thyroid_predictions,
    hints=[
        "Judge each class on its own. What share of the positives is right? Of the negatives?",
        "The two shares are TP / (TP + FN) and TN / (TN + FP). Take their ordinary average.",
    ],
    working="Each row of the matrix gets a rate of its own, and the two rates count equally.",
    mistakes=[
        Mistake(
            "plain accuracy",
            on_labels(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
            "That comes to plain accuracy, in which the bigger class has more weight. Give each "
            "class a rate of its own, and count the two equally.",
        ),
        Mistake(
            "precision for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + tp / (tp + fp)) / 2),
            "You average recall with precision. Its partner here is the negatives' own rate.",
        ),
        Mistake(
            "FPR for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + fp / (fp + tn)) / 2),
            "You use the share of negatives that is flagged. You need the share that is cleared.",
        ),
        Mistake(
            "columns for rows",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2),
            "Your rates are shares of what was predicted, the columns. They should be shares of "
            "each true class: check your totals, and which list is the truth.",
        ),
        Mistake(
            "brackets left out",
            on_labels(lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2),
            "You halve only the second rate, so a perfect model would get 1.5. Put brackets "
            "around the sum.",
        ),
        Mistake(
            "a column for specificity",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fn)) / 2),
            "Your recall is right, but you divide TN by everyone who was cleared. Specificity "
            "divides it by the negatives.",
        ),
        Mistake(
            "precision for recall",
            on_labels(lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fp)) / 2),
            "Your specificity is right, but you divide TP by everyone who was flagged. Recall "
            "divides it by the positives.",
        ),
        Mistake(
            "shares of all the cases",
            on_labels(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn) / 2),
            "That is half of plain accuracy. Each rate is a share of its own class, not of everyone.",
        ),
        Mistake(
            "not halved",
            on_rates(lambda r, s: r + s),
            "That is the sum of the two rates, so a perfect model would get 2. Take their average.",
        ),
        Mistake(
            "harmonic mean",
            on_rates(lambda r, s: 2 * r * s / (r + s)),
            "That is the harmonic mean of the two rates. Unlike F1, this takes the ordinary average.",
        ),
        Mistake(
            "geometric mean",
            on_rates(lambda r, s: (r * s) ** 0.5),
            "That is the geometric mean of the two rates. Take their ordinary average.",
        ),
        Mistake(
            "the error rates",
            on_rates(lambda r, s: 1 - (r + s) / 2),
            "You average the share of each class that is wrong. Use the share that is right.",
        ),
        Mistake(
            "miss rate for recall",
            on_rates(lambda r, s: (1 - r + s) / 2),
            "You use the share of positives that is missed. You need the share that is caught.",
        ),
        Mistake(
            "guessing put at 0",
            on_rates(lambda r, s: r + s - 1),
            "That is recall minus FPR, which gives guessing 0. Balanced accuracy gives it 0.5.",
        ),
        Mistake(
            "recall alone",
            on_rates(lambda r, s: r),
            "That is recall alone. The negatives have a rate too, and an equal vote.",
        ),
    ],
    also_right=[accuracy_class_by_class],
)


def my_mcc(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the Matthews correlation coefficient, or 0.0 if a row or a column is empty."""
    totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return (tp * tn - fp * fn) / totals**0.5 if totals else 0.0


def mcc_as_a_correlation(tp: int, fp: int, fn: int, tn: int) -> float:
    import math

    n = tp + fp + fn + tn
    sick, flagged = (tp + fn) / n, (tp + fp) / n
    spread = math.sqrt(sick * (1 - sick) * flagged * (1 - flagged))
    return (tp / n - sick * flagged) / spread if spread else 0.0


def totals_product(tp: int, fp: int, fn: int, tn: int) -> int:
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


def mcc_with_numpy(tp: int, fp: int, fn: int, tn: int) -> float:
    root = np.sqrt(totals_product(tp, fp, fn, tn))
    return (tp * tn - fp * fn) / root if root else 0.0


def mcc_without_brackets(tp: int, fp: int, fn: int, tn: int) -> float:
    totals = totals_product(tp, fp, fn, tn)
    return tp * tn - fp * fn / totals**0.5 if totals else 0.0


def over_the_root(top: Callable[[int, int, int, int], float]) -> object:
    """A wrong MCC, with its own top."""
    return lambda *c: top(*c) / totals_product(*c) ** 0.5 if totals_product(*c) else 0.0


def under_the_root(bottom: Callable[[int, int, int, int], float]) -> object:
    """A wrong MCC, with its own bottom. It is undefined for an empty total, guarded or not."""
    return lambda *c: (
        my_mcc(*c) * (totals_product(*c) / bottom(*c)) ** 0.5 if totals_product(*c) else math.nan
    )


def guarded_by(test: Callable[[int, int, int, int], int]) -> object:
    """The right formula, which returns 0.0 only where this is 0."""
    return lambda *c: 0.0 if not test(*c) else my_mcc(*c) if totals_product(*c) else math.nan


MY_MCC = Function(
    reference=my_mcc,
    library=taught.up_to(3, but=".mcc matthews_corrcoef"),
    title="MCC",
    prompt="""
        Follow the convention: return 0.0 if any row or column of the matrix adds up to 0. An empty
        *cell* is no trouble, and the result may be negative.
    """,
    examples=[
        (3, 1, 1, 3),
        (0, 0, 2, 8),
        (9, 1, 0, 0),
        (0, 2, 0, 3),
        (0, 2, 3, 0),
        (2, 0, 1, 3),
        (1, 3, 2, 1),
        (9_000, 2_000, 1_000, 8_000),
    ],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "Multiply the two row totals and the two column totals first, and keep the product.",
        "If that product is 0, return 0.0. If not, divide `tp * tn - fp * fn` by its square root.",
    ],
    working="The product of the four totals is 0 just when one of them is, so one test is enough.",
    mistakes=[
        Mistake(
            "no square root",
            lambda *c: my_mcc(*c) / (totals_product(*c) or 1) ** 0.5,
            "Your results are far too near 0. The product of the totals goes under a square root.",
        ),
        Mistake(
            "no guard for an empty total",
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / totals_product(tp, fp, fn, tn) ** 0.5,
            "An empty row or column makes you divide by zero. Return 0.0 there.",
        ),
        Mistake(
            "the sign reversed",
            lambda *c: -my_mcc(*c),
            "Your sign is reversed. The right answers, TP × TN, come first and count in favour.",
        ),
        Mistake(
            "an empty cell taken for an empty total",
            lambda *c: my_mcc(*c) if all(c) else 0.0,
            "You return 0 when any one cell is 0, so a perfect model would get 0. Test the totals.",
        ),
        Mistake(
            "negative values lost",
            lambda *c: abs(my_mcc(*c)),
            "Your result is never negative. A model that is worse than guessing should be below 0.",
        ),
        Mistake(
            "brackets left out",
            mcc_without_brackets,
            "Python divides before it subtracts, so only FP × FN is divided. Put brackets around "
            "the whole top.",
        ),
        Mistake(
            "**1/2 for a square root",
            lambda *c: 2 * my_mcc(*c) / (totals_product(*c) or 1) ** 0.5,
            "You divide by half of the product, not by its root. For a square root, write `x**0.5`: "
            "Python reads `x**1/2` as half of x.",
        ),
        Mistake(
            "clipped at 0",
            lambda *c: max(0.0, my_mcc(*c)),
            "You return 0 for a model that is worse than guessing. MCC goes down to −1.",
        ),
        Mistake(
            "rescaled from 0 to 1",
            lambda *c: (my_mcc(*c) + 1) / 2 if totals_product(*c) else math.nan,
            "Your results run from 0 to 1, with guessing at 0.5. MCC runs from −1 to 1.",
        ),
        Mistake(
            "0 when nothing is caught",
            lambda *c: my_mcc(*c) if c[0] else 0.0,
            "You return 0 whenever TP is 0, as F1 does. A model that is always wrong should get −1.",
        ),
        Mistake(
            "a guard for nobody flagged only",
            guarded_by(lambda tp, fp, fn, tn: tp + fp),
            "You allow for a model that flags nobody, but any of the four totals can be 0.",
        ),
        Mistake(
            "a guard for the columns only",
            guarded_by(lambda tp, fp, fn, tn: (tp + fp) * (tn + fn)),
            "You allow for an empty column, but divide by zero when a true class is empty.",
        ),
        Mistake(
            "a guard for the rows only",
            guarded_by(lambda tp, fp, fn, tn: (tp + fn) * (tn + fp)),
            "You allow for an empty row, but divide by zero when the prediction never varies.",
        ),
        Mistake(
            "a guard for TP's totals only",
            guarded_by(lambda tp, fp, fn, tn: (tp + fp) * (tp + fn)),
            "You divide by zero when everybody is flagged. The totals that hold TN can be 0 too.",
        ),
        Mistake(
            "the products added",
            over_the_root(lambda tp, fp, fn, tn: tp * tn + fp * fn),
            "You add the two products on top. The errors count against the model.",
        ),
        Mistake(
            "the errors left off the top",
            over_the_root(lambda tp, fp, fn, tn: tp * tn),
            "Your top is TP × TN alone, so guessing would not get 0. The errors pull against it.",
        ),
        Mistake(
            "sums on top",
            over_the_root(lambda tp, fp, fn, tn: tp + tn - fp - fn),
            "Your top is the right answers minus the wrong ones. Each pair is multiplied, not added.",
        ),
        Mistake(
            "columns paired on top",
            over_the_root(lambda tp, fp, fn, tn: tp * fp - tn * fn),
            "On top, you multiply within each column. Pair the right answers, and then the errors.",
        ),
        Mistake(
            "rows paired on top",
            over_the_root(lambda tp, fp, fn, tn: tp * fn - tn * fp),
            "On top, you multiply within each row. Pair the right answers, and then the errors.",
        ),
        Mistake(
            "the totals added",
            under_the_root(lambda *c: 2 * sum(c)),
            "You add the four totals under the root. They are multiplied.",
        ),
        Mistake(
            "cells for totals",
            under_the_root(lambda *c: math.prod(c)),
            "You multiply the four cells under the root. It takes the row and column totals.",
        ),
        Mistake(
            "two totals of the four",
            under_the_root(lambda tp, fp, fn, tn: (tp + fp) * (tp + fn)),
            "Under the root you have only the totals that hold TP. The two that hold TN belong too.",
        ),
    ],
    also_right=[mcc_as_a_correlation, mcc_with_numpy],
)


def wrong_f1s(kind: str, tp: int, fp: int, fn: int) -> list[Mistake]:
    """Ways to get F1 wrong from the right counts, with this kind of part as the positive class."""
    wrong = [
        ("TP counted once", tp / (tp + fp + fn), "counts TP once, where it should count twice"),
        ("TP doubled on top only", 2 * tp / (tp + fp + fn), "doubles TP on top but not underneath"),
        ("the 2 left out", tp / (2 * tp + fp + fn), "is below both rates: a 2 is missing on top"),
        ("precision for F1", tp / (tp + fp), "is their precision. F1 needs their recall too"),
        ("recall for F1", tp / (tp + fn), "is their recall. F1 needs their precision too"),
    ]
    return [
        Mistake(f"{name} ({kind})", {f"f1_{kind}": value}, f"Your F1 for the {kind} parts {does}.")
        for name, value, does in wrong
    ]


def swap_by_hand(tp: int, fp: int, fn: int, tn: int) -> Problem:
    total, errors = tp + fp + fn + tn, fp + fn
    good, faulty = 2 * tp / (2 * tp + errors), 2 * tn / (2 * tn + errors)
    top, root = tp * tn - fp * fn, math.sqrt(totals_product(tp, fp, fn, tn))
    mcc, accuracy = top / root, (tp + tn) / total
    averages = {
        "f1_good": (tp / (tp + fp) + tp / (tp + fn)) / 2,
        "f1_faulty": (tn / (tn + fn) + tn / (tn + fp)) / 2,
    }
    return Problem(
        name="swap_by_hand",
        title="swap the classes",
        prompt=f"""
            With the lens cap off, a camera inspects {total} parts. Taking "good" as the positive class,
            it has TP {tp}, FP {fp}, FN {fn} and TN {tn}. Work out its F1, its F1 when "faulty" is the
            positive class, and its MCC.
        """,
        answer={"f1_good": good, "f1_faulty": faulty, "mcc": mcc},
        points=2,
        hints=[
            "When the classes swap, TP and TN change places, and so do FP and FN.",
            f"For MCC, the rows add up to {tp + fn} and {fp + tn}, and the columns to {tp + fp} and "
            f"{fn + tn}.",
        ],
        steps=[
            Step("errors of both kinds", errors),
            Step("TP, with faulty as positive", tn),
            Step("the top of MCC's fraction", top),
            Step("the root underneath it", root),
        ],
        working=f"""
            F1 is {2 * tp}/{2 * tp + errors} = {good:.3f} for the good parts, and
            {2 * tn}/{2 * tn + errors} = {faulty:.3f} for the faulty ones. MCC is ({tp * tn:,} −
            {fp * fn}) / √({tp + fn} × {fp + tn} × {tp + fp} × {fn + tn}) = {top:,}/{root:,.5g} =
            {mcc:.3f}, whichever class is positive.
        """,
        mistakes=[
            Mistake(
                "F1 unchanged by the swap",
                {"f1_faulty": good},
                "Your F1 for the faulty parts is that of the good ones. In a swap TP and TN change "
                "places, and F1 counts only one of them.",
            ),
            Mistake(
                "one minus F1",
                {"f1_faulty": 1 - good},
                "The two F1 scores need not add up to 1. Rename the four counts, and start again.",
            ),
            Mistake(
                "the two F1s exchanged",
                {"f1_good": faulty, "f1_faulty": good},
                "Your F1 scores have changed places. The counts are given with good as positive.",
            ),
            *wrong_f1s("good", tp, fp, fn),
            *wrong_f1s("faulty", tn, fn, fp),
            Mistake(
                "only the truth swapped",
                {"f1_faulty": 2 * fp / (2 * fp + tp + tn)},
                "Your new TP is the faulty parts that were passed. It should be those held back.",
            ),
            Mistake(
                "only the predictions swapped",
                {"f1_faulty": 2 * fn / (2 * fn + tp + tn)},
                "Your new TP is the good parts that were held back. It should be the faulty ones.",
            ),
            Mistake(
                "accuracy for F1",
                {"f1_good": accuracy, "f1_faulty": accuracy},
                "Both of your F1 scores are the accuracy. F1 gives no credit for true negatives.",
            ),
            Mistake(
                "arithmetic means",
                averages,
                "Your F1 scores are averages of precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "the products added",
                {"mcc": (tp * tn + fp * fn) / root},
                "You added the two products on top. The errors count against the model.",
            ),
            Mistake(
                "the errors left off the top",
                {"mcc": tp * tn / root},
                "The top of your MCC is TP × TN alone. The product of the errors pulls against it.",
            ),
            Mistake(
                "sums on top",
                {"mcc": (tp + tn - errors) / root},
                "The top of your MCC is right answers minus wrong ones. Each pair is multiplied.",
            ),
            Mistake(
                "no square root",
                {"mcc": mcc / root},
                "Your MCC is tiny because the product of the four totals needs its square root.",
            ),
            Mistake(
                "the sign reversed",
                {"mcc": -mcc},
                "Your MCC has the wrong sign. TP × TN comes first, whichever class is positive.",
            ),
            Mistake(
                "the totals added",
                {"mcc": top / math.sqrt(2 * total)},
                "You added the four totals under the root. They are multiplied.",
            ),
            Mistake(
                "cells for totals",
                {"mcc": top / math.sqrt(tp * fp * fn * tn)},
                "You multiplied the four cells under the root. It takes the row and column totals.",
            ),
            Mistake(
                "the two F1s averaged",
                {"mcc": (good + faulty) / 2},
                "Your MCC is the average of the two F1 scores. It has a formula of its own.",
            ),
        ],
        also_right=[
            {"f1_good": round(good, 3), "f1_faulty": f"{faulty:.1%}", "MCC": f"{top}/{root:.1f}"}
        ],
    )


def draw_camera(rng: Random) -> tuple[int, int, int, int]:
    """A hundred parts, most of them good, and a camera that is clearly better than guessing."""
    while True:
        faulty, held = rng.randrange(10, 36, 5), rng.randrange(10, 36, 5)
        tn = rng.randint(3, min(faulty, held) - 2)
        counts = 100 - faulty - held + tn, faulty - tn, held - tn, tn
        if my_mcc(*counts) >= 0.2:
            return counts


SWAP_BY_HAND = varied(swap_by_hand, 76, 14, 4, 6, draw=draw_camera)


def rare_disease_mcc(recall: float, specificity: float, percent: int) -> Problem:
    def town(sick: int) -> tuple[int, int, int, int]:
        tp, tn = round(sick * recall), round((1000 - sick) * specificity)
        return tp, 1000 - sick - tn, sick - tp, tn

    sick, healthy, fpr = 10 * percent, 1000 - 10 * percent, 1 - specificity
    tp, fp, fn, tn = town(sick)
    balanced, mcc, trial = (recall + specificity) / 2, my_mcc(tp, fp, fn, tn), my_mcc(*town(500))
    precision, root = tp / (tp + fp), math.sqrt(totals_product(tp, fp, fn, tn))
    alarms, as_quoted = round(1000 * fpr), f"{balanced:.3f}".removesuffix("0")
    # Where the two rates are equal, these give the right answer or that of another mistake.
    if_unequal = [
        Mistake(
            "plain accuracy",
            {"balanced_accuracy": (tp + tn) / 1000},
            "That is plain accuracy, in which the healthy have more weight. Each class has one vote.",
        ),
        Mistake(
            "FPR for specificity",
            {"balanced_accuracy": (recall + fpr) / 2},
            "You averaged recall with the share of the healthy who are flagged. Use those cleared.",
        ),
        Mistake(
            "precision for recall",
            {"balanced_accuracy": (precision + specificity) / 2},
            "You averaged specificity with precision. Balanced accuracy takes one rate from each row.",
        ),
    ]
    return Problem(
        name="rare_disease_mcc",
        title="the same test, a rarer disease",
        prompt=f"""
            A test has recall {recall:.2f} and specificity {specificity:.2f}. In a trial where half the
            people were sick, its balanced accuracy was {as_quoted} and its MCC {trial:.2f}.
            What will they be in a town where {percent}% are sick?
        """,
        answer={"balanced_accuracy": balanced, "mcc": mcc},
        points=2,
        hints=[
            f"Imagine 1,000 people, {sick} of them sick, and fill in the matrix.",
            f"The test flags {recall:.0%} of the {sick} and {fpr:.0%} of the {healthy}. Add up the "
            "rows and columns from there.",
        ],
        steps=[
            Step("TP, in 1,000 people", tp),
            Step("FN, in 1,000 people", fn),
            Step("FP, in 1,000 people", fp),
            Step("TN, in 1,000 people", tn),
            Step("the top of MCC's fraction", tp * tn - fp * fn),
            Step("the root underneath it", root),
        ],
        working=f"""
            Among 1,000 people, TP is {tp}, FN {fn}, FP {fp} and TN {tn}. Each row keeps its rate, so
            balanced accuracy is still {balanced:.3f}. MCC is ({tp * tn:,} − {fp * fn:,}) / √({sick} ×
            {healthy} × {tp + fp} × {tn + fn}) = {mcc:.3f}.
        """,
        mistakes=[
            Mistake(
                "MCC taken to ignore prevalence",
                {"mcc": trial},
                "That is the trial's MCC, for classes of equal size. MCC uses the columns too, and "
                "the flagged column now fills with false alarms.",
            ),
            Mistake(
                "F1 for MCC",
                {"mcc": 2 * tp / (2 * tp + fp + fn)},
                "That is the test's F1 in the town. MCC uses the true negatives as well.",
            ),
            Mistake(
                "precision for MCC",
                {"mcc": precision},
                "That is the test's precision in the town. MCC uses all four counts.",
            ),
            Mistake(
                "false alarms drawn from everyone",
                {"mcc": my_mcc(tp, alarms, fn, healthy - alarms)},
                f"That is the MCC if {fpr:.0%} of everybody is a false alarm. Only the healthy can be.",
            ),
            Mistake(
                "the errors left off the top",
                {"mcc": tp * tn / root},
                "The top of your MCC is TP × TN alone. The product of the errors pulls against it.",
            ),
            Mistake(
                "the products added",
                {"mcc": (tp * tn + fp * fn) / root},
                "You added the two products on top. The errors count against the model.",
            ),
            Mistake(
                "geometric mean for MCC",
                {"mcc": math.sqrt(precision * recall)},
                "That is the geometric mean of precision and recall. MCC uses the true negatives too.",
            ),
            Mistake(
                "no square root",
                {"mcc": mcc / root},
                "Your MCC is tiny because the product of the four totals needs its square root.",
            ),
            Mistake(
                "MCC scaled with the prevalence",
                {"mcc": trial * percent / 50},
                "MCC does not shrink in proportion to the prevalence. Work it out from the counts.",
            ),
            Mistake(
                "MCC times the prevalence",
                {"mcc": trial * percent / 100},
                "That is the trial's MCC times the prevalence. Work it out afresh, from the counts.",
            ),
            Mistake(
                "ten times the prevalence",
                {"mcc": my_mcc(*town(10 * sick))},
                f"That is the MCC where {10 * percent}% are sick. Check how many of 1,000 people "
                f"make {percent}%.",
            ),
            Mistake(
                "precision for specificity",
                {"balanced_accuracy": (recall + precision) / 2},
                "Your average has precision in it. Balanced accuracy takes one rate from each row.",
            ),
            Mistake(
                "columns for rows",
                {"balanced_accuracy": (precision + tn / (tn + fn)) / 2},
                "You averaged a rate from each column. Divide by the size of each true class.",
            ),
            Mistake(
                "precision for balanced accuracy",
                {"balanced_accuracy": precision},
                "Your balanced accuracy is the precision. It never asks whether a flag is right.",
            ),
            Mistake(
                "the baseline for the test",
                {"balanced_accuracy": 0.5},
                "0.5 is what guessing gets. Average the share of the sick who are flagged with the "
                "share of the healthy who are cleared.",
            ),
            *(if_unequal if recall != specificity else []),
        ],
        also_right=[{"balanced_accuracy": f"{balanced:.1%}", "mcc": float(f"{mcc:.2g}")}],
    )


def draw_town(rng: Random) -> tuple[float, float, int]:
    """Whole people out of 1,000. The rates differ, so that plain accuracy is not right by luck."""
    while True:
        recall, specificity = rng.randint(12, 19) / 20, rng.randint(14, 19) / 20
        if recall != specificity:
            return recall, specificity, rng.choice([2, 4, 6, 8])


RARE_DISEASE_MCC = varied(rare_disease_mcc, 0.90, 0.90, 2, draw=draw_town)


def my_kappa(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return Cohen's kappa: how far accuracy has come from chance towards 1."""
    n = tp + fp + fn + tn
    accuracy = (tp + tn) / n
    flagged, prevalence = (tp + fp) / n, (tp + fn) / n
    chance = flagged * prevalence + (1 - flagged) * (1 - prevalence)
    return (accuracy - chance) / (1 - chance)


def kappa_in_counts(tp: int, fp: int, fn: int, tn: int) -> float:
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def beyond(chance: float, tp: int, fp: int, fn: int, tn: int) -> float:
    return ((tp + tn) / (tp + fp + fn + tn) - chance) / (1 - chance)


def by_chance(chance: Callable[[float, float], float]) -> object:
    """A wrong kappa, with its own chance, made from the share flagged and the prevalence."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        n = tp + fp + fn + tn
        return beyond(chance((tp + fp) / n, (tp + fn) / n), tp, fp, fn, tn)

    return wrong


def by_last_step(formula: Callable[[float, float], float]) -> object:
    """A wrong kappa, which has the right accuracy and chance and then applies this formula."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        n = tp + fp + fn + tn
        return formula((tp + tn) / n, ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2)

    return wrong


def kappa_of_balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> float:
    n = tp + fp + fn + tn
    chance = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2
    return ((tp / (tp + fn) + tn / (tn + fp)) / 2 - chance) / (1 - chance)


def kappa_with_chance_as_a_count(tp: int, fp: int, fn: int, tn: int) -> float:
    lucky = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / (tp + fp + fn + tn)
    return beyond(lucky, tp, fp, fn, tn)


MY_KAPPA = Function(
    reference=my_kappa,
    library=taught.up_to(3, but=".kappa cohen_kappa_score"),
    title="Cohen's kappa",
    prompt="""
        Turn the calculation above into a function. Chance is the accuracy of a guesser who flags the
        same share of cases as the model does, but at random. Both classes always occur, so chance
        is always below 1.
    """,
    examples=[(2, 2, 0, 4), (0, 0, 5, 95), (2, 0, 0, 3), (1, 3, 2, 1)],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "You need three shares of all the cases: those right, those flagged and those positive.",
        "The guesser is right by flagging a positive, or by clearing a negative. Add the two chances.",
        "`chance = flagged * prevalence + (1 - flagged) * (1 - prevalence)`",
    ],
    working="""
        A guesser's flags are independent of the truth, so the chances multiply. Kappa is the share
        of the room between that guesser and perfection which the model covers.
    """,
    mistakes=[
        Mistake(
            "chance taken as one half",
            lambda *c: beyond(0.5, *c),
            "You take chance to be 0.5, so a dummy does well on a rare class. Chance depends on "
            "the prevalence and on the share that is flagged.",
        ),
        Mistake(
            "chance from the flags alone",
            by_chance(lambda f, p: f * p),
            "Your guesser is right only by flagging positives. It also clears negatives by luck.",
        ),
        Mistake(
            "chance taken as the dummy's accuracy",
            by_chance(lambda f, p: max(p, 1 - p)),
            "You compare with the dummy. Kappa's guesser flags as many cases as the model does.",
        ),
        Mistake(
            "chance as a count",
            kappa_with_chance_as_a_count,
            "Your chance is a number of cases, but your accuracy is a share. Divide chance by the "
            "total once more.",
        ),
        Mistake(
            "chance from the cleared alone",
            by_chance(lambda f, p: (1 - f) * (1 - p)),
            "Your guesser is right only by clearing negatives. It also flags positives by luck.",
        ),
        Mistake(
            "chance from the prevalence alone",
            by_chance(lambda f, p: p**2 + (1 - p) ** 2),
            "Your guesser flags as many cases as are positive. It should flag as many as the model.",
        ),
        Mistake(
            "chance from the share flagged alone",
            by_chance(lambda f, p: f**2 + (1 - f) ** 2),
            "Your chance ignores the prevalence. A random flag is right when the case is positive.",
        ),
        Mistake(
            "the chance of being wrong",
            by_chance(lambda f, p: f * (1 - p) + (1 - f) * p),
            "Your chance is how often the guesser is wrong. Pair the flagged with the positives.",
        ),
        Mistake(
            "the two chances multiplied",
            by_chance(lambda f, p: f * p * (1 - f) * (1 - p)),
            "You multiply the guesser's two ways of being right. Either will do, so add them.",
        ),
        Mistake(
            "the two chances averaged",
            by_chance(lambda f, p: (f * p + (1 - f) * (1 - p)) / 2),
            "You average the guesser's two ways of being right. Either will do, so add them.",
        ),
        Mistake(
            "chance taken as the prevalence",
            by_chance(lambda f, p: p),
            "Your chance is the accuracy of flagging everybody. The guesser flags as the model does.",
        ),
        Mistake(
            "chance taken as the share flagged",
            by_chance(lambda f, p: f),
            "Your chance is how often the guesser flags. It should be how often it is right.",
        ),
        Mistake(
            "chance taken as flagging nobody",
            by_chance(lambda f, p: 1 - p),
            "Your chance is the accuracy of flagging nobody. The guesser flags as the model does.",
        ),
        Mistake(
            "the chapter's chance",
            lambda *c: beyond(0.8816, *c),
            "You take chance to be 0.8816, which holds for one test only. Work it out from the counts.",
        ),
        Mistake(
            "not rescaled",
            by_last_step(lambda a, c: a - c),
            "That is how far accuracy is above chance. What share is that of the way to 1?",
        ),
        Mistake(
            "divided by chance",
            by_last_step(lambda a, c: (a - c) / c),
            "You divide the gain by chance. Divide by the room that is left above chance.",
        ),
        Mistake(
            "divided by the error rate",
            by_last_step(lambda a, c: (a - c) / (1 - a)),
            "You divide by the room above accuracy. The way to perfection starts from chance.",
        ),
        Mistake(
            "chance not taken off the top",
            by_last_step(lambda a, c: a / (1 - c)),
            "Your top is the whole accuracy. Only the part above chance counts.",
        ),
        Mistake(
            "chance for kappa",
            by_last_step(lambda a, c: c),
            "That is chance itself. Now ask how far accuracy has come from there towards 1.",
        ),
        Mistake(
            "the sign reversed",
            lambda *c: -my_kappa(*c),
            "Your sign is reversed. A model that beats chance should be above 0.",
        ),
        Mistake(
            "clipped at 0",
            lambda *c: max(0.0, my_kappa(*c)),
            "You return 0 for a model that is worse than chance. Kappa is negative there.",
        ),
        Mistake(
            "balanced accuracy for accuracy",
            kappa_of_balanced_accuracy,
            "You start from balanced accuracy. Kappa starts from plain accuracy, as chance does.",
        ),
    ],
    also_right=[kappa_in_counts],
)

EXERCISES = [MY_BALANCED_ACCURACY, MY_MCC, SWAP_BY_HAND, RARE_DISEASE_MCC, MY_KAPPA]

QUESTIONS = [
    Question(
        "On a large test set, a model has an MCC of −0.85. What is the likeliest explanation?",
        Option(
            "Its two labels were exchanged somewhere",
            "Being so reliably wrong takes knowledge. Reverse every prediction and MCC is 0.85.",
        ),
        [
            Option("It has learnt nothing from its training", "Knowing nothing gives about 0."),
            Option("It always predicts the commoner class", "A constant guess is given exactly 0."),
            Option(
                "The positive class is very rare in the test set",
                "Rarity pulls MCC towards 0. It cannot change the sign.",
            ),
        ],
    ),
    Question(
        "Two teams score the same predictions on the same patients. One reports F1 0.97 and the "
        "other F1 0.45, and neither has made a mistake. What will their MCCs be?",
        Option(
            "Exactly equal to each other",
            "The teams must have called different classes positive, and MCC does not care which.",
        ),
        [
            Option(
                "Equal in size, opposite in sign",
                "The sign flips if only the predictions are reversed. Renaming changes both lists.",
            ),
            Option(
                "Higher for the team with 0.97",
                "That team only chose the commoner class as positive, which moves F1 alone.",
            ),
            Option("Both close to zero", "Nothing here says that the model is guessing."),
        ],
    ),
    Question(
        "A disease affects 1 person in 1,000. A test for it has a balanced accuracy of 0.95, with "
        "both classes treated equally well. What should you expect of its flags?",
        Option(
            "Nearly all are false alarms",
            "It flags about 50 healthy people for each sick one. Balanced accuracy cannot see that.",
        ),
        [
            Option("About 95% are right", "That holds only where half the people are sick."),
            Option("About half are right", "That would need about 5% of people to be sick."),
            Option(
                "Most of the sick never get one",
                "Recall is 0.95, so nearly all of the sick are flagged.",
            ),
        ],
    ),
    Question(
        "A model ignores its input and flags 90% of cases at random. Of the cases, 90% are "
        "positive. Which scores do you expect?",
        Option(
            "F1 0.90, balanced accuracy 0.50, MCC 0",
            "Precision is the prevalence and recall is 0.90, so F1 looks fine. The others see luck.",
        ),
        [
            Option(
                "F1 0.50, balanced accuracy 0.50, MCC 0",
                "F1 has no fixed level for guessing. Here precision and recall are both 0.90.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.82, MCC 0",
                "0.82 is the plain accuracy. Recall 0.90 and specificity 0.10 average 0.50.",
            ),
            Option(
                "F1 0.90, balanced accuracy 0.50, MCC 0.50",
                "MCC runs from −1 to 1, so guessing sits at 0.",
            ),
        ],
    ),
    Question(
        "One hospital reports MCC 0.70 for its test, where 30% of patients are sick. Another "
        "reports 0.45 for a different test, where 1% are. Which test is better?",
        Option(
            "You need each one's recall and specificity",
            "MCC moves with prevalence. Those two rates let you compare the tests in one population.",
        ),
        [
            Option(
                "The first, since MCC allows for imbalance",
                "MCC keeps guessing at 0, but a good test's MCC still falls as positives get rare.",
            ),
            Option(
                "The second, since its task is so much harder",
                "It may be better, but you must work that out at a common prevalence.",
            ),
            Option(
                "Whichever of the two has the higher kappa",
                "Kappa moves with prevalence too.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What is balanced accuracy, and what does a constant guess get?",
        "The average of recall and specificity. A constant guess gets 0.5 at any prevalence.",
    ),
    Card(
        "What is MCC, and what do −1, 0 and 1 mean?",
        "The correlation between truth and prediction: always wrong, unrelated, and always right.",
    ),
    Card(
        "When is the formula for MCC 0/0, and what is reported then?",
        "When the truth or the prediction never varies. The convention is to report 0.",
    ),
    Card(
        "Of accuracy, F1, balanced accuracy and MCC, which changes when the classes are swapped?",
        "Only F1, because it counts TP and ignores TN.",
    ),
    Card(
        "Name two things that MCC does not settle.",
        "It moves with prevalence, and it does not know what a miss or a false alarm costs.",
    ),
]
