"""The plan of each final case: how many patients it has of each kind. `cases.py` writes the rows.

Every case has one fault. The *sound* patients are those who remain after the fault is repaired.

Scores fall in four bands. For the sound patients, at the prevalence in use, it clearly pays to
flag the top two bands, and clearly does not pay to flag the bottom two. So every correct method
finds nearly the same threshold.

Students' marks depend on these numbers, so they must never change. For that reason the code uses
only `Random.random` and plain arithmetic, which give the same results in every version of Python.
Even the order of the random draws must stay as it is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from random import Random
from typing import TypeVar

T = TypeVar("T")
NUMBERS = range(100, 1000)  # the numbers that a case may have

LEAK = "leak"  # some patients were scored after their diagnosis
REPEATS = "repeats"  # each patient has several rows
PREVALENCE = "prevalence"  # the file has a larger share of sick patients than real use will
SLICE = "slice"  # the model fails at one site, or on one machine
FAULTS = (LEAK, REPEATS, PREVALENCE, SLICE)

SLICES = {"site": ("North", "Central", "Harbour"), "machine": ("Alto", "Brio", "Corda")}

# Scores are kept as whole numbers of ten-thousandths.
TOP = 10_000  # a score of 1
BAND_WIDTH = 1_600  # of each of the two middle bands
BEST_BAND = 2  # the lowest band that is worth flagging, counting from 0

# Pairs of the percentage who are sick, and how many false alarms cost as much as one miss.
PERCENTS_AND_COST_RATIOS = ((8, 6), (10, 5), (12, 4), (15, 3))
FEWEST_SICK = {LEAK: 100, REPEATS: 56, PREVALENCE: 260, SLICE: 170}  # among the sound patients
ENRICHMENT = 5  # with the PREVALENCE fault, the odds of being sick are this many times too high
ROWS_EACH = 8  # with the REPEATS fault, a patient's mean number of rows
FAILING_SHARES = (0.05, 0.17, 0.75, 0.03)  # of each band in a failing slice, for both classes


@dataclass(frozen=True)
class Patients:
    """Some of a case's patients, as counts."""

    sick: Sequence[int]  # how many are in each band, from the lowest band up
    healthy: Sequence[int]
    choices: Mapping[str, Sequence[str]]  # the values that they may have in each column


@dataclass(frozen=True)
class Plan:
    fault: str
    percent: int  # the percentage of patients who will be sick when the model is in use
    cost_fp: int
    cost_fn: int
    edges: Sequence[int]  # the five scores at which the four bands start and end
    sound: Patients
    spoilt: Patients | None = None  # the patients who must be left out to repair the fault
    rows_each: int = 1  # a patient's mean number of rows
    failing: str = ""  # the slice that fails, such as "site North"

    @property
    def everyone(self) -> list[Patients]:
        return [self.sound, self.spoilt] if self.spoilt else [self.sound]


def plan_of(number: int) -> Plan:
    if not isinstance(number, Integral) or number not in NUMBERS:
        raise ValueError(
            f"A case's number is a whole number from {NUMBERS[0]} to {NUMBERS[-1]}, not "
            f"{number!r}. It is in the brief, and is not the seed."
        )
    rng = Random(int(number))

    # The numbers in the brief do not depend on the fault, so they give no hint of it.
    percent, cost_ratio = pick(rng, PERCENTS_AND_COST_RATIOS)
    cost_fp = pick(rng, (20, 30, 40, 50, 60))
    fault = pick(rng, FAULTS)
    threshold = pick(rng, [*range(3_000, 4_400, 7), *range(5_600, 7_400, 7)])  # never near 0.5
    edges = (10, threshold - BAND_WIDTH, threshold, threshold + BAND_WIDTH, TOP - 10)

    odds = percent / (100 - percent)
    sick_shares, healthy_shares = _band_shares(rng, cost_ratio * odds)
    n_sick = FEWEST_SICK[fault] * (1 + 0.2 * rng.random())
    n_healthy = n_sick / odds * (0.98 + 0.04 * rng.random())
    if fault == PREVALENCE:
        n_healthy /= ENRICHMENT
    sound = Patients(
        sick=_share_out(n_sick, sick_shares),
        healthy=_share_out(n_healthy, healthy_shares),
        choices={**SLICES, "scored": ("before", "before", "after")},
    )
    plan = Plan(fault, percent, cost_fp, cost_fp * cost_ratio, edges, sound)

    if fault == LEAK:
        scored_late = Patients(
            sick=_share_out(2 * n_sick, (0, 0, 0, 1)),  # all of them are in the top band
            healthy=_share_out(2 * n_healthy, healthy_shares),
            choices=sound.choices,
        )
        return replace(
            plan,
            sound=_limited_to(sound, "scored", ["before"]),
            spoilt=_limited_to(scored_late, "scored", ["after"]),
        )
    if fault == SLICE:
        column = pick(rng, list(SLICES))
        failing_value = pick(rng, SLICES[column])
        other_values = [value for value in SLICES[column] if value != failing_value]
        in_failing_slice = Patients(
            sick=_share_out(n_sick / 2, FAILING_SHARES),
            healthy=_share_out(n_healthy / 2, FAILING_SHARES),
            choices=sound.choices,
        )
        return replace(
            plan,
            sound=_limited_to(sound, column, other_values),
            spoilt=_limited_to(in_failing_slice, column, [failing_value]),
            failing=f"{column} {failing_value}",
        )
    if fault == REPEATS:
        return replace(plan, rows_each=ROWS_EACH)
    return plan


def pick(rng: Random, options: Sequence[T]) -> T:
    """Like `rng.choice`, whose results may change from one version of Python to the next."""
    return options[int(rng.random() * len(options))]


def _band_shares(rng: Random, sick_weight: float) -> tuple[list[float], list[float]]:
    """The share of the sick in each band, and the share of the healthy, from the lowest band up.

    `sick_weight` is the cost of missing all the sick, divided by that of flagging all the healthy.
    """
    sick_top = 0.38 + 0.17 * rng.random()
    sick_upper = 0.27
    sick_lower = 0.11
    sick_bottom = 1 - sick_lower - sick_upper - sick_top

    healthy_top = 0.01 + 0.02 * rng.random()
    healthy_upper = sick_weight * sick_upper / 2  # flagging this band saves twice what it costs
    healthy_lower = 3 * sick_weight * sick_lower  # flagging this one saves a third of what it costs
    healthy_bottom = 1 - healthy_lower - healthy_upper - healthy_top
    return (
        [sick_bottom, sick_lower, sick_upper, sick_top],
        [healthy_bottom, healthy_lower, healthy_upper, healthy_top],
    )


def _share_out(total: float, shares: Sequence[float]) -> list[int]:
    return [round(total * share) for share in shares]


def _limited_to(patients: Patients, column: str, values: Sequence[str]) -> Patients:
    """The same patients, but with only these values in that column."""
    return replace(patients, choices={**patients.choices, column: values})
