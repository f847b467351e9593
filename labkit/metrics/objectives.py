"""What "best" means for a threshold, and how ties are settled exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, TypedDict

import numpy as np

from labkit.metrics.arithmetic import as_python, ratio
from labkit.metrics.counts import Counts, mcc_terms, unchecked_counts
from labkit.metrics.inputs.arrays import Array, Value, as_amount
from labkit.metrics.inputs.options import require_between, require_choice
from labkit.metrics.undefined import NOBODY_FLAGGED

Objective: TypeAlias = str | Callable[[Counts], Value]

NAMES = ("f1", "fbeta", "youden", "euclidean", "mcc", "accuracy", "cost", "precision", "recall")
LOWER_IS_BETTER = ("euclidean", "cost")
SIMPLE_RATIOS = ("f1", "accuracy", "precision", "recall")  # one count divided by another
ROUNDING = 1e-12  # a relative difference smaller than this may come from rounding alone


class Options(TypedDict, total=False):
    """The keyword options of an objective, for type checkers."""

    beta: float | None
    cost_fp: float | None
    cost_fn: float | None
    min_precision: float | None
    min_recall: float | None
    max_flagged: float | None
    prevalence: float | None


@dataclass(frozen=True, eq=False)
class BestThreshold:
    """The best threshold, with the objective's value and the Counts there.

    `ties` has all the thresholds that are equally good. `threshold` is the highest of them.
    """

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
    max_flagged: Value = None
    prevalence: Value = None

    def __post_init__(self) -> None:
        if not callable(self.objective):
            require_choice("objective, unless it is a function of Counts,", self.objective, NAMES)
        objective_for_option = {"beta": "fbeta", "cost_fp": "cost", "cost_fn": "cost"}
        for option, needed in objective_for_option.items():
            if getattr(self, option) is not None and self.objective != needed:
                raise ValueError(f"{option} would be ignored: it needs objective={needed!r}.")
        if self.objective == "fbeta" and self.beta is None:
            raise ValueError("objective='fbeta' needs a beta, for example beta=2.")
        for metric, floor in self.floors.items():
            require_between(f"min_{metric}", floor, 0, 1)
        if self.max_flagged is not None:
            _require_share_of_cases(self.max_flagged)
        if self.prevalence is not None:
            require_between("prevalence", self.prevalence, 0, 1)
            if self.prevalence in (0, 1):
                raise ValueError(f"prevalence must be above 0 and below 1; got {self.prevalence}.")

    @property
    def floors(self) -> dict[str, float]:
        """The lowest precision and recall that are allowed, if the user has set them."""
        floors = {"precision": self.min_precision, "recall": self.min_recall}
        return {metric: floor for metric, floor in floors.items() if floor not in (None, 0)}

    @property
    def costs(self) -> tuple[Value, Value]:
        """The cost of a false alarm and the cost of a miss. Each is 1 by default."""
        cost_fp = 1 if self.cost_fp is None else as_amount(self.cost_fp, "cost_fp")
        cost_fn = 1 if self.cost_fn is None else as_amount(self.cost_fn, "cost_fn")
        return cost_fp, cost_fn

    def value(self, counts: Counts) -> Value:
        """The objective's value on these counts."""
        if callable(self.objective):
            return evaluate(self.objective, counts)
        if self.objective == "fbeta":
            return counts.fbeta(self.beta)
        if self.objective == "cost":
            return counts.cost(*self.costs)
        return getattr(counts, self._metric_name)

    def in_use(self, counts: Counts) -> Counts:
        """The counts at the prevalence in use. If none was given, they stay as they are."""
        if self.prevalence is None:
            return counts
        if np.any(counts.positives == 0) or np.any(counts.negatives == 0):
            raise ValueError("prevalence needs both positive and negative cases, to reweight them.")
        return counts.at_prevalence(self.prevalence)

    def lowest_threshold(self, thresholds: Array, counts: Counts) -> Value:
        """The lowest of a sweep's thresholds that flags no more than `max_flagged`."""
        counts = self.in_use(counts)
        fits = counts.share_flagged <= float(self.max_flagged) * (1 + _tolerance(counts))
        return thresholds[fits][-1]  # infinity flags nobody, so it always fits

    def best(self, thresholds: Array, counts: Counts, lowest: Value = None) -> BestThreshold:
        """Choose among a sweep's thresholds, given the Counts at each.

        `lowest` is the lowest threshold that `max_flagged` allows, if it is known from more rows.
        """
        if self.max_flagged is not None and lowest is None:
            lowest = self.lowest_threshold(thresholds, counts)
        counts = self.in_use(counts)
        if lowest is not None:
            allowed = slice(np.count_nonzero(thresholds >= lowest))
            thresholds, counts = thresholds[allowed], counts[allowed]
        values = self.value(counts)

        # A threshold's merit is higher when it is better, and NaN when it is not allowed.
        merit = np.asarray(values, dtype=float)
        if self.objective in LOWER_IS_BETTER:
            merit = -merit
        if self.floors:
            merit = np.where(self._meets_floors(counts), merit, np.nan)
        highest = np.fmax.reduce(merit)  # the maximum, skipping NaN
        if np.isnan(highest):
            raise ValueError(f"No threshold is best: {self._why_no_value(counts)}.")

        # Rounding can make equal values differ. So take all that are close to the highest, and
        # compare those again in exact fractions. With float weights or a user's own function we
        # cannot do that, and they all count as ties.
        winners = np.flatnonzero(merit >= highest - self._rounding_error(merit, highest))
        if len(winners) > 1 and _are_whole(counts) and not callable(self.objective):
            exact_merit = self._exact_merit(counts[winners])
            winners = winners[exact_merit == exact_merit.max()]

        first = winners[0]
        return BestThreshold(
            threshold=as_python(thresholds[first]),
            value=float(values[first]),
            counts=counts[first],
            ties=thresholds[winners],
        )

    @property
    def _metric_name(self) -> str:
        """The name that Counts has for this objective."""
        return "distance" if self.objective == "euclidean" else str(self.objective)

    def _why_no_value(self, counts: Counts) -> str:
        if not callable(self.objective):
            reason = counts[-1].why_undefined(self._metric_name)
            if reason == NOBODY_FLAGGED and self.max_flagged is not None:
                return "even the cases with the highest score are more than max_flagged allows"
            if reason:
                return reason
        return "the objective is NaN at each one"

    def _rounding_error(self, merit: Array, highest: float) -> float:
        """The most that rounding could have changed a merit. It grows with the merit's size."""
        if np.isinf(highest):
            return 0
        if callable(self.objective):
            finite = merit[np.isfinite(merit)]
            return ROUNDING * abs(finite).max()
        if self.objective == "cost":
            return ROUNDING * abs(highest)
        return ROUNDING  # the other objectives are about 1 in size, or smaller

    def _meets_floors(self, counts: Counts) -> Array:
        """Whether each threshold is allowed. It is an error if none is."""
        allowed = np.ones(len(counts.tp), dtype=bool)
        for metric, floor in self.floors.items():
            allowed &= getattr(counts, metric) >= float(floor) - _tolerance(counts)
        if not allowed.any():
            raise ValueError(self._why_none_is_allowed(counts))
        return allowed

    def _why_none_is_allowed(self, counts: Counts) -> str:
        wanted = " and ".join(f"{metric} >= {floor}" for metric, floor in self.floors.items())
        if counts[-1].positives == 0:
            return f"No threshold has {wanted}: there are no positive cases."
        if self.max_flagged is not None:
            return (
                f"No threshold has {wanted} and flags at most {self.max_flagged} of the cases. "
                "Lower the floor, or raise max_flagged."
            )
        # Flagging everybody gives a recall of 1, so it must be the precision that is too low.
        has_enough_recall = counts.recall >= (self.min_recall or 0)
        highest = np.nanmax(counts.precision[has_enough_recall])
        where = " at that recall" if self.min_recall else ""
        return (
            f"No threshold has {wanted}. "
            f"The highest precision{where} is {highest:.4g}: lower the floor."
        )

    def _exact_merit(self, counts: Counts) -> Array:
        """Exact numbers that put the thresholds in the same order as the objective does."""
        if self.objective in SIMPLE_RATIOS and counts[0].total < 2**25:
            # With counts this small, two such ratios are the same float only if they are equal.
            return self.value(counts)

        # An array of objects holds Python's integers, which `ratio` divides into Fractions.
        exact = unchecked_counts(
            tp=counts.tp.astype(object),
            fp=counts.fp.astype(object),
            fn=counts.fn.astype(object),
            tn=counts.tn.astype(object),
        )
        # A square root is not exact. So for distance and MCC, compare the squares.
        if self.objective == "euclidean":
            return -(exact.fpr**2 + (1 - exact.recall) ** 2)
        if self.objective == "mcc":
            top, rows, columns = mcc_terms(exact.tp, exact.fp, exact.fn, exact.tn)
            signed_square = top * abs(top)
            return ratio(signed_square, np.maximum(rows * columns, 1))
        if self.objective == "cost":
            cost_fp, cost_fn = self.costs
            return -exact.cost(_as_fraction(cost_fp), _as_fraction(cost_fn))
        if self.objective == "fbeta":
            return exact.recall if self.beta == np.inf else exact.fbeta(_as_fraction(self.beta))
        return self.value(exact)


def evaluate(function: Callable[[Counts], Value], counts: Counts) -> Value:
    """Call a user's function on every entry of the counts.

    First try it on the whole arrays at once, which is quick. If that fails, take one entry at a
    time.
    """
    shape = np.shape(counts.tp)
    if shape == ():  # single numbers
        return function(counts)
    try:
        with np.errstate(invalid="ignore", divide="ignore"):
            values = np.asarray(function(counts), dtype=float)
        if values.shape == shape:
            return values
    except (TypeError, ValueError):
        pass  # the function uses something that needs a single number, such as `if` or min()
    return np.array([_value_or_nan(function, counts[i]) for i in range(shape[0])])


def _value_or_nan(function: Callable[[Counts], Value], counts: Counts) -> float:
    try:
        return float(function(counts))
    except ZeroDivisionError:
        return np.nan


def _require_share_of_cases(max_flagged: Value) -> None:
    require_between("max_flagged", max_flagged, 0)
    if max_flagged > 1:
        raise ValueError(
            f"max_flagged is a share of the cases, from 0 to 1; got {max_flagged}. "
            "For a queue of 200 among 10,000 cases, give 200 / 10_000."
        )


def _tolerance(counts: Counts) -> float:
    """How far a rate may miss a limit. Whole counts are exact, and weighted ones are rounded."""
    return 0 if _are_whole(counts) else ROUNDING


def _are_whole(counts: Counts) -> bool:
    return counts.tp.dtype.kind == "i"


def _as_fraction(number: Value) -> Fraction:
    """The fraction that the user meant. 0.1 becomes 1/10, so that three of them equal 0.3."""
    exact = Fraction(as_python(number))
    simple = exact.limit_denominator(10**7)
    return simple if float(simple) == number else exact
