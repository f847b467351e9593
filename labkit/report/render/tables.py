"""The tables that back up a report's sentences."""

import math
from collections.abc import Iterator

from labkit.display.tables import Table
from labkit.metrics import Interval
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import Analysis, Model
from labkit.report.read.names import distinct, shown
from labkit.report.render.numbers import figure, span


def tables(found: Analysis) -> Iterator[Table]:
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
        names = distinct([own.label for own in judged.by_class])
        rates = [getattr(own, metric) for own in judged.by_class]
        yield _estimates(f"{title}, by class", dict(zip(names, rates, strict=True)))
