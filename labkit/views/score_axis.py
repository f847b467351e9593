"""Scores laid along one axis, with each class's histogram and the cost of every threshold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, Values, guide, histogram, round_ticks
from labkit.display.text import decimal
from labkit.metrics import BestThreshold, Counts, Sweep
from labkit.views.key import OUTCOME_COLORS

BINS, STOPS = 40, 120


def amount(cost: float) -> str:
    return f"{cost:,.10g}"


def safe_roundings(steps: Sweep, threshold: float, digits: int) -> Iterator[str]:
    """The roundings of a threshold that flag the same cases as it does, shortest first.

    The first one tried has `digits` significant figures.
    """
    counts = steps.at(threshold)
    rounded = (decimal(threshold, more) for more in range(digits, 18))
    return (name for name in rounded if steps.at(float(name)) == counts)


@dataclass(frozen=True)
class ScoreAxis:
    """Places scores from 0 to 1 across a plot. Outliers sit at the ends."""

    low: float
    high: float
    stretched: bool = False  # by log odds, for probabilities that crowd against 0 or 1

    @staticmethod
    def fitting(steps: Sweep) -> "ScoreAxis":
        """An axis on which these scores are spread out."""
        lowest, highest = steps.thresholds[-1], steps.thresholds[1]  # the first is infinity
        if lowest >= 0 and highest <= 1:
            return _axis_for_probabilities(steps)
        return _axis_for_other_scores(steps)

    def place(self, scores: Values) -> Values:
        inside = np.clip(np.asarray(scores, dtype=float), self.low, self.high)
        return np.interp(self._stretch(inside), self._ends(), (0, 1))

    def score(self, places: Values) -> Values:
        stretched_scores = np.interp(places, (0, 1), self._ends())
        return 1 / (1 + np.exp(-stretched_scores)) if self.stretched else stretched_scores

    def ticks(self) -> dict[float, str]:
        if self.stretched:
            outer = 10 * self.low
            # A power of ten about half way from `outer` to 1, on a log scale.
            inner = 10.0 ** math.ceil(math.log10(outer) / 2 - 0.01)
            ticks = {score: decimal(score) for score in (outer, inner, 0.5, 1 - inner, 1 - outer)}
        else:
            ticks = round_ticks((self.low, self.high))
        letters = len(ticks) * max(map(len, ticks.values()))
        stride = 1 + letters // 36  # skip some ticks if there are too many to fit
        return {float(self.place(score)): name for score, name in list(ticks.items())[::stride]}

    def label(self, noun: str) -> str:
        return f"{noun} (stretched near 0 and 1)" if self.stretched else noun

    def _stretch(self, scores: Values) -> Values:
        return np.log(scores / (1 - scores)) if self.stretched else scores

    def _ends(self) -> Values:
        return self._stretch(np.array([self.low, self.high]))


def _axis_for_probabilities(steps: Sweep) -> ScoreAxis:
    """From 0 to 1. It is stretched if a typical score is within 0.03 of either end."""
    quartiles = [_score_reaching(steps, steps.counts.flagged, share) for share in (0.25, 0.5, 0.75)]
    gaps_to_an_end = sorted(min(score, 1 - score) for score in quartiles)
    typical_gap = gaps_to_an_end[1]
    if not 0 < typical_gap < 0.03:
        return ScoreAxis(0, 1)
    edge = 10.0 ** max(math.floor(math.log10(typical_gap)) - 1, -6)
    return ScoreAxis(edge, 1 - edge, stretched=True)


def _axis_for_other_scores(steps: Sweep) -> ScoreAxis:
    """It covers the middle 99% of each class, with some room at both ends."""
    classes = [flagged for flagged in (steps.counts.tp, steps.counts.fp) if flagged[-1] > 0]
    ends = [
        _score_reaching(steps, flagged, share) for share in (0.005, 0.995) for flagged in classes
    ]
    low, high = min(ends), max(ends)
    if high > low:
        room = max((high - low) / 20, abs(high) * 1e-9)
    elif high != 0:
        room = abs(high) / 2
    else:
        room = 1
    return ScoreAxis(low - room, high + room)


def _score_reaching(steps: Sweep, flagged: Values, share: float) -> float:
    """The highest score at which the running count `flagged` reaches this share of its total."""
    row = max(1, flagged.searchsorted(share * flagged[-1]))
    return float(steps.thresholds[row])


@dataclass(frozen=True)
class CountsAlongAxis:
    """The counts along a score axis: all that the histograms and the cost curve need."""

    axis: ScoreAxis
    at_edges: Counts  # at each edge of the histogram's bins, from everybody flagged to nobody
    places: Values
    at_places: Counts

    @staticmethod
    def from_sweep(steps: Sweep, axis: ScoreAxis, marked: list[float]) -> "CountsAlongAxis":
        edges = [-math.inf, *axis.score(np.arange(1, BINS) / BINS), math.inf]
        thresholds = np.sort([*axis.score(np.linspace(0, 1, STOPS)), *marked, *edges])
        return CountsAlongAxis(axis, steps.at(edges), axis.place(thresholds), steps.at(thresholds))

    def plots(
        self, threshold: float, counts: Counts, least: BestThreshold, cost_fp: float, cost_fn: float
    ) -> tuple[Plot, Plot]:
        """The histograms and the cost curve, with equal margins so that their axes line up."""
        costs = self._costs(threshold, counts, least, cost_fp, cost_fn)
        margin = max(map(len, costs.ticks()[1].values()))
        classes = {0.5: "neg.".rjust(margin), -0.5: "pos.".rjust(margin)}
        return replace(self._histograms(threshold, counts), yticks=classes), costs

    def _histograms(self, threshold: float, counts: Counts) -> Plot:
        """Negatives above the axis and positives below, so that it reads like the matrix."""
        negatives = _split_bars(self.at_edges.fp, counts.fp)
        positives = [(x, -y) for x, y in _split_bars(self.at_edges.tp, counts.tp)]
        marks: list[Line | Points] = [
            histogram(edges, heights, "", OUTCOME_COLORS[name])
            for name, (edges, heights) in zip(
                ("TN", "FP", "FN", "TP"), [*negatives, *positives], strict=True
            )
            if len(heights)
        ]
        cells = [f"TN {counts.tn:,}", f"FP {counts.fp:,}", f"FN {counts.fn:,}", f"TP {counts.tp:,}"]
        place = self.axis.place(threshold)
        marks.append(guide([place, place], [-1.05, 1.05], color=palette.INK))
        marks.append(Points([0.14, 0.86] * 2, [1.2, 1.2, -1.2, -1.2], names=cells, size=0))
        return Plot(
            marks,
            xlabel=self.axis.label("score"),
            ylabel="cases",
            title="Scores, each class to its own scale",
            ylim=(-1.3, 1.3),
            xticks=self.axis.ticks(),
        )

    def _costs(
        self, threshold: float, counts: Counts, least: BestThreshold, cost_fp: float, cost_fn: float
    ) -> Plot:
        x, along = self.places, self.at_places
        total, cost = along.cost(cost_fp, cost_fn), counts.cost(cost_fp, cost_fn)
        top = total.max() or 1  # the axis needs a height, even if nothing costs anything
        place = self.axis.place(threshold)
        cheapest = self.axis.place(least.threshold)
        gap = "the lowest" if cost == least.value else f"the lowest is {amount(least.value)}"
        marks: list[Line | Points] = [
            Line(x, along.cost(cost_fp, 0), "false alarms", OUTCOME_COLORS["FP"], filled=True),
            Line(x, along.cost(0, cost_fn), "misses", OUTCOME_COLORS["FN"], filled=True),
            Line(x, total, "total", palette.SERIES[0]),
            guide([place, place], [0, top], color=palette.INK),
            Points([cheapest], [least.value], "lowest", palette.SERIES[1], size=1.6),
            dot_at(place, cost),
        ]
        return Plot(
            marks,
            xlabel=self.axis.label("threshold"),
            ylabel="cost",
            title=f"Cost {amount(cost)} ({gap})",
            ylim=(0, top),
            xticks=self.axis.ticks(),
        )


def _split_bars(above_edges: Values, flagged: int) -> list[tuple[Values, Values]]:
    """One class's histogram as two (edges, heights): the cases cleared, and the cases flagged.

    `above_edges` counts the class's cases at or above each edge. The bar that holds the threshold
    is cut in proportion to its cases on each side, so that each area is an exact share.
    """
    edges, sizes = np.linspace(0, 1, BINS + 1), -np.diff(above_edges)
    heights = sizes / max(sizes.max(), 1)
    if not sizes.any():
        no_bars = (edges[:1], heights[:0])
        return [no_bars, no_bars]
    bar = np.flatnonzero((above_edges[1:] <= flagged) & (sizes > 0))[0]
    flagged_in_bar = flagged - above_edges[bar + 1]
    cut = edges[bar + 1] - flagged_in_bar / sizes[bar] / BINS
    # The bar that is cut appears on each side where it has any cases.
    end_of_cleared = bar + 1 if flagged_in_bar < sizes[bar] else bar
    start_of_flagged = bar if flagged_in_bar > 0 else bar + 1
    return [
        (np.r_[edges[:end_of_cleared], cut], heights[:end_of_cleared]),
        (np.r_[cut, edges[start_of_flagged + 1 :]], heights[start_of_flagged:]),
    ]


def dot_at(x: float, y: float) -> Points:
    return Points([x], [y], size=1.1)
