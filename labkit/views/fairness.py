"""Recall, FPR and precision in two populations, which cannot all match if prevalence differs."""

from collections.abc import Mapping

import numpy as np

from labkit.display.charts import Bars
from labkit.display.controls import Choice, Slider
from labkit.display.explorer import Explorer, Panel, Settings
from labkit.display.figure import Figure
from labkit.display.prose import Note
from labkit.display.tables import table
from labkit.display.text import percent
from labkit.metrics import Counts

__all__ = ["draw_rates", "explore_towns"]

RATES = {"recall": "recall", "FPR": "fpr", "precision": "precision"}
MODELS = {"weak (AUC 0.75)": 0.75, "good (AUC 0.9)": 0.9, "strong (AUC 0.99)": 0.99, "perfect": 1}
PREVALENCE_A = 0.2
RECALLS = [stop / 100 for stop in range(5, 100)]
NEAR_ENOUGH = 0.01  # a slider's stops seldom make two precisions exactly equal


def draw_rates(towns: Mapping[str, Counts]) -> Figure:
    """Recall, FPR and precision side by side, from `{name: Counts}`."""
    if len(towns) < 2:
        raise ValueError("Give at least two populations to compare, as {name: Counts}.")
    bars = _bars(towns)
    differ = []
    for rate, by_town in bars.groups.items():
        gap = np.ptp(list(by_town.values()))
        if gap >= 1e-9 or np.isnan(gap):
            differ.append(rate)
    return Figure(
        f"The populations differ in {' and '.join(differ)}"
        if differ
        else "All three rates are equal",
        "Bars for recall, FPR and precision, with one bar for each population.",
        [bars],
    )


def explore_towns(
    prevalence_b: float = 0.05, recall_a: float = 0.8, recall_b: float = 0.8, auc: float = 0.9
) -> Explorer:
    """One model ranks equally well in two towns. Each town's recall sets its own threshold."""
    controls = {
        "prevalence_b": Slider("Prevalence in B (A has 20%)", prevalence_b, 0.01, 0.5, 0.01, ".0%"),
        "recall_a": Slider("Set A's threshold for this recall", recall_a, RECALLS[0], RECALLS[-1]),
        "recall_b": Slider("Set B's threshold for this recall", recall_b, RECALLS[0], RECALLS[-1]),
        "auc": Choice("Model", auc, MODELS),
    }
    buttons = {"Equal recall": _match_recall, "Equal precision": _match_precision}
    return Explorer("three kinds of fairness", controls, _two_towns, buttons)


def _two_towns(prevalence_b: float, recall_a: float, recall_b: float, auc: float) -> list[Panel]:
    a, b = _town(PREVALENCE_A, recall_a, auc), _town(prevalence_b, recall_b, auc)
    if not np.isclose(recall_a, recall_b):
        worse = "A" if recall_a < recall_b else "B"
        story = f"The thresholds differ, so a sick person is more often missed in **{worse}**."
    elif auc == 1:
        story = "**All three match**, because there are no false alarms at all."
    elif np.isclose(prevalence_b, PREVALENCE_A):
        story = "**All three match**, because the towns have the same prevalence."
    else:
        worse = "B" if prevalence_b < PREVALENCE_A else "A"
        story = f"Recall and FPR match, but a flag is more often wrong in **{worse}**."
    story += f" A flag is right {percent(a.precision)} of the time in A, and "
    story += f"{percent(b.precision)} in B."
    people = {
        "": ["caught", "missed", "false alarms"],
        "A": [a.tp, a.fn, a.fp],
        "B": [b.tp, b.fn, b.fp],
    }
    return [Note(story), _bars({"A": a, "B": b}), table(people, title="In 1,000 people", digits=1)]


def _match_recall(now: Settings) -> Settings:
    return {"recall_b": now["recall_a"]}


def _match_precision(now: Settings) -> Settings | str:
    wanted = _town(PREVALENCE_A, now["recall_a"], now["auc"]).precision
    gaps = {r: abs(_town(now["prevalence_b"], r, now["auc"]).precision - wanted) for r in RECALLS}
    best = min(gaps, key=lambda recall: (gaps[recall], abs(recall - now["recall_a"])))
    if gaps[best] > NEAR_ENOUGH:
        return "No stop on B's slider gives it A's precision. Move A's threshold."
    return {"recall_b": best}


def _town(prevalence: float, recall: float, auc: float) -> Counts:
    """The counts for 1,000 people. Each class's scores follow a bell curve, as in `simulate`."""
    from statistics import NormalDist  # slow to import

    bell = NormalDist()
    if auc == 1:
        fpr = 0.0
    else:
        gap_between_classes = 2**0.5 * bell.inv_cdf(auc)  # in standard deviations
        fpr = bell.cdf(bell.inv_cdf(recall) - gap_between_classes)
    return Counts.from_rates(tpr=recall, fpr=fpr, prevalence=prevalence, total=1000)


def _bars(towns: Mapping[str, Counts]) -> Bars:
    groups = {
        label: {name: getattr(counts, rate) for name, counts in towns.items()}
        for label, rate in RATES.items()
    }
    return Bars(groups, xlabel="rate")
