"""Exercise 1.4: F1 from the predictions."""

from collections.abc import Callable
from math import nan

from labkit.metrics import Counts
from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from ..slips import on_labels
from .my_f1 import my_f1


def f1_from_labels(y_true: list[int], y_pred: list[int]) -> float:
    """Return F1, or 0.0 if no positive is caught. In both lists, 1 is positive."""
    from labkit import Counts

    counts = Counts.from_labels(y_true, y_pred)
    if counts.tp == 0:
        return 0.0
    return 2 * counts.tp / (2 * counts.tp + counts.fp + counts.fn)


def f1_from_totals(y_true: list[int], y_pred: list[int]) -> float:
    import numpy as np

    sick = np.array(y_true) == 1
    flagged = np.array(y_pred) == 1
    caught = (sick & flagged).sum()
    if caught == 0:
        return 0.0
    return 2 * caught / (sick.sum() + flagged.sum())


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
        "`counts = Counts.from_labels(y_true, y_pred)` does the counting. TP is then `counts.tp`.",
        "Skip precision and recall, and use the form in counts. Return 0.0 first if TP is 0.",
    ],
    working="""
        The form in counts needs only one division. If you find precision and recall first, you need
        three. The bottom of the fraction is also the number of positives plus the number flagged.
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
            "You pair recall with specificity. The other rate in F1 is a share of the flagged "
            "cases.",
        ),
        Mistake(
            "0 taken as positive",
            when_caught(lambda tp, fp, fn, tn: 2 * tn / (2 * tn + fp + fn) if tn else nan),
            "That is the F1 of the negative class: you have TN where TP belongs.",
        ),
    ],
    also_right=[f1_from_totals, f1_from_two_rates],
)
