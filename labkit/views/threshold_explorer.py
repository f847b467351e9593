"""One threshold, linked to the scores, the matrix, the cost and both curves.

The cases are counted once, at a few hundred thresholds. Moving a slider only looks those counts up.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars
from labkit.display.controls import Choice
from labkit.display.explorer import Explorer, Panel, Settings, Track
from labkit.display.prose import Note
from labkit.metrics import BestThreshold, Counts, Sweep, sweep
from labkit.metrics.arithmetic import as_python
from labkit.metrics.inputs.arrays import plain_label
from labkit.metrics.inputs.classes import Label
from labkit.views import shared_charts
from labkit.views.key import METRIC_COLORS
from labkit.views.score_axis import (
    STOPS,
    CountsAlongAxis,
    ScoreAxis,
    amount,
    dot_at,
    safe_roundings,
)

MISS_COSTS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)  # as multiples of a false alarm's cost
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
    pos_label = plain_label(pos_label)
    steps = sweep(y_true, y_score, pos_label=pos_label)
    # A step that flags only negatives is never the best, so the search can pass over it.
    rises = np.flatnonzero(np.diff(steps.counts.tp, prepend=-1))
    candidates = Sweep(steps.thresholds[rises], steps.counts[rises])
    cheapest = {cost_fn: candidates.best("cost", cost_fp=cost_fp, cost_fn=cost_fn)}
    unit_cost = cost_fp or 1  # if false alarms are free, multiples of their cost would all be 0
    for ratio in MISS_COSTS:
        cost = float(f"{unit_cost * ratio:.12g}")  # 3 * 0.1 is then 0.3, with no rounding error
        cheapest[cost] = candidates.best("cost", cost_fp=cost_fp, cost_fn=cost)
    rules = _rules(candidates)

    axis = ScoreAxis.fitting(steps)
    start = _rounded(axis, 0.5) if threshold is None else as_python(threshold)
    optima = [best.threshold for best in (*rules.values(), *cheapest.values())]
    stops = {stop: steps.at(stop) for stop in sorted({start, *optima, *_slider_stops(steps, axis)})}
    names = _names(steps, stops)
    along_axis = CountsAlongAxis.from_sweep(steps, axis, list(stops))
    roc, pr = shared_charts.roc_line(steps.counts), shared_charts.pr_line(steps.counts)
    classes = (
        (f"not {pos_label}", pos_label) if isinstance(pos_label, str) else shared_charts.CLASSES
    )
    # The bars keep one scale as the slider moves. It starts at -1 only if some stop needs that.
    needs_negative_scale = any(counts.youden < -0.1 for counts in stops.values())

    def view(threshold: float, cost_fn: float) -> list[Panel]:
        counts, least = stops[threshold], cheapest[cost_fn]
        bests = rules | {CHEAPEST: least}
        chosen_by = [rule for rule, b in bests.items() if counts == b.counts or threshold in b.ties]
        scores, costs = along_axis.plots(threshold, counts, least, cost_fp, cost_fn)
        return [
            _story(names[threshold], counts, chosen_by, cost_fp, cost_fn),
            replace(scores, square=True),  # as tall as the curves beside it
            shared_charts.roc_plot(roc, dot_at(counts.fpr, counts.recall), title="ROC curve"),
            shared_charts.pr_plot(
                counts.prevalence,
                pr,
                dot_at(counts.recall, counts.precision),
                title="Precision against recall",
            ),
            costs,  # under the scores, when there are three to a row
            shared_charts.matrix_grid(counts, classes, title="Confusion matrix"),
            _metric_bars(counts, lowest=-1 if needs_negative_scale else 0),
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
    buttons = {CHEAPEST: to_cheapest, **buttons}
    tracks = _tracks(steps, axis, list(thresholds.values()))
    return Explorer("one threshold, six views", controls, view, buttons, tracks=tracks)


def _tracks(steps: Sweep, axis: ScoreAxis, thresholds: list[float]) -> dict[int, Track]:
    """Where each threshold is marked on the scores, the two curves and the cost."""
    counts = steps.at(thresholds)
    line = Track("threshold", axis.place(thresholds))
    on_roc = Track("threshold", counts.fpr, counts.recall)
    on_pr = Track("threshold", counts.recall, counts.precision)
    return {1: line, 2: on_roc, 3: on_pr, 4: line}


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
    """A score with few digits, within half a slider's step of this place on the axis."""
    half_step = 0.5 / STOPS
    towards_middle = place + half_step if place < 0.5 else place - half_step
    score, nearby = axis.score([place, towards_middle]).tolist()
    step_in_scores = 2 * abs(score - nearby)
    decimals = -math.floor(math.log10(step_in_scores))
    return round(score, decimals) + 0.0  # adding 0.0 turns -0.0 into 0.0


def _slider_stops(steps: Sweep, axis: ScoreAxis) -> list[float]:
    """The slider's stops: every threshold if there are few, or else evenly spaced round numbers."""
    if len(steps.thresholds) <= STOPS:
        return steps.thresholds.tolist()
    everybody, highest = steps.thresholds[[-1, 1]].tolist()
    rounded = (_rounded(axis, stop / STOPS) for stop in range(STOPS + 1))
    return [everybody, *(score for score in rounded if everybody < score <= highest), math.inf]


def _names(steps: Sweep, stops: dict[float, Counts]) -> dict[float, str]:
    """Each stop in few digits, but enough that typing them in flags the very same cases."""
    names: dict[float, str] = {}
    for stop in stops:
        # A name must not be in use already, and must not be the value of another stop.
        usable = (
            name
            for name in safe_roundings(steps, stop, 4)
            if name not in names.values() and (float(name) == stop or float(name) not in stops)
        )
        names[stop] = "nobody" if stop == math.inf else next(usable, str(stop))
    return names


def _metric_bars(counts: Counts, lowest: float) -> Bars:
    values = {"precision": counts.precision, "recall": counts.recall, "F1": counts.f1}
    values |= {"F2": counts.fbeta(2), "MCC": counts.mcc, "J": counts.youden}
    values |= {"distance": counts.distance, "accuracy": counts.accuracy}
    colors = METRIC_COLORS | {"F2": METRIC_COLORS["F1"], "distance": palette.BASELINE}
    return Bars({"": values}, xlabel="value", title="Metrics", xlim=(lowest, 1), colors=colors)


def _story(name: str, counts: Counts, chosen_by: list[str], cost_fp: float, cost_fn: float) -> Note:
    nobody = Counts(tp=0, fp=0, fn=counts.positives, tn=counts.negatives)
    where = "Above every score" if name == "nobody" else f"At **{name}**"
    story = (
        f"{where}, the model catches **{counts.tp:,} of {counts.positives:,}** positives and raises "
        f"**{counts.fp:,}** false alarm{'' if counts.fp == 1 else 's'}. "
        f"That costs **{amount(counts.cost(cost_fp, cost_fn))}**, against "
        f"{amount(nobody.cost(cost_fp, cost_fn))} for flagging nobody. "
    )
    if chosen_by:
        story += f"Chosen by: **{', '.join(chosen_by)}**. "
    story += shared_charts.why_undefined(
        counts, "precision", "recall", "fpr", "f1", "mcc", "youden", "distance"
    )
    return Note(story, "good" if chosen_by else "plain")
