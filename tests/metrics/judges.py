"""Simulated piles of cases with a judge's verdicts, and ways to draw a check from them."""

import warnings
from typing import NamedTuple

import numpy as np

from labkit import estimate_rate


class Pile(NamedTuple):
    size: int
    checked: int
    rate: float
    recall: float
    fpr: float
    group_size: int = 1

    def draw(self, rng):
        """Each row's truth, verdict and group. Groups differ widely in their rates."""
        groups = np.arange(self.size) // self.group_size
        rate = self.rate
        if self.group_size > 1:
            rate = rng.beta(2 * self.rate, 2 * (1 - self.rate), groups[-1] + 1)[groups]
        truth = rng.random(self.size) < rate
        return truth, rng.random(self.size) < np.where(truth, self.recall, self.fpr), groups


def at_random(flagged, size):
    """The pile is in random order, so its first rows, or its first groups, are a random sample."""
    return np.arange(size)


def equal_verdicts(flagged, size):
    return np.r_[np.flatnonzero(flagged)[: size // 2], np.flatnonzero(~flagged)[: size // 2]]


def only_flagged(flagged, size):
    return np.flatnonzero(flagged)[:size]


DRAWS = {
    "at random": at_random,
    "equal numbers of each verdict": equal_verdicts,
    "only flagged cases": only_flagged,
}
PILES = {
    "a weak judge": Pile(20_000, 300, 0.33, 0.55, 0.1),
    "30 positives checked": Pile(5_000, 90, 0.33, 0.55, 0.1),
    "a small pile": Pile(150, 100, 0.33, 0.9, 0.05),
    "a rare rate": Pile(20_000, 3_000, 0.01, 0.8, 0.02),
    "a near-perfect judge": Pile(5_000, 100, 0.33, 0.99, 0.01),
    "rare, and near-perfect": Pile(60_000, 300, 0.02, 0.95, 0.005),
    "groups of 12": Pile(3_600, 720, 0.33, 0.55, 0.1, group_size=12),
}


def coverage(pile, draw, studies):
    """The share of studies in which the 95% interval holds the true rate."""
    rng = np.random.default_rng(0)
    held = 0
    for _ in range(studies):
        truth, flagged, groups = pile.draw(rng)
        rows = draw(flagged, pile.checked)
        options = {"groups": groups[rows], "all_groups": groups} if pile.group_size > 1 else {}
        with warnings.catch_warnings(action="ignore"):
            found = estimate_rate(truth[rows], flagged[rows], flagged, **options)
        held += found.low <= pile.rate <= found.high
    return held / studies
