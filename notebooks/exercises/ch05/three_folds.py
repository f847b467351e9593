"""Exercise 5.5: three folds on paper."""

from random import Random
from statistics import mean, median

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

from ..tables import table_of

Fold = tuple[float, int, int, int]  # its threshold, TP, FP and FN


def three_folds(*folds: Fold) -> Problem:
    """One threshold is so far from the others that the mean lies beyond them both."""

    def f1_of(tp: int, fp: int, fn: int) -> float:
        return 2 * tp / (2 * tp + fp + fn)

    thresholds, counts = [fold[0] for fold in folds], [fold[1:] for fold in folds]
    tp, fp, fn = map(sum, zip(*counts, strict=True))
    middle, f1s = median(thresholds), [f1_of(*fold) for fold in counts]
    odd = max(thresholds, key=lambda threshold: abs(threshold - middle))
    luckiest = thresholds[f1s.index(max(f1s))]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    mean_precision = mean(tp / (tp + fp) for tp, fp, _ in counts)
    others = [fold[1:] for fold in folds if fold[0] != odd]

    def one_fold(threshold: float) -> Mistake:
        if threshold == luckiest:
            name = "the best fold's threshold"
            message = (
                "That is the threshold of the fold that did best. If you choose by the validation "
                "results, you are tuning on the validation sets, and the test is no longer fair."
            )
        elif threshold == thresholds[1]:
            name = "the middle row for the median"
            message = "That is the middle row. Sort the thresholds before you take the middle one."
        else:
            end = "highest" if threshold > middle else "lowest"
            name = f"the {end} threshold"
            message = f"That is the {end} of the three. Use one that is typical of them."
        return Mistake(name, {"threshold": threshold}, message)

    rows: list[tuple[object, ...]] = [
        (i, f"{t:.2f}", *rest) for i, (t, *rest) in enumerate(folds, 1)
    ]
    return Problem(
        name="three_folds",
        title="three folds on paper",
        prompt=f"""
            Each row is one fold. Its threshold was tuned on the other two folds. Its counts come
            from using that threshold on the fold itself.

            {table_of("fold | threshold | TP | FP | FN", rows)}

            Combine them as `out_of_fold_threshold` does. Which threshold does it give, and what F1
            do you report?
        """,
        answer={"threshold": middle, "f1": f1_of(tp, fp, fn)},
        points=2,
        hints=[
            "One fold's threshold is far from the others. Which kind of average ignores it?",
            "Add up each column of counts first. Then F1 is 2TP / (2TP + FP + FN).",
        ],
        steps=[
            Step("TP in all folds", tp),
            Step("FP in all folds", fp),
            Step("FN in all folds", fn),
        ],
        from_counts=lambda tp, fp, fn: {"f1": f1_of(tp, fp, fn)},
        working=f"""
            The median threshold is {middle:.2f}. Together the folds have TP {tp}, FP {fp} and FN
            {fn}, so F1 is {2 * tp}/{2 * tp + fp + fn} = {f1_of(tp, fp, fn):.3f}.
        """,
        mistakes=[
            Mistake(
                "the mean threshold",
                {"threshold": mean(thresholds)},
                "That is the mean, which one unusual fold has pulled "
                f"{'above' if odd > middle else 'below'} both of the others.",
            ),
            *(one_fold(threshold) for threshold in thresholds if threshold != middle),
            Mistake(
                "the odd threshold dropped",
                {"threshold": (sum(thresholds) - odd) / 2},
                "That is the mean of the two that are close. No fold need be dropped: one kind of "
                "average is not moved by an unusual value.",
            ),
            Mistake(
                "the mean of the folds' F1",
                {"f1": mean(f1s)},
                "That is the mean of three values of F1, each from few cases. Add up the counts, and "
                "work out F1 once.",
            ),
            Mistake(
                "the median of the folds' F1",
                {"f1": median(f1s)},
                "That is one fold's F1, the middle of the three. Every case should count in the "
                "estimate, so add up the counts.",
            ),
            Mistake(
                "the best fold's F1",
                {"f1": max(f1s)},
                "That is the luckiest fold alone. Every case should count in the estimate.",
            ),
            Mistake(
                "the worst fold's F1",
                {"f1": min(f1s)},
                "That is the unluckiest fold alone. Every case should count in the estimate.",
            ),
            Mistake(
                "recall for F1",
                {"f1": recall},
                "That is the recall of all the folds together. F1 counts the false alarms too.",
            ),
            Mistake(
                "precision for F1",
                {"f1": precision},
                "That is the precision of all the folds together. F1 counts the misses too.",
            ),
            Mistake(
                "the odd fold dropped",
                {"f1": f1_of(*map(sum, zip(*others, strict=True)))},
                "That F1 leaves out the unusual fold. Tuning can go wrong like that, so its cases "
                "belong in the estimate.",
            ),
            Mistake(
                "F1 of the mean rates",
                {"f1": 2 * mean_precision * recall / (mean_precision + recall)},
                "That is the F1 of the folds' mean precision and mean recall. Add up the counts, and "
                "not the rates.",
            ),
            Mistake(
                "the plain mean for F1",
                {"f1": (precision + recall) / 2},
                "That equals the plain mean of the overall precision and recall, and F1 is their "
                "harmonic mean. If you used F1's formula, add up the columns again.",
            ),
            Mistake(
                "TP not doubled",
                {"f1": tp / (tp + fp + fn)},
                "That is TP / (TP + FP + FN). In F1, TP counts twice, above and below.",
            ),
        ],
        also_right=[
            {"threshold": f"{middle:.2f}", "F1": f"{2 * tp}/{2 * tp + fp + fn}"},
            {"threshold": middle, "f1": round(f1_of(tp, fp, fn), 2)},
        ],
    )


def draw_folds(rng: Random) -> tuple[Fold, ...]:
    """Each fold has as many positives, and a higher threshold flags fewer cases."""
    positives, low = rng.choice([10, 12, 15]), rng.randrange(10, 27, 2)
    near, far = rng.choice([4, 6, 8]), rng.randrange(34, 49, 2)
    if rng.random() < 0.5:
        hundredths = [low, low + near, low + far]
        fps = [rng.randint(7, 14), rng.randint(5, 12), rng.randint(0, 2)]
        tps = [positives - rng.randint(1, 2), positives - rng.randint(2, 4), rng.randint(1, 3)]
    else:
        hundredths = [low, low + far - near, low + far]
        fps = [rng.randint(18, 30), rng.randint(2, 6), rng.randint(1, 4)]
        tps = [
            positives - 1,
            positives // 2 + rng.randint(0, 2),
            positives // 2 - rng.randint(0, 2),
        ]
    folds = [
        (h / 100, tp, fp, positives - tp) for h, tp, fp in zip(hundredths, tps, fps, strict=True)
    ]
    return tuple(rng.sample(folds, 3))


THREE_FOLDS = varied(
    three_folds, (0.20, 8, 12, 2), (0.62, 1, 0, 9), (0.14, 9, 8, 1), draw=draw_folds
)
