"""Made-up messages to a help desk, each of which can have several tags."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labkit.samples.synthetic import simulate

MESSAGES = 4_000
# Each tag's prevalence, and the true AUC of the model's score for that tag.
TAGS = {
    "billing": (0.30, 0.88),
    "delivery": (0.16, 0.72),
    "refund": (0.10, 0.74),
    "damage": (0.08, 0.74),
    "login": (0.06, 0.76),
    "address": (0.05, 0.76),
    "privacy": (0.03, 0.78),
    "fraud": (0.02, 0.82),
}


class TaggedMessages(NamedTuple):
    """`truth` and `scores` have a row for each message, and a column for each of `tags`."""

    tags: list[str]
    truth: NDArray[np.int64]
    scores: NDArray[np.float64]


def help_desk(seed: int = 0) -> TaggedMessages:
    """The true tags of 4,000 made-up messages, and a calibrated model's score for each tag.

    Another `seed` gives other messages for the same model. The tags occur independently.
    """
    truth_columns, score_columns = [], []
    for position, (prevalence, auc) in enumerate(TAGS.values()):
        labels, scores = simulate(MESSAGES, prevalence, auc, seed=seed * len(TAGS) + position)
        truth_columns.append(labels)
        score_columns.append(scores)
    return TaggedMessages(
        list(TAGS), np.column_stack(truth_columns), np.column_stack(score_columns)
    )
