"""Exercise 10.3: a promise, tested."""

from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def recall_later(old_scores: list[float], new_scores: list[float], floor: float) -> float:
    """Return the recall on the new positives, at a threshold chosen on the old ones."""

    def recall(scores: list[float], threshold: float) -> float:
        return sum(score >= threshold for score in scores) / len(scores)

    threshold = max(score for score in old_scores if recall(old_scores, score) >= floor)
    return recall(new_scores, threshold)


def recall_by_position(old_scores: list[float], new_scores: list[float], floor: float) -> float:
    import numpy as np

    needed = int(np.ceil(floor * len(old_scores)))
    threshold = sorted(old_scores, reverse=True)[needed - 1]
    return float(np.mean(np.array(new_scores) >= threshold))


def recall_at(choose: Callable[[list[float], float], float]) -> object:
    """A wrong `recall_later`, whose threshold is `choose(old_scores, floor)`."""
    return lambda old, new, floor: float(np.mean(np.array(new) >= choose(old, floor)))


def draw_positives(rng: Random, size: int) -> tuple[list[float], list[float], float]:
    old = [rng.randint(1, 19) / 20 for _ in range(size)]
    new = [rng.randint(1, 19) / 20 for _ in range(size + 1)]
    return old, new, rng.choice([0.5, 0.75, 0.875, 1.0])  # each is exact in binary


RECALL_LATER = Function(
    reference=recall_later,
    library=taught.up_to(10),
    title="a promise, tested",
    prompt="""
        `old_scores` and `new_scores` hold the scores of two groups of positives, in no order. There
        are no negatives, because recall does not use them.
        Choose the highest threshold whose recall on `old_scores` is at least `floor`, which is
        above 0. Return the recall that this threshold gives on `new_scores`.
    """,
    examples=[
        ([0.9, 0.2, 0.6, 0.4], [0.8, 0.3, 0.4, 0.1, 0.7], 0.75),
        ([0.3, 0.8, 0.5], [0.9, 0.6, 0.45, 0.35], 0.5),
        ([0.5, 0.5, 0.9], [0.4], 1.0),
    ],
    draw=draw_positives,
    hints=[
        "The threshold is one of the old scores. The new scores have no part in choosing it.",
        "Walk down the old scores from the highest, and stop once you have caught enough.",
        "Keep the old scores whose recall on the old list is `>= floor`, and take their `max`.",
    ],
    working="""
        The threshold is the score of an old positive, so it only just meets the floor. The new
        positives did not help to choose it, so their recall may be above the floor or below it.
    """,
    mistakes=[
        Mistake(
            "judged on the old scores",
            lambda old, new, floor: recall_later(old, old, floor),
            "That is the recall on the scores that chose the threshold, so it is certain to meet "
            "the floor. Measure the recall on the new scores.",
        ),
        Mistake(
            "tuned on the new scores",
            lambda old, new, floor: recall_later(new, new, floor),
            "You chose the threshold on the new scores, so their recall is certain to meet the "
            "floor. Choose it from the old scores alone.",
        ),
        Mistake(
            "the lowest threshold",
            recall_at(lambda old, floor: min(old)),
            "The lowest old score meets any floor, at the price of the most false alarms. Take "
            "the highest that meets this one.",
        ),
        Mistake(
            "> for >=",
            lambda old, new, floor: recall_later(old, [score - 1e-9 for score in new], floor),
            "A new score equal to the threshold is flagged.",
        ),
        Mistake(
            "an interpolated quantile",
            recall_at(lambda old, floor: float(np.quantile(old, 1 - floor))),
            "A quantile, or percentile, can lie between two scores, so it can be too high to meet "
            "the floor or lower than it need be. The threshold is one of the old scores.",
        ),
        Mistake(
            "the number needed rounded down",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(floor * len(old)) - 1]),
            "You round down the number of positives to catch, so the threshold can miss the "
            "floor. Round up.",
        ),
        Mistake(
            "the threshold for the recall",
            lambda old, new, floor: sorted(old)[-int(np.ceil(floor * len(old)))],
            "That is the right threshold. Now return the recall that it gives on the new scores.",
        ),
        Mistake(
            "the floor must be beaten",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(floor * len(old))]),
            "Where a threshold meets the floor exactly, you go on to the next score down. A recall "
            "equal to the floor is enough.",
        ),
        Mistake(
            "the floor must be beaten, with ties",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) >= t) > floor)
            ),
            "You pass over a threshold whose recall equals the floor. That is enough to meet it.",
        ),
        Mistake(
            "one score too low",
            recall_at(lambda old, floor: sorted(old, reverse=True)[int(np.ceil(floor * len(old)))]),
            "Your threshold is one score too low. It sits on the last positive that you must catch.",
        ),
        Mistake(
            "> for >= on the old scores",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) > t) >= floor)
            ),
            "Your threshold is lower than it need be. An old score equal to it is flagged too.",
        ),
        Mistake(
            "> for >= on both",
            recall_at(
                lambda old, floor: max(t for t in old if np.mean(np.array(old) > t) >= floor) + 1e-9
            ),
            "On both lists you flag only scores above the threshold. One equal to it is flagged too.",
        ),
        Mistake(
            "the floor as the threshold",
            recall_at(lambda old, floor: floor),
            "You flag scores that reach the floor. The floor is a recall, and not a score: use the "
            "old scores to find the threshold that gives it.",
        ),
        Mistake(
            "the highest score",
            recall_at(lambda old, floor: max(old)),
            "Your threshold is the highest old score, whatever the floor. Come down until enough "
            "of the old positives are caught.",
        ),
        Mistake(
            "counted from the bottom",
            recall_at(lambda old, floor: sorted(old)[int(np.ceil(floor * len(old))) - 1]),
            "You count the share to catch from the lowest score up. The flagged are the highest.",
        ),
        Mistake(
            "the quantile at the floor",
            recall_at(lambda old, floor: float(np.quantile(old, floor))),
            "The floor is the share of the old scores that must be at or above the threshold. You "
            "put that share below the threshold, where they are missed.",
        ),
        Mistake(
            "not sorted",
            recall_at(lambda old, floor: old[int(np.ceil(floor * len(old))) - 1]),
            "You count along the old scores as they came. They are in no order: sort them.",
        ),
        Mistake(
            "the first that meets the floor",
            recall_at(
                lambda old, floor: next(t for t in old if np.mean(np.array(old) >= t) >= floor)
            ),
            "You take the first score in the list that meets the floor. Take the highest that does.",
        ),
        Mistake(
            "tuned on both lists",
            lambda old, new, floor: recall_later([*old, *new], new, floor),
            "The new scores help to choose your threshold, so their recall looks too good. Use "
            "only the old scores.",
        ),
        Mistake(
            "count for share",
            lambda old, new, floor: recall_later(old, new, floor) * len(new),
            "That is how many new positives are caught. Recall is their share.",
        ),
        Mistake(
            "divided by the old positives",
            lambda old, new, floor: recall_later(old, new, floor) * len(new) / len(old),
            "You divide the new positives caught by the number of old ones. Use the new list's size.",
        ),
        Mistake(
            "the miss rate",
            lambda old, new, floor: 1 - recall_later(old, new, floor),
            "That is the share of the new positives that is missed. Recall is the share caught.",
        ),
        Mistake(
            "a verdict for the recall",
            lambda old, new, floor: recall_later(old, new, floor) >= floor,
            "That says whether the promise was kept. Return the recall itself.",
        ),
    ],
    also_right=[recall_by_position],
)
