"""The bootstrap: how much would a result change on another sample like this one?

A *resample* is drawn from the data at random, with replacement, and is as large as the data. We
work out the metric on many resamples, and see how much it varies.
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.resampling import (
    points_beside_positives,
    resampled_counts,
    resampled_group_sweeps,
    resampled_kinds,
    resampled_sweeps,
)
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, independent_cases, warn_if_too_few
from labkit.metrics.inputs.arrays import Array, Value
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.inputs.options import require_between, require_choice, require_whole
from labkit.metrics.intervals import Interval, percentile_range, require_confidence
from labkit.metrics.objectives import evaluate
from labkit.metrics.precision_recall import average_precision
from labkit.metrics.roc import area_under_roc
from labkit.metrics.sweeps import Sweep, keep_points, ready_for_user, sweep_cases
from labkit.metrics.undefined import CAUSES, missing_class, warn, warn_undefined

Metric: TypeAlias = str | Callable[[Any], Value]

RANKING_METRICS = ("roc_auc", "average_precision")
# The metrics of Counts that take no options, such as "f1" and "mcc".
COUNTS_METRICS = tuple(name for name in CAUSES if isinstance(getattr(Counts, name), property))
QUIET_SECONDS = 2  # a run that ends sooner shows no progress bar


def bootstrap_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: Metric = "roc_auc",
    n_resamples: int = 1000,
    seed: int = 0,
    *,
    threshold: float | None = None,
    confidence: float = 0.95,
    pos_label: Label = None,
    progress: bool = True,
    groups: ArrayLike | None = None,
) -> Interval:
    """The metric on the data, and the range that holds the middle 95% of its resampled values.

    `confidence` changes the 95%.

    With no `threshold`, `metric` is "roc_auc", "average_precision" or a function of a Sweep.
    With one, it is the name of a metric of Counts, such as "f1", or a function of Counts.

    Resampling is stratified: every resample has as many positives and negatives as the data.
    If `groups` gives each row's group, such as its patient, whole groups are drawn instead.
    """
    require_confidence(confidence)
    cases = as_cases(y_true, y_score, pos_label)
    group_of_row = as_groups(groups, y_true)
    estimate, values = _bootstrap(
        cases, group_of_row, metric, n_resamples, seed, threshold, progress
    )

    n_independent = independent_cases(cases.positive, group_of_row)
    if group_of_row is not None:
        warn_if_too_few(cases.positive, group_of_row)
        return interval_from(estimate, values, confidence, n_independent)
    if n_independent == 1 and not math.isnan(estimate):
        warn("One class has a single case, which is in every resample. The interval is too narrow.")
    return interval_from(estimate, values, confidence, None)


def bootstrap_values(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: Metric = "roc_auc",
    n_resamples: int = 1000,
    seed: int = 0,
    *,
    threshold: float | None = None,
    pos_label: Label = None,
    progress: bool = True,
    groups: ArrayLike | None = None,
) -> Array:
    """The metric on each resample: the values behind bootstrap_interval, with the same options.

    To see how much the best threshold varies, pass `lambda sweep: sweep.best("f1").threshold`.
    """
    cases = as_cases(y_true, y_score, pos_label)
    group_of_row = as_groups(groups, y_true)
    _, values = _bootstrap(cases, group_of_row, metric, n_resamples, seed, threshold, progress)
    return values


def interval_from(
    estimate: float, values: Array, confidence: float, n_independent: float | None
) -> Interval:
    """Make an interval from a metric's values on the resamples. Any that are NaN are left out.

    Given the number of independent cases, the interval is widened to allow for how few they are.
    """
    if math.isnan(estimate):
        return Interval(math.nan, math.nan, math.nan)
    defined = values[~np.isnan(values)]
    if len(defined) < len(values):
        warn(
            f"The metric is undefined in {len(values) - len(defined):,} of {len(values):,} "
            "resamples. The interval leaves them out."
        )
    if len(defined) == 0:
        return Interval(estimate, math.nan, math.nan)
    low, high = percentile_range(defined, confidence, n_independent)
    return Interval(estimate, low, high)


def metric_value(metric: Metric, counts: Counts) -> float:
    """The value of a metric on these counts, with a warning if it is undefined."""
    value = float(as_function(metric)(counts))
    if math.isnan(value):
        if callable(metric):
            warn_undefined("The metric", f"the function gives NaN on {counts}")
        else:
            warn_undefined(metric, counts.why_undefined(metric))
    return value


def as_function(metric: Metric) -> Callable[[Counts], Value]:
    """Turn a name such as "f1" into `lambda counts: counts.f1`. A function stays as it is."""
    return metric if callable(metric) else attrgetter(metric)


def _bootstrap(
    cases: Cases,
    groups: Array | None,
    metric: Metric,
    n_resamples: int,
    seed: int,
    threshold: float | None,
    progress: bool,
) -> tuple[float, Array]:
    """The metric on the data, and its value on each resample."""
    require_whole("n_resamples", n_resamples, 1)
    if not callable(metric):
        require_choice("metric, unless it is a function,", metric, RANKING_METRICS + COUNTS_METRICS)

    if threshold is None:
        if metric in COUNTS_METRICS:
            raise ValueError(f"{metric} needs a threshold, for example threshold=0.5.")
        return _bootstrap_sweep(cases, groups, metric, n_resamples, seed, progress)

    if metric in RANKING_METRICS:
        raise ValueError(f"threshold would be ignored: {metric} covers every threshold.")
    require_between("threshold", threshold, -np.inf)
    flagged = cases.scores >= threshold
    return _bootstrap_counts(cases.positive, flagged, groups, metric, n_resamples, seed)


def _bootstrap_counts(
    positive: Array,
    flagged: Array,
    groups: Array | None,
    metric: Metric,
    n_resamples: int,
    seed: int,
) -> tuple[float, Array]:
    """The bootstrap of a metric at one threshold."""
    counts = Counts.from_labels(positive, flagged)
    if groups is None:
        resampled = resampled_counts(counts, n_resamples, seed)
    else:
        cell_of_row = 2 * positive + flagged  # 0 for TN, 1 for FP, 2 for FN and 3 for TP
        drawn = resampled_kinds(cell_of_row, 4, groups, n_resamples, np.random.default_rng(seed))
        resampled = Counts(tn=drawn[:, 0], fp=drawn[:, 1], fn=drawn[:, 2], tp=drawn[:, 3])
    return metric_value(metric, counts), evaluate(as_function(metric), resampled)


def _bootstrap_sweep(
    cases: Cases, groups: Array | None, metric: Metric, n_resamples: int, seed: int, progress: bool
) -> tuple[float, Array]:
    """The bootstrap of a metric that uses every threshold."""
    positives, negatives = cases.class_sizes()
    if not callable(metric) and _is_undefined(metric, positives, negatives):
        warn_undefined(metric, missing_class(positives))
        return math.nan, np.full(n_resamples, np.nan)

    table = sweep_cases(cases)
    if not callable(metric):  # AUC and average precision need only some of the points
        table = keep_points(table, points_beside_positives(table.counts))

    estimate = _sweep_metric(metric, table, table.counts)
    if math.isnan(estimate):
        warn_undefined("The metric", "the function gives NaN on these cases")

    if groups is None:
        resamples = resampled_sweeps(table.counts, seed)
    else:
        resamples = resampled_group_sweeps(table.counts, cases, groups, seed)
    rounds = _range_with_progress(n_resamples, progress)
    values = [_sweep_metric(metric, table, next(resamples)) for _ in rounds]
    return estimate, np.array(values)


def _sweep_metric(metric: Metric, table: Sweep, counts: Counts) -> float:
    """The metric on one resample. `counts` are its Counts at the thresholds of the data's sweep."""
    if callable(metric):
        # Some of the data's scores were not drawn, so they are not thresholds of this resample.
        resample = keep_points(replace(table, counts=counts), _first_and_rises(counts.flagged))
        return _call_on_sweep(metric, ready_for_user(resample))
    if _is_undefined(metric, positives=counts.tp[-1], negatives=counts.fp[-1]):
        return math.nan
    if metric == "roc_auc":
        return area_under_roc(counts)
    # Average precision needs only the points where TP rises. At the others it may be 0/0.
    resample = keep_points(replace(table, counts=counts), _first_and_rises(counts.tp))
    return average_precision(resample.counts)


def _first_and_rises(running_sum: Array) -> Array:
    """Position 0, and each position where the sum is higher than at the one before."""
    return np.flatnonzero(np.diff(running_sum, prepend=-1) > 0)


def _is_undefined(metric: str, positives: int, negatives: int) -> bool:
    """ROC AUC needs both classes. Average precision needs only positives."""
    if metric == "roc_auc":
        return positives == 0 or negatives == 0
    return positives == 0


def _call_on_sweep(function: Callable[[Sweep], Value], table: Sweep) -> float:
    try:
        return float(function(table))
    except AttributeError as error:
        # If the function asked the Sweep for something like `.f1`, it was written for Counts.
        if error.obj is table and hasattr(table.counts, str(error.name)):
            raise ValueError("A function of Counts needs a threshold, such as 0.5.") from error
        raise


def _range_with_progress(n: int, progress: bool) -> Iterator[int]:
    """Like range(n), but a progress bar appears if the loop takes more than QUIET_SECONDS."""
    quiet_until = time.monotonic() + QUIET_SECONDS
    for done in range(n):
        if progress and time.monotonic() >= quiet_until:
            from tqdm import tqdm  # slow to import

            yield from tqdm(range(done, n), "Resampling", total=n, initial=done, leave=False)
            return
        yield done
