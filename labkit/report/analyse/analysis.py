"""Everything that a report has to say, as numbers. The JSON form is these classes' fields."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval
from labkit.metrics.groups import independent_cases
from labkit.report.analyse import mistakes
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.comparing import Comparison, compare_all
from labkit.report.analyse.decisions import Decisions, Outcomes, judge_decisions
from labkit.report.analyse.gate import Check, Requirement, checks
from labkit.report.analyse.mistakes import Misclassified
from labkit.report.analyse.models import Model, judge_scores
from labkit.report.analyse.probabilities import Probabilities, judge_probabilities
from labkit.report.analyse.slices import SlicedRate, judge_slices
from labkit.report.read.predictions import Predictions

PREDICTED = "predicted labels"  # as the name of a model
UNDEFINED = Interval(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Grouping:
    column: str
    count: int
    in_rarer_class: float  # as if they were all of one size


@dataclass(frozen=True)
class Analysis:
    file: str
    rows: int
    classes: dict[str, int]
    positive: str | None
    groups: Grouping | None
    aim: Aim
    models: list[Model]
    comparison: Comparison | None  # where there is just one
    comparisons: list[Comparison]
    predicted: Decisions | None
    probabilities: Probabilities | None
    slices: list[SlicedRate]
    mistakes: list[Misclassified]
    gate: list[Check]

    @property
    def prevalence(self) -> float:
        return self.classes[self.positive] / self.rows if self.positive else math.nan


def analyse(
    data: Predictions,
    aim: Aim,
    seed: int,
    thresholds: dict[str, float],
    required: Sequence[Requirement],
) -> Analysis:
    judged = [judge_scores(data, name, aim, thresholds.get(name), seed) for name in data.scores]
    models, flags = [model for model, _ in judged], {model.name: own for model, own in judged}
    comparisons = compare_all(data, flags, aim, seed)
    guesses = {name: own[0] for name, own in flags.items() if own}
    wrong = [each for name, own in guesses.items() for each in mistakes.of_scores(data, name, own)]
    metrics = {model.name: metrics_of(model, aim) for model in models}
    decisions = probabilities = None
    if data.predicted is not None:
        decisions = judge_decisions(data, data.predicted, seed)
        guesses[PREDICTED], metrics[PREDICTED] = data.predicted, metrics_of_labels(decisions)
    if data.probabilities is not None and data.positive is None:  # of two classes, it is a score
        probabilities = judge_probabilities(data, data.probabilities)
        wrong += mistakes.of_probabilities(data, PREDICTED, data.probabilities)
    sizes = np.bincount(data.labels, minlength=len(data.classes)).tolist()
    return Analysis(
        data.name,
        len(data.labels),
        dict(zip(data.classes, sizes, strict=True)),
        data.positive,
        _grouping(data),
        aim,
        models,
        comparisons[0] if len(comparisons) == 1 else None,
        comparisons,
        decisions,
        probabilities,
        [rate for name, guess in guesses.items() for rate in judge_slices(data, name, guess)],
        wrong,
        list(checks(required, metrics)),
    )


def metrics_of(model: Model, aim: Aim) -> dict[str, Interval]:
    """By the names that a requirement uses. With no threshold to judge, most are undefined."""
    own = model.results
    metrics = {"auc": model.auc, "average_precision": model.average_precision}
    metrics |= _rates(own.outcomes if own else None)
    metrics["accuracy"] = own.accuracy.value if own else UNDEFINED
    metrics |= {name: getattr(own, name, UNDEFINED) for name in ("balanced_accuracy", "mcc")}
    if aim.objective == "cost":
        metrics["cost"] = own.cost.per_case if own and own.cost else UNDEFINED
    return metrics


def metrics_of_labels(judged: Decisions) -> dict[str, Interval]:
    return (_rates(judged.by_class[1]) if len(judged.by_class) == 2 else {}) | {
        "accuracy": judged.accuracy.value,
        "balanced_accuracy": judged.balanced_accuracy,
        "macro_f1": judged.macro_f1_interval,
        "mcc": judged.mcc_interval,
    }


def _rates(own: Outcomes | None) -> dict[str, Interval]:
    rates = {name: getattr(own, name, UNDEFINED) for name in ("recall", "precision", "f1", "fpr")}
    fpr = rates["fpr"]
    return rates | {"specificity": Interval(1 - fpr.estimate, 1 - fpr.high, 1 - fpr.low)}


def _grouping(data: Predictions) -> Grouping | None:
    if data.group is None or data.groups is None:
        return None
    rarest = min(
        (data.labels == code for code in np.flatnonzero(np.bincount(data.labels))), key=np.sum
    )
    return Grouping(data.group, int(data.groups.max()) + 1, independent_cases(rarest, data.groups))
