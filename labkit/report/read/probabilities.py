"""Read probabilities that come as a column for each class, or as that of the predicted class."""

import numpy as np

from labkit.metrics.inputs.arrays import Array
from labkit.report.read.names import listed, quoted
from labkit.report.read.numbers import read_numbers
from labkit.report.read.table import Column, first_true

SUM_TOLERANCE = 0.01  # how far a row's total may be from 1; this is enough for 16-bit floats
ROUNDING_ERROR = 0.001  # how far outside 0 to 1 rounding can put a probability
FEW_STRAYS = 0.02  # if no larger share of scores is outside 0 to 1, they may be probabilities


def read_probabilities(columns: list[Column], decimal: str | None) -> Array:
    """A row for each case and a column for each class. Each row must add up to 1."""
    table = np.column_stack(
        [_checked_probabilities(column, read_numbers(column, decimal)) for column in columns]
    )
    gaps = abs(table.sum(axis=1) - 1)
    is_bad = gaps > _sum_tolerance(table, gaps.max()) + 1e-7
    if is_bad.any():
        row = first_true(is_bad)
        names = listed([column.name for column in columns])
        raise ValueError(
            f"{columns[0].line_word.capitalize()} {columns[0].lines[row]}: the probabilities in "
            f"{names} add up to {table[row].sum():.6g}, not 1. "
            "Is a class's column left out, or was each class scored on its own?"
        )
    return table


def _sum_tolerance(table: Array, largest_gap: float) -> float:
    """Allow a larger gap from 1 if the probabilities were rounded to three or two decimals."""
    tolerance = SUM_TOLERANCE
    for decimals in (3, 2):
        if largest_gap <= tolerance:
            break
        if np.allclose(table, table.round(decimals), rtol=0, atol=1e-7):
            worst_rounding_error = table.shape[1] * 0.5 / 10**decimals
            tolerance = float(np.clip(worst_rounding_error, SUM_TOLERANCE, 0.5))
    return tolerance


def _checked_probabilities(column: Column, values: Array) -> Array:
    """Refuse a value outside 0 to 1. One that rounding has put just outside becomes 0 or 1."""
    is_bad = (values < -ROUNDING_ERROR) | (values > 1 + ROUNDING_ERROR)
    if is_bad.any():
        row = first_true(is_bad)
        raise column.error_at(
            row,
            f"{quoted(column.text(row))} is not a probability, from 0 to 1. Write a percentage "
            "with its % sign, and turn logits into probabilities first.",
        )
    return np.clip(values, 0, 1)


def stray_value_warnings(column: Column, scores: Array) -> list[str]:
    """Name the value that keeps a column of scores from being judged as probabilities."""
    stray_rows = np.flatnonzero((scores < 0) | (scores > 1))
    if len(stray_rows) == 0:
        return []
    are_few = len(stray_rows) <= FEW_STRAYS * len(scores)
    are_near = scores.min() >= -SUM_TOLERANCE and scores.max() <= 1 + SUM_TOLERANCE
    if not are_few and not are_near:
        return []
    row = int(stray_rows[0])
    which = "the only score" if len(stray_rows) == 1 else f"the first of {len(stray_rows):,} scores"
    return [
        f"{column.place(row)}: {quoted(column.text(row))} is {which} outside 0 to 1. So the scores "
        "were not read as probabilities, and their calibration was not checked. If they are "
        "probabilities, find out how that value arose, and correct it."
    ]


def to_positive_class(column: Column, scores: Array, predicted: Array) -> Array:
    """Turn the probability of the predicted class into the probability of the positive class."""
    of_predicted = _checked_probabilities(column, scores)
    of_other = 1 - of_predicted
    # In floats, 1 - 0.9 is just under 0.1, so a threshold of 0.1 would not flag it.
    has_few_decimals = scores == scores.round(12)
    of_other = np.where(has_few_decimals, of_other.round(12), of_other)
    return np.where(predicted == 1, of_predicted, of_other)


def may_be_of_predicted_class(scores: Array, predicted: Array | None) -> bool:
    """Whether the scores look like the probability of whichever class was predicted."""
    if not 0.5 <= scores.min() < scores.max() <= 1:
        return False
    if predicted is None:
        return True
    predicts_both_classes = bool(predicted.min() < predicted.max())
    return predicts_both_classes and not follows_threshold(scores, predicted)


def follows_threshold(scores: Array, predicted: Array) -> bool:
    """Whether all the scores of one predicted class lie above all those of the other."""
    unflagged, flagged = scores[predicted == 0], scores[predicted == 1]
    if len(unflagged) == 0 or len(flagged) == 0:
        return False
    return bool(unflagged.max() < flagged.min() or flagged.max() < unflagged.min())


def predicted_class_warning(name: str, has_predicted: bool) -> str:
    evidence = f"Every score of {quoted(name)} is from 0.5 to 1"
    advice = "add `--score-of-predicted` (in Python, `score_of_predicted=True`)"
    if has_predicted:
        evidence += ", and no threshold on it gives the predicted labels"
    else:
        advice = f"name the predicted labels with `--predicted`, and {advice}"
    return (
        f"{evidence}. It may be the probability of the predicted class, not of the positive one, "
        f"and then its figures here are wrong. If so, {advice}."
    )
