"""Exercise 3.2: MCC."""

import math
from collections.abc import Callable

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_mcc(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return the Matthews correlation coefficient, or 0.0 if a row or a column is empty."""
    totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    if totals == 0:
        return 0.0
    return (tp * tn - fp * fn) / totals**0.5


def mcc_by_rows_and_columns(tp: int, fp: int, fn: int, tn: int) -> float:
    import math

    rows = (tn + fp) * (fn + tp)
    columns = (tn + fn) * (fp + tp)
    if rows == 0 or columns == 0:
        return 0.0
    return (tp * tn - fp * fn) / math.sqrt(rows * columns)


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
    """A wrong MCC, whose numerator is `top(tp, fp, fn, tn)`."""

    def wrong(*counts: int) -> float:
        totals = totals_product(*counts)
        if totals == 0:
            return 0.0
        return top(*counts) / totals**0.5

    return wrong


def under_the_root(bottom: Callable[[int, int, int, int], float]) -> object:
    """A wrong MCC, which divides by the root of `bottom(tp, fp, fn, tn)`."""

    def wrong(*counts: int) -> float:
        totals = totals_product(*counts)
        if totals == 0:
            return math.nan  # so that the learner's guard is ignored
        return my_mcc(*counts) * (totals / bottom(*counts)) ** 0.5

    return wrong


def guarded_by(guard: Callable[[int, int, int, int], int]) -> object:
    """The right formula with a wrong guard: it returns 0.0 only if `guard(tp, fp, fn, tn)` is 0."""

    def wrong(*counts: int) -> float:
        if not guard(*counts):
            return 0.0
        if totals_product(*counts) == 0:
            return math.nan
        return my_mcc(*counts)

    return wrong


MY_MCC = Function(
    reference=my_mcc,
    library=taught.up_to(3, but=".mcc matthews_corrcoef"),
    title="MCC",
    prompt="""
        Return 0.0 if any row or column of the matrix adds up to 0. If only one *cell* is 0, the
        formula still works. The square root of `x` is `x**0.5`.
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
    working="If any of the four totals is 0, their product is 0. So you need only test the product.",
    mistakes=[
        Mistake(
            "no square root",
            lambda *counts: my_mcc(*counts) / (totals_product(*counts) or 1) ** 0.5,
            "Your results are far too near 0. The product of the totals goes under a square root.",
        ),
        Mistake(
            "no guard for an empty total",
            lambda tp, fp, fn, tn: (tp * tn - fp * fn) / totals_product(tp, fp, fn, tn) ** 0.5,
            "An empty row or column makes you divide by zero. Return 0.0 there.",
        ),
        Mistake(
            "the sign reversed",
            lambda *counts: -my_mcc(*counts),
            "Your sign is reversed. Start with the right answers, TP × TN, and subtract the "
            "errors, FP × FN.",
        ),
        Mistake(
            "an empty cell taken for an empty total",
            lambda *counts: my_mcc(*counts) if all(counts) else 0.0,
            "You return 0 when any one cell is 0, so a perfect model would get 0. Test the totals.",
        ),
        Mistake(
            "negative values lost",
            lambda *counts: abs(my_mcc(*counts)),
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
            lambda *counts: 2 * my_mcc(*counts) / (totals_product(*counts) or 1) ** 0.5,
            "You divide by half of the product, not by its root. For a square root, write `x**0.5`: "
            "Python reads `x**1/2` as half of x.",
        ),
        Mistake(
            "clipped at 0",
            lambda *counts: max(0.0, my_mcc(*counts)),
            "You return 0 for a model that is worse than guessing. MCC goes down to −1.",
        ),
        Mistake(
            "rescaled from 0 to 1",
            lambda *counts: (my_mcc(*counts) + 1) / 2 if totals_product(*counts) else math.nan,
            "Your results run from 0 to 1, with guessing at 0.5. MCC runs from −1 to 1.",
        ),
        Mistake(
            "0 when nothing is caught",
            lambda tp, fp, fn, tn: my_mcc(tp, fp, fn, tn) if tp else 0.0,
            "You return 0 whenever TP is 0, as F1 does. A model that is always wrong should get −1.",
        ),
        Mistake(
            "a guard for nobody flagged only",
            guarded_by(lambda tp, fp, fn, tn: tp + fp),
            "You handle a model that flags nobody, but any of the four totals can be 0.",
        ),
        Mistake(
            "a guard for the columns only",
            guarded_by(lambda tp, fp, fn, tn: (tp + fp) * (tn + fn)),
            "You handle an empty column, but divide by zero when a true class is empty.",
        ),
        Mistake(
            "a guard for the rows only",
            guarded_by(lambda tp, fp, fn, tn: (tp + fn) * (tn + fp)),
            "You handle an empty row, but divide by zero when the prediction never varies.",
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
            "Your top is TP × TN alone, so guessing would not get 0. Subtract the product of "
            "the errors.",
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
            under_the_root(lambda *counts: 2 * sum(counts)),
            "You add the four totals under the root. They are multiplied.",
        ),
        Mistake(
            "cells for totals",
            under_the_root(lambda *counts: math.prod(counts)),
            "You multiply the four cells under the root. Multiply the two row totals and the two "
            "column totals instead.",
        ),
        Mistake(
            "two totals of the four",
            under_the_root(lambda tp, fp, fn, tn: (tp + fp) * (tp + fn)),
            "Under the root you have only the totals that hold TP. The two that hold TN belong too.",
        ),
    ],
    also_right=[mcc_by_rows_and_columns, mcc_as_a_correlation, mcc_with_numpy],
)
