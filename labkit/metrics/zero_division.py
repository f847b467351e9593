"""The `zero_division` option: what a metric of labels returns when its formula gives 0/0."""

import math
from numbers import Real

import numpy as np

from labkit.metrics.counts import Counts
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.inputs.classes import Label, listing
from labkit.metrics.inputs.options import require_choice
from labkit.metrics.undefined import warn_undefined

OUTCOME = "It counts as 0; choose another value with zero_division."
# Why a metric is 0/0 for one case. The F-scores and Jaccard need both of these to hold.
CAUSE_IN_A_CASE = {"precision": "no tag was predicted", "recall": "the truth has no tag"}


def replace_undefined(
    value: float, metric: str, counts: Counts, zero_division: str | float
) -> float:
    """The value itself or, if it is 0/0 (NaN), the number that `zero_division` asks for."""
    replacement = _replacement(zero_division)
    if not math.isnan(value):
        return float(value)
    if zero_division == "warn":
        warn_undefined(metric.capitalize(), counts.why_undefined(metric), OUTCOME)
    return replacement


def replace_undefined_by_class(
    values: Array, metric: str, counts: Counts, classes: list[Label], zero_division: str | float
) -> Array:
    """The same for an array with a value for each class. One warning names all the classes."""
    replacement = _replacement(zero_division)
    is_undefined = np.isnan(values)
    if not is_undefined.any():
        return values
    if zero_division == "warn":
        positions = np.flatnonzero(is_undefined)
        names = listing([classes[i] for i in positions])
        because = counts[positions[0]].why_undefined(metric)
        warn_undefined(f"{metric.capitalize()} for {names}", because, OUTCOME)
    return np.where(is_undefined, replacement, values)


def replace_undefined_by_case(values: Array, metric: str, zero_division: str | float) -> Array:
    """The same for an array with a value for each case, from that case's tags."""
    replacement = _replacement(zero_division)
    is_undefined = np.isnan(values)
    if zero_division == "warn" and is_undefined.any():
        what = f"{metric.capitalize()} for {is_undefined.sum():,} of {len(values):,} cases"
        because = CAUSE_IN_A_CASE.get(metric, "the truth has no tag and none was predicted")
        warn_undefined(what, because, OUTCOME)
    return np.where(is_undefined, replacement, values)


def _replacement(zero_division: str | float) -> float:
    if isinstance(zero_division, Real) and math.isnan(zero_division):
        return math.nan  # NaN is not equal to itself, so the check below would refuse it
    require_choice("zero_division", zero_division, ("warn", 0, 1, np.nan))
    return 0.0 if zero_division == "warn" else float(zero_division)
