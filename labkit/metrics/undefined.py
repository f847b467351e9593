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

# What leaves each metric of Counts without a denominator, besides having no cases at all.
CAUSES = {
    "prevalence": (),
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


def reason(metric: str, tp: Value, fp: Value, fn: Value, tn: Value) -> str | None:
    require_choice("The metric's name", metric, tuple(CAUSES))
    if tp + fp + fn + tn == 0 and metric != "cost":
        return NO_CASES
    sizes = {
        NO_POSITIVES: tp + fn,
        NO_NEGATIVES: fp + tn,
        NOBODY_FLAGGED: tp + fp,
        EVERYBODY_FLAGGED: fn + tn,
        ONLY_TN: tp + fp + fn,
        ONLY_TP: tn + fp + fn,
    }
    return next((cause for cause in CAUSES[metric] if sizes[cause] == 0), None)


def warn_undefined(what: str, because: str | None, outcome: str = "The result is NaN.") -> None:
    warn(f"{what} is undefined because {because}. {outcome}", UndefinedMetricWarning)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the caller's own line, however deep in this package we are."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("labkit.metrics."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
