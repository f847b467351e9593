"""The figures that back up a report's sentences."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from labkit.display import palette
from labkit.display.charts import Grid, Line, Plot, Points, guide
from labkit.display.figure import Figure
from labkit.metrics import sweep
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import Model
from labkit.report.read.names import short_names
from labkit.report.read.predictions import Predictions
from labkit.report.render.about_prevalence import assumed, assumes
from labkit.report.render.numbers import rounded, rounded_pair
from labkit.views import shared_charts
from labkit.views.calibration import reliability_plot
from labkit.views.multiclass import matrix_chart

LARGEST_MATRIX = 10  # classes; the JSON form always has the matrix
WIDEST_HEADINGS = 40  # characters across the top of a matrix


def figures(analysis: Analysis, data: Predictions) -> dict[str, Figure]:
    # From here on, each model goes by a name that is short enough for a legend.
    names = short_names([model.name for model in analysis.models])
    models = dict(zip(names, analysis.models, strict=True))
    is_tuned = any(model.tuning for model in analysis.models)

    drawn = {}
    if models:
        drawn["ranking"] = _ranking(models, data, analysis, is_tuned)
    if any(model.results for model in analysis.models):
        drawn["outcomes"] = _outcomes(models, data, is_tuned)
    if any(model.calibration for model in analysis.models):
        drawn["calibration"] = _calibration(models, data, analysis)
    if analysis.predicted and len(data.classes) <= LARGEST_MATRIX:
        drawn["matrix"] = _matrix(analysis.predicted, data)
    return drawn


def _ranking(
    models: dict[str, Model], data: Predictions, analysis: Analysis, is_tuned: bool
) -> Figure:
    roc: list[Line | Points] = []
    pr: list[Line | Points] = []
    for index, (name, model) in enumerate(models.items()):
        # When the colours run out, they are used again with dashed lines.
        color = palette.SERIES[index % len(palette.SERIES)]
        dashed = index >= len(palette.SERIES)
        counts = analysis.aim.in_use(sweep(data.labels, data.scores[model.name]).counts)
        roc.append(replace(shared_charts.roc_line(counts, name, color), dashed=dashed))
        pr.append(replace(shared_charts.pr_line(counts, name, color), dashed=dashed))
        if model.results:
            point = analysis.aim.in_use(model.results.outcomes.counts)
            label = f"{name}, tuned" if is_tuned else f"{name}, as deployed"
            roc.append(Points([point.fpr], [point.recall], label, color))
            pr.append(Points([point.recall], [point.precision], label, color))
    return Figure(
        _auc_title(models),
        "The ROC and precision-recall curves, beside guessing. The best point on a curve looks "
        "so good partly because of luck. Its threshold will probably do worse on new cases. A "
        f"dot marks what {_threshold_gave(is_tuned)}. " + assumes(analysis, "precision"),
        [shared_charts.roc_plot(*roc), shared_charts.pr_plot(analysis.prevalence, *pr)],
    )


def _auc_title(models: dict[str, Model]) -> str:
    values = [model.auc.estimate for model in models.values()]
    if len(values) == 2:
        aucs = list(rounded_pair(values[0], values[1]))
    else:
        aucs = [rounded(value) for value in values]
    phrases = [f"{auc} for {name}" for auc, name in zip(aucs, models, strict=True)]
    return "AUC is " + " and ".join(phrases)


def _threshold_gave(is_tuned: bool) -> str:
    return "the tuned threshold gave, out of fold" if is_tuned else "your threshold gave"


def _outcomes(models: dict[str, Model], data: Predictions, is_tuned: bool) -> Figure:
    classes = short_names(data.classes)
    grids = [
        shared_charts.matrix_grid(model.results.outcomes.counts, classes, title=name)
        for name, model in models.items()
        if model.results
    ]
    description = "Each model's confusion matrix"
    if is_tuned:
        description += ", with every row judged at a threshold tuned without it"
    return Figure(f"What {_threshold_gave(is_tuned)}", f"{description}.", grids)


def _calibration(models: dict[str, Model], data: Predictions, analysis: Analysis) -> Figure:
    if analysis.aim.prevalence is None:
        scores = {
            name: data.scores[model.name] for name, model in models.items() if model.calibration
        }
        plot = reliability_plot(data.labels, scores, strategy="uniform")
        bins = "in bins a tenth wide"
    else:
        plot = _reliability_of_bands(models)
        bins = f"with a bin for each band of scores, at {assumed(analysis)}"
    return Figure(
        "If the scores were calibrated, they would follow the diagonal",
        f"A reliability diagram, {bins}. A bin with few cases can be far from the diagonal just "
        "by luck.",
        [plot],
    )


def _reliability_of_bands(models: dict[str, Model]) -> Plot:
    """The reliability diagram of the report's own bands, which are at the prevalence in use."""
    marks: list[Line | Points] = [guide([0, 1], [0, 1], "calibrated")]
    for (name, model), color in zip(models.items(), cycle(palette.SERIES)):
        if model.calibration:
            means = [band.mean_score for band in model.calibration.bands]
            shares = [band.share_positive.estimate for band in model.calibration.bands]
            marks += [
                Line(means, shares, name, color),
                Points(means, shares, color=color, size=0.8),
            ]
    return Plot(
        marks, xlabel="mean score in the bin", ylabel="share that are positive", square=True
    )


def _matrix(decisions: Decisions, data: Predictions) -> Figure:
    matrix = np.array(decisions.matrix)
    names = short_names(data.classes)
    counts = matrix_chart(matrix, names, None)
    shares_of_rows = matrix_chart(matrix, names, "true")
    return Figure(
        f"{matrix.trace():,} of {len(data.labels):,} predicted labels are right",
        "The confusion matrix, in counts and as shares of each row. Rows are the truth.",
        [_fit_headings(counts), _fit_headings(shares_of_rows)],
    )


def _fit_headings(grid: Grid) -> Grid:
    """Number the classes, if their names are too wide to stand above the columns."""
    if max(map(len, grid.columns)) * len(grid.columns) <= WIDEST_HEADINGS:
        return grid
    numbers = [str(number) for number in range(1, len(grid.rows) + 1)]
    rows = [f"{number}: {name}" for number, name in zip(numbers, grid.rows, strict=True)]
    return replace(grid, rows=rows, columns=numbers)
