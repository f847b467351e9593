"""Accuracy, F1, balanced accuracy and MCC side by side, as the classes shift or swap."""

from collections.abc import Mapping

import numpy as np

from labkit.display.charts import Bars, Line, Plot
from labkit.display.controls import Count, Slider, Switch
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.text import number, percent
from labkit.metrics import Counts
from labkit.metrics.inputs.arrays import Value
from labkit.views.key import METRIC_COLORS, METRIC_NAMES
from labkit.views.shared_charts import at_prevalence, matrix_grid, why_undefined

__all__ = ["draw_by_prevalence", "draw_contest", "draw_swap", "explore_metrics"]

METRICS = {
    METRIC_NAMES.get(metric, metric): metric
    for metric in ("accuracy", "f1", "balanced_accuracy", "mcc")
}


def draw_contest(models: Mapping[str, Counts]) -> Figure:
    """The four metrics for each of `{name: Counts}`."""

    def spread(metric: str) -> str:
        return number(np.ptp([getattr(counts, metric) for counts in models.values()]))

    return Figure(
        f"These models differ by {spread('accuracy')} in accuracy, and by {spread('mcc')} in MCC",
        f"Bars of accuracy, F1, balanced accuracy and MCC for each of: {', '.join(models)}.",
        [_bars(models)],
    )


def draw_swap(counts: Counts, classes: tuple[str, str] = ("healthy", "sick")) -> Figure:
    """The four metrics with each class called positive in turn. Name the negative class first."""
    negative, positive = classes
    swapped = counts.swapped()
    return Figure(
        f"Swapping the classes takes F1 from {number(counts.f1)} to {number(swapped.f1)}, "
        f"and leaves MCC at {number(counts.mcc)}",
        f"Bars of accuracy, F1, balanced accuracy and MCC for the same predictions, first with "
        f"{positive} as the positive class and then with {negative}.",
        [_bars({f"positive: {positive}": counts, f"positive: {negative}": swapped})],
    )


def draw_by_prevalence(counts: Counts) -> Figure:
    """The four metrics of a test with these counts' recall and specificity, at every prevalence."""
    if reason := counts.why_undefined("balanced_accuracy"):
        raise ValueError(f"These counts cannot be moved to another prevalence: {reason}.")
    shares = np.linspace(0.002, 0.998, 250)
    moved = at_prevalence(counts, shares)
    lines = [
        Line(shares, values, name, METRIC_COLORS[name], dashed=name == "accuracy")
        for name, values in _values(moved).items()
    ]
    ticks = {share / 100: f"{share}%" for share in range(0, 101, 25)}
    limits = (-1 if counts.mcc < 0 else 0, 1)
    return Figure(
        f"The same test: MCC {number(at_prevalence(counts, 0.5).mcc)} at 50% prevalence, "
        f"and {number(at_prevalence(counts, 0.01).mcc)} at 1%",
        f"Four metrics against prevalence, for a test with recall {counts.recall:.2f} and "
        f"specificity {counts.specificity:.2f}. Balanced accuracy is a flat line.",
        [Plot(lines, xlabel="prevalence", ylabel="value", xticks=ticks, ylim=limits)],
    )


def explore_metrics(
    *,
    tp: int = 38,
    fp: int = 38,
    fn: int = 12,
    tn: int = 912,
    prevalence: float = 0.5,
    swap: bool = False,
) -> Explorer:
    """Type in a test's four counts, then move it to another town or swap its classes."""
    controls = {
        "tn": Count("Healthy, cleared", tn),
        "fp": Count("False alarms", fp),
        "fn": Count("Sick, missed", fn),
        "tp": Count("Sick, caught", tp),
        "prevalence": Slider("Another town: the share who are sick", prevalence, readout=".0%"),
        "swap": Switch("Swap the classes: call healthy positive", swap),
    }
    return Explorer("four metrics side by side", controls, _side_by_side)


def _side_by_side(tp: int, fp: int, fn: int, tn: int, prevalence: float, swap: bool) -> list[Panel]:
    def swapped_if_asked(counts: Counts) -> Counts:
        return counts.swapped() if swap else counts

    typed = Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    here = swapped_if_asked(typed)
    classes = ("sick", "healthy") if swap else ("healthy", "sick")
    story = [
        f"With **{classes[1]}** as the positive class, F1 is **{number(here.f1)}** and MCC is "
        f"**{number(here.mcc)}**.",
        why_undefined(here, *METRICS.values()),
    ]
    if typed.positives and typed.negatives:
        there = swapped_if_asked(at_prevalence(typed, prevalence))
        story += [
            f"Where {prevalence:.0%} are sick, the same test has F1 {number(there.f1)} and MCC "
            f"{number(there.mcc)}.",
            why_undefined(there, *METRICS.values()),
        ]
        elsewhere = _values(there)
    else:
        story.append("The other town is undefined: the test must be tried on both classes first.")
        elsewhere = dict.fromkeys(METRICS, np.nan)
    counted = "As counted"
    if typed.total:
        counted += f": {percent(typed.prevalence, 1).replace('.0%', '%')} sick"
    towns = {counted: _values(here), f"Another town: {prevalence:.0%} sick": elsewhere}
    return [
        Note(" ".join(filter(None, story))),
        Bars(towns, xlabel="value", xlim=(-1 if here.mcc < 0 else 0, 1), colors=METRIC_COLORS),
        matrix_grid(here, classes, title=f"As counted, with {classes[1]} as positive"),
    ]


def _values(counts: Counts) -> dict[str, Value]:
    return {name: getattr(counts, metric) for name, metric in METRICS.items()}


def _bars(models: Mapping[str, Counts]) -> Bars:
    low = -1 if any(counts.mcc < 0 for counts in models.values()) else 0
    groups = {name: _values(counts) for name, counts in models.items()}
    return Bars(groups, xlabel="value", xlim=(low, 1), colors=METRIC_COLORS)
