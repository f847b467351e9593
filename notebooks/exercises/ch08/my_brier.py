"""Exercise 8.2: the Brier score."""

from collections.abc import Callable

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_brier(y_true: list[int], y_prob: list[float]) -> float:
    """Return the Brier score of these probabilities."""
    return sum((p - y) ** 2 for y, p in zip(y_true, y_prob, strict=True)) / len(y_true)


def brier_with_arrays(y_true: list[int], y_prob: list[float]) -> float:
    import numpy as np

    return float(np.mean((np.array(y_prob) - np.array(y_true)) ** 2))


def mean_loss(loss: Callable[[int, float], float]) -> object:
    """A wrong loss, which charges each case `loss(label, probability)` and takes the mean."""
    return lambda y_true, y_prob: sum(map(loss, y_true, y_prob)) / len(y_true)


MY_BRIER = Function(
    reference=my_brier,
    library=taught.up_to(8, but="brier_score_loss"),
    title="the Brier score",
    prompt="""
        `y_true` holds 1 for a positive and 0 for a negative, and `y_prob` each case's probability
        of being positive. There is at least one case.
    """,
    examples=[([1, 0, 0, 1], [0.5, 0.5, 0.0, 0.0]), ([1], [0.8]), ([1, 1, 1], [0.9, 0.8, 0.6])],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "A label is a number too. What is the gap between one probability and its label?",
        "Square `p - y` for each pair in `zip(y_true, y_prob)`, and then take the mean.",
    ],
    working="Each label is a number, 0 or 1, so each forecast has a gap to square.",
    mistakes=[
        Mistake(
            "gaps not squared",
            lambda y_true, y_prob: np.mean(np.abs(np.subtract(y_prob, y_true))),
            "You average the gaps without squaring them. That loss would reward a forecaster for "
            "rounding every probability to 0 or 1.",
        ),
        Mistake(
            "sum for mean",
            lambda y_true, y_prob: len(y_true) * my_brier(y_true, y_prob),
            "That is the total, which grows with the number of cases. Take the mean.",
        ),
        Mistake(
            "squared after averaging",
            lambda y_true, y_prob: np.mean(np.subtract(y_prob, y_true)) ** 2,
            "You average first and square afterwards, so gaps in opposite directions cancel. "
            "Square each case's gap.",
        ),
        Mistake(
            "root taken",
            lambda y_true, y_prob: my_brier(y_true, y_prob) ** 0.5,
            "That is the root of the mean squared gap. The Brier score takes no root.",
        ),
        Mistake(
            "signed gaps",
            mean_loss(lambda y, p: p - y),
            "That is the mean score minus the prevalence, in which opposite gaps cancel. Square each "
            "whole gap.",
        ),
        Mistake(
            "signed gaps, the other way",
            mean_loss(lambda y, p: y - p),
            "That is the prevalence minus the mean score, in which opposite gaps cancel. Square each "
            "whole gap.",
        ),
        Mistake(
            "a gap between squares",
            mean_loss(lambda y, p: p**2 - y**2),
            "That is the gap between the squares. Take the gap first, and then square it.",
        ),
        Mistake(
            "decisions for probabilities",
            mean_loss(lambda y, p: (p >= 0.5) != y),
            "That is the share of errors at a threshold of 0.5. The Brier score has no threshold: "
            "use the probabilities as they are.",
        ),
        Mistake(
            "probabilities rounded",
            mean_loss(lambda y, p: (p > 0.5) != y),
            "That rounds each probability to 0 or 1, and counts the errors. Use the probabilities as "
            "they are.",
        ),
        Mistake(
            "gap to the wrong label",
            mean_loss(lambda y, p: (1 - p - y) ** 2),
            "Your gap is to the outcome that did not happen, so a perfect forecast gets 1. `p` is "
            "the probability of being positive.",
        ),
        Mistake(
            "every case taken as positive",
            mean_loss(lambda y, p: (1 - p) ** 2),
            "You compare every forecast with 1. For a negative, compare it with 0.",
        ),
        Mistake(
            "negatives left out",
            mean_loss(lambda y, p: y * (1 - p) ** 2),
            "Only your positives get a penalty, so saying 1 for everybody would be perfect.",
        ),
        Mistake(
            "mean over the positives",
            lambda y_true, y_prob: np.average(np.subtract(1, y_prob) ** 2, weights=y_true),
            "That is the mean over the positives alone. Each negative has a gap too, to 0.",
        ),
        Mistake(
            "both classes charged",
            mean_loss(lambda y, p: 2 * (p - y) ** 2),
            "That is twice the Brier score. Give each case one penalty, from its probability "
            "of being positive.",
        ),
        Mistake(
            "higher taken as better",
            mean_loss(lambda y, p: 1 - (p - y) ** 2),
            "That is 1 minus the Brier score. Despite its name it is a loss: perfect is 0.",
        ),
    ],
    also_right=[brier_with_arrays],
)
