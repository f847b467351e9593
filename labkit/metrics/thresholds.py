"""Choose a threshold, and estimate honestly what it will give on new data."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.arithmetic import plain
from labkit.metrics.classes import Label
from labkit.metrics.counts import Counts
from labkit.metrics.folds import stratified_folds
from labkit.metrics.objectives import BestThreshold, Goal, Objective
from labkit.metrics.ranking import Cases, as_cases, tally, tally_at_positives
from labkit.metrics.sweeps import as_sweep
from labkit.metrics.validation import Array, as_scores

# Flagging more negatives and no more positives always makes these worse, so the best threshold
# can only be a positive's score, or infinity.
HURT_BY_EVERY_FALSE_ALARM = ("f1", "youden", "euclidean", "accuracy")


@dataclass(frozen=True, eq=False)
class OutOfFoldThreshold:
    """A threshold to deploy, and what tuning gave on rows that it had not seen."""

    threshold: float  # the median of the folds' thresholds
    value: float  # the objective on `counts`
    counts: Counts  # of `flagged`
    fold_thresholds: Array  # each tuned without its fold
    flagged: Array = field(repr=False)  # each row, judged at its own fold's threshold


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    objective: Objective = "f1",
    *,
    beta: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> BestThreshold:
    """The best of all thresholds that meet the floors `min_precision` and `min_recall`.

    "f1", "fbeta" (give `beta`), "youden", "mcc", "accuracy", "precision", "recall" and a function
    of Counts are maximised. "euclidean" (the distance to the ROC corner) and "cost" (the total,
    from `cost_fp` and `cost_fn`, each 1 unless given) are minimised.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1], "youden").ties
    array([0.9, 0.4])
    """
    goal = Goal(objective, beta, cost_fp, cost_fn, min_precision, min_recall)
    return _tune(as_cases(y_true, y_score, pos_label, sample_weight), goal)


def out_of_fold_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    objective: Objective = "f1",
    *,
    n_folds: int = 5,
    seed: int = 0,
    beta: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> OutOfFoldThreshold:
    """Tune on all folds but one and judge on that one, in turn. Options as in best_threshold.

    A floor holds on the rows used for tuning. The held-out `counts` may fall short of it, just as
    new data may.
    """
    goal = Goal(objective, beta, cost_fp, cost_fn, min_precision, min_recall)
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    positives, negatives = cases.class_sizes()
    if min(positives, negatives) < 2:
        raise ValueError(
            "Tuning out of fold needs at least 2 positive and 2 negative cases, but there are "
            f"{positives:,} and {negatives:,}."
        )
    folds = stratified_folds(cases.positive, n_folds, seed)
    tuned = []
    for fold in range(n_folds):
        try:
            tuned.append(_tune(cases.take(np.flatnonzero(folds != fold)), goal).ties[:1])
        except ValueError as error:
            raise ValueError(f"With fold {fold + 1} of {n_folds} held out: {error}") from error
    thresholds = np.concatenate(tuned)
    flagged = cases.scores >= thresholds[folds]
    counts = Counts.from_labels(cases.positive, flagged, sample_weight=cases.weights)

    # With an even number of folds take the lower middle one, which is a score that occurs.
    median = plain(np.sort(thresholds)[(n_folds - 1) // 2])
    if sample_weight is not None:  # rows of weight zero were in no fold
        held_out, flagged = flagged, as_scores(y_score) >= median
        flagged[np.ravel(sample_weight) > 0] = held_out
    return OutOfFoldThreshold(median, float(goal.value(counts)), counts, thresholds, flagged)


def _tune(cases: Cases, goal: Goal) -> BestThreshold:
    positives, negatives = cases.class_sizes()
    if goal.objective in HURT_BY_EVERY_FALSE_ALARM and positives and cases.weights is None:
        steps = as_sweep(tally_at_positives(cases), negatives)
    else:
        steps = as_sweep(tally(cases))
    return goal.best(steps.thresholds, steps.counts)
