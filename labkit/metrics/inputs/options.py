"""Check the options that a user passes, such as `average` or `beta`."""

from numbers import Integral, Real

import numpy as np

from labkit.metrics.inputs.arrays import Value


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        allowed = ", ".join(repr(choice) for choice in choices)
        raise ValueError(f"{name} must be one of {allowed}; got {value!r}.")


def require_between(name: str, value: Value, low: float, high: float = np.inf) -> None:
    """Require a number, or an array of numbers, from `low` to `high`. Both ends are allowed."""
    array = np.asarray(value)
    is_numeric = isinstance(value, Real) or array.dtype.kind in "iuf"
    if is_numeric and np.all((array >= low) & (array <= high)):
        return
    allowed = f"of {low} or more" if high == np.inf else f"from {low} to {high}"
    raise ValueError(f"{name} must be a number {allowed}; got {value!r}.")


def require_whole(name: str, value: object, low: int) -> None:
    if not isinstance(value, Integral) or int(value) < low:
        raise ValueError(f"{name} must be a whole number of {low} or more; got {value!r}.")
