"""The ROC curve: its table, its area as a count of pairs, and points to compare."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, Values, guide
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel, Track
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import decimal, number
from labkit.metrics import Counts, Sweep, auc, roc_auc_score, sweep
from labkit.metrics.inputs.classes import Label
from labkit.views.shared_charts import RocPoints, at_points, roc_line, roc_plot

__all__ = [
    "draw_area",
    "draw_curves",
    "draw_points",
    "draw_steps",
    "explore_steps",
    "compare_points",
    "compare_steps",
]

MOST_CASES = 30  # beyond this, single cases and pairs are too small to see
CURVE = palette.SERIES[0]


def compare_steps(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Table:
    """The ROC table of a few cases: a row for each threshold, from nobody to everybody."""
    steps = _few_cases(y_true, y_score, pos_label)
    counts = steps.counts
    cells = {"TP": counts.tp, "FP": counts.fp, "TN": counts.tn, "FN": counts.fn}
    rates = {"TPR": counts.recall, "FPR": counts.fpr}
    columns = {"threshold": steps.thresholds, **cells, **rates, **_distance_and_j(counts)}
    return replace(table(columns), wraps=True)


def compare_points(points: RocPoints) -> Table:
    """The distance to the corner and Youden's J, for each of `{name: (FPR, TPR)}`."""
    counts = at_points(points)
    return table(
        {"": points, "FPR": counts.fpr, "TPR": counts.recall, **_distance_and_j(counts)}, digits=4
    )


def draw_steps(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """The ROC curve of a few cases, with each point's threshold beside it."""
    steps = _few_cases(y_true, y_score, pos_label)
    x, y = steps.counts.fpr, steps.counts.recall
    names = np.array([decimal(threshold) for threshold in steps.thresholds])
    # Where the line goes up from a point, it would cross a name above. That name goes to the right.
    goes_up = np.append(np.diff(y) > 0, False)
    marks: list[Line | Points] = [
        Line(x, y, "ROC curve", CURVE),
        Points(x[~goes_up], y[~goes_up], names=names[~goes_up].tolist(), side="above"),
        Points(x[goes_up], y[goes_up], names=names[goes_up].tolist()),
    ]
    return Figure(
        "Each positive is a step up, and each negative a step right",
        f"The ROC curve of {steps.counts[0].total} cases, from (0, 0) to (1, 1). Each point is "
        "named by its threshold.",
        [roc_plot(*marks)],
    )


def draw_area(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None) -> Figure:
    """The area under the curve of a few cases, beside every pair of a positive and a negative."""
    steps = _few_cases(y_true, y_score, pos_label)
    last = len(steps.thresholds) - 1
    return Figure(
        _area_as_pairs(steps, last),
        "First, the ROC curve and the area under it. Second, the same square with a dot for each "
        "pair of a positive and a negative. The pairs in order are those under the curve.",
        [_area_plot(steps, last), _pairs_plot(steps, last)],
    )


def draw_curves(
    y_true: ArrayLike,
    scores: Mapping[str, ArrayLike],
    *,
    pos_label: Label = None,
    threshold: float | None = None,
) -> Figure:
    """A ROC curve for each of `{name: y_score}`, with a dot at `threshold` if one is given."""
    if not 1 <= len(scores) <= len(palette.SERIES):
        raise ValueError(f"Give 1 to {len(palette.SERIES)} models, not {len(scores)}.")
    marks: list[Line | Points] = []
    areas, dots = {}, []
    for (name, y_score), color in zip(scores.items(), palette.SERIES, strict=False):
        steps = _with_both_classes(sweep(y_true, y_score, pos_label=pos_label))
        areas[name] = roc_auc_score(y_true, y_score, pos_label=pos_label)
        marks.append(roc_line(steps.counts, f"{name}: AUC {number(areas[name])}", color))
        if threshold is not None:
            dots.append(steps.at(threshold))
    if threshold is not None:
        x, y = [dot.fpr for dot in dots], [dot.recall for dot in dots]
        marks.append(Points(x, y, f"threshold {decimal(threshold)}"))
    leaders = " and ".join(name for name, area in areas.items() if area == max(areas.values()))
    return Figure(
        f"Best ranking: {leaders}, with AUC {number(max(areas.values()))}",
        f"ROC curves for {' and '.join(scores)}, beside the diagonal that guessing gives.",
        [roc_plot(*marks)],
    )


def draw_points(points: RocPoints) -> Figure:
    """Each of `{name: (FPR, TPR)}`, with shading over what the unbeaten points dominate."""
    counts = at_points(points)
    unbeaten = {
        name: (x, y)
        for name, (x, y) in points.items()
        if not any(u <= x and v >= y and (u, v) != (x, y) for u, v in points.values())
    }
    regions = [
        Line([x, x, 1], [0, y, y], f"dominated by {name}", color, filled=True)
        for (name, (x, y)), color in zip(unbeaten.items(), palette.SERIES, strict=False)
    ]
    return Figure(
        f"Nothing here dominates {' or '.join(unbeaten)}",
        f"{len(points)} points on the ROC square. Each dominates everything to its south-east.",
        [roc_plot(*regions, Points(counts.fpr, counts.recall, names=list(points), side="left"))],
    )


def explore_steps(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label = None, step: int = 0
) -> Explorer:
    """Walk down the ranking of a few cases, as the table, the curve and the area grow."""
    steps = _few_cases(y_true, y_score, pos_label)
    last = len(steps.thresholds) - 1

    def view(step: int) -> list[Panel]:
        story = Note(f"{_last_move(steps, step)} {_area_as_pairs(steps, step)}.")
        return [
            story,
            _table_so_far(steps, step),
            _area_plot(steps, step),
            _pairs_plot(steps, step),
        ]

    return Explorer(
        "the ROC curve, step by step",
        {"step": Slider("Steps down the list", step, 0, last, 1)},
        view,
        {
            "Step back": lambda now: {"step": max(now["step"] - 1, 0)},
            "Next score": lambda now: {"step": min(now["step"] + 1, last)},
        },
        tracks={2: Track("step", steps.counts.fpr, steps.counts.recall)},
    )


def _distance_and_j(counts: Counts) -> dict[str, Values]:
    return {"distance": counts.distance, "J": counts.youden}


def _with_both_classes(steps: Sweep) -> Sweep:
    if reason := steps.counts[0].why_undefined("youden"):
        raise ValueError(f"There is no ROC curve, because {reason}.")
    return steps


def _few_cases(y_true: ArrayLike, y_score: ArrayLike, pos_label: Label) -> Sweep:
    steps = _with_both_classes(sweep(y_true, y_score, pos_label=pos_label))
    if (total := steps.counts[0].total) > MOST_CASES:
        raise ValueError(
            f"This shows every case, so it takes up to {MOST_CASES}, not {total:,}. "
            "For more, use draw_curves or sweep."
        )
    return steps


def _newly_flagged(steps: Sweep, step: int) -> tuple[int, int]:
    """How many positives and negatives are first flagged at this step."""
    before, after = steps.counts[max(step - 1, 0)], steps.counts[step]
    return after.tp - before.tp, after.fp - before.fp


def _last_move(steps: Sweep, step: int) -> str:
    if step == 0:
        return "The threshold is above every score. Nobody is flagged: the curve starts at (0, 0)."
    up, right = _newly_flagged(steps, step)
    if up and right:
        move = "positives and negatives tie, so the curve moves **diagonally**"
    else:
        if up:
            count, kind, way = up, "positive", "up"
        else:
            count, kind, way = right, "negative", "right"
        who = f"a {kind} is" if count == 1 else f"{count} {kind}s are"
        move = f"{who} flagged, so the curve steps **{way}**"
    return f"At **{decimal(steps.thresholds[step])}** {move}."


def _table_so_far(steps: Sweep, step: int) -> Table:
    """The whole list of cases, with the rows still to come left blank."""
    rows = []
    for row, threshold in enumerate(steps.thresholds):
        counts, (up, right) = steps.counts[row], _newly_flagged(steps, row)
        known = [number(value, 2) for value in (counts.tp, counts.fp, counts.recall, counts.fpr)]
        truth = " ".join("1" * up + "0" * right)
        rows.append([decimal(threshold), truth, *(known if row <= step else [""] * len(known))])
    return Table(["score", "truth", "TP", "FP", "TPR", "FPR"], rows, marked=[step])


def _pairs(steps: Sweep, step: int) -> tuple[Values, Values, dict[str, Values]]:
    """Each pair's place in the ROC square, and its kind, for the negatives flagged so far."""
    counts, rows = steps.counts, np.arange(1, len(steps.thresholds))
    # The step at which each case is first flagged. A higher score is flagged at an earlier step.
    steps_of_negatives = rows.repeat(np.diff(counts.fp))
    steps_of_positives = rows.repeat(np.diff(counts.tp))
    negative, positive = np.meshgrid(steps_of_negatives, steps_of_positives)
    x, y = np.meshgrid(_middles(counts[0].negatives), _middles(counts[0].positives))
    kinds = {"in order": positive < negative, "tied": positive == negative}
    kinds["out of order"] = positive > negative
    return x, y, {kind: chosen & (negative <= step) for kind, chosen in kinds.items()}


def _middles(count: int) -> Values:
    """Cut 0 to 1 into `count` equal parts, and give the middle of each."""
    return (np.arange(count) + 0.5) / count


def _area_as_pairs(steps: Sweep, step: int) -> str:
    x, _, kinds = _pairs(steps, step)
    so_far = steps.counts[: step + 1]
    area = auc(so_far.fpr, so_far.recall) if step else 0.0
    name = "The area" if step == len(steps.thresholds) - 1 else "The area so far"
    ties = f", and {kinds['tied'].sum()} tied" if kinds["tied"].any() else ""
    return f"{name} is {number(area)}: {kinds['in order'].sum()} of {x.size} pairs in order{ties}"


def _area_plot(steps: Sweep, step: int) -> Plot:
    x, y = steps.counts.fpr[: step + 1], steps.counts.recall[: step + 1]
    curve = Line(x, y, color=CURVE, filled=True), Line(x, y, "ROC curve", CURVE)
    return roc_plot(*curve, Points(x[-1:], y[-1:]), title="The area")


def _pairs_plot(steps: Sweep, step: int) -> Plot:
    x, y, kinds = _pairs(steps, step)
    counts, so_far = steps.counts, steps.counts[: step + 1]
    colors = {"in order": CURVE, "tied": palette.SERIES[1], "out of order": palette.BASELINE}
    dots = [
        Points(x[chosen], y[chosen], f"{chosen.sum()} {kind}", colors[kind])
        for kind, chosen in kinds.items()
        if chosen.any() or kind == "in order"
    ]
    return Plot(
        [guide(so_far.fpr, so_far.recall, color=CURVE), *dots],
        xlabel="the negative's score",
        ylabel="the positive's score",
        title="The pairs",
        xticks=_score_ticks(steps, counts.fp),
        yticks=_score_ticks(steps, counts.tp),
        square=True,
    )


def _score_ticks(steps: Sweep, running_total: Values) -> dict[float, str]:
    """One class's scores, highest first, each at the middle of the cases that share it."""
    rows = np.flatnonzero(np.diff(running_total))
    stride = 1 + len(rows) // 7  # skip some ticks if there are too many to fit
    rows = rows[::stride]
    places = (running_total[rows] + running_total[rows + 1]) / (2 * running_total[-1])
    names = [decimal(score, 3) for score in steps.thresholds[rows + 1]]
    return dict(zip(places.tolist(), names, strict=True))
