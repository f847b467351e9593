"""Intervals for anything that is counted from a confusion matrix, with or without groups.

Each is built from Wilson's interval. When the rows come in groups, the counts are first divided
by the design effect. That keeps the rates the same, and makes their intervals wider.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import classes_and_codes
from labkit.metrics.confusion import Tally, tally
from labkit.metrics.counts import Counts
from labkit.metrics.groups import as_groups, design_effect, effective_groups
from labkit.metrics.inputs.arrays import Array, as_labels
from labkit.metrics.intervals import (
    Interval,
    f1_from_jaccard,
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
    """Macro F1 over the classes that occur. Its interval combines the classes' own intervals."""
    n_classes = len(tally(y_true, y_pred, None).classes)  # this also checks the labels
    both = np.concatenate([as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")])
    _, codes = classes_and_codes(both)  # together, so that a class has the same code in both
    truth, guess = np.split(codes, 2)
    cells = grouped_tally(truth, guess, n_classes, as_groups(groups, y_true))
    return cells.macro_f1(confidence)


@dataclass(frozen=True)
class GroupedTally:
    """A confusion matrix for each group, stored as one list of all their cells.

    The first four arrays have one entry for each cell. The methods take boolean arrays of that
    same length, which select cells.
    """

    truth: Array  # each cell's true class, as a number from 0
    guess: Array  # each cell's predicted class
    amounts: Array  # each cell's number of rows
    groups: Array | None  # each cell's group, or None if the rows are independent
    counts: Counts  # over all the groups, with an entry for each class

    def rate(self, hit: Array, among: Array) -> Interval:
        """Of the rows in the cells `among`, the share that are in the cells `hit`.

        If there are no such rows, the result is NaN, with no warning.
        """
        rate, trials = self.rate_and_effective_size(hit, among)
        interval = rate_interval(rate * trials, trials)
        return replace(interval, estimate=rate)

    def rate_and_effective_size(
        self, hit: Array, among: Array, confidence: float = 0.95
    ) -> tuple[float, float]:
        """That same share, and the number of independent rows that would measure it as well."""
        trials = int(self.amounts[among].sum())
        if trials == 0:
            return math.nan, 0
        rate = int(self.amounts[hit & among].sum()) / trials
        weights = among.astype(float)  # 1 for the cells that count, and 0 for the others
        deviations = (hit - rate) * weights
        return rate, trials / self._design_effect(deviations, weights, confidence)

    def f1(self, code: int) -> Interval:
        """F1 for the class that has this number."""
        is_right = self.truth == self.guess
        involves_class = (self.truth == code) | (self.guess == code)
        jaccard = self.rate(is_right, among=involves_class)
        return replace(f1_from_jaccard(jaccard), estimate=self.counts[code].f1)

    def mean(self, *priced_cells: tuple[float, Array]) -> Interval:
        """The mean price of a row. Each argument is a price and the cells that have that price.

        For example, `mean((10, is_miss), (1, is_false_alarm))`. All other cells have a price of 0.
        """
        prices = np.array([price for price, _ in priced_cells])
        has_price = np.array([cells for _, cells in priced_cells])
        rows_at_price = np.array([self.amounts[cells].sum() for cells in has_price])
        total = int(self.amounts.sum())

        scaled_prices = prices / abs(prices).max()  # so that huge prices can be squared
        price_of_cell = scaled_prices @ has_price
        deviations = price_of_cell - np.average(price_of_cell, weights=self.amounts)
        effect = self._design_effect(deviations, weights=np.ones(len(self.amounts)))

        interval = per_case_interval(prices, rows_at_price / effect, total / effect)
        return replace(interval, estimate=float(prices @ rows_at_price / total))

    def balanced_accuracy(self) -> Interval:
        """The mean recall of the classes that have true cases."""
        weights = 1 / self.counts.positives[self.truth]  # so that every class weighs the same
        is_right = self.truth == self.guess
        deviations = (is_right - self.counts.recall[self.truth]) * weights
        effect = self._design_effect(deviations, weights)

        present = self.counts[self.counts.positives > 0]
        recalls = wilson_interval(present.tp / effect, present.positives / effect)
        return _mean_of_rates(recalls)

    def macro_f1(self, confidence: float = 0.95) -> Interval:
        """The mean F1 of the classes that occur, in the truth or in the predictions."""
        tp = self.counts.tp
        errors = self.counts.fp + self.counts.fn
        occurs = tp + errors > 0
        effect = self._macro_f1_effect(confidence)
        successes = tp[occurs] / effect
        trials = (tp + errors)[occurs] / effect
        jaccards = wilson_interval(successes, trials, confidence=confidence)
        interval = _mean_of_rates(f1_from_jaccard(jaccards))
        return replace(interval, estimate=float(self.counts.f1[occurs].mean()))

    def _macro_f1_effect(self, confidence: float) -> float:
        """The number to divide the counts by, so that the classes can be taken as independent."""
        tp = self.counts.tp
        errors = self.counts.fp + self.counts.fn
        f1 = np.nan_to_num(self.counts.f1)

        # How much one more TP, or one more error, would change each class's F1.
        weight = 2 / np.maximum(2 * tp + errors, 1)
        per_tp = (1 - f1) * weight
        per_error = -f1 * weight / 2

        # A right row changes one class's F1. A wrong row is an error for two classes at once.
        if_right = per_tp[self.truth]
        if_wrong = per_error[self.truth] + per_error[self.guess]
        deviations = np.where(self.truth == self.guess, if_right, if_wrong)

        # So the classes' F1s move together, and their mean varies more than if they did not.
        variance = (self.amounts * deviations**2).sum()
        variance_if_independent = (tp * per_tp**2 + errors * per_error**2).sum()
        shared_errors_effect = variance / variance_if_independent if variance_if_independent else 1
        return shared_errors_effect * self._design_effect(
            deviations, weight[self.truth], confidence
        )

    def _design_effect(self, deviations: Array, weights: Array, confidence: float = 0.95) -> float:
        """The design effect, made larger when there are few groups to estimate it from."""
        if self.groups is None:
            return 1
        n_groups = effective_groups(self.groups, weights * self.amounts)
        effect = design_effect(deviations, weights, self.groups, self.amounts)
        return effect * t_correction(n_groups, confidence) ** 2


def grouped_tally(truth: Array, guess: Array, n_classes: int, groups: Array | None) -> GroupedTally:
    """Count the rows, given each one's true class, predicted class and group as numbers from 0."""
    # Give every cell of every group's matrix its own number, and count the rows with each number.
    cells_per_group = n_classes**2
    cell_of_row = truth.astype(np.int64) * n_classes + guess
    if groups is not None:
        cell_of_row += groups.astype(np.int64) * cells_per_group
    used_cells, used_cell_of_row = classes_and_codes(cell_of_row)
    amounts = np.bincount(used_cell_of_row)

    # Turn each cell's number back into its group, its row and its column.
    group_of_cell, place_in_matrix = np.divmod(used_cells, cells_per_group)
    rows, columns = np.divmod(place_in_matrix, n_classes)
    counts = counts_by_class(Tally(list(range(n_classes)), rows, columns, amounts))
    return GroupedTally(rows, columns, amounts, None if groups is None else group_of_cell, counts)


def _mean_of_rates(rates: Interval) -> Interval:
    n_rates = len(rates.estimate)
    mean = weighted_sum(np.full(n_rates, 1 / n_rates), rates)
    return Interval(mean.estimate, max(mean.low, 0.0), min(mean.high, 1.0))
