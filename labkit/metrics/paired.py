"""Is one set of decisions really better than another, on the same cases?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.resampling import resampled_kinds
from labkit.metrics.bootstrap import OF_COUNTS, Metric, as_function, interval_from, value_of
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, independent_cases, warn_if_too_few
from labkit.metrics.inputs.arrays import Array, as_labels, require_same_length
from labkit.metrics.inputs.classes import Label, is_positive, require_same_kind
from labkit.metrics.inputs.options import require_choice, require_whole
from labkit.metrics.intervals import Interval, binomial_chances
from labkit.metrics.objectives import evaluate


@dataclass(frozen=True)
class McNemarTest:
    """How many cases only A gets right, how many only B does, and the two-sided test of that."""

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
    """A's metric minus B's, with both judged on each resample of the rows or of their `groups`.

    `metric` is the name of a metric of Counts, such as "mcc", or a function of Counts.
    """
    require_whole("n_resamples", n_resamples, 1)
    if not callable(metric):
        require_choice("metric, unless it is a function,", metric, OF_COUNTS)
    labels = np.concatenate(_as_decisions(y_true, pred_a, pred_b))
    truth, a, b = is_positive(labels, pos_label).reshape(3, -1)
    codes = as_groups(groups, truth)
    value_a, value_b = (value_of(metric, Counts.from_labels(truth, each)) for each in (a, b))
    drawn_a, drawn_b = (
        evaluate(as_function(metric), counts)
        for counts in resampled_decisions(truth, [a, b], codes, n_resamples, seed)
    )
    warn_if_too_few(truth, codes)
    separate = independent_cases(truth, codes)
    return interval_from(value_a - value_b, drawn_a - drawn_b, confidence, separate)


def mcnemar_test(
    y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike, *, groups: ArrayLike | None = None
) -> McNemarTest:
    """If A and B were equally accurate, a coin would decide who wins each case that splits them.

    Given `groups`, one coin decides a whole group. The test is exact, for any number of classes.

    >>> round(mcnemar_test([1] * 20, [1] * 15 + [0] * 5, [0] * 15 + [1] * 5).p_value, 4)
    0.0414
    """
    truth, a, b = _as_decisions(y_true, pred_a, pred_b)
    leads = (a == truth).astype(int) - (b == truth)
    only_a, only_b = int((leads > 0).sum()), int((leads < 0).sum())
    if (codes := as_groups(groups, truth)) is not None:
        leads = np.bincount(codes, leads).astype(int)
    winnings = min(leads[leads > 0].sum(), -leads[leads < 0].sum())  # of the one that is behind
    chance = _chances_of_winning(abs(leads[leads != 0]))[: winnings + 1].sum()
    return McNemarTest(only_a, only_b, min(1.0, 2 * float(chance)))


def resampled_decisions(
    truth: Array, decisions: list[Array], groups: Array | None, n: int, seed: int
) -> list[Counts]:
    """Each model's Counts, on the same `n` resamples. A case's kind is its truth and decisions."""
    shape, rng = (2,) * (1 + len(decisions)), np.random.default_rng(seed)
    kinds = np.ravel_multi_index([truth, *decisions], shape)
    width = math.prod(shape)
    drawn = resampled_kinds(kinds, width, groups, n, rng)
    # A kind that never turned up is not impossible. Each resample gets one more case, of any
    # kind, or with groups as many as usually come together.
    clumps = len(kinds) if groups is None else np.count_nonzero(np.bincount(groups * width + kinds))
    drawn[np.arange(n), rng.integers(width, size=n)] += round(len(kinds) / clumps)
    actual, *flags = np.indices(shape).reshape(len(shape), -1)
    cells = (drawn @ (2 * actual + flagged == np.arange(4)[:, None]).T for flagged in flags)
    return [Counts(tp=tp, fp=fp, fn=fn, tn=tn) for tn, fp, fn, tp in map(np.transpose, cells)]


def _as_decisions(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> list[Array]:
    given = {"y_true": y_true, "pred_a": pred_a, "pred_b": pred_b}
    columns = {name: as_labels(values, name) for name, values in given.items()}
    require_same_length(**columns)
    require_same_kind(**{name: column.item(0) for name, column in columns.items()})
    return list(columns.values())


def _chances_of_winning(stakes: Array) -> Array:
    """The probability of each total, when a fair coin decides whether each stake is won."""
    chances = np.ones(1)
    for stake, count in zip(*np.unique(stakes, return_counts=True), strict=True):
        before, chances = chances, np.zeros(len(chances) + stake * count)
        of_wins = binomial_chances(count, 0.5)
        for wins in np.flatnonzero(of_wins):
            chances[wins * stake :][: len(before)] += of_wins[wins] * before
    return chances
