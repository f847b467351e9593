"""Exercise 7.4: precision at another prevalence."""

from collections.abc import Callable

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def precision_elsewhere(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    """Return the precision of the same model and threshold at the new prevalence."""
    tp = precision * new_prevalence / old_prevalence
    fp = (1 - precision) * (1 - new_prevalence) / (1 - old_prevalence)
    return tp / (tp + fp)


def precision_by_bayes(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    # These are TPR and FPR, both times the same unknown number, which cancels below.
    tpr = precision / old_prevalence
    fpr = (1 - precision) / (1 - old_prevalence)
    return tpr * new_prevalence / (tpr * new_prevalence + fpr * (1 - new_prevalence))


def precision_by_odds(precision: float, old_prevalence: float, new_prevalence: float) -> float:
    old_odds, new_odds = (p / (1 - p) for p in (old_prevalence, new_prevalence))
    return 1 / (1 + (1 / precision - 1) * old_odds / new_odds)


def scaled(
    tp_by: Callable[[float, float], float], fp_by: Callable[[float, float], float]
) -> object:
    """A wrong `precision_elsewhere`, whose factors for TP and FP come from the two prevalences."""

    def wrong(precision: float, old: float, new: float) -> float:
        tp, fp = precision * tp_by(old, new), (1 - precision) * fp_by(old, new)
        return tp / (tp + fp)

    return wrong


def odds_elsewhere(precision: float, old: float, new: float) -> float:
    return precision / (1 - precision) * new / old * (1 - old) / (1 - new)


def through_unguarded_odds(precision: float, old: float, new: float) -> float:
    odds = odds_elsewhere(precision, old, new)
    return odds / (1 + odds)


PRECISION_ELSEWHERE = Function(
    reference=precision_elsewhere,
    library=taught.up_to(7),
    title="precision at another prevalence",
    prompt="""
        A paper gives a model's precision, and the prevalence in its test set. Work out the
        precision at your own prevalence, if TPR and FPR stay as they were. All three arguments are
        above 0, and both prevalences are below 1.
    """,
    examples=[(0.6, 0.2, 0.1), (0.9, 0.5, 0.1), (0.5, 0.2, 0.2), (1.0, 0.4, 0.1), (0.2, 0.1, 0.4)],
    draw=lambda rng, size: tuple(rng.randint(1, 19) / 20 for _ in range(3)),
    hints=[
        "Imagine 100 flags in the paper's test set. How many are TP, and how many FP?",
        "TP grows or shrinks with the share of positives, and FP with the share of negatives.",
        "Scale TP by `new_prevalence / old_prevalence`, and FP by the matching ratio for the "
        "negatives. Then take precision again.",
    ],
    working="""
        Of the old flags, the share that are TP is the precision, and the rest are FP. TP grows with
        the share of positives, and FP with the share of negatives, so scale them separately.
    """,
    mistakes=[
        Mistake(
            "precision scaled with prevalence",
            lambda precision, old, new: precision * new / old,
            "You scale the precision itself, which could take it past 1. Scale TP and FP, and "
            "then divide again.",
        ),
        Mistake(
            "negatives left unscaled",
            lambda precision, old, new: 1 / (1 + (1 / precision - 1) * old / new),
            "You scale TP but not FP. When the share of positives changes, so does the share of "
            "negatives.",
        ),
        Mistake(
            "old prevalence taken as a half",
            lambda precision, old, new: precision_elsewhere(precision, 0.5, new),
            "That treats the precision as TPR and the rest as FPR, which holds only if the paper's "
            "test set was half positive. Use `old_prevalence` too.",
        ),
        Mistake(
            "prevalences swapped",
            lambda precision, old, new: precision_elsewhere(precision, new, old),
            "Your precision rises when positives get rarer. The ratios are new over old.",
        ),
        Mistake(
            "precision taken to travel",
            lambda precision, old, new: precision,
            "Your precision stays as it was. TPR and FPR do, but precision mixes the two classes, "
            "so it moves with their sizes.",
        ),
        Mistake(
            "positives left unscaled",
            scaled(lambda old, new: 1, lambda old, new: (1 - new) / (1 - old)),
            "You scale FP but not TP. The true positives follow the share of positives.",
        ),
        Mistake(
            "negatives' ratio upside down",
            scaled(lambda old, new: new / old, lambda old, new: (1 - old) / (1 - new)),
            "Your FP falls when negatives get commoner. Their ratio is new over old too.",
        ),
        Mistake(
            "positives' ratio upside down",
            scaled(lambda old, new: old / new, lambda old, new: (1 - new) / (1 - old)),
            "Your TP rises when positives get rarer. Their ratio is new over old too.",
        ),
        Mistake(
            "negatives scaled by the positives",
            scaled(lambda old, new: new / old, lambda old, new: old / new),
            "Your FP grows by as much as TP shrinks. It follows the share of negatives, which is "
            "1 − prevalence.",
        ),
        Mistake(
            "negatives' old share forgotten",
            scaled(lambda old, new: new / old, lambda old, new: 1 - new),
            "Your FP is scaled by the new share of negatives, but not divided by the old one.",
        ),
        Mistake(
            "precision scaled with the odds",
            lambda precision, old, new: precision * new / old * (1 - old) / (1 - new),
            "You multiply the precision by a factor that is right only for TP / FP. That could "
            "give a precision above 1.",
        ),
        Mistake(
            "precision scaled and capped",
            lambda precision, old, new: min(1, precision * new / old),
            "You scale the precision itself, and stop it at 1. Scale TP and FP, and then divide again.",
        ),
        Mistake(
            "precision shifted with prevalence",
            lambda precision, old, new: precision + new - old,
            "You move precision by the change in prevalence. TP and FP each change by a factor.",
        ),
        Mistake(
            "odds returned",
            odds_elsewhere,
            "That is the new TP over the new FP. Precision divides by both together.",
        ),
        Mistake(
            "no guard for a precision of 1",
            through_unguarded_odds,
            "The method is right, but it divides by zero when precision is 1. With no false alarms "
            "to scale, what is the new precision?",
        ),
    ],
    also_right=[precision_by_bayes, precision_by_odds],
)
