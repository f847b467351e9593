"""The tables and figures that back up a report's answers."""

import math
from collections.abc import Iterator

import numpy as np

from labkit.display import palette
from labkit.display.charts import Line, Points
from labkit.display.figure import Figure
from labkit.display.tables import Table
from labkit.metrics import Interval, sweep
from labkit.report.decisions import Decisions
from labkit.report.findings import Findings, Model
from labkit.report.names import shown
from labkit.report.phrases import figure, span
from labkit.report.predictions import Predictions
from labkit.views import shared_charts
from labkit.views.calibration import reliability_plot
from labkit.views.multiclass import matrix_chart

LARGEST_MATRIX = 10  # classes; the JSON form always has the matrix


def tables(found: Findings) -> Iterator[Table]:
    for model in found.models:
        yield _model_table(model)
        if model.calibration:
            rows = [
                [f"{band.low:g}-{band.high:g}", f"{band.cases:,}", figure(band.mean_score)]
                + [figure(band.share_positive.estimate), span(band.share_positive)]
                for band in model.calibration.bands
            ]
            title = f"{shown(model.name)}: mean score and share positive, by band of scores"
            yield Table(["band", "cases", "mean", "share", "95% interval"], rows, title)
    if found.predicted:
        yield from _decision_tables(found.predicted)


def _estimates(title: str, estimates: dict[str, Interval]) -> Table:
    rows = [[name, figure(value.estimate), span(value)] for name, value in estimates.items()]
    return Table(["", "value", "95% interval"], rows, title)


def _model_table(model: Model) -> Table:
    title = shown(model.name)
    estimates = {"AUC": model.auc, "average precision": model.average_precision}
    if held := model.tuning.out_of_fold:
        title += ": its ranking, then its decisions out of fold"
        own = held.outcomes
        estimates |= {"recall": own.recall, "precision": own.precision, "FPR": own.fpr}
        estimates |= {"F1": own.f1, "accuracy": held.accuracy.value}
        if held.cost:
            estimates |= {"cost per case": held.cost.per_case, "saving per case": held.cost.saving}
    return _estimates(title, estimates)


def _decision_tables(judged: Decisions) -> Iterator[Table]:
    overall = {
        "accuracy": judged.accuracy.value,
        "gain on baseline": judged.accuracy.gain,
        "balanced accuracy": judged.balanced_accuracy,
        "macro F1": Interval(judged.macro_f1, math.nan, math.nan),
        "MCC": Interval(judged.mcc, math.nan, math.nan),
    }
    yield _estimates("The predicted labels", overall)
    for title, metric in {"Recall": "recall", "Precision": "precision", "F1": "f1"}.items():
        names = _distinct([own.label for own in judged.by_class])
        rates = [getattr(own, metric) for own in judged.by_class]
        yield _estimates(f"{title}, by class", dict(zip(names, rates, strict=True)))


def figures(found: Findings, data: Predictions) -> dict[str, Figure]:
    drawn = _score_figures(found, data) if found.models else {}
    if found.predicted and len(data.classes) <= LARGEST_MATRIX:
        matrix, names = np.array(found.predicted.matrix), _distinct(list(data.classes))
        drawn["matrix"] = Figure(
            f"{matrix.trace():,} of {found.rows:,} predicted labels are right",
            "The confusion matrix, in counts and as shares of each row. Rows are the truth.",
            [matrix_chart(matrix, names), matrix_chart(matrix, names, "true")],
        )
    return drawn


def _score_figures(found: Findings, data: Predictions) -> dict[str, Figure]:
    roc: list[Line | Points] = []
    pr: list[Line | Points] = []
    tuned, probabilities = {}, {}
    names = _distinct([model.name for model in found.models])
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
        classes = _distinct(list(data.classes))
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


def _distinct(names: list[str]) -> list[str]:
    """The names as shown, numbered if shortening has made two of them alike."""
    short = [shown(name) for name in names]
    if len(set(short)) == len(short):
        return short
    return [f"{place}: {name}" for place, name in enumerate(short, 1)]
