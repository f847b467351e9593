"""Exercise 16.5: precision at another prevalence."""

from collections.abc import Callable
from random import Random

from labkit.metrics import Counts
from labkit.practice.definitions import Function, Mistake

from .. import draws, taught

Case = tuple[list[int], list[int], float]


def my_precision_in_use(y_true: list[int], y_pred: list[int], prevalence: float) -> float:
    """Return the precision to expect where this share of cases is positive."""
    import numpy as np

    truth, flags = np.array(y_true), np.array(y_pred)
    catches = prevalence * flags[truth == 1].mean()
    false_alarms = (1 - prevalence) * flags[truth == 0].mean()
    return float(catches / (catches + false_alarms))


def with_a_weight_for_each_case(y_true: list[int], y_pred: list[int], prevalence: float) -> float:
    import numpy as np

    truth, flagged = np.array(y_true), np.array(y_pred) == 1
    if_positive = prevalence / truth.mean()
    if_negative = (1 - prevalence) / (1 - truth.mean())
    weights = np.where(truth == 1, if_positive, if_negative)
    return float(np.average(truth[flagged], weights=weights[flagged]))


def from_parts(parts: Callable[[Counts, float], tuple[float, float]]) -> object:
    """A wrong answer, whose catches and false alarms are `parts(the counts, the prevalence)`."""

    def wrong(y_true: list[int], y_pred: list[int], prevalence: float) -> float:
        catches, false_alarms = parts(Counts.from_labels(y_true, y_pred), prevalence)
        return catches / (catches + false_alarms)

    return wrong


def draw_test_set(rng: Random, size: int) -> Case:
    truth, flags = draws.truth_and_predictions(rng, size + 3)
    flags[rng.randrange(len(flags))] = 1
    return truth, flags, rng.choice([0.001, 0.01, 0.05, 0.2, 0.7])


MY_PRECISION_IN_USE = Function(
    reference=my_precision_in_use,
    library=taught.NOTHING,
    title="precision in use",
    prompt="""
        `y_true` and `y_pred` come from a test set. Return the precision to expect in real use,
        where the share of positives is `prevalence`. The test set always has both classes, and at
        least one flagged case.
    """,
    examples=[
        ([1, 1, 0, 0], [1, 1, 1, 0], 0.2),
        ([1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 1, 0, 0, 0], 0.1),
    ],
    draw=draw_test_set,
    real=lambda: (*draws.thyroid_predictions(), 0.005),
    hints=[
        "First find the recall and the FPR. They are the only things that you keep from the cases.",
        "The share of all cases that are catches is `prevalence * recall`. The share that are false "
        "alarms is `(1 - prevalence) * fpr`. Divide the catches by the sum of the two.",
    ],
    working="Recall and FPR each describe one class, so they stay the same if each class looks "
    "as it did before. The prevalence says how much of each class there is.",
    mistakes=[
        Mistake(
            "the test set's precision",
            from_parts(lambda counts, p: (counts.tp, counts.fp)),
            "That is the precision on these cases. It does not use `prevalence` at all.",
        ),
        Mistake(
            "counts for rates",
            from_parts(lambda counts, p: (p * counts.tp, (1 - p) * counts.fp)),
            "You multiply the classes' shares by the counts TP and FP. Those counts depend on the "
            "test set's own prevalence, so turn them into recall and FPR first.",
        ),
        Mistake(
            "the shares swapped",
            from_parts(lambda counts, p: ((1 - p) * counts.recall, p * counts.fpr)),
            "You swap the two classes' shares. `prevalence` is the share of positives.",
        ),
        Mistake(
            "FPR of everybody",
            from_parts(lambda counts, p: (p * counts.recall, counts.fpr)),
            "You apply the FPR to every case. Only the negatives can be false alarms.",
        ),
        Mistake(
            "specificity for FPR",
            from_parts(lambda counts, p: (p * counts.recall, (1 - p) * counts.specificity)),
            "You use specificity, which is the share of negatives that are not flagged. For the "
            "false alarms, use the FPR, which is the share of negatives that are flagged.",
        ),
    ],
    also_right=[with_a_weight_for_each_case],
)
