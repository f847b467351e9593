"""From a student's result in each week to one percentage for the term."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Shares = Mapping[str, Fraction]  # the share of each week's points that one student earned


@dataclass(frozen=True)
class Weighting:
    weights: Mapping[str, Fraction]  # by week. A week that does not count is not here
    drop_lowest: int = 0
    never_dropped: frozenset[str] = frozenset()

    def percent(self, shares: Shares, dropped: list[str]) -> Fraction:
        return 100 * self._mean(shares, dropped)

    def weeks_to_drop(self, shares: Shares) -> list[str]:
        """The weeks whose removal helps this student most. At least one week is always kept.

        With equal weights, these are the weeks with the lowest shares. With unequal weights, a
        heavy week at 50% can do more harm than a light week at 40%. If we dropped the lowest share
        there, a student could lower their percentage by earning more points.
        """
        droppable = [week for week in shares if week not in self.never_dropped]
        count = min(self.drop_lowest, len(shares) - 1)

        def most_harmful(mean: Fraction) -> list[str]:
            pull = {week: self.weights[week] * (shares[week] - mean) for week in droppable}
            chosen = sorted(droppable, key=lambda week: pull[week])[:count]
            return [week for week in droppable if week in chosen]

        # Drop the weeks that pull the mean down most. That changes the mean, so choose again until
        # the mean stops rising. This is Dinkelbach's method, which ends at the best choice.
        dropped = most_harmful(self._mean(shares, []))
        while True:
            mean = self._mean(shares, dropped)
            next_choice = most_harmful(mean)
            if self._mean(shares, next_choice) <= mean:
                return dropped
            dropped = next_choice

    def _mean(self, shares: Shares, dropped: list[str]) -> Fraction:
        kept = [week for week in shares if week not in dropped]
        earned = sum(self.weights[week] * shares[week] for week in kept)
        return Fraction(earned, sum(self.weights[week] for week in kept))
