"""Who does it fail? Each slice's rates, and whether chance could explain their gaps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK
from labkit.metrics.tally_intervals import GroupedTally, grouped_tally
from labkit.report.read.predictions import Predictions


@dataclass(frozen=True)
class Slice:
    name: str
    cases: int  # that the rate is taken among
    value: Interval
    others: float  # the rate in all the other slices together
    beyond_chance: bool


@dataclass(frozen=True)
class SlicedRate:
    model: str
    by: str
    metric: str
    slices: list[Slice]  # worst first; any with no cases come last


def judge_slices(data: Predictions, model: str, guess: Array) -> Iterator[SlicedRate]:
    """Each slice is set against the rest. One column's tests share the 5% risk."""
    rates = {"accuracy": (guess == data.labels, np.ones(len(guess), dtype=bool))}
    if data.positive is not None:
        positive, flagged = data.labels == 1, guess == 1
        rates = {
            "recall": (flagged, positive),
            "precision": (positive, flagged),
            "fpr": (flagged, ~positive),
        }
    for by, slicing in data.slices.items():
        count = len(slicing.names)
        risk = RISK / len(rates) / (count if count > 2 else 1)  # two slices are one comparison
        for metric, (hit, among) in rates.items():
            if not among.any():
                continue
            groups = None if data.groups is None else data.groups[among]
            # A case's slice stands in for its class.
            cells = grouped_tally(slicing.codes[among], hit[among], max(count, 2), groups)
            slices = [_slice(cells, code, name, risk) for code, name in enumerate(slicing.names)]
            sign = -1 if metric == "fpr" else 1
            slices.sort(key=lambda each: sign * each.value.estimate if each.cases else np.inf)
            yield SlicedRate(model, by, metric, slices)


def fisher_p_value(hits: int, trials: int, other_hits: int, other_trials: int) -> float:
    """Twice the chance of a split this uneven, were all the hits dealt at random to the trials."""
    dealt = hits + other_hits
    fewest, most = max(0, dealt - other_trials), min(dealt, trials)
    k = np.arange(fewest, most, dtype=float)
    steps = (dealt - k) * (trials - k) / ((k + 1) * (other_trials - dealt + k + 1))
    logs = np.r_[0, np.log(steps).cumsum()]
    chances, place = np.exp(logs - logs.max()), hits - fewest
    return min(1.0, 2 * min(chances[: place + 1].sum(), chances[place:].sum()) / chances.sum())


def _slice(cells: GroupedTally, code: int, name: str, risk: float) -> Slice:
    hit, inside = cells.guess == 1, cells.truth == code
    (own, trials), (others, other_trials) = (
        cells.rate_and_effective_size(hit, side) for side in (inside, ~inside)
    )
    n, m = round(trials), round(other_trials)
    clear = min(n, m) > 0 and fisher_p_value(round(own * n), n, round(others * m), m) < risk
    return Slice(
        name, int(cells.amounts[inside].sum()), cells.rate(hit, inside), others, bool(clear)
    )
