"""How far would a result move on another test set? Intervals, resamples and repeated studies."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars, Line, Plot, Points, guide, histogram
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import percent
from labkit.metrics import AucComparison, Interval, bootstrap_values, sweep, wilson_interval
from labkit.metrics.arithmetic import quantiles
from labkit.metrics.inputs.classes import Label
from labkit.samples import studies
from labkit.views.bell_curve import draw_bell, draw_wilson
from labkit.views.key import METRIC_COLORS
from labkit.views.resampling import draw_one_resample

__all__ = [
    "compare_coverage",
    "compare_differences",
    "compare_intervals",
    "draw_bell",
    "draw_margin",
    "draw_one_resample",
    "draw_resamples",
    "draw_studies",
    "draw_wilson",
    "draw_wobble",
    "explore_studies",
]

METHODS = {"textbook": "textbook", "Wilson": "wilson", "bootstrap": "bootstrap"}
DRAWN, SIMULATED = 20, 4000  # the studies that the explorer draws, and those that it counts
HELD, MISSED = palette.SERIES[0], palette.TONES["bad"]


def compare_intervals(intervals: Mapping[str, Interval], *, title: str = "") -> Table:
    """One row for each of `{name: Interval}`."""
    parts = ("estimate", "low", "high")
    columns = {part: [getattr(each, part) for each in intervals.values()] for part in parts}
    return table({"": intervals, **columns}, title=title)


def compare_differences(tests: Mapping[str, AucComparison]) -> Table:
    """One row for each of `{name: the result of compare_auc}`."""
    parts = {"gap": "difference", "low": "low", "high": "high"}
    columns = {name: [getattr(t, part) for t in tests.values()] for name, part in parts.items()}
    p_values = ["<0.001" if t.p_value < 0.001 else t.p_value for t in tests.values()]
    return table({"": tests, **columns, "p": p_values}, title="Difference in AUC")


def compare_coverage(
    recall: float, positives: Sequence[int], n_studies: int = 1000, seed: int = 0
) -> Table:
    """How often each kind of 95% interval holds the true recall, by the size of the study."""
    columns = {
        name: [
            studies.of_recall(recall, n, n_studies, seed, method=how).coverage for n in positives
        ]
        for name, how in METHODS.items()
    }
    title = f"Coverage in {n_studies:,} studies, at a true recall of {recall:g}"
    return table({"positives": positives, **columns}, title=title)


def draw_studies(recall: float, positives: int, seed: int = 0) -> Figure:
    """Twenty studies of one model, each with Wilson's 95% interval."""
    found = studies.of_recall(recall, positives, DRAWN, seed)
    return Figure(
        f"One model, {DRAWN} studies: they measure recalls from {found.estimate.min():.2f} to "
        f"{found.estimate.max():.2f}, and {found.held.sum()} intervals hold the truth",
        f"{DRAWN} studies side by side, each of {positives:,} positives. A dot is the recall that "
        "a study measured, and the line through it is its 95% interval. A horizontal line marks "
        "the true recall.",
        [_studies_plot(found)],
    )


def draw_resamples(values: ArrayLike, name: str) -> Figure:
    """A histogram of `bootstrap_values`, with the middle 95% marked."""
    plot, low, high = _resamples_plot(values, name)
    return Figure(
        f"In 95% of the resamples, {name} is between {low:.3f} and {high:.3f}",
        f"A histogram of {name} over the resamples. Two vertical lines cut off the lowest and the "
        "highest 2.5%.",
        [plot],
    )


def draw_wobble(
    y_true: ArrayLike,
    y_score: ArrayLike,
    n_resamples: int = 1000,
    seed: int = 0,
    *,
    pos_label: Label = None,
) -> Figure:
    """The threshold with the best F1 in each resample, beside F1 on the cases as they are."""
    best = bootstrap_values(
        y_true,
        y_score,
        lambda steps: steps.best("f1").threshold,
        n_resamples,
        seed,
        progress=False,
        pos_label=pos_label,
    )
    spread, low, high = _resamples_plot(best, "best threshold")
    steps = sweep(y_true, y_score, pos_label=pos_label)
    thresholds = np.linspace(min(0, low), max(1, high), 201)
    # F1 at both ends of the range, and at every threshold inside it.
    between = steps.at(np.r_[low, high, steps.thresholds.clip(low, high)]).f1
    curve = Plot(
        [
            Line(thresholds, steps.at(thresholds).f1, "F1", METRIC_COLORS["F1"]),
            *_lines_at_the_ends(low, high),
        ],
        xlabel="threshold",
        ylabel="F1 on the original cases",
        xlim=(thresholds[0], thresholds[-1]),
    )
    return Figure(
        f"The best threshold varies from {low:.2f} to {high:.2f}, and over that range F1 stays "
        f"between {between.min():.2f} and {between.max():.2f}",
        "A histogram of the best threshold over the resamples, and F1 against the threshold. In "
        "both, vertical lines mark the middle 95% of the best thresholds.",
        [spread, curve],
    )


def draw_margin(recall: float = 0.8) -> Figure:
    """Half the width of Wilson's interval, against the number of positives."""

    def margin(positives: ArrayLike) -> ArrayLike:
        interval = wilson_interval(np.multiply(recall, positives), positives)
        return np.subtract(interval.high, interval.low) / 2

    sizes, marked = np.arange(10, 1001, 5), [25, 100, 400]
    margins = np.asarray(margin(marked))
    names = [f"±{each:.3f} with {n}" for n, each in zip(marked, margins, strict=True)]
    marks: list[Line | Points] = [
        Line(sizes, margin(sizes), color=METRIC_COLORS["recall"]),
        Points(marked[:2], margins[:2], names=names[:2]),
        Points(marked[2:], margins[2:], names=names[2:], side="above"),  # where the curve is flat
    ]
    return Figure(
        f"Going from 100 positives to 400 divides the margin by {margins[1] / margins[2]:.1f}",
        f"The margin of a 95% interval for a recall of {recall:g}, against the number of positives. "
        "It falls steeply at first, and then very slowly.",
        [Plot(marks, xlabel="positives", ylabel="margin", xlim=(0, 1000), ylim=(0, 0.3))],
    )


def explore_studies(
    recall: float = 0.8,
    positives: int = 20,
    method: str = "textbook",
    confidence: float = 0.95,
    seed: int = 0,
) -> Explorer:
    """Repeat a study of a model whose true recall is known, and count the intervals that hold it."""
    sizes = {f"{n:,}": n for n in (5, 10, 20, 50, 100, 200, 500, 1000, 2000)}
    levels = {f"{level:.0%}": level for level in (0.5, 0.8, 0.9, 0.95, 0.99)}
    controls = {
        "recall": Slider("True recall", recall, 0.5, 0.99),
        "positives": Choice("Positives in each study", positives, sizes, slider=True),
        "method": Choice("Interval", method, {"textbook": "textbook", "Wilson": "wilson"}),
        "confidence": Choice("Confidence promised", confidence, levels, slider=True),
        "seed": Slider("Another batch of studies", seed, 0, 20, 1),
    }
    return Explorer("the same study, again and again", controls, _repeated)


def _repeated(
    recall: float, positives: int, method: str, confidence: float, seed: int
) -> list[Panel]:
    found = studies.of_recall(
        recall, positives, SIMULATED, seed, method=method, confidence=confidence
    )
    story = (
        f"Of {SIMULATED:,} intervals, **{percent(found.coverage)}** hold the true recall, "
        f"against a promise of {confidence:.0%}. Their mean width is **{found.width:.3f}**."
    )
    if certain := np.count_nonzero(found.low == found.high):
        story += f" In {certain:,} of them the width is 0: they claim to be certain, and are wrong."
    shares = {"promised": confidence, "delivered": found.coverage}
    colors = {"promised": palette.BASELINE, "delivered": HELD}
    return [
        Note(story),
        _studies_plot(found, f"The first {DRAWN} studies"),
        Bars({"": shares}, xlabel="share that hold the truth", title="Coverage", colors=colors),
    ]


def _studies_plot(found: studies.Studies, title: str = "") -> Plot:
    estimate, low, high = (values[:DRAWN] for values in (found.estimate, found.low, found.high))
    places, held = np.arange(1, DRAWN + 1), found.held[:DRAWN]
    bars = [
        Line([place, place], np.clip(ends, 0, 1), color=HELD if holds else MISSED)
        for place, holds, *ends in zip(places, held, low, high, strict=True)
    ]
    dots = [
        Points(places[which], estimate[which], label, color, size=0.8)
        for which, label, color in [(held, "holds it", HELD), (~held, "does not", MISSED)]
    ]
    # The y axis starts at a multiple of 0.2 below all that is drawn, and never above 0.8.
    lowest = min(low.min(), found.truth)
    bottom = np.clip(np.floor(5 * lowest) / 5, 0, 0.8)
    truth = guide([0, DRAWN + 1], [found.truth] * 2, "true recall", palette.INK)
    return Plot(
        [truth, *bars, *dots],
        xlabel="study",
        ylabel="recall",
        title=title,
        xlim=(0, DRAWN + 1),
        ylim=(bottom, 1),
        xticks={place: str(place) for place in (1, 5, 10, 15, 20)},
    )


def _resamples_plot(values: ArrayLike, name: str) -> tuple[Plot, float, float]:
    known = np.asarray(values, dtype=float)
    known = known[np.isfinite(known)]
    if not len(known):
        raise ValueError(f"There is nothing to draw: {name} is undefined in every resample.")
    low, high = quantiles(known, [0.025, 0.975]).tolist()
    heights, edges = np.histogram(known, bins=20)
    top = float(heights.max())
    marks = [histogram(edges, heights, "", HELD), *_lines_at_the_ends(low, high, top)]
    limits = (edges[0], edges[-1])
    return Plot(marks, xlabel=name, ylabel="resamples", xlim=limits, ylim=(0, top)), low, high


def _lines_at_the_ends(low: float, high: float, top: float = 1) -> list[Line]:
    return [
        guide([low, low], [0, top], "the middle 95%", palette.INK),
        guide([high, high], [0, top], color=palette.INK),
    ]
