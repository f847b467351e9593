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
    """The misses with the lowest scores, and then the false alarms with the highest."""
    scores = data.scores[model]
    positive = data.labels == 1
    misses = _most_confident(positive & ~flagged, -scores, MAX_LISTED)
    false_alarms = _most_confident(flagged & ~positive, scores, MAX_LISTED)
    return [_mistake(data, model, row, flagged, scores) for row in misses + false_alarms]


def of_probabilities(data: Predictions, model: str, probabilities: Array) -> list[Misclassified]:
    predicted = probabilities.argmax(axis=1)
    confidence = probabilities.max(axis=1)
    rows = _most_confident(predicted != data.labels, confidence, 2 * MAX_LISTED)
    return [_mistake(data, model, row, predicted, confidence) for row in rows]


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
