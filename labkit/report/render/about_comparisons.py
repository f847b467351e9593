"""Sentences on whether one model is really better than another."""

from labkit.report.analyse.analysis import Analysis
from labkit.report.analyse.comparisons import Comparison
from labkit.report.analyse.ranking import FEWEST_FOR_DELONG
from labkit.report.read.names import listed, quoted
from labkit.report.render.numbers import apart, figure, measured

SLIGHT = 0.005  # a gap in AUC


def comparison(found: Analysis) -> list[str]:
    if not found.comparisons:
        return []
    if found.comparisons[0].verdict == "too few cases":
        cases = (
            "groups of a class, allowing for their sizes" if found.groups else "cases of a class"
        )
        return [f"There is no telling with fewer than {FEWEST_FOR_DELONG} {cases}."]
    paragraphs = _of_two(found, found.comparison) if found.comparison else _of_several(found)
    return [*paragraphs, "If you keep the winner for its figures here, they may flatter it."]


def merit_name(found: Analysis) -> str:
    return "cost per case" if found.aim.objective == "cost" else "F1"


def p_value(test: Comparison) -> str:
    return "p < 0.001" if test.p_value < 0.001 else f"p = {figure(test.p_value)}"


def _of_two(found: Analysis, test: Comparison) -> list[str]:
    verdict = "This file shows no clear difference in ranking. That does not make them equal."
    if test.verdict != "unclear":
        loser, winner = sorted(found.models, key=lambda model: model.auc.estimate)
        verdict = f"Yes: {quoted(winner.name)} ranks cases better than {quoted(loser.name)}."
        if abs(test.auc_difference.estimate) < SLIGHT:
            high, low = apart(winner.auc.estimate, loser.auc.estimate)
            verdict = (
                f"Barely: {quoted(winner.name)} has AUC {high} and {quoted(loser.name)} {low}. "
                "That is more than luck, and may be too little to matter."
            )
    paragraphs = [
        f"{verdict} On the same cases, the AUC of {quoted(test.second)} minus that of "
        f"{quoted(test.first)} is "
        f"{measured(test.auc_difference)}; DeLong's paired test gives {p_value(test)}."
    ]
    if gap := test.objective_difference:
        clear = "looks like more than luck" if gap.low > 0 or gap.high < 0 else "could be luck"
        paragraphs.append(
            f"With each at its own threshold, the same difference in {merit_name(found)} is "
            f"{measured(gap)}, which {clear}."
        )
    return paragraphs


def _of_several(found: Analysis) -> list[str]:
    leader = max(found.models, key=lambda model: model.auc.estimate)
    beaten, barely, level = [], [], []
    for test in found.comparisons:
        if leader.name in (test.first, test.second):
            rival = test.first if test.second == leader.name else test.second
            if test.verdict == "unclear":
                level.append(rival)
            elif abs(test.auc_difference.estimate) < SLIGHT:
                barely.append(rival)
            else:
                beaten.append(rival)
    findings = {
        "It ranks cases better than {}.": beaten,
        "Its lead over {} is more than luck, and may be too little to matter.": barely,
        "Its lead over {} could be luck.": level,
    }
    said = [finding.format(listed(rivals)) for finding, rivals in findings.items() if rivals]
    return [
        f"{quoted(leader.name)} has the highest AUC, {figure(leader.auc.estimate)}. {' '.join(said)}",
        f"There are {len(found.comparisons)} pairs, and so as many chances of a fluke. Their "
        "intervals are widened, and their p-values multiplied, to keep the whole risk at 5%.",
    ]
