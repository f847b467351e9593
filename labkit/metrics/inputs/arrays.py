"""Turn what a user passes into plain arrays, or say what is wrong with it."""

from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Value: TypeAlias = Any  # one number, or an array of numbers

NUMBER = (Real, Decimal, np.bool_)
LARGEST_EXACT_FLOAT = 2**53  # beyond this, float64 skips whole numbers


def as_labels(values: ArrayLike, name: str) -> Array:
    """One label a row: booleans, whole numbers or strings."""
    labels = _as_column(values, name)
    if labels.dtype.kind in "US" and not isinstance(values, np.ndarray):
        labels = np.asarray(values, dtype=object).ravel()  # NumPy would read a NaN as "nan"
    if labels.dtype.kind == "O":
        labels = _of_one_kind(labels, name)
    if labels.dtype.kind == "f":
        _require(np.isfinite(labels), labels, f"{name} must have no missing or infinite label")
        _require(
            labels == np.rint(labels),
            labels,
            f"{name} must hold class labels",
            "If these are scores or probabilities, pass them as the second argument of a "
            "score metric such as roc_auc_score, or turn them into labels: "
            "np.where(score >= 0.5, the_class_scored, the_other_class).",
        )
    elif labels.dtype.kind not in "biuUTO":
        raise ValueError(f"{name} must hold booleans, whole numbers or str, not {labels.dtype}.")
    return labels


def plain_label(label: Any) -> Any:
    """An Enum's member stands for its value, and a subclass of str for its text."""
    if isinstance(label, str):
        return str.__str__(label)  # str(label) may be something else, such as "Colour.RED"
    return label.value if isinstance(label, Enum) else label


def is_table(values: Any) -> bool:
    """Whether there are several values in a row, found without converting a long list."""
    shape = np.shape(values[:1] if isinstance(values, list | tuple) else values)
    return len(shape) == 2 and shape[1] > 1


def from_one_hot(values: ArrayLike, name: str) -> tuple[Array, int]:
    """The column of each row's 1, and the number of columns."""
    table = as_numbers(as_array(values, name), name)
    one_hot = (np.count_nonzero(table, axis=1) == 1) & (table.sum(axis=1) == 1)
    if not one_hot.all():
        row = one_hot.argmin()
        raise ValueError(
            f"Each row of {name} must be one label, or a single 1 among 0s, but row {row} (from 0) "
            f"is {table[row].tolist()}. Multilabel input and soft labels are not supported."
        )
    return table.argmax(axis=1), table.shape[1]


def as_scores(values: ArrayLike, name: str = "y_score") -> Array:
    """One finite number a row. The dtype is kept, so distinct scores stay distinct."""
    scores = as_array(values, name)
    if scores.ndim == 2 and scores.shape[1] > 1:
        raise ValueError(
            f"{name} must hold one number a row, but its shape is {scores.shape}. If it came "
            "from predict_proba, pass the positive class's column. The classes are in sorted "
            f"order: {name}[:, 0] is for the first, {name}[:, 1] for the second, and so on."
        )
    return as_numbers(_as_column(scores, name), name)


def as_numbers(numbers: Array, name: str) -> Array:
    """An array of any shape, checked to hold finite numbers only."""
    if numbers.dtype.kind not in "biuf":
        cells = numbers.ravel().tolist()
        is_number = np.reshape([isinstance(c, NUMBER) for c in cells], numbers.shape)
        _require(is_number, numbers, f"{name} must hold numbers", "Convert or drop that row.")
        numbers = np.reshape(cells, numbers.shape)
        if numbers.dtype.kind == "O":  # fractions, say
            numbers = numbers.astype(float)
    if numbers.dtype.kind == "f":
        _require(np.isfinite(numbers), numbers, f"{name} must be finite", "Mend or drop that row.")
    return numbers.view(np.uint8) if numbers.dtype.kind == "b" else numbers


def require_probabilities(numbers: Array, name: str) -> None:
    if numbers.min() < 0 or numbers.max() > 1:
        in_range = (numbers >= 0) & (numbers <= 1)
        _require(in_range, numbers, f"{name} must hold probabilities, from 0 to 1")


def as_weights(values: ArrayLike | None, y_true: Array) -> Array | None:
    """Weights as int64 where that is exact, otherwise as float64, so that sums never wrap."""
    if values is None:
        return None
    weights = as_numbers(_as_column(values, "sample_weight"), "sample_weight")
    require_same_length(y_true=y_true, sample_weight=weights)
    _require(weights >= 0, weights, "sample_weight must not be negative")
    with np.errstate(over="ignore"):
        total = weights.sum(dtype=float)
    if not 0 < total < np.inf:
        raise ValueError(f"sample_weight must add up to a finite number above zero, not {total}.")
    whole = weights.dtype.kind != "f" and total < LARGEST_EXACT_FLOAT
    return weights.astype(np.int64 if whole else np.float64, copy=False)


def as_amount(value: Value, name: str) -> Value:
    """A count or a cost: a Python number, or a copy of an array in a dtype that will not wrap."""
    if isinstance(value, int | float | Fraction) and 0 <= value < np.inf:
        return float(value) if isinstance(value, float) else value + 0  # True becomes 1
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" or not ((array >= 0) & (array < np.inf)).all():
        raise ValueError(f"{name} must be a finite number, not negative or NaN; got {value!r}.")
    whole = array.dtype.kind != "f" and int(array.max(initial=0)) < LARGEST_EXACT_FLOAT
    array = array.astype(np.int64 if whole else np.float64)
    return array if array.ndim else array.item()


def drop_weightless(first: Array, second: Array, weights: Array | None) -> tuple[Array, Array, Any]:
    """A row of weight zero counts exactly as if it were not there."""
    if weights is None or weights.min() > 0:
        return first, second, weights
    kept = np.flatnonzero(weights > 0)
    return first[kept], second[kept], weights[kept]


def require_same_length(**columns: Array) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(rows):,}" for name, rows in columns.items())
        raise ValueError(f"The lengths differ: {lengths} rows. Each needs one row for each case.")


def is_masked(values: object) -> bool:
    return hasattr(values, "mask") and np.ma.is_masked(values)  # numpy.ma loads when first used


def as_array(values: ArrayLike, name: str) -> Array:
    if is_masked(values):
        raise ValueError(f"{name} has masked values. Drop those rows from every input first.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} has rows of different lengths. Multilabel input is not supported."
        ) from None
    if array.ndim == 0:
        raise ValueError(f"{name} must be a list, an array or a column; got {values!r}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. A metric needs at least one case.")
    return array


def _as_column(values: ArrayLike, name: str) -> Array:
    array = as_array(values, name)
    if array.size != len(array):
        raise ValueError(
            f"{name} must hold one value a row, but its shape is {array.shape}. Multilabel input "
            "is not supported. For one-hot rows or probabilities, list the class of each column "
            f"in `classes`, and pass np.take(classes, np.argmax({name}, axis=1))."
        )
    return array.reshape(-1)


def _of_one_kind(labels: Array, name: str) -> Array:
    """An object array, as pandas gives, may hold anything: accept all text or all numbers."""
    cells = labels.tolist()
    kinds = set(map(type, cells))
    if any(issubclass(kind, str | Enum) for kind in kinds - {str, np.str_}):
        cells = [plain_label(cell) for cell in cells]
        labels, kinds = np.fromiter(cells, object, len(cells)), set(map(type, cells))
    if all(issubclass(kind, str) for kind in kinds):
        return labels
    if all(issubclass(kind, int | float | np.number | np.bool_) for kind in kinds):
        return np.array(cells)
    usable = [isinstance(c, str | Real | np.bool_) and c == c for c in cells]  # NaN != NaN
    _require(np.array(usable), labels, f"{name} must have one label in every row, none missing")
    raise ValueError(f"{name} mixes text with numbers. Make every label the same kind.")


def _require(ok: Array, values: Array, rule: str, advice: str = "") -> None:
    """Name the first row that breaks a rule."""
    if np.count_nonzero(ok) < ok.size:
        where = np.unravel_index(ok.argmin(), ok.shape)
        found = values.item(*where)
        raise ValueError(f"{rule}, but row {where[0]} (from 0) is {found!r}. {advice}".strip())
