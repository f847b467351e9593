"""Everything that a report has to say, as numbers. The JSON form is these classes' fields."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labkit.metrics import Interval
from labkit.metrics.groups import independent_cases
from labkit.report.analyse import mistakes
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.comparisons import Comparison, compare_all
from labkit.report.analyse.decisions import Decisions, Outcomes, judge_decisions
from labkit.report.analyse.gate import Check, GatedModel, Requirement, check_requirements
from labkit.report.analyse.mistakes import Misclassified
from labkit.report.analyse.models import Flags, Model, judge_scores
from labkit.report.analyse.probabilities import Probabilities, judge_probabilities
from labkit.report.analyse.slices import SlicedRate, judge_slices
from labkit.report.analyse.threshold_faults import fault_of_labels
from labkit.report.read.predictions import Predictions

PREDICTED = "predicted labels"  # the predicted labels are treated as a model with this name
ALL_TOGETHER = "predicted tags"  # and the averages over tags, as a model with this one
RATE_NAMES = ("recall", "precision", "f1", "fpr", "specificity", "flagged")
UNDEFINED = Interval(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Grouping:
    column: str
    count: int
    in_rarer_class: float  # its effective number of groups, which is lower if their sizes differ


@dataclass(frozen=True)
class Analysis:
    file: str
    rows: int
    classes: dict[str, int]
    positive: str | None
    groups: Grouping | None
    aim: Aim
    models: list[Model]
    comparison: Comparison | None  # the only one of `comparisons`, if there are two models
    comparisons: list[Comparison]
    predicted: Decisions | None
    probabilities: Probabilities | None
    slices: list[SlicedRate]
    mistakes: list[Misclassified]
    gate: list[Check]

    @property
    def prevalence(self) -> float:
        """The prevalence that the figures assume."""
        return self.aim.prevalence or self.prevalence_in_file

    @property
    def prevalence_in_file(self) -> float:
        return self.classes[self.positive] / self.rows if self.positive else math.nan


def analyse(
    data: Predictions,
    aim: Aim,
    seed: int,
    thresholds: dict[str, float],
    required: Sequence[Requirement],
) -> Analysis:
    """Judge every model. A score that has no entry in `thresholds` gets a tuned threshold."""
    models = []
    flags: dict[str, Flags] = {}  # of each score that has a threshold to judge
    for name in data.scores:
        model, model_flags = judge_scores(data, name, aim, thresholds.get(name), seed)
        models.append(model)
        if model_flags is not None:
            flags[name] = model_flags
    comparisons = compare_all(data, flags, aim, seed)

    decisions = probabilities = None
    if data.predicted is not None:
        decisions = judge_decisions(data, data.predicted, seed, aim.prevalence)
    # With two classes, the positive class's probability has been judged as a score.
    if data.probabilities is not None and len(data.classes) > 2:
        probabilities = judge_probabilities(data, data.probabilities)

    class_sizes = np.bincount(data.labels, minlength=len(data.classes)).tolist()
    return Analysis(
        file=data.name,
        rows=len(data.labels),
        classes=dict(zip(data.classes, class_sizes, strict=True)),
        positive=data.positive,
        groups=_grouping(data),
        aim=aim,
        models=models,
        comparison=comparisons[0] if len(comparisons) == 1 else None,
        comparisons=comparisons,
        predicted=decisions,
        probabilities=probabilities,
        slices=_all_slices(data, flags, aim.prevalence),
        mistakes=_all_mistakes(data, models),
        gate=_gate(required, data, models, decisions, aim),
    )


def _all_slices(
    data: Predictions, flags: dict[str, Flags], prevalence: float | None
) -> list[SlicedRate]:
    predictions = {name: model_flags.judged for name, model_flags in flags.items()}
    if data.predicted is not None:
        predictions[PREDICTED] = data.predicted
    rates: list[SlicedRate] = []
    for name, predicted in predictions.items():
        rates += judge_slices(data, name, predicted, prevalence)
    return rates


def _all_mistakes(data: Predictions, models: list[Model]) -> list[Misclassified]:
    found = []
    for model in models:
        if model.threshold is not None:
            found += mistakes.of_scores(
                data, model.name, data.scores[model.name] >= model.threshold
            )
    if data.predicted is not None:
        found += mistakes.of_labels(data, PREDICTED, data.predicted)
    return found


def _gate(
    required: Sequence[Requirement],
    data: Predictions,
    models: list[Model],
    decisions: Decisions | None,
    aim: Aim,
) -> list[Check]:
    gated_models = {}
    for model in models:
        metrics = _metrics_of_scores(model, aim)
        gated_models[model.name] = GatedModel(
            metrics, model.fault, is_tuned=model.tuning is not None
        )
    if decisions is not None and data.predicted is not None:
        fault = fault_of_labels(data.predicted)
        gated_models[PREDICTED] = GatedModel(_metrics_of_labels(decisions), fault)
    return list(check_requirements(required, gated_models))


def _metrics_of_scores(model: Model, aim: Aim) -> dict[str, Interval]:
    """The model's metrics, under the names that a requirement uses."""
    metrics = {"auc": model.auc, "average_precision": model.average_precision}
    results = model.results
    if results is None:  # there is no threshold to judge
        names = [*RATE_NAMES, "accuracy", "balanced_accuracy", "mcc"]
        if aim.objective == "cost":
            names.append("cost")
        return metrics | dict.fromkeys(names, UNDEFINED)
    metrics |= _rates(results.outcomes)
    metrics["accuracy"] = results.accuracy.value
    metrics["balanced_accuracy"] = results.balanced_accuracy
    metrics["mcc"] = results.mcc
    if results.cost:
        metrics["cost"] = results.cost.per_case
    return metrics


def _metrics_of_labels(decisions: Decisions) -> dict[str, Interval]:
    metrics = {
        "accuracy": decisions.accuracy.value,
        "balanced_accuracy": decisions.balanced_accuracy,
        "macro_f1": decisions.macro_f1_interval,
        "mcc": decisions.mcc_interval,
    }
    if len(decisions.by_class) == 2:
        metrics |= _rates(decisions.by_class[1])
    return metrics


def _rates(outcomes: Outcomes) -> dict[str, Interval]:
    fpr = outcomes.fpr
    return {
        "recall": outcomes.recall,
        "precision": outcomes.precision,
        "f1": outcomes.f1,
        "flagged": outcomes.share_flagged,
        "fpr": fpr,
        "specificity": Interval(1 - fpr.estimate, 1 - fpr.high, 1 - fpr.low),
    }


def _grouping(data: Predictions) -> Grouping | None:
    if data.group is None or data.groups is None:
        return None
    class_sizes = np.bincount(data.labels)
    present = np.flatnonzero(class_sizes)
    rarest = present[class_sizes[present].argmin()]
    return Grouping(
        column=data.group,
        count=int(data.groups.max()) + 1,
        in_rarer_class=independent_cases(data.labels == rarest, data.groups),
    )
