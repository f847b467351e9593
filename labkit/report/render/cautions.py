"""What could make a reader trust a report too far."""

import math
from collections.abc import Iterator

from labkit.display.text import counted
from labkit.report.analyse.decisions import Accuracy, Decisions
from labkit.report.analyse.models import Analysis, Model
from labkit.report.read.names import listed, quoted
from labkit.report.render.numbers import figure

FEW = 30  # cases of a class
SUSPICIOUS_AUC = 0.995

ASSUMPTIONS = (
    "Brackets hold approximate 95% intervals, which can be a little too narrow. Every figure "
    "assumes that the model was neither trained nor chosen on these rows, that the rows are "
    "independent, and that new cases will be like them, in prevalence too. Where that is untrue, "
    "expect worse."
)


def cautions(found: Analysis) -> Iterator[str]:
    yield from _few_cases(found)
    for model in found.models:
        yield from _about_scores(model, found)
    if found.predicted:
        yield from _about_decisions(found.predicted, found)


def _few_cases(found: Analysis) -> Iterator[str]:
    if found.positive is None:
        if few := [name for name, size in found.classes.items() if 0 < size < FEW]:
            yield f"Fewer than {FEW} cases of {listed(few)}: the rates for each are rough."
        return
    for noun, size in zip(["negative", "positive"], found.classes.values(), strict=True):
        if size < FEW:
            caution = f"Only {counted(size, noun)}, so every figure is rough."
            if found.models:
                caution += (
                    " The intervals may be too narrow, average precision may be too high, and a "
                    "tuned threshold is partly luck."
                )
            yield caution


def _about_scores(model: Model, found: Analysis) -> Iterator[str]:
    name = quoted(model.name)
    if model.distinct_scores == 1:
        yield f"{name} gives every case the same score."
    elif model.distinct_scores == 2:
        yield f"{name} has only two values. If they are decisions, use `--predicted`."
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
        yield from _paradox(f"At 0.5, the accuracy of {name}", model.accuracy_at_half, found)
    elif held := model.tuning.out_of_fold:
        yield from _paradox(f"At its threshold, the accuracy of {name}", held.accuracy, found)


def _about_decisions(judged: Decisions, found: Analysis) -> Iterator[str]:
    yield from _paradox("The predicted labels' accuracy", judged.accuracy, found)
    if never := [own.label for own in judged.by_class if not own.counts.flagged]:
        yield f"The model never says {listed(never)}, so precision there is undefined."
    if absent := [own.label for own in judged.by_class if not own.counts.positives]:
        yield f"The model says {listed(absent)}, which the truth never is. Is that a slip?"


def _paradox(subject: str, accuracy: Accuracy, found: Analysis) -> Iterator[str]:
    if accuracy.gain.low > 0:
        return
    answer = quoted(accuracy.baseline_class)
    if found.positive is not None:
        answer = "yes" if accuracy.baseline_class == found.positive else "no"
    how = "not clearly" if accuracy.value.estimate > accuracy.baseline else "no"
    yield (
        f"{subject} is {how} better than always saying {answer}: "
        f"{figure(accuracy.value.estimate)} against {figure(accuracy.baseline)}."
    )
