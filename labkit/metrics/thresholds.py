"""Choose a threshold, and estimate how well it will do on new data."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.stops import stops_worth_trying
from labkit.metrics.arithmetic import as_python
from labkit.metrics.counts import Counts
from labkit.metrics.folds import stratified_folds
from labkit.metrics.groups import as_groups, independent_cases
from labkit.metrics.inputs.arrays import Array, Value, as_scores
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.objectives import BestThreshold, Goal, Objective
from labkit.metrics.sweeps import sweep_cases


@dataclass(frozen=True, eq=False)
class OutOfFoldThreshold:
    """A threshold to deploy, and how well tuning did on rows that it had not seen."""

    threshold: float  # the median of the folds' thresholds
    value: float  # the objective's value on `counts`
    counts: Counts  # the decisions in `flagged`, counted against the truth
    fold_thresholds: Array  # for each fold, the best threshold on the other folds
    flagged: Array = field(repr=False)  # each row's decision, at its own fold's threshold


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
    max_flagged: float | None = None,
    prevalence: float | None = None,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> BestThreshold:
    """The threshold at which the objective is best.

    Higher is better for "f1", "fbeta" (give `beta`), "youden", "mcc", "accuracy", "precision" and
    "recall", and for your own function of Counts. Lower is better for "euclidean", the distance
    to the ROC corner, and for "cost", the total from `cost_fp` and `cost_fn` (each 1 by default).

    With `min_precision` or `min_recall`, only the thresholds that reach those values are allowed.
    With `max_flagged`, only those that flag at most that share of the cases are allowed. Cases
    with equal scores are flagged together or not at all.

    `prevalence` is the share of positives where the model will be used, if these cases have another
    share. The objective, the limits and the result's `counts` are then all at that prevalence.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1], "youden").ties
    array([0.9, 0.4])
    """
    goal = Goal(
        objective, beta, cost_fp, cost_fn, min_precision, min_recall, max_flagged, prevalence
    )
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
    max_flagged: float | None = None,
    prevalence: float | None = None,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> OutOfFoldThreshold:
    """Hold out each fold in turn: tune a threshold on the other folds, and test it on that one.

    The options are as in best_threshold. `min_precision` and `min_recall` are met on the rows used
    for tuning. The held-out `counts` may not meet them, just as new data may not. With `groups`,
    all the rows of a group stay in the same fold.

    `max_flagged` does hold for the held-out `counts`. It sets one lowest threshold, from the scores
    of all the rows, and no fold may choose a lower one.
    """
    goal = Goal(
        objective, beta, cost_fp, cost_fn, min_precision, min_recall, max_flagged, prevalence
    )
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    positives, negatives = cases.class_sizes()
    if min(positives, negatives) < 2:
        raise ValueError(
            "Tuning out of fold needs at least 2 positive and 2 negative cases, but there are "
            f"{positives:,} and {negatives:,}."
        )
    # `cases` leaves out the rows whose weight is zero, so the groups must leave them out too.
    has_weight = None if sample_weight is None else np.ravel(sample_weight) > 0
    group_of_row = as_groups(groups, y_true)
    if group_of_row is not None and has_weight is not None:
        group_of_row = group_of_row[has_weight]
    if independent_cases(cases.positive, group_of_row) == 1:
        raise ValueError("Tuning out of fold needs each class to be in at least 2 groups.")

    folds = stratified_folds(cases.positive, n_folds, seed, groups=group_of_row)
    thresholds = _tune_without_each_fold(cases, goal, folds, n_folds)
    flagged = cases.scores >= thresholds[folds]
    counts = goal.in_use(Counts.from_labels(cases.positive, flagged, sample_weight=cases.weights))

    # With an even number of folds, take the lower of the middle two. That is a real score.
    median = as_python(np.sort(thresholds)[(n_folds - 1) // 2])
    if has_weight is not None:  # rows of weight zero are in no fold, so judge them at the median
        every_row = as_scores(y_score) >= median
        every_row[has_weight] = flagged
        flagged = every_row
    return OutOfFoldThreshold(median, float(goal.value(counts)), counts, thresholds, flagged)


def _tune(cases: Cases, goal: Goal, lowest: Value = None) -> BestThreshold:
    table = sweep_cases(cases, choose_stops=stops_worth_trying(cases, goal.objective))
    ordinary_counts = table.counts[:]
    return goal.best(table.thresholds, ordinary_counts, lowest)


def _tune_without_each_fold(cases: Cases, goal: Goal, folds: Array, n_folds: int) -> Array:
    """For each fold, the best threshold on the rows of all the other folds."""
    lowest = None
    if goal.max_flagged is not None:
        table = sweep_cases(cases)
        lowest = goal.lowest_threshold(table.thresholds, table.counts)
    thresholds = []
    for fold in range(n_folds):
        other_rows = np.flatnonzero(folds != fold)
        try:
            best = _tune(cases.take(other_rows), goal, lowest)
        except ValueError as error:
            raise ValueError(f"With fold {fold + 1} of {n_folds} held out: {error}") from error
        thresholds.append(best.ties[:1])  # best.threshold, in an array so that it keeps its dtype
    return np.concatenate(thresholds)
