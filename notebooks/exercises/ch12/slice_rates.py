"""Exercise 12.1: one slice's rates."""

from collections.abc import Callable
from random import Random

from labkit import samples
from labkit.metrics import Counts
from labkit.practice.definitions import Function, Mistake

from .. import draws, taught
from ..slips import counts_of

Case = tuple[list[int], list[int], list[str], str]


def slice_rates(
    y_true: list[int], y_pred: list[int], names: list[str], wanted: str
) -> tuple[float, float]:
    """Return (recall, FPR) among the cases whose name is `wanted`."""
    rows = [i for i in range(len(names)) if names[i] == wanted]
    sick = [y_pred[i] for i in rows if y_true[i] == 1]
    well = [y_pred[i] for i in rows if y_true[i] == 0]
    return sum(sick) / len(sick), sum(well) / len(well)


def rates_with_a_mask(
    y_true: list[int], y_pred: list[int], names: list[str], wanted: str
) -> tuple[float, float]:
    import numpy as np

    from labkit import Counts

    rows = np.array(names) == wanted
    counts = Counts.from_labels(np.array(y_true)[rows], np.array(y_pred)[rows])
    return counts.recall, counts.fpr


def from_counts(rates: Callable[[Counts, Counts], object], inside: bool = True) -> object:
    """A wrong answer, which returns `rates(the slice's counts, everybody's counts)`."""

    def wrong(y_true: list[int], y_pred: list[int], names: list[str], wanted: str) -> object:
        if inside:
            rows = [row for row, name in enumerate(names) if name == wanted]
        else:
            rows = [row for row, name in enumerate(names) if name != wanted]
        tp, fp, fn, tn = counts_of([y_true[row] for row in rows], [y_pred[row] for row in rows])
        return rates(Counts(tp=tp, fp=fp, fn=fn, tn=tn), Counts.from_labels(y_true, y_pred))

    return wrong


def draw_slices(rng: Random, size: int) -> Case:
    """Every slice has both classes, and a flagged case."""
    names = rng.sample(["north", "south", "east", "west"], rng.randint(2, 3))
    cases = []
    for name in names:
        truth, flags = draws.truth_and_predictions(rng, rng.randint(2, size + 1))
        flags[rng.randrange(len(flags))] = 1
        cases += [(label, flag, name) for label, flag in zip(truth, flags, strict=True)]
    rng.shuffle(cases)
    y_true, y_pred, of_rows = map(list, zip(*cases, strict=True))
    return y_true, y_pred, of_rows, rng.choice(names)


def men_at_the_clinic() -> Case:
    truth, scores = draws.thyroid_scores(rows=1000)
    sexes = ["women" if female else "men" for female in samples.thyroid("TSH").features[:1000, 1]]
    return truth, [int(score >= 0.049) for score in scores], sexes, "men"


SLICE_RATES = Function(
    reference=slice_rates,
    library=taught.up_to(12),
    title="one slice's rates",
    prompt="""
        `names` gives the name of each case's slice. Find the recall and the FPR of the slice whose
        name is `wanted`. That slice always has at least one positive and one negative.
    """,
    examples=[
        ([1, 1, 0, 1, 0], [1, 1, 1, 0, 0], ["a", "b", "b", "a", "a"], "a"),
        ([1, 1, 1, 0, 0, 0, 0, 1, 0], [1, 1, 0, 1, 0, 0, 0, 1, 1], [*"bbbbbbbaa"], "b"),
    ],
    draw=draw_slices,
    real=men_at_the_clinic,
    hints=[
        "First throw away every case outside the slice. What is left is an ordinary test set.",
        "`rows = np.array(names) == wanted` is a mask. Use it on both the truth and the "
        "predictions, and then find TP / (TP + FN) and FP / (FP + TN).",
    ],
    working="A slice is a small test set of its own. Both the top and the bottom of each rate "
    "come from inside it.",
    mistakes=[
        Mistake(
            "the slice ignored",
            from_counts(lambda part, whole: (whole.recall, whole.fpr)),
            "Those are the rates for everybody. Keep only the cases whose name is `wanted`.",
        ),
        Mistake(
            "everybody else",
            from_counts(lambda part, whole: (part.recall, part.fpr), inside=False),
            "Those are the rates of the cases outside the slice. Keep the cases inside it.",
        ),
        Mistake(
            "divided by everybody's classes",
            from_counts(lambda part, whole: (part.tp / whole.positives, part.fp / whole.negatives)),
            "You count TP and FP in the slice, but divide by everybody's positives and negatives. "
            "A small slice would always seem to have a low recall.",
        ),
        Mistake(
            "recall over everybody's positives",
            from_counts(lambda part, whole: (part.tp / whole.positives, part.fpr)),
            "Your FPR is right, but your recall divides by the positives of every slice.",
        ),
        Mistake(
            "FPR over everybody's negatives",
            from_counts(lambda part, whole: (part.recall, part.fp / whole.negatives)),
            "Your recall is right, but your FPR divides by the negatives of every slice.",
        ),
        Mistake(
            "divided by the slice's size",
            from_counts(lambda part, whole: (part.tp / part.total, part.fp / part.total)),
            "You divide by the whole slice. Recall is a share of its positives, and FPR of its "
            "negatives.",
        ),
        Mistake(
            "FPR over the slice's size",
            from_counts(lambda part, whole: (part.recall, part.fp / part.total)),
            "You divide the false alarms by the whole slice. FPR is a share of its negatives.",
        ),
        Mistake(
            "specificity for FPR",
            from_counts(lambda part, whole: (part.recall, part.specificity)),
            "Your second value is the share of negatives that are cleared. FPR is the share flagged.",
        ),
        Mistake(
            "precision for recall",
            from_counts(lambda part, whole: (part.precision, part.fpr)),
            "Your first value is precision, a share of the flagged. Recall is a share of the sick.",
        ),
        Mistake(
            "false alarms among the flagged",
            from_counts(lambda part, whole: (part.recall, part.fp / part.flagged)),
            "Your second value divides the false alarms by the flagged. FPR divides by the negatives.",
        ),
        Mistake(
            "the miss rate",
            from_counts(lambda part, whole: (1 - part.recall, part.fpr)),
            "Your first value is the share of positives that are missed. Recall is the share caught.",
        ),
        Mistake(
            "the other way round",
            from_counts(lambda part, whole: (part.fpr, part.recall)),
            "Both values are right. Return recall first.",
        ),
        Mistake(
            "counts for rates",
            from_counts(lambda part, whole: (part.tp, part.fp)),
            "Those are the slice's TP and FP. Slices differ in size, so turn each into a rate.",
        ),
    ],
    also_right=[rates_with_a_mask],
)
