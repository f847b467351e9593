"""When a metric is 0/0, say why."""

import sys
import warnings

from labkit.metrics.inputs.arrays import Value
from labkit.metrics.inputs.options import require_choice

NO_CASES = "there are no cases"
NO_POSITIVES = "there are no positive cases"
NO_NEGATIVES = "there are no negative cases"
NOBODY_FLAGGED = "nobody was flagged"
EVERYBODY_FLAGGED = "everybody was flagged"
ONLY_TN = "there are no positive cases and nobody was flagged"
ONLY_TP = "there are no negative cases and everybody was flagged"

# For each metric of Counts, the situations in which it divides by zero.
# Every metric except cost also divides by zero when there are no cases at all.
CAUSES = {
    "prevalence": (),
    "share_flagged": (),
    "accuracy": (),
    "precision": (NOBODY_FLAGGED,),
    "recall": (NO_POSITIVES,),
    "specificity": (NO_NEGATIVES,),
    "fpr": (NO_NEGATIVES,),
    "f1": (ONLY_TN,),
    "fbeta": (ONLY_TN,),
    "jaccard": (ONLY_TN,),
    "balanced_accuracy": (NO_POSITIVES, NO_NEGATIVES),
    "youden": (NO_POSITIVES, NO_NEGATIVES),
    "distance": (NO_POSITIVES, NO_NEGATIVES),
    "mcc": (NO_POSITIVES, NO_NEGATIVES, NOBODY_FLAGGED, EVERYBODY_FLAGGED),
    "kappa": (ONLY_TN, ONLY_TP),
    "cost": (),
}


class UndefinedMetricWarning(UserWarning):
    """A metric has no value on this input. The message says why, and what was returned."""


def why_undefined(metric: str, tp: Value, fp: Value, fn: Value, tn: Value) -> str | None:
    """Why the metric divides by zero on these counts, or None if it does not."""
    require_choice("The metric's name", metric, tuple(CAUSES))
    if tp + fp + fn + tn == 0 and metric != "cost":
        return NO_CASES
    applies = {
        NO_POSITIVES: tp + fn == 0,
        NO_NEGATIVES: fp + tn == 0,
        NOBODY_FLAGGED: tp + fp == 0,
        EVERYBODY_FLAGGED: fn + tn == 0,
        ONLY_TN: tp + fp + fn == 0,
        ONLY_TP: tn + fp + fn == 0,
    }
    for cause in CAUSES[metric]:
        if applies[cause]:
            return cause
    return None


def missing_class(positives: Value) -> str:
    """Given that one of the two classes has no cases, say which."""
    return NO_POSITIVES if positives == 0 else NO_NEGATIVES


def warn_undefined(what: str, because: str | None, outcome: str = "The result is NaN.") -> None:
    warn(f"{what} is undefined because {because}. {outcome}", UndefinedMetricWarning)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Give a warning that points at the user's own line of code, and not into this package."""
    frame = sys._getframe()
    level = 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("labkit.metrics."):
        frame = frame.f_back  # the function that called this one
        level += 1
    warnings.warn(message, category, stacklevel=level)
