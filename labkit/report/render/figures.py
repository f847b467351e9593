"""The figures that back up a report's sentences."""

import numpy as np

from labkit.display import palette
from labkit.display.charts import Line, Points
from labkit.display.figure import Figure
from labkit.metrics import sweep
from labkit.report.analyse.models import Analysis
from labkit.report.read.names import distinct
from labkit.report.read.predictions import Predictions
from labkit.report.render.numbers import figure
from labkit.views import shared_charts
from labkit.views.calibration import reliability_plot
from labkit.views.multiclass import matrix_chart

LARGEST_MATRIX = 10  # classes; the JSON form always has the matrix


def figures(found: Analysis, data: Predictions) -> dict[str, Figure]:
    drawn = _score_figures(found, data) if found.models else {}
    if found.predicted and len(data.classes) <= LARGEST_MATRIX:
        matrix, names = np.array(found.predicted.matrix), distinct(list(data.classes))
        drawn["matrix"] = Figure(
            f"{matrix.trace():,} of {found.rows:,} predicted labels are right",
            "The confusion matrix, in counts and as shares of each row. Rows are the truth.",
            [matrix_chart(matrix, names), matrix_chart(matrix, names, "true")],
        )
    return drawn


def _score_figures(found: Analysis, data: Predictions) -> dict[str, Figure]:
    roc: list[Line | Points] = []
    pr: list[Line | Points] = []
    tuned, probabilities = {}, {}
    names = distinct([model.name for model in found.models])
    for model, name, color in zip(found.models, names, palette.SERIES, strict=False):
        counts = sweep(data.labels, data.scores[model.name]).counts
        roc.append(shared_charts.roc_line(counts, name, color))
        pr.append(shared_charts.pr_line(counts, name, color))
        if held := model.tuning.out_of_fold:
            tuned[name] = held.outcomes.counts
        if model.calibration:
            probabilities[name] = data.scores[model.name]
    if tuned:
        recalls, label = [own.recall for own in tuned.values()], "tuned, out of fold"
        roc.append(Points([own.fpr for own in tuned.values()], recalls, label))
        pr.append(Points(recalls, [own.precision for own in tuned.values()], label))
    aucs = (f"{figure(m.auc.estimate)} for {n}" for m, n in zip(found.models, names, strict=True))
    drawn = {
        "ranking": Figure(
            f"AUC is {' and '.join(aucs)}",
            "The ROC and precision-recall curves, beside guessing. The best-looking point on a "
            "curve flatters it; a dot marks what tuning gave out of fold.",
            [shared_charts.roc_plot(*roc), shared_charts.pr_plot(found.prevalence, *pr)],
        )
    }
    if tuned:
        classes = distinct(list(data.classes))
        drawn["outcomes"] = Figure(
            "What the tuned threshold gave, out of fold",
            "Each model's confusion matrix, with every row judged at a threshold tuned without it.",
            [shared_charts.matrix_grid(own, classes, title=name) for name, own in tuned.items()],
        )
    if probabilities:
        drawn["calibration"] = Figure(
            "If the scores were calibrated, they would follow the diagonal",
            "A reliability diagram, in bins a tenth wide. A bin of few cases strays by chance.",
            [reliability_plot(data.labels, probabilities, strategy="uniform")],
        )
    return drawn
