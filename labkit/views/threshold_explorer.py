"""One threshold, linked to the scores, the matrix, the cost and both curves.

The cases are read once, into a few hundred counts. A move only looks those up.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics import BestThreshold, Counts, Sweep, sweep
from labkit.metrics.arithmetic import plain
from labkit.metrics.classes import Label
from labkit.views.kit import palette, parts
from labkit.views.kit.charts import Bars, Line, Plot, Points, Values, guide, histogram, round_ticks
from labkit.views.kit.controls import Choice
from labkit.views.kit.explorer import Explorer, Settings
from labkit.views.kit.prose import Note
from labkit.views.kit.view import View

BINS, STOPS = 40, 120
MISS_COSTS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)  # in false alarms
CHEAPEST = "Lowest cost"


def explore_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    threshold: float | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
) -> Explorer:
    """Move one threshold through any labels and scores, or jump to each rule's exact best.

    It starts at `threshold`: by default 0.5, or mid-range if the scores are not probabilities.
    """
    steps = sweep(y_true, y_score, pos_label=pos_label)
    # A step that flags only negatives is never the best, so the search can pass over it.
    rises = np.flatnonzero(np.diff(steps.counts.tp, prepend=-1))
    candidates = Sweep(steps.thresholds[rises], steps.counts[rises])
    cheapest = {cost_fn: candidates.best("cost", cost_fp=cost_fp, cost_fn=cost_fn)}
    for cost in (float(f"{(cost_fp or 1) * ratio:.12g}") for ratio in MISS_COSTS):
        cheapest[cost] = candidates.best("cost", cost_fp=cost_fp, cost_fn=cost)
    rules = _rules(candidates)

    axis = ScoreAxis.fitting(steps)
    start = _rounded(axis, 0.5) if threshold is None else plain(threshold)
    optima = [best.threshold for best in (*rules.values(), *cheapest.values())]
    stops = {stop: steps.at(stop) for stop in sorted({start, *optima, *_spread(steps, axis)})}
    names = _names(steps, stops)
    landscape = Landscape.survey(steps, axis, list(stops))
    roc, pr = parts.roc_line(steps.counts), parts.pr_line(steps.counts)
    classes = (f"not {pos_label}", pos_label) if isinstance(pos_label, str) else parts.CLASSES
    often_negative = any(counts.youden < -0.1 for counts in stops.values())

    def view(threshold: float, cost_fn: float) -> list[View]:
        counts, least = stops[threshold], cheapest[cost_fn]
        bests = rules | {CHEAPEST: least}
        met = [rule for rule, b in bests.items() if counts == b.counts or threshold in b.ties]
        scores, costs = landscape.plots(threshold, counts, least, cost_fp, cost_fn)
        return [
            _story(names[threshold], counts, met, cost_fp, cost_fn),
            scores,
            parts.matrix_grid(counts, classes, title="Confusion matrix"),
            _metric_bars(counts, lowest=-1 if often_negative else 0),
            replace(costs, square=True),  # as tall as the curves beside it
            parts.roc_plot(roc, _here(counts.fpr, counts.recall), title="ROC curve"),
            parts.pr_plot(
                counts.prevalence,
                pr,
                _here(counts.recall, counts.precision),
                title="Precision against recall",
            ),
        ]

    def to_cheapest(now: Settings) -> Settings:
        return {"threshold": cheapest[now["cost_fn"]].threshold}

    thresholds = {name: stop for stop, name in names.items()}
    costs = {amount(cost): cost for cost in sorted(cheapest)} | {amount(cost_fn): cost_fn}
    cost_label = f"Cost of a miss (a false alarm costs {amount(cost_fp)})"
    controls = {
        "threshold": Choice("Threshold: flag scores at or above", start, thresholds, slider=True),
        "cost_fn": Choice(cost_label, cost_fn, costs, slider=True),
    }
    buttons = {rule: _jump_to(best.threshold) for rule, best in rules.items()}
    return Explorer("one threshold, six views", controls, view, {CHEAPEST: to_cheapest, **buttons})


def amount(cost: float) -> str:
    return f"{cost:,.10g}"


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
            ticks = {score: f"{score:g}" for score in (outer, inner, 0.5, 1 - inner, 1 - outer)}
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
            histogram(edges, heights, "", palette.OUTCOMES[name])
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
            Line(x, along.cost(cost_fp, 0), "false alarms", palette.FP, filled=True),
            Line(x, along.cost(0, cost_fn), "misses", palette.FN, filled=True),
            Line(x, total, "total", palette.SERIES[0]),
            guide([place, place], [0, top], color=palette.INK),
            Points([cheapest], [least.value], "lowest", palette.SERIES[1], size=1.6),
            _here(place, cost),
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


def _rules(steps: Sweep) -> dict[str, BestThreshold]:
    """Each rule that has a meaning for these cases, by the name of its button."""
    rules: dict[str, BestThreshold] = {}
    cases = steps.counts[0]
    if cases.positives:
        rules |= {"Best F1": steps.best("f1"), "Best F2": steps.best("fbeta", beta=2)}
    if cases.positives and cases.negatives:
        rules |= {"Best MCC": steps.best("mcc"), "Best J": steps.best("youden")}
        rules["Nearest corner"] = steps.best("euclidean")
    rules["Best accuracy"] = steps.best("accuracy")
    if cases.positives:
        rules["Recall ≥ 0.95"] = steps.best("precision", min_recall=0.95)
    return rules


def _jump_to(threshold: float) -> Callable[[Settings], Settings]:
    return lambda now: {"threshold": threshold}


def _rounded(axis: ScoreAxis, place: float) -> float:
    """A short number that lies within half a stop of this place."""
    score, nearby = axis.score([place, place + (0.5 if place < 0.5 else -0.5) / STOPS]).tolist()
    return round(score, -math.floor(math.log10(2 * abs(score - nearby)))) + 0.0


def _spread(steps: Sweep, axis: ScoreAxis) -> list[float]:
    """Every threshold if there are few; otherwise round ones, between everybody and nobody."""
    if len(steps.thresholds) <= STOPS:
        return steps.thresholds.tolist()
    everybody, highest = steps.thresholds[[-1, 1]].tolist()
    rounded = (_rounded(axis, stop / STOPS) for stop in range(STOPS + 1))
    return [everybody, *(score for score in rounded if everybody < score <= highest), math.inf]


def _names(steps: Sweep, stops: dict[float, Counts]) -> dict[float, str]:
    """Each stop in few digits, but enough that typing them in flags the very same cases."""
    names: dict[float, str] = {}
    for stop, counts in stops.items():
        short = (format(float(f"{stop:.{digits}g}"), ".15g") for digits in range(4, 16))
        faithful = (
            name
            for name in short
            if steps.at(float(name)) == counts
            and name not in names.values()
            and (float(name) == stop or float(name) not in stops)
        )
        names[stop] = "nobody" if stop == math.inf else next(faithful, str(stop))
    return names


def _here(x: float, y: float) -> Points:
    return Points([x], [y], size=1.1)


def _metric_bars(counts: Counts, lowest: float) -> Bars:
    values = {"precision": counts.precision, "recall": counts.recall, "F1": counts.f1}
    values |= {"F2": counts.fbeta(2), "MCC": counts.mcc, "J": counts.youden}
    values |= {"distance": counts.distance, "accuracy": counts.accuracy}
    colors = {"F2": palette.METRICS["F1"], "J": palette.SERIES[3], "distance": palette.BASELINE}
    return Bars({"": values}, xlabel="value", title="Metrics", xlim=(lowest, 1), colors=colors)


def _story(name: str, counts: Counts, met: list[str], cost_fp: float, cost_fn: float) -> Note:
    nobody = Counts(tp=0, fp=0, fn=counts.positives, tn=counts.negatives)
    where = "Above every score" if name == "nobody" else f"At **{name}**"
    story = (
        f"{where}, the model catches **{counts.tp:,} of {counts.positives:,}** positives and raises "
        f"**{counts.fp:,}** false alarm{'' if counts.fp == 1 else 's'}. "
        f"That costs **{amount(counts.cost(cost_fp, cost_fn))}**, against "
        f"{amount(nobody.cost(cost_fp, cost_fn))} for flagging nobody. "
    )
    if met:
        story += f"Chosen by: **{', '.join(met)}**. "
    story += parts.why_undefined(
        counts, "precision", "recall", "fpr", "f1", "mcc", "youden", "distance"
    )
    return Note(story, "good" if met else "plain")
