"""Choose a threshold, and estimate honestly what it will give on new data."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics._fast.ranking import stops_worth_trying
from labkit.metrics.arithmetic import as_python
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, independent_cases
from labkit.metrics.inputs.arrays import Array, as_labels, as_scores
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_whole
from labkit.metrics.objectives import BestThreshold, Goal, Objective
from labkit.metrics.sweeps import sweep_cases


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
    groups: ArrayLike | None = None,
) -> OutOfFoldThreshold:
    """Tune on all folds but one and judge on that one, in turn. Options as in best_threshold.

    A floor holds on the rows used for tuning. The held-out `counts` may fall short of it, just as
    new data may. The rows of each of the `groups` stay in one fold.
    """
    goal = Goal(objective, beta, cost_fp, cost_fn, min_precision, min_recall)
    cases = as_cases(y_true, y_score, pos_label, sample_weight)
    positives, negatives = cases.class_sizes()
    if min(positives, negatives) < 2:
        raise ValueError(
            "Tuning out of fold needs at least 2 positive and 2 negative cases, but there are "
            f"{positives:,} and {negatives:,}."
        )
    codes = as_groups(groups, y_true)
    if codes is not None and sample_weight is not None:
        codes = codes[np.ravel(sample_weight) > 0]
    if independent_cases(cases.positive, codes) == 1:
        raise ValueError("Tuning out of fold needs each class to be in at least 2 groups.")
    folds = stratified_folds(cases.positive, n_folds, seed, groups=codes)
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
    median = as_python(np.sort(thresholds)[(n_folds - 1) // 2])
    if sample_weight is not None:  # rows of weight zero were in no fold
        held_out, flagged = flagged, as_scores(y_score) >= median
        flagged[np.ravel(sample_weight) > 0] = held_out
    return OutOfFoldThreshold(median, float(goal.value(counts)), counts, thresholds, flagged)


def stratified_folds(
    y: ArrayLike, n_folds: int = 5, seed: int = 0, *, groups: ArrayLike | None = None
) -> Array:
    """The fold number of each row, from 0. Fold sizes differ by one at most, in every class too.

    Given `groups`, each stays whole, and the folds are only roughly even.
    """
    classes, codes = classes_and_codes(as_labels(y, "y"))
    require_whole("n_folds", n_folds, 2)
    if (group_of := as_groups(groups, codes)) is not None:
        return _dealt(_sorting_keys(codes, group_of), n_folds, seed, "groups")[group_of]
    return _dealt([codes.astype(np.min_scalar_type(len(classes)))], n_folds, seed, "rows")


def _dealt(keys: list[Array], n_folds: int, seed: int, what: str) -> Array:
    """Shuffle, sort by the keys (the last counts most), and deal them out like a pack of cards."""
    count = len(keys[0])
    if n_folds > count:
        raise ValueError(f"{count} {what} cannot fill {n_folds} folds. Lower n_folds.")
    shuffled = np.random.default_rng(seed).permutation(count)
    folds = np.empty(count, dtype=np.intp)
    folds[shuffled[np.lexsort([key[shuffled] for key in keys])]] = np.arange(count) % n_folds
    return folds


def _sorting_keys(codes: Array, groups: Array) -> list[Array]:
    """Groups are sorted by their rarest class, then by how much of it they hold, then by size."""
    commonness = np.bincount(codes).argsort(kind="stable").argsort()[codes]
    rarest = np.full(groups.max() + 1, commonness.max())
    np.minimum.at(rarest, groups, commonness)
    return [np.bincount(groups), np.bincount(groups[commonness == rarest[groups]]), rarest]


def _tune(cases: Cases, goal: Goal) -> BestThreshold:
    steps = sweep_cases(cases, stop_at=stops_worth_trying(cases, goal.objective))
    return goal.best(steps.thresholds, steps.counts[:])
