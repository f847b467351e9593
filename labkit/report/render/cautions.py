"""What could make a reader trust a report too far."""

import math
from collections.abc import Iterator

from labkit.display.text import counted
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.decisions import Accuracy, Decisions
from labkit.report.analyse.models import Model
from labkit.report.analyse.threshold_faults import WRONG_SCALE
from labkit.report.read.names import listed, quoted
from labkit.report.render.numbers import exact, rounded_pair

FEW_CASES = 30  # with fewer cases or groups in a class, the report warns
SUSPICIOUS_AUC = 0.995
FEW_FALSE_ALARMS = 10
HEAVY_WEIGHT = 2  # a negative that stands for this many, or more, in use


def assumptions(analysis: Analysis) -> str:
    new_cases = "new cases will be like these rows, and have the same prevalence"
    if analysis.aim.prevalence is not None:
        new_cases = "new cases of each class will be like that class in these rows"
    return three_assumptions(bool(analysis.groups), new_cases)


def three_assumptions(has_groups: bool, about_new_cases: str) -> str:
    unit = "group" if has_groups else "row"
    return (
        "Brackets hold approximate 95% intervals. The results assume three things. First, these "
        "rows were not used to train or choose the model. Second, the "
        f"{unit}s are independent: one {unit}'s result tells you nothing about another's. Third, "
        f"{about_new_cases}. If any of these is false, the results in use may be worse."
    )


def cautions(analysis: Analysis) -> Iterator[str]:
    yield from _few_cases(analysis)
    for model in analysis.models:
        yield from _about_scores(model)
        yield from _few_false_alarms(analysis, model)
    if analysis.predicted:
        yield from _about_decisions(analysis.predicted)


def _few_cases(analysis: Analysis) -> Iterator[str]:
    smallest_class = min(size for size in analysis.classes.values() if size > 0)
    # A class with few cases gets its each warning below, so its groups need none.
    if analysis.groups and smallest_class >= FEW_CASES:
        group_count = analysis.groups.in_rarer_class
        if group_count < FEW_CASES:
            yield (
                f"The rarest class rests on about {counted(round(group_count), 'group')}, "
                "allowing for their sizes, so every figure is rough."
            )
    if analysis.positive is None:
        small = [name for name, size in analysis.classes.items() if 0 < size < FEW_CASES]
        if small:
            yield f"Fewer than {FEW_CASES} cases of {listed(small)}: the rates for each are rough."
        return
    for noun, size in zip(["negative", "positive"], analysis.classes.values(), strict=True):
        if size < FEW_CASES:
            caution = f"Only {counted(size, noun)}, so every figure is rough."
            if analysis.models:
                caution += (
                    " The intervals may be too narrow, average precision may be too high, and a "
                    "tuned threshold is partly luck."
                )
            yield caution


def _few_false_alarms(analysis: Analysis, model: Model) -> Iterator[str]:
    """If most negatives were left out of the file, a few rows can decide the precision in use."""
    if model.results is None:
        return
    odds_in_file = analysis.prevalence_in_file / (1 - analysis.prevalence_in_file)
    odds_in_use = analysis.prevalence / (1 - analysis.prevalence)
    weight = odds_in_file / odds_in_use
    false_alarms = model.results.outcomes.counts.fp
    if weight >= HEAVY_WEIGHT and false_alarms < FEW_FALSE_ALARMS:
        yield (
            f"Each negative in the file stands for about {weight:,.0f} in use, and "
            f"{quoted(model.name)} has {counted(false_alarms, 'false alarm')} here. So its "
            "precision and cost are rough: go by their intervals, or test on more negatives."
        )


def _about_scores(model: Model) -> Iterator[str]:
    name = quoted(model.name)
    if model.distinct_scores == 1:
        yield f"{name} gives every case the same score."
    elif model.distinct_scores == 2:
        yield f"{name} has only two values. If they are decisions, use `--predicted`."
    if model.deployed and model.fault == WRONG_SCALE:
        yield (
            f"The threshold {exact(model.deployed.threshold)} looks like a probability, but {name} "
            "has much larger scores, and most negatives are flagged. Give the threshold on the "
            "scores' scale. If it is on that scale already, divide it and the scores by 100."
        )
    elif model.deployed and model.fault:
        yield (
            f"At {exact(model.deployed.threshold)}, {name} {model.fault}. Is the threshold on the "
            "scores' scale? A score written as 73% is read as 0.73."
        )
    if model.verdict == "worse":
        yield (
            f"{name} gives the positives lower scores. Is it the score of the other class? "
            "Nothing was flipped: check the column, and which class is positive."
        )
    if model.auc.estimate >= SUSPICIOUS_AUC:
        yield (
            f"{name} separates the classes all but perfectly. Check that it never saw these rows, "
            "and that no feature gives the answer away."
        )
    if math.isnan(model.auc.low) and model.distinct_scores > 1:
        yield f"The AUC of {name} is uncertain, and the cases are too few or alike to say how much."
    if model.accuracy_at_half:
        yield from _weak_accuracy(f"At 0.5, the accuracy of {name}", model.accuracy_at_half)
    elif results := model.results:
        yield from _weak_accuracy(f"At its threshold, the accuracy of {name}", results.accuracy)


def _about_decisions(decisions: Decisions) -> Iterator[str]:
    yield from _weak_accuracy("The predicted labels' accuracy", decisions.accuracy)
    if never := [each.label for each in decisions.by_class if not each.counts.flagged]:
        yield f"The model never says {listed(never)}, so precision there is undefined."
    if absent := [each.label for each in decisions.by_class if not each.counts.positives]:
        yield f"The model says {listed(absent)}, which the truth never is. Is that a slip?"


def _weak_accuracy(subject: str, accuracy: Accuracy) -> Iterator[str]:
    if accuracy.gain.low > 0:
        return
    value, baseline = rounded_pair(accuracy.value.estimate, accuracy.baseline)
    how = "not clearly" if accuracy.value.estimate > accuracy.baseline else "no"
    yield (
        f"{subject} is {how} better than always saying {quoted(accuracy.baseline_class)}: "
        f"{value} against {baseline}."
    )
