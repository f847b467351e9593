"""The bootstrap: how much would a result change on another sample like this one?"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.resampling import beside_positives, resampled_counts, resampled_sweeps
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import (
    Array,
    Value,
    require_between,
    require_choice,
    require_whole,
)
from labkit.metrics.inputs.cases import Cases, as_cases
from labkit.metrics.inputs.classes import Label
from labkit.metrics.intervals import Interval, tail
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
) -> Interval:
    """The metric on the data, and the middle `confidence` of its values over resamples.

    With no `threshold`, `metric` is "roc_auc", "average_precision" or a function of a Sweep.
    With one, it is the name of a metric of Counts, such as "f1", or a function of Counts.
    Resampling is stratified: every resample has as many positives and negatives as the data.
    """
    cut = tail(confidence)
    cases = as_cases(y_true, y_score, pos_label)
    estimate, values = _bootstrap(cases, metric, n_resamples, seed, threshold, progress)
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
    low, high = quantiles(defined, [cut, 1 - cut]).tolist()
    if 1 in cases.class_sizes():
        warn("One class has a single case, which is in every resample. The interval is too narrow.")
    return Interval(estimate, low, high)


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
) -> Array:
    """The metric on each resample: the values behind bootstrap_interval, with the same options.

    To see how much the best threshold wobbles, pass `lambda sweep: sweep.best("f1").threshold`.
    """
    cases = as_cases(y_true, y_score, pos_label)
    return _bootstrap(cases, metric, n_resamples, seed, threshold, progress)[1]


def _bootstrap(
    cases: Cases, metric: Metric, n: int, seed: int, threshold: float | None, progress: bool
) -> tuple[float, Array]:
    require_whole("n_resamples", n, 1)
    if not callable(metric):
        require_choice("metric, unless it is a function,", metric, OF_RANKING + OF_COUNTS)
    if threshold is not None:
        if metric in OF_RANKING:
            raise ValueError(f"threshold would be ignored: {metric} covers every threshold.")
        require_between("threshold", threshold, -np.inf)
        counts = Counts.from_labels(cases.positive, cases.scores >= threshold)
        return _at_threshold(counts, metric, n, seed)
    if metric in OF_COUNTS:
        raise ValueError(f"{metric} needs a threshold, for example threshold=0.5.")

    positives, negatives = cases.class_sizes()
    if not callable(metric) and (not positives or (not negatives and metric == "roc_auc")):
        warn_undefined(metric, NO_NEGATIVES if positives else NO_POSITIVES)
        return math.nan, np.full(n, np.nan)

    steps = sweep_cases(cases)
    if not callable(metric):
        steps = only_points(steps, beside_positives(steps.counts))

    def statistic(counts: Counts) -> float:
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
    if math.isnan(estimate):
        warn_undefined("The metric", "the function gives NaN on these cases")
    return estimate, np.array([statistic(next(drawn)) for _ in _rounds(n, progress)])


def _at_threshold(counts: Counts, metric: Metric, n: int, seed: int) -> tuple[float, Array]:
    function = metric if callable(metric) else attrgetter(metric)
    estimate = float(function(counts))
    if math.isnan(estimate) and callable(metric):
        warn_undefined("The metric", f"the function gives NaN on {counts}")
    elif math.isnan(estimate):
        warn_undefined(str(metric), counts.why_undefined(str(metric)))
    return estimate, evaluate(function, resampled_counts(counts, n, seed))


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
