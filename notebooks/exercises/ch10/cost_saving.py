"""Exercise 10.2: what the model is worth."""

from collections.abc import Callable
from random import Random

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught
from ..slips import counts_of


def cost_saving(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    """Return how much less an average case costs with the model than without one."""
    cases = list(zip(y_true, y_score, strict=True))
    false_alarms = sum(truth == 0 and score >= threshold for truth, score in cases)
    misses = sum(truth == 1 and score < threshold for truth, score in cases)
    flag_nobody = cost_fn * sum(y_true)
    flag_everybody = cost_fp * (len(cases) - sum(y_true))
    model = cost_fp * false_alarms + cost_fn * misses
    return (min(flag_nobody, flag_everybody) - model) / len(cases)


def saving_with_arrays(
    y_true: list[int], y_score: list[float], threshold: float, cost_fp: float, cost_fn: float
) -> float:
    import numpy as np

    positive, scores = np.array(y_true) == 1, np.array(y_score)

    def cost_at(cut: float) -> float:
        flagged = scores >= cut
        return np.mean(cost_fp * (flagged & ~positive) + cost_fn * (~flagged & positive))

    return min(cost_at(np.inf), cost_at(-np.inf)) - cost_at(threshold)


def from_outcomes(formula: Callable[..., float]) -> object:
    """A wrong `cost_saving`, whose total is `formula(tp, fp, fn, tn, cost_fp, cost_fn)`."""

    def wrong(y: list[int], scores: list[float], threshold: float, *costs: float) -> float:
        counts = counts_of(y, [score >= threshold for score in scores])
        return formula(*counts, *costs) / len(y)

    return wrong


def from_totals(formula: Callable[[float, float, float, int], float]) -> object:
    """A wrong `cost_saving`: `formula(nobody, everybody, model, cases)`, of three total costs."""

    def total(tp: int, fp: int, fn: int, tn: int, cost_fp: float, cost_fn: float) -> float:
        cases = tp + fp + fn + tn
        nobody = cost_fn * (tp + fn)
        everybody = cost_fp * (fp + tn)
        model = cost_fp * fp + cost_fn * fn
        return cases * formula(nobody, everybody, model, cases)

    return from_outcomes(total)


def draw_costs(rng: Random, size: int) -> tuple[list[int], list[float], float, int, int]:
    cost_fp, cost_fn = rng.sample([1, 2, 3, 5, 10], 2)
    return *draws.truth_and_scores(rng, size), rng.randint(3, 7) / 10, cost_fp, cost_fn


COST_SAVING = Function(
    reference=cost_saving,
    library=taught.up_to(10),
    title="what the model is worth",
    prompt="""
        Without a model you would flag nobody or flag everybody, whichever costs less. Return the
        cost per case of that rule, minus the cost per case of flagging where `score >= threshold`.
        The result is negative if the model does harm.
    """,
    examples=[
        ([1, 0, 0, 0, 0], [0.9, 0.7, 0.3, 0.2, 0.1], 0.5, 1, 3),
        ([1, 1, 0, 0], [0.9, 0.5, 0.6, 0.1], 0.5, 1, 10),
        ([1, 0], [0.2, 0.8], 0.5, 2, 1),
    ],
    draw=draw_costs,
    real=lambda: (*draws.thyroid_scores(), 0.05, 1, 10),
    hints=[
        "Find three total costs: with the model, when you flag nobody, and when you flag everybody.",
        "Flagging nobody misses every positive. Flagging everybody makes each negative an alarm.",
        "Subtract the model's total from the `min` of the other two, and divide by `len(y_true)`.",
    ],
    working="A model is worth the cost that it saves, compared with the cheaper rule that needs "
    "no model.",
    mistakes=[
        Mistake(
            "only flagging nobody as the baseline",
            from_totals(lambda nobody, everybody, model, n: (nobody - model) / n),
            "You always compare with flagging nobody. When misses are costly, flagging everybody "
            "costs less than that, and it is the rule to beat.",
        ),
        Mistake(
            "the total, not per case",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, fp, fn) * len(y),
            "That is the saving over all the cases, which grows with the file. Give it per case.",
        ),
        Mistake(
            "costs swapped",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, fn, fp),
            "The prices have changed places. `cost_fp` is for a flagged negative, and `cost_fn` "
            "for a positive that is not flagged.",
        ),
        Mistake(
            "> for >=",
            lambda y, s, t, fp, fn: cost_saving(y, s, t + 1e-9, fp, fn),
            "A score equal to the threshold is flagged.",
        ),
        Mistake(
            "sign reversed",
            lambda y, s, t, fp, fn: -cost_saving(y, s, t, fp, fn),
            "The sign is reversed. A model that costs less than the baseline has a saving above 0.",
        ),
        Mistake(
            "only flagging everybody as the baseline",
            from_totals(lambda nobody, everybody, model, n: (everybody - model) / n),
            "You always compare with flagging everybody. Where flagging nobody costs less, that is "
            "the rule to beat.",
        ),
        Mistake(
            "the costlier baseline",
            from_totals(lambda nobody, everybody, model, n: (max(nobody, everybody) - model) / n),
            "You compare with the costlier of the two rules, which makes the model look too good.",
        ),
        Mistake(
            "the model's cost",
            from_totals(lambda nobody, everybody, model, n: model / n),
            "That is what the model costs per case. Subtract it from what you would pay without one.",
        ),
        Mistake(
            "the baseline's cost",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) / n),
            "That is the cost per case with no model. Subtract the model's cost per case from it.",
        ),
        Mistake(
            "only the model per case",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) - model / n),
            "You take the model's cost per case from the baseline's total. Make both per case.",
        ),
        Mistake(
            "only the baseline per case",
            from_totals(lambda nobody, everybody, model, n: min(nobody, everybody) / n - model),
            "You take the model's total from the baseline's cost per case. Make both per case.",
        ),
        Mistake(
            "a share of the baseline",
            from_totals(lambda nobody, everybody, model, n: 1 - model / min(nobody, everybody)),
            "That is the share of the baseline's cost that is saved. Give the amount per case.",
        ),
        Mistake(
            "harm hidden",
            from_totals(
                lambda nobody, everybody, model, n: max(0, min(nobody, everybody) - model) / n
            ),
            "You return 0 for a model that does harm. Its saving should be negative.",
        ),
        Mistake(
            "harm taken for a saving",
            from_totals(
                lambda nobody, everybody, model, n: abs(min(nobody, everybody) - model) / n
            ),
            "Your result is never negative, so a model that does harm seems to help. Keep the sign.",
        ),
        Mistake(
            "everybody a false alarm",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    min(cost_fn * (tp + fn), cost_fp * (tp + fp + fn + tn))
                    - cost_fp * fp
                    - cost_fn * fn
                )
            ),
            "For the rule that flags everybody, you count every case as a false alarm. Only the "
            "negatives are false alarms.",
        ),
        Mistake(
            "nobody a miss for every case",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    min(cost_fp, cost_fn) * (tp + fp + fn + tn) - cost_fp * fp - cost_fn * fn
                )
            ),
            "Your baselines pay for every case. Flagging nobody is wrong only about the positives, "
            "and flagging everybody only about the negatives.",
        ),
        Mistake(
            "the commonest class as the baseline",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    (cost_fn * (tp + fn) if tp + fn <= fp + tn else cost_fp * (fp + tn))
                    - cost_fp * fp
                    - cost_fn * fn
                )
            ),
            "Your baseline gives the commonest answer. That makes the fewest errors, but it need "
            "not cost the least. Price both rules.",
        ),
        Mistake(
            "the baseline's costs swapped",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    min(cost_fp * (tp + fn), cost_fn * (fp + tn)) - cost_fp * fp - cost_fn * fn
                )
            ),
            "Your baselines have each other's prices. Flagging nobody makes misses, and flagging "
            "everybody makes false alarms.",
        ),
        Mistake(
            "the model's errors swapped",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    min(cost_fn * (tp + fn), cost_fp * (fp + tn)) - cost_fn * fp - cost_fp * fn
                )
            ),
            "Your baseline is right, but the model's errors have each other's prices. A flagged "
            "negative costs `cost_fp`.",
        ),
        Mistake(
            "every flag charged",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    min(cost_fn * (tp + fn), cost_fp * (fp + tn))
                    - cost_fp * (tp + fp)
                    - cost_fn * fn
                )
            ),
            "You charge the model for every flag. A positive that is caught costs nothing.",
        ),
        Mistake(
            "rates priced",
            from_outcomes(
                lambda tp, fp, fn, tn, cost_fp, cost_fn: (
                    (min(cost_fp, cost_fn) - cost_fp * fp / (fp + tn) - cost_fn * fn / (tp + fn))
                    * (tp + fp + fn + tn)
                )
            ),
            "You price the FPR and the miss rate, which hide how large each class is. Price the "
            "counts, and divide by all the cases.",
        ),
        Mistake(
            "costs ignored",
            lambda y, s, t, fp, fn: cost_saving(y, s, t, 1, 1),
            "You count the errors as if each cost 1. Give each kind its own price.",
        ),
        Mistake(
            "threshold ignored",
            lambda y, s, t, fp, fn: cost_saving(y, s, 0.5, fp, fn),
            "You always flag at 0.5. Use the threshold that is given.",
        ),
        Mistake(
            "the formula's threshold",
            lambda y, s, t, fp, fn: cost_saving(y, s, fp / (fp + fn), fp, fn),
            "You work out a threshold from the costs. Judge the one that is given.",
        ),
    ],
    also_right=[saving_with_arrays],
)
