"""Exercise 8.3: log loss."""

import math

import numpy as np

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from .my_brier import mean_loss


def my_log_loss(y_true: list[int], y_prob: list[float]) -> float:
    """Return the log loss. Use 1e-9 in place of any smaller probability."""
    from math import log

    given = [p if y == 1 else 1 - p for y, p in zip(y_true, y_prob, strict=True)]
    return -sum(log(max(p, 1e-9)) for p in given) / len(given)


def log_loss_with_arrays(y_true: list[int], y_prob: list[float]) -> float:
    import numpy as np

    y, p = np.array(y_true), np.array(y_prob)
    given = np.where(y == 1, p, 1 - p)
    given = np.where(given < 1e-9, 1e-9, given)
    return float(-np.log(given).mean())


def given_to_truth(y: int, p: float) -> float:
    return p if y else 1 - p


def loss_or_infinity(y: int, p: float) -> float:
    probability = given_to_truth(y, p)
    return -math.log(probability) if probability else math.inf


def with_floor(floor: float) -> object:
    return mean_loss(lambda y, p: -math.log(max(given_to_truth(y, p), floor)))


def with_base(base: int) -> object:
    return mean_loss(lambda y, p: -math.log(max(given_to_truth(y, p), 1e-9), base))


def unfloored_arrays(y_true: list[int], y_prob: list[float]) -> float:
    y, p = np.array(y_true), np.array(y_prob)
    with np.errstate(all="ignore"):
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


MY_LOG_LOSS = Function(
    reference=my_log_loss,
    library=taught.up_to(8, but="log_loss"),
    title="log loss",
    prompt="""
        The arguments are as for the Brier score. Get the logarithm with `from math import log`.
        Each penalty uses the probability that the model gave to the true label. `log(0)` is not
        defined. So if that probability is below `1e-9` (a billionth), use `1e-9` instead. This
        lowest allowed value is called a *floor*.
    """,
    examples=[([1, 0], [0.8, 0.4]), ([0], [0.1]), ([1], [0.0]), ([0, 1], [1.0, 1.0])],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "First find the probability that each case gave to what happened. What is it for a negative?",
        "That is `p` for a positive and `1 - p` for a negative. `max(given, 1e-9)` keeps it above 0.",
        "Add up `-log(given)` over the cases, and divide by how many there are.",
    ],
    working="""
        The lower the probability that a case gave to what happened, the larger its penalty. With
        the floor, being certain and wrong costs about 21, and not infinity. Libraries have such a
        floor too.
    """,
    mistakes=[
        Mistake(
            "no minus sign",
            lambda y_true, y_prob: -my_log_loss(y_true, y_prob),
            "The logarithm of a probability is never above 0, and a loss is never below it. Change "
            "the sign.",
        ),
        Mistake(
            "negatives left out",
            mean_loss(lambda y, p: -y * math.log(max(p, 1e-9))),
            "Only your positives get a penalty, so saying 1 for everybody would be perfect. A "
            "negative gets a penalty too, from its probability of being negative.",
        ),
        Mistake(
            "p used for negatives",
            mean_loss(lambda y, p: -math.log(max(p, 1e-9))),
            "You use `p` whatever happened. It is the probability of being positive: what did the "
            "model give to being negative?",
        ),
        Mistake(
            "no floor",
            mean_loss(lambda y, p: -math.log(p if y else 1 - p)),
            "The formula is right, but a forecast that is certain and wrong takes the logarithm of "
            "0. Apply the floor first.",
        ),
        Mistake(
            "sum for mean",
            lambda y_true, y_prob: len(y_true) * my_log_loss(y_true, y_prob),
            "That is the total over the cases. Take the mean.",
        ),
        Mistake(
            "the floor put on p",
            mean_loss(lambda y, p: -math.log(max(p, 1e-9) if y else 1 - p)),
            "You keep `p` above 0, but `1 - p` can be 0 too. Put the floor on the probability "
            "given to the truth.",
        ),
        Mistake(
            "no floor, so an infinite loss",
            mean_loss(loss_or_infinity),
            "The formula is right, but a forecast that is certain and wrong makes your loss "
            "infinite. Apply the floor first.",
        ),
        Mistake(
            "no floor, in arrays",
            unfloored_arrays,
            "The formula is right, but a probability of 0 or 1 takes the logarithm of 0, even where "
            "that is then multiplied by 0. Apply the floor first.",
        ),
        *(
            Mistake(
                f"a floor of 1e-{power}",
                with_floor(10**-power),
                f"The formula is right, but your floor is 1e-{power}. Here it is `1e-9`.",
            )
            for power in (8, 10, 12, 15)
        ),
        Mistake(
            "certain mistakes go free",
            mean_loss(lambda y, p: -math.log(given_to_truth(y, p) or 1)),
            "A forecast that is certain and wrong costs you next to nothing, and should cost the "
            "most. Raise its probability to the floor, and take the logarithm of that.",
        ),
        Mistake(
            "a ceiling for the floor",
            mean_loss(lambda y, p: -math.log(min(given_to_truth(y, p), 1e-9))),
            "Every case gets a penalty as if its probability were `1e-9`. Use `1e-9` only in "
            "place of a smaller probability.",
        ),
        *(
            Mistake(
                f"logarithm to base {base}",
                with_base(base),
                f"That is log loss in base {base}. Use the natural logarithm.",
            )
            for base in (2, 10)
        ),
        Mistake(
            "the wrong outcome's probability",
            mean_loss(lambda y, p: -math.log(max(1 - given_to_truth(y, p), 1e-9))),
            "You use the probability given to what did not happen, so good forecasts get the "
            "largest penalty. A positive was given `p`.",
        ),
        Mistake(
            "mean over the positives",
            lambda y_true, y_prob: my_log_loss(
                [1] * sum(y_true), [p for y, p in zip(y_true, y_prob, strict=True) if y]
            ),
            "That is the mean over the positives alone. A negative gets a penalty too, from "
            "its probability of being negative.",
        ),
        Mistake(
            "both outcomes charged",
            mean_loss(lambda y, p: -math.log(max(p, 1e-9)) - math.log(max(1 - p, 1e-9))),
            "You give each case a penalty for both outcomes, so its label makes no "
            "difference. Use only the outcome that happened.",
        ),
        Mistake(
            "logarithm after averaging",
            lambda y_true, y_prob: (
                -math.log(np.mean([max(q, 1e-9) for q in map(given_to_truth, y_true, y_prob)]))
            ),
            "That is the logarithm of the mean probability, in which good forecasts hide a terrible "
            "one. Take each case's logarithm first.",
        ),
    ],
    also_right=[log_loss_with_arrays],
)
