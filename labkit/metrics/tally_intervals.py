"""Intervals for anything that is counted from a confusion matrix, with or without groups.

Each is built on Wilson's. Groups only shrink the number of cases that it is given.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics.confusion import Tally, tally
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, design_effect, even_groups
from labkit.metrics.inputs.arrays import Array, as_labels
from labkit.metrics.intervals import (
    Interval,
    f1_from_share,
    per_case_interval,
    rate_interval,
    t_correction,
    weighted_sum,
    wilson_interval,
)
from labkit.metrics.multiclass import counts_by_class


def macro_f1_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """The mean F1 of the classes that occur, with the margins of their own intervals combined."""
    classes = tally(y_true, y_pred, None).classes
    both = np.concatenate([as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")])
    truth, guess = classes_and_codes(both)[1].reshape(2, -1)
    return grouped_tally(truth, guess, len(classes), as_groups(groups, truth)).macro_f1(confidence)


@dataclass(frozen=True)
class GroupedTally:
    """Each entry is some rows of one group that have the same truth and the same guess."""

    truth: Array
    guess: Array
    amounts: Array
    groups: Array | None
    counts: Counts  # with an entry for each class

    def rate(self, hit: Array, among: Array) -> Interval:
        """The share of the entries `among` that are a `hit`. With none it is quietly NaN."""
        rate, worth = self.rate_and_effective_size(hit, among)
        return replace(rate_interval(rate * worth, worth), estimate=rate)

    def rate_and_effective_size(self, hit: Array, among: Array) -> tuple[float, float]:
        """That share, and how many separate trials would show it as surely."""
        trials = int(self.amounts[among].sum())
        if not trials:
            return math.nan, 0
        rate = int(self.amounts[hit & among].sum()) / trials
        return rate, trials / self._effect((hit - rate) * among, among * 1.0)

    def f1(self, code: int) -> Interval:
        share = self.rate(self.truth == self.guess, (self.truth == code) | (self.guess == code))
        return replace(f1_from_share(share), estimate=self.counts[code].f1)

    def mean(self, *priced: tuple[float, Array]) -> Interval:
        """The mean over all rows, when these kinds of entry carry these amounts and the rest 0."""
        prices, total = np.array([price for price, _ in priced]), int(self.amounts.sum())
        rows = np.array([self.amounts[kind].sum() for _, kind in priced])
        values = prices / abs(prices).max() @ np.array([kind for _, kind in priced])
        pulls = values - np.average(values, weights=self.amounts)
        effect = self._effect(pulls, np.ones(len(self.amounts)))
        found = per_case_interval(prices, rows / effect, total / effect)
        return replace(found, estimate=float(prices @ rows / total))

    def balanced_accuracy(self) -> Interval:
        weights = 1 / self.counts.positives[self.truth]
        pulls = ((self.truth == self.guess) - self.counts.recall[self.truth]) * weights
        effect, real = self._effect(pulls, weights), self.counts[self.counts.positives > 0]
        return _mean_of(wilson_interval(real.tp / effect, real.positives / effect))

    def macro_f1(self, confidence: float = 0.95) -> Interval:
        tp, errors = self.counts.tp, self.counts.fp + self.counts.fn
        occurs, f1 = tp + errors > 0, np.nan_to_num(self.counts.f1)
        weight = 2 / np.maximum(2 * tp + errors, 1)
        up, down = (1 - f1) * weight, -f1 * weight / 2  # how one more hit or error moves an F1
        right = self.truth == self.guess
        pulls = np.where(right, up[self.truth], down[self.truth] + down[self.guess])
        # One error lowers two classes' F1, so their intervals say less than separate ones would.
        apart = (tp * up**2 + errors * down**2).sum()
        overlap = (self.amounts * pulls**2).sum() / apart if apart else 1
        effect = overlap * self._effect(pulls, weight[self.truth])
        trials = (tp + errors)[occurs] / effect
        shares = wilson_interval(tp[occurs] / effect, trials, confidence=confidence)
        return replace(_mean_of(f1_from_share(shares)), estimate=float(f1[occurs].mean()))

    def _effect(self, pulls: Array, weights: Array) -> float:
        if self.groups is None:
            return 1
        allowance = t_correction(even_groups(self.groups, weights * self.amounts))
        return design_effect(pulls, weights, self.groups, self.amounts) * allowance**2


def grouped_tally(truth: Array, guess: Array, classes: int, groups: Array | None) -> GroupedTally:
    """From each row's true and predicted class and its group, all as numbers from 0."""
    cell = truth.astype(np.int64) * classes + guess
    if groups is not None:
        cell += groups.astype(np.int64) * classes**2
    used, place = classes_and_codes(cell)
    group, used_cell = np.divmod(used, classes**2)
    rows, columns = np.divmod(used_cell, classes)
    amounts = np.bincount(place)
    counts = counts_by_class(Tally([*range(classes)], rows, columns, amounts))
    return GroupedTally(rows, columns, amounts, None if groups is None else group, counts)


def _mean_of(each: Interval) -> Interval:
    found = weighted_sum(np.full(len(each.low), 1 / len(each.low)), each)
    return Interval(found.estimate, max(found.low, 0.0), min(found.high, 1.0))
