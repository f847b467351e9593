"""Exercise 5.3: the cheapest threshold."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from .youden_ties import winners


def cheapest_threshold(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    """Return the threshold with the lowest total cost. If several tie, return the highest."""
    positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score, strict=True) if label == 0]
    best = float("inf")
    lowest_cost = cost_fn * len(positives)  # flagging nobody misses them all
    for threshold in sorted(set(y_score), reverse=True):
        fp = sum(score >= threshold for score in negatives)
        fn = sum(score < threshold for score in positives)
        cost = cost_fp * fp + cost_fn * fn
        if cost < lowest_cost:
            best = threshold
            lowest_cost = cost
    return best


def cheapest_with_arrays(
    y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int
) -> float:
    import numpy as np

    labels = np.array(y_true)
    scores = np.array(y_score)
    candidates = [np.inf] + sorted(set(y_score), reverse=True)
    costs = []
    for threshold in candidates:
        fp = (scores[labels == 0] >= threshold).sum()
        fn = (scores[labels == 1] < threshold).sum()
        costs.append(cost_fp * fp + cost_fn * fn)
    return candidates[costs.index(min(costs))]  # `index` finds the first


def cheapest_but(
    pick: int = 0, nobody: bool = True, above: bool = False, rates: bool = False
) -> object:
    """A wrong `cheapest_threshold`, with one of its details changed.

    `pick` chooses among tied thresholds, and `rates` puts the costs on rates in place of counts.
    `nobody` and `above` are as in `winners`.
    """

    def wrong(y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int) -> float:
        def saving(tp: int, fp: int, positives: int, negatives: int) -> float:
            if rates:
                return cost_fn * tp * negatives - cost_fp * fp * positives
            return cost_fn * tp - cost_fp * fp

        return winners(y_true, y_score, saving, nobody, above)[pick]

    return wrong


def draw_costs(rng: Random, size: int) -> tuple[list[int], list[float], int, int]:
    return *draws.truth_and_scores(rng, size), rng.choice([1, 1, 2, 5]), rng.choice([1, 2, 3, 10])


def cost_at(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: int, cost_fn: int
) -> int:
    positive = np.equal(y_true, 1)
    flagged = np.greater_equal(y_score, threshold)
    return int(cost_fp * np.sum(flagged & ~positive) + cost_fn * np.sum(positive & ~flagged))


def cheapest_in_order(candidates: Callable[[list[float]], list[float]]) -> object:
    """A wrong `cheapest_threshold`, which keeps the first of the cheapest candidates."""

    def wrong(y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int) -> float:
        def cost(threshold: float) -> int:
            return cost_at(y_true, y_score, threshold, cost_fp, cost_fn)

        return min(candidates(y_score), key=cost)

    return wrong


def lowest_of(cost: Callable[[int, int, int, int, int, int], int]) -> object:
    """A wrong `cheapest_threshold`, which minimises `cost(tp, fp, fn, tn, cost_fp, cost_fn)`."""

    def wrong(y_true: list[int], y_score: list[float], cost_fp: int, cost_fn: int) -> float:
        def merit(tp: int, fp: int, positives: int, negatives: int) -> int:
            return -cost(tp, fp, positives - tp, negatives - fp, cost_fp, cost_fn)

        return winners(y_true, y_score, merit, nobody=True)[0]

    return wrong


def first_dip(y_true: list[int], y_score: list[float], *costs: int) -> float:
    best = float("inf")
    for threshold in sorted(set(y_score), reverse=True):
        if cost_at(y_true, y_score, threshold, *costs) >= cost_at(y_true, y_score, best, *costs):
            break
        best = threshold
    return best


CHEAPEST_THRESHOLD = Function(
    reference=cheapest_threshold,
    library=taught.up_to(5, but=".best best_threshold"),
    title="the cheapest threshold",
    prompt="""
        The candidates are each distinct score, and `float("inf")` for flagging nobody. The costs
        are whole numbers. If several thresholds are equally cheap, return the highest.
    """,
    examples=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 5),
        ([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], 1, 1),
        ([0, 1], [0.7, 0.3], 5, 1),
        ([0, 0, 0, 1], [0.9, 0.8, 0.7, 0.6], 1, 2),
        ([1, 0, 1], [0.4, 0.6, 0.8], 1, 1),
        ([1, 0], [0.5, 0.5], 1, 1),
    ],
    draw=draw_costs,
    real=lambda: (*draws.few_thyroid_scores(), 1, 10),
    points=3,
    hints=[
        "Try each candidate in turn, and remember the cheapest so far, with its cost.",
        "A false alarm is a 0 with `score >= threshold`. A miss is a 1 with `score < threshold`.",
        "Start at infinity and work down. Change your choice only for a strictly lower cost.",
    ],
    working="We try the thresholds from the highest down. If several are equally cheap, we keep "
    "the first one that we meet, which is the highest.",
    mistakes=[
        Mistake(
            "costs swapped",
            lambda y_true, y_score, cost_fp, cost_fn: cheapest_threshold(
                y_true, y_score, cost_fn, cost_fp
            ),
            "You have swapped the cost of a false alarm and the cost of a miss. `cost_fp` is paid "
            "for each negative that is flagged.",
        ),
        Mistake(
            "nobody left out",
            cheapest_but(nobody=False),
            "You always flag somebody. Sometimes it is cheapest to flag nobody at all.",
        ),
        Mistake(
            "the lowest of a tie",
            cheapest_but(pick=-1),
            "Your threshold is one of the cheapest, but a higher one costs the same.",
        ),
        Mistake(
            "> for >=",
            cheapest_but(above=True),
            "Your threshold is the next score below the right one. Remember that a case is flagged "
            "when its score equals the threshold: use `>=`.",
        ),
        Mistake(
            "rates for counts",
            cheapest_but(rates=True),
            "You multiplied the costs by the rates, as if the classes were the same size. A cost "
            "is paid for each case.",
        ),
        Mistake(
            "candidates not sorted",
            cheapest_in_order(lambda scores: [float("inf"), *scores]),
            "Of equally cheap thresholds, you keep whichever comes first in the list. Sort them, "
            "so that it is the highest.",
        ),
        Mistake(
            "nobody tried last",
            cheapest_in_order(lambda scores: [*sorted(scores, reverse=True), float("inf")]),
            "Flagging nobody costs the same here, and its threshold is the highest of all. It "
            "wins the tie.",
        ),
        Mistake(
            "the cost for the threshold",
            lambda y, s, *costs: cost_at(y, s, cheapest_threshold(y, s, *costs), *costs),
            "That is the lowest cost. Return the threshold that gives it.",
        ),
        Mistake(
            "costs ignored",
            lowest_of(lambda tp, fp, fn, tn, cost_fp, cost_fn: fp + fn),
            "Your threshold makes the fewest errors, whatever they cost. Give each kind its price.",
        ),
        Mistake(
            "the dearest",
            lowest_of(lambda tp, fp, fn, tn, cost_fp, cost_fn: -cost_fp * fp - cost_fn * fn),
            "Your threshold has the highest total cost. You want the lowest.",
        ),
        Mistake(
            "only misses charged",
            lowest_of(lambda tp, fp, fn, tn, cost_fp, cost_fn: fn),
            "Your threshold always catches every positive, as if false alarms were free.",
        ),
        Mistake(
            "misses not charged",
            lambda *case: float("inf"),
            "You always flag nobody, as if a miss were free. Each positive that is not flagged "
            "costs `cost_fn`.",
        ),
        Mistake(
            "every flag charged",
            lowest_of(lambda tp, fp, fn, tn, cost_fp, cost_fn: cost_fp * (tp + fp) + cost_fn * fn),
            "You charge `cost_fp` for every flag. A flag that is right costs nothing.",
        ),
        Mistake(
            "everyone cleared charged",
            lowest_of(lambda tp, fp, fn, tn, cost_fp, cost_fn: cost_fp * fp + cost_fn * (fn + tn)),
            "You charge `cost_fn` for everyone who is not flagged. Only the positives are misses.",
        ),
        Mistake(
            "stopped at the first dip",
            first_dip,
            "You stop as soon as the cost stops falling. It may fall again, so try every candidate.",
        ),
        Mistake(
            "every cheapest threshold",
            lambda y, s, cost_fp, cost_fn: winners(
                y, s, lambda tp, fp, p, n: cost_fn * tp - cost_fp * fp, nobody=True
            ),
            "You return a list of the cheapest thresholds. Return only the highest of them.",
        ),
        Mistake(
            "a formula for the threshold",
            lambda y_true, y_score, cost_fp, cost_fn: cost_fp / (cost_fp + cost_fn),
            "That threshold comes from the costs alone, and suits only scores that are true "
            "probabilities. Try each candidate on these cases.",
        ),
    ],
    also_right=[cheapest_with_arrays],
)
