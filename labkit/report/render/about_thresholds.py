"""Sentences on which threshold to use, and what it will give."""

import math

from labkit.display.text import counted
from labkit.metrics import Counts
from labkit.report.analyse.aim import Aim
from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.costs import Cost, rule_that_flags
from labkit.report.analyse.models import Model
from labkit.report.analyse.tuning import Cautious, Tuning, positives_needed
from labkit.report.read.names import quoted
from labkit.report.render.about_models import precision_is
from labkit.report.render.about_prevalence import assumes
from labkit.report.render.numbers import against_baseline, exact, rounded, with_interval


def advice(analysis: Analysis) -> list[str]:
    paragraphs = []
    if any(model.tuning for model in analysis.models):
        aim = _aim(analysis.aim)
        if _tuning_depends_on_prevalence(analysis.aim):
            aim += " " + assumes(analysis, "the choice")
        paragraphs.append(aim)
    for model in analysis.models:
        if model.tuning:
            paragraphs.append(_threshold(model, model.tuning, analysis.aim))
        elif model.deployed:
            paragraphs.append(
                f"{quoted(model.name)}: yours, which flags a case when its score is at least "
                f"**{exact(model.deployed.threshold)}**. Nothing was tuned."
            )
    return paragraphs


def new_data(analysis: Analysis) -> list[str]:
    if not analysis.models:
        return []
    if any(model.deployed for model in analysis.models):
        method = "These figures hold if the threshold was chosen on other rows than these."
    else:
        method = (
            "These figures are out of fold: each row is judged at a threshold that was tuned "
            "without it."
        )
    figures = ["precision"]
    if analysis.aim.objective in ("f1", "cost"):
        figures.append("F1" if analysis.aim.objective == "f1" else "cost")
    if analysis.aim.max_flagged:
        figures.append("the share flagged")
    method += " " + assumes(analysis, *figures)
    return [method] + [_new_data(model, analysis.aim) for model in analysis.models]


def _tuning_depends_on_prevalence(aim: Aim) -> bool:
    """With a recall floor alone, the same threshold has the best precision at any prevalence."""
    return aim.objective != "precision" or aim.max_flagged is not None


def _aim(aim: Aim) -> str:
    if not aim.is_stated:
        return (
            "The aim is the best F1, for want of a better one. F1 knows nothing of what errors "
            "cost: if you do, give `--cost-fp` and `--cost-fn`, or `--min-recall` (in Python, "
            "`cost_fp=` and so on)."
        )
    if aim.objective == "cost":
        cost_fp, cost_fn = aim.costs
        goal = (
            f"the lowest cost, when a false alarm costs {cost_fp:,.12g} and a miss {cost_fn:,.12g}"
        )
    elif aim.objective == "f1":
        goal = "the best F1"
    else:
        goal = f"the best {aim.objective}"
    floors = []
    if aim.min_recall:
        floors.append(f"recall at least {aim.min_recall:g}")
    if aim.min_precision:
        floors.append(f"precision at least {aim.min_precision:g}")
    if aim.max_flagged:
        floors.append(f"at most {100 * aim.max_flagged:g}% of the cases flagged")
    if floors:
        goal += ", with " + " and ".join(floors)
    return f"The aim is {goal}."


def _threshold(model: Model, tuning: Tuning, aim: Aim) -> str:
    name = quoted(model.name)
    if tuning.threshold is None:
        return f"{name}: no threshold meets that aim on this file. Ask for less."
    if math.isinf(tuning.threshold) and aim.max_flagged:
        return (
            f"{name}: flag nobody. No threshold that fits in the queue does better on this file. "
            "Cases with equal scores are flagged together, so a large tie may not fit."
        )
    if math.isinf(tuning.threshold):
        return f"{name}: flag nobody. No threshold does better on this file."
    sentences = [f"{name}: flag a case when its score is at least **{exact(tuning.threshold)}**."]
    if tuning.flags_everybody:
        sentences.append("That flags everybody in the file, which needs no model.")
    elif model.verdict != "better":
        sentences.append("Do not rely on it, for the model is not shown to beat guessing.")
    if tuning.out_of_fold:
        chosen = _range_of(tuning.out_of_fold.fold_thresholds)
        sentences.append(
            "This threshold is tuned on every row. The tuning was also repeated with each fold "
            f"left out in turn, and that gave {chosen}."
        )
    if aim.min_recall:
        sentences.append(_margin_of_safety(tuning.cautious, aim.min_recall, tuning.threshold))
    cautious = tuning.cautious
    if aim.max_flagged and cautious and cautious.share_flagged.estimate > aim.max_flagged:
        share = rounded(cautious.share_flagged.estimate)
        sentences.append(f"That safer threshold flags a share of {share}, which is over your cap.")
    if aim.min_precision:
        sentences.append("A precision floor that is only just met here is often missed later.")
    if aim.max_flagged:
        sentences.append(
            "On new cases the share flagged will vary. If the queue can never be longer, take the "
            "highest scores until it is full."
        )
    return " ".join(sentences)


def _range_of(thresholds: list[float]) -> str:
    lowest, highest = min(thresholds), max(thresholds)
    highest_text = "flagging nobody" if math.isinf(highest) else exact(highest)
    if lowest == highest:
        return highest_text
    return f"thresholds from {exact(lowest)} to {highest_text}"


def _margin_of_safety(cautious: Cautious | None, floor: float, threshold: float) -> str:
    if cautious and cautious.threshold >= threshold:
        return "It clears the recall floor by more than luck."
    risk = "At this threshold, the true recall could easily be under the floor."
    if cautious:
        return (
            f"{risk} To be 95% sure of meeting it, use **{exact(cautious.threshold)}**, where "
            f"{precision_is(cautious.precision)}."
        )
    if floor == 1:
        return f"{risk} No sample can show that nothing will ever be missed."
    needed = positives_needed(floor)
    return f"{risk} To be 95% sure of meeting it takes {needed:,} positives, all independent."


def _new_data(model: Model, aim: Aim) -> str:
    name, results = quoted(model.name), model.results
    if model.tuning and model.tuning.threshold is None:
        return f"{name}: there is no threshold to judge."
    if results is None:
        fault = "lack a class"
        if aim.min_precision or (aim.min_recall and aim.max_flagged):
            fault += " or cannot meet the floor"
        return f"{name}: there is no honest estimate. With a fold left out, the other rows {fault}."
    outcomes, counts = results.outcomes, results.outcomes.counts
    in_use = aim.in_use(counts)
    it_caught = "It caught" if aim.prevalence is None else "In the file, it caught"
    sentences = [
        f"{name}: recall is {with_interval(outcomes.recall)}, and "
        f"{precision_is(outcomes.precision)}. {it_caught} {counts.tp:,} of the "
        f"{counts.positives:,} positives, with {counted(counts.fp, 'false alarm')}."
    ]
    if aim.max_flagged:
        sentences.append(
            f"The share flagged is {with_interval(outcomes.share_flagged)}. A full queue of random "
            f"cases would have a recall of {rounded(aim.max_flagged)}."
        )
    if results.cost:
        sentences.append(_saving(results.cost))
    elif aim.objective == "f1":
        share = aim.max_flagged or 1
        baseline = Counts.from_rates(tpr=share, fpr=share, prevalence=in_use.prevalence).f1
        sentences.append(
            f"F1 is {with_interval(outcomes.f1)}, against {rounded(baseline)} for flagging "
            f"{rule_that_flags(share)}."
        )
    for metric, floor in [("recall", aim.min_recall), ("precision", aim.min_precision)]:
        if floor and round(getattr(in_use, metric), 12) < floor:
            sentences.append(f"Its {metric} was below your floor.")
    return " ".join(sentences)


def _saving(cost: Cost) -> str:
    if cost.saving.low <= 0 and cost.saving.estimate > 0:
        verdict = "That saving could be luck."
    elif cost.saving.low <= 0:
        verdict = "It saves nothing."
    else:
        verdict = "The saving is too large to be only luck."
    return (
        f"The cost per case is {against_baseline(cost.per_case, cost.baseline)} for "
        f"flagging {cost.baseline_rule}. {verdict}"
    )
