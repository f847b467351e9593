"""Sentences on whether a model beats doing nothing, and on its calibration."""

import math

from labkit.display.text import counted
from labkit.metrics import Interval
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.calibration import Band, Calibration
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import Model
from labkit.report.analyse.probabilities import Probabilities
from labkit.report.read.names import quoted
from labkit.report.render.about_prevalence import assumes
from labkit.report.render.numbers import against_baseline, rounded, with_interval


def baseline(analysis: Analysis) -> list[str]:
    paragraphs = [_ranking(model, analysis.prevalence) for model in analysis.models]
    if analysis.predicted:
        paragraphs += _decisions(analysis.predicted, analysis.positive)
    if probabilities := analysis.probabilities:
        paragraphs.append(
            f"The probabilities have log loss {rounded(probabilities.log_loss)}, against "
            f"{rounded(probabilities.log_loss_baseline)} for giving every case the classes' shares "
            "(lower is better)."
        )
    return [*paragraphs, assumes(analysis, *_figures_that_follow_prevalence(analysis))]


def _figures_that_follow_prevalence(analysis: Analysis) -> list[str]:
    figures = []
    if analysis.models:
        figures.append("average precision")
    if analysis.aim.objective == "cost":
        figures.append("cost")
    if analysis.predicted:
        figures += ["accuracy", "precision" if analysis.positive else "macro F1"]
    if analysis.probabilities:
        figures.append("log loss")
    return figures


def calibration(analysis: Analysis) -> list[str]:
    paragraphs = [_calibration_of_scores(model) for model in analysis.models]
    if analysis.probabilities:
        paragraphs.append(_calibration_of_highest(analysis.probabilities))
    if analysis.probabilities or any(model.calibration for model in analysis.models):
        paragraphs.append(assumes(analysis, "this check of calibration"))
    return paragraphs


def _ranking(model: Model, prevalence: float) -> str:
    verdict = {
        "better": "yes, it ranks cases better than guessing",
        "worse": "no, it ranks cases worse than guessing",
        "unclear": "not shown, for its ranking is within chance of guessing",
        "too few groups": "not shown, for there are too few groups to tell",
    }[model.verdict]
    cost = model.results.cost if model.results else None
    if model.verdict == "better" and cost and cost.saving.low <= 0:
        verdict = (
            "not shown. It ranks cases better than guessing, but at your costs it does not "
            f"clearly beat flagging {cost.baseline_rule}"
        )
    return (
        f"{quoted(model.name)}: {verdict}. Its AUC is {with_interval(model.auc)}, against 0.5 for "
        f"guessing. Its average precision is {with_interval(model.average_precision)}, against "
        f"{rounded(prevalence)} for guessing."
    )


def _decisions(decisions: Decisions, positive: str | None) -> list[str]:
    if positive is None:
        return [_accuracy(decisions), _worst_class(decisions)]
    outcomes = decisions.by_class[1]
    rates = f"Recall is {with_interval(outcomes.recall)}, and {precision_is(outcomes.precision)}."
    return [_accuracy(decisions), rates]


def _accuracy(decisions: Decisions) -> str:
    accuracy, balanced = decisions.accuracy, decisions.balanced_accuracy
    if accuracy.gain.low > 0:
        verdict = "Yes."
    elif balanced.low > decisions.balanced_baseline:
        verdict = "By balanced accuracy it is, but plain accuracy does not show it."
    elif accuracy.gain.high < 0 and balanced.estimate <= decisions.balanced_baseline:
        verdict = "No."
    else:
        verdict = "This file does not show that it is."
    return (
        f"{verdict} The predicted labels have accuracy "
        f"{against_baseline(accuracy.value, accuracy.baseline)} for always saying "
        f"{quoted(accuracy.baseline_class)}. Their balanced accuracy is "
        f"{against_baseline(balanced, decisions.balanced_baseline)}."
    )


def _worst_class(decisions: Decisions) -> str:
    by_class = decisions.by_class
    codes_with_cases = [code for code, each in enumerate(by_class) if each.counts.positives]
    worst_code = min(codes_with_cases, key=lambda code: by_class[code].recall.estimate)
    worst = by_class[worst_code]
    if worst.counts.fn == 0:
        return "Every prediction in the file is right."
    row = decisions.matrix[worst_code]
    other_codes = [code for code in range(len(row)) if code != worst_code]
    confused_with = max(other_codes, key=lambda code: row[code])
    return (
        f"Macro F1 is {with_interval(decisions.macro_f1_interval)}. "
        f"The lowest recall is that of {quoted(worst.label)}, {with_interval(worst.recall)}. Of its "
        f"{counted(worst.counts.positives, 'case')}, {row[confused_with]:,} went to "
        f"{quoted(by_class[confused_with].label)}."
    )


def precision_is(precision: Interval) -> str:
    why = ", since nobody was flagged" if math.isnan(precision.estimate) else ""
    return f"precision is {with_interval(precision)}{why}"


def _calibration_of_scores(model: Model) -> str:
    name, calibration = quoted(model.name), model.calibration
    if calibration is None:
        return f"{name}: skipped, since these scores are not probabilities of the positive class."
    brier = (
        f"The Brier score is {rounded(calibration.brier)} (lower is better). The baseline, which "
        f"uses the prevalence as every case's score, gets {rounded(calibration.brier_baseline)}."
    )
    if calibration.verdict == "no clear gap":
        return (
            f"{name}: no gap between score and outcome is larger than chance explains. That is "
            f"not proof, least of all for scores that few cases have. {brier}"
        )
    band = _widest_gap(calibration)
    verdict, advice = "nearly", ""
    if calibration.verdict == "off":
        verdict = "no"
        advice = (
            " Recalibrate the scores before you read them as probabilities. A tuned threshold "
            "works without that step."
        )
    return (
        f"{name}: {verdict}. Take the cases with scores from {band.low:g} to {band.high:g}. Their "
        f"mean score is {rounded(band.mean_score)}, but the share that are positive is "
        f"{with_interval(band.share_positive)}. Of the gaps that are too large to be sampling "
        f"error, this is the widest. {brier}{advice}"
    )


def _calibration_of_highest(probabilities: Probabilities) -> str:
    calibration = probabilities.calibration
    subject = "A case's highest probability, as its chance of being right"
    if calibration.verdict == "no clear gap":
        return f"{subject}: no gap is larger than chance explains. That is not proof."
    verdict = "no" if calibration.verdict == "off" else "nearly"
    band = _widest_gap(calibration)
    return (
        f"{subject}: {verdict}. Those from {band.low:g} to {band.high:g} average "
        f"{rounded(band.mean_score)}, but the share that are right is "
        f"{with_interval(band.share_positive)}."
    )


def _widest_gap(calibration: Calibration) -> Band:
    """The band with the widest gap that chance cannot explain. One that is far off is preferred."""
    clear = [band for band in [*calibration.bands, calibration.overall] if band.beyond_chance]
    return max(clear, key=lambda band: (band.is_far_off, band.gap))
