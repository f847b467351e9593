"""Who does it fail? Each slice's rates, and whether chance could explain their gaps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from labkit.metrics import Interval
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK
from labkit.metrics.prevalence_intervals import reweight
from labkit.metrics.tally_intervals import GroupedTally, grouped_tally
from labkit.report.read.predictions import Predictions


@dataclass(frozen=True)
class Slice:
    name: str
    cases: int  # the rate's denominator, such as the slice's positives for recall
    value: Interval
    others: float  # the rate in all the other slices together
    beyond_chance: bool


@dataclass(frozen=True)
class SlicedRate:
    model: str
    by: str
    metric: str
    slices: list[Slice]  # worst first; any with no cases come last


def judge_slices(
    data: Predictions, model: str, predicted: Array, prevalence: float | None
) -> Iterator[SlicedRate]:
    """Compare each slice with all the other rows. One column's tests share the 5% risk."""
    rates = _rate_definitions(data, predicted)
    for by, slicing in data.slices.items():
        slice_count = len(slicing.names)
        tests_per_rate = slice_count if slice_count > 2 else 1  # two slices make one comparison
        risk_per_test = RISK / len(rates) / tests_per_rate
        for metric, (hit, among) in rates.items():
            if not among.any():
                continue
            groups = None if data.groups is None else data.groups[among]
            # A tally counts pairs of a true and a predicted class. Here they are slice and hit.
            tally = grouped_tally(slicing.codes[among], hit[among], max(slice_count, 2), groups)
            slices = [
                _judge_slice(tally, code, name, risk_per_test)
                for code, name in enumerate(slicing.names)
            ]
            if metric == "precision" and prevalence is not None:
                slices = _precision_in_use(slices, data, predicted, slicing.codes, prevalence)
            yield SlicedRate(model, by, metric, _worst_first(slices, metric))


def fisher_p_value(hits: int, trials: int, other_hits: int, other_trials: int) -> float:
    """Fisher's exact test of two rates. The p-value is twice the smaller tail."""
    total_hits = hits + other_hits
    # If the hits fell on the trials at random, the first side would get from `fewest` to `most`.
    fewest = max(0, total_hits - other_trials)
    most = min(total_hits, trials)
    # Each ratio is the chance of k + 1 hits, divided by the chance of k hits.
    k = np.arange(fewest, most, dtype=float)
    ratios = (total_hits - k) * (trials - k) / ((k + 1) * (other_trials - total_hits + k + 1))
    # Multiply the ratios as logarithms, because their product could overflow.
    log_weights = np.append(0, np.log(ratios).cumsum())
    weights = np.exp(log_weights - log_weights.max())
    observed = hits - fewest
    smaller_tail = min(weights[: observed + 1].sum(), weights[observed:].sum())
    return min(1.0, 2 * smaller_tail / weights.sum())


def _rate_definitions(data: Predictions, predicted: Array) -> dict[str, tuple[Array, Array]]:
    """For each rate: which rows count as a hit, and which rows are its denominator."""
    if data.positive is None:
        every_row = np.ones(len(predicted), dtype=bool)
        return {"accuracy": (predicted == data.labels, every_row)}
    positive = data.labels == 1
    flagged = predicted == 1
    return {
        "recall": (flagged, positive),
        "precision": (positive, flagged),
        "fpr": (flagged, ~positive),
    }


def _judge_slice(tally: GroupedTally, code: int, name: str, risk: float) -> Slice:
    hit = tally.guess == 1
    inside = tally.truth == code
    rate, effective_trials = tally.rate_and_effective_size(hit, inside, 1 - risk)
    other_rate, other_effective_trials = tally.rate_and_effective_size(hit, ~inside, 1 - risk)
    trials, other_trials = round(effective_trials), round(other_effective_trials)
    beyond_chance = False
    if trials > 0 and other_trials > 0:
        hits, other_hits = round(rate * trials), round(other_rate * other_trials)
        beyond_chance = bool(fisher_p_value(hits, trials, other_hits, other_trials) < risk)
    return Slice(
        name=name,
        cases=int(tally.amounts[inside].sum()),
        value=tally.rate(hit, inside),
        others=other_rate,
        beyond_chance=beyond_chance,
    )


def _precision_in_use(
    slices: list[Slice], data: Predictions, predicted: Array, slice_of_row: Array, prevalence: float
) -> list[Slice]:
    """The same slices, with their precision at the prevalence in use.

    The tests stay as they are, because the odds of every slice are multiplied by the same number.
    """
    # Count each flagged row under its slice, and all the other rows under one further code.
    unflagged = len(slices)
    code_of_row = np.where(predicted == 1, slice_of_row.astype(int), unflagged)
    tally = grouped_tally(data.labels, code_of_row, unflagged + 1, data.groups)

    def precision(flagged: Array) -> Interval:
        in_use = reweight(tally, tally.truth == 1, flagged, prevalence)
        return in_use.interval(lambda counts: counts.precision)

    moved = []
    for code, each in enumerate(slices):
        inside = tally.guess == code
        outside = ~inside & (tally.guess != unflagged)
        moved.append(replace(each, value=precision(inside), others=precision(outside).estimate))
    return moved


def _worst_first(slices: list[Slice], metric: str) -> list[Slice]:
    with_cases = [each for each in slices if each.cases]
    empty = [each for each in slices if not each.cases]
    higher_is_worse = metric == "fpr"
    with_cases.sort(key=lambda each: each.value.estimate, reverse=higher_is_worse)
    return with_cases + empty
