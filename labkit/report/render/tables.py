"""The tables that back up a report's sentences."""

import math
from collections.abc import Iterator
from itertools import groupby

from labkit.display.tables import Table
from labkit.metrics import Interval
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.calibration import Calibration
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import Model
from labkit.report.read.names import short_names, shown
from labkit.report.render.about_comparisons import objective_name, p_value
from labkit.report.render.about_failures import metric_name
from labkit.report.render.about_prevalence import assumed
from labkit.report.render.numbers import (
    distinct_scores,
    exact,
    interval_ends,
    rounded,
    with_interval,
)


def tables(analysis: Analysis) -> Iterator[Table]:
    """The tables at the end of the report."""
    at_prevalence = f", at {assumed(analysis)}"
    for model in analysis.models:
        yield _model_table(model, at_prevalence)
        if model.calibration:
            yield _calibration_table(model.name, model.calibration)
    if analysis.predicted:
        yield from _decision_tables(analysis.predicted, at_prevalence)
    if analysis.probabilities:
        aucs = analysis.probabilities.auc
        names = short_names(list(aucs))
        yield _estimates("AUC, by class", dict(zip(names, aucs.values(), strict=True)))


def of_pairs(analysis: Analysis) -> Iterator[Table]:
    tests = [test for test in analysis.comparisons if test.verdict != "too few cases"]
    if len(tests) < 2:
        return
    names = [model.name for model in analysis.models]
    short = dict(zip(names, short_names(names), strict=True))
    auc_rows, objective_rows = [], []
    for test in tests:
        pair = f"{short[test.second]} − {short[test.first]}"
        auc_rows.append([pair, with_interval(test.auc_difference), p_value(test)])
        if test.objective_difference:
            objective_rows.append([pair, with_interval(test.objective_difference)])
    yield Table(["pair", "difference", "test"], auc_rows, "AUC, pair by pair")
    if objective_rows:
        title = f"With each at its own threshold: {objective_name(analysis)}"
        yield Table(["pair", "difference"], objective_rows, title)


def of_slices(analysis: Analysis) -> Iterator[Table]:
    for rate in analysis.slices:
        names = short_names([each.name for each in rate.slices])
        rows = [
            [name, f"{each.cases:,}", rounded(each.value.estimate), interval_ends(each.value)]
            for name, each in zip(names, rate.slices, strict=True)
        ]
        marked = [index for index, each in enumerate(rate.slices) if each.beyond_chance]
        title = f"{shown(rate.model)}: {metric_name(rate.metric)} by {shown(rate.by)}, worst first"
        if marked:
            title += " (a marked slice differs from the rest by more than chance)"
        yield Table(["", "out of", "value", "95% interval"], rows, title, marked)


def of_mistakes(analysis: Analysis, line_word: str) -> Iterator[Table]:
    short = dict(zip(analysis.classes, short_names(list(analysis.classes)), strict=True))
    thresholds = {model.name: model.threshold for model in analysis.models}
    for model, grouped in groupby(analysis.mistakes, lambda mistake: mistake.model):
        mistakes = list(grouped)
        threshold = thresholds.get(model)
        scores = distinct_scores([mistake.score for mistake in mistakes], threshold)
        rows = [
            [f"{line_word} {mistake.line}", short[mistake.truth], short[mistake.predicted], score]
            for mistake, score in zip(mistakes, scores, strict=True)
        ]
        yield Table(["", "truth", "predicted as", "score"], rows, _at_threshold(model, threshold))


def _at_threshold(model: str, threshold: float | None) -> str:
    if threshold is None:
        return shown(model)
    if math.isinf(threshold):
        return f"{shown(model)}, flagging nobody"
    return f"{shown(model)}, at the threshold {exact(threshold)}"


def _calibration_table(model: str, calibration: Calibration) -> Table:
    rows = [
        [
            f"{band.low:g}-{band.high:g}",
            f"{band.cases:,}",
            rounded(band.mean_score),
            rounded(band.share_positive.estimate),
            interval_ends(band.share_positive),
        ]
        for band in calibration.bands
    ]
    title = f"{shown(model)}: mean score and share positive, by band of scores"
    return Table(["band", "cases", "mean", "share", "95% interval"], rows, title)


def _estimates(title: str, estimates: dict[str, Interval]) -> Table:
    rows = [
        [name, rounded(value.estimate), interval_ends(value)] for name, value in estimates.items()
    ]
    return Table(["", "value", "95% interval"], rows, title)


def _model_table(model: Model, at_prevalence: str) -> Table:
    title = shown(model.name)
    estimates = {"AUC": model.auc, "average precision": model.average_precision}
    if results := model.results:
        how_judged = "out of fold" if model.tuning else "as deployed"
        title += f": its ranking, then its decisions {how_judged}"
        estimates |= {
            "recall": results.outcomes.recall,
            "precision": results.outcomes.precision,
            "FPR": results.outcomes.fpr,
            "share flagged": results.outcomes.share_flagged,
            "F1": results.outcomes.f1,
            "MCC": results.mcc,
            "accuracy": results.accuracy.value,
        }
        if cost := results.cost:
            estimates |= {"cost per case": cost.per_case, "saving per case": cost.saving}
    return _estimates(title + at_prevalence, estimates)


def _decision_tables(decisions: Decisions, at_prevalence: str) -> Iterator[Table]:
    overall = {
        "accuracy": decisions.accuracy.value,
        "gain on baseline": decisions.accuracy.gain,
        "balanced accuracy": decisions.balanced_accuracy,
        "macro F1": decisions.macro_f1_interval,
        "MCC": decisions.mcc_interval,
    }
    yield _estimates(f"The predicted labels{at_prevalence}", overall)
    names = short_names([outcomes.label for outcomes in decisions.by_class])
    for title, metric in {"Recall": "recall", "Precision": "precision", "F1": "f1"}.items():
        rates = [getattr(outcomes, metric) for outcomes in decisions.by_class]
        yield _estimates(f"{title}, by class", dict(zip(names, rates, strict=True)))
