"""Exercise 8.1: two points of a reliability diagram."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from labkit.practice.definitions import (
    Mistake,
    Problem,
    Step,
    varied,
)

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
    is_across_the_diagonal = (mean - share) * (low.mean - low.share) < -1e-9
    if is_across_the_diagonal:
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
            "you divide the positives by the negatives. Divide by the whole bin.",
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
    point_mistakes: list[Mistake] = []
    for name, (point, why) in wrong_points.items():
        point_mistakes += misplaced(low, high, name, point, why)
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
            "If a bin's share of positives is above its mean score, the scores are too low. If "
            "the share is below the mean score, they are too high.",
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
            *point_mistakes,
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
