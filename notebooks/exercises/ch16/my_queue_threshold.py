"""Exercise 16.7: the best threshold for a queue."""

import math
from random import Random

from labkit.practice.definitions import Function, Mistake

from .. import draws, taught

Case = tuple[list[int], list[float], int]


def my_queue_threshold(y_true: list[int], y_score: list[float], size: int) -> float:
    """Return the threshold that catches the most while it flags at most `size` cases."""
    import numpy as np

    truth, scores = np.array(y_true), np.array(y_score)
    best, most_caught = float("inf"), 0
    for threshold in sorted(set(y_score), reverse=True):
        flagged = scores >= threshold
        if flagged.sum() > size:
            break
        if truth[flagged].sum() > most_caught:
            best, most_caught = threshold, truth[flagged].sum()
    return float(best)


def lowest_positive_that_fits(y_true: list[int], y_score: list[float], size: int) -> float:
    import numpy as np

    scores = np.array(y_score)
    fitting = [float("inf")]
    for score in scores[np.array(y_true) == 1]:
        if (scores >= score).sum() <= size:
            fitting.append(float(score))
    return min(fitting)


def lowest_that_fits(y_true: list[int], y_score: list[float], size: int) -> float:
    fitting = [each for each in y_score if sum(score >= each for score in y_score) <= size]
    return min(fitting, default=math.inf)


def last_in_the_queue(y_true: list[int], y_score: list[float], size: int) -> float:
    return sorted(y_score, reverse=True)[:size][-1]


def cap_on_catches(y_true: list[int], y_score: list[float], size: int) -> float:
    of_positives = [score for label, score in zip(y_true, y_score, strict=True) if label == 1]
    return lowest_that_fits([], of_positives, size)


def draw_queue(rng: Random, size: int) -> Case:
    return *draws.truth_and_scores(rng, size + 2), rng.randint(1, size + 1)


MY_QUEUE_THRESHOLD = Function(
    reference=my_queue_threshold,
    library=taught.NOTHING,
    title="the best threshold for a queue",
    prompt="""
        Try each distinct score as the threshold. A threshold fits if it flags at most `size` cases.
        If several thresholds fit and catch the most positives, return the highest of them. If no
        threshold both fits and catches a positive, return `float("inf")`, which flags nobody.
    """,
    examples=[
        ([1, 1, 0, 1], [0.9, 0.7, 0.5, 0.3], 3),
        ([1, 1, 0, 1], [0.9, 0.6, 0.6, 0.6], 3),
        ([0, 1, 1], [0.8, 0.4, 0.2], 1),
        ([1, 0, 1], [0.2, 0.5, 0.8], 3),
    ],
    draw=draw_queue,
    real=lambda: (*draws.few_thyroid_scores(), 10),
    hints=[
        "Go through the distinct scores from the highest down. At each one, count the cases that "
        "are flagged, and the positives among them.",
        'Start with `best = float("inf")` and no catches. Stop when more than `size` cases are '
        "flagged. Replace `best` only when a threshold catches more than the best so far.",
    ],
    working="Lowering the threshold never loses a catch. So the best threshold is the lowest "
    "score that belongs to a positive and does not overfill the queue.",
    mistakes=[
        Mistake(
            "the lowest threshold that fits",
            lowest_that_fits,
            "Your threshold fits, and catches the most. But a higher one can catch as many with "
            "fewer false alarms. Replace your best threshold only when a new one catches more.",
        ),
        Mistake(
            "the score of the last place",
            last_in_the_queue,
            "You return the score in the queue's last place. If later cases tie with it, they are "
            "flagged too, and the queue overflows. Count the cases that each threshold flags.",
        ),
        Mistake(
            "one place unused",
            lambda y_true, y_score, size: my_queue_threshold(y_true, y_score, size - 1),
            "You never fill the last place. A threshold may flag exactly `size` cases.",
        ),
        Mistake(
            "only the catches counted",
            cap_on_catches,
            "You compare only the number of catches with `size`. A false alarm takes a place in "
            "the queue too.",
        ),
    ],
    also_right=[lowest_positive_that_fits],
)
