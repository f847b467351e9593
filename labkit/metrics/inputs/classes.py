"""Which classes are there, and which one is the positive class?"""

from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import as_flags, sorted_classes
from labkit.metrics.inputs.arrays import (
    Array,
    as_labels,
    as_weights,
    drop_zero_weights,
    plain_label,
    require_same_length,
)
from labkit.metrics.inputs.row_order import warn_of_row_order
from labkit.metrics.undefined import warn

Label: TypeAlias = Any  # a bool, a whole number or a string

MANY_CLASSES = 2_000  # more classes than this are allowed, but are probably a mistake
ID_COLUMN_HINT = "Is this an ID column or a score, passed by mistake?"


def as_pairs(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """Checked true labels, predicted labels and weights."""
    truth, guess = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    require_same_length(y_true=truth, y_pred=guess)
    warn_of_row_order(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    require_same_kind(y_true=truth.item(0), y_pred=guess.item(0))
    if len(truth) > MANY_CLASSES:
        _warn_of_ids(truth, "y_true")
        _warn_of_ids(guess, "y_pred")
    return drop_zero_weights(truth, guess, as_weights(sample_weight, truth))


def as_class_list(labels: ArrayLike, classes: list[Label]) -> list[Label]:
    """The `labels=` option, checked against the classes found in the data."""
    chosen: list[Label] = as_labels(labels, "labels").tolist()
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"labels must name each class once; got {listing(chosen)}.")
    require_same_kind(labels=chosen[0], y_true=classes[0])
    return chosen


def require_same_kind(**examples: Label) -> None:
    """Given one label from each input, require that all are text or that all are numbers."""
    is_text = [isinstance(label, str) for label in examples.values()]
    if any(is_text) and not all(is_text):
        found = " and ".join(f"{name} has {label!r}" for name, label in examples.items())
        raise ValueError(f"Text labels never equal numbers: {found}. Make them the same kind.")


def positive_class(
    classes: list[Label],
    pos_label: Label,
    *,
    has_scores: bool = False,
    allow_multiclass: bool = False,
) -> Label:
    """The positive class. Unless the labels are 0/1 or -1/1, the user must name it.

    We never guess it, because a wrong guess would give a wrong result with no sign of trouble.
    `allow_multiclass` lets several classes be negative. `has_scores` says that the labels came
    with scores and not with predictions, which changes only the advice in an error.
    """
    pos_label = plain_label(pos_label)
    if len(classes) > 2 and (pos_label is None or not allow_multiclass):
        advice = _how_to_make_binary(has_scores, allow_multiclass)
        raise too_many_classes(classes, "this needs binary labels", advice)

    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        advice = _how_to_choose(classes, has_scores)
        raise ValueError(f"The labels are {listing(classes)}. {advice}")

    if pos_label in classes:
        return pos_label
    same_kind = isinstance(pos_label, str) == isinstance(classes[0], str)
    if len(classes) == 1 and same_kind:  # every case is negative
        return pos_label
    advice = _how_to_choose(classes, has_scores)
    raise ValueError(
        f"pos_label={pos_label!r} is not one of the labels, {listing(classes)}. {advice}"
    )


def is_positive(
    labels: Array, pos_label: Label, *, has_scores: bool = False, allow_multiclass: bool = False
) -> Array:
    """True for each row of the positive class. The options are as in `positive_class`."""
    if pos_label in (None, 1):
        flags = as_flags(labels)
        if flags is not None:
            return flags

    classes = sorted_classes(labels)
    positive = positive_class(
        classes, pos_label, has_scores=has_scores, allow_multiclass=allow_multiclass
    )
    # Compare with a label from the data. `pos_label` may be of another type, such as 1.0 for 1.
    if len(classes) > 2:
        return labels == classes[classes.index(positive)]
    if labels.item(0) == positive:
        return labels == labels[:1]
    return labels != labels[:1]


def too_many_classes(classes: list[Label], why: str, advice: str) -> ValueError:
    message = f"There are {len(classes):,} classes ({listing(classes)}), but {why}. {advice}"
    if len(classes) > MANY_CLASSES:
        message += f" {ID_COLUMN_HINT}"
    return ValueError(message)


def listing(classes: list[Label], most: int = 6) -> str:
    """The first few classes, as text for a message."""
    shown = [repr(label) for label in classes[:most]]
    if len(classes) > most:
        shown.append("...")
    return ", ".join(shown)


def _how_to_make_binary(has_scores: bool, allow_multiclass: bool) -> str:
    which = "the class that the scores are for" if has_scores else "one class"
    if allow_multiclass:
        how = "name it with pos_label"
    elif has_scores:
        how = "pass y_true == that_class, with no pos_label"
    else:
        how = "pass y_true == that_class and y_pred == that_class, with no pos_label"
    return f"To set {which} against the rest, {how}."


def _how_to_choose(classes: list[Label], has_scores: bool) -> str:
    if not has_scores:
        return "Set pos_label to the class that you are looking for."
    advice = "Set pos_label to the class that a high score stands for."
    if len(classes) == 2:
        advice += (
            f" From scikit-learn's predict_proba, [:, 1] needs pos_label={classes[1]!r} "
            f"and [:, 0] needs pos_label={classes[0]!r}."
        )
    return advice


def _warn_of_ids(labels: Array, name: str) -> None:
    """Real labels soon repeat. If the first rows are all different, they are probably IDs."""
    # Try 20 rows first, which is quick and nearly always finds a repeat.
    if _all_differ(labels[:20]) and _all_differ(labels[:MANY_CLASSES]):
        warn(f"The first {MANY_CLASSES:,} labels in {name} are all different. {ID_COLUMN_HINT}")


def _all_differ(labels: Array) -> bool:
    return len(set(labels.tolist())) == len(labels)
