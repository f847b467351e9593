"""Is one model really better? Every pair is compared, and they share the 5% risk."""

import itertools
import math
from dataclasses import dataclass

from labkit.metrics import Interval, compare_auc, difference_interval
from labkit.metrics.groups import independent_cases
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.intervals import RISK, normal_quantile
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.decisions import RESAMPLES
from labkit.report.analyse.ranking import FEWEST_FOR_DELONG, wary_variance, without_ends
from labkit.report.analyse.tuning import stretched
from labkit.report.read.predictions import Predictions

MOST_RESAMPLES = 10_000


@dataclass(frozen=True)
class Comparison:
    """The second model minus the first, on the same cases."""

    first: str
    second: str
    verdict: str  # of the second, by AUC: "better", "worse", "unclear" or "too few cases"
    auc_difference: Interval
    p_value: float  # times the number of pairs
    objective_difference: Interval | None  # F1 or cost per case


def compare_all(
    data: Predictions, flags: dict[str, list[Array]], aim: Aim, seed: int
) -> list[Comparison]:
    """A model's `flags` are those it is judged on and, if it was tuned, those of the advice."""
    pairs = list(itertools.combinations(data.scores, 2))
    confidence = 1 - RISK / max(len(pairs), 1)

    def at_thresholds(first: Array, second: Array) -> Interval:
        resamples = min(RESAMPLES * len(pairs), MOST_RESAMPLES)
        return difference_interval(
            data.labels,
            second,
            first,
            aim.merit,
            resamples,
            seed,
            groups=data.groups,
            confidence=confidence,
        )

    def compare(first: str, second: str) -> Comparison:
        scores = data.scores[second], data.scores[first]
        test = compare_auc(data.labels, *scores, groups=data.groups)
        gap = Interval(test.difference, test.low, test.high)
        separate = independent_cases(data.labels == 1, data.groups)
        if separate < FEWEST_FOR_DELONG:
            return Comparison(first, second, "too few cases", without_ends(gap), math.nan, None)
        error = math.sqrt(wary_variance(gap, separate))
        reach = normal_quantile(confidence) * error
        gap = Interval(gap.estimate, max(gap.estimate - reach, -1), min(gap.estimate + reach, 1))
        p_value = math.erfc(abs(gap.estimate) / error / math.sqrt(2))
        verdict = "better" if gap.low > 0 else "worse" if gap.high < 0 else "unclear"
        # The bootstrap holds both thresholds fixed. That is fair at the peak of F1 or cost, where a
        # small move changes little, but not at a floor, where it trades precision for recall.
        gaps = [] if aim.has_floor else [*map(at_thresholds, flags[first], flags[second])]
        return Comparison(
            first,
            second,
            verdict,
            gap,
            min(p_value * len(pairs), 1),
            stretched(gaps[0], gaps[-1]) if gaps else None,
        )

    return [compare(*pair) for pair in pairs]
