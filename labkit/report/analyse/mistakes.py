"""The mistakes that a model made with the most confidence."""

from dataclasses import dataclass

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.predictions import Predictions

MAX_LISTED = 5  # this many misses, and this many false alarms


@dataclass(frozen=True)
class Misclassified:
    model: str
    line: int  # in the file or, for a frame, the row's position from 0
    truth: str
    predicted: str
    score: float


def of_scores(data: Predictions, model: str, flagged: Array) -> list[Misclassified]:
    return _of_two_classes(data, model, flagged, data.scores[model])


def of_labels(data: Predictions, model: str, predicted: Array) -> list[Misclassified]:
    """The mistakes of the predicted labels, if a score or probability says how sure each one was."""
    if len(data.scores) == 1:
        [scores] = data.scores.values()
        return _of_two_classes(data, model, predicted == 1, scores)
    if data.probabilities is None:
        return []
    confidence = data.probabilities[np.arange(len(predicted)), predicted]
    rows = _most_confident(predicted != data.labels, confidence, 2 * MAX_LISTED)
    return [_mistake(data, model, row, predicted, confidence) for row in rows]


def _of_two_classes(
    data: Predictions, model: str, flagged: Array, scores: Array
) -> list[Misclassified]:
    """The misses with the lowest scores, and then the false alarms with the highest."""
    positive = data.labels == 1
    misses = _most_confident(positive & ~flagged, -scores, MAX_LISTED)
    false_alarms = _most_confident(flagged & ~positive, scores, MAX_LISTED)
    return [_mistake(data, model, row, flagged, scores) for row in misses + false_alarms]


def _most_confident(is_wrong: Array, confidence: Array, count: int) -> list[int]:
    rows = np.flatnonzero(is_wrong)
    highest_first = np.argsort(-confidence[rows], kind="stable")
    return rows[highest_first[:count]].tolist()


def _mistake(
    data: Predictions, model: str, row: int, predicted: Array, scores: Array
) -> Misclassified:
    return Misclassified(
        model=model,
        line=int(data.lines[row]),
        truth=data.classes[int(data.labels[row])],
        predicted=data.classes[int(predicted[row])],
        score=float(scores[row]),
    )
