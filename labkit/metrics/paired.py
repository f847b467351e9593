"""Is one set of decisions really better than another, on the same cases?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.resampling import resampled_kinds
from labkit.metrics.bootstrap import (
    COUNTS_METRICS,
    Metric,
    as_function,
    interval_from,
    metric_value,
)
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, independent_cases, warn_if_too_few
from labkit.metrics.inputs.arrays import Array, as_labels, require_same_length
from labkit.metrics.inputs.classes import Label, is_positive, require_same_kind
from labkit.metrics.inputs.options import require_choice, require_whole
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.intervals import Interval, binomial_chances
from labkit.metrics.objectives import evaluate


@dataclass(frozen=True)
class McNemarTest:
    """How many cases only A gets right, how many only B gets right, and the two-sided p-value."""

    only_a: int
    only_b: int
    p_value: float


def difference_interval(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    metric: Metric = "f1",
    n_resamples: int = 1000,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
    pos_label: Label = None,
) -> Interval:
    """A's metric minus B's metric, with an interval from a paired bootstrap.

    Both models are tested on the same resamples. With `groups`, whole groups are drawn.
    `metric` is the name of a metric of Counts, such as "mcc", or a function of Counts.
    """
    require_whole("n_resamples", n_resamples, 1)
    if not callable(metric):
        require_choice("metric, unless it is a function,", metric, COUNTS_METRICS)
    # Look for the positive class in all three columns together, as one of them may not have it.
    all_labels = np.concatenate(_as_label_columns(y_true, pred_a, pred_b))
    positive, flagged_a, flagged_b = np.split(is_positive(all_labels, pos_label), 3)
    group_of_row = as_groups(groups, y_true)

    value_a = metric_value(metric, Counts.from_labels(positive, flagged_a))
    value_b = metric_value(metric, Counts.from_labels(positive, flagged_b))

    resampled_a, resampled_b = resampled_decisions(
        positive, [flagged_a, flagged_b], group_of_row, n_resamples, seed
    )
    function = as_function(metric)
    values_a = evaluate(function, resampled_a)
    values_b = evaluate(function, resampled_b)

    warn_if_too_few(positive, group_of_row)
    n_independent = independent_cases(positive, group_of_row)
    return interval_from(value_a - value_b, values_a - values_b, confidence, n_independent)


def mcnemar_test(
    y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike, *, groups: ArrayLike | None = None
) -> McNemarTest:
    """Do two models, tested on the same cases, differ in accuracy by more than chance?

    Only the cases that just one model gets right matter. If the models were equally accurate,
    each such case would be as likely to go to A as to B, like the toss of a coin. The p-value is
    the chance that coin tosses give a split at least as uneven as the one that we see.

    With `groups`, the test swaps the two models' results for a whole group at a time, and not row
    by row. The test is exact, and works for any number of classes.

    >>> round(mcnemar_test([1] * 20, [1] * 15 + [0] * 5, [0] * 15 + [1] * 5).p_value, 4)
    0.0414
    """
    truth, guess_a, guess_b = _as_label_columns(y_true, pred_a, pred_b)

    # A's lead on a row is 1 if only A is right, -1 if only B is right, and otherwise 0.
    leads = (guess_a == truth).astype(int) - (guess_b == truth).astype(int)
    only_a = int((leads > 0).sum())
    only_b = int((leads < 0).sum())
    group_of_row = as_groups(groups, y_true)
    if group_of_row is not None:
        leads = np.bincount(group_of_row, weights=leads).astype(int)  # A's lead in each group

    total_of_a = leads[leads > 0].sum()
    total_of_b = -leads[leads < 0].sum()
    lower_total = min(total_of_a, total_of_b)
    chances = _chances_of_each_total(abs(leads[leads != 0]))
    one_sided = float(chances[: lower_total + 1].sum())  # the chance of a total this low, or lower
    return McNemarTest(only_a, only_b, p_value=min(1.0, 2 * one_sided))


def resampled_decisions(
    truth: Array, decisions: list[Array], groups: Array | None, n_resamples: int, seed: int
) -> list[Counts]:
    """Each model's Counts, with an entry for each resample. All the models share the resamples."""
    # A row's *kind* is its truth together with every model's decision. With two models, there are
    # 2 x 2 x 2 = 8 kinds. A resample is described fully by how many rows it has of each kind.
    shape = [2] * (1 + len(decisions))
    n_kinds = math.prod(shape)
    kind_of_row = np.ravel_multi_index([truth, *decisions], shape)
    rng = np.random.default_rng(seed)
    drawn = resampled_kinds(kind_of_row, n_kinds, groups, n_resamples, rng)

    # A kind that is missing from the data could still occur in new data. So add a little of one
    # random kind to each resample.
    extra_kind = rng.integers(n_kinds, size=n_resamples)
    drawn[np.arange(n_resamples), extra_kind] += _extra_rows(kind_of_row, n_kinds, groups)

    # For each model, add up the kinds that belong in each of its four cells.
    truth_of_kind, *decisions_of_kind = np.unravel_index(np.arange(n_kinds), shape)
    positive = truth_of_kind == 1
    counts_of_models = []
    for decision_of_kind in decisions_of_kind:
        flagged = decision_of_kind == 1
        counts = Counts(
            tp=drawn[:, positive & flagged].sum(axis=1),
            fp=drawn[:, ~positive & flagged].sum(axis=1),
            fn=drawn[:, positive & ~flagged].sum(axis=1),
            tn=drawn[:, ~positive & ~flagged].sum(axis=1),
        )
        counts_of_models.append(counts)
    return counts_of_models


def _extra_rows(kind_of_row: Array, n_kinds: int, groups: Array | None) -> int:
    """One row or, with groups, the mean number of rows that share both a group and a kind."""
    if groups is None:
        return 1
    rows_per_group_and_kind = np.bincount(groups * n_kinds + kind_of_row)
    return round(len(kind_of_row) / np.count_nonzero(rows_per_group_and_kind))


def _as_label_columns(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> list[Array]:
    truth = as_labels(y_true, "y_true")
    guess_a = as_labels(pred_a, "pred_a")
    guess_b = as_labels(pred_b, "pred_b")
    require_same_length(y_true=truth, pred_a=guess_a, pred_b=guess_b)
    warn_of_row_order(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    require_same_kind(y_true=truth.item(0), pred_a=guess_a.item(0), pred_b=guess_b.item(0))
    return [truth, guess_a, guess_b]


def _chances_of_each_total(leads: Array) -> Array:
    """The probability that a model's total is 0, 1, 2 and so on, if a coin gives it each lead."""
    chances = np.ones(1)  # before any toss, the total is certainly 0
    sizes, counts = np.unique(leads, return_counts=True)
    for size, count in zip(sizes, counts, strict=True):
        # Toss for all the leads of this size. Winning `wins` of them adds wins * size to the total.
        chance_of_wins = binomial_chances(count, 0.5)
        new_chances = np.zeros(len(chances) + size * count)
        for wins in np.flatnonzero(chance_of_wins):
            gain = wins * size
            new_chances[gain : gain + len(chances)] += chance_of_wins[wins] * chances
        chances = new_chances
    return chances
