"""Notice pandas columns that hold the same rows in different orders.

pandas pairs the rows of two columns by their index. The metrics pair them by position. So if one
column was sorted or shuffled, each label would meet the prediction of some other case.
"""

from itertools import combinations
from typing import Any

from labkit.metrics.undefined import warn


def warn_of_row_order(**inputs: object) -> None:
    """Warn if two inputs have the same index in different orders. Other inputs are passed over."""
    names = differently_ordered(inputs)
    if names is not None:
        first, second = names
        warn(
            f"{first} and {second} have the same pandas index in different orders. Their rows "
            "are paired by position, so the result may be wrong. To pair them by index, pass "
            f"{second}.loc[{first}.index]. If the positions are right, pass {second}.to_numpy()."
        )


def warn_of_column_order(**inputs: object) -> None:
    """Warn if two frames, pandas or polars, have the same columns in different orders."""
    columns = {name: list(getattr(frame, "columns", [])) for name, frame in inputs.items()}
    for first, second in combinations(columns, 2):
        if columns[first] != columns[second] and set(columns[first]) == set(columns[second]):
            warn(
                f"{first} and {second} have the same columns in different orders. They are paired "
                "by position, so the result may be wrong. To pair them by name, pass "
                f"{second}[{first}.columns]."
            )


def differently_ordered(inputs: dict[str, Any]) -> tuple[str, str] | None:
    """The names of the first two inputs that have the same index in different orders, or None."""
    indexes = {}
    for name, values in inputs.items():
        if hasattr(values, "iloc") and hasattr(values, "index"):  # pandas, without importing it
            indexes[name] = values.index
    if len(indexes) < 2:
        return None
    for first, second in combinations(indexes, 2):
        if _is_reordering(indexes[first], indexes[second]):
            return first, second
    return None


def _is_reordering(first: Any, second: Any) -> bool:
    if len(first) != len(second) or first.nlevels != second.nlevels or first.equals(second):
        return False
    # One row is often enough to show that two indexes name different rows.
    if not second.isin(first[:1]).any():
        return False
    have_the_same_rows = first.isin(second).all() and second.isin(first).all()
    # `equals` is also false for the same values in two dtypes, so compare the values themselves.
    return bool(have_the_same_rows) and first.tolist() != second.tolist()
