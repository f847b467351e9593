"""Sentences on whether one model is really better than another."""

from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.comparisons import Comparison
from labkit.report.analyse.ranking import FEWEST_FOR_DELONG
from labkit.report.read.names import listed, quoted
from labkit.report.render.about_prevalence import assumes
from labkit.report.render.numbers import rounded, rounded_pair, with_interval

SLIGHT_AUC_GAP = 0.005  # a smaller gap may be real, but is too small to matter


def comparison(analysis: Analysis) -> list[str]:
    if not analysis.comparisons:
        return []
    if analysis.comparisons[0].verdict == "too few cases":
        cases = "cases of a class"
        if analysis.groups:
            cases = "groups of a class, allowing for their sizes"
        return [f"There is no telling with fewer than {FEWEST_FOR_DELONG} {cases}."]
    paragraphs = (
        _of_two(analysis, analysis.comparison) if analysis.comparison else _of_several(analysis)
    )
    if any(test.objective_difference for test in analysis.comparisons):
        paragraphs[-1] += " " + assumes(analysis, f"the difference in {objective_name(analysis)}")
    return [
        *paragraphs,
        "If you use these results to choose a model, its results on new cases may be a little "
        "worse than those shown here.",
    ]


def objective_name(analysis: Analysis) -> str:
    return "cost per case" if analysis.aim.objective == "cost" else "F1"


def p_value(test: Comparison) -> str:
    return "p < 0.001" if test.p_value < 0.001 else f"p = {rounded(test.p_value)}"


def _of_two(analysis: Analysis, test: Comparison) -> list[str]:
    paragraphs = [
        f"{_verdict_on_two(analysis, test)} On the same cases, the AUC of {quoted(test.second)} "
        f"minus that of {quoted(test.first)} is {with_interval(test.auc_difference)}; "
        f"DeLong's paired test gives {p_value(test)}."
    ]
    if gap := test.objective_difference:
        excludes_zero = gap.low > 0 or gap.high < 0
        verdict = "is larger than luck is likely to give" if excludes_zero else "could be luck"
        paragraphs.append(
            "With each model at its own threshold, the difference in "
            f"{objective_name(analysis)} is {with_interval(gap)}, which {verdict}."
        )
    return paragraphs


def _verdict_on_two(analysis: Analysis, test: Comparison) -> str:
    if test.verdict == "unclear":
        return "This file shows no clear difference in ranking. That does not make them equal."
    loser, winner = sorted(analysis.models, key=lambda model: model.auc.estimate)
    if abs(test.auc_difference.estimate) < SLIGHT_AUC_GAP:
        high, low = rounded_pair(winner.auc.estimate, loser.auc.estimate)
        return (
            f"Barely: {quoted(winner.name)} has AUC {high} and {quoted(loser.name)} {low}. "
            "That is more than luck, and may be too little to matter."
        )
    return f"Yes: {quoted(winner.name)} ranks cases better than {quoted(loser.name)}."


def _of_several(analysis: Analysis) -> list[str]:
    leader = max(analysis.models, key=lambda model: model.auc.estimate)
    beaten, barely_beaten, unclear = [], [], []
    for test in analysis.comparisons:
        if leader.name in (test.first, test.second):
            rival = test.first if test.second == leader.name else test.second
            if test.verdict == "unclear":
                unclear.append(rival)
            elif abs(test.auc_difference.estimate) < SLIGHT_AUC_GAP:
                barely_beaten.append(rival)
            else:
                beaten.append(rival)

    sentences = [f"{quoted(leader.name)} has the highest AUC, {rounded(leader.auc.estimate)}."]
    if beaten:
        sentences.append(f"It ranks cases better than {listed(beaten)}.")
    if barely_beaten:
        sentences.append(
            f"Its lead over {listed(barely_beaten)} is more than luck, and may be too little to "
            "matter."
        )
    if unclear:
        sentences.append(f"Its lead over {listed(unclear)} could be luck.")
    return [
        " ".join(sentences),
        f"There are {len(analysis.comparisons)} pairs, and so as many chances of a fluke. Their "
        "intervals are widened, and their p-values multiplied, to keep the whole risk at 5%.",
    ]
