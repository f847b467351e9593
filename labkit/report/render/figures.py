"""The figures that back up a report's sentences."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from labkit.display import palette
from labkit.display.charts import Grid, Line, Points
from labkit.display.figure import Figure
from labkit.metrics import sweep
from labkit.report.analyse.analysis import Analysis
from labkit.report.read.names import short_names
from labkit.report.read.predictions import Predictions
from labkit.report.render.numbers import apart, figure
from labkit.views import shared_charts
from labkit.views.calibration import reliability_plot
from labkit.views.multiclass import matrix_chart

LARGEST_MATRIX = 10  # classes; the JSON form always has the matrix
WIDEST_HEADINGS = 40  # characters across the top of a matrix


def figures(found: Analysis, data: Predictions) -> dict[str, Figure]:
    drawn = _score_figures(found, data) if found.models else {}
    if found.predicted and len(data.classes) <= LARGEST_MATRIX:
        matrix, names = np.array(found.predicted.matrix), short_names(list(data.classes))
        drawn["matrix"] = Figure(
            f"{matrix.trace():,} of {found.rows:,} predicted labels are right",
            "The confusion matrix, in counts and as shares of each row. Rows are the truth.",
            [_narrow(matrix_chart(matrix, names, shares)) for shares in (None, "true")],
        )
    return drawn


def _narrow(grid: Grid) -> Grid:
    """With the classes numbered, where their names will not fit above the columns."""
    if max(map(len, grid.columns)) * len(grid.columns) <= WIDEST_HEADINGS:
        return grid
    rows = [f"{place}: {name}" for place, name in enumerate(grid.rows, 1)]
    return replace(grid, rows=rows, columns=[str(place + 1) for place in range(len(rows))])


def _score_figures(found: Analysis, data: Predictions) -> dict[str, Figure]:
    roc: list[Line | Points] = []
    pr: list[Line | Points] = []
    outcomes, probabilities = {}, {}
    names = short_names([model.name for model in found.models])
    tuned = found.models[0].tuning is not None
    for place, (model, name, color) in enumerate(zip(found.models, names, cycle(palette.SERIES))):
        counts = sweep(data.labels, data.scores[model.name]).counts
        dashed = place >= len(palette.SERIES)
        roc.append(replace(shared_charts.roc_line(counts, name, color), dashed=dashed))
        pr.append(replace(shared_charts.pr_line(counts, name, color), dashed=dashed))
        if model.results:
            own = outcomes[name] = model.results.outcomes.counts
            label = f"{name}, {'tuned' if tuned else 'as deployed'}"
            roc.append(Points([own.fpr], [own.recall], label, color))
            pr.append(Points([own.recall], [own.precision], label, color))
        if model.calibration:
            probabilities[name] = data.scores[model.name]
    values = [model.auc.estimate for model in found.models]
    aucs = apart(*values) if len(values) == 2 else map(figure, values)
    gave = "the tuned threshold gave, out of fold" if tuned else "your threshold gave"
    drawn = {
        "ranking": Figure(
            "AUC is "
            + " and ".join(f"{auc} for {name}" for auc, name in zip(aucs, names, strict=True)),
            "The ROC and precision-recall curves, beside guessing. The best-looking point on a "
            f"curve flatters it; a dot marks what {gave}.",
            [shared_charts.roc_plot(*roc), shared_charts.pr_plot(found.prevalence, *pr)],
        )
    }
    if outcomes:
        classes = short_names(list(data.classes))
        how = ", with every row judged at a threshold tuned without it" if tuned else ""
        drawn["outcomes"] = Figure(
            f"What {gave}",
            f"Each model's confusion matrix{how}.",
            [shared_charts.matrix_grid(own, classes, title=name) for name, own in outcomes.items()],
        )
    if probabilities:
        drawn["calibration"] = Figure(
            "If the scores were calibrated, they would follow the diagonal",
            "A reliability diagram, in bins a tenth wide. A bin of few cases strays by chance.",
            [reliability_plot(data.labels, probabilities, strategy="uniform")],
        )
    return drawn
