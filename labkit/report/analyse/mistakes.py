"""The cases that a model got wrong while surest of itself."""

from dataclasses import dataclass

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.predictions import Predictions

LISTED = 5  # of each kind


@dataclass(frozen=True)
class Misclassified:
    model: str
    line: int  # in the file or, for a frame, the row's position from 0
    truth: str
    predicted: str
    score: float


def of_scores(data: Predictions, model: str, flagged: Array) -> list[Misclassified]:
    """The misses with the lowest scores, and then the false alarms with the highest."""
    scores, positive = data.scores[model], data.labels == 1
    rows = [*_surest(positive & ~flagged, -scores), *_surest(flagged & ~positive, scores)]
    return _listed(data, model, rows, flagged, scores)


def of_probabilities(data: Predictions, model: str, probabilities: Array) -> list[Misclassified]:
    guess, sureness = probabilities.argmax(axis=1), probabilities.max(axis=1)
    return _listed(
        data, model, _surest(guess != data.labels, sureness, 2 * LISTED), guess, sureness
    )


def _surest(wrong: Array, sureness: Array, most: int = LISTED) -> list[int]:
    rows = np.flatnonzero(wrong)
    return rows[np.argsort(-sureness[rows], kind="stable")[:most]].tolist()


def _listed(
    data: Predictions, model: str, rows: list[int], guess: Array, scores: Array
) -> list[Misclassified]:
    def mistake(row: int) -> Misclassified:
        truth, predicted = (data.classes[int(codes[row])] for codes in (data.labels, guess))
        return Misclassified(model, int(data.lines[row]), truth, predicted, float(scores[row]))

    return [*map(mistake, rows)]
