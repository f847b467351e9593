"""The tables that back up a report's sentences."""

from collections.abc import Iterator
from itertools import groupby

from labkit.display.tables import Table
from labkit.metrics import Interval
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import Model
from labkit.report.read.names import short_names, shown
from labkit.report.render.about_comparisons import merit_name, p_value
from labkit.report.render.about_failures import metric_name
from labkit.report.render.numbers import figure, measured, span


def tables(found: Analysis) -> Iterator[Table]:
    """Those that end the report."""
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
    if found.probabilities:
        auc = found.probabilities.auc
        yield _estimates(
            "AUC, by class", dict(zip(short_names(list(auc)), auc.values(), strict=True))
        )


def of_pairs(found: Analysis) -> Iterator[Table]:
    tests = [test for test in found.comparisons if test.verdict != "too few cases"]
    if len(tests) < 2:
        return
    names = [model.name for model in found.models]
    short = dict(zip(names, short_names(names), strict=True))
    pairs = [(f"{short[test.second]} − {short[test.first]}", test) for test in tests]
    rows = [[pair, measured(test.auc_difference), p_value(test)] for pair, test in pairs]
    yield Table(["pair", "difference", "test"], rows, "AUC, pair by pair")
    if rows := [
        [pair, measured(gap)] for pair, test in pairs if (gap := test.objective_difference)
    ]:
        yield Table(
            ["pair", "difference"], rows, f"With each at its own threshold: {merit_name(found)}"
        )


def of_slices(found: Analysis) -> Iterator[Table]:
    for rate in found.slices:
        names = short_names([each.name for each in rate.slices])
        rows = [
            [name, f"{each.cases:,}", figure(each.value.estimate), span(each.value)]
            for name, each in zip(names, rate.slices, strict=True)
        ]
        marked = [place for place, each in enumerate(rate.slices) if each.beyond_chance]
        title = f"{shown(rate.model)}: {metric_name(rate.metric)} by {shown(rate.by)}, worst first"
        title += " (marked: unlike the rest, beyond chance)" if marked else ""
        yield Table(["", "out of", "value", "95% interval"], rows, title, marked)


def of_mistakes(found: Analysis, line_word: str) -> Iterator[Table]:
    short = dict(zip(found.classes, short_names(list(found.classes)), strict=True))
    for model, listed in groupby(found.mistakes, lambda mistake: mistake.model):
        rows = [
            [f"{line_word} {m.line}", short[m.truth], short[m.predicted], _score(m.score)]
            for m in listed
        ]
        yield Table(["", "truth", "taken for", "score"], rows, shown(model))


def _score(score: float) -> str:
    return figure(score) if abs(score) < 1e6 else f"{score:.3g}"


def _estimates(title: str, estimates: dict[str, Interval]) -> Table:
    rows = [[name, figure(value.estimate), span(value)] for name, value in estimates.items()]
    return Table(["", "value", "95% interval"], rows, title)


def _model_table(model: Model) -> Table:
    title = shown(model.name)
    estimates = {"AUC": model.auc, "average precision": model.average_precision}
    if results := model.results:
        title += (
            f": its ranking, then its decisions {'out of fold' if model.tuning else 'as deployed'}"
        )
        own = results.outcomes
        estimates |= {"recall": own.recall, "precision": own.precision, "FPR": own.fpr}
        estimates |= {"F1": own.f1, "MCC": results.mcc, "accuracy": results.accuracy.value}
        if cost := results.cost:
            estimates |= {"cost per case": cost.per_case, "saving per case": cost.saving}
    return _estimates(title, estimates)


def _decision_tables(judged: Decisions) -> Iterator[Table]:
    overall = {
        "accuracy": judged.accuracy.value,
        "gain on baseline": judged.accuracy.gain,
        "balanced accuracy": judged.balanced_accuracy,
        "macro F1": judged.macro_f1_interval,
        "MCC": judged.mcc_interval,
    }
    yield _estimates("The predicted labels", overall)
    names = short_names([own.label for own in judged.by_class])
    for title, metric in {"Recall": "recall", "Precision": "precision", "F1": "f1"}.items():
        rates = [getattr(own, metric) for own in judged.by_class]
        yield _estimates(f"{title}, by class", dict(zip(names, rates, strict=True)))
