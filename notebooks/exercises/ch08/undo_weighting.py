"""Exercise 8.5: undo a class weight."""

from collections.abc import Callable
from random import Random

from labkit.practice.definitions import (
    Function,
    Mistake,
)

from .. import taught


def undo_weighting(score: float, weight: float) -> float:
    """Return the probability whose odds are `weight` times smaller than the score's."""
    return score / (score + weight * (1 - score))


def undo_by_way_of_odds(score: float, weight: float) -> float:
    if score == 1:
        return 1.0
    odds = score / (1 - score) / weight
    return odds / (1 + odds)


def draw_weighted_score(rng: Random, size: int) -> tuple[float, int]:
    return rng.randint(1, 19) / 20, rng.randint(2, 2 * size)


def by_odds(formula: Callable[[float, float], float]) -> object:
    """A wrong `undo_weighting`, which leaves 0 and 1 alone and applies `formula(odds, weight)`."""
    return lambda score, weight: formula(score / (1 - score), weight) if 0 < score < 1 else score


def through_unguarded_odds(score: float, weight: float) -> float:
    odds = score / (1 - score) / weight
    return odds / (1 + odds)


UNDO_WEIGHTING = Function(
    reference=undo_weighting,
    library=taught.up_to(8),
    title="undo a class weight",
    prompt="""
        In theory, training with each positive counted `weight` times multiplies a model's odds by
        `weight`. Undo that: turn the score into odds, correct them, and turn them back into a
        probability. A score may be exactly 0 or 1, and then it stays as it is.
    """,
    examples=[(0.75, 12), (0.5, 19), (0.3, 1), (0.0, 4), (1.0, 4)],
    draw=draw_weighted_score,
    hints=[
        "In the example, 0.75 is odds of 3. What are those odds once the weight of 12 is undone?",
        "Odds are `p / (1 - p)`, and the way back is `odds / (1 + odds)`.",
        "A score of 1 has no finite odds. Return it before you divide.",
    ],
    working="""
        Divide the odds by the weight, and convert back. The two steps simplify to one formula,
        `score / (score + weight * (1 - score))`, which also works for a score of 1. Undoing a
        weight of 19 turns a score of 0.5 into 0.05. So, in theory, the weighted model at 0.5 flags
        the same cases as the plain model at 0.05.
    """,
    mistakes=[
        Mistake(
            "probability divided",
            lambda score, weight: score / weight,
            "Your result is the score over the weight, so even a certain case comes out unlikely. "
            "It is the odds that were multiplied.",
        ),
        Mistake(
            "weight applied again",
            lambda score, weight: undo_weighting(score, 1 / weight),
            "Your scores go up, as if the weight were applied a second time. The odds of being "
            "positive must shrink.",
        ),
        Mistake(
            "odds returned",
            lambda score, weight: score / (1 - score) / weight if score < 1 else 1.0,
            "Those are the corrected odds. One step remains: turn them back into a probability.",
        ),
        Mistake(
            "no guard for a score of 1",
            through_unguarded_odds,
            "The method is right, but the odds of a score of 1 divide by zero. Treat that first.",
        ),
        Mistake(
            "probability divided, but for 1",
            lambda score, weight: score / weight if score < 1 else 1.0,
            "Below 1, your result is the score over the weight. Divide the odds, and turn those new "
            "odds back into a probability.",
        ),
        Mistake(
            "probability taken for odds",
            lambda score, weight: score / (score + weight) if score < 1 else 1.0,
            "That treats the score as if it were odds already. Turn it into odds first.",
        ),
        Mistake(
            "odds turned into odds",
            by_odds(lambda odds, weight: odds / weight / (1 - odds / weight)),
            "That applies the formula for odds a second time. The way back has a plus in it: "
            "odds of 4 to 1 are a probability of 4/5.",
        ),
        Mistake(
            "the other class returned",
            by_odds(lambda odds, weight: 1 / (1 + odds / weight)),
            "That is the corrected probability of being negative. The odds go on top.",
        ),
        Mistake(
            "odds upside down",
            by_odds(lambda odds, weight: 1 / (1 + odds * weight)),
            "Your result falls as the score rises. The odds have the probability of being positive "
            "on top.",
        ),
        Mistake(
            "a root for a division",
            by_odds(lambda odds, weight: 1 / (1 + odds ** (-1 / weight))),
            "That takes a root of the odds, which undoes boldness. A weight is a factor.",
        ),
        Mistake(
            "odds not corrected",
            lambda score, weight: score,
            "The score comes back unchanged. Divide its odds by the weight, before you turn them back.",
        ),
        Mistake(
            "a score of 1 sent to 0",
            lambda score, weight: undo_weighting(score, weight) if score < 1 else 0.0,
            "The method is right, but a score of 1 comes out as 0. It stays as it is.",
        ),
    ],
    also_right=[undo_by_way_of_odds],
)
