"""Requirements such as "recall>=0.9", and whether each model meets them."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from labkit.metrics import Interval
from labkit.report.read.names import column_key, quoted

SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
REQUIREMENT = re.compile(
    r"""
    (?P<metric> [\w -]+? ) [ ]*
    (?P<sign> [<>]=? ) [ ]*
    (?P<number> -? (?: \d+[.]?\d* | [.]\d+ ) (?: e-?\d\d? )? ) [ ]*
    (?P<percent> %? )
    """,
    re.VERBOSE,
)
# The metrics that can be required, with the lowest and highest value of each.
RANGES = {
    "recall": (0, 1),
    "precision": (0, 1),
    "specificity": (0, 1),
    "fpr": (0, 1),
    "f1": (0, 1),
    "flagged": (0, 1),
    "accuracy": (0, 1),
    "balanced_accuracy": (0, 1),
    "macro_f1": (0, 1),
    "micro_precision": (0, 1),
    "micro_recall": (0, 1),
    "micro_f1": (0, 1),
    "weighted_f1": (0, 1),
    "samples_f1": (0, 1),
    "subset_accuracy": (0, 1),
    "hamming_loss": (0, 1),
    "auc": (0, 1),
    "average_precision": (0, 1),
    "mcc": (-1, 1),
    "cost": (0, math.inf),
}
SYNONYMS = {
    "sensitivity": "recall",
    "tpr": "recall",
    "ppv": "precision",
    "roc_auc": "auc",
    "share_flagged": "flagged",
}
RANKING_METRICS = ("auc", "average_precision")  # these do not depend on a threshold


@dataclass(frozen=True)
class Requirement:
    metric: str
    sign: str
    bound: float

    def holds_for(self, value: float) -> bool:
        """False for NaN. The value is rounded because, in floats, 1 - 0.9 is just under 0.1."""
        return SIGNS[self.sign](round(value, 12), self.bound)


@dataclass(frozen=True)
class Check:
    model: str
    requirement: Requirement
    value: Interval
    met: bool  # by the estimate
    interval: str  # "clears", "straddles", "fails" or "none"
    fault: str | None  # a fault of the threshold, which fails the check whatever the value


@dataclass(frozen=True)
class GatedModel:
    """One model, as the gate sees it."""

    metrics: Mapping[str, Interval]  # under the names that a requirement uses
    fault: str | None
    is_tuned: bool = False

    def fault_for(self, metric: str) -> str | None:
        if self.is_tuned and metric in RANKING_METRICS:
            return None  # the user gave no threshold, and this requirement uses none
        return self.fault


def parse_requirement(text: str) -> Requirement:
    match = REQUIREMENT.fullmatch(text.strip().replace("≥", ">=").replace("≤", "<="))
    if not match:
        raise ValueError(
            f'Write a requirement like "recall>=0.9", not {quoted(text)}. In a shell it needs '
            "its quotation marks."
        )
    name = column_key(match["metric"]).replace(" ", "_")
    metric = SYNONYMS.get(name, name)
    if metric not in RANGES:
        raise ValueError(
            f"{quoted(match['metric'])} cannot be required. These can: {', '.join(RANGES)}."
        )
    bound = float(match["number"])
    if match["percent"]:
        bound /= 100
    bound = round(bound, 12)
    low, high = RANGES[metric]
    if not low <= bound <= high:
        raise ValueError(
            f"{metric} runs from {low:g} to {high:g}, so {quoted(text)} tests nothing."
        )
    return Requirement(metric, match["sign"], bound)


def check_requirements(
    requirements: Sequence[Requirement], gated_models: Mapping[str, GatedModel]
) -> Iterator[Check]:
    """Check each requirement against every model that has its metric."""
    available: set[str] = set()
    for gated in gated_models.values():
        available.update(gated.metrics)
    for requirement in requirements:
        if requirement.metric not in available:
            names = ", ".join(name for name in RANGES if name in available)
            raise ValueError(
                f"With these columns and options there is no {requirement.metric} to require. "
                f"There is: {names}."
            )
        for model, gated in gated_models.items():
            if requirement.metric in gated.metrics:
                value = gated.metrics[requirement.metric]
                fault = gated.fault_for(requirement.metric)
                met = requirement.holds_for(value.estimate) and fault is None
                verdict = _interval_verdict(requirement, value)
                yield Check(model, requirement, value, met, verdict, fault)


def _interval_verdict(requirement: Requirement, value: Interval) -> str:
    if math.isnan(value.low):
        return "none"
    ends_met = [requirement.holds_for(value.low), requirement.holds_for(value.high)]
    if all(ends_met):
        return "clears"
    if any(ends_met):
        return "straddles"
    return "fails"
