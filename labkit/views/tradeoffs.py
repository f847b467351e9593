"""F-beta: how the weight given to recall ranks models and moves the best threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, cycle

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Bars, Line, Plot, Points, guide
from labkit.display.controls import Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import number
from labkit.metrics import Counts, rates, sweep
from labkit.metrics.inputs.classes import Label
from labkit.metrics.rates import Rates
from labkit.views.key import METRIC_COLORS
from labkit.views.shared_charts import beta_slider, peak

__all__ = ["compare_betas", "draw_by_beta", "draw_by_threshold", "explore_ranking"]

USUAL = (0.5, 1, 2)
LOG_BETAS = np.linspace(-1, 1, 61)
TICKS = {float(np.log10(beta)): f"{beta:g}" for beta in (0.1, 0.25, 0.5, 1, 2, 4, 10)}
YOURS = "yours"

Crossing = tuple[float, str, str]  # a beta, the model ahead below it, and the model ahead above it


def compare_betas(
    models: Mapping[str, Counts | Rates],
    betas: Sequence[float] = USUAL,
    *,
    title: str = "",
    digits: int = 3,
) -> Table:
    """F-beta at each beta, for models given as `Counts` or as (precision, recall)."""

    def row(model: Counts | Rates) -> list[float]:
        if isinstance(model, Counts):
            return [model.precision, model.recall, *(model.fbeta(beta) for beta in betas)]
        return [*map(float, model), *(rates.fbeta(*model, beta) for beta in betas)]

    headings = ["P", "R", *(f"F{beta:g}" for beta in betas)]
    rows = [row(model) for model in models.values()]
    transposed = zip(*rows, strict=True)
    columns = dict(zip(headings, transposed, strict=True))
    return table({"": models, **columns}, title=title, digits=digits)


def draw_by_beta(models: Mapping[str, Rates]) -> Figure:
    """F-beta against beta for each of `{name: (precision, recall)}`, with the crossings marked."""
    crossings = _crossings(models)
    title = "As beta grows, F-beta moves from precision to recall"
    alt = "F-beta against beta, from 0.1 to 10 on a scale where each doubling is an equal step."
    if crossings:
        title = "Which model is ahead depends on beta"
        alt += f" {_crossings_in_words(crossings)}"
    marks = _curves(models, crossings)
    if len(models) == 1:
        marks = [replace(marks[0], color=palette.INK)]  # leaving the colours to the two rates
        [(precision, recall)] = models.values()
        for name, rate in [("precision", precision), ("recall", recall)]:
            marks.append(guide([-1, 1], [rate, rate], name, METRIC_COLORS[name]))
    return Figure(title, alt, [_beta_plot(marks)])


def draw_by_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    betas: Sequence[float] = USUAL,
    *,
    pos_label: Label = None,
) -> Figure:
    """F-beta at thresholds from 0 to 1 in hundredths, with the peak for each beta."""
    thresholds = np.arange(101) / 100
    counts = sweep(y_true, y_score, pos_label=pos_label).at(thresholds)
    curves = [
        Line(thresholds, counts.fbeta(beta), f"F{beta:g}", _color_of(beta, betas)) for beta in betas
    ]
    peaks = [peak(curve) for curve in curves]
    best = [f"{dot.x[0]:.2f} for {curve.label}" for curve, dot in zip(curves, peaks, strict=True)]
    return Figure(
        f"The best threshold is {_listed(best)}",
        "F-beta at each threshold from 0 to 1, with one curve for each beta and a dot on its peak.",
        [Plot([*curves, *peaks], xlabel="threshold", ylabel="F-beta")],
    )


def explore_ranking(
    rivals: Mapping[str, Rates], beta: float = 1, precision: float = 0.45, recall: float = 0.95
) -> Explorer:
    """Rank a model of your own against `{name: (precision, recall)}`, at any beta."""
    if YOURS in rivals:
        raise ValueError(
            f"The sliders' own model is called {YOURS!r}. Give the rival another name."
        )
    controls = {
        "beta": beta_slider(beta),
        "precision": Slider("Your model's precision", precision),
        "recall": Slider("Your model's recall", recall),
    }
    return Explorer("ranking models by F-beta", controls, partial(_ranking, dict(rivals)))


def _ranking(
    rivals: Mapping[str, Rates], beta: float, precision: float, recall: float
) -> list[Panel]:
    models = {**rivals, YOURS: (precision, recall)}
    scores = {name: rates.fbeta(*model, beta) for name, model in models.items()}
    rounded = {name: round(score, 12) for name, score in scores.items()}  # so that ties are seen
    ranked = {name: scores[name] for name in sorted(models, key=lambda name: -rounded[name])}
    leaders = [name for name in models if rounded[name] == max(rounded.values())]
    crossings = _crossings(models)
    verb = "tie" if len(leaders) > 1 else "leads"
    story = (
        f"At beta {beta:g}, **{_listed(leaders)}** {verb} with "
        f"{number(max(scores.values()))}. {_crossings_in_words(crossings)}"
    )
    if precision == recall == 0:
        story += " Your model's formula is 0/0: it catches nothing, so it is given 0."
    here = guide([np.log10(beta)] * 2, [0, 1], f"beta = {beta:g}")
    return [
        Note(story),
        _beta_plot([here, *_curves(models, crossings, named=False)]),
        Bars({"": ranked}, xlabel=f"F{beta:g}", title="The ranking", colors=_colors(models)),
    ]


def _crossings(models: Mapping[str, Rates]) -> list[Crossing]:
    most_precise_first = sorted(models, key=lambda name: -models[name][0])
    found = [
        (rates.crossing_beta(models[first], models[second]), first, second)
        for first, second in combinations(most_precise_first, 2)
    ]
    return sorted(crossing for crossing in found if not np.isnan(crossing[0]))


def _crossings_in_words(crossings: Sequence[Crossing]) -> str:
    if not crossings:
        return "No two curves cross, so every beta gives the same order."
    passes = [f"{above} passes {below} at {beta:.2f}" for beta, below, above in crossings]
    return f"As beta grows, {_listed(passes)}."


def _curves(
    models: Mapping[str, Rates], crossings: Sequence[Crossing], *, named: bool = True
) -> list[Line | Points]:
    colors = _colors(models)
    marks: list[Line | Points] = [
        Line(
            LOG_BETAS,
            rates.fbeta(precision, recall, 10**LOG_BETAS),
            f"{name}: P {precision:.2f}, R {recall:.2f}",
            colors[name],
        )
        for name, (precision, recall) in models.items()
    ]
    in_view = [(beta, models[name]) for beta, name, _ in crossings if 0.1 <= beta <= 10]
    if in_view:
        betas = [beta for beta, _ in in_view]
        heights = [rates.fbeta(*model, beta) for beta, model in in_view]
        names = [f"{beta:.2f}" for beta in betas] if named else []
        marks.append(Points(np.log10(betas), heights, "a crossing", names=names, side="below"))
    return marks


def _beta_plot(marks: Sequence[Line | Points]) -> Plot:
    return Plot(marks, xlabel="beta", ylabel="F-beta", xlim=(-1, 1), xticks=TICKS)


def _colors(models: Mapping[str, Rates]) -> dict[str, str]:
    return dict(zip(models, cycle(palette.SERIES)))


def _color_of(beta: float, betas: Sequence[float]) -> str:
    """The outermost betas take the colour of the rate that they lean towards."""
    if beta == 1:
        return METRIC_COLORS["F1"]
    if beta < 1:
        return METRIC_COLORS["precision"] if beta == min(betas) else palette.SERIES[3]
    return METRIC_COLORS["recall"] if beta == max(betas) else palette.SERIES[4]


def _listed(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"
