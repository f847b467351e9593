"""Chapter 08: scores as probabilities."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from labkit.practice.definitions import Card, Function, Mistake, Option, Problem, Question

from . import draws, taught

BINS_BY_HAND = Problem(
    name="reliability_by_hand",
    title="two points of a reliability diagram",
    prompt="""
        Put these ten cases into two bins: scores below 0.5, and scores above it.

        - The positives scored 0.2, 0.4, 0.6, 0.9 and 0.9.
        - The negatives scored 0.1, 0.1, 0.2, 0.2 and 0.8.

        Give each bin's point as `[mean score, share that are positive]`. Then say whether the
        scores in the low bin are `"too high"` or `"too low"`.
    """,
    answer={"low_bin": [1.2 / 6, 2 / 6], "high_bin": [3.2 / 4, 3 / 4], "low_scores_are": "too low"},
    points=2,
    hints=[
        "Forget the classes at first. Which six scores are below 0.5, and what is their mean?",
        "Of those six cases, how many are positive? Divide by the size of the bin.",
        "If more of a bin is positive than its mean score promised, the scores understate the risk.",
    ],
    working="""
        The low bin has six cases with a mean score of 1.2/6 = 0.200, and 2/6 = 0.333 of them are
        positive. That point is above the diagonal: the scores are too low. The high bin has four,
        with a mean of 3.2/4 = 0.800, and 3/4 = 0.750 are positive. A real diagram needs far more
        cases than this.
    """,
    mistakes=[
        Mistake(
            "the bin's middle for its mean",
            {"low_bin": [0.25, 2 / 6]},
            "You used the middle of the bin. Its scores need not be spread evenly, so average the "
            "scores that are really in it.",
        ),
        Mistake(
            "a share of all the positives",
            {"low_bin": [0.2, 2 / 5]},
            "You divided by all five positives. The share is of the cases in that bin.",
        ),
        Mistake(
            "accuracy for the share positive",
            {"low_bin": [0.2, 4 / 6]},
            "That is the share of the low bin that is negative. Count the positives in every bin, "
            "even where the model expects few.",
        ),
        Mistake(
            "coordinates swapped",
            {"low_bin": [2 / 6, 0.2]},
            "The right numbers, in the other order. The mean score comes first.",
        ),
        Mistake(
            "the diagram read upside down",
            {"low_scores_are": "too high"},
            "Scores are too high when fewer cases turn out positive than they promised. Is that "
            "what happened in the low bin?",
        ),
        Mistake(
            "only the positives' scores averaged",
            {"low_bin": [0.3, 2 / 6]},
            "You averaged only the positives' scores. The mean is of every case in the bin.",
        ),
        Mistake(
            "half of the verdict",
            {"low_scores_are": "low"},
            'Write it in full: "too high" or "too low".',
        ),
    ],
    also_right=[{"low_bin": (0.2, "1/3"), "high_bin": ["80%", 0.75], "low_scores_are": "Too low"}],
)


def my_brier(y_true: list[int], y_prob: list[float]) -> float:
    """Return the Brier score of these probabilities."""
    return sum((p - y) ** 2 for y, p in zip(y_true, y_prob, strict=True)) / len(y_true)


def brier_with_arrays(y_true: list[int], y_prob: list[float]) -> float:
    import numpy as np

    return float(np.mean((np.array(y_prob) - np.array(y_true)) ** 2))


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
    working="It is the mean squared error, with the labels 0 and 1 as the values to be predicted.",
    mistakes=[
        Mistake(
            "gaps not squared",
            lambda y_true, y_prob: np.mean(np.abs(np.subtract(y_prob, y_true))),
            "You average the gaps without squaring them. That score would reward a forecaster for "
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
    ],
    also_right=[brier_with_arrays],
)


def my_log_loss(y_true: list[int], y_prob: list[float]) -> float:
    """Return the log loss, counting no outcome as less likely than 1e-9."""
    from math import log

    given = [p if y == 1 else 1 - p for y, p in zip(y_true, y_prob, strict=True)]
    return -sum(log(max(p, 1e-9)) for p in given) / len(given)


def log_loss_by_clipping(y_true: list[int], y_prob: list[float]) -> float:
    import numpy as np

    y, p = np.array(y_true), np.clip(y_prob, 1e-9, 1 - 1e-9)
    return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))


def charging(loss: Callable[[int, float], float]) -> object:
    """A wrong `my_log_loss`, which charges each case `loss(label, probability)`."""
    return lambda y_true, y_prob: sum(map(loss, y_true, y_prob)) / len(y_true)


MY_LOG_LOSS = Function(
    reference=my_log_loss,
    library=taught.up_to(8, but="log_loss"),
    title="log loss",
    prompt="""
        The arguments are as for the Brier score. Use the natural logarithm, `math.log`. The
        logarithm of 0 is not a number, so if the outcome that happened was given a probability
        below `1e-9`, use `1e-9` in its place.
    """,
    examples=[([1, 0], [0.8, 0.4]), ([0], [0.1]), ([1], [0.0]), ([0, 1], [1.0, 1.0])],
    draw=draws.truth_and_scores,
    real=draws.thyroid_scores,
    hints=[
        "First find the probability that each case gave to what happened. What is it for a negative?",
        "That is `p` for a positive and `1 - p` for a negative. `max(given, 1e-9)` keeps it above 0.",
        "After `import math`, take `-math.log` of each, and then the mean.",
    ],
    working="""
        Each case is charged for how little it expected the truth. With the floor, being certain
        and wrong costs about 21, and not infinity. Libraries have such a floor too.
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
            charging(lambda y, p: -y * math.log(max(p, 1e-9))),
            "Only your positives are charged, so saying 1 for everybody would be perfect. A "
            "negative is charged too, on the probability that it was given of being negative.",
        ),
        Mistake(
            "p used for negatives",
            charging(lambda y, p: -math.log(max(p, 1e-9))),
            "You use `p` whatever happened. It is the probability of being positive: what did the "
            "model give to being negative?",
        ),
        Mistake(
            "no floor",
            charging(lambda y, p: -math.log(p if y else 1 - p)),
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
            charging(lambda y, p: -math.log(max(p, 1e-9) if y else 1 - p)),
            "You keep `p` above 0, but `1 - p` can be 0 too. Put the floor on the probability "
            "given to the truth.",
        ),
    ],
    also_right=[log_loss_by_clipping],
)

BREAK_EVEN = Problem(
    name="break_even_thresholds",
    title="thresholds without tuning",
    prompt="""
        Both of these models are calibrated. Give the cheapest threshold for each.

        - `"engine"` flags engines that may fail. A needless inspection costs £300, and a missed
          failure £1,200.
        - `"spam"` flags mail for deletion. Losing one real email is as bad as letting 15 spam
          emails through. Four emails in ten are spam.
    """,
    answer={"engine": 300 / 1500, "spam": 15 / 16},
    points=2,
    hints=[
        "For each model, which error is the false alarm and which is the miss?",
        "The more a false alarm costs, the surer you must be. One answer is far above 0.5.",
        "Divide the cost of a false alarm by the sum of the two costs.",
    ],
    working="""
        For the engines it is 300/1,500 = 0.200. For spam the false alarm is the costly error, so it
        is 15/16 = 0.938. The share of spam is not needed: a calibrated score already allows for it.
    """,
    mistakes=[
        Mistake(
            "costs swapped",
            {"engine": 0.8},
            "A missed failure is the costlier error, so you should flag on slight suspicion. Which "
            "cost goes on top?",
        ),
        Mistake(
            "odds for probability",
            {"engine": 0.25},
            "One cost over the other gives the odds at which you break even. A threshold is a "
            "probability: divide by both costs together.",
        ),
        Mistake(
            "lost email taken for a miss",
            {"spam": 1 / 16},
            "Spam is the positive class, so a lost real email is a false alarm. It should take "
            "a very high score to delete anything.",
        ),
        Mistake(
            "prevalence counted twice",
            {"spam": 15 * 0.6 / (15 * 0.6 + 0.4)},
            "You weighted the costs by the sizes of the classes. A calibrated score has already "
            "allowed for how common spam is.",
        ),
        Mistake(
            "15 taken as the sum",
            {"spam": 14 / 15},
            "You divided by 15. The two costs are 15 and 1, and you need their sum.",
        ),
    ],
    also_right=[{"engine": "1/5", "spam": 0.94}],
)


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
        Divide the odds by the weight, and convert back. Multiplying top and bottom by 1 - score
        gives a form that needs no special case. So with a weight of 19, flagging at 0.5 is, in
        theory, flagging the unweighted model at 0.05.
    """,
    mistakes=[
        Mistake(
            "probability divided",
            lambda score, weight: score / weight,
            "You divide the probability, so even a certain case would come out unlikely. It is "
            "the odds that were multiplied.",
        ),
        Mistake(
            "weight applied again",
            lambda score, weight: undo_weighting(score, 1 / weight),
            "Your scores go up: you have applied the weight a second time. Undo it by dividing.",
        ),
        Mistake(
            "odds returned",
            lambda score, weight: score / (1 - score) / weight if score < 1 else 1.0,
            "Those are the corrected odds. One step remains: turn them back into a probability.",
        ),
        Mistake(
            "no guard for a score of 1",
            lambda score, weight: (odds := score / (1 - score) / weight) / (1 + odds),
            "The method is right, but the odds of a score of 1 divide by zero. Treat that first.",
        ),
    ],
    also_right=[undo_by_way_of_odds],
)

EXERCISES = [BINS_BY_HAND, MY_BRIER, MY_LOG_LOSS, BREAK_EVEN, UNDO_WEIGHTING]

QUESTIONS = [
    Question(
        "A bug halves every score of a calibrated model. Which of these would reveal it?",
        Option(
            "The Brier score",
            "It compares each score with what happened, so it notices when the values move.",
        ),
        [
            Option("The AUC", "Halving keeps the order, and AUC sees nothing else."),
            Option(
                "The average precision",
                "The PR curve comes from the order of the scores, which has not changed.",
            ),
            Option(
                "The F1 at the best threshold",
                "The best threshold halves too, and flags the very same cases.",
            ),
        ],
    ),
    Question(
        "One payment in 100 is fraud. A detector has a Brier score of 0.02. What do you conclude?",
        Option(
            "It is worse than giving every payment 0.01",
            "That constant scores 0.01 × 0.99, about 0.01: half the detector's loss.",
        ),
        [
            Option(
                "It is excellent, since guessing would score 0.25",
                "0.25 comes from always saying 0.5. With rare positives, doing nothing is far better.",
            ),
            Option(
                "Its scores are typically 0.02 from the truth",
                "The gaps are squared, and are measured to 0 or 1, not to the true chance.",
            ),
            Option(
                "It cannot be ranking the payments well",
                "It may rank them very well, with scores that are far too high.",
            ),
        ],
    ),
    Question(
        "A model was calibrated in a clinic where 30% are sick. It moves to a town where 3% are, "
        "and the sick and the healthy look just as before. What about the people who score 0.6?",
        Option(
            "Far fewer than 60% of them are sick",
            "That group is a mix of sick and healthy people, and the healthy are now much commoner.",
        ),
        [
            Option(
                "About 60% of them are sick, as before",
                "Calibration mixes the two classes, as precision does, so it moves with prevalence.",
            ),
            Option(
                "Far more than 60% of them are sick",
                "That would follow a move to a place where the disease is commoner.",
            ),
            Option(
                "Nothing can be said, as the AUC has changed",
                "AUC does not depend on prevalence. The ranking is as good as it was.",
            ),
        ],
    ),
    Question(
        "A colleague adds class weights, and F1 at 0.5 leaps from 0.05 to 0.40. What do you ask for "
        "before you agree that the model is better?",
        Option(
            "Both models' F1, each at its own tuned threshold",
            "Weights raise the scores, which acts as a lower threshold. Give the old model one too.",
        ),
        [
            Option(
                "Both models' recall, each at the threshold of 0.5",
                "Higher scores flag more cases, so recall rises whether or not anything was learnt.",
            ),
            Option(
                "Both models' F1 at 0.5, on a much larger test set",
                "The leap would still be there, and you would still not know its cause.",
            ),
            Option(
                "Both models' mean score among the positives",
                "It will have risen, and so will the mean among the negatives.",
            ),
        ],
    ),
    Question(
        "A model has an AUC of 0.55, and its reliability diagram is far from the diagonal. What can "
        "Platt scaling give you?",
        Option(
            "More honest scores, most of them near the prevalence",
            "The model knows little, and honest scores admit it by staying near the prevalence.",
        ),
        [
            Option(
                "More honest scores, and a much higher AUC with them",
                "One rising curve keeps the order of the cases, and so keeps the AUC.",
            ),
            Option(
                "Scores that spread out evenly between 0 and 1",
                "Calibrated scores reach 0 and 1 only if the model can tell the classes apart.",
            ),
            Option(
                "Nothing, since so weak a model cannot be calibrated",
                "Even a constant can be calibrated: it need only equal the prevalence.",
            ),
        ],
    ),
]

CARDS = [
    Card(
        "What does it mean for scores to be calibrated?",
        "Of the cases that score about p, a share of about p are positive, for every p.",
    ),
    Card(
        "A reliability curve runs below the diagonal. What is wrong?",
        "The scores are too high: fewer cases are positive than the model promised.",
    ),
    Card(
        "How do the Brier score and log loss treat a confident mistake?",
        "The Brier score charges at most 1 for a case. Log loss charges without limit.",
    ),
    Card(
        "Which threshold follows from the costs alone, and on what condition?",
        "The cost of a false alarm over the sum of both costs, if the scores are calibrated for "
        "the cases at hand.",
    ),
    Card(
        "What does weighting the rare class do to a model's scores?",
        "It raises them, much as if the threshold were lowered. They stop being probabilities, and "
        "the ranking need not improve.",
    ),
]
