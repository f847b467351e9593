"""The report's questions, answered in plain sentences."""

import math
from dataclasses import dataclass

from labkit.display.prose import Note
from labkit.display.text import counted
from labkit.display.view import View
from labkit.metrics import Counts, Interval
from labkit.report.analyse.decisions import Decisions
from labkit.report.analyse.models import FEWEST_FOR_DELONG, Analysis, Comparison, Model
from labkit.report.analyse.tuning import Aim, Cost, positives_needed
from labkit.report.read.names import quoted
from labkit.report.render.numbers import exact, figure, measured


@dataclass(frozen=True, repr=False)
class Answer(View):
    question: str
    paragraphs: list[str]

    def text(self, width: int) -> str:
        return Note("\n\n".join([f"## {self.question}", *self.paragraphs])).text(width).lstrip()

    def html(self) -> str:
        return Note("\n\n".join([f"**{self.question}**", *self.paragraphs]), "help").html()


def opening(found: Analysis) -> str:
    cases = f"{quoted(found.file)} has {found.rows:,} cases"
    if found.positive is None:
        return f"{cases} in {len(found.classes):,} classes. Each is taken as positive in turn."
    negative = next(iter(found.classes))
    return (
        f"{cases}. The positive class is {quoted(found.positive)}, with "
        f"{found.classes[found.positive]:,} of them (prevalence {figure(found.prevalence)}), and "
        f"the negative class is {quoted(negative)}."
    )


def answers(found: Analysis) -> dict[str, Answer]:
    models, result = found.models, {}
    worth = [_ranking(model, found.prevalence) for model in models]
    worth += _decisions(found.predicted, found.positive) if found.predicted else []
    result["baseline"] = Answer("Is it better than doing nothing?", worth)
    if models:
        result["threshold"] = Answer(
            "Which threshold should I use?",
            [_aim(found.aim), *(_threshold(model, found.aim) for model in models)],
        )
        result["new_data"] = Answer(
            "What will that give on new data?",
            [
                "These figures are out of fold: each row is judged at a threshold that was tuned "
                "without it.",
                *(_new_data(model, found.aim) for model in models),
            ],
        )
        result["calibration"] = Answer("Are the scores calibrated?", [*map(_calibration, models)])
    if found.comparison:
        result["comparison"] = Answer(
            "Is one model really better?", _comparison(found.comparison, models, found.aim)
        )
    return result


def _ranking(model: Model, prevalence: float) -> str:
    verdict = {
        "better": "yes, it ranks cases better than guessing",
        "worse": "no, it ranks cases worse than guessing",
        "unclear": "not shown, for its ranking is within chance of guessing",
    }[model.verdict]
    held = model.tuning.out_of_fold
    if model.verdict == "better" and held and held.cost and held.cost.saving.low <= 0:
        verdict = (
            "not shown. It ranks cases better than guessing, but at your costs it does not "
            f"clearly beat flagging {held.cost.baseline_rule}"
        )
    return (
        f"{quoted(model.name)}: {verdict}. Its AUC is {measured(model.auc)}, against 0.5. Its "
        f"average precision is {measured(model.average_precision)}, against {figure(prevalence)}."
    )


def _decisions(judged: Decisions, positive: str | None) -> list[str]:
    accuracy, balanced = judged.accuracy, judged.balanced_accuracy
    informed = balanced.low > judged.balanced_baseline
    if accuracy.gain.low > 0:
        verdict = "Yes."
    elif informed:
        verdict = "By balanced accuracy it is, but plain accuracy does not show it."
    elif accuracy.gain.high < 0 and balanced.estimate <= judged.balanced_baseline:
        verdict = "No."
    else:
        verdict = "This file does not show that it is."
    overall = (
        f"{verdict} The predicted labels have accuracy {measured(accuracy.value)}, against "
        f"{figure(accuracy.baseline)} for always saying {quoted(accuracy.baseline_class)}. Their "
        f"balanced accuracy is {measured(balanced)}, against {figure(judged.balanced_baseline)}."
    )
    if positive is not None:
        own = judged.by_class[1]
        return [overall, f"Recall is {measured(own.recall)}, and {_precision(own.precision)}."]
    real = [k for k, own in enumerate(judged.by_class) if own.counts.positives]
    worst = min(real, key=lambda k: judged.by_class[k].recall.estimate)
    own, row = judged.by_class[worst], judged.matrix[worst]
    if not own.counts.fn:
        return [overall, "Every prediction in the file is right."]
    instead = max((k for k in range(len(row)) if k != worst), key=row.__getitem__)
    return [
        overall,
        f"The lowest recall is that of {quoted(own.label)}, {measured(own.recall)}. Of its "
        f"{counted(own.counts.positives, 'case')}, {row[instead]:,} went to "
        f"{quoted(judged.by_class[instead].label)}.",
    ]


def _precision(precision: Interval) -> str:
    why = ", since nobody was flagged" if math.isnan(precision.estimate) else ""
    return f"precision is {measured(precision)}{why}"


def _aim(aim: Aim) -> str:
    alarm, miss = aim.costs
    goal = {
        "cost": f"the lowest cost, at {alarm:,.12g} a false alarm and {miss:,.12g} a miss",
        "f1": "the best F1",
    }.get(aim.objective, f"the best {aim.objective}")
    floors = {"recall": aim.min_recall, "precision": aim.min_precision}
    limits = " and ".join(f"{name} at least {floor:g}" for name, floor in floors.items() if floor)
    if aim == Aim():
        return (
            f"The aim is {goal}, for want of a better one. F1 knows nothing of what errors cost: "
            "if you do, give `--cost-fp` and `--cost-fn`, or `--min-recall` (in Python, "
            "`cost_fp=` and so on)."
        )
    return f"The aim is {goal}, with {limits}." if limits else f"The aim is {goal}."


def _threshold(model: Model, aim: Aim) -> str:
    name, tuning = quoted(model.name), model.tuning
    if tuning.threshold is None:
        return f"{name}: no threshold meets that aim on this file. Ask for less."
    if math.isinf(tuning.threshold):
        return f"{name}: flag nobody. No threshold does better on this file."
    sentences = [f"{name}: flag a case when its score is at least **{exact(tuning.threshold)}**."]
    if tuning.flags_everybody:
        sentences.append("That flags everybody in the file, which needs no model.")
    elif model.verdict != "better":
        sentences.append("Do not rely on it, for the model is not shown to beat guessing.")
    if tuning.out_of_fold:
        low, *_, high = sorted(tuning.out_of_fold.fold_thresholds)
        top = "flagging nobody" if math.isinf(high) else exact(high)
        chose = top if low == high else f"from {exact(low)} to {top}"
        sentences.append(f"It is tuned on every row; with a fold left out, tuning chose {chose}.")
    if aim.min_recall:
        sentences.append(_margin_of_safety(model, aim.min_recall, tuning.threshold))
    if aim.min_precision:
        sentences.append("A precision floor that is only just met here is often missed later.")
    return " ".join(sentences)


def _margin_of_safety(model: Model, floor: float, threshold: float) -> str:
    cautious = model.tuning.cautious
    if cautious and cautious.threshold >= threshold:
        return "It clears the recall floor by more than chance."
    risk = "True recall there may well be under the floor."
    if cautious:
        return (
            f"{risk} To be 95% sure of meeting it, use **{exact(cautious.threshold)}**, where "
            f"{_precision(cautious.precision)}."
        )
    if floor == 1:
        return f"{risk} No sample can show that nothing will ever be missed."
    return f"{risk} To be 95% sure of meeting it takes {positives_needed(floor):,} positives."


def _new_data(model: Model, aim: Aim) -> str:
    name, held = quoted(model.name), model.tuning.out_of_fold
    if model.tuning.threshold is None:
        return f"{name}: there is no threshold to judge."
    if held is None:
        fault = "lack a class or cannot meet the floor" if aim.min_precision else "lack a class"
        return f"{name}: there is no honest estimate. With a fold left out, the other rows {fault}."
    own, counts = held.outcomes, held.outcomes.counts
    sentences = [
        f"{name}: recall is {measured(own.recall)}, and {_precision(own.precision)}. It caught "
        f"{counts.tp:,} of the {counts.positives:,} positives, with "
        f"{counted(counts.fp, 'false alarm')}."
    ]
    if held.cost:
        sentences.append(_saving(held.cost))
    elif aim.objective == "f1":
        everybody = Counts(tp=counts.positives, fp=counts.negatives, fn=0, tn=0).f1
        sentences.append(
            f"F1 is {measured(own.f1)}, against {figure(everybody)} for flagging everybody."
        )
    for metric, floor in [("recall", aim.min_recall), ("precision", aim.min_precision)]:
        if floor and getattr(counts, metric) < floor:
            sentences.append(f"Its {metric} fell short of your floor.")
    return " ".join(sentences)


def _saving(cost: Cost) -> str:
    verdict = "The saving is more than chance."
    if cost.saving.low <= 0:
        verdict = (
            "That saving could be chance." if cost.saving.estimate > 0 else "It saves nothing."
        )
    return (
        f"The cost per case is {measured(cost.per_case)}, against {figure(cost.baseline)} for "
        f"flagging {cost.baseline_rule}. {verdict}"
    )


def _calibration(model: Model) -> str:
    name, found = quoted(model.name), model.calibration
    if found is None:
        return f"{name}: skipped, since these scores are not probabilities."
    brier = (
        f"Its Brier score is {figure(found.brier)}, against {figure(found.brier_baseline)} for "
        "giving every case the prevalence (lower is better)."
    )
    if found.verdict == "no clear gap":
        return (
            f"{name}: no gap between score and outcome is larger than chance explains. That is "
            f"not proof, least of all for scores that few cases have. {brier}"
        )
    wrong = [band for band in [*found.bands, found.overall] if band.beyond_chance]
    band = max(wrong, key=lambda band: (band.is_far_off, band.gap))
    verdict, advice = "nearly", ""
    if found.verdict == "off":
        verdict = "no"
        advice = (
            " Recalibrate before you read a score as a chance; a tuned threshold works as it is."
        )
    return (
        f"{name}: {verdict}. Scores from {band.low:g} to {band.high:g} average "
        f"{figure(band.mean_score)}, but the share of those cases that are positive is "
        f"{measured(band.share_positive)}. That is the widest clear gap. {brier}{advice}"
    )


def _comparison(test: Comparison, models: list[Model], aim: Aim) -> list[str]:
    first, second = (quoted(model.name) for model in models)
    if test.verdict == "too few cases":
        return [f"There is no telling with fewer than {FEWEST_FOR_DELONG} cases of a class."]
    verdict = {
        "better": f"Yes: {second} ranks cases better than {first}.",
        "worse": f"Yes: {first} ranks cases better than {second}.",
        "unclear": "This file shows no clear difference in ranking. That does not make them equal.",
    }[test.verdict]
    p = "p < 0.001" if test.p_value < 0.001 else f"p = {figure(test.p_value)}"
    paragraphs = [
        f"{verdict} On the same cases, the AUC of {second} minus that of {first} is "
        f"{measured(test.auc_difference)}; DeLong's paired test gives {p}."
    ]
    if gap := test.objective_difference:
        clear = "looks like more than chance" if gap.low > 0 or gap.high < 0 else "could be chance"
        merit = "cost per case" if aim.objective == "cost" else "F1"
        paragraphs.append(
            f"With each at its own tuned threshold, the same difference in {merit} is "
            f"{measured(gap)}, which {clear}. That interval leaves out the luck of tuning."
        )
    return [*paragraphs, "If you keep the winner for its figures here, they may flatter it."]
