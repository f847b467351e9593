"""Sentences on where a model falls short: of a requirement, in a slice, and case by case."""

import math
from itertools import groupby

from labkit.report.analyse.analysis import ALL_TOGETHER, PREDICTED, Analysis
from labkit.report.analyse.gate import RANKING_METRICS, Check
from labkit.report.analyse.slices import Slice, SlicedRate
from labkit.report.analyse.threshold_faults import (
    EVERYBODY,
    NOBODY,
    ONE_CLASS,
    SAME_TAGS,
    WRONG_SCALE,
)
from labkit.report.read.names import listed, quoted
from labkit.report.render.about_prevalence import UNAFFECTED, assumed, assumes
from labkit.report.render.numbers import exact, interval_ends, rounded, rounded_pair, with_interval

METRIC_NAMES = {
    "auc": "AUC",
    "fpr": "FPR",
    "f1": "F1",
    "macro_f1": "macro F1",
    "micro_f1": "micro F1",
    "weighted_f1": "weighted F1",
    "samples_f1": "samples F1",
    "hamming_loss": "Hamming loss",
    "mcc": "MCC",
    "cost": "cost per case",
    "flagged": "share flagged",
}
FAULT_SENTENCES = {
    EVERYBODY: "Its threshold flags everybody, so it meets no requirement.",
    NOBODY: "Its threshold flags nobody, so it meets no requirement.",
    WRONG_SCALE: "Its threshold is not on the scores' scale, so it meets no requirement.",
    ONE_CLASS: "Every case is given the same label, so they meet no requirement.",
    SAME_TAGS: "Every case gets the same answer, and that meets no requirement.",
}
# The key is whether the estimate meets the requirement, and where the interval lies.
INTERVAL_SENTENCES = {
    (True, "clears"): "The whole interval clears it.",
    (True, "straddles"): "The interval does not clear it, so new data may fall short.",
    (False, "straddles"): "The interval reaches it, so this may be bad luck.",
    (False, "fails"): "Every value in the interval also fails the requirement.",
}


def metric_name(metric: str) -> str:
    return METRIC_NAMES.get(metric, metric.replace("_", " "))


def gate_verdict(checks: list[Check]) -> str:
    if not all(check.met for check in checks):
        return "No."
    if all(check.interval == "clears" for check in checks):
        return "Yes."
    return "Yes on this file, though not beyond doubt."


def gate(analysis: Analysis) -> list[str]:
    if not analysis.gate:
        return []
    verdict = gate_verdict(analysis.gate)
    tuned_models = [model.name for model in analysis.models if model.tuning]
    checks_of_tuned = [check for check in analysis.gate if check.model in tuned_models]
    if any(check.requirement.metric not in RANKING_METRICS for check in checks_of_tuned):
        verdict += " This is for a tuned threshold, out of fold. For yours, use `--threshold`."
    paragraphs = [verdict, *map(check_sentence, analysis.gate)]
    required = dict.fromkeys(check.requirement.metric for check in analysis.gate)
    if affected := [metric_name(metric) for metric in required if metric not in UNAFFECTED]:
        paragraphs.append(assumes(analysis, *affected))
    return paragraphs


def slices(analysis: Analysis) -> list[str]:
    paragraphs = []
    for (model, by), rates in groupby(analysis.slices, lambda rate: (rate.model, rate.by)):
        findings = " ".join(_gaps(rate) for rate in rates)
        paragraphs.append(f"{_model(model)}, by {quoted(by)}. {findings}")
    caveat = (
        "Among many slices, one will look bad just by chance. The report takes this into account "
        "before it marks a slice. A gap that chance could explain may still be real: look at the "
        "width of the interval."
    )
    if any(rate.metric == "precision" for rate in analysis.slices):
        caveat += (
            " Precision is lower wherever positives are rarer, even if the model is no worse there."
        )
        caveat += f" These precisions assume that all the rows together have {assumed(analysis)}."
    return [*paragraphs, caveat] if paragraphs else []


def mistakes(analysis: Analysis) -> list[str]:
    advice = (
        "Look these cases up. A confident mistake is often a wrong label, or a kind of case that "
        "the model never learnt."
    )
    return [advice] if analysis.mistakes else []


def _model(name: str) -> str:
    return f"The {name}" if name in (PREDICTED, ALL_TOGETHER) else quoted(name)


def check_sentence(check: Check) -> str:
    requirement, value = check.requirement, check.value
    verdict = "Met" if check.met else "Not met"
    test = f"{metric_name(requirement.metric)} {requirement.sign} {exact(requirement.bound)}"
    opening = f"**{verdict}:** {test}. {_model(check.model)}:"
    if math.isnan(value.estimate):
        return f"{opening} it is undefined, which meets nothing."
    if check.fault:
        return f"{opening} {with_interval(value)}. {FAULT_SENTENCES[check.fault]}"
    estimate, _ = rounded_pair(value.estimate, requirement.bound)
    about_interval = INTERVAL_SENTENCES.get((check.met, check.interval), "")
    return f"{opening} {estimate} ({interval_ends(value)}). {about_interval}".strip()


def _gaps(rate: SlicedRate) -> str:
    name = metric_name(rate.metric)
    with_cases = [each for each in rate.slices if each.cases]  # the worst comes first
    if len(with_cases) < 2:
        return f"Only one slice has any cases for {name}."
    different = [each for each in with_cases if each.beyond_chance]
    worse = [each for each in different if _is_worse_than_others(each, rate.metric)]
    if worse:
        worst, *also_worse = worse
        text = (
            f"In the slice {quoted(worst.name)}, {name} is worse: {_against_others(worst)}. "
            "This gap is **beyond chance**."
        )
        if also_worse:
            text += f" The same is true for {listed([each.name for each in also_worse])}."
        return text
    if different:
        better = listed([each.name for each in different])
        return f"For {better}, {name} is better than elsewhere. This gap is beyond chance."
    worst = with_cases[0]
    return (
        f"Chance could explain the gaps in {name}. In the slice {quoted(worst.name)}, {name} is "
        f"{_against_others(worst)}."
    )


def _is_worse_than_others(one_slice: Slice, metric: str) -> bool:
    if metric == "fpr":
        return one_slice.value.estimate > one_slice.others
    return one_slice.value.estimate < one_slice.others


def _against_others(one_slice: Slice) -> str:
    return f"{with_interval(one_slice.value)}, against {rounded(one_slice.others)} elsewhere"
