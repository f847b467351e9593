"""What "best" means for a threshold, and how ties are settled exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, TypedDict

import numpy as np

from labkit.metrics.arithmetic import as_python, ratio
from labkit.metrics.counts import CELLS, Counts, mcc_terms, unchecked
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.inputs.options import require_between, require_choice

Objective: TypeAlias = str | Callable[[Counts], Value]

NAMES = ("f1", "fbeta", "youden", "euclidean", "mcc", "accuracy", "cost", "precision", "recall")
ONE_DIVISION = ("f1", "accuracy", "precision", "recall")
ROUNDING = 1e-12  # values closer than this, relatively, may be equal in exact arithmetic


class Options(TypedDict, total=False):
    beta: float | None
    cost_fp: float | None
    cost_fn: float | None
    min_precision: float | None
    min_recall: float | None


@dataclass(frozen=True, eq=False)
class BestThreshold:
    """The highest of the best thresholds, with its value and Counts; `ties` has all of them."""

    threshold: float
    value: float
    counts: Counts
    ties: Array


@dataclass(frozen=True)
class Goal:
    """An objective together with its options."""

    objective: Objective
    beta: Value = None
    cost_fp: Value = None
    cost_fn: Value = None
    min_precision: Value = None
    min_recall: Value = None

    def __post_init__(self) -> None:
        if not callable(self.objective):
            require_choice("objective, unless it is a function of Counts,", self.objective, NAMES)
        for option, owner in {"beta": "fbeta", "cost_fp": "cost", "cost_fn": "cost"}.items():
            if getattr(self, option) is not None and self.objective != owner:
                raise ValueError(f"{option} would be ignored: it needs objective={owner!r}.")
        if self.objective == "fbeta" and self.beta is None:
            raise ValueError("objective='fbeta' needs a beta, for example beta=2.")
        for metric, floor in self.floors.items():
            require_between(f"min_{metric}", floor, 0, 1)

    @property
    def floors(self) -> dict[str, float]:
        floors = {"precision": self.min_precision, "recall": self.min_recall}
        return {metric: floor for metric, floor in floors.items() if floor not in (None, 0)}

    @property
    def costs(self) -> list[Value]:
        costs = {"cost_fp": self.cost_fp, "cost_fn": self.cost_fn}
        return [1 if cost is None else as_amount(cost, name) for name, cost in costs.items()]

    def value(self, counts: Counts) -> Value:
        if callable(self.objective):
            return evaluate(self.objective, counts)
        if self.objective == "fbeta":
            return counts.fbeta(self.beta)
        if self.objective == "cost":
            return counts.cost(*self.costs)
        return getattr(counts, self._metric)

    def best(self, thresholds: Array, counts: Counts) -> BestThreshold:
        values = self.value(counts)
        merit = np.asarray(values, dtype=float)
        merit = -merit if self.objective in ("euclidean", "cost") else merit
        if self.floors:
            merit = np.where(self._meets_floors(counts), merit, np.nan)
        top = np.fmax.reduce(merit)  # the maximum, skipping NaN
        if np.isnan(top):
            why = None if callable(self.objective) else counts[-1].why_undefined(self._metric)
            raise ValueError(f"No threshold is best: {why or 'the objective is NaN at each one'}.")

        # Values that are equal can differ as floats, so compare the near-best again in fractions.
        # That cannot be done for fractional weights or a user's own function: there they all tie.
        winners = np.flatnonzero(merit >= top - self._slack(merit, top))
        if len(winners) > 1 and counts.tp.dtype.kind == "i" and not callable(self.objective):
            exact = self._exact_merit(counts[winners])
            winners = winners[exact == exact.max()]
        first = winners[0]
        value = float(values[first])
        return BestThreshold(
            as_python(thresholds[first]), value, counts[first], thresholds[winners]
        )

    @property
    def _metric(self) -> str:
        return "distance" if self.objective == "euclidean" else str(self.objective)

    def _slack(self, merit: Array, top: float) -> float:
        """How far rounding alone could have moved a value."""
        if np.isinf(top):
            return 0
        if callable(self.objective):
            return ROUNDING * abs(merit[np.isfinite(merit)]).max()
        return ROUNDING * (abs(top) if self.objective == "cost" else 1)

    def _meets_floors(self, counts: Counts) -> Array:
        allowed = np.ones(len(counts.tp), dtype=bool)
        for metric, floor in self.floors.items():
            slack = 0 if counts.tp.dtype.kind == "i" else ROUNDING  # sums of weights are inexact
            allowed &= getattr(counts, metric) >= float(floor) - slack
        if allowed.any():
            return allowed
        wanted = " and ".join(f"{metric} >= {floor}" for metric, floor in self.floors.items())
        if counts[-1].positives == 0:
            raise ValueError(f"No threshold has {wanted}: there are no positive cases.")
        within_reach = counts.precision[counts.recall >= (self.min_recall or 0)]
        where = " at that recall" if self.min_recall else ""
        raise ValueError(
            f"No threshold has {wanted}. The highest precision{where} is "
            f"{np.nanmax(within_reach):.4g}: lower the floor."
        )

    def _exact_merit(self, counts: Counts) -> Array:
        """Fractions in the same order as the objective. Squaring does away with square roots."""
        if self.objective in ONE_DIVISION and counts[0].total < 2**25:
            return self.value(counts)  # such simple fractions differ as floats if at all
        c = unchecked(**{name: getattr(counts, name).astype(object) for name in CELLS})
        if self.objective == "euclidean":
            return -(c.fpr**2 + (1 - c.recall) ** 2)
        if self.objective == "mcc":
            top, rows, columns = mcc_terms(c.tp, c.fp, c.fn, c.tn)
            return ratio(top * abs(top), np.maximum(rows * columns, 1))
        if self.objective == "cost":
            return -c.cost(*map(_as_meant, self.costs))
        if self.objective == "fbeta":
            return c.recall if self.beta == np.inf else c.fbeta(_as_meant(self.beta))
        return self.value(c)


def evaluate(function: Callable[[Counts], Value], counts: Counts) -> Value:
    """A user's function of Counts: on whole arrays if it can take them, else entry by entry."""
    shape = np.shape(counts.tp)
    if not shape:
        return function(counts)
    try:
        with np.errstate(invalid="ignore", divide="ignore"):
            values = np.asarray(function(counts), dtype=float)
        if values.shape == shape:
            return values
    except (TypeError, ValueError):  # it uses `if`, min() or math.sqrt, say
        pass
    return np.array([_or_nan(function, counts[i]) for i in range(shape[0])])


def _or_nan(function: Callable[[Counts], Value], counts: Counts) -> float:
    try:
        return float(function(counts))
    except ZeroDivisionError:
        return np.nan


def _as_meant(number: Value) -> Fraction:
    """The fraction that a float stands for: 0.1 means 1/10, so three of them tie with 0.3."""
    exact = Fraction(as_python(number))
    simple = exact.limit_denominator(10**7)
    return simple if float(simple) == number else exact
