"""Signs that a model's decisions are of no use, whatever their rates say. A gate fails on these."""

from labkit.metrics.inputs.arrays import Array

EVERYBODY = "flags everybody"
NOBODY = "flags nobody"
WRONG_SCALE = "wrong scale"
ONE_CLASS = "one class"
SAME_TAGS = "same tags"

LARGE_SCORE = 10  # scores that reach this are percentages or points, and not probabilities


def fault_of_flags(flagged: Array) -> str | None:
    if flagged.all():
        return EVERYBODY
    if not flagged.any():
        return NOBODY
    return None


def fault_of_threshold(labels: Array, scores: Array, threshold: float) -> str | None:
    """The fault of a threshold that the user gave, if it has one.

    On scores from 0 to 100, a threshold of 0.5 may still leave a few cases unflagged. It gives
    itself away by flagging most of the negatives.
    """
    flagged = scores >= threshold
    if fault := fault_of_flags(flagged):
        return fault
    scores_are_large = scores.min() >= 0 and scores.max() >= LARGE_SCORE
    flags_most_negatives = flagged[labels == 0].mean() > 0.5
    if 0 < threshold < 1 and scores_are_large and flags_most_negatives:
        return WRONG_SCALE
    return None


def fault_of_labels(predicted: Array) -> str | None:
    if predicted.min() == predicted.max():
        return ONE_CLASS
    return None
