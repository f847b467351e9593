"""Which classes are there, and which one is the positive class?"""

from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from labkit.metrics._fast.labels import as_flags, sorted_classes
from labkit.metrics.inputs.arrays import (
    Array,
    as_labels,
    as_weights,
    drop_weightless,
    plain_label,
    require_same_length,
)
from labkit.metrics.undefined import warn

Label: TypeAlias = Any  # a bool, a whole number or a string

MANY_CLASSES = 2_000  # more are allowed, but may well be a mistake
MISTAKEN = "Is this an ID column or a score, passed by mistake?"


def as_pairs(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """Checked true labels, predicted labels and weights."""
    truth, guess = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    require_same_length(y_true=truth, y_pred=guess)
    require_same_kind(y_true=truth.item(0), y_pred=guess.item(0))
    if len(truth) > MANY_CLASSES:
        _warn_of_ids(truth, "y_true")
        _warn_of_ids(guess, "y_pred")
    return drop_weightless(truth, guess, as_weights(sample_weight, truth))


def as_class_list(labels: ArrayLike, classes: list[Label]) -> list[Label]:
    """The `labels=` option, checked against the classes found in the data."""
    chosen: list[Label] = as_labels(labels, "labels").tolist()
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"labels must name each class once; got {listing(chosen)}.")
    require_same_kind(labels=chosen[0], y_true=classes[0])
    return chosen


def require_same_kind(**examples: Label) -> None:
    if len({isinstance(label, str) for label in examples.values()}) > 1:
        found = " and ".join(f"{name} has {label!r}" for name, label in examples.items())
        raise ValueError(f"Text labels never equal numbers: {found}. Make them the same kind.")


def positive_class(
    classes: list[Label], pos_label: Label, *, scored: bool = False, any_number: bool = False
) -> Label:
    """The positive class, which is never guessed: not even in the advice.

    `scored` says that it comes with scores, and `any_number` that the rest may be several classes.
    """
    pos_label = plain_label(pos_label)
    if len(classes) > 2 and (pos_label is None or not any_number):
        if any_number:
            how = "name it with pos_label"
        else:
            also = "" if scored else " and y_pred == that_class"
            how = f"pass y_true == that_class{also}, with no pos_label"
        which = "the class that the scores are for" if scored else "one class"
        advice = f"To set {which} against the rest, {how}."
        raise too_many_classes(classes, "this needs binary labels", advice)
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ValueError(f"The labels are {listing(classes)}. {_how_to_choose(classes, scored)}")
    same_kind = isinstance(pos_label, str) == isinstance(classes[0], str)
    if pos_label not in classes and (len(classes) > 1 or not same_kind):
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels, {listing(classes)}. "
            f"{_how_to_choose(classes, scored)}"
        )
    return pos_label


def is_positive(
    labels: Array, pos_label: Label, *, scored: bool = False, any_number: bool = False
) -> Array:
    """True for each row of the positive class."""
    if pos_label in (None, 1) and (flags := as_flags(labels)) is not None:
        return flags
    classes = sorted_classes(labels)
    positive = positive_class(classes, pos_label, scored=scored, any_number=any_number)
    if len(classes) > 2:
        return labels == classes[classes.index(positive)]  # of the labels' own type
    return labels == labels[:1] if labels.item(0) == positive else labels != labels[:1]


def too_many_classes(classes: list[Label], why: str, advice: str) -> ValueError:
    doubt = f" {MISTAKEN}" if len(classes) > MANY_CLASSES else ""
    found = f"There are {len(classes):,} classes ({listing(classes)})"
    return ValueError(f"{found}, but {why}. {advice}{doubt}")


def listing(classes: list[Label], most: int = 6) -> str:
    return ", ".join(map(repr, classes[:most])) + (", ..." if len(classes) > most else "")


def _how_to_choose(classes: list[Label], scored: bool) -> str:
    if not scored:
        return "Set pos_label to the class that you are looking for."
    advice = "Set pos_label to the class that a high score stands for."
    if len(classes) == 2:
        advice += (
            f" From scikit-learn's predict_proba, [:, 1] needs pos_label={classes[1]!r} "
            f"and [:, 0] needs pos_label={classes[0]!r}."
        )
    return advice


def _warn_of_ids(labels: Array, name: str) -> None:
    """An ID column gives itself away in its first rows. Real labels soon repeat."""
    if all(len(set(labels[:rows].tolist())) == rows for rows in (20, MANY_CLASSES)):
        warn(f"The first {MANY_CLASSES:,} labels in {name} are all different. {MISTAKEN}")
