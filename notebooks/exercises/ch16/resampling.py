"""What the two bootstrap exercises share: their cases, and the parts of their wrong answers."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

ENDS = (2.5, 97.5)  # the percentiles of a 95% interval


def draw_cases(rng: Random, count: int) -> tuple[list[int], list[int]]:
    """Truth and predictions. There is at most one TN, so a resample's F1 is all but never 0/0."""
    pairs = [(1, 1), (1, 0), (0, 1), (0, 0)]
    pairs += [rng.choice([(1, 1), (1, 1), (1, 0), (0, 1)]) for _ in range(count - 4)]
    rng.shuffle(pairs)
    return [truth for truth, _ in pairs], [flag for _, flag in pairs]


def f1_of(truth: Any, flags: Any) -> float:
    return float(2 * (truth * flags).sum() / (truth.sum() + flags.sum()))


def accuracy_of(truth: Any, flags: Any) -> float:
    return float((truth == flags).mean())


def percentiles(values: Sequence[float], ends: Sequence[float] = ENDS) -> list[float]:
    return np.percentile(values, ends).tolist()
