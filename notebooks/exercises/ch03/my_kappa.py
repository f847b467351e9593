"""Exercise 3.5: Cohen's kappa."""

from collections.abc import Callable

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import draws, taught


def my_kappa(tp: int, fp: int, fn: int, tn: int) -> float:
    """Return Cohen's kappa: how far accuracy has come from chance towards 1."""
    n = tp + fp + fn + tn
    accuracy = (tp + tn) / n
    lucky_tp = (tp + fn) * (tp + fp) / n  # the positives, times the share flagged
    lucky_tn = (tn + fp) * (tn + fn) / n  # the negatives, times the share cleared
    chance = (lucky_tp + lucky_tn) / n
    return (accuracy - chance) / (1 - chance)


def kappa_in_counts(tp: int, fp: int, fn: int, tn: int) -> float:
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def kappa_with_chance(chance: float, tp: int, fp: int, fn: int, tn: int) -> float:
    return ((tp + tn) / (tp + fp + fn + tn) - chance) / (1 - chance)


def by_chance(chance: Callable[[float, float], float]) -> object:
    """A wrong kappa, with its own chance, made from the share flagged and the prevalence."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        n = tp + fp + fn + tn
        return kappa_with_chance(chance((tp + fp) / n, (tp + fn) / n), tp, fp, fn, tn)

    return wrong


def by_last_step(formula: Callable[[float, float], float]) -> object:
    """A wrong kappa, which has the right accuracy and chance and then applies this formula."""

    def wrong(tp: int, fp: int, fn: int, tn: int) -> float:
        n = tp + fp + fn + tn
        return formula((tp + tn) / n, ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2)

    return wrong


def kappa_of_balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> float:
    n = tp + fp + fn + tn
    chance = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2
    return ((tp / (tp + fn) + tn / (tn + fp)) / 2 - chance) / (1 - chance)


def kappa_with_chance_as_a_count(tp: int, fp: int, fn: int, tn: int) -> float:
    lucky = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / (tp + fp + fn + tn)
    return kappa_with_chance(lucky, tp, fp, fn, tn)


MY_KAPPA = Function(
    reference=my_kappa,
    library=taught.up_to(3, but=".kappa cohen_kappa_score"),
    title="Cohen's kappa",
    prompt="""
        Chance is the accuracy of a guesser who flags the same share of cases as the model does, but
        at random. In this exercise, chance is always below 1, so you will never divide by 0.
    """,
    examples=[(2, 2, 0, 4), (0, 0, 5, 95), (2, 0, 0, 3), (1, 3, 2, 1)],
    draw=draws.four_counts,
    real=draws.thyroid_counts,
    hints=[
        "Start with `n`, the number of cases. What share of them does the model flag, and clear?",
        "The guesser flags the same share as the model, in each class. So it catches (positives × "
        "share flagged), and rightly clears (negatives × share cleared).",
        "By luck the guesser catches `(tp + fn) * (tp + fp) / n` positives. Add the negatives that "
        "it rightly clears, and divide the sum by `n`. That is chance.",
    ],
    working="""
        A guesser cannot see the truth, so it flags the same share of each class. Kappa is the
        model's gain over that guesser, divided by the largest possible gain.
    """,
    mistakes=[
        Mistake(
            "chance taken as one half",
            lambda *counts: kappa_with_chance(0.5, *counts),
            "You take chance to be 0.5, so a dummy does well on a rare class. Chance depends on "
            "the prevalence and on the share that is flagged.",
        ),
        Mistake(
            "chance from the flags alone",
            by_chance(lambda f, p: f * p),
            "Your guesser is right only by flagging positives. It also clears negatives by luck.",
        ),
        Mistake(
            "chance taken as the dummy's accuracy",
            by_chance(lambda f, p: max(p, 1 - p)),
            "You compare with the dummy. Kappa's guesser flags as many cases as the model does.",
        ),
        Mistake(
            "chance as a count",
            kappa_with_chance_as_a_count,
            "Your value for chance is a number of cases, but your accuracy is a share. Divide "
            "chance by the total once more.",
        ),
        Mistake(
            "chance from the cleared alone",
            by_chance(lambda f, p: (1 - f) * (1 - p)),
            "Your guesser is right only by clearing negatives. It also flags positives by luck.",
        ),
        Mistake(
            "chance from the prevalence alone",
            by_chance(lambda f, p: p**2 + (1 - p) ** 2),
            "Your guesser flags as many cases as are positive. It should flag as many as the model.",
        ),
        Mistake(
            "chance from the share flagged alone",
            by_chance(lambda f, p: f**2 + (1 - f) ** 2),
            "Your value for chance ignores the prevalence. A random flag is right when the case is "
            "positive.",
        ),
        Mistake(
            "the chance of being wrong",
            by_chance(lambda f, p: f * (1 - p) + (1 - f) * p),
            "Your value for chance is how often the guesser is wrong. Multiply the share flagged "
            "by the share of positives, and the share cleared by the share of negatives.",
        ),
        Mistake(
            "the two chances multiplied",
            by_chance(lambda f, p: f * p * (1 - f) * (1 - p)),
            "You multiply the guesser's two ways of being right. Both count as right, so add them.",
        ),
        Mistake(
            "the two chances averaged",
            by_chance(lambda f, p: (f * p + (1 - f) * (1 - p)) / 2),
            "You average the guesser's two ways of being right. Both count as right, so add them.",
        ),
        Mistake(
            "chance taken as the prevalence",
            by_chance(lambda f, p: p),
            "Your value for chance is the accuracy of flagging everybody. The guesser flags as the "
            "model does.",
        ),
        Mistake(
            "chance taken as the share flagged",
            by_chance(lambda f, p: f),
            "Your value for chance is how often the guesser flags. It should be how often it is "
            "right.",
        ),
        Mistake(
            "chance taken as flagging nobody",
            by_chance(lambda f, p: 1 - p),
            "Your value for chance is the accuracy of flagging nobody. The guesser flags as the "
            "model does.",
        ),
        Mistake(
            "the chapter's chance",
            lambda *counts: kappa_with_chance(0.8816, *counts),
            "You take chance to be 0.8816, which holds for one test only. Work it out from the counts.",
        ),
        Mistake(
            "not rescaled",
            by_last_step(lambda a, counts: a - counts),
            "That is how far accuracy is above chance. Divide it by the largest possible "
            "gain, from chance up to 1.",
        ),
        Mistake(
            "divided by chance",
            by_last_step(lambda a, counts: (a - counts) / counts),
            "You divide the gain by chance. Divide by the largest possible gain, from chance "
            "up to 1.",
        ),
        Mistake(
            "divided by the error rate",
            by_last_step(lambda a, counts: (a - counts) / (1 - a)),
            "You divide by 1 − accuracy. The largest possible gain is measured from chance.",
        ),
        Mistake(
            "chance not taken off the top",
            by_last_step(lambda a, counts: a / (1 - counts)),
            "Your top is the whole accuracy. Only the part above chance counts.",
        ),
        Mistake(
            "chance for kappa",
            by_last_step(lambda a, counts: counts),
            "That is chance itself. Now ask how far accuracy has come from there towards 1.",
        ),
        Mistake(
            "the sign reversed",
            lambda *counts: -my_kappa(*counts),
            "Your sign is reversed. A model that beats chance should be above 0.",
        ),
        Mistake(
            "clipped at 0",
            lambda *counts: max(0.0, my_kappa(*counts)),
            "You return 0 for a model that is worse than chance. Kappa is negative there.",
        ),
        Mistake(
            "balanced accuracy for accuracy",
            kappa_of_balanced_accuracy,
            "You start from balanced accuracy. Kappa starts from plain accuracy, as chance does.",
        ),
    ],
    also_right=[kappa_in_counts],
)
