"""Exercise 15.5: a threshold for each tag."""

from random import Random

import numpy as np

from labkit.practice.definitions import Function, Mistake

from .. import taught

Scores = list[list[float]]


def tag_by_thresholds(scores: list[list[float]], thresholds: list[float]) -> list[list[int]]:
    """Return a matrix of 0s and 1s, with 1 where a score is at least its own tag's threshold."""
    predicted = []
    for row in scores:
        tags = []
        for k in range(len(row)):
            if row[k] >= thresholds[k]:
                tags.append(1)
            else:
                tags.append(0)
        predicted.append(tags)
    return predicted


def tag_with_arrays(scores: list[list[float]], thresholds: list[float]) -> list[list[int]]:
    import numpy as np

    # Each column meets its own threshold.
    is_given = np.array(scores) >= thresholds
    return is_given.astype(int).tolist()


def draw_scores(rng: Random, size: int) -> tuple[Scores, list[float]]:
    """All are in twentieths, so that a score is sometimes equal to its threshold."""
    thresholds = [rng.randint(1, 12) / 20 for _ in range(rng.randint(2, 5))]
    scores = [[rng.randint(0, 16) / 20 for _ in thresholds] for _ in range(size)]
    return scores, thresholds


def only_the_highest(scores: Scores, thresholds: list[float]) -> np.ndarray:
    return np.eye(len(thresholds), dtype=int)[np.argmax(scores, axis=1)]


TAG_BY_THRESHOLDS = Function(
    reference=tag_by_thresholds,
    library=taught.up_to(6),
    title="a threshold for each tag",
    prompt="""
        `scores` has a row for each case and a column for each tag. `thresholds` has one entry for
        each tag. A case may end up with several tags, or with none.
    """,
    examples=[
        ([[0.6, 0.2, 0.3], [0.3, 0.1, 0.05]], [0.4, 0.2, 0.1]),
        ([[0.3, 0.3], [0.1, 0.7]], [0.2, 0.6]),
    ],
    draw=draw_scores,
    hints=[
        "The score in column `k` is compared with `thresholds[k]`, whichever row it is in.",
        "Build one row of 0s and 1s for each row of scores. A score that equals its threshold gets 1.",
    ],
    working="""
        Each tag is a separate yes-or-no decision, so each column is compared with its own threshold.
        The other scores in the row play no part in that decision.
    """,
    mistakes=[
        Mistake(
            "strictly above",
            lambda scores, thresholds: np.greater(scores, thresholds).astype(int),
            "You give no tag when a score is exactly equal to its threshold. Use `>=`.",
        ),
        Mistake(
            "below the threshold",
            lambda scores, thresholds: np.less(scores, thresholds).astype(int),
            "Your 0s and 1s have changed places. A high score should get the tag.",
        ),
        Mistake(
            "always a half",
            lambda scores, thresholds: np.greater_equal(scores, 0.5).astype(int),
            "You compare every score with 0.5. Use the thresholds that you are given.",
        ),
        Mistake(
            "first threshold for all",
            lambda scores, thresholds: np.greater_equal(scores, thresholds[0]).astype(int),
            "You use the first threshold for every tag. Each column has a threshold of its own.",
        ),
        Mistake(
            "only the highest score",
            only_the_highest,
            "You give each case only the tag with its highest score. That suits classes, but a "
            "case can have any number of tags.",
        ),
        Mistake(
            "a row for each tag",
            lambda scores, thresholds: np.transpose(tag_by_thresholds(scores, thresholds)),
            "Your decisions are right, but your matrix has a row for each tag. It needs a row for "
            "each case.",
        ),
        Mistake(
            "one flat list",
            lambda scores, thresholds: np.ravel(tag_by_thresholds(scores, thresholds)),
            "Your decisions are right, but they are in one long list. Start a new list for each case.",
        ),
    ],
    also_right=[tag_with_arrays],
)
