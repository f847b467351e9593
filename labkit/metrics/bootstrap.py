"""The bootstrap: how much would a result change on another sample like this one?"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.resampling import (
    beside_positives,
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
from labkit.metrics.intervals import Interval, middle, tail
from labkit.metrics.objectives import evaluate
from labkit.metrics.precision_recall import average_precision
from labkit.metrics.roc import area_under_roc
from labkit.metrics.sweeps import Sweep, completed, only_points, sweep_cases
from labkit.metrics.undefined import CAUSES, NO_NEGATIVES, NO_POSITIVES, warn, warn_undefined

Metric: TypeAlias = str | Callable[[Any], Value]

OF_RANKING = ("roc_auc", "average_precision")
OF_COUNTS = tuple(name for name in CAUSES if isinstance(getattr(Counts, name), property))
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
    """The metric on the data, and the middle `confidence` of its values over resamples.

    With no `threshold`, `metric` is "roc_auc", "average_precision" or a function of a Sweep.
    With one, it is the name of a metric of Counts, such as "f1", or a function of Counts.
    Resampling is stratified: every resample has as many positives and negatives as the data.
    Given each row's group, such as its patient, whole `groups` are drawn instead.
    """
    tail(confidence)  # a wrong one is refused before the long run
    cases = as_cases(y_true, y_score, pos_label)
    codes = as_groups(groups, cases.positive)
    estimate, values = _bootstrap(cases, codes, metric, n_resamples, seed, threshold, progress)
    separate = independent_cases(cases.positive, codes)
    if separate == 1 and codes is None and not math.isnan(estimate):
        warn("One class has a single case, which is in every resample. The interval is too narrow.")
    warn_if_too_few(cases.positive, codes)
    return interval_from(estimate, values, confidence, None if codes is None else separate)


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

    To see how much the best threshold wobbles, pass `lambda sweep: sweep.best("f1").threshold`.
    """
    cases = as_cases(y_true, y_score, pos_label)
    codes = as_groups(groups, cases.positive)
    return _bootstrap(cases, codes, metric, n_resamples, seed, threshold, progress)[1]


def interval_from(
    estimate: float, values: Array, confidence: float, separate: float | None
) -> Interval:
    """The middle of the values that resamples gave, without those that are undefined."""
    defined = values[~np.isnan(values)]
    if math.isnan(estimate):
        return Interval(math.nan, math.nan, math.nan)
    if len(defined) < len(values):
        warn(
            f"The metric is undefined in {len(values) - len(defined):,} of {len(values):,} "
            "resamples. The interval leaves them out."
        )
    if not len(defined):
        return Interval(estimate, math.nan, math.nan)
    return Interval(estimate, *middle(defined, confidence, separate))


def value_of(metric: Metric, counts: Counts) -> float:
    """A metric of Counts, by name or as a function, with a warning if it is undefined."""
    value = float(as_function(metric)(counts))
    if math.isnan(value) and callable(metric):
        warn_undefined("The metric", f"the function gives NaN on {counts}")
    elif math.isnan(value):
        warn_undefined(str(metric), counts.why_undefined(str(metric)))
    return value


def as_function(metric: Metric) -> Callable[[Counts], Value]:
    return metric if callable(metric) else attrgetter(metric)


def _bootstrap(
    cases: Cases,
    groups: Array | None,
    metric: Metric,
    n: int,
    seed: int,
    threshold: float | None,
    progress: bool,
) -> tuple[float, Array]:
    require_whole("n_resamples", n, 1)
    if not callable(metric):
        require_choice("metric, unless it is a function,", metric, OF_RANKING + OF_COUNTS)
    if threshold is not None:
        if metric in OF_RANKING:
            raise ValueError(f"threshold would be ignored: {metric} covers every threshold.")
        require_between("threshold", threshold, -np.inf)
        return _at_threshold(cases.positive, cases.scores >= threshold, groups, metric, n, seed)
    if metric in OF_COUNTS:
        raise ValueError(f"{metric} needs a threshold, for example threshold=0.5.")

    positives, negatives = cases.class_sizes()
    if not callable(metric) and _lacks_a_class(metric, positives, negatives):
        warn_undefined(metric, NO_NEGATIVES if positives else NO_POSITIVES)
        return math.nan, np.full(n, np.nan)

    steps = sweep_cases(cases)
    if not callable(metric):
        steps = only_points(steps, beside_positives(steps.counts))

    def statistic(counts: Counts) -> float:
        if not callable(metric) and _lacks_a_class(metric, counts.tp[-1], counts.fp[-1]):
            return math.nan
        if metric == "roc_auc":
            return area_under_roc(counts)
        # A resample lacks some scores, and average precision needs only those of its positives.
        counted = counts.flagged if callable(metric) else counts.tp
        points = np.flatnonzero(np.diff(counted, prepend=-1) > 0)
        own = only_points(replace(steps, counts=counts), points)
        return (
            _of_sweep(metric, completed(own)) if callable(metric) else average_precision(own.counts)
        )

    estimate, drawn = statistic(steps.counts), resampled_sweeps(steps.counts, seed)
    if groups is not None:
        drawn = resampled_group_sweeps(steps.counts, cases, groups, seed)
    if math.isnan(estimate):
        warn_undefined("The metric", "the function gives NaN on these cases")
    return estimate, np.array([statistic(next(drawn)) for _ in _rounds(n, progress)])


def _at_threshold(
    positive: Array, flagged: Array, groups: Array | None, metric: Metric, n: int, seed: int
) -> tuple[float, Array]:
    counts = Counts.from_labels(positive, flagged)
    if groups is None:
        drawn = resampled_counts(counts, n, seed)
    else:
        rng = np.random.default_rng(seed)
        tn, fp, fn, tp = resampled_kinds(2 * positive + flagged, 4, groups, n, rng).T
        drawn = Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    return value_of(metric, counts), evaluate(as_function(metric), drawn)


def _lacks_a_class(metric: Metric, positives: int, negatives: int) -> bool:
    return not positives or (not negatives and metric == "roc_auc")


def _of_sweep(function: Callable[[Sweep], Value], steps: Sweep) -> float:
    try:
        return float(function(steps))
    except AttributeError as error:
        if error.obj is steps and hasattr(steps.counts, str(error.name)):
            raise ValueError("A function of Counts needs a threshold, such as 0.5.") from error
        raise


def _rounds(n: int, progress: bool) -> Iterator[int]:
    """range(n), with a progress bar once it has run for long."""
    quiet_until = time.monotonic() + QUIET_SECONDS
    for done in range(n):
        if progress and time.monotonic() >= quiet_until:
            from tqdm import tqdm  # slow to import

            yield from tqdm(range(done, n), "Resampling", total=n, initial=done, leave=False)
            return
        yield done
