"""Is one model really better? Every pair is compared, and they share the 5% risk."""

import itertools
import math
from dataclasses import dataclass, replace

from labkit.metrics import Counts, Interval, compare_auc, difference_interval
from labkit.metrics.groups import count_groups, independent_cases
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, standard_errors, t_correction, two_sided_p_value
from labkit.metrics.prevalence_intervals import corrected_wilson
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.decisions import RESAMPLES, tally_of
from labkit.report.analyse.models import Flags
from labkit.report.analyse.ranking import FEWEST_FOR_DELONG, padded_variance, without_ends
from labkit.report.analyse.tuning import widened
from labkit.report.read.predictions import Predictions

MAX_RESAMPLES = 10_000


@dataclass(frozen=True)
class Comparison:
    """The second model minus the first, on the same cases."""

    first: str
    second: str
    verdict: str  # of the second, by AUC: "better", "worse", "unclear" or "too few cases"
    auc_difference: Interval
    p_value: float  # multiplied by the number of pairs (Bonferroni's correction)
    objective_difference: Interval | None = None  # F1 or cost per case


def compare_all(
    data: Predictions, flags: dict[str, Flags], aim: Aim, seed: int
) -> list[Comparison]:
    """Compare every pair of scores. `flags` lacks any score that has no threshold to judge."""
    pairs = list(itertools.combinations(data.scores, 2))
    comparisons = []
    for first, second in pairs:
        comparison = _compare_rankings(data, first, second, len(pairs))
        # The bootstrap keeps both thresholds fixed. That is fair at the best F1 or cost, where a
        # small move changes little. At a floor or a cap it is not: there a small move matters.
        has_enough_cases = comparison.verdict != "too few cases"
        if has_enough_cases and not aim.has_limit and first in flags and second in flags:
            gap = _compare_flags(data, flags[first], flags[second], aim, seed, len(pairs))
            comparison = replace(comparison, objective_difference=gap)
        comparisons.append(comparison)
    return comparisons


def _compare_rankings(data: Predictions, first: str, second: str, pair_count: int) -> Comparison:
    test = compare_auc(data.labels, data.scores[second], data.scores[first], groups=data.groups)
    delong = Interval(test.difference, test.low, test.high)
    effective_cases = independent_cases(data.labels == 1, data.groups)
    if effective_cases < FEWEST_FOR_DELONG:
        return Comparison(first, second, "too few cases", without_ends(delong), math.nan)

    difference = delong.estimate
    n_groups = count_groups(data.labels == 1, data.groups)
    standard_error = math.sqrt(padded_variance(delong, effective_cases))
    if n_groups is not None:
        # That came from a 95% interval, so it includes Student's factor for 95%. Take it out.
        standard_error /= t_correction(n_groups, 1 - RISK)
    margin = standard_errors(1 - RISK / pair_count, n_groups) * standard_error
    gap = Interval(difference, max(difference - margin, -1), min(difference + margin, 1))
    p_value = two_sided_p_value(difference / standard_error, n_groups)
    if gap.low > 0:
        verdict = "better"
    elif gap.high < 0:
        verdict = "worse"
    else:
        verdict = "unclear"
    return Comparison(first, second, verdict, gap, min(p_value * pair_count, 1))


def _compare_flags(
    data: Predictions, first: Flags, second: Flags, aim: Aim, seed: int, pair_count: int
) -> Interval:
    """The second model's F1 or cost minus the first's, with each model at its own threshold."""

    confidence = 1 - RISK / pair_count

    def difference(first_flagged: Array, second_flagged: Array) -> Interval:
        gap = difference_interval(
            data.labels,
            second_flagged,
            first_flagged,
            aim.objective_value,
            min(RESAMPLES * pair_count, MAX_RESAMPLES),
            seed,
            groups=data.groups,
            confidence=confidence,
        )
        if aim.prevalence is None:
            return gap
        # A resample cannot hold false alarms that the file lacks, though each may weigh a lot.
        ends = [
            gap.low,
            gap.high,
            gap.estimate + _unseen_change(data, second_flagged, first_flagged, aim, confidence),
            gap.estimate - _unseen_change(data, first_flagged, second_flagged, aim, confidence),
        ]
        return Interval(gap.estimate, min(ends), max(ends))

    gap = difference(first.judged, second.judged)
    if first.advised is None or second.advised is None:
        return gap
    return widened(gap, difference(first.advised, second.advised))


def _unseen_change(
    data: Predictions, flagged: Array, rival_flagged: Array, aim: Aim, confidence: float
) -> float:
    """The change in a model's F1 or cost, if its own false alarms are as common as they could be.

    Its own false alarms are those that the rival model does not raise.
    """
    tally = tally_of(data, flagged & ~rival_flagged)
    own, negatives = tally.rate_and_effective_size(tally.guess == 1, tally.truth == 0, confidence)
    extra_fpr = corrected_wilson(own, negatives, confidence).high - own
    seen = Counts.from_labels(data.labels == 1, flagged)
    worse = Counts.from_rates(
        tpr=seen.recall, fpr=min(seen.fpr + extra_fpr, 1), prevalence=seen.prevalence
    )
    return float(aim.objective_value(worse) - aim.objective_value(seen))
