"""Turn what a user passes into plain arrays, or say what is wrong with it.

NumPy gives each kind of array a letter, `dtype.kind`:

    b  booleans    i, u  integers    f  floats    U, T  text    S  bytes    O  Python objects
"""

from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Value: TypeAlias = Any  # one number, or an array of numbers

NUMBER_TYPES = (Real, Decimal, np.bool_)
LARGEST_EXACT_FLOAT = 2**53  # beyond this, float64 skips whole numbers
SEVERAL_LABELS = (
    "Multilabel input must be a matrix of 0s and 1s, with a column for each tag. Make one with "
    "[[tag in case for tag in all_tags] for case in cases]."
)


def as_labels(values: ArrayLike, name: str) -> Array:
    """One label for each row: booleans, whole numbers or strings."""
    labels = _as_column(values, name)
    if labels.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # In a list of text, NumPy turns a NaN into the text "nan". Read the list again as it is.
        labels = np.asarray(values, dtype=object).ravel()
    if labels.dtype.kind == "O":
        labels = _as_text_or_numbers(labels, name)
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
        raise _wrong_type(labels[0], 0, name)
    return labels


def plain_label(label: Any) -> Any:
    """Replace a member of an Enum with its value, and any kind of string with an ordinary str."""
    if isinstance(label, str):
        return str.__str__(label)  # str(label) may be something else, such as "Colour.RED"
    return label.value if isinstance(label, Enum) else label


def is_table(values: Any) -> bool:
    """Whether each row holds several values."""
    if isinstance(values, np.ndarray):
        shape = values.shape
    elif isinstance(values, list | tuple):
        shape = np.shape(values[:1])  # the first row is enough, and converting a long list is slow
    else:
        shape = np.shape(values)
    return len(shape) == 2 and shape[1] > 1


def from_one_hot(values: ArrayLike, name: str) -> tuple[Array, int]:
    """Read rows such as [0, 1, 0]. Give the column of each row's 1, and the number of columns."""
    table = as_numbers(as_array(values, name), name)
    one_hot = (np.count_nonzero(table, axis=1) == 1) & (table.sum(axis=1) == 1)
    if not one_hot.all():
        row = one_hot.argmin()  # the first False
        raise ValueError(
            f"Each row of {name} must be one label, or a single 1 among 0s, but row {row} (from 0) "
            f"is {table[row].tolist()}. This metric takes no multilabel input or soft labels."
        )
    return table.argmax(axis=1), table.shape[1]


def as_flag_matrix(matrix: Array, name: str) -> Array:
    """A matrix of 0s and 1s, as booleans."""
    if matrix.dtype.kind == "b":
        return matrix
    rule = f"{name} has several values in each row, so they must all be 0 or 1"
    if matrix.dtype.kind in "USO":  # text, or Python objects
        is_text = np.vectorize(lambda cell: isinstance(cell, str))(matrix)
        _require(~is_text, matrix, rule, SEVERAL_LABELS)
    numbers = as_numbers(matrix, name)
    flags = numbers == 1
    advice = SEVERAL_LABELS
    if numbers.dtype.kind == "f":
        advice = "If these are scores, turn them into tags first: scores >= 0.5."
    _require(flags | (numbers == 0), numbers, rule, advice)
    return flags


def as_scores(values: ArrayLike, name: str = "y_score") -> Array:
    """One finite number for each row. The dtype is kept, so that no two scores become equal."""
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
        is_number = np.reshape([isinstance(cell, NUMBER_TYPES) for cell in cells], numbers.shape)
        _require(is_number, numbers, f"{name} must hold numbers", "Convert or drop that row.")
        numbers = np.reshape(cells, numbers.shape)  # lets NumPy choose a dtype for them
        if numbers.dtype.kind == "O":  # it has none for a Fraction or a Decimal
            numbers = numbers.astype(float)
    if numbers.dtype.kind == "f":
        _require(np.isfinite(numbers), numbers, f"{name} must be finite", "Mend or drop that row.")
    if numbers.dtype.kind == "b":
        return numbers.view(np.uint8)  # False and True as 0 and 1, without making a copy
    return numbers


def require_probabilities(numbers: Array, name: str) -> None:
    if numbers.min() < 0 or numbers.max() > 1:
        in_range = (numbers >= 0) & (numbers <= 1)
        _require(in_range, numbers, f"{name} must hold probabilities, from 0 to 1")


def as_weights(values: ArrayLike | None, y_true: Array) -> Array | None:
    """Checked weights, as int64 or float64 so that adding them up cannot overflow."""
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
    """A checked count or cost: a Python number, or a new array of int64 or float64.

    An array keeps no smaller dtype, such as int8, because sums in that dtype would overflow.
    """
    if isinstance(value, int | float | Fraction) and 0 <= value < np.inf:
        if isinstance(value, int):
            return int(value)  # True becomes 1
        if isinstance(value, float):
            return float(value)  # np.float64 becomes an ordinary float
        return value
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" or not ((array >= 0) & (array < np.inf)).all():
        raise ValueError(f"{name} must be a finite number, not negative or NaN; got {value!r}.")
    whole = array.dtype.kind != "f" and int(array.max(initial=0)) < LARGEST_EXACT_FLOAT
    array = array.astype(np.int64 if whole else np.float64)
    return array if array.ndim else array.item()


def drop_zero_weights(
    truth: Array, predictions: Array, weights: Array | None
) -> tuple[Array, Array, Array | None]:
    """Leave out the rows whose weight is zero, so that they have no effect at all."""
    if weights is None or weights.min() > 0:
        return truth, predictions, weights
    kept = np.flatnonzero(weights > 0)
    return truth[kept], predictions[kept], weights[kept]


def require_same_length(**columns: Array) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(rows):,}" for name, rows in columns.items())
        raise ValueError(f"The lengths differ: {lengths} rows. Each needs one row for each case.")


def is_masked(values: object) -> bool:
    """Whether this is a NumPy masked array with some of its values hidden."""
    # Look for a mask first, because using np.ma imports it, and that takes memory.
    return hasattr(values, "mask") and np.ma.is_masked(values)


def as_array(values: ArrayLike, name: str) -> Array:
    if is_masked(values):
        raise ValueError(f"{name} has masked values. Drop those rows from every input first.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. {SEVERAL_LABELS}") from None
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
            "needs a metric that takes it, such as f1_score, and a matrix for both y_true and "
            "y_pred. For one-hot rows or probabilities, list the class of each column "
            f"in `classes`, and pass np.take(classes, np.argmax({name}, axis=1))."
        )
    return array.reshape(-1)


def _as_text_or_numbers(labels: Array, name: str) -> Array:
    """Check an array of Python objects, as pandas gives. It must be all text or all numbers."""
    cells = labels.tolist()
    types = set(map(type, cells))
    unusual_types = types - {str, np.str_}
    if any(issubclass(each, str | Enum) for each in unusual_types):
        cells = [plain_label(cell) for cell in cells]
        labels = np.fromiter(cells, dtype=object, count=len(cells))
        types = set(map(type, cells))

    if all(issubclass(each, str) for each in types):
        return labels
    if all(issubclass(each, int | float | np.number | np.bool_) for each in types):
        return np.array(cells)

    is_present = np.array([not _is_missing(cell) for cell in cells])
    _require(is_present, labels, f"{name} must have one label in every row, none missing")
    for row, cell in enumerate(cells):
        if not isinstance(cell, str | int | float | np.number | np.bool_):
            raise _wrong_type(cell, row, name)
    raise ValueError(f"{name} mixes text with numbers. Make every label the same kind.")


def _is_missing(cell: object) -> bool:
    if isinstance(cell, float | np.floating):
        return bool(np.isnan(cell))
    # The types are known by name, so that pandas need not be imported.
    return type(cell).__name__ in ("NoneType", "NAType", "NaTType")


def _wrong_type(label: object, row: int, name: str) -> ValueError:
    """The error for a label of a type that cannot be a class, with advice that fits that type."""
    if isinstance(label, bytes):
        advice = f"Decode the labels first: [label.decode() for label in {name}]."
    elif isinstance(label, list | tuple | set | frozenset | np.ndarray):
        advice = SEVERAL_LABELS
    else:
        advice = "Convert the labels first, with str or int."
    return ValueError(
        f"{name} must hold booleans, whole numbers or str, but row {row} (from 0) is {label!r}, "
        f"of type {type(label).__name__}. {advice}"
    )


def _require(ok: Array, values: Array, rule: str, advice: str = "") -> None:
    """Raise an error unless every entry of `ok` is True. It names the first row that is not."""
    if np.count_nonzero(ok) < ok.size:
        where = np.unravel_index(ok.argmin(), ok.shape)
        found = values.item(*where)
        raise ValueError(f"{rule}, but row {where[0]} (from 0) is {found!r}. {advice}".strip())
