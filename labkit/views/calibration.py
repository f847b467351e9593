"""Can a score be believed? The reliability diagram, two losses, and what bent scores cost."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from labkit.display import palette
from labkit.display.charts import Line, Plot, Points, guide
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import Table, table
from labkit.display.text import decimal
from labkit.metrics import (
    brier_score_loss,
    calibration_curve,
    log_loss,
    out_of_fold_threshold,
    roc_auc_score,
    sweep,
)
from labkit.metrics.inputs.classes import Label
from labkit.views.score_axis import safe_roundings

__all__ = [
    "compare_costs",
    "compare_f1",
    "compare_probabilities",
    "draw_losses",
    "draw_reliability",
    "explore_bending",
]

Models = Mapping[str, ArrayLike]  # {name: the probability of each case}
LOSSES: dict[str, Callable[..., float]] = {"Brier": brier_score_loss, "log loss": log_loss}

# The explorer's 1,000 cases are worked out and not sampled, so they have no random noise.
# AT_RISK is the number of cases at each risk, and low risks are the commonest. TRUTH lists each
# risk twice: once as a positive and once as a negative. WEIGHTS says how many there are of each.
RISKS = np.arange(1, 200, 2) / 200
AT_RISK = 1000 * (1 - RISKS) ** 2 / np.sum((1 - RISKS) ** 2)
TRUTH = np.repeat([1, 0], len(RISKS))
WEIGHTS = np.r_[AT_RISK * RISKS, AT_RISK * (1 - RISKS)]


def compare_probabilities(
    y_true: ArrayLike, models: Models, *, title: str = "", pos_label: Label = None
) -> Table:
    """Each model's mean score, AUC, Brier score and log loss."""
    columns = {
        name: [metric(y_true, scores, pos_label=pos_label) for scores in models.values()]
        for name, metric in {"AUC": roc_auc_score, **LOSSES}.items()
    }
    means = [np.mean(np.asarray(scores)) for scores in models.values()]
    return table({"": models, "mean": means, **columns}, title=title)


def compare_f1(
    y_true: ArrayLike, models: Models, *, title: str = "", pos_label: Label = None
) -> Table:
    """Each model's F1 at 0.5, and at a threshold tuned out of fold."""
    at_half = [sweep(y_true, scores, pos_label=pos_label).at(0.5) for scores in models.values()]
    tuned = [
        out_of_fold_threshold(y_true, scores, "f1", pos_label=pos_label)
        for scores in models.values()
    ]
    columns = {
        "F1 at 0.5": [counts.f1 for counts in at_half],
        "tuned F1": [result.value for result in tuned],
        "threshold": [result.threshold for result in tuned],
    }
    return table({"": models, **columns}, title=title)


def compare_costs(
    y_true: ArrayLike, models: Models, *, cost_fp: float, cost_fn: float, pos_label: Label = None
) -> Table:
    """Each model's total cost at the threshold that the costs imply, and at one tuned out of fold."""
    if not (cost_fp > 0 and cost_fn > 0):
        raise ValueError(f"Both costs must be above 0; got {cost_fp!r} and {cost_fn!r}.")
    threshold = cost_fp / (cost_fp + cost_fn)
    by_formula = [
        sweep(y_true, scores, pos_label=pos_label).at(threshold) for scores in models.values()
    ]
    tuned = [
        out_of_fold_threshold(
            y_true, scores, "cost", cost_fp=cost_fp, cost_fn=cost_fn, pos_label=pos_label
        ).counts
        for scores in models.values()
    ]
    columns = {
        f"flag at {decimal(threshold, 3)}": [each.cost(cost_fp, cost_fn) for each in by_formula],
        "tuned": [each.cost(cost_fp, cost_fn) for each in tuned],
    }
    title = f"Total cost, if a false alarm costs {cost_fp:,g} and a miss {cost_fn:,g}"
    return table({"": models, **columns}, title=title)


def reliability_plot(
    y_true: ArrayLike,
    models: Models,
    *,
    n_bins: int = 10,
    strategy: str = "quantile",
    title: str = "",
    pos_label: Label = None,
) -> Plot:
    """The reliability diagram of each of `{name: probabilities}`, on axes that just hold it."""
    marks: list[Line | Points] = []
    top = 0.1
    for (name, scores), color in zip(models.items(), cycle(palette.SERIES)):
        observed, predicted = calibration_curve(
            y_true, scores, n_bins=n_bins, strategy=strategy, pos_label=pos_label
        )
        marks += [
            Line(predicted, observed, name, color),
            Points(predicted, observed, color=color, size=0.8),
        ]
        top = max(top, math.ceil(10 * max(predicted.max(), observed.max())) / 10)
    return Plot(
        [guide([0, top], [0, top], "calibrated"), *marks],
        xlabel="mean score in the bin",
        ylabel="share that are positive",
        title=title,
        xlim=(0, top),
        ylim=(0, top),
        square=True,
    )


def draw_reliability(
    y_true: ArrayLike,
    models: Models,
    *,
    n_bins: int = 10,
    strategy: str = "quantile",
    pos_label: Label = None,
) -> Figure:
    """The reliability diagram. Its title names the bin that is furthest from the diagonal."""
    plot = reliability_plot(y_true, models, n_bins=n_bins, strategy=strategy, pos_label=pos_label)
    bins = [
        (line.label, predicted, observed)
        for line in plot.marks[1:]
        if isinstance(line, Line)
        for predicted, observed in zip(line.x, line.y, strict=True)
    ]
    name, predicted, observed = max(bins, key=lambda found: abs(found[1] - found[2]))
    return Figure(
        f'The widest gap: where "{name}" says {predicted:.0%}, {observed:.0%} are positive',
        "A reliability diagram, with a point for each bin of cases. Below the diagonal the scores "
        "are too high, and above it they are too low.",
        [plot],
    )


def draw_losses(chance: float = 0.8) -> Figure:
    """Both losses against the forecast: for one positive, and for many cases with this `chance`."""
    if not 0.01 <= chance <= 0.99:
        raise ValueError(f"chance runs from 0.01 to 0.99, not {chance!r}.")
    forecasts = np.arange(1, 100) / 100

    def mean_losses(share: float, predicted: ArrayLike) -> dict[str, list[float]]:
        return {
            name: [
                loss([1, 0], [p, p], sample_weight=[share, 1 - share]) for p in np.ravel(predicted)
            ]
            for name, loss in LOSSES.items()
        }

    def plot(share: float, title: str, ylabel: str, *more: Points) -> Plot:
        curves = mean_losses(share, forecasts)
        lines = [
            Line(forecasts, losses, name, color)
            for (name, losses), color in zip(curves.items(), palette.SERIES, strict=False)
        ]
        top = math.ceil(max(curves["log loss"]))
        return Plot([*lines, *more], xlabel="forecast", ylabel=ylabel, title=title, ylim=(0, top))

    lowest = [losses[0] for losses in mean_losses(chance, chance).values()]
    honest = Points([chance, chance], lowest, "lowest")
    return Figure(
        "Log loss penalises a confident mistake more, and both losses reward honesty",
        "Two plots of loss against the forecast. For one positive, the Brier score rises to 1 as "
        "the forecast falls, and log loss rises without limit. On average, both are lowest where "
        "the forecast equals the true probability.",
        [
            plot(1, "One case, which turns out positive", "loss"),
            plot(chance, f"Many cases, {chance:.0%} of them positive", "mean loss", honest),
        ],
    )


def explore_bending(odds_factor: float = 1, boldness: float = 1.0, cost_fn: int = 4) -> Explorer:
    """Bend a calibrated model: raise its odds to the power `boldness`, then multiply them."""
    factors = {f"1/{n}": 1 / n for n in (20, 10, 5, 2)} | {f"{n}": n for n in (1, 2, 5, 10, 20)}
    costs = {f"{n}": n for n in (1, 2, 4, 9, 19)}
    controls = {
        "odds_factor": Choice("Factor: multiplies the odds", odds_factor, factors, slider=True),
        "boldness": Slider("Boldness: above 1 is surer", boldness, 0.2, 3.0, 0.1, ".1f"),
        "cost_fn": Choice("Cost of a miss (a false alarm costs 1)", cost_fn, costs, slider=True),
    }
    straighten = {"Straighten the scores": lambda settings: {"odds_factor": 1, "boldness": 1.0}}
    view = partial(_bending, _measures(np.tile(RISKS, 2)))
    return Explorer("spoiling a calibrated model", controls, view, straighten)


def _measures(scores: ArrayLike) -> list[float]:
    metrics = [roc_auc_score, *LOSSES.values()]
    return [metric(TRUTH, scores, sample_weight=WEIGHTS) for metric in metrics]


def _bending(before: list[float], odds_factor: float, boldness: float, cost_fn: int) -> list[Panel]:
    odds = odds_factor * (RISKS / (1 - RISKS)) ** boldness
    predicted = odds / (1 + odds)
    scores = np.tile(predicted, 2)
    steps = sweep(TRUTH, scores, sample_weight=WEIGHTS)
    formula, best = 1 / (1 + cost_fn), steps.best("cost", cost_fn=cost_fn)
    paid = steps.at(formula).cost(1, cost_fn)
    at_formula = next(safe_roundings(steps, formula, 2))
    at_best = next(safe_roundings(steps, best.threshold, 2))
    if math.isclose(paid, best.value):
        verdict = "No other threshold does better."
    elif round(paid) == round(best.value):
        verdict = "The best threshold would save less than 1."
    else:
        verdict = f"Flagging at {at_best} would cost only **{best.value:,.0f}**."
    story = (
        f"A case whose true probability is {RISKS[20]:.1%} is given **{predicted[20]:.1%}**. "
        f"The formula says to flag at {at_formula}, which costs **{paid:,.0f}** for 1,000 cases. "
        f"{verdict}"
    )
    reliability = Plot(
        [guide([0, 1], [0, 1], "calibrated"), Line(predicted, RISKS, "these scores")],
        xlabel="score",
        ylabel="share that are positive",
        title="Reliability",
        square=True,
    )
    thresholds = np.sort(np.r_[0, predicted, formula, 1])
    costs = steps.at(thresholds).cost(1, cost_fn)
    cost_curve = Plot(
        [
            Line(thresholds, costs),
            Points([best.threshold], [best.value], "cheapest", palette.SERIES[1], size=1.5),
            Points([formula], [paid], "by the formula"),
        ],
        xlabel="threshold",
        ylabel="total cost",
        title="Cost",
        ylim=(0, float(costs.max())),
        square=True,
    )
    now = _measures(scores)
    measures = table({"": ["AUC", *LOSSES], "calibrated": before, "now": now})
    return [Note(story), reliability, cost_curve, measures]
