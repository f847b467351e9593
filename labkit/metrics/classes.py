"""Which classes are there, which one is each row in, and which one is the positive class?"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labkit.metrics.validation import Array, as_labels

Label: TypeAlias = Any  # a bool, a whole number or a string

MAX_CLASSES = 2_000
CACHED_ROWS = 2**16  # few enough to check and then convert with one trip to memory


def as_flags(labels: Array) -> Array | None:
    """The labels as booleans if all are 0 or 1, the commonest case by far; otherwise None."""
    if labels.dtype.kind == "b":
        return labels
    if labels.dtype.kind == "f" and labels.min() >= 0 and labels.max() <= 1:
        return labels == 1
    if labels.dtype.kind not in "iu":
        return None
    flags = np.empty(len(labels), dtype=bool)
    for start in range(0, len(labels), CACHED_ROWS):
        rows = slice(start, start + CACHED_ROWS)
        # Any other integer, negative ones too, sets some bit besides the lowest.
        if not 0 <= np.bitwise_or.reduce(labels[rows]) <= 1:
            return None
        flags[rows] = labels[rows]
    return flags


def encode(labels: Array, name: str) -> tuple[list[Label], Array]:
    """The sorted classes, and each row's position among them."""
    if labels.dtype.kind in "iu":
        low, high = int(labels.min()), int(labels.max())
        if high - low < MAX_CLASSES and high < 2**63:  # a look-up table, with no sorting
            codes = labels.astype(np.intp, copy=False)
            codes = codes - low if low else codes
            seen = np.bincount(codes) > 0
            classes = (np.flatnonzero(seen) + low).tolist()
            return classes, codes if seen.all() else (seen.cumsum() - 1)[codes]
    refuse_id_column(labels, name)
    if labels.dtype.kind in "biuf":
        distinct, _ = np.unique(labels, return_counts=True)  # the plain form loads numpy.ma
        require_few(len(distinct), name)
        return distinct.tolist(), distinct.searchsorted(labels)
    texts = labels.tolist()
    position = {str(text): i for i, text in enumerate(sorted(set(texts)))}
    require_few(len(position), name)
    return list(position), np.fromiter(map(position.__getitem__, texts), np.intp, len(texts))


def refuse_id_column(labels: Array, name: str) -> None:
    """An ID column gives itself away in its first rows, before any real work is done."""
    if len(labels) > MAX_CLASSES:
        require_few(len(set(labels[: 2 * MAX_CLASSES].tolist())), name)


def require_few(n_classes: int, name: str) -> None:
    if n_classes > MAX_CLASSES:
        raise ValueError(
            f"There are more than {MAX_CLASSES:,} different labels in {name}, which is the "
            "limit. Is this an ID column or a score, passed by mistake?"
        )


def as_class_list(labels: ArrayLike, classes: list[Label]) -> list[Label]:
    """The `labels=` option, checked against the classes found in the data."""
    chosen: list[Label] = as_labels(labels, "labels").tolist()
    require_few(len(chosen), "labels")
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"labels must name each class once; got {listing(chosen)}.")
    require_same_kind(labels=chosen[0], y_true=classes[0])
    return chosen


def require_same_kind(**examples: Label) -> None:
    if len({isinstance(label, str) for label in examples.values()}) > 1:
        found = " and ".join(f"{name} has {label!r}" for name, label in examples.items())
        raise ValueError(f"Text labels never equal numbers: {found}. Make them the same kind.")


def positive_class(classes: list[Label], pos_label: Label) -> Label:
    """The positive class of a binary problem. It is never guessed."""
    if len(classes) > 2:
        raise ValueError(
            f"This needs binary labels, but there are {len(classes)} classes: {listing(classes)}. "
            "To set one class against the rest, pass y_true == that_class."
        )
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ValueError(
            f"The labels are {listing(classes)}. Say which is the positive class, "
            f"for example pos_label={classes[0]!r}."
        )
    same_kind = isinstance(pos_label, str) == isinstance(classes[0], str)
    if pos_label not in classes and (len(classes) == 2 or not same_kind):
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels, {listing(classes)}. "
            "Set pos_label to the class that you are looking for."
        )
    return pos_label


def is_positive(labels: Array, pos_label: Label) -> Array:
    """True for each row of the positive class."""
    if pos_label in (None, 1) and (flags := as_flags(labels)) is not None:
        return flags
    is_first = labels == labels[:1]
    other = is_first.argmin()
    if (is_first | (labels == labels[other : other + 1])).all():  # two classes need no sorting
        classes = sorted({labels.item(0), labels.item(other)})
    else:
        classes, _ = encode(labels, "y_true")
    return is_first if labels.item(0) == positive_class(classes, pos_label) else ~is_first


def listing(classes: list[Label], most: int = 6) -> str:
    return ", ".join(map(repr, classes[:most])) + (", ..." if len(classes) > most else "")
