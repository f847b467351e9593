"""Chapter 08: scores as probabilities."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Card,
    Function,
    Mistake,
    Option,
    Problem,
    Question,
    Step,
    varied,
)

from . import draws, taught

IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
TOO_HIGH, TOO_LOW = "too high", "too low"


def listed(scores: list[float]) -> str:
    return f"{', '.join(map(str, scores[:-1]))} and {scores[-1]}"


@dataclass(frozen=True)
class Bin:
    middle: float
    positives: list[float]  # their scores
    negatives: list[float]

    @property
    def size(self) -> int:
        return len(self.positives) + len(self.negatives)

    @property
    def total(self) -> float:
        return round(sum(self.positives) + sum(self.negatives), 1)

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def share(self) -> float:
        return len(self.positives) / self.size


def misplaced(
    low: Bin, high: Bin, name: str, point: Callable[[Bin], list[float]], why: str
) -> Iterator[Mistake]:
    """One wrong way to find a point: in the low bin, in both, and on into the verdict."""
    mean, share = point(low)
    wrong: dict[str, object] = {"low_bin": [mean, share]}
    yield Mistake(name, wrong, f"In the low bin, {why}")
    if not np.allclose(point(high), [high.mean, high.share]):
        wrong = wrong | {"high_bin": point(high)}
        yield Mistake(f"{name}, in both bins", wrong, f"In each bin, {why}")
    if (mean - share) * (low.mean - low.share) < -1e-9:
        yield Mistake(
            f"{name}, carried into the verdict",
            wrong | {"low_scores_are": TOO_HIGH if mean > share else TOO_LOW},
            f"{why[0].upper()}{why[1:]} Then look at your verdict again.",
        )


def reliability_by_hand(positives: list[float], negatives: list[float]) -> Problem:
    low = Bin(0.25, [s for s in positives if s < 0.5], [s for s in negatives if s < 0.5])
    high = Bin(0.75, [s for s in positives if s > 0.5], [s for s in negatives if s > 0.5])
    verdict, opposite = (TOO_LOW, TOO_HIGH) if low.share > low.mean else (TOO_HIGH, TOO_LOW)
    size, all_positives = IN_WORDS[low.size], IN_WORDS[len(positives)]

    def from_counts(n_low: int, in_low: int, n_high: int, in_high: int) -> dict[str, object]:
        return {
            "low_bin": [low.total / n_low, in_low / n_low],
            "high_bin": [high.total / n_high, in_high / n_high],
            "low_scores_are": TOO_LOW if in_low > low.total else TOO_HIGH,
        }

    wrong_points: dict[str, tuple[Callable[[Bin], list[float]], str]] = {
        "the bin's middle for its mean": (
            lambda b: [b.middle, b.share],
            "your mean score is the middle of the bin. Its scores need not be spread evenly, so "
            "average those that are really in it.",
        ),
        "only the positives' scores averaged": (
            lambda b: [sum(b.positives) / len(b.positives), b.share],
            "your mean score is that of the positives alone. Average every case in the bin.",
        ),
        "scores added up": (
            lambda b: [b.total, b.share],
            "your first number is the sum of the scores. Take their mean.",
        ),
        "a share of all the positives": (
            lambda b: [b.mean, len(b.positives) / len(positives)],
            f"your share is out of {all_positives}, the number of positives in all. Count the cases "
            "in the bin, and divide by that.",
        ),
        "a share of all the cases": (
            lambda b: [b.mean, len(b.positives) / 10],
            "your share is out of all ten cases. Divide by the number in the bin.",
        ),
        "positives over negatives": (
            lambda b: [b.mean, len(b.positives) / len(b.negatives)],
            "your share sets the positives against the negatives. Divide by the whole bin.",
        ),
        "the share negative": (
            lambda b: [b.mean, 1 - b.share],
            "your share is that of the negatives. Count the positives, even where the model expects "
            "few.",
        ),
        "coordinates swapped": (
            lambda b: [b.share, b.mean],
            "you have the right numbers in the other order. The mean score comes first.",
        ),
    }
    return Problem(
        name="reliability_by_hand",
        title="two points of a reliability diagram",
        prompt=f"""
            Put these ten cases into two bins: scores below 0.5, and scores above it.

            - The positives scored {listed(positives)}.
            - The negatives scored {listed(negatives)}.

            Give each bin's point as `[mean score, share that are positive]`. Then say whether the
            scores in the low bin are `"too high"` or `"too low"`.
        """,
        answer={
            "low_bin": [low.mean, low.share],
            "high_bin": [high.mean, high.share],
            "low_scores_are": verdict,
        },
        choices={"low_scores_are": [TOO_HIGH, TOO_LOW]},
        points=2,
        hints=[
            f"Forget the classes at first. Which {size} scores are below 0.5, and what is their mean?",
            f"Of those {size} cases, how many are positive? Divide by the size of the bin.",
            "If more of a bin is positive than its mean score promised, the scores understate the "
            "risk. If less, they overstate it.",
        ],
        steps=[
            step
            for name, each in {"low": low, "high": high}.items()
            for step in (
                Step(f"cases in the {name} bin", each.size),
                Step(f"sum of the {name} bin's scores", each.total),
                Step(f"positives in the {name} bin", len(each.positives)),
            )
        ],
        from_counts=from_counts,
        working=f"""
            The low bin has {size} cases with a mean score of {low.total}/{low.size} = {low.mean:.3f},
            and {len(low.positives)}/{low.size} = {low.share:.3f} of them are positive. That point is
            {"above" if verdict == TOO_LOW else "below"} the diagonal: the scores are {verdict}. The
            high bin has {IN_WORDS[high.size]}, with a mean of {high.total}/{high.size} =
            {high.mean:.3f}, and {len(high.positives)}/{high.size} = {high.share:.3f} are positive. A
            real diagram needs far more cases than this.
        """,
        mistakes=[
            *(m for name, way in wrong_points.items() for m in misplaced(low, high, name, *way)),
            Mistake(
                "coordinates swapped in the high bin",
                {"high_bin": [high.share, high.mean]},
                "In the high bin, you have the right numbers in the other order.",
            ),
            Mistake(
                "counts for shares",
                {
                    "low_bin": [low.mean, len(low.positives)],
                    "high_bin": [high.mean, len(high.positives)],
                },
                "Your second numbers count the positives. Give each as a share of its bin.",
            ),
            Mistake(
                "binned by class",
                {
                    "low_bin": [sum(negatives) / len(negatives), 0],
                    "high_bin": [sum(positives) / len(positives), 1],
                },
                "Your bins are the two classes. A case goes into a bin by its score alone.",
            ),
            Mistake(
                "the diagram read upside down",
                {"low_scores_are": opposite},
                "Scores are too high when fewer cases turn out positive than they promised, and too "
                "low when more do. Which happened in the low bin?",
            ),
        ],
        also_right=[
            {
                "low_bin": (round(low.mean, 3), f"{len(low.positives)}/{low.size}"),
                "high_bin": [f"{high.mean:.1%}", high.share],
                "low_scores_are": verdict.capitalize(),
            }
        ],
    )


def draw_ten_cases(rng: Random) -> tuple[list[float], list[float]]:
    """Both classes in each bin, and a low bin that is clearly to one side of the diagonal."""
    side = rng.choice([-1, 1])
    while True:
        size = rng.randint(4, 6)
        low = [rng.randint(1, 4) / 10 for _ in range(size)]
        high = [rng.randint(6, 9) / 10 for _ in range(10 - size)]
        in_low, in_high = rng.randint(1, 2), rng.randint(len(high) // 2 + 1, len(high) - 1)
        if side * (in_low - sum(low)) / size > 0.075:
            return sorted(low[:in_low] + high[:in_high]), sorted(low[in_low:] + high[in_high:])


BINS_BY_HAND = varied(
    reliability_by_hand, [0.2, 0.4, 0.6, 0.9, 0.9], [0.1, 0.1, 0.2, 0.2, 0.8], draw=draw_ten_cases
)


def my_brier(y_true: list[int], y_prob: list[float]) -> float:
    """Return the Brier score of these probabilities."""
    return sum((p - y) ** 2 for y, p in zip(y_true, y_prob, strict=True)) / len(y_true)


def brier_with_arrays(y_true: list[int], y_prob: list[float]) -> float:
    import numpy as np

    return float(np.mean((np.array(y_prob) - np.array(y_true)) ** 2))


def charging(loss: Callable[[int, float], float]) -> object:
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
        Mistake(
            "signed gaps",
            charging(lambda y, p: p - y),
            "That is the mean score minus the prevalence, in which opposite gaps cancel. Square each "
            "whole gap.",
        ),
        Mistake(
            "signed gaps, the other way",
            charging(lambda y, p: y - p),
            "That is the prevalence minus the mean score, in which opposite gaps cancel. Square each "
            "whole gap.",
        ),
        Mistake(
            "a gap between squares",
            charging(lambda y, p: p**2 - y**2),
            "That is the gap between the squares. Take the gap first, and then square it.",
        ),
        Mistake(
            "decisions for probabilities",
            charging(lambda y, p: (p >= 0.5) != y),
            "That is the share of errors at a threshold of 0.5. The Brier score has no threshold: "
            "use the probabilities as they are.",
        ),
        Mistake(
            "probabilities rounded",
            charging(lambda y, p: (p > 0.5) != y),
            "That rounds each probability to 0 or 1, and counts the errors. Use the probabilities as "
            "they are.",
        ),
        Mistake(
            "gap to the wrong label",
            charging(lambda y, p: (1 - p - y) ** 2),
            "Your gap is to the outcome that did not happen, so a perfect forecast scores 1. `p` is "
            "the probability of being positive.",
        ),
        Mistake(
            "every case taken as positive",
            charging(lambda y, p: (1 - p) ** 2),
            "Your gap is to 1, whatever happened. For a negative, it is to 0.",
        ),
        Mistake(
            "negatives left out",
            charging(lambda y, p: y * (1 - p) ** 2),
            "Only your positives are charged, so saying 1 for everybody would be perfect.",
        ),
        Mistake(
            "mean over the positives",
            lambda y_true, y_prob: np.average(np.subtract(1, y_prob) ** 2, weights=y_true),
            "That is the mean over the positives alone. Each negative has a gap too, to 0.",
        ),
        Mistake(
            "both classes charged",
            charging(lambda y, p: 2 * (p - y) ** 2),
            "That is twice the Brier score. Charge each case once, on its chance of being positive.",
        ),
        Mistake(
            "higher taken as better",
            charging(lambda y, p: 1 - (p - y) ** 2),
            "That is 1 minus the Brier score. Despite its name it is a loss: perfect is 0.",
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


def given_to_truth(y: int, p: float) -> float:
    return p if y else 1 - p


def with_floor(floor: float) -> object:
    return charging(lambda y, p: -math.log(max(given_to_truth(y, p), floor)))


def with_base(base: int) -> object:
    return charging(lambda y, p: -math.log(max(given_to_truth(y, p), 1e-9), base))


def unfloored_arrays(y_true: list[int], y_prob: list[float]) -> float:
    y, p = np.array(y_true), np.array(y_prob)
    with np.errstate(all="ignore"):
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


MY_LOG_LOSS = Function(
    reference=my_log_loss,
    library=taught.up_to(8, but="log_loss"),
    title="log loss",
    prompt="""
        The arguments are as for the Brier score. Use the natural logarithm, `log` from `math`. The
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
        Mistake(
            "no floor, so an infinite loss",
            charging(lambda y, p: -math.log(q) if (q := given_to_truth(y, p)) else math.inf),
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
            charging(lambda y, p: -math.log(given_to_truth(y, p) or 1)),
            "A forecast that is certain and wrong costs you next to nothing, and should cost the "
            "most. Raise its probability to the floor, and take the logarithm of that.",
        ),
        Mistake(
            "a ceiling for the floor",
            charging(lambda y, p: -math.log(min(given_to_truth(y, p), 1e-9))),
            "Every case is charged as if it were given `1e-9`. That is only for those given less.",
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
            charging(lambda y, p: -math.log(max(1 - given_to_truth(y, p), 1e-9))),
            "You charge for the probability given to what did not happen, so good forecasts cost "
            "the most. A positive was given `p`.",
        ),
        Mistake(
            "mean over the positives",
            lambda y_true, y_prob: my_log_loss(
                [1] * sum(y_true), [p for y, p in zip(y_true, y_prob, strict=True) if y]
            ),
            "That is the mean over the positives alone. A negative is charged too, on the "
            "probability that it was given of being negative.",
        ),
        Mistake(
            "both outcomes charged",
            charging(lambda y, p: -math.log(max(p, 1e-9)) - math.log(max(1 - p, 1e-9))),
            "You charge each case for both outcomes, so its label makes no difference. Charge only "
            "for the one that happened.",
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
    also_right=[log_loss_by_clipping],
)


def break_even_thresholds(inspection: int, failure: int, lost: int, in_ten: int) -> Problem:
    """A lost email costs as much as `lost` spam emails, and `in_ten` emails in ten are spam."""
    engine, spam, share = inspection / (inspection + failure), lost / (lost + 1), in_ten / 10
    return Problem(
        name="break_even_thresholds",
        title="thresholds without tuning",
        prompt=f"""
            Both of these models are calibrated. Give the cheapest threshold for each.

            - `"engine"` flags engines that may fail. A needless inspection costs £{inspection:,}, and
              a missed failure £{failure:,}.
            - `"spam"` flags mail for deletion. Losing one real email is as bad as letting {lost} spam
              emails through. {IN_WORDS[in_ten].capitalize()} emails in ten are spam.
        """,
        answer={"engine": engine, "spam": spam},
        points=2,
        hints=[
            "For each model, which error is the false alarm and which is the miss?",
            "The more a false alarm costs, the surer you must be. One answer is far above 0.5.",
            "Divide the cost of a false alarm by the sum of the two costs.",
        ],
        steps=[
            Step("engine: cost of a false alarm", inspection),
            Step("engine: sum of the two costs", inspection + failure),
            Step("spam: false alarm, if a miss is 1", lost),
            Step("spam: sum of the two costs", lost + 1),
        ],
        working=f"""
            For the engines it is {inspection:,}/{inspection + failure:,} = {engine:.3f}. For spam the
            false alarm is the costly error, so it is {lost}/{lost + 1} = {spam:.3f}. The share of
            spam is not needed: a calibrated score already allows for it.
        """,
        mistakes=[
            Mistake(
                "costs swapped",
                {"engine": 1 - engine},
                "A missed failure is the costlier error, so you should flag on slight suspicion. Which "
                "cost goes on top?",
            ),
            Mistake(
                "costs swapped in both",
                {"engine": 1 - engine, "spam": 1 - spam},
                "Both of your thresholds have the cost of a miss on top. The more a miss costs, the "
                "lower the threshold should be.",
            ),
            Mistake(
                "odds for probability",
                {"engine": inspection / failure},
                "One cost over the other gives the odds at which you break even. A threshold is a "
                "probability: divide by both costs together.",
            ),
            Mistake(
                "odds for probability in both",
                {"engine": inspection / failure, "spam": float(lost)},
                "Those are the odds at which each model breaks even. A threshold is a probability: "
                "divide by both costs together.",
            ),
            Mistake(
                "the ratio of the costs",
                {"engine": failure / inspection},
                "That is how many inspections one failure is worth. A threshold is a probability: "
                "the chance of failure at which flagging and clearing cost the same.",
            ),
            Mistake(
                "the saving over the loss",
                {"engine": 1 - inspection / failure},
                "That is the share of a failure's cost that an inspection saves. Find the chance of "
                "failure at which flagging and clearing cost the same.",
            ),
            Mistake(
                "lost email taken for a miss",
                {"spam": 1 - spam},
                "Spam is the positive class, so a lost real email is a false alarm. It should take "
                "a very high score to delete anything.",
            ),
            Mistake(
                "odds for the spam threshold",
                {"spam": float(lost)},
                f"{lost} to 1 are the odds at which deleting breaks even. Make them a probability.",
            ),
            Mistake(
                "a miss over a false alarm",
                {"spam": 1 / lost},
                "Your spam threshold is the cost of a miss over that of a false alarm. The false "
                "alarm goes on top, and both costs underneath.",
            ),
            Mistake(
                "prevalence counted twice",
                {"spam": lost * (1 - share) / (lost * (1 - share) + share)},
                "That weights the costs by the sizes of the classes. A calibrated score has already "
                "allowed for how common spam is.",
            ),
            Mistake(
                "prevalence counted twice, crosswise",
                {"spam": lost * share / (lost * share + 1 - share)},
                "That weights each cost by the size of the other class. Neither needs a weight: a "
                "calibrated score has already allowed for how common spam is.",
            ),
            Mistake(
                "threshold times prevalence",
                {"spam": spam * share},
                "That scales the threshold by the share of spam. A calibrated score has already "
                "allowed for it.",
            ),
            Mistake(
                "prevalence for the threshold",
                {"spam": share},
                "That is the share of spam. With calibrated scores, only the costs set the threshold.",
            ),
            Mistake(
                "one cost taken as the sum",
                {"spam": 1 - 1 / lost},
                f"Your spam threshold is a share of {lost}. The two costs are {lost} and 1, and you "
                "need their sum.",
            ),
            Mistake(
                "0.5 for any calibrated model",
                {"engine": 0.5, "spam": 0.5},
                "Even for a calibrated model, 0.5 is cheapest only if the two errors cost the same.",
            ),
        ],
        also_right=[{"engine": f"{inspection}/{inspection + failure}", "spam": round(spam, 3)}],
    )


def draw_costs(rng: Random) -> tuple[int, int, int, int]:
    """A miss is the costly error for engines, and a false alarm for spam."""
    inspection = rng.choice([50, 100, 150, 200, 250, 400, 500])
    failure = inspection * rng.choice([3, 4, 5, 7, 9, 19])
    return (
        inspection,
        failure,
        rng.choice([4, 5, 7, 9, 11, 12, 14, 19]),
        rng.choice([2, 3, 4, 6, 7]),
    )


BREAK_EVEN = varied(break_even_thresholds, 300, 1_200, 15, 4, draw=draw_costs)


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
            lambda score, weight: (odds := score / (1 - score) / weight) / (1 + odds),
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
            "That applies the formula for odds a second time. The way back has a plus in it: odds "
            "of 4 to 1 are 4 chances in 5.",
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
