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


def spellings(steps: Sweep, threshold: float, digits: int) -> Iterator[str]:
    """The threshold in `digits` figures and then in more, wherever that flags the very same cases."""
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
        scores, counts = steps.thresholds, steps.counts

        def reaching(share: float, flagged: Values) -> float:
            return float(scores[max(1, flagged.searchsorted(share * flagged[-1]))])

        if scores[-1] >= 0 and scores[1] <= 1:
            middle = [reaching(share, counts.flagged) for share in (0.25, 0.5, 0.75)]
            margin = sorted(min(score, 1 - score) for score in middle)[1]
            if not 0 < margin < 0.03:
                return ScoreAxis(0, 1)
            edge = 10.0 ** max(math.floor(math.log10(margin)) - 1, -6)
            return ScoreAxis(edge, 1 - edge, stretched=True)
        classes = [flagged for flagged in (counts.tp, counts.fp) if flagged[-1]]
        ends = [reaching(share, flagged) for share in (0.005, 0.995) for flagged in classes]
        low, high = min(ends), max(ends)
        room = max((high - low) / 20, abs(high) * 1e-9) if high > low else abs(high) / 2 or 1
        return ScoreAxis(low - room, high + room)

    def place(self, scores: Values) -> Values:
        inside = np.clip(np.asarray(scores, dtype=float), self.low, self.high)
        return np.interp(self._warp(inside), self._ends(), (0, 1))

    def score(self, places: Values) -> Values:
        warped = np.interp(places, (0, 1), self._ends())
        return 1 / (1 + np.exp(-warped)) if self.stretched else warped

    def ticks(self) -> dict[float, str]:
        if self.stretched:
            outer = 10 * self.low
            inner = 10.0 ** math.ceil(math.log10(outer) / 2 - 0.01)
            ticks = {score: decimal(score) for score in (outer, inner, 0.5, 1 - inner, 1 - outer)}
        else:
            ticks = round_ticks((self.low, self.high))
        every = 1 + len(ticks) * max(map(len, ticks.values())) // 36  # as many as have room
        return {float(self.place(score)): name for score, name in list(ticks.items())[::every]}

    def label(self, noun: str) -> str:
        return f"{noun} (stretched near 0 and 1)" if self.stretched else noun

    def _warp(self, scores: Values) -> Values:
        return np.log(scores / (1 - scores)) if self.stretched else scores

    def _ends(self) -> Values:
        return self._warp(np.array([self.low, self.high]))


@dataclass(frozen=True)
class Landscape:
    """The counts along a score axis: all that the histograms and the cost curve need."""

    axis: ScoreAxis
    at_edges: Counts  # of the bins, from everybody flagged to nobody
    places: Values
    at_places: Counts

    @staticmethod
    def survey(steps: Sweep, axis: ScoreAxis, marked: list[float]) -> "Landscape":
        edges = [-math.inf, *axis.score(np.arange(1, BINS) / BINS), math.inf]
        thresholds = np.sort([*axis.score(np.linspace(0, 1, STOPS)), *marked, *edges])
        return Landscape(axis, steps.at(edges), axis.place(thresholds), steps.at(thresholds))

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
        top, place = total.max() or 1, self.axis.place(threshold)
        cheapest = self.axis.place(least.threshold)
        gap = "the lowest" if cost == least.value else f"the lowest is {amount(least.value)}"
        marks: list[Line | Points] = [
            Line(x, along.cost(cost_fp, 0), "false alarms", OUTCOME_COLORS["FP"], filled=True),
            Line(x, along.cost(0, cost_fn), "misses", OUTCOME_COLORS["FN"], filled=True),
            Line(x, total, "total", palette.SERIES[0]),
            guide([place, place], [0, top], color=palette.INK),
            Points([cheapest], [least.value], "lowest", palette.SERIES[1], size=1.6),
            here(place, cost),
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
    """One class's (edges, heights), cleared and then flagged.

    The bar that holds the threshold is divided as its cases are, so each area is an exact share.
    """
    edges, sizes = np.linspace(0, 1, BINS + 1), -np.diff(above_edges)
    heights = sizes / max(sizes.max(), 1)
    if not sizes.any():
        return [(edges[:1], heights[:0])] * 2
    bar = np.flatnonzero((above_edges[1:] <= flagged) & (sizes > 0))[0]
    cut = edges[bar + 1] - (flagged - above_edges[bar + 1]) / sizes[bar] / BINS
    left, right = bar + (flagged < above_edges[bar]), bar + (flagged == above_edges[bar + 1])
    return [
        (np.r_[edges[:left], cut], heights[:left]),
        (np.r_[cut, edges[right + 1 :]], heights[right:]),
    ]


def here(x: float, y: float) -> Points:
    return Points([x], [y], size=1.1)
