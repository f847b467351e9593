"""Exercise 3.1: balanced accuracy."""

from collections.abc import Callable

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from ..slips import on_labels


def my_balanced_accuracy(y_true: list[int], y_pred: list[int]) -> float:
    """Return the average of recall and specificity. In both lists, 1 is positive."""
    from labkit import Counts

    counts = Counts.from_labels(y_true, y_pred)
    recall = counts.tp / (counts.tp + counts.fn)
    specificity = counts.tn / (counts.tn + counts.fp)
    return (recall + specificity) / 2


def accuracy_class_by_class(y_true: list[int], y_pred: list[int]) -> float:
    import numpy as np

    truth = np.array(y_true)
    right = np.array(y_pred) == truth
    return (right[truth == 1].mean() + right[truth == 0].mean()) / 2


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
            "You average recall with precision. The second rate here is the share of the "
            "negatives that are right.",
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
            "That is recall alone. The negatives have a rate too, and it has the same weight.",
        ),
    ],
    also_right=[accuracy_class_by_class],
)
