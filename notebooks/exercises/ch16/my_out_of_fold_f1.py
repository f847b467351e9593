"""Exercise 16.8: a threshold tuned out of fold."""

from random import Random

import numpy as np

from labkit.practice.definitions import Function, Mistake

from .. import draws, taught
from .resampling import f1_of

Case = tuple[list[int], list[float], list[int]]


def my_out_of_fold_f1(y_true: list[int], y_score: list[float], folds: list[int]) -> float:
    """Return the F1 when each fold uses the threshold that is best on the others."""
    import numpy as np

    truth, scores = np.array(y_true), np.array(y_score)
    flags = np.zeros(len(truth))
    for fold in set(folds):
        held_out = np.array(folds) == fold
        other_truth, other_scores = truth[~held_out], scores[~held_out]
        results = []
        for threshold in set(other_scores):
            flagged = other_scores >= threshold
            tp = other_truth[flagged].sum()
            results.append((2 * tp / (other_truth.sum() + flagged.sum()), threshold))
        _, best = max(results)
        flags[held_out] = scores[held_out] >= best
    return float(2 * (truth * flags).sum() / (truth.sum() + flags.sum()))


def with_small_helpers(y_true: list[int], y_score: list[float], folds: list[int]) -> float:
    import numpy as np

    truth, scores = np.array(y_true), np.array(y_score)

    def f1(labels: np.ndarray, flagged: np.ndarray) -> float:
        return 2 * labels[flagged].sum() / (labels.sum() + flagged.sum())

    def tune(rows: np.ndarray) -> float:
        candidates = sorted(set(scores[rows]), reverse=True)
        f1s = [f1(truth[rows], scores[rows] >= each) for each in candidates]
        return candidates[np.argmax(f1s)]

    best = {fold: tune(np.array(folds) != fold) for fold in set(folds)}
    thresholds = np.array([best[fold] for fold in folds])
    return f1(truth, scores >= thresholds)


def with_a_slip(slip: str) -> object:
    """A wrong answer, which is the right method with one thing changed."""

    def wrong(y_true: list[int], y_score: list[float], folds: list[int]) -> float:
        truth, scores = np.array(y_true), np.array(y_score)
        flags = np.zeros(len(truth), dtype=bool)
        held_out_f1s, tuning_f1s = [], []
        for fold in set(folds):
            held_out = np.array(folds) == fold
            rows = ~held_out
            if slip == "every row":
                rows = np.ones(len(truth), dtype=bool)
            elif slip == "own fold":
                rows = held_out
            candidates = sorted(set(scores[rows]), reverse=slip != "lowest")
            f1s = [f1_of(truth[rows], scores[rows] >= each) for each in candidates]
            best = candidates[np.argmax(f1s)]
            flags[held_out] = (
                scores[held_out] > best if slip == "above" else scores[held_out] >= best
            )
            held_out_f1s.append(f1_of(truth[held_out], flags[held_out]))
            tuning_f1s.append(max(f1s))
        if slip == "averaged":
            return float(np.mean(held_out_f1s))
        if slip == "tuning rows":
            return float(np.mean(tuning_f1s))
        return f1_of(truth, flags)

    return wrong


def draw_folds(rng: Random, size: int) -> Case:
    """Every fold has both classes."""
    cases = []
    for fold in range(rng.randint(2, 4)):
        truth, scores = draws.truth_and_scores(rng, 2 + size // 4)
        cases += [(label, score, fold) for label, score in zip(truth, scores, strict=True)]
    rng.shuffle(cases)
    y_true, y_score, folds = map(list, zip(*cases, strict=True))
    return y_true, y_score, folds


def at_the_clinic() -> Case:
    """The positives go to the two folds in turn, and so do the negatives."""
    truth, scores = draws.few_thyroid_scores()
    return truth, scores, [truth[:row].count(label) % 2 for row, label in enumerate(truth)]


MY_OUT_OF_FOLD_F1 = Function(
    reference=my_out_of_fold_f1,
    library=taught.NOTHING,
    points=3,
    title="tuning out of fold",
    prompt="""
        `folds` gives each row's fold, and every fold has both classes. Hold out each fold in turn,
        and tune on the rows that are not held out. To tune, try each score of those rows as the
        threshold. If several thresholds have the best F1, take the highest of those thresholds.
    """,
    examples=[
        ([1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1], [0, 0, 1, 1]),
        ([1, 0, 0, 1, 1, 0], [0.9, 0.7, 0.6, 0.4, 0.5, 0.1], [0, 0, 0, 0, 1, 1]),
    ],
    draw=draw_folds,
    real=at_the_clinic,
    hints=[
        "Make an array of zeros for the flags. Loop over `set(folds)`, and fill in one fold's flags "
        "in each turn. Work out the final F1 after the loop.",
        "`held_out = np.array(folds) == fold` is a mask, and `~held_out` is the other rows. On those "
        "rows, make a list of `(f1, threshold)` pairs. `max` of that list picks the best F1, and "
        "then the highest threshold.",
    ],
    working="The threshold for each fold is chosen without that fold's rows. So the F1 is a fair "
    "estimate of what tuning gives on new cases.",
    mistakes=[
        Mistake(
            "tuned on every row",
            with_a_slip("every row"),
            "You tune on all the rows, including the fold that you then test. That makes F1 look "
            "too good. Leave the fold out while you tune.",
        ),
        Mistake(
            "tuned on the fold itself",
            with_a_slip("own fold"),
            "You tune on the held-out fold itself. Tune on all the other rows.",
        ),
        Mistake(
            "the folds' F1 averaged",
            with_a_slip("averaged"),
            "You average the folds' own F1 values. Some libraries do that, but here we want one F1 "
            "from all the flags together.",
        ),
        Mistake(
            "the F1 of the tuning rows",
            with_a_slip("tuning rows"),
            "You average the best F1 values that you found on the tuning rows. Use each threshold "
            "on its held-out fold instead.",
        ),
        Mistake(
            "the lowest of the best",
            with_a_slip("lowest"),
            "When several thresholds have the best F1, you take the lowest. Take the highest.",
        ),
        Mistake(
            "above the threshold",
            with_a_slip("above"),
            "You do not flag a held-out score that equals the threshold. Use `>=`.",
        ),
    ],
    also_right=[with_small_helpers],
)
